/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-change.h"

G_BEGIN_DECLS

/* Carries out what the user does to the transactions of a workspace. No function blocks, and the
 * workspace signals what is refused.
 *
 * Signals:
 *   "editing" (): a change was asked for
 *   "edited" (RvChangeKind kind, JsonObject *change): the last change that was asked for is
 *     logged; the workspace's "changed" follows
 *   "decided" (gint64 id, const char *action, const char *action_title)
 *   "released" (): the deferred decision can no longer be taken back
 *   "taken-back" (gint64 id): the transaction waits for a person again */
#define RV_TYPE_EDITOR (rv_editor_get_type ())
G_DECLARE_FINAL_TYPE (RvEditor, rv_editor, RV, EDITOR, GObject)

void rv_editor_change (RvEditor *self, gint64 id, const RvChange *change);
void rv_editor_comment (RvEditor *self, gint64 id, const char *text);
void rv_editor_rerun (RvEditor *self, gint64 id, const char *step);
void rv_editor_take_over (RvEditor *self, gint64 id);

/* Does nothing unless @id is selected and no decision is under way. The decision is stored at once
 * but deferred: it can be taken back for a few seconds, or until the next decision. */
void rv_editor_decide (RvEditor *self, gint64 id, const RvAction *action);
void rv_editor_take_back (RvEditor *self);

/* Whether a decision can be taken back, and nothing was edited since. */
gboolean rv_editor_is_decision_last (RvEditor *self);

G_END_DECLS
