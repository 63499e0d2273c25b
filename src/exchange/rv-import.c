/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-import.h"

#include <glib/gi18n.h>

#include "exchange/rv-extraction.h"
#include "pages/rv-pdf.h"
#include "store/rv-record.h"
#include "store/rv-transactions.h"

static RvDocument *
read_arrival (const RvArrival *arrival, const RvConfig *config, GError **error)
{
  g_autoptr (RvPdf) pdf = rv_pdf_open (arrival->pdf, error);
  RvDocument *document;

  if (pdf == NULL)
    {
      g_prefix_error (error, "%s: ", arrival->name);
      return NULL;
    }

  document = arrival->extraction != NULL ? rv_extraction_read (arrival->extraction, config, error)
                                         : rv_document_new (config->classes->pdata[0]);
  if (document == NULL)
    {
      g_prefix_error (error, "%s: ", arrival->extraction_name);
      return NULL;
    }

  document->file_name = g_strdup (arrival->name);
  document->n_pages = rv_pdf_get_n_pages (pdf);
  return document;
}

static gboolean
store (RvProject *project, RvTransaction *transaction, const RvArrival *arrivals, GError **error)
{
  g_autoptr (GPtrArray) extractions = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (project), error);
  RvActor person = rv_actor_person ();

  /* Files are stored inside the batch, where no purge can take one for unused. */
  if (batch == NULL)
    return FALSE;

  for (guint i = 0; i < transaction->documents->len; i++)
    {
      RvDocument *document = transaction->documents->pdata[i];
      GBytes *extraction = arrivals[i].extraction;

      g_ptr_array_add (extractions, extraction != NULL
                                        ? g_strndup (g_bytes_get_data (extraction, NULL),
                                                     g_bytes_get_size (extraction))
                                        : NULL);
      document->hash = rv_project_add_file (project, arrivals[i].pdf, error);
      if (document->hash == NULL)
        return FALSE;
    }

  if (!rv_transactions_add (project, transaction, extractions, error))
    return FALSE;

  for (guint i = 0; i < transaction->documents->len; i++)
    {
      g_autofree char *text = g_strdup_printf (arrivals[i].extraction != NULL
                                                   ? _ ("Imported %s")
                                                   : _ ("Imported %s without an extraction file"),
                                               arrivals[i].name);

      if (!rv_record_activity (project, transaction, &person, "import", text, NULL, error))
        return FALSE;
    }
  return rv_batch_commit (batch, error);
}

gint64
rv_import_documents (RvProject *project, const RvArrival *arrivals, guint n_arrivals,
                     GError **error)
{
  g_autoptr (RvConfig) config = rv_project_get_config (project, 0, error);
  g_autoptr (RvTransaction) transaction = config != NULL ? rv_transaction_new (config) : NULL;

  for (guint i = 0; transaction != NULL && i < n_arrivals; i++)
    {
      RvDocument *document = read_arrival (&arrivals[i], config, error);

      if (document == NULL)
        return 0;
      rv_transaction_add_document (transaction, document);
    }
  return transaction != NULL && store (project, transaction, arrivals, error) ? transaction->id : 0;
}
