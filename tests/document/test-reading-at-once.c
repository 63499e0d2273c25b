/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Reading with several readers gives what one reader gives. */

#include <allheaders.h>

#include "core/rv-error.h"
#include "document/rv-document-text.h"
#include "document/rv-read-job.h"
#include "document/rv-reader-process.h"
#include "document/rv-reader-threads.h"
#include "exchange/rv-intake.h"
#include "support/rv-fixture.h"
#include "support/rv-test-limits.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"

#define DPI 100
#define PAGES                                                                                      \
  "Covering letter\fDelivery note 2001\fTerms of sale\fPacking list 2003\fReceipt for goods 2004"

typedef struct
{
  GString *notes;
  GCancellable *stop_at_scan;
} Watch;

static void
note_page (int page, int n_pages, gboolean is_scan, gpointer user_data)
{
  Watch *watch = user_data;

  g_string_append_printf (watch->notes, "%d/%d ", page, n_pages);
  if (is_scan)
    g_cancellable_cancel (watch->stop_at_scan);
}

static void
note_picture (const RvPagePicture *picture, gpointer user_data)
{
  const guint32 *pixels = g_bytes_get_data (picture->pixels, NULL);
  int n_dark = 0;

  for (int i = 0; i < picture->width * picture->height; i++)
    n_dark += (pixels[i] & 0xff) < 0x80;
  g_assert_cmpint (n_dark, >, 50);
  g_assert_cmpint (n_dark, <, picture->width * picture->height / 10);
  g_string_append (((Watch *) user_data)->notes, "picture ");
}

static int
count_shown_pages (const RvReadResult *result)
{
  g_autoptr (RvPdf) pdf = result->rendition != NULL ? rv_pdf_open (result->rendition, NULL) : NULL;

  return pdf != NULL ? rv_pdf_get_n_pages (pdf) : 0;
}

static RvReadResult *
read_both_ways (RvReadRequest request, const char *expected_notes)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (RvReadResult) alone =
      rv_reader_process_read (&request, (RvReadStage){ RV_READ_STAGE_ALL }, NULL, &error);
  Watch watch = { notes };
  RvReadResult *shared;

  g_assert_no_error (error);
  request.progress = note_page;
  request.show_first_page = note_picture;
  request.user_data = &watch;
  shared = rv_page_reader_read_file (&request, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (notes->str, ==, expected_notes);
  g_assert_true (g_bytes_equal (shared->text, alone->text));
  g_assert_cmpint (count_shown_pages (shared), ==, count_shown_pages (alone));
  return shared;
}

static void
test_mixed_pages (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (PAGES);
  g_autoptr (GBytes) scan = rv_test_scan_to_pdf (pdf, DPI, 1, 1 | 4);
  g_autoptr (RvReadResult) result =
      read_both_ways ((RvReadRequest){ scan }, "1/5 2/5 picture 2/5 3/5 4/5 5/5 ");

  g_assert_null (result->rendition);
}

static void
test_part_of_a_locked_file (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (PAGES);
  g_autoptr (GBytes) scan = rv_test_scan_to_pdf (pdf, DPI, 0, 0);
  g_autoptr (GBytes) locked = rv_test_pdf_encrypt (scan, "secret");
  g_autoptr (RvReadResult) result =
      read_both_ways ((RvReadRequest){ locked, "secret", 3, 2 }, "1/2 picture 1/2 2/2 ");

  g_assert_cmpint (count_shown_pages (result), ==, 2);
}

