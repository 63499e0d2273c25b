/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-export-sheet.h"

#include "core/rv-decision.h"
#include "core/rv-json.h"
#include "exchange/rv-csv-writer.h"

struct _RvExportSheet
{
  RvCsvWriter *writer;
  gboolean line_items;
  gboolean has_header;
  GPtrArray *fields;  /* their names */
  GPtrArray *columns; /* as "line_items.amount" */
  GPtrArray *last;    /* of either sort, which follow the fixed columns */
};

/* What all rows of a document have in common. */
typedef struct
{
  const RvTransaction *transaction;
  const RvDocument *document;
  const RvDecision *decision; /* nullable */
} Subject;

static const char *const leading[] = { "transaction", "document", "file", "class", NULL };
static const char *const trailing[] = { "decided_by",       "decider",           "decided_at",
                                        "settled_by_agent", "settled_by_person", NULL };

RvExportSheet *
rv_export_sheet_new (RvExportStyle style)
{
  RvExportSheet *self = g_new0 (RvExportSheet, 1);

  self->writer = rv_csv_writer_new ();
  self->line_items = style.line_items;
  self->fields = g_ptr_array_new_with_free_func (g_free);
  self->columns = g_ptr_array_new_with_free_func (g_free);
  self->last = g_ptr_array_new_with_free_func (g_free);
  rv_csv_writer_set_marks (self->writer, ",;\t"[style.separator], style.decimal_comma ? ',' : '.');
  return self;
}

void
rv_export_sheet_free (RvExportSheet *self)
{
  if (self->writer != NULL)
    g_free (rv_csv_writer_finish (self->writer));
  g_ptr_array_unref (self->fields);
  g_ptr_array_unref (self->columns);
  g_ptr_array_unref (self->last);
  g_free (self);
}

static gboolean
has_name (GPtrArray *names, const char *name)
{
  return g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

/* @table is nullable. A name that one class has in the middle stays there. */
static void
add_names (RvExportSheet *self, const RvTable *table, GPtrArray *fields)
{
  GPtrArray *middle = table != NULL ? self->columns : self->fields;

  for (guint i = 0; i < fields->len; i++)
    {
      const RvField *field = fields->pdata[i];
      g_autofree char *name = table != NULL ? g_strconcat (table->name, ".", field->name, NULL)
                                            : g_strdup (field->name);
      guint index;

      if (!field->last_in_csv &&
          g_ptr_array_find_with_equal_func (self->last, name, g_str_equal, &index))
        g_ptr_array_remove_index (self->last, index);
      if (!has_name (middle, name) && !has_name (self->last, name))
        g_ptr_array_add (field->last_in_csv ? self->last : middle, g_steal_pointer (&name));
    }
}

void
rv_export_sheet_add_columns (RvExportSheet *self, const RvConfig *config)
{
  for (guint i = 0; i < config->classes->len; i++)
    {
      const RvClass *klass = config->classes->pdata[i];

      add_names (self, NULL, klass->fields);
      for (guint j = 0; self->line_items && j < klass->tables->len; j++)
        add_names (self, klass->tables->pdata[j], ((RvTable *) klass->tables->pdata[j])->columns);
    }
}

static void
write_titles (RvExportSheet *self, GPtrArray *names)
{
  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];
      gboolean is_taken = g_strv_contains (leading, name) || g_strv_contains (trailing, name) ||
                          g_str_equal (name, "row");
      g_autofree char *title = g_strconcat (is_taken ? "fields." : "", name, NULL);

      rv_csv_writer_add_text (self->writer, title);
    }
}

static void
write_header (RvExportSheet *self)
{
  if (self->has_header)
    return;

  self->has_header = TRUE;
  for (guint i = 0; leading[i] != NULL; i++)
    rv_csv_writer_add_text (self->writer, leading[i]);
  write_titles (self, self->fields);
  if (self->line_items)
    rv_csv_writer_add_text (self->writer, "row");
  write_titles (self, self->columns);
  for (guint i = 0; trailing[i] != NULL; i++)
    rv_csv_writer_add_text (self->writer, trailing[i]);
  write_titles (self, self->last);
  rv_csv_writer_end_row (self->writer);
}

/* 0 is an empty cell. */
static void
write_ordinal (RvExportSheet *self, gint64 number)
{
  g_autofree char *text = number != 0 ? g_strdup_printf ("%" G_GINT64_FORMAT, number) : NULL;

  rv_csv_writer_add_number (self->writer, text);
}

