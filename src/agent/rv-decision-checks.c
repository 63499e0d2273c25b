/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-decision-checks.h"

#include <glib/gi18n.h>

#include "agent/rv-audit.h"
#include "agent/rv-second-review.h"
#include "core/rv-comment-language.h"
#include "core/rv-debug.h"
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
  return rv_decisions_put (rv_review_get_project (work->review),
                           rv_review_get_transaction (work->review), work->decision, error);
}

/* Fails if the outside agent's key was revoked, which is the only way for a claim to end while its
 * decision is being checked. */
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

/* Opens a batch, unless a person has taken over or revoked the key while a checker was thinking. */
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
log_result (const RvAgentWork *work, RvActivityKind kind, RvMessage *message, GError **error)
{
  return rv_record_activity (rv_review_get_project (work->review),
                             rv_review_get_transaction (work->review), NULL, kind,
                             rv_message_ref (message), NULL, error);
}

/* Undoes the lessons written on this visit, since the document may have talked the agent into them.
 */
static gboolean
forget_lessons (const RvAgentWork *work, GError **error)
{
  return rv_lessons_undo (rv_review_get_project (work->review),
                          rv_review_get_transaction (work->review), error);
}

/* Returns the decision to the agent, which reads @lead and @reason. A person reads @note. */
static gboolean
send_back (const RvAgentWork *work, RvChecker by, const char *note, const char *lead,
           const char *reason, GError **error)
{
  g_autofree char *feedback = g_strdup_printf (
      "Not yet. %s\n%s\nMend what is wrong, then call decide again.", lead, reason);
  g_autoptr (JsonObject) turn = json_object_new ();
  RvProject *project = rv_review_get_project (work->review);
  gint64 run = work->decision->run;

  rv_debug (RV_LOG_AGENT, "Transaction %" G_GINT64_FORMAT ": attempt %d goes back to the agent",
            rv_review_get_transaction (work->review)->id, work->decision->attempt);
  work->decision->standing = RV_DECISION_RETURNED;
  work->decision->returned_by = by;
  rv_text_replace (&work->decision->feedback, feedback);
  json_object_set_string_member (turn, "note", note);

  /* An outside agent has no run, and its claim must not lapse for the time that the checks took. */
  return save (work, error) && (run != 0 ? rv_runs_add_turn (project, run, turn, error)
                                         : rv_claims_renew (project, work->visit, error));
}

static char *
describe_faults (const RvAuditAttempt *audit)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < audit->failed_checks->len; i++)
    g_string_append_printf (text, "%s ",
                            g_array_index (audit->failed_checks, RvFailedCheck, i).message);
  if (audit->feedback != NULL)
    g_string_append (text, audit->feedback);
  else if (text->len == 0 && audit->breakage != NULL)
    g_string_append (text, audit->breakage);
  return g_strstrip (g_string_free (text, FALSE));
}

static RvMessage *
describe_audit (const RvAuditAttempt *audit, const char *faults)
{
  if (audit->verdict == RV_VERDICT_PASSED)
    return rv_message_new (audit->scope == RV_AUDIT_SCOPE_MODEL ? RV_MESSAGE_AUDIT_PASSED
                                                                : RV_MESSAGE_PRE_CHECKS_PASSED);
  if (audit->verdict == RV_VERDICT_REVISED)
    return rv_message_new (RV_MESSAGE_AUDIT_REVISED, RV_ARG_TEXT (faults));
  return rv_message_new (audit->verdict == RV_VERDICT_BLOCKED ? RV_MESSAGE_AUDIT_BLOCKED
                                                              : RV_MESSAGE_AUDIT_BROKEN,
                         RV_ARG_TEXT (faults));
}

/* How many rewrites the Auditor has asked for in a row. A pass, after which the second review may
 * send the work back, starts the count anew. */
static guint
count_rewrites (const RvAudit *audit)
{
  guint count = 0;

  for (guint i = audit != NULL ? audit->attempts->len : 0;
       i-- > 0 && ((RvAuditAttempt *) audit->attempts->pdata[i])->verdict == RV_VERDICT_REVISED;)
    count++;
  return count;
}

/* Takes @attempt. */
static void
add_attempt (const RvAgentWork *work, RvAuditMode mode, RvAuditAttempt *attempt)
{
  if (work->decision->audit == NULL)
    work->decision->audit = rv_audit_new (mode, work->given);

  work->decision->audit->mode = mode;
  g_ptr_array_add (work->decision->audit->attempts, attempt);
}

