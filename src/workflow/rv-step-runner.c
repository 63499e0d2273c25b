/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-step-runner.h"

#include "agent/rv-agent.h"
#include "agent/rv-decision-checks.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "llm/rv-llm.h"
#include "review/rv-route.h"
#include "store/rv-claims.h"
#include "store/rv-transactions.h"
#include "store/rv-visits.h"
#include "store/rv-workstation.h"
#include "workflow/rv-extract.h"
#include "workflow/rv-reassignment.h"
#include "workflow/rv-stand-in.h"
#include "workflow/rv-workflow.h"

static gboolean
is_with_agent (const RvTransaction *transaction)
{
  return transaction->state == RV_STATE_WAITING_FOR_AGENT || transaction->state == RV_STATE_PAUSED;
}

/* A model that is gone is not waited for. Only the checks of an outside agent wait for one, since
 * another process may have it. */
static gboolean
calls_for_pause (const RvStep *step, const GError *cause)
{
  if (g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_NO_MODEL))
    return rv_step_is (step, "runner", "external");
  return g_error_matches (cause, RV_ERROR, RV_ERROR_BUDGET) ||
         g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE) ||
         g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_NO_CREDIT);
}

/* Pauses or fails the step, unless the transaction has left @visit meanwhile. */
static gboolean
give_up (RvReview *review, gint64 visit, const GError *cause, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  g_autoptr (JsonObject) workstation = rv_workstation_load (NULL);
  gint64 hours = rv_json_int (workstation, "pause_hours", G_MAXINT);
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);
  g_autoptr (RvMessage) reason = NULL;

  if (batch == NULL || !rv_review_reload (review, error))
    return FALSE;
  if (!rv_review_check_visit (review, visit, NULL))
    return TRUE;

  if (!calls_for_pause (rv_review_get_transaction (review)->step, cause))
    reason = rv_message_new_text (cause->message);
  else if (rv_review_get_transaction (review)->state == RV_STATE_PAUSED &&
           rv_visits_get_waited (project, visit) > hours * 3600)
    reason = rv_message_new (RV_MESSAGE_PAUSED_TOO_LONG, RV_ARG_INTEGER (hours),
                             RV_ARG_TEXT (cause->message));

  if (reason == NULL)
    return rv_route_pause (review, rv_message_new_text (cause->message), error) &&
           rv_batch_commit (batch, error);
  return (rv_review_get_transaction (review)->step->type == RV_STEP_EXTRACT
              ? rv_extract_finish (review, rv_message_get_text (reason), error)
              : rv_route_fail (review, rv_message_ref (reason), error)) &&
         rv_batch_commit (batch, error);
}

static gboolean
fail_as_overdue (RvReview *review, const RvStep *step, GError **error)
{
  int minutes = (int) rv_step_get_number (step, "decide_within");
  g_autoptr (RvMessage) overdue = rv_message_new (RV_MESSAGE_OVERDUE, RV_ARG_INTEGER (minutes));
  g_autoptr (GError) cause = NULL;

  if (rv_claims_check_keys (rv_review_get_project (review), step, &cause))
    return rv_route_fail (review, g_steal_pointer (&overdue), error);
  return rv_route_fail (review,
                        rv_message_new (RV_MESSAGE_JOINED, RV_ARG_MESSAGE (overdue),
                                        RV_ARG_TEXT (" "), RV_ARG_TEXT (cause->message)),
                        error);
}

/* In one batch, since the agent may call at any moment. */
static gboolean
keep_time (RvReview *review, gint64 visit, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);
  RvClaim claim;

  if (batch == NULL || !rv_review_reload (review, error) ||
      !rv_review_check_visit (review, visit, error) || !rv_route_resume (review, error) ||
      !rv_claims_expire (project, rv_review_get_transaction (review), &claim, error))
    return FALSE;

  return (claim.state != RV_CLAIM_STATE_OVERDUE || fail_as_overdue (review, claim.step, error)) &&
         rv_batch_commit (batch, error);
}

/* The agent comes by itself. What is left to do is to check its decision, and to mind the time. */
static gboolean
attend_outside_agent (RvReview *review, const RvObserver *observer, GCancellable *cancellable,
                      GError **cause)
{
  gint64 visit = rv_review_get_transaction (review)->visit;
  RvDecisionChecks checks = rv_decision_checks_run (review, observer, cancellable, cause);

  return checks == RV_DECISION_CHECKS_AWAITS_AGENT ? keep_time (review, visit, cause)
                                                   : checks == RV_DECISION_CHECKS_OVER;
}

/* That says nothing about the agent's model, which may go on with other transactions. */
static gboolean
waits_for_second_model (RvReview *review)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);

  return rv_visits_get_open_run (rv_review_get_project (review), transaction->visit) ==
             RV_OPEN_RUN_BLIND_READING &&
         rv_step_get_string (transaction->step, "blind_reading.model") != NULL;
}

static gboolean
call_runner (RvReview *review, GError **absence, const RvObserver *observer,
             GCancellable *cancellable, GError **cause)
{
  const RvStep *step = rv_review_get_transaction (review)->step;
  RvOpenRun open_run = rv_visits_get_open_run (rv_review_get_project (review),
                                               rv_review_get_transaction (review)->visit);

  if (rv_step_is (step, "runner", "external"))
    return attend_outside_agent (review, observer, cancellable, cause);
  if (rv_step_is (step, "runner", "page_check") || open_run == RV_OPEN_RUN_PAGE_CHECK)
    return rv_page_check_review (review, observer, cancellable, cause);
  if (rv_stand_in_applies (step))
    return rv_stand_in_begin (review, cause) &&
           rv_page_check_review (review, observer, cancellable, cause);

  if (*absence != NULL)
    g_propagate_error (cause, g_error_copy (*absence));
  else if ((step->type == RV_STEP_EXTRACT ? rv_extract_consult
                                          : rv_agent_review) (review, observer, cancellable, cause))
    return TRUE;
  else if (calls_for_pause (step, *cause) && !waits_for_second_model (review))
    *absence = g_error_copy (*cause);
  return FALSE;
}

int
rv_step_runner_run (RvProject *project, gint64 id, GError **absence, const RvObserver *observer,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (RvReview) review = rv_review_open (project, id, error);
  g_autoptr (GError) cause = NULL;
  gint64 visit;
  int reassigned;

  if (review == NULL)
    return rv_transactions_excuse_deleted (error) ? 0 : -1;
  if (!is_with_agent (rv_review_get_transaction (review)))
    return 0;

  visit = rv_review_get_transaction (review)->visit;
  reassigned = rv_reassignment_apply (review, error);
  if (reassigned < 0)
    return -1;

  if (!reassigned && !call_runner (review, absence, observer, cancellable, &cause))
    {
      if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return 0;
      if (!give_up (review, visit, cause, error))
        return -1;
    }

  if (!rv_workflow_advance (review, error))
    return -1;
  rv_observer_changed (observer, id);
  return reassigned || !rv_review_check_visit (review, visit, NULL);
}
