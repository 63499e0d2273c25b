/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-checks.h"

static gboolean
rule_objects_to (const RvAssessment *assessment, const RvRow *first)
{
  for (guint i = 0; i < assessment->results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (assessment->results, RvRuleResult, i);

      if (result->outcome == RV_OUTCOME_FAILED &&
          rv_rule_result_reads (result, rv_row_get (first, first->table->amount)))
        return TRUE;
    }
  return FALSE;
}

/* A line that merely looks like an item counts as missing only while a rule on the amounts fails.
 */
static void
find_missing_rows (RvAssessment *assessment, const RvComparison *comparison, const RvRow *first)
{
  const RvTable *table = first->table;
  GPtrArray *printed = rv_evidence_get_rows (comparison->evidence, table);
  gboolean objected = printed->len > 0 && rule_objects_to (assessment, first);

  for (guint i = 0; i < printed->len; i++)
    {
      const RvPrintedRow *row = printed->pdata[i];
      g_autofree char *subject = NULL;
      g_autofree char *text = NULL;
      RvIssue *issue;

      if (!row->is_item || !(row->multiplies || objected) ||
          rv_comparison_is_backing (comparison, row))
        continue;

      subject = g_strdup_printf ("%s@%u", table->name, i + 1);
      text = rv_line_get_text (row->line);
      issue = rv_assessment_raise (
          assessment, comparison->document, subject, RV_ISSUE_WARNING, RV_CAUSE_MISSING_ROW,
          rv_message_new (RV_MESSAGE_MISSING_ROW, RV_ARG_TEXT (table->title),
                          RV_ARG_INTEGER (row->place.page), RV_ARG_TEXT (text)));
      rv_issue_set_place (issue, row->place);
    }
}

/* Whether there are more rows just like @row than the pages have places for. */
static gboolean
is_repeated (const RvComparison *comparison, GPtrArray *rows, const RvRow *row)
{
  const char *amount = rv_row_get (row, row->table->amount)->value;
  g_autoptr (GPtrArray) places = NULL;
  g_autofree char *text = rv_row_describe (row);
  guint n_earlier = 0;
  gboolean passed = FALSE;

  for (guint i = 0; amount != NULL && i < rows->len; i++)
    {
      const RvRow *other = rows->pdata[i];
      g_autofree char *other_text =
          g_strcmp0 (rv_row_get (other, row->table->amount)->value, amount) == 0
              ? rv_row_describe (other)
              : NULL;
      const RvPrintedRow *printed = rv_comparison_get_printed (comparison, other);

      passed |= other == row;
      if (other == row || g_strcmp0 (text, other_text) != 0)
        continue;
      if (printed != NULL && !printed->is_subtotal)
        return TRUE;
      n_earlier += !passed;
    }

  places =
      n_earlier > 0 ? rv_evidence_find (comparison->evidence, row->table->amount, amount) : NULL;
  return places != NULL && places->len <= n_earlier;
}

static void
find_extra_rows (RvAssessment *assessment, const RvComparison *comparison, GPtrArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    {
      RvRow *row = rows->pdata[i];
      const RvPrintedRow *printed = rv_comparison_get_printed (comparison, row);
      RvSlot amount = { comparison->document, row->table->amount, row,
                        rv_row_get (row, row->table->amount) };
      g_autoptr (RvMessage) cells = NULL;
      gboolean repeats;
      RvIssue *issue;

      if ((printed != NULL && !printed->is_subtotal) || amount.value->source == RV_SOURCE_PERSON)
        continue;

      repeats = is_repeated (comparison, rows, row);
      if (!repeats && printed == NULL)
        continue;

      cells = rv_row_to_message (row);
      issue = rv_assessment_raise_on_row (
          assessment, comparison->document, row, RV_CAUSE_EXTRA_ROW,
          rv_message_new (repeats ? RV_MESSAGE_REPEATED_ROW : RV_MESSAGE_SUBTOTAL_ROW,
                          RV_ARG_TEXT (row->table->title), RV_ARG_INTEGER (i + 1),
                          RV_ARG_MESSAGE (cells)));
      rv_assessment_name_slot (assessment, issue, &amount);
    }
}

void
rv_check_rows (RvAssessment *assessment, const RvComparison *comparison)
{
  GPtrArray *tables = comparison->document->klass->tables;

  for (guint i = 0; i < tables->len; i++)
    {
      const RvTable *table = tables->pdata[i];
      g_autoptr (GPtrArray) rows = rv_document_list_rows (comparison->document, table);

      /* An extraction may leave a table out altogether. */
      if (rows->len == 0 || table->amount == NULL)
        continue;

      find_missing_rows (assessment, comparison, rows->pdata[0]);
      find_extra_rows (assessment, comparison, rows);
    }
}
