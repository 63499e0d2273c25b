/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-edit-private.h"

#include <glib/gi18n.h>

#include "core/rv-decimal.h"
#include "core/rv-error.h"

static RvSlot
get_cell (const RvSlot *near, RvRow *row, guint column)
{
  return (RvSlot){ near->document, row->table->columns->pdata[column], row,
                   row->cells->pdata[column] };
}

static RvRow *
find_next_row (const RvDocument *document, const RvRow *row)
{
  return rv_document_find_row (document, row->table, row->number + 1);
}

/* A spreadsheet puts quotes around a cell with a line break or a tab in it. @rest is left at the
 * character that ends the cell. */
static char *
read_pasted_cell (const char **rest)
{
  const char *start = *rest;
  const char *end = *start == '"' ? strchr (start + 1, '"') : NULL;
  GString *cell;

  while (end != NULL && end[1] == '"')
    end = strchr (end + 2, '"');

  if (end == NULL || strchr ("\t\r\n", end[1]) == NULL)
    {
      *rest += strcspn (start, "\t\r\n");
      return g_strndup (start, *rest - start);
    }

  *rest = end + 1;
  cell = g_string_new_len (start + 1, end - start - 1);
  g_string_replace (cell, "\"\"", "\"", 0);
  return g_string_free (cell, FALSE);
}

static gboolean
paste_line (const RvEdit *edit, const RvSlot *start, RvRow *row, const char **rest, GError **error)
{
  for (guint column = start->field->index;; column++, (*rest)++)
    {
      g_autofree char *text = read_pasted_cell (rest);

      if (column < row->cells->len)
        {
          RvSlot cell = get_cell (start, row, column);

          if (!rv_edit_put (edit, &cell, text, error))
            return FALSE;
        }
      else if (!rv_text_is_blank (text))
        return rv_fail (error, RV_ERROR_INVALID,
                        _ ("What was pasted has more columns than there are from “%s” on."),
                        start->field->title);

      if (**rest != '\t')
        return TRUE;
    }
}

static gboolean
paste (const RvEdit *edit, const RvSlot *start, GError **error)
{
  const char *rest = edit->change->text;
  RvRow *row = start->row;
  guint n_rows = 0;

  if (rv_text_is_blank (rest))
    return rv_fail (error, RV_ERROR_INVALID, _ ("There is nothing to paste."));

  for (; rest[strspn (rest, "\r\n")] != '\0'; n_rows++)
    {
      if (row == NULL)
        row = rv_edit_add_row (edit, start->row->table, NULL, error);
      if (row == NULL || !paste_line (edit, start, row, &rest, error))
        return FALSE;

      rest += *rest == '\r';
      rest += *rest == '\n';
      row = find_next_row (start->document, row);
    }

  rv_edit_describe (edit, "paste",
                    rv_message_new (RV_MESSAGE_ROWS_PASTED, RV_ARG_INTEGER (n_rows),
                                    RV_ARG_TEXT (start->row->table->title),
                                    RV_ARG_INTEGER (start->row->number)));
  return TRUE;
}

static gboolean
split (const RvEdit *edit, const RvSlot *slot, GError **error)
{
  const char *text = edit->change->text != NULL ? edit->change->text : "";
  const char *tail =
      g_utf8_offset_to_pointer (text, CLAMP (edit->change->offset, 0, g_utf8_strlen (text, -1)));
  g_autofree char *head = g_strndup (text, tail - text);
  g_autoptr (RvMessage) old = rv_row_to_message (slot->row);
  RvSlot below;
  RvRow *row;

  if (rv_text_is_blank (head) || rv_text_is_blank (tail))
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("Put the cursor where the text of the second row begins."));

  row = rv_edit_add_row (edit, slot->row->table, find_next_row (slot->document, slot->row), error);
  if (row == NULL)
    return FALSE;

  below = get_cell (slot, row, slot->field->index);
  rv_edit_describe (edit, "split_row",
                    rv_message_new (RV_MESSAGE_ROW_SPLIT, RV_ARG_INTEGER (slot->row->number),
                                    RV_ARG_TEXT (row->table->title), RV_ARG_MESSAGE (old)));
  return rv_edit_put (edit, slot, head, error) && rv_edit_put (edit, &below, tail, error);
}

/* Texts are joined, and amounts are added. For any other type this returns NULL, and the upper
 * row's value stays. */
static char *
combine (const RvSlot *upper, const RvValue *lower)
{
  RvDecimal a;
  RvDecimal b;

  if (lower->text == NULL || upper->value->text == NULL)
    return g_strdup (rv_value_display (lower));
  if (upper->field->type == RV_TYPE_TEXT)
    return g_strjoin (" ", upper->value->text, lower->text, NULL);
  if (upper->field != upper->row->table->amount)
    return NULL;

  if (upper->value->value != NULL && lower->value != NULL &&
      rv_decimal_parse (upper->value->value, &a) && rv_decimal_parse (lower->value, &b) &&
      rv_decimal_add (a, b, &a))
    return rv_decimal_format (a, 2);

  /* This text is no amount, so the cell gets an issue. */
  return g_strjoin (" + ", upper->value->text, lower->text, NULL);
}

static gboolean
merge (const RvEdit *edit, const RvSlot *slot, GError **error)
{
  RvRow *next = find_next_row (slot->document, slot->row);
  g_autoptr (RvMessage) old = NULL;

  if (next == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no row below this one."));

  for (guint i = 0; i < next->cells->len; i++)
    {
      RvSlot cell = get_cell (slot, slot->row, i);
      g_autofree char *text = combine (&cell, next->cells->pdata[i]);

      if (text != NULL && !rv_edit_put (edit, &cell, text, error))
        return FALSE;
    }

  old = rv_row_to_message (next);
  rv_edit_describe (edit, "merge_rows",
                    rv_message_new (RV_MESSAGE_ROWS_MERGED, RV_ARG_INTEGER (slot->row->number),
                                    RV_ARG_TEXT (next->table->title), RV_ARG_MESSAGE (old)));
  rv_row_free (rv_document_steal_row (slot->document, next));
  return TRUE;
}

gboolean
rv_edit_grid (const RvEdit *edit, GError **error)
{
  RvSlot slot;

  if (!rv_document_find_slot (edit->comparison->document, edit->change->field, &slot, error))
    return FALSE;
  if (slot.row == NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("“%s” is not in a table."), slot.field->title);

  json_object_set_string_member (edit->record, "field", edit->change->field);
  json_object_set_string_member (edit->record, "title", slot.row->table->title);
  if (edit->change->kind == RV_CHANGE_PASTE)
    return paste (edit, &slot, error);
  return edit->change->kind == RV_CHANGE_SPLIT_ROW ? split (edit, &slot, error)
                                                   : merge (edit, &slot, error);
}
