/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-test-scan.h"

#include <cairo-pdf.h>
#include <math.h>

#include "document/rv-ocr-models.h"
#include "document/rv-pdf.h"

static cairo_status_t
append_bytes (void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* The page is drawn straight and then turned as an image, which blurs it as a scanner does. */
cairo_surface_t *
rv_test_scan_page (GBytes *pdf, int number, int dpi, double degrees)
{
  g_autoptr (RvPdf) document = rv_pdf_open (pdf, NULL);
  cairo_surface_t *page = rv_pdf_render (document, number, dpi / 72.0);
  int width = cairo_image_surface_get_width (page);
  int height = cairo_image_surface_get_height (page);
  gboolean sideways = lround (degrees / 90) % 2 != 0;
  cairo_surface_t *scan = cairo_image_surface_create (CAIRO_FORMAT_RGB24, sideways ? height : width,
                                                      sideways ? width : height);
  cairo_t *cr = cairo_create (scan);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_translate (cr, cairo_image_surface_get_width (scan) / 2.0,
                   cairo_image_surface_get_height (scan) / 2.0);
  cairo_rotate (cr, degrees * G_PI / 180);
  cairo_set_source_surface (cr, page, -width / 2.0, -height / 2.0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (page);
  cairo_surface_flush (scan);
  return scan;
}

GBytes *
rv_test_encode_png (cairo_surface_t *image)
{
  GByteArray *png = g_byte_array_new ();

  cairo_surface_write_to_png_stream (image, append_bytes, png);
  cairo_surface_destroy (image);
  return g_byte_array_free_to_bytes (png);
}

GBytes *
rv_test_scan_to_png (GBytes *pdf, int dpi, double degrees)
{
  return rv_test_encode_png (rv_test_scan_page (pdf, 1, dpi, degrees));
}

static void
draw_scan (cairo_t *cr, cairo_surface_t *scan, int dpi)
{
  cairo_pdf_surface_set_size (cairo_get_target (cr),
                              cairo_image_surface_get_width (scan) * 72.0 / dpi,
                              cairo_image_surface_get_height (scan) * 72.0 / dpi);
  cairo_scale (cr, 72.0 / dpi, 72.0 / dpi);
  cairo_set_source_surface (cr, scan, 0, 0);
  cairo_paint (cr);
  cairo_surface_destroy (scan);
}

GBytes *
rv_test_scan_to_pdf (GBytes *pdf, int dpi, double degrees, guint kept)
{
  g_autoptr (RvPdf) document = rv_pdf_open (pdf, NULL);
  GByteArray *bytes = g_byte_array_new ();
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (append_bytes, bytes, 1, 1);

  for (int i = 0; i < rv_pdf_get_n_pages (document); i++)
    {
      cairo_t *cr = cairo_create (surface);
      double width;
      double height;

      rv_pdf_get_page_size (document, i + 1, &width, &height);
      cairo_pdf_surface_set_size (surface, width, height);
      if (i < 32 && kept & 1U << i)
        rv_pdf_draw (document, i + 1, cr);
      else
        draw_scan (cr, rv_test_scan_page (pdf, i + 1, dpi, degrees), dpi);
      cairo_show_page (cr);
      cairo_destroy (cr);
    }
  cairo_surface_destroy (surface);
  return g_byte_array_free_to_bytes (bytes);
}

/* @x and @y are fractions of the photo's width. */
static guint32
photograph (cairo_surface_t *page, double x, double y)
{
  double depth = 1.3 - 0.3 * y;
  double across = 0.5 + (x - 0.5 + 0.04 * (y - 0.4)) * depth;
  double down = (y - 0.04) * depth + 0.05 * (across - 0.5) - 0.1 * pow (across - 0.5, 2);
  int width = cairo_image_surface_get_width (page);
  const guint32 *pixels = (gconstpointer) cairo_image_surface_get_data (page);
  double light = 0.5 + 0.4 / (1 + exp (30 * (x + y - 0.9)));

  if (across < 0 || across >= 1 || down < 0)
    return 50 + (guint32) (20 * sin (90 * x + 7 * y) + 20);
  return (guint32) (light * (pixels[(int) (down * width) * width + (int) (across * width)] & 0xff));
}

GBytes *
rv_test_scan_to_photo (GBytes *pdf, int width)
{
  cairo_surface_t *page = rv_test_scan_page (pdf, 1, 300, 0);
  cairo_surface_t *photo = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, width * 3 / 4);
  guint32 *pixel = (gpointer) cairo_image_surface_get_data (photo);

  for (int y = 0; y < width * 3 / 4; y++)
    for (int x = 0; x < width; x++)
      {
        guint32 sum = 0;

        for (int part = 0; part < 4; part++)
          sum += photograph (page, (x + (part & 1) / 2.0) / width, (y + (part & 2) / 4.0) / width);
        *pixel++ = sum / 4 * 0x010101;
      }

  cairo_surface_mark_dirty (photo);
  cairo_surface_destroy (page);
  return rv_test_encode_png (photo);
}

gboolean
rv_test_has_neural_engine (void)
{
#ifdef HAVE_ONNXRUNTIME
  g_autoptr (RvOcrModels) models = rv_ocr_models_find ();

  return models != NULL;
#else
  return FALSE;
#endif
}

gboolean
rv_test_needs_neural_engine (void)
{
  if (rv_test_has_neural_engine ())
    return TRUE;

  g_test_skip ("ONNX Runtime or the OCR models are missing");
  return FALSE;
}
