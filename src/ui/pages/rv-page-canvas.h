/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-cache.h"

G_BEGIN_DECLS

/* The scrollable part of RvPageView. It emits "moved" () whenever what is in sight changes. Points
 * are in the widget's pixels. */
#define RV_TYPE_PAGE_CANVAS (rv_page_canvas_get_type ())
G_DECLARE_FINAL_TYPE (RvPageCanvas, rv_page_canvas, RV, PAGE_CANVAS, GtkWidget)

/* @cache may be NULL. The pages are shown unrotated and from the top. The zoom, the marks and the
 * lit place are kept. */
void rv_page_canvas_set_cache (RvPageCanvas *self, RvPageCache *cache);
RvPageCache *rv_page_canvas_get_cache (RvPageCanvas *self);

/* Makes @cache render its first pages at the size at which this canvas would show them. */
void rv_page_canvas_prepare (RvPageCanvas *self, RvPageCache *cache);

void rv_page_canvas_set_marks (RvPageCanvas *self, const RvPlace *places, guint n_places);
void rv_page_canvas_light (RvPageCanvas *self, RvPlace place);
RvPlace rv_page_canvas_get_lit (RvPageCanvas *self);
RvPageHit rv_page_canvas_hit (RvPageCanvas *self, RvPoint point);

/* The first returns the box between two points, on the page of @start. The second draws such a box
 * as a rubber band, until it is given a place whose page is 0. */
RvPlace rv_page_canvas_span (RvPageCanvas *self, RvPoint start, RvPoint end);
void rv_page_canvas_set_band (RvPageCanvas *self, RvPlace place);

/* Returns the number of the current page, or 0 while there are no pages. */
int rv_page_canvas_get_page (RvPageCanvas *self);
void rv_page_canvas_go_to_page (RvPageCanvas *self, int page);

/* The point at @pivot does not move. If @pivot is NULL, the lit place does not move, or else the
 * middle of the view. */
void rv_page_canvas_zoom (RvPageCanvas *self, double factor, const RvPoint *pivot);
gboolean rv_page_canvas_can_zoom (RvPageCanvas *self, double factor);
void rv_page_canvas_fit_width (RvPageCanvas *self);
gboolean rv_page_canvas_is_fitted (RvPageCanvas *self);
void rv_page_canvas_rotate (RvPageCanvas *self);

G_END_DECLS
