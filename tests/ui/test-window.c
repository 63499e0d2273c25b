/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "store/rv-deletion.h"
#include "support/rv-test-pdf.h"
#include "ui/record/rv-record-panel.h"
#include "ui/window/rv-backup-actions.h"
#include "ui/window/rv-export-actions.h"

#define SET_TOTAL                                                                                  \
  "[{'name': 'set_field', 'arguments': {'field': 'total', 'value': '119.00', "                     \
  "'reason': 'A 9 was read as an 8.'}}]"
#define DECIDE(action, comment)                                                                    \
  "[{'name': 'decide', 'arguments': {'action': '" action "', 'comment': '" comment "'}}]"

#define MARKUP "<b>A & B</b>"

static GFile *
write_file (const char *name, const char *contents, gssize length)
{
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), name, NULL);

  g_assert_true (g_file_set_contents (path, contents, length, NULL));
  return g_file_new_for_path (path);
}

static JsonNode *
export_project (Fixture *f)
{
  g_autoptr (GFile) file = write_file ("export.json", "", 0);
  g_autofree char *text = NULL;

  rv_export_actions_save (RV_WINDOW (f->window), file);
  wait_for_text (f, "The exported transactions were saved.");
  g_assert_true (g_file_load_contents (file, NULL, &text, NULL, NULL, NULL));
  return rv_json_parse (text, -1, NULL);
}

static void
test_end_to_end (Fixture *f, gconstpointer data)
{
  RvScriptServer *model = rv_fixture_add_model (f->project);
  g_autoptr (JsonNode) exported = NULL;
  JsonObject *document;

  rv_fixture_set (f->project, "steps.human.after_agent", "'changed'");
  rv_script_server_add_reply (model, SET_TOTAL, "The page has 119.00.", NULL);
  rv_script_server_add_calls (model, DECIDE ("accept", "The total was misread, and is mended."));
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_window (f);

  wait_for_text (f, "Was 118.00");
  assert_reads (find_by_type (f->window, RV_TYPE_DESK), "What the agent changed is reviewed.",
                "Was 118.00", "Proven", "Revert", "A 9 was read as an 8.", "Agent Review (agent)");
  g_assert_cmpstr (read_value (f, "total"), ==, "119.00");
  g_assert_cmpstr (focused_value (f), ==, "total");
  keep_picture (f->window, "correction");

  click (f->window, "Agent Run");
  wait_for_text (f, "The page has 119.00.");
  wait_for_text (f, "Changed Total from 118.00 to 119.00");

  type_value (f, "buyer_name", "Fernwick Bakery Ltd");
  click (f->window, "Accept");
  wait_for_text (f, "All Done");
  keep_picture (f->window, "all-done");
  wait_for_record (f, 1, "state", "exported");

  exported = export_project (f);
  g_assert_cmpuint (json_array_get_length (json_node_get_array (exported)), ==, 1);
  document = rv_json_object_at (
      rv_json_array (rv_json_object_at (json_node_get_array (exported), 0), "documents"), 0);
  g_assert_cmpstr (rv_json_node_string (rv_json_lookup (document, "fields.total.value")), ==,
                   "119.00");
  g_assert_cmpstr (rv_json_node_string (rv_json_lookup (document, "fields.buyer_name.value")), ==,
                   "Fernwick Bakery Ltd");
}

static void
test_comments_open (Fixture *f, gconstpointer data)
{
  RvScriptServer *model = rv_fixture_add_model (f->project);

  rv_script_server_add_calls (model,
                              "[{'name': 'record_finding', 'arguments': {'issue': 'net_plus_tax', "
                              "'outcome': 'defect', 'reason': 'The vendor added wrongly.'}}]");
  rv_script_server_add_calls (model, DECIDE ("reject", "Please ask for a new invoice."));
  rv_sample_import (f->project, "119.00|130.00", "119.00|130.00");
  open_window (f);

  wait_for_text (f, "The agent handed it over.");
  wait_until (find_by_type (f->window, RV_TYPE_RECORD_PANEL) != NULL);
  assert_reads (find_by_type (f->window, RV_TYPE_RECORD_PANEL), "Please ask for a new invoice.");
  assert_reads (find_by_type (f->window, RV_TYPE_DESK), "1 Open Issue", "130.00", "Total",
                "The agent found the document wrong", "The vendor added wrongly.");
  keep_picture (f->window, "finding");

  /* Once closed it stays so, whatever else changes in the transaction. */
  gtk_toggle_button_set_active (
      GTK_TOGGLE_BUTTON (find_holder (f->window, GTK_TYPE_TOGGLE_BUTTON, "Comments")), FALSE);
  type_value (f, "total", "119.00");
  press_enter (f);
  wait_for_text (f, "No Open Issues");
  g_assert_null (find_by_type (f->window, RV_TYPE_RECORD_PANEL));
}

