/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-llm-fixture.h"

#include "llm/rv-presets.h"
#include "llm/rv-probe.h"
#include "support/rv-sample.h"

/* What must hold through every API. */

#define KEY "sk-test-0123456789abcdef"
#define TWO_CALLS "[{'name': 'set_field', 'arguments': {'value': '1 €'}}, {'name': 'decide'}]"
#define ACCEPT "{'name': 'decide', 'arguments': {'action': 'accept', 'comment': 'Mended.'}}"
#define MEND                                                                                       \
  "{'name': 'set_field', 'arguments': {'field': 'total', 'value': '119.00', 'reason': 'r'}}"
#define MISREAD "'119.00'|'118.00'"

/* Whole bodies, as a server that does not stream sends them. */
typedef struct
{
  const char *name;
  const char *key_header;
  const char *key_value;
  const char *lax_call;     /* with its arguments as an object, and no id */
  const char *cut_call;     /* at the output cap */
  const char *short_prompt; /* 2,050 tokens */
  const char *no_credit;
  const char *image_in_result;
  const char *asks_for_summary;
} Api;

/* clang-format off */
static const Api apis[] = {
  { "chat", "Authorization", "Bearer " KEY,
    "{'choices':[{'message':{'tool_calls':[{'function':{'name':'decide','arguments':{'a':'1'}}}]}}]}",
    "{'choices':[{'message':{'tool_calls':[{'function':{'name':'decide','arguments':'{}'}}]},'finish_reason':'length'}]}",
    "{'choices':[{'message':{'content':'Yes'}}],'usage':{'prompt_tokens':2050}}",
    "{'error':{'message':'Pay','code':'insufficient_quota'}}",
    "{'role':'user','content':[{'type':'text','text':'Page 1:'},{'type':'image_url','image_url':{'url':'data:image/png;base64,UE5H'}}]}",
    NULL },
  { "responses", "Authorization", "Bearer " KEY,
    "{'output':[{'type':'function_call','name':'decide','arguments':{'a':'1'}}],'error':null}",
    "{'output':[{'type':'function_call','name':'decide','arguments':'{}'}],'status':'incomplete','incomplete_details':{'reason':'max_output_tokens'}}",
    "{'output':[{'type':'message','content':[{'text':'Yes'}]}],'usage':{'input_tokens':2050}}",
    "{'error':{'message':'Pay','type':'insufficient_quota'}}",
    "'output':[{'type':'input_text','text':'Done'},{'type':'input_text','text':'Page 1:'},{'type':'input_image','image_url':'data:image/png;base64,UE5H'",
    "'reasoning':{'summary':'auto'}" },
  { "anthropic", "x-api-key", KEY,
    "{'content':[{'type':'tool_use','name':'decide','input':{'a':'1'}}],'stop_reason':'tool_use'}",
    "{'content':[{'type':'tool_use','id':'t','name':'decide','input':{}}],'stop_reason':'max_tokens'}",
    "{'content':[{'type':'text','text':'Yes'}],'usage':{'input_tokens':2050}}",
    "{'type':'error','error':{'type':'rate_limit_error','details':{'error_code':'enforced_spend_limit_reached'}}}",
    "'content':[{'type':'text','text':'Done'},{'type':'text','text':'Page 1:'},{'type':'image','source':{'type':'base64','media_type':'image/png','data':'UE5H'}}]",
    "'thinking':{'type':'adaptive','display':'summarized'}" },
};
/* clang-format on */

static GString *logged;

static void
set_up (Fixture *f, gconstpointer data)
{
  const Api *api = data;

  rv_test_keep_folder_names ();
  fixture_set_up (f, NULL);
  f->model->key_env = g_strdup ("RV_TEST_KEY");
  use_api (f, api->name);
}

