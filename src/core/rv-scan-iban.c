/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>

#include "core/rv-scan.h"
#include "core/rv-text.h"

#define MIN_LENGTH 15
#define MAX_LENGTH 34

/* Countries and their lengths, from the ISO 13616 registry. */
static const char lengths[] =
    "AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DK18 DO28 "
    "EE20 EG29 ES24 FI18 FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HR21 HU28 IE22 IL23 IQ23 IS26 "
    "IT27 JO30 KW30 KZ20 LB28 LC32 LI21 LT20 LU20 LV21 MC27 MD24 ME22 MK19 MR27 MT31 MU30 NL18 "
    "NO15 PK24 PL28 PS29 PT25 QA29 RO24 RS22 RU33 SA24 SC31 SE24 SI19 SK24 SM27 SV28 TN24 TR26 "
    "UA29 VA22 VG24 XK20";

static gsize
expected_length (const char *iban)
{
  for (const char *entry = lengths; entry < lengths + sizeof lengths; entry += 5)
    if (strncmp (entry, iban, 2) == 0)
      return g_ascii_strtoull (entry + 2, NULL, 10);
  return 0;
}

gboolean
rv_iban_is_valid (const char *iban)
{
  gsize length = strlen (iban);
  int remainder = 0;

  if (length < MIN_LENGTH || length > MAX_LENGTH ||
      (expected_length (iban) != 0 && expected_length (iban) != length))
    return FALSE;

  for (gsize i = 0; i < length; i++)
    {
      char c = iban[(i + 4) % length];

      if (g_ascii_isdigit (c))
        remainder = (remainder * 10 + c - '0') % 97;
      else if (g_ascii_isupper (c))
        remainder = (remainder * 100 + c - 'A' + 10) % 97;
      else
        return FALSE;
    }
  return remainder == 1;
}

/* Takes groups up to the country's length. An IBAN of the wrong length is still found, so that
 * a rule can object to it: it ends with its last group that has a digit. One line in a hundred
 * passes the check by chance. So the letters of an unknown country must touch the check digits,
 * or a state with its postcode could pass. */
static void
read_groups (const char *text, int limit, RvMatch *match)
{
  g_autoptr (GString) iban = g_string_new (NULL);
  gboolean has_digit = FALSE;

  for (int i = match->start; i <= limit && iban->len <= MAX_LENGTH; i++)
    {
      if (i < limit && g_ascii_isalnum (text[i]))
        {
          g_string_append_c (iban, text[i]);
          has_digit |= g_ascii_isdigit (text[i]);
          continue;
        }
      if (text[i - 1] == ' ')
        continue;
      if (expected_length (iban->str) != 0
              ? rv_iban_is_valid (iban->str) || (has_digit && iban->len >= MIN_LENGTH)
              : rv_iban_is_valid (iban->str) && text[match->start + 2] != ' ')
        {
          rv_text_replace (&match->value, iban->str);
          match->end = i;
        }
      if (match->value != NULL && (iban->len >= expected_length (iban->str) || !has_digit))
        return;
      has_digit = FALSE;
    }
}

GArray *
rv_scan_ibans (const char *text)
{
  static GRegex *regex;
  GArray *matches = rv_matches_new ();
  int length = (int) strlen (text);

  rv_text_regex (&regex, "(?:(?<![\\p{L}0-9])|(?<=IBAN))[A-Z]{2} ?[0-9]{2}[A-Z0-9]*+"
                         "(?:(?: {1,2}|[-.])[A-Z0-9]++(?!\\p{L}))*");

  for (int from = 0; from < length;)
    {
      g_autoptr (GMatchInfo) info = NULL;
      RvMatch match = { 0 };
      int limit;

      if (!g_regex_match_full (regex, text, length, from, 0, &info, NULL))
        break;

      g_match_info_fetch_pos (info, 0, &match.start, &limit);
      read_groups (text, limit, &match);
      if (match.value != NULL)
        g_array_append_val (matches, match);
      from = MAX (match.end, match.start + 2);
    }
  return matches;
}
