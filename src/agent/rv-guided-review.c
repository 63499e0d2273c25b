/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-guided-review.h"

#include <glib/gi18n.h>

#include "agent/rv-brief.h"
#include "agent/rv-guided-catalog.h"
#include "agent/rv-guided-decision.h"
#include "agent/rv-guided-lessons.h"
#include "agent/rv-safe-fixes.h"
#include "core/rv-comment-language.h"
#include "core/rv-json.h"

#define MAX_CHOICES 4

static GArray *
places_new (RvPlace first)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (RvPlace)), &first, 1);
}

/* A hurried run does what Page check would do, without asking. */
static void
offer_to_decline (const RvGuide *guide, RvQuestion *question, const char *meaning,
                  const RvIssue *issue, const char *reason)
{
  if (!guide->is_hurried)
    rv_guide_add_finding (question, "none", meaning, issue, RV_FINDING_UNRESOLVED, reason);
}

/* Where several values are borne out, a label alone is no reason to take one. If that leaves more
 * than one, nothing but the model would tell them apart. */
static GPtrArray *
list_offers (const RvGuide *guide, const RvSlot *slot, GPtrArray *candidates)
{
  const RvCandidate *sure = rv_safe_fixes_find_sure (guide->review, slot, candidates);
  GPtrArray *offers = g_ptr_array_new ();

  if (sure != NULL)
    g_ptr_array_add (offers, (gpointer) sure);
  for (guint i = 0; i < candidates->len && offers->len < MAX_CHOICES && !guide->is_hurried; i++)
    {
      RvCandidate *candidate = candidates->pdata[i];

      if (candidate != sure && candidate->is_borne_out && candidate->certain &&
          g_strcmp0 (candidate->value, slot->value->value) != 0 && candidate->breaks->len == 0 &&
          (candidate->mends->len > 0 || candidate->is_respelling) &&
          rv_safe_fixes_may_replace (guide->review, slot, candidates, candidate))
        g_ptr_array_add (offers, candidate);
    }

  if (offers->len > 1 && !guide->is_qualified)
    g_ptr_array_set_size (offers, sure != NULL ? 1 : 0);
  for (guint i = offers->len; i-- > 0;)
    if (!rv_guided_catalog_admits (guide, slot->field, ((RvCandidate *) offers->pdata[i])->value))
      g_ptr_array_remove_index (offers, i);
  return offers;
}

static JsonObject *
offer_value (const RvGuide *guide, RvQuestion *question, const RvSlot *slot, const char *value,
             const RvProof *proof)
{
  g_autofree char *words = rv_guide_shorten (proof->words);
  g_autofree char *meaning = proof->label != NULL
                                 ? g_strdup_printf ("printed as %s, at %s", words, proof->label)
                                 : g_strdup_printf ("printed as %s", words);

  return rv_question_add_choice (question, value != NULL ? value : slot->value->value, meaning,
                                 value != NULL ? "set_field" : "confirm_field",
                                 rv_safe_fixes_write_value (guide->review, slot, value, proof));
}

/* A value from the wrong place comes of the layout, and will come again. */
static void
note_mix_up (const RvGuide *guide, JsonObject *choice, const RvSlot *slot, const RvProof *right)
{
  g_autofree char *fact = NULL;

  if (slot->row != NULL || slot->value->proof.place.page == 0 || right->label == NULL)
    return;

  fact = g_strdup_printf (
      /* Translators: a field, and a label on the page */
      rv_comment_gettext (guide->transaction->config,
                          "%s was taken from the wrong place. The right value stands at “%s”."),
      slot->field->title, right->label);
  rv_guided_lessons_note (choice, slot->document, slot->field->title, fact);
}

static RvQuestion *
open_value_question (const RvGuide *guide, const char *key, const RvSlot *slot, GPtrArray *offers,
                     GPtrArray *lessons)
{
  g_autoptr (GArray) places = places_new (slot->value->proof.place);
  g_autofree char *name = rv_slot_title (slot);
  g_autofree char *title = g_strdup_printf (_ ("Asked which value the page shows for %s."), name);
  RvQuestion *question = rv_guide_open_question (guide, key, title);

  for (guint i = 0; i < offers->len; i++)
    g_array_append_val (places, ((RvCandidate *) offers->pdata[i])->proof.place);

  rv_brief_quote_around (question->text, guide->review, slot->document, places);
  rv_guide_write_field (question->text, slot->field);
  rv_guided_lessons_read (question, lessons);
  g_string_append_printf (question->text, "Question: Which value does the page show for %s?\n",
                          name);
  return question;
}

