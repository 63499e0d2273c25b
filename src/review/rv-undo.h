/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* A person's change is logged with what it replaced, so the log is all that undo needs: it holds
 * across windows and restarts, for as long as the visit lasts. */

/* A transaction as it stood before a change. */
typedef struct _RvUndoPoint RvUndoPoint;

RvUndoPoint *rv_undo_point_new (const RvTransaction *transaction);
void rv_undo_point_free (RvUndoPoint *self);

/* Adds to @record, as "restore", what leads from @transaction back to the point. */
void rv_undo_point_write (const RvUndoPoint *self, const RvTransaction *transaction,
                          JsonObject *record);

/* Undoes or redoes in memory, and describes that in @record. */
gboolean rv_undo_apply (RvReview *review, gboolean redo, JsonObject *record, GError **error);

/* The changes of the present visit that have not been undone, oldest first. */
JsonArray *rv_undo_list_standing (RvReview *review, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvUndoPoint, rv_undo_point_free)

G_END_DECLS
