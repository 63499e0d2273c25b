/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-parameters.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"

static void describe_object (const RvParameter *first, const RvParameter *parameters,
                             JsonObject *schema);

static void
describe (const RvParameter *parameter, JsonObject *schema)
{
  JsonObject *property =
      rv_json_add_object (rv_json_object (schema, "properties"), parameter->name);
  g_auto (GStrv) choices =
      parameter->choices != NULL ? g_strsplit (parameter->choices, " ", -1) : NULL;
  JsonArray *allowed = choices != NULL ? rv_json_add_array (property, "enum") : NULL;
  JsonObject *items;

  if (!parameter->optional)
    json_array_add_string_element (rv_json_array (schema, "required"), parameter->name);
  json_object_set_string_member (property, "type", parameter->type);
  rv_json_put_string (property, "description", parameter->description);
  for (guint i = 0; choices != NULL && choices[i] != NULL; i++)
    json_array_add_string_element (allowed, choices[i]);

  items = g_str_equal (parameter->type, "array") ? rv_json_add_object (property, "items") : NULL;
  if (parameter->members != NULL)
    describe_object (NULL, parameter->members, items != NULL ? items : property);
  else if (parameter->item_key != NULL)
    describe_object (&(RvParameter){ parameter->item_key, "string" }, NULL, items);
  else if (items != NULL)
    json_object_set_string_member (items, "type", "string");
}

static void
describe_object (const RvParameter *first, const RvParameter *parameters, JsonObject *schema)
{
  json_object_set_string_member (schema, "type", "object");
  rv_json_add_object (schema, "properties");
  rv_json_add_array (schema, "required");

  if (first != NULL)
    describe (first, schema);
  for (gsize i = 0; parameters != NULL && parameters[i].name != NULL; i++)
    describe (&parameters[i], schema);
}

JsonObject *
rv_parameters_describe_with (const RvParameter *first, const RvParameter *parameters)
{
  JsonObject *schema = json_object_new ();

  describe_object (first, parameters, schema);
  return schema;
}

JsonObject *
rv_parameters_describe (const RvParameter *parameters)
{
  return rv_parameters_describe_with (NULL, parameters);
}

static JsonNode *
read_choice (const RvParameter *parameter, const char *text)
{
  g_auto (GStrv) choices = g_strsplit (parameter->choices, " ", -1);

  for (guint i = 0; text != NULL && choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (choices[i], text) == 0)
      return json_node_init_string (json_node_alloc (), choices[i]);
  return NULL;
}

static gboolean
has_type (JsonNode *node, const char *type)
{
  if (g_str_equal (type, "number"))
    return rv_json_node_is_number (node);
  if (g_str_equal (type, "array"))
    return JSON_NODE_HOLDS_ARRAY (node);
  return json_node_get_value_type (node) ==
         (g_str_equal (type, "object") ? JSON_TYPE_OBJECT : G_TYPE_BOOLEAN);
}

/* Converts @node to the parameter's type, since models mix up "2" and 2 and put objects in quotes.
 * Returns NULL if that is not possible. */
static JsonNode *
coerce (const RvParameter *parameter, JsonNode *node)
{
  g_autofree char *text = rv_json_node_text (node);
  g_autoptr (JsonNode) quoted = NULL;
  gint64 number;

  if (text == NULL && parameter->takes_json)
    text = rv_json_print (node, FALSE);

  if (parameter->choices != NULL)
    return read_choice (parameter, text);
  if (g_str_equal (parameter->type, "string"))
    return text != NULL ? json_node_init_string (json_node_alloc (), text) : NULL;
  if (g_str_equal (parameter->type, "integer"))
    return text != NULL && g_ascii_string_to_signed (text, 10, G_MININT, G_MAXINT, &number, NULL)
               ? json_node_init_int (json_node_alloc (), number)
               : NULL;

  if (text != NULL)
    node = quoted = rv_json_parse (text, -1, NULL);
  return node != NULL && has_type (node, parameter->type) ? json_node_copy (node) : NULL;
}

gboolean
rv_parameters_check (const RvParameter *parameters, JsonObject *given, JsonObject *checked,
                     GError **error)
{
  for (const RvParameter *parameter = parameters; parameter->name != NULL; parameter++)
    {
      JsonNode *node = rv_json_member (given, parameter->name);

      if (node == NULL || JSON_NODE_HOLDS_NULL (node))
        {
          if (parameter->optional)
            continue;
          return rv_fail (error, RV_ERROR_INVALID, _ ("The argument “%s” is missing."),
                          parameter->name);
        }

      node = coerce (parameter, node);
      if (node == NULL)
        return rv_fail (error, RV_ERROR_INVALID, _ ("The argument “%s” must be: %s."),
                        parameter->name,
                        parameter->choices != NULL ? parameter->choices : parameter->type);
      json_object_set_member (checked, parameter->name, node);
    }
  return TRUE;
}
