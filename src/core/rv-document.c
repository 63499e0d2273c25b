/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-document.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

static GPtrArray *
read_values (GPtrArray *fields, JsonObject *object)
{
  GPtrArray *values = g_ptr_array_new_full (fields->len, (GDestroyNotify) rv_value_free);

  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];

      g_ptr_array_add (values, rv_value_from_json (rv_json_object (object, field->name)));
    }
  return values;
}

typedef JsonObject *(*ValueWriter) (const RvValue *value);

static JsonObject *
write_values (GPtrArray *fields, GPtrArray *values, ValueWriter write)
{
  JsonObject *object = json_object_new ();

  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];

      if (!rv_value_is_unused (values->pdata[i]))
        json_object_set_object_member (object, field->name, write (values->pdata[i]));
    }
  return object;
}

static RvRow *
read_row (const RvTable *table, JsonObject *object)
{
  RvRow *self = g_new0 (RvRow, 1);

  self->id = (int) rv_json_int (object, "id", 0);
  self->table = table;
  self->cells = read_values (table->columns, rv_json_object (object, "cells"));
  self->source = rv_source_read (object);
  return self;
}

RvRow *
rv_row_new (const RvTable *table)
{
  return read_row (table, NULL);
}

void
rv_row_free (RvRow *self)
{
  g_ptr_array_unref (self->cells);
  g_free (self);
}

RvValue *
rv_row_get (const RvRow *self, const RvField *column)
{
  return self->cells->pdata[column->index];
}

/* Its values, with dots between them. */
RvMessage *
rv_row_to_message (const RvRow *self)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (RvArgument));

  for (guint i = 0; i < self->cells->len; i++)
    {
      const RvField *column = self->table->columns->pdata[i];
      const char *cell = rv_value_display (self->cells->pdata[i]);

      if (cell != NULL && parts->len > 0)
        g_array_append_vals (parts, &RV_ARG_TEXT (" · "), 1);
      if (cell != NULL)
        g_array_append_vals (parts, &RV_ARG_VALUE (column->type, cell), 1);
    }
  return rv_message_new_from_array (RV_MESSAGE_JOINED, (RvArgument *) (gpointer) parts->data,
                                    parts->len);
}

char *
rv_row_key (const RvRow *self)
{
  return g_strdup_printf ("%s#%d", self->table->name, self->id);
}

char *
rv_row_describe (const RvRow *self)
{
  g_autoptr (RvMessage) message = rv_row_to_message (self);

  return rv_message_format (message, NULL);
}

JsonObject *
rv_values_list_texts (GPtrArray *values, GPtrArray *fields)
{
  JsonObject *texts = json_object_new ();

  for (guint i = 0; i < values->len; i++)
    rv_json_put_string (texts, ((RvField *) fields->pdata[i])->name,
                        ((RvValue *) values->pdata[i])->text);
  return texts;
}

/* The cells by column. */
JsonObject *
rv_row_to_json (const RvRow *self)
{
  return write_values (self->table->columns, self->cells, rv_value_to_json);
}

RvRow *
rv_row_load (const RvClass *klass, JsonObject *object)
{
  const RvTable *table = rv_class_find_table (klass, rv_json_string (object, "table"));

  return table != NULL ? read_row (table, object) : NULL;
}

JsonObject *
rv_row_store (const RvRow *self)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "table", self->table->name);
  json_object_set_int_member (object, "id", self->id);
  json_object_set_string_member (object, "source", rv_source_to_string (self->source));
  json_object_set_object_member (object, "cells", rv_row_to_json (self));
  return object;
}

static GPtrArray *
read_rows (const RvClass *klass, JsonArray *array)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_row_free);

  for (guint i = 0; i < rv_json_length (array); i++)
    {
      RvRow *row = rv_row_load (klass, rv_json_object_at (array, i));

      if (row != NULL)
        g_ptr_array_add (rows, row);
    }
  return rows;
}

static void
write_rows (GPtrArray *rows, JsonArray *array)
{
  for (guint i = 0; i < rows->len; i++)
    json_array_add_object_element (array, rv_row_store (rows->pdata[i]));
}

static GPtrArray *
copy_values (GPtrArray *values)
{
  GPtrArray *copies = g_ptr_array_new_full (values->len, (GDestroyNotify) rv_value_free);

  for (guint i = 0; i < values->len; i++)
    g_ptr_array_add (copies, rv_value_copy (values->pdata[i]));
  return copies;
}

