/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-models.h"
#include "store/rv-deletion.h"
#include "store/rv-workstation.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"

#define MEND "[" RV_SET ("total", "119.00") "]"
#define ACCEPT "[" RV_DECIDE ("accept", "Done.") "]"
#define MEND_AND_ACCEPT "[" RV_SET ("total", "119.00") "," RV_DECIDE ("accept", "Done.") "]"
#define DAY ((gint64) 24 * 3600)

static gint64
import_misread (RvFixture *fixture, int number)
{
  g_autofree char *page = g_strdup_printf ("HT-1042|HT-%d", number);
  g_autofree char *extraction = g_strconcat (page, "|'119.00'|'118.00'", NULL);

  return rv_sample_import (fixture, page, extraction);
}

#define assert_state(fixture, id, state)                                                           \
  g_assert_cmpstr (rv_fixture_get (fixture, id, "state"), ==, state)

/* To an hour before the next day begins. */
static void
wait_for_evening (RvFixture *fixture)
{
  g_autoptr (GDateTime) now = g_date_time_new_from_unix_local (rv_project_now (fixture->project));

  rv_project_advance_clock (fixture->project, (gint64) (23 - g_date_time_get_hour (now)) * 3600 -
                                                  (gint64) g_date_time_get_minute (now) * 60);
}

static void
test_budget_pauses_a_run_until_the_next_period (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *server = rv_fixture_add_model (fixture);

  wait_for_evening (fixture);
  rv_fixture_set (fixture, "budget", "{'period': 'day', 'tokens': 1}");
  rv_script_server_add_calls (server, MEND);
  rv_script_server_add_calls (server, ACCEPT);
  import_misread (fixture, 1);
  rv_fixture_run (fixture);
  rv_fixture_run (fixture);
  assert_state (fixture, 1, "paused");
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "project’s budget for today");
  g_assert_cmpuint (rv_script_server_count_requests (server), ==, 1);

  rv_project_advance_clock (fixture->project, DAY / 8);
  rv_fixture_run (fixture);
  assert_state (fixture, 1, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.#"), ==, "3");
}

static void
test_workstations_budget_counts_all_projects (void)
{
  g_autoptr (RvFixture) first = rv_fixture_new ();
  g_autoptr (RvFixture) second = rv_fixture_new ();

  rv_script_server_add_calls (rv_fixture_add_model (first), MEND_AND_ACCEPT);
  rv_script_server_repeat_last (first->server);
  g_assert_true (rv_workstation_set ("budget.cost", "0.000001", NULL));
  import_misread (first, 1);
  import_misread (second, 1);
  rv_fixture_run (first);
  rv_fixture_run (second);
  assert_state (first, 1, "exported");
  rv_assert_contains (rv_fixture_get (second, 1, "reason"), "workstation’s budget");

  g_assert_true (rv_workstation_set ("budget.cost", "null", NULL));
  rv_fixture_run (second);
  assert_state (second, 1, "exported");
}

static void
test_spent_budget_does_not_skip_the_audit (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *server = rv_fixture_add_model (fixture);

  rv_fixture_set (fixture, "steps.agent.auditor.enabled", "true");
  rv_fixture_set (fixture, "budget.tokens", "1");
  rv_script_server_add_calls (server, MEND_AND_ACCEPT);
  rv_script_server_add_calls (server, "[" RV_AUDIT ("passed") "]");
  import_misread (fixture, 1);
  rv_fixture_run (fixture);
  assert_state (fixture, 1, "paused");

  rv_fixture_set (fixture, "budget.tokens", "null");
  rv_fixture_run (fixture);
  assert_state (fixture, 1, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.audit.verdict"), ==, "passed");
}

static void
test_workstation_says_how_long_a_pause_may_last (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_script_server_add_raw (rv_fixture_add_model (fixture), 503, "Retry-After: 600", "{}");
  rv_script_server_repeat_last (fixture->server);
  g_assert_true (rv_workstation_set ("pause_hours", "30", NULL));
  import_misread (fixture, 1);
  for (int day = 0; day < 3; day++)
    {
      rv_fixture_run (fixture);
      assert_state (fixture, 1, day < 2 ? "paused" : "failed");
      rv_project_advance_clock (fixture->project, DAY);
    }
}

static void
test_disabled_model_ends_the_run (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvModel) model = NULL;

  rv_fixture_add_model (fixture);
  rv_fixture_set (fixture, "steps.agent.model", "'script'");
  model = rv_models_find (NULL, NULL);
  model->enabled = FALSE;
  g_assert_true (rv_models_update (model, NULL, NULL));
  import_misread (fixture, 1);
  rv_fixture_run (fixture);

  assert_state (fixture, 1, "failed");
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "script");
}