static void
test_comments_stay_closed (Fixture *f, gconstpointer data)
{
  skip_agent (f);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_window (f);

  wait_for_text (f, "Open Issues");
  g_assert_null (find_by_type (f->window, RV_TYPE_RECORD_PANEL));
}

static void
test_comment (Fixture *f, gconstpointer data)
{
  GtkWidget *entry;

  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  rv_sample_import (f->project, "119.00|130.00", "119.00|130.00");
  open_window (f);
  wait_for_text (f, "Page check compared");

  entry = find_by_type (find_by_type (f->window, RV_TYPE_RECORD_PANEL), GTK_TYPE_TEXT);
  gtk_widget_grab_focus (entry);
  gtk_editable_set_text (GTK_EDITABLE (entry), "I asked the vendor.");
  press_enter (f);
  wait_for_text (f, "I asked the vendor.");
  assert_reads (find_holder (f->window, GTK_TYPE_TOGGLE_BUTTON, "Comments"), "2");
  g_assert_true (gtk_window_get_focus (GTK_WINDOW (f->window)) == entry);
  g_assert_cmpstr (rv_fixture_get (f->project, 1, "activity.-1.kind"), ==, "comment");

  /* One that is only typed goes in with the decision. */
  gtk_editable_set_text (GTK_EDITABLE (entry), "Do not pay.");
  click (f->window, "Reject");
  wait_for_record (f, 1, "activity.-1.text", "Do not pay.");
  wait_for_record (f, 1, "state", "rejected");
}

static void
test_closing_asks_about_a_typed_comment (Fixture *f, gconstpointer data)
{
  GtkWidget *entry;

  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  rv_sample_import (f->project, "119.00|130.00", "119.00|130.00");
  rv_sample_import (f->project, OTHER_NUMBER, OTHER_NUMBER);
  open_window (f);
  wait_for_text (f, "Page check compared");
  entry = find_by_type (find_by_type (f->window, RV_TYPE_RECORD_PANEL), GTK_TYPE_TEXT);
  gtk_editable_set_text (GTK_EDITABLE (entry), "I asked the");
  gtk_widget_activate_action (f->window, "win.show", "x", (gint64) 2);
  wait_until (*gtk_editable_get_text (GTK_EDITABLE (entry)) == '\0');

  g_object_add_weak_pointer (G_OBJECT (f->window), (gpointer *) &f->window);
  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "quit", NULL);
  wait_until (find_dialog ("Your comment on transaction 1 has not been added") != NULL);
  wait_until (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), "I asked the"));
  keep_picture (find_dialog ("Discard Your Changes?"), "unsaved-comment");
  click (find_dialog ("Discard Your Changes?"), "Discard");
  wait_until (f->window == NULL);
}

static void
test_live_run (Fixture *f, gconstpointer data)
{
  RvScriptServer *model = rv_fixture_add_model (f->project);

  rv_script_server_add_reply (model, SET_TOTAL, "I am reading the total.", NULL);
  rv_script_server_hold_last (model, RV_SCRIPT_HOLD_START);
  rv_script_server_add_reply (model, DECIDE ("accept", "Mended."), "Now it adds up.", NULL);
  rv_script_server_hold_last (model, RV_SCRIPT_HOLD_END);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_window (f);

  wait_for_text (f, "The Agent Is at Work");
  click (f->window, "Watch");
  wait_until (g_str_equal (read_value (f, "total"), "118.00"));
  g_assert_false (gtk_editable_get_editable (GTK_EDITABLE (find_value (f, "total"))));

  rv_script_server_release (model);
  wait_for_text (f, "Was 118.00");
  wait_for_text (f, "Now it adds up.");
  g_assert_cmpstr (rv_fixture_get (f->project, 1, "state"), ==, "waiting_for_agent");
  keep_picture (f->window, "live");

  rv_script_server_release (model);
  wait_until (find_text (find_by_type (f->window, RV_TYPE_DESK), "Exported") != NULL);
}

