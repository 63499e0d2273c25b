/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-route.h"

#include <glib/gi18n.h>

#include "store/rv-runs.h"
#include "store/rv-transactions.h"

static gboolean
can_hold (const RvConfig *config, const RvTransaction *transaction, const char *step)
{
  for (guint i = 0; i < transaction->documents->len; i++)
    if (rv_config_find_class (
            config, ((RvDocument *) transaction->documents->pdata[i])->klass->name) == NULL)
      return FALSE;
  return rv_config_find_step (config, step) != NULL;
}

/* From @step on the transaction follows what is published now, unless that has no room for it. */
gboolean
rv_route_to_step (RvReview *review, const char *step, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);
  const RvConfig *config = published != NULL && can_hold (published, transaction, step)
                               ? published
                               : transaction->config;

  return published != NULL && rv_transactions_save (project, transaction, error) &&
         rv_visits_begin (project, transaction, config, rv_config_find_step (config, step),
                          error) &&
         rv_review_reload (review, error);
}

/* Leaves the transaction at its step. */
gboolean
rv_route_stop (RvReview *review, RvState state, const char *reason, GError **error)
{
  RvTransaction *transaction = rv_review_get_transaction (review);

  transaction->state = state;
  rv_text_replace (&transaction->reason, reason);
  return rv_transactions_save (rv_review_get_project (review), transaction, error);
}

/* A pause that goes on is logged once, unless its reason changes. */
gboolean
rv_route_pause (RvReview *review, const char *reason, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);
  gint64 run = rv_runs_find_open (project, transaction->visit);
  g_autofree char *text = g_strdup_printf (_ ("Paused: %s"), reason);
  g_autoptr (JsonObject) turn = json_object_new ();

  if (transaction->state == RV_STATE_PAUSED && g_strcmp0 (transaction->reason, reason) == 0)
    return TRUE;

  json_object_set_string_member (turn, "pause", reason);
  return (transaction->state == RV_STATE_PAUSED ||
          rv_visits_set_paused (project, transaction->visit, TRUE, error)) &&
         (run == 0 || rv_runs_add_turn (project, run, turn, error)) &&
         rv_record_activity (project, transaction, NULL, "pause", text, NULL, error) &&
         rv_route_stop (review, RV_STATE_PAUSED, reason, error);
}

gboolean
rv_route_resume (RvReview *review, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);

  return transaction->state != RV_STATE_PAUSED ||
         (rv_visits_set_paused (project, transaction->visit, FALSE, error) &&
          /* Translators: a transaction goes on after a pause */
          rv_record_activity (project, transaction, NULL, "pause", _ ("Resumed"), NULL, error) &&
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
fail_to (RvReview *review, const char *step, const char *reason, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autofree char *exit = g_strdup (step);
  /* Translators: a step, and the reason */
  g_autofree char *text = g_strdup_printf (_ ("%s failed: %s"), transaction->step->title, reason);

  if (!rv_runs_end (project, transaction->visit, "failed", reason, error) ||
      !rv_visits_mark_failed (project, transaction->visit, error) ||
      !rv_record_activity (project, transaction, NULL, "failure", text, NULL, error))
    return FALSE;
  return exit != NULL ? rv_route_to_step (review, exit, error)
                      : rv_route_stop (review, RV_STATE_FAILED, reason, error);
}

/* The step has failed: the transaction takes its Failed exit, or fails itself. */
gboolean
rv_route_fail (RvReview *review, const char *reason, GError **error)
{
  return fail_to (review,
                  rv_step_get_string (rv_review_get_transaction (review)->step, "exits.failed"),
                  reason, error);
}

/* The same, but it goes to Human Review whatever the exits say. */
gboolean
rv_route_fail_to_person (RvReview *review, const char *reason, GError **error)
{
  const RvStep *human = rv_route_find_person (rv_review_get_transaction (review));

  return fail_to (review, human != NULL ? human->id : NULL, reason, error);
}

gboolean
rv_route_note (RvReview *review, const char *text, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  /* Translators: a step, and what happened there */
  g_autofree char *entry = g_strdup_printf (_ ("%s: %s"), transaction->step->title, text);

  return rv_record_activity (rv_review_get_project (review), transaction, NULL, "step", entry, NULL,
                             error);
}
