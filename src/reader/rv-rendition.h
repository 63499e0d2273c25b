/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-pdf.h"

G_BEGIN_DECLS

/* A PDF that is being written, to be shown in place of a file that cannot be shown as it is. */
typedef struct _RvRendition RvRendition;

RvRendition *rv_rendition_new (void);
void rv_rendition_free (RvRendition *self);

/* @image is stretched over a page of this many points, which is then turned clockwise. */
void rv_rendition_add_image (RvRendition *self, cairo_surface_t *image, double width,
                             double height);
void rv_rendition_add_turned_image (RvRendition *self, cairo_surface_t *image, double width,
                                    double height, int turns);
void rv_rendition_add_page (RvRendition *self, RvPdf *pdf, int number, int turns);
GBytes *rv_rendition_finish (RvRendition *self, GError **error);

/* Turns a page of this size clockwise, and keeps its top left corner at the origin. */
cairo_matrix_t rv_rendition_get_turn (double width, double height, int turns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvRendition, rv_rendition_free)

G_END_DECLS
