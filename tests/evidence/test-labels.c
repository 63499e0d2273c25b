/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-template.h"
#include "evidence/rv-evidence.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"

static RvConfig *config;

static const RvClass *
get_class (void)
{
  return config->classes->pdata[0];
}

static RvEvidence *
read_lines (const char *lines)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);
  g_autoptr (RvDocumentText) text = rv_test_pdf_read_text (pdf, NULL);

  return rv_evidence_new (text, get_class (), config->conventions);
}

typedef struct
{
  const char *lines;
  const char *field;
  const char *value;
} Case;

static void
check_shown (const Case *cases, gsize n_cases, gboolean expected)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      g_autoptr (RvEvidence) evidence = read_lines (cases[i].lines);
      g_autoptr (GPtrArray) spans = rv_evidence_find (
          evidence, rv_class_find_field (get_class (), cases[i].field), cases[i].value);

      if ((spans->len > 0) != expected)
        g_test_fail_printf ("%s in “%s”", cases[i].value, cases[i].lines);
    }
}

static void
test_values_are_shown_in_any_spelling (void)
{
  static const Case cases[] = {
    { "27,80", "total", "27.80" },
    { "1.234,56 €", "total", "1234.56" },
    { "€1,234.56", "total", "1234.56" },
    { "1'234.56CHF", "total", "1234.56" },
    { "1 234,56", "total", "1234.56" },
    { "1\u00a0234,56", "total", "1234.56" },
    { "1,23,456.00", "total", "123456.00" },
    { "2.679\n160,55", "total", "2679.00" },
    { "0.025 €\n160,55", "total", "0.025" },
    { "Total\t50.00-", "total", "-50.00" },
    { "Total\t- €50.00", "total", "-50.00" },
    { "Total\t€ -50,00", "total", "-50.00" },
    { "Total\t50.00 CR", "total", "-50.00" },
    { "Total\t−50.00", "total", "-50.00" },
    { "Total\t(50.00)", "total", "-50.00" },
    { "incl. VAT (35,13 €) as agreed", "tax_total", "35.13" },
    { "of which VAT\t(35,13 €)", "tax_total", "35.13" },
    { "-0,00", "total", "0.00" },
    { "Discount\t-14,73", "allowance_total", "14.73" },
    { "Total\t75.–", "total", "75.00" },
    { "4 mars 2026", "invoice_date", "2026-03-04" },
    { "11. März 2014", "invoice_date", "2014-03-11" },
    { "1er octobre 2023", "invoice_date", "2023-10-01" },
    { "16-Feb-2019", "invoice_date", "2019-02-16" },
    { "April 24, 2025", "invoice_date", "2025-04-24" },
    { "7/10/14\n7/25/14", "invoice_date", "2014-07-10" },
    { "DE89 3704 0044\n0532 0130 00", "iban", "DE89370400440532013000" },
    { "Sold by Hollowmere\nTools Ltd.", "vendor_name", "Hollowmere Tools Ltd" },
  };

  check_shown (cases, G_N_ELEMENTS (cases), TRUE);
}

static void
test_parts_and_lookalikes_show_nothing (void)
{
  static const Case cases[] = {
    { "123.45", "total", "23.45" },
    { "123.45", "total", "123.00" },
    { "1.234,56", "total", "234.56" },
    { "1 234,56", "total", "234.56" },
    { "Total\t-50.00", "total", "50.00" },
    { "Total\t50.00", "total", "-50.00" },
    { "Total\t75.–", "total", "-75.00" },
    { "VAT 19 %", "tax_total", "19.00" },
    { "04.03.2026", "total", "4.03" },
    { "2.679\n160,55", "total", "2.679" },
    { "7/10/14\n7/25/14", "invoice_date", "2014-10-07" },
    { "Invoice HT-1042", "invoice_number", "1042" },
    { "Invoice HT-1042", "invoice_number", "HT-104" },
    { "Hollowmere", "vendor_name", "Hollow" },
  };

  check_shown (cases, G_N_ELEMENTS (cases), FALSE);
}

