/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"
#include "reader/rv-rendition.h"

G_BEGIN_DECLS

/* The images in a PNG, JPEG, TIFF, HEIF or WebP file. Pages count from 1. */

/* Counts the pages from the headers alone. Returns 0 if those are damaged, or exceed a limit on
 * pages or pixels. */
int rv_photos_count (GBytes *file, GError **error);

/* Adds image @number to @rendition as a page, turned as the file says. @file must outlive
 * @rendition. */
gboolean rv_photos_add_page (GBytes *file, int number, RvRendition *rendition, GError **error);

G_END_DECLS
