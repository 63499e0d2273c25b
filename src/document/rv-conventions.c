/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-conventions.h"

#include "core/rv-language.h"
#include "core/rv-text.h"

#define MAX_CURRENCY_LABEL 24 /* in bytes, as "All amounts in EUR" */

/* Words are counted in this many phrases at each end of a document. */
#define MAX_PHRASES 1000

typedef struct
{
  int dot;
  int comma;
  int day_first;
  int month_first;
  int likely_day_first;
  int likely_month_first;
  gboolean has_month_first_address;
  gboolean has_buddhist_signs;
  gboolean has_point_words; /* has words of a language with a decimal point */
  /* The words found of languages that write a decimal comma, and the day before the month. */
  GHashTable *comma_words;
  GHashTable *currencies; /* their codes, interned */
} Votes;

static void
count_dates (Votes *votes, const char *text, RvConventions conventions)
{
  g_autoptr (GArray) dates = rv_scan_dates (text, conventions);

  for (guint i = 0; i < dates->len; i++)
    {
      votes->day_first +=
          g_array_index (dates, RvMatch, i).implied.date_order == RV_DATE_ORDER_DAY_FIRST;
      votes->month_first +=
          g_array_index (dates, RvMatch, i).implied.date_order == RV_DATE_ORDER_MONTH_FIRST;
    }
}

/* Adds the codes of the currencies in @text to the set @codes. */
static void
add_currencies (GHashTable *codes, const char *text)
{
  g_autoptr (GArray) matches = rv_scan_currencies (text);

  for (guint i = 0; i < matches->len; i++)
    g_hash_table_add (codes,
                      (gpointer) g_intern_string (g_array_index (matches, RvMatch, i).value));
}

/* Whether @mark could be the decimal mark of 1.234, although the currency @code has fewer decimals.
 * Some programs print every amount with three, so this is possible when @mark is the decimal mark
 * of the document's language. Dollars and pesos are an exception for the comma, since Spanish is
 * written with either mark where they are paid. */
static gboolean
may_have_a_third_decimal (const Votes *votes, const char *code, char mark)
{
  guint n_comma_words = g_hash_table_size (votes->comma_words);

  if (rv_currency_has_no_cents (code))
    return FALSE;
  if (mark == '.')
    return votes->has_point_words && n_comma_words == 0;
  return n_comma_words >= 2 && !g_str_equal (code, "USD") && !g_str_equal (code, "MXN");
}

/* Returns the decimal mark that an amount spelled like 1.234 implies in its own currency. If it has
 * no currency, all the document's currencies must imply the same mark. Returns 0 if the mark stays
 * open. */
static char
settle_by_currency (const Votes *votes, const char *words)
{
  g_autoptr (GHashTable) own = g_hash_table_new (NULL, NULL);
  const char *mark = strpbrk (words + strcspn (words, G_CSET_DIGITS), ".,");
  GHashTableIter iter;
  gpointer code;
  char found = '\0';

  add_currencies (own, words);
  g_hash_table_iter_init (&iter, g_hash_table_size (own) > 0 ? own : votes->currencies);
  while (g_hash_table_iter_next (&iter, &code, NULL))
    {
      char implied = rv_currency_find_decimal_mark (code, *mark);

      if (implied == '\0' || (implied != *mark && may_have_a_third_decimal (votes, code, *mark)) ||
          (found != '\0' && implied != found))
        return '\0';
      found = implied;
    }
  return found;
}

/* Whether nothing but a currency or a letter for a tax rate follows @match on its line. */
static gboolean
ends_line (const RvPhrase *phrase, const RvMatch *match)
{
  GPtrArray *phrases = phrase->line->phrases;

  for (guint i = phrases->len; phrases->pdata[--i] != phrase;)
    {
      const char *text = ((RvPhrase *) phrases->pdata[i])->text;

      if (g_utf8_strlen (text, -1) > 1 && !rv_currency_is_code (text))
        return FALSE;
    }
  return phrase->text[match->end] == '\0';
}

static gboolean
could_be_time (const char *text)
{
  static GRegex *regex;

  return g_regex_match (rv_text_regex (&regex, "^([01]?[0-9]|2[0-4])\\.[0-5][0-9]$"), text, 0,
                        NULL);
}

/* Returns how surely a figure is an amount, from 0 to 4. Only amounts should decide the decimal
 * mark: times, quantities and rates may be written with the other mark, and a unit price with three
 * decimals. Those have no currency, or do not end their line. */
