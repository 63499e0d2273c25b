/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-template.h"
#include "exchange/rv-extraction.h"
#include "extractors/rv-excesses.h"
#include "support/rv-sample.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"

#define CII "factur-x.xml"
#define UBL "ubl.xml"
#define AZURE "azure-4.json"
#define TEXTRACT "textract.json"
#define GOOGLE "document-ai.json"
#define INVOICE2DATA "invoice2data.json"

#define EXPENSE_FIELD(type, text)                                                                  \
  "{'Type': {'Text': '" type "'}, 'ValueDetection': {'Text': '" text "', 'Confidence': 90}}"
#define EXPENSE(fields) "{'SummaryFields': [" fields "]}"

/* The files in samples/ all describe the sample invoice. @edits are as for that. */
static GBytes *
load (const char *name, const char *edits)
{
  g_autofree char *requoted = rv_test_requote (edits != NULL ? edits : "");
  g_auto (GStrv) parts = g_strsplit (requoted, "|", -1);
  g_autofree char *contents = NULL;
  GString *text;

  g_assert_true (
      g_file_get_contents (g_test_get_filename (G_TEST_DIST, "extractors", "samples", name, NULL),
                           &contents, NULL, NULL));
  text = g_string_new (contents);
  for (guint i = 0; parts[i] != NULL; i += 2)
    g_assert_cmpuint (g_string_replace (text, parts[i], parts[i + 1], 1), ==, 1);
  return g_string_free_to_bytes (text);
}

static GBytes *
quote (const char *text)
{
  char *requoted = rv_test_requote (text);

  return g_bytes_new_take (requoted, strlen (requoted));
}

/* Takes @extraction. */
static void
import (RvFixture *fixture, const char *page_edits, GBytes *extraction)
{
  g_autofree char *lines = rv_sample_write_lines (page_edits);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);
  g_autoptr (GError) error = NULL;

  rv_test_import (fixture->project, &(RvArrival){ "a.pdf", pdf, "a.json", extraction }, 1, &error);
  g_assert_no_error (error);
  g_bytes_unref (extraction);
  rv_fixture_advance (fixture);
}

static RvFixture *
open_with (const char *page_edits, GBytes *extraction)
{
  RvFixture *fixture = rv_fixture_new ();

  import (fixture, page_edits, extraction);
  return fixture;
}

typedef struct
{
  RvConfig *config;
  RvDocument *document;
  char *note;
  GError *error;
} Reading;

