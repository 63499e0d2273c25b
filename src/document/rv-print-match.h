/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-spans.h"

G_BEGIN_DECLS

/* How closely what OCR reads must match a text to confirm it. One digit never matches another,
 * except in prose. */
typedef enum
{
  RV_LIKENESS_SIMILAR, /* a letter may stand for a digit that looks like it, and the reverse */
  RV_LIKENESS_EXACT,
  RV_LIKENESS_PROSE, /* a few characters may differ */
} RvLikeness;

gboolean rv_print_matches (const char *print, const RvPiece *piece, RvLikeness likeness);

/* Tesseract is set up for Latin letters, and makes anything of the others. */
gboolean rv_print_is_foreign_letter (gunichar c);

G_END_DECLS
