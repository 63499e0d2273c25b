/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-ink.h"

#include <math.h>

#define MIN_CONTRAST 32
#define MIN_SIZE 3.2 /* points, of the box: about 2.8-point type */
#define MIN_THICKNESS 0.5
#define MAX_STROKE 3 /* pixels */

typedef struct
{
  int left;
  int top;
  int right; /* exclusive, as is the bottom */
  int bottom;
} Area;

int
rv_ink_luma (int red, int green, int blue)
{
  return (red * 77 + green * 150 + blue * 29) >> 8;
}

static int
luma_at (const guchar *data, int stride, int x, int y)
{
  guint32 pixel = ((const guint32 *) (gconstpointer) (data + (gsize) y * stride))[x];

  return rv_ink_luma ((int) (pixel >> 16 & 0xff), (int) (pixel >> 8 & 0xff), (int) (pixel & 0xff));
}

GBytes *
rv_ink_to_grey (cairo_surface_t *surface)
{
  const guchar *data = cairo_image_surface_get_data (surface);
  int stride = cairo_image_surface_get_stride (surface);
  int width = cairo_image_surface_get_width (surface);
  int height = cairo_image_surface_get_height (surface);
  guchar *grey = g_malloc ((gsize) width * height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      grey[(gsize) y * width + x] = luma_at (data, stride, x, y);
  return g_bytes_new_take (grey, (gsize) width * height);
}

/* Whether the brightness changes along some row, or along some column. */
static gboolean
varies (const RvInk *self, Area area, gboolean along_rows)
{
  const guchar *data = cairo_image_surface_get_data (self->surface);
  int stride = cairo_image_surface_get_stride (self->surface);
  Area turned = along_rows ? area : (Area){ area.top, area.left, area.bottom, area.right };

  for (int line = turned.top; line < turned.bottom; line++)
    {
      int darkest = 255;
      int lightest = 0;

      for (int i = turned.left; i < turned.right; i++)
        {
          int luma = along_rows ? luma_at (data, stride, i, line) : luma_at (data, stride, line, i);

          darkest = MIN (darkest, luma);
          lightest = MAX (lightest, luma);
        }
      if (lightest - darkest >= MIN_CONTRAST)
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_background (const RvInk *self, Area area, int luma)
{
  const guchar *data = cairo_image_surface_get_data (self->surface);
  int stride = cairo_image_surface_get_stride (self->surface);
  int alike = 0;

  for (int y = area.top; y < area.bottom; y++)
    for (int x = area.left; x < area.right; x++)
      alike += ABS (luma_at (data, stride, x, y) - luma) < MIN_CONTRAST / 2;
  return alike * 10 > (area.right - area.left) * (area.bottom - area.top) * 6;
}

static int
to_pixel (const RvInk *self, double points, int limit)
{
  return (int) CLAMP (round (points * self->scale), 0, limit);
}

/* A letter or digit is visible if the brightness in its box varies along both rows and columns. A
 * ruled line that merely crosses the box does not cause that. Text in the colour of the paper is
 * not visible even if it lies on other print. */
gboolean
rv_ink_shows (const RvInk *self, const RvGlyph *glyph, int text_luma)
{
  int width = cairo_image_surface_get_width (self->surface);
  int height = cairo_image_surface_get_height (self->surface);
  RvBox box = glyph->box;
  Area area = { to_pixel (self, box.left, width), to_pixel (self, box.top, height),
                to_pixel (self, box.right, width), to_pixel (self, box.bottom, height) };

  if (MAX (rv_box_width (box), rv_box_height (box)) < MIN_SIZE)
    return FALSE;
  if (!g_unichar_isalnum (glyph->c))
    return varies (self, area, TRUE) || varies (self, area, FALSE);

  /* In small print a stroke fills the whole width of an "i" or an "l". */
  if (g_unichar_isalpha (glyph->c) &&
      MIN (area.right - area.left, area.bottom - area.top) <= MAX_STROKE)
    area = (Area){ MAX (area.left - 1, 0), MAX (area.top - 1, 0), MIN (area.right + 1, width),
                   MIN (area.bottom + 1, height) };

  return MIN (rv_box_width (box), rv_box_height (box)) >= MIN_THICKNESS &&
         varies (self, area, TRUE) && varies (self, area, FALSE) &&
         (text_luma == RV_INK_ANY_LUMA || !is_background (self, area, text_luma));
}