static int
weigh_as_amount (const RvPhrase *phrase, const RvMatch *match, gboolean has_two_readings)
{
  if (match->is_measure)
    return 0;
  if (match->has_currency && !has_two_readings)
    return 4;
  if (!ends_line (phrase, match))
    return 0;
  if (match->has_currency)
    return 3;
  return match->start == 0 && match->decimals != 1 && !could_be_time (phrase->text) ? 2 : 1;
}

static void
count_amounts (Votes *votes, const RvPhrase *phrase)
{
  g_autoptr (GArray) numbers = rv_scan_numbers (phrase->text, (RvConventions){ 0 });

  for (guint i = 0; i < numbers->len; i++)
    {
      const RvMatch *match = &g_array_index (numbers, RvMatch, i);
      g_autofree char *words = g_strndup (phrase->text + match->start, match->end - match->start);
      gboolean has_two_readings =
          match->other != NULL && !g_str_equal (match->other + 1, match->value);
      char mark = match->implied.decimal_mark;

      if (has_two_readings)
        mark = settle_by_currency (votes, words);
      if (mark != '\0')
        *(mark == '.' ? &votes->dot : &votes->comma) +=
            weigh_as_amount (phrase, match, has_two_readings);
    }
}

static void
count_words (Votes *votes, const char *text)
{
  static GRegex *comma;
  static GRegex *point;
  static GRegex *day_first;
  static GRegex *month_first;
  static GRegex *address;
  static GRegex *buddhist;
  g_autoptr (GMatchInfo) info = NULL;

  rv_languages_regex (&comma, "(?i){{conventions.decimal_comma_and_day_first}}");
  for (g_regex_match (comma, text, 0, &info); g_match_info_matches (info);
       g_match_info_next (info, NULL))
    {
      g_autofree char *word = g_match_info_fetch (info, 0);

      g_hash_table_add (votes->comma_words, g_utf8_strdown (word, -1));
    }

  rv_languages_regex (&point, "(?i){{conventions.decimal_point}}");
  rv_languages_regex (
      &day_first, "[€£₹]|\\b(?:EUR|GBP|CHF|AUD|NZD|INR|IBAN)\\b|{{conventions.likely_day_first}}");
  rv_languages_regex (&month_first, "\\bUSD\\b|{{conventions.likely_month_first}}");
  rv_languages_regex (&address, "{{dates.month_first_addresses}}");
  rv_languages_regex (&buddhist, "{{dates.buddhist_signs}}");
  votes->has_point_words |= g_regex_match (point, text, 0, NULL);
  votes->likely_day_first += g_regex_match (day_first, text, 0, NULL);
  votes->likely_month_first += g_regex_match (month_first, text, 0, NULL);
  votes->has_month_first_address |= g_regex_match (address, text, 0, NULL);
  votes->has_buddhist_signs |= g_regex_match (buddhist, text, 0, NULL);
}

/* Returns the order that a document's country has, for one whose dates do not tell. A few words of
 * a second language say too little where the amounts are in dollars. */
static RvDateOrder
find_order_of_country (const Votes *votes, RvLanguageSet languages)
{
  RvLanguageSet varying = rv_languages_filter (languages, "dates.order_varies");
  gboolean has_dollars = g_hash_table_contains (votes->currencies, g_intern_string ("USD"));
  gboolean is_day_first = g_hash_table_size (votes->comma_words) >= 2 ||
                          (languages != varying && (varying == 0 || !has_dollars));
  gboolean is_month_first =
      votes->has_month_first_address && has_dollars && votes->likely_day_first == 0;

  if (is_day_first == is_month_first)
    return RV_DATE_ORDER_UNKNOWN;
  return is_day_first ? RV_DATE_ORDER_DAY_FIRST : RV_DATE_ORDER_MONTH_FIRST;
}

static RvDateOrder
find_order (const Votes *votes, RvConventions fallback)
{
  RvDateOrder usual = find_order_of_country (votes, fallback.languages);

  if (votes->month_first > 0)
    return votes->day_first > 0 ? RV_DATE_ORDER_UNKNOWN : RV_DATE_ORDER_MONTH_FIRST;
  if (votes->day_first > 0)
    return RV_DATE_ORDER_DAY_FIRST;
  return usual != RV_DATE_ORDER_UNKNOWN ? usual : fallback.date_order;
}

static gboolean
has_sign (const RvLayout *layout, GRegex *signs)
{
  for (guint i = 0; i < MIN (layout->phrases->len, MAX_PHRASES); i++)
    if (g_regex_match (signs, ((RvPhrase *) layout->phrases->pdata[i])->text, 0, NULL))
      return TRUE;
  return FALSE;
}

/* Whether the receipt shows one of the countries that the packs list under @key. With an address in
 * the United States, the name of another country is that of a dish or a drink. */
