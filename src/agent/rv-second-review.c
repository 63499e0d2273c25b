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
add_evidence (RvReview *review, const char *quote, GPtrArray *evidence, GError **error)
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
      const RvSpan *span = spans->len > 0 ? spans->pdata[0] : NULL;

      if (span == NULL || span->overprinted)
        continue;

      g_ptr_array_add (evidence,
                       rv_quote_new (span->words, document->number, rv_span_place (span)));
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
  g_autoptr (GPtrArray) evidence = rv_quotes_new ();
  g_autofree char *reason = rv_text_shorten (rv_json_string (arguments, "reason"), MAX_REASON);
  RvReviewRound *round = context->round;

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

  round->verdict = rv_round_verdict_read (arguments);
  rv_text_replace (&round->reason, reason);
  g_ptr_array_unref (round->evidence);
  round->evidence = g_steal_pointer (&evidence);

  context->decided = TRUE;
  result->answer = g_strdup ("Recorded.");
  result->sentence =
      g_strdup (round->verdict == RV_ROUND_VERDICT_APPROVE ? _ ("Approved the work")
                                                           : _ ("Sent the work back"));
  return TRUE;
}

static gboolean
is_unsure (const RvAgentWork *work)
{
  for (guint i = 0; i < rv_json_length (work->actions); i++)
    if (rv_json_boolean (rv_json_object_at (work->actions, i), "refused", FALSE))
      return TRUE;

  return work->stumbled || work->decision->unsure || work->decision->attempt > 1;
}

gboolean
rv_second_review_is_due (const RvAgentWork *work)
{
  const char *when =
      rv_reviewer_card_get_when (rv_review_get_transaction (work->review)->config, work->step);

  return rv_reviewer_card_get (work->step) != NULL &&
         (g_str_equal (when, "always") || (g_str_equal (when, "unsure") && is_unsure (work)));
}

/* Says why the reviewer gave no verdict. The refusal of its last submit_review explains more than
 * the limit that ended the run. */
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

RvReviewRound *
rv_second_review_run (const RvAgentWork *work, GCancellable *cancellable, GError **error)
{
  JsonObject *card = rv_reviewer_card_get (work->step);
  const char *own = rv_step_get_string (work->step, "second_review.model");
  g_autofree char *description = rv_agent_work_describe (work, TRUE);
  g_autofree char *brief = g_strdup_printf ("# Instructions for the reviewer\n%s\n\n%s",
                                            rv_json_string (card, "instructions"), description);
  g_autoptr (RvReviewRound) round = rv_review_round_new ();
  RvToolContext context = { work->review, .role = RV_TOOL_ROLE_REVIEWER, .round = round };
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

  round->comment = g_strdup (work->decision->comment);
  round->problem = context.decided ? NULL : g_strdup (explain_silence (run));
  round->run = run;
  return g_steal_pointer (&round);
}
