/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "llm/rv-downloads.h"
#include "llm/rv-models.h"
#include "ui/rv-worker.h"

G_BEGIN_DECLS

/* A request to set up a local model. Exactly one of the first three members is set. */
typedef struct
{
  const RvDownload *download;
  char *path;
  RvModel *model;

  /* The progress. Both are accessed atomically, so they can be read while the work runs. */
  int kilobytes_done;
  int kilobytes;
} RvLocalInstall;

void rv_local_install_free (RvLocalInstall *self);

/* An RvWorkFunc on an RvLocalInstall, which needs no project. */
gboolean rv_local_install_run (RvProject *project, gpointer data, GCancellable *cancellable,
                               GError **error);

G_END_DECLS
