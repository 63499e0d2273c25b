/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-messages.h"

#include "core/rv-json.h"

gboolean
rv_message_has_role (JsonObject *message, const char *role)
{
  return g_strcmp0 (rv_json_string (message, "role"), role) == 0;
}

static JsonObject *
add_message (JsonArray *messages, const char *role, const char *text)
{
  JsonObject *message = rv_json_append_object (messages);
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);

  json_object_set_string_member (message, "role", role);
  json_object_set_string_member (message, "text", valid);
  return message;
}

void
rv_messages_add_user (JsonArray *messages, const char *text)
{
  add_message (messages, "user", text);
}

void
rv_messages_add_image (JsonArray *messages, const char *caption, GBytes *png)
{
  g_autofree char *data = g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png));

  json_object_set_string_member (add_message (messages, "user", caption), "png", data);
}

void
rv_messages_add_reply (JsonArray *messages, const RvReply *reply)
{
  g_return_if_fail (reply->fault == RV_REPLY_FAULT_NONE);

  json_object_set_object_member (add_message (messages, "assistant", reply->text), "message",
                                 json_object_ref (reply->message));
}

void
rv_messages_add_result (JsonArray *messages, const RvCall *call, const char *text)
{
  json_object_set_string_member (add_message (messages, "tool", text), "call", call->id);
}

void
rv_messages_replace_result (JsonArray *messages, const char *old, const char *text)
{
  for (guint i = 0; i < rv_json_length (messages); i++)
    {
      JsonObject *message = rv_json_object_at (messages, i);

      if (rv_message_has_role (message, "tool") &&
          g_strcmp0 (rv_json_string (message, "text"), old) == 0)
        json_object_set_string_member (message, "text", text);
    }
}
