/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "llm/rv-models.h"
#include "store/rv-project-private.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"

#define MISREAD "'119.00'|'118.00'"
#define MEND                                                                                       \
  "{'name': 'set_field', 'arguments': {'field': 'total', 'value': '119.00', 'reason': 'An 8 for "  \
  "a 9.'}}"
#define INVENT                                                                                     \
  "{'name': 'set_field', 'arguments': {'field': 'total', 'value': '7.77', 'reason': 'A hunch.'}}"
#define DECIDE(action)                                                                             \
  "{'name': 'decide', 'arguments': {'action': '" action "', 'comment': 'I read the page.'}}"
#define READ(page) "{'name': 'read_page', 'arguments': {'page': " page "}}"

static RvFixture *
open_with_model (const char *key, const char *json)
{
  RvFixture *fixture = rv_fixture_new ();

  if (key != NULL)
    rv_fixture_set (fixture, key, json);
  rv_fixture_add_model (fixture);
  rv_sample_import (fixture, NULL, MISREAD);
  return fixture;
}

static void
test_run_is_recorded_turn_by_turn (void)
{
  g_autoptr (RvFixture) fixture = open_with_model (NULL, NULL);

  rv_script_server_add_reply (fixture->server, "[" INVENT "]", "Let me try.", "The total is off.");
  rv_script_server_add_calls (fixture->server, "[" MEND "," DECIDE ("accept") "]");
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.model"), ==, "script");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), ==, "decided");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.reasoning"), ==,
                   "The total is off.");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.text"), ==, "Let me try.");
  rv_assert_contains (rv_fixture_get (fixture, 1, "runs.0.turns.0.actions.0.sentence"),
                      "does not show 7.77");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.1.actions.0.sentence"), ==,
                   "Changed Total from 118.00 to 119.00");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.decision.comment"), ==, "I read the page.");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "activity.2.run"), ==,
                   rv_fixture_get (fixture, 1, "runs.0.id"));
}

/* The page has no label for its total, so its print is first wanted when the agent sets it. */
static void
test_turn_that_waits_for_ocr_happens_once (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  JsonArray *messages;
  guint n_results = 0;

  rv_fixture_add_model (fixture);
  rv_fixture_import_lines (
      fixture,
      "Hollowmere Tools Ltd\nInvoice number\tHT-72\nInvoice date\t4 March 2026\nZork\t119.00",
      "{'fields': {'vendor_name': 'Hollowmere Tools Ltd', 'invoice_number': 'HT-72', 'invoice_date': '2026-03-04', 'total': '118.00'}}");
  rv_script_server_add_calls (fixture->server, "[" READ ("1") "," MEND "]");
  rv_script_server_add_calls (fixture->server, "[" DECIDE ("reject") "]");
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "119.00");
  rv_assert_lacks (rv_fixture_get_issues (fixture, 1), "misread");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.actions.#"), ==, "2");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 2);

  messages = rv_json_array (rv_script_server_get_request (fixture->server, 1), "messages");
  for (guint i = 0; i < rv_json_length (messages); i++)
    n_results += g_str_equal (rv_json_string (rv_json_object_at (messages, i), "role"), "tool");
  g_assert_cmpuint (n_results, ==, 2);
}

static void
test_findings_come_from_the_log (void)
{
  g_autoptr (RvFixture) fixture = open_with_model (NULL, NULL);

  rv_script_server_add_calls (fixture->server, "[" MEND "," DECIDE ("accept") "]");
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.findings.#"), ==, "2");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.findings.0.outcome"), ==, "corrected");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.findings.0.reason"), ==,
                   "An 8 for a 9.");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.findings.0.changes.0.old"), ==,
                   "118.00");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.findings.0.changes.0.new"), ==,
                   "119.00");
}

static void
test_every_call_is_paid_for (void)
{
  g_autoptr (RvFixture) fixture = open_with_model (NULL, NULL);
  double tokens_in;
  double tokens_out;

  rv_script_server_add_text (fixture->server, "Hmm.");
  rv_script_server_add_calls (fixture->server, "[" DECIDE ("reject") "]");
  rv_fixture_run (fixture);

  tokens_in = g_ascii_strtod (rv_fixture_get (fixture, 1, "runs.0.input_tokens"), NULL);
  tokens_out = g_ascii_strtod (rv_fixture_get (fixture, 1, "runs.0.output_tokens"), NULL);
  g_assert_cmpfloat (tokens_in, >, 0);
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (rv_fixture_get (fixture, 1, "runs.0.cost"), NULL),
                                  (2 * tokens_in + 10 * tokens_out) / 1e6, 1e-9);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.#"), ==, "2");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.1.purpose"), ==, "agent");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.1.step"), ==, "agent");
}

