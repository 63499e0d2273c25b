/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "fuzz/rv-fuzz.h"
#include "llm/rv-api.h"
#include "llm/rv-events.h"
#include "llm/rv-reply.h"

/* A faulty reply has nothing to run, and any other can be stored. */
static gboolean
check_reply (RvReply *reply)
{
  g_autoptr (JsonNode) tools = rv_json_parse ("[{'name': 'decide'}]", -1, NULL);
  g_autofree char *stored = NULL;
  g_autoptr (JsonNode) loaded = NULL;

  rv_reply_mask (reply, "confirm");
  if (reply->text != NULL)
    rv_assert_text (reply->text);
  if (reply->reasoning != NULL)
    rv_assert_text (reply->reasoning);
  g_assert_cmpint (reply->input_tokens, >=, 0);
  if (reply->fault != RV_REPLY_FAULT_NONE)
    {
      g_assert_cmpuint (reply->calls->len, ==, 0);
      return FALSE;
    }

  stored = rv_json_print_object (reply->message, FALSE);
  loaded = rv_json_parse_stored (stored, NULL);
  g_assert_nonnull (loaded);
  for (guint i = 0; i < reply->calls->len; i++)
    {
      const RvCall *call = reply->calls->pdata[i];

      rv_assert_text (call->id);
      rv_assert_text (call->name);
      g_assert_nonnull (call->arguments);
    }
  return !rv_reply_has_call_in_text (reply, json_node_get_array (tools)) && reply->calls->len > 0;
}

static void
check_refusal (const char *body)
{
  SoupMessageHeaders *headers = soup_message_headers_new (SOUP_MESSAGE_HEADERS_RESPONSE);
  g_autoptr (RvRefusal) refusal = rv_refusal_new (SOUP_STATUS_BAD_REQUEST, headers, body);

  rv_assert_text (refusal->words);
  soup_message_headers_unref (headers);
}

/* Each API's reader gets every event, since a server may speak another API than its user thinks. */
gboolean
rv_fuzz_streams (GBytes *input)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (input);
  g_autoptr (RvEvents) events = rv_events_new (stream);
  RvReader *readers[] = { rv_chat_reader_new (), rv_responses_reader_new (),
                          rv_anthropic_reader_new () };
  gboolean has_call = FALSE;

  for (char *data; (data = rv_events_next (events, NULL, NULL)) != NULL; g_free (data))
    {
      g_autoptr (JsonNode) node = rv_parse_server_json (data, -1);

      if (node == NULL || rv_refusal_is_in (node))
        check_refusal (data);
      else
        for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
          readers[i]->class->add (readers[i], rv_json_node_object (node));
    }

  for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
    {
      g_autoptr (RvReply) reply = rv_reader_finish (readers[i]);

      has_call |= check_reply (reply);
      rv_reader_free (readers[i]);
    }
  return has_call;
}
