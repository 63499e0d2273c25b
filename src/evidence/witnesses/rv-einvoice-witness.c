/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "evidence/rv-readings.h"
#include "evidence/rv-sums.h"
#include "evidence/rv-witness.h"

/* Speaks for a shown value that the document's e-invoice has in the same field, and against one if
 * the pages show the e-invoice's as well. */

/* A page may print a credit note's amounts with a minus, which its XML has without. */
static const char *
skip_sign (const RvField *field, const char *value)
{
  return value + (field->type == RV_TYPE_AMOUNT && *value == '-');
}

/* A name has many spellings, a vendor several accounts, and a total may be rounded. */
static gboolean
may_differ (const RvField *field, const char *stated, const char *value)
{
  return rv_field_is_of_party (field) ||
         (field->type == RV_TYPE_AMOUNT && rv_sums_differ_by_rounding (stated, value));
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const char *text = slot->row == NULL
                         ? rv_json_string (slot->document->einvoice.values, slot->field->name)
                         : NULL;
  g_autofree char *other = NULL;
  g_autofree char *stated =
      rv_reading_of_text (hypothesis->comparison->evidence, slot->field, text, &other);
  const RvSpan *rival;

  if (stated == NULL || other != NULL || hypothesis->placement.span == NULL)
    return RV_TESTIMONY_NONE;
  if (rv_text_are_alike (skip_sign (slot->field, stated),
                         skip_sign (slot->field, hypothesis->value)))
    return rv_testimony_for (hypothesis->placement.span);

  rival = rv_placement_find (hypothesis->comparison, slot, stated).span;
  if (rival == NULL || may_differ (slot->field, stated, hypothesis->value))
    return RV_TESTIMONY_NONE;
  return rv_testimony_against (
      rival, RV_CAUSE_MISPLACED,
      rv_hypothesis_describe (hypothesis, RV_MESSAGE_EINVOICE_DIFFERS, rival->words));
}

const RvWitness rv_einvoice_witness = { "einvoice", RV_TOPIC_PLACE, testify };
