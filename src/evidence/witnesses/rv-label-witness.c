/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Speaks for a value that stands by a label of its field, or in its column on its row, and against
 * it if another value stands there. */

#include "config.h"

#include "evidence/rv-witness.h"

#define MAX_QUOTED 80

/* Such as the 30 of "payable in 30 days". */
static gboolean
is_count (const RvSpan *span)
{
  const char *rest = span->phrase->text + span->match.end;

  return !rv_span_looks_like_money (span) && !g_str_equal (span->match.value, "0") &&
         g_unichar_isalpha (g_utf8_get_char (rest + strspn (rest, " ")));
}

static RvTestimony
object_to_rival (const RvHypothesis *hypothesis)
{
  const RvSpan *rival = hypothesis->placement.rival;
  g_autofree char *words = rv_text_shorten (rival->words, MAX_QUOTED);

  if (hypothesis->placement.span == NULL)
    return rv_testimony_against (
        rival, RV_CAUSE_NOT_SHOWN,
        rv_hypothesis_describe (hypothesis, RV_MESSAGE_NOT_SHOWN_BUT_RIVAL, words));
  return rv_testimony_against (rival, RV_CAUSE_MISPLACED,
                               rv_hypothesis_describe (hypothesis, RV_MESSAGE_MISPLACED, words));
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvPlacement *placement = &hypothesis->placement;
  const RvSlot *slot = hypothesis->slot;

  if (placement->anchored)
    return rv_testimony_for (placement->span);
  if (placement->rival != NULL)
    return object_to_rival (hypothesis);
  if (slot->field->type == RV_TYPE_AMOUNT && slot->row == NULL && placement->span != NULL &&
      is_count (placement->span))
    return rv_testimony_against (NULL, RV_CAUSE_UNSUPPORTED,
                                 rv_hypothesis_describe (hypothesis, RV_MESSAGE_UNSUPPORTED, NULL));
  return RV_TESTIMONY_NONE;
}

const RvWitness rv_label_witness = { "label", RV_TOPIC_PLACE, testify };
