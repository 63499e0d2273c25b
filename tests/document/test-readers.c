/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Who has read a page's characters, and who must agree. It runs with the neural engine and without.
 */

#include "document/rv-page-reader.h"
#include "store/rv-transactions.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"

#define DPI 144

static GBytes *
print_sample (const char *edits)
{
  g_autofree char *lines = rv_sample_write_lines (edits);

  return rv_test_pdf_from_lines (lines);
}

static GBytes *
scan_sample (const char *edits)
{
  g_autoptr (GBytes) pdf = print_sample (edits);

  return rv_test_scan_to_pdf (pdf, DPI, 0, 0);
}

/* Takes @file. Without @extraction_edits there is no extraction. */
static RvFixture *
import (GBytes *file, const char *extraction_edits)
{
  g_autofree char *extraction =
      extraction_edits != NULL
          ? rv_sample_write_extraction (*extraction_edits != '\0' ? extraction_edits : NULL)
          : NULL;
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_import (fixture, file, extraction);
  return fixture;
}

static void
assert_exported (RvFixture *fixture)
{
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

static void
assert_held (RvFixture *fixture, const char *issue)
{
  rv_fixture_run (fixture);
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), issue);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
}

/* Makes it as if OCR had read the sample with @edits from the scan. */
static void
misread (RvFixture *fixture, const char *edits)
{
  g_autoptr (GBytes) other = scan_sample (edits);
  g_autoptr (RvReadResult) read = rv_page_reader_read_file (&(RvReadRequest){ other }, NULL, NULL);
  g_autoptr (RvTransaction) transaction = rv_transactions_load (fixture->project, 1, NULL);
  const RvDocument *document = transaction->documents->pdata[0];
  g_autofree char *hash = rv_project_add_file (fixture->project, read->text, NULL);

  g_assert_true (
      rv_transactions_replace_file (fixture->project, 1, document->text_hash, hash, NULL));
}

static void
test_extraction_and_ocr_are_two_readers (void)
{
  g_autoptr (RvFixture) fixture = import (scan_sample (NULL), "");

  assert_exported (fixture);
}

static void
test_two_engines_bear_out_a_scan_and_one_does_not (void)
{
  g_autoptr (RvFixture) fixture = import (scan_sample (NULL), NULL);

  if (rv_test_has_neural_engine ())
    assert_exported (fixture);
  else
    assert_held (fixture, "invoice_number.misread");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_number.value"), ==, "HT-1042");
  rv_assert_lacks (rv_fixture_get_issues (fixture, 1), "total.misread");
}

static void
test_engines_that_differ_need_a_person (void)
{
  g_autoptr (RvFixture) fixture = import (scan_sample (NULL), NULL);

  misread (fixture, "4 March|9 March");
  assert_held (fixture, "invoice_date.misread");
  if (rv_test_has_neural_engine ())
    rv_assert_contains (rv_fixture_get (fixture, 1, "issues.0.message"), "4 March 2026");
}

static void
test_one_engine_does_not_overrule_the_extraction (void)
{
  g_autoptr (RvFixture) fixture = import (scan_sample (NULL), "");

  misread (fixture, "HT-1042|HT-1842");
  assert_held (fixture, "invoice_number.");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_number.value"), ==, "HT-1042");
}

static void
test_name_with_another_letter_is_no_slip (void)
{
  g_autoptr (RvFixture) other = import (scan_sample (NULL), "Hollowmere|Hallowmere");
  g_autoptr (RvFixture) slipped = import (scan_sample (NULL), "");

  if (!rv_test_needs_neural_engine ())
    return;

  rv_fixture_run (other);
  g_assert_false (
      g_str_equal (rv_fixture_get (other, 1, "state"), "exported") &&
      g_str_has_prefix (rv_fixture_get_field (other, 1, "vendor_name.value"), "Hallow"));

  misread (slipped, "Hollowmere|Hallowmere");
  assert_exported (slipped);
}

/* A scan of the sample, under another program's reading of it. */
static GBytes *
scan_with_layer (const char *layer_edits)
{
  g_autoptr (GBytes) print = print_sample (NULL);
  g_autofree char *layer = rv_sample_write_lines (layer_edits);
  RvTestPdf *pdf = rv_test_pdf_new ();

  rv_test_pdf_draw_image (pdf, 0, 0, rv_test_scan_page (print, 1, DPI, 0));
  rv_test_pdf_write_lines_in (pdf, RV_TEST_INK_NONE, layer);
  return rv_test_pdf_finish (pdf);
}