static void
test_brief_has_procedure_then_instructions_then_the_case (void)
{
  g_autoptr (RvFixture) fixture = open_with_model ("steps.agent.instructions", "'Mind the VAT.'");
  const char *body;

  rv_script_server_add_calls (fixture->server, "[" DECIDE ("reject") "]");
  rv_fixture_run (fixture);

  body = strstr (rv_script_server_get_body (fixture->server, 0), "this procedure outranks them");
  rv_assert_contains (body, "Mind the VAT.");
  body = strstr (body, "Mind the VAT.");
  rv_assert_contains (body, "[net_plus_tax] error");
  rv_assert_contains (body, "Candidates: 119.00 (page 1");
  rv_assert_contains (body, "> Total | 119.00 EUR");
  rv_assert_lacks (body, "image_url");
}

static void
test_model_that_reads_images_gets_the_page (void)
{
  g_autoptr (RvFixture) fixture = open_with_model (NULL, NULL);
  g_autoptr (RvModel) model = rv_models_find (NULL, NULL);

  model->tested = model->reads_images = TRUE;
  g_assert_true (rv_models_update (model, NULL, NULL));
  rv_script_server_add_calls (fixture->server, "[" DECIDE ("reject") "]");
  rv_fixture_run (fixture);

  rv_assert_contains (rv_script_server_get_body (fixture->server, 0), "data:image/png;base64,");
}

static void
test_agent_reaches_only_its_transaction (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, MISREAD);

  rv_sample_import (fixture, "HT-1042|HT-2000|119.00|555.00", "HT-1042|HT-2000");
  rv_fixture_advance (fixture);

  rv_assert_contains (rv_fixture_call (fixture, 1, "read_page", "{'page': 1, 'document': 2}"),
                      "no document 2");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "search_text", "{'query': '555', 'transaction': 2}"), "0 lines");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field", "{'field': 'total', 'value': '555.00'}"),
      "does not show");
  rv_assert_contains (rv_fixture_call (fixture, 1, "config_set", "{}"), "no such tool");
}

static void
test_decision_after_a_refusal_in_one_reply_is_refused (void)
{
  g_autoptr (RvFixture) fixture = open_with_model (NULL, NULL);

  rv_script_server_add_calls (fixture->server, "[" INVENT "," MEND "," DECIDE ("accept") "]");
  rv_script_server_add_calls (fixture->server, "[" DECIDE ("accept") "]");
  rv_fixture_run (fixture);

  rv_assert_contains (rv_fixture_get (fixture, 1, "runs.0.turns.0.actions.2.result"),
                      "An earlier call");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

static void
test_reasoning_can_be_left_out (void)
{
  g_autoptr (RvFixture) fixture = open_with_model ("steps.agent.include_reasoning", "false");

  rv_script_server_add_reply (fixture->server, "[" DECIDE ("reject") "]", NULL, "Private musing.");
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.#"), ==, "1");
  g_assert_null (rv_fixture_get (fixture, 1, "runs.0.turns.0.reasoning"));
}

static void
assert_failed (RvFixture *fixture, const char *reason)
{
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "failed");
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), reason);
  rv_assert_contains (rv_fixture_get (fixture, 1, "activity.-1.text"), reason);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.#"), ==, "0");
}

static void
test_limits_end_a_run (void)
{
  static const char *const cases[][3] = {
    { "steps.agent.limits.turns", "2", "limit of 2 turns" },
    { "steps.agent.limits.input_tokens", "10", "limit of 10 input tokens" },
    { NULL, NULL, "kept repeating" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_with_model (cases[i][0], cases[i][1]);

      rv_script_server_add_calls (fixture->server, "[" READ ("9") "]");
      rv_script_server_repeat_last (fixture->server);
      rv_sample_import (fixture, "HT-1042|HT-2000", "HT-1042|HT-2000");
      rv_fixture_run (fixture);

      assert_failed (fixture, cases[i][2]);
      g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "exported");
    }
}

static void
test_model_that_only_talks_fails_the_step (void)
{
  g_autoptr (RvFixture) fixture = open_with_model (NULL, NULL);

  rv_script_server_add_text (fixture->server,
                             "<tool_call>{\"name\": \"decide\", \"arguments\": {\"action\": "
                             "\"reject\", \"comment\": \"x\"}}</tool_call>");
  rv_script_server_add_text (fixture->server, "I accept this invoice.");
  rv_script_server_repeat_last (fixture->server);
  rv_fixture_run (fixture);

  assert_failed (fixture, "stopped without deciding");
  rv_assert_lacks (rv_script_server_get_body (fixture->server, 1), "<tool_call>");
}

