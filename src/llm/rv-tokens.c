/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-tokens.h"

#include "core/rv-json.h"
#include "llm/rv-messages.h"

#define CHARACTERS_PER_TOKEN 4

/* No server runs with a smaller context, so a lower token count is made up and does not show a cut
 * prompt. */
#define SMALLEST_CONTEXT 1024

/* How far from the context size a cut prompt ends up. */
#define CUT_MARGIN 8

/* Estimates the tokens in @text, on the low side: a run of spaces or dashes, as in a laid-out page,
 * counts as one character. */
static gint64
count_text (const char *text)
{
  gint64 characters = 0;

  for (const char *c = text; c != NULL && *c != '\0'; c++)
    if ((*c & 0xc0) != 0x80 && (c[0] != c[1] || g_ascii_isalnum (*c)))
      characters++;
  return (characters + CHARACTERS_PER_TOKEN - 1) / CHARACTERS_PER_TOKEN;
}

/* Leaves out images and reasoning, which each server counts in its own way or not at all. */
static gint64
count_messages (const RvRequest *request, gint64 *since_last_reply)
{
  gint64 total = count_text (request->system);
  gint64 answered = -1;

  for (guint i = 0; i < rv_json_length (request->messages); i++)
    {
      JsonObject *message = rv_json_object_at (request->messages, i);

      total += count_text (rv_json_string (message, "text"));
      if (rv_messages_entry_has_role (message, "assistant"))
        answered = total;
    }

  if (since_last_reply != NULL)
    *since_last_reply = answered >= 0 ? total - answered : 0;
  return total;
}

gint64
rv_tokens_in_request (const RvRequest *request)
{
  g_autofree char *tools = NULL;

  if (request->tools != NULL)
    tools = rv_json_print_array (request->tools, FALSE);
  return count_messages (request, NULL) + count_text (tools);
}

/* Limits and costs need numbers even from a server that reports none. */
void
rv_tokens_fill_in (const RvRequest *request, RvReply *reply)
{
  if (reply->input_tokens > 0)
    return;

  reply->tokens_estimated = TRUE;
  reply->input_tokens = rv_tokens_in_request (request);
  if (reply->output_tokens > 0)
    return;

  reply->output_tokens = count_text (reply->text) + count_text (reply->reasoning);
  for (guint i = 0; i < reply->calls->len; i++)
    {
      RvCall *call = reply->calls->pdata[i];
      g_autofree char *arguments = rv_json_print_object (call->arguments, FALSE);

      reply->output_tokens += count_text (call->name) + count_text (arguments);
    }
}

static gboolean
is_usual_context_size (gint64 tokens)
{
  for (gint64 size = SMALLEST_CONTEXT; size <= tokens + CUT_MARGIN; size *= 2)
    if (tokens <= size + CUT_MARGIN)
      return TRUE;
  return FALSE;
}

/* Ollama drops what does not fit and answers as if nothing had happened. The only trace is a
 * count of prompt tokens that is too low for what was sent. */
gboolean
rv_tokens_reveal_cut (const RvRequest *request, const RvReply *reply)
{
  /* Some servers count a cached prefix separately. Where that adds it twice, the check only becomes
   * more lenient. */
  gint64 seen = reply->input_tokens + reply->cached_tokens;
  gint64 fresh;
  gint64 sent = count_messages (request, &fresh);

  if (reply->tokens_estimated || seen < SMALLEST_CONTEXT - CUT_MARGIN)
    return FALSE;

  if (is_usual_context_size (reply->input_tokens))
    return rv_tokens_in_request (request) * 4 > seen * 5;

  /* Others leave the cached prefix out without saying so, and count only what is new. */
  if (seen * 4 > fresh * 3 && seen * 2 < fresh * 3)
    return FALSE;

  return sent > seen * 2;
}
