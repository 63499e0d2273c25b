/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-printed-difference.h"

static gboolean
read_labelled (const RvComparison *comparison, const RvSlot *slot, RvDecimal *amount)
{
  return slot->value->proof.anchored && !rv_comparison_has_stand_in (comparison, slot) &&
         rv_decimal_parse (slot->value->value, amount);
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

/* Not in a sentence, nor beside a rate: a discount for paying early holds only in some case. */
static gboolean
is_printed_apart (const RvComparison *comparison, const char *amount)
{
  static const RvField either_sign = { .type = RV_TYPE_AMOUNT, .deducted = TRUE };
  g_autoptr (GPtrArray) spans = rv_evidence_find (comparison->evidence, &either_sign, amount);

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      g_autofree char *line = rv_line_get_text (span->phrase->line);

      if (rv_span_looks_like_money (span) && !span->overprinted && span->match.start == 0 &&
          span->match.end == span->phrase->length && strchr (line, '%') == NULL &&
          !rv_comparison_is_claimed (comparison, span, NULL) &&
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

static void
excuse_field (RvReview *review, const RvComparison *comparison, const RvSlot *slot, GArray *results)
{
  g_autofree char *text = NULL;
  RvDecimal own;
  RvDecimal difference;
  RvSlot other;

  if (!rv_document_get_slot (slot->document, slot->field->stand_ins[0], &other) ||
      !read_labelled (comparison, slot, &own) || !read_labelled (comparison, &other, &difference) ||
      !rv_decimal_add (own, rv_decimal_negate (difference), &difference) || difference.units == 0)
    return;

  text = rv_decimal_format (difference, 2);
  if (!is_printed_apart (comparison, text))
    return;

  /* The total and the amount due each come here, so both signs are tried. */
  for (char **name = slot->field->differs_by; *name != NULL; name++)
    if (rv_document_get_slot (slot->document, *name, &other) && other.value->text == NULL)
      {
        excuse (review, &other, difference, results);
        return;
      }
}

void
rv_printed_difference_excuse (RvReview *review, const RvComparison *comparison, GArray *results)
{
  RvDocument *document = comparison->document;

  for (guint i = 0; i < document->fields->len; i++)
    excuse_field (
        review, comparison,
        &(RvSlot){ document, document->klass->fields->pdata[i], NULL, document->fields->pdata[i] },
        results);
}
