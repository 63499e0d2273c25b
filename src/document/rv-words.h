/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-pdf.h"

G_BEGIN_DECLS

/* Characters that touch, all visible or all hidden. */
typedef struct
{
  guint first; /* among the page's glyphs */
  guint n_glyphs;
  int turns; /* quarter turns clockwise from reading left to right */
  RvBox box; /* turned upright */
  gboolean visible;
  gboolean spaced;      /* the text has a space before it */
  gboolean overprinted; /* a different word shares its place */
} RvWord;

GArray *rv_words_build (GArray *glyphs);

/* The turns at which most of the visible @words run. */
int rv_words_find_usual_turns (GArray *words);

RvBox rv_box_turn (RvBox self, int turns);

/* The box around what @matrix makes of @self. */
RvBox rv_box_transform (RvBox self, const cairo_matrix_t *matrix);

G_END_DECLS
