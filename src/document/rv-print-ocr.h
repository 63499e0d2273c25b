/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-print-match.h"

G_BEGIN_DECLS

/* A PDF's text can differ from what it prints, and so can what OCR made of a scan. So this reads
 * the pixels of @span with an engine that has not read them yet. @print becomes NULL if that
 * confirms the span's words. Otherwise it becomes what OCR read, which may be empty. */
gboolean rv_print_ocr_check (RvPdf *pdf, const RvSpan *span, RvLikeness likeness, char **print,
                             GError **error);

G_END_DECLS
