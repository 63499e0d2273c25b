/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-chat.h"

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

struct _RvChatReader
{
  GString *content;
  GString *reasoning;
  const char *reasoning_member; /* it goes back under the name it came by */
  JsonArray *reasoning_details;
  GPtrArray *drafts;
  char *finish_reason;
  gboolean has_begun;
  gint64 input_tokens;
  gint64 output_tokens;
  gint64 cached_tokens;
};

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

RvChatReader *
rv_chat_reader_new (void)
{
  RvChatReader *self = g_new0 (RvChatReader, 1);

  self->content = g_string_new (NULL);
  self->reasoning = g_string_new (NULL);
  self->reasoning_details = json_array_new ();
  self->drafts = g_ptr_array_new_with_free_func (draft_free);
  return self;
}

void
rv_chat_reader_free (RvChatReader *self)
{
  g_string_free (self->content, TRUE);
  g_string_free (self->reasoning, TRUE);
  json_array_unref (self->reasoning_details);
  g_ptr_array_unref (self->drafts);
  g_free (self->finish_reason);
  g_free (self);
}

/* Servers write "nothing" as a missing member, as null and as "". */
static const char *
get_text (JsonObject *object, const char *name)
{
  const char *text = rv_json_string (object, name);

  return text != NULL && *text != '\0' ? text : NULL;
}

/* Content is a string or a list of parts. */
static void
append_text (GString *string, JsonObject *object, const char *name)
{
  JsonArray *parts = rv_json_array (object, name);

  if (get_text (object, name) != NULL)
    g_string_append (string, get_text (object, name));
  for (guint i = 0; i < rv_json_length (parts); i++)
    append_text (string, rv_json_object_at (parts, i), "text");
}

static char *
dup_arguments (JsonObject *function)
{
  JsonNode *node = rv_json_member (function, "arguments");

  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return g_strdup ("");
  if (rv_json_node_string (node) != NULL)
    return json_node_dup_string (node);
  return rv_json_print (node, FALSE);
}

/* Returns the call that a piece continues, or NULL if it starts one. The index should tell, but
 * may be absent or always 0; the id and the name may be absent, or repeated in every piece. */
