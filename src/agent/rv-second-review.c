/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-second-review.h"

#include <glib/gi18n.h>

#include "agent/rv-audit-questions.h"
#include "agent/rv-audit-values.h"
#include "agent/rv-conversation.h"
#include "agent/rv-tool-handlers.h"
#include "core/rv-comment-language.h"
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

/* The line on which the model found its answer, or else the one with the agent's value. */
static char *
find_quote (const RvAuditItem *item)
{
  g_auto (GStrv) lines = g_strsplit (item->quote, "\n", -1);
  const char *words = rv_audit_item_get_answer (item);
  guint held;

  if (g_str_equal (words, RV_AUDIT_FORM_NONE) && g_ptr_array_find (item->objections, NULL, &held))
    words = item->choices->pdata[held];
  for (guint i = 0; lines[i] != NULL; i++)
    if (strstr (lines[i], words) != NULL)
      return g_strdup (lines[i]);
  return g_strdup (lines[0]);
}

/* A line that the app would not take as a quote is left out, since the model did not write it. */
static void
list_quotes (const RvAuditQuestions *questions, JsonArray *quotes)
{
  g_autoptr (GPtrArray) items = rv_audit_questions_list (questions);
  g_autoptr (GPtrArray) found = rv_quotes_new ();

  for (guint i = 0; i < items->len; i++)
    {
      const RvAuditItem *item = items->pdata[i];
      g_autofree char *quote =
          item->criterion == RV_CRITERION_GROUNDEDNESS ? find_quote (item) : NULL;

      if (quote != NULL && add_evidence (questions->work->review, quote, found, NULL))
        json_object_set_string_member (rv_json_append_object (quotes), "quote", quote);
    }
}

/* The verdict follows from the answers, so it is a question with one choice. */
static RvQuestion *
conclude (const RvAuditQuestions *questions)
{
  const RvConfig *config = rv_review_get_transaction (questions->work->review)->config;
  g_autofree char *objections = rv_audit_questions_join_objections (questions);
  RvQuestion *question = rv_question_new ("verdict", NULL);
  JsonObject *arguments = json_object_new ();

  json_object_set_string_member (arguments, "verdict",
                                 objections != NULL ? "send_back" : "approve");
  json_object_set_string_member (
      arguments, "reason",
      objections != NULL
          ? objections
          : rv_comment_gettext (
                config,
                "The reviewer read the same values from the pages, and the comment fits the work."));
  list_quotes (questions, rv_json_add_array (arguments, "evidence"));
  rv_question_add_choice (question, "verdict", "", "submit_review", arguments);
  return question;
}

static RvQuestion *
guide (const RvConversation *conversation, GError **error)
{
  g_autoptr (GError) cause = NULL;
  RvQuestion *question = NULL;

  if (conversation->context->refused)
    g_set_error_literal (&cause, RV_ERROR, RV_ERROR_REFUSED, _ ("The model gave no verdict."));
  else
    question =
        rv_audit_questions_put_next (conversation->guide_data, conversation->context, &cause);

  if (cause == NULL)
    return question != NULL ? question : conclude (conversation->guide_data);

  g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

static JsonObject *
ask_guided (const RvAgentWork *work, const RvModel *model, RvConversation conversation,
            GCancellable *cancellable, GError **error)
{
  g_autoptr (RvAuditQuestions) questions = rv_audit_questions_new (work);
  g_autoptr (JsonObject) answer = json_object_new ();
  RvToolContext *context = conversation.context;
  JsonObject *run;

  rv_audit_questions_add_rules (questions,
                                rv_reviewer_card_get_own_instructions (
                                    rv_review_get_transaction (work->review)->config, work->step));
  rv_audit_values_ask_all (work, model->reads_images, questions->forms);
  context->role = RV_TOOL_ROLE_GUIDED_CHECKER;
  context->answer = answer;
  conversation.prompt = RV_AUDIT_FORM_PROMPT;
  conversation.guide = guide;
  conversation.guide_data = questions;
  run = rv_conversation_consult (conversation, model->name, "", cancellable, error);
  context->answer = NULL;
  return run;
}

static JsonObject *
ask_freely (const RvAgentWork *work, const char *name, RvConversation conversation,
            GCancellable *cancellable, GError **error)
{
  g_autofree char *description = rv_agent_work_describe (work);
  g_autofree char *brief = g_strdup_printf (
      "# Instructions for the reviewer\n%s\n\n%s\nWrite the reason in %s.\n",
      rv_json_string (rv_reviewer_card_get (work->step), "instructions"), description,
      rv_comment_language_get_name (rv_review_get_transaction (work->review)->config));
  g_autoptr (JsonArray) pictures =
      conversation.context->sends_images ? rv_agent_work_draw_pages (work) : NULL;

  conversation.prompt = "second-review";
  conversation.pictures = pictures;
  return rv_conversation_consult (conversation, name, brief, cancellable, error);
}

RvReviewRound *
rv_second_review_run (const RvAgentWork *work, GCancellable *cancellable, GError **error)
{
  const char *own = rv_step_get_string (work->step, "second_review.model");
  const char *name = own != NULL ? own : rv_step_get_string (work->step, "model");
  g_autoptr (RvModel) model = rv_models_find (name, NULL);
  g_autoptr (RvReviewRound) round = rv_review_round_new ();
  RvToolContext context = { work->review, .role = RV_TOOL_ROLE_REVIEWER,
                            .sends_images = model != NULL && model->reads_images, .round = round };
  RvConversation conversation = rv_conversation_for_step (work->step, &context);
  JsonObject *run;

  conversation.purpose = "second_review";
  conversation.is_required = work->is_by_outside_agent;
  run = model != NULL && model->guided ? ask_guided (work, model, conversation, cancellable, error)
                                       : ask_freely (work, name, conversation, cancellable, error);
  if (run == NULL)
    return NULL;

  round->comment = g_strdup (work->decision->comment);
  round->problem = context.decided ? NULL : g_strdup (explain_silence (run));
  round->run = run;
  return g_steal_pointer (&round);
}
