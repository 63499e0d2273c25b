/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-pdf.h"

G_BEGIN_DECLS

/* Marks the characters of slanted watermarks and stamps among a page's @glyphs as not visible, so
 * that they show no value and break no line. */
void rv_slanted_text_hide (GArray *glyphs);

G_END_DECLS
