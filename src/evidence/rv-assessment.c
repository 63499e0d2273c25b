/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-assessment.h"

static void
value_assessment_free (gpointer data)
{
  RvValueAssessment *self = data;

  g_clear_pointer (&self->testimonies, g_array_unref);
  g_free (self);
}

RvAssessment *
rv_assessment_new (const RvAssessor *assessor)
{
  RvAssessment *self = g_new0 (RvAssessment, 1);

  self->assessor = assessor;
  self->issues = rv_issues_new ();
  self->unchecked = rv_issues_new ();
  self->values = g_hash_table_new_full (NULL, NULL, NULL, value_assessment_free);
  return self;
}

void
rv_assessment_free (RvAssessment *self)
{
  g_clear_pointer (&self->results, g_array_unref);
  g_clear_pointer (&self->issues, g_ptr_array_unref);
  g_clear_pointer (&self->unchecked, g_ptr_array_unref);
  g_hash_table_unref (self->values);
  g_free (self);
}

const RvValueAssessment *
rv_assessment_get (const RvAssessment *self, const RvValue *value)
{
  static const RvValueAssessment nothing;
  const RvValueAssessment *found = g_hash_table_lookup (self->values, value);

  return found != NULL ? found : &nothing;
}

RvValueAssessment *
rv_assessment_edit (RvAssessment *self, const RvValue *value)
{
  RvValueAssessment *found = g_hash_table_lookup (self->values, value);

  if (found == NULL)
    {
      found = g_new0 (RvValueAssessment, 1);
      g_hash_table_insert (self->values, (gpointer) value, found);
    }
  return found;
}

void
rv_assessment_name_slot (const RvAssessment *self, RvIssue *issue, const RvSlot *slot)
{
  const RvSpan *span = rv_assessment_get (self, slot->value)->placement.span;

  rv_issue_add_slot (issue, slot, span != NULL ? span->phrase->line->page : 0);
}

RvIssue *
rv_assessment_raise (RvAssessment *self, const RvDocument *document, const char *subject,
                     RvIssueKind kind, RvCause cause, RvMessage *message)
{
  RvIssue *issue = rv_issue_new (kind, cause, document->number, subject, message);

  g_ptr_array_add (self->issues, issue);
  return issue;
}

RvIssue *
rv_assessment_raise_on_slot (RvAssessment *self, const RvSlot *slot, RvIssueKind kind,
                             RvCause cause, RvMessage *message)
{
  g_autofree char *key = rv_slot_key (slot);
  RvIssue *issue = rv_assessment_raise (self, slot->document, key, kind, cause, message);

  rv_assessment_name_slot (self, issue, slot);
  return issue;
}

RvIssue *
rv_assessment_raise_on_row (RvAssessment *self, const RvDocument *document, const RvRow *row,
                            RvCause cause, RvMessage *message)
{
  g_autofree char *key = rv_row_key (row);

  return rv_assessment_raise (self, document, key, RV_ISSUE_WARNING, cause, message);
}

void
rv_assessment_raise_objection (RvAssessment *self, const RvSlot *slot, const RvTestimony *testimony,
                               RvMessage *message)
{
  RvIssue *issue =
      rv_assessment_raise_on_slot (self, slot, RV_ISSUE_WARNING, testimony->cause, message);

  issue->person_only = testimony->person_only;
  rv_issue_set_place (issue, testimony->place);
}
