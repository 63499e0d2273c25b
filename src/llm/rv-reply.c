/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-reply.h"

#include "core/rv-json.h"

#define THINK_OPEN "<think>"
#define THINK_CLOSE "</think>"

/* The prices of cached tokens, as shares of the input price. Anthropic, Gemini, Mistral and
 * OpenAI's newer models agree on the share for reading. Only a service that charges for writing to
 * its cache reports written tokens. */
#define CACHE_READ_SHARE 0.1
#define CACHE_WRITE_SHARE 1.25

/* How the common chat templates mark a tool call. If this is in a reply's text, the server has
 * failed to recognize the call. */
static const char *const call_markup[] = {
  "<tool_call",   "</tool_call>",   "<|tool_call",   "<function=",   "<function_call",
  "[TOOL_CALLS]", "<|python_tag|>", "<invoke name=", "<｜tool▁call", "to=functions.",
};

static void
call_free (gpointer data)
{
  RvCall *call = data;

  g_free (call->id);
  g_free (call->name);
  json_object_unref (call->arguments);
  g_free (call);
}

RvReply *
rv_reply_new (void)
{
  RvReply *self = g_new0 (RvReply, 1);

  self->calls = g_ptr_array_new_with_free_func (call_free);
  return self;
}

void
rv_reply_free (RvReply *self)
{
  if (self == NULL)
    return;

  g_free (self->text);
  g_free (self->reasoning);
  g_ptr_array_unref (self->calls);
  g_clear_pointer (&self->message, json_object_unref);
  g_free (self);
}

double
rv_reply_get_cost (const RvReply *self, const RvModel *model)
{
  gint64 fresh = MAX (0, self->input_tokens - self->cached_tokens - self->cache_write_tokens);
  double cached_price =
      model->cached_price > 0 ? model->cached_price : CACHE_READ_SHARE * model->input_price;

  return ((double) fresh * model->input_price + (double) self->cached_tokens * cached_price +
          (double) self->cache_write_tokens * CACHE_WRITE_SHARE * model->input_price +
          (double) self->output_tokens * model->output_price) /
         1e6;
}

static void
set_trimmed (char **field, GString *value)
{
  g_free (*field);
  *field = g_strstrip (g_string_free (value, FALSE));
  if (**field == '\0')
    g_clear_pointer (field, g_free);
}

/* Moves what @content has in <think> tags to the reasoning. The opening tag is missing when the
 * server's template wrote it, and the closing one while the model is still thinking. */
void
rv_reply_set_words (RvReply *self, const char *content, const char *reasoning)
{
  GString *text = g_string_new (NULL);
  GString *thought = g_string_new (reasoning);

  while (*content != '\0')
    {
      const char *close = strstr (content, THINK_CLOSE);
      const char *end = close != NULL ? close : content + strlen (content);
      const char *open = g_strstr_len (content, end - content, THINK_OPEN);

      if (open != NULL)
        {
          g_string_append_len (text, content, open - content);
          content = open + strlen (THINK_OPEN);
        }
      g_string_append_len (open != NULL || close != NULL ? thought : text, content, end - content);
      content = close != NULL ? close + strlen (THINK_CLOSE) : end;
    }

  set_trimmed (&self->text, text);
  set_trimmed (&self->reasoning, thought);
}

static gboolean
is_escape (const char *text, guint first, guint last)
{
  guint unit = 0;

  if (text[0] != '\\' || text[1] != 'u')
    return FALSE;

  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (text[i]))
        return FALSE;
      unit = unit * 16 + g_ascii_xdigit_value (text[i]);
    }
  return unit >= first && unit <= last;
}

/* A token can end in the middle of a character, which then arrives as stray bytes or as half a
 * surrogate pair. Both become U+FFFD. Returns NULL if the text is not JSON. */
JsonNode *
rv_parse_server_json (const char *text, gssize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, length);

  for (char *c = valid; *c != '\0'; c++)
    {
      if (is_escape (c, 0xd800, 0xdbff) && is_escape (c + 6, 0xdc00, 0xdfff))
        c += 11;
      else if (is_escape (c, 0xd800, 0xdfff) || is_escape (c, 0, 0))
        memcpy (c + 2, "fffd", 4);
      else if (c[0] == '\\' && c[1] != '\0')
        c++;
    }
  return rv_json_parse (valid, -1, NULL);
}

/* A call without arguments may come with no text for them, or with null. */
const char *
rv_arguments_or_none (const char *text)
{
  return *text == '\0' || g_str_equal (text, "null") ? "{}" : text;
}

/* Whether @text is one closed object. json-glib also takes single quotes, comments and a second
 * object after the first, all of which a server would refuse when they are sent back. */
