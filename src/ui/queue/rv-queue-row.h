/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* One transaction in the queue. */
#define RV_TYPE_QUEUE_ROW (rv_queue_row_get_type ())
G_DECLARE_FINAL_TYPE (RvQueueRow, rv_queue_row, RV, QUEUE_ROW, GtkGrid)

/* @summary is a row of rv_transactions_list(). */
void rv_queue_row_show (RvQueueRow *self, JsonObject *summary);

G_END_DECLS
