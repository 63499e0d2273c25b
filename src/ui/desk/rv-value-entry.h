/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-snapshot.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The entry for the value of a field or a table cell. The desk saves what is typed into it. */
#define RV_TYPE_VALUE_ENTRY (rv_value_entry_get_type ())
G_DECLARE_FINAL_TYPE (RvValueEntry, rv_value_entry, RV, VALUE_ENTRY, GtkEntry)

/* Shows the value of @slot. Text that is being typed is kept if the slot is the same as before. */
void rv_value_entry_show (RvValueEntry *self, const RvSnapshot *snapshot, const RvSlot *slot);
const char *rv_value_entry_get_name (RvValueEntry *self);

/* Returns the text if it was edited since it was last shown or taken, or else NULL. */
const char *rv_value_entry_take_edit (RvValueEntry *self);

G_END_DECLS
