/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

#include "evidence/rv-second-document.h"
#include "evidence/rv-second-receipt.h"
#include "evidence/rv-witnesses.h"

static const char *
get_value (const RvDocument *document, const RvField *field)
{
  return field != NULL ? rv_document_get (document, field)->value : NULL;
}

/* A number that the page contradicts says nothing about which pages are the document's, until a
 * person stands by it. Nullable. */
static const char *
get_number (const RvAssessment *assessment, const RvComparison *comparison)
{
  const RvField *field = rv_class_get_number (comparison->document->klass);
  const char *number = get_value (comparison->document, field);
  RvHypothesis hypothesis;
  RvSlot slot;

  if (number == NULL)
    return NULL;

  slot = rv_document_slot_of (comparison->document, field);
  hypothesis = rv_hypothesis_make (assessment->assessor, &slot, number);
  return slot.value->source != RV_SOURCE_PERSON && !slot.value->confirmed &&
                 rv_witnesses_weigh (&hypothesis, NULL) == RV_STANDING_CONTRADICTED
             ? NULL
             : number;
}

void
rv_check_second_document (RvAssessment *assessment, const RvComparison *comparison)
{
  const RvDocument *document = comparison->document;
  RvPlace place =
      rv_second_document_find (comparison->evidence, get_number (assessment, comparison),
                               get_value (document, rv_class_get_total (document->klass)));
  RvIssue *issue;

  if (place.page == 0 && document->klass->is_receipt)
    place = rv_second_receipt_find (comparison->evidence);
  if (place.page == 0)
    return;

  issue = rv_assessment_raise (
      assessment, document, "file", RV_ISSUE_ERROR, RV_CAUSE_SECOND_DOCUMENT,
      rv_message_new (RV_MESSAGE_SECOND_DOCUMENT, RV_ARG_INTEGER (place.page)));
  issue->person_only = TRUE;
  rv_issue_set_place (issue, place);
}
