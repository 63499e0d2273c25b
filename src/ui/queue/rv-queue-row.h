/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-queue.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* One transaction in the queue. Its check button activates "queue.check" with its id. */
#define RV_TYPE_QUEUE_ROW (rv_queue_row_get_type ())
G_DECLARE_FINAL_TYPE (RvQueueRow, rv_queue_row, RV, QUEUE_ROW, GtkBox)

/* @entry is NULL while it is being read. */
void rv_queue_row_show (RvQueueRow *self, const RvQueueEntry *entry, RvQueueSort sort);
void rv_queue_row_show_check (RvQueueRow *self, gboolean visible, gboolean checked);

G_END_DECLS
