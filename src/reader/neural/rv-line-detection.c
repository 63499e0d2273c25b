/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-line-detection.h"

#include <math.h>

#include "reader/neural/rv-line-map.h"

/* The model marks the core of each line with a probability. The core is then widened by its area
 * times WIDENING over its outline, which undoes how the model was trained. */
#define CORE 0.25F
#define MIN_MEAN 0.45
#define WIDENING 1.6
#define MIN_PIXELS 8
#define MAX_CORES 5000

/* Ratios of length to height. */
#define LONG 2.2
#define CURVED 5
#define OVERLAP 0.3

RvPoint
rv_text_line_get_point (const RvTextLine *self, double along, double down)
{
  down += self->curve * along * along;
  return (RvPoint){ self->middle.x + along * cos (self->angle) - down * sin (self->angle),
                    self->middle.y + along * sin (self->angle) + down * cos (self->angle) };
}

gboolean
rv_text_line_is_long (const RvTextLine *self)
{
  return self->length >= LONG * self->height;
}

double
rv_text_lines_find_skew (GArray *lines)
{
  double angle = 0;

  /* The second round leaves out stamps and what else runs another way. */
  for (int round = 0; round < 2; round++)
    {
      RvPoint sum = { 0 };

      for (guint i = 0; i < lines->len; i++)
        {
          const RvTextLine *line = &g_array_index (lines, RvTextLine, i);
          double weight = pow (line->length / line->height, round + 1);

          if (!rv_text_line_is_long (line) || (round > 0 && cos (2 * (line->angle - angle)) < 0.9))
            continue;
          sum.x += weight * cos (2 * line->angle);
          sum.y += weight * sin (2 * line->angle);
        }
      angle = sum.x != 0 || sum.y != 0 ? atan2 (sum.y, sum.x) / 2 : angle;
    }
  return angle;
}

static PIX *
mark_cores (FPIX *map)
{
  int width, height;
  PIX *cores;

  fpixGetDimensions (map, &width, &height);
  cores = pixCreate (width, height, 1);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if (fpixGetData (map)[y * fpixGetWpl (map) + x] > CORE)
        pixSetPixel (cores, x, y, 1);
  return cores;
}

/* The middles of the pixels of one core, or NULL if the model is not sure of it. */
static GArray *
list_pixels (PIXA *shapes, int index, FPIX *map)
{
  g_autoptr (PIX) shape = pixaGetPix (shapes, index, L_CLONE);
  g_autoptr (GArray) pixels = g_array_new (FALSE, FALSE, sizeof (RvPoint));
  int left, top, width, height;
  double sum = 0;

  pixaGetBoxGeometry (shapes, index, &left, &top, &width, &height);
  for (int y = top; y < top + height; y++)
    for (int x = left; x < left + width; x++)
      if (GET_DATA_BIT (rv_pix_get_row (shape, y - top), x - left))
        {
          g_array_append_vals (pixels, &(RvPoint){ x + 0.5, y + 0.5 }, 1);
          sum += fpixGetData (map)[y * fpixGetWpl (map) + x];
        }
  return pixels->len >= MIN_PIXELS && sum >= MIN_MEAN * pixels->len ? g_steal_pointer (&pixels)
                                                                    : NULL;
}

static RvPoint
find_mean (GArray *pixels)
{
  RvPoint sum = { 0 };

  for (guint i = 0; i < pixels->len; i++)
    {
      sum.x += g_array_index (pixels, RvPoint, i).x;
      sum.y += g_array_index (pixels, RvPoint, i).y;
    }
  return (RvPoint){ sum.x / pixels->len, sum.y / pixels->len };
}

static double
find_main_axis (GArray *pixels)
{
  RvPoint mean = find_mean (pixels);
  double skewness = 0;
  double flatness = 0;

  for (guint i = 0; i < pixels->len; i++)
    {
      double x = g_array_index (pixels, RvPoint, i).x - mean.x;
      double y = g_array_index (pixels, RvPoint, i).y - mean.y;

      skewness += 2 * x * y;
      flatness += x * x - y * y;
    }
  return atan2 (skewness, flatness) / 2;
}

static RvTextLine
measure (GArray *pixels, double angle)
{
  RvTextLine line = { find_mean (pixels), angle };
  g_autoptr (PTA) points = ptaCreate ((int) pixels->len);
  float first, last, curve, slope, drop;
  double thickness;
  double margin;

  for (guint i = 0; i < pixels->len; i++)
    {
      double x = g_array_index (pixels, RvPoint, i).x - line.middle.x;
      double y = g_array_index (pixels, RvPoint, i).y - line.middle.y;

      ptaAddPt (points, (float) (x * cos (angle) + y * sin (angle)),
                (float) (y * cos (angle) - x * sin (angle)));
    }

  ptaGetRange (points, &first, &last, NULL, NULL);
  line.middle = rv_text_line_get_point (&line, (first + last) / 2, 0);
  line.length = last - first + 1;
  thickness = pixels->len / line.length;
  margin = WIDENING * pixels->len / (2 * (line.length + thickness));
  line.length += 2 * margin;
  line.height = thickness + 2 * margin;

  if (line.length > CURVED * line.height &&
      ptaGetQuadraticLSF (points, &curve, &slope, &drop, NULL) == 0)
    {
      line.middle = rv_text_line_get_point (&line, 0, drop);
      line.curve = curve;
    }
  return line;
}

