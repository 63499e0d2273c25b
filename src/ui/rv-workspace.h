/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-queue.h"
#include "ui/rv-fixes.h"
#include "ui/rv-snapshot.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* An open project, as the main thread sees it: its transactions, and a snapshot of the selected
 * one. No function waits. What they ask for is done in order, and the outcome is signalled.
 *
 * Signals:
 *   "opened" (): see rv_workspace_get_error() and rv_workspace_get_demo_model()
 *   "listed" (): the project was written to, and there are new rows and counts
 *   "changed" (): there is a new snapshot, or none; it holds every change asked for so far
 *   "suggested" (GPtrArray *fixes): the answer to the latest request for fixes
 *   "decided" (gint64 id, const char *action, const char *action_title)
 *   "released" (): the last decision can no longer be taken back
 *   "taken-back" (gint64 id): it waits for a person again
 *   "editing" (): a change was asked for
 *   "edited" (RvChangeKind kind, JsonObject *change): the last one asked for is logged;
 *     "changed" follows
 *   "found" (GArray *places): the answer to rv_workspace_find()
 *   "preloaded" (const RvSnapshot *snapshot): its originals are those that selecting it will give
 *   "refused" (const char *message): something that was asked for could not be done
 *   "writing" (const char *text, const char *reasoning): the unfinished turn of the selected one */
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

/* Each may be NULL. Once the project is open there are the entries of rv_queue_list_recent() and
 * the counts of rv_queue_read_counts(). */
const char *rv_workspace_get_error (RvWorkspace *self);
const char *rv_workspace_get_demo_model (RvWorkspace *self);
const char *rv_workspace_get_trial (RvWorkspace *self);
GPtrArray *rv_workspace_get_recent (RvWorkspace *self);
GArray *rv_workspace_get_counts (RvWorkspace *self);
RvSnapshot *rv_workspace_get_snapshot (RvWorkspace *self);

/* 0 selects nothing. The snapshot is that of the earlier selection until "changed". */
void rv_workspace_select (RvWorkspace *self, gint64 id);
gint64 rv_workspace_get_selected (RvWorkspace *self);

/* Looks for new work now. */
void rv_workspace_wake (RvWorkspace *self);

void rv_workspace_change (RvWorkspace *self, gint64 id, const RvChange *change);
void rv_workspace_comment (RvWorkspace *self, gint64 id, const char *text);
void rv_workspace_rerun (RvWorkspace *self, gint64 id, const char *step);
void rv_workspace_take_over (RvWorkspace *self, gint64 id);

/* Does nothing unless @id is selected and has no decision under way. The decision is stored at
 * once, and held for a few seconds or until the next. */
void rv_workspace_decide (RvWorkspace *self, gint64 id, const RvAction *action);
void rv_workspace_take_back (RvWorkspace *self);

/* Whether a decision is held, and nothing was edited since. */
gboolean rv_workspace_is_decision_last (RvWorkspace *self);

/* Reads the transaction that is likely to be selected next. */
void rv_workspace_preload (RvWorkspace *self, gint64 id);

/* On the pages of a document of the selected transaction. */
void rv_workspace_find (RvWorkspace *self, int document, const char *text);

/* For @issue, or if that is NULL for a value of the selected transaction. */
void rv_workspace_suggest (RvWorkspace *self, const char *issue, int document, const char *name);

G_END_DECLS
