/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What the window shows while it reads a scan, and when OCR lacks something. */

#include "rv-window-fixture.h"

#include "../llm/rv-mock-hub.h"
#include "store/rv-workstation.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"
#include "ui/preferences/rv-scans-page.h"
#include "ui/rv-compat.h"

#define LACK "so scans are read by Tesseract alone"

static char *real_models;

static GBytes *
make_scan (int n_pages)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (GBytes) pdf = NULL;

  for (int page = 1; page <= n_pages; page++)
    g_string_append_printf (lines, "%sDelivery note %d", page > 1 ? "\f" : "", page);
  pdf = rv_test_pdf_from_lines (lines->str);
  return rv_test_scan_to_pdf (pdf, 100, 0, 0);
}

static gboolean
shows_first_page (Fixture *f)
{
  for (GtkWidget *widget = f->window; widget != NULL; widget = next_widget (f->window, widget))
    if (GTK_IS_PICTURE (widget) && gtk_widget_get_mapped (widget) &&
        gtk_picture_get_paintable (GTK_PICTURE (widget)) != NULL)
      return TRUE;
  return FALSE;
}

static void
test_first_page_shows_until_the_import_is_stopped (Fixture *f, gconstpointer data)
{
  g_autoptr (GFile) file = g_file_new_build_filename (g_get_user_data_dir (), "long.pdf", NULL);
  g_autoptr (GBytes) scan = make_scan (150);

  g_assert_true (g_file_set_contents (g_file_peek_path (file), g_bytes_get_data (scan, NULL),
                                      (gssize) g_bytes_get_size (scan), NULL));
  open_window (f);
  rv_window_import (RV_WINDOW (f->window), &file, 1);

  wait_until (shows_first_page (f) && find_text (f->window, " of 150") != NULL);
  wait_until (find_text (f->window, LACK) != NULL);
  keep_picture (f->window, "first-page");

  click (f->window, "Stop Importing");
  wait_until (!shows_first_page (f));
  g_assert_cmpint (rv_queue_count (f->project->project, &(RvQueueFilter){ 0 }, NULL), ==, 0);
}

static GtkWidget *
open_scans_page (Fixture *f)
{
  skip_agent (f);
  rv_fixture_import (f->project, make_scan (1), NULL);
  rv_fixture_advance (f->project);
  open_window (f);
  wait_until (find_text (f->window, LACK) != NULL);
  click (f->window, "Set Up OCR");
  wait_until (find_text_anywhere ("None chosen") != NULL);
  return find_type_anywhere (RV_TYPE_SCANS_PAGE);
}

static void
close_preferences (GtkWidget *page)
{
  while (!g_str_has_prefix (G_OBJECT_TYPE_NAME (page), "AdwPreferences"))
    page = gtk_widget_get_parent (page);
  rv_compat_close_dialog (page);
}

static void
test_download_is_cancelled_or_says_why_it_failed (Fixture *f, gconstpointer data)
{
  MockHub hub = { .stalls = TRUE };
  GtkWidget *page;

  if (!g_file_test (ONNXRUNTIME_LIBRARY, G_FILE_TEST_EXISTS))
    {
      g_test_skip ("It needs ONNX Runtime");
      return;
    }

  mock_hub_start (&hub, NULL);
  page = open_scans_page (f);
  keep_picture (page, "scans-page");
  click (page, "Download");
  wait_until (g_atomic_int_get (&hub.n_transfers) == 1 && find_text (page, "Cancel") != NULL);
  keep_picture (page, "scans-page-downloading");
  click (page, "Cancel");
  wait_until (find_text (page, "Download") != NULL);

  hub.stalls = FALSE;
  click (page, "Download");
  wait_until (find_text (page, "does not match its checksum") != NULL);
  close_preferences (page);
  mock_hub_stop (&hub, NULL);
}

static void
test_models_are_taken_up_without_a_restart (Fixture *f, gconstpointer data)
{
  g_autofree char *json = g_strdup_printf ("\"%s\"", real_models != NULL ? real_models : "");
  GtkWidget *page;

  if (real_models == NULL || !g_file_test (ONNXRUNTIME_LIBRARY, G_FILE_TEST_EXISTS))
    {
      g_test_skip ("It needs ONNX Runtime and the OCR models");
      return;
    }

  g_assert_true (rv_workstation_set ("ocr.models", "\"/absent\"", NULL));
  skip_agent (f);
  rv_fixture_import (f->project, make_scan (1), NULL);
  rv_fixture_advance (f->project);
  open_window (f);
  wait_until (find_text (f->window, LACK) != NULL);

  g_assert_true (rv_workstation_set ("ocr.models", json, NULL));
  click (f->window, "Set Up OCR");
  wait_until (find_text_anywhere ("Scans are read by PP-OCRv6") != NULL);
  g_assert_null (find_text (f->window, LACK));

  page = find_type_anywhere (RV_TYPE_SCANS_PAGE);
  for (GtkWidget *widget = page; widget != NULL; widget = next_widget (page, widget))
    if (g_strcmp0 (gtk_widget_get_tooltip_text (widget), "No Folder") == 0)
      g_signal_emit_by_name (widget, "clicked");
  wait_until (find_text (page, "The OCR models are missing") != NULL);
  close_preferences (page);
}

int
main (int argc, char **argv)
{
  const char *models = g_getenv ("REVIEWER_OCR_MODELS");
  g_autofree char *folder = NULL;
  int status;

  real_models = models != NULL && *models != '\0' ? g_canonicalize_filename (models, NULL) : NULL;
  g_unsetenv ("REVIEWER_OCR_MODELS");
  g_setenv ("REVIEWER_PAGE_READERS", "2", TRUE);
  folder = init_window_test (&argc, &argv);

  add_test ("/scan-import/first-page-shows-until-the-import-is-stopped",
            test_first_page_shows_until_the_import_is_stopped);
  add_test ("/scan-import/download-is-cancelled-or-says-why-it-failed",
            test_download_is_cancelled_or_says_why_it_failed);
  add_test ("/scan-import/models-are-taken-up-without-a-restart",
            test_models_are_taken_up_without_a_restart);
  status = g_test_run ();
  remove_folder (folder);
  return status;
}
