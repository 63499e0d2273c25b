/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-audit.h"

#include <glib/gi18n.h>

#include "agent/rv-conversation.h"
#include "agent/rv-pre-checks.h"
#include "agent/rv-tool-handlers.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

#define MAX_FEEDBACK 4000
#define PASS_MARK 0.5

#define TIMEOUT_MS 8000
#define MAX_TIMEOUT_MS 60000
#define LOCAL_TIMEOUT_MS 300000

static const char *const criteria[] = { "groundedness", "relevance", "tool_correctness", "policy" };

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
  g_autofree char *feedback =
      rv_text_shorten (rv_json_string (arguments, "feedback"), MAX_FEEDBACK);
  JsonObject *scores;
  JsonArray *failed;

  for (gsize i = 0; i < G_N_ELEMENTS (criteria); i++)
    if (!check_score (arguments, criteria[i], error))
      return FALSE;
  if (!check_score (arguments, "confidence", error))
    return FALSE;

  json_object_set_string_member (context->verdict, "verdict",
                                 rv_json_string (arguments, "verdict"));
  json_object_set_double_member (context->verdict, "confidence",
                                 rv_json_double (arguments, "confidence", 0));
  json_object_set_string_member (context->verdict, "feedback", feedback);
  scores = rv_json_add_object (context->verdict, "scores");
  failed = rv_json_add_array (context->verdict, "failed_criteria");
  for (gsize i = 0; i < G_N_ELEMENTS (criteria); i++)
    {
      json_object_set_double_member (scores, criteria[i],
                                     rv_json_double (arguments, criteria[i], 0));
      if (rv_json_double (arguments, criteria[i], 0) < PASS_MARK)
        json_array_add_string_element (failed, criteria[i]);
    }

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
         (g_strcmp0 (rv_json_string (work->decision, "action"), "accept") == 0 &&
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
             JsonArray *failed_checks)
{
  /* Criteria and instructions may turn on any value. */
  g_autofree char *description = rv_agent_work_describe (
      work, model == NULL || !model->guided ||
                !rv_text_is_blank (rv_json_string (settings, "criteria")) ||
                !rv_text_is_blank (rv_step_get_string (work->step, "instructions")));
  GString *text = g_string_new (NULL);

  if (!rv_text_is_blank (rv_json_string (settings, "criteria")))
    g_string_append_printf (text, "# Review criteria\n%s\n\n",
                            rv_json_string (settings, "criteria"));
  g_string_append (text, description);

  for (guint i = 0; i < rv_json_length (failed_checks); i++)
    g_string_append_printf (text, "%s- %s\n",
                            i == 0 ? "\n# Faults that the app has found in the decision\n" : "",
                            rv_json_string (rv_json_object_at (failed_checks, i), "message"));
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

/* The model has one turn: the audit is on the way of every decision, and its time is short. */
static gboolean
ask_model (const RvAgentWork *work, JsonObject *settings, JsonObject *audit,
           GCancellable *cancellable, GError **error)
{
  const char *own = rv_json_string (settings, "model");
  const char *name = own != NULL ? own : rv_step_get_string (work->step, "model");
  g_autoptr (RvModel) model = rv_models_find (name, NULL);
  g_autofree char *brief =
      write_brief (work, settings, model, rv_json_array (audit, "failed_checks"));
  gboolean expects_model = name != NULL || model != NULL ||
                           g_strcmp0 (rv_json_string (settings, "mode"), "report_only") != 0;
  RvToolContext context = { work->review, .role = RV_TOOL_ROLE_AUDITOR, .verdict = audit };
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

  rv_json_put_string (audit, "model", rv_json_string (run, "model"));
  rv_json_put_string (audit, "reasoning", rv_json_string (turn, "reasoning"));
  json_object_set_int_member (audit, "latency_ms",
                              (gint64) (1000 * rv_json_double (run, "seconds", 0)));
  json_object_set_int_member (audit, "input_tokens", rv_json_int (run, "input_tokens", 0));
  json_object_set_int_member (audit, "output_tokens", rv_json_int (run, "output_tokens", 0));

  if (!context.decided)
    {
      json_object_set_string_member (audit, "verdict", "broken");
      json_object_set_string_member (audit, "breakage", explain_breakage (run, turn));
    }
  return TRUE;
}

JsonObject *
rv_audit_run (const RvAgentWork *work, JsonObject *settings, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (JsonObject) audit = json_object_new ();
  gboolean asks = !work->is_page_check &&
                  (g_strcmp0 (rv_json_string (settings, "when"), "risky") != 0 || is_risky (work));
  const char *verdict;

  json_object_set_string_member (audit, "verdict", "passed");
  json_object_set_string_member (audit, "scope", asks ? "model" : "pre_checks");
  json_object_set_array_member (audit, "failed_checks", rv_pre_checks_run (work));
  if (asks && !ask_model (work, settings, audit, cancellable, error))
    return NULL;

  /* A known fault outweighs a pass, and a model's silence too. */
  verdict = rv_json_string (audit, "verdict");
  if (!g_str_equal (verdict, "blocked") &&
      rv_json_length (rv_json_array (audit, "failed_checks")) +
              rv_json_length (rv_json_array (audit, "failed_criteria")) >
          0)
    json_object_set_string_member (audit, "verdict", "revised");
  return g_steal_pointer (&audit);
}
