/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-tools.h"

#include "agent/rv-tool-handlers.h"
#include "core/rv-error.h"
#include "core/rv-json.h"

#include <glib/gi18n.h>

#define MAX_QUOTED 200

/* clang-format off */
#define DOCUMENT { "document", "integer", TRUE, "Default 1" }
#define FIELD { "field", "string", FALSE, "Such as total or line_items[2].amount" }
#define REASON { "reason", "string", FALSE, "One short sentence" }

/* What a model reads here is never translated, and never differs between requests. */
static const RvTool tools[] = {
  { "set_field", "Correct a value to one that the page shows.",
    FALSE, N_("Tried to change a value"), rv_tool_set_field,
    { FIELD, { "value", "string" }, REASON, DOCUMENT } },
  { "confirm_field", "Confirm that a value is what the page shows.",
    FALSE, N_("Tried to confirm a value"), rv_tool_confirm_field,
    { FIELD, REASON, DOCUMENT } },
  { "clear_field", "Empty a field that the page has nothing for.",
    FALSE, N_("Tried to clear a value"), rv_tool_clear_field,
    { FIELD, REASON, DOCUMENT } },
  { "insert_row", "Add a row that the page shows and the table lacks.",
    FALSE, N_("Tried to add a row"), rv_tool_insert_row,
    { { "table", "string" }, { "values", "object", FALSE, "By column" }, REASON, DOCUMENT } },
  { "delete_row", "Delete a row that is repeated, invented or a subtotal.",
    FALSE, N_("Tried to delete a row"), rv_tool_delete_row,
    { { "table", "string" }, { "row", "integer", FALSE, "From 1" }, REASON, DOCUMENT } },
  { "record_finding", "Say what you found about an issue that no change settles.",
    FALSE, N_("Tried to record a finding"), rv_tool_record_finding,
    { { "issue", "string", FALSE, "Its id" },
      { "outcome", "string", FALSE, NULL, "corrected confirmed defect noted unresolved" },
      REASON } },
  { "decide", "End the review with one of its actions.",
    FALSE, N_("Tried to decide"), rv_tool_decide,
    { { "action", "string", FALSE, "accept, reject or another listed action" },
      { "comment", "string", FALSE, "Two or three sentences for a person" },
      { "unsure", "boolean", TRUE } } },
  { "read_page", "Read the visible text of a page.",
    TRUE, N_("Tried to read a page"), rv_tool_read_page,
    { { "page", "integer", FALSE, "From 1" }, DOCUMENT } },
  { "search_text", "Find the lines that contain a text.",
    TRUE, N_("Tried to search the pages"), rv_tool_search_text,
    { { "query", "string" }, DOCUMENT } },
  { "get_review", "Get the actions, fields and open issues as they are now.",
    TRUE, N_("Tried to read the review"), rv_tool_get_review },
};
/* clang-format on */

static void
describe_parameter (const RvParameter *parameter, JsonObject *property)
{
  g_auto (GStrv) choices =
      parameter->choices != NULL ? g_strsplit (parameter->choices, " ", -1) : NULL;
  JsonArray *allowed = choices != NULL ? rv_json_add_array (property, "enum") : NULL;

  json_object_set_string_member (property, "type", parameter->type);
  rv_json_put_string (property, "description", parameter->description);
  for (guint i = 0; choices != NULL && choices[i] != NULL; i++)
    json_array_add_string_element (allowed, choices[i]);
}

/* Objects of name, description and parameters, which is a JSON Schema. */
JsonArray *
rv_tools_describe (void)
{
  JsonArray *array = json_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      JsonObject *tool = rv_json_append_object (array);
      JsonObject *schema;

      json_object_set_string_member (tool, "name", tools[i].name);
      json_object_set_string_member (tool, "description", tools[i].description);
      schema = rv_json_add_object (tool, "parameters");
      json_object_set_string_member (schema, "type", "object");
      rv_json_add_object (schema, "properties");
      rv_json_add_array (schema, "required");

      for (const RvParameter *parameter = tools[i].parameters; parameter->name != NULL; parameter++)
        {
          describe_parameter (parameter, rv_json_add_object (rv_json_object (schema, "properties"),
                                                             parameter->name));
          if (!parameter->optional)
            json_array_add_string_element (rv_json_array (schema, "required"), parameter->name);
        }
    }
  return array;
}

