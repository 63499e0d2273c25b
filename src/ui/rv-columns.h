/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Columns for a GtkColumnView of RvItem, which the user can sort and hide. */

/* Sets up a cell in a GtkColumnView of RvItem. */

typedef void (*RvCellSetup) (GtkListItem *cell, const char *path);

/* Cells that show the text at @path. */
void rv_cell_set_up_line (GtkListItem *cell, const char *path);
void rv_cell_set_up_prose (GtkListItem *cell, const char *path);
void rv_cell_set_up_number (GtkListItem *cell, const char *path);

/* The view owns the column. */
GtkColumnViewColumn *rv_columns_add (GtkColumnView *view, const char *path, const char *title,
                                     int width, RvCellSetup set_up);

/* Lets the user sort by any column, and hide any but the first. The columns' order, widths,
 * visibility and sorting are kept in @settings under @key, as "a(sibi)". Returns the actions for
 * @menu, whose prefix is "columns". */
GActionGroup *rv_columns_make_adjustable (GtkColumnView *view, GSettings *settings, const char *key,
                                          GMenu *menu);

G_END_DECLS
