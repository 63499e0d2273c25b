/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

#include "evidence/rv-readings.h"

static RvMessage *
describe_readings (const RvSlot *slot, const char *text, const char *first, const char *second)
{
  g_autoptr (RvMessage) title = rv_slot_title_message (slot);

  return rv_message_new (RV_MESSAGE_TWO_READINGS, RV_ARG_MESSAGE (title), RV_ARG_TEXT (text),
                         RV_ARG_VALUE (slot->field->type, first),
                         RV_ARG_VALUE (slot->field->type, second));
}

/* The text has no reading, or two. */
static void
check_unread (RvAssessment *assessment, const RvComparison *comparison, const RvSlot *slot)
{
  g_autoptr (RvMessage) title = rv_slot_title_message (slot);
  g_autofree char *second = NULL;
  g_autofree char *first = rv_reading_of_slot (comparison->evidence, slot, &second);

  if (second == NULL)
    {
      rv_assessment_raise_on_slot (
          assessment, slot, RV_ISSUE_ERROR, RV_CAUSE_UNREADABLE,
          rv_message_new_misfit (slot->field->type, RV_ARG_MESSAGE (title), slot->value->text));
      return;
    }

  rv_assessment_edit (assessment, slot->value)->placement =
      rv_placement_find (comparison, slot, first);
  rv_assessment_raise_on_slot (assessment, slot, RV_ISSUE_ERROR, RV_CAUSE_AMBIGUOUS,
                               describe_readings (slot, slot->value->text, first, second));
}

/* The page's spelling has two readings, and the extraction chose one. That is a guess, unless the
 * document's country agrees. */
static void
check_reading (RvAssessment *assessment, const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const RvSpan *span = hypothesis->placement.span;
  g_autofree char *first = rv_span_read (span, slot->field, FALSE);
  g_autofree char *second = rv_span_read (span, slot->field, TRUE);

  if (second != NULL && !slot->field->deducted &&
      !rv_evidence_favours (hypothesis->comparison->evidence, span, slot->field, hypothesis->value))
    rv_assessment_raise_on_slot (assessment, slot, RV_ISSUE_WARNING, RV_CAUSE_AMBIGUOUS,
                                 describe_readings (slot, span->words, first, second));
}

/* Returns whether the value's standing is an issue. A cell need only be shown. What an agent set
 * without a witness is an unproven change, which a step may allow for all but a critical amount. */
static gboolean
raise_standing (RvAssessment *assessment, const RvHypothesis *hypothesis,
                const RvValueAssessment *result)
{
  const RvSlot *slot = hypothesis->slot;
  const RvTestimony *objection = rv_testimonies_find_objection (result->testimonies);
  gboolean is_critical = slot->field->critical && slot->field->type == RV_TYPE_AMOUNT;

  if (result->standing == RV_STANDING_CONTRADICTED)
    rv_assessment_raise_objection (assessment, slot, objection,
                                   rv_message_ref (objection->message));
  else if (result->standing == RV_STANDING_NOT_SHOWN)
    rv_assessment_raise_on_slot (assessment, slot, RV_ISSUE_WARNING, RV_CAUSE_NOT_SHOWN,
                                 rv_hypothesis_describe (hypothesis, RV_MESSAGE_NOT_SHOWN, NULL));
  else if (result->standing == RV_STANDING_SHOWN && slot->row == NULL &&
           (slot->value->source == RV_SOURCE_EXTRACTION || is_critical))
    rv_assessment_raise_on_slot (assessment, slot, RV_ISSUE_LOW_CONFIDENCE, RV_CAUSE_UNSUPPORTED,
                                 rv_hypothesis_describe (hypothesis, RV_MESSAGE_UNSUPPORTED, NULL));
  else
    return FALSE;
  return TRUE;
}

static void
check_confidence (RvAssessment *assessment, const RvSlot *slot)
{
  const RvValue *value = slot->value;
  g_autoptr (RvMessage) title = NULL;

  if (value->source != RV_SOURCE_EXTRACTION || value->confidence >= slot->field->low_confidence)
    return;

  title = rv_slot_title_message (slot);
  rv_assessment_raise_on_slot (
      assessment, slot, RV_ISSUE_LOW_CONFIDENCE, RV_CAUSE_LOW_CONFIDENCE,
      rv_message_new (RV_MESSAGE_LOW_CONFIDENCE, RV_ARG_MESSAGE (title),
                      RV_ARG_VALUE (slot->field->type, value->value),
                      RV_ARG_INTEGER ((int) (value->confidence * 100 + 1e-6))));
}

static void
check_value (RvAssessment *assessment, const RvSlot *slot)
{
  RvHypothesis hypothesis = rv_hypothesis_make (assessment->assessor, slot, slot->value->value);
  RvValueAssessment *result = rv_assessment_edit (assessment, slot->value);
  RvStanding standing;

  result->placement = hypothesis.placement;
  result->testimonies = rv_testimonies_new ();
  standing = rv_witnesses_weigh (&hypothesis, result->testimonies);
  result->is_borne_out = rv_standing_is_borne_out (standing);

  /* A person has seen the page, and a derived value need not be on it. */
  if (slot->value->source != RV_SOURCE_PERSON && !slot->field->derived)
    result->standing = standing;
  if (raise_standing (assessment, &hypothesis, result))
    return;

  if (result->standing != RV_STANDING_UNWEIGHED && result->standing != RV_STANDING_SUPPLIED &&
      !hypothesis.placement.certain && slot->value->source == RV_SOURCE_EXTRACTION)
    check_reading (assessment, &hypothesis);
  check_confidence (assessment, slot);
}

static void
raise_required (RvAssessment *assessment, const RvSlot *slot)
{
  g_autoptr (RvMessage) title = rv_slot_title_message (slot);

  rv_assessment_raise_on_slot (assessment, slot, RV_ISSUE_ERROR, RV_CAUSE_REQUIRED,
                               rv_message_new (RV_MESSAGE_REQUIRED, RV_ARG_MESSAGE (title)));
}

void
rv_check_values (RvAssessment *assessment, const RvComparison *comparison)
{
  g_autoptr (GArray) slots = rv_document_list_slots (comparison->document);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);

      if (slot->field->type == RV_TYPE_KIND)
        continue;

      if (slot->value->value != NULL)
        check_value (assessment, slot);
      else if (slot->value->text != NULL)
        check_unread (assessment, comparison, slot);
      else if (slot->field->required)
        raise_required (assessment, slot);
      else if (slot->value->source == RV_SOURCE_EXTRACTION)
        rv_check_omitted (assessment, comparison, slot);
    }
}