static void
test_undated_invoice_gets_no_date (void)
{
  g_autoptr (RvFixture) fixture =
      rv_sample_open ("Invoice date\t4 March 2026|", "'2026-03-04'|null");
  RvScriptServer *server = rv_fixture_add_model (fixture);

  rv_script_server_add_calls (server, "[" RV_SET ("invoice_date", "unknown") "]");
  rv_script_server_add_calls (server, "[" RV_SET ("invoice_date", "2025-01-01") "]");
  rv_script_server_add_calls (server, "[" DECIDE ("reject") "]");
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.actions.0.refused"), ==, "true");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.1.actions.0.refused"), ==, "true");
  g_assert_null (rv_fixture_get_field (fixture, 1, "invoice_date.value"));
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
}

static void
test_missing_model_is_named_and_not_waited_for (void)
{
  g_autoptr (RvFixture) fixture = open_with_model ("steps.agent.model", "'gone'");

  rv_fixture_run (fixture);
  assert_failed (fixture, "gone");
}

static void
pause_after_one_turn (RvFixture *fixture)
{
  rv_script_server_add_calls (fixture->server, "[" MEND "]");
  rv_script_server_add_raw (fixture->server, 503, "Retry-After: 0", "{}");
  rv_script_server_repeat_last (fixture->server);
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "paused");
}

static void
test_paused_run_goes_on_where_it_was (void)
{
  g_autoptr (RvFixture) fixture = open_with_model (NULL, NULL);

  pause_after_one_turn (fixture);
  rv_project_advance_clock (fixture->project, 7200);
  rv_script_server_add_calls (fixture->server, "[" DECIDE ("accept") "]");
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.#"), ==, "1");
  g_assert_nonnull (rv_fixture_get (fixture, 1, "runs.0.turns.1.pause"));
  rv_assert_contains (rv_script_server_get_body (
                          fixture->server, rv_script_server_count_requests (fixture->server) - 1),
                      "The page proves it");
}

static void
test_minutes_add_up_over_the_parts_of_a_run (void)
{
  g_autoptr (RvFixture) fixture = open_with_model (NULL, NULL);

  pause_after_one_turn (fixture);
  g_assert_true (rv_db_run (rv_project_get_db (fixture->project), NULL,
                            "UPDATE runs SET seconds = 899.9", ""));
  rv_script_server_add_calls (fixture->server, "[" DECIDE ("accept") "]");
  rv_script_server_hold_last (fixture->server, RV_SCRIPT_HOLD_START);
  rv_fixture_run (fixture);

  assert_failed (fixture, "limit of 15 minutes");
}

static void
test_long_pause_fails_the_step (void)
{
  g_autoptr (RvFixture) fixture = open_with_model (NULL, NULL);

  pause_after_one_turn (fixture);
  rv_project_advance_clock (fixture->project, 30000);
  rv_fixture_run (fixture);
  assert_failed (fixture, "more than 8 hours");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/runs/run-is-recorded-turn-by-turn", test_run_is_recorded_turn_by_turn);
  g_test_add_func ("/runs/turn-that-waits-for-ocr-happens-once",
                   test_turn_that_waits_for_ocr_happens_once);
  g_test_add_func ("/runs/findings-come-from-the-log", test_findings_come_from_the_log);
  g_test_add_func ("/runs/every-call-is-paid-for", test_every_call_is_paid_for);
  g_test_add_func ("/runs/brief-has-procedure-then-instructions-then-the-case",
                   test_brief_has_procedure_then_instructions_then_the_case);
  g_test_add_func ("/runs/model-that-reads-images-gets-the-page",
                   test_model_that_reads_images_gets_the_page);
  g_test_add_func ("/runs/agent-reaches-only-its-transaction",
                   test_agent_reaches_only_its_transaction);
  g_test_add_func ("/runs/decision-after-a-refusal-in-one-reply-is-refused",
                   test_decision_after_a_refusal_in_one_reply_is_refused);
  g_test_add_func ("/runs/reasoning-can-be-left-out", test_reasoning_can_be_left_out);
  g_test_add_func ("/runs/limits-end-a-run", test_limits_end_a_run);
  g_test_add_func ("/runs/model-that-only-talks-fails-the-step",
                   test_model_that_only_talks_fails_the_step);
  g_test_add_func ("/runs/undated-invoice-gets-no-date", test_undated_invoice_gets_no_date);
  g_test_add_func ("/runs/missing-model-is-named-and-not-waited-for",
                   test_missing_model_is_named_and_not_waited_for);
  g_test_add_func ("/runs/paused-run-goes-on-where-it-was", test_paused_run_goes_on_where_it_was);
  g_test_add_func ("/runs/minutes-add-up-over-the-parts-of-a-run",
                   test_minutes_add_up_over_the_parts_of_a_run);
  g_test_add_func ("/runs/long-pause-fails-the-step", test_long_pause_fails_the_step);
  return g_test_run ();
}
