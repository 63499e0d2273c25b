/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-place.h"

#include <cairo.h>

G_BEGIN_DECLS

/* How the print of a scan or a photo lies on its page. The boxes of such a page's text are level,
 * as if the paper had been flat and straight. A warp maps them to the page as it is displayed. */

#define RV_WARP_COLUMNS 4
#define RV_WARP_ROWS 9
#define RV_WARP_NODES (RV_WARP_COLUMNS * RV_WARP_ROWS)

/* What perspective and curl do to the print. It is stored as an array of doubles. */
typedef struct
{
  RvBox area;                  /* of the print; empty if the paper is flat */
  double lean[2];              /* the slope of upright lines at the area's left and right */
  double drops[RV_WARP_NODES]; /* how far the print has moved down, on a grid over the area */
} RvBend;

typedef struct
{
  RvPoint middle; /* of the page */
  double skew;    /* in radians clockwise about the middle, after the bend */
  RvBend bend;
} RvWarp;

/* One of the four nodes that a point lies between. */
typedef struct
{
  int index;
  double weight;
} RvWarpNode;

gboolean rv_warp_is_none (const RvWarp *self);
void rv_warp_find_nodes (const RvWarp *self, RvPoint level, RvWarpNode nodes[4]);

RvPoint rv_warp_apply (const RvWarp *self, RvPoint level);
RvPoint rv_warp_undo (const RvWarp *self, RvPoint displayed);

/* The matrix that does what the warp does, as nearly as one can within @level. */
cairo_matrix_t rv_warp_get_matrix (const RvWarp *self, RvBox level);

/* Changes the unit, as from pixels to points. */
void rv_warp_scale (RvWarp *self, double factor);

G_END_DECLS
