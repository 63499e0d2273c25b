/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/neural/rv-line-recognition.h"

G_BEGIN_DECLS

/* A line as the recognition model got it. Paper is 1, and the darkest print is -1. */
typedef struct
{
  const float *shades;
  int width;
  int height;
} RvLineInk;

/* The model tells only where the middles of the @characters are. This sets their height and the
 * blank before each. */
void rv_line_ink_measure (const RvLineInk *self, const RvTextLine *line, GArray *characters);

G_END_DECLS
