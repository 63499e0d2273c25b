/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

#include "document/rv-document-text.h"

G_BEGIN_DECLS

/* Whether the page may have print that is missing from @glyphs, its own text. */
gboolean rv_page_ocr_is_needed (RvPdf *pdf, int number, GArray *glyphs);

/* Returns an image for OCR of what the page shows besides its visible glyphs, or NULL if that is
 * nothing. */
PIX *rv_page_ocr_prepare (RvPdf *pdf, int number, const RvPageText *page);

/* Adds the words in @image to @page, which it turns upright. */
gboolean rv_page_ocr_read (PIX *image, RvPageText *page, GError **error);

/* Hides the words that OCR has read although they are struck out, since it takes the line for a
 * rule. */
void rv_page_ocr_mark_strikes (RvPdf *pdf, int number, RvPageText *page);

G_END_DECLS
