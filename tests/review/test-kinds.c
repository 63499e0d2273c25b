/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "exchange/rv-export.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"

#define BELOW_HEAD(line) "Bakery\n\n|Bakery\n" line "\n\n"
#define NAMED_VENDOR "Hollowmere|Supplier: Hollowmere"
#define CREDIT_NOTE BELOW_HEAD ("Credit note")

/* The sample invoice, with @heading in large type at its top. Both edits are nullable. */
static RvFixture *
open_with_heading (const char *heading, const char *page_edits, const char *extraction_edits)
{
  g_autofree char *lines = rv_sample_write_lines (page_edits);
  g_autofree char *extraction = rv_sample_write_extraction (extraction_edits);
  g_autofree char *operators = g_strdup_printf ("BT /F 18 Tf 0 g 300 790 Td (%s) Tj ET\n", heading);
  RvFixture *fixture = rv_fixture_new ();
  RvTestPdf *pdf = rv_test_pdf_new ();

  rv_test_pdf_write_lines (pdf, lines);
  rv_test_pdf_draw (pdf, operators);
  rv_fixture_import (fixture, rv_test_pdf_finish (pdf), extraction);
  rv_fixture_advance (fixture);
  return fixture;
}

static char *
export_all (RvFixture *fixture, RvExportFormat format)
{
  return rv_export_write_all (fixture->project, (RvExportStyle){ format, .line_items = TRUE },
                              NULL);
}

static void
test_kind_is_read_from_the_title (void)
{
  static const struct
  {
    const char *heading;
    const char *page;
    const char *kind;
    const char *issues;
  } cases[] = {
    { "", NULL, "invoice", "" },
    { "", "Invoice number|Document no.|Invoice date|Date", "invoice", "" },
    { "CREDIT NOTE", NULL, "credit_note", "" },
    { "Customer Credit Memo", NULL, "credit_note", "" },
    { "", "Tools Ltd\n|Tools Ltd\nShare capital 10 000 €\n|" BELOW_HEAD ("Avoir"), "credit_note",
      "" },
    { "", BELOW_HEAD ("Gutschrift"), "credit_note", "" },
    { "", "Invoice number|Credit note number", "credit_note", "" },
    { "Kreditfaktura", NULL, "credit_note", "" },
    { "Gutschrift \\(389\\)", NAMED_VENDOR, "self_billed", "" },
    { "Anzahlungsrechnung", NULL, "advance", "" },
    { "QUOTATION", NULL, "quote", "kind.kind" },
    { "2. Mahnung", NULL, "reminder", "kind.kind" },
    { "Statement of Account", NULL, "statement", "kind.kind" },
    { "Order Confirmation", NULL, "order_confirmation", "kind.kind" },
    { "", BELOW_HEAD ("Facture pro-forma n° 12"), "pro_forma", "kind.kind" },
    { "", BELOW_HEAD ("Payment reminder for invoice HT-1042"), "reminder", "kind.kind" },
    { "INVOICE", "Hollowmere Tools Ltd|Pro forma\nHollowmere Tools Ltd", "pro_forma", "kind.kind" },
    { "Invoice", "Payable in|This is not a tax invoice. Payable in", "pro_forma", "kind.kind" },
    { "INVOICE", "Delivery date|Status:\tDraft\nDelivery date", "pro_forma", "kind.kind" },
    { "CANCELLED", NULL, "cancelled", "kind.kind" },

    /* An invoice may mention any of them. */
    { "INVOICE", BELOW_HEAD ("Quote no.\tQ-1207"), "invoice", "" },
    { "", "Delivery date|Order confirmation\t55120\nDelivery date", "invoice", "" },
    { "", BELOW_HEAD ("Delivery note no.\tL-1207"), "invoice", "" },
    { "", "Payable in|Credit note\nPayable in", "invoice", "" },
    { "", "3 April 2026|3 April 2026\nQuote date\t1 February 2026", "invoice", "" },
    { "", "0130 00\n|0130 00\n\fQuotation\nOur quotes hold for a month.", "invoice", "" },

    /* Where the sign is in doubt, a person decides. */
    { "Invoice / Credit note", NULL, "credit_note", "kind.kind" },
    { "", BELOW_HEAD ("Credit note no.\tCN-7"), "credit_note",
      "kind.kind invoice_number.unsupported" },
    { "Hollowmere Credit Memo", NULL, "credit_note", "kind.kind" },
    { "CREDIT", NULL, "credit_note", "kind.kind" },
    { "", "Invoice number|Document no.|" BELOW_HEAD ("Credit note ref\tCN-7"), "credit_note",
      "kind.kind" },
    { "", "\tTotal|\tTotal credit", "credit_note", "kind.kind" },
    { "Gutschrift", NAMED_VENDOR "|Payable|Abrechnung im Gutschriftverfahren.\nPayable",
      "self_billed", "kind.kind" },
    { "Rechnungskorrektur", NULL, "correction", "kind.kind" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_with_heading (cases[i].heading, cases[i].page, NULL);
      const char *kind = rv_fixture_get_field (fixture, 1, "kind.value");

      if (g_strcmp0 (kind, cases[i].kind) != 0 ||
          !g_str_equal (rv_fixture_get_issues (fixture, 1), cases[i].issues))
        g_test_fail_printf ("case %d is %s and raises “%s”", (int) i, kind,
                            rv_fixture_get_issues (fixture, 1));
    }
}

static void
test_slanted_watermark_is_read (void)
{
  g_autofree char *lines = rv_sample_write_lines (NULL);
  g_autofree char *extraction = rv_sample_write_extraction (NULL);

  /* Under the text, and across it. */
  for (int y = 100; y <= 500; y += 400)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();
      g_autofree char *stamp =
          g_strdup_printf ("BT /F 60 Tf 0.8 g 0.8 0.6 -0.6 0.8 150 %d Tm (CANCELLED) Tj ET\n", y);
      RvTestPdf *pdf = rv_test_pdf_new ();

      rv_test_pdf_draw (pdf, stamp);
      rv_test_pdf_write_lines (pdf, lines);
      rv_fixture_import (fixture, rv_test_pdf_finish (pdf), extraction);
      rv_fixture_advance (fixture);
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "kind.value"), ==, "cancelled");
    }
}

