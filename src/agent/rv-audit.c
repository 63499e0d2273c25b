/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-audit.h"

#include <glib/gi18n.h>

#include "agent/rv-audit-questions.h"
#include "agent/rv-audit-values.h"
#include "agent/rv-conversation.h"
#include "agent/rv-pre-checks.h"
#include "agent/rv-tool-handlers.h"
#include "core/rv-comment-language.h"
#include "core/rv-debug.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

#define MAX_FEEDBACK 4000
#define UNEXAMINED_CONFIDENCE 0.5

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
  if (rv_json_array (arguments, "answers") != NULL)
    json_object_set_member (context->answer, "answers",
                            json_object_dup_member (arguments, "answers"));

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

static RvAuditExam
get_exam (const RvModel *model)
{
  static const RvAuditExam exams[] = {
    [RV_QUALIFICATION_UNEXAMINED] = RV_AUDIT_EXAM_NOT_TAKEN,
    [RV_QUALIFICATION_FAILED] = RV_AUDIT_EXAM_FAILED,
    [RV_QUALIFICATION_PASSED] = RV_AUDIT_EXAM_PASSED,
    [RV_QUALIFICATION_OVERTURNED] = RV_AUDIT_EXAM_OVERTURNED,
  };

  return model != NULL ? exams[model->marks[RV_DUTY_AUDITOR].qualification] : RV_AUDIT_EXAM_NONE;
}

static char *
write_brief (const RvAuditQuestions *questions, JsonObject *settings)
{
  g_autofree char *description = rv_agent_work_describe (questions->work);
  GString *text = g_string_new (NULL);

  if (!rv_text_is_blank (rv_json_string (settings, "criteria")))
    g_string_append_printf (text, "# Review criteria\n%s\n\n",
                            rv_json_string (settings, "criteria"));
  g_string_append (text, description);
  rv_audit_questions_write (questions, text);
  g_string_append_printf (
      text, "\nWrite the feedback in %s.\n",
      rv_comment_language_get_name (rv_review_get_transaction (questions->work->review)->config));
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

static RvQuestion *
guide (const RvConversation *conversation, GError **error)
{
  g_autoptr (GError) cause = NULL;
  RvQuestion *question =
      rv_audit_questions_put_next (conversation->guide_data, conversation->context, &cause);

  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    conversation->context->decided = question == NULL;
  return question;
}

/* A model that calls tools may leave its answers out. It must give all or none, since they are
 * matched by their order. */
static void
take_listed_answers (GPtrArray *items, JsonArray *answers)
{
  for (guint i = 0; rv_json_length (answers) == items->len && i < items->len; i++)
    rv_audit_item_answer (items->pdata[i],
                          rv_json_node_string (json_array_get_element (answers, i)));
}

static void
keep_answers (RvAuditAttempt *audit, GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      const RvAuditItem *item = items->pdata[i];

      if (rv_audit_item_get_answer (item) == NULL)
        continue;

      g_array_append_vals (audit->answers,
                           &(RvAuditAnswer){ item->criterion, g_strdup (item->title),
                                             g_strdup (item->quote),
                                             g_strdup (rv_audit_item_get_answer (item)),
                                             g_strdup (rv_audit_item_get_objection (item)) },
                           1);
      if (item->blocks && rv_audit_item_get_objection (item) != NULL)
        audit->verdict = RV_VERDICT_BLOCKED;
    }
}

/* One objection fails a criterion. How many answers agree only tells by how much. */
static double
score (const RvAuditAttempt *audit, RvCriterion criterion)
{
  guint n_asked = 0;
  guint n_agreeing = 0;

  for (guint i = 0; i < audit->answers->len; i++)
    {
      const RvAuditAnswer *answer = &g_array_index (audit->answers, RvAuditAnswer, i);

      n_asked += answer->criterion == criterion;
      n_agreeing += answer->criterion == criterion && answer->objection == NULL;
    }
  return n_agreeing == n_asked ? 1 : 0.5 * n_agreeing / n_asked;
}

/* A guided model's verdict is as sure as its answers were right in the exam. */
static void
give_full_marks (RvAuditAttempt *audit, const RvModel *model)
{
  const RvMarks *marks = &model->marks[RV_DUTY_AUDITOR];

  audit->has_scores = TRUE;
  audit->confidence =
      marks->n_asked > 0 ? (double) marks->n_right / marks->n_asked : UNEXAMINED_CONFIDENCE;
  for (RvCriterion criterion = 0; criterion < RV_N_CRITERIA; criterion++)
    audit->scores[criterion] = 1;
}

/* What the answers object to counts even if the model passed the decision, or broke off. */
static void
weigh_answers (RvAuditAttempt *audit, const RvAuditQuestions *questions, JsonArray *listed)
{
  g_autoptr (GPtrArray) items = rv_audit_questions_list (questions);
  g_autofree char *objections = NULL;
  g_autofree char *feedback = NULL;

  take_listed_answers (items, listed);
  keep_answers (audit, items);
  objections = rv_audit_questions_join_objections (questions);
  if (objections == NULL)
    return;

  for (RvCriterion criterion = 0; criterion < RV_N_CRITERIA; criterion++)
    audit->scores[criterion] = MIN (audit->scores[criterion], score (audit, criterion));
  if (audit->verdict != RV_VERDICT_BLOCKED)
    audit->verdict = RV_VERDICT_REVISED;

  feedback = g_strjoin (" ", objections, audit->feedback, NULL);
  g_free (audit->feedback);
  audit->feedback = rv_text_shorten (feedback, MAX_FEEDBACK);
}

