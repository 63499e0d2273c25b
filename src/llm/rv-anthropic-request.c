/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-api.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "llm/rv-schema.h"

#define THINKING_BUDGET 4096

/* The server refuses a text that is only white space. */
static void
add_text (JsonArray *blocks, const char *text)
{
  if (!rv_text_is_blank (text))
    json_object_set_string_member (rv_api_add_part (blocks, "text"), "text", text);
}

static void
add_image (JsonArray *blocks, const char *png)
{
  JsonObject *source = rv_json_add_object (rv_api_add_part (blocks, "image"), "source");

  json_object_set_string_member (source, "type", "base64");
  json_object_set_string_member (source, "media_type", "image/png");
  json_object_set_string_member (source, "data", png);
}

static void
add_result (JsonArray *blocks, const RvTurn *turn)
{
  JsonObject *block = rv_api_add_part (blocks, "tool_result");

  json_object_set_string_member (block, "tool_use_id", turn->call);
  json_object_set_string_member (block, "content", turn->text);
  if (turn->png != NULL)
    {
      JsonArray *content = rv_json_add_array (block, "content");

      add_text (content, turn->text);
      add_text (content, turn->caption);
      add_image (content, turn->png);
    }
}

static void
add_original_reply (JsonArray *blocks, JsonArray *content, RvQuirks quirks)
{
  gboolean keeps_thinking = !(quirks & (RV_QUIRK_NO_REASONING_BACK | RV_QUIRK_NO_THINKING));

  for (guint i = 0; i < rv_json_length (content); i++)
    {
      JsonObject *block = rv_json_object_at (content, i);

      if (keeps_thinking ||
          !(rv_api_has_type (block, "thinking") || rv_api_has_type (block, "redacted_thinking")))
        json_array_add_element (blocks, json_array_dup_element (content, i));
    }
}

static void
add_translated_reply (JsonArray *blocks, const RvTurn *turn)
{
  add_text (blocks, turn->text);

  for (guint i = 0; i < rv_json_length (turn->calls); i++)
    {
      JsonObject *call = rv_json_object_at (turn->calls, i);
      JsonObject *block = rv_api_add_part (blocks, "tool_use");

      rv_api_copy_member (block, "id", call, "id");
      rv_api_copy_member (block, "name", call, "name");
      rv_api_copy_member (block, "input", call, "arguments");
    }
}

/* Moves @blocks to the last message if that is of @role, and else to a new one. */
static void
flush (JsonArray *api_messages, const char *role, JsonArray *blocks)
{
  JsonObject *message = rv_json_object_at (api_messages, rv_json_length (api_messages) - 1);

  if (rv_json_length (blocks) > 0 && !rv_messages_entry_has_role (message, role))
    {
      message = rv_json_append_object (api_messages);
      json_object_set_string_member (message, "role", role);
      rv_json_add_array (message, "content");
    }
  for (; rv_json_length (blocks) > 0; json_array_remove_element (blocks, 0))
    json_array_add_element (rv_json_array (message, "content"), json_array_dup_element (blocks, 0));
}

/* All the tool results for one reply go in one message, ahead of what the user said. */
static void
add_turns (JsonArray *api_messages, GArray *turns, RvQuirks quirks)
{
  g_autoptr (JsonArray) said = json_array_new ();
  g_autoptr (JsonArray) blocks = json_array_new ();

  for (guint i = 0; i < turns->len; i++)
    {
      const RvTurn *turn = &g_array_index (turns, RvTurn, i);

      if (turn->kind == RV_TURN_USER)
        {
          add_text (said, turn->text);
          if (turn->png != NULL)
            add_image (said, turn->png);
        }
      else if (turn->kind == RV_TURN_RESULT)
        {
          add_result (blocks, turn);
          flush (api_messages, "user", blocks);
        }
      else
        {
          if (turn->message != NULL)
            add_original_reply (blocks, rv_json_array (turn->message, "content"), quirks);
          else
            add_translated_reply (blocks, turn);
          flush (api_messages, "user", said);
          flush (api_messages, "assistant", blocks);
        }
    }
  flush (api_messages, "user", said);
}

static void
add_tools (JsonArray *api_messages, JsonArray *tools)
{
  for (guint i = 0; i < rv_json_length (tools); i++)
    {
      JsonObject *tool = rv_json_object_at (tools, i);
      JsonObject *object = rv_json_append_object (api_messages);

      rv_api_copy_member (object, "name", tool, "name");
      rv_api_copy_member (object, "description", tool, "description");
      rv_api_copy_member (object, "input_schema", tool, "parameters");
    }
}

/* Thinking is always requested, so that asking for a summary of it does not change the answer. */
static void
ask_to_think (JsonObject *thinking, const RvRequest *request, RvQuirks quirks)
{
  if (quirks & RV_QUIRK_THINKING_BUDGET)
    {
      json_object_set_string_member (thinking, "type", "enabled");
      json_object_set_int_member (thinking, "budget_tokens", THINKING_BUDGET);
      return;
    }

  json_object_set_string_member (thinking, "type", "adaptive");
  if (request->wants_reasoning && !(quirks & RV_QUIRK_NO_SUMMARY))
    json_object_set_string_member (thinking, "display", "summarized");
}

static void
write_request (JsonObject *body, const RvModel *model, const RvRequest *request, GArray *turns,
               RvQuirks quirks)
{
  gboolean thinks = !(quirks & RV_QUIRK_NO_THINKING);

  /* The thinking budget must be below the output cap. */
  int budget = thinks && (quirks & RV_QUIRK_THINKING_BUDGET) ? THINKING_BUDGET : 0;

  if (!rv_text_is_blank (request->system))
    json_object_set_string_member (body, "system", request->system);
  add_turns (rv_json_add_array (body, "messages"), turns, quirks);

  if (rv_json_length (request->tools) > 0)
    add_tools (rv_json_add_array (body, "tools"), request->tools);

  if (request->schema != NULL)
    {
      JsonObject *format =
          rv_json_add_object (rv_json_add_object (body, "output_config"), "format");

      json_object_set_string_member (format, "type", "json_schema");
      json_object_set_object_member (format, "schema",
                                     rv_schema_make_strict (request->schema, FALSE));
    }

  json_object_set_int_member (body, "max_tokens", rv_api_get_output_cap (request) + budget);
  if (thinks)
    ask_to_think (rv_json_add_object (body, "thinking"), request, quirks);
  if (!(quirks & RV_QUIRK_NO_CACHE_CONTROL))
    json_object_set_string_member (rv_json_add_object (body, "cache_control"), "type", "ephemeral");

  json_object_set_boolean_member (body, "stream", TRUE);
}

/* Thinking may have to be turned off altogether: with a thinking budget, the server refuses an
 * earlier reply that came through another API, because it has no thinking block. */
static const RvWorkaround workarounds[] = {
  { "cache_control", RV_QUIRK_NO_CACHE_CONTROL },
  { "signature|invalid .data. in", RV_QUIRK_NO_REASONING_BACK },
  { "\\bdisplay\\b", RV_QUIRK_NO_SUMMARY },
  { "adaptive|thinking\\.type|budget_tokens", RV_QUIRK_THINKING_BUDGET },
  { "thinking|max_tokens", RV_QUIRK_NO_THINKING },
  { NULL },
};

const RvApi rv_anthropic_api = {
  .name = "anthropic",
  .path = "/messages",
  .key_header = "x-api-key",
  .key_prefix = "",
  .version_header = "anthropic-version",
  .version = "2023-06-01",
  .workarounds = workarounds,
  .write = write_request,
  .new_reader = rv_anthropic_reader_new,
};
