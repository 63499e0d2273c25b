/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-checks.h"

#include <glib/gi18n.h>

#include "review/rv-arithmetic.h"
#include "review/rv-catalog-sources.h"

typedef struct
{
  RvReview *review;
  const RvComparison *comparison;
  GArray *results;
  GPtrArray *issues;
  const RvSlot *slot;
  const char *title;
} Check;

G_GNUC_PRINTF (4, 5)
static RvIssue *
raise_issue (const Check *check, RvIssueKind kind, RvCause cause, const char *format, ...)
{
  g_autofree char *key = rv_slot_key (check->slot);
  g_autofree char *message = NULL;
  RvIssue *issue;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);

  issue = rv_issue_new (kind, cause, check->slot->document->number, key, "%s", message);
  rv_issue_add_slot (issue, check->slot);
  g_ptr_array_add (check->issues, issue);
  return issue;
}

static void
check_unread (const Check *check)
{
  const char *text = check->slot->value->text;
  g_autofree char *second = NULL;
  g_autofree char *first = rv_comparison_read_slot (check->comparison, check->slot, &second);
  RvSighting sighting;

  if (second == NULL)
    {
      g_autofree char *misfit =
          rv_type_describe_misfit (check->slot->field->type, check->title, text);

      raise_issue (check, RV_ISSUE_ERROR, RV_CAUSE_UNREADABLE, "%s", misfit);
      return;
    }

  sighting = rv_comparison_sight (check->comparison, check->slot, first);

  rv_sighting_to_proof (&sighting, &check->slot->value->proof);
  raise_issue (check, RV_ISSUE_ERROR, RV_CAUSE_AMBIGUOUS,
               _ ("%s: “%s” can be read as %s or as %s."), check->title, text, first, second);
}

static gboolean
check_hidden_text (const Check *check, const RvSighting *sighting)
{
  const char *value = check->slot->value->value;
  g_autoptr (GPtrArray) hidden =
      sighting->span == NULL
          ? rv_evidence_find_hidden (check->comparison->evidence, check->slot->field, value)
          : g_ptr_array_new ();
  RvIssue *issue;

  if (hidden->len > 0)
    {
      issue = raise_issue (check, RV_ISSUE_WARNING, RV_CAUSE_HIDDEN_TEXT,
                           _ ("%s: %s is in the file only as text that cannot be seen."),
                           check->title, value);
      rv_issue_set_place (issue, rv_span_place (hidden->pdata[0]));
    }
  else if (sighting->overprinted)
    {
      issue = raise_issue (
          check, RV_ISSUE_WARNING, RV_CAUSE_HIDDEN_TEXT,
          _ ("%s: the file has two different texts in its place. Check that the page shows %s."),
          check->title, value);
      if (sighting->rival != NULL)
        rv_issue_set_place (issue, rv_span_place (sighting->rival));
    }
  else
    {
      return FALSE;
    }

  issue->person_only = TRUE;
  return TRUE;
}

static void
raise_misplaced (const Check *check, const RvSighting *sighting)
{
  const char *value = check->slot->value->value;
  g_autofree char *rival =
      sighting->rival != NULL ? rv_text_shorten (sighting->rival->words, 80) : NULL;
  RvIssue *issue;

  if (rival == NULL)
    issue = raise_issue (check, RV_ISSUE_WARNING, RV_CAUSE_NOT_SHOWN,
                         _ ("%s: the document does not show %s."), check->title, value);
  else if (sighting->span == NULL)
    issue = raise_issue (check, RV_ISSUE_WARNING, RV_CAUSE_NOT_SHOWN,
                         _ ("%s: the document does not show %s. In its place it has “%s”."),
                         check->title, value, rival);
  else
    issue = raise_issue (check, RV_ISSUE_WARNING, RV_CAUSE_MISPLACED,
                         _ ("%s: %s is from elsewhere in the document. In its place it has “%s”."),
                         check->title, value, rival);

  if (sighting->rival != NULL)
    rv_issue_set_place (issue, rv_span_place (sighting->rival));
}