static void
keep_usage (RvAuditAttempt *audit, JsonObject *run, JsonObject *turn)
{
  audit->model = g_strdup (rv_json_string (run, "model"));
  audit->reasoning = g_strdup (rv_json_string (turn, "reasoning"));
  audit->latency_ms = (gint64) (1000 * rv_json_double (run, "seconds", 0));
  audit->input_tokens = rv_json_int (run, "input_tokens", 0);
  audit->output_tokens = rv_json_int (run, "output_tokens", 0);
}

static RvAuditQuestions *
write_questions (const RvAgentWork *work, JsonObject *settings, gboolean with_pictures)
{
  RvAuditQuestions *questions = rv_audit_questions_new (work);

  rv_audit_questions_add_rules (questions, rv_json_string (settings, "criteria"));
  rv_audit_values_ask_changes (work, with_pictures, questions->forms);
  return questions;
}

/* Every decision waits for its audit, so a model that calls tools gets a single turn, and a guided
 * one a single try at each form. @name is nullable, and @model is NULL if it is not found. */
static gboolean
ask_model (const RvAgentWork *work, JsonObject *settings, const char *name, const RvModel *model,
           RvAuditAttempt *audit, GCancellable *cancellable, GError **error)
{
  gboolean is_guided = model != NULL && model->guided;
  gboolean reads_images = model != NULL && model->reads_images;
  gboolean expects_model =
      name != NULL || model != NULL || rv_audit_mode_read (settings) != RV_AUDIT_MODE_REPORT_ONLY;
  g_autoptr (RvAuditQuestions) questions =
      write_questions (work, settings, is_guided && reads_images);
  g_autofree char *brief = is_guided ? g_strdup ("") : write_brief (questions, settings);
  g_autoptr (JsonArray) pictures =
      reads_images && !is_guided ? rv_agent_work_draw_pages (work) : NULL;
  g_autoptr (JsonObject) answer = json_object_new ();
  RvToolContext context = { work->review,
                            .role = is_guided ? RV_TOOL_ROLE_GUIDED_CHECKER : RV_TOOL_ROLE_AUDITOR,
                            .audit = audit, .answer = answer };
  RvConversation conversation = { .purpose = "auditor",
                                  .prompt = is_guided ? RV_AUDIT_FORM_PROMPT : "audit",
                                  .max_turns = is_guided ? questions->forms->len : 1,
                                  .max_input_tokens = G_MAXINT,
                                  .max_seconds = get_timeout (settings, model),
                                  .keeps_reasoning =
                                      rv_step_get_boolean (work->step, "include_reasoning"),
                                  .is_required = work->is_by_outside_agent && expects_model,
                                  .context = &context,
                                  .pictures = pictures,
                                  .guide = is_guided ? guide : NULL,
                                  .guide_data = questions };
  g_autoptr (JsonObject) run =
      rv_conversation_consult (conversation, name, brief, cancellable, error);
  JsonObject *turn = rv_json_object_at (rv_json_array (run, "turns"), 0);

  if (run == NULL)
    return FALSE;

  keep_usage (audit, run, turn);
  if (!context.decided)
    {
      audit->verdict = RV_VERDICT_BROKEN;
      audit->breakage = g_strdup (explain_breakage (run, is_guided ? NULL : turn));
    }
  else if (is_guided)
    give_full_marks (audit, model);

  weigh_answers (audit, questions, rv_json_array (answer, "answers"));
  return TRUE;
}

/* A model that has not taken the exam is asked all the same, since it can only stop work. */
static gboolean
consult (const RvAgentWork *work, JsonObject *settings, RvAuditAttempt *audit,
         GCancellable *cancellable, GError **error)
{
  const char *own = rv_json_string (settings, "model");
  const char *name = own != NULL ? own : rv_step_get_string (work->step, "model");
  g_autoptr (RvModel) model = rv_models_find (name, NULL);

  audit->exam = get_exam (model);
  if (audit->exam == RV_AUDIT_EXAM_FAILED || audit->exam == RV_AUDIT_EXAM_OVERTURNED)
    return TRUE;

  audit->scope = RV_AUDIT_SCOPE_MODEL;
  return ask_model (work, settings, name, model, audit, cancellable, error);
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
  audit = rv_audit_attempt_new (RV_AUDIT_SCOPE_PRE_CHECKS, rv_pre_checks_run (work));
  audit->attempt = work->decision->attempt;
  audit->action = g_strdup (work->decision->action);
  audit->action_title = g_strdup (work->decision->action_title);
  audit->comment = g_strdup (work->decision->comment);
  audit->verdict = RV_VERDICT_PASSED;
  if (asks && !consult (work, settings, audit, cancellable, error))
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