static void
test_title_outranks_the_extraction (void)
{
  g_autoptr (RvFixture) credit =
      rv_sample_open (CREDIT_NOTE, "'currency'|'kind': 'invoice', 'currency'");
  g_autoptr (RvFixture) invoice = rv_sample_open (NULL, "'currency'|'kind': 'quote', 'currency'");
  g_autoptr (RvFixture) untitled = rv_sample_open ("Invoice number|Document no.|Invoice date|Date",
                                                   "'currency'|'kind': 'Credit Note', 'currency'");

  g_assert_cmpstr (rv_fixture_get_field (credit, 1, "kind.value"), ==, "credit_note");
  g_assert_cmpstr (rv_fixture_get_field (credit, 1, "kind.evidence.words"), ==, "Credit note");
  g_assert_cmpstr (rv_fixture_get_field (invoice, 1, "kind.value"), ==, "invoice");
  g_assert_cmpstr (rv_fixture_get_issues (untitled, 1), ==, "kind.kind");
}

static void
test_credit_note_is_exported_negative (void)
{
  g_autoptr (RvFixture) positive = rv_sample_open (CREDIT_NOTE, NULL);
  g_autoptr (RvFixture) negative = rv_sample_open (
      CREDIT_NOTE "|\t10.00|\t-10.00|\t20.00|\t-20.00|\t70.00|\t-70.00|\t100.00|\t-100.00|"
                  "\t19.00|\t-19.00|\t119.00|\t-119.00",
      "'10.00'|'-10.00'|'20.00'|'-20.00'|'70.00'|'-70.00'|'100.00'|'-100.00'|'19.00'|'-19.00'|"
      "'119.00'|'-119.00'");
  g_autofree char *csv = export_all (positive, RV_EXPORT_CSV);
  g_autofree char *unchanged = export_all (negative, RV_EXPORT_CSV);
  g_autofree char *json = export_all (positive, RV_EXPORT_JSON_LINES);
  g_autoptr (JsonObject) exported = rv_json_parse_object (json, -1, NULL);
  JsonObject *document = rv_json_object_at (rv_json_array (exported, "documents"), 0);

  g_assert_cmpstr (rv_fixture_get_field (positive, 1, "total.value"), ==, "119.00");
  g_assert_cmpstr (rv_json_node_string (rv_json_lookup (document, "fields.total.value")), ==,
                   "-119.00");
  g_assert_cmpstr (rv_json_node_string (rv_json_lookup (document, "fields.kind.value")), ==,
                   "credit_note");
  rv_assert_contains (csv, ",-100.00,-19.00,-119.00,,,,1,Steel whisk,2,-5.00,-10.00,");
  rv_assert_contains (csv, ",credit_note,,,\r\n");
  rv_assert_contains (unchanged, ",-100.00,-19.00,-119.00,");
  rv_assert_contains (unchanged, ",-10.00,");
}

