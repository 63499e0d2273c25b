/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-draft.h"

#include "core/rv-json.h"
#include "core/rv-reviewer-card.h"
#include "core/rv-text.h"
#include "core/rv-vocabulary.h"
#include "workflow/rv-outline.h"

#include <glib/gi18n.h>

#define MAX_NAME 40

static void
assign_text (JsonObject *settings, const char *path, const char *key, const char *text)
{
  rv_json_assign (rv_path_find (settings, path), key,
                  text != NULL ? json_node_init_string (json_node_alloc (), text)
                               : json_node_new (JSON_NODE_NULL));
}

void
rv_draft_set (JsonObject *settings, const char *key, JsonNode *value, JsonObject *workstation)
{
  JsonObject *profile = rv_json_object (workstation, "auditor");

  if (profile != NULL && g_str_has_suffix (key, ".auditor.profile") &&
      g_strcmp0 (rv_json_node_string (value), "own") == 0)
    {
      g_autofree char *section = g_strndup (key, strrchr (key, '.') - key);
      g_autoptr (JsonObject) copy = rv_json_copy_object (profile);

      rv_json_assign (settings, section, json_node_init_object (json_node_alloc (), copy));
    }

  /* The lists are contracted first, so that a field whose role changes loses the labels of the old
   * role and gets those of the new. */
  rv_vocabulary_contract (settings);
  rv_json_assign (settings, key, json_node_copy (value));
  rv_vocabulary_expand (settings);
  rv_reviewer_cards_follow (settings, key);
}

/* Chooses a name that is valid in a rule, and that means nothing else to a rule or an agent. */
static char *
choose_name (JsonObject *map, const char *title)
{
  static const char *const taken[] = {
    "accept", "reject", "and", "or", "not", "true", "false", NULL
  };
  g_autofree char *ascii = g_str_to_ascii (title, "C");
  g_autoptr (GString) stem = g_string_new (NULL);
  char *name;

  for (const char *c = ascii; *c != '\0' && stem->len < MAX_NAME; c++)
    if (g_ascii_isalpha (*c) || (g_ascii_isdigit (*c) && stem->len > 0))
      g_string_append_printf (stem, stem->len > 0 && !g_ascii_isalnum (c[-1]) ? "_%c" : "%c",
                              g_ascii_tolower (*c));
  if (stem->len == 0)
    g_string_assign (stem, "item");

  name = g_strdup (stem->str);
  for (int n = 2; json_object_has_member (map, name) || g_strv_contains (taken, name); n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%d", stem->str, n);
    }
  return name;
}

/* Gives a value to each setting that has no default, and a class to what needs one. */
static void
fill_in (JsonObject *settings, const char *path)
{
  JsonObject *object = rv_path_find (settings, path);
  RvGroup group = rv_path_get_group (settings, path);
  g_autoptr (GList) classes = json_object_get_members (rv_json_object (settings, "classes"));
  gsize n_settings;
  const RvSetting *table = rv_settings_list (&n_settings);

  for (const RvSetting *setting = table; setting < table + n_settings; setting++)
    if ((setting->groups & group) && setting->fallback == NULL &&
        rv_json_lookup (object, setting->key) == NULL)
      rv_json_assign (object, setting->key,
                      rv_json_parse (setting->type == RV_SETTING_MAP ? "{}" : "\"\"", -1, NULL));

  if (rv_settings_find (group, "class") != NULL && classes != NULL)
    assign_text (settings, path, "class", classes->data);
}

char *
rv_draft_add (JsonObject *settings, const char *map, const char *title)
{
  JsonObject *parent = rv_path_find (settings, map);
  g_autofree char *name = choose_name (parent, title);
  g_autofree char *tidy = rv_text_tidy (title);
  char *path = rv_path_join (map, name);

  if (rv_path_find_setting (settings, map)->type == RV_SETTING_NUMBERS)
    {
      json_object_set_null_member (parent, name);
      return path;
    }

  json_object_set_string_member (rv_json_add_object (parent, name), "title", tidy);
  fill_in (settings, path);
  return path;
}

/* Of the steps that are reached, the last of @type; or NULL. */
static char *
find_last (JsonObject *settings, const char *type)
{
  guint n_reached;
  g_autoptr (GPtrArray) order = rv_outline_order_steps (settings, &n_reached);

  while (n_reached-- > 0)
    if (g_strcmp0 (
            rv_json_string (rv_outline_find_step (settings, order->pdata[n_reached]), "type"),
            type) == 0)
      return g_strdup (order->pdata[n_reached]);
  return NULL;
}

