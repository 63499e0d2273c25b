/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-doubted-fields.h"

#include "agent/rv-safe-fixes.h"
#include "evidence/rv-blind-answer.h"

#define MAX_FIELDS 12

/* The page may have a row's name where the field wants its code. */
static gboolean
awaits_catalog (const RvSlot *slot)
{
  return slot->value->text == NULL && slot->field->origin.catalog != NULL &&
         g_strcmp0 (slot->field->origin.key_field, slot->field->name) != 0;
}

/* The title tells the kind, and the issuer's country what a bare sign stands for. */
static gboolean
can_be_read (const RvSlot *slot)
{
  return slot->value->source != RV_SOURCE_PERSON && !slot->field->derived &&
         !awaits_catalog (slot) && slot->field->type != RV_TYPE_KIND &&
         slot->field->type != RV_TYPE_CURRENCY;
}

/* One model is one witness. Which model was the agent that changed a value is not kept. */
static gboolean
may_come_from (const RvSlot *slot, const RvModel *model)
{
  const RvExtractState *state = slot->document->extracted;

  if (slot->value->source == RV_SOURCE_AGENT && !slot->value->confirmed)
    return TRUE;
  if (state == NULL || (state->model_id != NULL && !rv_model_has_id (model, state->model_id)))
    return FALSE;
  return state->by_model ||
         (state->chosen != NULL &&
          g_strv_contains ((const char *const *) state->chosen, slot->field->name));
}

/* A fix that only resembles the extracted value is no better placed than that was. */
static gboolean
has_safe_fix (RvReview *review, const RvSlot *slot)
{
  g_autoptr (GPtrArray) candidates =
      rv_candidates_list (rv_review_get_assessor (review), slot, RV_SAFE_FIXES_CANDIDATES);
  const RvCandidate *sure = rv_safe_fixes_find_sure (review, slot, candidates);

  return sure != NULL && (!sure->is_respelling || sure->proof.label != NULL ||
                          sure->standing >= RV_STANDING_BORNE_OUT);
}

/* Of two swapped names, the other party's has its fix only once the issuer's is mended. */
static gboolean
awaits_issuer (RvReview *review, const RvIssue *issue, const RvSlot *slot)
{
  const RvField *field = rv_class_get_issuer (slot->document->klass);
  g_autoptr (GPtrArray) candidates = NULL;
  const RvCandidate *sure;
  RvSlot issuer;

  if (issue->cause != RV_CAUSE_MISPLACED || !rv_field_is_party_name (slot->field) ||
      field == NULL || !rv_document_get_slot (slot->document, field->name, &issuer) ||
      issuer.value->source == RV_SOURCE_PERSON || slot->value->value == NULL)
    return FALSE;

  candidates =
      rv_candidates_list (rv_review_get_assessor (review), &issuer, RV_SAFE_FIXES_CANDIDATES);
  sure = rv_safe_fixes_find_sure (review, &issuer, candidates);
  return sure != NULL &&
         rv_blind_answer_compare (field, sure->value, slot->value->value) != RV_AGREEMENT_OTHER;
}

static gboolean
calls_for_reading (RvReview *review, const RvIssue *issue, const RvSlot *slot, const RvModel *model)
{
  if (issue->cause == RV_CAUSE_MISREAD)
    return model->reads_images &&
           rv_evidence_has_ocr (rv_review_compare (review, slot->document)->evidence);
  if (issue->cause == RV_CAUSE_LOW_CONFIDENCE)
    return !rv_safe_fixes_may_confirm (slot);

  return !issue->person_only &&
         (issue->cause == RV_CAUSE_UNSUPPORTED || issue->cause == RV_CAUSE_MISPLACED ||
          issue->cause == RV_CAUSE_NOT_SHOWN || issue->cause == RV_CAUSE_REQUIRED ||
          issue->cause == RV_CAUSE_UNREADABLE) &&
         !has_safe_fix (review, slot) && !awaits_issuer (review, issue, slot);
}

static gboolean
is_in_doubt (RvReview *review, const RvSlot *slot, const RvModel *model)
{
  GPtrArray *issues = rv_review_get_transaction (review)->issues;

  for (guint i = 0; i < issues->len; i++)
    if (rv_issue_names (issues->pdata[i], slot->document->number, slot->field->name) &&
        calls_for_reading (review, issues->pdata[i], slot, model))
      return TRUE;
  return FALSE;
}

GPtrArray *
rv_doubted_fields_list (RvReview *review, RvDocument *document, const RvModel *model)
{
  GPtrArray *fields = g_ptr_array_new ();

  /* A fix is safe only once OCR has read its print. */
  do
    {
      g_ptr_array_set_size (fields, 0);
      for (guint i = 0; i < document->fields->len && fields->len < MAX_FIELDS; i++)
        {
          RvSlot slot = rv_document_slot_at (document, i);

          if (can_be_read (&slot) && !may_come_from (&slot, model) &&
              is_in_doubt (review, &slot, model))
            g_ptr_array_add (fields, (gpointer) slot.field);
        }
    }
  while (rv_review_gather (review));
  return fields;
}
