/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The orientation that the EXIF data of a JPEG, PNG or WebP file states, from 1 to 8. It is 1,
 * upright, if there is none, and for the other kinds of image, whose libraries turn them. */
int rv_exif_read_orientation (GBytes *file);

G_END_DECLS