static void
test_local_only_project_sends_nothing_away (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvModel) hosted = rv_model_new ("hosted", "https://models.invalid/v1", "large");

  /* Without its key nothing would be sent even if the guard failed. */
  hosted->key_env = g_strdup ("REVIEWER_TEST_NO_SUCH_KEY");
  g_assert_true (rv_models_add (hosted, NULL, NULL));
  rv_fixture_set (fixture, "local_models_only", "true");
  import_misread (fixture, 1);
  rv_fixture_run (fixture);

  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "local models only");
}

static gpointer
run_elsewhere (gpointer project)
{
  RvFixture other = { rv_project_open_again (project, NULL) };

  rv_fixture_run (&other);
  rv_project_close (other.project);
  return NULL;
}

static void
test_workers_share_a_models_limit (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *server = rv_fixture_add_model (fixture);
  g_autoptr (RvModel) model = rv_models_find (NULL, NULL);
  GThread *workers[2];

  model->max_runs = 3;
  g_assert_true (rv_models_update (model, NULL, NULL));
  for (int i = 1; i <= 6; i++)
    {
      import_misread (fixture, i);
      rv_script_server_add_calls (server, MEND_AND_ACCEPT);
      rv_script_server_hold_last (server, RV_SCRIPT_HOLD_START);
    }
  rv_fixture_advance (fixture);
  for (gsize i = 0; i < G_N_ELEMENTS (workers); i++)
    workers[i] = g_thread_new ("worker", run_elsewhere, fixture->project);

  /* Three are asked at once, and each further one only when a seat is free. */
  for (guint n_done = 0; n_done < 6; n_done++)
    {
      rv_script_server_wait_for_requests (server, MIN (n_done + 3, 6));
      g_assert_cmpuint (rv_script_server_count_requests (server), ==, MIN (n_done + 3, 6));
      rv_script_server_release (server);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (workers); i++)
    g_thread_join (workers[i]);

  for (int i = 1; i <= 6; i++)
    assert_state (fixture, i, "exported");
  g_assert_cmpuint (rv_script_server_count_requests (server), ==, 6);
}

static void
test_deleting_one_in_line_stops_no_other (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *server = rv_fixture_add_model (fixture);
  g_autoptr (RvModel) model = rv_models_find (NULL, NULL);
  GThread *worker;

  model->max_runs = 1;
  g_assert_true (rv_models_update (model, NULL, NULL));
  for (int i = 1; i <= 3; i++)
    {
      g_autofree char *page = g_strdup_printf ("HT-1042|HT-%d", i);
      g_autofree char *extraction = g_strconcat (page, "|'119.00'|'118.00'", NULL);

      rv_sample_import (fixture, page, extraction);
      rv_script_server_add_calls (
          server, "[" RV_SET ("total", "119.00") "," RV_DECIDE ("accept", "Done.") "]");
      if (i == 1)
        rv_script_server_hold_last (server, RV_SCRIPT_HOLD_START);
    }

  worker = g_thread_new ("worker", run_elsewhere, fixture->project);
  rv_script_server_wait_for_requests (server, 1);
  g_assert_true (rv_deletion_delete (fixture->project, 2, NULL));
  rv_script_server_release (server);
  g_thread_join (worker);
  assert_state (fixture, 3, "exported");
}

