/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-proposed-values.h"

#include "core/rv-payment-code.h"
#include "evidence/rv-issuer-history.h"
#include "evidence/rv-party-values.h"
#include "evidence/rv-placement.h"
#include "evidence/rv-sums.h"
#include "evidence/rv-witnesses.h"

#define MAX_VALUES 8
#define MAX_LAST_NUMBERS 200

/* Takes @value, which may be NULL. */
static void
offer (GPtrArray *values, char *value)
{
  if (value != NULL && values->len < MAX_VALUES &&
      !g_ptr_array_find_with_equal_func (values, value, g_str_equal, NULL))
    g_ptr_array_add (values, value);
  else
    g_free (value);
}

static void
offer_span (GPtrArray *values, RvEvidence *evidence, const RvField *field, const RvSpan *span)
{
  g_autofree char *second = rv_span_read (span, field, TRUE);
  char *first = rv_span_read (span, field, FALSE);

  if (second != NULL && rv_evidence_favours (evidence, span, field, second))
    offer (values, g_strdup (second));

  /* A deduction is mostly printed with a minus, and stored without. */
  if (field->deducted && first != NULL && *first == '-')
    offer (values, g_strdup (first + 1));
  offer (values, first);
  offer (values, g_steal_pointer (&second));
}

static gboolean
has_own_label (const RvComparison *comparison, const RvSlot *slot, const char *value)
{
  const RvAnchor *anchor = rv_placement_find (comparison, slot, value).anchor;

  return anchor != NULL && anchor->field == slot->field && anchor->label != NULL;
}

/* A total that is printed both exact and rounded is the exact one, as in EN 16931, unless the page
 * calls only the rounded one its total. The amount due is the rounded one. */
static void
order_exact_and_rounded (GPtrArray *values, const RvComparison *comparison, const RvSlot *slot)
{
  for (guint i = 1; i < values->len; i++)
    if (rv_sums_differ_by_rounding (values->pdata[0], values->pdata[i]) &&
        g_str_has_suffix (values->pdata[i], ".00") &&
        (slot->field->role != RV_FIELD_ROLE_TOTAL ||
         (has_own_label (comparison, slot, values->pdata[i]) &&
          !has_own_label (comparison, slot, values->pdata[0]))))
      g_ptr_array_insert (values, 0, g_ptr_array_steal_index (values, i));
}

static void
offer_from_payment_codes (GPtrArray *values, const RvComparison *comparison, const RvSlot *slot)
{
  const GPtrArray *codes = rv_evidence_get_payment_codes (comparison->evidence);

  for (guint i = 0; i < codes->len; i++)
    {
      const char *value = rv_payment_code_get_value (codes->pdata[i], slot->field->role);

      if (value != NULL && rv_placement_find (comparison, slot, value).span != NULL)
        offer (values, g_strdup (value));
    }
}

static void
offer_names (GPtrArray *values, const RvAssessor *assessor, const RvSlot *slot)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, slot->document);
  const RvField *issuer = rv_class_get_issuer (slot->document->klass);
  const char *taken = issuer != NULL && issuer != slot->field
                          ? rv_document_get (slot->document, issuer)->text
                          : NULL;
  g_autoptr (GPtrArray) names = NULL;

  if (slot->field == issuer)
    offer (values, rv_issuer_history_recognize (assessor, slot->document));

  names = rv_party_values_list (comparison->evidence, slot->field);
  for (guint i = 0; i < names->len; i++)
    if (taken == NULL || !rv_text_is_respelling (taken, names->pdata[i]))
      offer (values, g_strdup (names->pdata[i]));
}

static void
offer_codes (GPtrArray *values, RvEvidence *evidence, const RvField *field)
{
  g_autoptr (GPtrArray) codes = rv_party_values_list (evidence, field);

  for (guint i = 0; i < codes->len; i++)
    offer (values, g_strdup (codes->pdata[i]));
}

/* The values without a label that some other witness bears out. */
static void
offer_borne_out (GPtrArray *values, const RvAssessor *assessor, const RvSlot *slot)
{
  g_autoptr (GPtrArray) others = rv_proposed_values_list_unassigned (assessor, slot);

  for (char **choice = slot->field->choices; *choice != NULL; choice++)
    g_ptr_array_add (others, g_strdup (*choice));

  for (guint i = 0; i < others->len; i++)
    {
      RvHypothesis hypothesis = rv_hypothesis_make (assessor, slot, others->pdata[i]);

      if (rv_standing_is_borne_out (rv_witnesses_weigh (&hypothesis, NULL)))
        offer (values, g_strdup (others->pdata[i]));
    }
}

static void
offer_currencies (GPtrArray *values, const RvAssessor *assessor, const RvSlot *slot)
{
  RvEvidence *evidence = rv_assessor_compare (assessor, slot->document)->evidence;
  const RvCurrency *currency = rv_evidence_get_currency (evidence);
  g_autoptr (GPtrArray) spans = rv_evidence_list (evidence, slot->field, NULL);

  if (currency->span != NULL)
    offer (values, g_strdup (currency->code));
  for (guint i = 0; currency->span == NULL && i < spans->len; i++)
    offer (values, rv_span_read (spans->pdata[i], slot->field, FALSE));
}

GPtrArray *
rv_proposed_values_list (const RvAssessor *assessor, const RvSlot *slot)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, slot->document);
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, slot);
  g_autofree char *usual =
      rv_field_is_of_party (slot->field) || slot->field->type == RV_TYPE_CURRENCY
          ? rv_issuer_history_recall (assessor, slot)
          : NULL;
  GPtrArray *values = g_ptr_array_new_with_free_func (g_free);

  if (usual != NULL && rv_placement_find (comparison, slot, usual).span != NULL)
    offer (values, g_steal_pointer (&usual));
  if (rv_party_values_cover (slot->field) && !rv_field_is_party_name (slot->field))
    offer_codes (values, comparison->evidence, slot->field);
  else
    for (guint i = 0; i < anchored->len; i++)
      offer_span (values, comparison->evidence, slot->field, anchored->pdata[i]);

  if (rv_party_values_cover (slot->field) && rv_field_is_party_name (slot->field))
    offer_names (values, assessor, slot);
  else if (slot->field->type == RV_TYPE_CURRENCY)
    offer_currencies (values, assessor, slot);
  else if (values->len == 0)
    offer_borne_out (values, assessor, slot);
  else if (slot->field->stand_ins[0] != NULL)
    order_exact_and_rounded (values, comparison, slot);

  offer_from_payment_codes (values, comparison, slot);
  return values;
}

GPtrArray *
rv_proposed_values_list_unassigned (const RvAssessor *assessor, const RvSlot *slot)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, slot->document);
  g_autoptr (GPtrArray) spans = rv_evidence_list (comparison->evidence, slot->field, NULL);
  GPtrArray *values = g_ptr_array_new_with_free_func (g_free);
  gboolean is_amount = slot->field->type == RV_TYPE_AMOUNT;

  /* A total is among the last and largest amounts of a document, and its date among the first. */
  if (is_amount && spans->len > MAX_LAST_NUMBERS)
    g_ptr_array_remove_range (spans, 0, spans->len - MAX_LAST_NUMBERS);
  if (is_amount)
    rv_spans_sort_largest_first (spans);

  for (guint i = 0; i < spans->len && values->len < MAX_VALUES; i++)
    if ((!is_amount || rv_span_looks_like_money (spans->pdata[i])) &&
        !rv_comparison_is_assigned (comparison, spans->pdata[i], NULL))
      offer_span (values, comparison->evidence, slot->field, spans->pdata[i]);
  return values;
}
