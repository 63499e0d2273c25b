/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/workspace/rv-refresh.h"

G_BEGIN_DECLS

/* The work of opening a workspace's project and reading it for the first time. */
typedef struct
{
  gboolean is_demo;
  RvRefresh *refresh;

  /* The outcome. Each may be NULL. */
  char *demo_model;
  char *trial;
} RvOpening;

/* Takes @refresh. */
RvOpening *rv_opening_new (gboolean is_demo, RvRefresh *refresh);
void rv_opening_free (gpointer data);

/* An RvWorkFunc on an RvOpening. It fills the project first if that is the demo. */
gboolean rv_opening_run (RvProject *project, gpointer data, GCancellable *cancellable,
                         GError **error);

G_END_DECLS
