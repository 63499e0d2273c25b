/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-snapshot.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "review/rv-duplicate.h"
#include "store/rv-decisions.h"
#include "store/rv-transactions.h"

static void
original_clear (gpointer data)
{
  RvOriginal *original = data;

  g_clear_pointer (&original->pdf, g_bytes_unref);
  g_free (original->error);
}

static void
duplicate_clear (gpointer data)
{
  RvDuplicate *duplicate = data;

  original_clear (&duplicate->original);
  g_clear_pointer (&duplicate->transaction, rv_transaction_free);
}

static RvOriginal
read_original (RvProject *project, const RvDocument *document)
{
  g_autoptr (GError) error = NULL;
  RvOriginal original = { rv_project_read_file (project, rv_document_get_pdf_hash (document),
                                                &error) };

  if (error != NULL)
    original.error = g_strdup (error->message);
  return original;
}

static GArray *
read_originals (RvProject *project, GPtrArray *documents)
{
  GArray *originals = g_array_new (FALSE, FALSE, sizeof (RvOriginal));

  g_array_set_clear_func (originals, original_clear);
  for (guint i = 0; i < documents->len; i++)
    {
      RvOriginal original = read_original (project, documents->pdata[i]);

      g_array_append_val (originals, original);
    }
  return originals;
}

/* The same bytes as @known has keep the pages on the screen where they are. */
static RvDuplicate
read_duplicate (RvProject *project, const RvTransaction *transaction, guint index,
                const RvDuplicate *known)
{
  g_autoptr (JsonObject) found =
      rv_duplicate_find (project, transaction, transaction->documents->pdata[index]);
  g_autoptr (RvTransaction) other =
      found != NULL ? rv_transactions_load (project, rv_json_int (found, "id", 0), NULL) : NULL;
  RvDocument *document =
      other != NULL ? rv_transaction_get_document (other, rv_json_int (found, "document", 0), NULL)
                    : NULL;
  gboolean is_known;

  if (document == NULL)
    return (RvDuplicate){ 0 };

  is_known =
      known != NULL && known->original.pdf != NULL &&
      g_str_equal (rv_document_get_pdf_hash (known->document), rv_document_get_pdf_hash (document));
  return (RvDuplicate){ is_known ? (RvOriginal){ g_bytes_ref (known->original.pdf) }
                                 : read_original (project, document),
                        g_steal_pointer (&other), document };
}

static GArray *
read_duplicates (RvProject *project, const RvTransaction *transaction, const RvSnapshot *earlier)
{
  GArray *duplicates = g_array_new (FALSE, FALSE, sizeof (RvDuplicate));

  g_array_set_clear_func (duplicates, duplicate_clear);
  for (guint i = 0; i < transaction->documents->len; i++)
    {
      RvDuplicate duplicate = read_duplicate (
          project, transaction, i,
          earlier != NULL ? &g_array_index (earlier->duplicates, RvDuplicate, i) : NULL);

      g_array_append_val (duplicates, duplicate);
    }
  return duplicates;
}

/* The revision stands for the documents, which take long to print. */
static char *
compute_checksum (const RvTransaction *transaction, JsonObject *record)
{
  g_autoptr (JsonObject) rest = json_object_new ();
  g_autofree char *json = NULL;
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  json_object_set_int_member (rest, "revision", transaction->revision);
  json_object_iter_init (&iter, record);
  while (json_object_iter_next (&iter, &name, &node))
    if (!g_str_equal (name, "documents"))
      json_object_set_member (rest, name, json_node_copy (node));

  json = rv_json_print_object (rest, FALSE);
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, json, -1);
}

RvSnapshot *
rv_snapshot_read (RvProject *project, gint64 id, const RvSnapshot *earlier, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin_reading (project, error);
  g_autoptr (RvTransaction) transaction =
      batch != NULL ? rv_transactions_load (project, id, error) : NULL;
  g_autoptr (GPtrArray) decisions =
      transaction != NULL ? rv_decisions_list (project, id, error) : NULL;
  JsonObject *record = decisions != NULL ? rv_record_show (project, transaction, error) : NULL;
  RvSnapshot *self;

  if (record == NULL)
    return NULL;

  if (earlier != NULL && earlier->transaction->id != id)
    earlier = NULL;

  self = g_atomic_rc_box_new0 (RvSnapshot);
  self->record = record;
  self->decisions = g_steal_pointer (&decisions);
  self->checksum = compute_checksum (transaction, record);
  self->summary = rv_transaction_summarize (transaction);
  self->originals = earlier != NULL ? g_array_ref (earlier->originals)
                                    : read_originals (project, transaction->documents);
  self->duplicates = read_duplicates (project, transaction, earlier);
  self->transaction = g_steal_pointer (&transaction);
  return self;
}

