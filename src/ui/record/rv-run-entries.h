/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* A run as the entries of an RvEntryList: its heading, its turns and pauses, then its decision. */
JsonArray *rv_run_entries_list (JsonObject *run);
GtkWidget *rv_run_entries_build (JsonObject *entry);

/* How many turns the model has taken. */
int rv_run_entries_count_turns (JsonObject *run);

/* Whether the last thing on record of an unfinished run is a pause. */
gboolean rv_run_entries_is_paused (JsonObject *run);

G_END_DECLS
