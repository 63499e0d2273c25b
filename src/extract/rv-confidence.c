/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "extract/rv-confidence.h"

#include "evidence/rv-issuer-history.h"
#include "evidence/rv-witnesses.h"
#include "extract/rv-unfound.h"

static const double confidences[] = {
  [RV_STANDING_CONTRADICTED] = 0.2, [RV_STANDING_NOT_SHOWN] = 0.1,
  [RV_STANDING_SHOWN] = 0.5,        [RV_STANDING_WEAKLY_BORNE_OUT] = 0.85,
  [RV_STANDING_BORNE_OUT] = 0.95,   [RV_STANDING_SUPPLIED] = 0.95,
};

/* A cell with several figures may have the value only if the row then multiplies. */
static gboolean
is_one_of_several (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const RvPrintedRow *printed = rv_comparison_get_printed (hypothesis->comparison, slot->row);
  GPtrArray *cell =
      printed != NULL && !printed->multiplies ? printed->cells->pdata[slot->field->index] : NULL;

  for (guint i = 0; cell != NULL && slot->field->type != RV_TYPE_TEXT && i < cell->len; i++)
    if (!rv_span_shows (cell->pdata[i], slot->field, hypothesis->value))
      return TRUE;
  return FALSE;
}

double
rv_confidence_weigh_slot (const RvAssessor *assessor, const RvSlot *slot)
{
  RvHypothesis hypothesis;
  RvStanding standing;

  if (slot->value->value == NULL)
    return confidences[RV_STANDING_NOT_SHOWN];

  hypothesis = rv_hypothesis_make (assessor, slot, slot->value->value);
  standing = rv_witnesses_weigh (&hypothesis, NULL);
  if (is_one_of_several (&hypothesis) ||
      (hypothesis.placement.span != NULL && !hypothesis.placement.certain &&
       !slot->field->deducted &&
       !rv_evidence_favours (hypothesis.comparison->evidence, hypothesis.placement.span,
                             slot->field, hypothesis.value)))
    standing = MIN (standing, RV_STANDING_SHOWN);
  return confidences[standing];
}

static gboolean
is_issuer_known (const RvAssessor *assessor, const RvDocument *document)
{
  g_autofree char *known = rv_issuer_history_recognize (assessor, document);

  return known != NULL &&
         g_strcmp0 (known,
                    rv_document_get (document, rv_class_get_issuer (document->klass))->text) == 0;
}

static void
weigh_document (const RvAssessor *assessor, RvDocument *document)
{
  g_autoptr (GArray) slots = rv_document_list_slots (document);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (slot->field->type != RV_TYPE_KIND && slot->value->text != NULL)
        slot->value->confidence = rv_confidence_weigh_slot (assessor, slot);
    }
  rv_unfound_note (assessor, document, is_issuer_known (assessor, document));
}

void
rv_confidence_weigh (RvAssessor *assessor)
{
  GPtrArray *documents;

  g_return_if_fail (assessor != NULL);

  rv_assessor_update (assessor);
  documents = rv_assessor_get_documents (assessor);
  for (guint i = 0; i < documents->len; i++)
    if (rv_document_is_being_extracted (documents->pdata[i]))
      weigh_document (assessor, documents->pdata[i]);
}