static gboolean
is_from_country (const RvLayout *layout, const Votes *votes, GRegex **cache, const char *key)
{
  g_autofree char *codes = g_strjoinv (".signs}}|{{countries.", rv_languages_get_words (key));
  g_autofree char *pattern = g_strconcat ("{{countries.", codes, ".signs}}", NULL);

  return !votes->has_month_first_address && has_sign (layout, rv_languages_regex (cache, pattern));
}

static gboolean
may_print_year_first (const RvLayout *layout, const Votes *votes)
{
  static GRegex *signs;
  static GRegex *countries;

  return has_sign (layout, rv_languages_regex (&signs, "{{receipts.year_first_signs}}")) ||
         is_from_country (layout, votes, &countries, "receipts.year_first_countries");
}

/* A receipt has one party, so any sign of a country on it tells where it was printed. */
static RvDateOrder
find_order_of_shop (const RvLayout *layout, const Votes *votes)
{
  static GRegex *day_first;
  static GRegex *month_first;
  static GRegex *countries;
  gboolean is_day_first =
      votes->likely_day_first > 0 ||
      has_sign (layout, rv_languages_regex (&day_first, "{{receipts.day_first_signs}}")) ||
      is_from_country (layout, votes, &countries, "receipts.day_first_countries");
  gboolean is_month_first =
      votes->likely_month_first > 0 || votes->has_month_first_address ||
      has_sign (layout, rv_languages_regex (&month_first, "{{receipts.month_first_signs}}"));

  if (is_day_first == is_month_first)
    return RV_DATE_ORDER_UNKNOWN;
  return is_day_first ? RV_DATE_ORDER_DAY_FIRST : RV_DATE_ORDER_MONTH_FIRST;
}

/* Returns the conventions that the document itself settles, and those of @fallback for the rest.
 * @fallback also has the document's languages. A currency or an address alone points to a country
 * but proves nothing, so that country's order goes to @likely_order. */
RvConventions
rv_conventions_detect (const RvLayout *layout, RvConventions fallback, gboolean is_receipt,
                       RvDateOrder *likely_order)
{
  g_autoptr (GHashTable) comma_words =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) currencies = g_hash_table_new (NULL, NULL);
  Votes votes = { .comma_words = comma_words, .currencies = currencies };
  RvConventions found = fallback;

  for (guint i = 0; i < layout->phrases->len; i++)
    {
      const RvPhrase *phrase = layout->phrases->pdata[i];

      count_dates (&votes, phrase->text, (RvConventions){ .languages = fallback.languages });
      if (i < MAX_PHRASES || i + MAX_PHRASES >= layout->phrases->len)
        count_words (&votes, phrase->text);
      /* Currencies in a long phrase without digits are ignored, since a sentence may name another
       * currency in which one can pay. */
      if (phrase->length <= MAX_CURRENCY_LABEL || strpbrk (phrase->text, G_CSET_DIGITS) != NULL)
        add_currencies (currencies, phrase->text);
    }
  for (guint i = 0; i < layout->phrases->len; i++)
    count_amounts (&votes, layout->phrases->pdata[i]);

  if (votes.dot + votes.comma > 0)
    {
      found.decimal_mark = votes.dot > votes.comma ? '.' : ',';
      if (MAX (votes.dot, votes.comma) < 2 * MIN (votes.dot, votes.comma))
        found.decimal_mark = '\0';
    }

  found.date_order = find_order (&votes, fallback);
  found.has_buddhist_years = votes.has_buddhist_signs;

  *likely_order = RV_DATE_ORDER_UNKNOWN;
  if ((votes.likely_day_first > 0) != (votes.likely_month_first > 0) &&
      rv_languages_filter (found.languages, "dates.year_first") == 0)
    *likely_order =
        votes.likely_day_first > 0 ? RV_DATE_ORDER_DAY_FIRST : RV_DATE_ORDER_MONTH_FIRST;
  if (is_receipt && rv_languages_filter (found.languages, "dates.year_first") == 0)
    {
      found.may_have_year_first = may_print_year_first (layout, &votes);
      *likely_order =
          found.may_have_year_first ? RV_DATE_ORDER_UNKNOWN : find_order_of_shop (layout, &votes);
    }

  /* A menu's language says little about the country, and so does the project's setting. */
  if (is_receipt && votes.day_first + votes.month_first == 0 && *likely_order != found.date_order &&
      (*likely_order != RV_DATE_ORDER_UNKNOWN || found.may_have_year_first ||
       rv_languages_filter (found.languages, "dates.order_varies") != 0))
    found.date_order =
        *likely_order == RV_DATE_ORDER_UNKNOWN ? fallback.date_order : RV_DATE_ORDER_UNKNOWN;
  return found;
}
