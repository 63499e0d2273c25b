/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-window-fixture.h"

#include "../exchange/rv-receiver.h"
#include "store/rv-transactions.h"
#include "support/rv-test-pdf.h"
#include "ui/exchange/rv-export-form.h"
#include "ui/exchange/rv-watched-view.h"
#include "ui/rv-compat.h"
#include "ui/workflow/rv-step-card.h"

#define MARKUP "<b>A & B</b>"
#define DEMO SOURCE_DIR "/data/demo/"

static GFile *
make_folder (const char *name)
{
  GFile *folder = g_file_new_build_filename (g_get_user_data_dir (), name, NULL);

  g_assert_true (g_file_make_directory (folder, NULL, NULL));
  return folder;
}

static void
copy_into (GFile *folder, const char *name, const char *path)
{
  g_autoptr (GFile) from = g_file_new_for_path (path);
  g_autoptr (GFile) to = g_file_get_child (folder, name);

  g_assert_true (g_file_copy (from, to, 0, NULL, NULL, NULL, NULL));
}

static guint
count_transactions (Fixture *f)
{
  return (guint) rv_queue_count (f->project->project, &(RvQueueFilter){ 0 }, NULL);
}

/* A sheet is a plain window with an older libadwaita. */
static GtkWidget *
find_sheet (const char *text)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *l = windows; l != NULL; l = l->next)
    if (!RV_IS_WINDOW (l->data) && find_text (l->data, text) != NULL)
      return l->data;
  return find_dialog (text);
}

static GtkWidget *
wait_for_sheet (const char *text)
{
  wait_until (find_sheet (text) != NULL);
  return find_sheet (text);
}

static void
test_failed_delivery_is_shown_and_retried (Fixture *f, gconstpointer data)
{
  g_autoptr (RvReceiver) receiver = rv_receiver_new (f->project->project);
  g_autofree char *url = g_strdup_printf ("'%s'", receiver->url);
  GtkWidget *sheet;

  rv_fixture_set (f->project, "steps.export.webhook.url", url);
  rv_receiver_answer (receiver, 404);
  rv_fixture_exempt_vendor (f->project);
  rv_sample_import (f->project, "Hollowmere Tools Ltd|" MARKUP, "Hollowmere Tools Ltd|" MARKUP);
  open_window (f);

  wait_for_text (f, "1 delivery has failed");
  keep_picture (f->window, "delivery-bar");
  click (f->window, "Show Deliveries");
  sheet = wait_for_sheet ("Check the address.");
  assert_reads (sheet, MARKUP ", HT-1042", receiver->url, "404");
  keep_picture (sheet, "deliveries");

  rv_receiver_answer (receiver, 200);
  click (sheet, "Retry");
  wait_until (find_text (sheet, "Nothing Is Waiting") != NULL);
  wait_until (find_text (f->window, "has failed") == NULL);
  g_assert_cmpuint (rv_receiver_count (receiver), ==, 2);
  rv_compat_close_dialog (sheet);
}

static void
test_webhook_key_goes_through_the_keyring (Fixture *f, gconstpointer data)
{
  g_autoptr (RvReceiver) receiver = rv_receiver_new (f->project->project);
  g_autofree char *url = g_strdup_printf ("'%s'", receiver->url);
  GtkWidget *row;

  rv_fixture_set (f->project, "steps.export.webhook.url", url);
  rv_fixture_set (f->project, "steps.export.webhook.key", "'keyring'");
  rv_fixture_set (f->project, "steps.export.format", "'csv'");
  open_window (f);
  adw_view_stack_set_visible_child_name (
      ADW_VIEW_STACK (find_by_type (f->window, ADW_TYPE_VIEW_STACK)), "workflow");
  wait_until (find_by_type (f->window, RV_TYPE_STEP_CARD) != NULL);
  gtk_widget_activate_action (find_by_type (f->window, RV_TYPE_STEP_CARD), "draft.show", "s",
                              "steps.export");

  wait_until ((row = find_by_type (f->window, ADW_TYPE_PASSWORD_ENTRY_ROW)) != NULL);
  keep_picture (f->window, "export-step");
  gtk_editable_set_text (GTK_EDITABLE (row), "opensesame");
  g_signal_emit_by_name (row, "apply");
  wait_for_text (f, "The key was saved");

  rv_sample_import (f->project, NULL, NULL);
  wait_until (rv_receiver_count (receiver) == 1);
  g_assert_cmpstr (rv_receiver_get (receiver, 0, "authorization"), ==, "Bearer opensesame");
}

