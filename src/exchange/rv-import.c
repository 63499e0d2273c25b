/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-import.h"

#include <glib/gi18n.h>

#include "core/rv-einvoice-xml.h"
#include "document/rv-document-text.h"
#include "document/rv-read-job.h"
#include "exchange/rv-extraction.h"
#include "store/rv-pending-files.h"
#include "store/rv-record.h"
#include "store/rv-transactions.h"

/* What was made of an arrival, before anything is stored. */
typedef struct
{
  const RvArrival *arrival;
  RvReadJob *job;
  RvReadResult *read;
  GBytes *extraction; /* nullable, and lent by the arrival or the result */
  char *note;         /* nullable: on the extraction */
} Entry;

struct _RvImport
{
  RvProject *project;
  gboolean together;
  GArray *entries; /* an Entry for each document of the transactions, in their order */
  GPtrArray *transactions;
};

static void
entry_clear (gpointer data)
{
  Entry *self = data;

  g_clear_pointer (&self->job, rv_read_job_free);
  g_clear_pointer (&self->read, rv_read_result_free);
  g_free (self->note);
}

static void
report_progress (int page, int n_pages, gboolean is_scan, gpointer user_data)
{
  const RvArrival *arrival = user_data;

  if (arrival->progress != NULL)
    arrival->progress (arrival->name, page, n_pages, is_scan, arrival->progress_data);
}

static void
show_first_page (const RvPagePicture *picture, gpointer user_data)
{
  const RvArrival *arrival = user_data;

  arrival->show_first_page (picture, arrival->progress_data);
}

static void
start_reading (Entry *entry, const RvArrival *arrival, gboolean is_first)
{
  RvReadRequest request = {
    arrival->pdf,     arrival->password,           arrival->first_page,
    arrival->n_pages, .progress = report_progress, .user_data = (gpointer) arrival
  };

  if (is_first && arrival->show_first_page != NULL)
    request.show_first_page = show_first_page;
  entry->arrival = arrival;
  entry->job = rv_read_job_start (&request, arrival->cancellable);
}

static RvDocumentText *
read_pages (Entry *entry, GError **error)
{
  entry->read = rv_read_job_finish (entry->job, error);
  return entry->read != NULL ? rv_document_text_load (entry->read->text, error) : NULL;
}

/* A broken e-invoice still has its print, so it is imported like a file without one, and flagged.
 */
static RvDocument *
read_attachments (Entry *entry, const RvConfig *config)
{
  RvDocument *blank;

  for (guint i = 0; i < entry->read->attachments->len; i++)
    {
      GBytes *xml = entry->read->attachments->pdata[i];
      g_autoptr (GError) error = NULL;
      RvDocument *document;

      if (!rv_einvoice_recognize (xml))
        continue;

      g_clear_pointer (&entry->note, g_free);
      document = rv_extraction_read_with_note (xml, config, &entry->note, &error);
      if (document != NULL)
        {
          entry->extraction = xml;
          return document;
        }
      g_free (entry->note);
      entry->note = g_strdup_printf (_ ("The e-invoice in it cannot be read. %s"), error->message);
    }

  blank = rv_document_new (config->classes->pdata[0]);
  if (entry->note != NULL)
    blank->extracted = rv_extract_state_new (entry->note);
  return blank;
}

/* An extraction file outranks the e-invoice for the values, but not for the kind and the payee. The
 * e-invoice's values are a witness either way. */
static void
read_attached_terms (const Entry *entry, const RvConfig *config, RvDocument *document)
{
  GPtrArray *attachments = entry->read->attachments;

  if (document->einvoice.kind != RV_KIND_UNKNOWN)
    document->einvoice.values = rv_values_list_texts (document->fields, document->klass->fields);

  for (guint i = 0; i < attachments->len && document->einvoice.kind == RV_KIND_UNKNOWN; i++)
    if (rv_einvoice_recognize (attachments->pdata[i]))
      {
        g_autoptr (RvDocument) stated = rv_extraction_read (attachments->pdata[i], config, NULL);

        rv_einvoice_terms_clear (&document->einvoice);
        document->einvoice = rv_einvoice_terms_parse (attachments->pdata[i]);
        document->einvoice.values =
            stated != NULL ? rv_values_list_texts (stated->fields, stated->klass->fields) : NULL;
      }
}

static RvDocument *
read_arrival (Entry *entry, const RvConfig *config, GError **error)
{
  const RvArrival *arrival = entry->arrival;
  g_autoptr (RvDocumentText) text = read_pages (entry, error);
  RvDocument *document;

  if (text == NULL)
    {
      g_prefix_error (error, "%s: ", arrival->name);
      return NULL;
    }

  entry->extraction = arrival->extraction;
  document = arrival->extraction != NULL
                 ? rv_extraction_read_with_note (arrival->extraction, config, &entry->note, error)
                 : read_attachments (entry, config);
  if (document == NULL)
    {
      g_prefix_error (error, "%s: ", arrival->extraction_name);
      return NULL;
    }

  document->file_name = g_strdup (arrival->name);
  document->first_page = MAX (arrival->first_page, 0);
  document->n_pages = rv_document_text_get_n_pages (text);

  /* An extractor saw the pages before they were set upright. */
  for (int page = 1; page <= document->n_pages; page++)
    rv_document_turn_places (document, page, rv_document_text_get_turns (text, page));
  read_attached_terms (entry, config, document);
  return document;
}

