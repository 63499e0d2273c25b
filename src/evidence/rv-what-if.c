/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-what-if.h"

struct _RvWhatIf
{
  const RvAssessor *assessor;
  RvDocument document;  /* a shallow copy, with arrays of fields and rows of its own */
  GPtrArray *documents; /* the transaction's, with that copy among them */
  GPtrArray *copies;    /* the shallow copies of values and rows */
  GPtrArray *cells;     /* the arrays of cells of those rows */
};

static GPtrArray *
copy_pointers (GPtrArray *array)
{
  GPtrArray *copy = g_ptr_array_sized_new (array->len);

  g_ptr_array_extend (copy, array, NULL, NULL);
  return copy;
}

RvWhatIf *
rv_what_if_new (const RvAssessor *assessor, const RvDocument *document)
{
  RvWhatIf *self = g_new (RvWhatIf, 1);

  self->assessor = assessor;
  self->document = *document;
  self->document.fields = copy_pointers (document->fields);
  self->document.rows = copy_pointers (document->rows);
  self->documents = copy_pointers (rv_assessor_get_documents (assessor));
  self->documents->pdata[document->number - 1] = &self->document;
  self->copies = g_ptr_array_new_with_free_func (g_free);
  self->cells = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  return self;
}

void
rv_what_if_free (RvWhatIf *self)
{
  g_ptr_array_unref (self->document.fields);
  g_ptr_array_unref (self->document.rows);
  g_ptr_array_unref (self->documents);
  g_ptr_array_unref (self->copies);
  g_ptr_array_unref (self->cells);
  g_free (self);
}

/* Puts a copy in the place of an element of @array, and returns the copy. */
static gpointer
replace_by_copy (RvWhatIf *self, GPtrArray *array, guint index, gsize size)
{
  array->pdata[index] = g_memdup2 (array->pdata[index], size);
  g_ptr_array_add (self->copies, array->pdata[index]);
  return array->pdata[index];
}

static gboolean
is_same_row (gconstpointer a, gconstpointer b)
{
  return ((const RvRow *) a)->id == ((const RvRow *) b)->id;
}

void
rv_what_if_set (RvWhatIf *self, const RvSlot *slot, const char *value)
{
  GPtrArray *values = self->document.fields;
  RvValue *copy;

  g_return_if_fail (slot->document->number == self->document.number);

  if (slot->row != NULL)
    {
      guint index;
      RvRow *row;

      /* No rule reads a row that is yet to be inserted. */
      if (!g_ptr_array_find_with_equal_func (self->document.rows, slot->row, is_same_row, &index))
        return;

      row = replace_by_copy (self, self->document.rows, index, sizeof (RvRow));
      values = row->cells = copy_pointers (row->cells);
      g_ptr_array_add (self->cells, values);
    }

  copy = replace_by_copy (self, values, slot->field->index, sizeof (RvValue));
  copy->value = (char *) value;
}

void
rv_what_if_set_with_stand_ins (RvWhatIf *self, const RvSlot *slot, const char *value)
{
  const char *old = slot->row == NULL ? rv_document_get (&self->document, slot->field)->value
                                      : slot->value->value;

  for (char **name = slot->field->stand_ins; *name != NULL; name++)
    {
      RvSlot other;

      if (rv_document_get_slot (&self->document, *name, &other) &&
          g_strcmp0 (other.value->value, old) == 0)
        rv_what_if_set (self, &other, value);
    }
  rv_what_if_set (self, slot, value);
}

void
rv_what_if_add_row (RvWhatIf *self, RvRow *row)
{
  g_ptr_array_add (self->document.rows, row);
}

void
rv_what_if_remove_row (RvWhatIf *self, const RvRow *row)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (self->document.rows, row, is_same_row, &index))
    g_ptr_array_remove_index (self->document.rows, index);
}

GArray *
rv_what_if_test (const RvWhatIf *self)
{
  return rv_rules_test (rv_assessor_get_config (self->assessor)->rules, self->documents,
                        &rv_assessor_get_knowledge (self->assessor)->history);
}
