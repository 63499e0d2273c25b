/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-normalize.h"

G_BEGIN_DECLS

/* Whether @text mentions @value, of @type, in any spelling. It uses the scanners that read pages,
 * tries every reading of an ambiguous spelling, and ignores the sign. @value may be NULL. */
gboolean rv_text_mentions (const char *text, RvType type, const char *value);

/* Like rv_text_mentions(), with two differences. A number that could as well be a small count or a
 * year does not match. The serial part of an identifier, such as the 1042 of HT-1042, does. */
gboolean rv_text_identifies (const char *text, RvType type, const char *value);

G_END_DECLS