static gboolean
block (const RvAgentWork *work, JsonObject *settings, RvMessage *reason, GError **error)
{
  gboolean has_left = rv_record_was_exported (rv_review_get_project (work->review),
                                              rv_review_get_transaction (work->review)->id);
  const RvConfig *config = rv_review_get_transaction (work->review)->config;
  const char *fallback = rv_json_string (settings, "fallback_message");
  g_autoptr (GString) comment = g_string_new (NULL);

  if (!has (settings, "on_failure", "silent"))
    g_string_append (
        comment,
        rv_text_is_blank (fallback)
            ? rv_comment_gettext (
                  config, "The agent’s decision did not pass its audit, so it does not count.")
            : fallback);
  if (has_left)
    g_string_append_printf (
        comment, "%s%s", comment->len > 0 ? " " : "",
        rv_comment_gettext (
            config, "This transaction was exported before, which a block cannot take back."));

  rv_text_replace (&work->decision->comment, comment->str);
  return save (work, error) && forget_lessons (work, error) &&
         (has_left || has (settings, "on_failure", "person")
              ? rv_route_fail_to_person
              : rv_route_fail) (work->review, rv_message_ref (reason), error);
}

static gboolean
audit (const RvAgentWork *work, JsonObject *settings, GCancellable *cancellable, GError **error)
{
  g_autoptr (RvAuditAttempt) attempt = rv_audit_run (work, settings, cancellable, error);
  g_autoptr (RvBatch) batch = attempt != NULL ? begin (work, error) : NULL;
  g_autoptr (RvMessage) message = NULL;
  g_autofree char *faults = NULL;
  guint n_rewrites = count_rewrites (work->decision->audit);
  RvAuditMode mode = rv_audit_mode_read (settings);
  RvVerdict verdict;
  gboolean done;

  if (batch == NULL)
    return FALSE;

  verdict = attempt->verdict;
  faults = describe_faults (attempt);
  message = describe_audit (attempt, faults);
  add_attempt (work, mode, g_steal_pointer (&attempt));
  if (!log_result (work, RV_ACTIVITY_AUDIT, message, error) ||
      (verdict == RV_VERDICT_BLOCKED && !forget_lessons (work, error)))
    return FALSE;

  if (mode == RV_AUDIT_MODE_REPORT_ONLY || verdict == RV_VERDICT_PASSED ||
      (verdict == RV_VERDICT_BROKEN && has (settings, "on_break", "stand")))
    done = save (work, error);
  else if (verdict == RV_VERDICT_REVISED &&
           n_rewrites < rv_json_int (settings, "rewrite_attempts", 0))
    done = send_back (work, RV_CHECKER_AUDITOR, rv_message_get_text (message),
                      "The Auditor found fault with your decision:", faults, error);
  else
    done = block (work, settings, message, error);
  return done && rv_batch_commit (batch, error);
}

/* @opening, which is nullable, is put in front of the decision's comment. */
static void
set_review_status (RvDecision *decision, RvReviewStatus status, const char *opening)
{
  g_autofree char *comment = g_strjoin (" ", opening, decision->comment, NULL);

  decision->second_review->status = status;
  if (opening != NULL)
    rv_text_replace (&decision->comment, comment);
}

static gboolean
announce_review (const RvAgentWork *work, GError **error)
{
  g_autoptr (RvBatch) batch = begin (work, error);

  if (batch == NULL)
    return FALSE;

  if (work->decision->second_review == NULL)
    work->decision->second_review =
        rv_second_review_new (rv_json_string (rv_reviewer_card_get (work->step), "title"));
  set_review_status (work->decision, RV_REVIEW_STATUS_UNDER_REVIEW, NULL);
  return save (work, error) && rv_batch_commit (batch, error);
}

static RvMessage *
describe_round (const RvReviewRound *round)
{
  if (round->verdict == RV_ROUND_VERDICT_NONE)
    return rv_message_new (RV_MESSAGE_REVIEW_WITHOUT_RESULT, RV_ARG_TEXT (round->problem));
  return rv_message_new (round->verdict == RV_ROUND_VERDICT_APPROVE ? RV_MESSAGE_REVIEW_APPROVED
                                                                    : RV_MESSAGE_REVIEW_SENT_BACK,
                         RV_ARG_TEXT (round->reason));
}

/* Takes @round. Work that was sent back once stays so unless a later round approves it. */
static void
add_round (const RvConfig *config, RvDecision *decision, RvReviewRound *round)
{
  g_ptr_array_add (decision->second_review->rounds, round);
  decision->second_review->attempt = decision->attempt;

  if (round->verdict == RV_ROUND_VERDICT_APPROVE)
    set_review_status (decision, RV_REVIEW_STATUS_REVIEWED, NULL);
  else if (decision->second_review->rounds->len > 1)
    set_review_status (decision, RV_REVIEW_STATUS_SENT_BACK,
                       rv_comment_gettext (config, "Sent back by its reviewer:"));
  else if (round->verdict == RV_ROUND_VERDICT_SEND_BACK)
    set_review_status (decision, RV_REVIEW_STATUS_SENT_BACK, NULL);
  else
    set_review_status (decision, RV_REVIEW_STATUS_NOT_REVIEWED,
                       rv_comment_gettext (config, "Not reviewed:"));
}

