/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-reader.h"

#include "core/rv-json.h"
#include "llm/rv-reply.h"

gpointer
rv_reader_new (const RvReaderClass *class)
{
  RvReader *self = g_malloc0 (class->size);

  self->class = class;
  self->content = g_string_new (NULL);
  self->reasoning = g_string_new (NULL);
  return self;
}

void
rv_reader_free (RvReader *self)
{
  self->class->clear (self);
  g_string_free (self->content, TRUE);
  g_string_free (self->reasoning, TRUE);
  g_free (self);
}

RvReply *
rv_reader_peek (RvReader *self)
{
  RvReply *reply = rv_reply_new ();

  rv_reply_set_words (reply, self->content->str, self->reasoning->str);
  reply->input_tokens = self->input_tokens;
  reply->output_tokens = self->output_tokens;
  reply->cached_tokens = self->cached_tokens;
  reply->cache_write_tokens = self->cache_write_tokens;
  reply->thinking_tokens = self->thinking_tokens;
  return reply;
}

RvReply *
rv_reader_finish (RvReader *self)
{
  RvReply *reply = rv_reader_peek (self);
  gboolean is_whole;

  reply->message = json_object_new ();
  is_whole = self->class->finish (self, reply);

  if (self->ending == RV_ENDING_CUT_OFF)
    rv_reply_set_fault (reply, RV_REPLY_FAULT_CUT_OFF);
  else if (!is_whole || self->ending == RV_ENDING_BROKEN_CALL)
    rv_reply_set_fault (reply, RV_REPLY_FAULT_BROKEN_CALL);
  return reply;
}

const char *
rv_reader_get_text (JsonObject *object, const char *name)
{
  const char *text = rv_json_string (object, name);

  return text != NULL && *text != '\0' ? text : NULL;
}

void
rv_reader_append_text (GString *string, JsonObject *object, const char *name)
{
  JsonArray *parts = rv_json_array (object, name);

  if (rv_json_string (object, name) != NULL)
    g_string_append (string, rv_json_string (object, name));
  for (guint i = 0; i < rv_json_length (parts); i++)
    rv_reader_append_text (string, rv_json_object_at (parts, i), "text");
}

void
rv_reader_start_paragraph (GString *string)
{
  if (string->len > 0 && !g_str_has_suffix (string->str, "\n\n"))
    g_string_append (string, "\n\n");
}

char *
rv_reader_dup_arguments (JsonObject *object, const char *name)
{
  JsonNode *node = rv_json_member (object, name);

  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return g_strdup ("");
  if (rv_json_node_string (node) != NULL)
    return json_node_dup_string (node);
  return rv_json_print (node, FALSE);
}

void
rv_reader_read_count (gint64 *count, JsonObject *object, const char *name)
{
  double value = rv_json_double (object, name, 0);

  if (value > 0 && value <= G_MAXINT32)
    *count = (gint64) value;
}

static JsonObject *
get_details (JsonObject *usage, const char *count)
{
  g_autofree char *name = g_strconcat (count, "_details", NULL);

  return rv_json_object (usage, name);
}

void
rv_reader_read_usage (RvReader *self, JsonObject *usage, const char *input, const char *output)
{
  gint64 written = 0;
  gint64 total = 0;

  rv_reader_read_count (&self->input_tokens, usage, input);
  rv_reader_read_count (&self->output_tokens, usage, output);
  rv_reader_read_count (&self->cached_tokens, get_details (usage, input), "cached_tokens");
  rv_reader_read_count (&self->cache_write_tokens, get_details (usage, input),
                        "cache_write_tokens");
  rv_reader_read_count (&self->thinking_tokens, get_details (usage, output), "reasoning_tokens");

  /* Gemini bills thinking as output, but counts it only in the total. */
  rv_reader_read_count (&written, usage, output);
  rv_reader_read_count (&total, usage, "total_tokens");
  if (self->input_tokens > 0 && total > self->input_tokens + written)
    {
      self->output_tokens = total - self->input_tokens;
      self->thinking_tokens = self->output_tokens - written;
    }
}
