/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "store/rv-app-settings.h"
#include "store/rv-decisions.h"
#include "store/rv-project-private.h"
#include "store/rv-transactions.h"
#include "ui/queue/rv-queue-view.h"
#include "ui/window/rv-project-actions.h"

#define wait_for_number(f, number)                                                                 \
  wait_until (g_str_equal (read_value (f, "invoice_number"), number))

/* It waits for a person, with a total that was misread unless @total is "119.00". */
static void
add_invoice (Fixture *f, const char *number, const char *total)
{
  g_autofree char *page = g_strdup_printf ("HT-1042|%s", number);
  g_autofree char *extraction = g_strdup_printf ("%s|'119.00'|'%s'", page, total);

  rv_sample_import (f->project, page, extraction);
  rv_fixture_run (f->project);
}

static void
add_three (Fixture *f)
{
  skip_agent (f);
  add_invoice (f, "HT-1", "118.00");
  add_invoice (f, "HT-2", "911.00");
  add_invoice (f, "HT-3", "190.00");
}

static GtkWidget *
get_queue (Fixture *f)
{
  return find_by_type (f->window, RV_TYPE_QUEUE_VIEW);
}

/* The numbers in the rows that are on screen, from the top. */
static const char *
read_queue (Fixture *f)
{
  GtkWidget *list = find_by_type (get_queue (f), GTK_TYPE_LIST_VIEW);
  g_autoptr (GString) numbers = g_string_new (NULL);

  for (GtkWidget *widget = list; widget != NULL; widget = next_widget (list, widget))
    if (GTK_IS_LABEL (widget) && gtk_widget_get_mapped (widget) &&
        g_str_has_prefix (gtk_label_get_text (GTK_LABEL (widget)), "HT-"))
      g_string_append (numbers, gtk_label_get_text (GTK_LABEL (widget)) + strlen ("HT-"));
  return g_string_chunk_insert_const (f->project->texts, numbers->str);
}

#define wait_for_queue(f, numbers) wait_until (g_str_equal (read_queue (f), numbers))

static void
answer (const char *heading, const char *text, const char *verb)
{
  wait_until (find_dialog (heading) != NULL);
  if (text != NULL)
    gtk_editable_set_text (GTK_EDITABLE (find_by_type (find_dialog (heading), GTK_TYPE_TEXT)),
                           text);
  click (find_dialog (heading), verb);
}

static void
start_checking (Fixture *f)
{
  GtkWidget *queue = get_queue (f);

  for (GtkWidget *widget = queue; widget != NULL; widget = next_widget (queue, widget))
    if (GTK_IS_TOGGLE_BUTTON (widget) &&
        g_strcmp0 (gtk_widget_get_tooltip_text (widget), "Select Several") == 0)
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (widget), TRUE);
  wait_for_text (f, "0 selected");
}

static void
test_sort_and_filter (Fixture *f, gconstpointer data)
{
  g_autofree char *json =
      rv_test_requote ("{'source': 'agent', 'action': 'accept', 'standing': 'void', 'audit': "
                       "{'verdict': 'blocked'}, 'second_review': {'status': 'not_reviewed'}}");
  g_autoptr (JsonObject) object = rv_json_parse_object (json, -1, NULL);
  g_autoptr (RvDecision) decision = rv_decision_from_json (object);
  g_autoptr (RvTransaction) transaction = NULL;

  add_three (f);
  transaction = rv_transactions_load (f->project->project, 2, NULL);
  rv_decisions_put (f->project->project, transaction, decision, NULL);
  rv_fixture_change (f->project, 3, (RvChange){ RV_CHANGE_SET, 1, "due_date", "2026-03-20" });
  open_window (f);
  wait_for_queue (f, "123");
  assert_reads (get_queue (f), "Auditor: Blocked · Nobody checked this");

  gtk_widget_activate_action (get_queue (f), "queue.sort", "s", "amount");
  wait_for_queue (f, "231");
  gtk_widget_activate_action (get_queue (f), "queue.sort", "s", "due");
  wait_for_queue (f, "312");
  assert_reads (get_queue (f), "Due 2026-03-20");

  gtk_widget_activate_action (get_queue (f), "queue.not-passed", NULL);
  wait_for_queue (f, "2");
  gtk_widget_activate_action (get_queue (f), "queue.step", "s", "export");
  wait_for_text (f, "No results");
  assert_reads (get_queue (f), "Only not passed, at Export");
  click (get_queue (f), "Show All");
  wait_for_queue (f, "312");
}

