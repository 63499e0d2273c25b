/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Text that runs from right to left, such as Arabic and Hebrew. */

/* Poppler reverses such text and puts direction marks around it, but lists the boxes of its
 * characters from left to right, and none for the marks. The second function returns @text in the
 * order of the boxes. */
gboolean rv_direction_is_marked (const char *text);
char *rv_direction_order_as_printed (const char *text);

/* Turns the right-to-left words among @chars, which are in the order of print, into the order in
 * which they are read. Each element of @chars starts with its gunichar. */
void rv_direction_order_as_read (GArray *chars);

G_END_DECLS
