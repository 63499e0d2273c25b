/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-api.h"

#include "core/rv-json.h"

static JsonObject *
add_message (JsonArray *api_messages, const char *role, const char *content)
{
  JsonObject *message = rv_json_append_object (api_messages);

  json_object_set_string_member (message, "role", role);
  json_object_set_string_member (message, "content", content);
  return message;
}

/* Writes what the user said since the last reply as one message, after any tool results. No server
 * takes an image in a result or between two results, and some chat templates insist that roles
 * alternate. */
static void
flush_user_messages (JsonArray *api_messages, GPtrArray *pending, RvQuirks quirks)
{
  g_autoptr (JsonArray) parts = json_array_new ();
  g_autoptr (GString) joined = g_string_new (NULL);
  gboolean has_image = FALSE;
  JsonObject *message;

  if (pending->len == 0)
    return;

  for (guint i = 0; i < pending->len; i++)
    {
      const RvTurn *turn = pending->pdata[i];
      const char *text = turn->kind == RV_TURN_RESULT ? turn->caption : turn->text;

      if (*text != '\0')
        {
          g_string_append_printf (joined, "%s%s", joined->len > 0 ? "\n\n" : "", text);
          json_object_set_string_member (rv_api_add_part (parts, "text"), "text", text);
        }
      if (turn->png != NULL)
        {
          g_autofree char *url = rv_api_write_image_url (turn->png);
          JsonObject *image =
              rv_json_add_object (rv_api_add_part (parts, "image_url"), "image_url");

          json_object_set_string_member (image, "url", url);
          has_image = TRUE;
        }
    }

  /* Mistral lets only the assistant speak after a result, and refuses an empty message. */
  if ((quirks & RV_QUIRK_NO_USER_AFTER_RESULT) &&
      rv_messages_entry_has_role (
          rv_json_object_at (api_messages, rv_json_length (api_messages) - 1), "tool"))
    add_message (api_messages, "assistant", "OK");

  message = add_message (api_messages, "user", joined->str);
  if (has_image)
    json_object_set_array_member (message, "content", g_steal_pointer (&parts));
  g_ptr_array_set_size (pending, 0);
}

static void
add_original_reply (JsonArray *api_messages, const RvTurn *turn, RvQuirks quirks)
{
  JsonObject *message = rv_json_copy_object (turn->message);

  if (quirks & RV_QUIRK_NO_REASONING_BACK)
    {
      json_object_remove_member (message, "reasoning_content");
      json_object_remove_member (message, "reasoning");
      json_object_remove_member (message, "reasoning_details");
      if (rv_json_array (message, "content") != NULL)
        json_object_set_string_member (message, "content", turn->text);
    }
  json_array_add_object_element (api_messages, message);
}

static void
add_translated_reply (JsonArray *api_messages, const RvTurn *turn)
{
  JsonObject *message = add_message (api_messages, "assistant", turn->text);
  JsonArray *calls =
      rv_json_length (turn->calls) > 0 ? rv_json_add_array (message, "tool_calls") : NULL;

  for (guint i = 0; i < rv_json_length (turn->calls); i++)
    {
      JsonObject *call = rv_json_object_at (turn->calls, i);
      JsonObject *part = rv_api_add_part (calls, "function");
      JsonObject *function = rv_json_add_object (part, "function");
      g_autofree char *arguments = rv_reader_dup_arguments (call, "arguments");

      rv_api_copy_member (part, "id", call, "id");
      rv_api_copy_member (function, "name", call, "name");
      json_object_set_string_member (function, "arguments", arguments);
    }
}

static void
add_turns (JsonArray *api_messages, GArray *turns, RvQuirks quirks)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  for (guint i = 0; i < turns->len; i++)
    {
      RvTurn *turn = &g_array_index (turns, RvTurn, i);

      if (turn->kind == RV_TURN_REPLY)
        flush_user_messages (api_messages, pending, quirks);

      if (turn->message != NULL)
        add_original_reply (api_messages, turn, quirks);
      else if (turn->kind == RV_TURN_REPLY)
        add_translated_reply (api_messages, turn);
      else if (turn->kind == RV_TURN_RESULT)
        json_object_set_string_member (add_message (api_messages, "tool", turn->text),
                                       "tool_call_id", turn->call);

      if (turn->kind == RV_TURN_USER || turn->png != NULL)
        g_ptr_array_add (pending, turn);
    }
  flush_user_messages (api_messages, pending, quirks);
}

static void
write_request (JsonObject *body, const RvModel *model, const RvRequest *request, GArray *turns,
               RvQuirks quirks)
{
  JsonArray *api_messages = rv_json_add_array (body, "messages");

  if (request->system != NULL && *request->system != '\0')
    add_message (api_messages, "system", request->system);
  add_turns (api_messages, turns, quirks);

  if (rv_json_length (request->tools) > 0)
    {
      JsonArray *tools = rv_json_add_array (body, "tools");

      for (guint i = 0; i < rv_json_length (request->tools); i++)
        json_object_set_member (rv_api_add_part (tools, "function"), "function",
                                json_array_dup_element (request->tools, i));
    }

  if (request->schema != NULL)
    {
      JsonObject *format = rv_json_add_object (body, "response_format");

      json_object_set_string_member (format, "type", "json_schema");
      rv_api_add_schema (rv_json_add_object (format, "json_schema"), model, request);
    }

  /* A question with a schema should get the likeliest answer. Hosted models may refuse this
   * parameter. */
  if (request->schema != NULL && rv_model_is_local (model))
    json_object_set_int_member (body, "temperature", 0);

  /* The older name, "max_tokens", is tried first because Ollama silently ignores the newer one. */
  json_object_set_int_member (
      body, quirks & RV_QUIRK_COMPLETION_TOKENS ? "max_completion_tokens" : "max_tokens",
      rv_api_get_output_cap (request));

  if (quirks & RV_QUIRK_NO_REASONING_EFFORT)
    json_object_set_string_member (body, "reasoning_effort", "none");

  json_object_set_boolean_member (body, "stream", TRUE);
  if (!(quirks & RV_QUIRK_NO_STREAM_OPTIONS))
    json_object_set_boolean_member (rv_json_add_object (body, "stream_options"), "include_usage",
                                    TRUE);
}

static const RvWorkaround workarounds[] = {
  { "max_(completion_)?tokens", RV_QUIRK_COMPLETION_TOKENS },
  { "stream_options", RV_QUIRK_NO_STREAM_OPTIONS },
  { "reasoning_effort", RV_QUIRK_NO_REASONING_EFFORT },
  { "reasoning(?!_effort)|thinking|thinkchunk", RV_QUIRK_NO_REASONING_BACK },
  { "role .user. after role .tool.|roles must alternate", RV_QUIRK_NO_USER_AFTER_RESULT },
  { NULL },
};

const RvApi rv_chat_api = {
  .name = "chat",
  .path = "/chat/completions",
  .key_header = "Authorization",
  .key_prefix = "Bearer ",
  .workarounds = workarounds,
  .write = write_request,
  .new_reader = rv_chat_reader_new,
};
