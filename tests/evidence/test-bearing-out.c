/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which values are borne out, on pages whose labels are known, vague or unknown. */

#include "config.h"

#include "evidence/rv-evidence-fixture.h"
#include "evidence/rv-replacement.h"

#define HEAD "Hollowmere Tools Ltd\n\n"

typedef struct
{
  const char *page;
  const char *field;
  const char *borne_out; /* these values, separated by spaces */
  const char *not_borne_out;
} Case;

static RvStanding
weigh (const Fixture *fixture, const char *name, const char *value)
{
  RvSlot slot = get_slot (fixture, name);
  RvHypothesis hypothesis = rv_hypothesis_make (fixture->assessor, &slot, value);

  return rv_witnesses_weigh (&hypothesis, NULL);
}

/* Each value is tried as the extraction's, beside the fields in @others. */
static void
assert_values (const Case *one, const char *others, const char *values, gboolean is_borne_out)
{
  g_auto (GStrv) list = g_strsplit (values, " ", -1);

  for (char **value = list; *value != NULL; value++)
    {
      g_autofree char *json =
          g_strdup_printf ("{'fields': {%s '%s': '%s'}}", others, one->field, *value);
      g_autoptr (Fixture) fixture = fixture_new (one->page, json);

      if (rv_standing_is_borne_out (weigh (fixture, one->field, *value)) != is_borne_out)
        g_test_fail_printf ("%s = %s is%s borne out by:\n%s", one->field, *value,
                            is_borne_out ? " not" : "", one->page);
    }
}

static void
check_cases (const Case *cases, gsize n_cases, const char *others)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      assert_values (&cases[i], others, cases[i].borne_out, TRUE);
      assert_values (&cases[i], others, cases[i].not_borne_out, FALSE);
    }
}

#define ONE_RATE HEAD "Zorv\t\t\t200.00\nKlim 19%\t\t\t38.00\nPlax\t\t\t238.00\nDrun\t\t\t12.50"
#define TWO_RATES HEAD "Zorv\t\t\t200.00\nKlim 7%\t\t\t8.40\nKlim 19%\t\t\t15.20\nPlax\t\t\t223.60"
#define TAX_TABLE                                                                                  \
  HEAD                                                                                             \
      "Plax\t\t\t482.00\n\nMek\tZorv\tKlim\tTrull\n7%\t380.37\t26.63\t407.00\n19%\t63.03\t11.97\t75.00"
#define SIDE_BY_SIDE                                                                               \
  HEAD                                                                                             \
      "Mek\t6%\t21%\tSel\nZorv\t77.76\t881.15\t958.91\nVAT\t4.67\t185.04\t189.71\nPlax\t\t\t1148.62"

