/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-debug.h"
#include "llm/rv-llm-private.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "core/rv-write-lock.h"
#include "llm/rv-api.h"
#include "llm/rv-events.h"
#include "llm/rv-keys.h"
#include "llm/rv-model-private.h"
#include "llm/rv-own-server.h"
#include "llm/rv-reply.h"
#include "llm/rv-tokens.h"
#include "llm/rv-waiting.h"

#include <glib/gi18n.h>
#include <libsecret/secret.h>

#define MAX_RETRIES 3
#define FIRST_DELAY_SECONDS 0.5
#define MAX_DELAY_SECONDS 120

/* A model on a CPU is silent for as long as it takes to load and to read the prompt. */
#define LOCAL_SILENCE_SECONDS 3600
#define REMOTE_SILENCE_SECONDS 600

/* Thinking counts toward the output cap, and must not crowd out the answer. */
#define HOSTED_THINKING_TOKENS 4096
#define MAX_THINKING_TOKENS 32768
#define THINKING_GROWTH 4

/* A shorter key is a placeholder such as "none", which a reply may well contain by chance. It is
 * not masked. */
#define MIN_SECRET_LENGTH 12

struct _RvLlm
{
  RvModel *model;
  char *key;
  SoupSession *session;
  const RvApi *api;
  RvQuirks quirks;
  int thinking_room;      /* the tokens that are added to a request's cap */
  int most_thinking_room; /* 0 once the server has refused a larger cap */
};

/* How one request ended. Exactly one member is set. */
typedef struct
{
  RvReply *reply;
  RvRefusal *refusal;
  GError *error;
} Outcome;

G_DEFINE_QUARK (rv_llm_error, rv_llm_error)

