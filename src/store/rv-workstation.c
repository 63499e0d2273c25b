/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-workstation.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-setting.h"

static char *
get_path (void)
{
  return g_build_filename (g_get_user_config_dir (), RV_WORKSTATION_FILE, NULL);
}

JsonObject *
rv_workstation_load (GError **error)
{
  g_autofree char *path = get_path ();
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *json = NULL;
  g_autoptr (JsonObject) settings = NULL;

  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_get_contents (path, &json, NULL, error))
    return NULL;

  settings = rv_json_parse_object (json != NULL ? json : "{}", -1, error);
  if (settings != NULL && rv_settings_complete (settings, RV_GROUP_WORKSTATION, error))
    return g_steal_pointer (&settings);

  g_prefix_error (error, "%s: ", name);
  return NULL;
}

static gboolean
check_folder (JsonObject *settings, GError **error)
{
  const char *folder = rv_json_string (rv_json_object (settings, "ocr"), "models");

  return folder == NULL || g_path_is_absolute (folder) ||
         rv_fail (error, RV_ERROR_INVALID,
                  _ ("%s: Give the folder’s whole path, starting with “/”."), "ocr.models");
}

gboolean
rv_workstation_set (const char *key, const char *json, GError **error)
{
  g_autoptr (JsonNode) value = NULL;
  g_autoptr (JsonObject) settings = NULL;
  g_autofree char *path = get_path ();
  g_autofree char *folder = NULL;
  g_autofree char *text = NULL;

  g_return_val_if_fail (key != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  value = rv_json_parse (json, -1, error);
  settings = value != NULL ? rv_workstation_load (error) : NULL;
  folder = g_path_get_dirname (path);
  if (settings == NULL)
    return FALSE;

  rv_json_assign (settings, key, g_steal_pointer (&value));
  if (!rv_settings_complete (settings, RV_GROUP_WORKSTATION, error) ||
      !check_folder (settings, error))
    return FALSE;

  text = rv_json_print_object (settings, TRUE);
  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents (path, text, -1, error);
}

JsonObject *
rv_workstation_get_auditor (const RvStep *step, GError **error)
{
  g_autoptr (JsonObject) settings = rv_step_is (step, "auditor.profile", "own")
                                        ? json_object_ref (step->settings)
                                        : rv_workstation_load (error);

  return settings != NULL ? rv_json_copy_object (rv_json_object (settings, "auditor")) : NULL;
}
