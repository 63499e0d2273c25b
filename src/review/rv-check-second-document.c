/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-checks.h"

#include <glib/gi18n.h>

#include "evidence/rv-second-document.h"

static const char *
get_summary (RvDocument *document, RvSummaryPart part)
{
  RvSlot slot;

  return rv_document_get_slot (document, document->klass->summary[part], &slot) ? slot.value->value
                                                                                : NULL;
}

void
rv_check_second_document (const RvComparison *comparison, GPtrArray *issues)
{
  RvDocument *document = comparison->document;
  RvPlace place =
      rv_second_document_find (comparison->evidence, get_summary (document, RV_SUMMARY_REFERENCE),
                               get_summary (document, RV_SUMMARY_AMOUNT));
  RvIssue *issue;

  if (place.page == 0)
    return;

  issue = rv_issue_new (
      RV_ISSUE_ERROR, RV_CAUSE_SECOND_DOCUMENT, document->number, "file",
      _ ("Page %d seems to start another document. Split the file, or that one will not be booked."),
      place.page);
  issue->person_only = TRUE;
  rv_issue_set_place (issue, place);
  g_ptr_array_add (issues, issue);
}
