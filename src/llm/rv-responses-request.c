/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-api.h"

#include "core/rv-json.h"

#define MIN_OUTPUT_TOKENS 16

static JsonObject *
add_message (JsonArray *input, const char *role, const char *text)
{
  JsonObject *message = rv_api_add_part (input, "message");

  json_object_set_string_member (message, "role", role);
  json_object_set_string_member (message, "content", text);
  return message;
}

static void
add_text (JsonArray *parts, const char *text)
{
  if (*text != '\0')
    json_object_set_string_member (rv_api_add_part (parts, "input_text"), "text", text);
}

static void
add_image (JsonArray *parts, const char *caption, const char *png)
{
  g_autofree char *url = rv_api_write_image_url (png);
  JsonObject *image;

  add_text (parts, caption);
  image = rv_api_add_part (parts, "input_image");
  json_object_set_string_member (image, "image_url", url);
  json_object_set_string_member (image, "detail", "auto");
}

static void
add_user (JsonArray *input, const char *text, const char *png)
{
  JsonObject *message = add_message (input, "user", text);

  if (png != NULL)
    add_image (rv_json_add_array (message, "content"), text, png);
}

static void
add_result (JsonArray *input, const RvTurn *turn, gboolean with_image)
{
  JsonObject *item = rv_api_add_part (input, "function_call_output");

  json_object_set_string_member (item, "call_id", turn->call);
  json_object_set_string_member (item, "output", turn->text);
  if (with_image)
    {
      JsonArray *parts = rv_json_add_array (item, "output");

      add_text (parts, turn->text);
      add_image (parts, turn->caption, turn->png);
    }
}

static void
add_original_reply (JsonArray *input, JsonArray *output, RvQuirks quirks)
{
  for (guint i = 0; i < rv_json_length (output); i++)
    {
      JsonObject *item = rv_json_object_at (output, i);

      if (!(quirks & RV_QUIRK_NO_REASONING_BACK))
        json_array_add_element (input, json_array_dup_element (output, i));
      else if (item != NULL && !rv_api_has_type (item, "reasoning"))
        {
          /* The id is removed, since the server would otherwise ask for the reasoning item that led
           * to this one. */
          item = rv_json_copy_object (item);
          json_object_remove_member (item, "id");
          json_array_add_object_element (input, item);
        }
    }
}

static void
add_translated_reply (JsonArray *input, const RvTurn *turn)
{
  if (*turn->text != '\0')
    add_message (input, "assistant", turn->text);

  for (guint i = 0; i < rv_json_length (turn->calls); i++)
    {
      JsonObject *call = rv_json_object_at (turn->calls, i);
      JsonObject *item = rv_api_add_part (input, "function_call");
      g_autofree char *arguments = rv_reader_dup_arguments (call, "arguments");

      rv_api_copy_member (item, "call_id", call, "id");
      rv_api_copy_member (item, "name", call, "name");
      json_object_set_string_member (item, "arguments", arguments);
    }
}

/* What the user said is written after the last tool result, since results must directly follow
 * their calls. */
static void
flush_user_messages (JsonArray *input, GPtrArray *pending)
{
  for (guint i = 0; i < pending->len; i++)
    {
      const RvTurn *turn = pending->pdata[i];

      add_user (input, turn->kind == RV_TURN_RESULT ? turn->caption : turn->text, turn->png);
    }
  g_ptr_array_set_size (pending, 0);
}

static void
add_turns (JsonArray *input, GArray *turns, RvQuirks quirks)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  for (guint i = 0; i < turns->len; i++)
    {
      RvTurn *turn = &g_array_index (turns, RvTurn, i);
      gboolean is_image_apart = turn->png != NULL && (quirks & RV_QUIRK_NO_IMAGE_IN_RESULT);

      if (turn->kind == RV_TURN_REPLY)
        flush_user_messages (input, pending);

      if (turn->message != NULL)
        add_original_reply (input, rv_json_array (turn->message, "output"), quirks);
      else if (turn->kind == RV_TURN_REPLY)
        add_translated_reply (input, turn);
      else if (turn->kind == RV_TURN_RESULT)
        add_result (input, turn, turn->png != NULL && !is_image_apart);

      if (turn->kind == RV_TURN_USER || is_image_apart)
        g_ptr_array_add (pending, turn);
    }
  flush_user_messages (input, pending);
}

static void
add_tools (JsonArray *api_messages, JsonArray *tools)
{
  for (guint i = 0; i < rv_json_length (tools); i++)
    {
      JsonObject *tool = rv_json_object_at (tools, i);
      JsonObject *function = rv_api_add_part (api_messages, "function");

      rv_api_copy_member (function, "name", tool, "name");
      rv_api_copy_member (function, "description", tool, "description");
      rv_api_copy_member (function, "parameters", tool, "parameters");

      /* "strict" is on by default, and would make every optional argument required. */
      json_object_set_boolean_member (function, "strict", FALSE);
    }
}

static void
write_request (JsonObject *body, const RvModel *model, const RvRequest *request, GArray *turns,
               RvQuirks quirks)
{
  if (request->system != NULL && *request->system != '\0')
    json_object_set_string_member (body, "instructions", request->system);
  add_turns (rv_json_add_array (body, "input"), turns, quirks);

  if (rv_json_length (request->tools) > 0)
    add_tools (rv_json_add_array (body, "tools"), request->tools);
  json_object_set_int_member (body, "max_output_tokens",
                              MAX (rv_api_get_output_cap (request), MIN_OUTPUT_TOKENS));

  if (request->schema != NULL)
    {
      JsonObject *format = rv_json_add_object (rv_json_add_object (body, "text"), "format");

      json_object_set_string_member (format, "type", "json_schema");
      rv_api_add_schema (format, model, request);
    }

  if (request->wants_reasoning && !(quirks & RV_QUIRK_NO_SUMMARY))
    json_object_set_string_member (rv_json_add_object (body, "reasoning"), "summary", "auto");

  /* The server must not keep invoices, so it sends us its reasoning in encrypted form, to be sent
   * back. */
  json_object_set_boolean_member (body, "store", FALSE);
  if (!(quirks & RV_QUIRK_NO_ENCRYPTED_REASONING))
    json_array_add_string_element (rv_json_add_array (body, "include"),
                                   "reasoning.encrypted_content");

  json_object_set_boolean_member (body, "stream", TRUE);
}

static const RvWorkaround workarounds[] = {
  { "\\binclude\\b|encrypted content is not supported", RV_QUIRK_NO_ENCRYPTED_REASONING },
  { "encrypted.content|item with id|reasoning.? item|type .reasoning", RV_QUIRK_NO_REASONING_BACK },
  { "reasoning|support thinking", RV_QUIRK_NO_SUMMARY },
  { "reasoning", RV_QUIRK_NO_REASONING_BACK },
  { "function_call_output|\\.output\\b|output of (a )?tool", RV_QUIRK_NO_IMAGE_IN_RESULT },
  { NULL },
};

const RvApi rv_responses_api = {
  .name = "responses",
  .path = "/responses",
  .key_header = "Authorization",
  .key_prefix = "Bearer ",
  .workarounds = workarounds,
  .write = write_request,
  .new_reader = rv_responses_reader_new,
};
