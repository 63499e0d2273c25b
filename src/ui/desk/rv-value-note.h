/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-snapshot.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* What an agent did to a value or a row, or found about it, with the way to take it back. */
#define RV_TYPE_VALUE_NOTE (rv_value_note_get_type ())
G_DECLARE_FINAL_TYPE (RvValueNote, rv_value_note, RV, VALUE_NOTE, GtkGrid)

gboolean rv_value_note_is_due (const RvSnapshot *snapshot, const RvSlot *slot);

/* It hides itself if no note is due. */
void rv_value_note_show (RvValueNote *self, const RvSnapshot *snapshot, const RvSlot *slot);

/* For the row at @index among those that agents removed from @document. */
void rv_value_note_show_removed (RvValueNote *self, const RvSnapshot *snapshot,
                                 const RvDocument *document, guint index);

G_END_DECLS
