/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* The figures of @report, beside those of @other unless that is NULL. */
void rv_scorecard_show_figures (GtkGrid *grid, JsonObject *report, JsonObject *other);

/* Each row opens its transaction in the trial at @dir. Returns how many misses there are. */
guint rv_scorecard_show_misses (GtkListBox *list, JsonObject *report, const char *dir);

G_END_DECLS