static void
test_labels_anchor_values (void)
{
  static const Case cases[] = {
    { "Invoice no.: A-17", "invoice_number", "A-17" },
    { "Rechnung (380) Nr. 17 vom 05.03.2026", "invoice_number", "17" },
    { "Rechnung (380) Nr. 17 vom 05.03.2026", "invoice_date", "2026-03-05" },
    { "Invoice date\tDue date\n4 March 2026\t3 April 2026", "due_date", "2026-04-03" },
    { "Delivery date\t1 March 2026\nDate\t4 March 2026", "invoice_date", "2026-03-04" },
    { "Net total\t100.00\nTotal\t119.00", "total", "119.00" },
    { "Net total\t100.00\nTotal\t119.00", "net_total", "100.00" },
    { "Total\t100.00\nVAT\t19.00\nAmount due\t119.00", "total", "119.00" },
    { "zzgl. Umsatzsteuer 7% von\t200,00\t14,00", "tax_total", "14.00" },
    { "Total HT\tTVA\tTotal TTC\n100,00\t20,00\t120,00", "total", "120.00" },
    { "Totaal te betalen\t€ 121,00", "amount_due", "121.00" },
    { "Base imponible\t100,00", "net_total", "100.00" },
    { "Data scadenza\t30/04/2026", "due_date", "2026-04-30" },
    { "Receipt no.\t2040-77\nInvoice number\tA-19", "invoice_number", "A-19" },
    { "Tax point\t20.03.2026\nInvoice date\t24.03.2026", "invoice_date", "2026-03-24" },
    { "Rechnungs-/Lieferdatum\t24.03.2026", "invoice_date", "2026-03-24" },
    { "Fecha de Vto. de CAE\t30/04/2026", "due_date", "" },
    { "Total ilíquido\t110,00\nTotal do documento\t123,00", "total", "123.00" },
    { "Kundnr\t4711\nFakturanr/OCR\t50912", "invoice_number", "50912" },
    { "Sidste rettidige betalingsdato\t30.04.2026", "due_date", "2026-04-30" },
    { "Sum eks. mva\t100,00", "net_total", "100.00" },
    { "Toimituspäivä\t20.3.2026\nLaskun päivä\t24.3.2026", "invoice_date", "2026-03-24" },
    { "Data de venciment\t30/04/2026", "due_date", "2026-04-30" },
    { "Data d'emissió\t4 d'abril de 2026", "invoice_date", "2026-04-04" },
    { "Data d'emissió\t4 de març de 2026", "invoice_date", "2026-03-04" },
    { "Datum izdavanja\t4. avgusta 2026.\nDatum prometa\t1.8.2026.", "invoice_date", "2026-08-04" },
    { "Beløbet vil blive trukket den 30.04.2026", "due_date", "2026-04-30" },
    { "Beloppet dras från ditt konto den 2026-04-30", "due_date", "2026-04-30" },
    { "El importe se cargará en su cuenta el día 30/04/2026", "due_date", "2026-04-30" },
    { "Ce montant sera débité le 30/04/2026", "due_date", "2026-04-30" },
    { "Votre prochain paiement sera prélevé le 30/05/2026", "due_date", "" },
    { "Betaaldatum\t20-04-2026\nVervaldatum\t30-04-2026", "due_date", "2026-04-30" },
    { "Dáta dlite\t30/04/2026", "due_date", "2026-04-30" },
    { "Ammont dovut\t€118.00", "amount_due", "118.00" },
    { "IGST 18%\t180.00", "tax_total", "180.00" },
    { "Pay to DE89 3704 0044 0532 0130 00", "iban", "DE89370400440532013000" },
    { "Pay DE89 3704 0044 0532 0130 00\nor NL91 ABNA 0417 1643 00", "iban", "" },
    { "Tax is payable in 30 days", "tax_total", "" },
    { "If it is paid late, the amount due is 126.00", "amount_due", "" },
    { "Zahlbar bis 24.03.2026 mit 2 % Skonto", "due_date", "" },
    { "Zahlbar bis 24.03.2026. Danach 5 % Zinsen", "due_date", "2026-03-24" },
    { "Description\tQty\tPrice\tAmount\nWhisk\t2\t5.00\t10.00\n\nSubtotal\tDiscount\tVAT 20%\tTotal\n"
      "10.00\t0.00\t2.00\t12.00",
      "total", "12.00" },
    { "Net total\t100.00\nVAT 19%\t19.00\nTotal\t130.00\nAmount due\t119.00", "total", "130.00" },
    { "Remarks\tItem\tQty\tAmount\n\tWhisk\t2\t10.00\nOrder no.\nPO-55\n\tBowl\t1\t3.00",
      "po_number", "PO-55" },
    { "Description\tQty\tPrice\tAmount\nWhisk\t2\t5.00\t10.00\nOrder no.\nPO-55\nBowl\t1\t3.00\t3.00",
      "po_number", "" },
    { "VAT % 19,0", "tax_total", "" },
    { "Votre référence\tK-445\n\nPort offert (commande > 300 €)", "po_number", "K-445" },
    { "Customer no. 4711", "invoice_number", "" },
    { "Description\tQty\tPrice\tAmount\nWhisk\t2\t5.00\t10.00\nDiscount 1.00\n"
      "Bowl\t1\t3.00\t3.00",
      "allowance_total", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvEvidence) evidence = read_lines (cases[i].lines);
      const RvField *field = rv_class_find_field (get_class (), cases[i].field);
      GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (evidence), field);
      g_autoptr (GString) values = g_string_new (NULL);

      for (guint j = 0; j < anchors->len; j++)
        {
          g_autofree char *value =
              rv_span_read (((RvAnchor *) anchors->pdata[j])->span, field, FALSE);

          if (!g_str_has_suffix (values->str, value))
            g_string_append (values, value);
        }
      if (!g_str_equal (values->str, cases[i].value))
        g_test_fail_printf ("%s is “%s” in “%s”", cases[i].field, values->str, cases[i].lines);
    }
}

