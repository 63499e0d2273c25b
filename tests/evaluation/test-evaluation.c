/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "evaluation/rv-cases.h"
#include "evaluation/rv-evaluation.h"
#include "support/rv-calls.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"

#define MISREAD "'total': '119.00'|'total': '118.00'"
#define DEFECTIVE "'class'|'defective': true, 'class'"
#define MEND "[" RV_SET ("total", "119.00") "," RV_DECIDE ("accept", "Done.") "]"

#define assert_figure(report, path, number)                                                        \
  g_assert_cmpint (json_node_get_int (rv_json_lookup (report, path)), ==, number)

static void
write_case (const char *name, const char *page, const char *extraction, const char *known)
{
  g_autofree char *quoted = rv_sample_write_extraction (known);
  g_autofree char *truth = rv_test_requote (quoted);

  rv_program_write_sample (name, page, extraction);
  rv_program_write_file (name, ".truth.json", truth, -1);
}

/* On the home folder, unless the plan has a set. */
static JsonObject *
evaluate (RvFixture *fixture, RvEvaluationPlan plan)
{
  g_autoptr (GError) error = NULL;
  JsonObject *report;
  gint64 id;

  plan.set = plan.set != NULL ? plan.set : g_get_home_dir ();
  id = rv_evaluation_prepare (fixture->project, &plan, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (rv_evaluation_run (fixture->project, id, NULL, NULL, NULL));
  report = rv_evaluation_read (fixture->project, id, NULL);
  g_ptr_array_add (fixture->records, report);
  return report;
}

static const char *
get_case (JsonObject *report, guint index, const char *path)
{
  return rv_json_node_string (
      rv_json_lookup (rv_json_object_at (rv_json_array (report, "cases"), index), path));
}

static void
test_the_extract_step_can_be_scored (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  JsonObject *report;

  write_case ("a", NULL, MISREAD, NULL);
  report =
      evaluate (fixture, (RvEvaluationPlan){ .runner = "rules", .plants = TRUE, .extracts = TRUE });

  assert_figure (report, "totals.cases", 1);
  assert_figure (report, "totals.wrong_before", 22);
  assert_figure (report, "totals.wrong_after", 0);
}

static void
test_each_outcome_is_counted (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  JsonObject *report;

  write_case ("a-clean", NULL, NULL, NULL);
  write_case ("b-mended", NULL, MISREAD, NULL);
  write_case ("c-wrong-document", "119.00|130.00", "119.00|130.00", "119.00|130.00|" DEFECTIVE);
  write_case ("d-unnoticed", NULL, NULL, "Fernwick Bakery|Fernwick Bakeries");
  write_case ("e-defect-unnoticed", NULL, NULL, DEFECTIVE);
  write_case ("f-damaged", NULL, MISREAD, MISREAD);
  report = evaluate (fixture, (RvEvaluationPlan){ .runner = "page_check" });

  assert_figure (report, "totals.cases", 6);
  assert_figure (report, "totals.wrong_approvals", 3);
  assert_figure (report, "totals.settled", 2);
  assert_figure (report, "totals.sound", 4);
  assert_figure (report, "totals.defective_stopped", 1);
  assert_figure (report, "totals.damaged", 1);
  assert_figure (report, "totals.values", 132);
  assert_figure (report, "totals.wrong_before", 2);
  assert_figure (report, "totals.wrong_after", 2);
  g_assert_cmpstr (get_case (report, 2, "outcome"), ==, "handed_over");
  g_assert_cmpstr (get_case (report, 3, "wrong_after.buyer_name.expected"), ==,
                   "Fernwick Bakeries");
}

static void
test_known_values_in_other_spellings (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  write_case (
      "a", NULL, NULL,
      "'119.00'|'119,00 €'|2026-03-04|4 March 2026|Steel whisk|STEEL  WHISK|'100.00'|100|'2'|'2.000'");
  write_case ("b", NULL, NULL,
              "'currency': 'EUR'|'po_number': 'X'|'class'|'not_on_page': ['po_number'], 'class'");
  write_case ("c", NULL, NULL, "'currency': 'EUR', ||'class'|'empty': ['currency'], 'class'");
  assert_figure (evaluate (fixture, (RvEvaluationPlan){ .runner = "rules" }), "totals.settled", 2);
}

static void
test_planted_errors (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvEvaluationPlan plan = { .runner = "rules", .plants = TRUE, .seed = 7 };
  JsonObject *report;

  write_case ("a", NULL, NULL, NULL);
  write_case ("b", "119.00|130.00", "119.00|130.00", "119.00|130.00|" DEFECTIVE);
  report = evaluate (fixture, plan);
  assert_figure (report, "totals.planted", 10);
  assert_figure (report, "totals.settled", 1);

  /* A missed row is four values, swapped parties are two, and every other mistake is one. */
  assert_figure (report, "totals.wrong_before", 14);
  assert_figure (report, "totals.wrong_approvals", 0);

  plan.runner = "page_check";
  report = evaluate (fixture, plan);
  assert_figure (report, "totals.planted_settled", 9);
  assert_figure (report, "totals.wrong_approvals", 0);
}

/* Returns what the case of that @kind has in place of the true value of @field. */
static const char *
get_planted (JsonObject *report, const char *kind, const char *field)
{
  g_autofree char *path = g_strdup_printf ("wrong_before.%s.found", field);

  for (guint i = 0; i < json_array_get_length (rv_json_array (report, "cases")); i++)
    if (g_str_equal (get_case (report, i, "kind"), kind))
      return get_case (report, i, path);
  return NULL;
}

static void
test_values_from_the_page_are_planted_in_any_class (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (
      "Quayside Boats Ltd\nhired by\tAnna Berg\nbooking\tB-20471\nberth\t55012\n"
      "from\t4 March 2026\nuntil\t9 March 2026\nfee\t240.00\ndeposit\t60.00");
  g_autofree char *truth = rv_test_requote (
      "{'class': 'hire', 'fields': {'owner': 'Quayside Boats Ltd', 'hirer': 'Anna Berg', "
      "'booking': 'B-20471', 'start': '2026-03-04', 'fee': '240.00'}}");
  JsonObject *report;

  rv_fixture_set (fixture, "classes.hire",
                  "{'fields': {'owner': {'role': 'party'}, 'hirer': {'role': 'party'}, "
                  "'booking': {'role': 'identifier'}, 'start': {'type': 'date'}, "
                  "'fee': {'type': 'amount'}}}");
  rv_program_write_file ("a", ".pdf", g_bytes_get_data (pdf, NULL),
                         (gssize) g_bytes_get_size (pdf));
  rv_program_write_file ("a", ".truth.json", truth, -1);
  report = evaluate (fixture, (RvEvaluationPlan){ .runner = "rules", .plants = TRUE });

  g_assert_cmpstr (get_planted (report, "page_amount", "fee"), ==, "60.00");
  g_assert_cmpstr (get_planted (report, "page_date", "start"), ==, "2026-03-09");
  g_assert_cmpstr (get_planted (report, "page_number", "booking"), ==, "55012");
  g_assert_cmpstr (get_planted (report, "page_name", "owner"), ==, "Anna Berg");
  g_assert_cmpstr (get_planted (report, "parties_swapped", "hirer"), ==, "Quayside Boats Ltd");
}

static void
test_a_sample_is_seeded_and_spread (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvEvaluationPlan plan = { .runner = "rules", .plants = TRUE, .sample = 8, .seed = 3 };
  g_autoptr (GHashTable) kinds = g_hash_table_new (g_str_hash, g_str_equal);
  JsonObject *first;
  JsonObject *second;

  write_case ("a", NULL, NULL, NULL);
  write_case ("b", "HT-1042|HT-2", "HT-1042|HT-2", "HT-1042|HT-2");
  first = evaluate (fixture, plan);
  second = evaluate (fixture, plan);
  assert_figure (second, "id", 2);
  g_assert_true (
      json_node_equal (rv_json_member (first, "cases"), rv_json_member (second, "cases")));
  for (guint i = 0; i < plan.sample; i++)
    g_assert_true (g_hash_table_add (kinds, (gpointer) get_case (first, i, "kind")));
}

static void
test_it_runs_the_draft (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  write_case ("a", NULL, MISREAD, NULL);
  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  g_assert_true (rv_project_set_draft (fixture->project, "steps.agent.enabled", "true", NULL));
  g_assert_true (
      rv_project_set_draft (fixture->project, "steps.agent.runner", "\"page_check\"", NULL));
  assert_figure (evaluate (fixture, (RvEvaluationPlan){ 0 }), "totals.settled", 1);
  assert_figure (evaluate (fixture, (RvEvaluationPlan){ .published = TRUE }), "totals.settled", 0);
}

static void
test_it_goes_on_after_a_pause (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *model = rv_fixture_add_model (fixture);
  JsonObject *report;

  write_case ("a", NULL, MISREAD, NULL);
  write_case ("b", NULL, MISREAD, NULL);
  rv_script_server_add_calls (model, MEND);
  rv_script_server_add_raw (model, 429, "Retry-After: 900", "{}");
  report = evaluate (fixture, (RvEvaluationPlan){ 0 });
  g_assert_false (rv_json_boolean (report, "finished", TRUE));
  g_assert_nonnull (rv_json_string (report, "pause"));

  rv_script_server_add_calls (model, MEND);
  report = evaluate (fixture, (RvEvaluationPlan){ 0 });
  assert_figure (report, "id", 1);
  assert_figure (report, "totals.settled", 2);
  assert_figure (report, "totals.turns", 2);
  g_assert_cmpuint (rv_script_server_count_requests (model), ==, 3);
}

static void
test_reviews_become_a_set (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *set = g_build_filename (g_get_home_dir (), "set", NULL);
  JsonObject *report;

  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  rv_sample_import (fixture, NULL, MISREAD);
  rv_sample_import (fixture, "HT-1042|HT-2|119.00|130.00", "HT-1042|HT-2|119.00|130.00");
  rv_sample_import (fixture, "HT-1042|HT-3", "HT-1042|HT-3");
  rv_sample_import (fixture, "HT-1042|HT-3", "HT-1042|HT-3");
  rv_fixture_run (fixture);
  g_assert_null (rv_fixture_change (fixture, 1, (RvChange){ RV_CHANGE_SET, 1, "total", "119.00" }));
  g_assert_null (rv_fixture_decide (fixture, 1, "accept"));
  g_assert_null (rv_fixture_decide (fixture, 2, "reject"));
  g_assert_null (rv_fixture_decide (fixture, 4, "reject"));

  /* Nobody saw the third, and the fourth is only wrong beside it. */
  g_assert_cmpint (rv_cases_collect (fixture->project, set, NULL), ==, 2);
  rv_fixture_set (fixture, "steps.agent.enabled", "true");
  report = evaluate (fixture, (RvEvaluationPlan){ set, .runner = "page_check" });
  assert_figure (report, "totals.wrong_before", 1);
  assert_figure (report, "totals.settled", 1);
  assert_figure (report, "totals.defective_stopped", 1);
}

static void
assert_refused (RvFixture *fixture, RvEvaluationPlan plan, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonArray) all = NULL;

  plan.set = g_get_home_dir ();
  g_assert_cmpint (rv_evaluation_prepare (fixture->project, &plan, NULL, &error), ==, 0);
  rv_assert_contains (error->message, cause);
  all = rv_evaluations_list (fixture->project);
  g_assert_cmpuint (rv_json_length (all), ==, 0);
}