/* @field is NULL where the document has no such thing. */
static void
write_value (RvExportSheet *self, const RvField *field, GPtrArray *values)
{
  const char *value = field != NULL ? ((RvValue *) values->pdata[field->index])->value : NULL;

  if (field != NULL && (field->type == RV_TYPE_AMOUNT || field->type == RV_TYPE_NUMBER))
    rv_csv_writer_add_number (self->writer, value);
  else
    rv_csv_writer_add_text (self->writer, value);
}

static const RvField *
find_column (const RvRow *row, const char *name)
{
  const char *dot = strchr (name, '.');

  return row != NULL && g_str_has_prefix (name, row->table->name) &&
                 name + strlen (row->table->name) == dot
             ? rv_table_find_column (row->table, dot + 1)
             : NULL;
}

/* @row is nullable. */
static void
write_values (RvExportSheet *self, GPtrArray *names, const RvDocument *document, const RvRow *row)
{
  for (guint i = 0; i < names->len; i++)
    if (strchr (names->pdata[i], '.') == NULL)
      write_value (self, rv_class_find_field (document->klass, names->pdata[i]), document->fields);
    else
      write_value (self, find_column (row, names->pdata[i]), row != NULL ? row->cells : NULL);
}

static void
name_settled (GString *names, const RvSlot *slot, RvSource source)
{
  g_autofree char *name = slot->value->source == source ? rv_slot_name (slot) : NULL;

  if (name != NULL)
    g_string_append_printf (names, "%s ", name);
}

static void
name_settled_cells (GString *names, RvDocument *document, RvRow *row, RvSource source)
{
  for (guint i = 0; i < row->cells->len; i++)
    name_settled (names,
                  &(RvSlot){ document, row->table->columns->pdata[i], row, row->cells->pdata[i] },
                  source);
}

/* The values that @source corrected or confirmed and, for a person, the issues settled with a
 * reason. Of the cells, a row that has a line item names only that one's. */
static void
write_settled (RvExportSheet *self, const Subject *subject, RvRow *only, RvSource source)
{
  RvDocument *document = (RvDocument *) subject->document;
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GList) issues =
      source == RV_SOURCE_PERSON ? json_object_get_members (subject->transaction->settled) : NULL;

  for (guint i = 0; i < document->fields->len; i++)
    name_settled (
        names,
        &(RvSlot){ document, document->klass->fields->pdata[i], NULL, document->fields->pdata[i] },
        source);

  if (only != NULL)
    name_settled_cells (names, document, only, source);
  for (guint i = 0; !self->line_items && i < document->rows->len; i++)
    name_settled_cells (names, document, document->rows->pdata[i], source);

  for (GList *l = issues; l != NULL; l = l->next)
    g_string_append_printf (names, "issue:%s ", (const char *) l->data);
  rv_csv_writer_add_text (self->writer, g_strchomp (names->str));
}

static void
write_row (RvExportSheet *self, const Subject *subject, RvRow *row)
{
  const RvDocument *document = subject->document;

  write_ordinal (self, subject->transaction->id);
  write_ordinal (self, document->number);
  rv_csv_writer_add_text (self->writer, document->file_name);
  rv_csv_writer_add_text (self->writer, document->klass->name);
  write_values (self, self->fields, document, row);
  if (self->line_items)
    write_ordinal (self, row != NULL ? row->number : 0);
  write_values (self, self->columns, document, row);

  rv_csv_writer_add_text (self->writer, subject->decision != NULL
                                            ? rv_source_to_string (subject->decision->source)
                                            : NULL);
  rv_csv_writer_add_text (self->writer,
                          subject->decision != NULL ? subject->decision->author : NULL);
  rv_csv_writer_add_text (self->writer, subject->decision != NULL ? subject->decision->at : NULL);
  write_settled (self, subject, row, RV_SOURCE_AGENT);
  write_settled (self, subject, row, RV_SOURCE_PERSON);
  write_values (self, self->last, document, row);
  rv_csv_writer_end_row (self->writer);
}

void
rv_export_sheet_add (RvExportSheet *self, const RvTransaction *transaction, GPtrArray *decisions)
{
  Subject subject = { transaction };

  for (guint i = 0; i < decisions->len; i++)
    if (((RvDecision *) decisions->pdata[i])->standing == RV_DECISION_COUNTED)
      subject.decision = decisions->pdata[i];

  write_header (self);
  for (guint i = 0; i < transaction->documents->len; i++)
    {
      subject.document = transaction->documents->pdata[i];
      if (!self->line_items || subject.document->rows->len == 0)
        write_row (self, &subject, NULL);
      for (guint j = 0; self->line_items && j < subject.document->rows->len; j++)
        write_row (self, &subject, subject.document->rows->pdata[j]);
    }
}

char *
rv_export_sheet_finish (RvExportSheet *self)
{
  write_header (self);
  return rv_csv_writer_finish (g_steal_pointer (&self->writer));
}
