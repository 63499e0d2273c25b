/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "support/rv-fixture.h"
#include "support/rv-program.h"

#define succeed(arguments) g_assert_cmpint (rv_program_run (arguments, &out, &err), ==, 0)

static char *out;
static char *err;

static void
test_two_side_by_side (void)
{
  g_autoptr (JsonObject) report = NULL;

  succeed ("evaluations demo set");
  succeed ("eval set --runner rules --sample 5");
  rv_assert_contains (out, "1. Rules only\nWrong approvals                 0\n");
  rv_assert_contains (out, "trials/evaluation-1 show NUMBER");

  succeed ("eval set --runner page_check --sample 5 --json");
  report = rv_json_parse_object (out, -1, NULL);
  g_assert_cmpint (rv_json_int (rv_json_object (report, "totals"), "settled", 0), ==, 3);
  g_assert_cmpint (rv_json_int (rv_json_object (report, "totals"), "defective_stopped", 0), ==, 2);

  succeed ("evaluations show 1 2");
  rv_assert_contains (out, "1. Rules only           2. Page check\n");
  succeed ("evaluations remove 1");
  succeed ("evaluations list");
  g_assert_cmpstr (out, ==, "2. Page check · Draft · set · 5 cases\n");
  succeed ("list");
  g_assert_cmpstr (out, ==, "");

  g_assert_cmpint (rv_program_run ("evaluations show 1", &out, &err), ==, 1);
  rv_assert_contains (err, "There is no evaluation 1.");
  g_assert_cmpint (rv_program_run ("eval set --sample none", &out, &err), ==, 1);
  g_assert_cmpint (rv_program_run ("eval", &out, &err), ==, 2);
}

static void
test_try_runs_the_draft (void)
{
  rv_program_write_sample ("a", NULL, "'119.00'|'118.00'");
  succeed ("config set steps.agent.runner '\"page_check\"'");
  succeed ("try a.pdf");
  succeed ("try a.pdf");
  rv_assert_contains (out, "2  Exported");
  rv_assert_contains (out, "Changed Total from 118.00 to 119.00");
  succeed ("export");
  g_assert_cmpstr (out, ==, "[]\n");
}

static void
test_page_check_stands_in (void)
{
  succeed ("evaluations demo set");
  succeed ("eval set --sample 1");
  rv_assert_contains (out, "1. Page check");
  rv_assert_contains (err, "Page check stands in");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/eval/two-side-by-side", test_two_side_by_side);
  g_test_add_func ("/eval/try-runs-the-draft", test_try_runs_the_draft);
  rv_test_add_func ("/eval/page-check-stands-in", test_page_check_stands_in);
  return g_test_run ();
}
