/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-audit.h"

#include <glib/gi18n.h>

#include "agent/rv-conversation.h"
#include "agent/rv-pre-checks.h"
#include "agent/rv-tool-handlers.h"
#include "core/rv-debug.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

#define MAX_FEEDBACK 4000

#define TIMEOUT_MS 8000
#define MAX_TIMEOUT_MS 60000
#define LOCAL_TIMEOUT_MS 300000

static gboolean
check_score (JsonObject *arguments, const char *name, GError **error)
{
  double score = rv_json_double (arguments, name, -1);

  return (score >= 0 && score <= 1) ||
         rv_fail (error, RV_ERROR_INVALID, _ ("“%s” must be from 0 to 1."), name);
}

gboolean
rv_tool_submit_audit (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                      GError **error)
{
  RvAuditAttempt *audit = context->audit;

  for (RvCriterion criterion = 0; criterion < RV_N_CRITERIA; criterion++)
    if (!check_score (arguments, rv_criterion_to_string (criterion), error))
      return FALSE;
  if (!check_score (arguments, "confidence", error))
    return FALSE;

  audit->verdict = rv_verdict_from_string (rv_json_string (arguments, "verdict"));
  audit->has_scores = TRUE;
  for (RvCriterion criterion = 0; criterion < RV_N_CRITERIA; criterion++)
    audit->scores[criterion] = rv_json_double (arguments, rv_criterion_to_string (criterion), 0);
  audit->confidence = rv_json_double (arguments, "confidence", 0);
  g_free (audit->feedback);
  audit->feedback = rv_text_shorten (rv_json_string (arguments, "feedback"), MAX_FEEDBACK);

  context->decided = TRUE;
  result->answer = g_strdup ("Recorded.");
  result->sentence = g_strdup (_ ("Gave a verdict"));
  return TRUE;
}

static gboolean
is_risky (const RvAgentWork *work)
{
  for (guint i = 0; i < rv_json_length (work->actions); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (work->actions, i), "tool"), "decide") != 0)
      return TRUE;

  return rv_json_length (rv_json_array (work->step->settings, "catalogs")) > 0 ||
         (rv_decision_accepts (work->decision) &&
          rv_review_get_transaction (work->review)->issues->len > 0);
}

static double
get_timeout (JsonObject *settings, const RvModel *model)
{
  if (model != NULL && rv_model_is_local (model))
    return rv_json_double (settings, "timeout_ms", LOCAL_TIMEOUT_MS) / 1000;
  return MIN (rv_json_double (settings, "timeout_ms", TIMEOUT_MS), MAX_TIMEOUT_MS) / 1000;
}

static char *
write_brief (const RvAgentWork *work, JsonObject *settings, const RvModel *model,
             GArray *failed_checks)
{
  /* Criteria and instructions may refer to any value, so with either the model is shown all values.
   */
  g_autofree char *description = rv_agent_work_describe (
      work, model == NULL || !model->guided ||
                !rv_text_is_blank (rv_json_string (settings, "criteria")) ||
                !rv_text_is_blank (rv_step_get_string (work->step, "instructions")));
  GString *text = g_string_new (NULL);

  if (!rv_text_is_blank (rv_json_string (settings, "criteria")))
    g_string_append_printf (text, "# Review criteria\n%s\n\n",
                            rv_json_string (settings, "criteria"));
  g_string_append (text, description);

  for (guint i = 0; i < failed_checks->len; i++)
    g_string_append_printf (text, "%s- %s\n",
                            i == 0 ? "\n# Faults that the app has found in the decision\n" : "",
                            g_array_index (failed_checks, RvFailedCheck, i).message);
  return g_string_free (text, FALSE);
}

static const char *
explain_breakage (JsonObject *run, JsonObject *turn)
{
  JsonObject *action = rv_json_object_at (rv_json_array (turn, "actions"), 0);

  if (action != NULL)
    return rv_json_string (action, "sentence");
  return turn != NULL ? _ ("The model gave no verdict.") : rv_json_string (run, "ending_text");
}

