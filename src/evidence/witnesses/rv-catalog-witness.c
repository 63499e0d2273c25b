/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A value that no page shows may come from the field's catalog: from a row that an agent looked up,
 * or one that matches the document. */

#include "config.h"

#include "evidence/rv-catalog-match.h"
#include "evidence/rv-witness.h"

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;

  if (hypothesis->placement.span != NULL || !rv_hypothesis_is_present (hypothesis))
    return RV_TESTIMONY_NONE;
  return slot->value->looked_up || rv_catalog_match_bears_out (hypothesis->assessor, slot)
             ? rv_testimony_for (NULL)
             : RV_TESTIMONY_NONE;
}

const RvWitness rv_catalog_witness = { "catalog", RV_TOPIC_SOURCE, testify };
