/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-arithmetic.h"

#include "evidence/rv-what-if.h"

/* A sum that is a cent off may be correct, but cannot tell a value from its misreading. */
static RvOutcome
get_outcome (GArray *results, guint index)
{
  const RvRuleResult *result = &g_array_index (results, RvRuleResult, index);

  return result->is_approximate ? RV_OUTCOME_FAILED : result->outcome;
}

/* That a total equals the amount due shows neither to be right. So the rule must also fail when
 * both get the cent. */
gboolean
rv_arithmetic_bears_out (const RvAssessor *assessor, const RvSlot *slot, const char *value)
{
  g_autoptr (RvWhatIf) what_if = NULL;
  g_autofree char *nudged = NULL;
  g_autoptr (GArray) exact = NULL;
  g_autoptr (GArray) alone = NULL;
  g_autoptr (GArray) together = NULL;
  RvDecimal amount;

  if (!rv_decimal_parse (value, &amount) || !rv_decimal_add (amount, (RvDecimal){ 1, 2 }, &amount))
    return FALSE;

  nudged = rv_decimal_format (amount, 2);
  what_if = rv_what_if_new (assessor, slot->document);
  rv_what_if_set (what_if, slot, nudged);
  alone = rv_what_if_test (what_if);
  rv_what_if_set (what_if, slot, value);
  exact = rv_what_if_test (what_if);
  rv_what_if_set_with_stand_ins (what_if, slot, nudged);
  together = slot->field->stand_ins[0] != NULL ? rv_what_if_test (what_if) : g_array_ref (alone);

  for (guint i = 0; i < exact->len; i++)
    if (get_outcome (exact, i) == RV_OUTCOME_PASSED &&
        get_outcome (alone, i) == RV_OUTCOME_FAILED &&
        get_outcome (together, i) == RV_OUTCOME_FAILED &&
        g_array_index (alone, RvRuleResult, i).slots->len > 1)
      return TRUE;
  return FALSE;
}

gboolean
rv_arithmetic_prefers (const RvAssessor *assessor, const RvSlot *slot, const char *old,
                       const char *new)
{
  g_autoptr (RvWhatIf) what_if = rv_what_if_new (assessor, slot->document);
  g_autoptr (GArray) before = NULL;
  g_autoptr (GArray) after = NULL;

  rv_what_if_set (what_if, slot, old);
  before = rv_what_if_test (what_if);
  rv_what_if_set_with_stand_ins (what_if, slot, new);
  after = rv_what_if_test (what_if);

  for (guint i = 0; i < before->len; i++)
    if (get_outcome (before, i) == RV_OUTCOME_PASSED &&
        get_outcome (after, i) != RV_OUTCOME_PASSED &&
        rv_expr_is_equation (g_array_index (before, RvRuleResult, i).rule->condition))
      return TRUE;
  return FALSE;
}