static void
outcome_clear (Outcome *outcome)
{
  g_clear_pointer (&outcome->reply, rv_reply_free);
  g_clear_pointer (&outcome->refusal, rv_refusal_free);
  g_clear_error (&outcome->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outcome, outcome_clear)

/* A server of our own that has crashed comes back at another address. */
static gboolean
ensure_server (RvLlm *self, GCancellable *cancellable, GError **error)
{
  g_autofree char *url = NULL;

  if (self->model->file == NULL)
    return TRUE;

  url = rv_own_server_ensure (self->model->file, cancellable, error);
  if (url != NULL)
    rv_text_replace (&self->model->url, url);
  return url != NULL;
}

RvLlm *
rv_llm_new (const RvModel *model, GCancellable *cancellable, GError **error)
{
  g_autoptr (RvLlm) self = NULL;

  g_return_val_if_fail (model != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  /* Before this thread's first request, for the reason given in rv_child_spawn(). */
  g_type_ensure (G_TYPE_TASK);

  self = g_new0 (RvLlm, 1);
  self->model = rv_model_validate (model, error);
  if (self->model == NULL || !rv_keys_look_up (self->model, &self->key, cancellable, error) ||
      !ensure_server (self, cancellable, error))
    return NULL;

  self->api = rv_api_find (self->model->api);

  /* A local model gets no extra tokens for thinking at first, since its context is small. */
  self->thinking_room = rv_model_is_local (self->model) ? 0 : HOSTED_THINKING_TOKENS;
  self->most_thinking_room = MAX_THINKING_TOKENS;

  /* On a laptop, thinking would take minutes for each answer. */
  if (self->model->file != NULL)
    {
      rv_text_replace (&self->model->id, RV_OWN_SERVER_MODEL);
      self->quirks = RV_QUIRK_NO_REASONING_EFFORT;
    }

  /* The idle timeout is off, since it would fire on the main thread and close a connection that
   * this thread uses. */
  self->session =
      soup_session_new_with_options ("user-agent", "Reviewer/" PACKAGE_VERSION, "idle-timeout", 0,
                                     "timeout", REMOTE_SILENCE_SECONDS, NULL);
  if (rv_model_is_local (self->model))
    {
      soup_session_set_proxy_resolver (self->session, NULL);
      soup_session_set_timeout (self->session, LOCAL_SILENCE_SECONDS);
    }
  return g_steal_pointer (&self);
}

void
rv_llm_free (RvLlm *self)
{
  if (self == NULL)
    return;

  g_clear_object (&self->session);
  secret_password_free (self->key);
  rv_model_free (self->model);
  g_free (self);
}

void
rv_llm_set_patience (RvLlm *self, guint seconds)
{
  soup_session_set_timeout (self->session, seconds);
}

static SoupMessage *
new_message (RvLlm *self, const char *method, const char *path)
{
  g_autoptr (GUri) base = g_uri_parse (self->model->url, SOUP_HTTP_URI_FLAGS, NULL);
  g_autofree char *joined = g_build_path ("/", "/", g_uri_get_path (base), path, NULL);
  g_autofree char *full_path = g_canonicalize_filename (joined, "/");
  g_autoptr (GUri) uri = soup_uri_copy (base, SOUP_URI_PATH, full_path, SOUP_URI_NONE);
  SoupMessage *message = soup_message_new_from_uri (method, uri);
  SoupMessageHeaders *headers = soup_message_get_request_headers (message);

  /* Neither the key nor the invoice may go anywhere but where the user said. */
  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT);

  if (self->api->version_header != NULL)
    soup_message_headers_replace (headers, self->api->version_header, self->api->version);

  if (self->key != NULL)
    {
      char *value = g_strconcat (self->api->key_prefix, self->key, NULL);

      soup_message_headers_replace (headers, self->api->key_header, value);
      secret_password_free (value);
    }
  return message;
}

static RvEvents *
send_message (RvLlm *self, SoupMessage *message, GCancellable *cancellable, GError **error)
{
  g_autoptr (GInputStream) stream = soup_session_send (self->session, message, cancellable, error);

  return stream != NULL ? rv_events_new (stream) : NULL;
}

/* Returns the object at @path, relative to the model's address, or NULL if there is none. */
JsonObject *
rv_llm_fetch (RvLlm *self, const char *path, GCancellable *cancellable)
{
  g_autoptr (SoupMessage) message = new_message (self, SOUP_METHOD_GET, path);
  g_autoptr (RvEvents) events = send_message (self, message, cancellable, NULL);
  g_autoptr (JsonNode) node = NULL;
  g_autofree char *body = NULL;

  if (events == NULL || soup_message_get_status (message) != SOUP_STATUS_OK ||
      (body = rv_events_next (events, cancellable, NULL)) == NULL)
    return NULL;

  node = rv_parse_server_json (body, -1);
  return rv_json_node_object (node) != NULL ? json_node_dup_object (node) : NULL;
}

static RvRefusal *
new_refusal (SoupMessage *message, const char *body)
{
  return rv_refusal_new (soup_message_get_status (message),
                         soup_message_get_response_headers (message), body != NULL ? body : "");
}

static void
mask_key (RvLlm *self, RvReply *reply)
{
  if (self->key != NULL && strlen (self->key) >= MIN_SECRET_LENGTH)
    rv_reply_mask (reply, self->key);
}

static void
report_progress (RvLlm *self, const RvRequest *request, RvReader *reader)
{
  g_autoptr (RvReply) reply = request->progress != NULL ? rv_reader_peek (reader) : NULL;

  if (reply == NULL || (reply->text == NULL && reply->reasoning == NULL))
    return;

  mask_key (self, reply);
  request->progress (reply->text, reply->reasoning, request->user_data);
}

static void
end_reply (RvLlm *self, RvReader *reader, Outcome *outcome)
{
  const char *name = self->model->name;

  if (reader->ending == RV_ENDING_FAILED)
    g_set_error_literal (&outcome->error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                         _ ("The answer broke off"));
  else if (reader->ending == RV_ENDING_FILTERED)
    g_set_error (&outcome->error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                 _ ("The content filter of the model “%s” withheld the answer."), name);
  else if (reader->ending == RV_ENDING_CONTEXT_FULL)
    g_set_error (&outcome->error, RV_LLM_ERROR, RV_LLM_ERROR_CONTEXT,
                 _ ("The conversation is too long for the context of the model “%s”."), name);
  else
    outcome->reply = rv_reader_finish (reader);
}

static void
read_reply (RvLlm *self, const RvRequest *request, SoupMessage *message, RvEvents *events,
            GCancellable *cancellable, Outcome *outcome)
{
  g_autoptr (RvReader) reader = self->api->new_reader ();
  g_autoptr (GError) error = NULL;
  gboolean is_whole;

  while (!reader->is_closed)
    {
      g_autofree char *data = rv_events_next (events, cancellable, &error);
      g_autoptr (JsonNode) node = NULL;

      if (data == NULL)
        break;

      reader->is_closed = g_str_equal (data, "[DONE]");
      if (reader->is_closed || *data == '\0')
        continue;

      /* An event that cannot be parsed ends the reply, since skipping it might drop a digit of an
       * amount. */
      node = rv_parse_server_json (data, -1);
      if (node == NULL)
        break;

      if (rv_refusal_is_in (node))
        {
          outcome->refusal = new_refusal (message, data);
          return;
        }

      reader->class->add (reader, rv_json_node_object (node));
      report_progress (self, request, reader);
    }

  is_whole = reader->ending != RV_ENDING_NONE ||
             (reader->has_begun && (reader->is_closed || !rv_events_are_streamed (events)));

  if (!is_whole && error != NULL)
    outcome->error = g_steal_pointer (&error);
  else if (!is_whole && !rv_events_are_streamed (events))
    g_set_error (&outcome->error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                 _ ("What answers at %s is not a model. Check the address and the API of “%s”."),
                 self->model->url, self->model->name);
  else
    {
      reader->ending = is_whole ? reader->ending : RV_ENDING_FAILED;
      end_reply (self, reader, outcome);
    }
}

static void
ask_once (RvLlm *self, const RvRequest *request, GCancellable *cancellable, Outcome *outcome)
{
  g_autoptr (SoupMessage) message = new_message (self, SOUP_METHOD_POST, self->api->path);
  RvRequest with_room = *request;
  g_autoptr (GBytes) body = NULL;
  g_autoptr (RvEvents) events = NULL;

  with_room.max_output_tokens = rv_api_get_output_cap (request) + self->thinking_room;
  body = rv_api_write_request (self->api, self->model, &with_room, self->quirks);
  soup_message_set_request_body_from_bytes (message, "application/json", body);
  rv_debug (RV_LOG_MODEL, "Sending %" G_GSIZE_FORMAT " bytes to “%s” through the %s API",
            g_bytes_get_size (body), self->model->name, self->api->name);
  events = send_message (self, message, cancellable, &outcome->error);
  if (events == NULL)
    return;

  rv_debug (RV_LOG_MODEL, "“%s” answered with status %u", self->model->name,
            soup_message_get_status (message));
  if (SOUP_STATUS_IS_SUCCESSFUL (soup_message_get_status (message)))
    read_reply (self, request, message, events, cancellable, outcome);
  else
    {
      g_autofree char *text = rv_events_next (events, cancellable, NULL);

      outcome->refusal = new_refusal (message, text);
    }
}

/* Returns the seconds until another try, or a negative number if there should be none. A server
 * that is not running gets no retry, so that the agent pauses at once, unless it is a server that
 * we start ourselves. */
static double
get_delay (RvLlm *self, const Outcome *outcome, guint retries)
{
  const RvRefusal *refusal = outcome->refusal;
  gboolean may_pass = (refusal != NULL && refusal->kind == RV_REFUSAL_BUSY) ||
                      g_error_matches (outcome->error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT) ||
                      g_error_matches (outcome->error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED) ||
                      (self->model->file != NULL &&
                       g_error_matches (outcome->error, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED));

  if (!may_pass || retries == MAX_RETRIES)
    return -1;
  if (refusal != NULL && refusal->delay >= 0)
    return refusal->delay <= MAX_DELAY_SECONDS ? refusal->delay : -1;
  return FIRST_DELAY_SECONDS * (1 << retries) * g_random_double_range (0.75, 1);
}

static GError *
explain_error (RvLlm *self, const GError *error)
{
  const RvModel *model = self->model;

  if (error->domain == RV_LLM_ERROR)
    return g_error_copy (error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE))
    return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                        _ ("The answer of the model “%s” is too large to be read."), model->name);
  if (error->domain == G_TLS_ERROR && error->code != G_TLS_ERROR_EOF)
    return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_FAILED,
                        _ ("No secure connection could be made to the model “%s” at %s: %s"),
                        model->name, model->url, error->message);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
    return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE,
                        _ ("The model “%s” does not answer at %s. Check that its server is "
                           "running."),
                        model->name, model->url);
  return g_error_new (RV_LLM_ERROR, RV_LLM_ERROR_UNREACHABLE,
                      _ ("The model “%s” cannot be reached at %s: %s"), model->name, model->url,
                      error->message);
}