static void
test_only_a_person_lets_a_quote_through (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (BELOW_HEAD ("Quotation"), NULL);

  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field", "{'field': 'kind', 'value': 'invoice'}"),
      "Only a person");
  rv_assert_contains (
      rv_fixture_call (fixture, 1, "decide", "{'action': 'accept', 'comment': 'Ok'}"),
      "Only a person");

  rv_fixture_call (fixture, 1, "decide", "{'action': 'reject', 'comment': 'It is a quote.'}");
  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  rv_sample_import (fixture, BELOW_HEAD ("Quotation") "|HT-1042|Q-7", "HT-1042|Q-7");
  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_decide (fixture, 2, "accept"), "not an invoice to pay");
  g_assert_null (rv_fixture_change (fixture, 2, (RvChange){ RV_CHANGE_CONFIRM, 1, "kind" }));
  g_assert_null (rv_fixture_decide (fixture, 2, "accept"));
  g_assert_cmpstr (rv_fixture_get_field (fixture, 2, "kind.value"), ==, "quote");
}

static void
test_person_chooses_another_kind (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *csv = NULL;

  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  rv_sample_import (fixture, BELOW_HEAD ("Rechnungskorrektur"), NULL);
  rv_fixture_advance (fixture);

  rv_assert_contains (
      rv_fixture_change (fixture, 1, (RvChange){ RV_CHANGE_SET, 1, "kind", "memo" }), "not a kind");
  rv_assert_contains (rv_fixture_change (fixture, 1, (RvChange){ RV_CHANGE_CLEAR, 1, "kind" }),
                      "cannot be empty");
  g_assert_null (
      rv_fixture_change (fixture, 1, (RvChange){ RV_CHANGE_SET, 1, "kind", "Credit note" }));
  g_assert_null (rv_fixture_decide (fixture, 1, "accept"));

  csv = export_all (fixture, RV_EXPORT_CSV);
  rv_assert_contains (csv, ",-119.00,");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "kind.text"), ==, "credit_note");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/kinds/kind-is-read-from-the-title", test_kind_is_read_from_the_title);
  g_test_add_func ("/kinds/slanted-watermark-is-read", test_slanted_watermark_is_read);
  g_test_add_func ("/kinds/title-outranks-the-extraction", test_title_outranks_the_extraction);
  g_test_add_func ("/kinds/credit-note-is-exported-negative",
                   test_credit_note_is_exported_negative);
  g_test_add_func ("/kinds/only-a-person-lets-a-quote-through",
                   test_only_a_person_lets_a_quote_through);
  g_test_add_func ("/kinds/person-chooses-another-kind", test_person_chooses_another_kind);
  return g_test_run ();
}
