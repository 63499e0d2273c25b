/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-witness.h"

#include "evidence/rv-sums.h"

RvHypothesis
rv_hypothesis_make (const RvAssessor *assessor, const RvSlot *slot, const char *value)
{
  const RvComparison *comparison = rv_assessor_compare (assessor, slot->document);

  return (RvHypothesis){ assessor, comparison, slot, value,
                         rv_placement_find (comparison, slot, value) };
}

gboolean
rv_hypothesis_is_present (const RvHypothesis *self)
{
  return g_strcmp0 (self->value, self->slot->value->value) == 0;
}

gboolean
rv_hypothesis_came_with_document (const RvHypothesis *self)
{
  const RvExtractState *extracted = self->slot->document->extracted;
  const RvValue *value = self->slot->value;

  return rv_hypothesis_is_present (self) && (extracted == NULL || extracted->by_model) &&
         (value->source == RV_SOURCE_EXTRACTION || value->confirmed);
}

gboolean
rv_hypothesis_is_subtotal (const RvHypothesis *self)
{
  RvEvidence *evidence = self->comparison->evidence;

  return self->slot->field->critical && self->slot->field->type == RV_TYPE_AMOUNT &&
         rv_sums_go_on_below (rv_evidence_get_layout (evidence), rv_evidence_get_spans (evidence),
                              self->placement.span);
}

RvMessage *
rv_hypothesis_describe (const RvHypothesis *self, RvMessageCode code, const char *words)
{
  g_autoptr (RvMessage) title = rv_slot_title_message (self->slot);
  RvArgument arguments[] = { RV_ARG_MESSAGE (title),
                             RV_ARG_VALUE (self->slot->field->type, self->value),
                             RV_ARG_TEXT (words) };

  return rv_message_new_from_array (code, arguments, words != NULL ? 3 : 2);
}

RvTestimony
rv_testimony_for (const RvSpan *span)
{
  return (RvTestimony){ RV_STANCE_FOR, span != NULL ? rv_span_place (span) : (RvPlace){ 0 } };
}

RvTestimony
rv_testimony_weakly_for (const RvSpan *span)
{
  RvTestimony testimony = rv_testimony_for (span);

  testimony.is_weak = TRUE;
  return testimony;
}

RvTestimony
rv_testimony_against (const RvSpan *span, RvCause cause, RvMessage *message)
{
  return (RvTestimony){ RV_STANCE_AGAINST, span != NULL ? rv_span_place (span) : (RvPlace){ 0 },
                        cause, message };
}

RvTestimony
rv_testimony_needs_person (const RvSpan *span, RvCause cause, RvMessage *message)
{
  RvTestimony testimony = rv_testimony_against (span, cause, message);

  testimony.person_only = TRUE;
  return testimony;
}
