/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-guided-review.h"

#include <glib/gi18n.h>

#include "agent/rv-brief.h"
#include "agent/rv-lesson-digest.h"
#include "agent/rv-safe-fixes.h"
#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "store/rv-decisions.h"

#define MAX_CHOICES 4
#define MAX_LESSON_BYTES 1500
#define MAX_TEXT 300

typedef struct
{
  RvReview *review;
  RvTransaction *transaction;
  JsonArray *messages;
  GString *opening; /* the same for every question of a step, so that servers reuse their cache */
} Guide;

static RvQuestion *
open_question (const Guide *guide, const char *key, const char *title, const RvDocument *document,
               GArray *places)
{
  RvQuestion *question = rv_question_new (key, title);

  g_string_append (question->text, guide->opening->str);
  if (document != NULL)
    rv_brief_quote_around (question->text, guide->review, document, places);
  return question;
}

static void
state_issue (RvQuestion *question, const RvIssue *issue)
{
  g_autofree char *tidy = rv_text_tidy (rv_message_get_text (issue->message));
  g_autofree char *message = rv_text_shorten (tidy, MAX_TEXT);

  g_string_append_printf (question->text, "Issue: %s\n", message);
}

static void
add_finding (RvQuestion *question, const char *choice, const char *meaning, const RvIssue *issue,
             RvFindingOutcome outcome, const char *reason)
{
  JsonObject *arguments = json_object_new ();

  json_object_set_string_member (arguments, "issue", issue->id);
  json_object_set_string_member (arguments, "outcome", rv_finding_outcome_to_string (outcome));
  json_object_set_string_member (arguments, "reason", reason);
  rv_question_add_choice (question, choice, meaning, "record_finding", arguments);
}

static GArray *
places_new (RvPlace first)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (RvPlace)), &first, 1);
}

/* Where several values are anchored, a label alone is no reason to take one. */
static GPtrArray *
list_offers (RvReview *review, const RvSlot *slot, GPtrArray *candidates)
{
  GPtrArray *offers = g_ptr_array_new ();
  gboolean is_alone = candidates->len < 2 || !((RvCandidate *) candidates->pdata[1])->is_borne_out;

  for (guint i = 0; i < candidates->len && offers->len < MAX_CHOICES; i++)
    {
      RvCandidate *candidate = candidates->pdata[i];

      if (candidate->is_borne_out && candidate->certain &&
          g_strcmp0 (candidate->value, slot->value->value) != 0 &&
          (is_alone || (candidate->breaks->len == 0 &&
                        (candidate->mends->len > 0 || candidate->is_respelling))) &&
          rv_safe_fixes_may_replace (review, slot, candidates, candidate))
        g_ptr_array_add (offers, candidate);
    }
  return offers;
}

static void
offer_value (const Guide *guide, RvQuestion *question, const RvSlot *slot, const char *value,
             const RvProof *proof)
{
  g_autofree char *words = rv_text_shorten (proof->words, MAX_TEXT);
  g_autofree char *meaning = proof->label != NULL
                                 ? g_strdup_printf ("printed as %s, at %s", words, proof->label)
                                 : g_strdup_printf ("printed as %s", words);

  rv_question_add_choice (question, value != NULL ? value : slot->value->value, meaning,
                          value != NULL ? "set_field" : "confirm_field",
                          rv_safe_fixes_write_value (guide->review, slot, value, proof));
}

static RvQuestion *
open_value_question (const Guide *guide, const char *key, const RvSlot *slot, GPtrArray *offers)
{
  g_autoptr (GArray) places = places_new (slot->value->proof.place);
  g_autofree char *name = rv_slot_title (slot);
  g_autofree char *title = g_strdup_printf (_ ("Asked which value the page shows for %s."), name);
  RvQuestion *question;

  for (guint i = 0; i < offers->len; i++)
    g_array_append_val (places, ((RvCandidate *) offers->pdata[i])->proof.place);

  question = open_question (guide, key, title, slot->document, places);
  if (!rv_text_is_blank (slot->field->description))
    g_string_append_printf (question->text, "%s: %s.\n", slot->field->title,
                            slot->field->description);
  if (!rv_text_is_blank (slot->field->guideline))
    g_string_append_printf (question->text, "Guideline: %s\n", slot->field->guideline);
  g_string_append_printf (question->text, "Question: Which value does the page show for %s?\n",
                          name);
  return question;
}

