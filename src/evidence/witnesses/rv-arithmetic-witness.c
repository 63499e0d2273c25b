/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-arithmetic.h"
#include "evidence/rv-witness.h"

/* Speaks for an amount that the page's own sums give to its field, or that a rule's sum ties to
 * other amounts. */

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvPlacement *placement = &hypothesis->placement;

  if (placement->anchor != NULL && placement->anchor->adds_up)
    return rv_testimony_for (placement->span);
  return rv_arithmetic_ties (hypothesis) ? rv_testimony_weakly_for (placement->span)
                                         : RV_TESTIMONY_NONE;
}

const RvWitness rv_arithmetic_witness = { "arithmetic", RV_TOPIC_PLACE, testify };
