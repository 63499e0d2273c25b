/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A language pack: the words of one language, from a file in data/languages. Its lists have dotted
 * keys such as "titles.clear.invoice", which docs/languages.md describes.
 *
 * The packs are read when first needed. They never change or go away, so threads share them, and
 * the caller frees nothing that these functions return. */
typedef struct
{
  const char *code;  /* the name of its file, which is also its locale in ICU */
  GHashTable *lists; /* a GStrv by key */
} RvLanguage;

/* A bit for each pack, by its index in rv_languages_list(). */
typedef guint64 RvLanguageSet;

/* Of RvLanguage, sorted by code. */
const GPtrArray *rv_languages_list (void);

/* Empty if the pack has no such list. */
GStrv rv_language_get_words (const RvLanguage *self, const char *key);

/* Those of @languages whose pack sets the flag @key. */
RvLanguageSet rv_languages_filter (RvLanguageSet languages, const char *key);

/* The lists of all packs under @key, one after the other, and each entry once. */
GStrv rv_languages_get_words (const char *key);

/* As rv_text_regex(). Each {{KEY}} in @pattern matches any entry of rv_languages_get_words(), which
 * are regular expressions themselves. */
GRegex *rv_languages_regex (GRegex **cache, const char *pattern);

G_END_DECLS
