/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"
#include "evidence/rv-receipt-signs.h"

/* A receipt has fewer checks than an invoice, so an extraction's word for it is not enough. */
void
rv_check_receipt (RvAssessment *assessment, const RvComparison *comparison)
{
  const RvConfig *config = rv_assessor_get_config (assessment->assessor);
  RvDocument *document = comparison->document;
  RvIssue *issue;

  if (!document->klass->is_receipt || config->classes->len == 1 ||
      !rv_receipt_signs_are_against (comparison->evidence))
    return;

  issue = rv_assessment_raise (assessment, document, "class", RV_ISSUE_WARNING, RV_CAUSE_KIND,
                               rv_message_new (RV_MESSAGE_NO_RECEIPT));
  issue->person_only = TRUE;
}
