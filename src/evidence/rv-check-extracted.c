/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

static void
find_unfound (RvAssessment *assessment, RvDocument *document)
{
  GStrv names = document->extracted->unfound;
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (RvSlot));
  g_autoptr (GString) titles = g_string_new (NULL);
  RvIssue *issue;

  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    {
      const RvTable *table = rv_class_find_table (document->klass, names[i]);
      RvSlot slot;

      if (table != NULL ? rv_document_find_row (document, table, 1) != NULL
                        : !rv_document_find_slot (document, names[i], &slot, NULL) ||
                              !rv_value_is_unused (slot.value))
        continue;

      g_string_append_printf (titles, "%s%s", titles->len > 0 ? ", " : "",
                              table != NULL ? table->title : slot.field->title);
      if (table == NULL)
        g_array_append_val (slots, slot);
    }
  if (titles->len == 0)
    return;

  issue = rv_assessment_raise (assessment, document, "values", RV_ISSUE_WARNING, RV_CAUSE_UNFOUND,
                               rv_message_new (RV_MESSAGE_NOT_FOUND, RV_ARG_TEXT (titles->str)));
  for (guint i = 0; i < slots->len; i++)
    rv_assessment_name_slot (assessment, issue, &g_array_index (slots, RvSlot, i));
}

void
rv_check_extracted (RvAssessment *assessment, const RvComparison *comparison)
{
  RvDocument *document = comparison->document;
  const RvExtractState *state = document->extracted;

  if (state == NULL)
    return;

  if (g_strcmp0 (state->guessed_class, document->klass->name) == 0)
    rv_assessment_raise (
        assessment, document, "class", RV_ISSUE_WARNING, RV_CAUSE_UNFOUND,
        rv_message_new (RV_MESSAGE_GUESSED_CLASS, RV_ARG_TEXT (document->klass->title)));
  if (state->damage != NULL)
    {
      RvIssue *issue = rv_assessment_raise (assessment, document, "e-invoice", RV_ISSUE_WARNING,
                                            RV_CAUSE_UNFOUND, rv_message_new_text (state->damage));

      issue->person_only = TRUE;
    }
  find_unfound (assessment, document);
}
