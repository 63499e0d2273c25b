/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-stand-in.h"

#include <glib/gi18n.h>

#include "llm/rv-llm.h"
#include "review/rv-route.h"
#include "store/rv-visits.h"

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

/* Earlier versions paused for that, and stored the reason in the user's language. */
static gboolean
is_want_of_model (const char *reason)
{
  static const char *const reasons[] = { "No model is set up yet.",
                                         "Es ist noch kein Modell eingerichtet.",
                                         "Aucun modèle n’est encore configuré.", NULL };

  return reason != NULL && g_strv_contains (reasons, reason);
}

/* Another workstation, or another user of this one, may have the model that the work waits for. */
static gboolean
check_unattended (RvReview *review, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  gboolean is_paused = transaction->state == RV_STATE_PAUSED;

  if (rv_visits_get_open_run (rv_review_get_project (review), transaction->visit) ==
          RV_OPEN_RUN_NONE &&
      (!is_paused || is_want_of_model (rv_message_get_text (transaction->reason))))
    return TRUE;

  g_set_error_literal (
      error, RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE,
      is_paused && transaction->reason != NULL
          ? rv_message_get_text (transaction->reason)
          : _ ("A model began this review, and none is set up here to finish it."));
  return FALSE;
}

gboolean
rv_stand_in_begin (RvReview *review, GError **error)
{
  gint64 visit = rv_review_get_transaction (review)->visit;
  g_autoptr (RvBatch) batch = rv_project_begin (rv_review_get_project (review), error);

  return batch != NULL && rv_review_reload (review, error) &&
         rv_review_check_visit (review, visit, error) && check_unattended (review, error) &&
         rv_route_note (review, rv_message_new (RV_MESSAGE_STAND_IN), error) &&
         rv_batch_commit (batch, error);
}
