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

static GSettingsSchema *
look_up_near_program (const char *relative)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *dir = program != NULL ? g_canonicalize_filename (relative, program) : NULL;
  g_autoptr (GSettingsSchemaSource) source =
      dir != NULL ? g_settings_schema_source_new_from_directory (dir, NULL, FALSE, NULL) : NULL;

  return look_up (source);
}

/* The schema is in the build directory, in the system, or in a prefix that the system does not
 * search. */
GSettings *
rv_app_settings_new (void)
{
  g_autoptr (GSettingsSchema) schema = look_up_near_program ("../../data");

  if (schema == NULL)
    schema = look_up (g_settings_schema_source_get_default ());
  if (schema == NULL)
    schema = look_up_near_program ("../../share/glib-2.0/schemas");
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
