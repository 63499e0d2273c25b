/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-undo.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"

struct _RvUndoPoint
{
  GPtrArray *documents;
  JsonObject *settled;
  JsonArray *issues; /* the issues that outlast their cause, which no check would raise again */
};

/* A change, and the latest entry of the log that made, undid or redid it. */
typedef struct
{
  JsonObject *change;
  JsonObject *latest;
} Step;

RvUndoPoint *
rv_undo_point_new (const RvTransaction *transaction)
{
  RvUndoPoint *self = g_new0 (RvUndoPoint, 1);

  self->documents = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_document_free);
  self->settled = rv_json_copy_object (transaction->settled);
  self->issues = json_array_new ();
  for (guint i = 0; i < transaction->documents->len; i++)
    g_ptr_array_add (self->documents, rv_document_copy (transaction->documents->pdata[i]));
  for (guint i = 0; i < transaction->issues->len; i++)
    if (((RvIssue *) transaction->issues->pdata[i])->outlasts)
      json_array_add_object_element (self->issues,
                                     rv_issue_to_json (transaction->issues->pdata[i]));
  return self;
}

void
rv_undo_point_free (RvUndoPoint *self)
{
  g_ptr_array_unref (self->documents);
  json_object_unref (self->settled);
  json_array_unref (self->issues);
  g_free (self);
}

/* The other members of a value change only together with these, or are set by the checks. */
static gboolean
is_same_value (const RvValue *a, const RvValue *b)
{
  return a->source == b->source && a->confirmed == b->confirmed &&
         g_strcmp0 (a->text, b->text) == 0 && g_strcmp0 (a->author, b->author) == 0 &&
         g_strcmp0 (a->reason, b->reason) == 0;
}

static gboolean
is_same_row (const RvRow *a, const RvRow *b)
{
  for (guint i = 0; a->id == b->id && i < a->cells->len; i++)
    if (!is_same_value (a->cells->pdata[i], b->cells->pdata[i]))
      return FALSE;
  return a->id == b->id;
}

/* Writes the range of rows that changed: "at" and "count" say where it is now, and "rows" what was
 * there before. */
static void
write_rows (GPtrArray *old, GPtrArray *rows, JsonObject *restore)
{
  guint shorter = MIN (old->len, rows->len);
  JsonArray *array = rv_json_add_array (restore, "rows");
  guint head = 0;
  guint tail = 0;

  while (head < shorter && is_same_row (old->pdata[head], rows->pdata[head]))
    head++;
  while (head + tail < shorter &&
         is_same_row (old->pdata[old->len - tail - 1], rows->pdata[rows->len - tail - 1]))
    tail++;

  json_object_set_int_member (restore, "at", head);
  json_object_set_int_member (restore, "count", rows->len - head - tail);
  for (guint i = head; i < old->len - tail; i++)
    json_array_add_object_element (array, rv_row_store (old->pdata[i]));
}

void
rv_undo_point_write (const RvUndoPoint *self, const RvTransaction *transaction, JsonObject *record)
{
  gint64 index = rv_json_int (record, "document", 1) - 1;
  const RvDocument *old = self->documents->pdata[index];
  const RvDocument *document = transaction->documents->pdata[index];
  JsonObject *restore = rv_json_add_object (record, "restore");
  JsonObject *fields;

  json_object_set_object_member (restore, "settled", json_object_ref (self->settled));
  json_object_set_array_member (restore, "issues", json_array_ref (self->issues));
  if (old->klass != document->klass)
    {
      json_object_set_object_member (restore, "whole", rv_document_to_json (old));
      return;
    }

  fields = rv_json_add_object (restore, "fields");
  for (guint i = 0; i < old->fields->len; i++)
    if (!is_same_value (old->fields->pdata[i], document->fields->pdata[i]))
      json_object_set_object_member (fields, ((RvField *) old->klass->fields->pdata[i])->name,
                                     rv_value_to_json (old->fields->pdata[i]));
  write_rows (old->rows, document->rows, restore);
}

static gboolean
restore_values (RvDocument *document, JsonObject *restore)
{
  JsonArray *rows = rv_json_array (restore, "rows");
  gint64 at = rv_json_int (restore, "at", -1);
  gint64 count = rv_json_int (restore, "count", -1);

  if (at < 0 || count < 0 || at + count > document->rows->len)
    return FALSE;

  for (guint i = 0; i < document->fields->len; i++)
    {
      JsonObject *value = rv_json_object (rv_json_object (restore, "fields"),
                                          ((RvField *) document->klass->fields->pdata[i])->name);

      if (value == NULL)
        continue;
      rv_value_free (document->fields->pdata[i]);
      document->fields->pdata[i] = rv_value_from_json (value);
    }

  if (count > 0)
    g_ptr_array_remove_range (document->rows, (guint) at, (guint) count);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      RvRow *row = rv_row_load (document->klass, rv_json_object_at (rows, i));

      if (row == NULL)
        return FALSE;
      g_ptr_array_insert (document->rows, (int) (at + i), row);
    }
  rv_document_number_rows (document);
  return TRUE;
}