static Draft *
find_draft (RvChatReader *self, gint64 index, const char *id, const char *name,
            const char *arguments)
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
add_call (RvChatReader *self, JsonObject *piece, gboolean is_whole)
{
  JsonObject *function = rv_json_object (piece, "function");
  JsonObject *extra_content = rv_json_object (piece, "extra_content");
  gint64 index = rv_json_int (piece, "index", -1);
  const char *id = get_text (piece, "id");
  const char *name = get_text (function, "name");
  g_autofree char *arguments = dup_arguments (function);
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
add_reasoning_detail (RvChatReader *self, JsonObject *piece)
{
  JsonArray *details = self->reasoning_details;
  JsonObject *last = rv_json_object_at (details, rv_json_length (details) - 1);
  g_autoptr (GString) text = NULL;

  if (piece == NULL)
    return;

  if (g_strcmp0 (get_text (piece, "type"), "reasoning.text") != 0 ||
      g_strcmp0 (get_text (last, "type"), "reasoning.text") != 0 ||
      get_text (last, "signature") != NULL)
    {
      json_array_add_object_element (details, json_object_ref (piece));
      return;
    }

  text = g_string_new (get_text (last, "text"));
  append_text (text, piece, "text");
  json_object_set_string_member (last, "text", text->str);
  if (get_text (piece, "signature") != NULL)
    json_object_set_string_member (last, "signature", get_text (piece, "signature"));
}

static void
add_message (RvChatReader *self, JsonObject *message, gboolean is_whole)
{
  const char *member = get_text (message, "reasoning_content") ? "reasoning_content" : "reasoning";
  JsonArray *details = rv_json_array (message, "reasoning_details");
  JsonArray *calls = rv_json_array (message, "tool_calls");

  append_text (self->content, message, "content");
  append_text (self->content, message, "refusal");

  if (get_text (message, member) != NULL)
    {
      append_text (self->reasoning, message, member);
      self->reasoning_member = member;
    }
  for (guint i = 0; i < rv_json_length (details); i++)
    add_reasoning_detail (self, rv_json_object_at (details, i));
  for (guint i = 0; i < rv_json_length (calls); i++)
    add_call (self, rv_json_object_at (calls, i), is_whole);
}

static void
read_count (gint64 *count, JsonObject *object, const char *name)
{
  double value = rv_json_double (object, name, 0);

  if (value > 0 && value <= G_MAXINT32)
    *count = (gint64) value;
}

void
rv_chat_reader_add (RvChatReader *self, JsonObject *chunk)
{
  JsonObject *choice = rv_json_object_at (rv_json_array (chunk, "choices"), 0);
  JsonObject *delta = rv_json_object (choice, "delta");
  JsonObject *message = rv_json_object (choice, "message");
  JsonObject *usage = rv_json_object (chunk, "usage");
  const char *finish_reason = get_text (choice, "finish_reason");

  if (delta != NULL || message != NULL)
    {
      add_message (self, delta != NULL ? delta : message, delta == NULL);
      self->has_begun = TRUE;
    }
  if (finish_reason != NULL && self->finish_reason == NULL)
    self->finish_reason = g_ascii_strdown (finish_reason, -1);

  read_count (&self->input_tokens, usage, "prompt_tokens");
  read_count (&self->output_tokens, usage, "completion_tokens");
  read_count (&self->cached_tokens, rv_json_object (chunk, "timings"), "cache_n");
  read_count (&self->cached_tokens, usage, "cache_read_input_tokens");
  read_count (&self->cached_tokens, rv_json_object (usage, "prompt_tokens_details"),
              "cached_tokens");
}

static gboolean
finished_for (RvChatReader *self, const char *reason)
{
  return self->finish_reason != NULL && strstr (self->finish_reason, reason) != NULL;
}

gboolean
rv_chat_reader_has_begun (RvChatReader *self)
{
  return self->has_begun;
}

gboolean
rv_chat_reader_has_ended (RvChatReader *self)
{
  return self->finish_reason != NULL;
}

gboolean
rv_chat_reader_has_failed (RvChatReader *self)
{
  return finished_for (self, "error") || finished_for (self, "abort");
}

gboolean
rv_chat_reader_was_filtered (RvChatReader *self)
{
  return finished_for (self, "content_filter");
}

/* The words and counts so far, without the calls. */
RvReply *
rv_chat_reader_peek (RvChatReader *self)
{
  RvReply *reply = rv_reply_new ();

  rv_reply_set_words (reply, self->content->str, self->reasoning->str);
  reply->input_tokens = self->input_tokens;
  reply->output_tokens = self->output_tokens;
  reply->cached_tokens = self->cached_tokens;
  return reply;
}

static gboolean
finish_call (RvReply *reply, JsonArray *wire, Draft *draft)
{
  const char *written = draft->arguments->str;
  const char *arguments = *written == '\0' || g_str_equal (written, "null") ? "{}" : written;
  const RvCall *call = rv_reply_add_call (reply, draft->id, draft->name->str, arguments);
  JsonObject *object, *function;

  if (call == NULL)
    return FALSE;

  object = rv_json_append_object (wire);
  json_object_set_string_member (object, "id", call->id);
  json_object_set_string_member (object, "type", "function");
  function = rv_json_add_object (object, "function");
  json_object_set_string_member (function, "name", call->name);
  json_object_set_string_member (function, "arguments", arguments);
  if (draft->extra_content != NULL)
    json_object_set_object_member (object, "extra_content", json_object_ref (draft->extra_content));
  return TRUE;
}

RvReply *
rv_chat_reader_finish (RvChatReader *self)
{
  RvReply *reply = rv_chat_reader_peek (self);
  JsonObject *message = reply->message = json_object_new ();
  gboolean is_broken = finished_for (self, "malformed");

  /* The words go back as they came, <think> and all, so that the server's cache still fits. */
  json_object_set_string_member (message, "role", "assistant");
  json_object_set_string_member (message, "content", self->content->str);
  if (self->reasoning_member != NULL)
    json_object_set_string_member (message, self->reasoning_member, self->reasoning->str);
  if (rv_json_length (self->reasoning_details) > 0)
    json_object_set_array_member (message, "reasoning_details",
                                  json_array_ref (self->reasoning_details));

  if (self->drafts->len > 0)
    {
      JsonArray *calls = rv_json_add_array (message, "tool_calls");

      for (guint i = 0; i < self->drafts->len && !is_broken; i++)
        is_broken = !finish_call (reply, calls, self->drafts->pdata[i]);
    }

  if (finished_for (self, "length"))
    rv_reply_set_fault (reply, RV_REPLY_FAULT_CUT_OFF);
  else if (is_broken)
    rv_reply_set_fault (reply, RV_REPLY_FAULT_BROKEN_CALL);
  return reply;
}
