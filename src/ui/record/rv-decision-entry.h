/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Appends a decision's action, comment, verdicts and findings to @column. */
void rv_decision_entry_add_to (GtkWidget *column, JsonObject *decision);

/* Says so if the decision does not count, or not yet. */
void rv_decision_entry_add_standing (GtkWidget *column, JsonObject *decision);

G_END_DECLS
