/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Where Mistral and Gemini depart from Chat Completions, with the bodies that they are known to
 * answer with. */

#include "support/rv-script-api.h"

#define DELTA "data: {\"choices\":[{\"index\":0,\"delta\":{"
#define ANSWER_TOKENS 12

/* Both send a call in one piece. Mistral's ids have nine letters and digits. */
static void
write_end (GString *stream, const RvScriptReply *reply, const char *reason, guint written,
           guint total)
{
  g_string_append (stream, DELTA "\"tool_calls\":[");
  for (guint i = 0; i < rv_json_length (reply->calls); i++)
    {
      JsonObject *call = rv_json_object_at (reply->calls, i);
      g_autofree char *arguments = rv_script_dup_arguments (call);
      g_autofree char *quoted = rv_script_quote (arguments);

      g_string_append_printf (
          stream, "%s{\"id\":\"m%04u%04u\",\"function\":{\"name\":\"%s\",\"arguments\":%s}}",
          i > 0 ? "," : "", reply->turn, i, rv_json_string (call, "name"), quoted);
    }
  g_string_append_printf (stream,
                          "]},\"finish_reason\":\"%s\"}],\"usage\":{\"prompt_tokens\":%u,"
                          "\"completion_tokens\":%u,\"total_tokens\":%u}}\n\ndata: [DONE]\n\n",
                          reason, reply->input_tokens, written, reply->input_tokens + total);
}

static char *
refuse_extra_input (const char *path, guint *status)
{
  *status = SOUP_STATUS_UNPROCESSABLE_ENTITY;
  return g_strdup_printf (
      "{\"object\":\"error\",\"message\":{\"detail\":[{\"type\":\"extra_forbidden\","
      "\"loc\":[\"body\",%s],\"msg\":\"Extra inputs are not permitted\",\"input\":true}]},"
      "\"type\":\"invalid_request_error\",\"param\":null,\"code\":null}",
      path);
}

static char *
refuse_message (const char *words)
{
  return g_strdup_printf (
      "{\"object\":\"error\",\"message\":\"%s\",\"type\":\"invalid_request_message_order\","
      "\"param\":null,\"code\":\"3230\"}",
      words);
}

static char *
refuse_as_mistral (JsonObject *request, guint *status)
{
  JsonArray *messages = rv_json_array (request, "messages");

  if (rv_json_member (request, "stream_options") != NULL)
    return refuse_extra_input ("\"stream_options\",\"include_usage\"", status);
  if (rv_json_member (request, "max_completion_tokens") != NULL)
    return refuse_extra_input ("\"max_completion_tokens\"", status);

  for (guint i = 1; i < rv_json_length (messages); i++)
    {
      JsonObject *message = rv_json_object_at (messages, i);

      if (rv_json_member (message, "reasoning_content") != NULL)
        return refuse_extra_input ("\"messages\",2,\"assistant\",\"reasoning_content\"", status);
      if (rv_script_is (message, "role", "user") &&
          rv_script_is (rv_json_object_at (messages, i - 1), "role", "tool"))
        return refuse_message ("Unexpected role 'user' after role 'tool'");
      if (rv_script_is (message, "role", "assistant") && rv_script_is (message, "content", "") &&
          rv_json_member (message, "tool_calls") == NULL)
        return refuse_message (
            "Assistant message must have either content or tool_calls, but not none.");
    }
  return NULL;
}

static void
write_as_mistral (const RvScriptReply *reply, JsonObject *request, GString *start, GString *end)
{
  rv_script_write_pieces (start, DELTA "\"role\":", "assistant", "}}]}");
  rv_script_write_pieces (
      start, DELTA "\"content\":[{\"type\":\"thinking\",\"thinking\":[{\"type\":\"text\",\"text\":",
      reply->reasoning, "}]}]}}]}");
  rv_script_write_pieces (start, DELTA "\"content\":", reply->text, "}}]}");
  write_end (end, reply, "stop", ANSWER_TOKENS, ANSWER_TOKENS);
}

static gboolean
lacks_properties (JsonObject *schema)
{
  JsonObject *properties = rv_json_object (schema, "properties");

  return rv_script_is (schema, "type", "object") &&
         (properties == NULL || json_object_get_size (properties) == 0);
}

static char *
refuse_as_gemini (JsonObject *request, guint *status)
{
  JsonArray *tools = rv_json_array (request, "tools");

  for (guint i = 0; i < rv_json_length (tools); i++)
    {
      JsonObject *function = rv_json_object (rv_json_object_at (tools, i), "function");

      if (rv_script_any_schema (rv_json_object (function, "parameters"), lacks_properties))
        return g_strdup_printf (
            "[{\"error\":{\"code\":400,\"message\":\"%s.parameters.properties: should be "
            "non-empty for OBJECT type\",\"status\":\"INVALID_ARGUMENT\"}}]",
            rv_json_string (function, "name"));
    }
  return NULL;
}

/* Its thinking is never shown, is counted only in the total, and uses up the cap. */
static void
write_as_gemini (const RvScriptReply *reply, JsonObject *request, GString *start, GString *end)
{
  guint cap = (guint) rv_json_int (request, "max_tokens", G_MAXINT);
  RvScriptReply nothing = { .input_tokens = reply->input_tokens };

  rv_script_write_pieces (start, DELTA "\"role\":", "assistant", "}}]}");
  if (reply->thinking_tokens >= cap)
    {
      write_end (end, &nothing, "length", 0, cap);
      return;
    }

  rv_script_write_pieces (start, DELTA "\"content\":", reply->text, "}}]}");
  write_end (end, reply, "stop", ANSWER_TOKENS, ANSWER_TOKENS + reply->thinking_tokens);
}

const RvScriptApi rv_script_mistral = { "/mistral/v1/chat/completions", rv_script_check_chat,
                                        write_as_mistral, refuse_as_mistral };
const RvScriptApi rv_script_gemini = { "/gemini/v1/chat/completions", rv_script_check_chat,
                                       write_as_gemini, refuse_as_gemini };
