/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-rendition.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>

#include "core/rv-error.h"

/* Poppler scales an image down to the resolution that it assumes for the target, so the target is
 * given this many pixels per point. */
#define FINENESS 16.0

struct _RvRendition
{
  GByteArray *bytes;
  cairo_surface_t *surface;
};

static cairo_status_t
append_bytes (void *array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

RvRendition *
rv_rendition_new (void)
{
  RvRendition *self = g_new0 (RvRendition, 1);

  self->bytes = g_byte_array_new ();
  self->surface = cairo_pdf_surface_create_for_stream (append_bytes, self->bytes, 1, 1);
  cairo_surface_set_device_scale (self->surface, 1 / FINENESS, 1 / FINENESS);
  return self;
}

void
rv_rendition_free (RvRendition *self)
{
  cairo_surface_destroy (self->surface);
  g_clear_pointer (&self->bytes, g_byte_array_unref);
  g_free (self);
}

static cairo_t *
begin_page (RvRendition *self, double width, double height)
{
  cairo_t *cr;

  cairo_pdf_surface_set_size (self->surface, width, height);
  cr = cairo_create (self->surface);
  cairo_scale (cr, FINENESS, FINENESS);
  return cr;
}

static void
end_page (cairo_t *cr)
{
  cairo_show_page (cr);
  cairo_destroy (cr);
}

void
rv_rendition_add_image (RvRendition *self, cairo_surface_t *image, double width, double height)
{
  rv_rendition_add_turned_image (self, image, width, height, 0);
}

void
rv_rendition_add_turned_image (RvRendition *self, cairo_surface_t *image, double width,
                               double height, int turns)
{
  cairo_matrix_t turn = rv_rendition_get_turn (width, height, turns);
  cairo_t *cr =
      turns % 2 == 0 ? begin_page (self, width, height) : begin_page (self, height, width);

  cairo_transform (cr, &turn);
  cairo_scale (cr, width / cairo_image_surface_get_width (image),
               height / cairo_image_surface_get_height (image));
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
  end_page (cr);
}

cairo_matrix_t
rv_rendition_get_turn (double width, double height, int turns)
{
  const cairo_matrix_t matrices[] = { { 1, 0, 0, 1, 0, 0 },
                                      { 0, 1, -1, 0, height, 0 },
                                      { -1, 0, 0, -1, width, height },
                                      { 0, -1, 1, 0, 0, width } };

  return matrices[turns];
}

void
rv_rendition_add_page (RvRendition *self, RvPdf *pdf, int number, int turns)
{
  cairo_matrix_t turn;
  double width;
  double height;
  cairo_t *cr;

  rv_pdf_get_page_size (pdf, number, &width, &height);
  turn = rv_rendition_get_turn (width, height, turns);
  cr = turns % 2 == 0 ? begin_page (self, width, height) : begin_page (self, height, width);
  cairo_transform (cr, &turn);
  rv_pdf_draw (pdf, number, cr);
  end_page (cr);
}

GBytes *
rv_rendition_finish (RvRendition *self, GError **error)
{
  cairo_surface_finish (self->surface);
  if (cairo_surface_status (self->surface) == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&self->bytes));

  g_set_error (error, RV_ERROR, RV_ERROR_INVALID, _ ("Its pages cannot be drawn: %s."),
               cairo_status_to_string (cairo_surface_status (self->surface)));
  return NULL;
}