static gpointer
copy_row (gconstpointer row, gpointer user_data)
{
  RvRow *copy = g_memdup2 (row, sizeof (RvRow));

  copy->cells = copy_values (copy->cells);
  return copy;
}

RvDocument *
rv_document_copy (const RvDocument *self)
{
  RvDocument *copy = g_memdup2 (self, sizeof *self);

  copy->file_name = g_strdup (self->file_name);
  copy->hash = g_strdup (self->hash);
  copy->text_hash = g_strdup (self->text_hash);
  copy->rendition = g_strdup (self->rendition);
  copy->class_before_agent = g_strdup (self->class_before_agent);
  copy->fields = copy_values (self->fields);
  copy->rows = g_ptr_array_copy (self->rows, copy_row, NULL);
  copy->removed = g_ptr_array_copy (self->removed, copy_row, NULL);
  copy->unmapped_values =
      self->unmapped_values != NULL ? rv_json_copy_object (self->unmapped_values) : NULL;
  copy->extracted = self->extracted != NULL ? rv_extract_state_copy (self->extracted) : NULL;
  copy->einvoice = rv_einvoice_terms_copy (&self->einvoice);
  copy->blind_reading =
      self->blind_reading != NULL ? rv_blind_reading_copy (self->blind_reading) : NULL;
  return copy;
}

void
rv_document_become (RvDocument *self, RvDocument *other)
{
  RvDocument old = *self;

  *self = *other;
  self->number = old.number;
  *other = old;
  rv_document_free (other);
}

gboolean
rv_document_is_being_extracted (const RvDocument *self)
{
  return self->extracted != NULL && self->extracted->is_open;
}

const char *
rv_document_get_pdf_hash (const RvDocument *self)
{
  return self->rendition != NULL ? self->rendition : self->hash;
}

void
rv_document_number_rows (RvDocument *self)
{
  for (guint i = 0; i < self->klass->tables->len; i++)
    for (guint j = 0, number = 0; j < self->rows->len; j++)
      {
        RvRow *row = self->rows->pdata[j];

        if (row->table == self->klass->tables->pdata[i])
          row->number = (int) ++number;
      }
}

RvDocument *
rv_document_new (const RvClass *klass)
{
  return rv_document_from_json (klass, NULL);
}

/* From the stored form, which rv_document_to_json() writes. */
RvDocument *
rv_document_from_json (const RvClass *klass, JsonObject *object)
{
  RvDocument *self = g_new0 (RvDocument, 1);

  self->klass = klass;
  self->file_name = g_strdup (rv_json_string (object, "file"));
  self->hash = g_strdup (rv_json_string (object, "sha256"));
  self->text_hash = g_strdup (rv_json_string (object, "reading"));
  self->rendition = g_strdup (rv_json_string (object, "rendition"));
  self->class_before_agent = g_strdup (rv_json_string (object, "class_before_agent"));
  self->first_page = (int) rv_json_int (object, "first_page", 0);
  self->n_pages = (int) rv_json_int (object, "pages", 0);
  self->fields = read_values (klass->fields, rv_json_object (object, "fields"));
  self->rows = read_rows (klass, rv_json_array (object, "rows"));
  self->removed = read_rows (klass, rv_json_array (object, "removed"));
  self->last_row_id = (int) rv_json_int (object, "last_row_id", 0);
  self->einvoice = rv_einvoice_terms_read (rv_json_object (object, "einvoice"));
  if (rv_json_object (object, "shelf") != NULL)
    self->unmapped_values = rv_json_copy_object (rv_json_object (object, "shelf"));
  if (rv_json_object (object, "extracted") != NULL)
    self->extracted = rv_extract_state_from_json (rv_json_object (object, "extracted"));
  if (rv_json_object (object, "blind_reading") != NULL)
    self->blind_reading = rv_blind_reading_from_json (rv_json_object (object, "blind_reading"));
  rv_document_number_rows (self);
  return self;
}

static JsonObject *
write_head (const RvDocument *self, ValueWriter write)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "class", self->klass->name);
  json_object_set_string_member (object, "file", self->file_name);
  json_object_set_string_member (object, "sha256", self->hash);
  if (self->first_page > 0)
    json_object_set_int_member (object, "first_page", self->first_page);
  json_object_set_int_member (object, "pages", self->n_pages);
  json_object_set_object_member (object, "fields",
                                 write_values (self->klass->fields, self->fields, write));
  return object;
}

