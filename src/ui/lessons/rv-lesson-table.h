/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Sets up the table of lessons: gives @view its columns, and as its rows the items of @store that
 * match @search. Returns the actions for @menu, as rv_columns_make_adjustable() does. */
GActionGroup *rv_lesson_table_set_up (GtkColumnView *view, GListStore *store, GtkEditable *search,
                                      GSettings *settings, GMenu *menu);

/* Adds to @lessons what only the table needs, and puts them in @store. */
void rv_lesson_table_fill (GListStore *store, JsonArray *lessons);

G_END_DECLS
