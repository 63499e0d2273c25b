/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>

#include "core/rv-decimal.h"
#include "core/rv-language.h"
#include "core/rv-scan.h"
#include "core/rv-text.h"

#define LETTER RV_TEXT_SPACED_LETTER

static GRegex *
number_regex (void)
{
  static GRegex *regex;
  static gsize once;

  if (g_once_init_enter (&once))
    {
      g_autofree char *pattern = g_strdup_printf (
          "(?x) (?<![0-9]|" LETTER ") (?<![0-9][-/_.,:']|" LETTER "[-/_])"
          "(?<![0-9](?=\\p{L})" RV_TEXT_UNSPACED ")"
          "(?!(?<=\\p{L})" RV_TEXT_UNSPACED ")"
          "(?<open> \\(\\ ? )? (?<sign> [-+]\\ ? )? (?<triangle> [▲△]\\ ? )?"
          "(?: (?<before> %s )\\ ? (?<open2> \\( )? (?<sign2> [-+▲△]\\ ? )? )?"
          "(?<digits> (?> [0-9]{1,3} (?:\\ [0-9]{3}){1,12} (?![0-9] | (?!kr|zł|%s)\\p{Ll})"
          "    (?:[.,][0-9]+)?"
          "  | [0-9]+ (?:[.,'][0-9]+){0,12} | (?<![.\\p{L}]) \\.[0-9]{2}(?![0-9.]) ) )"
          "(?<dash> [.,](?:--?|=)(?![0-9]) | :-(?![0-9]) )?"
          "(?<minus> -(?![\\p{L}0-9]) )?"
          "(?(before) | (?<after> \\ ?%s (?![0-9]|" LETTER ") )? )"
          "(?<credit> \\ ?-$ | \\ ?(?i:{{figures.credit_marks}})(?!\\p{L}) )?"
          "(?<close> \\ ?\\) )?"
          "(?<unit> \\ ?%% | (?i:x|×|h|kg|{{figures.units}})(?![\\p{L}0-9]) )?",
          rv_currency_pattern (), rv_currency_name_pattern (), rv_currency_pattern ());

      rv_languages_regex (&regex, pattern);
      g_once_init_leave (&once, TRUE);
    }
  return regex;
}

static char *
group (GMatchInfo *info, const char *name)
{
  char *text = g_match_info_fetch_named (info, name);

  return text != NULL ? text : g_strdup ("");
}

static gboolean
has_group (GMatchInfo *info, const char *name)
{
  g_autofree char *text = group (info, name);

  return *text != '\0';
}

/* Whether the digits are grouped in thousands, or in the Indian way, as in 1,23,456. */
static gboolean
is_grouped (const char *whole)
{
  static GRegex *regex;

  return g_regex_match (rv_text_regex (&regex, "^(?:[0-9]*"
                                               "|[1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\\1[0-9]{3})*"
                                               "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})$"),
                        whole, 0, NULL);
}

/* Reads @digits with its decimal mark at @mark, or with none. */
static char *
read_digits (const char *digits, const char *mark, gboolean negative)
{
  g_autofree char *whole = mark != NULL ? g_strndup (digits, mark - digits) : g_strdup (digits);
  g_autoptr (GString) canonical = g_string_new (negative ? "-" : "");
  RvDecimal number;

  if (!is_grouped (whole) || (mark != NULL && strchr (mark, '\'') != NULL))
    return NULL;

  for (const char *p = digits; *p != '\0'; p++)
    if (p == mark || g_ascii_isdigit (*p))
      g_string_append_c (canonical, p == mark ? '.' : *p);
  return rv_decimal_parse (canonical->str, &number) ? rv_decimal_format (number, 0) : NULL;
}

static const char *
find_decimal_mark (const char *digits)
{
  const char *last = NULL;

  for (const char *p = digits; *p != '\0'; p++)
    if (*p == '.' || *p == ',')
      last = p;
  return last != NULL && strchr (digits, *last) == last ? last : NULL;
}

static void
read_value (RvMatch *match, const char *digits, gboolean whole, gboolean negative,
            char decimal_mark)
{
  const char *mark = whole ? NULL : find_decimal_mark (digits);
  g_autofree char *fraction = mark != NULL ? read_digits (digits, mark, negative) : NULL;
  g_autofree char *integer = read_digits (digits, NULL, negative);

  if (fraction != NULL && (integer == NULL || decimal_mark == *mark))
    {
      match->value = g_steal_pointer (&fraction);
      match->decimals = (int) strlen (mark + 1);
      if (integer == NULL)
        match->implied.decimal_mark = *mark;
    }
  else
    {
      match->value = g_steal_pointer (&integer);
      /* A mark that occurs more than once separates thousands, so the other one is the decimal
       * mark. */
      if (mark == NULL && !whole && strpbrk (digits, ".,") != NULL)
        match->implied.decimal_mark = strchr (digits, '.') != NULL ? ',' : '.';
      if (decimal_mark == '\0')
        match->other = g_steal_pointer (&fraction);
    }
}

