/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Whole reviews against servers that have the ways of the hosted services. */

#include "core/rv-json.h"
#include "llm/rv-probe.h"
#include "store/rv-budget.h"
#include "store/rv-workstation.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"
#include "workflow/rv-workflow.h"

#define MISREAD "'119.00'|'118.00'"
#define READ "[" RV_CALL ("read_page", "'page': 1") "]"
#define MEND "[" RV_SET ("total", "119.00") "," RV_DECIDE ("accept", "Mended the total.") "]"
#define SCRAPER                                                                                    \
  "{'description': 'Dough scraper', 'quantity': '5', 'unit_price': '4.00', 'amount': '20.00'}"

/* GLib takes this name for loopback without asking anybody, and Reviewer for a hosted service. */
#define HOSTED "service.localhost"

/* Its model reads images, and costs 2 for input and 10 for output. */
static RvFixture *
open_at (const char *host, const char *path, const char *api)
{
  RvFixture *fixture = rv_fixture_new ();
  g_autoptr (GString) url =
      g_string_new (rv_script_server_get_url (rv_fixture_add_model (fixture)));
  g_autoptr (RvModel) model = rv_models_get (NULL, NULL);

  g_string_replace (url, "127.0.0.1", host, 1);
  g_string_replace (url, "/v1", path, 1);
  rv_text_replace (&model->url, url->str);
  rv_text_replace (&model->api, api);
  model->tested = model->reads_images = TRUE;
  g_assert_true (rv_models_update (model, NULL, NULL));
  return fixture;
}

static void
add_raw (RvFixture *fixture, guint status, const char *body)
{
  g_autofree char *json = rv_test_requote (body);

  rv_script_server_add_raw (fixture->server, status, "Retry-After: 0", json);
}

static void
review (RvFixture *fixture, const char *extraction_edits, const char *state)
{
  rv_sample_import (fixture, NULL, extraction_edits);
  rv_fixture_run (fixture);
  g_test_message ("%s", rv_fixture_get (fixture, 1, "runs"));
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, state);
}

static const char *
get_last_body (RvFixture *fixture)
{
  return rv_script_server_get_body (fixture->server,
                                    rv_script_server_count_requests (fixture->server) - 1);
}

static gint64
get_cap (RvFixture *fixture, guint index)
{
  JsonObject *request = rv_script_server_get_request (fixture->server, index);

  return rv_json_int (request, "max_tokens", rv_json_int (request, "max_output_tokens", 0));
}

static double
get_number (RvFixture *fixture, const char *path)
{
  return g_ascii_strtod (rv_fixture_get (fixture, 1, path), NULL);
}

static void
test_mistral_sees_the_picture_of_a_page (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/mistral/v1", "chat");

  rv_script_server_add_calls (fixture->server, READ);
  rv_script_server_add_calls (fixture->server, MEND);
  review (fixture, MISREAD, "exported");

  rv_assert_contains (strstr (get_last_body (fixture), "\"role\":\"tool\""), "image_url");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.#"), ==, "2");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.output_tokens"), ==, "24");
}

static void
test_mistral_is_reminded_after_a_result (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/mistral/v1", "chat");

  rv_script_server_add_calls (fixture->server, "[" RV_CALL ("search_text", "'query': 'Total'") "]");
  rv_script_server_add_text (fixture->server, "[TOOL_CALLS]decide");
  rv_script_server_add_calls (fixture->server, MEND);
  review (fixture, MISREAD, "exported");
  rv_assert_contains (get_last_body (fixture), "Make it a real tool call.");
}

