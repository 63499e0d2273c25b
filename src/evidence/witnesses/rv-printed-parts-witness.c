/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A page may print only the parts of a sum, such as two discounts. Those must stand by the field's
 * labels, and add up. Of an e-invoice's sums it may also leave out one that is zero. */

#include "config.h"

#include "evidence/rv-witness.h"

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvField *field = hypothesis->slot->field;
  const RvValue *value = hypothesis->slot->value;
  g_autoptr (GPtrArray) parts = NULL;
  RvDecimal stated;
  RvDecimal sum = { 0 };

  if (hypothesis->placement.anchored || field->type != RV_TYPE_AMOUNT ||
      hypothesis->slot->row != NULL || field->critical ||
      !(value->leeway == RV_LEEWAY_SUM
            ? value->source == RV_SOURCE_EXTRACTION && rv_hypothesis_is_present (hypothesis)
            : rv_hypothesis_came_with_document (hypothesis)) ||
      !rv_decimal_parse (value->value, &stated))
    return RV_TESTIMONY_NONE;

  parts = rv_comparison_list_anchored (hypothesis->comparison, hypothesis->slot);
  if (parts->len < 2 && value->leeway != RV_LEEWAY_SUM)
    return RV_TESTIMONY_NONE;

  for (guint i = 0; i < parts->len; i++)
    {
      const RvSpan *span = parts->pdata[i];
      RvDecimal part;

      /* One amount may stand by two labels. */
      if (i > 0 && span == parts->pdata[i - 1])
        continue;
      if (span->overprinted || span->match.other != NULL ||
          !rv_decimal_parse (span->match.value, &part) ||
          !rv_decimal_add (sum, field->deducted ? rv_decimal_abs (part) : part, &sum))
        return RV_TESTIMONY_NONE;
    }

  if (rv_decimal_compare (sum, field->deducted ? rv_decimal_abs (stated) : stated) != 0)
    return RV_TESTIMONY_NONE;
  return rv_testimony_for (parts->len > 0 ? parts->pdata[0] : NULL);
}

const RvWitness rv_printed_parts_witness = { "printed_parts", RV_TOPIC_SOURCE, testify };