typedef enum
{
  POSITIVE,
  NEGATIVE,
  EITHER
} Sign;

static Sign
read_sign (GMatchInfo *info, const char *text, const RvMatch *match)
{
  g_autofree char *sign = group (info, "sign");
  g_autofree char *inner_sign = group (info, "sign2");
  g_autofree char *rest = g_strstrip (g_strdup (text + match->end));
  int lead = match->start;

  while (lead > 0 && text[lead - 1] == ' ')
    lead--;

  if (g_str_equal (sign, "-") || (*inner_sign != '\0' && *inner_sign != '+') ||
      has_group (info, "triangle") || has_group (info, "credit"))
    return NEGATIVE;

  /* In Japan a dash closes an amount in yen, so that no digit can be added. */
  if (has_group (info, "minus"))
    return g_str_has_prefix (text + match->start, "¥") ? EITHER : NEGATIVE;

  /* A dash with a space after it may be a minus, a range or a mere separator. */
  if (*sign == '-')
    {
      if (lead == 0 || text[lead - 1] == ':' || text[lead - 1] == '=')
        return NEGATIVE;
      if (g_ascii_isdigit (text[lead - 1]))
        return POSITIVE;
      return has_group (info, "before") ? NEGATIVE : EITHER;
    }

  /* Brackets negate an amount that stands alone, not one in a sentence. */
  if ((has_group (info, "open") || has_group (info, "open2")) && has_group (info, "close") &&
      !match->is_measure && (lead == 0 || text[lead - 1] == ':') &&
      (g_utf8_strlen (rest, -1) <= 1 || rv_currency_is_code (rest)))
    return NEGATIVE;
  return POSITIVE;
}

static gboolean
ends_word (const char *text, const RvMatch *match)
{
  const char *end = text + match->end;

  if (rv_text_is_unspaced_letter (rv_text_char_before (text, match->end)))
    return TRUE;

  /* A price per unit, as in 4.50/h. */
  if (*end == '/' && (match->decimals > 0 || match->has_currency) && g_ascii_isalpha (end[1]))
    return TRUE;
  return !(*end == ':' && g_ascii_isdigit (end[1])) && rv_text_is_boundary (text, match->end);
}

static GArray *
scan (const char *text, RvConventions conventions, gboolean first_only)
{
  GArray *matches = rv_matches_new ();
  g_autoptr (GMatchInfo) info = NULL;

  if (strpbrk (text, "0123456789") == NULL)
    return matches;

  for (g_regex_match (number_regex (), text, 0, &info); g_match_info_matches (info);
       g_match_info_next (info, NULL))
    {
      g_autofree char *digits = group (info, "digits");
      gboolean no_cents = has_group (info, "dash");
      RvMatch match = { 0 };
      Sign sign;

      g_match_info_fetch_pos (info, 0, &match.start, &match.end);
      match.has_currency = has_group (info, "before") || has_group (info, "after") || no_cents;
      match.is_measure = has_group (info, "unit") ||
                         (!has_group (info, "after") && g_ascii_isdigit (text[match.end - 1]) &&
                          rv_text_is_unspaced_letter (g_utf8_get_char (text + match.end)));
      sign = read_sign (info, text, &match);
      read_value (&match, digits, no_cents, sign == NEGATIVE, conventions.decimal_mark);
      if (sign == EITHER && match.value != NULL && match.other == NULL &&
          !g_str_equal (match.value, "0"))
        match.other = g_strconcat ("-", match.value, NULL);

      g_array_append_val (matches, match);
      if (match.value == NULL || !ends_word (text, &match))
        g_array_set_size (matches, matches->len - 1);
      if (first_only)
        break;
    }
  return matches;
}

GArray *
rv_scan_numbers (const char *text, RvConventions conventions)
{
  return scan (text, conventions, FALSE);
}

/* Tries only the first figures that could be a number. The result is empty if they are not one. */
GArray *
rv_scan_first_number (const char *text, RvConventions conventions)
{
  return scan (text, conventions, TRUE);
}
