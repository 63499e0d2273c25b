/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Rows for the dialogs that list files and deliveries. */

/* A dialog that lists files shows no more rows than this. */
#define RV_FILE_ROWS_MAX 100

/* Appends a row of plain text to a GtkListBox. */
AdwActionRow *rv_file_row_add (GtkWidget *list, const char *title, const char *subtitle);

/* The button shows @icon, or @label if @icon is NULL. Its accessible name also names its row. */
void rv_file_row_add_button (AdwActionRow *row, const char *label, const char *icon,
                             const char *action, GVariant *target);

void rv_file_rows_clear (GtkWidget *list);

G_END_DECLS
