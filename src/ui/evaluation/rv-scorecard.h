/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Fills @grid with the figures of an evaluation's @report, beside those of @other unless that is
 * NULL. */
void rv_scorecard_show_figures (GtkGrid *grid, JsonObject *report, JsonObject *other);

/* Lists the cases that the evaluation got wrong, and returns their number. Each row opens its
 * transaction in the evaluation's project at @dir. */
guint rv_scorecard_show_misses (GtkListBox *list, JsonObject *report, const char *dir);

G_END_DECLS
