/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/extractors/rv-document-builder.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

#define REPLACEMENT "\ufffd"

/* This relies on the name being the first member of RvField, RvTable and RvClass. */
gpointer
rv_document_builder_find_named (GPtrArray *items, const char *given)
{
  gpointer found = NULL;

  for (guint i = 0; i < items->len; i++)
    {
      const char *name = *(const char **) items->pdata[i];

      if (g_str_equal (name, given))
        return items->pdata[i];
      if (found == NULL && rv_json_names_match (name, given))
        found = items->pdata[i];
    }
  return found;
}

gboolean
rv_document_builder_set_text (RvValue *value, const RvField *field, const char *text,
                              gboolean is_exact, GError **error)
{
  g_autoptr (GString) spelled = NULL;
  const char *dot = strchr (text, '.');

  if (g_utf8_strlen (text, -1) > RV_VALUE_MAX_LENGTH)
    return rv_fail (error, RV_ERROR_INVALID, _ ("A value can have %d characters at most."),
                    RV_VALUE_MAX_LENGTH);

  /* Strips trailing replacement characters, which were the NULs that pad a fixed-width field. */
  spelled = g_string_new (text);
  while (spelled->len >= strlen (REPLACEMENT) &&
         g_str_equal (spelled->str + spelled->len - strlen (REPLACEMENT), REPLACEMENT))
    g_string_truncate (spelled, spelled->len - strlen (REPLACEMENT));

  if (rv_text_is_blank (spelled->str))
    return TRUE;
  if (value->text != NULL)
    return rv_fail (error, RV_ERROR_INVALID, _ ("It is given twice."));

  /* An exact 1.234 could be taken for 1234, so it gets a fourth decimal to make it unambiguous. */
  if (is_exact && rv_type_is_numeric (field->type) && dot != NULL && strlen (dot) == 4 &&
      strspn (dot + 1, G_CSET_DIGITS) == 3)
    g_string_append_c (spelled, '0');
  value->text = g_strdup (spelled->str);
  return TRUE;
}

gboolean
rv_document_builder_check_rows (guint n_rows, GError **error)
{
  return n_rows <= RV_DOCUMENT_MAX_ROWS ||
         rv_fail (error, RV_ERROR_INVALID, _ ("A document can have %d rows at most."),
                  RV_DOCUMENT_MAX_ROWS);
}

gboolean
rv_document_builder_add_row (RvDocument *document, RvRow *row, GError **error)
{
  for (guint i = 0; i < row->cells->len; i++)
    if (((RvValue *) row->cells->pdata[i])->text != NULL)
      {
        row->id = ++document->last_row_id;
        g_ptr_array_add (document->rows, row);
        return rv_document_builder_check_rows (document->rows->len, error);
      }

  rv_row_free (row);
  return TRUE;
}

/* Values are normalized from their texts alone. Validation does it again, with the help of the
 * pages. */
void
rv_document_builder_finish (RvDocument *document)
{
  g_autoptr (GArray) slots = rv_document_list_slots (document);

  rv_document_number_rows (document);
  for (guint i = 0; i < slots->len; i++)
    {
      const RvSlot *slot = &g_array_index (slots, RvSlot, i);
      g_autofree char *other = NULL;

      if (slot->value->text != NULL)
        slot->value->value =
            rv_normalize (slot->field->type, slot->value->text, (RvConventions){ 0 }, &other);
      if (other != NULL)
        g_clear_pointer (&slot->value->value, g_free);
    }
}
