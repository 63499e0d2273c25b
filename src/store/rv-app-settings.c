/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-app-settings.h"

#include "core/rv-error.h"

#include <glib/gi18n.h>

#define LOCK_KEY "lock-configuring"

static GSettingsSchema *
look_up (GSettingsSchemaSource *source)
{
  return source != NULL ? g_settings_schema_source_lookup (source, APP_ID, TRUE) : NULL;
}

/* A program that runs from its build directory finds its schema there, not in the system. */
GSettings *
rv_app_settings_new (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *dir = program != NULL ? g_canonicalize_filename ("../../data", program) : NULL;
  g_autoptr (GSettingsSchemaSource) built =
      dir != NULL ? g_settings_schema_source_new_from_directory (dir, NULL, FALSE, NULL) : NULL;
  g_autoptr (GSettingsSchema) schema = look_up (built);

  if (schema == NULL)
    schema = look_up (g_settings_schema_source_get_default ());
  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : NULL;
}

gboolean
rv_configuring_check (GError **error)
{
  g_autoptr (GSettings) settings = rv_app_settings_new ();

  return settings == NULL || !g_settings_get_boolean (settings, LOCK_KEY) ||
         rv_fail (error, RV_ERROR_REFUSED, _ ("An administrator has locked configuring."));
}

void
rv_configuring_bind (gpointer object, const char *property)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = rv_app_settings_new ();
  if (settings != NULL)
    g_settings_bind (settings, LOCK_KEY, object, property,
                     G_SETTINGS_BIND_GET | G_SETTINGS_BIND_INVERT_BOOLEAN |
                         G_SETTINGS_BIND_NO_SENSITIVITY);
}
