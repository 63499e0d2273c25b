/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* These come before GLib, since they would otherwise redefine its TRUE and FALSE. */
#include <allheaders.h>
#include <tesseract/capi.h>

#include "document/rv-pdf.h"

G_BEGIN_DECLS

/* Includes Leptonica and Tesseract, adds g_autoptr() support for their types, and has what
 * both OCR engines do with grey images. */

static inline void
rv_pix_free (PIX *pix)
{
  pixDestroy (&pix);
}

static inline void
rv_pix_replace (PIX **location, PIX *pix)
{
  pixDestroy (location);
  *location = pix;
}

static inline void
rv_boxa_free (BOXA *boxes)
{
  boxaDestroy (&boxes);
}

static inline void
rv_pix_box_free (BOX *box)
{
  boxDestroy (&box);
}

static inline void
rv_pixa_free (PIXA *images)
{
  pixaDestroy (&images);
}

static inline void
rv_pta_free (PTA *points)
{
  ptaDestroy (&points);
}

static inline void
rv_numa_free (NUMA *numbers)
{
  numaDestroy (&numbers);
}

static inline l_uint32 *
rv_pix_get_row (PIX *pix, int y)
{
  return pixGetData (pix) + (gsize) y * pixGetWpl (pix);
}

/* Takes a byte for each pixel. Nullable. */
PIX *rv_pix_from_grey (GBytes *grey, int width, int height);

/* Renders @area of a page in grey, at @scale pixels a point. Nullable. */
PIX *rv_pix_render (RvPdf *pdf, int number, RvBox area, double scale);

/* Paints over the visible @glyphs in such an image. */
void rv_pix_erase_glyphs (PIX *self, RvBox area, double scale, GArray *glyphs);

/* A quick test, to skip blank images. */
gboolean rv_pix_has_contrast (PIX *self);

/* The shade of a grey image at any point. Outside the image it is that of the nearest edge. */
float rv_pix_sample (PIX *self, double x, double y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PIXA, rv_pixa_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PTA, rv_pta_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NUMA, rv_numa_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PIX, rv_pix_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BOXA, rv_boxa_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BOX, rv_pix_box_free)

G_END_DECLS
