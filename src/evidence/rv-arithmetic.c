/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-arithmetic.h"

#include <string.h>

#include "evidence/rv-sums.h"
#include "evidence/rv-what-if.h"

/* A sum that is a cent off may be correct, but cannot tell a value from its misreading. */
static RvOutcome
get_outcome (GArray *results, guint index)
{
  const RvRuleResult *result = &g_array_index (results, RvRuleResult, index);

  return result->is_approximate ? RV_OUTCOME_FAILED : result->outcome;
}

static gboolean
reads_anchored_amount (const RvAssessor *assessor, const RvRuleResult *result, const RvSlot *except)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, except->document);

  for (guint i = 0; i < result->slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (result->slots, RvSlot, i);

      if (slot->field != except->field && slot->field->type == RV_TYPE_AMOUNT &&
          slot->document->number == except->document->number &&
          strpbrk (slot->value->value, "123456789") != NULL &&
          rv_placement_find (comparison, slot, slot->value->value).anchored)
        return TRUE;
    }
  return FALSE;
}

/* Whether a rule passes with @value and fails with @nudge more. That a total equals the amount due
 * shows neither to be right, so the rule must also fail when both get the nudge. */
static gboolean
depends_on (const RvAssessor *assessor, const RvSlot *slot, const char *value, RvDecimal nudge,
            gboolean needs_anchor)
{
  g_autoptr (RvWhatIf) what_if = NULL;
  g_autofree char *nudged = NULL;
  g_autoptr (GArray) exact = NULL;
  g_autoptr (GArray) alone = NULL;
  g_autoptr (GArray) together = NULL;
  RvDecimal amount;

  if (!rv_decimal_parse (value, &amount) || !rv_decimal_add (amount, nudge, &amount))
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
    {
      const RvRuleResult *result = &g_array_index (alone, RvRuleResult, i);

      if (get_outcome (exact, i) == RV_OUTCOME_PASSED &&
          get_outcome (alone, i) == RV_OUTCOME_FAILED &&
          get_outcome (together, i) == RV_OUTCOME_FAILED && result->slots->len > 1 &&
          (!needs_anchor || reads_anchored_amount (assessor, result, slot)))
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_arithmetic_bears_out (const RvAssessor *assessor, const RvSlot *slot, const char *value)
{
  const RvAnchor *anchor =
      slot->document->klass->is_receipt
          ? rv_placement_find (rv_assessor_compare (assessor, slot->document), slot, value).anchor
          : NULL;

  if (anchor != NULL && anchor->adds_up_exactly)
    return TRUE;
  return depends_on (assessor, slot, value, (RvDecimal){ 1, 2 }, FALSE) &&
         depends_on (assessor, slot, value, (RvDecimal){ -1, 2 }, FALSE);
}

/* A sum also holds with its net amount and its tax swapped, but no tax is the larger of the two. */
static gboolean
has_size_of_role (const RvHypothesis *hypothesis)
{
  RvFieldRole role = hypothesis->slot->field->role;
  RvDecimal total;
  RvDecimal twice;

  if ((role != RV_FIELD_ROLE_TAX_TOTAL && role != RV_FIELD_ROLE_NET_TOTAL) ||
      !rv_document_get_total (hypothesis->slot->document, &total) ||
      !rv_decimal_parse (hypothesis->value, &twice) || !rv_decimal_add (twice, twice, &twice))
    return TRUE;
  return (rv_decimal_compare (rv_decimal_abs (twice), rv_decimal_abs (total)) < 0) ==
         (role == RV_FIELD_ROLE_TAX_TOTAL);
}

/* Where nothing on the pages is a tax or a rate, the total is the net amount too. */
static gboolean
is_untaxed_total (const RvHypothesis *hypothesis)
{
  RvDocument *document = hypothesis->slot->document;
  RvEvidence *evidence = hypothesis->comparison->evidence;
  const RvField *total = rv_class_get_total (document->klass);
  const RvField *tax = rv_class_find_field_with_role (document->klass, RV_FIELD_ROLE_TAX_TOTAL);
  GPtrArray *numbers = rv_spans_list (rv_evidence_get_spans (evidence), RV_SPAN_NUMBER);
  GPtrArray *taxes;
  RvSlot slot;

  if (total == NULL || tax == NULL || rv_document_get (document, tax)->text != NULL)
    return FALSE;
  taxes = rv_anchors_get (rv_evidence_get_anchors (evidence), tax);
  for (guint i = 0; i < taxes->len; i++)
    if (!g_str_equal (((RvAnchor *) taxes->pdata[i])->span->match.value, "0"))
      return FALSE;

  for (guint i = 0; i < numbers->len; i++)
    if (strchr (((RvSpan *) numbers->pdata[i])->words, '%') != NULL &&
        !g_str_equal (((RvSpan *) numbers->pdata[i])->match.value, "0"))
      return FALSE;

  slot = rv_document_slot_of (document, total);
  return rv_placement_find (hypothesis->comparison, &slot, hypothesis->value).anchored;
}

/* Whether the page has the value as another addition or deduction, which the document then lacks. A
 * sum holds just as well with a tax in the place of a charge. */
static gboolean
takes_another_term (const RvHypothesis *hypothesis)
{
  static const RvFieldRole roles[] = { RV_FIELD_ROLE_TAX_TOTAL, RV_FIELD_ROLE_CHARGES,
                                       RV_FIELD_ROLE_ALLOWANCES, RV_FIELD_ROLE_WITHHELD };
  RvDocument *document = hypothesis->slot->document;

  for (gsize i = 0; i < G_N_ELEMENTS (roles) && !hypothesis->placement.anchored; i++)
    {
      const RvField *field = rv_class_find_field_with_role (document->klass, roles[i]);
      RvSlot other;

      if (field == NULL ||
          g_strcmp0 (rv_document_get (document, field)->value, hypothesis->value) == 0)
        continue;

      other = rv_document_slot_of (document, field);
      if (rv_placement_find (hypothesis->comparison, &other, hypothesis->value).anchored)
        return TRUE;
    }
  return FALSE;
}

/* The amount in the field with @role, without its sign. An empty one is zero. */
static RvDecimal
get_size (const RvHypothesis *hypothesis, RvFieldRole role)
{
  const RvDocument *document = hypothesis->slot->document;
  const RvField *field = rv_class_find_field_with_role (document->klass, role);
  const char *value = field != NULL ? rv_document_get (document, field)->value : NULL;
  RvDecimal amount = { 0 };

  if (field == hypothesis->slot->field)
    value = hypothesis->value;
  if (value != NULL)
    rv_decimal_parse (value, &amount);
  return rv_decimal_abs (amount);
}

/* Whether the allowances and charges lead from the printed rows to the net amount. The rules cannot
 * tell that of an extraction without rows. */
static gboolean
leads_from_rows_to_net (const RvHypothesis *hypothesis)
{
  GPtrArray *tables = hypothesis->slot->document->klass->tables;
  RvDecimal net = get_size (hypothesis, RV_FIELD_ROLE_NET_TOTAL);
  RvDecimal sum;

  return tables->len == 1 &&
         rv_printed_rows_add_up (
             rv_evidence_get_rows (hypothesis->comparison->evidence, tables->pdata[0]),
             tables->pdata[0], &sum) &&
         rv_decimal_compare (rv_decimal_abs (sum), net) != 0 &&
         rv_decimal_add (rv_decimal_abs (sum), get_size (hypothesis, RV_FIELD_ROLE_CHARGES),
                         &sum) &&
         rv_decimal_add (net, get_size (hypothesis, RV_FIELD_ROLE_ALLOWANCES), &net) &&
         rv_decimal_compare (sum, net) == 0;
}

static gboolean
is_shown_outside_items (const RvHypothesis *hypothesis)
{
  RvEvidence *evidence = hypothesis->comparison->evidence;
  g_autoptr (GPtrArray) shown =
      rv_evidence_find (evidence, hypothesis->slot->field, hypothesis->value);

  for (guint i = 0; i < shown->len; i++)
    if (!rv_evidence_is_in_item (evidence, shown->pdata[i]))
      return TRUE;
  return FALSE;
}

/* A sum does not tell a deposit from a discount, and some figure of the page can often be found to
 * close a gap. So for such a field it only bears out what another reader chose. */
gboolean
rv_arithmetic_ties (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const RvSpan *span = hypothesis->placement.span;
  RvEvidence *evidence = hypothesis->comparison->evidence;
  RvFieldRole role = slot->field->role;
  gboolean is_main = role == RV_FIELD_ROLE_NET_TOTAL || role == RV_FIELD_ROLE_TAX_TOTAL ||
                     role == RV_FIELD_ROLE_TOTAL || role == RV_FIELD_ROLE_AMOUNT_DUE;

  if (slot->field->type != RV_TYPE_AMOUNT || slot->row != NULL || span == NULL ||
      !(hypothesis->placement.anchored || rv_hypothesis_came_with_document (hypothesis) ||
        (is_main && rv_hypothesis_is_present (hypothesis))))
    return FALSE;
  /* The sums of a receipt have been tried already, so a rule only supports another reader. */
  if (slot->document->klass->is_receipt &&
      (!rv_hypothesis_came_with_document (hypothesis) ||
       (role == RV_FIELD_ROLE_TOTAL && hypothesis->placement.anchored)))
    return FALSE;

  if (role == RV_FIELD_ROLE_TOTAL && hypothesis->placement.anchor == NULL &&
      rv_sums_go_on_below (rv_evidence_get_layout (evidence), rv_evidence_get_spans (evidence),
                           span))
    return FALSE;

  /* Several taxes are to be added, so it proves nothing that one of them fits. */
  if (role == RV_FIELD_ROLE_TAX_TOTAL && hypothesis->placement.anchor != NULL &&
      !rv_hypothesis_came_with_document (hypothesis) &&
      !rv_placement_is_alone (hypothesis->comparison, slot->field, &hypothesis->placement))
    return FALSE;

  /* Such a field counts as zero when it is empty, so a zero in it claims nothing. */
  if (role >= RV_FIELD_ROLE_ALLOWANCES && role <= RV_FIELD_ROLE_ROUNDING && !is_main &&
      strpbrk (hypothesis->value, "123456789") == NULL)
    return TRUE;
  if (role == RV_FIELD_ROLE_NET_TOTAL && rv_hypothesis_came_with_document (hypothesis) &&
      is_untaxed_total (hypothesis))
    return TRUE;

  if (!has_size_of_role (hypothesis) || takes_another_term (hypothesis))
    return FALSE;
  if ((role == RV_FIELD_ROLE_ALLOWANCES || role == RV_FIELD_ROLE_CHARGES) &&
      rv_hypothesis_came_with_document (hypothesis) && is_shown_outside_items (hypothesis) &&
      leads_from_rows_to_net (hypothesis))
    return TRUE;
  return depends_on (hypothesis->assessor, slot, hypothesis->value, (RvDecimal){ 777, 2 }, TRUE);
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
