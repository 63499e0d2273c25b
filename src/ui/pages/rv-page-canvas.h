/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-cache.h"

G_BEGIN_DECLS

/* The scrollable part of RvPageView. Signal "moved" () tells of any change to what is in sight.
 * Points are in the widget's pixels. */
#define RV_TYPE_PAGE_CANVAS (rv_page_canvas_get_type ())
G_DECLARE_FINAL_TYPE (RvPageCanvas, rv_page_canvas, RV, PAGE_CANVAS, GtkWidget)

/* @cache may be NULL. The pages start upright and from the top; the zoom and the places stay. */
void rv_page_canvas_set_cache (RvPageCanvas *self, RvPageCache *cache);
RvPageCache *rv_page_canvas_get_cache (RvPageCanvas *self);

/* Has @cache render its first pages as this canvas would show them. */
void rv_page_canvas_prepare (RvPageCanvas *self, RvPageCache *cache);

void rv_page_canvas_set_marks (RvPageCanvas *self, const RvPlace *places, guint n_places);
void rv_page_canvas_light (RvPageCanvas *self, RvPlace place);
RvPlace rv_page_canvas_get_lit (RvPageCanvas *self);
RvPageHit rv_page_canvas_hit (RvPageCanvas *self, RvPoint point);

/* The box between two points, on the page of the first. It is drawn until it is set to nowhere. */
RvPlace rv_page_canvas_span (RvPageCanvas *self, RvPoint start, RvPoint end);
void rv_page_canvas_set_band (RvPageCanvas *self, RvPlace place);

/* 0 while there are no pages. */
int rv_page_canvas_get_page (RvPageCanvas *self);
void rv_page_canvas_go_to_page (RvPageCanvas *self, int page);

/* What is at @pivot stays there; with none, the lit place or else the middle does. */
void rv_page_canvas_zoom (RvPageCanvas *self, double factor, const RvPoint *pivot);
gboolean rv_page_canvas_can_zoom (RvPageCanvas *self, double factor);
void rv_page_canvas_fit_width (RvPageCanvas *self);
gboolean rv_page_canvas_is_fitted (RvPageCanvas *self);
void rv_page_canvas_rotate (RvPageCanvas *self);

G_END_DECLS
