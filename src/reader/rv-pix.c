/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-pix.h"

#include <math.h>

#include "document/rv-ink.h"

#define MIN_CONTRAST 55

PIX *
rv_pix_from_grey (GBytes *grey, int width, int height)
{
  const guchar *data = g_bytes_get_data (grey, NULL);
  PIX *pix =
      g_bytes_get_size (grey) == (gsize) width * height ? pixCreate (width, height, 8) : NULL;

  for (int y = 0; pix != NULL && y < height; y++)
    memcpy (pixGetData (pix) + (gsize) y * pixGetWpl (pix), data + (gsize) y * width, width);
  if (pix != NULL)
    pixEndianByteSwap (pix);
  return pix;
}

PIX *
rv_pix_render (RvPdf *pdf, int number, RvBox area, double scale)
{
  cairo_matrix_t matrix = { scale, 0, 0, scale, -area.left * scale, -area.top * scale };
  int width = (int) ceil (rv_box_width (area) * scale);
  int height = (int) ceil (rv_box_height (area) * scale);
  cairo_surface_t *surface = rv_pdf_render_part (pdf, number, &matrix, width, height);
  g_autoptr (GBytes) grey = rv_ink_to_grey (surface);

  cairo_surface_destroy (surface);
  return rv_pix_from_grey (grey, width, height);
}

/* Each box gets the shade of the paper at its corner, which is not always white. */
void
rv_pix_erase_glyphs (PIX *self, RvBox area, double scale, GArray *glyphs)
{
  RvShades shades = rv_shades_of (self);

  for (guint i = 0; i < glyphs->len; i++)
    {
      const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);
      int left = (int) ((glyph->box.left - area.left) * scale) - 2;
      int top = (int) ((glyph->box.top - area.top) * scale) - 2;
      g_autoptr (BOX) box = NULL;

      if (!glyph->visible || rv_box_overlap_x (glyph->box, area) <= 0 ||
          rv_box_overlap_y (glyph->box, area) <= 0)
        continue;
      box = boxCreate (left, top, (int) (rv_box_width (glyph->box) * scale) + 5,
                       (int) (rv_box_height (glyph->box) * scale) + 5);
      pixSetInRectArbitrary (self, box, (l_uint32) rv_shades_sample (&shades, left, top));
    }
}

gboolean
rv_pix_has_contrast (PIX *self)
{
  int darkest = 0;
  int lightest = 0;

  pixGetRangeValues (self, 2, 0, &darkest, &lightest);
  return lightest - darkest > MIN_CONTRAST;
}
