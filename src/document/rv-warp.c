/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-warp.h"

#include <math.h>

#define UNDO_STEPS 6

static gboolean
is_flat (const RvWarp *self)
{
  return rv_box_width (self->bend.area) <= 0 || rv_box_height (self->bend.area) <= 0;
}

gboolean
rv_warp_is_none (const RvWarp *self)
{
  return self->skew == 0 && is_flat (self);
}

static RvPoint
rotate (RvPoint point, RvPoint middle, double angle)
{
  double x = point.x - middle.x;
  double y = point.y - middle.y;

  if (angle == 0)
    return point;
  return (RvPoint){ middle.x + x * cos (angle) - y * sin (angle),
                    middle.y + x * sin (angle) + y * cos (angle) };
}

/* Beside the area the lines run straight on. Above and below it they are like the nearest. */
void
rv_warp_find_nodes (const RvWarp *self, RvPoint level, RvWarpNode nodes[4])
{
  RvBox area = self->bend.area;
  double x = (level.x - area.left) / rv_box_width (area) * (RV_WARP_COLUMNS - 1);
  double y = fmin (fmax ((level.y - area.top) / rv_box_height (area), 0), 1) * (RV_WARP_ROWS - 1);
  int column = (int) fmin (fmax (x, 0), RV_WARP_COLUMNS - 2);
  int row = (int) fmin (y, RV_WARP_ROWS - 2);
  int first = row * RV_WARP_COLUMNS + column;

  x -= column;
  y -= row;
  nodes[0] = (RvWarpNode){ first, (1 - x) * (1 - y) };
  nodes[1] = (RvWarpNode){ first + 1, x * (1 - y) };
  nodes[2] = (RvWarpNode){ first + RV_WARP_COLUMNS, (1 - x) * y };
  nodes[3] = (RvWarpNode){ first + RV_WARP_COLUMNS + 1, x * y };
}

static RvPoint
get_shift (const RvWarp *self, RvPoint level)
{
  const RvBend *bend = &self->bend;
  RvPoint shift = { 0 };
  RvWarpNode nodes[4];
  double across;

  if (is_flat (self))
    return shift;

  across = (level.x - bend->area.left) / rv_box_width (bend->area);
  shift.x = (bend->lean[0] + across * (bend->lean[1] - bend->lean[0])) *
            (level.y - (bend->area.top + bend->area.bottom) / 2);

  rv_warp_find_nodes (self, (RvPoint){ level.x + shift.x, level.y }, nodes);
  for (int i = 0; i < 4; i++)
    shift.y += nodes[i].weight * bend->drops[nodes[i].index];
  return shift;
}

RvPoint
rv_warp_apply (const RvWarp *self, RvPoint level)
{
  RvPoint shift = get_shift (self, level);

  return rotate ((RvPoint){ level.x + shift.x, level.y + shift.y }, self->middle, self->skew);
}

RvPoint
rv_warp_undo (const RvWarp *self, RvPoint displayed)
{
  RvPoint bent = rotate (displayed, self->middle, -self->skew);
  RvPoint level = bent;

  /* The shift changes slowly from place to place, so each step comes much nearer. */
  for (int i = 0; i < UNDO_STEPS; i++)
    {
      RvPoint shift = get_shift (self, level);

      level = (RvPoint){ bent.x - shift.x, bent.y - shift.y };
    }
  return level;
}

cairo_matrix_t
rv_warp_get_matrix (const RvWarp *self, RvBox level)
{
  double width = fmax (rv_box_width (level), 1);
  double height = fmax (rv_box_height (level), 1);
  RvPoint middle = { level.left + width / 2, level.top + height / 2 };
  RvPoint left = rv_warp_apply (self, (RvPoint){ level.left, middle.y });
  RvPoint right = rv_warp_apply (self, (RvPoint){ level.left + width, middle.y });
  RvPoint top = rv_warp_apply (self, (RvPoint){ middle.x, level.top });
  RvPoint bottom = rv_warp_apply (self, (RvPoint){ middle.x, level.top + height });
  RvPoint origin = rv_warp_apply (self, middle);
  cairo_matrix_t matrix = { (right.x - left.x) / width,
                            (right.y - left.y) / width,
                            (bottom.x - top.x) / height,
                            (bottom.y - top.y) / height,
                            origin.x,
                            origin.y };

  cairo_matrix_translate (&matrix, -middle.x, -middle.y);
  return matrix;
}

void
rv_warp_scale (RvWarp *self, double factor)
{
  RvBox area = self->bend.area;

  self->middle = (RvPoint){ self->middle.x * factor, self->middle.y * factor };
  self->bend.area =
      (RvBox){ area.left * factor, area.top * factor, area.right * factor, area.bottom * factor };
  for (int i = 0; i < RV_WARP_NODES; i++)
    self->bend.drops[i] *= factor;
}