static void
test_sums_need_no_label (void)
{
  static const Case cases[] = {
    { ONE_RATE, "total", "238.00", "200.00 38.00 12.50" },
    { ONE_RATE, "net_total", "200.00", "38.00 238.00" },
    { ONE_RATE, "tax_total", "38.00", "200.00 12.50" },
    { TWO_RATES, "tax_total", "23.60", "8.40 15.20" },
    { TWO_RATES, "total", "223.60", "200.00" },
    { TAX_TABLE, "total", "482.00", "407.00 75.00" },
    { TAX_TABLE, "net_total", "443.40", "380.37 407.00" },
    { TAX_TABLE, "tax_total", "38.60", "26.63 75.00" },
    { SIDE_BY_SIDE, "total", "1148.62", "189.71 958.91" },
    { HEAD "Plax\t\t\t119.00\nKlim 19%\t\t\t19.00", "tax_total", "19.00", "119.00" },
    { HEAD "Total\t\t\t100.00\nVAT 19%\t\t\t19.00\nPlax\t\t\t119.00", "total", "119.00", "100.00" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

static void
test_sum_of_a_part_is_no_total (void)
{
  static const Case cases[] = {
    { HEAD
      "Zorv\t\t\t100.00\nKlim 19%\t\t\t19.00\nSel\t\t\t119.00\nDrun\t\t\t30.00\nPlax\t\t\t149.00",
      "total", "", "119.00" },
    { HEAD "Total\t\t\t100.00\nDrun\t\t\t30.00\nPlax\t\t\t130.00", "total", "", "100.00" },
    { HEAD "Zorv\t\t\t100.00\nDrun\t\t\t19.00\nPlax\t\t\t119.00", "tax_total", "", "19.00" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

static void
test_printed_rows_bear_out_an_allowance (void)
{
  static const Case cases[] = {
    { HEAD "Steel whisk\t2\t5.00\t10.00\nCopper bowl\t3\t30.00\t90.00\n\n"
           "Drun\t\t\t4.00\nSel\t\t\t7.50\nNet total\t\t\t96.00",
      "allowance_total", "4.00", "7.50 10.00" },
    { HEAD "Steel whisk\t2\t4.00\t8.00\nCopper bowl\t2\t46.00\t92.00\n\nNet total\t\t\t96.00",
      "allowance_total", "", "4.00" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "'net_total': '96.00',");
}

static void
test_total_stands_before_and_after_rounding (void)
{
  static const Case cases[] = {
    { HEAD
      "Net total\t\t\t99.70\nVAT 25%\t\t\t24.93\nSel\t\t\t124.63\nRounding\t\t\t0.37\nAmount due\t\t\t125.00",
      "total", "124.63 125.00", "99.70" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

static void
test_dates_need_a_witness (void)
{
  static const Case cases[] = {
    { HEAD "Frell\t4 March 2026", "invoice_date", "2026-03-04", "" },
    { HEAD "Frell\t4 March 2026", "due_date", "", "2026-03-04" },
    { HEAD "Delivery date\t4 March 2026", "invoice_date", "", "2026-03-04" },
    { HEAD "Frell\t4 March 2026\nSnid\t2 March 2026", "invoice_date", "", "2026-03-04 2026-03-02" },
    { HEAD "Ghent, 4 March 2026\nSnid\t2 March 2026", "invoice_date", "2026-03-04", "2026-03-02" },
    { HEAD "Date\t4 March 2026\nDate\t2 March 2026", "invoice_date", "", "2026-03-04 2026-03-02" },
    { HEAD "Invoice no. 71 / 4 March 2026\nSnid\t2 March 2026", "invoice_date", "2026-03-04",
      "2026-03-02" },
    { HEAD "Invoice date: Ghent, 4 March 2026\nLeuven, 2 March 2026", "invoice_date", "2026-03-04",
      "2026-03-02" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

#define ISSUED HEAD "Invoice date\t4 March 2026\n"

static void
test_due_date_is_no_other_deadline (void)
{
  static const Case cases[] = {
    { ISSUED "Snid 14 dirn\t18 March 2026\nFrell\t10 March 2026", "due_date", "2026-03-18",
      "2026-03-10" },
    { ISSUED "Warranty until 18 March 2026", "due_date", "", "2026-03-18" },
    { ISSUED "Next service due: 4 March 2027", "due_date", "", "2027-03-04" },
    { ISSUED "Payable by 14 March 2026 with a discount of\n2% or else within 30 days.", "due_date",
      "", "2026-03-14" },
    { ISSUED "Payable by 14 March 2026.\nInterest of 2% a month is charged after that.", "due_date",
      "2026-03-14", "" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "'invoice_date': '2026-03-04', ");
}

static void
test_other_documents_lend_no_number_or_date (void)
{
#define CREDIT_NOTE                                                                                \
  HEAD                                                                                             \
      "Credit Note CN-0088\nDate\t20 March 2026\nInvoice number\tHT-2041\nInvoice date\t4 March 2026"
#define WITH_ANNEX                                                                                 \
  HEAD "Invoice\nDate\t4 March 2026\nTotal\t\t\t120.00\fDelivery note\nDate of issue\t2 March 2026"
  static const Case cases[] = {
    { CREDIT_NOTE, "invoice_number", "CN-0088", "HT-2041" },
    { CREDIT_NOTE, "invoice_date", "", "2026-03-04" },
    { WITH_ANNEX, "invoice_date", "2026-03-04", "2026-03-02" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

#define TOTAL HEAD "Net total\t\t\t100.00\nVAT 20%\t\t\t20.00\nTotal\t\t\t120.00\n"

static void
test_what_follows_the_total_changes_what_is_due (void)
{
  static const Case cases[] = {
    { TOTAL, "amount_due", "120.00", "" },
    { TOTAL "Frell\t\t\t30.00\nSnid\t\t\t90.00", "amount_due", "", "120.00" },
    { TOTAL "Paid in full", "amount_due", "", "120.00" },
    { TOTAL "Deposit\t\t\t30.00\nSnid\t\t\t90.00", "prepaid_total", "30.00", "" },
    { TOTAL "Deposit\t\t\t30.00\nSnid\t\t\t150.00", "prepaid_total", "", "30.00" },
    { TOTAL, "charge_total", "", "20.00" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "'net_total': '100.00', 'total': '120.00', ");
}

static void
test_numbers_need_a_label (void)
{
  static const Case cases[] = {
    { HEAD "Frell\tHT-2041\nSnid\tC-1008", "invoice_number", "", "HT-2041 C-1008" },
    { HEAD "Invoice number\tHT-2041\nReceipt number\t2291-04", "invoice_number", "HT-2041",
      "2291-04" },
    { HEAD "Invoice number\t7/0(014)0052", "invoice_number", "7/0(014)0052", "7/0" },
    { HEAD "Invoice number\tFV 12/2026", "invoice_number", "12/2026", "" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

static void
test_currency_is_that_of_the_total (void)
{
  static const Case cases[] = {
    { HEAD "Amount due\t\t\t120.00 GBP\nThat is about 140.00 EUR at today's rate.", "currency",
      "GBP", "EUR" },
    { "Hollowmere Tools Pty Ltd\nABN 51 824 753 556\n\nTotal\t\t\t$120.00", "currency", "AUD",
      "USD" },
    { "Hollowmere Tools Inc.\n4 Elm Street\nReno, NV 89501\n\nTotal\t\t\t$120.00", "currency",
      "USD", "CAD" },
    { HEAD "Total\t\t\t$120.00\nAll amounts are in CAD.", "currency", "CAD", "USD" },
    { "Hollowmere Tools Pty Ltd\nABN 51 824 753 556\n\nTotal\t\t\t$120.00\nUSD account 40211",
      "currency", "", "USD" },
    { HEAD "Total\t\t\t$120.00", "currency", "", "USD AUD" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

static void
test_amount_in_another_currency_is_contradicted (void)
{
  g_autoptr (Fixture) fixture = fixture_new (HEAD "Total\t\t\t120.00 GBP\nTotal\t\t\t140.00 EUR",
                                             "{'fields': {'currency': 'GBP'}}");

  g_assert_cmpint (weigh (fixture, "total", "140.00"), ==, RV_STANDING_CONTRADICTED);
}

/* "Summa" is the total in Swedish, and a word of no label in German. */
static void
test_label_counts_only_in_its_language (void)
{
  static const Case cases[] = {
    { HEAD "Fakturanummer\t2041\nFörfallodatum\t2026-03-04\nFrakt\t9,00\nSumma\t120,00", "total",
      "120.00", "" },
    { HEAD "Rechnungsnummer\t2041\nLieferdatum\t04.03.2026\nVersandkosten\t9,00\nSumma\t120,00",
      "total", "", "120.00" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

static void
test_only_fit_for_a_misreading_is_borne_out (void)
{
  g_autoptr (Fixture) one =
      fixture_new (HEAD "Frell\t418.20\nSnid\t75.00", "{'fields': {'total': '418.70'}}");
  g_autoptr (Fixture) two =
      fixture_new (HEAD "Frell\t418.20\nSnid\t418.90", "{'fields': {'total': '418.70'}}");

  g_assert_cmpint (weigh (one, "total", "418.20"), ==, RV_STANDING_WEAKLY_BORNE_OUT);
  g_assert_cmpint (weigh (one, "total", "75.00"), ==, RV_STANDING_SHOWN);
  g_assert_cmpint (weigh (two, "total", "418.20"), ==, RV_STANDING_SHOWN);
}

static void
test_misreading_fits_no_date_of_another_field (void)
{
  static const char page[] = HEAD "Frell\t26 January 2026\nSnid\t3 March 2025";
  g_autoptr (Fixture) spare = fixture_new (page, "{'fields': {'due_date': '2026-04-26'}}");
  g_autoptr (Fixture) taken =
      fixture_new (page, "{'fields': {'due_date': '2026-04-26', 'invoice_date': '2026-01-26'}}");

  g_assert_cmpint (weigh (spare, "due_date", "2026-01-26"), ==, RV_STANDING_WEAKLY_BORNE_OUT);
  g_assert_cmpint (weigh (taken, "due_date", "2026-01-26"), ==, RV_STANDING_SHOWN);
}

static gboolean
may_replace_date (const char *page)
{
  g_autoptr (Fixture) fixture = fixture_new (page, "{'fields': {'invoice_date': '2026-03-02'}}");
  RvSlot slot = get_slot (fixture, "invoice_date");
  g_autoptr (RvMessage) doubt =
      rv_replacement_doubt (fixture->assessor, &slot, "2026-03-02", "2026-03-04");

  return doubt == NULL;
}

static void
test_vague_label_overrules_only_what_belongs_elsewhere (void)
{
  g_assert_false (may_replace_date (HEAD "Date\t4 March 2026\nSnid\t2 March 2026"));
  g_assert_true (may_replace_date (HEAD "Date\t4 March 2026\nDelivery date\t2 March 2026"));
  g_assert_true (may_replace_date (HEAD "Invoice date\t4 March 2026\nSnid\t2 March 2026"));
}

static void
test_value_without_a_witness_is_one_issue (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      INVOICE "\nFrell\tC-1008",
      EXTRACTION (AMOUNTS ("120.00") ", 'po_number': {'value': 'C-1008', 'confidence': 0.5}"));
  g_autoptr (RvAssessment) assessment = assess (fixture);

  g_assert_cmpuint (assessment->issues->len, ==, 1);
  g_assert_cmpint (get_issue (assessment, "po_number.unsupported")->kind, ==,
                   RV_ISSUE_LOW_CONFIDENCE);
}

static void
test_omitted_currency_and_deposit_are_issues (void)
{
  g_autoptr (Fixture) fixture =
      fixture_new (INVOICE " GBP\nDeposit paid\t50.00", EXTRACTION (AMOUNTS ("120.00")));
  g_autoptr (RvAssessment) assessment = assess (fixture);

  get_issue (assessment, "currency.omitted");
  get_issue (assessment, "prepaid_total.omitted");
}

static void
test_references_to_other_papers_lend_no_number_or_date (void)
{
#define FACTURA HEAD "FACTURA\tFECHA\tCLIENTE\nA/4871\t20-08-2026\t4302\n"
  static const Case cases[] = {
    { FACTURA "Albarán nº 9917 de fecha 14-08-2026", "invoice_date", "2026-08-20", "2026-08-14" },
    { FACTURA "\nRecibí de Frell\nFecha 25-08-2026", "invoice_date", "", "2026-08-25" },
    { FACTURA "a\nb\nc\nd\ne\nf\ng\nh\ni\nRegistro Mercantil de Cádiz, Folio 88", "invoice_number",
      "A/4871", "88" },
    { HEAD "Invoice\nDelivery note\tNo. 5512\t\tDated 27 February 2026\nSnid 4 March 2026",
      "invoice_number", "", "5512" },
    { HEAD "Invoice\nDelivery note\tNo. 5512\t\tDated 27 February 2026\nSnid 4 March 2026",
      "invoice_date", "", "2026-02-27" },
    { HEAD "Facture\nLyon Cedex 02, le 24/03/2026\nÉdité le 30/03/2026", "invoice_date", "",
      "2026-03-30" },
    { HEAD "Importe\t5,00\nRegistro Mercantil de Cádiz, Tomo 14, Folio 88", "invoice_number", "",
      "88" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

static void
test_title_tells_the_number_and_the_date (void)
{
  static const Case cases[] = {
    { HEAD "Invoice\nRef.: FA-0217", "invoice_number", "FA-0217", "" },
    { HEAD "Credit note\nRef.: FA-0217", "invoice_number", "", "FA-0217" },
    { HEAD "Invoice\nYour ref.: FA-0217", "invoice_number", "", "FA-0217" },
    { HEAD "Invoice\nFrell\nRef.: FA-0217", "invoice_number", "", "FA-0217" },
    { HEAD "Invoice\nRef.: FA-0217\nInvoice number\tHT-72", "invoice_number", "HT-72", "FA-0217" },
    { HEAD "Invoice FV 23/9/2026", "invoice_number", "23/9/2026", "" },
    { HEAD "Invoice 23/9/2026", "invoice_number", "", "23/9/2026" },
    { HEAD "Interim invoice no. 3\nNumber\tHT-72", "invoice_number", "", "3" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

static void
test_column_sums_at_several_rates_are_net_and_tax (void)
{
#define SUMS "Total\t\t2200.00\t442.00\nAmount due\t\t\t2642.00"
#define MIXED                                                                                      \
  HEAD                                                                                             \
      "Klim 21%, 11%\n\nDescription\tQty\tAmount\tVAT\nFrell\t2\t2000.00\t420.00\nSnid\t1\t200.00\t22.00\n" SUMS
  static const Case cases[] = {
    { MIXED, "total", "2642.00", "442.00 2200.00" },
    { MIXED, "tax_total", "442.00", "" },
    { MIXED, "net_total", "2200.00", "" },
    { HEAD "Interest is 1.5% a month, or 18% a year.\n\nSel\t\t1000.00\t120.00\n"
           "Amount due\t\t\t1120.00",
      "tax_total", "", "120.00" },
  };

  check_cases (cases, G_N_ELEMENTS (cases), "");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/bearing-out/sums-need-no-label", test_sums_need_no_label);
  rv_test_add_func ("/bearing-out/sum-of-a-part-is-no-total", test_sum_of_a_part_is_no_total);
  rv_test_add_func ("/bearing-out/printed-rows-bear-out-an-allowance",
                    test_printed_rows_bear_out_an_allowance);
  rv_test_add_func ("/bearing-out/total-stands-before-and-after-rounding",
                    test_total_stands_before_and_after_rounding);
  rv_test_add_func ("/bearing-out/dates-need-a-witness", test_dates_need_a_witness);
  rv_test_add_func ("/bearing-out/due-date-is-no-other-deadline",
                    test_due_date_is_no_other_deadline);
  rv_test_add_func ("/bearing-out/other-documents-lend-no-number-or-date",
                    test_other_documents_lend_no_number_or_date);
  rv_test_add_func ("/bearing-out/what-follows-the-total-changes-what-is-due",
                    test_what_follows_the_total_changes_what_is_due);
  rv_test_add_func ("/bearing-out/numbers-need-a-label", test_numbers_need_a_label);
  rv_test_add_func ("/bearing-out/currency-is-that-of-the-total",
                    test_currency_is_that_of_the_total);
  rv_test_add_func ("/bearing-out/amount-in-another-currency-is-contradicted",
                    test_amount_in_another_currency_is_contradicted);
  rv_test_add_func ("/bearing-out/label-counts-only-in-its-language",
                    test_label_counts_only_in_its_language);
  rv_test_add_func ("/bearing-out/misreading-fits-no-date-of-another-field",
                    test_misreading_fits_no_date_of_another_field);
  rv_test_add_func ("/bearing-out/only-fit-for-a-misreading-is-borne-out",
                    test_only_fit_for_a_misreading_is_borne_out);
  rv_test_add_func ("/bearing-out/vague-label-overrules-only-what-belongs-elsewhere",
                    test_vague_label_overrules_only_what_belongs_elsewhere);
  rv_test_add_func ("/bearing-out/value-without-a-witness-is-one-issue",
                    test_value_without_a_witness_is_one_issue);
  rv_test_add_func ("/bearing-out/omitted-currency-and-deposit-are-issues",
                    test_omitted_currency_and_deposit_are_issues);

  rv_test_add_func ("/bearing-out/references-to-other-papers-lend-no-number-or-date",
                    test_references_to_other_papers_lend_no_number_or_date);
  rv_test_add_func ("/bearing-out/title-tells-the-number-and-the-date",
                    test_title_tells_the_number_and_the_date);
  rv_test_add_func ("/bearing-out/column-sums-at-several-rates-are-net-and-tax",
                    test_column_sums_at_several_rates_are_net_and_tax);
  return g_test_run ();
}
