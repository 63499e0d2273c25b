/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What the neural engine makes of photos and of poor print. */

#include <pango/pangocairo.h>

#include "document/rv-layout.h"
#include "document/rv-page-reader.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"

/* A PNG of @markup in type of a fixed width. */
static GBytes *
print_slip (const char *markup)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 640, 480);
  cairo_t *cr = cairo_create (image);
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);
  g_autofree char *styled =
      g_strdup_printf ("<span font='DejaVu Sans Mono 18' line_height='1.2'>%s</span>", markup);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_move_to (cr, 30, 30);
  pango_layout_set_markup (layout, styled, -1);
  pango_cairo_show_layout (cr, layout);
  cairo_destroy (cr);
  return rv_test_encode_png (image);
}

/* Takes @image. Returns its lines as a model gets them, and the @readers of its last character. */
static char *
read_lines (GBytes *image, RvReaders *readers)
{
  g_autoptr (GBytes) file = image;
  g_autoptr (RvReadResult) read = rv_page_reader_read_file (&(RvReadRequest){ file }, NULL, NULL);
  g_autoptr (RvDocumentText) text = rv_document_text_load (read->text, NULL);
  g_auto (RvPageText) page = rv_document_text_get_page (text, 1);
  g_autoptr (GArray) words = rv_words_build (page.glyphs);
  g_autoptr (RvLayout) layout = rv_layout_new ();
  GString *lines = g_string_new (NULL);

  rv_layout_add_page (layout, &(RvLine){ .page = 1, .warp = &page.warp }, page.glyphs, words, TRUE);
  for (guint i = 0; i < layout->lines->len; i++)
    {
      g_autofree char *line = rv_line_get_text (layout->lines->pdata[i]);

      g_string_append_printf (lines, "%s\n", line);
    }
  *readers = g_array_index (page.glyphs, RvGlyph, page.glyphs->len - 1).readers;
  return g_string_free (lines, FALSE);
}

/* The @width is in pixels. */
static void
test_photo_keeps_its_rows (gconstpointer width)
{
  g_autofree char *lines = rv_sample_write_lines (NULL);
  g_autofree char *extraction = rv_sample_write_extraction (NULL);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);
  g_autoptr (GBytes) photo = rv_test_scan_to_photo (pdf, GPOINTER_TO_INT (width));
  g_autoptr (RvFixture) fixture = NULL;
  g_autofree char *read = NULL;
  RvReaders readers;

  if (!rv_test_needs_neural_engine ())
    return;

  read = read_lines (g_bytes_ref (photo), &readers);
  rv_assert_contains (read, "\nInvoice number | HT-1042\n");
  rv_assert_contains (read, "\nProving basket | 4 | 17.50 | 70.00\n");

  fixture = rv_fixture_new ();
  rv_fixture_import (fixture, g_bytes_ref (photo), extraction);
  rv_fixture_advance (fixture);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

static void
test_type_of_a_fixed_width_keeps_its_phrases (void)
{
  static const char slip[] = "Corner Grill\n10-03-2026 23:03:06\n* * * * * * * * * *\n"
                             "Small bowl of rice      3.50\nBalance Due            11.70\n";
  g_autofree char *read = NULL;
  RvReaders readers;

  if (!rv_test_needs_neural_engine ())
    return;

  read = read_lines (print_slip (slip), &readers);
  rv_assert_contains (read, "\n10-03-2026 ");
  rv_assert_contains (read, "\nSmall bowl of rice | 3.50\nBalance Due | 11.70\n");
  g_assert_true (g_str_is_ascii (read));
  g_assert_cmpint (readers, ==, RV_READER_NEURAL);
}

static void
test_lookalikes_follow_their_neighbours (void)
{
  static const char slip[] = "Tea       RM4.00\nTax       RMO.23\nPaid      RM4.23\nMEMO.12\n"
                             "Due 04.07.2026,3% off\n";
  g_autofree char *read = NULL;
  RvReaders readers;

  if (!rv_test_needs_neural_engine ())
    return;

  read = read_lines (print_slip (slip), &readers);
  rv_assert_contains (read, "\nTax | RM0.23\n");
  rv_assert_contains (read, "\nMEMO.12\n");
  rv_assert_contains (read, "04.07.2026, 3%");
}

static void
test_other_script_is_left_to_tesseract (void)
{
  static const char slip[] = "Счёт на оплату\nПоставщик: Берёзовый двор\nДоставка и упаковка\n"
                             "Всего наименований два\nИтого к оплате 119,00\n";
  g_autofree char *read = NULL;
  RvReaders readers;

  if (!rv_test_needs_neural_engine ())
    return;

  read = read_lines (print_slip (slip), &readers);
  rv_assert_contains (read, "Итого к оплате 119,00");
  g_assert_cmpint (readers, ==, RV_READER_TESSERACT);
}

static void
test_warp_can_be_undone (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (7);

  for (int round = 0; round < 200; round++)
    {
      RvWarp warp = { { 300, 400 },
                      g_rand_double_range (dice, -0.7, 0.7),
                      { { 50, 50, 550, 750 } } };
      RvPoint point = { g_rand_double_range (dice, 0, 600), g_rand_double_range (dice, 0, 800) };
      RvPoint back;

      for (int i = 0; i < 2; i++)
        warp.bend.lean[i] = g_rand_double_range (dice, -0.15, 0.15);
      for (int i = 0; i < RV_WARP_NODES; i++)
        warp.bend.drops[i] = g_rand_double_range (dice, -6, 6);

      back = rv_warp_undo (&warp, rv_warp_apply (&warp, point));
      g_assert_cmpfloat_with_epsilon (back.x, point.x, 0.5);
      g_assert_cmpfloat_with_epsilon (back.y, point.y, 0.5);
    }
}

int
main (int argc, char **argv)
{
  g_setenv ("REVIEWER_OCR_LANGUAGES", "eng+rus", TRUE);
  rv_test_init (&argc, &argv);

  g_test_add_data_func ("/neural-engine/photo-keeps-its-rows/large", GINT_TO_POINTER (1600),
                        test_photo_keeps_its_rows);
  g_test_add_data_func ("/neural-engine/photo-keeps-its-rows/small", GINT_TO_POINTER (800),
                        test_photo_keeps_its_rows);
  rv_test_add_func ("/neural-engine/type-of-a-fixed-width-keeps-its-phrases",
                    test_type_of_a_fixed_width_keeps_its_phrases);
  rv_test_add_func ("/neural-engine/lookalikes-follow-their-neighbours",
                    test_lookalikes_follow_their_neighbours);
  rv_test_add_func ("/neural-engine/other-script-is-left-to-tesseract",
                    test_other_script_is_left_to_tesseract);
  rv_test_add_func ("/neural-engine/warp-can-be-undone", test_warp_can_be_undone);
  return g_test_run ();
}
