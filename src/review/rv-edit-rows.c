/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-edit-private.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "evidence/rv-readings.h"
#include "evidence/rv-row-match.h"

static void
describe_row (const RvEdit *edit, const RvRow *row, gboolean inserted)
{
  int number = rv_document_row_number (edit->comparison->document, row);
  g_autofree char *name = g_strdup_printf ("%s[%d]", row->table->name, number);
  g_autoptr (RvMessage) cells = rv_row_to_message (row);

  rv_edit_describe (edit, inserted ? "insert_row" : "delete_row",
                    rv_message_new (inserted ? RV_MESSAGE_ROW_ADDED : RV_MESSAGE_ROW_DELETED,
                                    RV_ARG_INTEGER (number), RV_ARG_TEXT (row->table->title),
                                    RV_ARG_MESSAGE (cells)));
  json_object_set_string_member (edit->record, "field", name);
  json_object_set_string_member (edit->record, "title", row->table->title);
  json_object_set_string_member (edit->record, inserted ? "new" : "old",
                                 rv_message_get_text (cells));
}

/* Of the printed rows that back no other, the one that @row is most like. */
static const RvPrintedRow *
find_printed (const RvComparison *comparison, const RvRow *row)
{
  GPtrArray *printed = rv_evidence_get_rows (comparison->evidence, row->table);
  const RvPrintedRow *best = NULL;
  int best_score = RV_ROW_MATCH_ENOUGH - 1;

  for (guint i = 0; i < printed->len; i++)
    {
      int score = rv_comparison_is_backing (comparison, printed->pdata[i])
                      ? 0
                      : rv_row_match_score (comparison->evidence, row, printed->pdata[i]);

      if (score > best_score)
        {
          best = printed->pdata[i];
          best_score = score;
        }
    }
  return best;
}

/* Without a @printed row, it is the line of a text or an amount that the pages show only once. */
static const RvLine *
find_line (const RvComparison *comparison, const RvRow *row, const RvPrintedRow *printed)
{
  for (guint i = 0; printed == NULL && i < row->cells->len; i++)
    {
      const RvField *column = row->table->columns->pdata[i];
      const char *value = rv_row_get (row, column)->value;
      g_autoptr (GPtrArray) shown =
          value != NULL && (column->type == RV_TYPE_TEXT || column == row->table->amount)
              ? rv_evidence_find (comparison->evidence, column, value)
              : NULL;

      if (shown != NULL && shown->len == 1)
        return ((RvSpan *) shown->pdata[0])->phrase->line;
    }
  return printed != NULL ? printed->line : NULL;
}

/* The first row that is printed after @row. */
static const RvRow *
find_successor (const RvComparison *comparison, const RvRow *row)
{
  const RvLine *line = find_line (comparison, row, find_printed (comparison, row));

  for (guint i = 0; line != NULL && i < comparison->document->rows->len; i++)
    {
      const RvRow *other = comparison->document->rows->pdata[i];
      const RvLine *place =
          other->table == row->table
              ? find_line (comparison, other, rv_comparison_get_printed (comparison, other))
              : NULL;

      if (place != NULL && place->index > line->index)
        return other;
    }
  return NULL;
}

static gboolean
fill_row (const RvEdit *edit, RvRow *row, GError **error)
{
  g_autoptr (GList) names =
      edit->change->cells != NULL ? json_object_get_members (edit->change->cells) : NULL;
  gboolean filled = FALSE;

  for (GList *l = names; l != NULL; l = l->next)
    {
      const RvField *column = rv_table_find_column (row->table, l->data);
      g_autofree char *given = rv_json_node_text (rv_json_member (edit->change->cells, l->data));
      RvSlot cell = { edit->comparison->document, column, row };

      if (column == NULL)
        return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("“%s” has no column “%s”."),
                        row->table->title, (const char *) l->data);
      if (rv_text_is_blank (given))
        continue;

      cell.value = rv_row_get (row, column);
      if (!rv_edit_put (edit, &cell, given, error))
        return FALSE;
      filled = TRUE;
    }
  return filled || !rv_edit_is_by_agent (edit) ||
         rv_fail (error, RV_ERROR_REFUSED, _ ("The row has no values."));
}

static gboolean
check_room (const RvDocument *document, GError **error)
{
  return document->rows->len < RV_DOCUMENT_MAX_ROWS ||
         rv_fail (error, RV_ERROR_INVALID, _ ("A document can have %d rows at most."),
                  RV_DOCUMENT_MAX_ROWS);
}

RvRow *
rv_edit_add_row (const RvEdit *edit, const RvTable *table, const RvRow *before, GError **error)
{
  RvRow *row;

  if (!check_room (edit->comparison->document, error))
    return NULL;

  row = rv_row_new (table);
  row->source = edit->actor->source;
  rv_document_insert_row (edit->comparison->document, row, before);
  return row;
}

gboolean
rv_edit_insert_row (const RvEdit *edit, const RvTable *table, RvSlot *slot, GError **error)
{
  RvDocument *document = edit->comparison->document;
  g_autoptr (RvRow) row = rv_row_new (table);

  row->source = edit->actor->source;
  if (!check_room (document, error) || !fill_row (edit, row, error))
    return FALSE;

  rv_document_insert_row (document, row,
                          edit->change->row > 0
                              ? rv_document_find_row (document, table, edit->change->row)
                              : find_successor (edit->comparison, row));
  describe_row (edit, row, TRUE);
  if (table->amount != NULL)
    *slot = (RvSlot){ document, table->amount, row, rv_row_get (row, table->amount) };
  row = NULL;
  return TRUE;
}

/* An agent's deletion is judged by the row as it was extracted, whatever it was changed to. */
static void
restore_cells (const RvEdit *edit, RvRow *row)
{
  for (guint i = 0; i < row->cells->len; i++)
    {
      RvValue *cell = row->cells->pdata[i];
      g_autofree char *other = NULL;

      if (cell->source != RV_SOURCE_AGENT)
        continue;

      rv_text_replace (&cell->text, cell->original);
      g_free (cell->value);
      cell->value = rv_reading_of_text (edit->comparison->evidence, row->table->columns->pdata[i],
                                        cell->text, &other);
      cell->source = RV_SOURCE_EXTRACTION;
    }
}

gboolean
rv_edit_delete_row (const RvEdit *edit, const RvTable *table, GError **error)
{
  RvDocument *document = edit->comparison->document;
  RvRow *row = rv_document_find_row (document, table, edit->change->row);

  if (row == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("“%s” has no row %d."), table->title,
                    edit->change->row);
  for (guint i = 0; rv_edit_is_by_agent (edit) && i < row->cells->len; i++)
    if (row->source == RV_SOURCE_PERSON ||
        ((RvValue *) row->cells->pdata[i])->source == RV_SOURCE_PERSON)
      return rv_fail (error, RV_ERROR_REFUSED, _ ("A person has settled “%s”."), table->title);

  describe_row (edit, row, FALSE);
  json_object_set_object_member (edit->record, "cells", rv_row_to_json (row));
  rv_document_steal_row (document, row);

  if (rv_edit_is_by_agent (edit) && row->source == RV_SOURCE_EXTRACTION)
    {
      restore_cells (edit, row);
      g_ptr_array_add (document->removed, row);
    }
  else
    {
      rv_row_free (row);
    }
  return TRUE;
}