static void
test_close_during_run (Fixture *f, gconstpointer data)
{
  RvScriptServer *model = rv_fixture_add_model (f->project);

  rv_script_server_add_calls (model, SET_TOTAL);
  rv_script_server_hold_last (model, RV_SCRIPT_HOLD_START);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_window (f);

  wait_until (rv_script_server_count_requests (model) == 1);
  close_window (f);
  g_assert_cmpstr (rv_fixture_get (f->project, 1, "state"), ==, "waiting_for_agent");
}

static void
test_stand_in (Fixture *f, gconstpointer data)
{
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_window (f);

  wait_for_text (f, "All Done");
  wait_for_text (f, "Page check stands in");
  keep_picture (f->window, "stand-in");

  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  wait_until (find_text (f->window, "Page check stands in") == NULL);
}

static void
test_paused (Fixture *f, gconstpointer data)
{
  rv_script_server_add_raw (rv_fixture_add_model (f->project), 503, "Retry-After: 600", "{}");
  rv_script_server_repeat_last (f->project->server);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_window (f);

  wait_for_text (f, "The Agent Is Paused");
  assert_reads (f->window, "Set Up a Model", "Review by Hand");
  keep_picture (f->window, "paused");

  click (f->window, "Review by Hand");
  wait_for_text (f, "Set Total to 119.00");
  g_assert_cmpstr (rv_fixture_get (f->project, 1, "state"), ==, "waiting_for_person");
}

static void
test_failed (Fixture *f, gconstpointer data)
{
  RvScriptServer *model = rv_fixture_add_model (f->project);

  rv_fixture_set (f->project, "steps.agent.limits.turns", "1");
  rv_script_server_add_text (model, "Hmm.");
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_window (f);

  wait_for_text (f, "Show Failed");
  click (f->window, "Show Failed");
  wait_for_text (f, "Run Again");
  assert_reads (find_by_type (f->window, RV_TYPE_DESK), "Failed",
                rv_fixture_get (f->project, 1, "reason"), "Review by Hand", "Run Again");
  keep_picture (f->window, "failed");

  rv_fixture_set (f->project, "steps.agent.limits.turns", "5");
  rv_script_server_add_calls (model, SET_TOTAL);
  rv_script_server_add_calls (model, DECIDE ("accept", "Mended."));
  click (f->window, "Run Again");
  wait_for_record (f, 1, "state", "exported");
}

static void
test_other_connection (Fixture *f, gconstpointer data)
{
  skip_agent (f);
  open_window (f);
  wait_for_text (f, "Import Invoices");
  keep_picture (f->window, "empty");

  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  wait_until (g_str_equal (read_value (f, "total"), "118.00"));

  type_value (f, "buyer_name", "Half a na");
  g_assert_null (
      rv_fixture_change (f->project, 1, (RvChange){ RV_CHANGE_SET, 1, "total", "119.00" }));
  wait_until (g_str_equal (read_value (f, "total"), "119.00"));
  g_assert_cmpstr (read_value (f, "buyer_name"), ==, "Half a na");
}

static void
test_torn_file (Fixture *f, gconstpointer data)
{
  g_autofree char *lines = rv_sample_write_lines (NULL);
  g_autofree char *quoted = rv_sample_write_extraction (NULL);
  g_autofree char *json = rv_test_requote (quoted);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);
  const char *bytes = g_bytes_get_data (pdf, NULL);
  g_autoptr (GFile) torn = write_file ("torn <1> & co.pdf", bytes, 40);
  g_autoptr (GFile) whole = write_file ("whole.pdf", bytes, (gssize) g_bytes_get_size (pdf));
  g_autoptr (GFile) broken = write_file ("broken.pdf", bytes, (gssize) g_bytes_get_size (pdf));

  g_object_unref (write_file ("torn <1> & co.json", json, -1));
  g_object_unref (write_file ("whole.json", json, -1));
  g_object_unref (write_file ("broken.json", json, 30));
  open_window (f);
  rv_window_import (RV_WINDOW (f->window), (GFile *[]){ torn, broken, whole }, 3);

  wait_until (find_dialog ("2 Files Were Not Imported") != NULL);
  assert_reads (find_dialog ("Not Imported"), "1 document was imported.",
                "torn <1> & co.pdf: ", "broken.json: ");
  keep_picture (find_dialog ("Not Imported"), "import-failures");
  click (find_dialog ("Not Imported"), "Close");
  wait_for_record (f, 1, "state", "exported");
}

