/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/neural/rv-line-recognition.h"

G_BEGIN_DECLS

/* Appends an RvGlyph for each of @characters, which were read from @line. The model tells only
 * where their middles are, so this works out their words and their level boxes. */
void rv_line_glyphs_add (GArray *glyphs, const RvTextLine *line, GArray *characters,
                         const RvWarp *warp);

G_END_DECLS
