/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

#include "document/rv-document-text.h"

G_BEGIN_DECLS

/* Tells how far a page's own text can stand for its print. */

typedef enum
{
  RV_TEXT_LAYER_SOUND,
  RV_TEXT_LAYER_MISSING, /* there is none, or only a scanner's stamp */
  RV_TEXT_LAYER_FOREIGN, /* another program's OCR has laid it over a scan */
  RV_TEXT_LAYER_GARBLED, /* its fonts map to other characters than they print */
} RvTextLayer;

/* @words are those of @page, and @images its boxes from rv_pdf_list_images(). */
RvTextLayer rv_text_layer_judge (RvPdf *pdf, int number, const RvPageText *page, GArray *words,
                                 GArray *images);

G_END_DECLS
