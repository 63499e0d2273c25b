/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* These come before GLib, since they would otherwise redefine its TRUE and FALSE. */
#include <allheaders.h>
#include <tesseract/capi.h>

#include <glib.h>

G_BEGIN_DECLS

/* Includes Leptonica and Tesseract, and adds g_autoptr() support for their types. */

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
