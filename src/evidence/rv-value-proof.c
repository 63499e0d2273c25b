/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-value-proof.h"

#include "evidence/rv-arithmetic.h"
#include "evidence/rv-blind-answer.h"
#include "evidence/rv-readings.h"
#include "evidence/rv-replacement.h"

/* A shipping line, say, may be a row or a charge, but not both. */
static gboolean
is_counted_twice (const RvAssessment *assessment, const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  g_autoptr (GArray) slots = rv_document_list_slots (slot->document);
  RvPlace place = rv_placement_get_place (&hypothesis->placement);

  for (guint i = 0; slot->field->type == RV_TYPE_AMOUNT && i < slots->len; i++)
    {
      const RvSlot *other = &g_array_index (slots, RvSlot, i);
      const RvPlacement *placement;

      if ((other->row == NULL) == (slot->row == NULL) || other->field->type != RV_TYPE_AMOUNT)
        continue;

      placement = &rv_assessment_get (assessment, other->value)->placement;
      if (placement->anchored && rv_place_overlaps (rv_placement_get_place (placement), place))
        return TRUE;
    }
  return FALSE;
}

/* Any few words of a cell are anchored as its description. */
static gboolean
is_part_of_cell (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const RvSpan *span = hypothesis->placement.span;

  return slot->row != NULL && slot->field->type == RV_TYPE_TEXT && slot->value->original != NULL &&
         (span->match.start > 0 || span->match.end < span->phrase->length);
}

RvMessage *
rv_value_proof_doubt (const RvAssessment *assessment, const RvSlot *slot)
{
  const RvValue *value = slot->value;
  RvHypothesis hypothesis = rv_hypothesis_make (assessment->assessor, slot, value->value);
  RvEvidence *evidence = hypothesis.comparison->evidence;
  g_autofree char *original = rv_reading_of_original (evidence, slot);
  RvMessage *harm;

  if (hypothesis.placement.span == NULL || !rv_assessment_get (assessment, value)->is_borne_out)
    return rv_message_new (slot->row != NULL ? RV_MESSAGE_DOUBT_NOT_IN_CELL
                           : hypothesis.placement.anchored && !rv_field_has_block (slot->field)
                               ? RV_MESSAGE_DOUBT_SEVERAL_VALUES
                               : RV_MESSAGE_DOUBT_NO_LABEL);
  if (!hypothesis.placement.certain &&
      !(value->confirmed &&
        rv_evidence_favours (evidence, hypothesis.placement.span, slot->field, value->value)))
    return rv_message_new (RV_MESSAGE_DOUBT_TWO_READINGS);

  harm = rv_replacement_doubt (assessment->assessor, slot, original, value->value);
  if (harm != NULL)
    return harm;
  if (value->unprovoked)
    return rv_message_new (RV_MESSAGE_DOUBT_OLD_VALUE_AS_GOOD);
  if (is_part_of_cell (&hypothesis) && !value->confirmed &&
      !rv_text_is_respelling (value->original, value->value))
    return rv_message_new (RV_MESSAGE_DOUBT_NO_RESPELLING);
  return is_counted_twice (assessment, &hypothesis)
             ? rv_message_new (RV_MESSAGE_DOUBT_COUNTED_TWICE)
             : NULL;
}

RvMessage *
rv_value_proof_doubt_clearing (const RvComparison *comparison, const RvSlot *slot)
{
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, slot);
  g_autofree char *original = rv_reading_of_original (comparison->evidence, slot);
  g_autoptr (GPtrArray) shown = original != NULL
                                    ? rv_evidence_find (comparison->evidence, slot->field, original)
                                    : g_ptr_array_new ();
  g_autofree char *read_blind = rv_blind_answer_get (comparison->evidence, slot);
  gboolean has_place = slot->row != NULL ? rv_comparison_get_printed (comparison, slot->row) != NULL
                                         : rv_field_has_labels (slot->field);

  if (slot->field->critical)
    return rv_message_new (RV_MESSAGE_DOUBT_CRITICAL);
  if (read_blind != NULL)
    return rv_message_new (RV_MESSAGE_DOUBT_PAGE_HAS_VALUE);

  if (!has_place)
    {
      g_autoptr (GPtrArray) alike =
          slot->row == NULL
              ? rv_evidence_list (comparison->evidence, slot->field, slot->value->original)
              : g_ptr_array_new ();

      return shown->len + alike->len > 0 ? rv_message_new (RV_MESSAGE_DOUBT_PAGE_HAS_VALUE) : NULL;
    }

  if (slot->row == NULL && original != NULL &&
      rv_replacement_has_unassigned_respelling (comparison, slot, original))
    return rv_message_new (RV_MESSAGE_DOUBT_PAGE_HAS_VALUE);

  /* An amount that nothing else accounts for may stand by a label that the class does not know. */
  for (guint i = 0; slot->row == NULL && i < shown->len; i++)
    if (rv_span_looks_like_money (shown->pdata[i]) &&
        !rv_comparison_is_assigned (comparison, shown->pdata[i], slot->field))
      return rv_message_new (RV_MESSAGE_DOUBT_PAGE_HAS_VALUE);
  return anchored->len > 0 ? rv_message_new (RV_MESSAGE_DOUBT_PAGE_HAS_VALUE) : NULL;
}