static void
test_long_queue (Fixture *f, gconstpointer data)
{
  RvDb *db = rv_project_get_db (f->project->project);
  GtkAdjustment *adjustment;

  add_three (f);
  g_assert_true (rv_db_script (
      db,
      "WITH RECURSIVE n (i) AS (SELECT 4 UNION ALL SELECT i + 1 FROM n WHERE i < 900) "
      "INSERT INTO transactions (config, state, step, created_at, summary, content) "
      "SELECT config, state, step, created_at, json_set(summary, '$.reference', 'HT-' || i), "
      "content FROM n, transactions WHERE id = 1; UPDATE transactions SET revision = 1",
      NULL));
  open_window (f);
  wait_for_number (f, "HT-1");
  assert_reads (get_queue (f), "900", "To Review");
  wait_for_frames (f->window);

  adjustment = gtk_scrollable_get_vadjustment (
      GTK_SCROLLABLE (find_by_type (get_queue (f), GTK_TYPE_LIST_VIEW)));
  for (int percent = 10; percent <= 50; percent += 10)
    {
      gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment) * percent / 100);
      wait_for_frames (f->window);
    }
  wait_until (find_text (get_queue (f), "HT-46") != NULL);
  gtk_widget_activate_action (f->window, "win.show", "x", (gint64) 777);
  wait_until (find_text (get_queue (f), "HT-777") != NULL);
  gtk_widget_activate_action (f->window, "win.step", "i", 1);
  g_assert_cmpint (rv_workspace_get_selected (rv_window_get_workspace (RV_WINDOW (f->window))), ==,
                   778);
}

static void
test_decide_several (Fixture *f, gconstpointer data)
{
  add_three (f);
  rv_fixture_change (f->project, 1, (RvChange){ RV_CHANGE_SET, 1, "total", "119.00" });
  rv_fixture_change (f->project, 3, (RvChange){ RV_CHANGE_SET, 1, "total", "119.00" });
  open_window (f);
  wait_for_number (f, "HT-1");

  start_checking (f);
  click (get_queue (f), "Select All");
  wait_for_text (f, "3 selected");
  wait_for_frames (f->window);
  keep_picture (f->window, "queue-several");
  click (get_queue (f), "Accept…");
  answer ("Accept 3 Transactions?", NULL, "Accept");

  wait_until (find_dialog ("1 Transaction Was Refused") != NULL);
  assert_reads (find_dialog ("Refused"), "2 transactions were decided.", "HT-2",
                "cannot be accepted");
  click (find_dialog ("Refused"), "Close");
  g_assert_cmpstr (rv_fixture_get (f->project, 3, "state"), ==, "exported");
  wait_for_queue (f, "2");
  wait_for_number (f, "HT-2");
}

static void
test_send_several (Fixture *f, gconstpointer data)
{
  rv_fixture_set (f->project, "steps.human.send_to.pay", "{'title': 'Payment', 'step': 'export'}");
  add_three (f);
  open_window (f);
  wait_for_number (f, "HT-1");

  start_checking (f);
  click (get_queue (f), "Select All");
  wait_for_text (f, "3 selected");
  gtk_widget_activate_action (f->window, "win.decide-checked", "s", "pay");
  answer ("Send 3 Transactions On?", NULL, "Send");
  wait_for_text (f, "3 transactions were decided.");
  for (int id = 1; id <= 3; id++)
    g_assert_cmpstr (rv_fixture_get (f->project, id, "decisions.0.action"), ==, "pay");
}

