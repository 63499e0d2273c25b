/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Real OCR of small pages. */

#include <allheaders.h>

#include "agent/rv-brief.h"
#include "core/rv-json.h"
#include "document/rv-ink.h"
#include "support/rv-sample.h"
#include "support/rv-test-import.h"
#include "support/rv-test-limits.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"

#define DPI 150

#define LINES(number)                                                                              \
  "Hollowmere Tools Ltd\nInvoice number\t" number "\nInvoice date\t4 March 2026\nTotal\t120.00"
#define EXTRACTION(total)                                                                                                       \
  "{'fields': {'vendor_name': 'Hollowmere Tools Ltd', 'invoice_number': 'HT-72', 'invoice_date': '2026-03-04', 'total': " total \
  "}}"

static GBytes *
scan_sample (const char *edits, double degrees)
{
  g_autofree char *lines = rv_sample_write_lines (edits);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);

  return rv_test_scan_to_pdf (pdf, DPI, degrees, 0);
}

/* Takes @file. */
static RvFixture *
import (GBytes *file, const char *extraction)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_import (fixture, file, extraction);
  rv_fixture_advance (fixture);
  return fixture;
}

static RvBox
get_box (RvFixture *fixture, const char *path)
{
  g_autoptr (JsonObject) object =
      rv_json_parse_object (rv_fixture_get_field (fixture, 1, path), -1, NULL);

  return rv_place_read (object).box;
}

/* That the box is around the "120.00" of LINES, on an upright page that is askew by @degrees. */
static void
assert_on_total (RvBox box, double degrees)
{
  cairo_matrix_t turn;
  double x = 295 - 297.5;
  double y = 124.5 - 421;

  cairo_matrix_init_rotate (&turn, degrees * G_PI / 180);
  cairo_matrix_transform_point (&turn, &x, &y);
  g_assert_cmpfloat_with_epsilon ((box.left + box.right) / 2 * 595, 297.5 + x, 2.5);
  g_assert_cmpfloat_with_epsilon ((box.top + box.bottom) / 2 * 842, 421 + y, 2.5);
  g_assert_cmpfloat_with_epsilon (rv_box_width (box) * 595, 31, 3);
}

static gboolean
has_ink (PIX *page, RvBox box)
{
  PIX *ink = pixConvertTo1 (page, 160);
  int width = pixGetWidth (page);
  int height = pixGetHeight (page);
  BOX *area = boxCreate ((int) (box.left * width), (int) (box.top * height),
                         (int) (rv_box_width (box) * width), (int) (rv_box_height (box) * height));
  int count = 0;

  pixCountPixelsInRect (ink, area, &count, NULL);
  boxDestroy (&area);
  pixDestroy (&ink);
  return count > 20;
}

/* The viewer shows the PDF from which a model's picture is drawn. */
static void
assert_exported_upright (RvFixture *fixture, double degrees)
{
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
  g_autoptr (GBytes) png =
      rv_brief_draw_page (review, rv_review_get_transaction (review)->documents->pdata[0], 1, NULL);
  PIX *picture = pixReadMem (g_bytes_get_data (png, NULL), g_bytes_get_size (png));

  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  assert_on_total (get_box (fixture, "total.evidence"), degrees);
  g_assert_cmpint (pixGetWidth (picture), <, pixGetHeight (picture));
  g_assert_true (has_ink (picture, get_box (fixture, "total.evidence")));
  pixDestroy (&picture);
}

/* Grey, with white as its transparent shade. */
static GBytes *
make_paper_transparent (GBytes *png)
{
  static const char chunk[] = "\0\0\0\2tRNS\0\xff\x5b\x91\x22\xb5";
  PIX *colour = pixReadMem (g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  PIX *grey = pixConvertTo8 (colour, FALSE);
  l_uint8 *data;
  size_t size;
  GString *file;

  pixWriteMemPng (&data, &size, grey, 0);
  file = g_string_insert_len (g_string_new_len ((char *) data, (gssize) size), 33, chunk,
                              sizeof chunk - 1);
  lept_free (data);
  pixDestroy (&grey);
  pixDestroy (&colour);
  return g_string_free_to_bytes (file);
}

static void
test_skewed_transparent_png_has_boxes_on_its_print (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (LINES ("HT-72"));
  g_autoptr (GBytes) png = rv_test_scan_to_png (pdf, DPI, 3);
  g_autoptr (RvFixture) fixture = import (make_paper_transparent (png), EXTRACTION ("'120.00'"));

  assert_exported_upright (fixture, 3);
}

/* The extractor gives its box on the page as it lay. */
static void
test_sideways_scan_is_set_upright (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (LINES ("HT-72"));
  g_autoptr (RvFixture) fixture =
      import (rv_test_scan_to_pdf (pdf, DPI, 90, 0),
              EXTRACTION ("{'value': '120.00', 'page': 1, 'box': [0.846, 0.47, 0.858, 0.522]}"));
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
  RvSlot slot;

  assert_exported_upright (fixture, 0);
  g_assert_true (rv_document_find_slot (rv_review_get_transaction (review)->documents->pdata[0],
                                        "total", &slot, NULL));
  assert_on_total (slot.value->given.box, 0);
}

static GBytes *
make_photo (GBytes *png, char orientation)
{
  const char exif[] = { '\xff', '\xe1', 0, 34, 'E', 'x',         'i', 'f', 0, 0,    'M', 'M',
                        0,      '*',    0, 0,  0,   8,           0,   1,   1, 0x12, 0,   3,
                        0,      0,      0, 1,  0,   orientation, 0,   0,   0, 0,    0,   0 };
  PIX *pix = pixReadMem (g_bytes_get_data (png, NULL), g_bytes_get_size (png));
  l_uint8 *jpeg;
  size_t size;
  GString *file;

  pixWriteMemJpeg (&jpeg, &size, pix, 85, 0);
  file =
      g_string_insert_len (g_string_new_len ((char *) jpeg, (gssize) size), 2, exif, sizeof exif);
  lept_free (jpeg);
  pixDestroy (&pix);
  return g_string_free_to_bytes (file);
}

/* An extractor follows EXIF, so its box needs no turn. */
static void
test_photo_follows_its_exif_orientation (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (LINES ("HT-72"));
  g_autoptr (GBytes) png = rv_test_scan_to_png (pdf, DPI, 270);
  g_autoptr (GBytes) photo = make_photo (png, 6);
  g_autofree char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, photo);
  g_autoptr (RvFixture) fixture =
      import (g_bytes_ref (photo),
              EXTRACTION ("{'value': '120.00', 'page': 1, 'box': [0.47, 0.142, 0.522, 0.154]}"));
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
  g_autoptr (GBytes) stored = rv_project_read_file (fixture->project, hash, NULL);
  RvSlot slot;

  assert_exported_upright (fixture, 0);
  g_assert_true (rv_document_find_slot (rv_review_get_transaction (review)->documents->pdata[0],
                                        "total", &slot, NULL));
  assert_on_total (slot.value->given.box, 0);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.sha256"), ==, hash);
  g_assert_nonnull (stored);
}

