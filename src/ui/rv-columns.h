/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* For a GtkColumnView of RvItem. */

typedef void (*RvCellSetup) (GtkListItem *cell, const char *path);

/* Cells that show the text at @path. */
void rv_cell_set_up_line (GtkListItem *cell, const char *path);
void rv_cell_set_up_prose (GtkListItem *cell, const char *path);
void rv_cell_set_up_number (GtkListItem *cell, const char *path);

/* The view owns the column. */
GtkColumnViewColumn *rv_columns_add (GtkColumnView *view, const char *path, const char *title,
                                     int width, RvCellSetup set_up);

/* Lets the user sort by any column, and hide any but the first. How the columns stand is kept in
 * the settings under @key, as "a(sibi)". Returns the actions behind @menu, named "columns". */
GActionGroup *rv_columns_make_adjustable (GtkColumnView *view, GSettings *settings, const char *key,
                                          GMenu *menu);

G_END_DECLS
