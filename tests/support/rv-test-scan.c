/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-test-scan.h"

#include <cairo-pdf.h>
#include <math.h>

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
rv_test_scan_to_png (GBytes *pdf, int dpi, double degrees)
{
  cairo_surface_t *scan = rv_test_scan_page (pdf, 1, dpi, degrees);
  GByteArray *png = g_byte_array_new ();

  cairo_surface_write_to_png_stream (scan, append_bytes, png);
  cairo_surface_destroy (scan);
  return g_byte_array_free_to_bytes (png);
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
