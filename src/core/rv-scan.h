/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-language.h"

G_BEGIN_DECLS

/* Scanners find typed values in a line of plain text (see rv_text_plain()). Pages and extracted
 * values go through the same ones, so both are read alike. */

typedef enum
{
  RV_DATE_ORDER_UNKNOWN,
  RV_DATE_ORDER_DAY_FIRST,
  RV_DATE_ORDER_MONTH_FIRST,
} RvDateOrder;

/* How a document spells its values; zero where that is not known. */
typedef struct
{
  char decimal_mark;
  RvDateOrder date_order;
  RvLanguageSet languages;
  gboolean has_buddhist_years;
  gboolean may_have_year_first; /* as in 26/04/23, although the language does not say so */
} RvConventions;

typedef struct
{
  int start; /* in bytes */
  int end;
  char *value;           /* canonical */
  char *other;           /* the second reading, if the spelling has two */
  RvConventions implied; /* the conventions that this spelling reveals */
  int decimals;
  gboolean has_currency;
  gboolean is_measure; /* a percentage, or touched by a unit: never an amount */
} RvMatch;

GArray *rv_matches_new (void);

/* Each returns an array of RvMatch. */
GArray *rv_scan_numbers (const char *text, RvConventions conventions);
GArray *rv_scan_first_number (const char *text, RvConventions conventions);
GArray *rv_scan_dates (const char *text, RvConventions conventions);
GArray *rv_scan_ibans (const char *text);
GArray *rv_scan_currencies (const char *text);

gboolean rv_iban_is_valid (const char *iban);
gboolean rv_currency_is_code (const char *code);
gboolean rv_currency_exists (const char *code);

/* Returns the decimal mark implied by an amount such as 1.234 in the currency @code, where @mark is
 * the character before the three digits. Returns 0 if the currency does not settle it. */
char rv_currency_find_decimal_mark (const char *code, char mark);

/* Whether prices in the currency are whole numbers, by law or in practice. */
gboolean rv_currency_has_no_cents (const char *code);

/* Regular expressions for a currency in any spelling, and for one that is spelled as a word. */
const char *rv_currency_pattern (void);
const char *rv_currency_name_pattern (void);

G_END_DECLS