/* The form that is shown and exported. */
JsonObject *
rv_document_to_public_json (const RvDocument *self)
{
  JsonObject *object = write_head (self, rv_value_to_public_json);
  JsonObject *tables = rv_json_add_object (object, "tables");

  for (guint i = 0; i < self->klass->tables->len; i++)
    rv_json_add_array (tables, ((RvTable *) self->klass->tables->pdata[i])->name);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const RvRow *row = self->rows->pdata[i];

      json_array_add_object_element (
          rv_json_array (tables, row->table->name),
          write_values (row->table->columns, row->cells, rv_value_to_public_json));
    }
  return object;
}

JsonObject *
rv_document_to_json (const RvDocument *self)
{
  JsonObject *object = write_head (self, rv_value_to_json);

  rv_json_put_string (object, "reading", self->text_hash);
  rv_json_put_string (object, "rendition", self->rendition);
  rv_json_put_string (object, "class_before_agent", self->class_before_agent);
  write_rows (self->rows, rv_json_add_array (object, "rows"));
  write_rows (self->removed, rv_json_add_array (object, "removed"));
  json_object_set_int_member (object, "last_row_id", self->last_row_id);
  if (self->unmapped_values != NULL)
    json_object_set_object_member (object, "shelf", rv_json_copy_object (self->unmapped_values));
  if (self->extracted != NULL)
    json_object_set_object_member (object, "extracted", rv_extract_state_to_json (self->extracted));
  if (self->blind_reading != NULL)
    json_object_set_object_member (object, "blind_reading",
                                   rv_blind_reading_to_json (self->blind_reading));
  if (self->einvoice.kind != RV_KIND_UNKNOWN)
    json_object_set_object_member (object, "einvoice", rv_einvoice_terms_write (&self->einvoice));
  return object;
}

void
rv_document_free (RvDocument *self)
{
  g_free (self->file_name);
  g_free (self->hash);
  g_free (self->text_hash);
  g_free (self->rendition);
  g_free (self->class_before_agent);
  g_ptr_array_unref (self->fields);
  g_ptr_array_unref (self->rows);
  g_ptr_array_unref (self->removed);
  g_clear_pointer (&self->unmapped_values, json_object_unref);
  g_clear_pointer (&self->extracted, rv_extract_state_free);
  g_clear_pointer (&self->blind_reading, rv_blind_reading_free);
  rv_einvoice_terms_clear (&self->einvoice);
  g_free (self);
}

RvValue *
rv_document_get (const RvDocument *self, const RvField *field)
{
  return self->fields->pdata[field->index];
}

RvSlot
rv_document_slot_of (RvDocument *self, const RvField *field)
{
  return (RvSlot){ self, field, NULL, rv_document_get (self, field) };
}

RvSlot
rv_document_slot_at (RvDocument *self, guint index)
{
  return rv_document_slot_of (self, self->klass->fields->pdata[index]);
}

gboolean
rv_document_get_slot (RvDocument *self, const char *name, RvSlot *slot)
{
  const RvField *field = rv_class_find_field (self->klass, name);

  *slot = (RvSlot){ self, field, NULL, field != NULL ? rv_document_get (self, field) : NULL };
  return field != NULL;
}

gboolean
rv_document_get_total (const RvDocument *self, RvDecimal *total)
{
  const RvField *field = rv_class_get_total (self->klass);

  return field != NULL && rv_decimal_parse (rv_document_get (self, field)->value, total);
}

RvKind
rv_document_get_kind (const RvDocument *self)
{
  const RvField *field = rv_class_find_field_of_type (self->klass, RV_TYPE_KIND);

  return field != NULL ? rv_kind_from_string (rv_document_get (self, field)->value)
                       : RV_KIND_UNKNOWN;
}

/* The caller owns the array, not the rows. */
GPtrArray *
rv_document_list_rows (const RvDocument *self, const RvTable *table)
{
  GPtrArray *rows = g_ptr_array_new ();

  for (guint i = 0; i < self->rows->len; i++)
    {
      RvRow *row = self->rows->pdata[i];

      if (row->table == table)
        g_ptr_array_add (rows, row);
    }
  return rows;
}

int
rv_document_row_number (const RvDocument *self, const RvRow *row)
{
  return row->number;
}

RvRow *
rv_document_find_row (const RvDocument *self, const RvTable *table, gint64 number)
{
  /* Row N of a table is at index N - 1 or later, since rows of other tables may come before it. */
  for (gint64 i = number - 1; i >= 0 && i < self->rows->len; i++)
    {
      RvRow *row = self->rows->pdata[i];

      if (row->table == table && row->number == number)
        return row;
    }
  return NULL;
}

