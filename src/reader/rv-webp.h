/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

G_BEGIN_DECLS

/* The image of a WebP file, through libwebp. */

/* Reads only the headers. */
gboolean rv_webp_read_size (GBytes *file, int *width, int *height);

/* Returns NULL if the file is damaged or is an animation. */
PIX *rv_webp_load (GBytes *file);

G_END_DECLS
