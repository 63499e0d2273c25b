/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-gate.h"

#include "core/rv-error.h"
#include "review/rv-findings.h"
#include "review/rv-route.h"
#include "store/rv-runs.h"

#include <glib/gi18n.h>

#define MAX_COMMENT_LENGTH 8000

static gboolean
refuse_action (const RvStep *step, const char *id, GError **error)
{
  g_autoptr (GString) offered = g_string_new (NULL);

  for (guint i = 0; i < step->actions->len; i++)
    g_string_append_printf (offered, "%s%s", i > 0 ? ", " : "",
                            ((RvAction *) step->actions->pdata[i])->id);
  return rv_fail (error, RV_ERROR_REFUSED, _ ("“%s” is not an action of this step, which has: %s."),
                  id, offered->str);
}

static gboolean
check_acceptance (const RvTransaction *transaction, RvSource decider, GError **error)
{
  const RvIssue *blocker = rv_transaction_find_blocker (transaction, decider);

  if (blocker == NULL)
    return TRUE;
  if (blocker->person_only && decider == RV_SOURCE_AGENT)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("Only a person can settle this: %s"),
                    blocker->message);
  return rv_fail (error, RV_ERROR_REFUSED, _ ("It cannot be accepted while this is open: %s"),
                  blocker->message);
}

static gboolean
carry_out (RvReview *review, const RvActor *actor, const RvAction *action, const char *comment,
           GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (JsonArray) findings = rv_findings_collect (review, actor->source, error);
  g_autofree char *text = rv_text_shorten (comment != NULL ? comment : "", MAX_COMMENT_LENGTH);
  g_autofree char *target = g_strdup (action->target);

  if (findings == NULL ||
      !rv_record_decision (project, transaction, actor, action, text, findings, error) ||
      !rv_runs_end (project, transaction->visit, "decided", action->title, error))
    return FALSE;
  return target != NULL ? rv_route_to_step (review, target, error)
                        : rv_route_stop (review, RV_STATE_REJECTED, NULL, error);
}

gboolean
rv_gate_decide (RvReview *review, const RvActor *actor, const char *action, const char *comment,
                GError **error)
{
  g_autoptr (RvBatch) batch = rv_review_begin (review, error);
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (GError) refusal = NULL;
  const RvAction *chosen;

  if (batch == NULL || !rv_transaction_check_turn (transaction, actor->source, error))
    return FALSE;

  chosen = rv_step_find_action (transaction->step, action);
  if (chosen == NULL)
    return refuse_action (transaction->step, action, error);

  if (!rv_review_renew (review, error))
    return FALSE;

  if (g_str_equal (action, "accept") && !check_acceptance (transaction, actor->source, &refusal))
    {
      if (rv_batch_commit (batch, error))
        g_propagate_error (error, g_steal_pointer (&refusal));
      return FALSE;
    }
  return carry_out (review, actor, chosen, comment, error) && rv_batch_commit (batch, error);
}
