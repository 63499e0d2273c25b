/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Rows that each copy what a client needs. */
GtkWidget *rv_client_rows_new_stdio (const char *project_dir, const char *secret);
GtkWidget *rv_client_rows_new_http (guint16 port, const char *secret);

/* Shows a key, for the only time, with both rows. */
void rv_client_rows_present_key (GtkWidget *owner, const char *name, const char *secret,
                                 const char *project_dir, guint16 port);

G_END_DECLS
