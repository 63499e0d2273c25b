/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evaluation/rv-truth.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "exchange/rv-extraction.h"

/* How many rows away from its own position a row is looked for. */
#define REACH 20

static GStrv
read_names (JsonObject *root, const char *key)
{
  g_autoptr (JsonObject) found = json_object_new ();
  JsonNode *node = rv_json_find (root, key);

  if (node != NULL)
    json_object_set_member (found, key, json_node_copy (node));
  return rv_json_strings (found, key);
}

static gboolean
read_defective (JsonObject *root, gboolean *defective, GError **error)
{
  JsonNode *node = rv_json_find (root, "defective");

  if (node != NULL && json_node_get_value_type (node) != G_TYPE_BOOLEAN)
    return rv_fail (error, RV_ERROR_INVALID,
                    _ ("“defective” must be true or false, without quotes."));
  *defective = node != NULL && json_node_get_boolean (node);
  return TRUE;
}

static void
leave_out (RvDocument *document, JsonObject *root, const char *key)
{
  g_auto (GStrv) names = read_names (root, key);
  RvSlot slot;

  for (guint i = 0; names[i] != NULL; i++)
    if (rv_document_find_slot (document, names[i], &slot, NULL))
      {
        g_clear_pointer (&slot.value->text, g_free);
        g_clear_pointer (&slot.value->value, g_free);
      }
}

/* Normalizes a known value, and refuses an ambiguous one. Known numbers always use a decimal point,
 * so 1.250 is not ambiguous. */
static gboolean
settle_reading (const RvSlot *slot, RvConventions conventions, GError **error)
{
  RvValue *known = slot->value;
  g_autofree char *name = NULL;
  g_autofree char *other = NULL;

  if (known->value == NULL && known->text != NULL && rv_type_is_numeric (slot->field->type))
    known->value = rv_normalize_number (slot->field->type, known->text);
  if (known->value == NULL && known->text != NULL)
    known->value = rv_normalize (slot->field->type, known->text, conventions, &other);
  if (other == NULL)
    return TRUE;

  name = rv_slot_name (slot);
  return rv_fail (error, RV_ERROR_INVALID,
                  _ ("%s: “%s” may be %s or %s. Write the one that is meant."), name, known->text,
                  known->value, other);
}

static gboolean
settle_readings (RvDocument *document, RvConventions conventions, GError **error)
{
  g_autoptr (GArray) slots = rv_document_list_slots (document);

  for (guint i = 0; i < slots->len; i++)
    if (!settle_reading (&g_array_index (slots, RvSlot, i), conventions, error))
      return FALSE;
  return TRUE;
}

RvTruth *
rv_truth_read (GBytes *bytes, const RvConfig *config, GError **error)
{
  RvDocument *document = rv_extraction_read (bytes, config, error);
  g_autoptr (JsonObject) root = NULL;
  g_autoptr (RvTruth) self = NULL;

  if (document == NULL)
    return NULL;

  root = rv_json_parse_object (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
                               NULL);
  leave_out (document, root, "not_on_page");
  leave_out (document, root, "cells_not_on_page");

  self = g_new0 (RvTruth, 1);
  self->document = document;
  self->empty = read_names (root, "empty");
  return settle_readings (document, config->conventions, error) &&
                 read_defective (root, &self->defective, error)
             ? g_steal_pointer (&self)
             : NULL;
}

void
rv_truth_free (RvTruth *self)
{
  rv_document_free (self->document);
  g_strfreev (self->empty);
  g_free (self);
}

static gboolean
is_judged (const RvTruth *self, const RvSlot *slot)
{
  return slot->value->text != NULL ||
         (slot->row == NULL &&
          g_strv_contains ((const char *const *) self->empty, slot->field->name));
}

guint
rv_truth_count_values (const RvTruth *self)
{
  g_autoptr (GArray) slots = rv_document_list_slots (self->document);
  guint count = 0;

  for (guint i = 0; i < slots->len; i++)
    count += is_judged (self, &g_array_index (slots, RvSlot, i));
  return count;
}

/* An ambiguous value that the pages have not settled yet is right if either of its readings is. */
static gboolean
is_right (const RvField *field, const RvValue *known, const RvValue *value)
{
  g_autofree char *other = NULL;
  g_autofree char *reading =
      value->value == NULL && value->text != NULL
          ? rv_normalize (field->type, value->text, (RvConventions){ 0 }, &other)
          : NULL;

  return rv_text_are_alike (rv_value_display (known),
                            reading != NULL ? reading : rv_value_display (value)) ||
         (other != NULL && rv_text_are_alike (rv_value_display (known), other));
}