/* The extraction chose a reading. That is a guess, unless the document's country agrees. */
static void
check_reading (const Check *check, const RvSighting *sighting)
{
  const RvField *field = check->slot->field;
  g_autofree char *first = rv_span_read (sighting->span, field, FALSE);
  g_autofree char *second = rv_span_read (sighting->span, field, TRUE);

  if (second != NULL && !field->deducted &&
      !rv_evidence_favours (check->comparison->evidence, sighting->span, field,
                            check->slot->value->value))
    raise_issue (check, RV_ISSUE_WARNING, RV_CAUSE_AMBIGUOUS,
                 _ ("%s: “%s” can be read as %s or as %s."), check->title, sighting->span->words,
                 first, second);
}

/* Such as the 30 of "payable in 30 days". */
static gboolean
is_count (const RvSpan *span)
{
  const char *rest = span->phrase->text + span->match.end;

  return !rv_span_looks_like_money (span) && !g_str_equal (span->match.value, "0") &&
         g_unichar_isalpha (g_utf8_get_char (rest + strspn (rest, " ")));
}

/* Whether the amounts by the field's labels add up to a sum that an e-invoice states. */
static gboolean
is_shown_in_parts (const Check *check)
{
  const RvField *field = check->slot->field;
  const RvValue *value = check->slot->value;
  g_autoptr (GPtrArray) parts = NULL;
  RvDecimal stated;
  RvDecimal sum = { 0 };

  if (value->leeway != RV_LEEWAY_SUM || value->source != RV_SOURCE_EXTRACTION ||
      !rv_decimal_parse (value->value, &stated))
    return FALSE;

  parts = rv_comparison_list_anchored (check->comparison, check->slot);
  for (guint i = 0; i < parts->len; i++)
    {
      const RvSpan *span = parts->pdata[i];
      RvDecimal part;

      if (span->overprinted || span->match.other != NULL ||
          !rv_decimal_parse (span->match.value, &part) ||
          !rv_decimal_add (sum, field->deducted ? rv_decimal_abs (part) : part, &sum))
        return FALSE;
    }
  return rv_decimal_compare (sum, field->deducted ? rv_decimal_abs (stated) : stated) == 0;
}

static void
check_evidence (const Check *check, const RvSighting *sighting)
{
  const RvField *field = check->slot->field;

  if ((!sighting->anchored && is_shown_in_parts (check)) || check_hidden_text (check, sighting))
    return;

  if (sighting->span == NULL || sighting->rival != NULL)
    raise_misplaced (check, sighting);
  else if (field->type == RV_TYPE_AMOUNT && check->slot->row == NULL && !sighting->anchored &&
           (is_count (sighting->span) ||
            (field->critical &&
             !rv_arithmetic_bears_out (check->review, check->slot, check->results))))
    raise_issue (check, RV_ISSUE_WARNING, RV_CAUSE_UNSUPPORTED,
                 _ ("%s: %s is on the page, but no label or rule shows that it belongs here."),
                 check->title, check->slot->value->value);
  else if (!sighting->certain && check->slot->value->source == RV_SOURCE_EXTRACTION)
    check_reading (check, sighting);
}

/* Whether @value would fail a sum that now goes unchecked, or stop for a person. */
static gboolean
would_fail (const Check *check, const char *value)
{
  g_autoptr (GArray) results = rv_review_try_value (check->review, check->slot, value);

  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);
      RvOutcome present = result->outcome == RV_OUTCOME_FAILED
                              ? rv_rule_results_find (check->results, result->issue->id)
                              : RV_OUTCOME_FAILED;

      if (present != RV_OUTCOME_FAILED &&
          (result->rule->person_only ||
           (present == RV_OUTCOME_UNCHECKED && check->slot->field->type == RV_TYPE_AMOUNT)))
        return TRUE;
    }
  return FALSE;
}

/* What the page has for an empty slot, if that is one value. */
static char *
read_printed (const Check *check, const RvSlot *slot)
{
  g_autoptr (GPtrArray) printed = rv_comparison_list_anchored (check->comparison, slot);
  g_autofree char *value =
      printed->len > 0 ? rv_span_read (printed->pdata[0], slot->field, FALSE) : NULL;

  for (guint i = 1; i < printed->len && value != NULL; i++)
    if (!rv_span_shows (printed->pdata[i], slot->field, value))
      return NULL;
  return g_steal_pointer (&value);
}