static void
connect_new_step (JsonObject *settings, const char *id, const char *next)
{
  g_autoptr (GArray) exits = rv_outline_list_exits (settings, id, TRUE);
  gboolean is_agent =
      g_str_equal (rv_json_string (rv_outline_find_step (settings, id), "type"), "agent");
  g_autofree char *person = is_agent ? find_last (settings, "human") : NULL;

  for (guint i = 0; i < exits->len; i++)
    {
      const RvExit *exit = &g_array_index (exits, RvExit, i);

      if (!g_str_equal (exit->setting->key, "exits.failed"))
        assign_text (settings, exit->path, exit->setting->key,
                     g_str_equal (exit->setting->key, "exits.rejected") ? person : next);
    }
}

char *
rv_draft_add_step (JsonObject *settings, const char *type, const char *after)
{
  JsonObject *steps = rv_json_object (settings, "steps");
  g_autoptr (JsonObject) titles =
      rv_setting_list_options (rv_settings_find (RV_GROUP_STEP, "type"), settings, "");
  g_autofree char *id = choose_name (steps, type);
  g_autofree char *title = g_strjoin (" ", rv_json_string (titles, type),
                                      g_str_equal (id, type) ? NULL : strrchr (id, '_') + 1, NULL);
  g_autoptr (GArray) exits = after != NULL ? rv_outline_list_exits (settings, after, FALSE) : NULL;
  const RvExit *before = exits != NULL && exits->len > 0 ? &g_array_index (exits, RvExit, 0) : NULL;
  g_autofree char *next =
      before != NULL ? g_strdup (before->target) : find_last (settings, "export");
  JsonObject *step = rv_json_add_object (steps, id);
  char *path = rv_path_join ("steps", id);

  json_object_set_string_member (step, "title", title);
  json_object_set_string_member (step, "type", type);
  fill_in (settings, path);
  connect_new_step (settings, id, next);

  /* An Export step has no exit, so putting it between two steps would cut off the later ones. */
  if (before != NULL && (next == NULL || !g_str_equal (type, "export")))
    assign_text (settings, before->path, before->setting->key, id);

  if (g_str_equal (type, "agent"))
    {
      rv_json_add_object (step, "second_review");
      rv_reviewer_cards_follow (settings, path);
    }
  return path;
}

/* Only the usual exits into a removed step are connected to the step after it. A rejection that
 * went to a person must not end up at Export because that person's step is gone. */
static void
bypass (JsonObject *settings, const char *id)
{
  g_autoptr (GArray) own = rv_outline_list_exits (settings, id, FALSE);
  g_autoptr (GList) ids = json_object_get_members (rv_json_object (settings, "steps"));
  const char *target = own->len > 0 ? g_array_index (own, RvExit, 0).target : NULL;
  g_autofree char *next = g_strcmp0 (target, id) != 0 ? g_strdup (target) : NULL;

  if (next != NULL && g_str_equal (rv_json_string (settings, "start"), id))
    json_object_set_string_member (settings, "start", next);

  for (GList *l = ids; l != NULL; l = l->next)
    {
      g_autoptr (GArray) exits = rv_outline_list_exits (settings, l->data, TRUE);

      for (guint i = 0; i < exits->len; i++)
        {
          const RvExit *exit = &g_array_index (exits, RvExit, i);

          if (g_strcmp0 (exit->target, id) == 0)
            assign_text (settings, exit->path, exit->setting->key, i == 0 ? next : NULL);
        }
    }
}

void
rv_draft_remove (JsonObject *settings, const char *path)
{
  if (rv_path_get_group (settings, path) & RV_GROUP_STEP)
    bypass (settings, rv_path_get_name (path));
  rv_json_assign (settings, path, NULL);
  rv_reviewer_cards_follow (settings, path);
}

RvConfig *
rv_draft_survey (JsonObject *settings, JsonObject *problems, gboolean *can_be_stored,
                 GError **error)
{
  RvConfig *config = rv_config_survey (settings, problems, error);
  g_autoptr (GList) paths = json_object_get_members (problems);

  for (GList *l = paths; l != NULL; l = l->next)
    {
      const char *message = rv_json_string (problems, l->data);
      g_autoptr (GString) sentence = g_string_new (g_utf8_next_char (message));

      g_string_prepend_unichar (sentence, g_unichar_totitle (g_utf8_get_char (message)));
      json_node_set_string (rv_json_member (problems, l->data), sentence->str);
    }
  *can_be_stored = paths == NULL;

  for (guint i = 0; config != NULL && i < config->steps->len; i++)
    {
      const RvStep *step = config->steps->pdata[i];
      g_autofree char *path = rv_path_join ("steps", step->id);

      if (rv_reviewer_card_is_missing (config, step) && !json_object_has_member (problems, path))
        json_object_set_string_member (
            problems, path,
            _ ("It needs a second review, but has no reviewer card. Set its “Needs review before it counts”."));
    }
  return config;
}
