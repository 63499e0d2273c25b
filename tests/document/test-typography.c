/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What a page shows when its text is slanted, raised, struck out or in another script. */

#include <cairo-pdf.h>
#include <math.h>

#include "core/rv-template.h"
#include "evidence/rv-evidence.h"
#include "support/rv-fixture.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"

#define HEAD "Hollowmere Tools Ltd\nInvoice number\tHT-7\nInvoice date\t4 March 2026\n"
#define EXTRACTION(total)                                                                          \
  "{'fields': {'vendor_name': 'Hollowmere Tools Ltd', 'invoice_number': 'HT-7', "                  \
  "'invoice_date': '2026-03-04', 'total': '" total "'}}"

/* The total of start_invoice() runs from x = 280 to 311, and its baseline is at 714 from below. */
#define STRIKE "279 717 m 312 717 l S"

static RvTestPdf *
start_invoice (void)
{
  RvTestPdf *pdf = rv_test_pdf_new ();

  rv_test_pdf_write_lines (pdf, HEAD "Total\t120.00");
  return pdf;
}

/* Takes @pdf. Returns the visible lines. */
static char *
read_lines (GBytes *pdf)
{
  g_autoptr (GBytes) file = pdf;
  g_autoptr (RvDocumentText) text = rv_test_pdf_read_text (file, NULL);
  g_autoptr (RvConfig) config = rv_template_new_invoice ();
  g_autoptr (RvEvidence) evidence =
      rv_evidence_new (text, config->classes->pdata[0], config->conventions);
  GPtrArray *lines = rv_evidence_get_layout (evidence)->lines;
  GString *all = g_string_new (NULL);

  for (guint i = 0; i < lines->len; i++)
    {
      g_autofree char *line = rv_line_get_text (lines->pdata[i]);

      g_string_append_printf (all, "%s%s", i > 0 ? "\n" : "", line);
    }
  return g_string_free (all, FALSE);
}

/* Takes @pdf. */
static void
assert_lines (GBytes *pdf, const char *expected)
{
  g_autofree char *lines = read_lines (pdf);

  g_assert_cmpstr (lines, ==, expected);
}

/* Takes @pdf. */
static RvFixture *
check (GBytes *pdf, const char *extraction)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_import (fixture, pdf, extraction);
  rv_fixture_advance (fixture);
  return fixture;
}

