/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/tesseract/rv-tesseract.h"

G_BEGIN_DECLS

/* Reads each of @words (of RvTesseractWord) that has a digit once more, cut out of @page at another
 * size. A word keeps its confidence only if the results agree. If two further attempts agree with
 * each other, they replace the first. */
gboolean rv_digit_check_run (GArray *words, PIX *page, GError **error);

G_END_DECLS
