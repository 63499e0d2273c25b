/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-gate.h"

#include <glib/gi18n.h>

#include "core/rv-debug.h"
#include "core/rv-error.h"
#include "core/rv-text.h"
#include "review/rv-findings.h"
#include "review/rv-learning.h"
#include "review/rv-overturning.h"
#include "review/rv-route.h"
#include "store/rv-decisions.h"
#include "store/rv-runs.h"
#include "store/rv-transactions.h"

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
                    rv_message_get_text (blocker->message));
  return rv_fail (error, RV_ERROR_REFUSED, _ ("It cannot be accepted while this is open: %s"),
                  rv_message_get_text (blocker->message));
}

/* Checks the transaction once more, since a duplicate may have left meanwhile. */
static const RvAction *
admit (RvReview *review, RvSource decider, const char *id, GError **error)
{
  RvTransaction *transaction = rv_review_get_transaction (review);
  const RvAction *action = rv_step_find_action (transaction->step, id);

  if (!rv_transaction_check_turn (transaction, decider, error) ||
      (action == NULL && !refuse_action (transaction->step, id, error)) ||
      !rv_review_renew (review, error) ||
      (g_str_equal (id, "accept") && !check_acceptance (transaction, decider, error)))
    return NULL;
  return action;
}

static gboolean
carry_out (RvReview *review, const RvDecision *decision, const RvAction *action, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);
  RvActor actor = { decision->source, decision->author, decision->run };

  /* The caller's decision stays as it is, since the batch may yet be rolled back. */
  RvDecision counted = *decision;

  rv_debug (RV_LOG_REVIEW, "Transaction %" G_GINT64_FORMAT ": the decision “%s” counts",
            transaction->id, action->id);
  counted.standing = RV_DECISION_COUNTED;
  if (!rv_decisions_put (project, transaction, &counted, error) ||
      !rv_learning_note_decision (review, &counted, error) ||
      !rv_record_activity (project, transaction, &actor, RV_ACTIVITY_DECISION,
                           rv_message_new (RV_MESSAGE_DECIDED,
                                           RV_ARG_TEXT (transaction->step->title),
                                           RV_ARG_TEXT (action->title)),
                           NULL, error) ||
      !rv_runs_end (project, transaction->visit, "decided", action->title, error))
    return FALSE;

  return action->target != NULL ? rv_route_to_step (review, action->target, error)
                                : rv_route_stop (review, RV_STATE_REJECTED, NULL, error);
}

/* It starts from the stored decision, to keep what the checks said of earlier attempts. */
static RvDecision *
write_decision (RvReview *review, const RvActor *actor, const RvAction *action, const char *comment,
                GError **error)
{
  g_autoptr (RvDecision) decision = rv_decisions_get (
      rv_review_get_project (review), rv_review_get_transaction (review)->visit, error);
  GPtrArray *findings =
      decision != NULL ? rv_findings_collect (review, actor->source, error) : NULL;
  g_autofree char *text = rv_text_shorten (comment != NULL ? comment : "", MAX_COMMENT_LENGTH);

  if (findings == NULL)
    return NULL;

  decision->standing = RV_DECISION_PENDING;
  decision->source = actor->source;
  rv_text_replace (&decision->author, actor->name);
  rv_text_replace (&decision->action, action->id);
  rv_text_replace (&decision->action_title, action->title);
  rv_text_replace (&decision->comment, text);
  g_ptr_array_unref (decision->findings);
  decision->findings = findings;
  return g_steal_pointer (&decision);
}

static gboolean
submit (RvReview *review, const RvActor *actor, RvDecision *decision, gboolean unsure,
        GError **error)
{
  decision->attempt++;
  decision->run = actor->run;
  decision->unsure = unsure;
  decision->returned_by = RV_CHECKER_NONE;
  g_clear_pointer (&decision->feedback, g_free);
  return rv_decisions_put (rv_review_get_project (review), rv_review_get_transaction (review),
                           decision, error);
}

typedef enum
{
  MANNER_SURE,
  MANNER_UNSURE,
  MANNER_DEFERRED,
} Manner;

static gboolean
defer (RvReview *review, const RvDecision *decision, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);

  transaction->state = RV_STATE_RUNNING;
  return rv_decisions_put (project, transaction, decision, error) &&
         rv_transactions_save (project, transaction, error);
}

static gboolean
try_decision (RvReview *review, const RvActor *actor, const char *action, const char *comment,
              Manner manner, GError **error)
{
  g_autoptr (RvBatch) batch = rv_review_begin (review, error);
  g_autoptr (RvDecision) decision = NULL;
  g_autoptr (GError) refusal = NULL;
  const RvAction *chosen;

  if (batch == NULL)
    return FALSE;

  /* Whoever is refused must see the issue that was the cause, even if it has only now come up. */
  chosen = admit (review, actor->source, action, &refusal);
  if (chosen == NULL)
    {
      if (!g_error_matches (refusal, RV_ERROR, RV_ERROR_REFUSED) || rv_batch_commit (batch, error))
        g_propagate_error (error, g_steal_pointer (&refusal));
      return FALSE;
    }

  decision = write_decision (review, actor, chosen, comment, error);
  if (manner == MANNER_DEFERRED)
    return decision != NULL && defer (review, decision, error) && rv_batch_commit (batch, error);
  return decision != NULL &&
         (actor->source == RV_SOURCE_PERSON
              ? carry_out (review, decision, chosen, error)
              : submit (review, actor, decision, manner == MANNER_UNSURE, error)) &&
         rv_batch_commit (batch, error);
}

