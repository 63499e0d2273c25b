/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

#include "document/rv-document-text.h"

G_BEGIN_DECLS

/* Whether a page with these @glyphs may have print that they lack. */
gboolean rv_page_ocr_is_needed (RvPdf *pdf, int number, GArray *glyphs);

/* What the page shows besides its visible @glyphs, ready for OCR. NULL if that is nothing. */
PIX *rv_page_ocr_prepare (RvPdf *pdf, int number, const RvPageText *page);

/* Adds the words in @image to @page, which it turns upright. */
gboolean rv_page_ocr_read (PIX *image, RvPageText *page, GError **error);

G_END_DECLS
