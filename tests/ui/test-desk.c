/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"

#define SCRAPER                                                                                    \
  "{'description': 'Dough scraper', 'quantity': '5', 'unit_price': '4.00', 'amount': '20.00'}, "
#define ROWS "documents.0.tables.line_items."

static void
open_sample (Fixture *f, const char *page_edits, const char *extraction_edits)
{
  rv_sample_import (f->project, page_edits, extraction_edits);
  rv_fixture_run (f->project);
  open_window (f);
  wait_for_text (f, "Open Issue");
}

static void
open_by_hand (Fixture *f, const char *extraction_edits)
{
  skip_agent (f);
  rv_fixture_set (f->project, "steps.human.review_when", "'always'");
  open_sample (f, NULL, extraction_edits);
}

static void
open_after_page_check (Fixture *f, const char *extraction_edits)
{
  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  rv_fixture_set (f->project, "steps.human.after_agent", "'changed'");
  open_sample (f, NULL, extraction_edits);
}

static RvPlace
get_lit (Fixture *f)
{
  return rv_page_view_get_lit (RV_PAGE_VIEW (find_by_type (f->window, RV_TYPE_PAGE_VIEW)));
}

static RvPlace
get_evidence (Fixture *f, const char *field)
{
  JsonObject *document =
      rv_json_object_at (rv_json_array (rv_fixture_show (f->project, 1), "documents"), 0);

  return rv_place_read (
      rv_json_object (rv_json_object (rv_json_object (document, "fields"), field), "evidence"));
}

static void
test_fix (Fixture *f, gconstpointer data)
{
  skip_agent (f);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_sample (f, OTHER_NUMBER, OTHER_NUMBER "|" MISREAD_TOTAL);

  wait_for_text (f, "Set Total to 119.00");
  assert_reads (f->window, "Net 100.00 plus tax 19.00", "118.00", "Set Total to 119.00", "Alt+1",
                "Mends “Net plus tax is the total”", "could not be checked");
  g_assert_cmpstr (focused_value (f), ==, "total");

  press (f->window, "Set Total to 119.00");
  click (f->window, "Accept");

  /* A second press, before the next is shown, must not decide on that one unseen. */
  click (f->window, "Accept");
  wait_until (g_str_equal (read_value (f, "invoice_number"), "HT-2077"));
  g_assert_cmpstr (focused_value (f), ==, "total");
  assert_reads (f->window, "Accepted Hollowmere Tools Ltd, HT-1042");
  wait_for_record (f, 1, "state", "exported");
  g_assert_cmpstr (rv_fixture_get_field (f->project, 1, "total.value"), ==, "119.00");
  g_assert_cmpstr (rv_fixture_get (f->project, 2, "state"), ==, "waiting_for_person");
}

static void
test_enter (Fixture *f, gconstpointer data)
{
  open_by_hand (f, "'HT-1042'|{'value': 'HT-1042', 'confidence': 0.4}|"
                   "'2026-04-03'|{'value': '2026-04-03', 'confidence': 0.5}");
  g_assert_cmpstr (focused_value (f), ==, "invoice_number");
  assert_reads (f->window, "40%", "Low confidence", "Confirm Invoice number");

  press_enter (f);
  wait_until (g_str_equal (focused_value (f), "due_date"));
  press_enter (f);
  wait_for_text (f, "No Open Issues");
  g_assert_cmpstr (rv_fixture_get_field (f->project, 1, "due_date.confirmed"), ==, "true");
  g_assert_cmpstr (rv_fixture_get (f->project, 1, "state"), ==, "waiting_for_person");
}

