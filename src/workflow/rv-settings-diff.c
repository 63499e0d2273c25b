/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-settings-diff.h"

#include "core/rv-json.h"
#include "core/rv-language.h"
#include "core/rv-setting-words.h"
#include "core/rv-text.h"
#include "core/rv-vocabulary.h"

#include <glib/gi18n.h>

#define MAX_VALUE 120

typedef struct
{
  JsonObject *before;
  JsonObject *after;
  JsonArray *changes;
} Comparison;

static void compare_object (const Comparison *c, const char *path, const char *title);

/* Takes @text. */
static void
note (const Comparison *c, const char *path, const char *title, char *text)
{
  JsonObject *change = rv_json_append_object (c->changes);

  json_object_set_string_member (change, "path", path);
  json_object_set_string_member (change, "title", title);
  json_object_set_string_member (change, "text", text);
  g_free (text);
}

static char *
describe (const RvSetting *setting, JsonObject *root, const char *path, JsonNode *value)
{
  g_autoptr (JsonObject) options = rv_setting_list_options (setting, root, path);
  g_autofree char *text = rv_json_node_text (value);
  g_autofree char *tidy = NULL;

  if (JSON_NODE_HOLDS_NULL (value))
    return g_strdup (rv_setting_get_null_title (setting));
  if (setting->type == RV_SETTING_BOOLEAN)
    return g_strdup (json_node_get_boolean (value) ? _ ("Yes") : _ ("No"));
  if (rv_setting_get_form (setting) == RV_FORM_PERCENT)
    return g_strdup_printf (_ ("%g%%"), 100 * json_node_get_double (value));
  if (rv_text_is_blank (text))
    return g_strdup (_ ("Empty"));

  tidy =
      rv_text_tidy (rv_json_string (options, text) != NULL ? rv_json_string (options, text) : text);
  return rv_text_shorten (tidy, MAX_VALUE);
}

static void
compare_value (const Comparison *c, const RvSetting *setting, const char *path, const char *title,
               const char *key, const char *label)
{
  JsonNode *before = rv_json_lookup (c->before, key);
  JsonNode *after = rv_json_lookup (c->after, key);
  g_autofree char *old = describe (setting, c->before, path, before);
  g_autofree char *new = describe (setting, c->after, path, after);

  if (!json_node_equal (before, after))
    note (c, path, title,
          g_str_equal (old, new) ? g_strdup_printf (_ ("%s: changed"), label)
                                 /* Translators: a setting, its old value and its new one */
                                 : g_strdup_printf (_ ("%s: %s → %s"), label, old, new));
}

/* Whether the field's role or the class's vocabulary has changed. That counts as one change, rather
 * than one for each built-in label that came or went with it. */
static gboolean
follows_other_packs (const Comparison *c, const RvSetting *setting, const char *path)
{
  g_autofree char *before = rv_vocabulary_find_key (c->before, path, setting->key);
  g_autofree char *after = rv_vocabulary_find_key (c->after, path, setting->key);

  return g_strcmp0 (before, after) != 0;
}

static void
compare_list (const Comparison *c, const RvSetting *setting, const char *path, const char *title)
{
  g_autoptr (JsonObject) options = rv_setting_list_options (setting, c->after, path);
  JsonObject *roots[] = { c->after, c->before };
  guint n_changes = json_array_get_length (c->changes);
  g_autofree char *key = rv_path_join (path, setting->key);
  g_autofree char *parent = g_strndup (key, MAX (rv_path_get_name (key) - key - 1, 0));
  gboolean skips_built_in = follows_other_packs (c, setting, path);

  for (int side = 0; side < 2; side++)
    {
      g_auto (GStrv) own =
          rv_json_strings (rv_path_find (roots[side], parent), rv_path_get_name (key));
      g_auto (GStrv) other =
          rv_json_strings (rv_path_find (roots[1 - side], parent), rv_path_get_name (key));
      g_autofree char *in_packs =
          skips_built_in ? rv_vocabulary_find_key (roots[side], path, setting->key) : NULL;
      GStrv skipped = rv_languages_get_words (in_packs != NULL ? in_packs : "");

      for (guint i = 0; own[i] != NULL; i++)
        if (!g_strv_contains ((const char *const *) skipped, own[i]) &&
            !g_strv_contains ((const char *const *) other, own[i]))
          note (c, path, title,
                g_strdup_printf (
                    /* Translators: a setting that is a list, and an item of it */
                    side == 0 ? _ ("%s: added “%s”") : _ ("%s: removed “%s”"), _ (setting->label),
                    rv_json_string (options, own[i]) != NULL ? rv_json_string (options, own[i])
                                                             : own[i]));
    }

  if (json_array_get_length (c->changes) == n_changes && !skips_built_in)
    note (c, path, title, g_strdup_printf (_ ("%s: changed"), _ (setting->label)));
}

