/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-workflow.h"

#include "store/rv-transactions.h"
#include "workflow/rv-recheck.h"

int
rv_workflow_advance_all (RvProject *project, const RvObserver *observer, GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (GArray) ids = rv_transactions_find (project, RV_STATE_RUNNING, error);

  for (guint i = 0; ids != NULL && i < ids->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autoptr (RvReview) review = rv_review_open (project, g_array_index (ids, gint64, i), error);

      if (review == NULL && rv_transactions_excuse_deleted (error))
        continue;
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

  if (!rv_recheck_waiting (project, NULL, cancellable, error))
    return FALSE;

  do
    {
      if (rv_workflow_advance_all (project, observer, cancellable, error) < 0)
        return FALSE;
      n_moved = rv_workflow_review_all (project, observer, cancellable, error);
    }
  while (n_moved > 0 && has_fresh_work (project));

  return n_moved >= 0 && !g_cancellable_set_error_if_cancelled (cancellable, error);
}