RvSnapshot *
rv_snapshot_ref (RvSnapshot *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
snapshot_clear (gpointer data)
{
  RvSnapshot *self = data;

  rv_transaction_free (self->transaction);
  json_object_unref (self->record);
  g_ptr_array_unref (self->decisions);
  rv_summary_free (self->summary);
  g_free (self->checksum);
  g_array_unref (self->originals);
  g_array_unref (self->duplicates);
}

void
rv_snapshot_unref (RvSnapshot *self)
{
  g_atomic_rc_box_release_full (self, snapshot_clear);
}

gboolean
rv_snapshot_is_editable (const RvSnapshot *self)
{
  return rv_transaction_check_turn (self->transaction, RV_SOURCE_PERSON, NULL);
}

gboolean
rv_snapshot_find_slot (const RvSnapshot *self, int document, const char *name, RvSlot *slot)
{
  RvDocument *found = rv_transaction_get_document (self->transaction, document, NULL);

  return found != NULL && name != NULL && rv_document_find_slot (found, name, slot, NULL);
}

RvPlace
rv_snapshot_find_place (const RvSnapshot *self, const RvSlot *slot)
{
  g_autofree char *name = rv_slot_name (slot);
  GPtrArray *issues = self->transaction->issues;
  RvPlace place = rv_value_get_place (slot->value);

  for (guint i = 0; i < issues->len && place.page == 0; i++)
    if (rv_issue_names (issues->pdata[i], slot->document->number, name))
      place = ((RvIssue *) issues->pdata[i])->place;
  return place;
}

/* A rule that holds a column against a field casts no doubt on any one cell. */
static gboolean
is_about_column (const RvIssue *issue, const char *name)
{
  for (guint i = 0; strchr (name, '[') != NULL && i < issue->fields->len; i++)
    if (strchr (g_array_index (issue->fields, RvFieldRef, i).name, '[') == NULL)
      return TRUE;
  return FALSE;
}

const RvIssue *
rv_snapshot_find_issue (const RvSnapshot *self, int document, const char *name)
{
  const RvIssue *gravest = NULL;

  for (guint i = 0; i < self->transaction->issues->len; i++)
    {
      const RvIssue *issue = self->transaction->issues->pdata[i];

      if ((gravest == NULL || issue->kind < gravest->kind) &&
          rv_issue_names (issue, document, name) && !is_about_column (issue, name))
        gravest = issue;
    }
  return gravest;
}

const RvDecision *
rv_snapshot_find_last_decision (const RvSnapshot *self)
{
  return self->decisions->len > 0 ? self->decisions->pdata[self->decisions->len - 1] : NULL;
}

/* A finding belongs to the last field that it names, which is usually the result of a sum, or else
 * to its first cell. */
static gboolean
belongs_to (const RvFinding *finding, int document, const char *name)
{
  const char *chosen = NULL;

  for (guint i = 0; finding->fields[i] != NULL; i++)
    if (chosen == NULL || strchr (finding->fields[i], '[') == NULL)
      chosen = finding->fields[i];
  return g_strcmp0 (chosen, name) == 0 && MAX (finding->document, 1) == document;
}

const RvFinding *
rv_snapshot_find_finding (const RvSnapshot *self, int document, const char *name)
{
  GPtrArray *findings = NULL;

  for (guint i = 0; i < self->decisions->len; i++)
    {
      const RvDecision *decision = self->decisions->pdata[i];

      if (decision->source == RV_SOURCE_AGENT && decision->standing == RV_DECISION_COUNTED)
        findings = decision->findings;
    }

  for (guint i = 0; findings != NULL && i < findings->len; i++)
    {
      const RvFinding *finding = findings->pdata[i];

      if (rv_json_length (finding->changes) == 0 && !rv_text_is_blank (finding->reason) &&
          belongs_to (finding, document, name))
        return finding;
    }
  return NULL;
}
