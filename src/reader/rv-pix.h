/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Before GLib, whose TRUE and FALSE they would define again. */
#include <allheaders.h>
#include <tesseract/capi.h>

#include <glib.h>

G_BEGIN_DECLS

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

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PIX, rv_pix_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BOXA, rv_boxa_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BOX, rv_pix_box_free)

G_END_DECLS
