/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"
#include "evidence/rv-receipt-signs.h"
#include "evidence/rv-slip-marks.h"

/* A receipt has fewer checks than an invoice, so an extraction's word for it is not enough. Only
 * an invoice has labels for a due date and an account, so the pages are read as one. */
static void
check_class (RvAssessment *assessment, RvDocument *document)
{
  g_autoptr (RvEvidence) evidence = NULL;
  RvIssue *issue;

  if (!document->klass->is_receipt || document->klass->twin == NULL)
    return;

  evidence = rv_assessor_read_as (assessment->assessor, document, document->klass->twin);
  if (!rv_receipt_signs_are_against (evidence))
    return;

  issue = rv_assessment_raise (assessment, document, "class", RV_ISSUE_WARNING, RV_CAUSE_KIND,
                               rv_message_new (RV_MESSAGE_NO_RECEIPT));
  issue->person_only = TRUE;
}

static void
check_sale (RvAssessment *assessment, const RvComparison *comparison)
{
  const RvPhrase *mark = rv_slip_marks_find_no_sale (comparison->evidence);
  RvIssue *issue;

  if (mark == NULL)
    return;

  issue =
      rv_assessment_raise (assessment, comparison->document, "sale", RV_ISSUE_ERROR, RV_CAUSE_KIND,
                           rv_message_new (RV_MESSAGE_NO_SALE, RV_ARG_TEXT (mark->text)));
  issue->person_only = TRUE;
  rv_issue_set_place (issue, rv_phrase_place (mark, mark->box));
}

void
rv_check_receipt (RvAssessment *assessment, const RvComparison *comparison)
{
  check_class (assessment, comparison->document);
  check_sale (assessment, comparison);
}