static void
test_text_layer_is_a_second_reader (void)
{
  g_autoptr (RvFixture) fixture = import (scan_with_layer (NULL), NULL);

  assert_exported (fixture);
}

/* The extraction was made from the layer. */
static void
test_mistake_in_a_text_layer_does_not_leave (void)
{
  g_autoptr (RvFixture) fixture = import (scan_with_layer ("HT-1042|HT-1842"), "HT-1042|HT-1842");

  if (rv_test_has_neural_engine ())
    {
      assert_exported (fixture);
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_number.value"), ==, "HT-1042");
    }
  else
    {
      assert_held (fixture, "invoice_number.misread");
    }
}

/* Its text has each character three places further on. */
static GBytes *
print_garbled (const char *lines)
{
  g_auto (GStrv) rows = g_strsplit (lines, "\n", -1);
  RvTestPdf *pdf = rv_test_pdf_new ();

  for (int i = 0; rows[i] != NULL; i++)
    {
      g_autoptr (GString) mark = g_string_new ("/Span << /ActualText <");

      for (const char *p = rows[i]; *p != '\0'; p++)
        g_string_append_printf (mark, "%02x", *p == ' ' ? ' ' : *p + 3);
      rv_test_pdf_draw (pdf, g_string_append (mark, "> >> BDC")->str);
      rv_test_pdf_write (pdf, 60, 80 + 16 * i, RV_TEST_INK_BLACK, rows[i]);
      rv_test_pdf_draw (pdf, "EMC");
    }
  return rv_test_pdf_finish (pdf);
}

static void
test_page_whose_font_maps_wrongly_is_recognized (void)
{
  g_autoptr (RvFixture) fixture = import (
      print_garbled ("Hollowmere\nSubscription\nDelivered\nQuarterly\nInvoice\nMaintenance\n"
                     "Installation\nEquipment\nTransport\nInspection\nTotal 119.00"),
      NULL);

  rv_fixture_set (fixture, "steps.agent.review_when", "'always'");
  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_call (fixture, 1, "read_page", "{'page': 1}"), "Subscription");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "119.00");
}

static void
test_print_in_a_picture_is_recognized (void)
{
  g_autoptr (GBytes) print = print_sample (NULL);
  g_autoptr (RvPdf) whole = rv_pdf_open (print, NULL);
  g_autofree char *lines = rv_sample_write_lines ("Hollowmere Tools Ltd|");
  g_autoptr (RvFixture) fixture = NULL;
  RvTestPdf *pdf = rv_test_pdf_new ();

  rv_test_pdf_write_lines (pdf, lines);
  rv_test_pdf_draw_image (
      pdf, 50, 60,
      rv_pdf_render_part (whole, 1, &(cairo_matrix_t){ 2, 0, 0, 2, -100, -120 }, 300, 50));
  fixture = import (rv_test_pdf_finish (pdf), "");

  assert_exported (fixture);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "vendor_name.evidence.words"), ==,
                   "Hollowmere Tools Ltd");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/readers/extraction-and-ocr-are-two-readers",
                    test_extraction_and_ocr_are_two_readers);
  rv_test_add_func ("/readers/two-engines-bear-out-a-scan-and-one-does-not",
                    test_two_engines_bear_out_a_scan_and_one_does_not);
  rv_test_add_func ("/readers/engines-that-differ-need-a-person",
                    test_engines_that_differ_need_a_person);
  rv_test_add_func ("/readers/one-engine-does-not-overrule-the-extraction",
                    test_one_engine_does_not_overrule_the_extraction);
  rv_test_add_func ("/readers/name-with-another-letter-is-no-slip",
                    test_name_with_another_letter_is_no_slip);
  rv_test_add_func ("/readers/text-layer-is-a-second-reader", test_text_layer_is_a_second_reader);
  rv_test_add_func ("/readers/mistake-in-a-text-layer-does-not-leave",
                    test_mistake_in_a_text_layer_does_not_leave);
  rv_test_add_func ("/readers/page-whose-font-maps-wrongly-is-recognized",
                    test_page_whose_font_maps_wrongly_is_recognized);
  rv_test_add_func ("/readers/print-in-a-picture-is-recognized",
                    test_print_in_a_picture_is_recognized);
  return g_test_run ();
}
