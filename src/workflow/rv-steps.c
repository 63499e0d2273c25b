/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "review/rv-gate.h"
#include "review/rv-route.h"
#include "store/rv-runs.h"
#include "store/rv-transactions.h"
#include "workflow/rv-delivery.h"
#include "workflow/rv-extract.h"
#include "workflow/rv-workflow.h"

/* Without a person's decision in between. */
#define MAX_VISITS 50

static gboolean
leave (RvReview *review, const char *exit, GError **error)
{
  g_autofree char *target =
      g_strdup (rv_step_get_string (rv_review_get_transaction (review)->step, exit));

  return rv_route_to_step (review, target, error);
}

static gboolean
needs_review (const RvTransaction *transaction)
{
  if (!rv_step_get_boolean (transaction->step, "enabled"))
    return FALSE;

  /* Issues are sorted by document first, so an error may be anywhere among them. */
  for (guint i = 0; i < transaction->issues->len; i++)
    if (((RvIssue *) transaction->issues->pdata[i])->kind == RV_ISSUE_ERROR ||
        !rv_step_is (transaction->step, "review_when", "errors"))
      return TRUE;
  return rv_step_is (transaction->step, "review_when", "always");
}

static gboolean
pass_on (RvReview *review, GError **error)
{
  gboolean enabled = rv_step_get_boolean (rv_review_get_transaction (review)->step, "enabled");

  return rv_route_note (review,
                        enabled ? _ ("No review was required.") : _ ("The step is switched off."),
                        error) &&
         leave (review, "exits.approved", error);
}

static gboolean
has_person_only_issue (const RvTransaction *transaction)
{
  for (guint i = 0; i < transaction->issues->len; i++)
    if (((RvIssue *) transaction->issues->pdata[i])->person_only)
      return TRUE;
  return FALSE;
}

/* The fractions of the golden ratio's multiples are spread evenly, so any run of transactions
 * gets close to its share, and running one again does not change the draw. */
static gboolean
is_spot_checked (const RvTransaction *transaction)
{
  guint32 draw = (guint32) transaction->id * 2654435769U;

  return draw / 4294967296.0 < rv_step_get_number (transaction->step, "spot_checks");
}

/* Why a person must see the transaction; NULL if nobody need. The first two causes hold even at a
 * step that is switched off: no setting exports what was found wrong. */
static const char *
find_need_for_person (const RvTransaction *transaction, const RvRouteHistory *route)
{
  const RvStep *step = transaction->step;

  if (has_person_only_issue (transaction))
    return _ ("It came with an issue that only a person can settle.");
  if (route->handed_over)
    return route->failed ? _ ("The agent came to no decision that counts.")
                         : _ ("The agent handed it over.");
  if (!rv_step_get_boolean (step, "enabled"))
    return NULL;

  if (!route->approved && needs_review (transaction))
    return transaction->issues->len > 0 ? _ ("It came with open issues.")
                                        : _ ("Every transaction is reviewed at this step.");
  if (route->approved && rv_step_is (step, "after_agent", "everything"))
    return _ ("Everything that the agent approves is reviewed.");
  if (route->approved && route->changed && rv_step_is (step, "after_agent", "changed"))
    return _ ("What the agent changed is reviewed.");
  return is_spot_checked (transaction) ? _ ("It was drawn for a spot check.") : NULL;
}

static gboolean
validate (RvReview *review, GError **error)
{
  guint n_issues = rv_review_get_transaction (review)->issues->len;
  g_autofree char *text =
      n_issues > 0
          ? g_strdup_printf (ngettext ("Found %u issue.", "Found %u issues.", n_issues), n_issues)
          : g_strdup (_ ("Found no issue."));

  return rv_route_note (review, text, error) && leave (review, "exits.next", error);
}

static gboolean
stop (RvReview *review, const char *reason, GError **error)
{
  return rv_record_activity (rv_review_get_project (review), rv_review_get_transaction (review),
                             NULL, "failure", reason, NULL, error) &&
         rv_route_stop (review, RV_STATE_FAILED, reason, error);
}

/* However the exits are wired, an agent's other actions are no way round the check of its Accept.
 */
static gboolean
release (RvReview *review, const RvRouteHistory *route, GError **error)
{
  GPtrArray *issues = rv_review_get_transaction (review)->issues;

  for (guint i = 0; !route->reviewed && i < issues->len; i++)
    {
      const RvIssue *issue = issues->pdata[i];

      if (issue->person_only ||
          (route->handed_over && (issue->kind == RV_ISSUE_ERROR || rv_issue_binds_agents (issue))))
        {
          g_autofree char *reason =
              g_strdup_printf (_ ("It cannot be exported before a person has seen this: %s"),
                               rv_message_get_text (issue->message));

          return stop (review, reason, error);
        }
    }

  return rv_record_activity (rv_review_get_project (review), rv_review_get_transaction (review),
                             NULL, "export", _ ("Exported"), NULL, error) &&
         rv_route_stop (review, RV_STATE_EXPORTED, NULL, error) &&
         rv_delivery_queue (rv_review_get_project (review), rv_review_get_transaction (review),
                            error);
}

