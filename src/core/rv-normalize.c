/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-normalize.h"

#include <string.h>

#include "core/rv-decimal.h"
#include "core/rv-kind.h"
#include "core/rv-language.h"
#include "core/rv-text.h"

/* Enough for a figure, a date or a code with some words around it. A longer text is prose, and
 * would be slow to scan. */
#define MAX_SPELLING_BYTES 300

gboolean
rv_type_is_numeric (RvType type)
{
  return type == RV_TYPE_AMOUNT || type == RV_TYPE_NUMBER;
}

/* Amounts have at least two decimals, other numbers no more than they need. */
char *
rv_normalize_number (RvType type, const char *number)
{
  g_autofree char *canonical = NULL;
  RvDecimal decimal;

  if (!rv_decimal_parse (number, &decimal))
    return NULL;

  /* The added zeros can make the number too long for rules to parse. */
  canonical = rv_decimal_format (decimal, type == RV_TYPE_AMOUNT ? 2 : 0);
  return rv_decimal_parse (canonical, &decimal) ? g_steal_pointer (&canonical) : NULL;
}

/* The one match that holds all the digits of @text. */
static const RvMatch *
only_match (GArray *matches, const char *text)
{
  const RvMatch *match = matches->len == 1 ? &g_array_index (matches, RvMatch, 0) : NULL;

  if (match == NULL || rv_text_count_digits (text, 0, (int) strlen (text)) !=
                           rv_text_count_digits (text, match->start, match->end))
    return NULL;
  return match;
}

/* Whether something beside the figure changes its size or its sign, as in "1.5 million". */
static gboolean
is_qualified (const char *text, const RvMatch *match)
{
  static GRegex *regex;

  rv_languages_regex (&regex, "(?i)(?<!\\p{L}){{figures.qualifiers}}(?!\\p{L})");
  return g_regex_match (regex, text, 0, NULL) || rv_text_char_before (text, match->start) == '-';
}

static char *
read_figure (RvType type, const char *text, RvConventions conventions, char **other)
{
  g_autoptr (GArray) matches = rv_scan_first_number (text, conventions);
  const RvMatch *match = only_match (matches, text);
  char *value;

  if (match == NULL || is_qualified (text, match))
    return NULL;

  /* An amount may have words around it only if it looks like money: "30 days" does not. */
  if (type == RV_TYPE_AMOUNT &&
      (match->is_measure || (match->decimals == 0 && !match->has_currency &&
                             (match->start > 0 || text[match->end] != '\0'))))
    return NULL;

  value = rv_normalize_number (type, match->value);
  if (value != NULL)
    *other = rv_normalize_number (type, match->other);
  return value;
}

/* Whether @text is like "-12" or "12.50". Most extractions give such figures, and they mean the
 * same under every convention. */
static gboolean
is_plain_figure (const char *text)
{
  const char *digits = text + (*text == '-');
  const char *end = digits + strspn (digits, G_CSET_DIGITS);

  return end > digits && end - digits < 10 && *digits != '0' &&
         (*end == '\0' || (*end == '.' && strspn (end + 1, G_CSET_DIGITS) == 2 && end[3] == '\0'));
}

/* Also accepts what people type but no page prints, such as "12 eur" and ",5". */
static char *
read_number (RvType type, const char *text, RvConventions conventions, char **other)
{
  char *value = is_plain_figure (text) ? rv_normalize_number (type, text)
                                       : read_figure (type, text, conventions, other);
  g_autofree char *upper = NULL;
  g_autofree char *spelled = NULL;

  if (value != NULL)
    return value;

  upper = g_ascii_strup (text, -1);
  spelled = g_strconcat (*text == '.' || *text == ',' ? "0" : "", upper, NULL);
  return strpbrk (text, G_CSET_DIGITS) != NULL ? read_figure (type, spelled, conventions, other)
                                               : NULL;
}

static char *
read_date (const char *text, RvConventions conventions, char **other)
{
  gboolean compact = strspn (text, G_CSET_DIGITS) == 8 && (text[8] == '\0' || text[8] == 'T');
  g_autofree char *spelled =
      compact ? g_strdup_printf ("%.4s-%.2s-%s", text, text + 4, text + 6) : g_strdup (text);
  g_autoptr (GArray) matches = rv_scan_dates (spelled, conventions);

  if (matches->len != 1)
    return NULL;

  *other = g_strdup (g_array_index (matches, RvMatch, 0).other);
  return g_strdup (g_array_index (matches, RvMatch, 0).value);
}