/* @stored has the hash of each GBytes so far, since the parts of a file all bring the whole. */
static gboolean
store_file (RvProject *project, GHashTable *stored, GBytes *bytes, char **hash, GError **error)
{
  if (bytes == NULL)
    return TRUE;

  *hash = g_hash_table_contains (stored, bytes) ? g_strdup (g_hash_table_lookup (stored, bytes))
                                                : rv_project_add_file (project, bytes, error);
  g_hash_table_insert (stored, bytes, *hash);
  return *hash != NULL;
}

static RvMessage *
describe (const Entry *entry)
{
  g_autoptr (RvMessage) message =
      rv_message_new (entry->arrival->extraction != NULL ? RV_MESSAGE_IMPORTED
                      : entry->extraction != NULL        ? RV_MESSAGE_IMPORTED_EINVOICE
                                                         : RV_MESSAGE_IMPORTED_ALONE,
                      RV_ARG_TEXT (entry->arrival->name));

  if (entry->note == NULL)
    return g_steal_pointer (&message);
  return rv_message_new (RV_MESSAGE_JOINED, RV_ARG_MESSAGE (message), RV_ARG_TEXT (". "),
                         RV_ARG_TEXT (entry->note));
}

static gboolean
store (RvProject *project, GHashTable *stored, RvTransaction *transaction, const Entry *entries,
       GError **error)
{
  g_autoptr (GPtrArray) extractions = g_ptr_array_new_with_free_func (g_free);
  RvActor person = rv_actor_person ();

  for (guint i = 0; i < transaction->documents->len; i++)
    {
      RvDocument *document = transaction->documents->pdata[i];
      GBytes *extraction = entries[i].extraction;

      g_ptr_array_add (extractions, extraction != NULL
                                        ? g_strndup (g_bytes_get_data (extraction, NULL),
                                                     g_bytes_get_size (extraction))
                                        : NULL);
      if (!store_file (project, stored, entries[i].arrival->pdf, &document->hash, error) ||
          !store_file (project, stored, entries[i].read->text, &document->text_hash, error) ||
          !store_file (project, stored, entries[i].read->rendition, &document->rendition, error))
        return FALSE;
    }

  if (!rv_transactions_add (project, transaction, extractions, error))
    return FALSE;

  for (guint i = 0; i < transaction->documents->len; i++)
    if (!rv_record_activity (project, transaction, &person, RV_ACTIVITY_IMPORT,
                             describe (&entries[i]), NULL, error))
      return FALSE;
  return TRUE;
}

void
rv_import_free (RvImport *self)
{
  g_array_unref (self->entries);
  g_ptr_array_unref (self->transactions);
  g_free (self);
}

RvImport *
rv_import_start (RvProject *project, const RvArrival *arrivals, guint n_arrivals, gboolean together)
{
  RvImport *self = g_new0 (RvImport, 1);

  self->project = project;
  self->together = together;
  self->transactions = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_transaction_free);
  self->entries = g_array_new (FALSE, TRUE, sizeof (Entry));
  g_array_set_clear_func (self->entries, entry_clear);
  g_array_set_size (self->entries, n_arrivals);

  for (guint i = 0; i < n_arrivals; i++)
    start_reading (&g_array_index (self->entries, Entry, i), &arrivals[i], i == 0);
  return self;
}

gboolean
rv_import_finish (RvImport *self, GError **error)
{
  g_autoptr (RvConfig) config = rv_project_get_config (self->project, 0, error);
  RvTransaction *transaction = NULL;

  if (config == NULL)
    return FALSE;

  for (guint i = 0; i < self->entries->len; i++)
    {
      RvDocument *document = read_arrival (&g_array_index (self->entries, Entry, i), config, error);

      if (document == NULL)
        return FALSE;

      if (transaction == NULL || !self->together)
        {
          transaction = rv_transaction_new (config);
          g_ptr_array_add (self->transactions, transaction);
        }
      rv_transaction_add_document (transaction, document);
    }
  return TRUE;
}

RvImport *
rv_import_read (RvProject *project, const RvArrival *arrivals, guint n_arrivals, gboolean together,
                GError **error)
{
  g_autoptr (RvImport) self = rv_import_start (project, arrivals, n_arrivals, together);

  return rv_import_finish (self, error) ? g_steal_pointer (&self) : NULL;
}

static gboolean
store_all (RvImport *self, GHashTable *stored, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin (self->project, error);
  guint first = 0;

  /* Files are stored inside the batch, where no purge or sweep can take one for unused. */
  if (batch == NULL)
    return FALSE;

  for (guint i = 0; i < self->transactions->len; i++)
    {
      RvTransaction *transaction = self->transactions->pdata[i];

      if (!store (self->project, stored, transaction, &g_array_index (self->entries, Entry, first),
                  error))
        return FALSE;
      first += transaction->documents->len;
    }
  return rv_batch_commit (batch, error);
}

gboolean
rv_import_store (RvImport *self, GArray *ids, GError **error)
{
  g_autoptr (GHashTable) stored = g_hash_table_new (NULL, NULL);
  g_autoptr (GList) hashes = NULL;

  if (!store_all (self, stored, error))
    {
      rv_pending_files_sweep (self->project);
      return FALSE;
    }

  hashes = g_hash_table_get_values (stored);
  for (GList *l = hashes; l != NULL; l = l->next)
    rv_pending_files_confirm (self->project, l->data);
  for (guint i = 0; i < self->transactions->len; i++)
    g_array_append_val (ids, ((RvTransaction *) self->transactions->pdata[i])->id);
  return TRUE;
}
