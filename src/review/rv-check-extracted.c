/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-checks.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"

static void
find_unfound (RvDocument *document, GPtrArray *issues)
{
  g_auto (GStrv) names = rv_json_strings (document->extracted, "unfound");
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (RvSlot));
  g_autoptr (GString) titles = g_string_new (NULL);
  RvIssue *issue;

  for (guint i = 0; names[i] != NULL; i++)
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

  issue = rv_issue_new (RV_ISSUE_WARNING, RV_CAUSE_UNFOUND, document->number, "values",
                        /* Translators: a list of fields */
                        _ ("Not found, though the pages may have them: %s."), titles->str);
  for (guint i = 0; i < slots->len; i++)
    rv_issue_add_slot (issue, &g_array_index (slots, RvSlot, i));
  g_ptr_array_add (issues, issue);
}

void
rv_check_extracted (RvDocument *document, GPtrArray *issues)
{
  if (g_strcmp0 (rv_json_string (document->extracted, "guessed_class"), document->klass->name) == 0)
    g_ptr_array_add (issues,
                     rv_issue_new (RV_ISSUE_WARNING, RV_CAUSE_UNFOUND, document->number, "class",
                                   _ ("The class “%s” is only a guess."), document->klass->title));
  if (rv_json_string (document->extracted, "damage") != NULL)
    {
      RvIssue *issue =
          rv_issue_new (RV_ISSUE_WARNING, RV_CAUSE_UNFOUND, document->number, "e-invoice", "%s",
                        rv_json_string (document->extracted, "damage"));

      issue->person_only = TRUE;
      g_ptr_array_add (issues, issue);
    }
  find_unfound (document, issues);
}
