/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <string.h>

#include "core/rv-language.h"
#include "evidence/rv-labels.h"

#define OTHER "other_labels"

/* Captions as invoices print them, separated by ";", and the list of their language's pack that
 * must have them. */
typedef struct
{
  const char *language;
  const char *list;
  const char *captions;
} Case;

static const RvLanguage *
find_language (const char *code)
{
  for (guint i = 0; i < rv_languages_list ()->len; i++)
    if (g_str_equal (((RvLanguage *) rv_languages_list ()->pdata[i])->code, code))
      return rv_languages_list ()->pdata[i];
  g_assert_not_reached ();
}

static gboolean
is_one_label (const RvLabels *labels, char *text)
{
  RvPhrase phrase = { .text = text, .length = (int) strlen (text) };
  g_autoptr (RvCaption) caption = rv_labels_read (labels, &phrase, NULL);

  return caption->labels->len == 1 && g_array_index (caption->labels, RvLabel, 0).first == 0 &&
         g_array_index (caption->labels, RvLabel, 0).last + 1 == caption->tokens->len;
}

static void
check_cases (const Case *cases, gsize n_cases)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      g_autofree char *key = g_strconcat ("vocabularies.invoice.", cases[i].list, NULL);
      g_auto (GStrv) captions = g_strsplit (cases[i].captions, ";", -1);
      g_autoptr (RvLabels) labels = rv_labels_new ((char *[]){ NULL });

      rv_labels_add (labels, rv_language_get_words (find_language (cases[i].language), key),
                     (RvMeaning){ 0 });
      for (char **caption = captions; *caption != NULL; caption++)
        if (!is_one_label (labels, *caption))
          g_test_fail_printf ("“%s” is not among the %s", *caption, cases[i].list);
    }
}

static void
test_capitals_and_plain_letters_match (void)
{
  static const Case cases[] = {
    { "el", "issue_date.labels", "Ημερομηνία έκδοσης;ΗΜΕΡΟΜΗΝΙΑ ΕΚΔΟΣΗΣ" },
    { "tr", "total.labels", "Fatura Tutarı;FATURA TUTARI;VERGİLER DAHİL TOPLAM TUTAR" },
    { "pl", "amount_due.labels", "Do zapłaty;DO ZAPŁATY;Do zaplaty" },
    { "hr", "subtotal_labels", "Međuzbroj;Meduzbroj" },
  };

  check_cases (cases, G_N_ELEMENTS (cases));
}

static void
test_date_of_supply_is_another_date (void)
{
  static const Case cases[] = {
    { "bg", OTHER, "Дата на данъчно събитие;Дата на дан. събитие" },
    { "ca", OTHER, "Data d’operació;Data de lliurament" },
    { "cs", OTHER, "Datum uskutečnění zdanitelného plnění;Datum zdan. plnění;DUZP" },
    { "el", OTHER, "Ημ/νία παράδοσης" },
    { "et", OTHER, "Tarnekuupäev" },
    { "hr", OTHER, "Datum isporuke" },
    { "hu", OTHER, "Teljesítés dátuma;Teljesítés" },
    { "id", OTHER, "Tgl. Pengiriman" },
    { "ja", OTHER, "納品日;取引年月日" },
    { "lt", OTHER, "Paslaugų suteikimo data" },
    { "lv", OTHER, "Piegādes datums" },
    { "pl", OTHER, "Data sprzedaży;Data dostawy/wykonania usługi" },
    { "ro", OTHER, "Data livrarii" },
    { "ru", OTHER, "Дата отгрузки" },
    { "sk", OTHER, "Dátum dodania;Dátum daňovej povinnosti" },
    { "sl", OTHER, "Datum opr. storitve" },
    { "sr", OTHER, "Datum prometa;Датум промета добара и услуга" },
    { "tr", OTHER, "İrsaliye Tarihi" },
    { "uk", OTHER, "Дата відвантаження" },
    { "zh", OTHER, "交货日期;交貨日期" },
  };

  check_cases (cases, G_N_ELEMENTS (cases));
}

static void
test_abbreviated_labels_match (void)
{
  static const Case cases[] = {
    { "bg", "document_number.labels", "Фактура №" },
    { "cs", "document_number.labels", "FAKTURA - DAŇOVÝ DOKLAD č." },
    { "el", "issuer_tax_id.labels", "Α.Φ.Μ." },
    { "et", "net_total.labels", "Summa km-ta" },
    { "hr", "total.labels", "Ukupno s PDV-om" },
    { "ja", "amount_due.labels", "ご請求金額（税込）" },
    { "lt", "issuer_tax_id.labels", "PVM mok. kodas" },
    { "lv", "issuer_tax_id.labels", "PVN reģ. Nr." },
    { "ro", "net_total.labels", "Total fara T.V.A." },
    { "ru", "document_number.labels", "Счёт на оплату №;СЧЕТ-ФАКТУРА №" },
    { "sr", "total.labels", "Ukupno sa PDV-om;Укупно са ПДВ-ом" },
    { "uk", "tax_total.labels", "У т.ч. ПДВ" },
    { "zh", "issuer_tax_id.labels", "统一社会信用代码/纳税人识别号" },
  };

  check_cases (cases, G_N_ELEMENTS (cases));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/captions/capitals-and-plain-letters-match",
                   test_capitals_and_plain_letters_match);
  g_test_add_func ("/captions/date-of-supply-is-another-date", test_date_of_supply_is_another_date);
  g_test_add_func ("/captions/abbreviated-labels-match", test_abbreviated_labels_match);
  return g_test_run ();
}
