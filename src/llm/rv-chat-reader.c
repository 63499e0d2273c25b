/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-api.h"

#include "core/rv-json.h"
#include "llm/rv-reply.h"

typedef struct
{
  gint64 index;
  char *id;
  GString *name;
  GString *arguments;
  JsonObject *extra_content; /* Gemini's thought signature */
} Draft;

typedef struct
{
  RvReader parent;
  const char *reasoning_member; /* the member's name, under which it is sent back */
  gboolean has_thinking_chunk;  /* reasoning came in the content, as from Mistral */
  JsonArray *reasoning_details;
  GPtrArray *drafts;
} ChatReader;

static void
draft_free (gpointer data)
{
  Draft *draft = data;

  g_free (draft->id);
  g_string_free (draft->name, TRUE);
  g_string_free (draft->arguments, TRUE);
  g_clear_pointer (&draft->extra_content, json_object_unref);
  g_free (draft);
}

/* Returns the call that a piece continues, or NULL if it starts one. The index should tell, but
 * may be absent or always 0; the id and the name may be absent, or repeated in every piece. */
static Draft *
find_draft (ChatReader *self, gint64 index, const char *id, const char *name, const char *arguments)
{
  Draft *draft = NULL;
  gboolean same_id = FALSE;

  for (guint i = self->drafts->len; i > 0 && !same_id; i--)
    {
      Draft *other = self->drafts->pdata[i - 1];

      if (index >= 0 && other->index != index)
        continue;

      same_id = id != NULL && g_strcmp0 (other->id, id) == 0;
      if (draft == NULL || same_id)
        draft = other;
    }

  if (draft == NULL || name == NULL || draft->name->len == 0)
    return draft;
  if (id != NULL && !same_id)
    return NULL;
  if (same_id && *arguments == '\0' && g_str_equal (name, draft->name->str))
    return draft;
  return rv_arguments_are_whole (draft->arguments->str) ? NULL : draft;
}

static void
add_call (ChatReader *self, JsonObject *piece, gboolean is_whole)
{
  JsonObject *function = rv_json_object (piece, "function");
  JsonObject *extra_content = rv_json_object (piece, "extra_content");
  gint64 index = rv_json_int (piece, "index", -1);
  const char *id = rv_reader_get_text (piece, "id");
  const char *name = rv_reader_get_text (function, "name");
  g_autofree char *arguments = rv_reader_dup_arguments (function, "arguments");
  Draft *draft = is_whole ? NULL : find_draft (self, index, id, name, arguments);

  if (draft == NULL)
    {
      draft = g_new0 (Draft, 1);
      draft->index = index;
      draft->name = g_string_new (NULL);
      draft->arguments = g_string_new (NULL);
      g_ptr_array_add (self->drafts, draft);
    }

  if (draft->id == NULL)
    draft->id = g_strdup (id);
  if (name != NULL && !g_str_equal (name, draft->name->str))
    g_string_append (draft->name, name);
  if (extra_content != NULL && draft->extra_content == NULL)
    draft->extra_content = json_object_ref (extra_content);
  g_string_append (draft->arguments, arguments);
}

/* OpenRouter streams a block of reasoning in pieces with the signature in the last, and wants the
 * block back whole. */
static void
add_reasoning_detail (ChatReader *self, JsonObject *piece)
{
  JsonArray *details = self->reasoning_details;
  JsonObject *last = rv_json_object_at (details, rv_json_length (details) - 1);
  g_autoptr (GString) text = NULL;

  if (piece == NULL)
    return;

  if (g_strcmp0 (rv_reader_get_text (piece, "type"), "reasoning.text") != 0 ||
      g_strcmp0 (rv_reader_get_text (last, "type"), "reasoning.text") != 0 ||
      rv_reader_get_text (last, "signature") != NULL)
    {
      json_array_add_object_element (details, json_object_ref (piece));
      return;
    }

  text = g_string_new (rv_reader_get_text (last, "text"));
  rv_reader_append_text (text, piece, "text");
  json_object_set_string_member (last, "text", text->str);
  if (rv_reader_get_text (piece, "signature") != NULL)
    json_object_set_string_member (last, "signature", rv_reader_get_text (piece, "signature"));
}

static void
add_thinking_chunks (ChatReader *self, JsonArray *content)
{
  for (guint i = 0; i < rv_json_length (content); i++)
    if (rv_api_has_type (rv_json_object_at (content, i), "thinking"))
      {
        rv_reader_append_text (self->parent.reasoning, rv_json_object_at (content, i), "thinking");
        self->has_thinking_chunk = TRUE;
      }
}

static void
add_message (ChatReader *self, JsonObject *message, gboolean is_whole)
{
  const char *member =
      rv_reader_get_text (message, "reasoning_content") ? "reasoning_content" : "reasoning";
  JsonArray *details = rv_json_array (message, "reasoning_details");
  JsonArray *calls = rv_json_array (message, "tool_calls");

  rv_reader_append_text (self->parent.content, message, "content");
  rv_reader_append_text (self->parent.content, message, "refusal");
  add_thinking_chunks (self, rv_json_array (message, "content"));

  if (rv_reader_get_text (message, member) != NULL)
    {
      rv_reader_append_text (self->parent.reasoning, message, member);
      self->reasoning_member = member;
    }
  for (guint i = 0; i < rv_json_length (details); i++)
    add_reasoning_detail (self, rv_json_object_at (details, i));
  for (guint i = 0; i < rv_json_length (calls); i++)
    add_call (self, rv_json_object_at (calls, i), is_whole);
}