static void
take_turn (Fixture *f, guint n_calls)
{
  g_autoptr (RvReply) reply = ask (f);
  g_autoptr (GBytes) png = g_bytes_new_static ("PNG", 3);

  g_assert_cmpuint (reply->calls->len, ==, n_calls);
  rv_messages_add_reply (f->request.messages, reply);
  for (guint i = 0; i < n_calls; i++)
    {
      rv_messages_add_result (f->request.messages, reply->calls->pdata[i], "Done");
      if (i == 0)
        rv_messages_add_image (f->request.messages, "Page 1:", png);
    }
}

static void
store_and_load (Fixture *f)
{
  g_autofree char *text = rv_json_print_array (f->request.messages, FALSE);
  g_autoptr (JsonNode) node = rv_json_parse_stored (text, NULL);

  json_array_unref (f->request.messages);
  f->request.messages = json_node_dup_array (node);
}

static void
test_reply_is_put_together (Fixture *f, gconstpointer data)
{
  g_autoptr (RvReply) reply = NULL;
  const RvCall *call;

  f->request.wants_reasoning = TRUE;
  rv_script_server_add_reply (f->server, TWO_CALLS, "The total was misread.",
                              "The page says otherwise.");
  reply = ask (f);

  g_assert_cmpstr (reply->text, ==, "The total was misread.");
  g_assert_cmpstr (reply->reasoning, ==, "The page says otherwise.");
  g_assert_cmpint (reply->input_tokens, ==, (gint64) strlen (last_body (f)) / 4);
  g_assert_cmpint (reply->output_tokens, ==, 20);
  g_assert_cmpuint (reply->calls->len, ==, 2);
  call = reply->calls->pdata[0];
  g_assert_cmpstr (call->name, ==, "set_field");
  g_assert_cmpstr (rv_json_string (call->arguments, "value"), ==, "1 €");
  assert_sent (f, "'You check invoices.'");
}

static void
test_summary_is_asked_for_only_if_wanted (Fixture *f, gconstpointer data)
{
  const Api *api = data;

  rv_script_server_add_text (f->server, "Yes");
  rv_script_server_repeat_last (f->server);
  assert_answer (f, "Yes");
  g_assert_null (strstr (last_body (f), "summar"));

  f->request.wants_reasoning = TRUE;
  assert_answer (f, "Yes");
  if (api->asks_for_summary != NULL)
    assert_sent (f, api->asks_for_summary);
  else
    g_assert_cmpstr (last_body (f), ==, rv_script_server_get_body (f->server, 0));
}

static void
test_image_goes_with_its_result (Fixture *f, gconstpointer data)
{
  const Api *api = data;

  rv_script_server_add_reply (f->server, TWO_CALLS, NULL, "Hm.");
  rv_script_server_add_text (f->server, "Yes");
  rv_script_server_repeat_last (f->server);
  take_turn (f, 2);
  assert_answer (f, "Yes");
  assert_sent (f, api->image_in_result);

  f->model->tested = TRUE;
  reconnect (f);
  assert_answer (f, "Yes");
  g_assert_null (strstr (last_body (f), "UE5H"));
}

/* Each step is checked by the server, with the replies of all the steps before it. */
static void
test_conversation_outlasts_its_api (Fixture *f, gconstpointer data)
{
  const Api *api = data;

  for (guint i = 0; i <= G_N_ELEMENTS (apis); i++)
    {
      use_api (f, apis[(api - apis + i) % G_N_ELEMENTS (apis)].name);
      rv_script_server_add_reply (f->server, TWO_CALLS, "Mending it.", "Hm.");
      take_turn (f, 2);
      store_and_load (f);

      g_assert_cmpuint (rv_script_server_count_requests (f->server), ==, i + 1);
      if (i > 0)
        {
          assert_sent (f, "'Mending it.'");
          assert_sent (f, "1 €");
        }
    }
}

static void
test_lax_call_works (Fixture *f, gconstpointer data)
{
  const Api *api = data;
  g_autoptr (RvReply) reply = NULL;
  const RvCall *call;

  add_raw (f, 200, NULL, api->lax_call);
  reply = ask (f);
  g_assert_cmpuint (reply->calls->len, ==, 1);
  call = reply->calls->pdata[0];
  g_assert_cmpstr (rv_json_string (call->arguments, "a"), ==, "1");

  rv_messages_add_reply (f->request.messages, reply);
  rv_messages_add_result (f->request.messages, call, "Done");
  rv_script_server_add_text (f->server, "Yes");
  assert_answer (f, "Yes");
}

