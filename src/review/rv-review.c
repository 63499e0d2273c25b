/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-review.h"

#include <glib/gi18n.h>

#include "core/rv-debug.h"
#include "evidence/rv-assess.h"
#include "review/rv-gathering.h"
#include "review/rv-open-issues.h"
#include "review/rv-project-knowledge.h"
#include "review/rv-stored-text.h"
#include "store/rv-prints.h"
#include "store/rv-transactions.h"

struct _RvReview
{
  RvProject *project;
  gint64 id;
  RvTransaction *transaction;
  RvProjectKnowledge *knowledge;
  RvAssessor *assessor;
  gboolean has_new_prints; /* they are stored with the next check */
  gboolean is_retrying;
};

RvReview *
rv_review_open (RvProject *project, gint64 id, GError **error)
{
  g_autoptr (RvReview) self = NULL;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  self = g_new0 (RvReview, 1);
  self->project = project;
  self->id = id;
  self->knowledge = rv_project_knowledge_new (project, id);
  self->assessor = rv_assessor_new (rv_project_knowledge_get (self->knowledge));
  return rv_review_reload (self, error) ? g_steal_pointer (&self) : NULL;
}

void
rv_review_free (RvReview *self)
{
  rv_assessor_free (self->assessor);
  rv_project_knowledge_free (self->knowledge);
  g_clear_pointer (&self->transaction, rv_transaction_free);
  g_free (self);
}

RvProject *
rv_review_get_project (RvReview *self)
{
  return self->project;
}

RvTransaction *
rv_review_get_transaction (RvReview *self)
{
  return self->transaction;
}

gboolean
rv_review_reload (RvReview *self, GError **error)
{
  RvTransaction *transaction;

  g_return_val_if_fail (self != NULL, FALSE);

  transaction = rv_transactions_load (self->project, self->id, error);
  if (transaction == NULL)
    return FALSE;

  rv_assessor_set_documents (self->assessor, transaction->config, transaction->documents);
  rv_project_knowledge_forget (self->knowledge);
  g_clear_pointer (&self->transaction, rv_transaction_free);
  self->transaction = transaction;
  return TRUE;
}

gboolean
rv_review_check_visit (RvReview *self, gint64 visit, GError **error)
{
  if (self->transaction->visit == visit &&
      (self->transaction->state == RV_STATE_WAITING_FOR_AGENT ||
       self->transaction->state == RV_STATE_PAUSED))
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                       _ ("The transaction is no longer with the agent."));
  return FALSE;
}

static RvObservations *
get_observations (RvReview *self)
{
  return rv_assessor_get_observations (self->assessor);
}

/* A text that an earlier release read is read again, unless the transaction has left. */
static RvDocumentText *
load_text (RvReview *self, GError **error)
{
  const RvDocument *document = rv_assessor_find_unread (self->assessor);
  g_autoptr (RvDocumentText) text = rv_stored_text_load (self->project, document, error);

  if (text == NULL || !rv_document_text_is_outdated (text) ||
      self->transaction->state == RV_STATE_EXPORTED || rv_project_is_in_batch (self->project))
    return g_steal_pointer (&text);

  if (!rv_stored_text_renew (self->project, self->transaction, document, error) ||
      !rv_review_reload (self, error))
    return NULL;
  return rv_stored_text_load (self->project, rv_assessor_find_unread (self->assessor), error);
}

gboolean
rv_review_read_pages (RvReview *self, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (rv_stored_text_is_missing (self->transaction) && !rv_project_is_in_batch (self->project) &&
      (!rv_stored_text_migrate (self->project, self->transaction, error) ||
       !rv_review_reload (self, error)))
    return FALSE;

  if (rv_assessor_find_unread (self->assessor) != NULL &&
      !rv_prints_load (self->project, self->id,
                       rv_observations_get_prints (get_observations (self)), error))
    return FALSE;

  while (rv_assessor_find_unread (self->assessor) != NULL)
    {
      RvDocumentText *text = load_text (self, error);

      if (text == NULL)
        {
          g_prefix_error (error, "%s: ", rv_assessor_find_unread (self->assessor)->file_name);
          return FALSE;
        }
      rv_assessor_add_text (self->assessor, text);
    }
  return TRUE;
}

RvAssessor *
rv_review_get_assessor (RvReview *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  if (!rv_assessor_is_updated (self->assessor))
    rv_assessor_update (self->assessor);
  return self->assessor;
}

