/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/tesseract/rv-tesseract.h"

G_BEGIN_DECLS

/* Appends to @glyphs the characters of @words (of RvTesseractWord), with the boxes that a PDF would
 * give them: as high as their type, not as their ink. */
void rv_word_glyphs_add (GArray *glyphs, GArray *words);

G_END_DECLS
