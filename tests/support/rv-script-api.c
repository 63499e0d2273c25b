/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-script-api.h"

#define PIECE_CHARACTERS 12

const RvScriptApi *
rv_script_api_find (const char *path)
{
  const RvScriptApi *const apis[] = { &rv_script_chat, &rv_script_responses, &rv_script_anthropic,
                                      &rv_script_mistral, &rv_script_gemini };

  for (guint i = 0; i < G_N_ELEMENTS (apis); i++)
    if (g_str_equal (apis[i]->path, path))
      return apis[i];
  return NULL;
}

gboolean
rv_script_is (JsonObject *object, const char *member, const char *value)
{
  return g_strcmp0 (rv_json_string (object, member), value) == 0;
}

/* @members are separated by spaces. */
gboolean
rv_script_has_only (JsonObject *object, const char *members)
{
  g_auto (GStrv) names = g_strsplit (members, " ", -1);
  guint count = 0;

  for (char **name = names; *name != NULL; name++)
    count += rv_json_member (object, *name) != NULL;
  return object != NULL && count == json_object_get_size (object);
}

gboolean
rv_script_is_name (const char *text)
{
  return text != NULL && g_regex_match_simple ("^[a-zA-Z0-9_-]{1,64}$", text, 0, 0);
}

gboolean
rv_script_holds_object (const char *text)
{
  g_autoptr (JsonObject) object = text != NULL ? rv_json_parse_object (text, -1, NULL) : NULL;

  return object != NULL;
}

const char *
rv_script_check_tool (JsonObject *tool, const char *schema_member)
{
  if (!rv_script_is_name (rv_json_string (tool, "name")))
    return "a tool has no valid name";
  if (!rv_script_is (rv_json_object (tool, schema_member), "type", "object"))
    return "the parameters of a tool must be a schema of type object";
  return NULL;
}

gboolean
rv_script_any_schema (JsonObject *schema, gboolean (*test) (JsonObject *schema))
{
  JsonObject *properties = rv_json_object (schema, "properties");
  g_autoptr (GList) names = properties != NULL ? json_object_get_members (properties) : NULL;

  for (const GList *l = names; l != NULL; l = l->next)
    if (rv_script_any_schema (rv_json_object (properties, l->data), test))
      return TRUE;
  return schema != NULL &&
         (test (schema) || rv_script_any_schema (rv_json_object (schema, "items"), test));
}

gboolean
rv_script_is_open_object (JsonObject *schema)
{
  return rv_script_is (schema, "type", "object") &&
         rv_json_boolean (schema, "additionalProperties", TRUE);
}

char *
rv_script_seal (const char *text)
{
  return g_compute_checksum_for_string (G_CHECKSUM_SHA1, text != NULL ? text : "", -1);
}

char *
rv_script_dup_arguments (JsonObject *call)
{
  JsonObject *object = rv_json_object (call, "arguments");

  return object != NULL ? rv_json_print_object (object, FALSE)
                        : g_strdup (rv_json_string (call, "arguments"));
}

char *
rv_script_quote (const char *text)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), text != NULL ? text : "");

  return rv_json_print (node, FALSE);
}

void
rv_script_write_pieces (GString *stream, const char *before, const char *text, const char *after)
{
  while (text != NULL && *text != '\0')
    {
      const char *start = text;
      g_autofree char *piece = NULL;
      g_autofree char *quoted = NULL;

      for (int i = 0; i < PIECE_CHARACTERS && *text != '\0'; i++)
        text = g_utf8_next_char (text);

      piece = g_strndup (start, text - start);
      quoted = rv_script_quote (piece);
      g_string_append_printf (stream, "%s%s%s\n\n", before, quoted, after);
    }
}
