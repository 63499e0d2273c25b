/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-snapshot.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* One row of a table: its cells, and under them the notes on their values. */
#define RV_TYPE_TABLE_ROW (rv_table_row_get_type ())
G_DECLARE_FINAL_TYPE (RvTableRow, rv_table_row, RV, TABLE_ROW, GtkBox)

GtkWidget *rv_table_row_new (const RvTable *table);

/* A heading with the titles of the columns, each as wide as its cell in a row. */
GtkWidget *rv_table_heading_new (const RvTable *table);

void rv_table_row_show (RvTableRow *self, const RvSnapshot *snapshot, RvDocument *document,
                        RvRow *row, int number);
int rv_table_row_get_number (RvTableRow *self);
GtkWidget *rv_table_row_get_cell (RvTableRow *self, guint column);

G_END_DECLS