/* Models mix up "2" and 2, and quote objects. NULL if @node is nothing of the kind. */
static JsonNode *
coerce (const RvParameter *parameter, JsonNode *node)
{
  g_autofree char *text = rv_json_node_text (node);
  g_auto (GStrv) choices =
      parameter->choices != NULL ? g_strsplit (parameter->choices, " ", -1) : NULL;
  g_autoptr (JsonNode) quoted = NULL;
  gint64 number;

  if (g_str_equal (parameter->type, "string"))
    return text != NULL &&
                   (choices == NULL || g_strv_contains ((const char *const *) choices, text))
               ? json_node_init_string (json_node_alloc (), text)
               : NULL;
  if (g_str_equal (parameter->type, "integer"))
    return text != NULL && g_ascii_string_to_signed (text, 10, G_MININT, G_MAXINT, &number, NULL)
               ? json_node_init_int (json_node_alloc (), number)
               : NULL;

  if (text != NULL)
    node = quoted = rv_json_parse (text, -1, NULL);
  if (node == NULL ||
      json_node_get_value_type (node) !=
          (g_str_equal (parameter->type, "object") ? JSON_TYPE_OBJECT : G_TYPE_BOOLEAN))
    return NULL;
  return json_node_copy (node);
}

static gboolean
check_arguments (const RvTool *tool, JsonObject *given, JsonObject *checked, GError **error)
{
  for (const RvParameter *parameter = tool->parameters; parameter->name != NULL; parameter++)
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

static gboolean
dispatch (RvBench *bench, const RvTool *tool, JsonObject *arguments, RvToolResult *result,
          GError **error)
{
  g_autoptr (JsonObject) checked = json_object_new ();

  if (tool == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no such tool."));
  if (bench->decided)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The review has already ended."));
  if (bench->refused && tool->call == rv_tool_decide)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("An earlier call in this reply was refused. Read its answer, then decide."));
  return check_arguments (tool, arguments, checked, error) &&
         tool->call (bench, checked, result, error);
}

static void
refuse (RvToolResult *result, const RvTool *tool, const char *name, const GError *cause)
{
  g_autofree char *quoted = rv_text_shorten (name, MAX_QUOTED);

  result->refused = TRUE;
  result->answer = g_strconcat ("Refused: ", cause->message, NULL);
  /* Translators: an attempt such as "Tried to decide", and why it was refused */
  if (tool != NULL)
    result->sentence = g_strdup_printf (_ ("%s. %s"), _ (tool->attempt), cause->message);
  else
    result->sentence = g_strdup_printf (_ ("Asked for a tool that does not exist, “%s”."), quoted);
}

static void
record (JsonObject *turn, const char *name, JsonObject *arguments, const RvToolResult *result)
{
  JsonObject *action = rv_json_append_object (rv_json_array (turn, "actions"));

  json_object_set_string_member (action, "tool", name);
  json_object_set_object_member (action, "arguments", json_object_ref (arguments));
  json_object_set_string_member (action, "sentence", result->sentence);
  json_object_set_boolean_member (action, "refused", result->refused);
  json_object_set_string_member (action, "result", result->answer);
  if (result->change != NULL)
    json_object_set_object_member (action, "change", json_object_ref (result->change));
}

RvToolResult *
rv_tools_call (RvBench *bench, const char *name, JsonObject *arguments, JsonObject *turn,
               GError **error)
{
  g_autoptr (RvToolResult) result = g_new0 (RvToolResult, 1);
  g_autoptr (GError) cause = NULL;
  const RvTool *tool = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    if (g_str_equal (tools[i].name, name))
      tool = &tools[i];

  if (!dispatch (bench, tool, arguments, result, &cause))
    {
      if (cause->domain != RV_ERROR || cause->code == RV_ERROR_STORAGE)
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return NULL;
        }
      refuse (result, tool, name, cause);
      bench->refused = TRUE;
    }

  record (turn, name, arguments, result);
  return g_steal_pointer (&result);
}

void
rv_tool_result_free (RvToolResult *self)
{
  g_free (self->answer);
  g_free (self->sentence);
  g_clear_pointer (&self->change, json_object_unref);
  g_clear_pointer (&self->image, g_bytes_unref);
  g_free (self);
}
