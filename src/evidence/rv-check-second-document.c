/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

#include "evidence/rv-second-document.h"

static const char *
get_value (const RvDocument *document, const RvField *field)
{
  return field != NULL ? rv_document_get (document, field)->value : NULL;
}

/* An item's code that was taken for the document's number says nothing about which pages are its
 * own. Nullable. */
static const char *
get_number (const RvComparison *comparison)
{
  const RvField *field = rv_class_get_number (comparison->document->klass);
  const char *number = get_value (comparison->document, field);
  g_autoptr (GPtrArray) shown =
      number != NULL ? rv_evidence_find (comparison->evidence, field, number) : NULL;

  for (guint i = 0; shown != NULL && i < shown->len; i++)
    if (!rv_comparison_is_assigned (comparison, shown->pdata[i], field) &&
        !rv_evidence_is_in_item (comparison->evidence, shown->pdata[i]))
      return number;
  return NULL;
}

void
rv_check_second_document (RvAssessment *assessment, const RvComparison *comparison)
{
  const RvDocument *document = comparison->document;
  RvPlace place =
      rv_second_document_find (comparison->evidence, get_number (comparison),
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