static void
test_mistral_under_another_server (void)
{
  static const char *const refusals[] = {
    "{'object':'error','message':'Unexpected role `user` after role `tool`','code':500}",
    "{'error':{'code':500,'message':'Jinja Exception: After the optional system message, conversation roles must alternate'}}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++)
    {
      g_autoptr (RvFixture) fixture = open_at ("127.0.0.1", "/v1", "chat");

      rv_script_server_add_calls (fixture->server, READ);
      add_raw (fixture, 500, refusals[i]);
      rv_script_server_add_calls (fixture->server, MEND);
      review (fixture, MISREAD, "exported");
      rv_assert_contains (get_last_body (fixture),
                          "{\"role\":\"assistant\",\"content\":\"OK\"},{\"role\":\"user\"");
    }
}

static void
test_mistral_thinks_in_chunks (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/mistral/v1", "chat");

  rv_script_server_add_reply (fixture->server, READ, "Let me look.", "The total may be misread.");
  add_raw (fixture, 400,
           "{'object':'error','message':'ThinkChunk is not supported by this model'}");
  rv_script_server_add_calls (fixture->server, MEND);
  review (fixture, MISREAD, "exported");

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.reasoning"), ==,
                   "The total may be misread.");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.text"), ==, "Let me look.");
  rv_assert_contains (
      rv_script_server_get_body (fixture->server, 2),
      "[{\"type\":\"thinking\",\"thinking\":[{\"type\":\"text\",\"text\":\"The total may be "
      "misread.\"}]},{\"type\":\"text\",\"text\":\"Let me look.\"}]");
  rv_assert_contains (get_last_body (fixture), "\"content\":\"Let me look.\"");
}

/* What the server echoes of the request is neither quoted nor taken for a cause. */
#define VIOLATIONS                                                                                 \
  "[{'loc':['body','tools',0],'msg':'Too deep','input':'rate limit'},{'loc':['body','model'],'msg':'Too old'}]"

static void
test_mistral_says_what_is_wrong_and_where (void)
{
  static const char *const bodies[] = {
    "{'object':'error','message':{'detail':" VIOLATIONS "}}",
    "{'object':'error','message':" VIOLATIONS "}",
    "{'detail':" VIOLATIONS "}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (bodies); i++)
    {
      g_autoptr (RvFixture) fixture = open_at (HOSTED, "/mistral/v1", "chat");

      add_raw (fixture, 422, bodies[i]);
      review (fixture, MISREAD, "failed");
      rv_assert_contains (rv_fixture_get (fixture, 1, "reason"),
                          "“body.tools.0: Too deep; body.model: Too old”");
    }
}

static RvModel *
probe (RvFixture *fixture)
{
  RvModel *model = rv_models_get (NULL, NULL);

  rv_script_server_add_calls (fixture->server,
                              "[" RV_CALL ("report_total", "'total': '119.00'") "]");
  rv_script_server_add_text (fixture->server, "4729");
  g_assert_true (rv_model_probe (model, NULL, NULL, NULL, NULL));
  g_assert_true (model->calls_tools && model->reads_images && !model->guided);
  return model;
}

static void
test_mistral_tells_its_context_size (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/mistral/v1", "chat");
  g_autoptr (RvModel) model = NULL;

  rv_script_server_set_page (
      fixture->server, "/mistral/v1/models",
      "{\"data\": [{\"id\": \"script-1\", \"max_context_length\": 131072}]}");
  model = probe (fixture);
  g_assert_cmpint (model->context_size, ==, 131072);
}

static void
test_gemini_is_paid_for_its_thinking (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/gemini/v1", "chat");

  rv_script_server_set_thinking (fixture->server, 5000);
  rv_script_server_add_calls (fixture->server, MEND);
  review (fixture, MISREAD, "exported");

  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 1);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.output_tokens"), ==, "5012");
  g_assert_cmpfloat_with_epsilon (get_number (fixture, "runs.0.cost"),
                                  (2 * get_number (fixture, "runs.0.input_tokens") + 50120) / 1e6,
                                  1e-9);
  rv_fixture_set (fixture, "budget.cost", "0.05");
  g_assert_false (rv_budget_check (fixture->project, NULL));
  rv_fixture_set (fixture, "budget.cost", "null");
  rv_fixture_set (fixture, "budget.tokens", "5012");
  g_assert_false (rv_budget_check (fixture->project, NULL));
}

