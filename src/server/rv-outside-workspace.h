/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-tools.h"

G_BEGIN_DECLS

/* Where one thread at a time does what outside agents ask for: a connection to the project, and
 * the transaction that was last worked on, so that its pages are not read for every call. */
typedef struct _RvOutsideWorkspace RvOutsideWorkspace;

typedef struct
{
  const RvIntegrationKey *key;
  const char *tool;
  JsonObject *arguments;
  GCancellable *cancellable;

  /* Nullable. It is called once a decision is stored, before the wait for its checks. */
  void (*checking) (gint64 id, gpointer user_data);
  gpointer user_data;
} RvOutsideCall;

RvOutsideWorkspace *rv_outside_workspace_open (const char *project_dir, GError **error);
void rv_outside_workspace_free (RvOutsideWorkspace *self);
RvProject *rv_outside_workspace_get_project (RvOutsideWorkspace *self);

/* The transaction whose pages it has at hand, or 0. */
gint64 rv_outside_workspace_get_transaction (RvOutsideWorkspace *self);

/* As rv_tools_call(), but no tool reaches a transaction that the key has not claimed, and a
 * decision is answered when its checks are over. */
RvToolResult *rv_outside_workspace_call (RvOutsideWorkspace *self, const RvOutsideCall *call,
                                         GError **error);

G_END_DECLS
