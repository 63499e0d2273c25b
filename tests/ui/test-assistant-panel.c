/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-knowledge-fixture.h"

#include "support/rv-calls.h"

#define PROPOSE(key, value, reason)                                                                \
  RV_CALL ("propose_change", "'key': '" key "', 'value': " value ", 'reason': '" reason "'")

#define LABELS "classes.invoice.fields.total.labels"

static char *
read_draft (Fixture *f, const char *key)
{
  g_autoptr (RvConfig) draft = rv_project_get_draft (f->project->project, NULL);
  JsonNode *node = rv_json_lookup (draft->settings, key);

  return node != NULL ? rv_json_print (node, FALSE) : NULL;
}

static void
open_panel (Fixture *f)
{
  open_knowledge (f, "Lessons");
  click (f->window, "Assistant");
}

static void
ask (Fixture *f, const char *question)
{
  gtk_editable_set_text (GTK_EDITABLE (find_by_type (f->window, GTK_TYPE_ENTRY)), question);
  click (f->window, "Ask");
}

static void
test_proposals (Fixture *f, gconstpointer data)
{
  RvScriptServer *server = rv_fixture_add_model (f->project);
  g_autofree char *labels = NULL;
  g_autofree char *rule = NULL;

  /* clang-format off */
  rv_script_server_add_calls (server, "["
    PROPOSE (LABELS, "'Yhteensä'", "Finnish invoices call the total so.") ","
    PROPOSE ("rules.large", "{'title': 'Large total', 'expression': 'total < 9000', 'class': 'invoice', 'severity': 'warning'}",
             "A large total deserves a look.") "]");
  /* clang-format on */
  rv_script_server_add_text (server, "A <b>label</b> would make this lesson unnecessary.");
  teach (f, "agent", "finnish-total",
         "{'topic': 'Totals', 'line': 'Yhteensä is the total.', 'text': 'It comes last.'}");
  open_knowledge (f, "Lessons");
  wait_for_text (f, "finnish-total");
  g_signal_emit_by_name (find_by_type (f->window, GTK_TYPE_COLUMN_VIEW), "activate", 0);
  click (f->window, "Ask the Assistant");

  wait_for_text (f, "Apply to Draft");
  rv_assert_contains (rv_script_server_get_body (server, 0), "Read the lesson “finnish-total”");
  assert_reads (f->window, "A <b>label</b> would", "Invoice › Total › Labels", "Yhteensä",
                "others stay", "Apply to Draft", "Expression: total < 9000", "Severity: Warning");
  g_assert_null (find_text (f->window, "\""));
  keep_picture (f->window, "assistant");

  click (f->window, "Apply to Draft");
  wait_for_text (f, "Applied to the draft.");
  click (f->window, "Discard");
  assert_reads (f->window, "Discarded.");
  labels = read_draft (f, LABELS);
  rv_assert_contains (labels, "Yhteensä");
  rule = read_draft (f, "rules.large");
  g_assert_null (rule);
}

static void
test_stale_proposal (Fixture *f, gconstpointer data)
{
  RvScriptServer *server = rv_fixture_add_model (f->project);

  rv_script_server_add_calls (
      server, "[" PROPOSE ("steps.agent.second_review.when", "'always'", "You asked for it.") "]");
  rv_script_server_add_text (server, "A second agent will check each decision.");
  open_panel (f);
  wait_for_text (f, "No Lessons Yet");
  keep_picture (f->window, "assistant-start");
  click (f->window, "Have this step’s work reviewed");
  wait_for_text (f, "Apply to Draft");
  rv_assert_contains (rv_script_server_get_body (server, 0), "the step “agent” reviewed");
  g_assert_null (find_text (f->window, "inherit"));

  click (f->window, "Workflow");
  keep_picture (f->window, "assistant-workflow");
  g_assert_true (rv_project_set_draft (f->project->project, "steps.agent.second_review.when",
                                       "\"off\"", NULL));
  click (f->window, "Apply to Draft");
  wait_for_text (f, "has been changed since this was proposed");
}

static void
test_stop (Fixture *f, gconstpointer data)
{
  RvScriptServer *server = rv_fixture_add_model (f->project);

  rv_script_server_add_text (server, "Let me think aloud");
  rv_script_server_hold_last (server, RV_SCRIPT_HOLD_END);
  open_panel (f);
  ask (f, "What now?");
  wait_for_text (f, "Let me think aloud");
  click (f->window, "Stop");
  wait_for_text (f, "Stopped.");
  g_assert_null (find_text (f->window, "Let me think aloud"));

  rv_script_server_add_text (server, "Again, and for good");
  rv_script_server_hold_last (server, RV_SCRIPT_HOLD_END);
  click (f->window, "Ask");
  wait_for_text (f, "Again, and for good");
  close_window (f);
}

static void
test_no_model (Fixture *f, gconstpointer data)
{
  open_panel (f);
  wait_for_text (f, "No Model Yet");
  g_assert_true (can_press (f, "Set Up a Model"));
  keep_picture (f->window, "assistant-no-model");

  rv_fixture_add_model (f->project);
  rv_workspace_open (rv_window_get_workspace (RV_WINDOW (f->window)));
  wait_for_text (f, "Have this step’s work reviewed");
}

static void
test_lock (Fixture *f, gconstpointer data)
{
  RvScriptServer *server = rv_fixture_add_model (f->project);

  set_locked (TRUE);
  open_panel (f);
  wait_until (!can_press (f, "Have this step’s work reviewed"));
  g_assert_false (gtk_widget_is_sensitive (find_by_type (f->window, GTK_TYPE_ENTRY)));

  gtk_widget_activate_action (f->window, "win.ask", "s", "Anyway?");
  wait_for_no_text (f, "Stop");
  assert_reads (f->window, "Anyway?", "locked configuring", "locked configuring");
  g_assert_cmpuint (rv_script_server_count_requests (server), ==, 0);
  set_locked (FALSE);
}

static void
test_small_window (Fixture *f, gconstpointer data)
{
  int width;

  rv_fixture_add_model (f->project);
  open_knowledge_sized (f, "Lessons", 1024, 600);
  width = gtk_widget_get_width (f->window);
  click (f->window, "Assistant");
  click (f->window, "Workflow");
  wait_for_text (f, "What happens next");
  wait_for_frames (f->window);
  assert_reads (f->window, "Ask the Assistant");
  g_assert_cmpint (gtk_widget_get_width (f->window), ==, width);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/assistant/proposals-are-applied-or-discarded", test_proposals);
  add_test ("/assistant/stale-proposal-is-refused", test_stale_proposal);
  add_test ("/assistant/writes-live-and-is-stopped", test_stop);
  add_test ("/assistant/offers-to-set-up-a-model", test_no_model);
  add_test ("/assistant/lock-keeps-it-from-being-asked", test_lock);
  add_test ("/assistant/does-not-widen-a-small-window", test_small_window);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
