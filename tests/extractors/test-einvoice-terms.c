/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-sample.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"

#define CII "factur-x.xml"
#define UBL "ubl.xml"
#define OTHER_IBAN "NL91ABNA0417164300"
#define TITLED(title) "Bakery\n\n|Bakery\n" title "\n\n"

#define CII_END "</SpecifiedTradeSettlementPaymentMeans>"
#define CII_SECOND_ACCOUNT                                                                         \
  CII_END "|" CII_END "<SpecifiedTradeSettlementPaymentMeans><PayeePartyCreditorFinancialAccount>" \
          "<IBANID>" OTHER_IBAN "</IBANID></PayeePartyCreditorFinancialAccount>" CII_END
#define UBL_SECOND_ACCOUNT                                                                         \
  "<cac:TaxTotal>|<cac:PaymentMeans><cac:PayeeFinancialAccount><cbc:ID>" OTHER_IBAN                \
  "</cbc:ID></cac:PayeeFinancialAccount></cac:PaymentMeans><cac:TaxTotal>"
#define UBL_PAYEE(name)                                                                            \
  "<cac:PaymentMeans>|<cac:PayeeParty><cac:PartyName><cbc:Name>" name                              \
  "</cbc:Name></cac:PartyName></cac:PayeeParty><cac:PaymentMeans>"
#define UBL_DIRECT_DEBIT                                                                           \
  "<cac:PayeeFinancialAccount>|<cbc:PaymentMeansCode>59</cbc:PaymentMeansCode>"                    \
  "<cac:PaymentMandate><cac:PayerFinancialAccount>|"                                               \
  "</cac:PayeeFinancialAccount>|</cac:PayerFinancialAccount></cac:PaymentMandate>"

/* The sample invoice with an e-invoice inside. @extraction is a file beside it, or NULL. */
static void
import (RvFixture *fixture, const char *page_edits, const char *sample, const char *xml_edits,
        const char *extraction)
{
  g_autofree char *lines = rv_sample_write_lines (page_edits);
  g_auto (GStrv) edits = g_strsplit (xml_edits, "|", -1);
  g_autofree char *contents = NULL;
  g_autoptr (GString) xml = NULL;
  g_autoptr (GBytes) bytes = NULL;
  RvTestPdf *pdf = rv_test_pdf_new ();

  g_assert_true (
      g_file_get_contents (g_test_get_filename (G_TEST_DIST, "extractors", "samples", sample, NULL),
                           &contents, NULL, NULL));
  xml = g_string_new (contents);
  for (guint i = 0; edits[i] != NULL; i += 2)
    g_assert_cmpuint (g_string_replace (xml, edits[i], edits[i + 1], 1), ==, 1);

  rv_test_pdf_write_lines (pdf, lines);
  rv_test_pdf_attach (pdf, "factur-x.xml", xml->str);
  bytes = rv_test_pdf_finish (pdf);
  if (extraction != NULL)
    rv_fixture_import (fixture, g_bytes_ref (bytes), extraction);
  else
    rv_test_import (fixture->project, &(RvArrival){ "a.pdf", bytes }, 1, NULL);
  rv_fixture_advance (fixture);
}

static void
test_kind_and_payee_are_held_to_the_page (void)
{
  static const struct
  {
    const char *page;
    const char *sample;
    const char *xml;
    const char *kind;
    const char *issues;
  } cases[] = {
    { NULL, CII, ">380|>502", "credit_note", "" },
    { NULL, UBL, ">380|>81", "credit_note", "" },
    { NULL, UBL, ">380|>386", "advance", "" },
    { NULL, CII, ">380|>384", "correction", "" },
    { TITLED ("Gutschrift"), CII, ">380|>389", "self_billed", "" },
    { NULL, CII, ">380|>325", "pro_forma", "kind.kind" },
    { TITLED ("Pro forma invoice"), CII, "", "pro_forma", "kind.kind" },
    { TITLED ("Credit note"), CII, "", "credit_note", "kind.kind" },
    { TITLED ("Invoice"), CII, ">380|>381", "credit_note", "kind.kind" },
    { NULL, CII, CII_SECOND_ACCOUNT, "invoice", "account@2.payee" },
    { NULL, UBL, UBL_SECOND_ACCOUNT, "invoice", "account@2.payee" },
    { "0130 00|0130 00\nIBAN NL91 ABNA 0417 1643 00", CII, CII_SECOND_ACCOUNT, "invoice", "" },
    { NULL, UBL, UBL_PAYEE ("Quill Factoring"), "invoice", "payee.payee" },
    { "Payable|Pay to Quill Factoring.\nPayable", UBL, UBL_PAYEE ("Quill Factoring"), "invoice",
      "" },
    { NULL, UBL, UBL_PAYEE ("Hollowmere Tools Ltd"), "invoice", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();

      import (fixture, cases[i].page, cases[i].sample, cases[i].xml, NULL);
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "kind.value"), ==, cases[i].kind);
      g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, cases[i].issues);
    }
}

static void
test_terms_count_beside_an_extraction_file (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *extraction = rv_sample_write_extraction (NULL);

  import (fixture, NULL, CII, ">380|>381|" CII_SECOND_ACCOUNT, extraction);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "kind.value"), ==, "credit_note");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "account@2.payee");
}

static void
test_debited_account_is_not_the_vendors (void)
{
  g_autoptr (RvFixture) fixture =
      rv_sample_open ("HT-1042|HT-7|DE89 3704 0044 0532 0130 00|NL91 ABNA 0417 1643 00",
                      "HT-1042|HT-7|DE89370400440532013000|" OTHER_IBAN);
  g_autoptr (RvFixture) extracted = rv_fixture_new ();
  g_autofree char *extraction = rv_sample_write_extraction (NULL);

  import (fixture, NULL, UBL, UBL_DIRECT_DEBIT, NULL);
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "exported");
  g_assert_null (rv_fixture_get_field (fixture, 2, "iban.value"));

  import (extracted, NULL, UBL, UBL_DIRECT_DEBIT, extraction);
  g_assert_cmpstr (rv_fixture_get_issues (extracted, 1), ==, "iban.payee");
}

static void
test_einvoice_is_a_witness_of_an_extraction (void)
{
  static const char *const page = "Invoice number|Frell|Bakery\n\n|Bakery\nSnid\tC-1008\n\n";
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *right = rv_sample_write_extraction (NULL);
  g_autofree char *wrong = rv_sample_write_extraction ("HT-1042|C-1008");

  import (fixture, page, CII, "", right);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_number.witnesses.0.kind"), ==,
                   "einvoice");

  import (fixture, page, CII, "", wrong);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 2), ==, "invoice_number.misplaced");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/einvoice-terms/kind-and-payee-are-held-to-the-page",
                   test_kind_and_payee_are_held_to_the_page);
  g_test_add_func ("/einvoice-terms/terms-count-beside-an-extraction-file",
                   test_terms_count_beside_an_extraction_file);
  g_test_add_func ("/einvoice-terms/debited-account-is-not-the-vendors",
                   test_debited_account_is_not_the_vendors);
  g_test_add_func ("/einvoice-terms/einvoice-is-a-witness-of-an-extraction",
                   test_einvoice_is_a_witness_of_an_extraction);
  return g_test_run ();
}
