/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-conversation.h"

#include <glib/gi18n.h>
#include <math.h>

#include "agent/rv-deadline.h"
#include "core/rv-debug.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "review/rv-route.h"
#include "store/rv-budget.h"
#include "store/rv-trial.h"

#define MAX_OUTPUT_TOKENS 4096
#define MAX_CALLS_IN_TURN 200

/* These limits count turns in a row. */
#define MAX_IDLE_TURNS 3
#define MAX_REPEATED_TURNS 4
#define MAX_REFUSED_TURNS 12

typedef struct
{
  const RvConversation *conversation;
  RvProject *project;
  gint64 id;
  gint64 visit;
  const char *system;
  JsonArray *tools;
  double started; /* as if the run had never been paused */
  int idle_turns;
  int refused_turns;
  int repeated_turns;
  char *last_calls;
  RvQuestion *question; /* of this turn, if it is guided */
} Loop;

static double
now (void)
{
  return (double) g_get_monotonic_time () / G_USEC_PER_SEC;
}

static gboolean
fail_on_time (const RvConversation *self, GError **error)
{
  int minutes = (int) (self->max_seconds / 60);

  if (self->max_seconds > 60.0 * minutes)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The model did not answer within %g s."),
                    self->max_seconds);
  return rv_fail (error, RV_ERROR_REFUSED,
                  ngettext ("The run reached its limit of %d minute.",
                            "The run reached its limit of %d minutes.", minutes),
                  minutes);
}

static gboolean
check_limits (const Loop *loop, GError **error)
{
  const RvConversation *self = loop->conversation;

  if (loop->idle_turns >= MAX_IDLE_TURNS)
    return rv_fail (
        error, RV_ERROR_REFUSED,
        _ ("The model stopped without deciding: it made no usable tool call in %d turns."),
        MAX_IDLE_TURNS);
  if (loop->repeated_turns >= MAX_REPEATED_TURNS)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The model kept repeating the same call."));
  if (loop->refused_turns >= MAX_REFUSED_TURNS)
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("The model’s calls were refused %d turns in a row."), MAX_REFUSED_TURNS);
  if (self->run->n_calls >= self->max_turns)
    return rv_fail (error, RV_ERROR_REFUSED,
                    ngettext ("The run reached its limit of %d turn.",
                              "The run reached its limit of %d turns.", self->max_turns),
                    (int) self->max_turns);
  if (self->run->input_tokens >= self->max_input_tokens)
    return rv_fail (error, RV_ERROR_REFUSED,
                    ngettext ("The run reached its limit of %d input token.",
                              "The run reached its limit of %d input tokens.",
                              self->max_input_tokens),
                    (int) self->max_input_tokens);
  return self->run->seconds < self->max_seconds || fail_on_time (self, error);
}

/* This goes by the settings that are published now, so that a new restriction also applies to a
 * transaction that reached its step earlier. */
static gboolean
is_allowed_in (RvProject *project, const RvModel *model, GError **error)
{
  g_autoptr (RvConfig) config = rv_project_get_config (project, 0, error);

  if (config != NULL && rv_json_boolean (config->settings, "local_models_only", FALSE) &&
      !rv_model_is_local (model))
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("This project allows local models only, and “%s” is not on this computer."),
                    model->name);
  return config != NULL;
}

/* A trial of the draft must not send documents to a model that the published settings forbid. */
static gboolean
check_destination (const Loop *loop, GError **error)
{
  const RvModel *model = loop->conversation->model;
  g_autoptr (RvProject) owner = NULL;

  return is_allowed_in (loop->project, model, error) &&
         (!rv_project_is_trial (loop->project) ||
          ((owner = rv_trial_open_owner (loop->project, error)) != NULL &&
           is_allowed_in (owner, model, error)));
}

static void
report_progress (const char *text, const char *reasoning, gpointer user_data)
{
  const Loop *loop = user_data;
  const RvObserver *observer = loop->conversation->observer;

  if (observer != NULL && observer->writing != NULL)
    observer->writing (loop->id, loop->question == NULL ? text : NULL,
                       loop->conversation->keeps_reasoning ? reasoning : NULL, observer->user_data);
}

static gboolean
pay (const Loop *loop, const RvReply *reply, GError **error)
{
  const RvConversation *self = loop->conversation;
  RvUsage usage = { self->purpose, self->model->name, reply->input_tokens, reply->output_tokens,
                    rv_reply_get_cost (reply, self->model) };

  self->run->n_calls++;
  self->run->input_tokens += reply->input_tokens;
  self->run->output_tokens += reply->output_tokens;
  return rv_budget_spend (loop->project, &usage, error) &&
         rv_record_usage (loop->project,
                          self->context->review != NULL
                              ? rv_review_get_transaction (self->context->review)
                              : NULL,
                          self->run->id, &usage, error);
}

