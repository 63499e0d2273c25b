/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "llm/rv-models.h"
#include "support/rv-calls.h"
#include "ui/record/rv-record-panel.h"

#define MEND RV_SET ("total", "119.00")
#define ACCEPT RV_DECIDE ("accept", "Corrected the total.")
#define REWRITE RV_DECIDE ("accept", "The total was <b>misread</b>.")

/* One model plays every part, and a person sees whatever comes of it. */
static RvScriptServer *
prepare (Fixture *f, const char *mode)
{
  RvScriptServer *server = rv_fixture_add_model (f->project);

  rv_fixture_set (f->project, "steps.human.after_agent", "'everything'");
  rv_fixture_set (f->project, "steps.agent.auditor.enabled", mode != NULL ? "true" : "false");
  if (mode != NULL)
    rv_fixture_set (f->project, "steps.agent.auditor.mode", mode);
  rv_script_server_add_calls (server, "[" MEND "," ACCEPT "]");
  return server;
}

static GtkWidget *
run_and_open (Fixture *f, const char *row)
{
  GtkWidget *panel;

  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  rv_fixture_run (f->project);
  open_window (f);
  wait_until ((panel = find_by_type (f->window, RV_TYPE_RECORD_PANEL)) != NULL &&
              find_text (panel, row) != NULL);
  return panel;
}

static void
test_a_verdict_row_opens_the_scores (Fixture *f, gconstpointer data)
{
  static const double scores[] = { 0.9, 1, 0.7, 0.6 };
  RvScriptServer *server = prepare (f, "'fix_and_block'");
  GtkWidget *panel;
  guint n_bars = 0;

  rv_script_server_add_calls (server, "[" RV_AUDIT_WITH ("revised", "0.2") "]");
  rv_script_server_add_calls (server, "[" REWRITE "]");
  rv_script_server_add_calls (server, "[" RV_AUDIT ("passed") "]");
  panel = run_and_open (f, "Auditor: Passed");
  keep_picture (panel, "verdict-row");

  press (panel, "Auditor: Passed");
  assert_reads (panel, "Audit", "Passed", "Groundedness", "0.90", "Relevance", "1.00",
                "Tool correctness", "0.70", "Policy", "0.60", "Name the field.", "Confidence",
                "80%", "Latency", "Tokens", "Issues the agent was given", "118.00",
                "First decision: Accept", "Corrected the total.", "Revised", "Rewrite 1: Accept",
                "Passed", "Final decision: Accept", "The total was <b>misread</b>.");
  for (GtkWidget *widget = panel; widget != NULL; widget = next_widget (panel, widget))
    if (GTK_IS_LEVEL_BAR (widget) && n_bars++ < G_N_ELEMENTS (scores))
      g_assert_cmpfloat_with_epsilon (gtk_level_bar_get_value (GTK_LEVEL_BAR (widget)),
                                      scores[n_bars - 1], 1e-9);
  g_assert_cmpuint (n_bars, ==, G_N_ELEMENTS (scores));
  keep_picture (panel, "audit");

  gtk_widget_activate_action (panel, "record.close-check", NULL);
  assert_reads (panel, "Decision: Accept");
}

static void
test_a_blocked_decision_says_it_does_not_count (Fixture *f, gconstpointer data)
{
  GtkWidget *panel;

  rv_script_server_add_calls (prepare (f, "'fix_and_block'"),
                              "[" RV_AUDIT_WITH ("blocked", "0.1") "]");
  panel = run_and_open (f, "Auditor: Blocked");
  assert_reads (panel, "Decision: Accept", "This decision does not count");

  press (panel, "Auditor: Blocked");
  assert_reads (panel, "Blocked", "Policy", "Failed, 0.10", "First decision",
                "Corrected the total.", "Final decision", "did not pass its audit",
                "This decision does not count");
  keep_picture (panel, "audit-blocked");
}

static void
test_a_broken_audit_never_reads_as_passed (Fixture *f, gconstpointer data)
{
  GtkWidget *panel;

  rv_script_server_add_raw (prepare (f, "'report_only'"), 400, NULL, "{}");
  panel = run_and_open (f, "Auditor: Broken");
  press (panel, "Auditor: Broken");
  assert_reads (panel, "Broken", "No model judged this decision");
  g_assert_null (find_text (panel, "Passed"));
  g_assert_null (find_by_type (panel, GTK_TYPE_LEVEL_BAR));
}

static void
test_pre_checks_alone_say_so (Fixture *f, gconstpointer data)
{
  GtkWidget *panel;

  prepare (f, "'report_only'");
  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  panel = run_and_open (f, "Auditor: Passed the pre-checks");
  press (panel, "Auditor: Passed the pre-checks");
  assert_reads (panel, "Only the pre-checks ran");
  g_assert_null (find_by_type (panel, GTK_TYPE_LEVEL_BAR));
}

static RvScriptServer *
add_guided_auditor (Fixture *f, RvQualification qualification)
{
  RvScriptServer *judge = rv_test_add_model ("judge");
  g_autoptr (RvModel) model = rv_models_get ("judge", NULL);

  model->guided = TRUE;
  model->marks[RV_DUTY_AUDITOR].qualification = qualification;
  g_assert_true (rv_models_update (model, NULL, NULL));
  rv_fixture_set (f->project, "steps.agent.auditor.model", "'judge'");
  return judge;
}