/* Takes @row, and puts it last if @before is NULL. */
void
rv_document_insert_row (RvDocument *self, RvRow *row, const RvRow *before)
{
  guint index = self->rows->len;

  if (before != NULL)
    g_ptr_array_find (self->rows, before, &index);
  row->id = ++self->last_row_id;
  g_ptr_array_insert (self->rows, (int) index, row);
  rv_document_number_rows (self);
}

RvRow *
rv_document_steal_row (RvDocument *self, RvRow *row)
{
  guint index = 0;

  g_ptr_array_find (self->rows, row, &index);
  g_ptr_array_steal_index (self->rows, index);
  rv_document_number_rows (self);
  row->number = 0;
  return row;
}

static void
add_slots (GArray *slots, RvDocument *document, RvRow *row, GPtrArray *fields, GPtrArray *values)
{
  for (guint i = 0; i < fields->len; i++)
    {
      RvSlot slot = { document, fields->pdata[i], row, values->pdata[i] };

      g_array_append_val (slots, slot);
    }
}

/* An RvSlot for every field and cell, empty or not. */
GArray *
rv_document_list_slots (RvDocument *self)
{
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (RvSlot));

  add_slots (slots, self, NULL, self->klass->fields, self->fields);
  for (guint i = 0; i < self->rows->len; i++)
    {
      RvRow *row = self->rows->pdata[i];

      add_slots (slots, self, row, row->table->columns, row->cells);
    }
  return slots;
}

void
rv_document_turn_places (RvDocument *self, int page, int turns)
{
  g_autoptr (GArray) slots = turns > 0 ? rv_document_list_slots (self) : NULL;

  for (guint i = 0; slots != NULL && i < slots->len; i++)
    {
      RvPlace *place = &g_array_index (slots, RvSlot, i).value->given;
      gboolean has_box = place->page == page && rv_box_width (place->box) > 0;

      for (int turn = 0; has_box && turn < turns; turn++)
        place->box =
            (RvBox){ 1 - place->box.bottom, place->box.left, 1 - place->box.top, place->box.right };
    }
}

/* Finds "total" or "line_items[2].amount". */
gboolean
rv_document_find_slot (RvDocument *self, const char *name, RvSlot *slot, GError **error)
{
  static GRegex *regex;
  g_auto (GStrv) parts =
      g_regex_split (rv_text_regex (&regex, "^(\\w+)\\[([0-9]{1,9})\\]\\.(\\w+)$"), name, 0);
  const RvTable *table =
      g_strv_length (parts) > 3 ? rv_class_find_table (self->klass, parts[1]) : NULL;

  *slot = (RvSlot){ .document = self };
  slot->field = table != NULL ? rv_table_find_column (table, parts[3])
                              : rv_class_find_field (self->klass, name);
  if (slot->field == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no field “%s”."), name);

  if (table != NULL)
    {
      int number = (int) g_ascii_strtoll (parts[2], NULL, 10);

      slot->row = rv_document_find_row (self, table, number);
      if (slot->row == NULL)
        return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("“%s” has no row %d."), table->title, number);
    }
  slot->value =
      slot->row != NULL ? rv_row_get (slot->row, slot->field) : rv_document_get (self, slot->field);
  return TRUE;
}

/* The name that tools and scripts use. */
char *
rv_slot_name (const RvSlot *self)
{
  if (self->row == NULL)
    return g_strdup (self->field->name);
  return g_strdup_printf ("%s[%d].%s", self->row->table->name,
                          rv_document_row_number (self->document, self->row), self->field->name);
}

/* A name that outlasts the insertion and deletion of rows. */
char *
rv_slot_key (const RvSlot *self)
{
  if (self->row == NULL)
    return g_strdup (self->field->name);
  return g_strdup_printf ("%s#%d.%s", self->row->table->name, self->row->id, self->field->name);
}

/* The name that a person reads. */
RvMessage *
rv_slot_title_message (const RvSlot *self)
{
  if (self->row == NULL)
    return rv_message_new_text (self->field->title);
  return rv_message_new (RV_MESSAGE_CELL_TITLE, RV_ARG_TEXT (self->field->title),
                         RV_ARG_INTEGER (self->row->number));
}

char *
rv_slot_title (const RvSlot *self)
{
  g_autoptr (RvMessage) title = rv_slot_title_message (self);

  return rv_message_format (title, NULL);
}