static void
test_drop (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_path (SOURCE_DIR "/data/demo/01-larkmoor.pdf");
  g_autoptr (GListModel) controllers = NULL;
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean taken = FALSE;

  open_window (f);
  g_value_set_boxed (g_value_init (&value, GDK_TYPE_FILE_LIST), &(GSList){ file });
  controllers = gtk_widget_observe_controllers (f->window);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &value, 0.0, 0.0, &taken);
    }

  g_assert_true (taken);
  wait_for_text (f, "1 document was imported.");
  wait_for_record (f, 1, "state", "exported");
}

static void
test_markup (Fixture *f, gconstpointer data)
{
  RvScriptServer *model = rv_fixture_add_model (f->project);
  guint n_shown = 0;

  rv_script_server_add_calls (model, "[{'name': 'set_field', 'arguments': {'field': 'total', "
                                     "'value': '119.00', 'reason': 'As " MARKUP " prints it.'}}]");
  rv_script_server_add_calls (model, DECIDE ("reject", "Ask " MARKUP "."));
  rv_fixture_exempt_vendor (f->project);
  rv_sample_import (f->project, "Hollowmere Tools Ltd|" MARKUP, "Hollowmere Tools Ltd|" MARKUP);
  rv_sample_import (f->project, "Hollowmere Tools Ltd|" MARKUP,
                    "Hollowmere Tools Ltd|" MARKUP "|" MISREAD_TOTAL);
  open_window (f);

  wait_for_text (f, "Was 118.00");
  g_assert_cmpstr (read_value (f, "vendor_name"), ==, MARKUP);
  assert_reads (find_by_type (f->window, GTK_TYPE_LIST_VIEW), MARKUP);
  assert_reads (find_by_type (f->window, ADW_TYPE_WINDOW_TITLE), MARKUP ", HT-1042");
  assert_reads (find_by_type (f->window, RV_TYPE_DESK), "from " MARKUP, "As " MARKUP,
                "Ask " MARKUP);

  click (f->window, "Accept");
  wait_for_text (f, "cannot be accepted while this is open: Invoice HT-1042 from " MARKUP);
  click (f->window, "Settle with a Reason…");
  wait_until (find_dialog ("Cancel") != NULL);
  assert_reads (find_dialog ("Cancel"), MARKUP);

  /* The names on offer are cut from the page without the signs around them. */
  for (GtkWidget *widget = f->window; widget != NULL; widget = next_widget (f->window, widget))
    if (GTK_IS_LABEL (widget) && strstr (gtk_label_get_text (GTK_LABEL (widget)), "A &") != NULL &&
        !g_str_has_prefix (gtk_label_get_text (GTK_LABEL (widget)), "Set Vendor to"))
      {
        rv_assert_contains (gtk_label_get_text (GTK_LABEL (widget)), MARKUP);
        n_shown++;
      }
  g_assert_cmpuint (n_shown, >=, 6);

  click (find_dialog ("Cancel"), "Cancel");
  click (f->window, "Reject");
  wait_for_text (f, "Rejected " MARKUP ", HT-1042");
}

static void
test_demo (Fixture *f, gconstpointer data)
{
  open_folder (f, rv_project_get_dir (f->project->project), TRUE);
  wait_for_text (f, "It runs on Page check, with no model.");
  wait_for_text (f, "Saltwhistle Cloud Ltd");
  wait_for_text (f, "was received before");
  wait_for_text (f, "40977");
  wait_for_frames (f->window);

  g_assert_cmpuint (check_names (f->window, "demo"), >, 40);
}