static RvEnding
read_ending (const char *finish_reason)
{
  static const struct
  {
    const char *part;
    RvEnding ending;
  } reasons[] = {
    { "error", RV_ENDING_FAILED },
    { "abort", RV_ENDING_FAILED },
    { "content_filter", RV_ENDING_FILTERED },
    { "length", RV_ENDING_CUT_OFF },
    { "malformed", RV_ENDING_BROKEN_CALL },
  };
  g_autofree char *reason = g_ascii_strdown (finish_reason, -1);

  for (guint i = 0; i < G_N_ELEMENTS (reasons); i++)
    if (strstr (reason, reasons[i].part) != NULL)
      return reasons[i].ending;
  return RV_ENDING_WHOLE;
}

static void
add_chunk (RvReader *reader, JsonObject *chunk)
{
  JsonObject *choice = rv_json_object_at (rv_json_array (chunk, "choices"), 0);
  JsonObject *delta = rv_json_object (choice, "delta");
  JsonObject *message = rv_json_object (choice, "message");
  JsonObject *usage = rv_json_object (chunk, "usage");
  const char *finish_reason = rv_reader_get_text (choice, "finish_reason");

  if (delta != NULL || message != NULL)
    {
      add_message ((ChatReader *) reader, delta != NULL ? delta : message, delta == NULL);
      reader->has_begun = TRUE;
    }
  if (finish_reason != NULL && reader->ending == RV_ENDING_NONE)
    reader->ending = read_ending (finish_reason);

  rv_reader_read_count (&reader->cached_tokens, rv_json_object (chunk, "timings"), "cache_n");
  rv_reader_read_count (&reader->cached_tokens, usage, "cache_read_input_tokens");
  rv_reader_read_count (&reader->cache_write_tokens, usage, "cache_creation_input_tokens");
  rv_reader_read_usage (reader, usage, "prompt_tokens", "completion_tokens");
}

static gboolean
finish_call (RvReply *reply, JsonArray *calls_json, Draft *draft)
{
  const char *arguments = rv_arguments_or_none (draft->arguments->str);
  const RvCall *call = rv_reply_add_call (reply, draft->id, draft->name->str, arguments);
  JsonObject *object, *function;

  if (call == NULL)
    return FALSE;

  object = rv_json_append_object (calls_json);
  json_object_set_string_member (object, "id", call->id);
  json_object_set_string_member (object, "type", "function");
  function = rv_json_add_object (object, "function");
  json_object_set_string_member (function, "name", call->name);
  json_object_set_string_member (function, "arguments", arguments);
  if (draft->extra_content != NULL)
    json_object_set_object_member (object, "extra_content", json_object_ref (draft->extra_content));
  return TRUE;
}

static void
write_chunks (const RvReader *reader, JsonArray *content)
{
  JsonArray *thinking = rv_json_add_array (rv_api_add_part (content, "thinking"), "thinking");

  json_object_set_string_member (rv_api_add_part (thinking, "text"), "text",
                                 reader->reasoning->str);
  if (reader->content->len > 0)
    json_object_set_string_member (rv_api_add_part (content, "text"), "text", reader->content->str);
}

static gboolean
finish (RvReader *reader, RvReply *reply)
{
  ChatReader *self = (ChatReader *) reader;
  JsonObject *message = reply->message;

  /* The content is sent back unchanged, including any <think> tags, so that the server can reuse
   * its cache. */
  json_object_set_string_member (message, "role", "assistant");
  json_object_set_string_member (message, "content", self->parent.content->str);
  if (self->has_thinking_chunk && reader->reasoning->len > 0)
    write_chunks (reader, rv_json_add_array (message, "content"));
  else if (self->reasoning_member != NULL)
    json_object_set_string_member (message, self->reasoning_member, self->parent.reasoning->str);
  if (rv_json_length (self->reasoning_details) > 0)
    json_object_set_array_member (message, "reasoning_details",
                                  json_array_ref (self->reasoning_details));

  if (self->drafts->len > 0)
    {
      JsonArray *calls = rv_json_add_array (message, "tool_calls");

      for (guint i = 0; i < self->drafts->len; i++)
        if (!finish_call (reply, calls, self->drafts->pdata[i]))
          return FALSE;
    }
  return TRUE;
}

static void
clear (RvReader *reader)
{
  ChatReader *self = (ChatReader *) reader;

  json_array_unref (self->reasoning_details);
  g_ptr_array_unref (self->drafts);
}

RvReader *
rv_chat_reader_new (void)
{
  static const RvReaderClass class = { sizeof (ChatReader), add_chunk, finish, clear };
  ChatReader *self = rv_reader_new (&class);

  self->reasoning_details = json_array_new ();
  self->drafts = g_ptr_array_new_with_free_func (draft_free);
  return &self->parent;
}
