/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-text-layer.h"

G_BEGIN_DECLS

/* Reads a page whose own text is not sound by OCR, and turns it upright. If that finds no print,
 * the page stays as it is. */
gboolean rv_page_ocr_read (RvPdf *pdf, int number, RvTextLayer layer, RvPageText *page,
                           GError **error);

G_END_DECLS