static gboolean
pay_before_retry (const RvReply *dropped, gpointer user_data, GError **error)
{
  const Loop *loop = user_data;

  return pay (loop, dropped, error) && rv_budget_check (loop->project, error);
}

static RvReply *
ask (Loop *loop, RvLlm *llm, GCancellable *cancellable, GError **error)
{
  const RvConversation *self = loop->conversation;
  RvRequest request = { .system = loop->system,
                        .messages = self->run->messages,
                        .tools = loop->tools,
                        .max_output_tokens = MAX_OUTPUT_TOKENS,
                        .progress = report_progress,
                        .user_data = loop,
                        .wants_reasoning = self->keeps_reasoning,
                        .before_retry = pay_before_retry };
  g_autoptr (GError) cause = NULL;
  g_autoptr (RvDeadline) deadline =
      rv_deadline_new (cancellable, self->max_seconds - self->run->seconds);
  g_autoptr (JsonArray) alone = json_array_new ();
  g_autoptr (JsonArray) tools = json_array_new ();
  RvReply *reply;

  if (loop->question != NULL)
    rv_question_put (loop->question, &request, loop->tools, alone, tools);

  rv_observer_asking (self->observer, loop->id);
  reply = rv_llm_ask (llm, &request, rv_deadline_get_cancellable (deadline), &cause);
  if (reply != NULL && loop->question != NULL)
    rv_question_read_answer (loop->question, reply);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED) &&
      !g_cancellable_is_cancelled (cancellable))
    fail_on_time (self, error);
  else if (reply == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return reply;
}

/* A faulty reply never enters the conversation; the model is only told what was wrong. */
static void
ask_again (const Loop *loop, const RvReply *reply, JsonObject *turn)
{
  static const struct
  {
    const char *note;
    const char *request;
  } faults[] = {
    [RV_REPLY_FAULT_NONE] = { N_ ("The model called no tool, and was reminded to."),
                              "Go on by calling a tool, as the procedure says." },
    [RV_REPLY_FAULT_CUT_OFF] = { N_ ("The reply was cut off, so nothing in it was carried out."),
                                 "Your reply was cut off and nothing was done. Be brief, and call a tool." },
    [RV_REPLY_FAULT_CALL_IN_TEXT] = { N_ ("The model wrote a call as text, which was not carried out."),
                                      "A call written as text does nothing. Make it a real tool call." },
    [RV_REPLY_FAULT_BROKEN_CALL] = { N_ ("The model’s call could not be read, and was not carried out."),
                                     "Your call was not valid JSON and nothing was "
                                     "done. Call the tool again." },
  };
  JsonArray *messages = loop->conversation->run->messages;

  if (loop->question != NULL)
    {
      json_object_set_string_member (turn, "note",
                                     _ ("The model gave none of the answers on offer."));
      return;
    }

  if (reply->fault == RV_REPLY_FAULT_NONE && !rv_text_is_blank (reply->text))
    rv_messages_add_reply (messages, reply);
  rv_messages_add_user (messages, faults[reply->fault].request);
  json_object_set_string_member (turn, "note", _ (faults[reply->fault].note));
}

/* Nullable. */
static JsonObject *
get_answer (const Loop *loop)
{
  return loop->question != NULL ? loop->question->answer : NULL;
}

static gboolean
run_calls (Loop *loop, const RvReply *reply, JsonObject *turn, GError **error)
{
  const RvConversation *self = loop->conversation;
  g_autoptr (GString) calls = g_string_new (NULL);
  gboolean all_refused = TRUE;

  if (reply->calls->len > MAX_CALLS_IN_TURN)
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The model made more than %d calls in one turn."),
                    MAX_CALLS_IN_TURN);

  if (loop->question != NULL)
    rv_question_add_to (loop->question, self->run->messages);
  else
    rv_messages_add_reply (self->run->messages, reply);
  self->context->refused = FALSE;

  for (guint i = 0; i < reply->calls->len; i++)
    {
      const RvCall *call = reply->calls->pdata[i];
      g_autoptr (RvToolResult) result =
          rv_tools_call (self->context, call->name, call->arguments, turn, error);
      g_autofree char *arguments = rv_json_print_object (call->arguments, FALSE);

      if (result == NULL)
        return FALSE;

      rv_messages_add_result (self->run->messages, call, result->answer);
      if (result->image != NULL)
        rv_messages_add_image (self->run->messages,
                               "The picture that you asked for:", result->image);
      g_string_append_printf (calls, "%s%s", call->name, arguments);
      all_refused &= result->refused;
      if (get_answer (loop) != NULL)
        {
          json_object_set_string_member (get_answer (loop), "result", result->answer);
          json_object_set_boolean_member (get_answer (loop), "refused", result->refused);
        }
    }

  loop->refused_turns = all_refused ? loop->refused_turns + 1 : 0;
  loop->repeated_turns = all_refused && g_strcmp0 (calls->str, loop->last_calls) == 0
                             ? loop->repeated_turns + 1
                             : all_refused;
  rv_text_replace (&loop->last_calls, calls->str);
  return TRUE;
}

