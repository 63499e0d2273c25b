/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Rows with buttons that copy the configuration that an outside agent's client needs. */
GtkWidget *rv_client_rows_new_stdio (const char *project_dir, const char *secret);
GtkWidget *rv_client_rows_new_http (guint16 port, const char *secret);

/* Opens a dialog that shows a new key with both kinds of rows. The key is never shown again. */
void rv_client_rows_present_key (GtkWidget *owner, const char *name, const char *secret,
                                 const char *project_dir, guint16 port);

G_END_DECLS