/* The question comes again if other changes have given the slot another first offer. */
static char *
write_value_key (const RvSlot *slot, GPtrArray *offers)
{
  g_autofree char *name = rv_slot_key (slot);

  return g_strdup_printf ("value %d %s %s", slot->document->number, name,
                          offers->len > 0 ? ((RvCandidate *) offers->pdata[0])->value : "");
}

static RvQuestion *
ask_value (const RvGuide *guide, const RvIssue *issue, const RvSlot *slot)
{
  gboolean is_anchored = slot->value->proof.anchored && slot->value->value != NULL;
  gboolean confirms = is_anchored && issue->cause == RV_CAUSE_LOW_CONFIDENCE;
  g_autoptr (GPtrArray) candidates = NULL;
  g_autoptr (GPtrArray) offers = NULL;
  g_autoptr (GPtrArray) lessons = NULL;
  g_autofree char *key = NULL;
  RvQuestion *question;

  if (slot->value->source == RV_SOURCE_PERSON ||
      (confirms ? !rv_safe_fixes_may_confirm (slot) : is_anchored && !slot->field->deducted))
    return NULL;

  candidates = rv_candidates_list (rv_review_get_assessor (guide->review), slot,
                                   confirms ? 0 : RV_SAFE_FIXES_CANDIDATES);
  offers = list_offers (guide, slot, candidates);
  key = write_value_key (slot, offers);
  if ((offers->len == 0 && !confirms) || rv_question_is_in (guide->messages, key))
    return NULL;

  lessons = guide->is_hurried ? g_ptr_array_new ()
                              : rv_guided_lessons_find (guide, slot->document, slot->field->title);
  question = open_value_question (guide, key, slot, offers, lessons);
  if (confirms)
    rv_guided_lessons_name (offer_value (guide, question, slot, NULL, &slot->value->proof), lessons,
                            slot->value->proof.label);
  for (guint i = 0; i < offers->len; i++)
    {
      const RvCandidate *offer = offers->pdata[i];
      JsonObject *choice = offer_value (guide, question, slot, offer->value, &offer->proof);

      /* A misread character is chance, about which no lesson has anything to say. */
      if (slot->value->text != NULL && slot->value->proof.place.page == 0)
        continue;
      rv_guided_lessons_name (choice, lessons,
                              offer->proof.label != NULL ? offer->proof.label : offer->value);
      note_mix_up (guide, choice, slot, &offer->proof);
    }

  /* What a sign stands for, the app knows better than a small model. */
  if (slot->field->type != RV_TYPE_CURRENCY)
    offer_to_decline (guide, question, "the page shows no such value", issue,
                      rv_comment_gettext (guide->transaction->config,
                                          "The model took none of the values on offer."));
  return question;
}

static RvQuestion *
open_issue_question (const RvGuide *guide, const char *key, const char *title, const RvIssue *issue)
{
  const RvDocument *document = rv_guide_get_document (guide, issue->document);
  g_autoptr (GArray) places = places_new (issue->place);
  RvQuestion *question = rv_guide_open_question (guide, key, title);
  RvSlot slot;

  for (guint i = 0; rv_guide_find_slot (guide, issue, i, &slot); i++)
    if (slot.document == document && (slot.row == NULL || issue->cause == RV_CAUSE_EXTRA_ROW))
      g_array_append_val (places, slot.value->proof.place);

  if (document != NULL)
    rv_brief_quote_around (question->text, guide->review, document, places);
  rv_guide_write_issue (guide, question->text, issue);
  return question;
}

static RvQuestion *
ask_row (const RvGuide *guide, const RvIssue *issue)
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
  else if (!guide->is_hurried && rv_guide_find_slot (guide, issue, 0, &slot))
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
  offer_to_decline (
      guide, question, "the table is right as it is", issue,
      rv_comment_gettext (guide->transaction->config, "The model left the table as it is."));
  return question;
}

