/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-ink.h"

G_BEGIN_DECLS

/* Finds the words among @glyphs that a level line strikes out, and makes them invisible. It looks
 * at the rendered page, so the line may be a drawing, an annotation or a part of a scan. */
void rv_strikes_mark (const RvInk *ink, GArray *glyphs);

G_END_DECLS
