/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-class.h"
#include "core/rv-language.h"

G_BEGIN_DECLS

/* The words by which one document is read: the lists of its class, without the entries of the packs
 * of other languages. What a user added to a list applies in every language. */
typedef struct _RvWording RvWording;

/* @klass must outlive it. */
RvWording *rv_wording_new (const RvClass *klass, RvLanguageSet languages);
void rv_wording_free (RvWording *self);

const RvClass *rv_wording_get_class (const RvWording *self);

/* What applies of @list, which is one of the class's own. Any other list is returned as it is. */
GStrv rv_wording_narrow (const RvWording *self, GStrv list);

/* As rv_languages_get_words(), from the document's languages. */
GStrv rv_wording_get_words (const RvWording *self, const char *key);

G_END_DECLS
