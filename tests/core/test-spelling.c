/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-decimal.h"
#include "core/rv-text.h"
#include "rv-core-fixture.h"

#include <locale.h>

#define IBAN "DE89370400440532013000"

static const RvConventions unknown = { 0 };
static const RvConventions german = { ',', RV_DATE_ORDER_DAY_FIRST };
static const RvConventions american = { '.', RV_DATE_ORDER_MONTH_FIRST };

/* Each of @spellings, which are separated by semicolons, reads as @expected: a value, two joined
 * by " or ", or "" for none. */
static void
check_with (RvConventions conventions, RvType type, const char *spellings, const char *expected)
{
  g_auto (GStrv) texts = g_strsplit (spellings, ";", -1);

  for (guint i = 0; texts[i] != NULL; i++)
    {
      g_autofree char *other = NULL;
      g_autofree char *value = rv_normalize (type, texts[i], conventions, &other);
      g_autofree char *found = g_strjoin (" or ", value, other, NULL);

      if (!g_str_equal (found, expected))
        g_test_fail_printf ("“%s” reads as “%s”, not “%s”", texts[i], found, expected);
    }
}

static void
check (RvType type, const char *spellings, const char *expected)
{
  check_with (unknown, type, spellings, expected);
}

static GArray *
scan (RvType type, const char *text, RvConventions conventions)
{
  if (type == RV_TYPE_DATE)
    return rv_scan_dates (text, conventions);
  if (type == RV_TYPE_CURRENCY)
    return rv_scan_currencies (text);
  return type == RV_TYPE_IBAN ? rv_scan_ibans (text) : rv_scan_numbers (text, conventions);
}

/* Each of @lines shows the values @expected, and no others. */
static void
check_shown (RvType type, const char *lines, const char *expected)
{
  g_auto (GStrv) texts = g_strsplit (lines, ";", -1);

  for (guint i = 0; texts[i] != NULL; i++)
    {
      g_autofree char *plain = rv_text_plain (texts[i]);
      g_autoptr (GArray) matches = scan (type, plain, unknown);
      g_autoptr (GString) found = g_string_new (NULL);

      for (guint j = 0; j < matches->len; j++)
        if (type != RV_TYPE_AMOUNT || !g_array_index (matches, RvMatch, j).is_measure)
          g_string_append_printf (found, "%s%s", found->len > 0 ? " " : "",
                                  g_array_index (matches, RvMatch, j).value);
      if (!g_str_equal (found->str, expected))
        g_test_fail_printf ("“%s” shows “%s”, not “%s”", texts[i], found->str, expected);
    }
}

static RvConventions
implied_by (RvType type, const char *text)
{
  g_autoptr (GArray) matches = scan (type, text, unknown);

  g_assert_cmpuint (matches->len, ==, 1);
  return g_array_index (matches, RvMatch, 0).implied;
}

static void
test_grouping (void)
{
  check (RV_TYPE_AMOUNT, "27,80;27.80;27.8;027.80;２７．８０", "27.80");
  check (RV_TYPE_AMOUNT, "1.234,56;1,234.56;1'234.56;1’234.56;1 234,56", "1234.56");
  check (RV_TYPE_AMOUNT, "1\u00a0234,56;1\u202f234,56;1\u2009234,56;\u200e1234.56\n", "1234.56");
  check (RV_TYPE_AMOUNT, "1,23,456.00;Rs. 1,23,456/-;123 456;123'456", "123456.00");
  check (RV_TYPE_AMOUNT, "1.234.567;1,234,567;1 234 567kr", "1234567.00");
  check (RV_TYPE_AMOUNT, "0.025 €;0,025;,025", "0.025");
  check (RV_TYPE_AMOUNT, "12,34,56;1.234'56;1.234, 56;1,234.56,7", "");
}

static void
test_currency_beside_amount (void)
{
  check (RV_TYPE_AMOUNT, "EUR 1.234,56;EUR1234.56;1234.56EUR;1.234,56 €;1 234,56 zł", "1234.56");
  check (RV_TYPE_AMOUNT, "US$ 12;US$12;12 US$;$12 USD;12 eur;eur 12;12 Euro;Total: 12.00", "12.00");
  check (RV_TYPE_AMOUNT, "75:-;75.–;CHF 75.–;Fr. 75.-;SFr. 75.—;75,- €;75,-- EUR", "75.00");
}

