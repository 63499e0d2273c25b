/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "reports/rv-report-figures.h"
#include "support/rv-calls.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"

static char *out;
static char *err;

#define run(arguments) rv_program_run (arguments, &out, &err)
#define succeed(arguments) g_assert_cmpint (run (arguments), ==, 0)

static void
test_report_as_text_json_and_csv (void)
{
  g_autoptr (RvScriptServer) server = rv_script_server_new ();
  g_autofree char *add = g_strdup_printf ("model add local --url %s --model m --output-price 500",
                                          rv_script_server_get_url (server));
  g_autofree char *path = g_build_filename (g_get_home_dir (), "r.csv", NULL);
  g_autoptr (JsonObject) report = NULL;
  g_autofree char *csv = NULL;

  rv_script_server_add_calls (server,
                              "[" RV_SET ("total", "119.00") "," RV_DECIDE ("accept", "Done.") "]");
  rv_script_server_add_calls (server, "[" RV_AUDIT ("passed") "]");
  rv_program_write_sample ("a", NULL, "'119.00'|'118.00'");
  succeed (add);
  succeed ("config set steps.agent.title '\"=1+1\"'");
  succeed ("config publish");
  succeed ("import a.pdf");
  succeed ("run");

  succeed ("report");
  rv_assert_contains (out, "Settled by the agent: 100% (1 of 1)");
  rv_assert_contains (out, "Auditor (local): calls 1,");

  succeed ("report --json --step agent");
  report = rv_json_parse_object (out, -1, NULL);
  g_assert_cmpfloat (rv_figures_get (report, "totals.audits.passed"), ==, 1);
  g_assert_cmpuint (rv_json_length (rv_json_array (report, "steps")), ==, 1);
  g_assert_cmpuint (rv_json_length (rv_json_array (report, "series")), ==, 30);

  succeed ("report --format csv --output r.csv");
  g_assert_cmpstr (out, ==, "");
  g_assert_true (g_file_get_contents (path, &csv, NULL, NULL));
  rv_assert_contains (csv, "row,from,to,step,step_title,purpose,model,settled_share,");
  rv_assert_contains (csv, ",agent,'=1+1,,,1.000000,0.000000,,1,");
  rv_assert_contains (csv, ",,,auditor,local,,");
  rv_assert_contains (csv, ",20,0.010000\r\n");
  succeed ("report --format csv");
  rv_assert_contains (out, ",agent,'=1+1,");

  succeed ("report --from '1 mars 2001' --to 31.03.2001");
  g_assert_cmpstr (out, ==, "Nothing to report from 2001-03-01 to 2001-03-31.\n");
}

static void
test_refusals (void)
{
  g_assert_cmpint (run ("report --from soon"), ==, 1);
  rv_assert_contains (err, "is not a date");
  g_assert_cmpint (run ("report --step nowhere"), ==, 1);
  g_assert_cmpint (run ("report --format xml"), ==, 1);
  g_assert_cmpint (run ("report --output no/such/folder.csv"), ==, 1);
  g_assert_cmpint (run ("report --json --format csv"), ==, 2);
  g_assert_cmpint (run ("report --together"), ==, 2);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/report-command/text-json-and-csv", test_report_as_text_json_and_csv);
  g_test_add_func ("/report-command/refusals", test_refusals);
  return g_test_run ();
}
