/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-spans.h"

G_BEGIN_DECLS

/* A PDF's text can differ from what it prints, so this reads the pixels of @span by OCR. @print
 * becomes NULL if OCR confirms the span's words. Otherwise it becomes what OCR read, which may be
 * empty. */
gboolean rv_print_ocr_check (RvPdf *pdf, const RvSpan *span, char **print, GError **error);

G_END_DECLS
