/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Replaces the children of the vertical @box with the cards of @report. */
void rv_report_sheet_fill (GtkWidget *box, JsonObject *report);

/* Puts into words the range of days that a report, or one of its spans, covers. */
char *rv_report_describe_days (JsonObject *period);

G_END_DECLS
