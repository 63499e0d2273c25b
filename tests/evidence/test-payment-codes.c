/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Pages with real QR codes, which go through the page reader. */

#include "core/rv-json.h"
#include "core/rv-payment-code.h"
#include "support/rv-fixture.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"

#define GERMAN_IBAN "DE89370400440532013000"
#define DUTCH_IBAN "NL91ABNA0417164300"
#define SWISS_IBAN "CH4431999123000889012"
#define CZECH_IBAN "CZ6508000000192000145399"

#define EPC(account, amount) "BCD\n002\n1\nSCT\n\nGrünwald Tools\n" account "\n" amount "\n\n\nHT-7"
#define SWISS(amount)                                                                                \
  "SPC\r\n0200\r\n1\r\n" SWISS_IBAN "\r\nS\r\nGrünwald Tools\r\nSeeweg\r\n4\r\n8001\r\nZürich\r\n" \
  "CH\r\n\r\n\r\n\r\n\r\n\r\n\r\n\r\n" amount                                                        \
  "\r\nCHF\r\nS\r\nPellow Bakeries\r\nHofgasse\r\n9\r\n"                                             \
  "3011\r\nBern\r\nCH\r\nQRR\r\n210000000003139471430009017\r\n\r\nEPD"
#define CZECH(date)                                                                                \
  "SPD*1.0*ACC:" CZECH_IBAN "+GIBACZPX*AM:120.5*CC:CZK*DT:" date "*RN:GRUNWALD%2ATOOLS*X-VS:7"

#define HEAD "Grünwald Tools\nPellow Bakeries\nInvoice number\tHT-7\nInvoice date\t4 March 2026\n"
#define FIELDS(fields)                                                                             \
  "{'fields': {'invoice_number': 'HT-7', 'invoice_date': '2026-03-04', " fields "}}"
#define EXTRACTION(fields) FIELDS ("'vendor_name': 'Grünwald Tools', " fields)

static GBytes *
print (const char *lines, int size, const char *code, const char *second_code)
{
  RvTestPdf *pdf = rv_test_pdf_new ();

  rv_test_pdf_write_lines (pdf, lines);
  rv_test_pdf_draw_qr_code (pdf, 60, 600, size, code);
  if (second_code != NULL)
    rv_test_pdf_draw_qr_code (pdf, 300, 600, size, second_code);
  return rv_test_pdf_finish (pdf);
}

/* Takes @file. */
static RvFixture *
check_file (GBytes *file, const char *extraction)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_test_forgo_ocr (fixture->project);
  rv_fixture_import (fixture, file, extraction);
  rv_fixture_advance (fixture);
  return fixture;
}

static RvFixture *
check (const char *lines, const char *code, const char *extraction)
{
  return check_file (print (lines, 100, code, NULL), extraction);
}

/* What the code says of a field's value, or NULL. */
static JsonObject *
find_testimony (RvFixture *fixture, const char *field)
{
  g_autofree char *path = g_strdup_printf ("fields.%s.witnesses", field);
  JsonArray *documents = rv_json_array (rv_fixture_show (fixture, 1), "documents");
  JsonNode *node = rv_json_lookup (rv_json_object_at (documents, 0), path);
  JsonArray *witnesses = node != NULL ? json_node_get_array (node) : NULL;

  for (guint i = 0; i < rv_json_length (witnesses); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (witnesses, i), "kind"), "payment_code") == 0)
      return rv_json_object_at (witnesses, i);
  return NULL;
}

static const char *
get_stance (RvFixture *fixture, const char *field)
{
  JsonObject *testimony = find_testimony (fixture, field);

  return testimony != NULL ? rv_json_string (testimony, "stance") : "none";
}

