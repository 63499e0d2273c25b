/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

#include "core/rv-language.h"
#include "evidence/rv-account-clauses.h"

/* A note that is added to a document overrides what its labels and sums still bear out. */

static void
raise_amended (RvAssessment *assessment, const RvSlot *slot, const RvPhrase *note,
               const RvSpan *other)
{
  g_autofree char *subject = g_strconcat (slot->field->name, "@amended", NULL);
  RvIssue *issue =
      rv_assessment_raise (assessment, slot->document, subject, RV_ISSUE_ERROR, RV_CAUSE_MISPLACED,
                           rv_message_new (RV_MESSAGE_AMENDED, RV_ARG_TEXT (slot->field->title),
                                           RV_ARG_TEXT (note->text), RV_ARG_TEXT (other->words)));

  issue->person_only = TRUE;
  rv_assessment_name_slot (assessment, issue, slot);
  rv_issue_set_place (issue, rv_span_place (other));
}

/* Whether @field, which is nullable, has a value that no person has entered. */
static gboolean
find_slot (RvDocument *document, const RvField *field, RvSlot *slot)
{
  return field != NULL && rv_document_get_slot (document, field->name, slot) &&
         slot->value->value != NULL && slot->value->source != RV_SOURCE_PERSON;
}

/* Nothing but the note tells the new account from the old, and forgers write such notes too. */
static void
check_account (RvAssessment *assessment, RvEvidence *evidence, const RvSlot *slot)
{
  static GRegex *changed;
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;
  GPtrArray *accounts = rv_spans_list (rv_evidence_get_spans (evidence), RV_SPAN_IBAN);
  const RvPhrase *note = NULL;

  rv_languages_regex (&changed, "(?i)(?<!\\pL){{amendments.account}}(?!\\pL)");
  for (guint i = 0; accounts->len > 1 && i < phrases->len && note == NULL; i++)
    if (g_regex_match (changed, ((RvPhrase *) phrases->pdata[i])->text, 0, NULL))
      note = phrases->pdata[i];

  for (guint i = 0; note != NULL && i < accounts->len; i++)
    if (!rv_span_shows (accounts->pdata[i], slot->field, slot->value->value) &&
        rv_account_clause_read (evidence, slot->field, accounts->pdata[i]) <= RV_ACCOUNT_DOUBTFUL)
      {
        raise_amended (assessment, slot, note, accounts->pdata[i]);
        return;
      }
}

/* The first amount on the line of @note, from its byte @start on. Nullable. */
static const RvSpan *
find_amount_after (RvEvidence *evidence, const RvPhrase *note, int start)
{
  for (guint i = 0; i < note->line->phrases->len; i++)
    {
      const RvPhrase *phrase = note->line->phrases->pdata[i];
      GPtrArray *numbers =
          rv_spans_in_phrase (rv_evidence_get_spans (evidence), phrase, RV_SPAN_NUMBER);

      for (guint j = 0; j < numbers->len; j++)
        {
          const RvSpan *number = numbers->pdata[j];

          if (rv_span_looks_like_money (number) &&
              (phrase == note ? number->match.start >= start : phrase->box.left > note->box.left))
            return number;
        }
    }
  return NULL;
}

/* A corrected net amount or amount due is no other total, as long as the document has it. */
static gboolean
is_extracted (RvDocument *document, const RvSpan *amount)
{
  for (guint i = 0; i < document->fields->len; i++)
    {
      RvSlot slot = rv_document_slot_at (document, i);

      if (slot.field->type == RV_TYPE_AMOUNT && slot.value->value != NULL &&
          rv_span_shows (amount, slot.field, slot.value->value))
        return TRUE;
    }
  return FALSE;
}

static void
check_total (RvAssessment *assessment, RvEvidence *evidence, const RvSlot *slot)
{
  static GRegex *corrected;
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;

  rv_languages_regex (&corrected, "(?i)(?<!\\pL){{amendments.total}}(?!\\pL)");
  for (guint i = 0; i < phrases->len; i++)
    {
      const RvPhrase *phrase = phrases->pdata[i];
      g_autoptr (GMatchInfo) match = NULL;
      const RvSpan *amount = NULL;
      int end;

      if (g_regex_match (corrected, phrase->text, 0, &match) &&
          g_match_info_fetch_pos (match, 0, NULL, &end))
        amount = find_amount_after (evidence, phrase, end);
      if (amount != NULL && !is_extracted (slot->document, amount))
        {
          raise_amended (assessment, slot, phrase, amount);
          return;
        }
    }
}

void
rv_check_amendments (RvAssessment *assessment, const RvComparison *comparison)
{
  RvDocument *document = comparison->document;
  RvSlot slot;

  if (find_slot (document, rv_class_find_field_of_type (document->klass, RV_TYPE_IBAN), &slot))
    check_account (assessment, comparison->evidence, &slot);

  /* A credit note may well name the total that is left of its invoice. */
  if (rv_document_get_kind (document) != RV_KIND_CREDIT_NOTE &&
      find_slot (document, rv_class_get_total (document->klass), &slot))
    check_total (assessment, comparison->evidence, &slot);
}
