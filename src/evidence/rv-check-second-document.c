/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

#include "evidence/rv-second-document.h"

static const char *
get_value (const RvDocument *document, const RvField *field)
{
  return field != NULL ? rv_document_get (document, field)->value : NULL;
}

void
rv_check_second_document (RvAssessment *assessment, const RvComparison *comparison)
{
  const RvDocument *document = comparison->document;
  RvPlace place = rv_second_document_find (
      comparison->evidence, get_value (document, rv_class_get_number (document->klass)),
      get_value (document, rv_class_get_total (document->klass)));
  RvIssue *issue;

  if (place.page == 0)
    return;

  issue = rv_assessment_raise (
      assessment, document, "file", RV_ISSUE_ERROR, RV_CAUSE_SECOND_DOCUMENT,
      rv_message_new (RV_MESSAGE_SECOND_DOCUMENT, RV_ARG_INTEGER (place.page)));
  issue->person_only = TRUE;
  rv_issue_set_place (issue, place);
}
