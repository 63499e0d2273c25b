/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What is left out when two texts are compared. Case and white space always are. */
typedef enum
{
  RV_FOLD_SPACE,
  RV_FOLD_PUNCTUATION,
  RV_FOLD_ACCENTS, /* and punctuation */
} RvFold;

/* Regular expressions for a character of a script that needs no space before a figure or a foreign
 * word, such as Japanese, and for a letter of any other script. */
#define RV_TEXT_UNSPACED_SCRIPTS "\\p{Han}\\p{Hiragana}\\p{Katakana}ー\\p{Hangul}\\p{Thai}"
#define RV_TEXT_UNSPACED "[" RV_TEXT_UNSPACED_SCRIPTS "]"
#define RV_TEXT_SPACED_LETTER "[^\\P{L}" RV_TEXT_UNSPACED_SCRIPTS "]"

gunichar rv_text_plain_char (gunichar c);
char *rv_text_plain (const char *text);
char *rv_text_tidy (const char *text);
void rv_text_fold_char (GString *folded, gunichar c, RvFold fold);
char *rv_text_fold (const char *text, RvFold fold);

/* Whether the texts are equal under RV_FOLD_SPACE. NULL counts as an empty text. */
gboolean rv_text_are_alike (const char *a, const char *b);
gunichar rv_text_char_before (const char *text, int offset);
gboolean rv_text_is_unspaced_letter (gunichar c);
gboolean rv_text_is_boundary (const char *text, int offset);
int rv_text_count_digits (const char *text, int start, int end);
gboolean rv_text_is_respelling (const char *a, const char *b);
/* Whether OCR takes one of these characters of a folded text for the other. No two digits are. */
gboolean rv_text_look_alike (char a, char b);
gboolean rv_text_is_blank (const char *text);
char *rv_text_shorten (const char *text, int max_chars);
void rv_text_replace (char **location, const char *text);
GRegex *rv_text_regex (GRegex **cache, const char *pattern);

G_END_DECLS