/* The model gets a single turn, since every decision waits for its audit. */
static gboolean
ask_model (const RvAgentWork *work, JsonObject *settings, RvAuditAttempt *audit,
           GCancellable *cancellable, GError **error)
{
  const char *own = rv_json_string (settings, "model");
  const char *name = own != NULL ? own : rv_step_get_string (work->step, "model");
  g_autoptr (RvModel) model = rv_models_find (name, NULL);
  g_autofree char *brief = write_brief (work, settings, model, audit->failed_checks);
  gboolean expects_model =
      name != NULL || model != NULL || rv_audit_mode_read (settings) != RV_AUDIT_MODE_REPORT_ONLY;
  RvToolContext context = { work->review, .role = RV_TOOL_ROLE_AUDITOR, .audit = audit };
  RvConversation conversation = { .purpose = "auditor",
                                  .prompt = "audit",
                                  .max_turns = 1,
                                  .max_input_tokens = G_MAXINT,
                                  .max_seconds = get_timeout (settings, model),
                                  .keeps_reasoning =
                                      rv_step_get_boolean (work->step, "include_reasoning"),
                                  .is_required = work->is_by_outside_agent && expects_model,
                                  .context = &context };
  g_autoptr (JsonObject) run =
      rv_conversation_consult (conversation, name, brief, cancellable, error);
  JsonObject *turn = rv_json_object_at (rv_json_array (run, "turns"), 0);

  if (run == NULL)
    return FALSE;

  audit->model = g_strdup (rv_json_string (run, "model"));
  audit->reasoning = g_strdup (rv_json_string (turn, "reasoning"));
  audit->latency_ms = (gint64) (1000 * rv_json_double (run, "seconds", 0));
  audit->input_tokens = rv_json_int (run, "input_tokens", 0);
  audit->output_tokens = rv_json_int (run, "output_tokens", 0);

  if (!context.decided)
    {
      audit->verdict = RV_VERDICT_BROKEN;
      audit->breakage = g_strdup (explain_breakage (run, turn));
    }
  return TRUE;
}

static gboolean
has_fault (const RvAuditAttempt *audit)
{
  for (RvCriterion criterion = 0; criterion < RV_N_CRITERIA; criterion++)
    if (rv_audit_attempt_fails (audit, criterion))
      return TRUE;
  return audit->failed_checks->len > 0;
}

RvAuditAttempt *
rv_audit_run (const RvAgentWork *work, JsonObject *settings, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (RvAuditAttempt) audit = NULL;
  gboolean asks;

  g_return_val_if_fail (work != NULL && settings != NULL, NULL);

  asks = !work->is_page_check &&
         (g_strcmp0 (rv_json_string (settings, "when"), "risky") != 0 || is_risky (work));
  audit = rv_audit_attempt_new (asks ? RV_AUDIT_SCOPE_MODEL : RV_AUDIT_SCOPE_PRE_CHECKS,
                                rv_pre_checks_run (work));
  audit->attempt = work->decision->attempt;
  audit->action = g_strdup (work->decision->action);
  audit->action_title = g_strdup (work->decision->action_title);
  audit->comment = g_strdup (work->decision->comment);
  audit->verdict = RV_VERDICT_PASSED;
  if (asks && !ask_model (work, settings, audit, cancellable, error))
    return NULL;

  /* A known fault calls for a revision, even if the model passed the decision or gave no verdict.
   */
  if (audit->verdict != RV_VERDICT_BLOCKED && has_fault (audit))
    audit->verdict = RV_VERDICT_REVISED;

  rv_debug (RV_LOG_AGENT,
            "Transaction %" G_GINT64_FORMAT
            ": the audit of attempt %d is %s, with %u failed pre-checks",
            rv_review_get_transaction (work->review)->id, audit->attempt,
            rv_verdict_to_string (audit->verdict), audit->failed_checks->len);
  return g_steal_pointer (&audit);
}
