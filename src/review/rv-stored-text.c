/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-stored-text.h"

#include "document/rv-page-reader.h"
#include "store/rv-pending-files.h"
#include "store/rv-transactions.h"

RvDocumentText *
rv_stored_text_load (RvProject *project, const RvDocument *document, GError **error)
{
  g_autoptr (GBytes) pdf = NULL;
  g_autoptr (GBytes) stored = NULL;

  g_return_val_if_fail (document->text_hash != NULL, NULL);

  pdf = rv_project_read_file (project, rv_document_get_pdf_hash (document), error);
  stored = pdf != NULL ? rv_project_read_file (project, document->text_hash, error) : NULL;
  return stored != NULL ? rv_document_text_load (stored, error) : NULL;
}

gboolean
rv_stored_text_is_missing (const RvTransaction *transaction)
{
  for (guint i = 0; i < transaction->documents->len; i++)
    if (((RvDocument *) transaction->documents->pdata[i])->text_hash == NULL)
      return TRUE;
  return FALSE;
}

static gboolean
add_files (RvProject *project, RvDocument *document, const RvReadResult *read, GError **error)
{
  g_autoptr (RvDocumentText) text = rv_document_text_load (read->text, error);

  if (text == NULL)
    return FALSE;

  for (int page = 1; page <= rv_document_text_get_n_pages (text); page++)
    rv_document_turn_places (document, page, rv_document_text_get_turns (text, page));

  document->text_hash = rv_project_add_file (project, read->text, error);
  if (document->text_hash == NULL || read->rendition == NULL)
    return document->text_hash != NULL;

  document->rendition = rv_project_add_file (project, read->rendition, error);
  return document->rendition != NULL;
}

/* The transaction is loaded anew, since another process may have changed or migrated it meanwhile.
 */
static gboolean
store (RvProject *project, gint64 id, guint index, const RvReadResult *read, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);
  g_autoptr (RvTransaction) transaction =
      batch != NULL ? rv_transactions_load (project, id, error) : NULL;
  RvDocument *document;

  if (transaction == NULL)
    return FALSE;

  document = transaction->documents->pdata[index];
  if (document->text_hash != NULL)
    return TRUE;
  if (!add_files (project, document, read, error) ||
      !rv_transactions_save (project, transaction, error) || !rv_batch_commit (batch, error))
    return FALSE;

  rv_pending_files_confirm (project, document->text_hash);
  if (document->rendition != NULL)
    rv_pending_files_confirm (project, document->rendition);
  return TRUE;
}

gboolean
rv_stored_text_migrate (RvProject *project, const RvTransaction *transaction, GError **error)
{
  g_return_val_if_fail (!rv_project_is_in_batch (project), FALSE);

  for (guint i = 0; i < transaction->documents->len; i++)
    {
      const RvDocument *document = transaction->documents->pdata[i];
      g_autoptr (GBytes) file = NULL;
      g_autoptr (RvReadResult) read = NULL;

      if (document->text_hash != NULL)
        continue;

      file = rv_project_read_file (project, document->hash, error);
      read = file != NULL ? rv_page_reader_read_file (&(RvReadRequest){ file }, NULL, error) : NULL;
      if (read == NULL || !store (project, transaction->id, i, read, error))
        {
          g_prefix_error (error, "%s: ", document->file_name);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
replace (RvProject *project, gint64 id, const char *old_hash, GBytes *text, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);
  g_autofree char *hash = batch != NULL ? rv_project_add_file (project, text, error) : NULL;

  if (hash == NULL || !rv_transactions_replace_file (project, id, old_hash, hash, error) ||
      !rv_batch_commit (batch, error))
    return FALSE;

  rv_pending_files_confirm (project, hash);
  return TRUE;
}

/* It reads the PDF that is shown, which has only the document's pages and needs no password. If the
 * reader now turns a page, its boxes fit neither that PDF nor the stored places. Then the old text
 * is kept. */
gboolean
rv_stored_text_renew (RvProject *project, const RvTransaction *transaction,
                      const RvDocument *document, GError **error)
{
  g_autoptr (GBytes) pdf = NULL;
  g_autoptr (RvReadResult) read = NULL;
  g_autoptr (RvDocumentText) old = NULL;
  g_autoptr (GBytes) kept = NULL;

  g_return_val_if_fail (!rv_project_is_in_batch (project), FALSE);

  pdf = rv_project_read_file (project, rv_document_get_pdf_hash (document), error);
  read = pdf != NULL ? rv_page_reader_read_file (&(RvReadRequest){ pdf }, NULL, error) : NULL;
  if (read == NULL || read->rendition == NULL)
    return read != NULL &&
           replace (project, transaction->id, document->text_hash, read->text, error);

  old = rv_stored_text_load (project, document, error);
  kept = old != NULL ? rv_document_text_save (old) : NULL;
  return kept != NULL && replace (project, transaction->id, document->text_hash, kept, error);
}
