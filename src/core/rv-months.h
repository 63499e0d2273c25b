/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-language.h"

G_BEGIN_DECLS

/* The month that @word names, from 1 to 12. 0 if it names none, or could be two. The full names of
 * every language count, but those of @languages come first. Most abbreviations count only in
 * @languages, or in any language if that set is empty. */
int rv_months_find (const char *word, RvLanguageSet languages);

G_END_DECLS
