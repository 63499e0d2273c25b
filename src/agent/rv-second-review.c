/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-second-review.h"

#include <glib/gi18n.h>

#include "agent/rv-conversation.h"
#include "agent/rv-tool-handlers.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-reviewer-card.h"
#include "core/rv-text.h"

#define MAX_REASON 4000
#define MAX_QUOTE 1000
#define MIN_QUOTE_LETTERS 3

/* Models copy the marks that quoted lines are given: a ">" in front, and a "|" between cells. */
static gboolean
add_evidence (RvReview *review, const char *quote, JsonArray *evidence, GError **error)
{
  GPtrArray *documents = rv_review_get_transaction (review)->documents;
  g_autofree char *words = rv_text_shorten (quote + strspn (quote, "> "), MAX_QUOTE);
  g_autofree char *bare = g_strdelimit (g_strdup (words), "|", ' ');
  g_autofree char *letters = rv_text_fold (words, RV_FOLD_PUNCTUATION);

  for (guint i = 0; i < 2 * documents->len && g_utf8_strlen (letters, -1) >= MIN_QUOTE_LETTERS; i++)
    {
      const RvDocument *document = documents->pdata[i / 2];
      g_autoptr (GPtrArray) spans = rv_evidence_find_words (
          rv_review_compare (review, document)->evidence, i % 2 ? words : bare);
      JsonObject *piece;

      if (spans->len == 0 || ((RvSpan *) spans->pdata[0])->overprinted)
        continue;

      piece = rv_json_append_object (evidence);
      json_object_set_string_member (piece, "quote", ((RvSpan *) spans->pdata[0])->words);
      json_object_set_int_member (piece, "document", document->number);
      rv_place_write (rv_span_place (spans->pdata[0]), piece);
      return TRUE;
    }

  return rv_fail (
      error, RV_ERROR_REFUSED,
      _ ("The pages do not show “%s”. A quote is a few words, exactly as one line has them."),
      words);
}

gboolean
rv_tool_submit_review (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                       GError **error)
{
  JsonArray *quotes = rv_json_array (arguments, "evidence");
  g_autoptr (JsonArray) evidence = json_array_new ();
  g_autofree char *reason = rv_text_shorten (rv_json_string (arguments, "reason"), MAX_REASON);
  const char *verdict = rv_json_string (arguments, "verdict");

  if (rv_text_is_blank (reason))
    return rv_fail (error, RV_ERROR_REFUSED, _ ("A verdict needs a reason."));
  if (rv_json_length (quotes) == 0)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("A verdict needs at least one quote from the pages."));

  for (guint i = 0; i < rv_json_length (quotes); i++)
    {
      JsonNode *node = json_array_get_element (quotes, i);
      g_autofree char *quote = rv_json_node_text (
          JSON_NODE_HOLDS_OBJECT (node) ? rv_json_member (json_node_get_object (node), "quote")
                                        : node);

      if (!add_evidence (context->review, quote != NULL ? quote : "", evidence, error))
        return FALSE;
    }

  json_object_set_string_member (context->verdict, "verdict", verdict);
  json_object_set_string_member (context->verdict, "reason", reason);
  json_object_set_array_member (context->verdict, "evidence", g_steal_pointer (&evidence));

  context->decided = TRUE;
  result->answer = g_strdup ("Recorded.");
  result->sentence = g_strdup (g_str_equal (verdict, "approve") ? _ ("Approved the work")
                                                                : _ ("Sent the work back"));
  return TRUE;
}

static gboolean
is_unsure (const RvAgentWork *work)
{
  for (guint i = 0; i < rv_json_length (work->actions); i++)
    if (rv_json_boolean (rv_json_object_at (work->actions, i), "refused", FALSE))
      return TRUE;

  return work->stumbled || rv_json_boolean (work->decision, "unsure", FALSE) ||
         rv_json_int (work->decision, "attempt", 1) > 1;
}

gboolean
rv_second_review_is_due (const RvAgentWork *work)
{
  const char *when =
      rv_reviewer_card_get_when (rv_review_get_transaction (work->review)->config, work->step);

  return rv_reviewer_card_get (work->step) != NULL &&
         (g_str_equal (when, "always") || (g_str_equal (when, "unsure") && is_unsure (work)));
}

/* The last result that was refused says more than the limit that ended the run. */
static const char *
explain_silence (JsonObject *run)
{
  JsonArray *turns = rv_json_array (run, "turns");

  for (guint i = rv_json_length (turns); i-- > 0;)
    {
      JsonArray *actions = rv_json_array (rv_json_object_at (turns, i), "actions");

      for (guint j = rv_json_length (actions); j-- > 0;)
        if (g_strcmp0 (rv_json_string (rv_json_object_at (actions, j), "tool"), "submit_review") ==
            0)
          return rv_json_string (rv_json_object_at (actions, j), "sentence");
    }
  return rv_json_string (run, "ending_text");
}

JsonObject *
rv_second_review_run (const RvAgentWork *work, GCancellable *cancellable, GError **error)
{
  JsonObject *card = rv_reviewer_card_get (work->step);
  const char *own = rv_step_get_string (work->step, "second_review.model");
  g_autofree char *description = rv_agent_work_describe (work, TRUE);
  g_autofree char *brief = g_strdup_printf ("# Instructions for the reviewer\n%s\n\n%s",
                                            rv_json_string (card, "instructions"), description);
  g_autoptr (JsonObject) round = json_object_new ();
  RvToolContext context = { work->review, .role = RV_TOOL_ROLE_REVIEWER, .verdict = round };
  RvConversation conversation = rv_conversation_for_step (work->step, &context);
  JsonObject *run;

  conversation.purpose = "second_review";
  conversation.prompt = "second-review";
  conversation.is_required = work->is_by_outside_agent;
  run = rv_conversation_consult (conversation,
                                 own != NULL ? own : rv_step_get_string (work->step, "model"),
                                 brief, cancellable, error);
  if (run == NULL)
    return NULL;

  rv_json_put_string (round, "problem", context.decided ? NULL : explain_silence (run));
  json_object_set_object_member (round, "run", run);
  return g_steal_pointer (&round);
}
