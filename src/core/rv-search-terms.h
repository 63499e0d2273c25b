/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* How a catalog's cells and a query are taken apart and compared. Nothing here does I/O. */

#define RV_SEARCH_TERM_MAX_CHARACTERS 64

/* A code, such as an IBAN, is one term however it is spaced, and starts with this mark. */
#define RV_SEARCH_TERM_CODE_MARK '$'

typedef struct
{
  char *whole; /* the text without case, accents, spacing and punctuation */
  /* Folded likewise. Legal forms are left out, unless there are no other words. */
  GPtrArray *words;
} RvSearchTerms;

RvSearchTerms *rv_search_terms_new (const char *text);
void rv_search_terms_free (RvSearchTerms *self);

/* A key is one token that stands for a whole cell, and starts with a mark that no word has. */
#define RV_SEARCH_TERM_KEY_MARK '#'

char *rv_search_terms_make_key (const char *folded);
char *rv_search_terms_make_key_of_words (GPtrArray *words, gboolean in_any_order);

/* From this likeness up, two names differ only by a typo or two, word order or legal form. */
#define RV_CATALOG_SAME_NAME 0.85

/* From 0 to 1. */
double rv_search_terms_compare_words (const char *sought, const char *word);

/* Returns how similar the best of a row's @cells is to @query, from 0 to 1, and sets @best to that
 * cell's index. */
double rv_search_terms_compare (const RvSearchTerms *query, GPtrArray *cells, guint *best);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvSearchTerms, rv_search_terms_free)

G_END_DECLS
