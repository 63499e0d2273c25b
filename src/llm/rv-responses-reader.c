/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-api.h"

#include "core/rv-json.h"
#include "llm/rv-reply.h"

/* Deltas serve only to show progress. The reply is made of the finished items, which come once
 * each and then again with the whole response. */
typedef struct
{
  RvReader parent;
  JsonArray *items;
  guint n_started;
} ResponsesReader;

static void
append_paragraphs (GString *string, JsonArray *parts)
{
  for (guint i = 0; i < rv_json_length (parts); i++)
    {
      rv_reader_start_paragraph (string);
      rv_reader_append_text (string, rv_json_object_at (parts, i), "text");
    }
}

static void
append_message (GString *string, JsonObject *item)
{
  JsonArray *parts = rv_json_array (item, "content");

  rv_reader_start_paragraph (string);
  rv_reader_append_text (string, item, "content");
  for (guint i = 0; i < rv_json_length (parts); i++)
    rv_reader_append_text (string, rv_json_object_at (parts, i), "refusal");
}

static void
read_words (ResponsesReader *self)
{
  RvReader *reader = &self->parent;

  g_string_truncate (reader->content, 0);
  g_string_truncate (reader->reasoning, 0);

  for (guint i = 0; i < rv_json_length (self->items); i++)
    {
      JsonObject *item = rv_json_object_at (self->items, i);
      JsonArray *summary = rv_json_array (item, "summary");

      if (rv_api_has_type (item, "message"))
        append_message (reader->content, item);
      else if (rv_api_has_type (item, "reasoning"))
        append_paragraphs (reader->reasoning, rv_json_length (summary) > 0
                                                  ? summary
                                                  : rv_json_array (item, "content"));
    }
}

static RvEnding
read_ending (ResponsesReader *self, JsonObject *response, const char *status)
{
  const char *reason = rv_json_string (rv_json_object (response, "incomplete_details"), "reason");

  if (g_str_equal (status, "incomplete"))
    return g_strcmp0 (reason, "content_filter") == 0 ? RV_ENDING_FILTERED : RV_ENDING_CUT_OFF;
  if (!g_str_equal (status, "completed") || rv_json_length (self->items) < self->n_started)
    return RV_ENDING_FAILED;

  for (guint i = 0; i < rv_json_length (self->items); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (self->items, i), "status"), "incomplete") ==
        0)
      return RV_ENDING_CUT_OFF;
  return RV_ENDING_WHOLE;
}

static void
add_response (ResponsesReader *self, JsonObject *response, const char *implied_status)
{
  RvReader *reader = &self->parent;
  JsonArray *output = rv_json_array (response, "output");
  JsonObject *usage = rv_json_object (response, "usage");
  const char *status = rv_reader_get_text (response, "status");

  if (rv_json_length (output) > rv_json_length (self->items))
    {
      json_array_unref (self->items);
      self->items = json_array_ref (output);
    }
  if (rv_json_length (self->items) > 0)
    read_words (self);

  rv_reader_read_usage (reader, usage, "input_tokens", "output_tokens");

  reader->ending = read_ending (self, response, status != NULL ? status : implied_status);
  reader->has_begun = reader->is_closed = TRUE;
}

static void
add_event (RvReader *reader, JsonObject *event)
{
  static const char *const endings[] = { "completed", "incomplete", "failed", NULL };
  ResponsesReader *self = (ResponsesReader *) reader;
  const char *type = rv_json_string (event, "type");
  JsonObject *item = rv_json_object (event, "item");

  if (rv_json_array (event, "output") != NULL)
    {
      add_response (self, event, "completed");
      return;
    }
  if (type == NULL || !g_str_has_prefix (type, "response."))
    return;

  type += strlen ("response.");
  if (g_strv_contains (endings, type))
    add_response (self, rv_json_object (event, "response"), type);
  else if (g_str_equal (type, "output_item.added"))
    self->n_started++;
  else if (g_str_equal (type, "output_item.done") && item != NULL)
    json_array_add_object_element (self->items, json_object_ref (item));
  else if (g_str_equal (type, "output_text.delta"))
    rv_reader_append_text (reader->content, event, "delta");
  else if (g_str_equal (type, "reasoning_summary_part.added"))
    rv_reader_start_paragraph (reader->reasoning);
  else if (g_str_equal (type, "reasoning_summary_text.delta") ||
           g_str_equal (type, "reasoning_text.delta"))
    rv_reader_append_text (reader->reasoning, event, "delta");
}

/* Also fills in the id and the arguments if the server left them out, since it would refuse the
 * item without them in the next request. */
static gboolean
finish_call (RvReply *reply, JsonObject *item)
{
  g_autofree char *written = rv_reader_dup_arguments (item, "arguments");
  const char *arguments = rv_arguments_or_none (written);
  const RvCall *call = rv_reply_add_call (reply, rv_reader_get_text (item, "call_id"),
                                          rv_json_string (item, "name"), arguments);

  if (call == NULL)
    return FALSE;

  json_object_set_string_member (item, "call_id", call->id);
  json_object_set_string_member (item, "arguments", arguments);
  return TRUE;
}

static gboolean
finish (RvReader *reader, RvReply *reply)
{
  ResponsesReader *self = (ResponsesReader *) reader;

  json_object_set_array_member (reply->message, "output", json_array_ref (self->items));

  for (guint i = 0; i < rv_json_length (self->items); i++)
    {
      JsonObject *item = rv_json_object_at (self->items, i);

      if (rv_api_has_type (item, "function_call") && !finish_call (reply, item))
        return FALSE;
    }
  return TRUE;
}

static void
clear (RvReader *reader)
{
  json_array_unref (((ResponsesReader *) reader)->items);
}

RvReader *
rv_responses_reader_new (void)
{
  static const RvReaderClass class = { sizeof (ResponsesReader), add_event, finish, clear };
  ResponsesReader *self = rv_reader_new (&class);

  self->items = json_array_new ();
  return &self->parent;
}