static void
test_tiff_has_several_pages (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (LINES ("HT-72"));
  cairo_surface_t *scan = rv_test_scan_page (pdf, 1, DPI, 180);
  g_autoptr (GBytes) pixels = rv_ink_to_grey (scan);
  g_autoptr (RvFixture) fixture =
      import (rv_test_make_tiff (2, cairo_image_surface_get_width (scan),
                                 cairo_image_surface_get_height (scan), 1, pixels),
              EXTRACTION ("'120.00'"));

  cairo_surface_destroy (scan);
  assert_exported_upright (fixture, 0);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.pages"), ==, "2");
}

static void
note_progress (const char *name, int page, int n_pages, gboolean is_scan, gpointer notes)
{
  g_string_append_printf (notes, "%d/%d%s ", page, n_pages, is_scan ? " scan" : "");
}

static void
test_only_pages_without_text_are_recognized (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines ("Letter\fDelivery note\f");
  g_autoptr (GBytes) mixed = rv_test_scan_to_pdf (pdf, DPI, 0, 1);
  g_autoptr (GString) notes = g_string_new (NULL);

  rv_fixture_set (fixture, "steps.agent.review_when", "'always'");
  rv_test_import (fixture->project,
                  &(RvArrival){ "a.pdf", mixed, .progress = note_progress, .progress_data = notes },
                  1, NULL);
  rv_fixture_advance (fixture);

  g_assert_true (g_str_has_prefix (notes->str, "1/3 2/3 "));
  rv_assert_contains (notes->str, "scan");
  rv_assert_contains (notes->str, "3/3");
  rv_assert_contains (rv_fixture_call (fixture, 1, "read_page", "{'page': 1}"), "Letter");
  rv_assert_contains (rv_fixture_call (fixture, 1, "read_page", "{'page': 2}"), "Delivery note");
}

static void
test_arithmetic_or_two_engines_overrule_an_extraction (void)
{
  g_autofree char *extraction = rv_sample_write_extraction ("'119.00'|'179.00'|HT-1042|HT-1842");
  g_autoptr (RvFixture) fixture = import (scan_sample (NULL, -1), extraction);

  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "119.00");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_number.value"), ==,
                   rv_test_has_neural_engine () ? "HT-1042" : "HT-1842");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==,
                   rv_test_has_neural_engine () ? "" : "invoice_number.not_shown");
}

static void
test_agent_cannot_rest_on_one_engine (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (LINES ("HT-78"));
  g_autoptr (RvFixture) fixture =
      import (rv_test_scan_to_pdf (pdf, DPI, 0, 0), EXTRACTION ("'120.00', 'po_number': 'K-5'"));

  rv_fixture_set (fixture, "steps.agent.trust_unproven", "true");
  rv_fixture_call (fixture, 1, "set_field", "{'field': 'invoice_number', 'value': 'HT-78'}");
  rv_fixture_call (fixture, 1, "clear_field", "{'field': 'po_number'}");

  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==,
                   rv_test_has_neural_engine () ? "po_number.misread"
                                                : "invoice_number.misread po_number.misread");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "decide", "{'action': 'accept', 'comment': 'Fine.'}"),
      "Only a person");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/scans/skewed-transparent-png-has-boxes-on-its-print",
                   test_skewed_transparent_png_has_boxes_on_its_print);
  g_test_add_func ("/scans/sideways-scan-is-set-upright", test_sideways_scan_is_set_upright);
  g_test_add_func ("/scans/photo-follows-its-exif-orientation",
                   test_photo_follows_its_exif_orientation);
  g_test_add_func ("/scans/tiff-has-several-pages", test_tiff_has_several_pages);
  g_test_add_func ("/scans/only-pages-without-text-are-recognized",
                   test_only_pages_without_text_are_recognized);
  g_test_add_func ("/scans/arithmetic-or-two-engines-overrule-an-extraction",
                   test_arithmetic_or_two_engines_overrule_an_extraction);
  g_test_add_func ("/scans/agent-cannot-rest-on-one-engine", test_agent_cannot_rest_on_one_engine);
  return g_test_run ();
}