/* Compares something that can be added and removed: a member of a map, a constant or a card. */
static void
compare_member (const Comparison *c, const RvSetting *setting, const char *path, const char *title,
                const char *key)
{
  gboolean is_number = setting->type == RV_SETTING_NUMBERS;
  gboolean was =
      is_number ? rv_json_lookup (c->before, key) != NULL : rv_path_find (c->before, key) != NULL;
  gboolean is =
      is_number ? rv_json_lookup (c->after, key) != NULL : rv_path_find (c->after, key) != NULL;
  const char *name = rv_path_get_title (is ? c->after : c->before, key);
  g_autofree char *inner =
      *path != '\0' ? g_strdup_printf (_ ("%s › %s"), title, name) : g_strdup (name);

  if (was != is)
    note (c, is && !is_number ? key : path, title,
          /* Translators: a setting that is a list, and an item of it */
          g_strdup_printf (is ? _ ("%s: added “%s”") : _ ("%s: removed “%s”"), _ (setting->label),
                           name));
  else if (is && is_number)
    compare_value (c, setting, path, title, key, name);
  else if (is)
    compare_object (c, key, inner);
}

static void
compare_map (const Comparison *c, const RvSetting *setting, const char *path, const char *title,
             const char *key)
{
  JsonObject *after = rv_path_find (c->after, key);
  g_autoptr (GList) names = json_object_get_members (after);
  g_autoptr (GList) earlier = json_object_get_members (rv_path_find (c->before, key));

  for (GList *l = earlier; l != NULL; l = l->next)
    if (!json_object_has_member (after, l->data))
      names = g_list_append (names, l->data);

  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *member = rv_path_join (key, l->data);

      compare_member (c, setting, path, title, member);
    }
}

static void
compare_setting (const Comparison *c, const RvSetting *setting, const char *path, const char *title)
{
  g_autofree char *key = rv_path_join (path, setting->key);
  g_autofree char *section = rv_setting_get_section (setting);
  g_autofree char *heading = rv_section_get_title (section);
  g_autofree char *label = strchr (setting->key, '.') != NULL
                               ? g_strdup_printf (_ ("%s › %s"), heading, _ (setting->label))
                               : g_strdup (_ (setting->label));

  if (json_node_equal (rv_json_lookup (c->before, key), rv_json_lookup (c->after, key)))
    return;

  if (setting->type == RV_SETTING_MAP || setting->type == RV_SETTING_NUMBERS)
    compare_map (c, setting, path, title, key);
  else if (setting->type == RV_SETTING_OBJECT)
    compare_member (c, setting, path, title, key);
  else if (setting->type == RV_SETTING_STRINGS)
    compare_list (c, setting, path, title);
  else
    compare_value (c, setting, path, title, key, label);
}

/* A step whose type has changed is compared only in the settings that both types have. */
static void
compare_object (const Comparison *c, const char *path, const char *title)
{
  RvGroup before = rv_path_get_group (c->before, path);
  RvGroup after = rv_path_get_group (c->after, path);
  gsize n_settings;
  const RvSetting *settings = rv_settings_list (&n_settings);

  for (gsize i = 0; i < n_settings; i++)
    if ((settings[i].groups & before) && (settings[i].groups & after))
      compare_setting (c, &settings[i], path, title);
}

JsonArray *
rv_settings_diff_list (JsonObject *before, JsonObject *after)
{
  Comparison comparison = { before, after, json_array_new () };

  compare_object (&comparison, "", _ ("Project"));
  return comparison.changes;
}
