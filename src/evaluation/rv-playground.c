/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evaluation/rv-playground.h"

#include "store/rv-trial.h"
#include "store/rv-visits.h"
#include "workflow/rv-workflow.h"

RvProject *
rv_playground_prepare (RvProject *owner, GError **error)
{
  g_autoptr (RvConfig) draft = NULL;

  g_return_val_if_fail (owner != NULL, NULL);

  draft = rv_project_get_draft (owner, error);
  return draft != NULL ? rv_trial_prepare (owner, RV_TRIAL_PLAYGROUND, draft, FALSE, error) : NULL;
}

gboolean
rv_playground_restart (RvProject *playground, GError **error)
{
  g_autoptr (RvProject) owner = NULL;
  g_autoptr (RvProject) fresh = NULL;
  g_autoptr (GArray) visits = NULL;
  RvActor person = rv_actor_person ();

  g_return_val_if_fail (playground != NULL, FALSE);

  owner = rv_trial_open_owner (playground, error);
  fresh = owner != NULL ? rv_playground_prepare (owner, error) : NULL;
  visits = fresh != NULL ? rv_visits_list_first (fresh, error) : NULL;
  if (visits == NULL)
    return FALSE;

  for (guint i = 0; i < visits->len; i++)
    {
      const RvFirstVisit *visit = &g_array_index (visits, RvFirstVisit, i);
      g_autoptr (RvReview) review = rv_review_open (fresh, visit->transaction, error);

      if (review == NULL || !rv_workflow_rerun (review, &person, visit->step, error))
        return FALSE;
    }
  return TRUE;
}