static gboolean
reverse (RvTransaction *transaction, JsonObject *entry)
{
  RvDocument *document =
      rv_transaction_get_document (transaction, rv_json_int (entry, "document", 1), NULL);
  JsonObject *restore = rv_json_object (entry, "restore");
  JsonObject *whole = rv_json_object (restore, "whole");
  JsonArray *issues = rv_json_array (restore, "issues");
  const RvClass *klass =
      whole != NULL ? rv_config_find_class (transaction->config, rv_json_string (whole, "class"))
                    : NULL;

  if (document == NULL || rv_json_object (restore, "settled") == NULL)
    return FALSE;

  json_object_unref (transaction->settled);
  transaction->settled = rv_json_copy_object (rv_json_object (restore, "settled"));
  for (guint i = 0; i < rv_json_length (issues); i++)
    if (rv_issues_find (transaction->issues,
                        rv_json_string (rv_json_object_at (issues, i), "id")) == NULL)
      g_ptr_array_add (transaction->issues, rv_issue_from_json (rv_json_object_at (issues, i)));

  if (klass == NULL)
    return restore_values (document, restore);
  rv_document_become (document, rv_document_from_json (klass, whole));
  return TRUE;
}

static void
move_step (GArray *from, GArray *to, JsonObject *entry)
{
  Step step;

  if (from->len == 0)
    return;

  step = (Step){ g_array_index (from, Step, from->len - 1).change, entry };
  g_array_set_size (from, from->len - 1);
  g_array_append_val (to, step);
}

/* Returns the steps that are in effect or, if @undone, those that were undone. They borrow from
 * @log. */
static GArray *
replay (JsonArray *log, gboolean undone)
{
  g_autoptr (GArray) past = g_array_new (FALSE, FALSE, sizeof (Step));
  g_autoptr (GArray) future = g_array_new (FALSE, FALSE, sizeof (Step));

  for (guint i = 0; i < rv_json_length (log); i++)
    {
      JsonObject *entry = rv_json_object_at (log, i);
      const char *operation = rv_json_string (entry, "operation");
      Step step = { entry, entry };

      if (g_strcmp0 (operation, "undo") == 0)
        move_step (past, future, entry);
      else if (g_strcmp0 (operation, "redo") == 0)
        move_step (future, past, entry);
      else
        {
          g_array_append_val (past, step);
          g_array_set_size (future, 0);
        }
    }
  return g_array_ref (undone ? future : past);
}

static JsonArray *
read_log (RvReview *review, GError **error)
{
  return rv_record_read_changes (rv_review_get_project (review), rv_review_get_transaction (review),
                                 error);
}

gboolean
rv_undo_apply (RvReview *review, gboolean redo, JsonObject *record, GError **error)
{
  g_autoptr (JsonArray) log = read_log (review, error);
  g_autoptr (GArray) steps = replay (log, redo);
  g_autoptr (RvMessage) original = NULL;
  g_autoptr (RvMessage) sentence = NULL;
  Step step;

  if (log == NULL)
    return FALSE;
  if (steps->len == 0)
    return rv_fail (error, RV_ERROR_REFUSED, "%s",
                    redo ? _ ("There is nothing to redo.") : _ ("There is nothing to undo."));

  step = g_array_index (steps, Step, steps->len - 1);
  if (!reverse (rv_review_get_transaction (review), step.latest))
    return rv_fail (error, RV_ERROR_STORAGE,
                    _ ("The log does not hold what this change replaced."));

  original = rv_message_read (step.change, "sentence");
  sentence =
      rv_message_new (redo ? RV_MESSAGE_REDONE : RV_MESSAGE_UNDONE, RV_ARG_MESSAGE (original));
  json_object_set_string_member (record, "operation", redo ? "redo" : "undo");
  rv_message_write (sentence, record, "sentence");
  json_object_set_int_member (record, "document", rv_json_int (step.change, "document", 1));
  rv_json_put_string (record, "field", rv_json_string (step.change, "field"));
  rv_json_put_string (record, "title", rv_json_string (step.change, "title"));
  return TRUE;
}

JsonArray *
rv_undo_list_standing (RvReview *review, GError **error)
{
  g_autoptr (JsonArray) log = read_log (review, error);
  g_autoptr (GArray) steps = replay (log, FALSE);
  JsonArray *changes = log != NULL ? json_array_new () : NULL;

  for (guint i = 0; i < steps->len; i++)
    {
      JsonObject *change = g_array_index (steps, Step, i).change;

      json_object_remove_member (change, "restore");
      json_array_add_object_element (changes, json_object_ref (change));
    }
  return changes;
}
