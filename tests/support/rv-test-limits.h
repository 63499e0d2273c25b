/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A file that is past one of the page reader's limits, and a part of the message that says so. */
typedef struct
{
  GBytes *(*make) (void);
  const char *message;
} RvTestExcess;

/* Ends with an empty one. */
extern const RvTestExcess rv_test_excesses[];

/* The second of its two pages takes years to draw. */
GBytes *rv_test_make_endless_pdf (void);

/* Its page takes gigabytes to draw. */
GBytes *rv_test_make_greedy_pdf (void);

/* Of grey pages, which all have these pixels. They may be fewer than the size claims. */
GBytes *rv_test_make_tiff (int n_pages, int width, int height, int orientation, GBytes *pixels);

G_END_DECLS
