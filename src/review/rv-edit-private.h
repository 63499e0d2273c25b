/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-edit.h"

G_BEGIN_DECLS

typedef struct
{
  RvReview *review;
  const RvComparison *comparison;
  const RvActor *actor;
  const RvChange *change;
  JsonObject *record;
} RvEdit;

gboolean rv_edit_is_by_agent (const RvEdit *edit);

/* Takes @sentence. */
void rv_edit_describe (const RvEdit *edit, const char *operation, RvMessage *sentence);

/* In rv-edit-value.c. These set @slot to the value that they changed. */
gboolean rv_edit_value (const RvEdit *edit, RvSlot *slot, GError **error);
gboolean rv_edit_pick (const RvEdit *edit, RvSlot *slot, GError **error);

/* Stores @text, which may be blank, as the actor's. */
gboolean rv_edit_put (const RvEdit *edit, const RvSlot *slot, const char *text, GError **error);

/* In rv-edit-rows.c */
gboolean rv_edit_insert_row (const RvEdit *edit, const RvTable *table, RvSlot *slot,
                             GError **error);
gboolean rv_edit_delete_row (const RvEdit *edit, const RvTable *table, GError **error);

/* An empty row of the actor's, last if @before is NULL. */
RvRow *rv_edit_add_row (const RvEdit *edit, const RvTable *table, const RvRow *before,
                        GError **error);

/* In rv-edit-grid.c. Pastes, splits or merges. */
gboolean rv_edit_grid (const RvEdit *edit, GError **error);

G_END_DECLS