/* The Auditor has one turn. */
static void
test_gemini_gets_room_to_think (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/gemini/v1", "chat");

  g_assert_true (rv_workstation_set ("auditor.enabled", "true", NULL));
  g_assert_true (rv_workstation_set ("auditor.timeout_ms", "60000", NULL));
  rv_script_server_set_thinking (fixture->server, 10000);
  rv_script_server_add_calls (fixture->server, READ);
  rv_script_server_add_calls (fixture->server, MEND);
  rv_script_server_add_calls (fixture->server, "[" RV_AUDIT ("passed") "]");
  review (fixture, MISREAD, "exported");

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.audit.verdict"), ==, "passed");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 5);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.#"), ==, "5");
  g_assert_cmpfloat (get_number (fixture, "usage.0.output_tokens"), ==,
                     (double) get_cap (fixture, 0));
  g_assert_cmpfloat (get_number (fixture, "usage.1.output_tokens"), ==, 10012);
}

static void
test_gemini_passes_the_test_behind_a_local_proxy (void)
{
  g_autoptr (RvFixture) fixture = open_at ("127.0.0.1", "/gemini/v1", "chat");

  rv_script_server_set_thinking (fixture->server, 3000);
  rv_model_free (probe (fixture));
}

static void
test_endless_thinking_ends_the_run (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/gemini/v1", "chat");

  rv_script_server_set_thinking (fixture->server, 1000000);
  rv_script_server_add_calls (fixture->server, MEND);
  review (fixture, MISREAD, "failed");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 4);
  g_assert_cmpint (get_cap (fixture, 3), ==, 4096 + 32768);
}

static void
test_gemini_is_told_the_columns_of_a_row (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/gemini/v1", "chat");

  rv_script_server_add_calls (
      fixture->server,
      "[" RV_CALL ("insert_row",
                   "'table': 'line_items', 'values': " SCRAPER
                   ", 'reason': 'Printed.'") "," RV_CALL ("get_review",
                                                          "") "," RV_DECIDE ("accept",
                                                                             "Added a row.") "]");
  review (fixture, SCRAPER ", |", "exported");
  rv_assert_contains (strstr (get_last_body (fixture), "By column"),
                      "\"unit_price\":{\"type\":\"string\"}");
}

static void
test_gemini_takes_the_tools_of_extract (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/gemini/v1", "chat");
  g_autofree char *lines = rv_sample_write_lines (NULL);

  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  rv_script_server_add_calls (
      fixture->server,
      "[" RV_CALL ("submit_class", "'class': 'invoice'") "," RV_CALL (
          "submit_fields", "'values': {'total': '119.00'}") "," RV_CALL ("submit_rows",
                                                                         "'rows': [" SCRAPER
                                                                         "]") "]");
  rv_script_server_repeat_last (fixture->server);
  rv_fixture_import_lines (fixture, lines, NULL);
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), ==, "extracted");
  rv_assert_contains (get_last_body (fixture), "submit_rows");
}