static RvQuestion *
ask_value (const Guide *guide, const RvIssue *issue, const RvSlot *slot)
{
  g_autofree char *name = rv_slot_key (slot);
  g_autofree char *key = g_strdup_printf ("value %d %s", slot->document->number, name);
  gboolean is_anchored = slot->value->proof.anchored && slot->value->value != NULL;
  gboolean confirms = is_anchored && issue->cause == RV_CAUSE_LOW_CONFIDENCE;
  g_autoptr (GPtrArray) candidates = NULL;
  g_autoptr (GPtrArray) offers = NULL;
  RvQuestion *question;

  if (slot->value->source == RV_SOURCE_PERSON || rv_question_is_in (guide->messages, key) ||
      (confirms ? !rv_safe_fixes_may_confirm (slot) : is_anchored && !slot->field->deducted))
    return NULL;

  candidates = rv_candidates_list (rv_review_get_assessor (guide->review), slot,
                                   confirms ? 0 : RV_SAFE_FIXES_CANDIDATES);
  offers = list_offers (guide->review, slot, candidates);
  if (offers->len == 0 && !confirms)
    return NULL;

  question = open_value_question (guide, key, slot, offers);
  if (confirms)
    offer_value (guide, question, slot, NULL, &slot->value->proof);
  for (guint i = 0; i < offers->len; i++)
    offer_value (guide, question, slot, ((RvCandidate *) offers->pdata[i])->value,
                 &((RvCandidate *) offers->pdata[i])->proof);
  add_finding (question, "none", "the page shows no such value", issue, RV_FINDING_UNRESOLVED,
               rv_comment_gettext (guide->transaction->config,
                                   "The model took none of the values on offer."));
  return question;
}

static RvDocument *
get_document (const Guide *guide, int number)
{
  return rv_transaction_get_document (guide->transaction, number, NULL);
}

static gboolean
find_slot (const Guide *guide, const RvIssue *issue, guint index, RvSlot *slot)
{
  const RvFieldRef *field =
      index < issue->fields->len ? &g_array_index (issue->fields, RvFieldRef, index) : NULL;

  return field != NULL &&
         rv_document_find_slot (get_document (guide, field->document), field->name, slot, NULL);
}

static RvQuestion *
open_issue_question (const Guide *guide, const char *key, const char *title, const RvIssue *issue)
{
  g_autoptr (GArray) places = places_new (issue->place);
  RvQuestion *question;
  RvSlot slot;

  for (guint i = 0; find_slot (guide, issue, i, &slot); i++)
    if (slot.document->number == issue->document &&
        (slot.row == NULL || issue->cause == RV_CAUSE_EXTRA_ROW))
      g_array_append_val (places, slot.value->proof.place);

  question = open_question (guide, key, title, get_document (guide, issue->document), places);
  state_issue (question, issue);
  return question;
}

static RvQuestion *
ask_row (const Guide *guide, const RvIssue *issue)
{
  g_autofree char *key = g_strconcat ("row ", issue->id, NULL);
  gboolean is_missing = issue->cause == RV_CAUSE_MISSING_ROW;
  JsonObject *arguments = NULL;
  RvQuestion *question;
  RvSlot slot;

  if (rv_question_is_in (guide->messages, key))
    return NULL;
  if (is_missing)
    arguments = rv_safe_fixes_write_row (guide->review, issue);
  else if (find_slot (guide, issue, 0, &slot))
    arguments = rv_safe_fixes_write_deletion (guide->review, &slot);
  if (arguments == NULL)
    return NULL;

  question = open_issue_question (guide, key,
                                  is_missing ? _ ("Asked whether the table lacks a row.")
                                             : _ ("Asked whether the table has a row too many."),
                                  issue);
  g_string_append (question->text, "Question: What makes the table agree with the page?\n");
  if (is_missing)
    rv_question_add_choice (question, "add", "add the printed row", "insert_row", arguments);
  else
    rv_question_add_choice (question, "delete", "delete the extra row", "delete_row", arguments);
  add_finding (
      question, "none", "the table is right as it is", issue, RV_FINDING_UNRESOLVED,
      rv_comment_gettext (guide->transaction->config, "The model left the table as it is."));
  return question;
}

