/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-split.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-parts.h"
#include "review/rv-route.h"
#include "store/rv-runs.h"

gboolean
rv_split_check (const RvTransaction *transaction, GError **error)
{
  if (transaction->state == RV_STATE_EXPORTED)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("It has been exported. Run it again before you split it."));
  /* A decision to reject leaves no reason here. The words may be in another language. */
  if (transaction->state == RV_STATE_REJECTED && transaction->reason != NULL)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("It was split into several documents."));
  if (transaction->documents->len > 1)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("Only a transaction of one document can be split."));
  if (((RvDocument *) transaction->documents->pdata[0])->n_pages < 2)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("It has only one page."));
  return TRUE;
}

/* Before its parts come, so that none is taken for a duplicate of it. It gets a new visit, which
 * leaves an agent that is still at work with nothing to decide. */
static gboolean
retire (RvReview *review, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  g_autoptr (RvMessage) reason = rv_message_new (RV_MESSAGE_WAS_SPLIT);
  g_autofree char *step = NULL;
  gint64 visit;

  if (!rv_review_reload (review, error) ||
      !rv_split_check (rv_review_get_transaction (review), error))
    return FALSE;

  step = g_strdup (rv_review_get_transaction (review)->step->id);
  visit = rv_review_get_transaction (review)->visit;
  return rv_runs_end (project, visit, "taken_over", rv_message_get_text (reason), error) &&
         rv_route_to_step (review, step, error) &&
         rv_route_stop (review, RV_STATE_REJECTED, rv_message_ref (reason), error);
}

static gboolean
note_parts (RvProject *project, gint64 whole, GArray *ids, GError **error)
{
  RvActor person = rv_actor_person ();

  for (guint i = 0; i < ids->len; i++)
    {
      gint64 part = g_array_index (ids, gint64, i);

      if (!rv_record_activity (
              project, &(RvTransaction){ .id = whole }, &person, RV_ACTIVITY_IMPORT,
              rv_message_new (RV_MESSAGE_SPLIT_INTO, RV_ARG_INTEGER (part)), NULL, error) ||
          !rv_record_activity (project, &(RvTransaction){ .id = part }, &person, RV_ACTIVITY_IMPORT,
                               rv_message_new (RV_MESSAGE_SPLIT_OFF, RV_ARG_INTEGER (whole)), NULL,
                               error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
replace (RvReview *review, RvImport *parts, GArray *ids, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  gint64 whole = rv_review_get_transaction (review)->id;
  g_autoptr (GArray) added = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);

  if (batch == NULL || !retire (review, error) || !rv_import_store (parts, added, error) ||
      !note_parts (project, whole, added, error) || !rv_batch_commit (batch, error))
    return FALSE;

  g_array_append_vals (ids, added->data, added->len);
  return TRUE;
}

/* The original, unless that needs the password that nobody kept. */
static GBytes *
read_source (RvProject *project, const RvDocument *document, RvArrival *whole, GError **error)
{
  g_autoptr (GError) cause = NULL;

  whole->name = document->file_name;
  whole->first_page = document->first_page;
  whole->pdf = rv_project_read_file (project, document->hash, error);
  if (whole->pdf != NULL && document->rendition != NULL)
    rv_arrival_count_pages (whole, &cause);
  if (!g_error_matches (cause, RV_ERROR, RV_ERROR_PASSWORD))
    return whole->pdf;

  g_bytes_unref (whole->pdf);
  whole->first_page = 0;
  whole->pdf = rv_project_read_file (project, document->rendition, error);
  return whole->pdf;
}

gboolean
rv_split_transaction (RvProject *project, gint64 id, const RvIntake *intake, GArray *ids,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (RvReview) review = rv_review_open (project, id, error);
  g_autoptr (GArray) arrivals = g_array_new (FALSE, FALSE, sizeof (RvArrival));
  g_autoptr (RvDocument) document = NULL;
  g_autoptr (GArray) parts = NULL;
  g_autoptr (GBytes) file = NULL;
  g_autoptr (RvImport) import = NULL;
  RvArrival whole = { .cancellable = cancellable,
                      .progress = intake->progress,
                      .progress_data = intake->progress_data };

  if (review == NULL || !rv_split_check (rv_review_get_transaction (review), error))
    return FALSE;

  document = rv_document_copy (rv_review_get_transaction (review)->documents->pdata[0]);
  parts = rv_parts_parse (intake->parts, document->n_pages, error);
  if (parts != NULL && parts->len < 2)
    return rv_fail (error, RV_ERROR_INVALID, _ ("That leaves it in one piece."));

  file = parts != NULL ? read_source (project, document, &whole, error) : NULL;
  if (file == NULL)
    return FALSE;

  rv_arrivals_add_parts (arrivals, whole, parts);
  import = rv_import_read (project, &g_array_index (arrivals, RvArrival, 0), arrivals->len,
                           intake->together, error);
  return import != NULL && !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         replace (review, import, ids, error);
}
