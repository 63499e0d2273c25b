/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Where the OCR models are taken from, and what is said and done without them. */

#include <unistd.h>

#include "document/rv-ocr-models.h"
#include "support/rv-fixture.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"

static RvOcrModels *real_models;
static char *out;
static char *err;

static void
run (const char *arguments, int status)
{
  g_assert_cmpint (rv_program_run (arguments, &out, &err), ==, status);
}

static gboolean
skip_without_runtime (void)
{
  gboolean is_missing = !g_file_test (ONNXRUNTIME_LIBRARY, G_FILE_TEST_EXISTS);

  if (is_missing)
    g_test_skip ("It needs ONNX Runtime");
  return is_missing;
}

static gboolean
skip_without_models (void)
{
  if (real_models == NULL)
    g_test_skip ("It needs the OCR models");
  return real_models == NULL || skip_without_runtime ();
}

static void
link_model (const char *folder, const char *name, const char *target)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_mkdir_with_parents (folder, 0700);
  if (target != NULL)
    g_assert_cmpint (symlink (target, path), ==, 0);
}

static void
assert_scan_is_read (const char *warning)
{
  g_autofree char *lines = rv_sample_write_lines (NULL);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);
  g_autoptr (GBytes) png = rv_test_scan_to_png (pdf, 200, 0);

  rv_program_write_file ("scan", ".png", g_bytes_get_data (png, NULL),
                         (gssize) g_bytes_get_size (png));
  run ("import --quiet scan.png", 0);
  rv_assert_contains (err, warning);
  g_assert_cmpint (strstr (err, "reviewer-cli ocr download") != NULL, ==, *warning != '\0');
  run ("run --quiet", 0);
  run ("show 1", 0);
  rv_assert_contains (out, "HT-1042");
}

static void
test_missing_models_are_named_at_a_scan (void)
{
  if (skip_without_runtime ())
    return;

  run ("ocr status --json", 0);
  rv_assert_contains (out, "\"no_models\"");
  assert_scan_is_read ("The OCR models are missing");

  rv_program_write_sample ("text", NULL, NULL);
  run ("import --quiet text.pdf", 0);
  g_assert_cmpstr (err, ==, "");
}

static void
test_missing_models_are_named_once_when_splitting (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines ("Letter\fDelivery note");
  g_autoptr (GBytes) scan = rv_test_scan_to_pdf (pdf, 100, 0, 0);

  rv_program_write_file ("stack", ".pdf", g_bytes_get_data (scan, NULL),
                         (gssize) g_bytes_get_size (scan));
  run ("import stack.pdf", 0);
  run ("split 1 each", 0);
  rv_assert_contains (err, "Tesseract alone");
  g_assert_true (strstr (err, "Tesseract alone") == g_strrstr (err, "Tesseract alone"));
}

static void
test_damaged_models_leave_tesseract (void)
{
  g_autofree char *folder = rv_ocr_models_get_download_folder ();
  g_autofree char *junk = g_build_filename (g_get_home_dir (), "junk.onnx", NULL);

  if (skip_without_runtime ())
    return;

  rv_program_write_file ("junk", ".onnx", "This is no model.", -1);
  link_model (folder, "det.onnx", junk);
  link_model (folder, "rec.onnx", junk);
  run ("ocr status", 0);
  rv_assert_contains (out, "An OCR model cannot be used");
  assert_scan_is_read ("The OCR models do not work");
}

static void
test_swapped_models_do_not_work (void)
{
  g_autofree char *folder = rv_ocr_models_get_download_folder ();

  if (skip_without_models ())
    return;

  link_model (folder, "det.onnx", real_models->recognition);
  link_model (folder, "rec.onnx", real_models->detection);
  run ("ocr status --json", 0);
  rv_assert_contains (out, "\"broken_models\"");
}

static void
test_chosen_folder_is_used (void)
{
  g_autofree char *folder = g_build_filename (g_get_home_dir (), "own", NULL);
  g_autofree char *choose = g_strdup_printf ("workstation set ocr.models '\"%s\"'", folder);

  if (skip_without_models ())
    return;

  run ("workstation set ocr.models '\"own\"'", 1);
  run (choose, 0);
  run ("ocr status", 0);
  rv_assert_contains (out, "does not hold both models");
  rv_assert_contains (out, "ocr.models");

  link_model (folder, "det.onnx", real_models->detection);
  link_model (folder, "rec.onnx", real_models->recognition);
  link_model (folder, "rec.yml", real_models->characters);
  run ("ocr status --json", 0);
  rv_assert_contains (out, "\"ready\"");
  assert_scan_is_read ("");

  g_setenv ("REVIEWER_OCR_MODELS", "", TRUE);
  run ("ocr status --json", 0);
  g_unsetenv ("REVIEWER_OCR_MODELS");
  rv_assert_contains (out, "\"off\"");
}

int
main (int argc, char **argv)
{
  const char *folder = g_getenv ("REVIEWER_OCR_MODELS");

  real_models = folder != NULL && *folder != '\0' ? rv_ocr_models_find_in (folder) : NULL;
  g_unsetenv ("REVIEWER_OCR_MODELS");
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/ocr-commands/missing-models-are-named-at-a-scan",
                    test_missing_models_are_named_at_a_scan);
  rv_test_add_func ("/ocr-commands/missing-models-are-named-once-when-splitting",
                    test_missing_models_are_named_once_when_splitting);
  rv_test_add_func ("/ocr-commands/damaged-models-leave-tesseract",
                    test_damaged_models_leave_tesseract);
  rv_test_add_func ("/ocr-commands/swapped-models-do-not-work", test_swapped_models_do_not_work);
  rv_test_add_func ("/ocr-commands/chosen-folder-is-used", test_chosen_folder_is_used);
  return g_test_run ();
}