static void
test_settle (Fixture *f, gconstpointer data)
{
  GtkWidget *dialog;

  skip_agent (f);
  rv_sample_import (f->project, NULL, NULL);
  open_sample (f, NULL, NULL);

  /* Enter would have settled the duplicate before Accept is judged. */
  press_enter (f);
  click (f->window, "Accept");
  wait_for_text (f, "cannot be accepted");

  click (f->window, "Settle with a Reason…");
  wait_until ((dialog = find_dialog ("Cancel")) != NULL);
  gtk_editable_set_text (GTK_EDITABLE (find_by_type (dialog, GTK_TYPE_ENTRY)), "A second delivery");
  click (dialog, "Settle");
  wait_for_text (f, "No Open Issues");
  g_assert_cmpstr (rv_fixture_get (f->project, 2, "activity.-1.change.reason"), ==,
                   "A second delivery");
}

static void
test_hidden_value (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_path (SOURCE_DIR "/data/demo/11-saltwhistle.pdf");

  rv_fixture_set (f->project, "steps.agent.runner", "'page_check'");
  open_window (f);
  rv_window_import (RV_WINDOW (f->window), &file, 1);

  wait_for_text (f, "Set IBAN to IE54");
  assert_reads (find_by_type (f->window, RV_TYPE_DESK), "Only a person can settle this",
                "decided: Reject · Auditor: Passed the pre-checks", "Accept Anyway");
  press (f->window, "Set IBAN to IE54");
  wait_for_text (f, "No Open Issues");
  g_assert_null (find_text (f->window, "Accept Anyway"));
}

static void
test_places (Fixture *f, gconstpointer data)
{
  RvPlace date;

  open_by_hand (f, NULL);
  gtk_widget_grab_focus (find_value (f, "total"));
  g_assert_true (rv_place_overlaps (get_lit (f), get_evidence (f, "total")));

  /* The marks are in the order of the class's fields. */
  date = get_evidence (f, "invoice_date");
  g_signal_emit_by_name (find_by_type (f->window, RV_TYPE_PAGE_VIEW), "clicked", 1, date.box.left,
                         date.box.top, 3);
  g_assert_cmpstr (focused_value (f), ==, "invoice_date");
  g_assert_true (rv_place_overlaps (get_lit (f), date));
}

static void
test_saved_at_once (Fixture *f, gconstpointer data)
{
  open_by_hand (f, NULL);
  type_value (f, "due_date", "5 May 2026");
  type_value (f, "buyer_name", "Fernwick");
  wait_until (g_str_equal (read_value (f, "due_date"), "2026-05-05"));

  close_window (f);
  g_assert_cmpstr (rv_fixture_get_field (f->project, 1, "buyer_name.value"), ==, "Fernwick");
}

static void
test_edit_stays_with_transaction (Fixture *f, gconstpointer data)
{
  skip_agent (f);
  rv_sample_import (f->project, NULL, MISREAD_TOTAL);
  open_sample (f, OTHER_NUMBER, OTHER_NUMBER "|" MISREAD_TOTAL);

  type_value (f, "total", "119.00");
  gtk_widget_activate_action (f->window, "win.step", "i", 1);
  wait_until (g_str_equal (read_value (f, "invoice_number"), "HT-2077"));
  g_assert_cmpstr (read_value (f, "total"), ==, "118.00");

  close_window (f);
  g_assert_cmpstr (rv_fixture_get_field (f->project, 1, "total.value"), ==, "119.00");
  g_assert_cmpstr (rv_fixture_get_field (f->project, 2, "total.value"), ==, "118.00");
}

static void
test_candidates (Fixture *f, gconstpointer data)
{
  open_by_hand (f, NULL);
  gtk_widget_grab_focus (find_value (f, "due_date"));
  gtk_widget_activate_action (find_value (f, "due_date"), "desk.list-candidates", NULL);

  wait_for_text (f, "Set Due date to 2026-02-27");
  assert_reads (find_holder (f->window, GTK_TYPE_BUTTON, "2026-02-27"), "Breaks “");
  press (f->window, "Set Due date to 2026-03-04");
  wait_until (g_str_equal (read_value (f, "due_date"), "2026-03-04"));
  g_assert_cmpstr (focused_value (f), ==, "due_date");
}

