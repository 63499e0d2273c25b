/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-levelling.h"

#include <math.h>

/* The bend is the least-squares solution of conditions, each with the error that is usual for it.
 * Errors are in usual heights of a line. */
#define LINE_ERROR 0.07  /* between the two ends of a stretch of a line */
#define ROW_ERROR 0.1    /* between lines that seem to share a row */
#define TWIST_ERROR 0.02 /* between the slopes of two cells above each other, for their width */
#define CURL_ERROR 0.03  /* between the slopes of two cells side by side, for their width */
#define STRETCH 5        /* the length of such a stretch */
#define ROUNDS 4
#define MIN_LINES 6

/* Columns are tried at slopes up to this many steps either way. */
#define LEAN_STEP 0.01
#define LEAN_STEPS 20
#define COLUMN_ERROR 0.25
#define COLUMN_REACH 12
#define MIN_LEAN_GAIN 1.25

typedef struct
{
  GArray *lines;
  RvWarp warp;
  double height;
  /* The normal equations for the drops. */
  float matrix[RV_WARP_NODES][RV_WARP_NODES];
  float sums[RV_WARP_NODES];
} Fit;

static RvPoint
level (const Fit *self, const RvTextLine *line, double along)
{
  return rv_warp_undo (&self->warp, rv_text_line_get_point (line, along, 0));
}

static void
measure_print (Fit *self)
{
  RvBox area = { INFINITY, INFINITY, -INFINITY, -INFINITY };
  g_autoptr (NUMA) heights = numaCreate (0);
  float median = 1;

  for (guint i = 0; i < self->lines->len; i++)
    {
      const RvTextLine *line = &g_array_index (self->lines, RvTextLine, i);
      RvPoint left = level (self, line, -line->length / 2);
      RvPoint right = level (self, line, line->length / 2);

      area = rv_box_union (
          area, (RvBox){ left.x, left.y - line->height, right.x, left.y + line->height });
      numaAddNumber (heights, (float) line->height);
    }
  numaGetMedian (heights, &median);
  self->height = median;
  self->warp.bend.area = area;
}

/* Asks that the weighted sum of the drops at @nodes be @target. */
static void
add_condition (Fit *self, const RvWarpNode *nodes, int count, double target, double error)
{
  double weight = 1 / (error * error);

  for (int i = 0; i < count; i++)
    {
      self->sums[nodes[i].index] += (float) (weight * nodes[i].weight * target);
      for (int j = 0; j < count; j++)
        self->matrix[nodes[i].index][nodes[j].index] +=
            (float) (weight * nodes[i].weight * nodes[j].weight);
    }
}

/* Asks that two points, as the present warp levels them, come to the same height. A pair that is
 * far from it counts less, as it may be a mistake. */
static void
add_level_pair (Fit *self, RvPoint left, RvPoint right, double error)
{
  double miss = (right.y - left.y) / self->height;
  double target = right.y - left.y;
  RvWarpNode nodes[8];

  rv_warp_find_nodes (&self->warp, left, nodes);
  rv_warp_find_nodes (&self->warp, right, nodes + 4);
  for (int i = 0; i < 8; i++)
    {
      nodes[i].weight *= i < 4 ? -1 : 1;
      target += nodes[i].weight * self->warp.bend.drops[nodes[i].index];
    }
  add_condition (self, nodes, 8, target, hypot (error, miss / 2));
}

static void
add_lines (Fit *self)
{
  for (guint i = 0; i < self->lines->len; i++)
    {
      const RvTextLine *line = &g_array_index (self->lines, RvTextLine, i);
      double length = line->length - line->height / 2;
      int count = (int) ceil (length / line->height / STRETCH);

      for (int j = 0; j < count && rv_text_line_is_long (line); j++)
        add_level_pair (self, level (self, line, length * ((double) j / count - 0.5)),
                        level (self, line, length * ((j + 1.0) / count - 0.5)), LINE_ERROR);
    }
}

/* Pairs each line with the next one to its right that is less than half a line from level. */
static void
add_rows (Fit *self)
{
  g_autofree RvPoint *middles = g_new (RvPoint, self->lines->len);
  const RvTextLine *lines = (const RvTextLine *) (gconstpointer) self->lines->data;

  for (guint i = 0; i < self->lines->len; i++)
    middles[i] = level (self, &lines[i], 0);

  for (guint i = 0; i < self->lines->len; i++)
    {
      const RvPoint *next = NULL;

      for (guint j = 0; j < self->lines->len; j++)
        if (middles[j].x > middles[i].x + lines[i].length / 2 &&
            fabs (middles[j].y - middles[i].y) < MIN (lines[i].height, lines[j].height) * 0.45 &&
            (next == NULL || middles[j].x < next->x))
          next = &middles[j];
      if (next != NULL)
        add_level_pair (self, middles[i], *next, ROW_ERROR);
    }
}