static const RvAnchor *
find_anchor (RvEvidence *evidence, const char *words)
{
  GArray *all = rv_anchors_get_all (rv_evidence_get_anchors (evidence));

  for (guint i = 0; i < all->len; i++)
    if (g_str_equal (g_array_index (all, RvAnchor, i).span->words, words))
      return &g_array_index (all, RvAnchor, i);
  g_assert_not_reached ();
}

static void
test_anchors_say_why_they_lost (void)
{
  g_autoptr (RvEvidence) dates = read_lines ("Date\t2026-03-01\nInvoice date\t2026-03-04");
  g_autoptr (RvEvidence) sums = read_lines ("Total\t100.00\nVAT\t19.00\nAmount due\t119.00");
  GPtrArray *nets = rv_anchors_get (rv_evidence_get_anchors (sums),
                                    rv_class_find_field (get_class (), "net_total"));

  g_assert_cmpint (find_anchor (dates, "2026-03-01")->loss, ==, RV_ANCHOR_LOSS_OUTRANKED);
  g_assert_cmpint (find_anchor (dates, "2026-03-04")->loss, ==, RV_ANCHOR_LOSS_NONE);

  g_assert_cmpint (find_anchor (sums, "100.00")->loss, ==, RV_ANCHOR_LOSS_OTHER_TERM);
  g_assert_cmpuint (nets->len, ==, 1);
  g_assert_cmpstr (((RvAnchor *) nets->pdata[0])->span->words, ==, "100.00");
  g_assert_cmpint (find_anchor (sums, "119.00")->loss, ==, RV_ANCHOR_LOSS_NONE);
}

static void
test_labelled_text_needs_no_digit (void)
{
  static const char *const cases[][2] = {
    { "Carrier: Swift Freight", "Swift Freight" },
    { "Carrier\tSwift Freight", "Swift Freight" },
    { "Carrier\nSwift Freight", "Swift Freight" },
    { "Carrier: Total Freight, Date: 4 March 2026", "Total Freight" },
    { "Carrier\tDate\nSwift Freight\t4 March 2026", "Swift Freight" },
    { "The carrier will call you", NULL },
  };
  g_autoptr (JsonNode) settings =
      json_from_string ("{\"role\": \"other\", \"labels\": [\"carrier\"]}", NULL);
  g_autoptr (RvConfig) own =
      rv_config_with_setting (config, "classes.invoice.fields.carrier", settings, NULL);
  const RvClass *klass = own->classes->pdata[0];

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (cases[i][0]);
      g_autoptr (RvDocumentText) text = rv_test_pdf_read_text (pdf, NULL);
      g_autoptr (RvEvidence) evidence = rv_evidence_new (text, klass, own->conventions);
      GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (evidence),
                                           rv_class_find_field (klass, "carrier"));

      g_assert_cmpstr (anchors->len > 0 ? ((RvAnchor *) anchors->pdata[0])->span->words : NULL, ==,
                       cases[i][1]);
    }
}

