/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

#include "pages/rv-reading.h"

G_BEGIN_DECLS

/* Whether a page with these @glyphs may have print that they lack. */
gboolean rv_recognition_is_needed (RvPdf *pdf, int number, GArray *glyphs);

/* What the page shows besides its visible @glyphs, ready for OCR. NULL if that is nothing. */
PIX *rv_recognition_prepare (RvPdf *pdf, int number, const RvPageReading *page);

/* Adds the words in @image to @page, which it turns upright. */
gboolean rv_recognition_read (PIX *image, RvPageReading *page, GError **error);

G_END_DECLS