static void
test_signs (void)
{
  check (RV_TYPE_AMOUNT, "-50;50.00-;- €50.00;€ -50,00;-EUR 50;50,00 €-;−50.00;-50.–", "-50.00");
  check (RV_TYPE_AMOUNT, "50.00 CR;50.00CR;50.00 cr;(50.00);($50.00);$(50.00)", "-50.00");
  check (RV_TYPE_AMOUNT, "+50.00;50.00 DR", "50.00");
  check (RV_TYPE_AMOUNT, "-0,00;(0.00)", "0.00");
  check (RV_TYPE_AMOUNT, "Total - 50.00", "50.00 or -50.00");
  check_shown (RV_TYPE_AMOUNT, "incl. VAT (35,13 €)", "35.13");
  check_shown (RV_TYPE_AMOUNT, "Rabatt -14,73;Rabatt: - 14,73", "-14.73");
  check_shown (RV_TYPE_AMOUNT, "10 - 20", "10 20");
}

static void
test_not_amounts (void)
{
  check (RV_TYPE_AMOUNT, "N/A;unknown;-;19 %;30 days;1e3;10.00 20.00;04.03.2026", "");
  check (RV_TYPE_AMOUNT, "1.5 million;1,5 Mio €;1.2k;minus 50.00;50.00 credit;-(50.00)", "");
  check (RV_TYPE_AMOUNT, "99999999999999999999999;9999999999999999999999999999999999999999999", "");
  check_shown (RV_TYPE_AMOUNT, "VAT 19 %;VAT (19%);5kg", "");
  check_shown (RV_TYPE_AMOUNT, "VAT 19% 35,13", "35.13");
}

static void
test_quantities (void)
{
  check (RV_TYPE_NUMBER, "2;2.0;2,00;2x;2 pcs;2 Stk.", "2");
  check (RV_TYPE_NUMBER, "1,5 h;1.5kg", "1.5");
  check (RV_TYPE_NUMBER, "1/2;2 x 5;two", "");
}

static void
test_two_readings_of_number (void)
{
  check (RV_TYPE_AMOUNT, "1,234;1.234", "1234.00 or 1.234");
  check_with (implied_by (RV_TYPE_AMOUNT, "160,55"), RV_TYPE_AMOUNT, "2.679", "2679.00");
  check_with (implied_by (RV_TYPE_AMOUNT, "160.55"), RV_TYPE_AMOUNT, "2.679", "2.679");
  check_with (german, RV_TYPE_AMOUNT, "0.025 €", "0.025");
  check_with (german, RV_TYPE_AMOUNT, "27.80", "27.80");
}

static void
test_parts_show_nothing (void)
{
  check_shown (RV_TYPE_NUMBER, "123.45;Total...123.45;123.45.;123,45, payable", "123.45");
  check_shown (RV_TYPE_NUMBER, "1,123.45;1 123,45", "1123.45");
  check_shown (RV_TYPE_NUMBER, "R-1001;A4;12.03.2026;2026-03-04;12:30;1/2;1.5e3;7_2;123abc", "");
  check_shown (RV_TYPE_DATE, "v1.2.2026;192.168.1.10;R-2026-03-04;2026-03-04-001;104.03.2026", "");
  check_shown (RV_TYPE_DATE, "04.03.20261;1 Marker 20;10 Mar 12.50;4 March 10:30", "");
  check_shown (RV_TYPE_CURRENCY, "Europe;NEURO;ALL RIGHTS;PHP developer;Fr. Müller", "");
  check_shown (RV_TYPE_IBAN, "X" IBAN ";DE123456789", "");
}

static void
test_numeric_dates (void)
{
  const char *iso = "2026-03-04;2026-3-4;2026/03/04;20260304;2026-03-04T10:00:00Z;2026-03-04Z;"
                    "2026-03-04T23:30:00.123-08:00;2026-03-04 10:00;20260304T101500";

  check_with (german, RV_TYPE_DATE, iso, "2026-03-04");
  check_with (american, RV_TYPE_DATE, iso, "2026-03-04");
  check_with (german, RV_TYPE_DATE, "2023-12-06;2023-12-06+01:00", "2023-12-06");
  check (RV_TYPE_DATE, "4.3.2026;04.03.26;4. 3. 2026", "2026-03-04");
  check (RV_TYPE_DATE, "29.02.2024;2/29/2024", "2024-02-29");
  check (RV_TYPE_DATE, "29.02.2026;13/13/2026;00.00.0000;unknown;March 2026;1.3.26 - 2.3.26", "");
}