static char *
describe_rows (RvEvidence *evidence)
{
  GPtrArray *rows =
      rv_evidence_get_rows (evidence, rv_evidence_get_class (evidence)->tables->pdata[0]);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      const RvPrintedRow *row = rows->pdata[i];

      for (guint j = 0; row->is_item && j < row->cells->len; j++)
        {
          GPtrArray *cell = row->cells->pdata[j];

          g_string_append_printf (text, "%s%s",
                                  cell->len > 0 ? ((RvSpan *) cell->pdata[0])->match.value : "",
                                  j + 1 < row->cells->len ? "," : ";");
        }
    }
  return g_string_free (text, FALSE);
}

static char *
describe_items (const char *lines)
{
  g_autoptr (RvEvidence) evidence = read_lines (lines);

  return describe_rows (evidence);
}

static void
test_table_without_amounts_has_rows (void)
{
  g_autoptr (JsonNode) settings =
      json_from_string ("{\"vocabulary\": \"invoice\", \"tables\": {\"goods\": {\"columns\": {"
                        "  \"item\": {\"role\": \"line_description\"},"
                        "  \"count\": {\"type\": \"number\", \"role\": \"line_quantity\"}}}}}",
                        NULL);
  g_autoptr (RvConfig) own = rv_config_with_setting (config, "classes.delivery", settings, NULL);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (
      "Description\tQty\nWhisk\t2\nBowl\t12 pcs\n\n\nReceived in good order");
  g_autoptr (RvDocumentText) text = rv_test_pdf_read_text (pdf, NULL);
  g_autoptr (RvEvidence) evidence =
      rv_evidence_new (text, rv_config_find_class (own, "delivery"), own->conventions);
  g_autofree char *rows = describe_rows (evidence);

  g_assert_cmpstr (rows, ==, "Whisk,2;Bowl,12;");
}

static void
test_table_goes_on_over_a_page_break (void)
{
  g_autofree char *items = describe_items ("Description\tQty\tPrice\tAmount\n"
                                           "Whisk\t1\t10.00\t10.00\n"
                                           "Bowl\t1\t20.00\t20.00\n"
                                           "carried forward\t\t\t30.00\f"
                                           "Description\tQty\tPrice\tAmount\n"
                                           "Tray\t1\t40.00\t40.00\n"
                                           "Total\t\t\t70.00");

  g_assert_cmpstr (items, ==, "Whisk,1,10,10;Bowl,1,20,20;Tray,1,40,40;");
}

static void
test_wrapped_description_is_one_row (void)
{
  g_autofree char *items = describe_items ("Description\tQty\tPrice\tAmount\n\n"
                                           "Copper bowl\n"
                                           "with a rolled rim\t2\t10.00\t20.00\n"
                                           "and two handles\n\n"
                                           "Tray\t1\t40.00\t40.00\n");

  g_assert_cmpstr (items, ==,
                   "Copper bowl with a rolled rim and two handles,2,10,20;Tray,1,40,40;");
}

int
main (int argc, char **argv)
{
  g_autoptr (RvConfig) template = NULL;

  g_test_init (&argc, &argv, NULL);
  config = template = rv_template_new_invoice ();

  g_test_add_func ("/labels/values-are-shown-in-any-spelling",
                   test_values_are_shown_in_any_spelling);
  g_test_add_func ("/labels/parts-and-lookalikes-show-nothing",
                   test_parts_and_lookalikes_show_nothing);
  g_test_add_func ("/labels/labels-anchor-values", test_labels_anchor_values);
  g_test_add_func ("/labels/anchors-say-why-they-lost", test_anchors_say_why_they_lost);
  g_test_add_func ("/labels/labelled-text-needs-no-digit", test_labelled_text_needs_no_digit);
  g_test_add_func ("/labels/table-without-amounts-has-rows", test_table_without_amounts_has_rows);
  g_test_add_func ("/labels/table-goes-on-over-a-page-break", test_table_goes_on_over_a_page_break);
  g_test_add_func ("/labels/wrapped-description-is-one-row", test_wrapped_description_is_one_row);
  return g_test_run ();
}
