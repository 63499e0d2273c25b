/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-credit-sign.h"

#include "core/rv-text.h"

static void
negate (const RvField *field, RvValue *value)
{
  g_autofree char *negated = NULL;
  RvDecimal amount;

  if (field->type != RV_TYPE_AMOUNT || !rv_decimal_parse (value->value, &amount))
    return;

  negated = rv_decimal_format (rv_decimal_negate (amount), 2);
  rv_text_replace (&value->value, negated);
}

/* The total, its parts, and what is left of it to pay. */
static gboolean
goes_with_total (const RvClass *klass, const RvField *field)
{
  const RvField *total = rv_class_get_total (klass);

  return total != NULL &&
         (field == total || g_strv_contains ((const char *const *) total->sum_of, field->name) ||
          g_strv_contains ((const char *const *) total->stand_ins, field->name));
}

/* The total and its parts become negative whatever their sign, since a page may put a minus on its
 * total alone, or on everything but its rows. Other amounts change sign only if the page prints
 * them positive. */
static void
sign_fields (RvDocument *document, gboolean prints_positive)
{
  for (guint i = 0; i < document->fields->len; i++)
    {
      const RvField *field = document->klass->fields->pdata[i];
      RvValue *value = document->fields->pdata[i];

      if (value->value != NULL &&
          (goes_with_total (document->klass, field) ? *value->value != '-' : prints_positive))
        negate (field, value);
    }
}

/* A row that charges, such as a restocking fee, keeps the opposite sign to the other rows. */
static void
sign_rows (RvDocument *document, const RvTable *table, gboolean prints_positive)
{
  g_autoptr (GPtrArray) rows = rv_document_list_rows (document, table);
  RvDecimal sum = { 0 };
  RvDecimal amount;

  for (guint i = 0; i < rows->len; i++)
    if (rv_decimal_parse (rv_row_get (rows->pdata[i], table->amount)->value, &amount))
      rv_decimal_add (sum, amount, &sum);

  if (sum.units != 0 ? sum.units < 0 : !prints_positive)
    return;

  for (guint i = 0; i < rows->len; i++)
    for (guint j = 0; j < table->columns->len; j++)
      negate (table->columns->pdata[j], rv_row_get (rows->pdata[i], table->columns->pdata[j]));
}

RvDocument *
rv_credit_sign_apply (const RvDocument *document)
{
  RvDocument *copy = rv_document_copy (document);
  RvDecimal total;
  gboolean prints_positive = !rv_document_get_total (document, &total) || total.units >= 0;

  if (rv_document_get_kind (document) != RV_KIND_CREDIT_NOTE)
    return copy;

  sign_fields (copy, prints_positive);
  for (guint i = 0; i < copy->klass->tables->len; i++)
    if (((RvTable *) copy->klass->tables->pdata[i])->amount != NULL)
      sign_rows (copy, copy->klass->tables->pdata[i], prints_positive);
  return copy;
}
