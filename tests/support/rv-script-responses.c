/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-script-api.h"

#define EVENT(type) "event: response." type "\ndata: {\"type\":\"response." type "\","

static const char *
check_content (JsonObject *item, const char *member, const char *text_type)
{
  JsonArray *parts = rv_json_array (item, member);

  if (rv_json_string (item, member) == NULL && rv_json_length (parts) == 0)
    return "content must be a string or a list of parts";

  for (guint i = 0; i < rv_json_length (parts); i++)
    {
      JsonObject *part = rv_json_object_at (parts, i);

      if (rv_script_is (part, "type", "input_image")
              ? rv_json_string (part, "image_url") == NULL ||
                    rv_json_string (part, "detail") == NULL
              : !rv_script_is (part, "type", text_type) || rv_json_string (part, "text") == NULL)
        return "a part is of the wrong type or shape";
    }
  return NULL;
}

static const char *
check_reasoning (JsonObject *item)
{
  g_autofree char *sealed = rv_script_seal (rv_json_string (item, "id"));

  if (rv_json_array (item, "summary") == NULL)
    return "an item lacks its summary";
  if (!rv_script_is (item, "encrypted_content", sealed))
    return "The encrypted content could not be verified.";
  return NULL;
}

static const char *
check_item (JsonObject *item, GHashTable *unanswered)
{
  const char *id = rv_json_string (item, "call_id");

  if (rv_script_is (item, "type", "reasoning"))
    return check_reasoning (item);

  if (rv_script_is (item, "type", "function_call"))
    {
      if (!rv_script_is_name (id) || !g_hash_table_add (unanswered, (char *) id))
        return "each function call needs a call_id of its own";
      return rv_script_holds_object (rv_json_string (item, "arguments"))
                 ? NULL
                 : "arguments must be a string that holds an object";
    }

  if (rv_script_is (item, "type", "function_call_output"))
    return id != NULL && g_hash_table_remove (unanswered, id)
               ? check_content (item, "output", "input_text")
               : "No tool call found for an output.";

  if (rv_script_is (item, "role", "assistant"))
    return check_content (item, "content", "output_text");
  if (!rv_script_is (item, "role", "user") || !rv_script_has_only (item, "type role content"))
    return "an item is of no known type";
  return g_hash_table_size (unanswered) > 0 ? "No tool output found for a function call."
                                            : check_content (item, "content", "input_text");
}

static const char *
check_request (JsonObject *request, SoupMessageHeaders *headers)
{
  g_autoptr (GHashTable) unanswered = g_hash_table_new (g_str_hash, g_str_equal);
  JsonArray *input = rv_json_array (request, "input");
  JsonArray *tools = rv_json_array (request, "tools");
  const char *problem = NULL;

  if (!rv_script_has_only (
          request,
          "model instructions input tools max_output_tokens reasoning text store include stream"))
    return "Unsupported parameter.";
  if (rv_json_string (request, "model") == NULL || rv_json_length (input) == 0 ||
      rv_json_int (request, "max_output_tokens", 0) < 16)
    return "model, input and a cap of at least 16 are required";
  if (rv_json_boolean (request, "store", TRUE))
    return "this account keeps no data, so store must be false";

  for (guint i = 0; problem == NULL && i < rv_json_length (tools); i++)
    {
      JsonObject *tool = rv_json_object_at (tools, i);

      problem = rv_script_is (tool, "type", "function") && !rv_json_boolean (tool, "strict", TRUE)
                    ? rv_script_check_tool (tool, "parameters")
                    : "a strict schema must require every property";
    }
  for (guint i = 0; problem == NULL && i < rv_json_length (input); i++)
    problem = check_item (rv_json_object_at (input, i), unanswered);

  return problem == NULL && g_hash_table_size (unanswered) > 0
             ? "No tool output found for a function call."
             : problem;
}

static void
write_item (GString *stream, const char *item, const char *before_piece, const char *text)
{
  g_string_append (stream, EVENT ("output_item.added") "\"item\":{}}\n\n");
  rv_script_write_pieces (stream, before_piece, text, "}");
  g_string_append_printf (stream, EVENT ("output_item.done") "\"item\":%s}\n\n", item);
}

static void
write_reasoning (GString *stream, const RvScriptReply *reply, gboolean with_summary)
{
  g_autofree char *id = g_strdup_printf ("rs_%u", reply->turn);
  g_autofree char *sealed = rv_script_seal (id);
  g_autofree char *text = rv_script_quote (reply->reasoning);
  g_autofree char *summary = g_strdup_printf ("{\"type\":\"summary_text\",\"text\":%s}", text);
  g_autofree char *item = g_strdup_printf (
      "{\"type\":\"reasoning\",\"id\":\"%s\",\"summary\":[%s],\"encrypted_content\":\"%s\"}", id,
      with_summary ? summary : "", sealed);

  write_item (stream, item, EVENT ("reasoning_summary_text.delta") "\"delta\":",
              with_summary ? reply->reasoning : NULL);
}

static void
write_message (GString *stream, const RvScriptReply *reply)
{
  g_autofree char *text = rv_script_quote (reply->text);
  g_autofree char *item = g_strdup_printf (
      "{\"type\":\"message\",\"id\":\"msg_%u\",\"role\":\"assistant\",\"phase\":\"commentary\","
      "\"content\":[{\"type\":\"output_text\",\"text\":%s}]}",
      reply->turn, text);

  write_item (stream, item, EVENT ("output_text.delta") "\"delta\":", reply->text);
}

static void
write_call (GString *stream, JsonObject *call, guint turn, guint index)
{
  g_autofree char *name = rv_script_quote (rv_json_string (call, "name"));
  g_autofree char *arguments = rv_script_dup_arguments (call);
  g_autofree char *quoted = rv_script_quote (arguments);
  g_autofree char *item = g_strdup_printf (
      "{\"type\":\"function_call\",\"id\":\"fc_%u_%u\",\"call_id\":\"call_%u_%u\",\"name\":%s,"
      "\"arguments\":%s}",
      turn, index, turn, index, name, quoted);

  write_item (stream, item, EVENT ("function_call_arguments.delta") "\"delta\":", arguments);
}

static void
write_reply (const RvScriptReply *reply, JsonObject *request, GString *start, GString *end)
{
  g_string_append (start, EVENT ("created") "\"response\":{\"error\":null,\"output\":[]}}\n\n");
  if (reply->reasoning != NULL)
    write_reasoning (start, reply, rv_json_lookup (request, "reasoning.summary") != NULL);
  if (reply->text != NULL)
    write_message (start, reply);

  for (guint i = 0; i < rv_json_length (reply->calls); i++)
    write_call (end, rv_json_object_at (reply->calls, i), reply->turn, i);

  g_string_append_printf (
      end,
      EVENT ("completed") "\"response\":{\"status\":\"completed\",\"error\":null,"
                          "\"usage\":{\"input_tokens\":%u,\"output_tokens\":20}}}\n\n",
      reply->input_tokens);
}

const RvScriptApi rv_script_responses = { "/v1/responses", check_request, write_reply };