/* Of three pages, the last of which lies on its side. */
static GBytes *
make_tiff (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (
      "Hollowmere Tools Ltd delivers the following goods\nFour claw hammers with wooden handles\n"
      "Twelve boxes of galvanised nails for the roof\nPlease check the parcel when it arrives\n"
      "Complaints must reach us within fourteen days\nThank you for your order and your trust");
  g_autoptr (GBytes) png = rv_test_scan_to_png (pdf, 200, 0);
  PIX *page = pixReadMem (g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  PIXA *pages = pixaCreate (0);
  l_uint8 *data;
  size_t size;

  pixaAddPix (pages, page, L_INSERT);
  pixaAddPix (pages, page, L_COPY);
  pixaAddPix (pages, pixRotate90 (page, 1), L_INSERT);
  g_assert_cmpint (pixaWriteMemMultipageTiff (&data, &size, pages), ==, 0);
  pixaDestroy (&pages);
  return g_bytes_new_with_free_func (data, size, lept_free, data);
}

static void
test_part_of_a_tiff_is_set_upright (void)
{
  g_autoptr (GBytes) tiff = make_tiff ();
  g_autoptr (RvReadResult) result =
      read_both_ways ((RvReadRequest){ tiff, .first_page = 2 }, "1/2 picture 1/2 2/2 ");
  g_autoptr (RvPdf) shown = rv_pdf_open (result->rendition, NULL);

  for (int number = 1; number <= 2; number++)
    {
      double width;
      double height;

      rv_pdf_get_page_size (shown, number, &width, &height);
      g_assert_cmpfloat (width, <, height);
    }
}

static void
test_cancelling_stops_every_reader (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (PAGES "\f" PAGES);
  g_autoptr (GBytes) scan = rv_test_scan_to_pdf (pdf, DPI, 0, 0);
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  Watch watch = { notes, stop };

  g_assert_null (rv_page_reader_read_file (
      &(RvReadRequest){ scan, .progress = note_page, .user_data = &watch }, stop, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (strstr (notes->str, "4/10"));
}

static void
test_limit_on_a_shared_page_refuses_the_file (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines ("\f\f");
  g_autoptr (GBytes) endless = rv_test_make_endless_pdf ();
  g_autoptr (GBytes) joined = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *blank_path = g_build_filename (folder, "blank.pdf", NULL);
  g_autofree char *endless_path = g_build_filename (folder, "endless.pdf", NULL);
  g_autoptr (GSubprocess) qpdf = NULL;

  g_file_set_contents (blank_path, g_bytes_get_data (pdf, NULL), (gssize) g_bytes_get_size (pdf),
                       NULL);
  g_file_set_contents (endless_path, g_bytes_get_data (endless, NULL),
                       (gssize) g_bytes_get_size (endless), NULL);
  qpdf = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "qpdf", "--empty", "--pages",
                           blank_path, endless_path, "--", "-", NULL);
  g_assert_true (g_subprocess_communicate (qpdf, NULL, NULL, &joined, NULL, NULL));
  g_assert_cmpint (unlink (blank_path) | unlink (endless_path) | rmdir (folder), ==, 0);

  g_assert_null (rv_page_reader_read_file (&(RvReadRequest){ joined, .seconds = 1 }, NULL, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_INVALID);
  rv_assert_contains (error->message, "too long");
}

static void
test_busy_readers_do_not_hold_up_another_file (void)
{
  g_autoptr (GBytes) endless = rv_test_make_endless_pdf ();
  g_autoptr (GBytes) quick = rv_test_pdf_from_lines ("Total");
  g_autoptr (GPtrArray) jobs = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_read_job_free);
  g_autoptr (RvReadJob) job = NULL;
  g_autoptr (RvReadResult) result = NULL;

  for (guint i = 0; i < rv_reader_threads_count (); i++)
    g_ptr_array_add (jobs, rv_read_job_start (&(RvReadRequest){ endless, .seconds = 1e6 }, NULL));
  job = rv_read_job_start (&(RvReadRequest){ quick }, NULL);
  result = rv_read_job_finish (job, NULL);
  g_assert_nonnull (result);
}

/* Takes @bytes. */
static void
add_file (GPtrArray *files, const char *name, GBytes *bytes)
{
  g_autoptr (GFile) file = g_file_new_build_filename (g_get_home_dir (), name, NULL);

  g_mkdir_with_parents (g_get_home_dir (), 0700);
  g_assert_true (g_file_set_contents (g_file_peek_path (file), g_bytes_get_data (bytes, NULL),
                                      (gssize) g_bytes_get_size (bytes), NULL));
  g_ptr_array_add (files, rv_incoming_new (file, NULL));
  g_bytes_unref (bytes);
}

static void
note_file (const char *name, guint number, guint n_files, gpointer notes)
{
  g_string_append_printf (notes, "%s ", name);
}

static void
test_files_are_stored_in_their_order (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GPtrArray) files = rv_incoming_array_new ();
  g_autoptr (RvImported) imported = rv_imported_new ();
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines ("Delivery note");
  g_autoptr (GBytes) slow = rv_test_scan_to_png (pdf, DPI, 0);
  g_autoptr (GString) notes = g_string_new (NULL);
  RvIntake intake = { .skip_known = TRUE, .file_progress = note_file, .progress_data = notes };

  add_file (files, "slow.png", g_bytes_ref (slow));
  add_file (files, "quick.pdf", rv_test_pdf_from_lines ("Letter"));
  add_file (files, "broken.pdf", g_bytes_new ("%PDF-", 5));
  add_file (files, "copy.png", g_bytes_ref (slow));
  add_file (files, "last.pdf", rv_test_pdf_from_lines ("Terms"));
  rv_intake_take (fixture->project, (RvIncoming **) files->pdata, files->len, &intake, imported,
                  NULL);

  g_assert_cmpstr (notes->str, ==, "slow.png quick.pdf broken.pdf copy.png last.pdf ");
  g_assert_cmpuint (imported->ids->len, ==, 3);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.file"), ==, "slow.png");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "documents.0.file"), ==, "quick.pdf");
  g_assert_cmpuint (imported->errors->len, ==, 1);
  g_assert_cmpuint (imported->known->len, ==, 1);
  g_assert_cmpint (g_array_index (imported->known, RvKnown, 0).earlier, ==, 1);
}

static void
test_first_file_is_stored_before_the_last_is_read (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GPtrArray) files = rv_incoming_array_new ();
  g_autoptr (RvImported) imported = rv_imported_new ();
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (RvIntakeRun) run = NULL;
  RvIntake intake = { 0 };

  add_file (files, "first.pdf", rv_test_pdf_from_lines ("Letter"));
  add_file (files, "endless.pdf", rv_test_make_endless_pdf ());
  run =
      rv_intake_run_new (fixture->project, (RvIncoming **) files->pdata, files->len, &intake, stop);

  g_assert_true (rv_intake_run_take_next (run, imported));
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.file"), ==, "first.pdf");
  g_cancellable_cancel (stop);
  g_assert_false (rv_intake_run_take_next (run, imported));
  g_assert_cmpuint (imported->ids->len, ==, 1);
  g_assert_cmpuint (imported->errors->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_setenv ("REVIEWER_PAGE_READERS", "3", TRUE);
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/reading-at-once/mixed-pages", test_mixed_pages);
  rv_test_add_func ("/reading-at-once/part-of-a-locked-file", test_part_of_a_locked_file);
  rv_test_add_func ("/reading-at-once/part-of-a-tiff-is-set-upright",
                    test_part_of_a_tiff_is_set_upright);
  rv_test_add_func ("/reading-at-once/cancelling-stops-every-reader",
                    test_cancelling_stops_every_reader);
  rv_test_add_func ("/reading-at-once/limit-on-a-shared-page-refuses-the-file",
                    test_limit_on_a_shared_page_refuses_the_file);
  rv_test_add_func ("/reading-at-once/busy-readers-do-not-hold-up-another-file",
                    test_busy_readers_do_not_hold_up_another_file);
  rv_test_add_func ("/reading-at-once/files-are-stored-in-their-order",
                    test_files_are_stored_in_their_order);
  rv_test_add_func ("/reading-at-once/first-file-is-stored-before-the-last-is-read",
                    test_first_file_is_stored_before_the_last_is_read);
  return g_test_run ();
}