static void
test_a_refused_cap_is_lowered (void)
{
  static const char *const cases[][2] = {
    { "chat",
      "{'error':{'message':'max_tokens is too large: 8192. This model supports at most 4096'}}" },
    { "chat", "{'error':{'message':'The maximum context length is 12000 tokens'}}" },
    { "responses", "{'error':{'message':'max_output_tokens must be less than 5000'}}" },
    { "anthropic", "{'error':{'message':'max_tokens: 8192 > 4096, which is the maximum'}}" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_at (HOSTED, "/v1", cases[i][0]);

      add_raw (fixture, 400, cases[i][1]);
      rv_script_server_add_calls (fixture->server, MEND);
      review (fixture, MISREAD, "exported");
      g_assert_cmpint (get_cap (fixture, 0), ==, 8192);
      g_assert_cmpint (get_cap (fixture, 1), ==, 4096);
    }
}

#define REJECT "{\\'action\\':\\'reject\\',\\'comment\\':\\'Look.\\'}"
#define CACHE "{'cached_tokens':90000,'cache_write_tokens':8000}"

static void
test_cached_input_has_its_own_prices (void)
{
  static const struct
  {
    const char *api;
    const char *body;
    double cached_price;
    double cost;
  } cases[] = {
    { "anthropic",
      "{'content':[{'type':'tool_use','id':'t','name':'decide','input':{'action':'reject','comment':'Look.'}}],"
      "'stop_reason':'tool_use','usage':{'input_tokens':2000,'cache_read_input_tokens':90000,"
      "'cache_creation_input_tokens':8000,'output_tokens':100}}",
      0, 0.004 + 0.018 + 0.02 + 0.001 },
    { "chat",
      "{'choices':[{'message':{'tool_calls':[{'id':'t','function':{'name':'decide','arguments':'" REJECT
      "'}}]}}],"
      "'usage':{'prompt_tokens':100000,'completion_tokens':100,'total_tokens':100100,'prompt_tokens_details':" CACHE
      "}}",
      0, 0.043 },
    { "responses",
      "{'output':[{'type':'function_call','call_id':'t','name':'decide','arguments':'" REJECT "'}],"
      "'usage':{'input_tokens':100000,'output_tokens':100,'input_tokens_details':" CACHE "}}",
      1, 0.004 + 0.09 + 0.02 + 0.001 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_at (HOSTED, "/v1", cases[i].api);
      g_autoptr (RvModel) model = rv_models_get (NULL, NULL);

      model->cached_price = cases[i].cached_price;
      g_assert_true (rv_models_update (model, NULL, NULL));
      rv_fixture_set (fixture, "budget.cost", "0.19");
      add_raw (fixture, 200, cases[i].body);
      review (fixture, MISREAD, "waiting_for_person");

      g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.0.input_tokens"), ==, "100000");
      g_assert_cmpfloat_with_epsilon (get_number (fixture, "usage.0.cost"), cases[i].cost, 1e-9);
      g_assert_true (rv_budget_check (fixture->project, NULL));
    }
}

static void
test_a_witness_gets_a_schema_that_the_service_takes (void)
{
  static const char *const cases[][3] = {
    { "127.0.0.1", "anthropic", "At most 160 characters" },
    { HOSTED, "chat", "At most 160 characters" },
    { "127.0.0.1", "chat", "\"maxLength\":160" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_at (cases[i][0], "/v1", cases[i][1]);
      g_autoptr (RvModel) model = rv_models_get (NULL, NULL);

      model->marks[RV_DUTY_WITNESS].qualification = RV_QUALIFICATION_PASSED;
      g_assert_true (rv_models_update (model, NULL, NULL));
      rv_script_server_add_text (fixture->server, "{\"invoice_date\": \"4 March 2026\"}");
      rv_script_server_add_calls (fixture->server,
                                  "[" RV_DECIDE ("accept", "All is in order.") "]");
      rv_sample_import (fixture, "Invoice date|Dyddiad|Delivery date|Danfonwyd", NULL);
      rv_fixture_run (fixture);

      g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
      rv_assert_contains (rv_script_server_get_body (fixture->server, 0), cases[i][2]);
    }
}

static void
test_a_request_too_large_for_the_rate_limit_is_not_waited_for (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/v1", "responses");

  add_raw (fixture, 429,
           "{'error':{'message':'Rate limit reached for gpt on tokens per min (TPM): Limit 30000, "
           "Used 29000, Requested 3000.','code':'rate_limit_exceeded'}}");
  add_raw (fixture, 429,
           "{'error':{'message':'Request too large for gpt in organization o on tokens per min "
           "(TPM): Limit 30000, Requested 36278.','type':'tokens','code':'rate_limit_exceeded'}}");
  rv_script_server_repeat_last (fixture->server);
  review (fixture, MISREAD, "failed");

  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "larger than the rate limit");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 3);
  g_assert_cmpint (get_cap (fixture, 2), <, get_cap (fixture, 1));
}

static void
test_budget_stops_the_retries_for_thinking (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/gemini/v1", "chat");

  rv_fixture_set (fixture, "budget.cost", "0.01");
  rv_script_server_set_thinking (fixture->server, 10000);
  rv_script_server_add_calls (fixture->server, MEND);
  review (fixture, MISREAD, "paused");

  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "budget");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 1);
  g_assert_cmpfloat (get_number (fixture, "runs.0.output_tokens"), ==,
                     (double) get_cap (fixture, 0));
}