/* A sum may also need a second amount that was left out, such as the rounding. */
static gboolean
fails_in_any_company (const Check *check, const char *value)
{
  g_autoptr (GArray) slots = NULL;
  gboolean fails = would_fail (check, value);

  if (!fails)
    return FALSE;

  slots = rv_document_list_slots (check->slot->document);
  for (guint i = 0; i < slots->len && fails; i++)
    {
      const RvSlot *other = &g_array_index (slots, RvSlot, i);

      if (other->row != NULL || other->value == check->slot->value || other->value->text != NULL ||
          other->field->type != RV_TYPE_AMOUNT)
        continue;
      other->value->value = read_printed (check, other);
      fails = other->value->value == NULL || would_fail (check, value);
      g_clear_pointer (&other->value->value, g_free);
    }
  return fails;
}

static gboolean
hides_a_failure (const Check *check)
{
  g_autofree char *value = read_printed (check, check->slot);
  g_autofree char *opposite = NULL;

  if (value == NULL || !fails_in_any_company (check, value))
    return FALSE;

  opposite = *value == '-' ? g_strdup (value + 1) : g_strconcat ("-", value, NULL);
  return !check->slot->field->deducted || fails_in_any_company (check, opposite);
}

/* Whoever gets an export without the amount due pays the total. */
static gboolean
differs_from_stand_in (const Check *check)
{
  g_autofree char *printed = read_printed (check, check->slot);
  RvSlot other;

  for (char **name = check->slot->field->stand_ins; printed != NULL && *name != NULL; name++)
    if (rv_document_get_slot (check->slot->document, *name, &other) && other.value->value != NULL &&
        !g_str_equal (other.value->value, printed))
      return TRUE;
  return FALSE;
}

/* An empty value raises nothing by itself, so leaving one out must not switch a check off. */
static void
check_omitted (const Check *check)
{
  const RvRow *row = check->slot->row;
  g_autoptr (GPtrArray) printed = row == NULL || check->slot->field == row->table->amount
                                      ? rv_comparison_list_anchored (check->comparison, check->slot)
                                      : g_ptr_array_new ();

  /* What stands in has been extracted for its own field. */
  if (rv_comparison_has_stand_in (check->comparison, check->slot))
    return;

  /* With a direct debit, an account on the page may well be the buyer's. */
  if (check->slot->field->type == RV_TYPE_IBAN && check->slot->document->einvoice.is_direct_debit)
    return;

  if (printed->len > 0 && (row != NULL || differs_from_stand_in (check) || hides_a_failure (check)))
    rv_issue_set_place (raise_issue (check, RV_ISSUE_WARNING, RV_CAUSE_OMITTED,
                                     _ ("%s is empty, but the page has “%s”."), check->title,
                                     ((RvSpan *) printed->pdata[0])->words),
                        rv_span_place (printed->pdata[0]));
}

static void
check_slot (const Check *check)
{
  const RvField *field = check->slot->field;
  RvValue *value = check->slot->value;
  RvSighting sighting;

  rv_proof_clear (&value->proof);

  if (value->text == NULL)
    {
      if (field->required)
        raise_issue (check, RV_ISSUE_ERROR, RV_CAUSE_REQUIRED, _ ("%s is required, but empty."),
                     check->title);
      else if (value->source == RV_SOURCE_EXTRACTION)
        check_omitted (check);
      return;
    }
  if (value->value == NULL)
    {
      check_unread (check);
      return;
    }

  sighting = rv_comparison_sight (check->comparison, check->slot, value->value);
  rv_sighting_to_proof (&sighting, &value->proof);

  /* A person has seen the page. */
  if (value->source != RV_SOURCE_PERSON && !field->derived &&
      (sighting.span != NULL ||
       !(value->looked_up || rv_catalog_sources_bear_out (check->review, check->slot))))
    check_evidence (check, &sighting);
  if (value->source == RV_SOURCE_EXTRACTION && value->confidence < field->low_confidence)
    raise_issue (check, RV_ISSUE_LOW_CONFIDENCE, RV_CAUSE_LOW_CONFIDENCE,
                 /* Translators: the last figure is a percentage */
                 _ ("%s: %s was extracted with a confidence of only %d%%."), check->title,
                 value->value, (int) (value->confidence * 100 + 1e-6));
}

void
rv_check_values (RvReview *review, const RvComparison *comparison, GArray *results,
                 GPtrArray *issues)
{
  g_autoptr (GArray) slots = rv_document_list_slots (comparison->document);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      g_autofree char *title = rv_slot_title (slot);

      if (slot->field->type != RV_TYPE_KIND)
        check_slot (&(Check){ review, comparison, results, issues, slot, title });
    }
}
