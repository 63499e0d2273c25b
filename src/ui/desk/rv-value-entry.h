/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-snapshot.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A field or cell. The desk saves what is typed into it. */
#define RV_TYPE_VALUE_ENTRY (rv_value_entry_get_type ())
G_DECLARE_FINAL_TYPE (RvValueEntry, rv_value_entry, RV, VALUE_ENTRY, GtkEntry)

/* Text that is being typed stays, as long as the slot is the same. */
void rv_value_entry_show (RvValueEntry *self, const RvSnapshot *snapshot, const RvSlot *slot);
const char *rv_value_entry_get_name (RvValueEntry *self);

/* What was typed since it was last shown or taken, or NULL. */
const char *rv_value_entry_take_edit (RvValueEntry *self);

G_END_DECLS
