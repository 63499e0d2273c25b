/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-text.h"

#include <string.h>

#define MAX_RESPELLING_LENGTH 256

/* The ASCII form of the many spaces, dashes, quotes and digits; 0 for what does not print. */
gunichar
rv_text_plain_char (gunichar c)
{
  if (c > ' ' && c <= '~')
    return c;
  if (g_unichar_isdigit (c))
    return '0' + g_unichar_digit_value (c);
  if (c == 0x66b || c == 0x66c) /* the Arabic marks for decimals and for thousands */
    return c == 0x66b ? '.' : ',';
  if (g_unichar_isspace (c))
    return ' ';
  if (c == 0x2212 || c == 0xad || g_unichar_type (c) == G_UNICODE_DASH_PUNCTUATION)
    return '-';
  if (c == 0x2018 || c == 0x2019 || c == 0x2bc || c == 0xb4)
    return '\'';
  if (c >= 0x201c && c <= 0x201e)
    return '"';
  if (c >= 0xff01 && c <= 0xff5e) /* full width */
    return c - 0xfee0;
  if (c == 0xffe5) /* the yen sign in full width */
    return 0xa5;
  if (g_unichar_iscntrl (c) || g_unichar_type (c) == G_UNICODE_FORMAT)
    return 0;
  return c;
}

static char *
collapse (const char *text, gboolean keep_typography)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *result = g_string_new (NULL);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = rv_text_plain_char (g_utf8_get_char (p));

      if (c == 0 || (c == ' ' && result->len > 0 && result->str[result->len - 1] == ' '))
        continue;
      g_string_append_unichar (result, keep_typography && c != ' ' ? g_utf8_get_char (p) : c);
    }
  return g_strstrip (g_string_free (result, FALSE));
}

/* Returns @text with plain spaces, dashes, quotes and digits, which is the form that the scanners
 * read. */
char *
rv_text_plain (const char *text)
{
  return collapse (text, FALSE);
}

/* One line with single spaces. */
char *
rv_text_tidy (const char *text)
{
  return collapse (text, TRUE);
}

void
rv_text_fold_char (GString *folded, gunichar c, RvFold fold)
{
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
  gsize n_parts;

  /* Nearly all characters are these, which need no tables. */
  if (c < 0x80 && g_ascii_isalnum (c))
    {
      g_string_append_c (folded, g_ascii_tolower ((char) c));
      return;
    }

  n_parts = g_unichar_fully_decompose (rv_text_plain_char (c), TRUE, parts, G_N_ELEMENTS (parts));
  for (gsize i = 0; i < n_parts; i++)
    {
      gunichar part = g_unichar_tolower (parts[i]);
      gboolean kept = g_unichar_ismark (part)
                          ? fold != RV_FOLD_ACCENTS
                          : g_unichar_isalnum (part) || (fold == RV_FOLD_SPACE && part > ' ');

      if (part == 0xdf)
        g_string_append (folded, "ss");
      else if (kept)
        g_string_append_unichar (folded, part);
    }
}

char *
rv_text_fold (const char *text, RvFold fold)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *folded = g_string_new (NULL);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    rv_text_fold_char (folded, g_utf8_get_char (p), fold);
  return g_string_free (folded, FALSE);
}

gunichar
rv_text_char_before (const char *text, int offset)
{
  return offset > 0 ? g_utf8_get_char (g_utf8_prev_char (text + offset)) : 0;
}

/* Whether @c is a letter of RV_TEXT_UNSPACED_SCRIPTS. */
gboolean
rv_text_is_unspaced_letter (gunichar c)
{
  return c > 0x7ff && g_unichar_isalpha (c) &&
         (g_unichar_iswide (c) || g_unichar_get_script (c) == G_UNICODE_SCRIPT_KATAKANA ||
          g_unichar_get_script (c) == G_UNICODE_SCRIPT_THAI);
}

static gboolean
can_be_in_one_word (gunichar a, gunichar b)
{
  return g_unichar_isalnum (a) && g_unichar_isalnum (b) &&
         rv_text_is_unspaced_letter (a) == rv_text_is_unspaced_letter (b);
}

static gboolean
joins (gunichar before, gunichar c, gunichar after)
{
  if (!can_be_in_one_word (before, after))
    return FALSE;
  return c == '-' || c == '/' || c == '_' || ((c == '.' || c == ',') && g_unichar_isdigit (before));
}

