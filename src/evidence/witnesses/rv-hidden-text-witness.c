/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Speaks against a value that the file has only as text that nobody can see, against one that is
 * struck out, and against one whose place has two texts on top of each other. */

#include "config.h"

#include "evidence/rv-witness.h"

static const RvSpan *
find_struck (GPtrArray *spans)
{
  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (rv_phrase_find_trait (span->phrase, span->match.start, span->match.end,
                                RV_TRAIT_STRUCK) >= 0)
        return span;
    }
  return NULL;
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvPlacement *placement = &hypothesis->placement;
  g_autoptr (GPtrArray) hidden =
      placement->anchored ? g_ptr_array_new ()
                          : rv_evidence_find_hidden (hypothesis->comparison->evidence,
                                                     hypothesis->slot->field, hypothesis->value);
  const RvSpan *struck = find_struck (hidden);

  /* A total that is struck out may still be shown elsewhere, as the amount of the only row. */
  if (struck != NULL)
    return rv_testimony_needs_person (
        struck, RV_CAUSE_HIDDEN_TEXT,
        rv_hypothesis_describe (hypothesis, RV_MESSAGE_STRUCK_OUT, NULL));
  if (placement->span == NULL && hidden->len > 0)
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
