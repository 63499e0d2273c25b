/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-overturning.h"

#include "core/rv-json.h"
#include "evidence/rv-blind-answer.h"
#include "llm/rv-models.h"
#include "store/rv-decisions.h"

static gboolean
note (RvReview *review, const char *model, RvDuty duty, gboolean is_overturned,
      RvMessageCode notice, GError **error)
{
  return !rv_models_note_judgement (model, duty, is_overturned) ||
         rv_record_activity (rv_review_get_project (review), rv_review_get_transaction (review),
                             NULL, RV_ACTIVITY_AUDIT, rv_message_new (notice, RV_ARG_TEXT (model)),
                             NULL, error);
}

/* The changes that stood when a person decided, as the Activity Log has them. Confirming is none.
 */
static GPtrArray *
list_edits (const RvDecision *decision)
{
  GPtrArray *edits = g_ptr_array_new ();

  for (guint i = 0; i < decision->findings->len; i++)
    {
      JsonArray *changes = ((RvFinding *) decision->findings->pdata[i])->changes;

      for (guint j = 0; j < rv_json_length (changes); j++)
        {
          JsonObject *change = rv_json_object_at (changes, j);

          if (g_strcmp0 (rv_json_string (change, "old"), rv_json_string (change, "new")) != 0)
            g_ptr_array_add (edits, change);
        }
    }
  return edits;
}

static gboolean
is_reverted (const RvDecision *decision, GPtrArray *edits)
{
  for (guint i = 0; i < decision->findings->len; i++)
    for (guint j = 0; j < edits->len; j++)
      if (rv_finding_is_undone_by (decision->findings->pdata[i], edits->pdata[j]))
        return TRUE;
  return FALSE;
}

/* A verdict that a failed pre-check forced says nothing about the model. */
static gboolean
judge_auditor (RvReview *review, const RvDecision *agents, const RvDecision *persons,
               GPtrArray *edits, GError **error)
{
  const RvAuditAttempt *audit = rv_audit_get_latest (agents->audit);
  gboolean is_upheld =
      edits->len == 0 && rv_decision_accepts (agents) == rv_decision_accepts (persons);

  if (!rv_decision_is_audited (agents) || audit->exam != RV_AUDIT_EXAM_PASSED ||
      !audit->has_scores || audit->failed_checks->len > 0)
    return TRUE;
  return note (review, audit->model, RV_DUTY_AUDITOR,
               audit->verdict == RV_VERDICT_PASSED ? is_reverted (agents, edits) : is_upheld,
               RV_MESSAGE_AUDITOR_DISQUALIFIED, error);
}

/* Whether the slot had the value @answer when it came to the person. */
static gboolean
arrived_with (const RvSlot *slot, const char *answer, GPtrArray *edits)
{
  const char *value = slot->value->value;

  for (guint i = edits->len; i-- > 0;)
    if (rv_json_int (edits->pdata[i], "document", 0) == slot->document->number &&
        g_strcmp0 (rv_json_string (edits->pdata[i], "field"), slot->field->name) == 0)
      value = rv_json_string (edits->pdata[i], "old");
  return rv_blind_answer_compare (slot->field, answer, value) == RV_AGREEMENT_SAME;
}

/* Only the values that a blind reading agreed with count, since only those could have left unseen.
 */
static gboolean
judge_witness (RvReview *review, RvDocument *document, GPtrArray *edits, GError **error)
{
  const RvBlindReading *reading = document->blind_reading;
  gboolean has_agreed = FALSE;
  gboolean is_overturned = FALSE;

  for (guint i = 0; reading != NULL && i < document->fields->len; i++)
    {
      RvSlot slot = rv_document_slot_at (document, i);
      g_autofree char *answer =
          rv_blind_answer_get (rv_review_compare (review, document)->evidence, &slot);

      if (!arrived_with (&slot, answer, edits))
        continue;
      has_agreed = TRUE;
      is_overturned |=
          rv_blind_answer_compare (slot.field, answer, slot.value->value) != RV_AGREEMENT_SAME;
    }
  return !has_agreed || note (review, reading->model, RV_DUTY_WITNESS, is_overturned,
                              RV_MESSAGE_WITNESS_DISQUALIFIED, error);
}

static gboolean
has_earlier_person (GPtrArray *decisions)
{
  for (guint i = 0; i + 1 < decisions->len; i++)
    if (((RvDecision *) decisions->pdata[i])->source == RV_SOURCE_PERSON)
      return TRUE;
  return FALSE;
}

/* The person's decision is the last of @decisions. It speaks to those of agents since the person
 * before. */
static gboolean
judge (RvReview *review, GPtrArray *decisions, GError **error)
{
  const RvDecision *persons = decisions->pdata[decisions->len - 1];
  g_autoptr (GPtrArray) edits = list_edits (persons);
  GPtrArray *documents = rv_review_get_transaction (review)->documents;

  for (guint i = 0; !has_earlier_person (decisions) && i < documents->len; i++)
    if (!judge_witness (review, documents->pdata[i], edits, error))
      return FALSE;

  for (guint i = decisions->len - 1;
       i-- > 0 && ((RvDecision *) decisions->pdata[i])->source == RV_SOURCE_AGENT;)
    if (!judge_auditor (review, decisions->pdata[i], persons, edits, error))
      return FALSE;
  return TRUE;
}

void
rv_overturning_note_decision (RvReview *review, gint64 visit)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) decisions = NULL;
  const RvDecision *last;

  g_return_if_fail (review != NULL);

  decisions = rv_decisions_list (rv_review_get_project (review),
                                 rv_review_get_transaction (review)->id, &error);
  last = decisions != NULL && decisions->len > 0 ? decisions->pdata[decisions->len - 1] : NULL;
  if (last != NULL && last->visit == visit && last->source == RV_SOURCE_PERSON &&
      last->standing == RV_DECISION_COUNTED)
    judge (review, decisions, &error);

  if (error != NULL)
    g_warning ("A person’s judgement of a model could not be noted: %s", error->message);
}
