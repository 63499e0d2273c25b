/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "server/rv-mcp.h"

#include <libsoup/soup.h>

#include "agent/rv-tools-results.h"
#include "core/rv-error.h"
#include "core/rv-json.h"

#define META "io.modelcontextprotocol/"
#define CACHE_MS 3600000
#define MAX_BATCH 100

/* The first version has no handshake. */
static const char *const versions[] = { "2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26",
                                        NULL };
#define MODERN (versions[0])
#define WITH_HANDSHAKE (versions + 1)
#define WITH_BATCHES (versions[3])

/* Errors of the protocol are for programs and their authors, and are not translated. */
typedef struct
{
  const RvMcpContext *context;
  const char *method;
  JsonObject *params; /* nullable */
  gboolean is_modern;

  JsonObject *reply;
  guint status;
} Exchange;

static JsonObject *
reply_new (JsonNode *id)
{
  JsonObject *reply = json_object_new ();

  json_object_set_string_member (reply, "jsonrpc", "2.0");
  if (id != NULL)
    json_object_set_member (reply, "id", json_node_copy (id));
  return reply;
}

static JsonObject *
add_error (JsonObject *reply, RvMcpError code, const char *message)
{
  json_object_set_int_member (rv_json_add_object (reply, "error"), "code", code);
  json_object_set_string_member (rv_json_object (reply, "error"), "message", message);
  return reply;
}

/* Takes @reply, which is nullable. */
static JsonNode *
wrap (JsonObject *reply)
{
  g_autoptr (JsonObject) owned = reply;

  return reply != NULL ? json_node_init_object (json_node_alloc (), reply) : NULL;
}

JsonNode *
rv_mcp_error_new (RvMcpError code, const char *message)
{
  return wrap (add_error (reply_new (NULL), code, message));
}

static gboolean
fail (Exchange *self, guint status, RvMcpError code, const char *message)
{
  add_error (self->reply, code, message);
  self->status = status;
  return FALSE;
}

static void
list_versions (JsonArray *array)
{
  for (guint i = 0; versions[i] != NULL; i++)
    json_array_add_string_element (array, versions[i]);
}

static gboolean
check_supported (Exchange *self, const char *version)
{
  JsonObject *data;

  if (version == NULL || g_strv_contains (versions, version))
    return TRUE;

  fail (self, SOUP_STATUS_BAD_REQUEST, RV_MCP_UNSUPPORTED_VERSION, "Unsupported protocol version");
  data = rv_json_add_object (rv_json_object (self->reply, "error"), "data");
  list_versions (rv_json_add_array (data, "supported"));
  json_object_set_string_member (data, "requested", version);
  return FALSE;
}

static gboolean
header_names (const char *header, const char *name)
{
  g_autofree char *encoded =
      name != NULL ? g_base64_encode ((const guchar *) name, strlen (name)) : NULL;
  g_autofree char *wrapped = g_strconcat ("=?base64?", encoded, "?=", NULL);

  return header != NULL && (g_strcmp0 (header, name) == 0 || g_str_equal (header, wrapped));
}

static gboolean
check_headers (Exchange *self, const char *version)
{
  const RvMcpContext *context = self->context;

  return !context->over_http ||
         (g_strcmp0 (context->version, version) == 0 &&
          g_strcmp0 (context->method, self->method) == 0 &&
          (!g_str_equal (self->method, "tools/call") ||
           header_names (context->name, rv_json_string (self->params, "name")))) ||
         fail (self, SOUP_STATUS_BAD_REQUEST, RV_MCP_HEADER_MISMATCH,
               "MCP-Protocol-Version, Mcp-Method or Mcp-Name is missing or unlike the body");
}

static gboolean
follows_handshake (const Exchange *self)
{
  if (g_str_equal (self->method, "server/discover"))
    return FALSE;
  if (self->context->over_http)
    return g_strcmp0 (self->context->version, MODERN) != 0;
  return *self->context->agreed != NULL || g_str_equal (self->method, "initialize") ||
         g_str_equal (self->method, "ping");
}

static gboolean
settle_version (Exchange *self)
{
  JsonObject *meta = rv_json_object (self->params, "_meta");
  const char *version = rv_json_string (meta, META "protocolVersion");

  if (version == NULL && follows_handshake (self))
    return g_str_equal (self->method, "initialize") ||
           check_supported (self, self->context->version);

  if (version == NULL || rv_json_object (meta, META "clientCapabilities") == NULL)
    return fail (self, SOUP_STATUS_BAD_REQUEST, RV_MCP_INVALID_PARAMS,
                 "params._meta needs " META "protocolVersion and " META "clientCapabilities");

  self->is_modern = TRUE;
  return check_headers (self, version) && check_supported (self, version);
}

static void
name_server (JsonObject *info)
{
  json_object_set_string_member (info, "name", "reviewer");
  json_object_set_string_member (info, "title", "Reviewer");
  json_object_set_string_member (info, "version", PACKAGE_VERSION);
}

