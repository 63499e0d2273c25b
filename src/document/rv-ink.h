/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-pdf.h"

G_BEGIN_DECLS

/* Tells from the rendered page whether a person can see the characters of a PDF's text. */

#define RV_INK_ANY_LUMA (-1)

int rv_ink_luma (int red, int green, int blue);

/* A byte for each pixel of an ARGB32 image, row after row. */
GBytes *rv_ink_to_grey (cairo_surface_t *surface);

gboolean rv_ink_shows (const RvInk *self, const RvGlyph *glyph, int text_luma);

G_END_DECLS
