/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "review/rv-gate.h"
#include "review/rv-overturning.h"
#include "review/rv-route.h"
#include "store/rv-runs.h"
#include "store/rv-transactions.h"
#include "workflow/rv-delivery.h"
#include "workflow/rv-extract.h"
#include "workflow/rv-workflow.h"

/* The most steps that a transaction may visit without a person's decision in between. */
#define MAX_VISITS 50

static gboolean
leave (RvReview *review, const char *exit, GError **error)
{
  g_autofree char *target =
      g_strdup (rv_step_get_string (rv_review_get_transaction (review)->step, exit));

  return rv_route_to_step (review, target, error);
}

static gboolean
pass_on (RvReview *review, GError **error)
{
  gboolean enabled = rv_step_get_boolean (rv_review_get_transaction (review)->step, "enabled");

  return rv_route_note (review,
                        enabled ? rv_message_new (RV_MESSAGE_NO_REVIEW_REQUIRED)
                                : rv_message_new (RV_MESSAGE_STEP_IS_OFF),
                        error) &&
         leave (review, "exits.approved", error);
}

static gboolean
validate (RvReview *review, GError **error)
{
  guint n_issues = rv_review_get_transaction (review)->issues->len;

  return rv_route_note (review,
                        n_issues > 0
                            ? rv_message_new (RV_MESSAGE_ISSUES_FOUND, RV_ARG_INTEGER (n_issues))
                            : rv_message_new (RV_MESSAGE_NO_ISSUE_FOUND),
                        error) &&
         leave (review, "exits.next", error);
}

/* Fails the transaction, whatever the step's exits say. Takes @reason. */
static gboolean
stop (RvReview *review, RvMessage *reason, GError **error)
{
  g_autoptr (RvMessage) taken = reason;

  return rv_record_activity (rv_review_get_project (review), rv_review_get_transaction (review),
                             NULL, RV_ACTIVITY_FAILURE, rv_message_ref (reason), NULL, error) &&
         rv_route_stop (review, RV_STATE_FAILED, g_steal_pointer (&taken), error);
}

/* Takes @reason, which the person reads. */
static gboolean
wait_for_person (RvReview *review, RvNeed need, RvMessage *reason, GError **error)
{
  return rv_route_stop (review, RV_STATE_WAITING_FOR_PERSON, reason, error) &&
         rv_visits_set_need (rv_review_get_project (review),
                             rv_review_get_transaction (review)->visit, need, error);
}

/* An exit may lead here from an agent's Reject or Send To. What would have blocked its Accept must
 * not leave that way either. */
static gboolean export(RvReview *review, const RvRouteHistory *route, GError **error)
{
  GPtrArray *issues = rv_review_get_transaction (review)->issues;

  for (guint i = 0; !route->reviewed && i < issues->len; i++)
    {
      const RvIssue *issue = issues->pdata[i];

      if (issue->person_only ||
          (route->handed_over && (issue->kind == RV_ISSUE_ERROR || rv_issue_binds_agents (issue))))
        return stop (review,
                     rv_message_new (RV_MESSAGE_NOT_EXPORTABLE, RV_ARG_MESSAGE (issue->message)),
                     error);
    }

  return rv_record_activity (rv_review_get_project (review), rv_review_get_transaction (review),
                             NULL, RV_ACTIVITY_EXPORT, rv_message_new (RV_MESSAGE_EXPORTED), NULL,
                             error) &&
         rv_route_stop (review, RV_STATE_EXPORTED, NULL, error) &&
         rv_delivery_queue (rv_review_get_project (review), rv_review_get_transaction (review),
                            error);
}

/* With several documents or rows, it is enough that the condition is true of one. */
static gboolean
branch (RvReview *review, GError **error)
{
  const RvStep *step = rv_review_get_transaction (review)->step;
  const RvAssessor *assessor = rv_review_get_assessor (review);
  g_autoptr (GPtrArray) rules = g_ptr_array_new ();
  g_autoptr (GArray) results = NULL;
  gboolean holds;

  g_ptr_array_add (rules, step->condition);
  results = rv_rules_test (rules, rv_assessor_get_documents (assessor),
                           &rv_assessor_get_knowledge (assessor)->history);
  holds = rv_rule_results_any (results) == RV_OUTCOME_PASSED;

  if (rv_rule_results_any (results) != RV_OUTCOME_UNCHECKED)
    return rv_route_note (review,
                          holds ? rv_message_new (RV_MESSAGE_CONDITION_TRUE)
                                : rv_message_new (RV_MESSAGE_CONDITION_FALSE),
                          error) &&
           leave (review, holds ? "exits.yes" : "exits.no", error);
  if (rv_step_is (step, "if_unknown", "fail"))
    return rv_route_fail (review, rv_message_new (RV_MESSAGE_CONDITION_UNCHECKED), error);
  return rv_route_note (review, rv_message_new (RV_MESSAGE_CONDITION_UNCHECKED), error) &&
         leave (review, rv_step_is (step, "if_unknown", "yes") ? "exits.yes" : "exits.no", error);
}

static gboolean
run_step (RvReview *review, const RvRouteHistory *route, GError **error)
{
  RvTransaction *transaction = rv_review_get_transaction (review);
  RvNeed need;

  if (transaction->step->type == RV_STEP_EXTRACT)
    return rv_extract_begin (review, error);
  if (transaction->step->type == RV_STEP_EXPORT)
    return export(review, route, error);
  if (!rv_review_check (review, RV_SOURCE_EXTRACTION, error))
    return FALSE;
  if (transaction->step->type == RV_STEP_IF)
    return branch (review, error);
  if (transaction->step->type == RV_STEP_VALIDATE)
    return validate (review, error);
  if (transaction->step->type == RV_STEP_AGENT)
    return rv_need_review (transaction)
               ? rv_route_stop (review, RV_STATE_WAITING_FOR_AGENT, NULL, error)
               : pass_on (review, error);

  need = rv_need_find (transaction, route);
  if (need == RV_NEED_NONE)
    return pass_on (review, error);
  return rv_route_note (review, rv_need_to_message (need), error) &&
         wait_for_person (review, need, rv_need_to_message (need), error);
}

