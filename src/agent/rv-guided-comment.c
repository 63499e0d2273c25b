/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-guided-comment.h"

#include <glib/gi18n.h>

#include "agent/rv-pre-checks.h"
#include "agent/rv-safe-fixes.h"
#include "agent/rv-statements.h"
#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "core/rv-mention.h"
#include "core/rv-text.h"

#define MAX_COMMENT 300
#define MAX_FACTS 3 /* of the changes, and of the issues */

#define FIGURE "\\d+(?:[.,/-]\\d+)*|\\p{Sc}"

/* A full stop after a digit may end an ordinal, as in “4. März”. */
#define SENTENCE_END "(?<=[^\\d][.!?]|\\d\\d\\d[.!?]|[.,/-]\\d\\d[.!?])\\s+(?=[^\\p{Ll}\\d])"

/* Whether each figure and currency sign of @sentence is one of @facts, in some spelling. */
static gboolean
has_known_figures (const char *sentence, const char *facts)
{
  static GRegex *figure;
  g_autoptr (GMatchInfo) info = NULL;

  for (g_regex_match (rv_text_regex (&figure, FIGURE), sentence, 0, &info);
       g_match_info_matches (info); g_match_info_next (info, NULL))
    {
      g_autofree char *digits = g_match_info_fetch (info, 0);
      g_autofree char *other_amount = NULL;
      g_autofree char *other_date = NULL;
      g_autofree char *amount =
          rv_normalize (RV_TYPE_AMOUNT, digits, (RvConventions){ 0 }, &other_amount);
      g_autofree char *date =
          rv_normalize (RV_TYPE_DATE, digits, (RvConventions){ 0 }, &other_date);

      if (strstr (facts, digits) == NULL && !rv_text_mentions (facts, RV_TYPE_AMOUNT, amount) &&
          !rv_text_mentions (facts, RV_TYPE_DATE, date) &&
          !rv_text_mentions (facts, RV_TYPE_DATE, other_date))
        return FALSE;
    }
  return TRUE;
}

static gboolean
passes_pre_checks (RvReview *review, JsonArray *changes, char *sentence)
{
  g_autoptr (GPtrArray) findings = rv_findings_from_json (NULL);
  RvDecision decision = { .comment = sentence, .findings = findings };
  g_autoptr (GArray) failures = rv_pre_checks_run (
      &(RvAgentWork){ .review = review, .decision = &decision, .changes = changes });

  return failures->len == 0;
}

/* The pre-checks mind that only of an error. */
static gboolean
denies_open_issue (const RvTransaction *transaction, const char *sentence)
{
  g_autoptr (GArray) statements = rv_statements_read (sentence, transaction);

  for (guint i = 0; i < statements->len; i++)
    if (g_array_index (statements, RvStatement, i).kind == RV_STATEMENT_SETTLED_ALL)
      return transaction->issues->len > 0;
  return FALSE;
}

static gboolean
is_borne_out (RvReview *review, JsonObject *answer, char *sentence)
{
  return g_regex_match_simple ("[.!?。][”“»\"]?$", sentence, 0, 0) &&
         has_known_figures (sentence, rv_json_string (answer, "facts")) &&
         !denies_open_issue (rv_review_get_transaction (review), sentence) &&
         passes_pre_checks (review, rv_json_array (answer, "changes"), sentence);
}

/* The arguments have the app's own comment, which stays if nothing of the model's does. */
static gboolean
take_comment (JsonObject *answer, gpointer review)
{
  static GRegex *end;
  const char *written = rv_json_string (rv_json_object (answer, "written"), "comment");
  g_auto (GStrv) sentences =
      g_regex_split (rv_text_regex (&end, SENTENCE_END), written != NULL ? written : "", 0);
  g_autoptr (GString) kept = g_string_new (NULL);

  for (guint i = 0; sentences[i] != NULL; i++)
    if (is_borne_out (review, answer, sentences[i]))
      g_string_append_printf (kept, "%s ", sentences[i]);
    else
      {
        json_object_set_string_member (answer, "text", written);
        json_object_set_string_member (
            answer, "note", _ ("What the record does not bear out was left out of the comment."));
      }

  if (kept->len > 0)
    json_object_set_string_member (
        rv_json_object (answer, "arguments"), "comment",
        g_strchomp (g_string_append (kept, rv_json_string (answer, "ending"))->str));
  json_object_remove_member (answer, "changes");
  return TRUE;
}

static gboolean
agrees_with_blind_reading (const RvValue *value)
{
  for (guint i = 0; value->witnesses != NULL && i < value->witnesses->len; i++)
    {
      const RvWitnessRecord *witness = &g_array_index (value->witnesses, RvWitnessRecord, i);

      if (g_str_equal (witness->kind, "blind_reading"))
        return !witness->is_against && value->proof.anchored;
    }
  return FALSE;
}

