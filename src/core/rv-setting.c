/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-setting.h"

#include <glib/gi18n.h>

#include "core/rv-decimal.h"
#include "core/rv-error.h"
#include "core/rv-json.h"

static gboolean complete_object (JsonObject *object, RvGroup group, const char *path,
                                 GError **error);

static gboolean
is_choice (const RvSetting *setting, const char *text)
{
  g_auto (GStrv) choices = g_strsplit (setting->choices, " ", -1);

  return text != NULL && g_strv_contains ((const char *const *) choices, text);
}

static gboolean
is_strings (JsonNode *node)
{
  if (!JSON_NODE_HOLDS_ARRAY (node))
    return FALSE;
  for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
    if (rv_json_node_string (json_array_get_element (json_node_get_array (node), i)) == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
are_choices (const RvSetting *setting, JsonArray *texts)
{
  for (guint i = 0; setting->choices != NULL && i < json_array_get_length (texts); i++)
    if (!is_choice (setting, json_array_get_string_element (texts, i)))
      return FALSE;
  return TRUE;
}

static gboolean
is_numbers (JsonNode *node)
{
  g_autoptr (GList) values =
      JSON_NODE_HOLDS_OBJECT (node) ? json_object_get_values (json_node_get_object (node)) : NULL;

  for (GList *l = values; l != NULL; l = l->next)
    {
      g_autofree char *text = rv_json_node_text (l->data);
      RvDecimal number;

      if (!JSON_NODE_HOLDS_NULL (l->data) && !rv_decimal_parse (text, &number))
        return FALSE;
    }
  return JSON_NODE_HOLDS_OBJECT (node);
}

static gboolean
is_in_range (const RvSetting *setting, JsonNode *node)
{
  return rv_json_node_is_number (node) && json_node_get_double (node) >= setting->min &&
         json_node_get_double (node) <= setting->max;
}

/* Returns NULL if @node is a valid value, and otherwise words that say what the setting takes. */
char *
rv_setting_find_fault (const RvSetting *setting, JsonNode *node)
{
  if (JSON_NODE_HOLDS_NULL (node) && g_strcmp0 (setting->fallback, "null") == 0)
    return NULL;

  switch (setting->type)
    {
    case RV_SETTING_BOOLEAN:
      return json_node_get_value_type (node) == G_TYPE_BOOLEAN
                 ? NULL
                 /* Translators: follows the name of a setting */
                 : g_strdup (_ ("must be true or false"));
    case RV_SETTING_INTEGER:
      return is_in_range (setting, node) && json_node_get_value_type (node) == G_TYPE_INT64
                 ? NULL
                 /* Translators: follows the name of a setting */
                 : g_strdup_printf (_ ("must be a whole number from %.0f to %.0f"), setting->min,
                                    setting->max);
    case RV_SETTING_REAL:
      return is_in_range (setting, node) ? NULL
                                         /* Translators: follows the name of a setting */
                                         : g_strdup_printf (_ ("must be a number from %g to %g"),
                                                            setting->min, setting->max);
    case RV_SETTING_STRING:
      /* Translators: follows the name of a setting */
      return rv_json_node_string (node) != NULL ? NULL : g_strdup (_ ("must be a text"));
    case RV_SETTING_CHOICE:
      return is_choice (setting, rv_json_node_string (node))
                 ? NULL
                 /* Translators: follows the name of a setting */
                 : g_strdup_printf (_ ("must be one of: %s"), setting->choices);
    case RV_SETTING_STRINGS:
      if (!is_strings (node))
        /* Translators: follows the name of a setting */
        return g_strdup (_ ("must be a list of texts"));
      return are_choices (setting, json_node_get_array (node))
                 ? NULL
                 /* Translators: follows the name of a setting */
                 : g_strdup_printf (_ ("can hold only: %s"), setting->choices);
    case RV_SETTING_NUMBERS:
      /* Translators: follows the name of a setting */
      return is_numbers (node) ? NULL : g_strdup (_ ("must be numbers by name, such as 1234.50"));
    case RV_SETTING_MAP:
    case RV_SETTING_OBJECT:
    default:
      /* Translators: follows the name of a setting */
      return JSON_NODE_HOLDS_OBJECT (node) ? NULL : g_strdup (_ ("must be an object"));
    }
}

RvGroup
rv_settings_get_step_group (JsonObject *step)
{
  const char *type = rv_json_string (step, "type");

  if (g_strcmp0 (type, "agent") == 0)
    return RV_GROUP_AGENT_STEP;
  if (g_strcmp0 (type, "human") == 0)
    return RV_GROUP_HUMAN_STEP;
  if (g_strcmp0 (type, "if") == 0)
    return RV_GROUP_IF_STEP;
  if (g_strcmp0 (type, "extract") == 0)
    return RV_GROUP_EXTRACT_STEP;
  return g_strcmp0 (type, "export") == 0 ? RV_GROUP_EXPORT_STEP : RV_GROUP_VALIDATE_STEP;
}

/* Classes, tables and fields may have no hyphen in their names, since a rule would read it as a
 * minus. */
static gboolean
is_name (const char *name, RvGroup group)
{
  gboolean in_rules = (group & (RV_GROUP_CLASS | RV_GROUP_TABLE | RV_GROUP_FIELD)) != 0;

  return g_regex_match_simple ("^[A-Za-z_][-A-Za-z0-9_]*\\z", name, 0, 0) &&
         !(in_rules && strchr (name, '-') != NULL);
}

static gboolean
complete_map (JsonObject *map, RvGroup group, const char *path, GError **error)
{
  g_autoptr (GList) names = json_object_get_members (map);

  for (GList *l = names; l != NULL; l = l->next)
    {
      const char *name = l->data;
      g_autofree char *child_path = g_strconcat (path, ".", name, ".", NULL);
      JsonObject *child = rv_json_object (map, name);

      if (!is_name (name, group))
        return rv_fail (
            error, RV_ERROR_INVALID,
            _ ("%s: the name “%s” must start with a letter, and hold only letters, digits and underscores."),
            path, name);
      if (child == NULL)
        return rv_fail (error, RV_ERROR_INVALID, _ ("%s: “%s” must be an object."), path, name);
      if (!complete_object (child,
                            group == RV_GROUP_STEP ? rv_settings_get_step_group (child) : group,
                            child_path, error))
        return FALSE;
    }
  return TRUE;
}

/* Refuses a member that no setting describes. @prefix is where @object sits in its group. */
static gboolean
check_members (JsonObject *object, RvGroup group, const char *path, const char *prefix,
               GError **error)
{
  g_autoptr (GList) names = json_object_get_members (object);
  gsize n_settings;
  const RvSetting *settings = rv_settings_list (&n_settings);

  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *key = g_strconcat (prefix, l->data, NULL);
      g_autofree char *section = g_strconcat (key, ".", NULL);
      JsonObject *child = rv_json_object (object, l->data);
      gboolean is_setting = FALSE;
      gboolean is_section = FALSE;

      for (gsize i = 0; i < n_settings; i++)
        if (settings[i].groups & group)
          {
            is_setting |= g_str_equal (settings[i].key, key) && strchr (l->data, '.') == NULL;
            is_section |= g_str_has_prefix (settings[i].key, section);
          }

      if (!is_setting && !(is_section && child != NULL))
        return rv_fail (error, RV_ERROR_INVALID, _ ("There is no setting %s%s."), path, key);
      if (is_section && !check_members (child, group, path, section, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
complete_setting (JsonObject *object, const RvSetting *setting, const char *path, GError **error)
{
  g_autofree char *key = g_strconcat (path, setting->key, NULL);
  g_autofree char *fault = NULL;
  JsonNode *node = rv_json_lookup (object, setting->key);

  if (node == NULL && setting->fallback != NULL)
    {
      node = rv_json_parse (setting->fallback, -1, NULL);
      rv_json_assign (object, setting->key, node);
    }

  /* Translators: follows the name of a setting */
  fault = node != NULL ? rv_setting_find_fault (setting, node) : g_strdup (_ ("is missing"));
  if (fault != NULL)
    /* Translators: a setting's key, its label, and its fault, such as "is missing" */
    return rv_fail (error, RV_ERROR_INVALID, _ ("%s: “%s” %s."), key, _ (setting->label), fault);

  if (setting->type == RV_SETTING_OBJECT && JSON_NODE_HOLDS_OBJECT (node))
    {
      g_autofree char *child_path = g_strconcat (key, ".", NULL);

      return complete_object (json_node_get_object (node), setting->children, child_path, error);
    }

  return setting->type != RV_SETTING_MAP ||
         complete_map (json_node_get_object (node), setting->children, key, error);
}

static gboolean
complete_object (JsonObject *object, RvGroup group, const char *path, GError **error)
{
  gsize n_settings;
  const RvSetting *settings = rv_settings_list (&n_settings);

  if (!check_members (object, group, path, "", error))
    return FALSE;

  for (gsize i = 0; i < n_settings; i++)
    if ((settings[i].groups & group) && !complete_setting (object, &settings[i], path, error))
      return FALSE;
  return TRUE;
}

/* Checks every setting against its description, and fills in the defaults. */
gboolean
rv_settings_complete (JsonObject *object, RvGroup group, GError **error)
{
  return complete_object (object, group, "", error);
}

const RvSetting *
rv_settings_find (RvGroup group, const char *key)
{
  gsize n_settings;
  const RvSetting *settings = rv_settings_list (&n_settings);

  for (gsize i = 0; i < n_settings; i++)
    if ((settings[i].groups & group) && g_str_equal (settings[i].key, key))
      return &settings[i];
  return NULL;
}
