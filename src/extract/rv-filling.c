/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "extract/rv-filling.h"

#include "evidence/rv-candidates.h"
#include "extract/rv-confidence.h"
#include "extract/rv-consistency.h"
#include "extract/rv-table-filling.h"

/* Nobody pays by a receipt's number or its tax number, so they are not worth a person's time. */
static gboolean
is_needless_doubt (const RvAssessor *assessor, const RvSlot *slot, const RvCandidate *candidate)
{
  RvHypothesis hypothesis;

  if (!rv_class_can_spare (slot->document->klass, slot->field))
    return FALSE;

  hypothesis = rv_hypothesis_make (assessor, slot, candidate->value);
  return candidate->standing < RV_STANDING_BORNE_OUT ||
         rv_witnesses_ask (&hypothesis, RV_TOPIC_CHARACTERS, NULL) == RV_STANCE_AGAINST;
}

/* A required field gets a guess rather than nothing, since a person must look at it either way. */
static void
take_best (const RvAssessor *assessor, RvSlot slot)
{
  g_autoptr (GPtrArray) candidates = rv_candidates_list_proposed (assessor, &slot);
  const RvCandidate *best;

  if (candidates->len == 0 && slot.field->required)
    g_ptr_array_extend_and_steal (candidates, rv_candidates_list_unassigned (assessor, &slot));

  best = candidates->len > 0 ? candidates->pdata[0] : NULL;
  if (best != NULL && best->standing == RV_STANDING_CONTRADICTED && !slot.field->required &&
      slot.field->type != RV_TYPE_AMOUNT)
    best = NULL;
  if (best != NULL && is_needless_doubt (assessor, &slot, best))
    best = NULL;
  rv_value_set_extracted (slot.value, best != NULL ? best->value : NULL);
}

static void
empty (const RvAssessor *assessor, RvDocument *document)
{
  g_ptr_array_set_size (document->rows, 0);
  g_clear_pointer (&document->unmapped_values, json_object_unref);
  for (guint i = 0; i < document->fields->len; i++)
    rv_value_set_extracted (document->fields->pdata[i], NULL);
}

/* The issuer comes first, since Memory knows further labels by its name. */
static void
fill_issuer (const RvAssessor *assessor, RvDocument *document)
{
  const RvField *field = rv_class_get_issuer (document->klass);

  if (field != NULL)
    take_best (assessor, rv_document_slot_of (document, field));
}

static void
fill_rest (const RvAssessor *assessor, RvDocument *document)
{
  for (guint i = 0; i < document->fields->len; i++)
    if (((RvValue *) document->fields->pdata[i])->text == NULL)
      take_best (assessor, rv_document_slot_at (document, i));
  if (!document->klass->is_receipt)
    rv_table_filling_fill (rv_assessor_compare (assessor, document));
}

void
rv_filling_fill (RvAssessor *assessor, const RvDocument *only)
{
  static void (*const phases[]) (
      const RvAssessor *, RvDocument *) = { empty, fill_issuer, fill_rest, rv_consistency_choose };
  GPtrArray *documents;

  g_return_if_fail (assessor != NULL);
  g_return_if_fail (only == NULL || only->extracted != NULL);

  documents = rv_assessor_get_documents (assessor);
  for (gsize phase = 0; phase < G_N_ELEMENTS (phases); phase++)
    {
      if (phase > 0)
        rv_assessor_update (assessor);

      for (guint i = 0; i < documents->len; i++)
        if (only != NULL ? documents->pdata[i] == only
                         : rv_document_is_being_extracted (documents->pdata[i]))
          phases[phase](assessor, documents->pdata[i]);
    }
  rv_confidence_weigh (assessor);
}
