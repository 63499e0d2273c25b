/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-audit-result.h"

#include <glib/gi18n.h>

#include "core/rv-json.h"

#define PASS_MARK 0.5

static const char *const check_names[] = { "false_claim",     "open_error",    "wrong_arguments",
                                           "ignored_refusal", "empty_comment", NULL };
static const char *const criterion_names[] = { "groundedness", "relevance", "tool_correctness",
                                               "policy", NULL };
static const char *const scope_names[] = { "model", "pre_checks", NULL };
static const char *const exam_names[] = { "none",   "passed",     "unexamined",
                                          "failed", "overturned", NULL };
static const char *const mode_names[] = { "fix_and_block", "report_only", NULL };

const char *
rv_criterion_to_string (RvCriterion criterion)
{
  return criterion_names[criterion];
}

RvAuditMode
rv_audit_mode_read (JsonObject *object)
{
  return rv_json_choice (object, "mode", mode_names);
}

static void
failed_check_clear (gpointer data)
{
  g_free (((RvFailedCheck *) data)->message);
}

GArray *
rv_failed_checks_new (void)
{
  GArray *checks = g_array_new (FALSE, FALSE, sizeof (RvFailedCheck));

  g_array_set_clear_func (checks, failed_check_clear);
  return checks;
}

static void
answer_clear (gpointer data)
{
  RvAuditAnswer *self = data;

  g_free (self->question);
  g_free (self->quote);
  g_free (self->answer);
  g_free (self->objection);
}

RvAuditAttempt *
rv_audit_attempt_new (RvAuditScope scope, GArray *failed_checks)
{
  RvAuditAttempt *self;

  g_return_val_if_fail (failed_checks != NULL, NULL);

  self = g_new0 (RvAuditAttempt, 1);
  self->scope = scope;
  self->failed_checks = failed_checks;
  self->answers = g_array_new (FALSE, FALSE, sizeof (RvAuditAnswer));
  g_array_set_clear_func (self->answers, answer_clear);
  return self;
}

void
rv_audit_attempt_free (RvAuditAttempt *self)
{
  g_free (self->action);
  g_free (self->action_title);
  g_free (self->comment);
  g_array_unref (self->failed_checks);
  g_free (self->model);
  g_free (self->reasoning);
  g_free (self->breakage);
  g_array_unref (self->answers);
  g_free (self->feedback);
  g_free (self);
}

gboolean
rv_audit_attempt_fails (const RvAuditAttempt *self, RvCriterion criterion)
{
  g_return_val_if_fail (self != NULL && criterion < RV_N_CRITERIA, FALSE);

  return self->has_scores && self->scores[criterion] < PASS_MARK;
}

const char *
rv_audit_attempt_get_title (const RvAuditAttempt *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  if (self->verdict == RV_VERDICT_PASSED && self->scope == RV_AUDIT_SCOPE_PRE_CHECKS)
    return _ ("Passed the pre-checks");
  return rv_verdict_to_title (self->verdict);
}

const char *
rv_audit_attempt_get_caveat (const RvAuditAttempt *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  if (self->exam == RV_AUDIT_EXAM_NOT_TAKEN)
    return _ ("The Auditor’s model has not taken the exam.");
  if (self->exam == RV_AUDIT_EXAM_FAILED)
    return _ ("The Auditor’s model failed the exam, so it was not asked.");
  if (self->exam == RV_AUDIT_EXAM_OVERTURNED)
    return _ ("People kept overturning the Auditor’s model, so it was not asked.");
  return NULL;
}

static void
read_answers (GArray *answers, JsonArray *array)
{
  for (guint i = 0; i < rv_json_length (array); i++)
    {
      JsonObject *object = rv_json_object_at (array, i);
      RvAuditAnswer answer = { rv_json_choice (object, "criterion", criterion_names),
                               g_strdup (rv_json_string (object, "question")),
                               g_strdup (rv_json_string (object, "quote")),
                               g_strdup (rv_json_string (object, "answer")),
                               g_strdup (rv_json_string (object, "objection")) };

      g_array_append_val (answers, answer);
    }
}

static GArray *
read_failed_checks (JsonArray *array)
{
  GArray *checks = rv_failed_checks_new ();

  for (guint i = 0; i < rv_json_length (array); i++)
    {
      JsonObject *object = rv_json_object_at (array, i);
      RvFailedCheck check = { rv_json_choice (object, "check", check_names),
                              g_strdup (rv_json_string (object, "message")) };

      g_array_append_val (checks, check);
    }
  return checks;
}

RvAuditAttempt *
rv_audit_attempt_from_json (JsonObject *object)
{
  JsonObject *scores = rv_json_object (object, "scores");
  RvAuditAttempt *self =
      rv_audit_attempt_new (rv_json_choice (object, "scope", scope_names),
                            read_failed_checks (rv_json_array (object, "failed_checks")));

  self->attempt = (int) rv_json_int (object, "attempt", 0);
  self->action = g_strdup (rv_json_string (object, "action"));
  self->action_title = g_strdup (rv_json_string (object, "action_title"));
  self->comment = g_strdup (rv_json_string (object, "comment"));
  self->verdict = rv_verdict_from_string (rv_json_string (object, "verdict"));
  self->exam = rv_json_choice (object, "exam", exam_names);

  self->model = g_strdup (rv_json_string (object, "model"));
  self->reasoning = g_strdup (rv_json_string (object, "reasoning"));
  self->breakage = g_strdup (rv_json_string (object, "breakage"));
  self->latency_ms = rv_json_int (object, "latency_ms", 0);
  self->input_tokens = rv_json_int (object, "input_tokens", 0);
  self->output_tokens = rv_json_int (object, "output_tokens", 0);
  read_answers (self->answers, rv_json_array (object, "questions"));

  self->has_scores = scores != NULL;
  for (RvCriterion criterion = 0; criterion < RV_N_CRITERIA; criterion++)
    self->scores[criterion] = rv_json_double (scores, criterion_names[criterion], 0);
  self->confidence = rv_json_double (object, "confidence", 0);
  self->feedback = g_strdup (rv_json_string (object, "feedback"));
  return self;
}