static void
test_if_step_branches_on_a_condition (void)
{
  static const char *const cases[][3] = {
    { "'total > 100'", "'fail'", "waiting_for_person" },
    { "'total > 1000'", "'fail'", "exported" },
    { "'line_items.amount > 50'", "'fail'", "waiting_for_person" },
    { "'prepaid_total > 0'", "'fail'", "failed" },
    { "'prepaid_total > 0'", "'no'", "exported" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();

      rv_fixture_set (
          fixture, "steps.boss",
          "{'type': 'human', 'review_when': 'always', 'exits': {'approved': 'export'}}");
      rv_fixture_set (
          fixture, "steps.large",
          "{'type': 'if', 'class': 'invoice', 'exits': {'yes': 'boss', 'no': 'export'}}");
      rv_fixture_set (fixture, "steps.large.expression", cases[i][0]);
      rv_fixture_set (fixture, "steps.large.if_unknown", cases[i][1]);
      rv_fixture_set (fixture, "steps.human.exits.approved", "'large'");
      g_assert_false (
          rv_project_set_draft (fixture->project, "steps.large.expression", "\"total >\"", NULL));
      g_assert_false (
          rv_project_set_draft (fixture->project, "steps.large.exits.no", "null", NULL));

      rv_sample_import (fixture, NULL, NULL);
      rv_fixture_advance (fixture);
      assert_state (fixture, 1, cases[i][2]);
    }
}

static gint64
import_with_order (RvFixture *fixture, int number, const char *printed, const char *extracted)
{
  g_autofree char *page_edits = g_strdup_printf ("HT-1042|HT-%d\nOrder number\tPO-55", number);
  g_autofree char *extraction_edits =
      g_strdup_printf ("HT-1042|HT-%d', 'po_number': 'PO-55", number);
  g_autofree char *invoice_lines = rv_sample_write_lines (page_edits);
  g_autofree char *order_lines =
      g_strdup_printf ("Purchase order PO-55\nTo: Hollowmere Tools Ltd\nOrder value\t%s", printed);
  g_autofree char *invoice = rv_sample_write_extraction (extraction_edits);
  g_autofree char *order =
      g_strdup_printf ("{'class': 'purchase_order', 'fields': {'order_number': 'PO-55', "
                       "'vendor_name': 'Hollowmere Tools Ltd', 'net_total': '%s'}}",
                       extracted);
  g_autoptr (GBytes) invoice_pdf = rv_test_pdf_from_lines (invoice_lines);
  g_autoptr (GBytes) order_pdf = rv_test_pdf_from_lines (order_lines);
  g_autoptr (GBytes) invoice_json = g_bytes_new_take (rv_test_requote (invoice), strlen (invoice));
  g_autoptr (GBytes) order_json = g_bytes_new_take (rv_test_requote (order), strlen (order));
  RvArrival arrivals[] = { { "i.pdf", invoice_pdf, "i.json", invoice_json },
                           { "o.pdf", order_pdf, "o.json", order_json } };

  return rv_test_import (fixture->project, arrivals, printed != NULL ? 2 : 1, NULL);
}

static void
test_order_and_invoice_are_checked_together (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = g_build_filename (g_get_user_data_dir (), "orders", NULL);

  rv_project_close (fixture->project);
  fixture->project = rv_project_create (dir, "orders", NULL);
  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  import_with_order (fixture, 1, "100.00", "10.00");
  import_with_order (fixture, 2, "80.00", "80.00");
  import_with_order (fixture, 3, NULL, NULL);
  rv_fixture_run (fixture);

  assert_state (fixture, 1, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.1.fields.net_total.value"), ==, "100.00");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "issues.0.message"), ==,
                   "100.00 is invoiced, but only 80.00 was ordered.");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 3), ==, "has_order");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/unattended/budget-pauses-a-run-until-the-next-period",
                   test_budget_pauses_a_run_until_the_next_period);
  g_test_add_func ("/unattended/workstations-budget-counts-all-projects",
                   test_workstations_budget_counts_all_projects);
  g_test_add_func ("/unattended/spent-budget-does-not-skip-the-audit",
                   test_spent_budget_does_not_skip_the_audit);
  g_test_add_func ("/unattended/workstation-says-how-long-a-pause-may-last",
                   test_workstation_says_how_long_a_pause_may_last);
  g_test_add_func ("/unattended/disabled-model-ends-the-run", test_disabled_model_ends_the_run);
  g_test_add_func ("/unattended/local-only-project-sends-nothing-away",
                   test_local_only_project_sends_nothing_away);
  g_test_add_func ("/unattended/workers-share-a-models-limit", test_workers_share_a_models_limit);
  g_test_add_func ("/unattended/if-step-branches-on-a-condition",
                   test_if_step_branches_on_a_condition);
  g_test_add_func ("/unattended/order-and-invoice-are-checked-together",
                   test_order_and_invoice_are_checked_together);
  g_test_add_func ("/unattended/deleting-one-in-line-stops-no-other",
                   test_deleting_one_in_line_stops_no_other);
  return g_test_run ();
}
