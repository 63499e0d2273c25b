/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Speaks against a value that the file has only as text that nobody can see, and against one whose
 * place has two texts on top of each other. */

#include "config.h"

#include "evidence/rv-witness.h"

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvPlacement *placement = &hypothesis->placement;
  g_autoptr (GPtrArray) hidden = NULL;

  if (placement->span == NULL)
    hidden = rv_evidence_find_hidden (hypothesis->comparison->evidence, hypothesis->slot->field,
                                      hypothesis->value);

  if (hidden != NULL && hidden->len > 0)
    return rv_testimony_needs_person (
        hidden->pdata[0], RV_CAUSE_HIDDEN_TEXT,
        rv_hypothesis_describe (hypothesis, RV_MESSAGE_ONLY_HIDDEN, NULL));
  if (placement->overprinted)
    return rv_testimony_needs_person (
        placement->rival, RV_CAUSE_HIDDEN_TEXT,
        rv_hypothesis_describe (hypothesis, RV_MESSAGE_OVERPRINTED, NULL));
  return RV_TESTIMONY_NONE;
}

const RvWitness rv_hidden_text_witness = { "hidden_text", RV_TOPIC_VISIBILITY, testify };
