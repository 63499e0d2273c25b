/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "support/rv-calls.h"
#include "ui/evaluation/rv-evaluation-form.h"
#include "ui/evaluation/rv-evaluation-view.h"

static GtkWidget *
open_evaluations (Fixture *f)
{
  open_window (f);
  wait_for_text (f, "Import Invoices");
  rv_window_show_view (RV_WINDOW (f->window), "reports");
  wait_for_text (f, "Evaluation");
  click (f->window, "Evaluation");
  wait_for_text (f, "How Far Can You Trust It?");
  return find_by_type (f->window, RV_TYPE_EVALUATION_VIEW);
}

/* On six of the demo's documents, two of which are wrong. */
static void
start (Fixture *f, guint reviewer)
{
  GtkWidget *dialog = NULL;

  click (f->window, "New Evaluation…");
  wait_until ((dialog = find_type_anywhere (RV_TYPE_EVALUATION_FORM)) != NULL);
  adw_combo_row_set_selected (
      ADW_COMBO_ROW (find_holder (dialog, ADW_TYPE_COMBO_ROW, "Who Reviews")), reviewer);
  keep_picture (dialog, "evaluation-form");
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (find_by_type (dialog, GTK_TYPE_SPIN_BUTTON)), 6);
  click (dialog, "Start");
}

static void
wait_for_end (Fixture *f, const char *title)
{
  wait_for_text (f, title);
  wait_until (find_text (f->window, "Evaluating…") == NULL &&
              find_text (f->window, "Resume") == NULL);
}

static void
test_compare_and_open_a_miss (Fixture *f, gconstpointer data)
{
  GtkWidget *view = open_evaluations (f);
  Fixture other = { NULL };

  start (f, 2);
  wait_for_end (f, "1. Page check");
  start (f, 1);
  wait_for_end (f, "2. Rules only");

  gtk_drop_down_set_selected (GTK_DROP_DOWN (find_by_type (view, GTK_TYPE_DROP_DOWN)), 2);
  assert_reads (find_by_type (view, GTK_TYPE_GRID), "2. Rules only", "Wrong approvals",
                "1. Page check", "4 of 4 (100%)");
  keep_picture (view, "evaluation");

  gtk_widget_activate (find_holder (view, ADW_TYPE_ACTION_ROW, "Handed over"));
  wait_until ((other.window = find_other_window (f)) != NULL);
  wait_for_text (&other, "The cases of an evaluation.");
  wait_for_text (&other, "Open Issue");
  keep_picture (other.window, "evaluation-miss");
  close_window (&other);
}

static void
test_stop_and_resume (Fixture *f, gconstpointer data)
{
  RvScriptServer *model = rv_fixture_add_model (f->project);
  GtkWidget *view = open_evaluations (f);

  rv_script_server_add_text (model, "Hm.");
  rv_script_server_hold_last (model, RV_SCRIPT_HOLD_START);
  start (f, 3);
  wait_until (rv_script_server_count_requests (model) == 1);
  click (view, "Stop");
  wait_for_text (f, "Resume");
  assert_reads (view, "1. script", " of 6 cases");

  rv_script_server_add_calls (model, "[" RV_DECIDE ("reject", "Look.") "]");
  rv_script_server_repeat_last (model);
  click (view, "Resume");
  wait_for_text (f, "demo · 6 cases");
  wait_for_end (f, "2 of 2 (100%)");
}

static void
test_playground (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_path (SOURCE_DIR "/data/demo/03-brumeval.pdf");
  Fixture other = { NULL };

  skip_agent (f);
  open_window (f);
  wait_for_text (f, "Import Invoices");
  gtk_widget_activate_action (f->window, "win.playground", NULL);
  wait_until ((other.window = find_other_window (f)) != NULL);
  wait_for_text (&other, "Playground: each document runs alone on the draft.");
  rv_window_import (RV_WINDOW (other.window), &file, 1);
  wait_until (g_str_equal (read_value (&other, "total"), "1832.20"));
  g_assert_null (find_text (other.window, "Workflow"));

  g_assert_true (rv_project_set_draft (f->project->project, "steps.agent.enabled", "true", NULL));
  g_assert_true (
      rv_project_set_draft (f->project->project, "steps.agent.runner", "\"page_check\"", NULL));
  click (other.window, "Run All Again");
  wait_until (g_str_equal (read_value (&other, "total"), "1882.20"));
  keep_picture (other.window, "playground");
  close_window (&other);
  g_assert_nonnull (find_text (f->window, "Import Invoices"));
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/evaluation-view/compares-and-opens-a-miss", test_compare_and_open_a_miss);
  add_test ("/evaluation-view/stops-and-resumes", test_stop_and_resume);
  add_test ("/evaluation-view/the-playground-follows-the-draft", test_playground);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
