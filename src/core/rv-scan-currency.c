/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>

#include "core/rv-scan.h"
#include "core/rv-text.h"

/* The codes of ISO 4217 that are looked for on a page. */
#define CODES                                                                                      \
  "AED|AMD|ANG|AOA|ARS|AUD|AZN|BAM|BBD|BDT|BGN|BHD|BMD|BND|BOB|BRL|BSD|BWP|BYN|CAD|CHF|CLP|CNY|"   \
  "COP|CRC|CZK|DKK|DOP|DZD|EGP|ETB|EUR|FJD|GBP|GHS|GIP|GTQ|HKD|HNL|HRK|HUF|IDR|ILS|INR|IQD|IRR|"   \
  "ISK|JMD|JOD|JPY|KES|KHR|KRW|KWD|KYD|KZT|LBP|LKR|MAD|MDL|MKD|MNT|MUR|MXN|MYR|MZN|NAD|NGN|NIO|"   \
  "NOK|NPR|NZD|OMR|PAB|PEN|PHP|PKR|PLN|PYG|QAR|RON|RSD|RUB|RWF|SAR|SEK|SGD|THB|TND|TRY|TTD|TWD|"   \
  "TZS|UAH|UGX|USD|UYU|UZS|VES|VND|XAF|XCD|XOF|XPF|ZAR|ZMW"

/* The rest, which on a page are far more often words or abbreviations. */
#define RARE_CODES                                                                                 \
  "AFN|ALL|AWG|BIF|BTN|BZD|CDF|CUP|CVE|DJF|ERN|FKP|GEL|GMD|GNF|GYD|HTG|KGS|KMF|KPW|LAK|LRD|LSL|"   \
  "LYD|MGA|MMK|MOP|MRU|MVR|MWK|PGK|SBD|SCR|SDG|SHP|SLE|SOS|SRD|SSP|STN|SVC|SYP|SZL|TJS|TMT|TOP|"   \
  "VUV|WST|XCG|YER|ZWG"

/* Codes that are also words or names. They count beside a figure only. */
#define LOOKALIKES "AMD|BAM|BOB|COP|MAD|PEN|PHP|RON|RUB|TRY"

/* A sign with several codes shows each of them, the first by default. */
static const struct
{
  const char *sign;
  const char *codes;
} signs[] = {
  { "€", "EUR" },
  { "euro", "EUR" },
  { "euros", "EUR" },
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
  { "kr", "SEK NOK DKK ISK" },
  { "kr.", "DKK NOK SEK ISK" },
};

const char *
rv_currency_pattern (void)
{
  return "(?:[A-Z]{0,2}\\$|\\p{Sc}|(?i:euros?)|S?Fr\\.|Rs\\.?|kr\\.?|zł|Kč|" CODES ")";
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

char
rv_currency_find_decimal_mark (const char *code, char mark)
{
  /* These have three decimals. Tunisia writes either mark before them; in the other countries a
   * comma may also part the thousands of a whole amount. */
  if (g_str_equal (code, "TND"))
    return mark;
  if (strstr ("BHD|JOD|KWD|LYD|OMR", code) != NULL)
    return mark == '.' ? '.' : '\0';
  return mark == '.' ? ',' : '.';
}

gboolean
rv_currency_has_no_cents (const char *code)
{
  return strstr ("CLP|COP|HUF|IDR|IQD|IRR|ISK|JPY|KRW|LBP|PYG|RWF|UGX|VND|XAF|XOF|XPF", code) !=
         NULL;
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

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (g_str_equal (folded, signs[i].sign) &&
        (!g_str_has_suffix (word, ".") || is_beside_figure (text, match)))
      {
        match->value = g_strndup (signs[i].codes, 3);
        match->other = signs[i].codes[3] != '\0' ? g_strdup (signs[i].codes + 4) : NULL;
      }
}

GArray *
rv_scan_currencies (const char *text)
{
  static GRegex *regex;
  GArray *matches = rv_matches_new ();
  g_autoptr (GMatchInfo) info = NULL;

  rv_text_regex (&regex,
                 "(?<!\\p{L})[A-Z]{1,2}\\$"
                 "|(?<!\\p{L})(?:(?i:euros?)|S?Fr\\.|Rs\\.?|kr\\.?|zł|Kč|[A-Z]{3})(?!\\p{L})"
                 "|(?<![A-Z]{3})\\p{Sc}");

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