static void
test_parsing (void)
{
  RvPlace place = { 0 };
  g_autoptr (RvPaymentCode) epc = rv_payment_code_parse ("BCD\n001\n3\nSCT\nBIC\n\xa3\xf3"
                                                         "d\xbc\n" GERMAN_IBAN,
                                                         place);
  g_autoptr (RvPaymentCode) swiss = rv_payment_code_parse (SWISS ("0.00"), place);
  g_autoptr (RvPaymentCode) czech = rv_payment_code_parse (CZECH ("20260318"), place);

  g_assert_cmpstr (epc->payee, ==, "Łódź");
  g_assert_null (epc->amount);
  g_assert_cmpstr (swiss->debtor, ==, "Pellow Bakeries");
  g_assert_null (swiss->amount);
  g_assert_cmpstr (czech->payee, ==, "GRUNWALD*TOOLS");
  g_assert_cmpstr (czech->amount, ==, "120.50");
  g_assert_cmpstr (czech->domestic_account, ==, "19-2000145399/0800");

  g_assert_null (rv_payment_code_parse ("", place));
  g_assert_null (rv_payment_code_parse ("SPC\n0200", place));
  g_assert_null (rv_payment_code_parse ("https://example.com/" GERMAN_IBAN, place));
  g_assert_null (rv_payment_code_parse (EPC ("DE89370400440532013001", "EUR1"), place));
}

static void
test_epc (void)
{
  g_autoptr (RvFixture) fixture =
      check (HEAD "120.00 EUR\n" GERMAN_IBAN, EPC (GERMAN_IBAN, "EUR120"),
             EXTRACTION ("'total': '120.00', 'currency': 'EUR', 'iban': '" GERMAN_IBAN "'"));
  RvPlace place = rv_place_read (find_testimony (fixture, "total"));

  g_assert_cmpstr (get_stance (fixture, "vendor_name"), ==, "for");
  g_assert_cmpstr (get_stance (fixture, "total"), ==, "for");
  g_assert_cmpstr (get_stance (fixture, "currency"), ==, "for");
  g_assert_cmpstr (get_stance (fixture, "iban"), ==, "for");
  g_assert_cmpfloat_with_epsilon (place.box.left * 595, 60, 3);
  g_assert_cmpfloat_with_epsilon (place.box.bottom * 842, 700, 3);
}

static void
test_sizes (gconstpointer data)
{
  g_autoptr (RvFixture) fixture =
      check_file (print (HEAD "120.00", GPOINTER_TO_INT (data), EPC (GERMAN_IBAN, "EUR120"), NULL),
                  EXTRACTION ("'total': '120.00'"));

  g_assert_cmpstr (get_stance (fixture, "total"), ==, "for");
}

static void
test_scan (void)
{
  g_autoptr (GBytes) pdf = print (HEAD "Total\t120.00", 130, SWISS ("130.00"), NULL);
  g_autoptr (RvFixture) fixture =
      check_file (rv_test_scan_to_png (pdf, 200, 1), EXTRACTION ("'total': '120.00'"));

  g_assert_cmpstr (get_stance (fixture, "total"), ==, "against");
}

static void
test_swiss_debtor (void)
{
  g_autoptr (RvFixture) fixture =
      check (HEAD "Total\t120.00", SWISS ("120.00"),
             EXTRACTION ("'buyer_name': 'Pellow Bakeries', 'total': '120.00'"));

  g_assert_cmpstr (get_stance (fixture, "buyer_name"), ==, "for");
}

static void
test_debtor_is_no_vendor (void)
{
  g_autoptr (RvFixture) fixture =
      check ("Invoice HT-7 of 4 March 2026 concerns Pellow Bakeries.\nTotal\t120.00",
             SWISS ("120.00"), FIELDS ("'vendor_name': 'Pellow Bakeries', 'total': '120.00'"));

  g_assert_cmpstr (get_stance (fixture, "vendor_name"), ==, "against");
}

static void
test_due_date (void)
{
  g_autoptr (RvFixture) fixture =
      check (HEAD "Total\t120.50\n\n\n18.3.2026", CZECH ("20260318"),
             EXTRACTION ("'due_date': '2026-03-18', 'total': '120.50'"));

  g_assert_cmpstr (get_stance (fixture, "due_date"), ==, "for");
}

static void
test_date_of_issue_is_no_due_date (void)
{
  g_autoptr (RvFixture) fixture =
      check (HEAD "Total\t120.50", CZECH ("20260304"),
             EXTRACTION ("'due_date': '2026-03-04', 'total': '120.50'"));

  g_assert_cmpstr (get_stance (fixture, "total"), ==, "for");
  g_assert_cmpstr (get_stance (fixture, "due_date"), ==, "none");
}