gboolean
rv_arguments_are_whole (const char *text)
{
  const char *const blank = " \t\r\n";
  gboolean in_string = FALSE;
  int depth = 0;

  text += strspn (text, blank);
  if (*text != '{')
    return FALSE;

  for (const char *c = text; *c != '\0'; c++)
    {
      if (*c == '"')
        in_string = !in_string;
      else if (in_string)
        {
          if ((guchar) *c < ' ' || (*c == '\\' && (*++c == '\0' || !strchr ("\"\\/bfnrtu", *c))))
            return FALSE;
        }
      else if (*c == '{')
        depth++;
      else if (*c == '}' && --depth == 0)
        return c[1 + strspn (c + 1, blank)] == '\0';
      else if (!g_ascii_isalnum (*c) && !g_ascii_isspace (*c) && !strchr ("}[]:,+-.", *c))
        return FALSE;
    }
  return FALSE;
}

static gboolean
has_call_id (const RvReply *self, const char *id)
{
  for (guint i = 0; i < self->calls->len; i++)
    if (g_str_equal (((RvCall *) self->calls->pdata[i])->id, id))
      return TRUE;
  return FALSE;
}

/* Returns NULL, and adds nothing, if the call is broken. */
const RvCall *
rv_reply_add_call (RvReply *self, const char *id, const char *name, const char *arguments)
{
  g_autoptr (JsonNode) node = NULL;
  RvCall *call;

  if (name == NULL || *name == '\0' || !rv_arguments_are_whole (arguments) ||
      (node = rv_parse_server_json (arguments, -1)) == NULL)
    return NULL;

  call = g_new0 (RvCall, 1);
  call->name = g_strdup (name);
  call->arguments = json_node_dup_object (node);

  /* Mistral's templates insist on nine letters and digits. */
  if (id == NULL || has_call_id (self, id))
    call->id = g_strdup_printf ("c%08x", g_random_int ());
  else
    call->id = g_strdup (id);

  g_ptr_array_add (self->calls, call);
  return call;
}

static gboolean
has_call_markup (const char *text)
{
  for (guint i = 0; text != NULL && i < G_N_ELEMENTS (call_markup); i++)
    if (strstr (text, call_markup[i]) != NULL)
      return TRUE;
  return FALSE;
}

/* Either {"name": "decide", …} or, at the start of a line, decide(action=…). */
static gboolean
has_bare_call (const char *text, JsonArray *tools)
{
  for (guint i = 0; text != NULL && i < rv_json_length (tools); i++)
    {
      const char *tool = rv_json_string (rv_json_object_at (tools, i), "name");
      g_autofree char *name = g_regex_escape_string (tool, -1);
      g_autofree char *pattern = g_strdup_printf (
          "\"(name|tool|function)\"\\s*:\\s*\"%s\"|^[ \\[`]*%s ?(\\{|\\((\\)|[{\"]|\\w+ ?[=:]))",
          name, name);

      if (g_regex_match_simple (pattern, text, G_REGEX_MULTILINE, 0))
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_reply_has_call_in_text (const RvReply *self, JsonArray *tools)
{
  if (self->calls->len > 0 || rv_json_length (tools) == 0)
    return FALSE;

  /* A call without markup counts in the reasoning only if there is no text, since a model may
   * sketch a call while it thinks and then answer in words. */
  return has_call_markup (self->text) || has_call_markup (self->reasoning) ||
         has_bare_call (self->text != NULL ? self->text : self->reasoning, tools);
}

static gboolean
mask_text (char **text, const char *secret)
{
  GString *masked;

  if (*text == NULL || strstr (*text, secret) == NULL)
    return FALSE;

  masked = g_string_new (*text);
  g_string_replace (masked, secret, "•••", 0);
  g_free (*text);
  *text = g_string_free (masked, FALSE);
  return TRUE;
}

static void
mask_object (JsonObject **object, const char *secret)
{
  g_autofree char *text = *object != NULL ? rv_json_print_object (*object, FALSE) : NULL;
  g_autoptr (JsonNode) node = mask_text (&text, secret) ? rv_json_parse_stored (text, NULL) : NULL;

  if (node != NULL)
    {
      json_object_unref (*object);
      *object = json_node_dup_object (node);
    }
}

/* This is done to the whole reply, since a stream may bring a secret in pieces. */
void
rv_reply_mask (RvReply *self, const char *secret)
{
  mask_text (&self->text, secret);
  mask_text (&self->reasoning, secret);
  mask_object (&self->message, secret);

  for (guint i = 0; i < self->calls->len; i++)
    {
      RvCall *call = self->calls->pdata[i];

      mask_text (&call->id, secret);
      mask_text (&call->name, secret);
      mask_object (&call->arguments, secret);
    }
}

/* The reply's valid calls are dropped too, since they may depend on the one that was lost. */
void
rv_reply_set_fault (RvReply *self, RvReplyFault fault)
{
  self->fault = fault;
  g_ptr_array_set_size (self->calls, 0);
  g_clear_pointer (&self->message, json_object_unref);
}