static void
test_faulty_call_is_withheld (Fixture *f, gconstpointer data)
{
  const Api *api = data;

  add_raw (f, 200, NULL, api->cut_call);
  assert_fault (f, RV_REPLY_FAULT_CUT_OFF);
  rv_script_server_add_text (f->server, "<tool_call>{\"name\": \"decide\"}</tool_call>");
  assert_fault (f, RV_REPLY_FAULT_CALL_IN_TEXT);
  rv_script_server_add_calls (f->server,
                              "[{'name': 'decide'}, {'name': 'decide', 'arguments': '{1'}]");
  assert_fault (f, RV_REPLY_FAULT_BROKEN_CALL);
}

static void
test_silent_cut_is_noticed (Fixture *f, gconstpointer data)
{
  const Api *api = data;
  g_autofree char *page = g_strnfill (40000, 'a');

  rv_messages_add_user (f->request.messages, page);
  add_raw (f, 200, NULL, api->short_prompt);
  assert_failure (f, RV_LLM_ERROR_CONTEXT, "read only 2050 of about 10");
}

static void
test_refusals_are_told_apart (Fixture *f, gconstpointer data)
{
  const Api *api = data;
  gint64 start = g_get_monotonic_time ();

  add_raw (f, 429, "Retry-After: 0.6", "{'error':{'type':'rate_limit_error'}}");
  rv_script_server_add_text (f->server, "Yes");
  assert_answer (f, "Yes");
  g_assert_cmpint (g_get_monotonic_time () - start, >=, 600 * G_TIME_SPAN_MILLISECOND);

  add_raw (f, 429, NULL, api->no_credit);
  assert_failure (f, RV_LLM_ERROR_NO_CREDIT, "out of credit");
  add_raw (f, 401, NULL, "");
  assert_failure (f, RV_LLM_ERROR_KEY, "RV_TEST_KEY");
  g_assert_cmpuint (rv_script_server_count_requests (f->server), ==, 4);
}

static void
log_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer user_data)
{
  g_string_append (logged, message);
}

static void
progress_cb (const char *text, const char *reasoning, gpointer user_data)
{
  g_string_append_printf (logged, "%s\n%s\n", text != NULL ? text : "",
                          reasoning != NULL ? reasoning : "");
}

static void
test_key_goes_nowhere_else (Fixture *f, gconstpointer data)
{
  const Api *api = data;
  g_autoptr (RvScriptServer) other = rv_script_server_new ();
  g_autofree char *location =
      g_strdup_printf ("Location: %s/messages", rv_script_server_get_url (other));
  GLogFunc handler = g_log_set_default_handler (log_cb, NULL);
  g_autofree char *stored = NULL;

  f->request.progress = progress_cb;
  f->request.wants_reasoning = TRUE;
  add_raw (f, 307, location, "");
  assert_failure (f, RV_LLM_ERROR_FAILED, "redirects");
  g_assert_cmpuint (rv_script_server_count_requests (other), ==, 0);
  g_assert_cmpstr (rv_script_server_get_header (f->server, 0, api->key_header), ==, api->key_value);
  g_assert_null (strstr (last_body (f), KEY));

  add_raw (f, 401, NULL, "{'error':{'message':'Bad: " KEY ".'}}");
  assert_failure (f, RV_LLM_ERROR_KEY, "“Bad: •••.”");

  /* The stream brings it in pieces. */
  rv_script_server_add_reply (f->server, "[{'name': 'decide', 'arguments': {'a': '" KEY "'}}]",
                              "Got " KEY, KEY);
  take_turn (f, 1);
  stored = rv_json_print_array (f->request.messages, FALSE);
  assert_contains (stored, "Got •••");
  g_assert_null (strstr (stored, KEY));

  g_log_set_default_handler (handler, NULL);
  g_assert_null (strstr (logged->str, KEY));
}

