/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evaluation/rv-playground.h"

#include "core/rv-json.h"
#include "store/rv-project-private.h"
#include "store/rv-trial.h"
#include "workflow/rv-workflow.h"

RvProject *
rv_playground_prepare (RvProject *owner, GError **error)
{
  g_autoptr (RvConfig) draft = rv_project_get_draft (owner, error);

  return draft != NULL ? rv_trial_prepare (owner, RV_TRIAL_PLAYGROUND, draft, FALSE, error) : NULL;
}

gboolean
rv_playground_restart (RvProject *playground, GError **error)
{
  g_autoptr (RvProject) owner = rv_trial_open_owner (playground, error);
  g_autoptr (RvProject) fresh = owner != NULL ? rv_playground_prepare (owner, error) : NULL;
  g_autoptr (JsonArray) starts =
      fresh != NULL
          ? rv_db_query (rv_project_get_db (fresh), error,
                         "SELECT transaction_id, step, min(id) FROM visits GROUP BY 1", "")
          : NULL;
  RvActor person = rv_actor_person ();

  for (guint i = 0; i < rv_json_length (starts); i++)
    {
      JsonObject *start = rv_json_object_at (starts, i);
      g_autoptr (RvReview) review =
          rv_review_open (fresh, rv_json_int (start, "transaction_id", 0), error);

      if (review == NULL ||
          !rv_workflow_rerun (review, &person, rv_json_string (start, "step"), error))
        return FALSE;
    }
  return starts != NULL;
}
