/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "extract/rv-table-filling.h"

#include "core/rv-decimal.h"
#include "evidence/rv-headings.h"

#define HEADING_LINES 3

static gboolean
read_number (const RvPrintedRow *printed, const RvField *column, RvDecimal *number)
{
  GPtrArray *spans = printed->cells->pdata[column->index];

  return spans->len > 0 && rv_decimal_parse (((RvSpan *) spans->pdata[0])->match.value, number);
}

/* Whether @price, times the quantity, is its amount. */
static gboolean
gives_amount (const RvPrintedRow *printed, const RvTable *table, const RvSpan *price)
{
  RvDecimal amount;
  RvDecimal factor;

  if (table->amount == NULL || !read_number (printed, table->amount, &amount) ||
      !rv_decimal_parse (price->match.value, &factor))
    return FALSE;

  for (guint i = 0; i < table->columns->len; i++)
    {
      const RvField *column = table->columns->pdata[i];
      RvDecimal product;

      if (column->role == RV_FIELD_ROLE_LINE_QUANTITY && read_number (printed, column, &product) &&
          rv_decimal_multiply (product, factor, &product))
        return rv_decimal_compare (rv_decimal_round (product, 2), amount) == 0;
    }
  return FALSE;
}

/* Of several figures in a cell, the price that gives the amount, or else the last on the line of
 * the amount. */
static char *
read_cell (const RvPrintedRow *printed, const RvTable *table, const RvField *column)
{
  GPtrArray *spans = printed->cells->pdata[column->index];

  for (guint i = 0; column->role == RV_FIELD_ROLE_LINE_UNIT_PRICE && i < spans->len; i++)
    if (gives_amount (printed, table, spans->pdata[i]))
      return rv_span_read (spans->pdata[i], column, FALSE);
  for (guint i = spans->len; column->type != RV_TYPE_TEXT && i-- > 0;)
    if (((RvSpan *) spans->pdata[i])->phrase->line == printed->line)
      return rv_span_read (spans->pdata[i], column, FALSE);
  return spans->len > 0 ? rv_span_read (spans->pdata[0], column, FALSE) : NULL;
}

static void
fill_table (RvDocument *document, const RvTable *table, GPtrArray *printed_rows)
{
  for (guint i = 0; i < printed_rows->len && document->rows->len < RV_DOCUMENT_MAX_ROWS; i++)
    {
      const RvPrintedRow *printed = printed_rows->pdata[i];
      RvRow *row = printed->is_item && !printed->is_subtotal ? rv_row_new (table) : NULL;

      if (row == NULL)
        continue;

      for (guint j = 0; j < table->columns->len; j++)
        {
          g_autofree char *text = read_cell (printed, table, table->columns->pdata[j]);
          RvValue *cell = row->cells->pdata[j];

          rv_value_set_extracted (cell, text);
          cell->given = text != NULL ? printed->place : cell->given;
        }
      row->id = ++document->last_row_id;
      g_ptr_array_add (document->rows, row);
    }
}

static gboolean
has_position_heading (RvEvidence *evidence, GPtrArray *printed_rows)
{
  const RvLine *line =
      printed_rows->len > 0 ? ((RvPrintedRow *) printed_rows->pdata[0])->line : NULL;

  for (int i = 0; i < HEADING_LINES && line != NULL; i++)
    if ((line = rv_layout_next_line (rv_evidence_get_layout (evidence), line, -1)) != NULL &&
        rv_heading_is_of_positions (((RvPhrase *) line->phrases->pdata[0])->text))
      return TRUE;
  return FALSE;
}

/* Position numbers may stand so close to the text that they are read as a part of it. */
static void
strip_positions (GPtrArray *rows, const RvField *column)
{
  for (guint i = 0; i < rows->len; i++)
    {
      const char *text = rv_row_get (rows->pdata[i], column)->text;
      char *end = NULL;

      if (text == NULL || g_ascii_strtoull (text, &end, 10) != i + 1 ||
          !(*end == ' ' || g_str_has_prefix (end, ". ")))
        return;
    }

  for (guint i = 0; rows->len > 1 && i < rows->len; i++)
    rv_value_set_extracted (rv_row_get (rows->pdata[i], column),
                            strchr (rv_row_get (rows->pdata[i], column)->text, ' ') + 1);
}

void
rv_table_filling_fill (const RvComparison *comparison)
{
  RvDocument *document = comparison->document;

  for (guint i = 0; i < document->klass->tables->len; i++)
    {
      const RvTable *table = document->klass->tables->pdata[i];
      GPtrArray *printed = rv_evidence_get_rows (comparison->evidence, table);
      g_autoptr (GPtrArray) rows = NULL;

      fill_table (document, table, printed);
      if (!has_position_heading (comparison->evidence, printed))
        continue;

      rows = rv_document_list_rows (document, table);
      for (guint j = 0; j < table->columns->len; j++)
        strip_positions (rows, table->columns->pdata[j]);
    }
  rv_document_number_rows (document);
}