static void
release_cb (const char *text, const char *reasoning, gpointer user_data)
{
  if (g_strcmp0 (text, "The total is right.") == 0 && g_strcmp0 (reasoning, "Hm.") == 0)
    rv_script_server_release (user_data);
}

/* The reply ends only once its beginning has been reported. */
static void
test_progress_is_reported (Fixture *f, gconstpointer data)
{
  f->request.progress = release_cb;
  f->request.user_data = f->server;
  f->request.wants_reasoning = TRUE;
  rv_script_server_add_reply (f->server, "[{'name': 'decide'}]", "The total is right.", "Hm.");
  rv_script_server_hold_last (f->server, RV_SCRIPT_HOLD_END);
  assert_answer (f, "The total is right.");
}

static void
test_probe_finds_what_it_can_do (Fixture *f, gconstpointer data)
{
  f->model->tested = TRUE;
  rv_script_server_add_reply (f->server,
                              "[{'name': 'report_total', 'arguments': {'total': '119.00'}}]", NULL,
                              "A call is wanted.");
  rv_script_server_add_text (f->server, "4729");
  rv_script_server_set_page (f->server, "/v1/models",
                             "{\"data\":[{\"id\":\"tiny\",\"max_input_tokens\":9000}]}");

  g_assert_true (rv_model_probe (f->model, NULL, NULL, NULL, NULL));
  assert_sent (f, "iVBORw0KGgo");
  g_assert_true (f->model->calls_tools);
  g_assert_true (f->model->reads_images);
  g_assert_true (f->model->gives_reasoning);
  g_assert_cmpint (f->model->context_size, ==, 9000);
}

/* A misread total waits for an agent, whose model speaks @api. */
static RvFixture *
open_review (const Api *api)
{
  RvFixture *fixture = rv_sample_open (NULL, MISREAD);
  g_autoptr (RvModel) model = NULL;

  rv_fixture_add_model (fixture);
  model = rv_models_find (NULL, NULL);
  rv_text_replace (&model->api, api->name);
  rv_text_replace (&model->key_env, "RV_TEST_KEY");
  g_assert_true (rv_models_update (model, NULL, NULL));
  return fixture;
}

static void
assert_review_ends (RvFixture *fixture, const char *state, const char *reason)
{
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, state);
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), reason);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "118.00");
}

static void
test_faulty_call_is_neither_run_nor_replayed (gconstpointer data)
{
  const Api *api = data;
  g_autoptr (RvFixture) fixture = open_review (api);
  g_autofree char *cut_call = requote (api->cut_call);
  g_autofree char *call_in_text = requote ("<tool_call>" MEND "</tool_call>");
  guint count;

  rv_script_server_add_raw (fixture->server, 200, NULL, cut_call);
  rv_script_server_add_text (fixture->server, call_in_text);
  rv_script_server_repeat_last (fixture->server);
  assert_review_ends (fixture, "failed", "");

  count = rv_script_server_count_requests (fixture->server);
  g_assert_cmpuint (count, >=, 3);
  g_assert_cmpuint (count, <=, 6);
  rv_assert_contains (rv_script_server_get_body (fixture->server, 1), "was cut off");
  rv_assert_lacks (rv_script_server_get_body (fixture->server, count - 1), "<tool_call>");
}

static void
test_silent_cut_approves_nothing (gconstpointer data)
{
  const Api *api = data;
  g_autoptr (RvFixture) fixture = open_review (api);
  g_autofree char *short_prompt = requote (api->short_prompt);
  g_autoptr (GString) instructions = g_string_new ("'");

  while (instructions->len < 30000)
    g_string_append (instructions, "Read with care. ");
  rv_fixture_set (fixture, "steps.agent.instructions", g_string_append_c (instructions, '\'')->str);
  rv_sample_import (fixture, "HT-1042|HT-1043", MISREAD "|HT-1042|HT-1043");
  rv_script_server_add_raw (fixture->server, 200, NULL, short_prompt);
  rv_script_server_repeat_last (fixture->server);
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "failed");
  rv_assert_contains (rv_fixture_get (fixture, 2, "reason"), "read only 2050 of about");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "decisions.#"), ==, "0");
}