static void
write_scores (const RvAuditAttempt *self, JsonObject *object)
{
  JsonObject *scores;
  JsonArray *failed;

  json_object_set_double_member (object, "confidence", self->confidence);
  scores = rv_json_add_object (object, "scores");
  failed = rv_json_add_array (object, "failed_criteria");
  for (RvCriterion criterion = 0; criterion < RV_N_CRITERIA; criterion++)
    {
      json_object_set_double_member (scores, criterion_names[criterion], self->scores[criterion]);
      if (rv_audit_attempt_fails (self, criterion))
        json_array_add_string_element (failed, criterion_names[criterion]);
    }
}

static void
write_answers (GArray *answers, JsonArray *array)
{
  for (guint i = 0; i < answers->len; i++)
    {
      const RvAuditAnswer *answer = &g_array_index (answers, RvAuditAnswer, i);
      JsonObject *object = rv_json_append_object (array);

      json_object_set_string_member (object, "criterion", criterion_names[answer->criterion]);
      rv_json_put_string (object, "question", answer->question);
      rv_json_put_string (object, "quote", answer->quote);
      rv_json_put_string (object, "answer", answer->answer);
      rv_json_put_string (object, "objection", answer->objection);
    }
}

/* Writes all of an attempt but the action and the comment that it judged. */
static JsonObject *
write_result (const RvAuditAttempt *self)
{
  JsonObject *object = json_object_new ();
  JsonArray *checks;

  rv_json_put_string (object, "verdict", rv_verdict_to_string (self->verdict));
  json_object_set_string_member (object, "scope", scope_names[self->scope]);
  checks = rv_json_add_array (object, "failed_checks");
  for (guint i = 0; i < self->failed_checks->len; i++)
    {
      const RvFailedCheck *check = &g_array_index (self->failed_checks, RvFailedCheck, i);
      JsonObject *written = rv_json_append_object (checks);

      json_object_set_string_member (written, "check", check_names[check->check]);
      json_object_set_string_member (written, "message", check->message);
    }

  if (self->has_scores)
    write_scores (self, object);
  if (self->answers->len > 0)
    write_answers (self->answers, rv_json_add_array (object, "questions"));
  if (self->exam != RV_AUDIT_EXAM_NONE)
    json_object_set_string_member (object, "exam", exam_names[self->exam]);
  rv_json_put_string (object, "feedback", self->feedback);
  rv_json_put_string (object, "model", self->model);
  if (self->scope == RV_AUDIT_SCOPE_MODEL)
    {
      rv_json_put_string (object, "reasoning", self->reasoning);
      json_object_set_int_member (object, "latency_ms", self->latency_ms);
      json_object_set_int_member (object, "input_tokens", self->input_tokens);
      json_object_set_int_member (object, "output_tokens", self->output_tokens);
    }
  rv_json_put_string (object, "breakage", self->breakage);
  json_object_set_int_member (object, "attempt", self->attempt);
  return object;
}

JsonObject *
rv_audit_attempt_to_json (const RvAuditAttempt *self)
{
  JsonObject *object;

  g_return_val_if_fail (self != NULL, NULL);

  object = write_result (self);
  rv_json_put_string (object, "action", self->action);
  rv_json_put_string (object, "action_title", self->action_title);
  rv_json_put_string (object, "comment", self->comment);
  return object;
}

RvAudit *
rv_audit_new (RvAuditMode mode, JsonArray *issues)
{
  RvAudit *self = g_new0 (RvAudit, 1);

  self->mode = mode;
  self->issues = issues != NULL ? json_array_ref (issues) : json_array_new ();
  self->attempts = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_audit_attempt_free);
  return self;
}

void
rv_audit_free (RvAudit *self)
{
  json_array_unref (self->issues);
  g_ptr_array_unref (self->attempts);
  g_free (self);
}

const RvAuditAttempt *
rv_audit_get_latest (const RvAudit *self)
{
  return self != NULL ? self->attempts->pdata[self->attempts->len - 1] : NULL;
}

/* A stored audit repeats the result of its latest attempt, which serves if the list is missing. */
RvAudit *
rv_audit_from_json (JsonObject *object)
{
  JsonArray *attempts = rv_json_array (object, "attempts");
  RvAudit *self = rv_audit_new (rv_audit_mode_read (object), rv_json_array (object, "issues"));

  for (guint i = 0; i < rv_json_length (attempts); i++)
    g_ptr_array_add (self->attempts, rv_audit_attempt_from_json (rv_json_object_at (attempts, i)));
  if (self->attempts->len == 0)
    g_ptr_array_add (self->attempts, rv_audit_attempt_from_json (object));
  return self;
}

JsonObject *
rv_audit_to_json (const RvAudit *self)
{
  JsonObject *object;
  JsonArray *attempts;

  g_return_val_if_fail (self != NULL && self->attempts->len > 0, NULL);

  object = write_result (rv_audit_get_latest (self));
  json_object_set_string_member (object, "mode", mode_names[self->mode]);
  json_object_set_array_member (object, "issues", json_array_ref (self->issues));
  attempts = rv_json_add_array (object, "attempts");
  for (guint i = 0; i < self->attempts->len; i++)
    json_array_add_object_element (attempts, rv_audit_attempt_to_json (self->attempts->pdata[i]));
  return object;
}
