/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-chat.h"

#include "core/rv-json.h"
#include "llm/rv-messages.h"

/* Without a cap, a small model that loses its way writes until its context is full. */
#define DEFAULT_OUTPUT_TOKENS 4096

static JsonObject *
add_message (JsonArray *wire, const char *role, const char *content)
{
  JsonObject *message = rv_json_append_object (wire);

  json_object_set_string_member (message, "role", role);
  json_object_set_string_member (message, "content", content);
  return message;
}

static JsonObject *
add_part (JsonArray *parts, const char *type)
{
  JsonObject *part = rv_json_append_object (parts);

  json_object_set_string_member (part, "type", type);
  return part;
}

/* Writes what the user said since the last reply as one message, after any results: no server
 * takes an image between two results, and some templates insist that roles alternate. */
static void
flush_user_messages (JsonArray *wire, GPtrArray *pending)
{
  g_autoptr (JsonArray) parts = json_array_new ();
  g_autoptr (GString) joined = g_string_new (NULL);
  gboolean has_image = FALSE;
  JsonObject *message;

  if (pending->len == 0)
    return;

  for (guint i = 0; i < pending->len; i++)
    {
      const char *text = rv_json_string (pending->pdata[i], "text");
      const char *png = rv_json_string (pending->pdata[i], "png");

      if (text != NULL && *text != '\0')
        {
          g_string_append_printf (joined, "%s%s", joined->len > 0 ? "\n\n" : "", text);
          json_object_set_string_member (add_part (parts, "text"), "text", text);
        }
      if (png != NULL)
        {
          g_autofree char *url = g_strconcat ("data:image/png;base64,", png, NULL);
          JsonObject *image = rv_json_add_object (add_part (parts, "image_url"), "image_url");

          json_object_set_string_member (image, "url", url);
          has_image = TRUE;
        }
    }

  message = add_message (wire, "user", joined->str);
  if (has_image)
    json_object_set_array_member (message, "content", g_steal_pointer (&parts));
  g_ptr_array_set_size (pending, 0);
}

static void
add_reply (JsonArray *wire, JsonObject *reply, RvChatQuirks quirks)
{
  JsonObject *message = rv_json_copy_object (reply);

  if (quirks & RV_CHAT_QUIRK_NO_REASONING_BACK)
    {
      json_object_remove_member (message, "reasoning_content");
      json_object_remove_member (message, "reasoning");
    }
  json_array_add_object_element (wire, message);
}

static void
add_messages (JsonArray *wire, const RvRequest *request, RvChatQuirks quirks)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  if (request->system != NULL && *request->system != '\0')
    add_message (wire, "system", request->system);

  for (guint i = 0; i < rv_json_length (request->messages); i++)
    {
      JsonObject *message = rv_json_object_at (request->messages, i);
      JsonObject *reply = rv_json_object (message, "message");

      if (reply != NULL)
        {
          flush_user_messages (wire, pending);
          add_reply (wire, reply, quirks);
        }
      else if (rv_message_has_role (message, "tool"))
        json_object_set_string_member (add_message (wire, "tool", rv_json_string (message, "text")),
                                       "tool_call_id", rv_json_string (message, "call"));
      else
        g_ptr_array_add (pending, message);
    }
  flush_user_messages (wire, pending);
}

GBytes *
rv_chat_write_request (const char *model_id, const RvRequest *request, RvChatQuirks quirks)
{
  g_autoptr (JsonObject) body = json_object_new ();
  g_autofree char *text = NULL;
  char *valid;

  json_object_set_string_member (body, "model", model_id);
  add_messages (rv_json_add_array (body, "messages"), request, quirks);

  if (rv_json_length (request->tools) > 0)
    {
      JsonArray *tools = rv_json_add_array (body, "tools");

      for (guint i = 0; i < rv_json_length (request->tools); i++)
        json_object_set_member (add_part (tools, "function"), "function",
                                json_array_dup_element (request->tools, i));
    }

  /* The older name comes first because Ollama ignores the newer one without a word. */
  json_object_set_int_member (
      body, quirks & RV_CHAT_QUIRK_COMPLETION_TOKENS ? "max_completion_tokens" : "max_tokens",
      request->max_output_tokens > 0 ? request->max_output_tokens : DEFAULT_OUTPUT_TOKENS);

  if (quirks & RV_CHAT_QUIRK_NO_REASONING_EFFORT)
    json_object_set_string_member (body, "reasoning_effort", "none");

  json_object_set_boolean_member (body, "stream", TRUE);
  if (!(quirks & RV_CHAT_QUIRK_NO_STREAM_OPTIONS))
    json_object_set_boolean_member (rv_json_add_object (body, "stream_options"), "include_usage",
                                    TRUE);

  /* json-glib leaves this one control character unescaped. */
  text = g_strdelimit (rv_json_print_object (body, FALSE), "\x1f", ' ');
  valid = g_utf8_make_valid (text, -1);
  return g_bytes_new_take (valid, strlen (valid));
}

/* Returns whether the refusal names something that the next request can do differently. */
gboolean
rv_chat_learn_quirk (RvChatQuirks *quirks, const RvRefusal *refusal)
{
  static const struct
  {
    const char *parameter;
    RvChatQuirks quirk;
  } known[] = {
    { "max_completion_tokens", RV_CHAT_QUIRK_COMPLETION_TOKENS },
    { "max_tokens", RV_CHAT_QUIRK_COMPLETION_TOKENS },
    { "stream_options", RV_CHAT_QUIRK_NO_STREAM_OPTIONS },
    { "reasoning_effort", RV_CHAT_QUIRK_NO_REASONING_EFFORT },
    { "reasoning", RV_CHAT_QUIRK_NO_REASONING_BACK },
  };

  for (guint i = 0; refusal->kind == RV_REFUSAL_OTHER && i < G_N_ELEMENTS (known); i++)
    if (strstr (refusal->clues, known[i].parameter) != NULL)
      {
        gboolean is_new = !(*quirks & known[i].quirk);

        *quirks |= known[i].quirk;
        return is_new;
      }
  return FALSE;
}