static void
test_revert (Fixture *f, gconstpointer data)
{
  open_after_page_check (f, MISREAD_TOTAL);
  click (f->window, "Revert");

  wait_for_text (f, "1 Open Issue");
  g_assert_cmpstr (read_value (f, "total"), ==, "118.00");
  g_assert_null (find_text (f->window, "Was 118.00"));
}

static void
test_revert_row (Fixture *f, gconstpointer data)
{
  open_after_page_check (f, SCRAPER "|");
  wait_for_text (f, "Row added");
  keep_picture (f->window, "row-added");
  click (f->window, "Revert");
  wait_for_text (f, "Sum 80.00");

  wait_for_text (f, "Add the row as it is printed");
  press (f->window, "Add the row as it is printed");
  wait_for_text (f, "Sum 100.00");
  g_assert_cmpstr (read_value (f, "line_items[2].description"), ==, "Dough scraper");
}

static void
test_restore_row (Fixture *f, gconstpointer data)
{
  RvScriptServer *model = rv_fixture_add_model (f->project);

  rv_script_server_add_calls (model, "[{'name': 'delete_row', 'arguments': {'table': 'line_items', "
                                     "'row': 3, 'reason': 'It is printed once.'}}]");
  rv_script_server_add_calls (model, "[{'name': 'decide', 'arguments': {'action': 'reject', "
                                     "'comment': 'A row was repeated.'}}]");
  open_sample (f, NULL, SCRAPER "|" SCRAPER SCRAPER);
  assert_reads (f->window, "The agent deleted a row", "Dough scraper", "Sum 100.00");
  click (f->window, "Revert");
  wait_for_text (f, "Sum 120.00");
  g_assert_null (find_text (f->window, "The agent deleted a row"));
}

static void
test_repeated_row (Fixture *f, gconstpointer data)
{
  open_by_hand (f, SCRAPER "|" SCRAPER SCRAPER);
  wait_for_text (f, "Delete row");
  press (f->window, "Delete row");
  wait_for_text (f, "Sum 100.00");
}

static void
test_grid (Fixture *f, gconstpointer data)
{
  open_by_hand (f, NULL);
  type_value (f, "line_items[1].amount", "12.50");
  click (f->window, "Add Row");
  wait_until (g_str_equal (focused_value (f), "line_items[2].description"));
  assert_reads (f->window, "4 rows", "Sum so far 102.50");

  type_value (f, "line_items[2].amount", "-2.50");
  press_enter (f);
  wait_for_text (f, "Sum 100.00");

  type_value (f, "line_items[3].description", "Scraper");
  gtk_widget_activate_action (find_value (f, "total"), "desk.delete-row", "(si)", "line_items", 3);
  wait_for_text (f, "Sum 80.00");
  click (f->window, "Undo");
  wait_for_text (f, "Sum 100.00");
  g_assert_cmpstr (rv_fixture_get (f->project, 1, ROWS "2.description.value"), ==, "Scraper");
}

static void
test_long_table (Fixture *f, gconstpointer data)
{
  g_autoptr (GString) edit = g_string_new (SCRAPER "|");

  for (int i = 0; i < 400; i++)
    g_string_append (edit, "{'amount': '0.05'}, ");
  open_by_hand (f, edit->str);

  gtk_widget_grab_focus (find_value (f, "total"));
  click (f->window, "Add Row");
  wait_until (g_str_equal (focused_value (f), "line_items[403].description"));
  g_assert_null (find_value (f, "line_items[100].amount"));
}

