/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-tool-handlers.h"

#include <glib/gi18n.h>

#include "agent/rv-lesson-digest.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-setting.h"
#include "core/rv-text.h"
#include "core/rv-vocabulary.h"
#include "store/rv-lessons.h"

#define MAX_ANSWER 12000

/* The Assistant reads lessons, which a document may have planted. So it cannot even propose to
 * reroute work, to trust an agent further or to exempt a field. */
#define PROPOSABLE                                                                                 \
  "^(?:classes\\.[^.]+\\.(?:(?:fields|tables\\.[^.]+\\.columns)\\.[^.]+\\.)?"                      \
  "(?:description|guideline|labels|weak_labels|other_labels)"                                      \
  "|rules\\.[^.]+(?:\\.[^.]+)?"                                                                    \
  "|steps\\.[^.]+\\.(?:instructions|second_review\\.(?:when|card\\.instructions)))\\z"

gboolean
rv_tool_read_step_lesson (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                          GError **error)
{
  const char *step = rv_json_string (arguments, "step");
  const char *name = rv_json_string (arguments, "name");
  g_autoptr (JsonObject) lesson = rv_lessons_get (
      context->project, step + (g_str_has_prefix (step, "steps.") ? strlen ("steps.") : 0), name,
      error);

  if (lesson == NULL)
    return FALSE;

  result->answer = rv_lesson_describe (lesson);
  result->sentence = g_strdup_printf (_ ("Read the lesson “%s”"), name);
  return TRUE;
}

/* Returns the draft with the proposals so far applied to it. */
static RvConfig *
get_draft (RvToolContext *context, GError **error)
{
  JsonArray *proposals = rv_json_array (context->answer, "proposals");
  RvConfig *draft = rv_project_get_draft (context->project, error);

  for (guint i = 0; draft != NULL && i < rv_json_length (proposals); i++)
    {
      g_autoptr (RvConfig) before = draft;
      JsonObject *proposal = rv_json_object_at (proposals, i);

      draft = rv_config_with_setting (before, rv_json_string (proposal, "key"),
                                      rv_json_member (proposal, "new"), error);
    }
  return draft;
}

gboolean
rv_tool_read_setting (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                      GError **error)
{
  const char *key = rv_json_string (arguments, "key");
  g_autoptr (RvConfig) config = rv_json_boolean (arguments, "published", FALSE)
                                    ? rv_project_get_config (context->project, 0, error)
                                    : get_draft (context, error);
  g_autoptr (JsonObject) stored = NULL;
  g_autofree char *json = NULL;

  if (config == NULL)
    return FALSE;
  if (rv_json_lookup (config->settings, key) == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no setting “%s”."), key);

  /* A field's built-in labels would crowd out its other settings. */
  stored = rv_json_copy_object (config->settings);
  rv_vocabulary_contract (stored);
  json = rv_json_print (
      rv_json_lookup (rv_json_lookup (stored, key) != NULL ? stored : config->settings, key),
      FALSE);
  result->answer = rv_text_shorten (json, MAX_ANSWER);
  result->sentence = g_strdup (_ ("Read the configuration"));
  return TRUE;
}

/* The titles of the objects on the way, then the setting's label: "Invoice › Total › Labels". */
static char *
write_title (JsonObject *settings, const char *key)
{
  g_auto (GStrv) parts = g_strsplit (key, ".", -1);
  GString *title = g_string_new (NULL);
  gsize n_settings;
  const RvSetting *all = rv_settings_list (&n_settings);
  const RvSetting *best = NULL;

  for (guint i = 0; parts[i] != NULL && (settings = rv_json_object (settings, parts[i])) != NULL;
       i++)
    if (rv_json_string (settings, "title") != NULL)
      g_string_append_printf (title, "%s%s", title->len > 0 ? " › " : "",
                              *rv_json_string (settings, "title") != '\0'
                                  ? rv_json_string (settings, "title")
                                  : parts[i]);

  for (gsize i = 0; settings == NULL && i < n_settings; i++)
    if (g_str_has_suffix (key, all[i].key) && strlen (key) > strlen (all[i].key) &&
        key[strlen (key) - strlen (all[i].key) - 1] == '.' &&
        (best == NULL || strlen (all[i].key) > strlen (best->key)))
      best = &all[i];
  if (best != NULL)
    g_string_append_printf (title, "%s%s", title->len > 0 ? " › " : "", _ (best->label));
  return g_string_free (title, FALSE);
}

/* A text is taken as it is, and one given for a list is added to it. */
static JsonNode *
read_value (JsonNode *old, const char *text)
{
  g_autoptr (JsonNode) parsed = rv_json_parse (text, -1, NULL);
  JsonNode *list;

  if (parsed == NULL || (rv_json_node_string (old) != NULL && rv_json_node_string (parsed) == NULL))
    {
      g_clear_pointer (&parsed, json_node_unref);
      parsed = json_node_init_string (json_node_alloc (), text);
    }
  if (old == NULL || !JSON_NODE_HOLDS_ARRAY (old) || JSON_NODE_HOLDS_ARRAY (parsed))
    return g_steal_pointer (&parsed);

  list = json_node_new (JSON_NODE_ARRAY);
  json_node_take_array (list, json_array_new ());
  for (guint i = 0; i < json_array_get_length (json_node_get_array (old)); i++)
    json_array_add_element (json_node_get_array (list),
                            json_array_dup_element (json_node_get_array (old), i));
  json_array_add_element (json_node_get_array (list), g_steal_pointer (&parsed));
  return list;
}

gboolean
rv_tool_propose_change (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                        GError **error)
{
  const char *key = rv_json_string (arguments, "key");
  g_autoptr (RvConfig) draft = get_draft (context, error);
  JsonNode *old = draft != NULL ? rv_json_lookup (draft->settings, key) : NULL;
  g_autoptr (JsonNode) value = read_value (old, rv_json_string (arguments, "value"));
  g_autoptr (RvConfig) changed = NULL;
  g_autofree char *title = NULL;
  JsonObject *proposal;

  if (draft == NULL)
    return FALSE;
  if (!g_regex_match_simple (PROPOSABLE, key, 0, 0))
    return rv_fail (
        error, RV_ERROR_REFUSED,
        _ ("The Assistant can propose only descriptions, guidelines, labels, rules, instructions and a second review."));

  changed = rv_config_with_setting (draft, key, value, error);
  if (changed == NULL)
    return FALSE;

  title = write_title (JSON_NODE_HOLDS_NULL (value) ? draft->settings : changed->settings, key);
  proposal = rv_json_append_object (rv_json_array (context->answer, "proposals"));
  json_object_set_string_member (proposal, "key", key);
  json_object_set_string_member (proposal, "title", title);
  json_object_set_string_member (proposal, "reason", rv_json_string (arguments, "reason"));
  json_object_set_member (proposal, "new", g_steal_pointer (&value));
  if (old != NULL)
    json_object_set_member (proposal, "old", json_node_copy (old));

  result->answer = g_strdup ("Proposed. A person will apply or discard it.");
  result->sentence = g_strdup_printf (_ ("Proposed a change to “%s”"), title);
  return TRUE;
}