/* Paper bends gently, and no row of the grid moves as a whole. */
static void
add_stiffness (Fit *self)
{
  double cell = rv_box_width (self->warp.bend.area) / (RV_WARP_COLUMNS - 1) / self->height;

  for (int i = 0; i < RV_WARP_NODES; i++)
    {
      int column = i % RV_WARP_COLUMNS;
      int below = i + RV_WARP_COLUMNS;

      if (column == RV_WARP_COLUMNS / 2)
        add_condition (self, (RvWarpNode[]){ { i - 1, 1 }, { i, 1 } }, 2, 0, LINE_ERROR);
      if (column >= 2)
        add_condition (self, (RvWarpNode[]){ { i - 2, 1 }, { i - 1, -2 }, { i, 1 } }, 3, 0,
                       CURL_ERROR * cell);
      if (column >= 1 && below < RV_WARP_NODES)
        add_condition (self,
                       (RvWarpNode[]){ { i - 1, 1 }, { i, -1 }, { below - 1, -1 }, { below, 1 } },
                       4, 0, TWIST_ERROR * cell);
      add_condition (self, &(RvWarpNode){ i, 1 }, 1, 0, cell);
    }
}

/* The rows are known only once the lines themselves have given a first bend. */
static void
fit_drops (Fit *self)
{
  float *rows[RV_WARP_NODES];

  for (int i = 0; i < RV_WARP_NODES; i++)
    rows[i] = self->matrix[i];

  for (int round = 0; round < ROUNDS; round++)
    {
      memset (self->matrix, 0, sizeof self->matrix);
      memset (self->sums, 0, sizeof self->sums);
      add_stiffness (self);
      add_lines (self);
      if (round >= ROUNDS / 2)
        add_rows (self);

      if (gaussjordan (rows, self->sums, RV_WARP_NODES) != 0)
        return;
      for (int i = 0; i < RV_WARP_NODES; i++)
        self->warp.bend.drops[i] = self->sums[i];
    }
}

/* The left ends of two lines near each other, or their right ends. */
typedef struct
{
  double across; /* from 0 at the left of the print to 1 at its right */
  RvPoint distance;
} EndPair;

static void
add_end_pairs (const Fit *self, double side, GArray *pairs)
{
  g_autofree RvPoint *ends = g_new (RvPoint, self->lines->len);
  RvBox area = self->warp.bend.area;

  for (guint i = 0; i < self->lines->len; i++)
    {
      const RvTextLine *line = &g_array_index (self->lines, RvTextLine, i);

      ends[i] = level (self, line, side * line->length / 2);
      for (guint j = 0; j < i; j++)
        {
          EndPair pair = { (ends[i].x - area.left) / rv_box_width (area),
                           { (ends[i].x - ends[j].x) / self->height,
                             (ends[i].y - ends[j].y) / self->height } };

          if (fabs (pair.distance.y) < COLUMN_REACH &&
              fabs (pair.distance.x) <
                  LEAN_STEP * LEAN_STEPS * fabs (pair.distance.y) + COLUMN_ERROR)
            g_array_append_val (pairs, pair);
        }
    }
}

static double
count_aligned (GArray *pairs, double left, double right)
{
  double count = 0;

  for (guint i = 0; i < pairs->len; i++)
    {
      const EndPair *pair = &g_array_index (pairs, EndPair, i);
      double miss = pair->distance.x - (left + pair->across * (right - left)) * pair->distance.y;

      count += MAX (1 - fabs (miss) / COLUMN_ERROR, 0);
    }
  return count;
}

/* Perspective makes the columns lean. They stay as they are unless a lean aligns clearly more. */
static void
fit_lean (Fit *self)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (EndPair));
  double most;

  add_end_pairs (self, -1, pairs);
  add_end_pairs (self, 1, pairs);
  most = MIN_LEAN_GAIN * count_aligned (pairs, 0, 0) + MIN_LINES;

  for (int left = -LEAN_STEPS; left <= LEAN_STEPS; left++)
    for (int right = -LEAN_STEPS; right <= LEAN_STEPS; right++)
      {
        double count = count_aligned (pairs, left * LEAN_STEP, right * LEAN_STEP);

        if (count <= most)
          continue;
        most = count;
        self->warp.bend.lean[0] = left * LEAN_STEP;
        self->warp.bend.lean[1] = right * LEAN_STEP;
      }
}

RvWarp
rv_levelling_find_warp (GArray *lines, RvPoint middle)
{
  Fit fit = { lines, { middle, rv_text_lines_find_skew (lines) } };

  if (lines->len >= MIN_LINES)
    {
      measure_print (&fit);
      fit_drops (&fit);
      fit_lean (&fit);
    }
  return fit.warp;
}
