/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-cache.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The pages of a PDF, one under another, with places marked on them.
 *
 * Actions: pages.zoom-in, pages.zoom-out, pages.fit-width, pages.rotate, pages.thumbnails.
 *
 * Signal "clicked" (int page, double x, double y, int mark): the point is in fractions of the page,
 * like a place, and @mark is the index of the mark under it, or -1.
 * Signal "boxed" (const RvPlace *place): the user has dragged a box.
 * Signal "rendered" (): there is a new picture, or another PDF. */
#define RV_TYPE_PAGE_VIEW (rv_page_view_get_type ())
G_DECLARE_FINAL_TYPE (RvPageView, rv_page_view, RV, PAGE_VIEW, AdwBin)

GtkWidget *rv_page_view_new (void);

/* @bytes may be NULL. Setting another PDF drops the marks, the lit place and the rotation; those
 * set afterwards apply as soon as it has opened. Setting the same GBytes again does nothing. */
void rv_page_view_set_pdf (RvPageView *self, GBytes *bytes);

/* Opens @bytes and renders its first pages ahead of a call to rv_page_view_set_pdf() with the same
 * GBytes. */
void rv_page_view_preload (RvPageView *self, GBytes *bytes);

/* NULL until a PDF has opened. */
RvPageCache *rv_page_view_get_cache (RvPageView *self);

/* Shows why there is no PDF. */
void rv_page_view_set_error (RvPageView *self, const char *message);

/* Marks are drawn faintly. A place whose page is 0 keeps its index and is not drawn. */
void rv_page_view_set_marks (RvPageView *self, const RvPlace *places, guint n_places);

/* Highlights one place and scrolls it into view. A place whose page is 0 removes the highlight. */
void rv_page_view_light (RvPageView *self, RvPlace place);
RvPlace rv_page_view_get_lit (RvPageView *self);

void rv_page_view_go_to_page (RvPageView *self, int page);
void rv_page_view_zoom_in (RvPageView *self);
void rv_page_view_zoom_out (RvPageView *self);
void rv_page_view_fit_width (RvPageView *self);
void rv_page_view_rotate (RvPageView *self);

/* Whether every page in sight is painted at its full sharpness, or an error is shown. */
gboolean rv_page_view_is_settled (RvPageView *self);

G_END_DECLS
