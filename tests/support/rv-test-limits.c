/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-test-limits.h"

#include <string.h>

#include "document/rv-page-reader.h"
#include "document/rv-pdf.h"
#include "support/rv-test-pdf.h"

static void
append_number (GByteArray *bytes, guint32 number, guint length)
{
  number = GUINT32_TO_LE (number);
  g_byte_array_append (bytes, (const guint8 *) &number, length);
}

GBytes *
rv_test_make_tiff (int n_pages, int width, int height, int orientation, GBytes *pixels)
{
  guint size = g_bytes_get_size (pixels);
  /* By tag: the size, 8 bits, no compression, 0 for black, and one strip after the header. */
  const guint32 entries[][2] = { { 256, width },  { 257, height }, { 258, 8 },           { 259, 1 },
                                 { 262, 1 },      { 273, 8 },      { 274, orientation }, { 277, 1 },
                                 { 278, height }, { 279, size } };
  GByteArray *tiff = g_byte_array_new ();

  g_byte_array_append (tiff, (const guint8 *) "II*", 4);
  append_number (tiff, 8 + size, 4);
  g_byte_array_append (tiff, g_bytes_get_data (pixels, NULL), size);

  for (int page = 1; page <= n_pages; page++)
    {
      append_number (tiff, G_N_ELEMENTS (entries), 2);
      for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
        {
          append_number (tiff, entries[i][0], 2);
          append_number (tiff, 4, 2);
          append_number (tiff, 1, 4);
          append_number (tiff, entries[i][1], 4);
        }
      append_number (tiff, page < n_pages ? tiff->len + 4 : 0, 4);
    }
  return g_byte_array_free_to_bytes (tiff);
}

static GBytes *
make_large_file (void)
{
  gsize size = ((gsize) RV_PAGE_READER_MAX_MEGABYTES << 20) + 1;

  return g_bytes_new_take (g_malloc0 (size), size);
}

static GBytes *
make_long_pdf (void)
{
  g_autofree char *breaks = g_strnfill (RV_PDF_MAX_PAGES, '\f');

  return rv_test_pdf_from_lines (breaks);
}

static GBytes *
make_long_tiff (void)
{
  g_autoptr (GBytes) pixels = g_bytes_new ("....", 4);

  return rv_test_make_tiff (RV_PDF_MAX_PAGES + 1, 2, 2, 1, pixels);
}

static GBytes *
make_vast_tiff (void)
{
  g_autoptr (GBytes) pixels = g_bytes_new ("....", 4);

  return rv_test_make_tiff (1, 1000 * RV_PAGE_READER_MAX_MEGAPIXELS, 1001, 1, pixels);
}

static GBytes *
make_vast_png (void)
{
  static const char header[64] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xff\0\0\0\xff\0\x08\x02";

  return g_bytes_new (header, sizeof header);
}

static GBytes *
make_crowded_pdf (void)
{
  g_autofree char *line = g_strnfill (500, 'n');
  RvTestPdf *pdf = rv_test_pdf_new ();

  for (int i = 0; i <= RV_PAGE_READER_MAX_PAGE_CHARACTERS / 500; i++)
    rv_test_pdf_write (pdf, 10, 10 + 4 * i, RV_TEST_INK_BLACK, line);
  rv_test_pdf_extend_page (pdf, "/MediaBox [0 0 3000 842]");
  return rv_test_pdf_finish (pdf);
}

const RvTestExcess rv_test_excesses[] = {
  { make_large_file, "larger than 256 MB" },
  { make_long_pdf, "PDF has more than 2000 pages" },
  { make_long_tiff, "file has more than 2000 pages" },
  { make_vast_tiff, "more than 120 megapixels" },
  { make_vast_png, "more than 120 megapixels" },
  { make_crowded_pdf, "more than 100000 characters" },
  { NULL },
};

/* Forms that each draw the one before. */
static GBytes *
make_nested_pdf (const char *entries, const char *content)
{
  RvTestPdf *pdf = rv_test_pdf_new ();
  int form = rv_test_pdf_add_stream (pdf, "/Subtype /Form /BBox [0 0 595 842]", "", 0);
  g_autofree char *annotation = NULL;

  for (int depth = 0; depth < 60; depth++)
    {
      g_autofree char *head = g_strdup_printf (
          "/Subtype /Form /BBox [0 0 595 842] /Resources << /XObject << /X %d 0 R >> >> %s", form,
          entries);

      form = rv_test_pdf_add_stream (pdf, head, content, strlen (content));
    }

  annotation = g_strdup_printf (
      "/Annots [<< /Subtype /Stamp /Rect [0 0 595 842] /AP << /N %d 0 R >> >>]", form);
  rv_test_pdf_write_lines (pdf, "One\fTwo");
  rv_test_pdf_extend_page (pdf, annotation);
  return rv_test_pdf_finish (pdf);
}

GBytes *
rv_test_make_endless_pdf (void)
{
  return make_nested_pdf ("", "/X Do /X Do");
}

GBytes *
rv_test_make_greedy_pdf (void)
{
  return make_nested_pdf ("/Group << /S /Transparency /I true /K true >>",
                          "0 0 595 842 re f /X Do");
}