static void
test_lack_of_credit_pauses_and_a_bad_key_fails (gconstpointer data)
{
  const Api *api = data;
  g_autoptr (RvFixture) fixture = open_review (api);
  g_autofree char *no_credit = requote (api->no_credit);

  rv_script_server_add_raw (fixture->server, 429, NULL, no_credit);
  assert_review_ends (fixture, "paused", "out of credit");

  rv_project_advance_clock (fixture->project, 3600);
  rv_script_server_add_raw (fixture->server, 401, NULL, "");
  assert_review_ends (fixture, "failed", "RV_TEST_KEY");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 2);
}

static void
test_queue_moves_on_past_a_stuck_run (gconstpointer data)
{
  const Api *api = data;
  g_autoptr (RvFixture) fixture = open_review (api);
  RvScriptServer *server = fixture->server;
  g_autofree char *cut_call = requote (api->cut_call);
  gint64 next;

  rv_script_server_add_calls (server, "[{'name': 'no_such_tool'}]");
  rv_script_server_repeat_last (server);
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "failed");
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "repeating");

  next = rv_sample_import (fixture, "HT-1042|HT-1043", MISREAD "|HT-1042|HT-1043");
  rv_script_server_add_raw (server, 200, NULL, cut_call);
  rv_script_server_add_reply (server, "[" MEND "]", "Mending it.", "Hm.");
  rv_script_server_add_calls (server, "[" ACCEPT "]");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, next, "state"), ==, "exported");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (Fixture *f, gconstpointer data);
  } tests[] = {
    { "reply-is-put-together", test_reply_is_put_together },
    { "summary-is-asked-for-only-if-wanted", test_summary_is_asked_for_only_if_wanted },
    { "image-goes-with-its-result", test_image_goes_with_its_result },
    { "conversation-outlasts-its-api", test_conversation_outlasts_its_api },
    { "lax-call-works", test_lax_call_works },
    { "faulty-call-is-withheld", test_faulty_call_is_withheld },
    { "silent-cut-is-noticed", test_silent_cut_is_noticed },
    { "refusals-are-told-apart", test_refusals_are_told_apart },
    { "key-goes-nowhere-else", test_key_goes_nowhere_else },
    { "progress-is-reported", test_progress_is_reported },
    { "probe-finds-what-it-can-do", test_probe_finds_what_it_can_do },
  };
  static const struct
  {
    const char *name;
    GTestDataFunc run;
  } reviews[] = {
    { "faulty-call-is-neither-run-nor-replayed", test_faulty_call_is_neither_run_nor_replayed },
    { "silent-cut-approves-nothing", test_silent_cut_approves_nothing },
    { "lack-of-credit-pauses-and-a-bad-key-fails", test_lack_of_credit_pauses_and_a_bad_key_fails },
    { "queue-moves-on-past-a-stuck-run", test_queue_moves_on_past_a_stuck_run },
  };

  g_setenv ("RV_TEST_KEY", KEY, TRUE);
  rv_test_init (&argc, &argv);
  logged = g_string_new (NULL);
  g_assert_cmpuint (g_strv_length ((GStrv) rv_api_list_names ()), ==, G_N_ELEMENTS (apis));

  for (guint i = 0; i < G_N_ELEMENTS (apis); i++)
    {
      for (guint j = 0; j < G_N_ELEMENTS (tests); j++)
        {
          g_autofree char *path = g_strdup_printf ("/%s/%s", apis[i].name, tests[j].name);

          g_test_add (path, Fixture, &apis[i], set_up, tests[j].run, fixture_tear_down);
        }
      for (guint j = 0; j < G_N_ELEMENTS (reviews); j++)
        {
          g_autofree char *path = g_strdup_printf ("/%s/%s", apis[i].name, reviews[j].name);

          g_test_add_data_func (path, &apis[i], reviews[j].run);
        }
    }
  return g_test_run ();
}