static RvBatch *
begin_turn (const Loop *loop, GError **error)
{
  RvReview *review = loop->conversation->context->review;
  g_autoptr (RvBatch) batch = NULL;

  if (review == NULL)
    return rv_project_begin (loop->project, error);

  /* A person may have taken the transaction over while the model was thinking. A pause ends when
   * the model answers, not each time that it is tried. */
  batch = rv_review_begin (review, error);
  return batch != NULL && rv_review_check_visit (review, loop->visit, error) &&
                 rv_route_resume (review, error)
             ? g_steal_pointer (&batch)
             : NULL;
}

/* A turn's changes, its record and the conversation are stored together or not at all. */
static gboolean
try_turn (Loop *loop, const RvReply *reply, gboolean was_asked, GError **error)
{
  const RvConversation *self = loop->conversation;
  g_autoptr (RvBatch) batch = begin_turn (loop, error);
  g_autoptr (JsonObject) turn = json_object_new ();

  if (batch == NULL)
    return FALSE;

  rv_json_put_string (
      turn, "reasoning",
      self->keeps_reasoning && !rv_text_is_blank (reply->reasoning) ? reply->reasoning : NULL);
  rv_json_put_string (turn, "text", rv_text_is_blank (reply->text) ? NULL : reply->text);
  rv_json_add_array (turn, "actions");
  if (reply->cached_tokens > 0)
    json_object_set_int_member (turn, "cached_tokens", reply->cached_tokens);
  if (loop->question != NULL)
    rv_json_put_string (turn, "question",
                        was_asked ? loop->question->title
                                  : _ ("Only one choice was left, so the model was not asked."));
  rv_json_put_string (turn, "note", rv_json_string (get_answer (loop), "note"));

  loop->idle_turns = reply->calls->len == 0 && get_answer (loop) == NULL ? loop->idle_turns + 1 : 0;
  if (reply->calls->len == 0 && get_answer (loop) != NULL)
    {
      /* An empty list of actions would mark the turn as one in which the model stumbled. */
      json_object_remove_member (turn, "actions");
      rv_question_add_to (loop->question, self->run->messages);
    }
  else if (self->ends_with_text && reply->calls->len == 0 && reply->fault == RV_REPLY_FAULT_NONE &&
           !rv_text_is_blank (reply->text))
    {
      rv_messages_add_reply (self->run->messages, reply);
      self->context->decided = TRUE;
    }
  else if (reply->calls->len == 0)
    ask_again (loop, reply, turn);
  else if (!run_calls (loop, reply, turn, error))
    return FALSE;

  self->run->seconds = now () - loop->started;
  if (self->transcript != NULL)
    {
      json_array_add_object_element (self->transcript, g_steal_pointer (&turn));
      return rv_batch_commit (batch, error);
    }

  return rv_runs_add_turn (loop->project, self->run->id, turn, error) &&
         rv_runs_save (loop->project, self->run, error) && rv_batch_commit (batch, error);
}

/* The calls may need OCR, which is done between two tries. The model is not asked again. */
static gboolean
take_turn (Loop *loop, const RvReply *reply, gboolean was_asked, GError **error)
{
  RvToolContext *context = loop->conversation->context;
  JsonArray *messages = loop->conversation->run->messages;
  guint n_messages = rv_json_length (messages);
  g_autoptr (GError) cause = NULL;

  rv_debug (RV_LOG_AGENT, "Transaction %" G_GINT64_FORMAT ": a turn of the %s with %u calls%s",
            loop->id, loop->conversation->purpose, reply->calls->len,
            was_asked ? "" : ", for which no model was asked");
  if (was_asked && !pay (loop, reply, error))
    return FALSE;
  if (context->review == NULL)
    return try_turn (loop, reply, was_asked, error);

  while (!try_turn (loop, reply, was_asked, &cause))
    {
      if (!rv_review_prepare_retry (context->review, &cause, error))
        return FALSE;

      context->decided = FALSE;
      while (rv_json_length (messages) > n_messages)
        json_array_remove_element (messages, rv_json_length (messages) - 1);
    }
  return TRUE;
}

