/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-stand-in.h"

#include <glib/gi18n.h>

#include "llm/rv-models.h"
#include "review/rv-route.h"
#include "store/rv-runs.h"

gboolean
rv_stand_in_applies (const RvStep *step)
{
  return step->type == RV_STEP_AGENT && rv_step_is (step, "runner", "built_in") &&
         rv_step_get_string (step, "model") == NULL && !rv_models_ever_existed ();
}

gboolean
rv_stand_in_is_in_use (RvProject *project)
{
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, NULL);

  for (guint i = 0; published != NULL && i < published->steps->len; i++)
    if (rv_stand_in_applies (published->steps->pdata[i]) &&
        rv_step_get_boolean (published->steps->pdata[i], "enabled"))
      return TRUE;
  return FALSE;
}

const char *
rv_stand_in_describe (void)
{
  return _ ("No model is set up, so Page check stands in for the built-in agent.");
}

gboolean
rv_stand_in_begin (RvReview *review, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  gint64 visit = rv_review_get_transaction (review)->visit;
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (project), error);

  return batch != NULL && rv_review_reload (review, error) &&
         rv_review_check_visit (review, visit, error) &&
         rv_runs_end (project, visit, "taken_over", rv_stand_in_describe (), error) &&
         rv_route_note (review, rv_stand_in_describe (), error) && rv_batch_commit (batch, error);
}