static JsonObject *
begin_result (Exchange *self)
{
  JsonObject *result = rv_json_add_object (self->reply, "result");

  if (self->is_modern)
    {
      json_object_set_string_member (result, "resultType", "complete");
      name_server (rv_json_add_object (rv_json_add_object (result, "_meta"), META "serverInfo"));
    }
  return result;
}

static JsonObject *
begin_lasting_result (Exchange *self)
{
  JsonObject *result = begin_result (self);

  if (self->is_modern)
    {
      json_object_set_int_member (result, "ttlMs", CACHE_MS);
      json_object_set_string_member (result, "cacheScope", "private");
    }
  return result;
}

static JsonObject *
introduce (Exchange *self)
{
  g_autofree char *instructions = rv_service_write_instructions ();
  JsonObject *result = begin_lasting_result (self);

  rv_json_add_object (rv_json_add_object (result, "capabilities"), "tools");
  json_object_set_string_member (result, "instructions", instructions);
  return result;
}

static void
initialize (Exchange *self)
{
  const char *asked = rv_json_string (self->params, "protocolVersion");
  const char *version = WITH_HANDSHAKE[0];
  JsonObject *result = introduce (self);

  for (const char *const *known = WITH_HANDSHAKE; *known != NULL; known++)
    if (g_strcmp0 (*known, asked) == 0)
      version = *known;

  json_object_set_string_member (result, "protocolVersion", version);
  name_server (rv_json_add_object (result, "serverInfo"));
  if (self->context->agreed != NULL)
    *self->context->agreed = version;
}

static void
describe_tool (const RvTool *tool, const RvConfig *config, JsonObject *object)
{
  g_autofree char *title = g_strdelimit (g_strdup (tool->name), "_", ' ');
  JsonObject *annotations;

  *title = g_ascii_toupper (*title);
  json_object_set_string_member (object, "name", tool->name);
  json_object_set_string_member (object, "title", title);
  json_object_set_string_member (object, "description", tool->description);
  json_object_set_object_member (object, "inputSchema", rv_tool_describe_input (tool, config));
  json_object_set_object_member (object, "outputSchema", rv_results_describe (tool));

  annotations = rv_json_add_object (object, "annotations");
  json_object_set_boolean_member (annotations, "readOnlyHint",
                                  tool->effect == RV_TOOL_EFFECT_READS);
  json_object_set_boolean_member (annotations, "destructiveHint",
                                  tool->effect != RV_TOOL_EFFECT_READS &&
                                      tool->effect != RV_TOOL_EFFECT_ADDS);
  json_object_set_boolean_member (annotations, "idempotentHint",
                                  tool->effect == RV_TOOL_EFFECT_READS);
  json_object_set_boolean_member (annotations, "openWorldHint", FALSE);
}

static void
list_tools (Exchange *self)
{
  g_autoptr (GPtrArray) tools = rv_tools_list (RV_TOOL_ROLE_OUTSIDE_AGENT);
  const RvCaller *caller = self->context->caller;
  g_autoptr (RvConfig) config = caller != NULL ? rv_service_get_config (caller->service) : NULL;
  JsonArray *array = rv_json_add_array (begin_lasting_result (self), "tools");

  for (guint i = 0; i < tools->len; i++)
    describe_tool (tools->pdata[i], config, rv_json_append_object (array));
}

static JsonObject *
add_block (JsonArray *content, const char *type, const char *key, const char *value)
{
  JsonObject *block = rv_json_append_object (content);

  json_object_set_string_member (block, "type", type);
  json_object_set_string_member (block, key, value);
  return block;
}

/* A refusal has no structured content, since that would have to fit the tool's schema. */
static void
write_result (const RvToolResult *from, JsonObject *result)
{
  JsonArray *content = rv_json_add_array (result, "content");
  g_autoptr (JsonObject) data = from->refused ? NULL : rv_results_to_json (from);
  g_autofree char *json = data != NULL ? rv_json_print_object (data, FALSE) : NULL;
  g_autofree char *image = rv_results_encode_image (from);

  add_block (content, "text", "text", json != NULL ? json : from->answer);
  if (image != NULL)
    json_object_set_string_member (add_block (content, "image", "data", image), "mimeType",
                                   "image/png");
  if (data != NULL)
    json_object_set_object_member (result, "structuredContent", g_steal_pointer (&data));
  json_object_set_boolean_member (result, "isError", from->refused || from->fell_short);
}

static void
call_tool (Exchange *self)
{
  const RvTool *tool =
      rv_tools_find (RV_TOOL_ROLE_OUTSIDE_AGENT, rv_json_string (self->params, "name"));
  JsonNode *given = rv_json_member (self->params, "arguments");
  g_autoptr (JsonObject) none = json_object_new ();
  JsonObject *arguments =
      given == NULL || JSON_NODE_HOLDS_NULL (given) ? none : rv_json_node_object (given);
  g_autoptr (RvToolResult) result = NULL;

  if (tool == NULL || arguments == NULL)
    {
      fail (self, SOUP_STATUS_OK, RV_MCP_INVALID_PARAMS,
            tool == NULL ? "Unknown tool" : "The arguments are not an object");
      return;
    }

  result = self->context->caller != NULL
               ? rv_caller_call (self->context->caller, tool->name, arguments)
               : rv_tool_result_new_refusal (tool, self->context->refusal, NULL);
  if (result != NULL)
    write_result (result, begin_result (self));
  else
    fail (self, SOUP_STATUS_OK, RV_MCP_INTERNAL_ERROR, RV_SERVICE_FAILED);
}