/* A model that is given no work to tell of makes some up. */
static void
write_readings (const RvGuide *guide, GString *text)
{
  GPtrArray *documents = guide->transaction->documents;
  guint n_written = 0;

  for (guint i = 0; i < documents->len; i++)
    for (guint j = 0; j < ((RvDocument *) documents->pdata[i])->fields->len; j++)
      {
        RvSlot slot = rv_document_slot_at (documents->pdata[i], j);
        g_autofree char *value = NULL;

        if (!agrees_with_blind_reading (slot.value) || n_written++ >= MAX_FACTS)
          continue;

        value = rv_guide_shorten (slot.value->value);
        g_string_append_printf (text, "A second reading of the page agreed that %s is %s.\n",
                                slot.field->title, value);
      }
}

static void
write_facts (const RvGuide *guide, GString *text, JsonArray *changes, const RvAction *action)
{
  GPtrArray *issues = guide->transaction->issues;

  for (guint i = 0; i < MIN (rv_json_length (changes), MAX_FACTS); i++)
    {
      JsonObject *change = rv_json_object_at (changes, i);
      g_autofree char *whole = g_strjoin (". ", rv_json_string (change, "sentence"),
                                          rv_json_string (change, "reason"), NULL);
      g_autofree char *fact = rv_guide_shorten (whole);

      g_string_append_printf (text, "Your work: %s\n", fact);
    }
  if (rv_json_length (changes) > MAX_FACTS)
    g_string_append_printf (text, "You made %u changes in all.\n", rv_json_length (changes));
  if (rv_json_length (changes) == 0)
    write_readings (guide, text);

  for (guint i = 0; i < MIN (issues->len, MAX_FACTS); i++)
    rv_guide_write_issue (guide, text, issues->pdata[i]);
  if (g_str_equal (action->id, "accept"))
    g_string_append (text, "You accepted the document, since its values match the pages.\n");
  else if (g_str_equal (action->id, "reject"))
    g_string_append (text, "You rejected the document, for a person to check.\n");
  else
    g_string_append_printf (text, "You sent the document to %s. The reason: %s\n", action->title,
                            action->use_when);
}

/* Why a person gets the document is the app's to say, whatever the model writes. */
static char *
write_ending (const RvGuide *guide, const char *for_person)
{
  const RvConfig *config = guide->transaction->config;
  guint n_issues = guide->transaction->issues->len;

  if (n_issues > 0)
    return g_strdup_printf (rv_comment_ngettext (config, "%u issue is left for a person.",
                                                 "%u issues are left for a person.", n_issues),
                            n_issues);
  if (for_person != NULL)
    return g_strdup_printf (
        /* Translators: %s is a field */
        rv_comment_gettext (config, "Only the model’s judgement speaks for %s."), for_person);
  return g_strdup ("");
}

static char *
write_fallback (const RvGuide *guide, JsonArray *changes, const char *ending)
{
  g_autofree char *summary = NULL;
  int n_confirmed = 0;

  for (guint i = 0; i < rv_json_length (changes); i++)
    n_confirmed +=
        g_strcmp0 (rv_json_string (rv_json_object_at (changes, i), "operation"), "confirm") == 0;
  summary = rv_safe_fixes_write_comment (guide->review,
                                         N_ ("The model was guided with closed questions."),
                                         (int) rv_json_length (changes) - n_confirmed, n_confirmed);
  return g_strchomp (
      g_strjoin (" ", summary, g_str_has_suffix (summary, ending) ? NULL : ending, NULL));
}

RvQuestion *
rv_guided_comment_ask (const RvGuide *guide, const RvAction *action, const char *for_person,
                       GError **error)
{
  g_autoptr (JsonArray) changes =
      rv_record_read_changes (rv_review_get_project (guide->review), guide->transaction, error);
  g_autofree char *ending = write_ending (guide, for_person);
  g_autofree char *fallback = write_fallback (guide, changes, ending);
  JsonObject *arguments;
  JsonObject *call;
  RvQuestion *question;

  if (changes == NULL)
    return NULL;

  arguments = json_object_new ();
  json_object_set_string_member (arguments, "action", action->id);
  json_object_set_string_member (arguments, "comment", fallback);
  question = rv_question_new_open ("comment", _ ("Asked for the comment."), "decide", arguments);
  write_facts (guide, question->text, changes, action);

  call = rv_question_get_call (question);
  json_object_set_string_member (call, "facts", question->text->str);
  json_object_set_string_member (call, "ending", ending);
  json_object_set_array_member (call, "changes", g_steal_pointer (&changes));

  g_string_append_printf (
      question->text,
      "Task: Tell a colleague in two short sentences, in %s, what you did and why. Use only these facts.\n",
      rv_comment_language_get_name (guide->transaction->config));
  rv_question_add_text (question, "comment", MAX_COMMENT);
  question->finish = take_comment;
  question->finish_data = guide->review;
  return question;
}
