/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Fills the vertical @box with the cards of a report, in place of what it held. */
void rv_report_sheet_fill (GtkWidget *box, JsonObject *report);

/* The days of a report, or of one of its spans. */
char *rv_report_describe_days (JsonObject *period);

G_END_DECLS
