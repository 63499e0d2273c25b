/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-printed-difference.h"

#define MAX_LINES_AWAY 3

/* Where the slot's amount stands by a label of its own. Nullable. */
static const RvSpan *
find_labelled (const RvComparison *comparison, const RvSlot *slot, RvDecimal *amount)
{
  return slot->value->proof.anchored && !rv_comparison_has_stand_in (comparison, slot) &&
                 rv_decimal_parse (slot->value->value, amount)
             ? rv_comparison_sight (comparison, slot, slot->value->value).span
             : NULL;
}

static gboolean
is_near (const RvSpan *span, const RvSpan *other)
{
  return ABS ((int) span->phrase->line->index - (int) other->phrase->line->index) <= MAX_LINES_AWAY;
}

static gboolean
is_a_value (const RvDocument *document, const RvSpan *span)
{
  for (guint i = 0; i < document->fields->len; i++)
    if (rv_place_overlaps (((RvValue *) document->fields->pdata[i])->proof.place,
                           rv_span_place (span)))
      return TRUE;
  return FALSE;
}

/* Not in a sentence, nor beside a rate: a discount for paying early holds only in some case. What
 * is deducted need not have a minus, but what has one is not added. */
static gboolean
is_printed_near (const RvComparison *comparison, RvDecimal difference, const RvSpan *total,
                 const RvSpan *due)
{
  g_autofree char *amount = rv_decimal_format (difference, 2);
  RvField field = { .type = RV_TYPE_AMOUNT, .deducted = difference.units < 0 };
  g_autoptr (GPtrArray) spans = rv_evidence_find (comparison->evidence, &field, amount);

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      g_autofree char *line = rv_line_get_text (span->phrase->line);

      if ((is_near (span, total) || is_near (span, due)) && rv_span_looks_like_money (span) &&
          !span->overprinted && span->match.start == 0 && span->match.end == span->phrase->length &&
          strchr (line, '%') == NULL && !rv_comparison_is_assigned (comparison, span, NULL) &&
          !is_a_value (comparison->document, span))
        return TRUE;
    }
  return FALSE;
}

static void
excuse (RvReview *review, const RvSlot *reason, RvDecimal amount, GArray *results)
{
  g_autofree char *value = rv_decimal_format (amount, 2);
  g_autoptr (GArray) tried = rv_review_try_value (review, reason, value);

  /* The rules and rows are the same, so the results are in the same order. */
  for (guint i = 0; i < results->len; i++)
    {
      RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      if (result->outcome == RV_OUTCOME_FAILED && !result->rule->person_only &&
          rv_expr_is_equation (result->rule->condition) &&
          g_array_index (tried, RvRuleResult, i).outcome == RV_OUTCOME_PASSED)
        result->outcome = RV_OUTCOME_PASSED;
    }
}

void
rv_printed_difference_excuse (RvReview *review, const RvComparison *comparison, GArray *results)
{
  RvDocument *document = comparison->document;
  const RvSpan *total_span;
  const RvSpan *due_span;
  RvDecimal total_amount;
  RvDecimal due_amount;
  RvDecimal difference;
  RvSlot total;
  RvSlot due;

  if (!rv_document_get_slot (document, document->klass->summary[RV_SUMMARY_AMOUNT], &total) ||
      !rv_document_get_slot (document, total.field->stand_ins[0], &due))
    return;

  total_span = find_labelled (comparison, &total, &total_amount);
  due_span = find_labelled (comparison, &due, &due_amount);
  if (total_span == NULL || due_span == NULL ||
      !rv_decimal_add (due_amount, rv_decimal_negate (total_amount), &difference) ||
      difference.units == 0 || !is_printed_near (comparison, difference, total_span, due_span))
    return;

  for (char **name = due.field->differs_by; *name != NULL; name++)
    {
      RvSlot reason;

      if (rv_document_get_slot (document, *name, &reason) && reason.value->text == NULL)
        excuse (review, &reason,
                reason.field->deducted ? rv_decimal_negate (difference) : difference, results);
    }
}
