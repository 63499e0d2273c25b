/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-place.h"

G_BEGIN_DECLS

/* The space around and between the pages, in pixels. */
#define RV_PAGE_GAP 12

/* How far a mark reaches beyond its box, in pixels. */
#define RV_MARK_PADDING 2

typedef struct
{
  double width;
  double height;
} RvPageSize;

/* What lies under a point. */
typedef struct
{
  int page;         /* 0 if the point is on no page */
  RvPoint fraction; /* the point in fractions of the page */
  int mark;         /* the index of the mark, or -1 */
} RvPageHit;

/* The positions of pages in a column. Each is scaled to the column's width, so that one large sheet
 * does not make the others small. Pages count from 1. */
typedef struct _RvPageLayout RvPageLayout;

/* @sizes holds an RvPageSize in points for each page, and is not empty. */
RvPageLayout *rv_page_layout_new (GArray *sizes);
void rv_page_layout_free (RvPageLayout *self);

/* Centres a column of @column pixels in @width, with its pages rotated clockwise by @quarters
 * quarter turns. */
void rv_page_layout_arrange (RvPageLayout *self, int column, int width, int quarters);

int rv_page_layout_get_n_pages (const RvPageLayout *self);
double rv_page_layout_get_height (const RvPageLayout *self);
RvBox rv_page_layout_get_frame (const RvPageLayout *self, int page);

/* Returns the scale of @page in pixels per point. */
double rv_page_layout_get_scale (const RvPageLayout *self, int page);

/* The page at @y, or the nearest. */
int rv_page_layout_find_page (const RvPageLayout *self, double y);

/* Returns the page that counts as the current one when the area @sight is visible. */
int rv_page_layout_find_current (const RvPageLayout *self, RvBox sight);

/* These convert between fractions of the unrotated page and pixels of the column. */
RvPoint rv_page_layout_from_page (const RvPageLayout *self, int page, RvPoint fraction);
RvPoint rv_page_layout_to_page (const RvPageLayout *self, int page, RvPoint pixel);
RvBox rv_page_layout_locate (const RvPageLayout *self, RvPlace place);

/* @marks is an array of RvPlace. */
RvPageHit rv_page_layout_hit (const RvPageLayout *self, RvPoint pixel, GArray *marks);

G_END_DECLS