/* A model that is removed or disabled during a run gets no further turn. */
static gboolean
check_model (const RvConversation *self, GError **error)
{
  g_autoptr (RvModel) model = rv_models_find (self->model->name, error);

  return model != NULL;
}

static gboolean
run_loop (Loop *loop, RvLlm *llm, GCancellable *cancellable, GError **error)
{
  const RvConversation *self = loop->conversation;

  while (!self->context->decided)
    {
      g_autoptr (RvReply) reply = NULL;
      g_autoptr (RvQuestion) question = NULL;
      g_autoptr (GError) cause = NULL;
      gboolean asks;

      if (self->guide != NULL && (question = self->guide (self, error)) == NULL)
        return self->context->decided;
      if (!check_model (self, error) || !check_limits (loop, error) ||
          !rv_budget_check (loop->project, error))
        return FALSE;

      loop->question = question;
      reply = question != NULL ? rv_question_answer_alone (question) : NULL;
      asks = reply == NULL;
      if (asks)
        reply = ask (loop, llm, cancellable, &cause);
      if (reply == NULL)
        {
          /* Time spent waiting for an unreachable model does not count towards the run's limit. */
          if (!g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE))
            self->run->seconds = now () - loop->started;
          if (self->transcript == NULL)
            rv_runs_save (loop->project, self->run, NULL);
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
      if (!take_turn (loop, reply, asks, error))
        return FALSE;
      rv_observer_changed (self->observer, loop->id);
    }
  return TRUE;
}

gboolean
rv_conversation_run (const RvConversation *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (RvLlm) llm = NULL;
  g_autoptr (JsonArray) tools = NULL;
  Loop loop;
  gboolean decided;

  g_return_val_if_fail (
      self != NULL && self->model != NULL && self->run != NULL && self->context != NULL, FALSE);

  tools = rv_tools_describe (self->context);
  loop = (Loop){ self, self->context->project, .system = rv_prompt_get (self->prompt),
                 .tools = tools, .started = now () - self->run->seconds };
  if (self->context->review != NULL)
    {
      loop.project = rv_review_get_project (self->context->review);
      loop.id = rv_review_get_transaction (self->context->review)->id;
      loop.visit = rv_review_get_transaction (self->context->review)->visit;
    }

  llm = check_destination (&loop, error) ? rv_llm_new (self->model, cancellable, error) : NULL;
  decided = llm != NULL && run_loop (&loop, llm, cancellable, error);
  g_free (loop.last_calls);
  return decided;
}

RvConversation
rv_conversation_for_step (const RvStep *step, RvToolContext *context)
{
  return (RvConversation){
    .max_turns = (gint64) rv_step_get_number (step, "limits.turns"),
    .max_input_tokens = (gint64) rv_step_get_number (step, "limits.input_tokens"),
    .max_seconds = 60 * rv_step_get_number (step, "limits.minutes"),
    .keeps_reasoning = rv_step_get_boolean (step, "include_reasoning"),
    .context = context,
  };
}

JsonObject *
rv_conversation_consult (RvConversation base, const char *model_name, const char *brief,
                         GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (RvModel) model = rv_models_find (model_name, &cause);
  g_autoptr (JsonArray) messages = json_array_new ();
  g_autoptr (JsonObject) record = json_object_new ();
  RvRun run = { .messages = messages };
  double started = now ();

  base.model = model;
  base.run = &run;
  base.transcript = rv_json_add_array (record, "turns");
  rv_messages_add_user (messages, brief);
  for (guint i = 0; i < rv_json_length (base.pictures); i++)
    json_array_add_element (messages, json_array_dup_element (base.pictures, i));

  if (model != NULL && !rv_conversation_run (&base, cancellable, &cause) &&
      (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
       g_error_matches (cause, RV_ERROR, RV_ERROR_STORAGE) ||
       (base.is_required && g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_CONTEXT)) ||
       g_error_matches (cause, RV_ERROR, RV_ERROR_BUDGET)))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }

  if (base.is_required &&
      (model == NULL || g_error_matches (cause, RV_LLM_ERROR, RV_LLM_ERROR_KEY)))
    {
      g_set_error_literal (error, RV_LLM_ERROR, RV_LLM_ERROR_NO_MODEL, cause->message);
      return NULL;
    }

  rv_json_put_string (record, "model", model != NULL ? model->name : model_name);
  json_object_set_string_member (record, "ending", cause == NULL ? "decided" : "failed");
  rv_json_put_string (record, "ending_text", cause != NULL ? cause->message : NULL);
  json_object_set_double_member (record, "seconds", round ((now () - started) * 1000) / 1000);
  json_object_set_int_member (record, "input_tokens", run.input_tokens);
  json_object_set_int_member (record, "output_tokens", run.output_tokens);
  return g_steal_pointer (&record);
}