/* The agent gets one chance to mend its work. After that the step fails, if the project says so. */
static gboolean
heed_sending_back (const RvAgentWork *work, RvMessage *message, GError **error)
{
  GPtrArray *rounds = work->decision->second_review->rounds;
  JsonObject *settings =
      rv_json_object (rv_review_get_transaction (work->review)->config->settings, "second_review");

  if (rounds->len == 1)
    return send_back (
        work, RV_CHECKER_SECOND_REVIEW, rv_message_get_text (message),
        "A reviewer sent your work back:", ((RvReviewRound *) rounds->pdata[0])->reason, error);
  return !rv_json_boolean (settings, "halt", TRUE) ||
         (forget_lessons (work, error) &&
          rv_route_fail (work->review, rv_message_ref (message), error));
}

static gboolean
review_again (const RvAgentWork *work, GCancellable *cancellable, GError **error)
{
  g_autoptr (RvReviewRound) round = rv_second_review_run (work, cancellable, error);
  g_autoptr (RvBatch) batch = round != NULL ? begin (work, error) : NULL;
  g_autoptr (RvMessage) message = NULL;
  RvReviewStatus status;

  if (batch == NULL)
    return FALSE;

  message = describe_round (round);
  add_round (rv_review_get_transaction (work->review)->config, work->decision,
             g_steal_pointer (&round));
  status = work->decision->second_review->status;
  rv_debug (RV_LOG_AGENT, "Transaction %" G_GINT64_FORMAT ": the second review of attempt %d is %s",
            rv_review_get_transaction (work->review)->id, work->decision->attempt,
            rv_review_status_to_string (status));

  return log_result (work, RV_ACTIVITY_SECOND_REVIEW, message, error) && save (work, error) &&
         (status != RV_REVIEW_STATUS_SENT_BACK || heed_sending_back (work, message, error)) &&
         rv_batch_commit (batch, error);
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
          send_back (work, RV_CHECKER_GATE, refusal->message,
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

/* Takes @message. */
static gboolean
hand_over (const RvAgentWork *work, RvMessage *message, GError **error)
{
  g_autoptr (RvMessage) reason = message;
  g_autoptr (RvBatch) batch = rv_review_begin (work->review, error);

  return batch != NULL && rv_review_check_visit (work->review, work->visit, error) &&
         forget_lessons (work, error) &&
         rv_route_fail_to_person (work->review, rv_message_ref (reason), error) &&
         rv_batch_commit (batch, error);
}

/* Without any model, Page check stands in for the agent, but nothing can stand in for the second
 * reviewer. */
static gboolean
approves_without_reviewer (const RvAgentWork *work)
{
  return work->is_page_check && !rv_step_is (work->step, "runner", "page_check") &&
         rv_decision_accepts (work->decision) && !rv_models_ever_existed ();
}

static gboolean
take_step (const RvAgentWork *work, const RvObserver *observer, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (JsonObject) settings = rv_workstation_get_auditor (work->step, error);

  if (settings == NULL || !rv_review_read_pages (work->review, error))
    return FALSE;
  if (rv_json_boolean (settings, "enabled", TRUE) && !rv_decision_is_audited (work->decision))
    return audit (work, settings, cancellable, error);
  if (!rv_second_review_is_due (work) || rv_decision_is_reviewed (work->decision))
    return let_count (work, error);
  if (approves_without_reviewer (work))
    return hand_over (work, rv_message_new (RV_MESSAGE_NO_REVIEWER), error);

  if (!announce_review (work, error))
    return FALSE;
  rv_observer_changed (observer, rv_review_get_transaction (work->review)->id);
  return review_again (work, cancellable, error);
}

/* Work that is too long for a checker's model goes to a person. Otherwise an outside agent could
 * escape a check by writing a lot. */
static gboolean
go_on (const RvAgentWork *work, const RvObserver *observer, GCancellable *cancellable,
       GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GError) revocation = NULL;

  if (check_key (work, &cause) && take_step (work, observer, cancellable, &cause))
    return TRUE;
  if (!check_key (work, &revocation))
    return hand_over (work,
                      g_error_matches (revocation, RV_ERROR, RV_ERROR_REFUSED)
                          ? rv_message_new (RV_MESSAGE_KEY_REVOKED)
                          : rv_message_new_text (revocation->message),
                      error);
  if (g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_CONTEXT))
    return hand_over (work, rv_message_new_text (cause->message), error);

  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

RvDecisionChecks
rv_decision_checks_run (RvReview *review, const RvObserver *observer, GCancellable *cancellable,
                        GError **error)
{
  gint64 visit;

  g_return_val_if_fail (review != NULL, RV_DECISION_CHECKS_ERROR);

  visit = rv_review_get_transaction (review)->visit;
  while (rv_review_check_visit (review, visit, NULL))
    {
      g_autoptr (RvAgentWork) work = rv_agent_work_read (review, error);

      if (work != NULL && work->decision->standing != RV_DECISION_PENDING)
        return RV_DECISION_CHECKS_AWAITS_AGENT;
      if (work == NULL || !go_on (work, observer, cancellable, error))
        return RV_DECISION_CHECKS_ERROR;
    }
  return RV_DECISION_CHECKS_OVER;
}
