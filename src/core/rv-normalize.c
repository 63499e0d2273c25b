/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-normalize.h"

#include "core/rv-decimal.h"
#include "core/rv-text.h"

#include <string.h>

gboolean
rv_type_is_numeric (RvType type)
{
  return type == RV_TYPE_AMOUNT || type == RV_TYPE_NUMBER;
}

/* Amounts have at least two decimals, other numbers no more than they need. */
char *
rv_normalize_number (RvType type, const char *number)
{
  RvDecimal decimal;

  if (!rv_decimal_parse (number, &decimal))
    return NULL;
  return rv_decimal_format (decimal, type == RV_TYPE_AMOUNT ? 2 : 0);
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

static char *
read_number (RvType type, const char *text, RvConventions conventions, char **other)
{
  g_autoptr (GArray) matches = rv_scan_numbers (text, conventions);
  const RvMatch *match = only_match (matches, text);

  if (match == NULL)
    return NULL;

  /* Words may surround an amount only if it looks like one: "30 days" is none. */
  if (type == RV_TYPE_AMOUNT &&
      (match->is_measure || (match->decimals == 0 && !match->has_currency &&
                             (match->start > 0 || text[match->end] != '\0'))))
    return NULL;

  *other = rv_normalize_number (type, match->other);
  return rv_normalize_number (type, match->value);
}

static char *
read_date (const char *text, RvConventions conventions, char **other)
{
  gboolean compact = strlen (text) == 8 && rv_text_count_digits (text, 0, 8) == 8;
  g_autofree char *spelled =
      compact ? g_strdup_printf ("%.4s-%.2s-%.2s", text, text + 4, text + 6) : g_strdup (text);
  g_autoptr (GArray) matches = rv_scan_dates (spelled, conventions);

  if (matches->len != 1)
    return NULL;

  *other = g_strdup (g_array_index (matches, RvMatch, 0).other);
  return g_strdup (g_array_index (matches, RvMatch, 0).value);
}

static char *
read_currency (const char *text)
{
  g_autofree char *code = g_ascii_strup (text, -1);
  g_autoptr (GArray) matches = rv_scan_currencies (text);

  if (matches->len > 0)
    return g_strdup (g_array_index (matches, RvMatch, 0).value);
  return strlen (code) == 3 && strspn (code, G_CSET_A_2_Z) == 3 ? g_steal_pointer (&code) : NULL;
}

static char *
read_code (const char *text, const char *pattern)
{
  g_autofree char *folded = rv_text_fold (text, RV_FOLD_PUNCTUATION);

  return g_regex_match_simple (pattern, folded, 0, 0) ? g_ascii_strup (folded, -1) : NULL;
}

/* The canonical form of @text, or NULL if it does not read as @type. @other gets the second
 * reading of a spelling that @conventions do not settle. */
char *
rv_normalize (RvType type, const char *text, RvConventions conventions, char **other)
{
  g_autofree char *plain = rv_text_plain (text);

  *other = NULL;

  switch (type)
    {
    case RV_TYPE_AMOUNT:
    case RV_TYPE_NUMBER:
      return read_number (type, plain, conventions, other);
    case RV_TYPE_DATE:
      return read_date (plain, conventions, other);
    case RV_TYPE_CURRENCY:
      return read_currency (plain);
    case RV_TYPE_IBAN:
      return read_code (g_str_has_prefix (plain, "IBAN") ? plain + 4 : plain,
                        "^[a-z]{2}[0-9]{2}[a-z0-9]{8,30}$");
    case RV_TYPE_VAT_ID:
      return read_code (plain, "^(?=(?:.*[0-9]){2})[a-z0-9]{4,24}$");
    case RV_TYPE_TEXT:
    case RV_TYPE_CHOICE:
    default:
      return rv_text_tidy (text);
    }
}
