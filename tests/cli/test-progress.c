/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "support/rv-calls.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"

static char *out;
static char *err;

static void
assert_next_line_has (GDataInputStream *lines, const char *part)
{
  g_autofree char *line = g_data_input_stream_read_line (lines, NULL, NULL, NULL);

  rv_assert_contains (line, part);
}

static void
add_model (RvScriptServer *server)
{
  g_autofree char *add =
      g_strdup_printf ("model add local --url %s --model m", rv_script_server_get_url (server));

  g_assert_cmpint (rv_program_run (add, &out, &err), ==, 0);
}

/* Each line is read while the model holds back the reply after it. */
static void
test_run_tells_each_turn_as_it_happens (void)
{
  static const char *const replies[] = { "[" RV_SET ("total", "119.00") "]",
                                         "[" RV_DECIDE ("accept", "Done.") "]",
                                         "[" RV_AUDIT ("passed") "]" };
  g_autoptr (RvScriptServer) server = rv_script_server_new ();
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GDataInputStream) lines = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (replies); i++)
    {
      rv_script_server_add_calls (server, replies[i]);
      rv_script_server_hold_last (server, RV_SCRIPT_HOLD_START);
    }
  rv_program_write_sample ("a", NULL, "'119.00'|'118.00'");
  add_model (server);
  g_assert_cmpint (rv_program_run ("import a.pdf", &out, &err), ==, 0);

  process = rv_program_spawn ("run", NULL);
  lines = g_data_input_stream_new (g_subprocess_get_stderr_pipe (process));
  assert_next_line_has (lines, "Transaction 1 (a.pdf), Agent Review");
  assert_next_line_has (lines, "Waiting for local, turn 1");
  rv_script_server_release (server);
  assert_next_line_has (lines, "Turn 1: Changed Total");
  assert_next_line_has (lines, "Waiting for local, turn 2");
  rv_script_server_release (server);
  assert_next_line_has (lines, "Turn 2");
  assert_next_line_has (lines, "Checking the decision");
  rv_script_server_release (server);
  assert_next_line_has (lines, "local has finished: Accept");
  assert_next_line_has (lines, "Exported");
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

static void
test_run_says_that_page_check_stands_in (void)
{
  g_autoptr (JsonNode) printed = NULL;

  rv_program_write_sample ("a", NULL, "'119.00'|'118.00'");
  g_assert_cmpint (rv_program_run ("import a.pdf", &out, &err), ==, 0);
  g_assert_cmpint (rv_program_run ("run --json", &out, &err), ==, 0);
  rv_assert_contains (err, "Page check stands in");
  rv_assert_contains (err, "Page check has finished: Accept");
  printed = rv_json_parse (out, -1, NULL);
  g_assert_cmpstr (rv_json_string (rv_json_object_at (json_node_get_array (printed), 0), "state"),
                   ==, "exported");

  g_assert_cmpint (rv_program_run ("run", &out, &err), ==, 0);
  g_assert_cmpstr (err, ==, "");
}

static void
test_demo_tells_of_each_document (void)
{
  g_autoptr (JsonNode) printed = NULL;

  g_assert_cmpint (rv_program_run ("demo --json", &out, &err), ==, 0);
  rv_assert_contains (err, "Transaction 16 (16-tolliver-scan.png)");
  printed = rv_json_parse (out, -1, NULL);
  g_assert_cmpuint (json_array_get_length (json_node_get_array (printed)), ==, 16);
}

static void
publish (const char *setting)
{
  g_autofree char *set = g_strconcat ("config set ", setting, NULL);

  g_assert_cmpint (rv_program_run (set, &out, &err), ==, 0);
  g_assert_cmpint (rv_program_run ("config publish", &out, &err), ==, 0);
}

static void
test_turn_that_is_never_sent_is_not_waited_for (void)
{
  g_autoptr (RvScriptServer) server = rv_script_server_new ();

  add_model (server);
  rv_script_server_add_calls (server, "[" RV_SET ("total", "119.00") "]");
  publish ("steps.agent.limits.turns 1");
  rv_program_write_sample ("a", NULL, "'119.00'|'118.00'");
  g_assert_cmpint (rv_program_run ("import a.pdf", &out, &err), ==, 0);
  g_assert_cmpint (rv_program_run ("run", &out, &err), ==, 0);
  rv_assert_contains (err, "turn 1…");
  rv_assert_lacks (err, "turn 2");
  rv_assert_contains (err, "The run has ended without a decision");
  rv_assert_lacks (err, "has finished");
}

static void
test_run_names_the_delivery_that_it_waits_for (void)
{
  g_autoptr (RvScriptServer) server = rv_script_server_new ();
  g_autofree char *setting =
      g_strdup_printf ("steps.export.webhook.url '\"%s/hook\"'", rv_script_server_get_url (server));

  publish (setting);
  rv_program_write_sample ("a", NULL, NULL);
  g_assert_cmpint (rv_program_run ("import a.pdf", &out, &err), ==, 0);
  g_assert_cmpint (rv_program_run ("run", &out, &err), ==, 0);
  rv_assert_contains (err, "Delivery 1 of transaction 1: Waiting for the webhook");
}

static void
test_quiet_tells_only_problems (void)
{
  g_autoptr (RvScriptServer) server = rv_script_server_new ();

  add_model (server);
  rv_script_server_add_raw (server, 503, "Retry-After: 600", "{}");
  rv_program_write_sample ("a", NULL, NULL);
  rv_program_write_sample ("b", "HT-1042|HT-2", "HT-1042|HT-2|'119.00'|'118.00'");
  g_assert_cmpint (rv_program_run ("import --quiet a.pdf b.pdf", &out, &err), ==, 0);
  g_assert_cmpstr (err, ==, "");
  g_assert_cmpint (rv_program_run ("import --quiet gone.pdf", &out, &err), ==, 1);
  rv_assert_contains (err, "gone.pdf");

  g_assert_cmpint (rv_program_run ("run --quiet", &out, &err), ==, 0);
  rv_assert_contains (out, "Exported");
  g_assert_true (g_str_has_prefix (err, "Transaction 2 (b.pdf), Agent Review: Paused"));
  g_assert_true (strchr (err, '\n') == strrchr (err, '\n'));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/progress/run-tells-each-turn-as-it-happens",
                    test_run_tells_each_turn_as_it_happens);
  rv_test_add_func ("/progress/run-says-that-page-check-stands-in",
                    test_run_says_that_page_check_stands_in);
  rv_test_add_func ("/progress/demo-tells-of-each-document", test_demo_tells_of_each_document);
  rv_test_add_func ("/progress/turn-that-is-never-sent-is-not-waited-for",
                    test_turn_that_is_never_sent_is_not_waited_for);
  rv_test_add_func ("/progress/run-names-the-delivery-that-it-waits-for",
                    test_run_names_the_delivery_that_it_waits_for);
  rv_test_add_func ("/progress/quiet-tells-only-problems", test_quiet_tells_only_problems);
  return g_test_run ();
}
