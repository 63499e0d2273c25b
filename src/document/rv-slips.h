/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-text.h"

G_BEGIN_DECLS

/* Compares a text with what OCR has read, one character after another. A slip is a letter in the
 * place of one that looks like it. No digit, and no word of one or two letters, is ever another. */
typedef struct _RvSlips RvSlips;

/* With @is_lenient, a few letters may also be lost, added or quite different. NULL if @text is too
 * short or too long to be told with a slip. */
RvSlips *rv_slips_new (const char *text, gboolean is_lenient);
void rv_slips_free (RvSlips *self);

/* Compares @c as the character at @position of the folded print, after those that were given for
 * the positions before. FALSE if the print can no longer be the text. */
gboolean rv_slips_read (RvSlips *self, int position, char c);

/* What it costs to take the first @length characters for the whole text, or -1 if too much. */
int rv_slips_get_cost (const RvSlips *self, int length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvSlips, rv_slips_free)

G_END_DECLS
