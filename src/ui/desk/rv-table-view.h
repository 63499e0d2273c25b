/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-snapshot.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A table of a document as a grid, with its sum. Only the rows near the view have widgets. */
#define RV_TYPE_TABLE_VIEW (rv_table_view_get_type ())
G_DECLARE_FINAL_TYPE (RvTableView, rv_table_view, RV, TABLE_VIEW, GtkBox)

GtkWidget *rv_table_view_new (RvConfig *config, const RvTable *table);
const RvTable *rv_table_view_get_table (RvTableView *self);
void rv_table_view_show (RvTableView *self, RvSnapshot *snapshot, RvDocument *document);

/* Brings the cell into view, and gives it the focus if @focus. */
void rv_table_view_go_to (RvTableView *self, int number, guint column, gboolean focus);

/* The row that has the focus, or 0. */
int rv_table_view_get_focus_row (RvTableView *self);

/* Sets the number of rows beyond which the view scrolls instead of growing. */
void rv_table_view_set_room (RvTableView *self, guint n_rows);

G_END_DECLS
