/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The program's GSettings, or NULL if its schema is not installed. */
GSettings *rv_app_settings_new (void);

/* Fails if an administrator has locked the settings. Code that changes settings calls this
 * first. */
gboolean rv_configuring_check (GError **error);

/* Keeps a boolean property, such as "sensitive", TRUE for as long as configuring is allowed. */
void rv_configuring_bind (gpointer object, const char *property);

G_END_DECLS
