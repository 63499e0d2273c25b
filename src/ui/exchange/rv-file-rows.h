/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The lists of the sheets about files show no more rows than this. */
#define RV_FILE_ROWS_MAX 100

/* Appends a row of plain text to a GtkListBox. */
AdwActionRow *rv_file_row_add (GtkWidget *list, const char *title, const char *subtitle);

/* With @icon NULL it reads @label. Its accessible name also says which row it is in. */
void rv_file_row_add_button (AdwActionRow *row, const char *label, const char *icon,
                             const char *action, GVariant *target);

void rv_file_rows_clear (GtkWidget *list);

G_END_DECLS
