/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* A row of the Activity Log. */
GtkWidget *rv_activity_entry_new (JsonObject *entry);

G_END_DECLS
