/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

#include "core/rv-place.h"

G_BEGIN_DECLS

/* Tesseract, on cleaned images. Each of its engines is loaded when it is first needed. */

typedef struct
{
  char *text;
  RvBox box; /* of its ink, in pixels */
  int confidence;
  gboolean starts_line;
} RvTesseractWord;

/* Of RvTesseractWord, line by line. */
GArray *rv_tesseract_read_page (PIX *page, GError **error);

/* With @any_language it is slower, and knows the accents of every language. */
char *rv_tesseract_read_line (PIX *line, gboolean any_language, int *confidence, GError **error);

/* Whether it reads with any language besides the usual ones, which are all in Latin script. */
gboolean rv_tesseract_has_other_languages (void);

/* The quarter turns clockwise that seem to set the page upright. */
int rv_tesseract_guess_turns (PIX *page);

G_END_DECLS
