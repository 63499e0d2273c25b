/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>
#include <glib.h>

G_BEGIN_DECLS

/* Takes @image. */
GBytes *rv_test_encode_png (cairo_surface_t *image);

/* What a scanner makes of the pages of a PDF that lie turned clockwise by @degrees. */

cairo_surface_t *rv_test_scan_page (GBytes *pdf, int number, int dpi, double degrees);
GBytes *rv_test_scan_to_png (GBytes *pdf, int dpi, double degrees);

/* A PDF of images. The pages in the mask @kept, from bit 0, stay text. */
GBytes *rv_test_scan_to_pdf (GBytes *pdf, int dpi, double degrees, guint kept);

/* The top of the first page as a phone sees it from below: on a dark table, curled, and half in
 * shadow. A PNG of @width pixels. */
GBytes *rv_test_scan_to_photo (GBytes *pdf, int width);

/* Whether the page reader has its neural engine. The second marks the test as skipped if not. */
gboolean rv_test_has_neural_engine (void);
gboolean rv_test_needs_neural_engine (void);

G_END_DECLS
