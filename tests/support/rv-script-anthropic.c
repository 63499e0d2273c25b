/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-script-api.h"

#define EVENT(type) "event: " type "\ndata: {\"type\":\"" type "\""

typedef struct
{
  GHashTable *used;
  GHashTable *unanswered;
} Calls;

static const char *
check_content (JsonObject *block)
{
  const char *text = rv_json_string (block, "text");
  JsonObject *source = rv_json_object (block, "source");

  if (rv_script_is (block, "type", "text"))
    return text != NULL && text[strspn (text, " \n")] != '\0'
               ? NULL
               : "text content blocks must be non-empty";
  if (rv_script_is (block, "type", "image") && rv_script_is (source, "type", "base64") &&
      rv_script_is (source, "media_type", "image/png") && rv_json_string (source, "data") != NULL)
    return NULL;
  return "a block is of the wrong type or shape";
}

static const char *
check_user_block (JsonObject *block, Calls *calls)
{
  JsonArray *content = rv_json_array (block, "content");
  const char *id = rv_json_string (block, "tool_use_id");
  const char *problem = NULL;

  if (!rv_script_is (block, "type", "tool_result"))
    return g_hash_table_size (calls->unanswered) > 0 ? "tool_result blocks must come first"
                                                     : check_content (block);
  if (id == NULL || !g_hash_table_remove (calls->unanswered, id))
    return "a tool_result must answer a tool_use of the message before";

  for (guint i = 0; problem == NULL && i < rv_json_length (content); i++)
    problem = check_content (rv_json_object_at (content, i));
  return problem;
}

static const char *
check_assistant_block (JsonObject *block, Calls *calls)
{
  g_autofree char *signature = rv_script_seal (rv_json_string (block, "thinking"));
  const char *id = rv_json_string (block, "id");

  if (rv_script_is (block, "type", "redacted_thinking"))
    return NULL;
  if (rv_script_is (block, "type", "thinking"))
    return rv_script_is (block, "signature", signature) ? NULL
                                                        : "Invalid `signature` in `thinking` block";
  if (!rv_script_is (block, "type", "tool_use"))
    return check_content (block);

  if (!rv_script_is_name (id) || !g_hash_table_add (calls->used, (char *) id))
    return "tool_use ids must be unique, and made of letters, digits, _ and -";
  g_hash_table_add (calls->unanswered, (char *) id);
  return rv_json_object (block, "input") != NULL ? NULL : "input must be an object";
}

static const char *
check_messages (JsonArray *messages)
{
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) unanswered = g_hash_table_new (g_str_hash, g_str_equal);
  Calls calls = { used, unanswered };
  const char *problem = NULL;

  if (rv_json_length (messages) % 2 == 0)
    return "the first and the last message must be the user's";

  for (guint i = 0; problem == NULL && i < rv_json_length (messages); i++)
    {
      JsonObject *message = rv_json_object_at (messages, i);
      JsonArray *blocks = rv_json_array (message, "content");
      gboolean is_user = i % 2 == 0;

      if (!rv_script_is (message, "role", is_user ? "user" : "assistant") ||
          !rv_script_has_only (message, "role content") || rv_json_length (blocks) == 0)
        return "roles must alternate, and each message needs content";

      for (guint j = 0; problem == NULL && j < rv_json_length (blocks); j++)
        problem = (is_user ? check_user_block
                           : check_assistant_block) (rv_json_object_at (blocks, j), &calls);

      if (problem == NULL && is_user && g_hash_table_size (unanswered) > 0)
        return "each tool_use needs a tool_result in the next message";
    }
  return problem;
}

static gboolean
is_bounded (JsonObject *schema)
{
  return json_object_has_member (schema, "maxLength") ||
         json_object_has_member (schema, "maxItems");
}

