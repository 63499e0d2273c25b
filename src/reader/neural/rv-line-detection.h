/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

#include "document/rv-warp.h"
#include "reader/neural/rv-onnx-model.h"

G_BEGIN_DECLS

/* Finds the lines of print in a grey image, with the detection model of PP-OCR. */

/* Words that stand together, with some paper around them. Sizes are in pixels. */
typedef struct
{
  RvPoint middle;
  double angle; /* in radians clockwise */
  double curve; /* the line drops by this times the square of the distance from its middle */
  double length;
  double height;
} RvTextLine;

/* The point that is @along to the right of the line's middle, and @down under it. */
RvPoint rv_text_line_get_point (const RvTextLine *self, double along, double down);

/* Whether it is long enough to tell its own angle. */
gboolean rv_text_line_is_long (const RvTextLine *self);

/* The angle that most of the print has, from a quarter turn back to a quarter turn on. */
double rv_text_lines_find_skew (GArray *lines);

/* Of RvTextLine. The model gets @area of @image, enlarged by @scale. */
GArray *rv_line_detection_run (RvOnnxModel *model, PIX *image, RvBox area, double scale,
                               GError **error);

G_END_DECLS