/* With several documents or rows, one for which it holds is enough. */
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
    return rv_route_note (review, holds ? _ ("Yes") : _ ("No"), error) &&
           leave (review, holds ? "exits.yes" : "exits.no", error);
  if (rv_step_is (step, "if_unknown", "fail"))
    return rv_route_fail (
        review, _ ("The condition could not be checked, because a value is empty."), error);
  return rv_route_note (review, _ ("The condition could not be checked, because a value is empty."),
                        error) &&
         leave (review, rv_step_is (step, "if_unknown", "yes") ? "exits.yes" : "exits.no", error);
}

static gboolean
run_step (RvReview *review, const RvRouteHistory *route, GError **error)
{
  RvTransaction *transaction = rv_review_get_transaction (review);
  const char *need;

  if (transaction->step->type == RV_STEP_EXTRACT)
    return rv_extract_begin (review, error);
  if (transaction->step->type == RV_STEP_EXPORT)
    return release (review, route, error);
  if (!rv_review_check (review, RV_SOURCE_EXTRACTION, error))
    return FALSE;
  if (transaction->step->type == RV_STEP_IF)
    return branch (review, error);
  if (transaction->step->type == RV_STEP_VALIDATE)
    return validate (review, error);
  if (transaction->step->type == RV_STEP_AGENT)
    return needs_review (transaction)
               ? rv_route_stop (review, RV_STATE_WAITING_FOR_AGENT, NULL, error)
               : pass_on (review, error);

  need = find_need_for_person (transaction, route);
  return need != NULL ? rv_route_note (review, need, error) &&
                            rv_route_stop (review, RV_STATE_WAITING_FOR_PERSON, need, error)
                      : pass_on (review, error);
}

/* A file that cannot be read is this transaction's failure, not the project's. */
static gboolean
fail_unread (RvReview *review, const char *reason, GError **error)
{
  g_autoptr (RvBatch) batch = rv_project_begin (rv_review_get_project (review), error);

  return batch != NULL && rv_review_reload (review, error) &&
         (rv_review_get_transaction (review)->state != RV_STATE_RUNNING ||
          stop (review, reason, error)) &&
         rv_batch_commit (batch, error);
}

/* All its steps are one batch, so no other process sees it halfway, or does the same work. */
static gboolean
try_advancing (RvReview *review, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (RvBatch) batch = NULL;
  gboolean held;

  if (!rv_review_reload (review, error))
    return FALSE;
  if (rv_review_get_transaction (review)->state != RV_STATE_RUNNING || rv_gate_is_deferred (review))
    return TRUE;
  if (!rv_review_read_pages (review, &cause))
    return fail_unread (review, cause->message, error);

  batch = rv_review_begin (review, error);
  if (batch == NULL || !rv_gate_finish_deferred (review, &held, error))
    return FALSE;

  while (!held && rv_review_get_transaction (review)->state == RV_STATE_RUNNING)
    {
      RvRouteHistory route;

      if (!rv_visits_read_journey (rv_review_get_project (review),
                                   rv_review_get_transaction (review)->id, &route, error))
        return FALSE;
      if (route.n_visits > MAX_VISITS
              ? !stop (review,
                       _ ("It kept circling through the workflow without reaching a person."),
                       error)
              : !run_step (review, &route, error))
        return FALSE;
    }
  return rv_batch_commit (batch, error);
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
  g_autofree char *text = NULL;
  const RvStep *known;

  if (batch == NULL || !rv_review_reload (review, error))
    return FALSE;

  known = rv_config_find_step (rv_review_get_transaction (review)->config, id);
  if (known == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no step “%s”."), id);

  /* Translators: the title of a step */
  text = g_strdup_printf (_ ("Ran it again from %s"), known->title);
  return rv_visits_rewind (project, rv_review_get_transaction (review), id, error) &&
         rv_review_reload (review, error) && rv_route_to_step (review, id, error) &&
         rv_record_activity (project, rv_review_get_transaction (review), actor, "rerun", text,
                             NULL, error) &&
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
         rv_record_activity (project, transaction, actor, "step",
                             _ ("Took it over to review by hand"), NULL, error) &&
         rv_route_to_step (review, id, error) &&
         rv_review_check (review, RV_SOURCE_EXTRACTION, error) &&
         rv_route_stop (review, RV_STATE_WAITING_FOR_PERSON,
                        _ ("It was taken over to review by hand."), error) &&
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
