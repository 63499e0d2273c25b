/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-mention.h"

#include "core/rv-text.h"

static gboolean
is_reading (RvType type, const char *reading, const char *value)
{
  g_autofree char *number =
      reading != NULL && rv_type_is_numeric (type) ? rv_normalize_number (type, reading) : NULL;

  if (number != NULL)
    return g_str_equal (number + (*number == '-'), value + (*value == '-'));
  return g_strcmp0 (reading, value) == 0;
}

/* Whether @text contains @value, ignoring spaces and punctuation, and not as a part of a longer
 * word. */
static gboolean
has_words (const char *text, const char *value)
{
  g_autofree char *key = rv_text_fold (value, RV_FOLD_ACCENTS);
  g_autoptr (GString) folded = g_string_new (NULL);
  g_autoptr (GByteArray) starts = g_byte_array_new ();
  gunichar last = ' ';

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      guint8 is_start =
          !g_unichar_isalnum (last) || g_unichar_isdigit (last) != g_unichar_isdigit (c);

      rv_text_fold_char (folded, c, RV_FOLD_ACCENTS);
      for (; starts->len < folded->len; is_start = FALSE)
        g_byte_array_append (starts, &is_start, 1);
      last = c;
    }

  for (const char *at = *key != '\0' ? strstr (folded->str, key) : NULL; at != NULL;
       at = strstr (at + 1, key))
    if (starts->data[at - folded->str] &&
        (at[strlen (key)] == '\0' || starts->data[at - folded->str + strlen (key)]))
      return TRUE;
  return FALSE;
}

static gboolean
is_small_count (const RvMatch *match)
{
  return g_str_equal (match->value, "0") ||
         (match->decimals == 0 && !match->has_currency && strlen (match->value) <= 2);
}

static gboolean
find (const char *text, RvType type, const char *value, gboolean with_counts)
{
  g_autofree char *plain = rv_text_plain (text);
  g_autofree char *other = NULL;
  g_autofree char *canonical = NULL;
  g_autoptr (GArray) matches = NULL;

  if (value == NULL)
    return FALSE;
  if (type != RV_TYPE_DATE && !rv_type_is_numeric (type))
    return has_words (plain, value);

  canonical = rv_normalize (type, value, (RvConventions){ '.' }, &other);
  matches = (type == RV_TYPE_DATE ? rv_scan_dates : rv_scan_numbers) (plain, (RvConventions){ 0 });
  for (guint i = 0; canonical != NULL && i < matches->len; i++)
    {
      const RvMatch *match = &g_array_index (matches, RvMatch, i);

      if (!(type == RV_TYPE_AMOUNT && match->is_measure) &&
          (with_counts || !is_small_count (match)) &&
          (is_reading (type, match->value, canonical) ||
           is_reading (type, match->other, canonical)))
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_text_mentions (const char *text, RvType type, const char *value)
{
  return find (text, type, value, TRUE);
}

gboolean
rv_text_identifies (const char *text, RvType type, const char *value)
{
  static GRegex *serial;
  g_autoptr (GMatchInfo) info = NULL;
  g_autofree char *digits = NULL;
  g_autofree char *spaced = g_strdelimit (g_strdup (text), "_", ' ');

  if (value == NULL || strlen (value) <= 2)
    return FALSE;

  if (type == RV_TYPE_TEXT &&
      g_regex_match (rv_text_regex (&serial, "(?<![0-9])(?!(?:19|20)[0-9]{2}(?![0-9]))[0-9]{4,}"),
                     value, 0, &info))
    digits = g_match_info_fetch (info, 0);
  else if (type == RV_TYPE_DATE && has_words (spaced, value))
    return TRUE;
  return find (spaced, type, value, FALSE) || find (spaced, type, digits, FALSE);
}
