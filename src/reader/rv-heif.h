/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

G_BEGIN_DECLS

/* The primary image of a HEIC or AVIF file, through libheif. */

/* Reads only the headers. */
gboolean rv_heif_read_size (GBytes *file, int *width, int *height);

/* The image is cropped, turned and mirrored as the file says, which outranks its EXIF data. Returns
 * NULL if it is damaged, or if libheif has no decoder for it. */
PIX *rv_heif_load (GBytes *file);

G_END_DECLS