static void
test_two_readings_of_date (void)
{
  check (RV_TYPE_DATE, "7/10/14", "2014-10-07 or 2014-07-10");
  check (RV_TYPE_DATE, "7/7/14", "2014-07-07");
  check_with (implied_by (RV_TYPE_DATE, "7/25/14"), RV_TYPE_DATE, "7/10/14", "2014-07-10");
  check_with (implied_by (RV_TYPE_DATE, "25/7/14"), RV_TYPE_DATE, "7/10/14", "2014-10-07");
  check_with (american, RV_TYPE_DATE, "25/7/14", "2014-07-25");
}

static void
test_written_dates (void)
{
  check (RV_TYPE_DATE, "11. März 2014;11.Mär 2014;11 Ma\u0308rz 2014;11 mrt. 2014", "2014-03-11");
  check (RV_TYPE_DATE, "1er octobre 2023;1° ottobre 2023;1ste oktober 2023;1 de octubre del 2023",
         "2023-10-01");
  check (RV_TYPE_DATE, "16-Feb-2019;16FEB19;16-Feb-19;Feb 16 19;Feb-16-19;2019-Feb-16",
         "2019-02-16");
  check (RV_TYPE_DATE, "April 24, 2025;Thursday, Apr. 24th, 2025;the 24th of April 2025",
         "2025-04-24");
  check (RV_TYPE_DATE, "3 jui 2026;31 April 2026", "");
}

static void
test_month_names (void)
{
  const char *const languages[] = {
    "January February March April May June July August September October November December",
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
    "ene feb mar abr may jun jul ago sep oct nov dic",
    "GEN FEB MAR APR MAG GIU LUG AGO SET OTT NOV DIC",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (languages); i++)
    {
      g_auto (GStrv) names = g_strsplit (languages[i], " ", -1);

      for (int month = 0; month < 12; month++)
        {
          g_autofree char *spelling = g_strdup_printf ("7 %s 2026", names[month]);
          g_autofree char *expected = g_strdup_printf ("2026-%02d-07", month + 1);

          check (RV_TYPE_DATE, spelling, expected);
        }
    }
}

static void
test_dates_among_figures (void)
{
  check_shown (RV_TYPE_DATE, "01.03.2026-31.03.2026;1 March 2026 to 2026-03-31",
               "2026-03-01 2026-03-31");
  check_shown (RV_TYPE_DATE, "No. 2 March 24, 2026;No. 2025. March 24, 2026", "2026-03-24");
  check_shown (RV_TYPE_DATE, "17. 3. 2026. 10. 4. 2026.;2026. 03. 17. 2026. 04. 10.",
               "2026-03-17 2026-04-10");
}

static RvConventions
in_language (const char *code)
{
  const GPtrArray *languages = rv_languages_list ();
  RvConventions conventions = { 0 };

  for (guint i = 0; i < languages->len; i++)
    if (g_str_equal (((RvLanguage *) languages->pdata[i])->code, code))
      conventions.languages = (RvLanguageSet) 1 << i;
  return conventions;
}

static void
test_european_dates (void)
{
  check (RV_TYPE_DATE,
         "17 de março de 2026;2026. 03. 17.;2026.03.17.;2026. 03.17;2026. március 17.;"
         "2026. márc. 17-én;2026 m. kovo 17 d.;2026 M. KOVO MĖN. 17 D.;2026. gada 17. marts;"
         "2026.gada 17.martā;17. 3. 2026;17.03.2026r.;17.03.2026 г.;17.03.2026г;17 marca 2026r.;"
         "17. maaliskuuta 2026;17. března 2026;17 березня 2026 р.;17η Μαρτίου 2026;"
         "17 ΜΑΡΤΙΟΣ 2026;17. ožujka 2026.;17:e mars 2026;2026 - 03 - 17",
         "2026-03-17");
  check_with (in_language ("da"), RV_TYPE_DATE, "17/03-2026;17/3-26;17/3 2026", "2026-03-17");
  check_with (in_language ("hr"), RV_TYPE_DATE, "17/3-2026", "");
  check (RV_TYPE_DATE, "17 MAYIS 2026;17. maja 2026", "2026-05-17");
}

