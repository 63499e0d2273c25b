/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* A cell often prints more than its value: a position number, a remark, a price before discount.
 * The rows that were extracted tell which part of it is meant. */

#include "evidence/rv-missed-row.h"

#include "core/rv-json.h"

typedef enum
{
  PART_FIRST = 0,        /* its first figure, or its first line of text */
  PART_REST = 1 << 0,    /* its last figure, or all of its text */
  PART_UNCODED = 1 << 1, /* and that text without the position or article number before it */
} Part;

static const char *
skip_code (const char *text)
{
  const char *space = strchr (text, ' ');

  return space != NULL && rv_text_count_digits (text, 0, (int) (space - text)) > 0 ? space + 1
                                                                                   : text;
}

static char *
read_part (const RvPrintedRow *row, const RvField *column, Part part)
{
  GPtrArray *spans = row->cells->pdata[column->index];
  const RvSpan *span = spans->len > 0 ? spans->pdata[part & PART_REST ? spans->len - 1 : 0] : NULL;
  g_autofree char *text = NULL;

  if (span == NULL || span->overprinted)
    return NULL;
  if (column->type != RV_TYPE_TEXT)
    return rv_span_read (span, column, FALSE);

  text = !(part & PART_REST) && g_str_has_prefix (span->words, span->phrase->text)
             ? rv_text_tidy (span->phrase->text)
             : rv_span_read (span, column, FALSE);
  return g_strdup (text != NULL && part & PART_UNCODED ? skip_code (text) : text);
}

static gboolean
suits_other_rows (const RvComparison *comparison, const RvTable *table, const RvField *column,
                  Part part)
{
  g_autoptr (GPtrArray) rows = rv_document_list_rows (comparison->document, table);

  for (guint i = 0; i < rows->len; i++)
    {
      const RvPrintedRow *printed = rv_comparison_get_printed (comparison, rows->pdata[i]);
      const char *value = rv_row_get (rows->pdata[i], column)->value;
      g_autofree char *reading =
          printed != NULL && value != NULL ? read_part (printed, column, part) : NULL;

      if (reading != NULL && !rv_text_are_alike (reading, value))
        return FALSE;
    }
  return TRUE;
}

/* With no row under it, what looks like its further lines may be the start of the totals. */
static gboolean
ends_its_page (const RvComparison *comparison, const RvTable *table, const RvPrintedRow *row)
{
  GPtrArray *rows = rv_evidence_get_rows (comparison->evidence, table);

  for (guint i = 0; i < rows->len; i++)
    {
      const RvPrintedRow *other = rows->pdata[i];

      if (other->is_item && other->line->page == row->line->page &&
          other->line->index > row->line->index)
        return FALSE;
    }
  return TRUE;
}

static char *
read_cell (const RvComparison *comparison, const RvTable *table, const RvPrintedRow *row,
           const RvField *column, gboolean *certain)
{
  Part trim = suits_other_rows (comparison, table, column, PART_FIRST) ||
                      suits_other_rows (comparison, table, column, PART_REST)
                  ? PART_FIRST
                  : PART_UNCODED;
  g_autofree char *first = read_part (row, column, trim);
  g_autofree char *rest = read_part (row, column, trim | PART_REST);
  gboolean first_suits = suits_other_rows (comparison, table, column, trim);
  gboolean rest_suits = suits_other_rows (comparison, table, column, trim | PART_REST);

  if (rv_text_are_alike (first, rest))
    *certain &= first_suits || rest_suits;
  else
    *certain &=
        first_suits != rest_suits && (first_suits || !ends_its_page (comparison, table, row));
  if (first_suits != rest_suits ? rest_suits : column->type == RV_TYPE_TEXT)
    return g_steal_pointer (&rest);
  return g_steal_pointer (&first);
}

static JsonObject *
read_row (const RvComparison *comparison, const RvTable *table, const RvPrintedRow *row,
          gboolean *certain)
{
  JsonObject *cells = json_object_new ();
  gboolean is_certain = TRUE;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const RvField *column = table->columns->pdata[i];
      g_autofree char *value = read_cell (comparison, table, row, column, &is_certain);

      rv_json_put_string (cells, column->name, value);
    }

  if (certain != NULL)
    *certain = is_certain;
  return cells;
}

JsonObject *
rv_missed_row_read (const RvAssessor *assessor, const RvIssue *issue, const RvTable **table,
                    gboolean *certain)
{
  GPtrArray *documents = rv_assessor_get_documents (assessor);
  const RvComparison *comparison;
  GPtrArray *tables;

  if (issue->cause != RV_CAUSE_MISSING_ROW)
    return NULL;

  g_return_val_if_fail (issue->document >= 1 && issue->document <= (int) documents->len, NULL);

  comparison = rv_assessor_compare (assessor, documents->pdata[issue->document - 1]);
  tables = comparison->document->klass->tables;
  for (guint i = 0; i < tables->len; i++)
    {
      GPtrArray *rows = rv_evidence_get_rows (comparison->evidence, tables->pdata[i]);

      for (guint j = 0; j < rows->len; j++)
        if (rv_place_overlaps (((RvPrintedRow *) rows->pdata[j])->place, issue->place))
          {
            *table = tables->pdata[i];
            return read_row (comparison, *table, rows->pdata[j], certain);
          }
    }
  return NULL;
}
