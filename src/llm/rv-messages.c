/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-messages.h"

#include "core/rv-json.h"

gboolean
rv_messages_entry_has_role (JsonObject *message, const char *role)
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

static void
add_call (JsonArray *calls, const char *id, const char *name, JsonObject *arguments)
{
  JsonObject *call = rv_json_append_object (calls);

  json_object_set_string_member (call, "id", id);
  json_object_set_string_member (call, "name", name);
  json_object_set_object_member (
      call, "arguments", arguments != NULL ? json_object_ref (arguments) : json_object_new ());
}

void
rv_messages_add_reply (JsonArray *messages, const RvReply *reply)
{
  JsonObject *message;
  JsonArray *calls;

  g_return_if_fail (reply->fault == RV_REPLY_FAULT_NONE);

  message = add_message (messages, "assistant", reply->text);
  json_object_set_string_member (message, "api", reply->api);
  json_object_set_object_member (message, "message", json_object_ref (reply->message));

  calls = rv_json_add_array (message, "calls");
  for (guint i = 0; i < reply->calls->len; i++)
    {
      const RvCall *call = reply->calls->pdata[i];

      add_call (calls, call->id, call->name, call->arguments);
    }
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

      if (rv_messages_entry_has_role (message, "tool") &&
          g_strcmp0 (rv_json_string (message, "text"), old) == 0)
        json_object_set_string_member (message, "text", text);
    }
}

static const char *
get_string (JsonObject *object, const char *name)
{
  const char *text = rv_json_string (object, name);

  return text != NULL ? text : "";
}

static void
turn_clear (gpointer data)
{
  RvTurn *turn = data;

  g_clear_pointer (&turn->calls, json_array_unref);
  g_free (turn->call);
}

/* Gives tool calls new ids, since one server's ids may repeat from turn to turn, or have a form
 * that another server refuses. The new ids depend only on position, so that the next request starts
 * as this one does and the server can reuse its cache. */
static JsonArray *
rename_calls (JsonArray *calls, guint position, GHashTable *new_ids)
{
  JsonArray *renamed = json_array_new ();

  for (guint i = 0; i < rv_json_length (calls); i++)
    {
      JsonObject *call = rv_json_object_at (calls, i);
      char *id = g_strdup_printf ("t%04x%04x", position, i);

      add_call (renamed, id, rv_json_string (call, "name"), rv_json_object (call, "arguments"));
      g_hash_table_insert (new_ids, (char *) get_string (call, "id"), id);
    }
  return renamed;
}

GArray *
rv_messages_get_turns (JsonArray *messages, const RvModel *model)
{
  g_autoptr (GHashTable) new_ids = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  GArray *turns = g_array_new (FALSE, FALSE, sizeof (RvTurn));

  g_array_set_clear_func (turns, turn_clear);
  for (guint i = 0; i < rv_json_length (messages); i++)
    {
      JsonObject *message = rv_json_object_at (messages, i);
      RvTurn *last = turns->len > 0 ? &g_array_index (turns, RvTurn, turns->len - 1) : NULL;
      RvTurn turn = { RV_TURN_USER, get_string (message, "text"), rv_json_string (message, "png") };

      if (rv_messages_entry_has_role (message, "assistant"))
        {
          turn.kind = RV_TURN_REPLY;
          g_hash_table_remove_all (new_ids);
          if (g_str_equal (get_string (message, "api"), model->api))
            turn.message = rv_json_object (message, "message");
          if (turn.message == NULL)
            turn.calls = rename_calls (rv_json_array (message, "calls"), i, new_ids);
        }
      else if (rv_messages_entry_has_role (message, "tool"))
        {
          const char *new_id = g_hash_table_lookup (new_ids, get_string (message, "call"));

          turn.kind = RV_TURN_RESULT;
          turn.call = g_strdup (new_id != NULL ? new_id : get_string (message, "call"));
        }
      else if (turn.png != NULL && model->tested && !model->reads_images)
        continue;
      else if (turn.png != NULL && last != NULL && last->kind == RV_TURN_RESULT &&
               last->png == NULL)
        {
          last->png = turn.png;
          last->caption = turn.text;
          continue;
        }
      g_array_append_val (turns, turn);
    }
  return turns;
}
