/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-normalize.h"

G_BEGIN_DECLS

/* Whether prose has @value, of @type, in any spelling: it is read by the scanners that read pages,
 * with every reading of an ambiguous spelling, and whatever the sign. @value may be NULL. */
gboolean rv_text_mentions (const char *text, RvType type, const char *value);

/* The same, but what could as well be a small count or a year is not taken for it, and the serial
 * part of a number such as HT-1042 is. */
gboolean rv_text_identifies (const char *text, RvType type, const char *value);

G_END_DECLS
