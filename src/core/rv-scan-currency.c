/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>
#include <unicode/ucurr.h>

#include "core/rv-language.h"
#include "core/rv-scan.h"
#include "core/rv-text.h"

/* The codes of ISO 4217 that are looked for on a page. */
#define CODES                                                                                      \
  "AED|AMD|ANG|AOA|ARS|AUD|AZN|BAM|BBD|BDT|BGN|BHD|BMD|BND|BOB|BRL|BSD|BWP|BYN|CAD|CHF|CLP|CNY|"   \
  "COP|CRC|CZK|DKK|DOP|DZD|EGP|ETB|EUR|FJD|GBP|GHS|GIP|GTQ|HKD|HNL|HRK|HUF|IDR|ILS|INR|IQD|IRR|"   \
  "ISK|JMD|JOD|JPY|KES|KHR|KRW|KWD|KYD|KZT|LBP|LKR|MAD|MDL|MKD|MNT|MUR|MXN|MYR|MZN|NAD|NGN|NIO|"   \
  "NOK|NPR|NZD|OMR|PAB|PEN|PHP|PKR|PLN|PYG|QAR|RON|RSD|RUB|RWF|SAR|SEK|SGD|THB|TND|TRY|TTD|TWD|"   \
  "TZS|UAH|UGX|USD|UYU|UZS|VES|VND|XAF|XCD|XOF|XPF|ZAR|ZMW"

/* The other codes. On a page these are far more often words or abbreviations. */
#define RARE_CODES                                                                                 \
  "AFN|ALL|AWG|BIF|BTN|BZD|CDF|CUP|CVE|DJF|ERN|FKP|GEL|GMD|GNF|GYD|HTG|KGS|KMF|KPW|LAK|LRD|LSL|"   \
  "LYD|MGA|MMK|MOP|MRU|MVR|MWK|PGK|SBD|SCR|SDG|SHP|SLE|SOS|SRD|SSP|STN|SVC|SYP|SZL|TJS|TMT|TOP|"   \
  "VUV|WST|XCG|YER|ZWG"

/* Codes that are also words or names. They count beside a figure only. */
#define LOOKALIKES "AMD|BAM|BHD|BOB|COP|DOP|MAD|PEN|PHP|RON|RUB|TRY"

#define LETTER_SIGNS "S?Fr\\.|Rs\\.?|kr\\.?|zł|Kč|руб|円|元"

/* A sign that several currencies share can stand for any of them. The first is the default. */
static const struct
{
  const char *sign;
  const char *codes;
} signs[] = {
  { "€", "EUR" },
  { "£", "GBP" },
  { "$", "USD CAD AUD NZD SGD HKD MXN" },
  { "us$", "USD" },
  { "c$", "CAD" },
  { "ca$", "CAD" },
  { "a$", "AUD" },
  { "au$", "AUD" },
  { "nz$", "NZD" },
  { "s$", "SGD" },
  { "hk$", "HKD" },
  { "r$", "BRL" },
  { "¥", "JPY CNY" },
  { "円", "JPY" },
  { "元", "CNY TWD" },
  { "฿", "THB" },
  { "₴", "UAH" },
  { "₹", "INR" },
  { "rs", "INR" },
  { "rs.", "INR" },
  { "₩", "KRW" },
  { "₺", "TRY" },
  { "₪", "ILS" },
  { "₽", "RUB" },
  { "zł", "PLN" },
  { "kč", "CZK" },
  { "fr.", "CHF" },
  { "sfr.", "CHF" },
  { "руб", "RUB BYN" },
  { "kr", "SEK NOK DKK ISK" },
  { "kr.", "DKK NOK SEK ISK" },
};

/* What the language packs call currencies, such as "euros". */
typedef struct
{
  GHashTable *codes; /* by name */
  char *name_pattern;
  char *pattern; /* of a name, a sign or a code */
} Names;

static gpointer
collect_names (gpointer data)
{
  g_auto (GStrv) codes = g_strsplit (CODES, "|", -1);
  g_autoptr (GString) alternatives = g_string_new ("(?!)");
  g_autofree char *lookalikes =
      g_strjoinv ("|", rv_languages_get_words ("figures.currency_lookalikes"));
  Names *self = g_new0 (Names, 1);

  self->codes = g_hash_table_new (g_str_hash, g_str_equal);
  for (char **code = codes; *code != NULL; code++)
    {
      g_autofree char *key = g_strconcat ("figures.currency_names.", *code, NULL);

      for (char **name = rv_languages_get_words (key); *name != NULL; name++)
        {
          g_hash_table_insert (self->codes, *name, (gpointer) g_intern_string (*code));
          g_string_append_printf (alternatives, "|\\Q%s\\E", *name);
        }
    }

  self->name_pattern = g_strdup_printf ("(?:(?!(?-x:%s))(?i:%s))", lookalikes, alternatives->str);
  self->pattern = g_strdup_printf ("(?:[A-Z]{0,2}\\$|\\p{Sc}|%s|" LETTER_SIGNS "|" CODES ")",
                                   self->name_pattern);
  return self;
}

