/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "pages/rv-conventions.h"

#include "core/rv-text.h"

typedef struct
{
  int dot;
  int comma;
  int day_first;
  int month_first;
  int european;
  int american;
  GHashTable *foreign_words;
} Votes;

static void
count_values (Votes *votes, const char *text)
{
  g_autoptr (GArray) dates = rv_scan_dates (text, (RvConventions){ 0 });
  g_autoptr (GArray) numbers = rv_scan_numbers (text, (RvConventions){ 0 });

  for (guint i = 0; i < dates->len; i++)
    {
      votes->day_first +=
          g_array_index (dates, RvMatch, i).implied.date_order == RV_DATE_ORDER_DAY_FIRST;
      votes->month_first +=
          g_array_index (dates, RvMatch, i).implied.date_order == RV_DATE_ORDER_MONTH_FIRST;
    }

  /* Times, versions and section numbers look like decimals, but seldom stand alone. */
  for (guint i = 0; i < numbers->len; i++)
    {
      const RvMatch *match = &g_array_index (numbers, RvMatch, i);
      gboolean is_money = match->has_currency || (match->decimals == 2 && text[match->end] == '\0');

      if (match->implied.decimal_mark != '\0')
        *(match->implied.decimal_mark == '.' ? &votes->dot : &votes->comma) += is_money ? 5 : 1;
    }
}

static void
count_words (Votes *votes, const char *text)
{
  static GRegex *foreign;
  static GRegex *european;
  static GRegex *american;
  g_autoptr (GMatchInfo) info = NULL;

  rv_text_regex (&foreign, "(?i)rechnung|gutschrift|datum|betrag|mwst|facture|montant|échéance|"
                           "\\btva\\b|\\bttc\\b|factuur|bedrag|totaal|\\bbtw\\b|factura|fecha|"
                           "importe|\\biva\\b|fattura|importo|totale|scadenza");
  for (g_regex_match (foreign, text, 0, &info); g_match_info_matches (info);
       g_match_info_next (info, NULL))
    {
      g_autofree char *word = g_match_info_fetch (info, 0);

      g_hash_table_add (votes->foreign_words, g_utf8_strdown (word, -1));
    }

  votes->european += g_regex_match (
      rv_text_regex (&european, "[€£₹]|\\b(?:EUR|GBP|CHF|AUD|NZD|INR|VAT|IBAN|ABN)\\b"), text, 0,
      NULL);
  votes->american +=
      g_regex_match (rv_text_regex (&american, "\\bUSD\\b|, [A-Z]{2},? [0-9]{5}\\b|(?i:sales tax)"),
                     text, 0, NULL);
}

/* What the document itself settles, and otherwise @fallback. The languages of the continent put
 * the day first. In English only other dates settle that; the country that currencies and
 * addresses point to goes to @likely_order, as it is no proof. */
RvConventions
rv_conventions_detect (const RvLayout *layout, RvConventions fallback, RvDateOrder *likely_order)
{
  g_autoptr (GHashTable) foreign_words =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Votes votes = { .foreign_words = foreign_words };
  RvConventions found = fallback;

  for (guint i = 0; i < layout->phrases->len; i++)
    {
      const RvPhrase *phrase = layout->phrases->pdata[i];

      count_values (&votes, phrase->text);
      count_words (&votes, phrase->text);
    }

  if (votes.dot + votes.comma > 0)
    {
      found.decimal_mark = votes.dot > votes.comma ? '.' : ',';
      if (MAX (votes.dot, votes.comma) < 2 * MIN (votes.dot, votes.comma))
        found.decimal_mark = '\0';
    }

  if (votes.month_first > 0)
    found.date_order = votes.day_first > 0 ? RV_DATE_ORDER_UNKNOWN : RV_DATE_ORDER_MONTH_FIRST;
  else if (votes.day_first > 0 || g_hash_table_size (foreign_words) >= 2)
    found.date_order = RV_DATE_ORDER_DAY_FIRST;

  *likely_order = RV_DATE_ORDER_UNKNOWN;
  if ((votes.european > 0) != (votes.american > 0))
    *likely_order = votes.european > 0 ? RV_DATE_ORDER_DAY_FIRST : RV_DATE_ORDER_MONTH_FIRST;
  return found;
}