static void
reading_clear (Reading *self)
{
  g_clear_pointer (&self->document, rv_document_free);
  rv_config_unref (self->config);
  g_free (self->note);
  g_clear_error (&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

/* Takes @bytes. */
static Reading
read_bytes (GBytes *bytes)
{
  Reading self = { rv_template_new ("orders", NULL) };

  self.document = rv_extraction_read_with_note (bytes, self.config, &self.note, &self.error);
  g_bytes_unref (bytes);
  return self;
}

static const RvValue *
get (const Reading *reading, const char *name)
{
  RvSlot slot;

  g_assert_no_error (reading->error);
  g_assert_true (rv_document_find_slot (reading->document, name, &slot, NULL));
  return slot.value;
}

static void
assert_refused (GBytes *bytes, const char *cause)
{
  g_auto (Reading) reading = read_bytes (bytes);

  g_assert_null (reading.document);
  rv_assert_contains (reading.error->message, cause);
}

static void
assert_boxes_lie_on_their_evidence (RvFixture *fixture)
{
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
  g_autoptr (GArray) slots =
      rv_document_list_slots (rv_review_get_transaction (review)->documents->pdata[0]);

  for (guint i = 0; i < slots->len; i++)
    {
      const RvValue *value = g_array_index (slots, RvSlot, i).value;

      if (value->text == NULL || g_array_index (slots, RvSlot, i).field->type == RV_TYPE_KIND)
        continue;
      g_assert_true (rv_place_overlaps (value->given, value->proof.place));
      g_assert_cmpfloat_with_epsilon (value->confidence, 0.93, 1e-6);
    }
}

static void
test_every_format_gives_the_same_invoice (void)
{
  static const char *const names[] = {
    "azure-2.json",
    "azure-3-python.json",
    AZURE,
    TEXTRACT,
    GOOGLE,
    INVOICE2DATA,
    CII,
    "zugferd-1.xml",
    UBL,
  };
  static const char *const values[][2] = {
    { "vendor_name.value", "Hollowmere Tools Ltd" },
    { "invoice_number.value", "HT-1042" },
    { "invoice_date.value", "2026-03-04" },
    { "due_date.value", "2026-04-03" },
    { "currency.value", "EUR" },
    { "net_total.value", "100.00" },
    { "tax_total.value", "19.00" },
    { "total.value", "119.00" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (RvFixture) fixture = open_with (NULL, load (names[i], NULL));

      g_test_message ("%s", names[i]);
      g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
      for (gsize j = 0; j < G_N_ELEMENTS (values); j++)
        g_assert_cmpstr (rv_fixture_get_field (fixture, 1, values[j][0]), ==, values[j][1]);
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "iban.value"), ==,
                       i > 0 ? "DE89370400440532013000" : NULL);
      g_assert_cmpstr (
          rv_fixture_get (fixture, 1, "documents.0.tables.line_items.2.quantity.value"), ==, "4");
      g_assert_cmpstr (
          rv_fixture_get (fixture, 1, "documents.0.tables.line_items.2.unit_price.value"), ==,
          "17.50");
      if (i < 5)
        assert_boxes_lie_on_their_evidence (fixture);
    }
}

static void
test_box_outranks_a_stray_match (void)
{
  g_autoptr (RvFixture) fixture = open_with ("Steel whisk\t2|Steel whisk 2\tZ", load (AZURE, NULL));
  g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);
  RvSlot slot;

  g_assert_true (rv_document_find_slot (rv_review_get_transaction (review)->documents->pdata[0],
                                        "line_items[1].quantity", &slot, NULL));
  g_assert_cmpint (slot.value->proof.place.page, ==, 1);
  g_assert_false (rv_place_overlaps (slot.value->proof.place, slot.value->given));
  g_assert_true (rv_place_overlaps (rv_value_get_place (slot.value), slot.value->given));
}

static void
test_einvoice_is_held_to_its_page (void)
{
  static const char *const cases[][3] = {
    { NULL, "HT-1042|HT-1043", "invoice_number.not_shown" },
    { NULL, "DE89370400440532013000|NL91ABNA0417164300", "iban.not_shown" },
    { "19.00|20.00", NULL, "tax_total.not_shown" },
    { "\t\tNet total|\t\tDiscount\t5.00\n\t\tNet total", NULL, "allowance_total.not_shown" },
    { "Payable|Amount paid\t50.00\nPayable", NULL, "prepaid_total.not_shown amount_due.misplaced" },
    { NULL, "ChargeTotalAmount>0|ChargeTotalAmount>3|AllowanceTotalAmount>0|AllowanceTotalAmount>3",
      "allowance_total.not_shown charge_total.not_shown" },
    { "VAT 19%\t19.00|VAT 25%\t15.00\n\t\tVAT 10%\t4.00", NULL, "" },
    { "VAT 19%\t19.00|VAT 25%\t15.00\n\t\tVAT 10%\t5.00", NULL, "tax_total.not_shown" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_with (cases[i][0], load (CII, cases[i][1]));

      g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, cases[i][2]);
    }
}

