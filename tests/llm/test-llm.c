/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-llm-fixture.h"

#define KEY "sk-test-0123456789abcdef"
#define NOW "Retry-After: 0"
#define BEGUN "data: {'choices':[{'delta':{'content':'The tot'}}]}\n\n"

static guint
count_requests (Fixture *f)
{
  return rv_script_server_count_requests (f->server);
}

static void
use_key (Fixture *f)
{
  f->model->key_env = g_strdup ("RV_TEST_KEY");
  reconnect (f);
}

/* Keeps a port of its own on which nothing listens. */
static GSocket *
new_deaf_socket (char **url)
{
  GSocket *socket = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;

  g_assert_true (g_socket_bind (socket, any, FALSE, NULL));
  bound = g_socket_get_local_address (socket, NULL);
  *url = g_strdup_printf ("http://127.0.0.1:%u",
                          g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  return socket;
}

static void
test_refusals (Fixture *f, gconstpointer data)
{
  /* clang-format off */
  static const struct { guint status; const char *body; RvLlmError code; const char *words; } cases[] = {
    { 429, "{'error':{'message':'Check your plan','code':'insufficient_quota'}}", RV_LLM_ERROR_NO_CREDIT, "out of credit" },
    { 429, "{'error':{'details':{'error_code':'enforced_spend_limit_reached'}}}", RV_LLM_ERROR_NO_CREDIT, "Clerk" },
    { 402, "", RV_LLM_ERROR_NO_CREDIT, "HTTP 402" },
    { 200, "{'error':{'code':402,'message':'Top up'}}", RV_LLM_ERROR_NO_CREDIT, "Top up" },
    { 401, "Unauthorized\n", RV_LLM_ERROR_KEY, "none is set. The server said: “Unauthorized”" },
    { 400, "[{'error':{'code':400,'message':'API key not valid.'}}]", RV_LLM_ERROR_KEY, "not valid" },
    { 404, "{'error':'pull it first'}", RV_LLM_ERROR_MODEL, "no model “tiny”" },
    { 400, "{'error':{'message':'x','code':'model_not_found'}}", RV_LLM_ERROR_MODEL, "no model “tiny”" },
    { 400, "{'error':{'message':'tiny does not support tools'}}", RV_LLM_ERROR_MODEL, "cannot do" },
    { 500, "{'error':{'message':'image input is not supported'}}", RV_LLM_ERROR_MODEL, "cannot do" },
    { 400, "{'error':{'type':'exceed_context_size_error','n_ctx':4096}}", RV_LLM_ERROR_CONTEXT, "too long" },
    { 400, "{'object':'error','message':'maximum context length; lower max_tokens'}", RV_LLM_ERROR_CONTEXT, "too long" },
    { 413, "<html>Too large</html>", RV_LLM_ERROR_CONTEXT, "“HTTP 413”" },
    { 200, BEGUN "data: {'error':{'code':'context_length_exceeded'}}\n\n", RV_LLM_ERROR_CONTEXT, "too long" },
    { 422, "{'detail':[{'msg':'Field required','input':'credit balance'}]}", RV_LLM_ERROR_FAILED, "Field required" },
    { 400, "{'error':{'message':7,'code':[]}}", RV_LLM_ERROR_FAILED, "HTTP 400" },
    { 400, "null", RV_LLM_ERROR_FAILED, "HTTP 400" },
    { 400, "Ung\xfcltig", RV_LLM_ERROR_FAILED, "Ung�ltig" },
    { 200, "<html>Welcome</html>", RV_LLM_ERROR_FAILED, "is not a model" },
    { 200, "{'choices':[]}", RV_LLM_ERROR_FAILED, "is not a model" },
    { 200, "{'choices':[{'finish_reason':'content_filter'}]}", RV_LLM_ERROR_FAILED, "content filter" },
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      add_raw (f, cases[i].status, NULL, cases[i].body);
      assert_failure (f, cases[i].code, cases[i].words);
      g_assert_cmpuint (count_requests (f), ==, i + 1);
    }
}

static void
test_retry (Fixture *f, gconstpointer data)
{
  /* clang-format off */
  static const struct { guint status; const char *headers, *body; } cases[] = {
    { 429, NOW, "[{'error':{'message':'You exceeded your current quota. Please retry in 3s.'}}]" },
    { 402, NOW, "" },
    { 503, "Retry-After: Thu, 01 Jan 2015 00:00:00 GMT", "{'error':{'message':'Loading model'}}" },
    { 502, "Retry-After: soon", "<html>" },
    { 200, NOW, BEGUN "data: {'choices':[{'error':{'code':502,'message':'Lost'}}]}\n\n" },
    { 200, NULL, BEGUN },
    { 200, NULL, BEGUN "data: {'choi\n\ndata: [DONE]\n\n" },
    { 200, NULL, BEGUN "data: {'choices':[{'finish_reason':'error'}]}\n\n" },
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      add_raw (f, cases[i].status, cases[i].headers, cases[i].body);
      rv_script_server_add_text (f->server, "Here.");
      assert_answer (f, "Here.");
    }
}

static void
test_retry_after (Fixture *f, gconstpointer data)
{
  gint64 start = g_get_monotonic_time ();

  add_raw (f, 429, "Retry-After: 0.7", "");
  add_raw (f, 429, "Retry-After: 3600\nretry-after-ms: 100", "");
  rv_script_server_add_text (f->server, "Here.");
  assert_answer (f, "Here.");
  g_assert_cmpint (g_get_monotonic_time () - start, >=, 800 * G_TIME_SPAN_MILLISECOND);
}

static void
test_give_up (Fixture *f, gconstpointer data)
{
  static const char *const final[] = {
    "Retry-After: 3600",
    "Retry-After: Fri, 01 Jan 2100 00:00:00 GMT",
    "x-should-retry: false",
  };

  add_raw (f, 503, NOW, "{'error':'Queue full'}");
  rv_script_server_repeat_last (f->server);
  assert_failure (f, RV_LLM_ERROR_UNREACHABLE, "Queue full");
  g_assert_cmpuint (count_requests (f), ==, 4);

  for (guint i = 0; i < G_N_ELEMENTS (final); i++)
    {
      add_raw (f, 429, final[i], "");
      assert_failure (f, RV_LLM_ERROR_UNREACHABLE, "busy");
      g_assert_cmpuint (count_requests (f), ==, 5 + i);
    }
}

static void
test_quirks (Fixture *f, gconstpointer data)
{
  g_autoptr (RvReply) reply = NULL;

  add_raw (f, 400, NULL, "{'error':{'message':'Use max_completion_tokens','param':'max_tokens'}}");
  add_raw (f, 422, NULL, "{'detail':'Unknown field stream_options'}");
  add_raw (f, 400, NULL, "{'error':{'message':'Tools need reasoning_effort to be none'}}");
  rv_script_server_add_reply (f->server, NULL, "Here.", "Hm.");
  reply = ask (f);

  rv_messages_add_reply (f->request.messages, reply);
  rv_messages_add_user (f->request.messages, "And?");
  add_raw (f, 400, NULL, "{'error':{'message':'reasoning_content is unsupported'}}");
  rv_script_server_repeat_last (f->server);
  assert_failure (f, RV_LLM_ERROR_FAILED, "unsupported");

  g_assert_cmpuint (count_requests (f), ==, 6);
  assert_sent (f, "{'role':'assistant','content':'Here.'}");
  assert_sent (f, "}],'max_completion_tokens':300,'reasoning_effort':'none','stream':true}");
}

static void
test_key (Fixture *f, gconstpointer data)
{
  use_key (f);
  add_raw (f, 401, "WWW-Authenticate: Basic realm=x", "{'error':{'message':'Bad: " KEY ".'}}");
  assert_failure (f, RV_LLM_ERROR_KEY, "variable RV_TEST_KEY. The server said: “Bad: •••.”");
  g_assert_cmpstr (rv_script_server_get_header (f->server, 0, "Authorization"), ==, "Bearer " KEY);

  add_raw (f, 200, NULL, "{'choices':[{'message':{'content':'You sent " KEY "'}}]}");
  assert_answer (f, "You sent •••");
}

static void
test_unusable_key (Fixture *f, gconstpointer data)
{
  static const char *const cases[][2] = {
    { "RV_TEST_UNSET", "RV_TEST_UNSET is not set" },
    { "RV_TEST_TWO_LINES", "characters that no key has" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvModel) model = rv_model_copy (f->model);
      g_autoptr (GError) error = NULL;

      model->key_env = g_strdup (cases[i][0]);
      g_assert_null (rv_llm_new (model, NULL, &error));
      g_assert_error (error, RV_LLM_ERROR, RV_LLM_ERROR_KEY);
      assert_contains (error->message, cases[i][1]);
    }
}

static void
test_redirect (Fixture *f, gconstpointer data)
{
  g_autoptr (RvScriptServer) other = rv_script_server_new ();
  g_autofree char *location =
      g_strdup_printf ("Location: %s/chat/completions", rv_script_server_get_url (other));

  use_key (f);
  for (guint status = 301; status <= 308; status += 2)
    {
      add_raw (f, status, location, "");
      assert_failure (f, RV_LLM_ERROR_FAILED, "redirects");
    }
  g_assert_cmpuint (rv_script_server_count_requests (other), ==, 0);
}

static void
test_unreachable (Fixture *f, gconstpointer data)
{
  g_autoptr (GSocket) socket = NULL;

  g_free (f->model->url);
  socket = new_deaf_socket (&f->model->url);
  reconnect (f);
  assert_failure (f, RV_LLM_ERROR_UNREACHABLE, "Check that its server is running");
}

static void
test_too_large (Fixture *f, gconstpointer data)
{
  g_autofree char *body = g_strnfill ((gsize) 33 * 1024 * 1024, 'a');

  rv_script_server_add_raw (f->server, 200, NULL, body);
  rv_script_server_hold_last (f->server, RV_SCRIPT_HOLD_END);
  assert_failure (f, RV_LLM_ERROR_FAILED, "too large");
}

static void
test_left_open (Fixture *f, gconstpointer data)
{
  add_raw (f, 200, NULL, BEGUN "data: [DONE]\n\n");
  rv_script_server_hold_last (f->server, RV_SCRIPT_HOLD_END);
  assert_answer (f, "The tot");

  rv_script_server_add_text (f->server, "Next.");
  assert_answer (f, "Next.");
}

static void
release_cb (const char *text, const char *reasoning, gpointer user_data)
{
  Fixture *f = user_data;

  g_assert_cmpstr (reasoning, ==, "Hm.");
  if (g_strcmp0 (text, "The total is right.") == 0)
    rv_script_server_release (f->server);
}

/* The reply ends only once its beginning has been reported. */
static void
test_progress (Fixture *f, gconstpointer data)
{
  f->request.progress = release_cb;
  f->request.user_data = f;
  rv_script_server_add_reply (f->server, "[{'name': 'decide'}]", "The total is right.", "Hm.");
  rv_script_server_hold_last (f->server, RV_SCRIPT_HOLD_END);
  assert_answer (f, "The total is right.");
}

static void
test_late_start (Fixture *f, gconstpointer data)
{
  rv_script_server_add_text (f->server, "Here.");
  rv_script_server_hold_last (f->server, RV_SCRIPT_HOLD_START);
  rv_script_server_release (f->server);
  assert_answer (f, "Here.");
}

static gpointer
cancel_thread (gpointer data)
{
  Fixture *f = data;

  rv_script_server_wait_for_requests (f->server, 1);
  g_usleep (50 * G_TIME_SPAN_MILLISECOND);
  g_cancellable_cancel (f->cancellable);
  return NULL;
}

static void
assert_cancels (Fixture *f)
{
  GThread *thread = g_thread_new ("cancel", cancel_thread, f);
  g_autoptr (GError) error = NULL;

  g_assert_null (rv_llm_ask (f->llm, &f->request, f->cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
  g_assert_cmpuint (count_requests (f), ==, 1);

  g_cancellable_reset (f->cancellable);
  rv_script_server_release (f->server);
  rv_script_server_add_text (f->server, "Again.");
  assert_answer (f, "Again.");
}

static void
test_cancel_silence (Fixture *f, gconstpointer data)
{
  rv_script_server_add_text (f->server, "Never.");
  rv_script_server_hold_last (f->server, RV_SCRIPT_HOLD_START);
  assert_cancels (f);
}

static void
test_cancel_stream (Fixture *f, gconstpointer data)
{
  rv_script_server_add_text (f->server, "Never.");
  rv_script_server_hold_last (f->server, RV_SCRIPT_HOLD_END);
  assert_cancels (f);
}

static void
test_cancel_wait (Fixture *f, gconstpointer data)
{
  add_raw (f, 429, "Retry-After: 120", "");
  assert_cancels (f);
}

int
main (int argc, char **argv)
{
  g_autofree char *proxy = NULL;
  g_autoptr (GSocket) socket = new_deaf_socket (&proxy);

  /* Every test here fails if loopback goes through the proxy. */
  g_setenv ("http_proxy", proxy, TRUE);
  g_unsetenv ("no_proxy");
  g_setenv ("RV_TEST_KEY", KEY "\n", TRUE);
  g_setenv ("RV_TEST_TWO_LINES", "one\ntwo", TRUE);
  g_test_init (&argc, &argv, NULL);

  add_test ("/llm/refusals", test_refusals);
  add_test ("/llm/retry/passing-faults", test_retry);
  add_test ("/llm/retry/after", test_retry_after);
  add_test ("/llm/retry/give-up", test_give_up);
  add_test ("/llm/quirks", test_quirks);
  add_test ("/llm/key/scrubbed", test_key);
  add_test ("/llm/key/unusable", test_unusable_key);
  add_test ("/llm/key/redirect", test_redirect);
  add_test ("/llm/unreachable", test_unreachable);
  add_test ("/llm/stream/too-large", test_too_large);
  add_test ("/llm/stream/left-open", test_left_open);
  add_test ("/llm/stream/progress", test_progress);
  add_test ("/llm/stream/late-start", test_late_start);
  add_test ("/llm/cancel/silence", test_cancel_silence);
  add_test ("/llm/cancel/stream", test_cancel_stream);
  add_test ("/llm/cancel/wait", test_cancel_wait);

  return g_test_run ();
}