static void
test_months_by_language (void)
{
  check_with (in_language ("pl"), RV_TYPE_DATE, "3 listopada 2026;3 lis 2026", "2026-11-03");
  check_with (in_language ("hr"), RV_TYPE_DATE, "3. listopada 2026.;3. lis 2026.", "2026-10-03");
  check (RV_TYPE_DATE, "3 listopada 2026", "");
  check_with (in_language ("cs"), RV_TYPE_DATE, "14. pro 2026;14 Dec 2026", "2026-12-14");
  check_with (in_language ("en"), RV_TYPE_DATE, "Notebook 14 Pro 2026", "");
  check (RV_TYPE_DATE, "14 dez. 2026;14. des. 2026;14 gru 2026;14 Ara 2026", "2026-12-14");
}

static void
test_calendars (void)
{
  const RvConventions thai = { .has_buddhist_years = TRUE };

  check (RV_TYPE_DATE,
         "17/03/2569;17 มีนาคม พ.ศ. 2569;2026年3月17日;2026 年 03 月 17 日;令和8年3月17日;R8.3.17;"
         "中華民國115年3月17日;٢٠٢٦/٠٣/١٧",
         "2026-03-17");
  check_with (thai, RV_TYPE_DATE, "17/03/69;17/03/26", "2026-03-17");
  check_with (thai, RV_TYPE_DATE, "17/03/70", "2027-03-17");
  check (RV_TYPE_DATE, "17/03/69;17 Mar 69;17/03/2469;X8.3.17;8年3月17日", "");
}

static void
test_short_year_first (void)
{
  const RvConventions swedish = in_language ("sv");

  check_with (swedish, RV_TYPE_DATE, "26-03-17", "2026-03-17 or 2017-03-26");
  check_with (swedish, RV_TYPE_DATE, "2026 03 17;17.03.2026", "2026-03-17");
  check (RV_TYPE_DATE, "2026 03 17", "");
}

static void
test_periods (void)
{
  check_shown (RV_TYPE_DATE,
               "Period 1 to 9 May 2026;01.-09.05.2026;May 1 - 9, 2026;May 1-9 2026;1.5.–9.5.2026;"
               "1. 5. - 9. 5. 2026;May 1 – May 9, 2026;1 May - 9 May 2026;Period: 1 - 9 May 2026;"
               "1.–9. Mai 2026;1st to 9th May 2026;2026-05-01–2026-05-09;"
               "2026.05.01 - 05.09.;2026.05.01-09;2026年5月1日～9日;2026年5月1日～5月9日",
               "2026-05-01 2026-05-09");
  check_shown (RV_TYPE_DATE, "01/27/20-02/23/20;1/27-2/23/20", "2020-01-27 2020-02-23");
  check_shown (RV_TYPE_DATE, "15.12.-14.01.2026;Dec 15 - Jan 14, 2026", "2025-12-15 2026-01-14");
}

static void
test_numbers_before_dates (void)
{
  check_shown (RV_TYPE_DATE,
               "Invoice 12 - 17.03.2026;No. 1 - 17 March 2026;R-12-17.03.2026;20-17.03.2026;"
               "Page 1/2 - 17.03.2026;12 17.03.2026;2026.03.17 - 30 nap",
               "2026-03-17");
}

static void
test_digits_of_any_script (void)
{
  check (RV_TYPE_AMOUNT, "١٬٣٨٠٫٠٠;۱۳۸۰;१,३८०.००;๑๓๘๐", "1380.00");
}

static void
test_text_without_spaces (void)
{
  check_shown (RV_TYPE_AMOUNT, "合計12,100円;合計￥12,100;12,100円也;消費税10%対象12,100;12100元整",
               "12100");
  check_shown (RV_TYPE_AMOUNT, "▲500;値引△500円;¥▲500", "-500");
  check_shown (RV_TYPE_AMOUNT, "12万3000円;200個", "");
  check (RV_TYPE_AMOUNT, "¥12100-", "12100.00 or -12100.00");
  check_shown (RV_TYPE_CURRENCY, "12,100円也;金額(円);合計JPY100", "JPY");
  check_shown (RV_TYPE_CURRENCY, "請求元;円滑", "");
  check_shown (RV_TYPE_DATE, "請求日2026年3月17日発行;請求日令和8年3月17日;請求日2026/03/17まで",
               "2026-03-17");
  check_shown (RV_TYPE_DATE, "青葉区1-10-12", "");
}