static void
test_only_an_einvoice_may_state_an_unprinted_zero (void)
{
  g_autoptr (RvFixture) stated = open_with (NULL, load (CII, NULL));
  g_autoptr (RvFixture) extracted =
      rv_sample_open (NULL, "'currency'|'charge_total': 0, 'currency'");

  g_assert_cmpstr (rv_fixture_get_field (stated, 1, "charge_total.value"), ==, "0.00");
  g_assert_cmpstr (rv_fixture_get (stated, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_issues (extracted, 1), ==, "charge_total.not_shown");
}

static void
test_credit_note_takes_the_sign_of_its_page (void)
{
  static const char minus[] = "2\t5.00\t10.00|-2\t5.00\t-10.00|5\t4.00\t20.00|-5\t4.00\t-20.00|"
                              "4\t17.50\t70.00|-4\t17.50\t-70.00|\t100.00|\t-100.00|"
                              "\t19.00|\t-19.00|\t119.00|\t-119.00";
  static const char credit_note[] =
      "<Invoice|<CreditNote|Invoice-2|CreditNote-2|</Invoice>|</CreditNote>";
  g_autoptr (RvFixture) negative = open_with (minus, load (CII, ">380|>381"));
  g_autoptr (RvFixture) in_ubl = open_with (minus, load (UBL, credit_note));
  g_autoptr (RvFixture) positive = open_with (NULL, load (CII, ">380|>381"));
  g_autoptr (RvFixture) invoice = open_with (minus, load (CII, NULL));

  g_assert_cmpstr (rv_fixture_get_issues (negative, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get_field (negative, 1, "total.value"), ==, "-119.00");
  g_assert_cmpstr (rv_fixture_get (negative, 1, "documents.0.tables.line_items.0.quantity.value"),
                   ==, "-2");
  g_assert_cmpstr (rv_fixture_get_issues (in_ubl, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get_issues (positive, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get_field (positive, 1, "total.value"), ==, "119.00");
  rv_assert_contains (rv_fixture_get_issues (invoice, 1), " total.not_shown");
}

static void
test_names_are_mapped_with_care (void)
{
  static const struct
  {
    const char *sample;
    const char *edits;
    const char *field;
    const char *value;
    const char *note;
  } cases[] = {
    { CII, NULL, "line_items[1].quantity", "2",
      "Factur-X/ZUGFeRD. Not taken over: buyer_reference" },
    { CII, "<LineID>1</LineID>|<LineStatusReasonCode>GROUP</LineStatusReasonCode>",
      "line_items[1].amount", "20.00" },
    { CII,
      "</SellerTradeParty>|<SpecifiedTaxRegistration><ID schemeID='FC'>12/345/678</ID>"
      "<ID schemeID='VA'>DE123456789</ID></SpecifiedTaxRegistration></SellerTradeParty>",
      "vendor_vat_id", "DE123456789" },
    { CII,
      "<SpecifiedTradePaymentTerms>|<SpecifiedTradePaymentTerms><ApplicableTradePaymentDiscountTerms/>"
      "<DueDateDateTime><udt:DateTimeString>20260311</udt:DateTimeString></DueDateDateTime>"
      "</SpecifiedTradePaymentTerms><SpecifiedTradePaymentTerms>",
      "due_date", "2026-04-03", "due_date = 20260311" },
    { CII, "Hollowmere Tools| Hollowmere &amp; <![CDATA[<Sons>]]>", "vendor_name",
      "Hollowmere & <Sons> Ltd" },
    { CII, "<?xml|\r\n<?xml", "total", "119.00" },
    { UBL, NULL, "po_number", NULL },
    { UBL, "DE89370400440532013000|0532013000", "iban", NULL, "account_number" },
    { AZURE, NULL, "total", "119.00", "PaymentTerm" },
    { AZURE, "'4 March 2026'|'fourth of March'", "invoice_date", "2026-03-04" },
    { AZURE, "'4 March 2026'|'3/4/2026'", "invoice_date", NULL },
    { AZURE, "'invoice'|'mine'|InvoiceId|Bill no.", "invoice_number", "HT-1042" },
    { AZURE, "PaymentTerm|VendorAddressRecipient", "vendor_name", "Hollowmere Tools Ltd",
      "VendorAddressRecipient = 30 days" },
    { TEXTRACT, "'IBAN'|'Account'|DE89 3704 0044 0532 0130 00|12 34", "iban", NULL, "Account" },
    { TEXTRACT,
      "119.00 EUR'|$119.00'|'Type': {'Text': 'TOTAL'|'Currency': {'Code': 'CAD'}, 'Type': {'Text': 'TOTAL'",
      "currency", "CAD" },
    { GOOGLE, "line_item/quantity|line_item/description", "line_items[1].description",
      "Steel whisk 2" },
    { INVOICE2DATA, "'qty': 2.0|'qty': 1.234", "line_items[1].quantity", "1.234" },
    { INVOICE2DATA, "'lines'|'parts'", "total", "119.00", "desc, parts" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Reading) reading = read_bytes (load (cases[i].sample, cases[i].edits));

      g_test_message ("case %d", (int) i);
      g_assert_cmpstr (get (&reading, cases[i].field)->value, ==, cases[i].value);
      rv_assert_contains (reading.note, cases[i].note != NULL ? cases[i].note : "Read as");
    }
}

static void
test_doubt_lowers_the_confidence (void)
{
  g_auto (Reading) pages = read_bytes (quote (
      "{'ExpenseDocuments': [" EXPENSE (EXPENSE_FIELD ("VENDOR_NAME", "Quill") "," EXPENSE_FIELD (
          "TAX", "$5")) "," EXPENSE (EXPENSE_FIELD ("VENDOR_NAME",
                                                    "Inkwell") "," EXPENSE_FIELD ("TAX",
                                                                                  "5.00")) "]}"));
  g_auto (Reading) garbled = read_bytes (load (GOOGLE, "0.93|'n/a'"));

  g_assert_cmpfloat_with_epsilon (get (&pages, "vendor_name")->confidence, 0.5, 1e-6);
  g_assert_cmpfloat_with_epsilon (get (&pages, "tax_total")->confidence, 0.9, 1e-6);
  rv_assert_contains (pages.note, "Not taken over: VENDOR_NAME = Inkwell.");
  g_assert_cmpfloat (get (&garbled, "vendor_name")->confidence, ==, 0);
}

static void
test_pages_are_those_of_the_file (void)
{
  g_auto (Reading) google = read_bytes (load (
      GOOGLE,
      "'pages': [|'pages': [{}, |'pageNumber': 1|'pageNumber': 7|{'boundingPoly'|{'page': '1', 'boundingPoly'"));
  g_auto (Reading) azure = read_bytes (
      load (AZURE, "'boundingRegions': [{'pageNumber': 1|'boundingRegions': [{'pageNumber': 2|"
                   "'pages': [|'pages': [{'pageNumber': 2, 'width': 16.52, 'height': 11.69}, "));
  g_auto (Reading) textract = read_bytes (load (TEXTRACT, "'PageNumber': 1|'PageNumber': 3"));

  g_assert_cmpint (get (&google, "vendor_name")->given.page, ==, 7);
  g_assert_cmpint (get (&google, "total")->given.page, ==, 1);
  g_assert_cmpint (get (&azure, "vendor_name")->given.page, ==, 2);
  g_assert_cmpfloat_with_epsilon (get (&azure, "vendor_name")->given.box.left, 0.05, 0.001);
  g_assert_cmpint (get (&textract, "vendor_name")->given.page, ==, 3);
}

static void
test_class_is_the_one_that_fits (void)
{
  g_auto (Reading) reading =
      read_bytes (quote ("{'entities': [{'type': 'order_number', 'mentionText': '7'}, "
                         "{'type': 'Order Date', 'mentionText': '2026-03-04'}]}"));

  g_assert_cmpstr (get (&reading, "order_date")->value, ==, "2026-03-04");
  g_assert_cmpstr (reading.document->klass->name, ==, "purchase_order");
}

static void
test_xml_is_read_in_its_own_encoding (void)
{
  static const char *const encodings[] = { "UTF-16", "ISO-8859-1" };

  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      g_autofree char *edits = g_strdup_printf ("UTF-8|%s|Fernwick|Müller", encodings[i]);
      g_autoptr (GBytes) utf8 = load (CII, edits);
      gsize size = g_bytes_get_size (utf8);
      char *text = g_convert (g_bytes_get_data (utf8, NULL), (gssize) size, encodings[i], "UTF-8",
                              NULL, &size, NULL);
      g_autoptr (GBytes) bytes = g_bytes_new_take (text, size);
      g_auto (Reading) reading = read_bytes (g_bytes_ref (bytes));

      g_assert_true (rv_einvoice_recognize (bytes));
      g_assert_cmpstr (get (&reading, "buyer_name")->value, ==, "Müller Bakery");
    }
}

static void
test_other_bytes_are_no_einvoice (void)
{
  static const char *const texts[] = { "", "<", "{}", "%PDF-1.7", "<Invoice><ID>1</ID></Invoice>" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GBytes) bytes = quote (texts[i]);

      g_assert_false (rv_einvoice_recognize (bytes));
    }
}

static void
test_unusable_file_names_the_cause (void)
{
  static const char *const cases[][2] = {
    { "<html/>", "not a Factur-X" },
    { UBL_ROOT "\n<ID>1</Invoice>", "not valid XML: line 2" },
    { UBL_ROOT "<ID>1</ID>", "not valid XML" },
    { UBL_ROOT "</Invoice>" UBL_ROOT "</Invoice>", "not valid XML" },
    { UBL_ROOT "<ID>&outside;</ID></Invoice>", "not valid XML" },
    { "<!DOCTYPE Invoice [<!ENTITY a SYSTEM 'missing.txt'>]>" UBL_ROOT "<ID>&a;</ID></Invoice>",
      "document type declaration" },
    { "{'vendor': 'Quill'}", "is no result of Azure" },
    { "{'fields': {'total': '1', 'total': '2'}}", "\"total\" is given twice" },
    { "{'status': 'running', 'createdDateTime': ''}", "its status is “running”" },
    { "{'analyzeResult': {'documents': [{}, {}]}}", "2 documents" },
    { "{'analyzeResult': {'pages': []}}", "prebuilt-invoice" },
    { "{'JobStatus': 'IN_PROGRESS'}", "had not finished" },
    { "{'Blocks': []}", "AnalyzeExpense" },
    { "{'ExpenseDocuments': [], 'NextToken': 'a'}", "only one part" },
    { "{'ExpenseDocuments': [" EXPENSE (EXPENSE_FIELD ("INVOICE_RECEIPT_ID", "1")) "," EXPENSE (
          EXPENSE_FIELD ("INVOICE_RECEIPT_ID", "2")) "]}",
      "2 documents" },
    { "{'ExpenseDocuments': [" EXPENSE (EXPENSE_FIELD ("TOTAL", "1")) "," EXPENSE (
          EXPENSE_FIELD ("TOTAL", "2")) "]}",
      "2 documents" },
    { "{'entities': [{}], 'shardInfo': {'shardCount': '2'}}", "only one part" },
    { "{'text': '', 'pages': []}", "Invoice Parser" },
    { "{'entities': [{'type': 'wages', 'mentionText': '1'}]}", "any of its values: wages" },
    { "[{'issuer': 'a', 'amount': 1}, {'issuer': 'b', 'amount': 2}]", "2 documents" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (quote (cases[i][0]), cases[i][1]);
}

static void
test_input_past_a_limit_is_refused (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rv_excesses); i++)
    if (rv_excesses[i].count < 20000)
      assert_refused (rv_excess_write (&rv_excesses[i]), rv_excesses[i].cause);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/extractors/every-format-gives-the-same-invoice",
                    test_every_format_gives_the_same_invoice);
  rv_test_add_func ("/extractors/box-outranks-a-stray-match", test_box_outranks_a_stray_match);
  rv_test_add_func ("/extractors/einvoice-is-held-to-its-page", test_einvoice_is_held_to_its_page);
  rv_test_add_func ("/extractors/only-an-einvoice-may-state-an-unprinted-zero",
                    test_only_an_einvoice_may_state_an_unprinted_zero);
  rv_test_add_func ("/extractors/credit-note-takes-the-sign-of-its-page",
                    test_credit_note_takes_the_sign_of_its_page);
  rv_test_add_func ("/extractors/names-are-mapped-with-care", test_names_are_mapped_with_care);
  rv_test_add_func ("/extractors/doubt-lowers-the-confidence", test_doubt_lowers_the_confidence);
  rv_test_add_func ("/extractors/pages-are-those-of-the-file", test_pages_are_those_of_the_file);
  rv_test_add_func ("/extractors/class-is-the-one-that-fits", test_class_is_the_one_that_fits);
  rv_test_add_func ("/extractors/xml-is-read-in-its-own-encoding",
                    test_xml_is_read_in_its_own_encoding);
  rv_test_add_func ("/extractors/other-bytes-are-no-einvoice", test_other_bytes_are_no_einvoice);
  rv_test_add_func ("/extractors/unusable-file-names-the-cause",
                    test_unusable_file_names_the_cause);
  rv_test_add_func ("/extractors/input-past-a-limit-is-refused",
                    test_input_past_a_limit_is_refused);
  return g_test_run ();
}
