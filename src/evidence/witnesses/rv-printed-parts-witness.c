/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An e-invoice states sums of which its page may print only the parts, such as the tax at two
 * rates. Those must stand by the field's labels, and add up. */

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

  if (hypothesis->placement.anchored || value->leeway != RV_LEEWAY_SUM ||
      value->source != RV_SOURCE_EXTRACTION || !rv_hypothesis_is_present (hypothesis) ||
      !rv_decimal_parse (value->value, &stated))
    return RV_TESTIMONY_NONE;

  parts = rv_comparison_list_anchored (hypothesis->comparison, hypothesis->slot);
  for (guint i = 0; i < parts->len; i++)
    {
      const RvSpan *span = parts->pdata[i];
      RvDecimal part;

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
