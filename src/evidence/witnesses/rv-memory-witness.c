/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-text.h"
#include "evidence/rv-hints.h"
#include "evidence/rv-issuer-history.h"
#include "evidence/rv-witness.h"

/* Speaks for a value that stands where the issuer's earlier documents had the field without a
 * label, and for a tax number or an account that people have accepted for this issuer. It is
 * against a value that a person cleared. Remembered labels are the label witness's. */

static gboolean
is_remembered (const RvHypothesis *hypothesis)
{
  const RvAssessor *assessor = hypothesis->assessor;
  const RvSlot *slot = hypothesis->slot;
  g_autofree char *known = NULL;

  if (slot->field == rv_class_get_issuer (slot->document->klass))
    known = rv_issuer_history_recognize (assessor, slot->document);
  else if (!rv_issuer_history_has_field (assessor, slot))
    return FALSE;
  else if (rv_field_is_party_name (slot->field))
    return rv_issuer_history_is_in_place (assessor, slot, hypothesis->value);
  else if (rv_field_is_of_party (slot->field))
    known = rv_issuer_history_recall (assessor, slot);

  return known != NULL && rv_text_are_alike (known, hypothesis->value);
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSpan *span = hypothesis->placement.span;

  if (hypothesis->slot->row != NULL || span == NULL)
    return RV_TESTIMONY_NONE;
  if (rv_hints_overturn (rv_evidence_get_hints (hypothesis->comparison->evidence),
                         hypothesis->slot->field, hypothesis->value))
    return rv_testimony_against (
        span, RV_CAUSE_MISPLACED,
        rv_hypothesis_describe (hypothesis, RV_MESSAGE_CLEARED_BEFORE, NULL));
  if (hypothesis->placement.anchor != NULL && hypothesis->placement.anchor->is_remembered &&
      rv_placement_is_alone (hypothesis->comparison, hypothesis->slot->field,
                             &hypothesis->placement))
    return rv_testimony_for (span);
  return is_remembered (hypothesis) ? rv_testimony_for (span) : RV_TESTIMONY_NONE;
}

const RvWitness rv_memory_witness = { "memory", RV_TOPIC_PLACE, testify };
