/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-checks.h"

#include <glib/gi18n.h>

static gboolean
rule_objects_to (const RvComparison *comparison, const RvTable *table, GArray *results)
{
  g_autofree char *cell = g_strdup_printf ("%s[1].%s", table->name, table->amount->name);

  for (guint i = 0; i < results->len; i++)
    {
      const RvRuleResult *result = &g_array_index (results, RvRuleResult, i);

      if (result->outcome == RV_OUTCOME_FAILED &&
          rv_issue_names (result->issue, comparison->document->number, cell))
        return TRUE;
    }
  return FALSE;
}

/* A line that merely looks like an item counts as missing only while a rule objects. */
static void
find_missing_rows (const RvComparison *comparison, const RvTable *table, GArray *results,
                   GPtrArray *issues)
{
  GPtrArray *printed = rv_evidence_get_rows (comparison->evidence, table);
  gboolean objected = printed->len > 0 && rule_objects_to (comparison, table, results);

  for (guint i = 0; i < printed->len; i++)
    {
      const RvPrintedRow *row = printed->pdata[i];
      g_autofree char *subject = NULL;
      g_autofree char *text = NULL;
      RvIssue *issue;

      if (!row->is_item || !(row->multiplies || objected) ||
          g_hash_table_contains (comparison->backing, row))
        continue;

      subject = g_strdup_printf ("%s@%u", table->name, i + 1);
      text = rv_line_get_text (row->line);
      issue = rv_issue_new (RV_ISSUE_WARNING, RV_CAUSE_MISSING_ROW, comparison->document->number,
                            subject, _ ("%s: page %d has a row that was not extracted: %s"),
                            table->title, row->place.page, text);
      rv_issue_set_place (issue, row->place);
      g_ptr_array_add (issues, issue);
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
find_extra_rows (const RvComparison *comparison, GPtrArray *rows, GPtrArray *issues)
{
  for (guint i = 0; i < rows->len; i++)
    {
      RvRow *row = rows->pdata[i];
      const RvPrintedRow *printed = rv_comparison_get_printed (comparison, row);
      RvSlot amount = { comparison->document, row->table->amount, row,
                        rv_row_get (row, row->table->amount) };
      g_autofree char *subject = g_strdup_printf ("%s#%d", row->table->name, row->id);
      g_autofree char *text = NULL;
      RvIssue *issue;

      if ((printed != NULL && !printed->is_subtotal) || amount.value->source == RV_SOURCE_PERSON)
        continue;

      text = rv_row_describe (row);
      if (is_repeated (comparison, rows, row))
        issue = rv_issue_new (RV_ISSUE_WARNING, RV_CAUSE_EXTRA_ROW, comparison->document->number,
                              subject, _ ("%s: row %u repeats a row that is printed only once: %s"),
                              row->table->title, i + 1, text);
      else if (printed != NULL)
        issue = rv_issue_new (RV_ISSUE_WARNING, RV_CAUSE_EXTRA_ROW, comparison->document->number,
                              subject, _ ("%s: row %u is a subtotal, not an item: %s"),
                              row->table->title, i + 1, text);
      else
        continue;

      rv_issue_add_slot (issue, &amount);
      g_ptr_array_add (issues, issue);
    }
}

void
rv_check_rows (const RvComparison *comparison, GArray *results, GPtrArray *issues)
{
  GPtrArray *tables = comparison->document->klass->tables;

  for (guint i = 0; i < tables->len; i++)
    {
      const RvTable *table = tables->pdata[i];
      g_autoptr (GPtrArray) rows = rv_document_list_rows (comparison->document, table);

      /* An extraction may leave a table out altogether. */
      if (rows->len == 0 || table->amount == NULL)
        continue;

      find_missing_rows (comparison, table, results, issues);
      find_extra_rows (comparison, rows, issues);
    }
}