static void
test_currencies (void)
{
  check (RV_TYPE_CURRENCY, "€;EUR;eur;Euro;€ (EUR)", "EUR");
  check (RV_TYPE_CURRENCY, "$;US$;USD $", "USD");
  check (RV_TYPE_CURRENCY, "$ CAD;CAD $;C$", "CAD");
  check (RV_TYPE_CURRENCY, "Fr.;SFr.;chf", "CHF");
  check (RV_TYPE_CURRENCY, "ALL", "ALL");
  check (RV_TYPE_CURRENCY, "kr", "SEK or NOK");
  check (RV_TYPE_CURRENCY, "руб", "RUB");
  check (RV_TYPE_CURRENCY, "TBD;nil;n/a;EUR/USD", "");
  check_shown (RV_TYPE_CURRENCY, "AUD$5;A$5", "AUD");
}

static void
test_short_names_of_currencies (void)
{
  check_shown (RV_TYPE_CURRENCY, "12 700 Ft;12700,-Ft;Összesen (Ft)", "HUF");
  check_shown (RV_TYPE_CURRENCY, "119,00 lei;5 Lei cu TVA;-lei-;Total (LEI)", "RON");
  check_shown (RV_TYPE_CURRENCY, "1.180,00 TL;118,00TL;TL 118,00", "TRY");
  check_shown (RV_TYPE_CURRENCY, "Rp 150.000;Rp. 150.000;2 Rp150.000", "IDR");
  check_shown (RV_TYPE_CURRENCY, "FT 2026/12;6 ft cable;Ft. Worth;900 Sq Ft", "");
  check_shown (RV_TYPE_CURRENCY, "Lei 12.741/2012;Decreto-Lei;nos termos da lei;grazie a Lei", "");
  check_shown (RV_TYPE_CURRENCY, "TL-WR841N;TL072;25.40 Rp./kWh;12 Rp.", "");
}

static void
test_ibans (void)
{
  check (RV_TYPE_IBAN, "de89 3704 0044 0532 0130 00;DE89-3704-0044-0532-0130-00;iban " IBAN, IBAN);
  check (RV_TYPE_IBAN, "IBAN: " IBAN ";" IBAN " (Hausbank);" IBAN " BIC COBADEFFXXX", IBAN);
  check (RV_TYPE_IBAN, IBAN " 12", IBAN "12");
  check (RV_TYPE_IBAN, "12345678;DE89 3704;DE89 **** **** **** 0130 00", "");
  check_shown (RV_TYPE_IBAN, "IBAN DE89 3704 0044 0532 0130 00 BIC COBADEFF;IBAN" IBAN, IBAN);
  check_shown (RV_TYPE_IBAN, "DE89  3704  0044  0532 0130  00  BIC COBADEFF", IBAN);
  check_shown (RV_TYPE_IBAN, "FR14 2004 1010 0505 0001 3M02 606 EUR",
               "FR1420041010050500013M02606");
  check_shown (RV_TYPE_IBAN, "IN 46527 GOSHEN IN 46526", "");
}

static void
test_iban_check_digits (void)
{
  g_assert_true (rv_iban_is_valid (IBAN));
  g_assert_true (rv_iban_is_valid ("NL91ABNA0417164300"));
  g_assert_false (rv_iban_is_valid (""));
  g_assert_false (rv_iban_is_valid (IBAN "0"));

  for (gsize i = 2; i < strlen (IBAN); i++)
    for (int digit = '0'; digit <= '9'; digit++)
      {
        char misread[] = IBAN;

        misread[i] = (char) digit;
        g_assert_cmpint (rv_iban_is_valid (misread), ==, digit == IBAN[i]);
      }
}

