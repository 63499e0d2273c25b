/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-decision-checks.h"

#include <glib/gi18n.h>

#include "agent/rv-audit.h"
#include "agent/rv-second-review.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-reviewer-card.h"
#include "core/rv-text.h"
#include "llm/rv-llm.h"
#include "review/rv-gate.h"
#include "review/rv-route.h"
#include "store/rv-claims.h"
#include "store/rv-decisions.h"
#include "store/rv-lessons.h"
#include "store/rv-runs.h"
#include "store/rv-workstation.h"

static gboolean
has (JsonObject *object, const char *name, const char *value)
{
  return g_strcmp0 (rv_json_string (object, name), value) == 0;
}

static gboolean
save (const RvAgentWork *work, GError **error)
{
  return rv_decisions_put (rv_review_get_project (work->review), work->visit, work->decision,
                           error);
}

/* While a decision is being checked, nothing but revoking its key ends a claim. */
static gboolean
check_key (const RvAgentWork *work, GError **error)
{
  RvClaim claim;

  return !work->is_by_outside_agent ||
         (rv_claims_get (rv_review_get_project (work->review),
                         rv_review_get_transaction (work->review)->id, &claim, error) &&
          (claim.holder != 0 ||
           rv_fail (error, RV_ERROR_REFUSED,
                    _ ("The agent’s key was revoked before its decision counted."))));
}

/* While a checker was thinking, a person may have taken over or revoked the key. */
static RvBatch *
begin (const RvAgentWork *work, GError **error)
{
  g_autoptr (RvBatch) batch = rv_review_begin (work->review, error);

  return batch != NULL && rv_review_check_visit (work->review, work->visit, error) &&
                 check_key (work, error)
             ? g_steal_pointer (&batch)
             : NULL;
}

static gboolean
log_result (const RvAgentWork *work, RvActivityKind kind, const char *text, GError **error)
{
  return rv_record_activity (rv_review_get_project (work->review),
                             rv_review_get_transaction (work->review), NULL, kind,
                             rv_message_new_text (text), NULL, error);
}

/* A document can try to plant a lesson. */
static gboolean
forget_lessons (const RvAgentWork *work, GError **error)
{
  return rv_lessons_undo (rv_review_get_project (work->review),
                          rv_review_get_transaction (work->review), error);
}

/* @by is "auditor", "second_review" or "gate". The note is for a person, the lead for the agent. */
static gboolean
send_back (const RvAgentWork *work, const char *by, const char *note, const char *lead,
           const char *reason, GError **error)
{
  g_autofree char *feedback = g_strdup_printf (
      "Not yet. %s\n%s\nMend what is wrong, then call decide again.", lead, reason);
  g_autoptr (JsonObject) turn = json_object_new ();
  RvProject *project = rv_review_get_project (work->review);
  gint64 run = rv_json_int (work->decision, "run", 0);

  json_object_set_string_member (work->decision, "standing", "returned");
  json_object_set_string_member (work->decision, "returned_by", by);
  json_object_set_string_member (work->decision, "feedback", feedback);
  json_object_set_string_member (turn, "note", note);

  /* An outside agent has no run, and its claim must not lapse for the time that the checks took. */
  return save (work, error) && (run != 0 ? rv_runs_add_turn (project, run, turn, error)
                                         : rv_claims_renew (project, work->visit, error));
}

static char *
describe_faults (JsonObject *audit)
{
  JsonArray *failed = rv_json_array (audit, "failed_checks");
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < rv_json_length (failed); i++)
    g_string_append_printf (text, "%s ", rv_json_string (rv_json_object_at (failed, i), "message"));
  if (rv_json_string (audit, "feedback") != NULL)
    g_string_append (text, rv_json_string (audit, "feedback"));
  else if (text->len == 0 && rv_json_string (audit, "breakage") != NULL)
    g_string_append (text, rv_json_string (audit, "breakage"));
  return g_strstrip (g_string_free (text, FALSE));
}

