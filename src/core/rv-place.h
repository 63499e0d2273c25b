/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

typedef struct
{
  double x;
  double y;
} RvPoint;

/* Boxes, and places on the pages of a document. */

typedef struct
{
  double left;
  double top;
  double right;
  double bottom;
} RvBox;

/* A box in fractions of a page as it is displayed. Pages count from 1; 0 is nowhere. */
typedef struct
{
  int page;
  RvBox box;
} RvPlace;

RvBox rv_box_union (RvBox a, RvBox b);
double rv_box_width (RvBox self);
double rv_box_height (RvBox self);

/* The length by which two boxes overlap along an axis; negative for the gap between them. */
double rv_box_overlap_x (RvBox a, RvBox b);
double rv_box_overlap_y (RvBox a, RvBox b);

gboolean rv_place_overlaps (RvPlace a, RvPlace b);

/* A place is stored as the members "page" and "box" of @object. */
RvPlace rv_place_read (JsonObject *object);
void rv_place_write (RvPlace self, JsonObject *object);

G_END_DECLS