static void
test_other_amount (void)
{
  g_autoptr (RvFixture) fixture = check (HEAD "Total\t120.00", EPC (GERMAN_IBAN, "EUR210.00"),
                                         EXTRACTION ("'total': '120.00'"));

  rv_assert_contains (rv_fixture_get (fixture, 1, "issues"), "the QR code asks for 210.00");
}

static void
test_deposit (void)
{
  g_autoptr (RvFixture) fixture =
      check (HEAD "Total\t120.00\nDeposit paid\t20.00\n\n\n100.00", EPC (GERMAN_IBAN, "EUR100.00"),
             EXTRACTION ("'total': '120.00', 'prepaid_total': '20.00', 'amount_due': '100.00'"));

  g_assert_cmpstr (get_stance (fixture, "total"), ==, "none");
  g_assert_cmpstr (get_stance (fixture, "amount_due"), ==, "for");
}

static void
test_rest_is_no_total (void)
{
  g_autoptr (RvFixture) fixture =
      check (HEAD "120.00\n20.00\n100.00", EPC (GERMAN_IBAN, "EUR100.00"),
             EXTRACTION ("'total': '100.00'"));

  g_assert_cmpstr (get_stance (fixture, "vendor_name"), ==, "for");
  g_assert_cmpstr (get_stance (fixture, "total"), ==, "none");
}

static void
test_instalments (void)
{
  g_autoptr (RvFixture) fixture = check_file (
      print (HEAD "Total\t120.00", 100, EPC (GERMAN_IBAN, "EUR50"), EPC (GERMAN_IBAN, "EUR70")),
      EXTRACTION ("'total': '120.00'"));

  g_assert_cmpstr (get_stance (fixture, "vendor_name"), ==, "for");
  g_assert_cmpstr (get_stance (fixture, "total"), ==, "none");
}

static void
test_other_account (void)
{
  g_autoptr (RvFixture) fixture =
      check (HEAD "Total\t120.00\nIBAN\t" GERMAN_IBAN, EPC (DUTCH_IBAN, "EUR120"),
             EXTRACTION ("'total': '120.00', 'iban': '" GERMAN_IBAN "'"));

  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "iban.payee");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "decide", "{'action': 'accept', 'comment': 'Fine.'}"),
      "Only a person");
}

static void
test_second_account (void)
{
  g_autoptr (RvFixture) fixture =
      check (HEAD "Total\t120.50\n19-2000145399/0800\nIBAN\t" GERMAN_IBAN, CZECH ("20260318"),
             EXTRACTION ("'total': '120.50', 'iban': '" GERMAN_IBAN "'"));

  g_assert_cmpstr (get_stance (fixture, "total"), ==, "for");
  g_assert_cmpstr (get_stance (fixture, "iban"), ==, "none");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  rv_test_add_func ("/payment-codes/three-formats-are-parsed", test_parsing);
  g_test_add_func ("/payment-codes/code-bears-out-its-values", test_epc);
  g_test_add_data_func ("/payment-codes/small-code-is-read", GINT_TO_POINTER (42), test_sizes);
  g_test_add_data_func ("/payment-codes/large-code-is-read", GINT_TO_POINTER (200), test_sizes);
  g_test_add_func ("/payment-codes/scanned-code-is-read", test_scan);
  g_test_add_func ("/payment-codes/swiss-debtor-is-the-buyer", test_swiss_debtor);
  g_test_add_func ("/payment-codes/swiss-debtor-is-no-vendor", test_debtor_is_no_vendor);
  g_test_add_func ("/payment-codes/czech-date-is-the-due-date", test_due_date);
  g_test_add_func ("/payment-codes/date-of-issue-is-no-due-date",
                   test_date_of_issue_is_no_due_date);
  g_test_add_func ("/payment-codes/other-amount-is-an-issue", test_other_amount);
  g_test_add_func ("/payment-codes/deposit-explains-a-lower-amount", test_deposit);
  g_test_add_func ("/payment-codes/rest-after-a-deposit-is-no-total", test_rest_is_no_total);
  g_test_add_func ("/payment-codes/instalments-say-nothing-of-the-total", test_instalments);
  g_test_add_func ("/payment-codes/account-that-is-not-shown-needs-a-person", test_other_account);
  g_test_add_func ("/payment-codes/page-may-show-a-second-account", test_second_account);
  return g_test_run ();
}
