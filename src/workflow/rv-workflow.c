/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-workflow.h"

#include "agent/rv-agent.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "llm/rv-llm.h"
#include "review/rv-route.h"
#include "store/rv-transactions.h"
#include "store/rv-workstation.h"

#include <glib/gi18n.h>

/* One pass over the transactions that wait for an agent. */
typedef struct
{
  RvProject *project;
  const RvObserver *observer;
  GCancellable *cancellable;
  GHashTable *absent; /* why each model, by name, cannot be had; it is tried once in a pass */
} Pass;

static gboolean
is_with_agent (const RvTransaction *transaction)
{
  return transaction->state == RV_STATE_WAITING_FOR_AGENT || transaction->state == RV_STATE_PAUSED;
}

static gboolean
calls_for_pause (const GError *cause)
{
  return cause->domain == RV_LLM_ERROR &&
         (cause->code == RV_LLM_ERROR_NO_MODEL || cause->code == RV_LLM_ERROR_UNREACHABLE ||
          cause->code == RV_LLM_ERROR_NO_CREDIT);
}

/* Pauses or fails the step, unless the transaction has left @visit meanwhile. */
static gboolean
give_up (RvReview *review, gint64 visit, const GError *cause, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (project), error);
  g_autoptr (JsonObject) workstation = rv_workstation_load (NULL);
  gint64 hours = rv_json_int (workstation, "pause_hours", G_MAXINT);
  g_autofree char *reason = NULL;
  const RvTransaction *transaction;

  if (batch == NULL || !rv_review_reload (review, error))
    return FALSE;

  transaction = rv_review_get_transaction (review);
  if (transaction->visit != visit || !is_with_agent (transaction))
    return TRUE;

  if (!calls_for_pause (cause))
    reason = g_strdup (cause->message);
  else if (transaction->state == RV_STATE_PAUSED &&
           rv_visits_get_waited (project, visit) > hours * 3600)
    reason = g_strdup_printf (ngettext ("It was paused for more than %d hour. %s",
                                        "It was paused for more than %d hours. %s", hours),
                              (int) hours, cause->message);

  return (reason != NULL ? rv_route_fail (review, reason, error)
                         : rv_route_pause (review, cause->message, error)) &&
         rv_batch_commit (batch, error);
}

static gboolean
await_external (RvReview *review, GError **cause)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  int minutes = (int) rv_step_get_number (transaction->step, "decide_within");

  if (rv_visits_get_waited (rv_review_get_project (review), transaction->visit) <=
      (gint64) minutes * 60)
    return TRUE;
  return rv_fail (cause, RV_ERROR_REFUSED,
                  ngettext ("No agent decided within %d minute.",
                            "No agent decided within %d minutes.", minutes),
                  minutes);
}

static gboolean
call_runner (const Pass *pass, RvReview *review, GError **cause)
{
  const RvStep *step = rv_review_get_transaction (review)->step;
  const char *name = rv_step_get_string (step, "model");
  g_autofree char *model = g_strdup (name != NULL ? name : "");
  const GError *absence = g_hash_table_lookup (pass->absent, model);

  if (rv_step_is (step, "runner", "external"))
    return await_external (review, cause);
  if (rv_step_is (step, "runner", "page_check"))
    return rv_page_check_review (review, pass->observer, pass->cancellable, cause);

  if (absence != NULL)
    g_propagate_error (cause, g_error_copy (absence));
  else if (rv_agent_review (review, pass->observer, pass->cancellable, cause))
    return TRUE;
  else if (calls_for_pause (*cause))
    g_hash_table_insert (pass->absent, g_steal_pointer (&model), g_error_copy (*cause));
  return FALSE;
}

/* 1 if the transaction moved on, 0 if it stays, -1 if the project failed. */
static int
review_one (const Pass *pass, gint64 id, GError **error)
{
  g_autoptr (RvReview) review = rv_review_open (pass->project, id, error);
  g_autoptr (GError) cause = NULL;
  gint64 visit;

  if (review == NULL)
    return -1;
  if (!is_with_agent (rv_review_get_transaction (review)))
    return 0;

  visit = rv_review_get_transaction (review)->visit;
  if (!call_runner (pass, review, &cause))
    {
      if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return 0;
      if (!give_up (review, visit, cause, error))
        return -1;
    }

  if (!rv_workflow_advance (review, error))
    return -1;
  rv_observer_changed (pass->observer, id);
  return rv_review_get_transaction (review)->visit != visit ||
         !is_with_agent (rv_review_get_transaction (review));
}

int
rv_workflow_review_all (RvProject *project, const RvObserver *observer, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (GHashTable) absent =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_error_free);
  g_autoptr (GArray) ids = rv_transactions_find (project, RV_STATE_PAUSED, error);
  g_autoptr (GArray) waiting =
      ids != NULL ? rv_transactions_find (project, RV_STATE_WAITING_FOR_AGENT, error) : NULL;
  Pass pass = { project, observer, cancellable, absent };
  int n_moved = 0;

  if (waiting == NULL)
    return -1;

  g_array_append_vals (ids, waiting->data, waiting->len);
  for (guint i = 0; i < ids->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      gint64 id = g_array_index (ids, gint64, i);
      int moved;

      if (!rv_project_take_lease (project, id))
        continue;

      moved = review_one (&pass, id, error);
      rv_project_drop_lease (project, id);
      if (moved < 0)
        return -1;
      n_moved += moved;
    }
  return n_moved;
}

int
rv_workflow_advance_all (RvProject *project, const RvObserver *observer, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GArray) ids = rv_transactions_find (project, RV_STATE_RUNNING, error);

  for (guint i = 0; ids != NULL && i < ids->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autoptr (RvReview) review = rv_review_open (project, g_array_index (ids, gint64, i), error);

      if (review == NULL || !rv_workflow_advance (review, error))
        return -1;
      rv_observer_changed (observer, g_array_index (ids, gint64, i));
    }
  return ids != NULL ? (int) ids->len : -1;
}

/* Whether an agent has yet to be asked about some transaction, as after a loop in the workflow. */
static gboolean
has_fresh_work (RvProject *project)
{
  g_autoptr (GArray) ids = rv_transactions_find (project, RV_STATE_WAITING_FOR_AGENT, NULL);

  return ids != NULL && ids->len > 0;
}

gboolean
rv_workflow_run (RvProject *project, const RvObserver *observer, GCancellable *cancellable,
                 GError **error)
{
  int n_moved;

  do
    {
      if (rv_workflow_advance_all (project, observer, cancellable, error) < 0)
        return FALSE;
      n_moved = rv_workflow_review_all (project, observer, cancellable, error);
    }
  while (n_moved > 0 && has_fresh_work (project));

  return n_moved >= 0 && !g_cancellable_set_error_if_cancelled (cancellable, error);
}