static gboolean
decide (RvReview *review, const RvActor *actor, const char *action, const char *comment,
        Manner manner, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gint64 visit;

  g_return_val_if_fail (review != NULL, FALSE);
  g_return_val_if_fail (actor != NULL && action != NULL, FALSE);

  visit = rv_review_get_transaction (review)->visit;
  while (!try_decision (review, actor, action, comment, manner, &cause))
    if (!rv_review_prepare_retry (review, &cause, error))
      return FALSE;

  if (actor->source == RV_SOURCE_PERSON && manner != MANNER_DEFERRED)
    rv_overturning_note_decision (review, visit);
  return TRUE;
}

gboolean
rv_gate_submit (RvReview *review, const RvActor *actor, const char *action, const char *comment,
                gboolean unsure, GError **error)
{
  return decide (review, actor, action, comment, unsure ? MANNER_UNSURE : MANNER_SURE, error);
}

gboolean
rv_gate_decide (RvReview *review, const RvActor *actor, const char *action, const char *comment,
                GError **error)
{
  return rv_gate_submit (review, actor, action, comment, FALSE, error);
}

gboolean
rv_gate_finish_pending (RvReview *review, const RvDecision *decision, GError **error)
{
  const RvAction *action = admit (review, RV_SOURCE_AGENT, decision->action, error);

  return action != NULL && carry_out (review, decision, action, error);
}

gboolean
rv_gate_defer (RvReview *review, const RvActor *actor, const char *action, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  gint64 id = rv_review_get_transaction (review)->id;

  /* Without the lease the decision is stored all the same, and only cannot be taken back. */
  rv_project_take_lease (project, id);
  if (decide (review, actor, action, NULL, MANNER_DEFERRED, error))
    return TRUE;

  rv_project_drop_lease (project, id);
  return FALSE;
}

/* It has RV_DECISION_NONE if there is none. */
static RvDecision *
read_deferred (RvReview *review, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);

  return transaction->state == RV_STATE_RUNNING && transaction->step->type == RV_STEP_HUMAN
             ? rv_decisions_get (rv_review_get_project (review), transaction->visit, error)
             : rv_decision_from_json (NULL);
}

static gboolean
withdraw (RvReview *review, const RvActor *actor, RvMessage *message, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  RvTransaction *transaction = rv_review_get_transaction (review);

  transaction->state = RV_STATE_WAITING_FOR_PERSON;
  return rv_decisions_remove (project, transaction->visit, error) &&
         rv_record_activity (project, transaction, actor, RV_ACTIVITY_STEP,
                             rv_message_ref (message), NULL, error) &&
         rv_transactions_save (project, transaction, error);
}

gboolean
rv_gate_take_back (RvReview *review, const RvActor *actor, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  g_autoptr (RvBatch) batch = rv_project_begin (project, error);
  g_autoptr (RvDecision) decision =
      batch != NULL && rv_review_reload (review, error) ? read_deferred (review, error) : NULL;
  g_autoptr (RvMessage) message = NULL;
  gboolean done;

  if (decision == NULL)
    return FALSE;

  message = rv_message_new (RV_MESSAGE_TOOK_BACK, RV_ARG_TEXT (decision->action_title));
  done = decision->standing == RV_DECISION_PENDING
             ? withdraw (review, actor, message, error) && rv_batch_commit (batch, error)
             : rv_fail (error, RV_ERROR_REFUSED, _ ("The transaction has already moved on."));
  rv_project_drop_lease (project, rv_review_get_transaction (review)->id);
  return done;
}

/* A lease does not show that a person has decided, because an agent still has its own when its
 * decision reaches a person's step. So there must also be a pending decision. */
gboolean
rv_gate_is_deferred (RvReview *review)
{
  g_autoptr (RvDecision) decision = read_deferred (review, NULL);

  return decision != NULL && decision->standing == RV_DECISION_PENDING &&
         rv_project_is_leased (rv_review_get_project (review),
                               rv_review_get_transaction (review)->id);
}

gboolean
rv_gate_finish_deferred (RvReview *review, gboolean *held, GError **error)
{
  RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (RvDecision) decision = read_deferred (review, error);
  g_autoptr (GError) refusal = NULL;
  const RvAction *action;

  *held = FALSE;
  if (decision == NULL || decision->standing != RV_DECISION_PENDING)
    return decision != NULL;

  *held = rv_gate_is_deferred (review);
  if (*held)
    return TRUE;

  transaction->state = RV_STATE_WAITING_FOR_PERSON;
  action = admit (review, RV_SOURCE_PERSON, decision->action, &refusal);
  if (action != NULL)
    return carry_out (review, decision, action, error);
  if (g_error_matches (refusal, RV_ERROR, RV_ERROR_REFUSED))
    {
      g_autoptr (RvMessage) message = rv_message_new_text (refusal->message);

      return withdraw (review, NULL, message, error);
    }

  g_propagate_error (error, g_steal_pointer (&refusal));
  return FALSE;
}
