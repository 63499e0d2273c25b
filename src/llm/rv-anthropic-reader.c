/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-api.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "llm/rv-reply.h"

typedef struct
{
  gint64 index;
  JsonObject *start; /* as it was announced */
  GString *body;     /* its text, thinking or arguments */
  GString *signature;
} Block;

typedef struct
{
  RvReader parent;
  GPtrArray *blocks;
  gint64 fresh_tokens;
  gboolean has_lost_piece;
} AnthropicReader;

static void
block_free (gpointer data)
{
  Block *block = data;

  json_object_unref (block->start);
  g_string_free (block->body, TRUE);
  g_string_free (block->signature, TRUE);
  g_free (block);
}

/* The event that starts a block and the deltas that follow have the same member names. */
static void
add_piece (RvReader *reader, Block *block, JsonObject *piece)
{
  rv_reader_append_text (reader->content, piece, "text");
  rv_reader_append_text (reader->reasoning, piece, "thinking");

  rv_reader_append_text (block->body, piece, "text");
  rv_reader_append_text (block->body, piece, "thinking");
  rv_reader_append_text (block->body, piece, "partial_json");
  rv_reader_append_text (block->signature, piece, "signature");
}

static void
start_block (AnthropicReader *self, gint64 index, JsonObject *start)
{
  Block *block;

  if (start == NULL)
    return;

  block = g_new0 (Block, 1);
  *block = (Block){ index, json_object_ref (start), g_string_new (NULL), g_string_new (NULL) };
  g_ptr_array_add (self->blocks, block);

  if (rv_api_has_type (start, "thinking"))
    rv_reader_start_paragraph (self->parent.reasoning);
  add_piece (&self->parent, block, start);
}

static void
continue_block (AnthropicReader *self, gint64 index, JsonObject *delta)
{
  for (guint i = self->blocks->len; i > 0; i--)
    {
      Block *block = self->blocks->pdata[i - 1];

      if (block->index == index || index < 0)
        {
          add_piece (&self->parent, block, delta);
          return;
        }
    }
  self->has_lost_piece = TRUE;
}

static void
read_usage (AnthropicReader *self, JsonObject *usage)
{
  RvReader *reader = &self->parent;

  rv_reader_read_count (&self->fresh_tokens, usage, "input_tokens");
  rv_reader_read_count (&reader->cache_write_tokens, usage, "cache_creation_input_tokens");
  rv_reader_read_count (&reader->cached_tokens, usage, "cache_read_input_tokens");
  rv_reader_read_count (&reader->output_tokens, usage, "output_tokens");
  reader->input_tokens = self->fresh_tokens + reader->cache_write_tokens + reader->cached_tokens;
}

static void
read_ending (AnthropicReader *self, const char *reason)
{
  RvReader *reader = &self->parent;

  if (self->has_lost_piece)
    reader->ending = RV_ENDING_FAILED;
  else if (g_strcmp0 (reason, "max_tokens") == 0)
    reader->ending = RV_ENDING_CUT_OFF;
  else if (g_strcmp0 (reason, "model_context_window_exceeded") == 0)
    reader->ending = RV_ENDING_CONTEXT_FULL;
  else if (g_strcmp0 (reason, "refusal") == 0)
    reader->ending = RV_ENDING_FILTERED;
  else if (reason != NULL)
    reader->ending = RV_ENDING_WHOLE;
}

static void
add_message (AnthropicReader *self, JsonObject *message)
{
  JsonArray *content = rv_json_array (message, "content");

  for (guint i = 0; i < rv_json_length (content); i++)
    start_block (self, i, rv_json_object_at (content, i));
  read_usage (self, rv_json_object (message, "usage"));
  self->parent.has_begun = TRUE;
}

static void
add_event (RvReader *reader, JsonObject *event)
{
  AnthropicReader *self = (AnthropicReader *) reader;
  JsonObject *delta = rv_json_object (event, "delta");
  gint64 index = rv_json_int (event, "index", -1);

  if (rv_json_array (event, "content") != NULL)
    {
      add_message (self, event);
      read_ending (self, rv_reader_get_text (event, "stop_reason"));
    }
  else if (rv_api_has_type (event, "message_start"))
    add_message (self, rv_json_object (event, "message"));
  else if (rv_api_has_type (event, "content_block_start"))
    start_block (self, index, rv_json_object (event, "content_block"));
  else if (rv_api_has_type (event, "content_block_delta"))
    continue_block (self, index, delta);
  else if (rv_api_has_type (event, "message_delta"))
    {
      read_usage (self, rv_json_object (event, "usage"));
      read_ending (self, rv_reader_get_text (delta, "stop_reason"));
    }
  else if (rv_api_has_type (event, "message_stop"))
    {
      read_ending (self, NULL);
      reader->is_closed = TRUE;
    }
}

static gboolean
finish_call (RvReply *reply, Block *block)
{
  g_autofree char *announced = rv_reader_dup_arguments (block->start, "input");
  const RvCall *call = rv_reply_add_call (
      reply, rv_reader_get_text (block->start, "id"), rv_json_string (block->start, "name"),
      rv_arguments_or_none (block->body->len > 0 ? block->body->str : announced));

  if (call == NULL)
    return FALSE;

  json_object_set_string_member (block->start, "id", call->id);
  json_object_set_object_member (block->start, "input", rv_json_copy_object (call->arguments));
  return TRUE;
}

/* Builds the message to send back in later requests. It has every block as it came, even a thinking
 * block with a signature and no text. Only empty text blocks are dropped, since the server refuses
 * them. */
static gboolean
finish (RvReader *reader, RvReply *reply)
{
  AnthropicReader *self = (AnthropicReader *) reader;
  JsonArray *content = rv_json_add_array (reply->message, "content");

  for (guint i = 0; i < self->blocks->len; i++)
    {
      Block *block = self->blocks->pdata[i];

      if (rv_api_has_type (block->start, "text"))
        {
          if (rv_text_is_blank (block->body->str))
            continue;
          json_object_set_string_member (block->start, "text", block->body->str);
        }
      else if (rv_api_has_type (block->start, "thinking"))
        {
          json_object_set_string_member (block->start, "thinking", block->body->str);
          json_object_set_string_member (block->start, "signature", block->signature->str);
        }
      else if (rv_api_has_type (block->start, "tool_use") && !finish_call (reply, block))
        return FALSE;

      json_array_add_object_element (content, json_object_ref (block->start));
    }
  return TRUE;
}

static void
clear (RvReader *reader)
{
  g_ptr_array_unref (((AnthropicReader *) reader)->blocks);
}

RvReader *
rv_anthropic_reader_new (void)
{
  static const RvReaderClass class = { sizeof (AnthropicReader), add_event, finish, clear };
  AnthropicReader *self = rv_reader_new (&class);

  self->blocks = g_ptr_array_new_with_free_func (block_free);
  return &self->parent;
}
