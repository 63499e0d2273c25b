/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-script-api.h"

#define DELTA "data: {\"choices\":[{\"index\":0,\"delta\":{"

static const char *
check_tools (JsonObject *request)
{
  JsonArray *tools = rv_json_array (request, "tools");

  if (rv_json_member (request, "tools") != NULL && rv_json_length (tools) == 0)
    return "tools must not be empty";

  for (guint i = 0; i < rv_json_length (tools); i++)
    {
      JsonObject *function = rv_json_object (rv_json_object_at (tools, i), "function");
      const char *problem = rv_script_check_tool (function, "parameters");

      if (problem != NULL)
        return problem;
    }
  return NULL;
}

static const char *
check_calls (JsonArray *calls, GHashTable *unanswered)
{
  for (guint i = 0; i < rv_json_length (calls); i++)
    {
      JsonObject *call = rv_json_object_at (calls, i);
      const char *id = rv_json_string (call, "id");
      const char *text = rv_json_string (rv_json_object (call, "function"), "arguments");

      if (id == NULL || *id == '\0' || !g_hash_table_add (unanswered, (char *) id))
        return "each tool call needs an id of its own";
      if (!rv_script_holds_object (text))
        return "the arguments of a tool call must be a string that holds an object";
    }
  return NULL;
}

const char *
rv_script_check_chat (JsonObject *request, SoupMessageHeaders *headers)
{
  g_autoptr (GHashTable) unanswered = g_hash_table_new (g_str_hash, g_str_equal);
  JsonArray *messages = rv_json_array (request, "messages");
  const char *role = NULL;

  if (rv_json_string (request, "model") == NULL || rv_json_length (messages) == 0)
    return "model and messages are required";

  for (guint i = 0; i < rv_json_length (messages); i++)
    {
      JsonObject *message = rv_json_object_at (messages, i);
      const char *id = rv_json_string (message, "tool_call_id");
      const char *problem;

      role = rv_json_string (message, "role");
      if (role == NULL || (i > 0 && g_str_equal (role, "system")))
        return "each message needs a role, and only the first may be system";

      if (g_str_equal (role, "tool"))
        {
          if (id == NULL || !g_hash_table_remove (unanswered, id))
            return "a tool message must answer a preceding tool call";
          if (rv_json_string (message, "content") == NULL)
            return "the content of a tool message must be a string";
        }
      else if (g_hash_table_size (unanswered) > 0)
        break;
      else if ((problem = check_calls (rv_json_array (message, "tool_calls"), unanswered)))
        return problem;
    }

  if (g_hash_table_size (unanswered) > 0)
    return "each tool call must be followed by a tool message";
  if (g_strcmp0 (role, "assistant") == 0)
    return "the last message must not be the assistant's";
  if (rv_script_any_schema (
          rv_json_node_object (rv_json_lookup (request, "response_format.json_schema.schema")),
          rv_script_is_open_object))
    return "additionalProperties is required to be supplied and to be false";
  return check_tools (request);
}

static void
write_call (GString *stream, JsonObject *call, guint turn, guint index)
{
  g_autofree char *before = g_strdup_printf (DELTA "\"tool_calls\":[{\"index\":%u,", index);
  g_autofree char *before_piece = g_strconcat (before, "\"function\":{\"arguments\":", NULL);
  g_autofree char *name = rv_script_quote (rv_json_string (call, "name"));
  g_autofree char *arguments = rv_script_dup_arguments (call);

  g_string_append_printf (stream, "%s\"id\":\"call_%u_%u\",\"function\":{\"name\":%s}}]}}]}\n\n",
                          before, turn, index, name);
  rv_script_write_pieces (stream, before_piece, arguments, "}}]}}]}");
}

static void
write_reply (const RvScriptReply *reply, JsonObject *request, GString *start, GString *end)
{
  rv_script_write_pieces (start, DELTA "\"role\":", "assistant", "}}]}");
  rv_script_write_pieces (start, DELTA "\"reasoning_content\":", reply->reasoning, "}}]}");
  rv_script_write_pieces (start, DELTA "\"content\":", reply->text, "}}]}");

  for (guint i = 0; i < rv_json_length (reply->calls); i++)
    write_call (end, rv_json_object_at (reply->calls, i), reply->turn, i);

  g_string_append_printf (
      end,
      DELTA "},\"finish_reason\":\"%s\"}]}\n\n"
            "data: {\"choices\":[],\"usage\":{\"prompt_tokens\":%u,\"completion_tokens\":20}}\n\n"
            "data: [DONE]\n\n",
      rv_json_length (reply->calls) > 0 ? "tool_calls" : "stop", reply->input_tokens);
}

const RvScriptApi rv_script_chat = { "/v1/chat/completions", rv_script_check_chat, write_reply };