static RvQuestion *
ask_remedy (const Guide *guide, const RvIssue *issue)
{
  RvDocument *document = get_document (guide, issue->document);
  g_autoptr (GArray) omissions = NULL;
  RvQuestion *question = NULL;
  RvSlot slot;

  if (issue->cause == RV_CAUSE_MISSING_ROW || issue->cause == RV_CAUSE_EXTRA_ROW)
    return ask_row (guide, issue);

  for (guint i = 0; question == NULL && find_slot (guide, issue, i, &slot); i++)
    question = ask_value (guide, issue, &slot);
  if (question != NULL || issue->cause != RV_CAUSE_RULE || document == NULL)
    return question;

  omissions = rv_candidates_find_omissions (rv_review_get_assessor (guide->review), document);
  for (guint i = 0; question == NULL && i < omissions->len; i++)
    question = ask_value (guide, issue, &g_array_index (omissions, RvSlot, i));
  return question;
}

static gboolean
has_row_issue (const Guide *guide, int document)
{
  for (guint i = 0; i < guide->transaction->issues->len; i++)
    {
      const RvIssue *issue = guide->transaction->issues->pdata[i];

      if (issue->document == document &&
          (issue->cause == RV_CAUSE_MISSING_ROW || issue->cause == RV_CAUSE_EXTRA_ROW))
        return TRUE;
    }
  return FALSE;
}

/* Asks whether the document itself is wrong. That is only possible if every value and row of the
 * rule was found in its place on the page. */
static RvQuestion *
ask_blame (const Guide *guide, const RvIssue *issue)
{
  g_autofree char *key = g_strconcat ("blame ", issue->id, NULL);
  RvQuestion *question;
  RvSlot slot;

  if (issue->cause != RV_CAUSE_RULE || rv_question_is_in (guide->messages, key) ||
      has_row_issue (guide, issue->document))
    return NULL;
  for (guint i = 0; find_slot (guide, issue, i, &slot); i++)
    if (slot.value->text != NULL && !slot.value->proof.anchored)
      return NULL;

  question =
      open_issue_question (guide, key, _ ("Asked whether the document itself is wrong."), issue);
  g_string_append (question->text, "Question: Does the page itself print these values?\n");
  add_finding (question, "yes", "so the document is wrong", issue, RV_FINDING_DEFECT,
               rv_comment_gettext (guide->transaction->config, "The page prints these values."));
  add_finding (
      question, "no", "something was misread", issue, RV_FINDING_UNRESOLVED,
      rv_comment_gettext (guide->transaction->config, "The model could not tell what is wrong."));
  return question;
}

/* Values that the page contradicts come first, since they are what usually breaks a rule. */
static RvQuestion *
ask_about_issues (const Guide *guide)
{
  GPtrArray *issues = guide->transaction->issues;
  RvQuestion *question = NULL;

  for (int pass = 0; pass < 3; pass++)
    for (guint i = 0; question == NULL && i < issues->len; i++)
      {
        const RvIssue *issue = issues->pdata[i];

        if (issue->person_only || issue->cause == RV_CAUSE_UNPROVEN)
          continue;
        if (pass == 2)
          question = ask_blame (guide, issue);
        else if (pass == (issue->cause == RV_CAUSE_RULE || issue->cause == RV_CAUSE_MISSING_ROW))
          question = ask_remedy (guide, issue);
      }
  return question;
}

