/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

G_BEGIN_DECLS

/* Prepares grey images for OCR. Those of a page have about 300 dpi. */

/* Black print on white paper, whatever the lighting and the shading of table cells. */
PIX *rv_image_cleaning_whiten (PIX *page);

/* These take a whitened image. */
gboolean rv_image_cleaning_has_print (PIX *page);

/* Returns the angle of the lines of print, in radians clockwise from the horizontal. */
double rv_image_cleaning_find_skew (PIX *page);

/* Paints over the straight lines that are at least this many pixels long. */
void rv_image_cleaning_remove_rules (PIX *image, int min_width, int min_height);

/* Cleans an image of one line of print, which fills most of the image's height. */
PIX *rv_image_cleaning_prepare_line (PIX *line);

/* The usual height of the letters in pixels, or 0. */
int rv_image_cleaning_measure_letters (PIX *page);

G_END_DECLS
