/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-test-pdf.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#include "document/rv-ink.h"

#define WIDTH 595
#define HEIGHT 842
#define FIRST_OWN_OBJECT 4

typedef struct
{
  GString *content;
  int rotation;
  RvTestPageFlags flags;
  GString *entries;
} Page;

struct _RvTestPdf
{
  GArray *pages;
  GPtrArray *objects; /* of GString */
  GString *catalog;
};

RvTestPdf *
rv_test_pdf_new (void)
{
  RvTestPdf *self = g_new0 (RvTestPdf, 1);

  self->pages = g_array_new (FALSE, FALSE, sizeof (Page));
  self->objects = g_ptr_array_new ();
  self->catalog = g_string_new (NULL);
  return self;
}

void
rv_test_pdf_add_page (RvTestPdf *self, int rotation, RvTestPageFlags flags)
{
  static const char *const matrices[] = { "", "0 1 -1 0 842 0 cm\n", "-1 0 0 -1 595 842 cm\n",
                                          "0 -1 1 0 -247 842 cm\n" };
  Page page = { g_string_new (flags & RV_TEST_PAGE_UPRIGHT ? matrices[rotation / 90] : ""),
                rotation, flags, g_string_new (NULL) };

  g_array_append_val (self->pages, page);
}

static Page *
get_last_page (RvTestPdf *self)
{
  if (self->pages->len == 0)
    rv_test_pdf_add_page (self, 0, 0);
  return &g_array_index (self->pages, Page, self->pages->len - 1);
}

/* The font has the minus sign at a code that its encoding leaves free. */
static void
append_text (GString *content, const char *text)
{
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      g_autofree char *code =
          g_str_has_prefix (p, "−")
              ? g_strdup ("\x81")
              : g_convert (p, g_utf8_next_char (p) - p, "CP1252", "UTF-8", NULL, NULL, NULL);

      g_assert_nonnull (code);
      g_string_append_printf (content, "%02x", (guchar) *code);
    }
}

void
rv_test_pdf_write (RvTestPdf *self, double x, double y, RvTestInk ink, const char *text)
{
  GString *content = get_last_page (self)->content;

  g_string_append_printf (content, "BT /F %d Tf %d g %d Tr %d %d Td <",
                          ink == RV_TEST_INK_TINY ? 1 : 10, ink == RV_TEST_INK_WHITE,
                          ink == RV_TEST_INK_NONE ? 3 : 0, (int) x, HEIGHT - (int) y);
  append_text (content, text);
  g_string_append (content, "> Tj ET\n");

  if (ink == RV_TEST_INK_COVERED)
    g_string_append_printf (content, "1 g %d %d %d 14 re f\n", (int) x - 1, HEIGHT - (int) y - 4,
                            7 * (int) g_utf8_strlen (text, -1));
}

void
rv_test_pdf_write_lines (RvTestPdf *self, const char *text)
{
  rv_test_pdf_write_lines_in (self, RV_TEST_INK_BLACK, text);
}

void
rv_test_pdf_write_lines_in (RvTestPdf *self, RvTestInk ink, const char *text)
{
  static const int columns[] = { 60, 280, 350, 440 };
  guint column = 0;
  int y = 80;

  while (*text != '\0')
    {
      g_autofree char *cell = g_strndup (text, strcspn (text, "\t\n\f"));

      g_assert_cmpuint (column, <, G_N_ELEMENTS (columns));
      rv_test_pdf_write (self, columns[MIN (column, 3)], y, ink, cell);
      text += strlen (cell);

      column = *text == '\t' ? column + 1 : 0;
      y += *text == '\n' ? 16 : 0;
      if (*text == '\f')
        {
          rv_test_pdf_add_page (self, 0, 0);
          y = 80;
        }
      text += *text != '\0';
    }
}

int
rv_test_pdf_add_object (RvTestPdf *self, const char *object)
{
  g_ptr_array_add (self->objects, g_string_new (object));
  return FIRST_OWN_OBJECT + (int) self->objects->len - 1;
}

