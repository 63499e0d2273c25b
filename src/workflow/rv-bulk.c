/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-bulk.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "review/rv-gate.h"
#include "store/rv-deletion.h"
#include "store/rv-queue.h"
#include "workflow/rv-workflow.h"

/* The accept policy may allow a warning that only a person can settle, but that person must have
 * seen it. */
static gboolean
check_unseen (RvReview *review, GError **error)
{
  GPtrArray *issues = rv_review_get_transaction (review)->issues;

  for (guint i = 0; i < issues->len; i++)
    if (((RvIssue *) issues->pdata[i])->person_only)
      return rv_fail (error, RV_ERROR_REFUSED, _ ("Open it to look at this first: %s"),
                      rv_message_get_text (((RvIssue *) issues->pdata[i])->message));
  return TRUE;
}

/* Accepting an earlier transaction of the selection may have made this one a duplicate. */
static gboolean
try_checking (RvReview *review, GError **error)
{
  g_autoptr (RvBatch) batch = rv_review_begin (review, error);

  return batch != NULL &&
         rv_transaction_check_turn (rv_review_get_transaction (review), RV_SOURCE_PERSON, error) &&
         rv_review_renew (review, error) && rv_batch_commit (batch, error) &&
         check_unseen (review, error);
}

static gboolean
check_acceptance (RvReview *review, GError **error)
{
  g_autoptr (GError) cause = NULL;

  while (!try_checking (review, &cause))
    if (!rv_review_prepare_retry (review, &cause, error))
      return FALSE;
  return TRUE;
}

static gboolean
apply (RvProject *project, gint64 id, RvBulkKind kind, const char *argument, GError **error)
{
  RvActor person = rv_actor_person ();
  g_autoptr (RvReview) review = NULL;

  if (kind == RV_BULK_HOLD)
    return rv_queue_hold (project, id, &person, argument, error);
  if (kind == RV_BULK_RELEASE)
    return rv_queue_release (project, id, &person, error);
  if (kind == RV_BULK_DELETE)
    return rv_deletion_delete (project, id, error);

  review = rv_review_open (project, id, error);
  if (review == NULL)
    return FALSE;
  if (kind == RV_BULK_RERUN)
    return rv_workflow_rerun (review, &person, argument, error);

  return (!g_str_equal (argument, "accept") || check_acceptance (review, error)) &&
         rv_gate_decide (review, &person, argument, NULL, error) &&
         rv_workflow_advance (review, error);
}

static void
refusal_free (gpointer data)
{
  RvBulkRefusal *refusal = data;

  g_clear_pointer (&refusal->entry, rv_queue_entry_unref);
  g_free (refusal->message);
  g_free (refusal);
}

/* Takes @entry, which is nullable. */
static void
add_refusal (GPtrArray *refused, RvQueueEntry *entry, const GError *error)
{
  RvBulkRefusal *refusal = g_new (RvBulkRefusal, 1);

  refusal->entry = entry;
  refusal->message = g_strdup (error->message);
  g_ptr_array_add (refused, refusal);
}

GPtrArray *
rv_bulk_apply (RvProject *project, GArray *ids, RvBulkKind kind, const char *argument,
               GCancellable *cancellable)
{
  g_autoptr (GError) trouble = NULL;
  GPtrArray *refused;

  g_return_val_if_fail (project != NULL && ids != NULL, NULL);

  refused = g_ptr_array_new_with_free_func (refusal_free);

  for (guint i = 0; i < ids->len; i++)
    {
      gint64 id = g_array_index (ids, gint64, i);
      g_autoptr (GError) error = NULL;

      if (g_cancellable_is_cancelled (cancellable))
        break;
      if (apply (project, id, kind, argument, &error))
        continue;

      add_refusal (refused, rv_queue_get_entry (project, id, NULL), error);
    }

  if (kind == RV_BULK_DELETE && refused->len < ids->len &&
      !rv_deletion_purge (project, NULL, &trouble))
    add_refusal (refused, NULL, trouble);
  return refused;
}
