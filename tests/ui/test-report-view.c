/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "exchange/rv-demo.h"
#include "exchange/rv-import.h"
#include "reports/rv-report-periods.h"
#include "support/rv-calls.h"
#include "support/rv-test-pdf.h"
#include "ui/reports/rv-bar-chart.h"
#include "ui/reports/rv-report-view.h"

#define DAY ((gint64) 86400)

/* The view in a window of its own. */
typedef struct
{
  RvWorkspace *workspace;
  GtkWidget *view;
  GtkWidget *window;
} Stage;

static Stage
open_stage (Fixture *f, int height)
{
  Stage stage = { rv_workspace_new (rv_project_get_dir (f->project->project), FALSE) };
  g_autoptr (RvProjectTasks) tasks = rv_project_tasks_new (stage.workspace);

  stage.view = rv_report_view_new (tasks);
  stage.window = show_in_window (g_object_new (ADW_TYPE_TOAST_OVERLAY, "child", stage.view, NULL),
                                 1024, height);
  rv_workspace_open (stage.workspace);
  return stage;
}

static void
stage_clear (Stage *stage)
{
  close_and_finalize (stage->view);
  rv_workspace_close (stage->workspace);
  g_object_add_weak_pointer (G_OBJECT (stage->workspace), (gpointer *) &stage->workspace);
  g_object_unref (stage->workspace);
  wait_until (stage->workspace == NULL);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stage, stage_clear)

static void
choose (const Stage *stage, const char *shown, guint position)
{
  gtk_drop_down_set_selected (GTK_DROP_DOWN (find_holder (stage->view, GTK_TYPE_DROP_DOWN, shown)),
                              position);
}

static gint64
import_misread (Fixture *f, int number)
{
  g_autofree char *page = g_strdup_printf ("HT-1042|HT-%d", number);
  g_autofree char *extraction = g_strconcat (page, "|" MISREAD_TOTAL, NULL);

  return rv_sample_import (f->project, page, extraction);
}

/* Eight weeks, with the demo in the first. Of 30 further invoices the agent approves 24, and a
 * person overturns 3 of its 6 rejections. */
static void
fill (Fixture *f)
{
  RvProject *project = f->project->project;
  g_autofree char *model = NULL;
  RvScriptServer *server;

  rv_project_advance_clock (project, -56 * DAY);
  g_assert_true (rv_demo_prepare (project, &model, NULL));
  rv_fixture_run (f->project);

  server = rv_fixture_add_model (f->project);
  rv_fixture_set (f->project, "steps.agent.runner", "'built_in'");
  rv_fixture_set (f->project, "steps.agent.title", "'<b>Check</b> & mend'");
  rv_fixture_set (f->project, "steps.agent.auditor.enabled", "true");
  rv_project_advance_clock (project, 28 * DAY);
  for (int i = 1; i <= 30; i++)
    {
      gint64 id;

      rv_project_advance_clock (project, i % 3 == 0 ? i % 4 * DAY + DAY : 0);
      id = import_misread (f, i);
      rv_script_server_add_calls (
          server, i % 5 == 0
                      ? "[" RV_SET ("total", "119.00") "," RV_DECIDE ("reject", "Odd.") "]"
                      : "[" RV_SET ("total", "119.00") "," RV_DECIDE ("accept", "Done.") "]");
      rv_script_server_add_calls (server, i % 7 == 0 ? "[" RV_AUDIT ("revised") "]"
                                                     : "[" RV_AUDIT ("passed") "]");
      rv_fixture_run (f->project);
      if (i % 5 == 0)
        g_assert_null (rv_fixture_decide (f->project, id, i % 10 == 0 ? "accept" : "reject"));
    }
  rv_fixture_run (f->project);
}

