/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The pages of RvLessonsView that show one lesson and the deleted lessons. Both functions replace
 * the children of @column. The buttons on the pages use the actions of that view. */

/* @lesson may also be an overview. */
void rv_lesson_page_fill (GtkWidget *column, JsonObject *lesson);
void rv_lesson_page_fill_deleted (GtkWidget *column, JsonArray *lessons);

/* A button that opens a transaction. @link is from rv_transaction_link_write(). */
GtkWidget *rv_transaction_link_new (JsonObject *link);

G_END_DECLS