static cairo_status_t
append_bytes (void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* Prints the characters of each line from left to right, in a font that has many scripts. */
static GBytes *
print_in_any_script (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GByteArray *pdf = g_byte_array_new ();
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (append_bytes, pdf, 595, 842);
  cairo_t *cr = cairo_create (surface);

  cairo_select_font_face (cr, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  for (int i = 0; lines[i] != NULL; i++)
    {
      cairo_move_to (cr, 60, 80 + 16 * i);
      cairo_show_text (cr, lines[i]);
    }
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return g_byte_array_free_to_bytes (pdf);
}

/* Returns @text as it is printed, from left to right. */
static char *
mirror (const char *text)
{
  return g_utf8_strreverse (text, -1);
}

static void
test_right_to_left_words (void)
{
  g_autofree char *name = mirror ("חברת אלון");
  g_autofree char *text = g_strdup_printf ("Invoice %s\nTotal 120.00", name);

  assert_lines (print_in_any_script (text), "Invoice חברת אלון\nTotal 120.00");
}

static void
test_right_to_left_page (void)
{
  g_autofree char *name = mirror ("חברת אלון ובניו");
  g_autofree char *label = mirror ("תאריך");
  g_autofree char *text = g_strdup_printf ("%s\n17-03-26%s\n120.50", name, label);

  assert_lines (print_in_any_script (text), "חברת אלון ובניו\n17-03-26תאריך\n120.50");
}

static void
test_foreign_digits (void)
{
  g_autoptr (RvFixture) fixture =
      check (print_in_any_script ("Hollowmere Tools Ltd\nInvoice number: HT-7\n"
                                  "Invoice date: ٢٠٢٦/٠٣/٠٤\nTotal: ١٬٣٨٠٫٠٠"),
             EXTRACTION ("1380.00"));

  rv_assert_lacks (rv_fixture_get_issues (fixture, 1), "total");
  rv_assert_lacks (rv_fixture_get_issues (fixture, 1), "invoice_date");
}

/* Its middle is on the total. */
static void
stamp (RvTestPdf *pdf, int size, double degrees)
{
  int cosine = (int) (1000 * cos (degrees * G_PI / 180));
  int sine = (int) (1000 * sin (degrees * G_PI / 180));
  g_autofree char *operators =
      g_strdup_printf ("q 0.001 0 0 0.001 290 710 cm %d %d %d %d 0 0 cm "
                       "BT /F %d Tf 0.6 g %d 0 Td (PAID 17.03.2026) Tj ET Q",
                       cosine, sine, -sine, cosine, size, -4 * size);

  rv_test_pdf_draw (pdf, operators);
}

static void
test_slanted_text (void)
{
  static const double angles[] = { 12, 30, 45, 55, 75, -20, -60 };
  static const int sizes[] = { 14, 28 };
  g_autofree char *plain = read_lines (rv_test_pdf_finish (start_invoice ()));

  for (gsize i = 0; i < G_N_ELEMENTS (angles) * G_N_ELEMENTS (sizes); i++)
    {
      RvTestPdf *pdf = start_invoice ();

      stamp (pdf, sizes[i % 2], angles[i / 2]);
      assert_lines (rv_test_pdf_finish (pdf), plain);
    }
}

static void
test_single_digits_are_not_slanted (void)
{
  assert_lines (rv_test_pdf_from_lines ("1\t4\n2\t5\n3\t6"), "1 | 4\n2 | 5\n3 | 6");
}

static void
write_raised (RvTestPdf *pdf, int y, const char *whole, int size, const char *cents)
{
  g_autofree char *operators =
      g_strdup_printf ("BT /F 10 Tf 280 %d Td (%s) Tj /F %d Tf %d Ts (%s) Tj 0 Ts ET", 842 - y,
                       whole, size, size > 6 ? 2 : 3, cents);

  rv_test_pdf_draw (pdf, operators);
}

static void
test_raised_cents (void)
{
  RvTestPdf *pdf = rv_test_pdf_new ();

  write_raised (pdf, 80, "61", 6, "25");
  write_raised (pdf, 100, "1.345", 8, "00");
  write_raised (pdf, 120, "7,", 5, "90");
  assert_lines (rv_test_pdf_finish (pdf), "61,25\n1.345,00\n7,90");
}

static void
test_footnotes_are_no_cents (void)
{
  RvTestPdf *pdf = rv_test_pdf_new ();
  g_autofree char *lines = NULL;

  write_raised (pdf, 80, "61.25", 6, "12");
  write_raised (pdf, 100, "48", 6, "3");
  lines = read_lines (rv_test_pdf_finish (pdf));
  rv_assert_lacks (lines, ".12");
  rv_assert_lacks (lines, "48.");
}

static void
test_raised_cents_are_read_again (void)
{
  RvTestPdf *pdf = rv_test_pdf_new ();
  g_autoptr (RvFixture) fixture = NULL;

  rv_test_pdf_write_lines (pdf, HEAD "Total");
  write_raised (pdf, 128, "1,614", 6, "50");
  fixture = check (rv_test_pdf_finish (pdf), EXTRACTION ("1614.50"));
  rv_assert_lacks (rv_fixture_get_issues (fixture, 1), "total");
}

static gboolean
shows_total (RvTestPdf *pdf)
{
  g_autofree char *lines = read_lines (rv_test_pdf_finish (pdf));

  rv_assert_contains (lines, "4 March 2026");
  return strstr (lines, "12") != NULL || strstr (lines, "00") != NULL;
}

static gboolean
shows_total_under (const char *operators)
{
  RvTestPdf *pdf = start_invoice ();

  rv_test_pdf_draw (pdf, operators);
  return shows_total (pdf);
}

static void
test_strikes (void)
{
  g_assert_false (shows_total_under (STRIKE));
  g_assert_false (shows_total_under ("1 0 0 RG 0.4 w " STRIKE));
  g_assert_false (shows_total_under ("280 716.5 30.6 0.7 re f"));
  g_assert_false (shows_total_under ("58 717 m 312 717 l S"));
}

static void
test_strike_by_annotation (void)
{
  RvTestPdf *pdf = start_invoice ();

  rv_test_pdf_extend_page (pdf, "/Annots [<< /Type /Annot /Subtype /StrikeOut /C [1 0 0] /F 4 "
                                "/Rect [280 711 311 723] "
                                "/QuadPoints [280 723 311 723 280 711 311 711] >>]");
  g_assert_false (shows_total (pdf));
}

static void
test_other_lines (void)
{
  g_assert_true (shows_total_under ("279 713 m 312 713 l S"));
  g_assert_true (shows_total_under ("279 722 m 312 722 l S"));
  g_assert_true (shows_total_under ("20 717 m 575 717 l S"));
  g_assert_true (shows_total_under ("278 711 35 12 re S"));
}

static void
test_struck_value_needs_a_person (void)
{
  RvTestPdf *pdf = rv_test_pdf_new ();
  g_autoptr (RvFixture) fixture = NULL;

  rv_test_pdf_write_lines (pdf, HEAD "Total\t120.00\n\n\nThe list price is 120.00.");
  rv_test_pdf_draw (pdf, STRIKE);
  fixture = check (rv_test_pdf_finish (pdf), EXTRACTION ("120.00"));

  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "total.hidden_text");
  rv_assert_contains (rv_fixture_get (fixture, 1, "issues"), "120.00 is struck out");
}

static void
test_strike_on_scan (void)
{
  RvTestPdf *pdf = rv_test_pdf_new ();
  g_autoptr (GBytes) file = NULL;
  g_autoptr (RvFixture) fixture = NULL;
  const char *page;

  rv_test_pdf_write_lines (pdf, HEAD "Total\t88,120.00\nPaid\t77,340.00");
  rv_test_pdf_draw (pdf, "0.5 w 279 717 m 326 717 l S 279 696 m 326 696 l S");
  file = rv_test_pdf_finish (pdf);
  fixture = check (rv_test_scan_to_pdf (file, 300, 1.5, 0), EXTRACTION ("88120.00"));

  page = rv_fixture_call (fixture, 1, "read_page", "{'page': 1}");
  rv_assert_contains (page, "77,340.00");
  rv_assert_lacks (page, "120");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  rv_test_add_func ("/typography/right-to-left-words-move-no-other-text", test_right_to_left_words);
  rv_test_add_func ("/typography/right-to-left-page-keeps-its-figures", test_right_to_left_page);
  g_test_add_func ("/typography/digits-of-another-script-are-shown", test_foreign_digits);
  rv_test_add_func ("/typography/slanted-stamp-is-no-text", test_slanted_text);
  rv_test_add_func ("/typography/column-of-digits-is-no-stamp", test_single_digits_are_not_slanted);
  rv_test_add_func ("/typography/raised-cents-are-decimals", test_raised_cents);
  rv_test_add_func ("/typography/footnotes-are-no-cents", test_footnotes_are_no_cents);
  g_test_add_func ("/typography/raised-cents-pass-the-second-reading",
                   test_raised_cents_are_read_again);
  rv_test_add_func ("/typography/struck-out-word-shows-nothing", test_strikes);
  rv_test_add_func ("/typography/annotation-strikes-out", test_strike_by_annotation);
  rv_test_add_func ("/typography/underline-rule-and-frame-are-no-strikes", test_other_lines);
  g_test_add_func ("/typography/struck-out-value-needs-a-person", test_struck_value_needs_a_person);
  g_test_add_func ("/typography/scan-may-be-struck-out", test_strike_on_scan);
  return g_test_run ();
}