typedef struct
{
  RvScriptServer *server;
  GCancellable *cancellable;
} Interruption;

static gpointer
cancel_second_request (gpointer data)
{
  Interruption *interruption = data;

  rv_script_server_wait_for_requests (interruption->server, 2);
  g_cancellable_cancel (interruption->cancellable);
  return NULL;
}

static void
test_reply_before_a_cancelled_retry_is_paid_for (void)
{
  g_autoptr (RvFixture) fixture = open_at (HOSTED, "/v1", "chat");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Interruption interruption = { fixture->server, cancellable };
  GThread *thread = g_thread_new ("interruption", cancel_second_request, &interruption);

  add_raw (fixture, 200,
           "{'choices':[{'message':{'reasoning_content':'Well'},'finish_reason':'length'}],"
           "'usage':{'prompt_tokens':90000,'completion_tokens':8192}}");
  rv_script_server_add_calls (fixture->server, MEND);
  rv_script_server_hold_last (fixture->server, RV_SCRIPT_HOLD_START);
  rv_sample_import (fixture, NULL, MISREAD);
  g_assert_false (rv_workflow_run (fixture->project, NULL, cancellable, NULL));
  g_thread_join (thread);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.output_tokens"), ==, "8192");
}

int
main (int argc, char **argv)
{
  g_setenv ("GIO_USE_PROXY_RESOLVER", "dummy", TRUE);
  rv_test_init (&argc, &argv);

  g_test_add_func ("/services/mistral-sees-the-picture-of-a-page",
                   test_mistral_sees_the_picture_of_a_page);
  g_test_add_func ("/services/mistral-is-reminded-after-a-result",
                   test_mistral_is_reminded_after_a_result);
  g_test_add_func ("/services/mistral-under-another-server", test_mistral_under_another_server);
  g_test_add_func ("/services/mistral-thinks-in-chunks", test_mistral_thinks_in_chunks);
  g_test_add_func ("/services/mistral-says-what-is-wrong-and-where",
                   test_mistral_says_what_is_wrong_and_where);
  g_test_add_func ("/services/mistral-tells-its-context-size", test_mistral_tells_its_context_size);
  g_test_add_func ("/services/gemini-is-paid-for-its-thinking",
                   test_gemini_is_paid_for_its_thinking);
  g_test_add_func ("/services/gemini-gets-room-to-think", test_gemini_gets_room_to_think);
  g_test_add_func ("/services/gemini-passes-the-test-behind-a-local-proxy",
                   test_gemini_passes_the_test_behind_a_local_proxy);
  g_test_add_func ("/services/endless-thinking-ends-the-run", test_endless_thinking_ends_the_run);
  g_test_add_func ("/services/gemini-is-told-the-columns-of-a-row",
                   test_gemini_is_told_the_columns_of_a_row);
  g_test_add_func ("/services/gemini-takes-the-tools-of-extract",
                   test_gemini_takes_the_tools_of_extract);
  g_test_add_func ("/services/a-refused-cap-is-lowered", test_a_refused_cap_is_lowered);
  g_test_add_func ("/services/cached-input-has-its-own-prices",
                   test_cached_input_has_its_own_prices);
  g_test_add_func ("/services/a-witness-gets-a-schema-that-the-service-takes",
                   test_a_witness_gets_a_schema_that_the_service_takes);
  g_test_add_func ("/services/a-request-too-large-for-the-rate-limit-is-not-waited-for",
                   test_a_request_too_large_for_the_rate_limit_is_not_waited_for);

  g_test_add_func ("/services/budget-stops-the-retries-for-thinking",
                   test_budget_stops_the_retries_for_thinking);
  g_test_add_func ("/services/reply-before-a-cancelled-retry-is-paid-for",
                   test_reply_before_a_cancelled_retry_is_paid_for);
  return g_test_run ();
}
