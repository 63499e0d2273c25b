/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-ocr-engine.h"

G_BEGIN_DECLS

/* The neural engine knows Latin, Chinese and Japanese script, and is unsure of what it makes of any
 * other. Tesseract reads those, given their language data. */

/* Whether @read leaves so much in doubt that Tesseract should try. */
gboolean rv_other_scripts_are_possible (const RvOcrPage *read);

/* Whether many of the @glyphs that a reader has found are in such a script. */
gboolean rv_other_scripts_are_found (GArray *glyphs);

G_END_DECLS