static void
test_texts (void)
{
  check (RV_TYPE_VAT_ID, "DE 123 456 789;de123456789;USt-IdNr.: DE123456789;VAT DE123456789",
         "DE123456789");
  check (RV_TYPE_VAT_ID, "n/a;unknown", "");
  check (RV_TYPE_TEXT, "  O’Neil \n\t– Söhne\u200b ", "O’Neil – Söhne");
  check (RV_TYPE_TEXT, "000123", "000123");
  check (RV_TYPE_TEXT, "Caf\xe9", "Caf\ufffd");
}

static void
test_german_locale (void)
{
  const char *dir = scratch_dir ();
  g_autofree char *path = g_build_filename (dir, "de_DE.UTF-8", NULL);
  g_autoptr (JsonObject) object = NULL;
  g_autoptr (RvConfig) config = NULL;
  g_autofree char *text = NULL;
  g_autofree char *json = NULL;

  if (!run_program ((const char *[]){ "localedef", "-i", "de_DE", "-f", "UTF-8", path, NULL }))
    {
      g_test_skip ("localedef cannot build de_DE");
      return;
    }
  g_setenv ("LOCPATH", dir, TRUE);
  g_assert_nonnull (setlocale (LC_ALL, "de_DE.UTF-8"));
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");

  test_grouping ();
  test_signs ();
  test_two_readings_of_number ();
  test_written_dates ();
  test_month_names ();

  object = rv_json_parse_object ("{\"a\":27.8}", -1, NULL);
  text = rv_json_node_text (rv_json_member (object, "a"));
  json = rv_json_print_object (object, FALSE);
  g_assert_cmpstr (text, ==, "27.8");
  g_assert_cmpstr (json, ==, "{\"a\":27.8}");

  config = rv_template_new_invoice ();
  g_assert_cmpfloat (
      json_node_get_double (rv_json_lookup (config->settings, "reading.low_confidence")), ==, 0.8);

  g_assert_nonnull (setlocale (LC_ALL, "C"));
  g_unsetenv ("LOCPATH");
}

static void
test_printed_amounts (void)
{
  const char *const marks[] = { ".,", ",.", "'.", " ,", " ." };
  const char *const dresses[][2] = { { "", "" }, { "€", "" }, { "EUR ", "" }, { "", " €" } };
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int i = 0; i < 2000; i++)
    {
      RvDecimal amount = { (gint32) g_rand_int (rand) / (1 << g_rand_int_range (rand, 0, 31)), 2 };
      g_autofree char *expected = rv_decimal_format (amount, 2);
      g_autoptr (GString) text = g_string_new (expected);

      text->str[text->len - 3] = marks[i % 5][1];
      for (gssize at = (gssize) text->len - 6; at > (amount.units < 0); at -= 3)
        g_string_insert_c (text, at, marks[i % 5][0]);
      g_string_prepend (text, dresses[i % 4][0]);
      g_string_append (text, dresses[i % 4][1]);
      check (RV_TYPE_AMOUNT, text->str, expected);
    }
}

static void
check_matches (RvType type, const char *text, RvConventions conventions)
{
  g_autoptr (GArray) matches = scan (type, text, conventions);
  int end = 0;

  for (guint i = 0; i < matches->len; i++)
    {
      const RvMatch *match = &g_array_index (matches, RvMatch, i);

      g_assert_cmpint (match->start, >=, end);
      g_assert_cmpint (match->end, >, match->start);
      g_assert_true (g_utf8_validate_len (text + match->start, match->end - match->start, NULL));
      g_assert_nonnull (match->value);
      end = match->end;
    }
}