static void
test_search (Fixture *f, gconstpointer data)
{
  GtkWidget *search;

  skip_agent (f);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  rv_sample_import (f->project, OTHER_NUMBER, OTHER_NUMBER "|" MISREAD_TOTAL);
  rv_fixture_run (f->project);
  open_window (f);
  wait_until (g_str_equal (read_value (f, "invoice_number"), "HT-1042"));

  search = find_by_type (f->window, GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text (GTK_EDITABLE (search), "nobody");
  wait_for_text (f, "No results");
  gtk_editable_set_text (GTK_EDITABLE (search), "ht 2077");
  g_signal_emit_by_name (search, "activate");
  wait_until (g_str_equal (read_value (f, "invoice_number"), "HT-2077"));
  g_assert_null (find_text (find_by_type (f->window, GTK_TYPE_LIST_VIEW), "HT-1042"));
}

static void
test_unopenable (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) file = write_file ("in the <way>", "", 0);

  open_folder (f, g_file_peek_path (file), FALSE);
  wait_for_text (f, "Could Not Open the Project");
  assert_reads (find_by_type (f->window, ADW_TYPE_STATUS_PAGE), "in the <way>");

  g_assert_true (g_file_delete (file, NULL, NULL));
  click (f->window, "Try Again");
  wait_for_text (f, "Import Invoices");
}

static void
delete_shown (Fixture *f)
{
  gtk_widget_activate_action (f->window, "win.delete", NULL);
  wait_until (find_dialog ("Delete 1 Transaction?") != NULL);
  click (find_dialog ("Delete 1 Transaction?"), "Delete");
}

static void
test_backup (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) archive = write_file ("backup.zip", "", 0);
  g_autoptr (GFile) folder = g_file_new_build_filename (g_get_user_data_dir (), "restored", NULL);
  Fixture restored = { 0 };

  skip_agent (f);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  rv_sample_import (f->project, OTHER_NUMBER, OTHER_NUMBER "|" MISREAD_TOTAL);
  rv_fixture_advance (f->project);
  open_window (f);
  wait_until (g_str_equal (read_value (f, "invoice_number"), "HT-1042"));
  rv_backup_actions_back_up (RV_WINDOW (f->window), archive);
  wait_for_text (f, "The backup was saved.");

  delete_shown (f);
  wait_until (g_str_equal (read_value (f, "invoice_number"), "HT-2077"));
  wait_for_text (f, "1 transaction was deleted.");

  /* As another program would. */
  g_assert_true (rv_deletion_delete (f->project->project, 2, NULL));
  wait_for_text (f, "Import Invoices");
  g_assert_null (find_text (f->window, "There is no transaction"));

  rv_backup_actions_restore (RV_WINDOW (f->window), archive, folder);
  wait_until ((restored.window = find_other_window (f)) != NULL);
  wait_until (g_str_equal (read_value (&restored, "invoice_number"), "HT-1042"));
  close_window (&restored);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/window/correction-edit-accept-export", test_end_to_end);
  add_test ("/window/comments-open-on-the-agents-comment", test_comments_open);
  add_test ("/window/comments-stay-closed-without-one", test_comments_stay_closed);
  add_test ("/window/comment-is-stored", test_comment);
  add_test ("/window/closing-asks-about-a-typed-comment", test_closing_asks_about_a_typed_comment);
  add_test ("/window/run-appears-live", test_live_run);
  add_test ("/window/closing-stops-the-run", test_close_during_run);
  add_test ("/window/page-check-stands-in-and-says-so", test_stand_in);
  add_test ("/window/paused-is-reviewed-by-hand", test_paused);
  add_test ("/window/failed-is-run-again", test_failed);
  add_test ("/window/shows-what-others-do", test_other_connection);
  add_test ("/window/torn-file-spares-the-batch", test_torn_file);
  add_test ("/window/drop-imports", test_drop);
  add_test ("/window/markup-stays-text", test_markup);
  add_test ("/window/every-control-of-the-demo-has-a-name", test_demo);
  add_test ("/window/search-narrows-the-queue", test_search);
  add_test ("/window/unopenable-project-says-why", test_unopenable);
  add_test ("/window/what-was-deleted-is-restored-from-a-backup", test_backup);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
