/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/pages/rv-page-layout.h"

#include <math.h>

/* In points. A narrower page, such as a till receipt, does not fill the column. */
#define MIN_FULL_WIDTH 400

typedef struct
{
  RvBox frame;
  double scale;
} Sheet;

struct _RvPageLayout
{
  GArray *sizes;
  Sheet *sheets;
  int quarters;
};

RvPageLayout *
rv_page_layout_new (GArray *sizes)
{
  RvPageLayout *self = g_new0 (RvPageLayout, 1);

  self->sizes = g_array_ref (sizes);
  self->sheets = g_new0 (Sheet, sizes->len);
  return self;
}

void
rv_page_layout_free (RvPageLayout *self)
{
  g_array_unref (self->sizes);
  g_free (self->sheets);
  g_free (self);
}

void
rv_page_layout_arrange (RvPageLayout *self, int column, int width, int quarters)
{
  double top = RV_PAGE_GAP;

  self->quarters = quarters;
  for (guint i = 0; i < self->sizes->len; i++)
    {
      RvPageSize size = g_array_index (self->sizes, RvPageSize, i);
      RvPageSize turned = quarters % 2 == 0 ? size : (RvPageSize){ size.height, size.width };
      double scale = column / MAX (turned.width, MIN_FULL_WIDTH);

      /* Pages lie on whole pixels, or their text would blur. */
      double across = MAX (round (turned.width * scale), 1);
      double down = MAX (round (turned.height * scale), 1);
      double left = floor ((width - across) / 2);

      self->sheets[i] = (Sheet){ { left, top, left + across, top + down }, scale };
      top += down + RV_PAGE_GAP;
    }
}

int
rv_page_layout_get_n_pages (const RvPageLayout *self)
{
  return (int) self->sizes->len;
}

double
rv_page_layout_get_height (const RvPageLayout *self)
{
  return self->sheets[self->sizes->len - 1].frame.bottom + RV_PAGE_GAP;
}

RvBox
rv_page_layout_get_frame (const RvPageLayout *self, int page)
{
  return self->sheets[page - 1].frame;
}

double
rv_page_layout_get_scale (const RvPageLayout *self, int page)
{
  return self->sheets[page - 1].scale;
}

int
rv_page_layout_find_page (const RvPageLayout *self, double y)
{
  int low = 1;
  int high = rv_page_layout_get_n_pages (self);

  while (low < high)
    {
      int middle = (low + high) / 2;

      if (y < rv_page_layout_get_frame (self, middle).bottom + RV_PAGE_GAP / 2.0)
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

int
rv_page_layout_find_current (const RvPageLayout *self, RvBox sight)
{
  int first = rv_page_layout_find_page (self, sight.top);
  int last = rv_page_layout_get_n_pages (self);
  RvBox frame = rv_page_layout_get_frame (self, first);

  if (sight.top > 0 && sight.bottom >= rv_page_layout_get_height (self))
    return last;

  /* The topmost page is current until its visible part is less than half of the page and less than
   * half of the view. */
  if (rv_box_overlap_y (frame, sight) < MIN (rv_box_height (frame), rv_box_height (sight)) / 2)
    return MIN (first + 1, last);
  return first;
}

static RvPoint
turn (RvPoint fraction, int quarters)
{
  for (int i = 0; i < quarters; i++)
    fraction = (RvPoint){ 1 - fraction.y, fraction.x };
  return fraction;
}

RvPoint
rv_page_layout_from_page (const RvPageLayout *self, int page, RvPoint fraction)
{
  RvBox frame = rv_page_layout_get_frame (self, page);
  RvPoint turned = turn (fraction, self->quarters);

  return (RvPoint){ frame.left + turned.x * rv_box_width (frame),
                    frame.top + turned.y * rv_box_height (frame) };
}

RvPoint
rv_page_layout_to_page (const RvPageLayout *self, int page, RvPoint pixel)
{
  RvBox frame = rv_page_layout_get_frame (self, page);
  RvPoint turned = { (pixel.x - frame.left) / rv_box_width (frame),
                     (pixel.y - frame.top) / rv_box_height (frame) };

  return turn (turned, (4 - self->quarters) % 4);
}

RvBox
rv_page_layout_locate (const RvPageLayout *self, RvPlace place)
{
  RvBox box = place.box;
  RvPoint a = rv_page_layout_from_page (self, place.page, (RvPoint){ box.left, box.top });
  RvPoint b = rv_page_layout_from_page (self, place.page, (RvPoint){ box.right, box.bottom });

  return (RvBox){ MIN (a.x, b.x), MIN (a.y, b.y), MAX (a.x, b.x), MAX (a.y, b.y) };
}

/* How far @point lies outside @box. */
static double
measure_gap (RvBox box, RvPoint point)
{
  RvBox spot = { point.x, point.y, point.x, point.y };

  return MAX (0, -MIN (rv_box_overlap_x (box, spot), rv_box_overlap_y (box, spot)));
}

RvPageHit
rv_page_layout_hit (const RvPageLayout *self, RvPoint pixel, GArray *marks)
{
  int page = rv_page_layout_find_page (self, pixel.y);
  RvPageHit hit = { page, rv_page_layout_to_page (self, page, pixel), -1 };
  double least_gap = RV_MARK_PADDING;
  double least_area = G_MAXDOUBLE;

  if (measure_gap (rv_page_layout_get_frame (self, page), pixel) > 0)
    return (RvPageHit){ .mark = -1 };

  /* Where marks touch, the nearest one wins. Where they nest, the smallest one wins. */
  for (guint i = 0; i < marks->len; i++)
    {
      RvPlace mark = g_array_index (marks, RvPlace, i);
      double area = rv_box_width (mark.box) * rv_box_height (mark.box);
      double gap =
          mark.page == page ? measure_gap (rv_page_layout_locate (self, mark), pixel) : G_MAXDOUBLE;

      if (gap < least_gap || (gap == least_gap && area < least_area))
        {
          least_gap = gap;
          least_area = area;
          hit.mark = (int) i;
        }
    }
  return hit;
}