static char *
describe_audit (JsonObject *audit, const char *faults)
{
  if (has (audit, "verdict", "passed"))
    return g_strdup (has (audit, "scope", "model") ? _ ("The Auditor passed the decision.")
                                                   : _ ("The decision passed the pre-checks."));
  if (has (audit, "verdict", "revised"))
    return g_strdup_printf (_ ("The Auditor asked for a revision: %s"), faults);
  return g_strdup_printf (has (audit, "verdict", "blocked")
                              ? _ ("The Auditor blocked the decision: %s")
                              : _ ("The audit broke: %s"),
                          faults);
}

/* The decision's audit is the latest, with the list of all, each beside what it judged. Returns how
 * many rewrites have been asked for since the work last came back from a second review. */
static gint64
add_audit (const RvAgentWork *work, JsonObject *settings, JsonObject *latest)
{
  static const char *const judged[] = { "attempt", "action", "action_title", "comment" };
  JsonArray *earlier = rv_json_array (rv_json_object (work->decision, "audit"), "attempts");
  JsonArray *attempts = earlier != NULL ? json_array_ref (earlier) : json_array_new ();
  JsonObject *audit = rv_json_copy_object (latest);
  gint64 n_rewrites = 0;

  for (guint i = rv_json_length (attempts);
       i-- > 0 && has (rv_json_object_at (attempts, i), "verdict", "revised");)
    n_rewrites++;

  for (gsize i = 0; i < G_N_ELEMENTS (judged); i++)
    json_object_set_member (latest, judged[i], json_object_dup_member (work->decision, judged[i]));
  json_array_add_object_element (attempts, json_object_ref (latest));

  json_object_set_member (audit, "attempt", json_object_dup_member (work->decision, "attempt"));
  json_object_set_string_member (audit, "mode", rv_json_string (settings, "mode"));
  json_object_set_array_member (audit, "issues", json_array_ref (work->given));
  json_object_set_array_member (audit, "attempts", attempts);
  json_object_set_object_member (work->decision, "audit", audit);
  return n_rewrites;
}

static gboolean
block (const RvAgentWork *work, JsonObject *settings, const char *reason, GError **error)
{
  gboolean has_left = rv_record_was_exported (rv_review_get_project (work->review),
                                              rv_review_get_transaction (work->review)->id);
  const char *fallback = rv_json_string (settings, "fallback_message");
  g_autoptr (GString) comment = g_string_new (NULL);

  if (!has (settings, "on_failure", "silent"))
    g_string_append (comment,
                     rv_text_is_blank (fallback)
                         ? _ ("The agent’s decision did not pass its audit, so it does not count.")
                         : fallback);
  if (has_left)
    g_string_append_printf (
        comment, "%s%s", comment->len > 0 ? " " : "",
        _ ("This transaction was exported before, which a block cannot take back."));

  json_object_set_string_member (work->decision, "comment", comment->str);
  return save (work, error) && forget_lessons (work, error) &&
         (has_left || has (settings, "on_failure", "person")
              ? rv_route_fail_to_person
              : rv_route_fail) (work->review, rv_message_new_text (reason), error);
}

static gboolean
audit (const RvAgentWork *work, JsonObject *settings, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonObject) latest = rv_audit_run (work, settings, cancellable, error);
  g_autoptr (RvBatch) batch = latest != NULL ? begin (work, error) : NULL;
  g_autofree char *faults = NULL;
  g_autofree char *text = NULL;
  gint64 n_rewrites;
  gboolean done;

  if (batch == NULL)
    return FALSE;

  faults = describe_faults (latest);
  text = describe_audit (latest, faults);
  n_rewrites = add_audit (work, settings, latest);
  if (!log_result (work, RV_ACTIVITY_AUDIT, text, error) ||
      (has (latest, "verdict", "blocked") && !forget_lessons (work, error)))
    return FALSE;

  if (has (settings, "mode", "report_only") || has (latest, "verdict", "passed") ||
      (has (latest, "verdict", "broken") && has (settings, "on_break", "stand")))
    done = save (work, error);
  else if (has (latest, "verdict", "revised") &&
           n_rewrites < rv_json_int (settings, "rewrite_attempts", 0))
    done = send_back (work, "auditor", text, "The Auditor found fault with your decision:", faults,
                      error);
  else
    done = block (work, settings, text, error);
  return done && rv_batch_commit (batch, error);
}

