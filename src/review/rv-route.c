/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-route.h"

#include "core/rv-debug.h"
#include "store/rv-runs.h"
#include "store/rv-transactions.h"

static gboolean
has_room_for (const RvConfig *config, const RvTransaction *transaction, const char *step)
{
  for (guint i = 0; i < transaction->documents->len; i++)
    if (rv_config_find_class (
            config, ((RvDocument *) transaction->documents->pdata[i])->klass->name) == NULL)
      return FALSE;
  return rv_config_find_step (config, step) != NULL;
}

gboolean
rv_route_to_step (RvReview *review, const char *step, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);
  const RvConfig *config = published != NULL && has_room_for (published, transaction, step)
                               ? published
                               : transaction->config;

  rv_debug (RV_LOG_WORKFLOW, "Transaction %" G_GINT64_FORMAT " goes from %s to %s", transaction->id,
            transaction->step->id, step);
  return published != NULL && rv_transactions_save (project, transaction, error) &&
         rv_visits_begin (project, transaction, config, rv_config_find_step (config, step),
                          error) &&
         rv_review_reload (review, error);
}

gboolean
rv_route_stop (RvReview *review, RvState state, RvMessage *reason, GError **error)
{
  RvTransaction *transaction = rv_review_get_transaction (review);

  transaction->state = state;
  g_clear_pointer (&transaction->reason, rv_message_unref);
  transaction->reason = reason;

  rv_debug (RV_LOG_WORKFLOW, "Transaction %" G_GINT64_FORMAT " stays at %s: %s", transaction->id,
            transaction->step->id, rv_state_to_string (state));
  return rv_transactions_save (rv_review_get_project (review), transaction, error);
}

gboolean
rv_route_pause (RvReview *review, RvMessage *reason, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);
  gint64 run = rv_runs_find_open (project, transaction->visit);
  g_autoptr (RvMessage) taken = reason;
  g_autoptr (JsonObject) turn = json_object_new ();

  if (transaction->state == RV_STATE_PAUSED &&
      g_strcmp0 (rv_message_get_text (transaction->reason), rv_message_get_text (reason)) == 0)
    return TRUE;

  rv_message_write (reason, turn, "pause");
  return (transaction->state == RV_STATE_PAUSED ||
          rv_visits_set_paused (project, transaction->visit, TRUE, error)) &&
         (run == 0 || rv_runs_add_turn (project, run, turn, error)) &&
         rv_record_activity (project, transaction, NULL, RV_ACTIVITY_PAUSE,
                             rv_message_new (RV_MESSAGE_PAUSED, RV_ARG_MESSAGE (reason)), NULL,
                             error) &&
         rv_route_stop (review, RV_STATE_PAUSED, g_steal_pointer (&taken), error);
}

gboolean
rv_route_resume (RvReview *review, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);

  return transaction->state != RV_STATE_PAUSED ||
         (rv_visits_set_paused (project, transaction->visit, FALSE, error) &&
          rv_record_activity (project, transaction, NULL, RV_ACTIVITY_PAUSE,
                              rv_message_new (RV_MESSAGE_RESUMED), NULL, error) &&
          rv_route_stop (review, RV_STATE_WAITING_FOR_AGENT, NULL, error));
}

const RvStep *
rv_route_find_person (const RvTransaction *transaction)
{
  const RvConfig *config = transaction->config;
  const RvStep *step =
      rv_config_find_step (config, rv_step_get_string (transaction->step, "exits.rejected"));

  for (guint i = 0; (step == NULL || step->type != RV_STEP_HUMAN) && i < config->steps->len; i++)
    step = config->steps->pdata[i];
  return step != NULL && step->type == RV_STEP_HUMAN ? step : NULL;
}

static gboolean
fail_to (RvReview *review, const char *step, RvMessage *reason, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autofree char *exit = g_strdup (step);
  g_autoptr (RvMessage) taken = reason;

  if (!rv_runs_end (project, transaction->visit, "failed", rv_message_get_text (reason), error) ||
      !rv_visits_mark_failed (project, transaction->visit, error) ||
      !rv_record_activity (project, transaction, NULL, RV_ACTIVITY_FAILURE,
                           rv_message_new (RV_MESSAGE_STEP_FAILED,
                                           RV_ARG_TEXT (transaction->step->title),
                                           RV_ARG_MESSAGE (reason)),
                           NULL, error))
    return FALSE;
  return exit != NULL ? rv_route_to_step (review, exit, error)
                      : rv_route_stop (review, RV_STATE_FAILED, g_steal_pointer (&taken), error);
}

gboolean
rv_route_fail (RvReview *review, RvMessage *reason, GError **error)
{
  return fail_to (review,
                  rv_step_get_string (rv_review_get_transaction (review)->step, "exits.failed"),
                  reason, error);
}

gboolean
rv_route_fail_to_person (RvReview *review, RvMessage *reason, GError **error)
{
  const RvStep *human = rv_route_find_person (rv_review_get_transaction (review));

  return fail_to (review, human != NULL ? human->id : NULL, reason, error);
}

gboolean
rv_route_note (RvReview *review, RvMessage *note, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (RvMessage) taken = note;

  return rv_record_activity (rv_review_get_project (review), transaction, NULL, RV_ACTIVITY_STEP,
                             rv_message_new (RV_MESSAGE_AT_STEP,
                                             RV_ARG_TEXT (transaction->step->title),
                                             RV_ARG_MESSAGE (taken)),
                             NULL, error);
}