static void
choose_option (GtkWidget *sheet, const char *title, guint option)
{
  wait_until (find_text (sheet, title) != NULL);
  adw_combo_row_set_selected (ADW_COMBO_ROW (find_holder (sheet, ADW_TYPE_COMBO_ROW, title)),
                              option);
}

static void
test_export_format_is_chosen_and_kept (Fixture *f, gconstpointer data)
{
  g_autoptr (GSettings) settings = g_settings_new (APP_ID);
  GtkWidget *sheet;

  open_window (f);
  wait_for_text (f, "Import Invoices");
  gtk_widget_activate_action (f->window, "win.export", NULL);
  sheet = wait_for_sheet ("Format");
  g_assert_null (find_text (sheet, "Separator"));
  choose_option (sheet, "Format", RV_EXPORT_CSV);
  choose_option (sheet, "Separator", RV_SEPARATOR_SEMICOLON);
  keep_picture (sheet, "export-form");
  rv_compat_close_dialog (sheet);

  g_assert_cmpint (rv_export_form_read_style (settings).format, ==, RV_EXPORT_CSV);
  g_assert_cmpint (rv_export_form_read_style (settings).separator, ==, RV_SEPARATOR_SEMICOLON);
}

static void
test_known_file_is_skipped_unless_asked_for (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) folder = make_folder ("dropped");
  GtkWidget *sheet;

  copy_into (folder, "a.pdf", DEMO "01-larkmoor.pdf");
  copy_into (folder, "b <i> & c.pdf", DEMO "01-larkmoor.pdf");
  open_window (f);
  rv_window_import (RV_WINDOW (f->window), &folder, 1);

  wait_for_text (f, "1 document was imported. 1 file was skipped");
  click (f->window, "Details");
  sheet = wait_for_sheet ("Imported as transaction 1.");
  assert_reads (sheet, "b <i> & c.pdf");
  keep_picture (sheet, "known");
  click (sheet, "Import Again");
  wait_until (count_transactions (f) == 2);
}

static void
test_folder_names_what_is_not_imported (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) folder = make_folder ("mixed");
  GtkWidget *dialog;

  copy_into (folder, "a.pdf", DEMO "01-larkmoor.pdf");
  copy_into (folder, "a.json", DEMO "01-larkmoor.json");
  copy_into (folder, "b.xml", DEMO "demo.gresource.xml");
  copy_into (folder, "c.eml", DEMO "demo.gresource.xml");
  open_window (f);
  rv_window_import (RV_WINDOW (f->window), &folder, 1);

  wait_until ((dialog = find_dialog ("2 Files Were Not Imported")) != NULL);
  assert_reads (dialog, "1 document was imported", "b.xml: Not imported", "c.eml: Not imported");
  keep_picture (dialog, "left-out");
  click (dialog, "Close");
}

static void
test_watched_folder_imports_and_names_what_it_cannot (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) folder = make_folder ("watched");
  GtkWidget *sheet;

  copy_into (folder, "a.pdf", DEMO "01-larkmoor.pdf");
  copy_into (folder, "a.json", DEMO "01-larkmoor.json");
  copy_into (folder, "b.pdf", DEMO "02-kranichtal.pdf");
  copy_into (folder, "b.json", DEMO "demo.gresource.xml");
  open_window (f);
  wait_for_text (f, "Import Invoices");
  gtk_widget_activate_action (f->window, "win.watched-folder", NULL);
  sheet = wait_for_sheet ("None");
  rv_watched_view_set_folder (RV_WATCHED_VIEW (find_by_type (sheet, RV_TYPE_WATCHED_VIEW)), folder);

  wait_for_text (f, "1 file in the watched folder needs attention");
  wait_for_record (f, 1, "state", "exported");
  wait_until (find_text (sheet, "b.json: ") != NULL);
  assert_reads (sheet, "b.pdf", "a.pdf", "Imported as transaction 1.");
  keep_picture (sheet, "watched");

  click (sheet, "Stop Watching");
  wait_until (find_text (f->window, "needs attention") == NULL);
  rv_compat_close_dialog (sheet);
}

/* @password is nullable. */
static GFile *
write_pdf (GFile *folder, const char *name, const char *lines, const char *password)
{
  g_autoptr (GBytes) plain = rv_test_pdf_from_lines (lines);
  g_autoptr (GBytes) pdf =
      password != NULL ? rv_test_pdf_encrypt (plain, password) : g_bytes_ref (plain);
  GFile *file = g_file_get_child (folder, name);

  g_assert_true (g_file_set_contents (g_file_peek_path (file), g_bytes_get_data (pdf, NULL),
                                      (gssize) g_bytes_get_size (pdf), NULL));
  return file;
}