/* A code settles a sign that several currencies share, as in "$ CAD". Alone, such a sign stands for
 * its most common currency. "kr" stays ambiguous, since none of its currencies is far more common
 * than the others. */
static char *
read_currency (const char *text, char **other)
{
  g_autofree char *code = g_ascii_strup (text, -1);
  /* A figure is appended, because the scanner accepts some signs only beside one. */
  g_autofree char *priced = g_strconcat (text, " 1", NULL);
  g_autoptr (GArray) matches = rv_scan_currencies (priced);
  const char *found = NULL;

  if (rv_currency_exists (code))
    return g_steal_pointer (&code);

  for (guint i = 0; i < matches->len; i++)
    {
      const RvMatch *match = &g_array_index (matches, RvMatch, i);

      if (match->other != NULL)
        continue;
      if (found != NULL && !g_str_equal (found, match->value))
        return NULL;
      found = match->value;
    }

  if (found != NULL || matches->len == 0)
    return g_strdup (found);

  if (g_str_has_prefix (code, "KR"))
    *other = g_strndup (g_array_index (matches, RvMatch, 0).other, 3);
  return g_strdup (g_array_index (matches, RvMatch, 0).value);
}

static char *
read_code (const char *text, GRegex *regex)
{
  g_autofree char *folded = rv_text_fold (text, RV_FOLD_PUNCTUATION);

  return g_regex_match (regex, folded, 0, NULL) ? g_ascii_strup (folded, -1) : NULL;
}

/* A valid IBAN may come with words around it, such as the bank's name. */
static char *
read_iban (const char *text)
{
  static GRegex *regex;
  g_autofree char *upper = g_ascii_strup (text, -1);
  g_autoptr (GArray) matches = rv_scan_ibans (upper);
  const RvMatch *match = matches->len == 1 ? &g_array_index (matches, RvMatch, 0) : NULL;

  if (match != NULL && rv_iban_is_valid (match->value) &&
      !g_ascii_isdigit (upper[match->end + strspn (upper + match->end, " -.")]))
    return g_strdup (match->value);
  return read_code (g_str_has_prefix (upper, "IBAN") ? upper + 4 : upper,
                    rv_text_regex (&regex, "^[a-z]{2}[0-9]{2}[a-z0-9]{8,30}$"));
}

/* Drops a label that was extracted together with the number. */
static char *
read_vat_id (const char *text)
{
  static GRegex *regex;
  const char *colon = strrchr (text, ':');

  if (colon != NULL)
    text = colon + 1;
  else if (g_ascii_strncasecmp (text, "VAT ", 4) == 0)
    text += 4;
  return read_code (text, rv_text_regex (&regex, "^(?=(?:.*[0-9]){2})[a-z0-9]{4,24}$"));
}

/* The canonical form of @text, or NULL if it does not read as @type. @other gets the second
 * reading of a spelling that @conventions do not settle. */
char *
rv_normalize (RvType type, const char *text, RvConventions conventions, char **other)
{
  g_autofree char *plain = NULL;

  *other = NULL;
  if (type == RV_TYPE_TEXT || type == RV_TYPE_CHOICE)
    return rv_text_tidy (text);

  plain = rv_text_plain (text);
  if (strlen (plain) > MAX_SPELLING_BYTES)
    return NULL;

  switch (type)
    {
    case RV_TYPE_AMOUNT:
    case RV_TYPE_NUMBER:
      return read_number (type, plain, conventions, other);
    case RV_TYPE_DATE:
      return read_date (plain, conventions, other);
    case RV_TYPE_CURRENCY:
      return read_currency (plain, other);
    case RV_TYPE_IBAN:
      return read_iban (plain);
    case RV_TYPE_VAT_ID:
      return read_vat_id (plain);
    case RV_TYPE_KIND:
      return g_strdup (rv_kind_to_string (rv_kind_from_string (plain)));
    case RV_TYPE_TEXT:
    case RV_TYPE_CHOICE:
    default:
      g_return_val_if_reached (NULL);
    }
}