static void
test_jumbles (void)
{
  const char *const pieces[] = { "0",    "1",      "12",     "234", "2026", "99999999999", ".",
                                 ",",    " ",      " ",      "-",   "−",    "/",           "'",
                                 "(",    ")",      ":",      "%",   "€",    "$",           "EUR",
                                 "kr",   "CR",     "März",   "T",   "x",    "DE89",        IBAN,
                                 "\xe2", "\u0301", "\u200b", "😀",   "ß" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (int i = 0; i < 10000; i++)
    {
      g_autofree char *text = jumble (rand, pieces, G_N_ELEMENTS (pieces), 9);
      g_autofree char *plain = rv_text_plain (text);

      for (RvType type = RV_TYPE_AMOUNT; type <= RV_TYPE_VAT_ID; type++)
        {
          g_autofree char *other = NULL;
          g_autofree char *value = rv_normalize (type, text, i % 2 ? german : unknown, &other);

          check_matches (type, plain, i % 2 ? german : unknown);
          if (value != NULL)
            check_with (american, type, value, value);
          else
            g_assert_null (other);
        }
    }
}

static void
test_jumbled_periods (void)
{
  const char *const pieces[] = { "1",   "03",   "31.",        "-",          " - ",   " to ",
                                 " ",   "/",    "May ",       "2026",       "年",    "月",
                                 "9日", "令和", "17.03.2026", "2026.03.17", "3/4/26" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (int i = 0; i < 10000; i++)
    {
      g_autofree char *text = jumble (rand, pieces, G_N_ELEMENTS (pieces), 9);

      check_matches (RV_TYPE_DATE, text, i % 2 ? in_language ("sv") : unknown);
    }
}

static void
test_long_lines (void)
{
  const char *const pieces[] = { "1", "1.", "111 ", "1 März ", "DE89 ", "(-€" };

  for (gsize i = 0; i < G_N_ELEMENTS (pieces); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      while (text->len < RV_VALUE_MAX_LENGTH)
        g_string_append (text, pieces[i]);
      check (RV_TYPE_AMOUNT, text->str, "");
      check (RV_TYPE_DATE, text->str, "");
      check (RV_TYPE_IBAN, text->str, "");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/spelling/amounts/any-grouping-reads-alike", test_grouping);
  g_test_add_func ("/spelling/amounts/a-currency-may-touch-them", test_currency_beside_amount);
  g_test_add_func ("/spelling/amounts/the-sign-counts", test_signs);
  g_test_add_func ("/spelling/amounts/other-figures-are-not-guessed-at", test_not_amounts);
  g_test_add_func ("/spelling/amounts/two-readings-need-settling", test_two_readings_of_number);
  g_test_add_func ("/spelling/amounts/what-is-printed-reads-back", test_printed_amounts);
  g_test_add_func ("/spelling/quantities-may-have-a-unit", test_quantities);
  g_test_add_func ("/spelling/part-of-something-longer-shows-nothing", test_parts_show_nothing);
  g_test_add_func ("/spelling/dates/in-figures", test_numeric_dates);
  g_test_add_func ("/spelling/dates/two-readings-need-settling", test_two_readings_of_date);
  g_test_add_func ("/spelling/dates/in-words", test_written_dates);
  g_test_add_func ("/spelling/dates/months-in-six-languages", test_month_names);
  g_test_add_func ("/spelling/dates/a-day-is-not-taken-for-a-year", test_dates_among_figures);
  g_test_add_func ("/spelling/dates/as-each-european-country-writes-them", test_european_dates);
  g_test_add_func ("/spelling/dates/the-language-settles-a-month", test_months_by_language);
  g_test_add_func ("/spelling/dates/other-calendars-become-gregorian", test_calendars);
  g_test_add_func ("/spelling/dates/a-short-year-may-come-first", test_short_year_first);
  g_test_add_func ("/spelling/dates/both-ends-of-a-period-are-shown", test_periods);
  g_test_add_func ("/spelling/dates/a-number-starts-no-period", test_numbers_before_dates);
  g_test_add_func ("/spelling/digits-of-any-script-count", test_digits_of_any_script);
  g_test_add_func ("/spelling/japanese-and-chinese-need-no-spaces", test_text_without_spaces);
  g_test_add_func ("/spelling/currencies-become-codes", test_currencies);
  g_test_add_func ("/spelling/short-names-of-currencies", test_short_names_of_currencies);
  g_test_add_func ("/spelling/ibans/lose-their-spacing-and-label", test_ibans);
  g_test_add_func ("/spelling/ibans/any-misread-digit-shows", test_iban_check_digits);
  g_test_add_func ("/spelling/texts-are-tidied", test_texts);
  g_test_add_func ("/spelling/a-german-locale-changes-nothing", test_german_locale);
  g_test_add_func ("/spelling/what-a-jumble-reads-as-is-canonical", test_jumbles);
  g_test_add_func ("/spelling/dates-in-a-jumble-do-not-overlap", test_jumbled_periods);
  g_test_add_func ("/spelling/long-repetitions-read-as-nothing", test_long_lines);
  return g_test_run ();
}