static void
enter_password (const char *question, const char *password)
{
  GtkWidget *dialog;

  wait_until ((dialog = find_dialog (question)) != NULL);
  keep_picture (dialog, "password");
  gtk_editable_set_text (GTK_EDITABLE (find_by_type (dialog, GTK_TYPE_ENTRY)), password);
  click (dialog, "Import");
}

/* What reached a person would raise a notification, for which the tests' bus has no service. */
static void
leave_to_outside_agent (Fixture *f)
{
  rv_fixture_set (f->project, "steps.agent.runner", "'external'");
}

static void
test_password_is_asked_after_the_batch (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) folder = make_folder ("locked");

  g_object_unref (write_pdf (folder, "a <i> & b.pdf", "First", "one"));
  g_object_unref (write_pdf (folder, "c.pdf", "Second", "two"));
  g_object_unref (write_pdf (folder, "d.pdf", "Third", NULL));
  leave_to_outside_agent (f);
  open_window (f);
  rv_window_import (RV_WINDOW (f->window), &folder, 1);

  enter_password ("“a <i> & b.pdf” and 1 more file are locked", "neither");
  g_assert_cmpuint (count_transactions (f), ==, 1);
  enter_password ("Wrong Password", "one");
  enter_password ("“c.pdf” is locked", "two");
  wait_until (count_transactions (f) == 3);
}

static gboolean
has_thumbnails (GtkWidget *sheet)
{
  for (GtkWidget *widget = sheet; widget != NULL; widget = next_widget (sheet, widget))
    if (GTK_IS_PICTURE (widget) && gtk_picture_get_paintable (GTK_PICTURE (widget)) == NULL)
      return FALSE;
  return TRUE;
}

static void
test_file_and_transaction_are_split_on_thumbnails (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) folder = make_folder ("stack");
  g_autofree char *page = rv_sample_write_lines ("Hollowmere Tools Ltd|Nobody|Invoice date|Day");
  g_autofree char *lines = g_strjoin ("\f", "Letter", "Terms", page, page, page, NULL);
  g_autoptr (GFile) file = write_pdf (folder, "stack.pdf", lines, "one");
  g_autofree char *uri = g_file_get_uri (file);
  GtkWidget *sheet;

  leave_to_outside_agent (f);
  open_window (f);
  gtk_widget_activate_action (f->window, "win.split-file", "s", uri);
  enter_password ("Password Needed", "one");
  sheet = wait_for_sheet ("Page 5");
  wait_until (has_thumbnails (sheet));
  click (sheet, "Page 3");
  click (sheet, "Page 1");
  assert_reads (sheet, "Document 1", "continued", "Document 2", "Page 3", "continued");
  keep_picture (sheet, "split");
  click (sheet, "Split into 2 Documents");
  wait_for_text (f, "2 documents were imported.");
  g_assert_cmpstr (rv_fixture_get (f->project, 2, "documents.0.pages"), ==, "3");

  gtk_widget_activate_action (f->window, "win.show", "x", (gint64) 1);
  wait_for_text (f, "Invoice number");
  gtk_widget_activate_action (f->window, "win.split", NULL);
  sheet = wait_for_sheet ("Every Page");
  click (sheet, "Every Page");
  click (sheet, "Split into 2 Documents");
  wait_for_record (f, 1, "state", "rejected");
  wait_until (count_transactions (f) == 4);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = init_window_test (&argc, &argv);
  int status;

  add_test ("/exchange/failed-delivery-is-shown-and-retried",
            test_failed_delivery_is_shown_and_retried);
  add_test ("/exchange/webhook-key-goes-through-the-keyring",
            test_webhook_key_goes_through_the_keyring);
  add_test ("/exchange/export-format-is-chosen-and-kept", test_export_format_is_chosen_and_kept);
  add_test ("/exchange/known-file-is-skipped-unless-asked-for",
            test_known_file_is_skipped_unless_asked_for);
  add_test ("/exchange/folder-names-what-is-not-imported", test_folder_names_what_is_not_imported);
  add_test ("/exchange/watched-folder-imports-and-names-what-it-cannot",
            test_watched_folder_imports_and_names_what_it_cannot);

  add_test ("/exchange/password-is-asked-after-the-batch", test_password_is_asked_after_the_batch);
  add_test ("/exchange/file-and-transaction-are-split-on-thumbnails",
            test_file_and_transaction_are_split_on_thumbnails);
  status = g_test_run ();
  remove_folder (folder);
  return status;
}