static void
dispatch (Exchange *self)
{
  if (g_str_equal (self->method, "tools/call"))
    call_tool (self);
  else if (g_str_equal (self->method, "tools/list"))
    list_tools (self);
  else if (self->is_modern && g_str_equal (self->method, "server/discover"))
    list_versions (rv_json_add_array (introduce (self), "supportedVersions"));
  else if (!self->is_modern && g_str_equal (self->method, "initialize"))
    initialize (self);
  else if (!self->is_modern && g_str_equal (self->method, "ping"))
    begin_result (self);
  else
    fail (self, self->is_modern ? SOUP_STATUS_NOT_FOUND : SOUP_STATUS_OK, RV_MCP_METHOD_NOT_FOUND,
          "Method not found");
}

static gboolean
is_id (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_VALUE (node) &&
         (json_node_get_value_type (node) == G_TYPE_STRING ||
          json_node_get_value_type (node) == G_TYPE_INT64);
}

static JsonObject *
answer_one (const RvMcpContext *context, JsonNode *message, gboolean in_batch, guint *http_status)
{
  JsonObject *object = rv_json_node_object (message);
  JsonNode *id = rv_json_member (object, "id");
  gboolean is_rpc = g_strcmp0 (rv_json_string (object, "jsonrpc"), "2.0") == 0;
  Exchange self = { context, rv_json_string (object, "method"), rv_json_object (object, "params"),
                    .status = SOUP_STATUS_OK };

  /* This is a notification or a response, and neither gets a reply. */
  *http_status = SOUP_STATUS_ACCEPTED;
  if (is_rpc && (self.method != NULL ? id == NULL
                                     : json_object_has_member (object, "result") ||
                                           json_object_has_member (object, "error")))
    return NULL;

  self.reply = reply_new (is_id (id) ? id : NULL);
  if (message == NULL)
    fail (&self, SOUP_STATUS_BAD_REQUEST, RV_MCP_PARSE_ERROR, "Parse error");
  else if (!is_rpc || self.method == NULL || !is_id (id))
    fail (&self, SOUP_STATUS_BAD_REQUEST, RV_MCP_INVALID_REQUEST,
          "A message is one JSON-RPC 2.0 object, whose id is a string or an integer");
  else if (in_batch && g_str_equal (self.method, "initialize"))
    fail (&self, SOUP_STATUS_BAD_REQUEST, RV_MCP_INVALID_REQUEST, "A batch cannot initialize");
  else if (settle_version (&self))
    dispatch (&self);

  *http_status = self.status;
  return self.reply;
}

/* Only one version of MCP has batches. Over HTTP, it is the one that sends no version header. */
static const char *
check_batch (const RvMcpContext *context, JsonArray *batch)
{
  const char *version = context->over_http ? context->version : *context->agreed;

  if (version != NULL ? !g_str_equal (version, WITH_BATCHES) : !context->over_http)
    return "Only protocol version 2025-03-26 has batches";
  if (rv_json_length (batch) == 0 || rv_json_length (batch) > MAX_BATCH)
    return "A batch has from 1 to " G_STRINGIFY (MAX_BATCH) " messages";
  return NULL;
}

/* Each message is admitted by itself, so that a batch cannot get past a limit or a revoked key. */
static JsonNode *
answer_batch (const RvMcpContext *context, JsonArray *batch)
{
  g_autoptr (JsonArray) replies = json_array_new ();

  for (guint i = 0; i < rv_json_length (batch); i++)
    {
      RvMcpContext own = *context;
      g_autoptr (GError) refusal = NULL;
      g_autoptr (RvCaller) caller = NULL;
      JsonObject *reply;
      guint status;

      if (i > 0 && context->caller != NULL)
        {
          own.caller = caller = rv_caller_admit_again (context->caller, &refusal);
          own.refusal = refusal;
        }

      reply = answer_one (&own, json_array_get_element (batch, i), TRUE, &status);
      if (reply != NULL)
        json_array_add_object_element (replies, reply);
    }
  return rv_json_length (replies) > 0 ? json_node_init_array (json_node_alloc (), replies) : NULL;
}

JsonNode *
rv_mcp_answer (const RvMcpContext *context, JsonNode *message, guint *http_status)
{
  const char *problem;
  JsonNode *replies;

  if (message == NULL || !JSON_NODE_HOLDS_ARRAY (message))
    return wrap (answer_one (context, message, FALSE, http_status));

  problem = check_batch (context, json_node_get_array (message));
  if (problem != NULL)
    {
      *http_status = SOUP_STATUS_BAD_REQUEST;
      return rv_mcp_error_new (RV_MCP_INVALID_REQUEST, problem);
    }

  replies = answer_batch (context, json_node_get_array (message));
  *http_status = replies != NULL ? SOUP_STATUS_OK : SOUP_STATUS_ACCEPTED;
  return replies;
}
