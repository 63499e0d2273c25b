/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Speaks for an amount with which a rule passes that would fail with a cent more. */

#include "config.h"

#include "evidence/rv-arithmetic.h"
#include "evidence/rv-witness.h"

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;

  return slot->field->type == RV_TYPE_AMOUNT && slot->row == NULL &&
                 rv_field_has_labels (slot->field) &&
                 rv_arithmetic_bears_out (hypothesis->assessor, slot, hypothesis->value)
             ? rv_testimony_for (hypothesis->placement.span)
             : RV_TESTIMONY_NONE;
}

const RvWitness rv_arithmetic_witness = { "arithmetic", RV_TOPIC_CORROBORATION, testify };