static void
test_figures_follow_the_choosers (Fixture *f, gconstpointer data)
{
  g_auto (Stage) stage = { 0 };
  GtkWidget *chart;
  GtkAdjustment *scroll;

  fill (f);
  stage = open_stage (f, 600);
  wait_for_text (&stage, "27 of 30 reviews");
  assert_reads (stage.view, "Settled by the agent", "90%", "Reached a person", "20%", "Overturned",
                "50%", "3 of 6 decisions checked", "60 model calls", "Reviews by Day", "Approved",
                "24", "Rejected as wrong", "3", "Decided the other way", "The agent rejected it",
                "6", "Passed", "26", "Revised", "4", "Auditor (script)", "<b>Check</b> & mend");
  keep_picture (stage.view, "report");
  g_assert_cmpint (gtk_widget_get_width (stage.window), <=, 1024);
  g_assert_cmpint (gtk_widget_get_height (stage.window), <=, 600);

  choose (&stage, "Last 30 Days", RV_PERIOD_90_DAYS);
  wait_for_text (&stage, "34 of 42 reviews");
  assert_reads (stage.view, "Reviews by Week", "Only a person can settle an issue");
  chart = find_by_type (stage.view, RV_TYPE_BAR_CHART);
  rv_assert_contains (rv_bar_chart_get_description (RV_BAR_CHART (chart)),
                      "\nApproved: 7\nHanded over: 5\n");
  gtk_test_accessible_assert_property (chart, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       rv_bar_chart_get_description (RV_BAR_CHART (chart)));
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_DARK);
  keep_picture (stage.view, "report-dark");
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_DEFAULT);

  scroll = gtk_scrolled_window_get_vadjustment (
      GTK_SCROLLED_WINDOW (gtk_widget_get_ancestor (chart, GTK_TYPE_SCROLLED_WINDOW)));
  wait_for_frames (stage.view);
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll));
  keep_picture (stage.view, "report-end");

  choose (&stage, "All Steps", 3);
  wait_until (find_text (stage.view, "Settled by the agent") == NULL);
  assert_reads (stage.view, "11 of 45 visits", "What People Decided", "Still waiting", "5");
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll), ==, 0);
  keep_picture (stage.view, "report-people");
}

/* It is stored and advanced in one batch, or else the workspace might advance it by its own clock.
 */
static void
import_long_ago (Fixture *f)
{
  RvProject *project = f->project->project;
  g_autofree char *lines = rv_sample_write_lines (NULL);
  g_autofree char *quoted = rv_sample_write_extraction (NULL);
  g_autofree char *json = rv_test_requote (quoted);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);
  g_autoptr (GBytes) extraction = g_bytes_new (json, strlen (json));
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  RvArrival arrival = { "test.pdf", pdf, "test.json", extraction };
  g_autoptr (RvImport) import = NULL;
  g_autoptr (RvBatch) batch = NULL;

  rv_project_advance_clock (project, -400 * DAY);
  rv_test_forgo_ocr (project);
  import = rv_import_read (project, &arrival, 1, TRUE, NULL);

  batch = rv_project_begin (project, NULL);
  g_assert_true (rv_import_store (import, ids, NULL));
  rv_fixture_advance (f->project);
  g_assert_true (rv_batch_commit (batch, NULL));
}

static void
test_empty_report_leads_on (Fixture *f, gconstpointer data)
{
  g_auto (Stage) stage = open_stage (f, 600);

  wait_for_text (&stage, "Nothing to Report Yet");
  g_assert_false (
      gtk_widget_is_sensitive (find_holder (stage.view, GTK_TYPE_BUTTON, "Export CSV")));
  keep_picture (stage.view, "report-empty");

  import_long_ago (f);
  wait_for_text (&stage, "Nothing in This Period");
  keep_picture (stage.view, "report-quiet");
  press (stage.view, "Show All Time");
  wait_for_text (&stage, "0 of 1 visit");
  assert_reads (stage.view, "All Time", "by Month");
  keep_picture (stage.view, "report-months");
}

static void
test_export (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) file = g_file_new_build_filename (g_get_user_data_dir (), "r&d.csv", NULL);
  g_autoptr (GFile) lost = g_file_new_build_filename (g_get_user_data_dir (), "no", "r.csv", NULL);
  g_auto (Stage) stage = { 0 };
  g_autofree char *csv = NULL;

  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  import_misread (f, 1);
  stage = open_stage (f, 600);
  wait_for_text (&stage, "1 of 1 review");
  g_assert_true (gtk_widget_is_sensitive (find_holder (stage.view, GTK_TYPE_BUTTON, "Export CSV")));

  rv_report_view_export (RV_REPORT_VIEW (stage.view), file);
  wait_for_text (&stage, "Saved “r&d.csv”");
  g_assert_true (g_file_load_contents (file, NULL, &csv, NULL, NULL, NULL));
  rv_assert_contains (csv, ",agent,Agent Review,,,1.000000,");

  rv_report_view_export (RV_REPORT_VIEW (stage.view), lost);
  wait_for_text (&stage, "“r.csv” cannot be written");

  g_assert_true (g_file_set_contents (g_file_peek_path (file), "name,iban\n", -1, NULL));
  rv_report_view_export (RV_REPORT_VIEW (stage.view), file);
  wait_for_text (&stage, "“r&d.csv” was not replaced");
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/report-view/empty-report-leads-on", test_empty_report_leads_on);
  add_test ("/report-view/export-writes-what-is-shown", test_export);
  add_test ("/report-view/figures-follow-the-choosers", test_figures_follow_the_choosers);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
