/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "extract/rv-consistency.h"

#include "evidence/rv-candidates.h"
#include "evidence/rv-what-if.h"

/* Only a rule that sets the document's own values against each other can tell that one was misread.
 * Any other says whether the document is acceptable, and must see the value that the page has. */
static gboolean
is_about_consistency (const RvRuleResult *result)
{
  return !result->rule->person_only && result->rule->klass != NULL && result->slots->len > 1;
}

/* How well the values would agree with @value, which is nullable, in @slot. */
static int
rate (const RvAssessor *assessor, const RvSlot *slot, const char *value)
{
  g_autoptr (RvWhatIf) what_if = rv_what_if_new (assessor, slot->document);
  g_autoptr (GArray) results = NULL;
  int rating = 0;

  if (value != NULL)
    rv_what_if_set_with_stand_ins (what_if, slot, value);
  else
    rv_what_if_set (what_if, slot, NULL);

  results = rv_what_if_test (what_if);
  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      if (is_about_consistency (result))
        rating +=
            (result->outcome == RV_OUTCOME_PASSED) - 2 * (result->outcome == RV_OUTCOME_FAILED);
    }
  return rating;
}

/* Whether the value breaks nothing but the document's sums, as the tax at one of two rates does. */
static gboolean
breaks_only_sums (const RvAssessor *assessor, const RvSlot *slot)
{
  g_autoptr (GArray) results = rv_assessor_test_rules (assessor);

  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      if (result->outcome == RV_OUTCOME_FAILED && rv_rule_result_reads (result, slot->value) &&
          !(is_about_consistency (result) && rv_expr_is_equation (result->rule->condition)))
        return FALSE;
    }
  return TRUE;
}

/* The two signs of a deduction count as one. */
static guint
count_distinct (GPtrArray *candidates, const RvField *field)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < candidates->len; i++)
    {
      char *value = ((RvCandidate *) candidates->pdata[i])->value;

      g_hash_table_add (seen, value + (field->deducted && *value == '-'));
    }
  return g_hash_table_size (seen);
}

/* If a field's label has one value, that stays whatever the rules say, since the document may be
 * wrong. If it has several and each breaks a sum, an optional field is left empty. */
static void
choose (const RvAssessor *assessor, const RvSlot *slot)
{
  g_autoptr (GPtrArray) candidates = rv_candidates_list_proposed (assessor, slot);
  gboolean may_stay_empty = count_distinct (candidates, slot->field) > 1 && !slot->field->required;
  int best;

  if (candidates->len == 0)
    return;

  best = rate (assessor, slot, slot->value->value);
  for (guint i = 0; i < candidates->len; i++)
    {
      const RvCandidate *candidate = candidates->pdata[i];
      const char *value = candidate->value;
      int rating =
          candidate->standing > RV_STANDING_CONTRADICTED ? rate (assessor, slot, value) : best;

      if (rating > best)
        rv_value_set_extracted (slot->value, value);
      best = MAX (best, rating);
    }

  if (may_stay_empty && rate (assessor, slot, NULL) > best && breaks_only_sums (assessor, slot))
    rv_value_set_extracted (slot->value, NULL);
}

/* It goes through the fields twice, since one choice may clear the way for another. */
void
rv_consistency_choose (const RvAssessor *assessor, RvDocument *document)
{
  for (guint i = 0; i < 2 * document->fields->len; i++)
    {
      RvSlot slot = rv_document_slot_at (document, i % document->fields->len);

      if (rv_type_is_numeric (slot.field->type) || slot.field->type == RV_TYPE_DATE)
        choose (assessor, &slot);
    }
}