static char *
write_comment (const Guide *guide, JsonArray *changes)
{
  int n_confirmed = 0;

  for (guint i = 0; i < rv_json_length (changes); i++)
    n_confirmed +=
        g_strcmp0 (rv_json_string (rv_json_object_at (changes, i), "operation"), "confirm") == 0;
  return rv_safe_fixes_write_comment (guide->review,
                                      N_ ("The model was guided with closed questions."),
                                      (int) rv_json_length (changes) - n_confirmed, n_confirmed);
}

/* A guided model may not accept while an issue is open, since it cannot judge which one is
 * harmless. Nor may it accept after a checker found fault, since it has no means to mend that. */
static RvQuestion *
ask_decision (const Guide *guide, GError **error)
{
  RvProject *project = rv_review_get_project (guide->review);
  GPtrArray *actions = guide->transaction->step->actions;
  GPtrArray *issues = guide->transaction->issues;
  g_autoptr (JsonArray) changes = rv_record_read_changes (project, guide->transaction, error);
  g_autoptr (RvDecision) returned =
      changes != NULL ? rv_decisions_get (project, guide->transaction->visit, error) : NULL;
  g_autofree char *comment = write_comment (guide, changes);
  gboolean was_faulted = returned != NULL && returned->feedback != NULL;
  RvQuestion *question;

  if (returned == NULL)
    return NULL;

  question = open_question (guide, "decision", _ ("Asked for the decision."), NULL, NULL);

  /* The instructions may refer to any value, so the model is shown all of them. */
  if (!rv_text_is_blank (rv_step_get_string (guide->transaction->step, "instructions")) ||
      actions->len > 2)
    for (guint i = 0; i < guide->transaction->documents->len; i++)
      rv_brief_write_document (question->text, guide->transaction->documents->pdata[i]);
  for (guint i = 0; i < MIN (issues->len, MAX_CHOICES); i++)
    state_issue (question, issues->pdata[i]);
  if (issues->len == 0 && !was_faulted)
    g_string_append (question->text, "The values agree with the page, and no issue is open.\n");
  if (was_faulted)
    g_string_append_printf (question->text, "%s\n", returned->feedback);
  g_string_append (question->text, "Question: What is your decision?\n");

  for (guint i = issues->len > 0 || was_faulted; i < actions->len; i++)
    {
      const RvAction *action = actions->pdata[i];
      JsonObject *arguments = json_object_new ();

      json_object_set_string_member (arguments, "action", action->id);
      json_object_set_string_member (arguments, "comment", comment);
      rv_question_add_choice (question, action->id,
                              rv_text_is_blank (action->use_when) ? action->title
                                                                  : action->use_when,
                              "decide", arguments);
    }
  return question;
}

RvQuestion *
rv_guided_review_next_question (const RvConversation *conversation, GError **error)
{
  RvReview *review = conversation->context->review;
  g_autoptr (GString) opening = g_string_new (NULL);
  Guide guide = { review, rv_review_get_transaction (review), conversation->run->messages,
                  opening };
  const char *instructions = rv_step_get_string (guide.transaction->step, "instructions");
  g_autofree char *note = NULL;
  RvQuestion *question = NULL;

  if (!rv_text_is_blank (instructions))
    g_string_append_printf (opening, "# Instructions for this step\n%s\n", instructions);
  if (!rv_review_read_pages (review, error) ||
      !rv_lesson_digest_write (opening, review, MAX_LESSON_BYTES, &note, error))
    return NULL;
  if (opening->len > 0)
    g_string_append_c (opening, '\n');

  /* The last turn is kept for the decision. */
  if (conversation->run->n_calls + 1 >= conversation->max_turns)
    return ask_decision (&guide, error);

  /* A value is offered only after OCR has read it on the page. */
  do
    {
      g_clear_pointer (&question, rv_question_free);
      question = ask_about_issues (&guide);
    }
  while (rv_review_gather (review));
  return question != NULL ? question : ask_decision (&guide, error);
}
