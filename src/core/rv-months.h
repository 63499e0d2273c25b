/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The month that @word names in any language with a pack, from 1 to 12. 0 if it names none, or
 * could be two. */
int rv_months_find (const char *word);

G_END_DECLS
