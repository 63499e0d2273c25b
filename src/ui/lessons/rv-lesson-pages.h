/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* These replace what @column holds. Their buttons use the actions of RvLessonsView. */

/* Of a lesson or an overview. */
void rv_lesson_page_fill (GtkWidget *column, JsonObject *lesson);
void rv_lesson_page_fill_deleted (GtkWidget *column, JsonArray *lessons);

/* A button that opens a transaction, as rv_transaction_link_write() describes it. */
GtkWidget *rv_transaction_link_new (JsonObject *link);

G_END_DECLS