static const Names *
get_names (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, collect_names, NULL);
}

const char *
rv_currency_pattern (void)
{
  return get_names ()->pattern;
}

const char *
rv_currency_name_pattern (void)
{
  return get_names ()->name_pattern;
}

gboolean
rv_currency_is_code (const char *code)
{
  return strlen (code) == 3 && strchr (code, '|') == NULL && strstr (CODES, code) != NULL;
}

gboolean
rv_currency_exists (const char *code)
{
  return strlen (code) == 3 && strchr (code, '|') == NULL &&
         strstr (CODES "|" RARE_CODES, code) != NULL;
}

/* ICU's versions disagree about five currencies, so those are settled here. */
static int
count_decimals (const char *code)
{
  const UChar utf16[] = { code[0], code[1], code[2], 0 };
  UErrorCode status = U_ZERO_ERROR;

  if (strstr ("COP|HUF|IDR", code) != NULL)
    return 0;
  if (strstr ("PKR|RSD", code) != NULL)
    return 2;
  return ucurr_getDefaultFractionDigits (utf16, &status);
}

char
rv_currency_find_decimal_mark (const char *code, char mark)
{
  g_return_val_if_fail (code != NULL && strlen (code) == 3, '\0');

  if (count_decimals (code) < 3)
    return mark == '.' ? ',' : '.';

  /* Tunisia writes either mark before its three decimals. In the other countries with three
   * decimals, a comma may also separate the thousands of a whole amount. */
  if (g_str_equal (code, "TND"))
    return mark;
  return mark == '.' ? '.' : '\0';
}

gboolean
rv_currency_has_no_cents (const char *code)
{
  g_return_val_if_fail (code != NULL && strlen (code) == 3, FALSE);

  return count_decimals (code) == 0;
}

static gboolean
is_beside_figure (const char *text, const RvMatch *match)
{
  return rv_text_count_digits (text, MAX (match->start - 2, 0),
                               (int) MIN ((gsize) match->end + 2, strlen (text))) > 0;
}

/* For a sign that several currencies share, "other" lists the rest. */
static void
read_currency (const char *text, RvMatch *match)
{
  g_autofree char *word = g_strndup (text + match->start, match->end - match->start);
  g_autofree char *folded = g_utf8_strdown (word, -1);

  if (rv_currency_is_code (word) &&
      (strstr (LOOKALIKES, word) == NULL || is_beside_figure (text, match)))
    match->value = g_strdup (word);
  else
    match->value = g_strdup (g_hash_table_lookup (get_names ()->codes, folded));

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (g_str_equal (folded, signs[i].sign) &&
        (!g_str_has_suffix (word, ".") || is_beside_figure (text, match)))
      {
        g_free (match->value);
        match->value = g_strndup (signs[i].codes, 3);
        match->other = signs[i].codes[3] != '\0' ? g_strdup (signs[i].codes + 4) : NULL;
      }
}

static gpointer
compile_regex (gpointer data)
{
  g_autofree char *pattern =
      g_strdup_printf ("(?<!" RV_TEXT_SPACED_LETTER ")"
                       "(?:[A-Z]{1,2}\\$|[A-Z]{3}(?!" RV_TEXT_SPACED_LETTER "))"
                       "|(?<!\\p{L})(?:%s|" LETTER_SIGNS ")(?!\\p{L})"
                       "|(?<=[0-9])[円元]"
                       "|(?<![A-Z]{3})\\p{Sc}",
                       rv_currency_name_pattern ());
  GRegex *regex = NULL;

  return rv_text_regex (&regex, pattern);
}

GArray *
rv_scan_currencies (const char *text)
{
  static GOnce once = G_ONCE_INIT;
  GRegex *regex = g_once (&once, compile_regex, NULL);
  GArray *matches = rv_matches_new ();
  g_autoptr (GMatchInfo) info = NULL;

  for (g_regex_match (regex, text, 0, &info); g_match_info_matches (info);
       g_match_info_next (info, NULL))
    {
      RvMatch match = { 0 };

      g_match_info_fetch_pos (info, 0, &match.start, &match.end);
      read_currency (text, &match);
      if (match.value != NULL)
        g_array_append_val (matches, match);
    }
  return matches;
}
