/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-pdf.h"

G_BEGIN_DECLS

/* Removes the characters of slanted watermarks and stamps from a page's @glyphs. */
void rv_slanted_text_remove (GArray *glyphs);

G_END_DECLS