static RvReply *
finish_request (RvLlm *self, const RvRequest *request, Outcome *outcome, GError **error)
{
  g_autoptr (RvReply) reply = g_steal_pointer (&outcome->reply);

  /* The server could not parse what the model wrote, which is the model's fault. */
  if (outcome->refusal != NULL && outcome->refusal->kind == RV_REFUSAL_BROKEN_CALL)
    {
      reply = rv_reply_new ();
      rv_reply_set_fault (reply, RV_REPLY_FAULT_BROKEN_CALL);
    }

  if (reply == NULL)
    {
      g_propagate_error (error, outcome->refusal != NULL
                                    ? rv_refusal_to_error (outcome->refusal, self->model, self->key)
                                    : explain_error (self, outcome->error));
      return NULL;
    }

  reply->api = self->api->name;
  mask_key (self, reply);
  rv_tokens_fill_in (request, reply);
  if (rv_tokens_reveal_cut (request, reply))
    {
      int n_sent = (int) rv_tokens_in_request (request);

      g_set_error (
          error, RV_LLM_ERROR, RV_LLM_ERROR_CONTEXT,
          ngettext ("The server cut the conversation short: the model “%s” read only %d of "
                    "about %d token, so its answer cannot be trusted. Give the server a "
                    "larger context (for Ollama, set OLLAMA_CONTEXT_LENGTH).",
                    "The server cut the conversation short: the model “%s” read only %d of "
                    "about %d tokens, so its answer cannot be trusted. Give the server a "
                    "larger context (for Ollama, set OLLAMA_CONTEXT_LENGTH).",
                    n_sent),
          self->model->name, (int) reply->input_tokens, n_sent);
      return NULL;
    }

  if (reply->fault == RV_REPLY_FAULT_NONE && rv_reply_has_call_in_text (reply, request->tools))
    rv_reply_set_fault (reply, RV_REPLY_FAULT_CALL_IN_TEXT);
  return g_steal_pointer (&reply);
}

