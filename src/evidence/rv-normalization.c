/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-normalization.h"

#include "evidence/rv-placement.h"
#include "evidence/rv-readings.h"

static char *
negate (const char *number)
{
  return *number == '-' ? g_strdup (number + 1)
                        : g_strconcat ("-", number + (*number == '+'), NULL);
}

static gboolean
can_be_negated (const RvSlot *slot)
{
  RvDecimal number;

  return rv_type_is_numeric (slot->field->type) && slot->value->source == RV_SOURCE_EXTRACTION &&
         rv_decimal_parse (slot->value->value, &number) && number.units != 0;
}

static void
negate_value (RvValue *value)
{
  g_autofree char *text = value->text;
  g_autofree char *canonical = value->value;

  value->text = negate (text);
  value->value = negate (canonical);
}

/* A price or a quantity. */
static gboolean
is_factor (const RvSlot *slot)
{
  return slot->row != NULL && slot->field != slot->row->table->amount;
}

/* The XML of a credit note has positive amounts. If its page prints the total with a minus, they
 * are all negated, once. Returns whether they were. */
static gboolean
follow_sign_of_total (RvEvidence *evidence, GArray *slots)
{
  gboolean is_negated = FALSE;

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      g_autofree char *negated = NULL;

      if (slot->value->leeway != RV_LEEWAY_SIGN || !can_be_negated (slot))
        continue;
      negated = negate (slot->value->value);
      is_negated = rv_reading_is_certain (evidence, slot->field, negated) &&
                   !rv_reading_is_certain (evidence, slot->field, slot->value->value);
      slot->value->leeway = RV_LEEWAY_NONE;
    }

  for (guint i = 0; i < slots->len && is_negated; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (can_be_negated (slot) && !is_factor (slot))
        negate_value (slot->value);
    }
  return is_negated;
}

/* Such a page has the minus on either the price or the quantity, which each row must tell. */
static void
follow_signs_of_factors (RvDocument *document, RvEvidence *evidence, GArray *slots)
{
  g_autoptr (RvComparison) comparison = rv_comparison_new (document, evidence);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      g_autofree char *negated =
          is_factor (slot) && can_be_negated (slot) ? negate (slot->value->value) : NULL;

      if (negated != NULL && rv_placement_find (comparison, slot, negated).anchored)
        negate_value (slot->value);
    }
}

/* A title that says not to pay always wins. So does a clear heading over the kind "invoice", which
 * many e-invoices give to any document. */
static gboolean
overrules_einvoice (const RvTitle *title, RvKind stated)
{
  if (stated == RV_KIND_UNKNOWN || title->kind == RV_KIND_UNKNOWN)
    return stated == RV_KIND_UNKNOWN;
  return !rv_kind_is_booked (title->kind) ||
         (stated == RV_KIND_INVOICE && title->form == RV_TITLE_HEADING && title->rival == NULL);
}

/* The extracted kind stays only if there is neither a title nor an e-invoice, and is then an issue.
 */
static void
read_kind (RvDocument *document, RvEvidence *evidence)
{
  const RvField *field = rv_class_find_field_of_type (document->klass, RV_TYPE_KIND);
  RvValue *value = field != NULL ? rv_document_get (document, field) : NULL;
  RvKind stated = document->einvoice.kind;
  const RvTitle *title;
  RvKind kind;

  if (value == NULL || value->source == RV_SOURCE_PERSON)
    return;

  title = rv_evidence_get_title (evidence);
  kind = overrules_einvoice (title, stated) ? title->kind : stated;
  if (kind == RV_KIND_UNKNOWN)
    kind = rv_kind_from_string (value->value);

  rv_text_replace (&value->text,
                   rv_kind_to_string (kind != RV_KIND_UNKNOWN ? kind : RV_KIND_INVOICE));
  rv_text_replace (&value->value, value->text);
  value->confidence = 1;
}

void
rv_normalization_apply (RvDocument *document, RvEvidence *evidence)
{
  g_autoptr (GArray) slots = rv_document_list_slots (document);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      g_autofree char *other = NULL;
      g_autofree char *value = rv_reading_of_slot (evidence, slot, &other);

      rv_text_replace (&slot->value->value, other == NULL ? value : NULL);
    }

  read_kind (document, evidence);
  if (follow_sign_of_total (evidence, slots))
    follow_signs_of_factors (document, evidence, slots);
}
