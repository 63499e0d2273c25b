/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-printed-difference.h"

#include "evidence/rv-what-if.h"

#define MAX_LINES_AWAY 3

/* Where the slot's amount stands by a label of its own. Nullable. */
static const RvSpan *
find_labelled (const RvAssessment *assessment, const RvComparison *comparison, const RvSlot *slot,
               RvDecimal *amount)
{
  const RvPlacement *placement = &rv_assessment_get (assessment, slot->value)->placement;

  return placement->label != NULL && !rv_comparison_has_stand_in (comparison, slot) &&
                 rv_decimal_parse (slot->value->value, amount)
             ? placement->span
             : NULL;
}

static gboolean
is_near (const RvSpan *span, const RvSpan *other)
{
  return ABS ((int) span->phrase->line->index - (int) other->phrase->line->index) <= MAX_LINES_AWAY;
}

static gboolean
is_a_value (const RvAssessment *assessment, const RvDocument *document, const RvSpan *span)
{
  for (guint i = 0; i < document->fields->len; i++)
    {
      const RvValueAssessment *value = rv_assessment_get (assessment, document->fields->pdata[i]);

      if (rv_place_overlaps (rv_placement_get_place (&value->placement), rv_span_place (span)))
        return TRUE;
    }
  return FALSE;
}

/* It must not stand in a sentence or beside a rate, as a discount does that applies only to early
 * payment, nor beside the total, as another column's sum does. A deduction may be printed without a
 * minus, but an amount with a minus is no addition.
 */
static gboolean
is_printed_near (const RvAssessment *assessment, const RvComparison *comparison,
                 RvDecimal difference, const RvSpan *total, const RvSpan *due)
{
  g_autofree char *amount = rv_decimal_format (difference, 2);
  RvField field = { .type = RV_TYPE_AMOUNT, .deducted = difference.units < 0 };
  g_autoptr (GPtrArray) spans = rv_evidence_find (comparison->evidence, &field, amount);

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      g_autofree char *line = rv_line_get_text (span->phrase->line);

      if ((is_near (span, total) || is_near (span, due)) &&
          span->phrase->line != total->phrase->line && rv_span_looks_like_money (span) &&
          !span->overprinted && span->match.start == 0 && span->match.end == span->phrase->length &&
          strchr (line, '%') == NULL && !rv_comparison_is_assigned (comparison, span, NULL) &&
          !is_a_value (assessment, comparison->document, span))
        return TRUE;
    }
  return FALSE;
}

static void
excuse (RvAssessment *assessment, const RvSlot *reason, RvDecimal amount)
{
  g_autofree char *value = rv_decimal_format (amount, 2);
  g_autoptr (RvWhatIf) what_if = rv_what_if_new (assessment->assessor, reason->document);
  g_autoptr (GArray) tried = NULL;
  GArray *results = assessment->results;

  rv_what_if_set (what_if, reason, value);
  tried = rv_what_if_test (what_if);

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
rv_printed_difference_excuse (RvAssessment *assessment, const RvComparison *comparison)
{
  RvDocument *document = comparison->document;
  const RvField *field = rv_class_get_total (document->klass);
  const RvSpan *total_span;
  const RvSpan *due_span;
  RvDecimal total_amount;
  RvDecimal due_amount;
  RvDecimal difference;
  RvSlot total;
  RvSlot due;

  if (field == NULL || !rv_document_get_slot (document, field->stand_ins[0], &due))
    return;

  total = rv_document_slot_of (document, field);
  total_span = find_labelled (assessment, comparison, &total, &total_amount);
  due_span = find_labelled (assessment, comparison, &due, &due_amount);
  if (total_span == NULL || due_span == NULL ||
      !rv_decimal_add (due_amount, rv_decimal_negate (total_amount), &difference) ||
      difference.units == 0 ||
      !is_printed_near (assessment, comparison, difference, total_span, due_span))
    return;

  for (char **name = due.field->differs_by; *name != NULL; name++)
    {
      RvSlot reason;

      if (rv_document_get_slot (document, *name, &reason) && reason.value->text == NULL)
        excuse (assessment, &reason,
                reason.field->deducted ? rv_decimal_negate (difference) : difference);
    }
}