static void
mark (const RvAgentWork *work, const char *status, const char *opening)
{
  g_autofree char *comment =
      g_strjoin (" ", opening, rv_json_string (work->decision, "comment"), NULL);

  json_object_set_string_member (rv_json_object (work->decision, "second_review"), "status",
                                 status);
  if (opening != NULL)
    json_object_set_string_member (work->decision, "comment", comment);
}

static gboolean
announce_review (const RvAgentWork *work, GError **error)
{
  g_autoptr (RvBatch) batch = begin (work, error);

  if (rv_json_object (work->decision, "second_review") == NULL)
    {
      JsonObject *review = rv_json_add_object (work->decision, "second_review");

      json_object_set_string_member (review, "title",
                                     rv_json_string (rv_reviewer_card_get (work->step), "title"));
      rv_json_add_array (review, "rounds");
    }

  mark (work, "under_review", NULL);
  return batch != NULL && save (work, error) && rv_batch_commit (batch, error);
}

static char *
describe_round (JsonObject *round)
{
  if (rv_json_string (round, "verdict") == NULL)
    return g_strdup_printf (_ ("The second review gave no result that counts. %s"),
                            rv_json_string (round, "problem"));
  return g_strdup_printf (has (round, "verdict", "approve")
                              ? _ ("The reviewer approved the work: %s")
                              : _ ("The reviewer sent the work back: %s"),
                          rv_json_string (round, "reason"));
}

static gboolean
review_again (const RvAgentWork *work, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonObject) round = rv_second_review_run (work, cancellable, error);
  g_autoptr (RvBatch) batch = round != NULL ? begin (work, error) : NULL;
  JsonObject *review = rv_json_object (work->decision, "second_review");
  JsonObject *workflow =
      rv_json_object (rv_review_get_transaction (work->review)->config->settings, "second_review");
  gboolean is_first = rv_json_length (rv_json_array (review, "rounds")) == 0;
  g_autofree char *text = NULL;

  if (batch == NULL)
    return FALSE;

  text = describe_round (round);
  json_object_set_member (review, "attempt", json_object_dup_member (work->decision, "attempt"));
  json_object_set_member (round, "comment", json_object_dup_member (work->decision, "comment"));
  json_array_add_object_element (rv_json_array (review, "rounds"), json_object_ref (round));

  if (has (round, "verdict", "approve"))
    mark (work, "reviewed", NULL);
  else if (!is_first)
    mark (work, "sent_back", _ ("Sent back by its reviewer:"));
  else if (has (round, "verdict", "send_back"))
    mark (work, "sent_back", NULL);
  else
    mark (work, "not_reviewed", _ ("Not reviewed:"));

  if (!log_result (work, RV_ACTIVITY_SECOND_REVIEW, text, error) || !save (work, error))
    return FALSE;

  if (has (review, "status", "sent_back") &&
      !(is_first ? send_back (work, "second_review", text, "A reviewer sent your work back:",
                              rv_json_string (round, "reason"), error)
                 : !rv_json_boolean (workflow, "halt", TRUE) ||
                       (forget_lessons (work, error) &&
                        rv_route_fail (work->review, rv_message_new_text (text), error))))
    return FALSE;
  return rv_batch_commit (batch, error);
}

