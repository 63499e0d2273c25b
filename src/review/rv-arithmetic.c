/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-arithmetic.h"

GArray *
rv_arithmetic_try_with_stand_ins (RvReview *review, const RvSlot *slot, const char *value)
{
  g_autoptr (GPtrArray) followers = g_ptr_array_new ();
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  GArray *results;

  for (char **name = slot->field->stand_ins; *name != NULL; name++)
    {
      RvSlot other;

      if (!rv_document_get_slot (slot->document, *name, &other) || other.value == slot->value ||
          g_strcmp0 (other.value->value, slot->value->value) != 0)
        continue;
      g_ptr_array_add (followers, other.value);
      g_ptr_array_add (kept, other.value->value);
      other.value->value = (char *) value;
    }

  results = rv_review_try_value (review, slot, value);
  for (guint i = 0; i < followers->len; i++)
    ((RvValue *) followers->pdata[i])->value = kept->pdata[i];
  return results;
}

/* That a total equals the amount due shows neither to be right. So the rule must also fail when
 * both get the cent. */
gboolean
rv_arithmetic_bears_out (RvReview *review, const RvSlot *slot, GArray *results)
{
  g_autofree char *nudged = NULL;
  g_autoptr (GArray) alone = NULL;
  g_autoptr (GArray) together = NULL;
  RvDecimal amount;

  if (!rv_decimal_parse (slot->value->value, &amount) ||
      !rv_decimal_add (amount, (RvDecimal){ 1, 2 }, &amount))
    return FALSE;

  nudged = rv_decimal_format (amount, 2);
  alone = rv_review_try_value (review, slot, nudged);
  together = slot->field->stand_ins[0] != NULL
                 ? rv_arithmetic_try_with_stand_ins (review, slot, nudged)
                 : g_array_ref (alone);

  /* The rules and rows are the same, so the results are in the same order. */
  for (guint i = 0; i < alone->len; i++)
    {
      const RvRuleResult *result = &g_array_index (alone, RvRuleResult, i);

      if (result->outcome == RV_OUTCOME_FAILED && result->issue->fields->len > 1 &&
          g_array_index (together, RvRuleResult, i).outcome == RV_OUTCOME_FAILED &&
          rv_rule_results_find (results, result->issue->id) == RV_OUTCOME_PASSED)
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_arithmetic_bears_out_value (RvReview *review, const RvSlot *slot, const char *value)
{
  g_autoptr (GArray) results = NULL;
  char *kept = slot->value->value;
  gboolean borne_out;

  slot->value->value = (char *) value;
  results = rv_review_run_rules (review);
  borne_out = rv_arithmetic_bears_out (review, slot, results);
  slot->value->value = kept;
  return borne_out;
}

gboolean
rv_arithmetic_prefers (RvReview *review, const RvSlot *slot, const char *old, const char *new)
{
  g_autoptr (GArray) before = rv_review_try_value (review, slot, old);
  g_autoptr (GArray) after = NULL;
  char *kept = slot->value->value;

  slot->value->value = (char *) old;
  after = rv_arithmetic_try_with_stand_ins (review, slot, new);
  slot->value->value = kept;

  for (guint i = 0; i < before->len; i++)
    {
      const RvRuleResult *result = &g_array_index (before, RvRuleResult, i);

      if (result->outcome == RV_OUTCOME_PASSED && rv_expr_is_equation (result->rule->condition) &&
          g_array_index (after, RvRuleResult, i).outcome != RV_OUTCOME_PASSED)
        return TRUE;
    }
  return FALSE;
}