static void
test_the_questions_show_with_their_answers (Fixture *f, gconstpointer data)
{
  g_autoptr (RvScriptServer) judge = NULL;
  GtkWidget *panel;

  prepare (f, "'report_only'");
  judge = add_guided_auditor (f, RV_QUALIFICATION_UNEXAMINED);
  rv_script_server_add_text (judge,
                             "{\"changed\": \"Total\", \"also\": \"none\", \"advice\": \"go\"}");
  rv_script_server_add_text (judge, "{\"value\": \"19.00\"}");
  panel = run_and_open (f, "Auditor: Revised");
  assert_reads (panel, "Auditor: Revised", "has not taken the exam");

  press (panel, "Auditor: Revised");
  assert_reads (panel, "Revised", "has not taken the exam", "Questions the model was asked",
                "Which value do these lines give for Total?", "Total | 119.00 EUR", "Answer: 19.00",
                "Total is 119.00, but the page gives 19.00.");
  keep_picture (panel, "audit-questions");
}

static void
test_a_model_that_failed_the_exam_gives_no_verdict (Fixture *f, gconstpointer data)
{
  g_autoptr (RvScriptServer) judge = NULL;
  GtkWidget *panel;

  prepare (f, "'report_only'");
  judge = add_guided_auditor (f, RV_QUALIFICATION_FAILED);
  panel = run_and_open (f, "Auditor: Passed the pre-checks");
  assert_reads (panel, "Auditor: Passed the pre-checks", "failed the exam, so it was not asked");
  keep_picture (panel, "verdict-row-unqualified");

  press (panel, "Auditor: Passed the pre-checks");
  assert_reads (panel, "Only the pre-checks ran", "failed the exam, so it was not asked");
  g_assert_null (find_by_type (panel, GTK_TYPE_LEVEL_BAR));
}

static void
test_a_decision_that_waits_says_so (Fixture *f, gconstpointer data)
{
  static const char *const standings[][2] = { { "pending", "It is being checked" },
                                              { "returned", "It was returned to the agent" } };
  GtkWidget *panel = rv_record_panel_new ();

  rv_script_server_add_calls (prepare (f, "'report_only'"), "[" RV_AUDIT ("passed") "]");
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  rv_fixture_run (f->project);
  show_in_window (panel, 360, 700);

  /* The agent's second attempt, which the Auditor has not read. */
  for (gsize i = 0; i < G_N_ELEMENTS (standings); i++)
    {
      g_autoptr (JsonObject) record = rv_json_copy_object (rv_fixture_show (f->project, 1));
      JsonObject *decision = rv_json_object_at (rv_json_array (record, "decisions"), 0);

      json_object_set_string_member (decision, "standing", standings[i][0]);
      json_object_set_int_member (decision, "attempt", 2);
      rv_record_panel_set_record (RV_RECORD_PANEL (panel), record);
      assert_reads (panel, standings[i][1], "does not count",
                    "Auditor, on an earlier version: Passed");
    }
  close_and_finalize (panel);
}

static void
on_place (RvPlace *kept, int document, const RvPlace *place)
{
  *kept = *place;
}

static void
test_a_reviewers_quote_lights_its_place (Fixture *f, gconstpointer data)
{
  RvScriptServer *server = prepare (f, NULL);
  RvPlace place = { 0 };
  GtkWidget *panel;

  rv_fixture_set (f->project, "steps.agent.second_review.when", "'always'");
  rv_script_server_add_calls (server, "[" RV_REVIEW ("send_back") "]");
  rv_script_server_add_calls (server, "[" REWRITE "]");
  rv_script_server_add_calls (server, "[" RV_REVIEW ("approve") "]");
  panel = run_and_open (f, "Second review: Reviewed");

  press (panel, "Second review: Reviewed");
  assert_reads (panel, "Reviewed", "Reviews Agent Review", "Round 1: Sent back", "See the total.",
                "119.00 EUR", "The reviewer’s run", "Turn 1", "Round 2: Approved");

  g_signal_connect_swapped (panel, "place-activated", G_CALLBACK (on_place), &place);
  press (panel, "119.00 EUR");
  g_assert_cmpint (place.page, ==, 1);
  g_assert_cmpfloat (place.box.right, >, place.box.left);
  keep_picture (panel, "second-review");
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/audit/a-verdict-row-opens-the-scores", test_a_verdict_row_opens_the_scores);
  add_test ("/audit/a-blocked-decision-says-it-does-not-count",
            test_a_blocked_decision_says_it_does_not_count);
  add_test ("/audit/a-broken-audit-never-reads-as-passed",
            test_a_broken_audit_never_reads_as_passed);
  add_test ("/audit/pre-checks-alone-say-so", test_pre_checks_alone_say_so);
  add_test ("/audit/the-questions-show-with-their-answers",
            test_the_questions_show_with_their_answers);
  add_test ("/audit/a-model-that-failed-the-exam-gives-no-verdict",
            test_a_model_that_failed_the_exam_gives_no_verdict);
  add_test ("/audit/a-decision-that-waits-says-so", test_a_decision_that_waits_says_so);
  add_test ("/audit/a-reviewers-quote-lights-its-place", test_a_reviewers_quote_lights_its_place);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