/* A file that cannot be read is this transaction's failure, not the project's. */
static gboolean
fail_unread (RvReview *review, const char *reason, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin (rv_review_get_project (review), error);

  return batch != NULL && rv_review_reload (review, error) &&
         (rv_review_get_transaction (review)->state != RV_STATE_RUNNING ||
          stop (review, rv_message_new_text (reason), error)) &&
         rv_batch_commit (batch, error);
}

/* All its steps are one batch, so no other process sees the transaction between two of them, or
 * does the same work. */
static gboolean
try_advancing (RvReview *review, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (RvBatch) batch = NULL;
  gboolean is_deferred;
  gboolean was_with_person;
  gint64 visit;

  if (!rv_review_reload (review, error))
    return FALSE;
  if (rv_review_get_transaction (review)->state != RV_STATE_RUNNING || rv_gate_is_deferred (review))
    return TRUE;
  if (!rv_review_read_pages (review, &cause))
    return fail_unread (review, cause->message, error);

  batch = rv_review_begin (review, error);
  if (batch == NULL)
    return FALSE;

  visit = rv_review_get_transaction (review)->visit;
  was_with_person = rv_review_get_transaction (review)->state == RV_STATE_RUNNING &&
                    rv_review_get_transaction (review)->step->type == RV_STEP_HUMAN;
  if (!rv_gate_finish_deferred (review, &is_deferred, error))
    return FALSE;

  while (!is_deferred && rv_review_get_transaction (review)->state == RV_STATE_RUNNING)
    {
      RvRouteHistory route;

      if (!rv_visits_read_route (rv_review_get_project (review),
                                 rv_review_get_transaction (review)->id, &route, error))
        return FALSE;
      if (route.n_visits > MAX_VISITS ? !stop (review, rv_message_new (RV_MESSAGE_CIRCLING), error)
                                      : !run_step (review, &route, error))
        return FALSE;
    }
  if (!rv_batch_commit (batch, error))
    return FALSE;

  if (was_with_person)
    rv_overturning_note_decision (review, visit);
  return TRUE;
}

gboolean
rv_workflow_advance (RvReview *review, GError **error)
{
  g_autoptr (GError) cause = NULL;

  g_return_val_if_fail (review != NULL, FALSE);

  while (!try_advancing (review, &cause))
    if (!rv_review_prepare_retry (review, &cause, error))
      return FALSE;
  return TRUE;
}

gboolean
rv_workflow_rerun (RvReview *review, const RvActor *actor, const char *step, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  g_autofree char *id = g_strdup (step);
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);
  g_autofree char *title = NULL;
  const RvStep *known;

  if (batch == NULL || !rv_review_reload (review, error))
    return FALSE;

  known = rv_config_find_step (rv_review_get_transaction (review)->config, id);
  if (known == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no step “%s”."), id);

  title = g_strdup (known->title);
  return rv_visits_rewind (project, rv_review_get_transaction (review), id, error) &&
         rv_review_reload (review, error) && rv_route_to_step (review, id, error) &&
         rv_record_activity (project, rv_review_get_transaction (review), actor, RV_ACTIVITY_RERUN,
                             rv_message_new (RV_MESSAGE_RAN_AGAIN, RV_ARG_TEXT (title)), NULL,
                             error) &&
         rv_batch_commit (batch, error);
}

static gboolean
try_taking_over (RvReview *review, const RvActor *actor, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  g_autoptr (RvBatch) batch = rv_review_begin (review, error);
  RvTransaction *transaction = rv_review_get_transaction (review);
  const RvStep *human = rv_route_find_person (transaction);
  g_autofree char *id = human != NULL ? g_strdup (human->id) : NULL;
  RvRouteHistory route;

  if (batch == NULL)
    return FALSE;
  if (transaction->state != RV_STATE_FAILED && transaction->state != RV_STATE_PAUSED &&
      transaction->state != RV_STATE_WAITING_FOR_AGENT)
    return rv_fail (
        error, RV_ERROR_REFUSED,
        _ ("Only a transaction that has failed or is with an agent can be taken over."));
  if (id == NULL)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The workflow has no Human Review step."));

  return rv_runs_end (project, transaction->visit, "taken_over", _ ("A person took it over."),
                      error) &&
         rv_record_activity (project, transaction, actor, RV_ACTIVITY_STEP,
                             rv_message_new (RV_MESSAGE_TOOK_OVER), NULL, error) &&
         rv_route_to_step (review, id, error) &&
         rv_review_check (review, RV_SOURCE_EXTRACTION, error) &&
         rv_visits_read_route (project, rv_review_get_transaction (review)->id, &route, error) &&
         wait_for_person (review,
                          rv_need_find_taken_over (rv_review_get_transaction (review), &route),
                          rv_need_to_message (RV_NEED_TAKEN_OVER), error) &&
         rv_batch_commit (batch, error);
}

gboolean
rv_workflow_take_over (RvReview *review, const RvActor *actor, GError **error)
{
  g_autoptr (GError) cause = NULL;

  g_return_val_if_fail (review != NULL, FALSE);

  while (!try_taking_over (review, actor, &cause))
    if (!rv_review_prepare_retry (review, &cause, error))
      return FALSE;
  return TRUE;
}
