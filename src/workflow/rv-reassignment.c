/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-reassignment.h"

#include "core/rv-json.h"
#include "review/rv-route.h"
#include "store/rv-claims.h"
#include "store/rv-decisions.h"
#include "store/rv-runs.h"
#include "store/rv-visits.h"
#include "workflow/rv-extract.h"

typedef enum
{
  CHANGE_NONE,
  CHANGE_MODEL,  /* the work goes on where it was */
  CHANGE_RUNNER, /* the step begins again */
  CHANGE_DELETED,
} Change;

static gboolean
differs (const RvStep *old, const RvStep *new, const char *key)
{
  JsonNode *before = rv_json_lookup (old->settings, key);
  JsonNode *after = rv_json_lookup (new->settings, key);

  return before != NULL && after != NULL && !json_node_equal (before, after);
}

static gboolean
names_other_model (const RvStep *old, const RvStep *new, const char *key)
{
  return differs (old, new, key) &&
         rv_json_node_string (rv_json_lookup (new->settings, key)) != NULL;
}

static Change
compare (const RvStep *old, const RvConfig *published, gboolean is_paused)
{
  const RvStep *new = rv_config_find_step (published, old->id);

  if (new == NULL || new->type != old->type)
    return is_paused ? CHANGE_DELETED : CHANGE_NONE;
  if (differs (old, new, "runner") || differs (old, new, "enabled"))
    return CHANGE_RUNNER;

  /* A pause may also be for want of the model of a check. */
  if (differs (old, new, "model") ||
      (is_paused &&
       (differs (old, new, "blind_reading") || names_other_model (old, new, "auditor.model") ||
        names_other_model (old, new, "second_review.model"))))
    return CHANGE_MODEL;
  return CHANGE_NONE;
}

GArray *
rv_reassignment_find_due (RvProject *project, GError **error)
{
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);
  g_autoptr (JsonArray) rows = published != NULL ? rv_visits_list_outdated (project, error) : NULL;
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      gint64 id = rv_json_int (row, "id", 0);
      g_autoptr (RvConfig) config =
          rv_project_get_config (project, rv_json_int (row, "config", 0), error);

      if (config == NULL)
        return NULL;
      if (compare (rv_config_find_step (config, rv_json_string (row, "step")), published, FALSE) ==
          CHANGE_RUNNER)
        g_array_append_val (ids, id);
    }
  return rows != NULL ? g_steal_pointer (&ids) : NULL;
}

static gboolean
has_classes_for (const RvConfig *config, GPtrArray *documents)
{
  for (guint i = 0; i < documents->len; i++)
    if (rv_config_find_class (config, ((RvDocument *) documents->pdata[i])->klass->name) == NULL)
      return FALSE;
  return TRUE;
}

/* An outside agent keeps what it has claimed, and a decision that is with the checks is not
 * dropped, since it may be a rejection. */
static gboolean
is_in_hand (RvProject *project, const RvTransaction *transaction)
{
  g_autoptr (RvDecision) decision = rv_decisions_get (project, transaction->visit, NULL);
  RvClaim claim;

  return decision == NULL || decision->standing == RV_DECISION_PENDING ||
         !rv_claims_get (project, transaction->id, &claim, NULL) ||
         claim.state == RV_CLAIM_STATE_ACTIVE;
}

static Change
find_change (RvReview *review, const RvConfig *published)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  Change change = compare (transaction->step, published, transaction->state == RV_STATE_PAUSED);

  if (change == CHANGE_NONE || !rv_review_check_visit (review, transaction->visit, NULL) ||
      !has_classes_for (published, transaction->documents) ||
      (change == CHANGE_RUNNER && is_in_hand (rv_review_get_project (review), transaction)))
    return CHANGE_NONE;
  return change;
}

static gboolean
change_model (RvReview *review, const RvConfig *published, GError **error)
{
  return rv_record_activity (rv_review_get_project (review), rv_review_get_transaction (review),
                             NULL, RV_ACTIVITY_PAUSE,
                             rv_message_new (RV_MESSAGE_GOES_ON_AS_PUBLISHED), NULL, error) &&
         rv_route_resume (review, error) &&
         rv_visits_set_config (rv_review_get_project (review), rv_review_get_transaction (review),
                               published, error) &&
         rv_review_reload (review, error);
}

/* Reports leave out a visit that the app itself ended with a "rerun". */
static gboolean
change_runner (RvReview *review, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (RvMessage) reason = rv_message_new (RV_MESSAGE_BEGINS_AS_PUBLISHED);
  g_autofree char *step = g_strdup (transaction->step->id);

  return rv_runs_end (rv_review_get_project (review), transaction->visit, "taken_over",
                      rv_message_get_text (reason), error) &&
         rv_record_activity (rv_review_get_project (review), transaction, NULL, RV_ACTIVITY_RERUN,
                             rv_message_ref (reason), NULL, error) &&
         rv_route_to_step (review, step, error);
}

static gboolean
leave_deleted_step (RvReview *review, GError **error)
{
  g_autoptr (RvMessage) reason = rv_message_new (RV_MESSAGE_STEP_DELETED);

  return rv_review_get_transaction (review)->step->type == RV_STEP_EXTRACT
             ? rv_extract_finish (review, rv_message_get_text (reason), error)
             : rv_route_fail_to_person (review, rv_message_ref (reason), error);
}

int
rv_reassignment_apply (RvReview *review, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);
  g_autoptr (RvBatch) batch = NULL;
  gboolean done = FALSE;

  if (published == NULL)
    return -1;
  if (find_change (review, published) == CHANGE_NONE)
    return 0;

  /* Once more inside the batch, since a person or an outside agent may have taken it meanwhile. */
  batch = rv_project_begin (project, error);
  if (batch == NULL || !rv_review_reload (review, error))
    return -1;

  switch (find_change (review, published))
    {
    case CHANGE_NONE:
      return 0;
    case CHANGE_MODEL:
      done = change_model (review, published, error);
      break;
    case CHANGE_RUNNER:
      done = change_runner (review, error);
      break;
    case CHANGE_DELETED:
      done = leave_deleted_step (review, error);
      break;
    }
  return done && rv_batch_commit (batch, error) ? 1 : -1;
}
