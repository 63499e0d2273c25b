/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/neural/rv-line-recognition.h"

G_BEGIN_DECLS

/* Appends an RvGlyph with a level box for each of @characters, which were read from @line. */
void rv_line_glyphs_add (GArray *glyphs, const RvTextLine *line, GArray *characters,
                         const RvWarp *warp);

G_END_DECLS
