/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-place.h"

#include <cairo.h>

G_BEGIN_DECLS

#define RV_PDF_MAX_PAGES 2000

/* An open PDF, for one thread at a time. Pages count from 1. */
typedef struct _RvPdf RvPdf;

/* A character of a page, with its box in points from the top left of the page as displayed. */
typedef struct
{
  gunichar c;
  RvBox box;
  gboolean visible;
} RvGlyph;

RvPdf *rv_pdf_open (GBytes *bytes, GError **error);
void rv_pdf_free (RvPdf *self);
int rv_pdf_get_n_pages (RvPdf *self);
void rv_pdf_get_page_size (RvPdf *self, int number, double *width, double *height);

/* An opaque ARGB32 image. @scale is in pixels a point, and is lowered for a huge result. */
cairo_surface_t *rv_pdf_render (RvPdf *self, int number, double scale);
GBytes *rv_pdf_render_png (RvPdf *self, int number, int longest_side);

GArray *rv_pdf_read_glyphs (RvPdf *self, int number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvPdf, rv_pdf_free)

G_END_DECLS
