/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Appends a decision's action, comment and findings to @column. */
void rv_decision_add_to (GtkWidget *column, JsonObject *decision);

G_END_DECLS