const RvComparison *
rv_review_compare (RvReview *self, const RvDocument *document)
{
  return rv_assessor_compare (rv_review_get_assessor (self), document);
}

/* A transaction that has just arrived will want the prints of its critical fields. Reading them
 * before the batch saves running its first steps twice, which takes long with thousands of rows. */
static void
gather_first_prints (RvReview *self)
{
  GPtrArray *documents = self->transaction->documents;

  if (self->transaction->state != RV_STATE_RUNNING ||
      g_hash_table_size (rv_observations_get_prints (get_observations (self))) > 0)
    return;

  for (guint i = 0; i < documents->len; i++)
    for (guint j = 0; j < ((RvDocument *) documents->pdata[i])->fields->len; j++)
      {
        RvSlot slot = rv_document_slot_at (documents->pdata[i], j);
        const RvAssessor *assessor;
        RvHypothesis hypothesis;

        if (!slot.field->critical || slot.value->text == NULL ||
            slot.value->source == RV_SOURCE_PERSON)
          continue;

        assessor = rv_review_get_assessor (self);
        if (slot.value->value == NULL)
          continue;

        hypothesis = rv_hypothesis_make (assessor, &slot, slot.value->value);
        rv_witnesses_ask (&hypothesis, RV_TOPIC_CHARACTERS, NULL);
      }
  rv_review_gather (self);
}

RvBatch *
rv_review_begin (RvReview *self, GError **error)
{
  g_autoptr (RvBatch) batch = NULL;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  /* The pages are read first, so that nobody waits for the database meanwhile. */
  if (!rv_review_read_pages (self, error))
    return NULL;

  /* OCR that failed gets another chance with each new piece of work, but not within one. */
  if (!rv_project_is_in_batch (self->project))
    {
      if (!self->is_retrying)
        rv_observations_forget_failures (get_observations (self));
      self->is_retrying = FALSE;
      gather_first_prints (self);
    }

  batch = rv_project_begin (self->project, error);
  return batch != NULL && rv_review_reload (self, error) ? g_steal_pointer (&batch) : NULL;
}

gboolean
rv_review_gather (RvReview *self)
{
  g_return_val_if_fail (!rv_project_is_in_batch (self->project), FALSE);

  if (rv_observations_peek_wanted (get_observations (self)) == NULL)
    return FALSE;

  rv_gathering_run (self->project, self->transaction, get_observations (self));
  self->has_new_prints = TRUE;
  return TRUE;
}

gboolean
rv_review_prepare_retry (RvReview *self, GError **cause, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (cause != NULL && *cause != NULL, FALSE);

  if (!g_error_matches (*cause, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK) ||
      rv_project_is_in_batch (self->project) || !rv_review_gather (self))
    {
      g_propagate_error (error, g_steal_pointer (cause));
      return FALSE;
    }

  rv_debug (RV_LOG_REVIEW, "Transaction %" G_GINT64_FORMAT " is tried again with new observations",
            self->id);
  g_clear_error (cause);
  self->is_retrying = TRUE;
  return TRUE;
}

static RvAssessment *
assess (RvReview *self, GError **error)
{
  do
    {
      g_autoptr (RvAssessment) assessment = rv_assess (self->assessor);

      if (rv_observations_peek_wanted (get_observations (self)) == NULL)
        return rv_project_knowledge_check (self->knowledge, error) ? g_steal_pointer (&assessment)
                                                                   : NULL;
    }
  while (!rv_project_is_in_batch (self->project) && rv_review_gather (self));

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK,
                       "Observations are wanted inside a batch");
  return NULL;
}

gboolean
rv_review_check (RvReview *self, RvSource changer, GError **error)
{
  g_autoptr (RvAssessment) assessment = NULL;

  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  rv_assessor_update (self->assessor);
  assessment = assess (self, error);
  if (assessment == NULL)
    return FALSE;

  rv_open_issues_renew (self->transaction, assessment, changer);
  if (!self->has_new_prints)
    return TRUE;

  self->has_new_prints = FALSE;
  return rv_prints_save (self->project, self->id,
                         rv_observations_get_prints (get_observations (self)), error);
}

gboolean
rv_review_renew (RvReview *self, GError **error)
{
  return rv_review_check (self, RV_SOURCE_EXTRACTION, error) &&
         rv_transactions_save (self->project, self->transaction, error);
}
