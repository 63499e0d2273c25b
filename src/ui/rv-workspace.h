/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-queue.h"
#include "ui/rv-snapshot.h"
#include "ui/workspace/rv-editor.h"
#include "ui/workspace/rv-live-turn.h"
#include "ui/workspace/rv-lookups.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* An open project, as the main thread sees it: its transactions, and a snapshot of the selected
 * one. No function blocks. The work that they ask for is done in order, and its outcome is
 * signalled.
 *
 * Signals:
 *   "opened" (): see rv_workspace_get_error() and rv_workspace_get_demo_model()
 *   "listed" (): the project was written to, and there are new entries and counts
 *   "changed" (): there is a new snapshot, or none; it includes every change asked for so far
 *   "refused" (const char *message): something that was asked for could not be done */
#define RV_TYPE_WORKSPACE (rv_workspace_get_type ())
G_DECLARE_FINAL_TYPE (RvWorkspace, rv_workspace, RV, WORKSPACE, GObject)

RvWorkspace *rv_workspace_new (const char *dir, gboolean is_demo);

/* Call it again to retry, and when the workstation's models have changed. */
void rv_workspace_open (RvWorkspace *self);

/* Stops the workflow. The workspace lives until every change that was asked for is saved. */
void rv_workspace_close (RvWorkspace *self);

const char *rv_workspace_get_dir (RvWorkspace *self);
gboolean rv_workspace_is_demo (RvWorkspace *self);
gboolean rv_workspace_is_open (RvWorkspace *self);
gboolean rv_workspace_has_transactions (RvWorkspace *self);

/* Each may return NULL. Once the project is open, the recent entries are those of
 * rv_queue_list_recent() and the counts those of rv_queue_read_counts(). */
const char *rv_workspace_get_error (RvWorkspace *self);
const char *rv_workspace_get_demo_model (RvWorkspace *self);
const char *rv_workspace_get_trial (RvWorkspace *self);
GPtrArray *rv_workspace_get_recent (RvWorkspace *self);
GArray *rv_workspace_get_counts (RvWorkspace *self);
RvSnapshot *rv_workspace_get_snapshot (RvWorkspace *self);

/* An @id of 0 selects nothing. The snapshot remains that of the earlier selection until "changed"
 * is emitted. */
void rv_workspace_select (RvWorkspace *self, gint64 id);
gint64 rv_workspace_get_selected (RvWorkspace *self);

/* Makes the workflow look for new work at once. */
void rv_workspace_wake (RvWorkspace *self);

RvEditor *rv_workspace_get_editor (RvWorkspace *self);
RvLookups *rv_workspace_get_lookups (RvWorkspace *self);
RvLiveTurn *rv_workspace_get_live_turn (RvWorkspace *self);

G_END_DECLS