static void
test_several_never_pass_a_duplicate (Fixture *f, gconstpointer data)
{
  skip_agent (f);
  rv_fixture_set (f->project, "steps.human.review_when", "'always'");
  rv_fixture_set (f->project, "steps.human.accept_policy", "'nothing'");
  add_invoice (f, "HT-1", "119.00");
  add_invoice (f, "HT-1", "119.00");
  open_window (f);
  wait_for_number (f, "HT-1");

  start_checking (f);
  click (get_queue (f), "Select All");
  wait_for_text (f, "2 selected");
  click (get_queue (f), "Accept…");
  answer ("Accept 2 Transactions?", NULL, "Accept");
  answer ("Open it to look at this first", NULL, "Close");
  g_assert_cmpstr (rv_fixture_get (f->project, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (f->project, 2, "state"), ==, "waiting_for_person");
}

static void
test_held_decision_is_done (Fixture *f, gconstpointer data)
{
  RvQueueFilter done = { "done" };

  add_three (f);
  open_window (f);
  wait_for_number (f, "HT-1");
  gtk_widget_activate_action (find_by_type (f->window, RV_TYPE_DESK), "desk.decide", "s", "reject");
  wait_for_queue (f, "23");
  assert_reads (get_queue (f), "2\nTo Review", "0\nWith Agent", "1\nDone");
  g_assert_cmpint (rv_queue_count (f->project->project, &done, NULL), ==, 1);
}

/* The widget that shows a toast is of a private type. */
static AdwToast *
find_toast (Fixture *f, const char *text)
{
  AdwToast *toast;

  g_object_get (
      gtk_widget_get_ancestor (find_text (f->window, text), g_type_from_name ("AdwToastWidget")),
      "toast", &toast, NULL);
  return toast;
}

static void
test_refusal_stays_behind (Fixture *f, gconstpointer data)
{
  g_autoptr (AdwToast) refusal = NULL;

  add_three (f);
  open_window (f);
  wait_for_number (f, "HT-1");
  gtk_widget_activate_action (find_by_type (f->window, RV_TYPE_DESK), "desk.decide", "s", "accept");
  wait_for_text (f, "It cannot be accepted");

  refusal = find_toast (f, "It cannot be accepted");

  /* It would otherwise go by itself. */
  adw_toast_set_timeout (refusal, 0);
  g_signal_connect_swapped (refusal, "dismissed", G_CALLBACK (g_nullify_pointer), &data);
  data = f;
  gtk_widget_activate_action (f->window, "win.step", "i", 1);
  wait_until (data == NULL);
}

static void
test_rerun_several (Fixture *f, gconstpointer data)
{
  add_three (f);
  rv_fixture_change (f->project, 1, (RvChange){ RV_CHANGE_SET, 1, "total", "119.00" });
  rv_fixture_change (f->project, 2, (RvChange){ RV_CHANGE_SET, 1, "total", "119.00" });
  open_window (f);
  wait_for_queue (f, "123");

  start_checking (f);
  gtk_check_button_set_active (
      GTK_CHECK_BUTTON (find_by_type (get_queue (f), GTK_TYPE_CHECK_BUTTON)), TRUE);
  gtk_widget_activate_action (f->window, "win.rerun-checked", "s", "validate");
  answer ("Run 1 Transaction Again?", NULL, "Run Again");
  wait_for_text (f, "1 transaction runs again.");
  g_assert_cmpstr (rv_fixture_get_field (f->project, 1, "total.value"), ==, "118.00");
  g_assert_cmpstr (rv_fixture_get_field (f->project, 2, "total.value"), ==, "119.00");
}

static void
test_hold (Fixture *f, gconstpointer data)
{
  add_three (f);
  open_window (f);
  wait_for_number (f, "HT-1");
  gtk_widget_activate_action (f->window, "win.step", "i", 1);
  wait_for_number (f, "HT-2");

  gtk_widget_activate_action (f->window, "win.hold", NULL);
  answer ("Put on Hold", "Asked <them> & waiting", "Hold");
  wait_for_number (f, "HT-3");
  wait_for_queue (f, "13");
  gtk_widget_activate_action (f->window, "win.step", "i", -1);
  wait_for_number (f, "HT-1");

  gtk_widget_activate_action (f->window, "win.show-group", "i", RV_QUEUE_ON_HOLD);
  wait_for_number (f, "HT-2");
  assert_reads (get_queue (f), "On hold", "Asked <them> & waiting");
  wait_for_frames (f->window);
  keep_picture (f->window, "queue-held");
  gtk_widget_activate_action (f->window, "win.release", NULL);
  wait_for_queue (f, "123");
  g_assert_cmpstr (rv_fixture_get (f->project, 2, "activity.-1.text"), ==, "Released");
}

static void
test_projects (Fixture *f, gconstpointer data)
{
  g_autofree char *dir = g_build_filename (g_get_user_data_dir (), "my_orders", NULL);
  g_autoptr (GFile) folder = g_file_new_for_path (dir);
  g_autoptr (GSettings) settings = rv_app_settings_new ();
  g_autoptr (RvProject) project = NULL;
  g_autoptr (RvConfig) config = NULL;
  g_auto (GStrv) recent = NULL;
  Fixture other = { NULL };

  open_window (f);
  wait_for_text (f, "Import Invoices");
  rv_project_actions_open (RV_WINDOW (f->window), folder, NULL);
  answer ("There is no project in", NULL, "Close");
  g_assert_false (rv_project_exists (dir));

  rv_project_actions_open (RV_WINDOW (f->window), folder, "orders");
  wait_until ((other.window = find_other_window (f)) != NULL);
  wait_for_text (&other, "Import Invoices");
  close_window (&other);
  project = rv_project_open (dir, RV_PROJECT_EXISTING, NULL);
  config = rv_project_get_config (project, 0, NULL);
  g_assert_cmpuint (config->classes->len, ==, 3);

  g_settings_get (settings, "recent-projects", "^aay", &recent);
  g_assert_cmpstr (recent[0], ==, dir);
  g_assert_cmpstr (recent[1], ==, rv_project_get_dir (f->project->project));
  gtk_widget_activate_action (f->window, "win.open-recent", "^ay", dir);
  wait_until ((other.window = find_other_window (f)) != NULL);
  g_assert_cmpstr (rv_workspace_get_dir (rv_window_get_workspace (RV_WINDOW (other.window))), ==,
                   dir);
  close_window (&other);
}

static void
test_state (Fixture *f, gconstpointer data)
{
  g_autoptr (GSettings) settings = rv_app_settings_new ();

  add_three (f);
  open_window (f);
  wait_for_number (f, "HT-1");
  gtk_paned_set_position (GTK_PANED (find_by_type (f->window, GTK_TYPE_PANED)), 345);
  close_window (f);
  open_window (f);
  g_assert_cmpint (gtk_paned_get_position (GTK_PANED (find_by_type (f->window, GTK_TYPE_PANED))),
                   ==, 345);
  close_window (f);

  g_settings_reset (settings, "pane-positions");
  g_settings_set (settings, "window-size", "(ii)", 1024, 600);
  open_window (f);
  wait_for_number (f, "HT-1");
  wait_for_frames (f->window);
  keep_picture (f->window, "narrow");
  g_assert_null (get_queue (f));
  g_assert_cmpint (gtk_widget_get_width (f->window), <=, 1024);
  g_assert_cmpint (gtk_widget_get_height (f->window), <=, 600);
  g_assert_cmpint (gtk_widget_get_width (find_by_type (f->window, RV_TYPE_PAGE_VIEW)), >, 450);
  close_window (f);

  g_assert_true (g_settings_get_boolean (settings, "show-queue"));
  g_settings_reset (settings, "window-size");
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/queue-view/sorts-and-filters", test_sort_and_filter);
  add_test ("/queue-view/reads-rows-as-they-are-needed", test_long_queue);
  add_test ("/queue-view/deciding-several-names-the-refused", test_decide_several);
  add_test ("/queue-view/several-are-sent-on", test_send_several);
  add_test ("/queue-view/accepting-several-leaves-a-duplicate",
            test_several_never_pass_a_duplicate);
  add_test ("/queue-view/a-decision-counts-as-done-at-once", test_held_decision_is_done);
  add_test ("/queue-view/a-refusal-goes-with-its-transaction", test_refusal_stays_behind);
  add_test ("/queue-view/reruns-only-the-checked", test_rerun_several);
  add_test ("/queue-view/held-is-skipped-until-released", test_hold);
  add_test ("/queue-view/projects-are-made-and-reopened", test_projects);
  add_test ("/queue-view/panes-are-remembered-and-fold-when-narrow", test_state);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