static const char *
check_request (JsonObject *request, SoupMessageHeaders *headers)
{
  JsonArray *tools = rv_json_array (request, "tools");
  gint64 budget = rv_json_int (rv_json_object (request, "thinking"), "budget_tokens", 0);
  JsonObject *schema =
      rv_json_node_object (rv_json_lookup (request, "output_config.format.schema"));
  const char *problem = NULL;

  if (g_strcmp0 (soup_message_headers_get_one (headers, "anthropic-version"), "2023-06-01") != 0)
    return "the anthropic-version header is required";
  if (!rv_script_has_only (
          request,
          "model system messages tools max_tokens thinking cache_control output_config stream"))
    return "Extra inputs are not permitted";
  if (rv_json_string (request, "model") == NULL || rv_json_int (request, "max_tokens", 0) <= budget)
    return "a model and a cap above the budget are required";
  if (rv_script_any_schema (schema, rv_script_is_open_object))
    return "For 'object' type, 'additionalProperties' must be explicitly set to false";
  if (rv_script_any_schema (schema, is_bounded))
    return "The properties 'maxLength' and 'maxItems' are not supported";

  for (guint i = 0; problem == NULL && i < rv_json_length (tools); i++)
    problem = rv_script_has_only (rv_json_object_at (tools, i), "name description input_schema")
                  ? rv_script_check_tool (rv_json_object_at (tools, i), "input_schema")
                  : "Extra inputs are not permitted";
  return problem != NULL ? problem : check_messages (rv_json_array (request, "messages"));
}

static void
start_block (GString *stream, guint index, const char *block)
{
  g_string_append_printf (stream,
                          EVENT ("content_block_start") ",\"index\":%u,\"content_block\":%s}\n\n",
                          index, block);
}

static void
write_deltas (GString *stream, guint index, const char *type, const char *member, const char *text)
{
  g_autofree char *before = g_strdup_printf (
      EVENT ("content_block_delta") ",\"index\":%u,\"delta\":{\"type\":\"%s_delta\",\"%s\":", index,
      type, member);

  rv_script_write_pieces (stream, before, text, "}}");
}

static void
stop_block (GString *stream, guint *index)
{
  g_string_append_printf (stream, EVENT ("content_block_stop") ",\"index\":%u}\n\n", (*index)++);
}

/* Adaptive thinking has no text unless a summary is asked for. */
static void
write_thinking (GString *stream, guint *index, JsonObject *thinking, const char *reasoning)
{
  gboolean is_shown = rv_script_is (thinking, "display", "summarized") ||
                      rv_script_is (thinking, "type", "enabled");
  g_autofree char *signature = rv_script_seal (is_shown ? reasoning : "");

  start_block (stream, *index, "{\"type\":\"thinking\",\"thinking\":\"\",\"signature\":\"\"}");
  write_deltas (stream, *index, "thinking", "thinking", is_shown ? reasoning : NULL);
  write_deltas (stream, *index, "signature", "signature", signature);
  stop_block (stream, index);
}

static void
write_call (GString *stream, guint *index, JsonObject *call, guint turn)
{
  g_autofree char *name = rv_script_quote (rv_json_string (call, "name"));
  g_autofree char *arguments = rv_script_dup_arguments (call);
  g_autofree char *block =
      g_strdup_printf ("{\"type\":\"tool_use\",\"id\":\"toolu_%u_%u\",\"name\":%s,\"input\":{}}",
                       turn, *index, name);

  start_block (stream, *index, block);
  write_deltas (stream, *index, "input_json", "partial_json", arguments);
  stop_block (stream, index);
}

static void
write_reply (const RvScriptReply *reply, JsonObject *request, GString *start, GString *end)
{
  JsonObject *thinking = rv_json_object (request, "thinking");
  guint index = 0;

  g_string_append_printf (
      start,
      EVENT ("message_start") ",\"message\":{\"content\":[],\"usage\":"
                              "{\"input_tokens\":%u,\"output_tokens\":1}}}\n\n" EVENT (
                                  "ping") "}\n\n",
      reply->input_tokens);
  if (reply->reasoning != NULL && thinking != NULL)
    write_thinking (start, &index, thinking, reply->reasoning);
  if (reply->text != NULL)
    {
      start_block (start, index, "{\"type\":\"text\",\"text\":\"\"}");
      write_deltas (start, index, "text", "text", reply->text);
      stop_block (start, &index);
    }

  for (guint i = 0; i < rv_json_length (reply->calls); i++)
    write_call (end, &index, rv_json_object_at (reply->calls, i), reply->turn);

  g_string_append_printf (end,
                          EVENT ("message_delta") ",\"delta\":{\"stop_reason\":\"%s\"},"
                                                  "\"usage\":{\"output_tokens\":20}}\n\n" EVENT (
                                                      "message_stop") "}\n\n",
                          rv_json_length (reply->calls) > 0 ? "tool_use" : "end_turn");
}

const RvScriptApi rv_script_anthropic = { "/v1/messages", check_request, write_reply };