static guint
count_wrong_cells (const RvRow *known, const RvRow *row)
{
  guint count = 0;

  for (guint i = 0; i < known->cells->len; i++)
    count +=
        ((RvValue *) known->cells->pdata[i])->text != NULL &&
        !is_right (known->table->columns->pdata[i], known->cells->pdata[i], row->cells->pdata[i]);
  return count;
}

/* Exact matches are taken first, so that one missing row does not make all later ones wrong. The
 * rows that are left in @rows match no known row. */
static GHashTable *
match_rows (GPtrArray *known, GPtrArray *rows)
{
  GHashTable *matches = g_hash_table_new (NULL, NULL);

  for (guint allowed = 0; known->len > 0 && allowed <= ((RvRow *) known->pdata[0])->cells->len;
       allowed++)
    for (guint i = 0; i < known->len; i++)
      for (guint j = i - MIN (i, REACH);
           j < MIN (rows->len, i + REACH) && !g_hash_table_contains (matches, known->pdata[i]); j++)
        if (rows->pdata[j] != NULL &&
            count_wrong_cells (known->pdata[i], rows->pdata[j]) <= allowed)
          g_hash_table_insert (matches, known->pdata[i], g_steal_pointer (&rows->pdata[j]));
  return matches;
}

static void
add_difference (JsonObject *differences, const char *name, const char *title, const char *expected,
                const char *found)
{
  JsonObject *difference = rv_json_add_object (differences, name);

  json_object_set_string_member (difference, "title", title);
  rv_json_put_string (difference, "expected", expected);
  rv_json_put_string (difference, "found", found);
}

/* @value is NULL where the document has no such place. */
static void
compare_value (const RvTruth *self, const RvSlot *known, const RvValue *value,
               JsonObject *differences)
{
  g_autofree char *name = NULL;
  g_autofree char *title = NULL;

  if (!is_judged (self, known) || (value != NULL && is_right (known->field, known->value, value)))
    return;

  name = rv_slot_name (known);
  title = rv_slot_title (known);
  add_difference (differences, name, title, rv_value_display (known->value),
                  value != NULL ? rv_value_display (value) : NULL);
}

static void
compare_table (const RvTruth *self, const RvTable *table, RvDocument *document,
               JsonObject *differences)
{
  g_autoptr (GPtrArray) known = rv_document_list_rows (self->document, table);
  g_autoptr (GPtrArray) rows = rv_document_list_rows (document, table);
  g_autoptr (GHashTable) matches = match_rows (known, rows);
  guint n_extra = 0;

  for (guint i = 0; i < known->len; i++)
    for (guint j = 0; j < table->columns->len; j++)
      {
        RvRow *row = known->pdata[i];
        const RvRow *match = g_hash_table_lookup (matches, row);

        compare_value (
            self, &(RvSlot){ self->document, table->columns->pdata[j], row, row->cells->pdata[j] },
            match != NULL ? match->cells->pdata[j] : NULL, differences);
      }

  for (guint i = 0; known->len > 0 && i < rows->len; i++)
    if (rows->pdata[i] != NULL)
      {
        g_autofree char *name = g_strdup_printf ("%s[+%u]", table->name, ++n_extra);
        g_autofree char *found = rv_row_describe (rows->pdata[i]);

        add_difference (differences, name, _ ("An extra row"), NULL, found);
      }
}

JsonObject *
rv_truth_compare (const RvTruth *self, RvDocument *document)
{
  const RvClass *klass = self->document->klass;
  JsonObject *differences = json_object_new ();

  for (guint i = 0; i < klass->fields->len; i++)
    {
      const RvField *field = klass->fields->pdata[i];

      /* An extraction need not have the kind, which is read from the pages later. */
      if (field->type != RV_TYPE_KIND || rv_document_get_kind (document) != RV_KIND_UNKNOWN)
        compare_value (self,
                       &(RvSlot){ self->document, field, NULL, self->document->fields->pdata[i] },
                       document->klass == klass ? document->fields->pdata[i] : NULL, differences);
    }
  for (guint i = 0; i < klass->tables->len; i++)
    compare_table (self, klass->tables->pdata[i], document, differences);
  return differences;
}
