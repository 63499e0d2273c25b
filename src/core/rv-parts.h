/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Pages of a file that are one document. */
typedef struct
{
  int first_page; /* from 1 */
  int n_pages;
} RvPart;

/* Parses "1-2,3,4-" or "each" into an array of RvPart. The parts must cover each of the @n_pages
 * once, in order. */
GArray *rv_parts_parse (const char *text, int n_pages, GError **error);

G_END_DECLS