static void
test_documents (Fixture *f, gconstpointer data)
{
  const char *edits[][2] = { { NULL, NULL }, { OTHER_NUMBER, OTHER_NUMBER "|" MISREAD_TOTAL } };
  RvArrival arrivals[] = { { "first.pdf", NULL, "first.json" },
                           { "second.pdf", NULL, "second.json" } };

  for (gsize i = 0; i < G_N_ELEMENTS (arrivals); i++)
    {
      g_autofree char *lines = rv_sample_write_lines (edits[i][0]);
      g_autofree char *quoted = rv_sample_write_extraction (edits[i][1]);

      arrivals[i].pdf = rv_test_pdf_from_lines (lines);
      arrivals[i].extraction = g_bytes_new_take (rv_test_requote (quoted), strlen (quoted));
    }
  skip_agent (f);
  g_assert_cmpint (rv_test_import (f->project->project, arrivals, 2, NULL), ==, 1);
  open_window (f);

  wait_for_text (f, "Set Total to 119.00");
  g_assert_cmpstr (read_value (f, "invoice_number"), ==, "HT-2077");
  keep_picture (f->window, "documents");

  type_value (f, "total", "119.00");
  gtk_drop_down_set_selected (GTK_DROP_DOWN (find_by_type (f->window, GTK_TYPE_DROP_DOWN)), 0);
  wait_for_text (f, "No Open Issues");
  g_assert_cmpstr (read_value (f, "invoice_number"), ==, "HT-1042");
  g_assert_cmpstr (rv_fixture_get (f->project, 1, "documents.1.fields.total.source"), ==, "person");
  g_assert_cmpstr (rv_fixture_get_field (f->project, 1, "total.source"), ==, "extraction");

  for (gsize i = 0; i < G_N_ELEMENTS (arrivals); i++)
    {
      g_bytes_unref (arrivals[i].pdf);
      g_bytes_unref (arrivals[i].extraction);
    }
}

static void
test_send_to (Fixture *f, gconstpointer data)
{
  rv_fixture_set (f->project, "steps.human.send_to.books", "{'title': 'Books', 'step': 'export'}");
  open_by_hand (f, NULL);

  gtk_menu_button_popup (
      GTK_MENU_BUTTON (find_holder (f->window, GTK_TYPE_MENU_BUTTON, "Send To")));
  wait_for_text (f, "Books");
  gtk_widget_activate (gtk_widget_get_parent (find_text (f->window, "Books")));
  wait_for_text (f, "Sent Hollowmere Tools Ltd, HT-1042 to Books");
  g_assert_cmpstr (rv_fixture_get (f->project, 1, "decisions.-1.action"), ==, "books");
}

static void
test_reject (Fixture *f, gconstpointer data)
{
  open_by_hand (f, MISREAD_TOTAL);
  click (f->window, "Reject");
  wait_for_text (f, "All Done");
  wait_for_record (f, 1, "state", "rejected");

  gtk_widget_activate_action (f->window, "win.show", "x", (gint64) 1);
  wait_for_text (f, "Run Again");
  click (f->window, "Run Again");
  wait_for_text (f, "Set Total to 119.00");
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/desk/fix-accept-next", test_fix);
  add_test ("/desk/enter-confirms-and-goes-on", test_enter);
  add_test ("/desk/duplicate-takes-a-reason", test_settle);
  add_test ("/desk/hidden-value-is-hard-to-miss", test_hidden_value);
  add_test ("/desk/field-and-place-lead-to-each-other", test_places);
  add_test ("/desk/edits-are-saved-at-once", test_saved_at_once);
  add_test ("/desk/edit-stays-with-its-transaction", test_edit_stays_with_transaction);
  add_test ("/desk/any-field-lists-candidates", test_candidates);
  add_test ("/desk/revert-a-value", test_revert);
  add_test ("/desk/revert-an-added-row", test_revert_row);
  add_test ("/desk/revert-a-deleted-row", test_restore_row);
  add_test ("/desk/repeated-row-has-a-fix", test_repeated_row);
  add_test ("/desk/grid-edit-insert-delete-undo", test_grid);
  add_test ("/desk/long-table-reaches-its-last-row", test_long_table);
  add_test ("/desk/issue-opens-its-document", test_documents);
  add_test ("/desk/send-to", test_send_to);
  add_test ("/desk/rejection-can-be-run-again", test_reject);

  status = g_test_run ();
  remove_folder (folder);
  return status;
}
