/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-ocr.h"

G_BEGIN_DECLS

/* Appends to @glyphs the characters of @words (of RvOcrWord), with the boxes that a PDF would give
 * them: as high as their type, not as their ink. @scale is in pixels a point. */
void rv_ocr_glyphs_add_words (GArray *glyphs, GArray *words, double scale);

G_END_DECLS