int
rv_test_pdf_add_stream (RvTestPdf *self, const char *entries, const char *data, gsize length)
{
  int number = rv_test_pdf_add_object (self, "");
  GString *object = self->objects->pdata[self->objects->len - 1];

  g_string_printf (object, "<< %s /Length %u >>\nstream\n", entries, (guint) length);
  g_string_append (g_string_append_len (object, data, (gssize) length), "\nendstream");
  return number;
}

void
rv_test_pdf_draw (RvTestPdf *self, const char *operators)
{
  g_string_append_printf (get_last_page (self)->content, "%s\n", operators);
}

void
rv_test_pdf_draw_image (RvTestPdf *self, int x, int y, cairo_surface_t *image)
{
  GString *content = get_last_page (self)->content;
  g_autoptr (GBytes) grey = rv_ink_to_grey (image);
  const guchar *pixels = g_bytes_get_data (grey, NULL);
  int width = cairo_image_surface_get_width (image);
  int height = cairo_image_surface_get_height (image);

  g_string_append_printf (content, "q %d 0 0 %d %d %d cm BI /W %d /H %d /CS /G /BPC 8 /F /AHx ID ",
                          width / 2, height / 2, x, HEIGHT - y - height / 2, width, height);
  for (gsize i = 0; i < g_bytes_get_size (grey); i++)
    {
      g_string_append_c (content, "0123456789abcdef"[pixels[i] >> 4]);
      g_string_append_c (content, "0123456789abcdef"[pixels[i] & 15]);
    }
  g_string_append (content, "> EI Q\n");
  cairo_surface_destroy (image);
}

void
rv_test_pdf_extend_page (RvTestPdf *self, const char *entries)
{
  g_string_append (get_last_page (self)->entries, entries);
}

void
rv_test_pdf_extend_catalog (RvTestPdf *self, const char *entries)
{
  g_string_append (self->catalog, entries);
}

void
rv_test_pdf_draw_qr_code (RvTestPdf *self, int x, int y, int size, const char *content)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) qrencode =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error, "qrencode", "--type=ASCII",
                        "--margin=0", "--level=M", "--8bit", "--output=-", content, NULL);
  GString *page = get_last_page (self)->content;
  g_autofree char *picture = NULL;
  g_auto (GStrv) rows = NULL;
  int n_rows;

  g_assert_no_error (error);
  g_assert_true (g_subprocess_communicate_utf8 (qrencode, NULL, NULL, &picture, NULL, NULL));
  rows = g_strsplit (picture, "\n", -1);
  n_rows = (int) g_strv_length (rows) - 1;

  /* A module is two characters wide. */
  g_string_append_printf (page, "q 0 g 0.001 0 0 -0.001 %d %d cm %d 0 0 %d 0 0 cm\n", x, HEIGHT - y,
                          1000 * size / n_rows, 1000 * size / n_rows);
  for (int row = 0; row < n_rows; row++)
    for (int i = 0; rows[row][i] != '\0'; i += 2)
      if (rows[row][i] == '#')
        g_string_append_printf (page, "%d %d 1 1 re\n", i / 2, row);
  g_string_append (page, "f Q\n");
}

void
rv_test_pdf_attach (RvTestPdf *self, const char *name, const char *content)
{
  g_string_append_printf (
      self->catalog,
      "/Names << /EmbeddedFiles << /Names [(%s) << /Type /Filespec /F (%s) /EF << /F %d 0 R >> >>] >> >>",
      name, name, rv_test_pdf_add_stream (self, "/Type /EmbeddedFile", content, strlen (content)));
}

static GString *
begin_object (GString *pdf, GString *xref, guint number)
{
  g_string_append_printf (xref, "%010u 00000 n \n", (guint) pdf->len);
  g_string_append_printf (pdf, "%u 0 obj\n", number);
  return pdf;
}

