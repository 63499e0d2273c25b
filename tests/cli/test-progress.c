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

/* Each line is read while the model holds back the reply after it. */
static void
test_run_tells_each_turn_as_it_happens (void)
{
  static const char *const replies[] = { "[" RV_SET ("total", "119.00") "]",
                                         "[" RV_DECIDE ("accept", "Done.") "]",
                                         "[" RV_AUDIT ("passed") "]" };
  g_autoptr (RvScriptServer) server = rv_script_server_new ();
  g_autofree char *add =
      g_strdup_printf ("model add local --url %s --model m", rv_script_server_get_url (server));
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GDataInputStream) lines = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (replies); i++)
    {
      rv_script_server_add_calls (server, replies[i]);
      rv_script_server_hold_last (server, RV_SCRIPT_HOLD_START);
    }
  rv_program_write_sample ("a", NULL, "'119.00'|'118.00'");
  g_assert_cmpint (rv_program_run (add, &out, &err), ==, 0);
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
  rv_assert_contains (err, "Transaction 12 (12-wrenhollow.pdf)");
  printed = rv_json_parse (out, -1, NULL);
  g_assert_cmpuint (json_array_get_length (json_node_get_array (printed)), ==, 12);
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
  return g_test_run ();
}
