/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What a model gives here is an extraction like any other, and is checked as one. */

#include "agent/rv-tool-handlers.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-reclass.h"
#include "evidence/rv-placement.h"
#include "evidence/rv-readings.h"
#include "extract/rv-confidence.h"
#include "extract/rv-filling.h"

static RvDocument *
get_document (RvToolContext *context, JsonObject *arguments, GError **error)
{
  return rv_transaction_get_document (rv_review_get_transaction (context->review),
                                      rv_json_int (arguments, "document", 1), error);
}

/* Takes @sentence. */
static gboolean
keep (RvToolContext *context, RvToolResult *result, char *sentence, GError **error)
{
  g_autofree char *taken = sentence;

  rv_confidence_weigh (rv_review_get_assessor (context->review));
  if (!rv_review_renew (context->review, error))
    return FALSE;

  result->answer = g_strdup ("Recorded.");
  result->sentence = g_steal_pointer (&taken);
  return TRUE;
}

gboolean
rv_tool_submit_class (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                      GError **error)
{
  RvDocument *document = get_document (context, arguments, error);
  const RvClass *klass = rv_config_find_class (rv_review_get_transaction (context->review)->config,
                                               rv_json_string (arguments, "class"));

  if (document == NULL)
    return FALSE;
  if (klass == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no such class."));

  /* The class counts as a guess unless the model and the labels clearly agree. */
  if (klass != document->klass)
    {
      rv_reclass (document, klass);
      rv_text_replace (&document->extracted->guessed_class, klass->name);
      rv_filling_fill (rv_review_get_assessor (context->review), document);
    }
  return keep (context, result, g_strdup_printf (_ ("Took it for the class “%s”"), klass->title),
               error);
}

static gboolean
is_shown (const RvComparison *comparison, const RvSlot *slot, const char *text)
{
  g_autofree char *other = NULL;
  g_autofree char *value = rv_reading_of_text (comparison->evidence, slot->field, text, &other);

  return value != NULL && rv_placement_find (comparison, slot, value).span != NULL;
}

/* The model's value replaces one that was found by its label only if the pages show it. If the
 * model gives none, the field is cleared only if its value was a guess. */
static gboolean
put_field (const RvComparison *comparison, const RvSlot *slot, JsonNode *node)
{
  g_autofree char *text = rv_json_node_text (node);

  if (rv_text_is_blank (text) ? slot->value->confidence < slot->field->low_confidence
                              : slot->value->text == NULL || is_shown (comparison, slot, text))
    rv_value_set_extracted (slot->value, text);
  return !rv_text_is_blank (text);
}

gboolean
rv_tool_submit_fields (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                       GError **error)
{
  RvDocument *document = get_document (context, arguments, error);
  int count = 0;

  if (document == NULL)
    return FALSE;

  for (guint i = 0; i < document->fields->len; i++)
    {
      RvSlot slot = rv_document_slot_at (document, i);

      count += put_field (rv_review_compare (context->review, document), &slot,
                          rv_json_member (rv_json_object (arguments, "values"), slot.field->name));
    }

  document->extracted->by_model = count > 0;
  return keep (context, result,
               g_strdup_printf (ngettext ("Read %d field", "Read %d fields", count), count), error);
}

gboolean
rv_tool_choose_value (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                      GError **error)
{
  RvDocument *document = get_document (context, arguments, error);
  const char *value = rv_json_string (arguments, "value");
  RvSlot slot;

  if (document == NULL ||
      !rv_document_find_slot (document, rv_json_string (arguments, "field"), &slot, error))
    return FALSE;
  if (value == NULL)
    return keep (context, result,
                 g_strdup_printf (_ ("Took none of the values on offer for %s"), slot.field->title),
                 error);

  if (g_strcmp0 (slot.value->value, value) != 0)
    rv_extract_state_add_chosen (document->extracted, slot.field->name);
  rv_value_set_extracted (slot.value, value);
  /* Translators: a value, and a field */
  return keep (context, result, g_strdup_printf (_ ("Took %s for %s"), value, slot.field->title),
               error);
}

static int
get_page (const RvRow *row)
{
  int page = 0;

  for (guint i = 0; i < row->cells->len; i++)
    page = MAX (page, ((RvValue *) row->cells->pdata[i])->given.page);
  return page;
}

/* NULL if it is empty. */
static RvRow *
read_row (const RvTable *table, JsonObject *cells, int page)
{
  g_autoptr (RvRow) row = rv_row_new (table);

  for (guint i = 0; i < table->columns->len; i++)
    {
      g_autofree char *text =
          rv_json_node_text (rv_json_member (cells, ((RvField *) table->columns->pdata[i])->name));
      RvValue *cell = row->cells->pdata[i];

      rv_value_set_extracted (cell, text);
      if (cell->text != NULL)
        cell->given = (RvPlace){ page, { 0, 0, 1, 1 } };
    }
  return get_page (row) != 0 ? g_steal_pointer (&row) : NULL;
}

/* Returns the index at which the dropped rows were, or would have been. */
static guint
drop_rows (RvDocument *document, const RvTable *table, int page)
{
  guint place = document->rows->len;

  for (guint i = document->rows->len; i-- > 0;)
    {
      const RvRow *row = document->rows->pdata[i];

      if (row->table != table || get_page (row) < page)
        continue;
      place = i;
      if (get_page (row) == page)
        g_ptr_array_remove_index (document->rows, i);
    }
  return place;
}

gboolean
rv_tool_submit_rows (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                     GError **error)
{
  RvDocument *document = get_document (context, arguments, error);
  JsonArray *rows = rv_json_array (arguments, "rows");
  int page = (int) rv_json_int (arguments, "page", 0);
  const RvTable *table;
  guint place;
  int count = 0;

  if (document == NULL)
    return FALSE;
  if (document->rows->len + rv_json_length (rows) > RV_DOCUMENT_MAX_ROWS)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("A document can have %d rows at most."),
                    RV_DOCUMENT_MAX_ROWS);

  table = rv_class_find_table (document->klass, rv_json_string (arguments, "table"));
  place = drop_rows (document, table, page);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      RvRow *row = read_row (table, rv_json_object_at (rows, i), page);

      if (row == NULL)
        continue;
      row->id = ++document->last_row_id;
      g_ptr_array_insert (document->rows, (int) place + count++, row);
    }

  rv_document_number_rows (document);
  return keep (context, result,
               /* Translators: %s is a table */
               g_strdup_printf (ngettext ("Read %d row of %s on page %d",
                                          "Read %d rows of %s on page %d", count),
                                count, table->title, page),
               error);
}
