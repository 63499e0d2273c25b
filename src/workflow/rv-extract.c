/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-extract.h"

#include <glib/gi18n.h>

#include "agent/rv-extract-questions.h"
#include "extract/rv-classify.h"
#include "extract/rv-filling.h"
#include "llm/rv-models.h"
#include "review/rv-route.h"
#include "store/rv-transactions.h"

/* The questions are few, and each is asked three times at most, so time is the only limit. */
#define SECONDS_FOR_A_DOCUMENT 600
#define SECONDS_FOR_A_PAGE 300

gboolean
rv_extract_finish (RvReview *review, const char *failure, GError **error)
{
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autofree char *next = g_strdup (rv_step_get_string (transaction->step, "exits.next"));

  for (guint i = 0; i < transaction->documents->len; i++)
    if (rv_document_is_being_extracted (transaction->documents->pdata[i]))
      ((RvDocument *) transaction->documents->pdata[i])->extracted->is_open = FALSE;

  return rv_runs_end (rv_review_get_project (review), transaction->visit,
                      failure != NULL ? "failed" : "extracted",
                      failure != NULL ? failure : _ ("Extracted"), error) &&
         (failure == NULL ||
          rv_route_note (review, rv_message_new (RV_MESSAGE_WITHOUT_MODEL, RV_ARG_TEXT (failure)),
                         error)) &&
         rv_route_to_step (review, next, error);
}

static gboolean
is_blank (const RvDocument *document)
{
  for (guint i = 0; i < document->fields->len; i++)
    if (!rv_value_is_unused (document->fields->pdata[i]))
      return FALSE;
  return document->rows->len == 0 &&
         (document->extracted == NULL || document->extracted->unfound == NULL);
}

/* Opens the documents that have no values yet for extraction. One that a person has filled in after
 * taking it over is left alone. Returns how many were opened, or -1. */
static int
open_documents (RvReview *review, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  int count = 0;

  for (guint i = 0; i < transaction->documents->len; i++)
    {
      RvDocument *document = transaction->documents->pdata[i];
      int has_extraction =
          is_blank (document)
              ? rv_transactions_has_extraction (rv_review_get_project (review), transaction->id,
                                                document->number, error)
              : TRUE;

      if (has_extraction < 0)
        return -1;
      if (document->extracted != NULL)
        document->extracted->is_open = FALSE;
      if (has_extraction)
        continue;

      if (document->extracted == NULL)
        document->extracted = rv_extract_state_new (NULL);
      document->extracted->is_open = TRUE;
      count++;
    }
  return count;
}

gboolean
rv_extract_begin (RvReview *review, GError **error)
{
  const RvStep *step = rv_review_get_transaction (review)->step;
  int count = open_documents (review, error);
  g_autoptr (GError) cause = NULL;
  g_autoptr (RvModel) model = NULL;
  g_autoptr (RvQuestion) question = NULL;

  if (count <= 0)
    return count == 0 && rv_extract_finish (review, NULL, error);
  rv_classify_documents (rv_review_get_assessor (review));
  rv_filling_fill (rv_review_get_assessor (review), NULL);
  if (!rv_review_check (review, RV_SOURCE_EXTRACTION, error) ||
      !rv_route_note (review, rv_message_new (RV_MESSAGE_READ_BY_LABELS), error))
    return FALSE;

  if (rv_step_is (step, "runner", "built_in"))
    model = rv_models_find (rv_step_get_string (step, "model"), &cause);
  if (model != NULL &&
      (!model->guided || (question = rv_extract_questions_next (review, model, NULL)) != NULL))
    return rv_route_stop (review, RV_STATE_WAITING_FOR_AGENT, NULL, error);

  return rv_extract_finish (review,
                            cause == NULL ||
                                    g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_NO_MODEL)
                                ? NULL
                                : cause->message,
                            error);
}

static RvQuestion *
ask (const RvConversation *conversation, GError **error)
{
  RvReview *review = conversation->context->review;
  RvQuestion *question = NULL;

  if (!rv_review_read_pages (review, error))
    return NULL;

  question = rv_extract_questions_next (review, conversation->model, conversation->run->messages);
  conversation->context->decided = question == NULL;
  return question;
}

/* If another model has given values before a pause, it is no longer known which gave what. */
static void
note_model (RvExtractState *state, const RvModel *model)
{
  if (!state->by_model && state->chosen == NULL)
    rv_text_replace (&state->model_id, model->id);
  else if (!rv_model_has_id (model, state->model_id))
    g_clear_pointer (&state->model_id, g_free);
}

static RvRun *
begin_run (RvReview *review, gint64 visit, const RvModel *model, GError **error)
{
  g_autoptr (RvBatch) batch = rv_review_begin (review, error);
  g_autoptr (RvRun) run = NULL;
  RvTransaction *transaction;

  if (batch == NULL || !rv_review_check_visit (review, visit, error))
    return NULL;

  transaction = rv_review_get_transaction (review);
  for (guint i = 0; i < transaction->documents->len; i++)
    {
      const RvDocument *document = transaction->documents->pdata[i];

      if (rv_document_is_being_extracted (document))
        note_model (document->extracted, model);
    }

  if (rv_transactions_save (rv_review_get_project (review), transaction, error))
    run = rv_runs_begin (rv_review_get_project (review), transaction, model->name, error);
  return run != NULL && rv_batch_commit (batch, error) ? g_steal_pointer (&run) : NULL;
}

static double
allow_seconds (const RvTransaction *transaction)
{
  double seconds = 0;

  for (guint i = 0; i < transaction->documents->len; i++)
    seconds += SECONDS_FOR_A_DOCUMENT +
               SECONDS_FOR_A_PAGE * ((RvDocument *) transaction->documents->pdata[i])->n_pages;
  return seconds;
}

gboolean
rv_extract_consult (RvReview *review, const RvObserver *observer, GCancellable *cancellable,
                    GError **error)
{
  const RvStep *step = rv_review_get_transaction (review)->step;
  gint64 visit = rv_review_get_transaction (review)->visit;
  g_autoptr (RvModel) model = rv_models_find (rv_step_get_string (step, "model"), error);
  g_autoptr (RvRun) run = model != NULL ? begin_run (review, visit, model, error) : NULL;
  RvToolContext context = { review, { RV_SOURCE_EXTRACTION, step->title }, RV_TOOL_ROLE_EXTRACTOR };
  g_autoptr (RvBatch) batch = NULL;

  if (run == NULL ||
      !rv_conversation_run (
          &(RvConversation){ .model = model,
                             .purpose = "extract",
                             .prompt = model->guided ? "guided" : "extract",
                             .max_turns = G_MAXINT,
                             .max_input_tokens = G_MAXINT,
                             .max_seconds = allow_seconds (rv_review_get_transaction (review)),
                             .context = &context,
                             .run = run,
                             .observer = observer,
                             .guide = ask },
          cancellable, error))
    return FALSE;

  batch = rv_review_begin (review, error);
  return batch != NULL && rv_review_check_visit (review, visit, error) &&
         rv_extract_finish (review, NULL, error) && rv_batch_commit (batch, error);
}
