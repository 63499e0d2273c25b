/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-till-dates.h"
#include "evidence/rv-witness.h"

/* Speaks for the date of a receipt if it alone stands with a time of day, as a till stamps it. */

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvPlacement *placement = &hypothesis->placement;
  const RvSlot *slot = hypothesis->slot;

  if (!slot->document->klass->is_receipt || slot->field->role != RV_FIELD_ROLE_ISSUE_DATE ||
      placement->anchor == NULL ||
      !rv_till_date_has_time (rv_evidence_get_layout (hypothesis->comparison->evidence),
                              placement->span) ||
      !rv_placement_is_alone (hypothesis->comparison, slot->field, placement))
    return RV_TESTIMONY_NONE;
  return rv_testimony_for (placement->span);
}

const RvWitness rv_time_witness = { "time", RV_TOPIC_PLACE, testify };
