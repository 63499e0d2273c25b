/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-language.h"
#include "document/rv-layout.h"

G_BEGIN_DECLS

/* The languages of a document: the fewest packs that account for the labels and common words on its
 * first page or two. English is among them as soon as one word needs it, and if nothing is known.
 */
RvLanguageSet rv_language_choice_make (const RvLayout *layout);

/* English, with the usage of each country that writes it. */
RvLanguageSet rv_language_choice_get_english (void);

G_END_DECLS