static void
test_a_bad_set_is_named_and_leaves_nothing (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvEvaluationPlan plan = { .runner = "rules" };

  rv_program_write_sample ("a", NULL, NULL);
  assert_refused (fixture, plan, "has no known values");
  rv_program_write_file ("a", ".truth.json", "{", -1);
  assert_refused (fixture, plan, "a.truth.json: It is not valid JSON");

  write_case ("a", NULL, NULL, "2026-03-04|04/03/2026");
  assert_refused (fixture, plan, "invoice_date: “04/03/2026” may be");
  write_case ("a", NULL, NULL, "'class'|'Defective': 'yes', 'class'");
  assert_refused (fixture, plan, "must be true or false");

  write_case ("a", NULL, NULL, NULL);
  assert_refused (fixture, (RvEvaluationPlan){ .runner = "built_in" }, "No model is set up");
  assert_refused (fixture, (RvEvaluationPlan){ .runner = "chance" }, "page_check");
  rv_program_write_file ("a", ".pdf", "torn", -1);
  assert_refused (fixture, plan, "a.pdf");
  rv_program_write_sample ("c", NULL, NULL);
  assert_refused (fixture, plan, "has no “c.truth.json”");
  rv_program_write_file ("B", ".TRUTH.JSON", "{\"fields\": {}}", -1);
  assert_refused (fixture, plan, "“B” has known values, but no PDF");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/evaluation/each-outcome-is-counted", test_each_outcome_is_counted);
  g_test_add_func ("/evaluation/known-values-in-other-spellings",
                   test_known_values_in_other_spellings);
  g_test_add_func ("/evaluation/planted-errors", test_planted_errors);
  g_test_add_func ("/evaluation/values-from-the-page-are-planted-in-any-class",
                   test_values_from_the_page_are_planted_in_any_class);
  g_test_add_func ("/evaluation/a-sample-is-seeded-and-spread", test_a_sample_is_seeded_and_spread);
  g_test_add_func ("/evaluation/it-runs-the-draft", test_it_runs_the_draft);
  g_test_add_func ("/evaluation/it-goes-on-after-a-pause", test_it_goes_on_after_a_pause);
  g_test_add_func ("/evaluation/reviews-become-a-set", test_reviews_become_a_set);
  g_test_add_func ("/evaluation/a-bad-set-is-named-and-leaves-nothing",
                   test_a_bad_set_is_named_and_leaves_nothing);
  g_test_add_func ("/evaluation/the-extract-step-can-be-scored",
                   test_the_extract_step_can_be_scored);
  return g_test_run ();
}