GBytes *
rv_test_pdf_finish (RvTestPdf *self)
{
  GString *pdf = g_string_new ("%PDF-1.4\n");
  g_autoptr (GString) xref = g_string_new ("0000000000 65535 f \n");
  guint first_page = FIRST_OWN_OBJECT + self->objects->len;
  guint n_objects = first_page + 2 * self->pages->len;

  g_string_append_printf (begin_object (pdf, xref, 1),
                          "<< /Type /Catalog /Pages 2 0 R %s>>\nendobj\n", self->catalog->str);
  g_string_append_printf (begin_object (pdf, xref, 2), "<< /Type /Pages /Count %u /Kids [",
                          self->pages->len);
  for (guint i = first_page; i < n_objects; i += 2)
    g_string_append_printf (pdf, "%u 0 R ", i);
  g_string_append (pdf, "] >>\nendobj\n");
  g_string_append (begin_object (pdf, xref, 3),
                   "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding "
                   "<< /BaseEncoding /WinAnsiEncoding /Differences [129 /minus] >> >>\nendobj\n");

  for (guint i = 0; i < self->objects->len; i++)
    {
      GString *object = self->objects->pdata[i];

      g_string_append_len (begin_object (pdf, xref, FIRST_OWN_OBJECT + i), object->str,
                           (gssize) object->len);
      g_string_append (pdf, "\nendobj\n");
      g_string_free (object, TRUE);
    }

  for (guint i = 0; i < self->pages->len; i++)
    {
      const Page *page = &g_array_index (self->pages, Page, i);

      g_string_append_printf (
          begin_object (pdf, xref, first_page + 2 * i),
          "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 %d %d] %s /Rotate %d "
          "/Resources << /Font << /F 3 0 R >> >> /Contents %u 0 R %s>>\nendobj\n",
          WIDTH, HEIGHT, page->flags & RV_TEST_PAGE_CROPPED ? "/CropBox [30 20 585 802]" : "",
          page->rotation, first_page + 1 + 2 * i, page->entries->str);
      g_string_append_printf (begin_object (pdf, xref, first_page + 1 + 2 * i),
                              "<< /Length %u >>\nstream\n%sendstream\nendobj\n",
                              (guint) page->content->len, page->content->str);
      g_string_free (page->content, TRUE);
      g_string_free (page->entries, TRUE);
    }

  g_string_append_printf (
      pdf, "xref\n0 %u\n%strailer\n<< /Size %u /Root 1 0 R >>\nstartxref\n%u\n%%%%EOF\n", n_objects,
      xref->str, n_objects, (guint) pdf->len);
  g_array_unref (self->pages);
  g_ptr_array_unref (self->objects);
  g_string_free (self->catalog, TRUE);
  g_free (self);
  return g_string_free_to_bytes (pdf);
}

GBytes *
rv_test_pdf_from_lines (const char *text)
{
  RvTestPdf *self = rv_test_pdf_new ();

  rv_test_pdf_write_lines (self, text);
  return rv_test_pdf_finish (self);
}

GBytes *
rv_test_pdf_encrypt (GBytes *pdf, const char *password)
{
  g_autofree char *path = NULL;
  g_autoptr (GSubprocess) qpdf = NULL;
  g_autoptr (GError) error = NULL;
  GBytes *encrypted = NULL;

  g_close (g_file_open_tmp (NULL, &path, NULL), NULL);
  g_assert_true (g_file_set_contents (path, g_bytes_get_data (pdf, NULL),
                                      (gssize) g_bytes_get_size (pdf), NULL));
  qpdf = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error, "qpdf", "--encrypt", password,
                           "the owner", "256", "--extract=n", "--", path, "-", NULL);
  g_assert_no_error (error);
  g_assert_true (g_subprocess_communicate (qpdf, NULL, NULL, &encrypted, NULL, NULL));
  g_assert_true (g_subprocess_get_successful (qpdf));
  g_unlink (path);
  return encrypted;
}

RvDocumentText *
rv_test_pdf_read_text (GBytes *pdf, GError **error)
{
  g_autoptr (RvPdf) document = rv_pdf_open (pdf, error);
  RvDocumentText *self = document != NULL ? rv_document_text_new () : NULL;

  for (int number = 1; document != NULL && number <= rv_pdf_get_n_pages (document); number++)
    {
      g_auto (RvPageText) page = { .glyphs = rv_pdf_read_glyphs (document, number) };

      rv_pdf_get_page_size (document, number, &page.width, &page.height);
      rv_document_text_add_page (self, &page);
    }
  return self;
}