static gboolean
try_counting (const RvAgentWork *work, GError **error)
{
  g_autoptr (RvBatch) batch = begin (work, error);
  g_autoptr (GError) refusal = NULL;

  if (batch == NULL || !rv_route_resume (work->review, error))
    return FALSE;

  if (!rv_gate_finish_pending (work->review, work->decision, &refusal) &&
      !g_error_matches (refusal, RV_ERROR, RV_ERROR_REFUSED))
    {
      g_propagate_error (error, g_steal_pointer (&refusal));
      return FALSE;
    }

  return (refusal == NULL ||
          send_back (work, "gate", refusal->message,
                     "Things have changed meanwhile:", refusal->message, error)) &&
         rv_batch_commit (batch, error);
}

static gboolean
let_count (const RvAgentWork *work, GError **error)
{
  g_autoptr (GError) cause = NULL;

  while (!try_counting (work, &cause))
    if (!rv_review_prepare_retry (work->review, &cause, error))
      return FALSE;
  return TRUE;
}

static gboolean
has_judged (const RvAgentWork *work, const char *checker)
{
  return rv_json_int (rv_json_object (work->decision, checker), "attempt", 0) ==
         rv_json_int (work->decision, "attempt", 0);
}

static gboolean
hand_over (const RvAgentWork *work, const char *reason, GError **error)
{
  g_autoptr (RvBatch) batch = rv_review_begin (work->review, error);

  return batch != NULL && rv_review_check_visit (work->review, work->visit, error) &&
         forget_lessons (work, error) &&
         rv_route_fail_to_person (work->review, rv_message_new_text (reason), error) &&
         rv_batch_commit (batch, error);
}

/* Page check stands in for the agent, but nothing does for its reviewer. */
static gboolean
approves_without_reviewer (const RvAgentWork *work)
{
  return work->is_page_check && !rv_step_is (work->step, "runner", "page_check") &&
         has (work->decision, "action", "accept") && !rv_models_ever_existed ();
}

static gboolean
take_step (const RvAgentWork *work, const RvObserver *observer, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (JsonObject) settings = rv_workstation_get_auditor (work->step, error);

  if (settings == NULL || !rv_review_read_pages (work->review, error))
    return FALSE;
  if (rv_json_boolean (settings, "enabled", TRUE) && !has_judged (work, "audit"))
    return audit (work, settings, cancellable, error);
  if (!rv_second_review_is_due (work) || has_judged (work, "second_review"))
    return let_count (work, error);
  if (approves_without_reviewer (work))
    return hand_over (
        work, _ ("The step asks for a second review, and no model is set up to give it."), error);

  if (!announce_review (work, error))
    return FALSE;
  rv_observer_changed (observer, rv_review_get_transaction (work->review)->id);
  return review_again (work, cancellable, error);
}

/* An outside agent chooses how long its work is, so length must be no way past a check. */
static gboolean
go_on (const RvAgentWork *work, const RvObserver *observer, GCancellable *cancellable,
       GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GError) revocation = NULL;

  if (check_key (work, &cause) && take_step (work, observer, cancellable, &cause))
    return TRUE;
  if (!check_key (work, &revocation))
    return hand_over (work, revocation->message, error);
  if (g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_CONTEXT))
    return hand_over (work, cause->message, error);

  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

RvDecisionChecks
rv_decision_checks_run (RvReview *review, const RvObserver *observer, GCancellable *cancellable,
                        GError **error)
{
  gint64 visit = rv_review_get_transaction (review)->visit;

  while (rv_review_check_visit (review, visit, NULL))
    {
      g_autoptr (RvAgentWork) work = rv_agent_work_read (review, error);

      if (work != NULL && !rv_decision_stands_as (work->decision, "pending"))
        return RV_DECISION_CHECKS_AWAITS_AGENT;
      if (work == NULL || !go_on (work, observer, cancellable, error))
        return RV_DECISION_CHECKS_ERROR;
    }
  return RV_DECISION_CHECKS_OVER;
}
