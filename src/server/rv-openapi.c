/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-openapi.h"

#include "agent/rv-tools-results.h"
#include "core/rv-json.h"
#include "server/rv-rest.h"
#include "server/rv-server.h"

static void
put_text (JsonObject *object, const char *path, const char *text)
{
  rv_json_assign (object, path, json_node_init_string (json_node_alloc (), text));
}

/* Takes @schema. */
static void
set_content (JsonObject *object, JsonObject *schema)
{
  json_object_set_object_member (
      rv_json_add_object (rv_json_add_object (object, "content"), "application/json"), "schema",
      schema);
}

static void
add_parameter (JsonObject *operation, const RvParameter *parameter, const char *place)
{
  g_autoptr (JsonObject) schema = rv_parameters_describe ((RvParameter[]){ *parameter, { NULL } });
  JsonObject *object = rv_json_append_object (rv_json_array (operation, "parameters") != NULL
                                                  ? rv_json_array (operation, "parameters")
                                                  : rv_json_add_array (operation, "parameters"));

  json_object_set_string_member (object, "name", parameter->name);
  json_object_set_string_member (object, "in", place);
  json_object_set_boolean_member (object, "required",
                                  !parameter->optional || g_str_equal (place, "path"));
  json_object_set_member (
      object, "schema",
      json_object_dup_member (rv_json_object (schema, "properties"), parameter->name));
}

static void
add_arguments (JsonObject *operation, const RvTool *tool)
{
  JsonObject *body = NULL;

  for (const RvParameter *parameter = tool->parameters; parameter->name != NULL; parameter++)
    if (tool->effect == RV_TOOL_EFFECT_READS)
      add_parameter (operation, parameter, "query");
    else if (body == NULL && !g_str_equal (parameter->name, "transaction"))
      body = rv_json_add_object (operation, "requestBody");

  if (body != NULL)
    {
      json_object_set_boolean_member (body, "required", TRUE);
      set_content (body, rv_parameters_describe (tool->parameters));
    }
}

static void
add_responses (JsonObject *operation, const RvTool *tool)
{
  JsonObject *schema = rv_results_describe (tool);

  if (tool->results == rv_results_of_page)
    {
      put_text (schema, "properties.image.type", "string");
      put_text (schema, "properties.image.contentMediaType", "image/png");
      put_text (schema, "properties.image.contentEncoding", "base64");
    }

  put_text (operation, "responses.200.description", "The call was carried out.");
  set_content (rv_json_node_object (rv_json_lookup (operation, "responses.200")), schema);
  put_text (operation, "responses.4XX.$ref", "#/components/responses/Fault");
  put_text (operation, "responses.500.$ref", "#/components/responses/Fault");
}

/* @transaction is NULL for the path without one. */
static void
add_path (JsonObject *paths, const RvTool *tool, const RvParameter *transaction)
{
  gboolean is_second = transaction == NULL && rv_tool_get_transaction (tool) != NULL;
  g_autofree char *path = g_strconcat (
      transaction != NULL ? RV_REST_TRANSACTIONS "{transaction}/" : RV_REST_ROOT, tool->name, NULL);
  g_autofree char *method = g_ascii_strdown (rv_rest_get_method (tool), -1);
  g_autofree char *id = g_strconcat (tool->name, is_second ? "_oldest" : "", NULL);
  JsonObject *operation = rv_json_add_object (rv_json_add_object (paths, path), method);

  json_object_set_string_member (operation, "operationId", id);
  json_object_set_string_member (operation, "summary", tool->description);
  if (transaction != NULL)
    add_parameter (operation, transaction, "path");
  add_arguments (operation, tool);
  add_responses (operation, tool);
}

static void
describe_fault (JsonObject *response)
{
  g_autoptr (GString) meanings = g_string_new ("The call was not carried out.\n");
  g_autoptr (GString) codes = g_string_new (NULL);
  gsize n_faults;
  const RvHttpFault *faults = rv_rest_list_faults (&n_faults);

  for (gsize i = 0; i < n_faults; i++)
    {
      g_string_append_printf (meanings, "\n- %u `%s`: %s", faults[i].status, faults[i].code,
                              faults[i].meaning);
      g_string_append_printf (codes, "%s%s", i > 0 ? " " : "", faults[i].code);
    }

  json_object_set_string_member (response, "description", meanings->str);
  set_content (response, rv_parameters_describe ((RvParameter[]){
                             { "error", "string", .choices = codes->str },
                             { "message", "string" },
                             { NULL },
                         }));
}

JsonObject *
rv_openapi_describe (void)
{
  g_autoptr (GPtrArray) tools = rv_tools_list (RV_TOOL_ROLE_OUTSIDE_AGENT);
  g_autofree char *instructions = rv_service_write_instructions ();
  JsonObject *root = json_object_new ();
  JsonObject *server;
  JsonObject *paths;

  put_text (root, "openapi", "3.1.0");
  put_text (root, "info.title", "Reviewer review API");
  put_text (root, "info.version", "1");
  put_text (root, "info.description", instructions);

  server = rv_json_append_object (rv_json_add_array (root, "servers"));
  put_text (server, "url", "http://127.0.0.1:{port}");
  put_text (server, "variables.port.default", G_STRINGIFY (RV_SERVER_DEFAULT_PORT));
  rv_json_add_array (rv_json_append_object (rv_json_add_array (root, "security")), "key");

  paths = rv_json_add_object (root, "paths");
  for (guint i = 0; i < tools->len; i++)
    {
      const RvParameter *transaction = rv_tool_get_transaction (tools->pdata[i]);

      if (transaction == NULL || transaction->optional)
        add_path (paths, tools->pdata[i], NULL);
      if (transaction != NULL)
        add_path (paths, tools->pdata[i], transaction);
    }

  put_text (root, "components.securitySchemes.key.type", "http");
  put_text (root, "components.securitySchemes.key.scheme", "bearer");
  describe_fault (rv_json_add_object (
      rv_json_add_object (rv_json_object (root, "components"), "responses"), "Fault"));
  return root;
}
