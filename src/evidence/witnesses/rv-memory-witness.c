/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Speaks for a value without labels, such as a name, that stands where the issuer's earlier
 * documents had that field. */

#include "config.h"

#include "evidence/rv-hints.h"
#include "evidence/rv-witness.h"

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  RvEvidence *evidence = hypothesis->comparison->evidence;
  JsonArray *hints = rv_evidence_get_hints (evidence);
  gboolean is_issuer = slot->field == rv_class_get_issuer (slot->document->klass);
  g_autoptr (GPtrArray) spans = NULL;

  if (json_array_get_length (hints) == 0 ||
      (slot->row == NULL && rv_field_has_labels (slot->field)))
    return RV_TESTIMONY_NONE;

  /* The hints were found by the issuer's name, so that name is known. Of any other Memory knows
   * only the place, and a part of what stands there must not pass for the whole. */
  spans = rv_evidence_find (evidence, slot->field, hypothesis->value);
  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (rv_hints_place (hints, slot->field, span) &&
          (is_issuer || span->match.end + 1 >= span->phrase->length))
        return rv_testimony_for (span);
    }
  return RV_TESTIMONY_NONE;
}

const RvWitness rv_memory_witness = { "memory", RV_TOPIC_CORROBORATION, testify };
