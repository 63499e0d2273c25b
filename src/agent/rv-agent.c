/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-agent.h"

#include "agent/rv-blind-reader.h"
#include "agent/rv-brief.h"
#include "agent/rv-conversation.h"
#include "agent/rv-decision-checks.h"
#include "agent/rv-guided-review.h"
#include "agent/rv-lesson-digest.h"
#include "agent/rv-pictures.h"
#include "core/rv-json.h"
#include "review/rv-route.h"
#include "store/rv-decisions.h"

static gboolean
open_conversation (RvReview *review, const RvModel *model, RvRun *run, GError **error)
{
  g_autoptr (GString) lessons = g_string_new (NULL);
  g_autoptr (JsonObject) turn = json_object_new ();
  g_autofree char *note = NULL;
  g_autofree char *brief = NULL;

  /* The lessons may take a byte for each token of the context, which fills about a quarter of it.
   */
  if (!rv_lesson_digest_write (lessons, review,
                               model->context_size > 0 ? (gsize) model->context_size : G_MAXSIZE,
                               &note, error))
    return FALSE;

  brief = rv_brief_write (review, lessons->str);
  rv_messages_add_user (run->messages, brief);
  if (model->reads_images && !rv_pictures_add_to_brief (review, run->messages, error))
    return FALSE;

  rv_json_put_string (turn, "note", note);
  return note == NULL || rv_runs_add_turn (rv_review_get_project (review), run->id, turn, error);
}

static RvRun *
try_beginning_run (RvReview *review, const RvModel *model, GError **error)
{
  g_autoptr (RvBatch) batch = rv_review_begin (review, error);
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (RvRun) run = NULL;

  if (batch == NULL || (transaction->state != RV_STATE_PAUSED &&
                        !rv_transaction_check_turn (transaction, RV_SOURCE_AGENT, error)))
    return NULL;

  /* A transaction without a run can only have been paused for want of a model, and now there is
   * one. */
  if (rv_runs_find_open (rv_review_get_project (review), transaction->visit) == 0 &&
      (!rv_route_resume (review, error) || !rv_review_renew (review, error)))
    return NULL;

  run = rv_runs_begin (rv_review_get_project (review), transaction, model->name, error);
  return run != NULL && rv_batch_commit (batch, error) ? g_steal_pointer (&run) : NULL;
}

static RvRun *
begin_run (RvReview *review, const RvModel *model, GError **error)
{
  g_autoptr (GError) cause = NULL;
  RvRun *result;

  do
    result = try_beginning_run (review, model, &cause);
  while (result == NULL && rv_review_prepare_retry (review, &cause, error));
  return result;
}

/* Lets the model work until it decides. If the checks returned its last decision, their feedback
 * becomes the answer to that call of decide. */
static gboolean
converse (RvReview *review, const RvObserver *observer, GCancellable *cancellable, GError **error)
{
  const RvStep *step = rv_review_get_transaction (review)->step;
  g_autoptr (RvModel) model = rv_models_find (rv_step_get_string (step, "model"), error);
  g_autoptr (RvRun) run =
      model != NULL && rv_blind_reader_run (review, model, observer, cancellable, error)
          ? begin_run (review, model, error)
          : NULL;
  g_autoptr (RvDecision) returned =
      run != NULL ? rv_decisions_get (rv_review_get_project (review),
                                      rv_review_get_transaction (review)->visit, error)
                  : NULL;
  RvToolContext context = { review, { RV_SOURCE_AGENT, step->title }, RV_TOOL_ROLE_AGENT };
  RvConversation conversation = rv_conversation_for_step (step, &context);
  gboolean is_new;

  if (returned == NULL)
    return FALSE;

  /* A run that began with guided questions goes on with them, even if the model has changed. */
  is_new = json_array_get_length (run->messages) == 0;
  if (is_new ? model->guided : rv_question_is_in (run->messages, NULL))
    conversation.guide = rv_guided_review_next_question;
  else if (is_new && !open_conversation (review, model, run, error))
    return FALSE;

  if (returned->feedback != NULL)
    rv_messages_replace_result (run->messages, RV_TOOLS_DECIDED, returned->feedback);
  rv_observer_changed (observer, rv_review_get_transaction (review)->id);

  context.actor.run = run->id;
  context.sends_images = model->reads_images;
  conversation.model = model;
  conversation.purpose = returned->returned_by == RV_CHECKER_AUDITOR ? "auditor" : "agent";
  conversation.prompt = conversation.guide != NULL ? "guided" : "review";
  conversation.run = run;
  conversation.observer = observer;
  return rv_conversation_run (&conversation, cancellable, error);
}

gboolean
rv_agent_review (RvReview *review, const RvObserver *observer, GCancellable *cancellable,
                 GError **error)
{
  RvDecisionChecks checks;

  g_return_val_if_fail (review != NULL, FALSE);

  while ((checks = rv_decision_checks_run (review, observer, cancellable, error)) ==
         RV_DECISION_CHECKS_AWAITS_AGENT)
    if (!converse (review, observer, cancellable, error))
      return FALSE;
  return checks == RV_DECISION_CHECKS_OVER;
}