/* Whether a word may start or end at @offset. R-1001 and 12.5 are one word. No.5 is two, and
 * so is 合計100. */
gboolean
rv_text_is_boundary (const char *text, int offset)
{
  gunichar before = rv_text_char_before (text, offset);
  gunichar after = g_utf8_get_char (text + offset);

  if (before == 0 || after == 0)
    return TRUE;
  if (g_unichar_ismark (after) || can_be_in_one_word (before, after))
    return FALSE;
  return !joins (before, after, g_utf8_get_char (g_utf8_next_char (text + offset))) &&
         !(before < 0x80 && joins (rv_text_char_before (text, offset - 1), before, after));
}

int
rv_text_count_digits (const char *text, int start, int end)
{
  int count = 0;

  for (int i = start; i < end; i++)
    count += g_ascii_isdigit (text[i]);
  return count;
}

static gsize
edit_distance (const char *a, const char *b)
{
  gsize row[MAX_RESPELLING_LENGTH + 1];
  gsize length = strlen (b);

  for (gsize j = 0; j <= length; j++)
    row[j] = j;
  for (gsize i = 0; a[i] != '\0'; i++)
    {
      gsize diagonal = row[0]++;

      for (gsize j = 1; j <= length; j++)
        {
          gsize cost = MIN (diagonal + (a[i] != b[j - 1]), MIN (row[j], row[j - 1]) + 1);

          diagonal = row[j];
          row[j] = cost;
        }
    }
  return row[length];
}

/* Whether one could be a misreading of the other: one character in six differs, at most. */
gboolean
rv_text_is_respelling (const char *a, const char *b)
{
  g_autofree char *left = rv_text_fold (a, RV_FOLD_ACCENTS);
  g_autofree char *right = rv_text_fold (b, RV_FOLD_ACCENTS);
  gsize longer = MAX (strlen (left), strlen (right));
  gsize shorter = MIN (strlen (left), strlen (right));
  gsize allowed = CLAMP (longer / 6, 1, 3);

  return shorter >= 2 && longer <= MAX_RESPELLING_LENGTH && longer - shorter <= allowed &&
         edit_distance (left, right) <= allowed;
}

gboolean
rv_text_look_alike (char a, char b)
{
  static const char *const groups[] = { "aeoc", "o0d", "il1", "ilt", "ij", "tf", "nmh",
                                        "uv",   "vy",  "s5",  "b8",  "cg", "z2" };

  for (gsize i = 0; a != '\0' && b != '\0' && i < G_N_ELEMENTS (groups); i++)
    if (strchr (groups[i], a) != NULL && strchr (groups[i], b) != NULL)
      return TRUE;
  return FALSE;
}

gboolean
rv_text_is_blank (const char *text)
{
  for (const char *p = text; p != NULL && *p != '\0'; p = g_utf8_next_char (p))
    if (rv_text_plain_char (g_utf8_get_char (p)) > ' ')
      return FALSE;
  return TRUE;
}

char *
rv_text_shorten (const char *text, int max_chars)
{
  g_autofree char *start = NULL;

  if (g_utf8_strlen (text, -1) <= max_chars)
    return g_strdup (text);
  start = g_utf8_substring (text, 0, max_chars);
  return g_strconcat (start, "…", NULL);
}

void
rv_text_replace (char **location, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*location);
  *location = copy;
}

/* Machine code matches several times faster. But it has a small stack, and GLib 2.74 reports
 * running out of that as no match, so a pattern that can repeat a group without end does without.
 */
static GRegexCompileFlags
choose_flags (const char *pattern)
{
  return strstr (pattern, ")*") == NULL && strstr (pattern, ")+") == NULL ? G_REGEX_OPTIMIZE
                                                                          : G_REGEX_DEFAULT;
}

/* Compiles a constant pattern on first use. */
GRegex *
rv_text_regex (GRegex **cache, const char *pattern)
{
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  if (*cache == NULL)
    *cache = g_regex_new (pattern, choose_flags (pattern), G_REGEX_MATCH_DEFAULT, NULL);
  g_assert (*cache != NULL);
  return *cache;
}

gboolean
rv_text_are_alike (const char *a, const char *b)
{
  g_autofree char *left = rv_text_fold (a != NULL ? a : "", RV_FOLD_SPACE);
  g_autofree char *right = rv_text_fold (b != NULL ? b : "", RV_FOLD_SPACE);

  return g_str_equal (left, right);
}
