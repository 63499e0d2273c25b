/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-catalog-match.h"
#include "evidence/rv-witness.h"

/* Speaks for a shown value that its field's catalog has, in the row that matches the document. */

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  return hypothesis->placement.span != NULL && rv_hypothesis_is_present (hypothesis) &&
                 rv_catalog_match_bears_out (hypothesis->assessor, hypothesis->slot)
             ? rv_testimony_for (hypothesis->placement.span)
             : RV_TESTIMONY_NONE;
}

const RvWitness rv_catalog_row_witness = { "catalog", RV_TOPIC_PLACE, testify };