/* The angle of the long lines around @point, of which the nearest count most. Those that cross the
 * page's @skew do not count. */
static double
find_local_angle (GArray *lines, double skew, RvPoint point)
{
  RvPoint sum = { 0 };

  for (guint i = 0; i < lines->len; i++)
    {
      const RvTextLine *line = &g_array_index (lines, RvTextLine, i);
      double distance = hypot (line->middle.x - point.x, line->middle.y - point.y) + line->height;
      double weight = pow (line->length / distance, 2);

      if (!rv_text_line_is_long (line) || cos (2 * (line->angle - skew)) < 0.7)
        continue;
      sum.x += weight * cos (2 * line->angle);
      sum.y += weight * sin (2 * line->angle);
    }
  return atan2 (sum.y, sum.x) / 2;
}

static gboolean
overlap_in_row (const RvTextLine *a, const RvTextLine *b)
{
  RvPoint distance = { b->middle.x - a->middle.x, b->middle.y - a->middle.y };
  double height = MIN (a->height, b->height);
  double reach = (a->length + b->length) / 2 - OVERLAP * height;

  return distance.x * distance.x + distance.y * distance.y < reach * reach &&
         MAX (a->height, b->height) < 1.5 * height && fabs (a->angle - b->angle) < 0.1 &&
         fabs (distance.y * cos (a->angle) - distance.x * sin (a->angle)) < height / 4;
}

/* A character where two lines overlap would be read twice. @cores has the pixels of each line. */
static void
join_overlapping (GArray *lines, GPtrArray *cores)
{
  for (guint i = 0; i < lines->len; i++)
    for (guint j = i + 1; j < lines->len; j++)
      {
        RvTextLine *line = &g_array_index (lines, RvTextLine, i);
        GArray *pixels = cores->pdata[i];
        GArray *other = cores->pdata[j];

        if (!overlap_in_row (line, &g_array_index (lines, RvTextLine, j)))
          continue;

        g_array_append_vals (pixels, other->data, other->len);
        *line = measure (pixels, find_main_axis (pixels));
        g_array_remove_index (lines, j);
        g_ptr_array_remove_index (cores, j);
        j = i;
      }
}

static GArray *
find_lines (FPIX *map)
{
  g_autoptr (PIX) cores = mark_cores (map);
  g_autoptr (PIXA) shapes = NULL;
  g_autoptr (BOXA) boxes = pixConnCompPixa (cores, &shapes, 4);
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (RvTextLine));
  double skew;

  for (int i = 0; i < boxaGetCount (boxes) && lines->len < MAX_CORES; i++)
    {
      GArray *pixels = list_pixels (shapes, i, map);
      RvTextLine line;

      if (pixels == NULL)
        continue;
      line = measure (pixels, find_main_axis (pixels));
      g_array_append_val (lines, line);
      g_ptr_array_add (found, pixels);
    }

  skew = rv_text_lines_find_skew (lines);
  for (guint i = 0; i < lines->len; i++)
    {
      RvTextLine *line = &g_array_index (lines, RvTextLine, i);

      if (!rv_text_line_is_long (line))
        *line = measure (found->pdata[i], find_local_angle (lines, skew, line->middle));
    }
  join_overlapping (lines, found);
  return lines;
}

GArray *
rv_line_detection_run (RvOnnxModel *model, PIX *image, RvBox area, double scale, GError **error)
{
  g_autoptr (BOX) clip = boxCreate ((int) area.left, (int) area.top, (int) rv_box_width (area),
                                    (int) rv_box_height (area));
  g_autoptr (PIX) part = pixClipRectangle (image, clip, NULL);
  g_autoptr (PIX) scaled = pixScaleGeneral (part, (float) scale, (float) scale, 0, 0);
  FPIX *map;
  GArray *lines;

  if (scaled == NULL)
    return g_array_new (FALSE, FALSE, sizeof (RvTextLine));

  map = rv_line_map_make (model, scaled, error);
  if (map == NULL)
    return NULL;

  lines = find_lines (map);
  fpixDestroy (&map);
  for (guint i = 0; i < lines->len; i++)
    {
      RvTextLine *line = &g_array_index (lines, RvTextLine, i);

      *line = (RvTextLine){
        { floor (area.left) + line->middle.x * pixGetWidth (part) / pixGetWidth (scaled),
          floor (area.top) + line->middle.y * pixGetHeight (part) / pixGetHeight (scaled) },
        line->angle,
        line->curve * scale,
        line->length / scale,
        line->height / scale
      };
    }
  return lines;
}
