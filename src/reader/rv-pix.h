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

/* The pixels of a grey image, for sampling millions of times. */
typedef struct
{
  const l_uint32 *data;
  int words_per_row;
  int last_x;
  int last_y;
} RvShades;

static inline RvShades
rv_shades_of (PIX *pix)
{
  return (RvShades){ pixGetData (pix), pixGetWpl (pix), pixGetWidth (pix) - 1,
                     pixGetHeight (pix) - 1 };
}

/* The shade at a point between the pixels, or at the nearest edge. */
static inline float
rv_shades_sample (const RvShades *self, double x, double y)
{
  float across = (float) CLAMP (x - 0.5, 0, self->last_x);
  float down = (float) CLAMP (y - 0.5, 0, self->last_y);
  int left = (int) across;
  int top = (int) down;
  int right = MIN (left + 1, self->last_x);
  const l_uint32 *upper = self->data + (gsize) top * self->words_per_row;
  const l_uint32 *lower = top < self->last_y ? upper + self->words_per_row : upper;

  across -= (float) left;
  down -= (float) top;
  return ((1 - across) * GET_DATA_BYTE (upper, left) + across * GET_DATA_BYTE (upper, right)) *
             (1 - down) +
         ((1 - across) * GET_DATA_BYTE (lower, left) + across * GET_DATA_BYTE (lower, right)) *
             down;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PIXA, rv_pixa_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PTA, rv_pta_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NUMA, rv_numa_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PIX, rv_pix_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BOXA, rv_boxa_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BOX, rv_pix_box_free)

G_END_DECLS