/* Changes later requests so as to avoid @refusal. Returns FALSE if no workaround applies. */
static gboolean
apply_workaround (RvLlm *self, const RvRefusal *refusal)
{
  if (self->thinking_room == 0 || !rv_refusal_may_be_of_cap (refusal))
    return rv_api_learn_quirk (self->api, &self->quirks, refusal);

  rv_debug (RV_LOG_MODEL, "Working around a refusal: no more extra tokens for thinking");
  self->thinking_room = self->most_thinking_room = 0;
  return TRUE;
}

static RvReply *
ask_with_retries (RvLlm *self, const RvRequest *request, GCancellable *cancellable, GError **error)
{
  guint retries = 0;

  while (!g_cancellable_set_error_if_cancelled (cancellable, error) &&
         ensure_server (self, cancellable, error))
    {
      g_auto (Outcome) outcome = { 0 };
      double delay;

      ask_once (self, request, cancellable, &outcome);

      if (g_cancellable_is_cancelled (cancellable) ||
          (outcome.refusal != NULL && apply_workaround (self, outcome.refusal)))
        continue;

      delay = get_delay (self, &outcome, retries++);
      if (delay < 0)
        return finish_request (self, request, &outcome, error);

      rv_debug (RV_LOG_MODEL, "Retry %u of “%s” in %.1f s", retries, self->model->name, delay);
      rv_sleep_unless_cancelled (delay, cancellable);
    }
  return NULL;
}

/* If thinking has crowded out the answer, allows more tokens for it from now on and returns
 * TRUE. */
static gboolean
make_room_to_think (RvLlm *self, const RvRequest *request, const RvReply *reply)
{
  gint64 thought = reply->thinking_tokens;

  /* Not every service counts thinking tokens, so a reply with only reasoning is taken to be all
   * thinking. A local model that only thinks is more likely rambling, and gets no more room. */
  if (thought == 0 && reply->reasoning != NULL && reply->text == NULL &&
      !rv_model_is_local (self->model))
    thought = reply->output_tokens;

  if (reply->fault != RV_REPLY_FAULT_CUT_OFF || thought * 2 <= reply->output_tokens ||
      self->thinking_room >= self->most_thinking_room)
    return FALSE;

  thought = MAX (thought, rv_api_get_output_cap (request));
  self->thinking_room = (int) MIN (THINKING_GROWTH * thought, self->most_thinking_room);
  rv_debug (RV_LOG_MODEL, "The answer was cut off; allowing %d tokens for thinking",
            self->thinking_room);
  return TRUE;
}

RvReply *
rv_llm_ask (RvLlm *self, const RvRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (RvReply) reply = NULL;

  g_return_val_if_fail (self != NULL && request != NULL, NULL);
  g_warn_if_fail (!rv_write_lock_is_held ());

  reply = ask_with_retries (self, request, cancellable, error);
  while (reply != NULL && make_room_to_think (self, request, reply))
    {
      if (request->before_retry != NULL &&
          !request->before_retry (reply, request->user_data, error))
        return NULL;

      rv_reply_free (reply);
      reply = ask_with_retries (self, request, cancellable, error);
    }
  return g_steal_pointer (&reply);
}

gboolean
rv_llm_error_is_refusal (const GError *error)
{
  return g_error_matches (error, RV_LLM_ERROR, RV_LLM_ERROR_MODEL) ||
         g_error_matches (error, RV_LLM_ERROR, RV_LLM_ERROR_CONTEXT) ||
         g_error_matches (error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED);
}