static RvQuestion *
ask_remedy (const RvGuide *guide, const RvIssue *issue)
{
  RvDocument *document = rv_guide_get_document (guide, issue->document);
  g_autoptr (GArray) omissions = NULL;
  RvQuestion *question = NULL;
  RvSlot slot;

  if (issue->cause == RV_CAUSE_MISSING_ROW || issue->cause == RV_CAUSE_EXTRA_ROW)
    return ask_row (guide, issue);

  for (guint i = 0; question == NULL && rv_guide_find_slot (guide, issue, i, &slot); i++)
    question = ask_value (guide, issue, &slot);
  if (question != NULL || issue->cause != RV_CAUSE_RULE || document == NULL)
    return question;

  omissions = rv_candidates_find_omissions (rv_review_get_assessor (guide->review), document);
  for (guint i = 0; question == NULL && i < omissions->len; i++)
    question = ask_value (guide, issue, &g_array_index (omissions, RvSlot, i));
  return question;
}

static gboolean
follows_from_values (const RvIssue *issue)
{
  return issue->cause == RV_CAUSE_RULE || issue->cause == RV_CAUSE_MISSING_ROW;
}

static RvQuestion *
ask_about_value (const RvGuide *guide, const RvIssue *issue)
{
  return follows_from_values (issue) ? NULL : ask_remedy (guide, issue);
}

static RvQuestion *
ask_about_rule (const RvGuide *guide, const RvIssue *issue)
{
  return follows_from_values (issue) ? ask_remedy (guide, issue) : NULL;
}

static gboolean
has_row_issue (const RvGuide *guide, int document)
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
ask_blame (const RvGuide *guide, const RvIssue *issue)
{
  const RvConfig *config = guide->transaction->config;
  g_autofree char *key = g_strconcat ("blame ", issue->id, NULL);
  RvQuestion *question;
  RvSlot slot;

  if (issue->cause != RV_CAUSE_RULE || rv_question_is_in (guide->messages, key) ||
      has_row_issue (guide, issue->document))
    return NULL;
  for (guint i = 0; rv_guide_find_slot (guide, issue, i, &slot); i++)
    if (slot.value->text != NULL && !slot.value->proof.anchored)
      return NULL;

  question =
      open_issue_question (guide, key, _ ("Asked whether the document itself is wrong."), issue);
  if (rv_guide_find_slot (guide, issue, 0, &slot))
    rv_guided_catalog_quote (guide, question, issue, &slot);
  g_string_append (question->text, "Question: Does the page itself print these values?\n");
  rv_guide_add_finding (question, "yes", "the lines above have them", issue, RV_FINDING_DEFECT,
                        rv_comment_gettext (config, "The page prints these values."));
  rv_guide_add_finding (question, "no", "something was misread", issue, RV_FINDING_UNRESOLVED,
                        rv_comment_gettext (config, "The model could not tell what is wrong."));
  return question;
}

static RvQuestion *
ask_about_issues (const RvGuide *guide)
{
  /* Values that the page contradicts come first, since they are what usually breaks a rule. */
  static const struct
  {
    RvQuestion *(*ask) (const RvGuide *guide, const RvIssue *issue);
    gboolean needs_model;
  } passes[] = { { ask_about_value, FALSE },
                 { ask_about_rule, FALSE },
                 { rv_guided_catalog_ask, TRUE },
                 { ask_blame, TRUE } };
  GPtrArray *issues = guide->transaction->issues;
  RvQuestion *question = NULL;

  for (gsize pass = 0; pass < G_N_ELEMENTS (passes); pass++)
    for (guint i = 0; question == NULL && i < issues->len; i++)
      {
        const RvIssue *issue = issues->pdata[i];

        if (!issue->person_only && issue->cause != RV_CAUSE_UNPROVEN &&
            !(guide->is_hurried && passes[pass].needs_model))
          question = passes[pass].ask (guide, issue);
      }
  return question;
}

RvQuestion *
rv_guided_review_next_question (const RvConversation *conversation, GError **error)
{
  g_auto (RvGuide) guide = { NULL };
  RvQuestion *question = NULL;

  if (!rv_guide_init (&guide, conversation, error))
    return NULL;

  /* A value is offered only after OCR has read it on the page. */
  do
    {
      g_clear_pointer (&question, rv_question_free);
      question = ask_about_issues (&guide);
    }
  while (rv_review_gather (guide.review));
  return question != NULL ? question : rv_guided_decision_ask (&guide, error);
}
