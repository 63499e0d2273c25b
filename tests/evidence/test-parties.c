/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-evidence-fixture.h"
#include "evidence/rv-party-values.h"

#define IBAN "DE89 3704 0044 0532 0130 00"
#define IBAN_VALUE "DE89370400440532013000"
#define OTHER_IBAN "IE29 AIBK 9311 5212 3456 78"
#define OTHER_IBAN_VALUE "IE29AIBK93115212345678"

#define LETTERHEAD "60 60 Harbour Tools Ltd|4 Quay Street|Cork T12 X2Y3\n"
#define BILL_TO "60 170 Bill to|Meadow Farms GmbH|Feldweg 2|50667 Koeln"
#define BODY                                                                                       \
  "\n60 330 Invoice|Invoice number: HT-72|Invoice date: 4 March 2026\n"                            \
  "350 450 Net total|Total\n480 450 100.00|120.00\n"

/* Icelandic has no language pack. */
#define ICELANDIC_BODY                                                                             \
  "\n60 330 Reikningur|Dagsetning 04.03.2026\n350 450 Samtals\n480 450 120,00\n"

typedef struct
{
  RvConfig *config;
  RvEvidence *evidence;
} Page;

/* Each line of @blocks is "X Y TEXT|TEXT" or "X Y/SIZE TEXT|TEXT", with a bar between the lines of
 * a block. */
static Page *
page_new_of_class (const char *class_name, const char *blocks)
{
  g_auto (GStrv) entries = g_strsplit (blocks, "\n", -1);
  RvTestPdf *pdf = rv_test_pdf_new ();
  g_autoptr (RvDocumentText) text = NULL;
  g_autoptr (GBytes) file = NULL;
  Page *self = g_new (Page, 1);

  rv_test_pdf_add_page (pdf, 0, 0);
  for (char **entry = entries; *entry != NULL; entry++)
    {
      char *rest = *entry;
      int x = (int) g_ascii_strtoll (rest, &rest, 10);
      int y = (int) g_ascii_strtoll (rest, &rest, 10);
      int size = *rest == '/' ? (int) g_ascii_strtoll (rest + 1, &rest, 10) : 10;
      g_auto (GStrv) lines = g_strsplit (g_strchug (rest), "|", -1);

      for (int i = 0; lines[i] != NULL; i++)
        {
          g_autofree char *operators = g_strdup_printf ("BT /F %d Tf %d %d Td (%s) Tj ET", size, x,
                                                        842 - y - i * (size + 3), lines[i]);

          rv_test_pdf_draw (pdf, operators);
        }
    }

  file = rv_test_pdf_finish (pdf);
  text = rv_test_pdf_read_text (file, NULL);
  self->config = rv_template_new ("orders", NULL);
  self->evidence =
      rv_evidence_new (text, rv_config_find_class (self->config, class_name), (RvConventions){ 0 });
  return self;
}

static Page *
page_new (const char *blocks)
{
  return page_new_of_class ("invoice", blocks);
}

static void
page_free (Page *self)
{
  rv_evidence_free (self->evidence);
  rv_config_unref (self->config);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Page, page_free)

static const RvField *
get_field (const Page *page, const char *name)
{
  return rv_class_find_field (rv_evidence_get_class (page->evidence), name);
}

#define assert_belongs(page, field, value, expected)                                               \
  g_assert_cmpint (                                                                                \
      rv_party_values_judge ((page)->evidence, get_field (page, field), value).belonging, ==,      \
      RV_BELONGING_##expected)

/* @value is proposed first, and is borne out. */
#define assert_found(page, field, value)                                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GPtrArray) values =                                                                 \
        rv_party_values_list ((page)->evidence, get_field (page, field));                          \
                                                                                                   \
    g_assert_cmpstr (values->len > 0 ? values->pdata[0] : NULL, ==, value);                        \
    assert_belongs (page, field, value, OWN);                                                      \
  }                                                                                                \
  G_STMT_END

static void
test_swapped_parties_are_issues (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "Hollowmere Tools Ltd\n\nBill to: Fernwick Bakery\n\nInvoice\nTotal\t120.00",
      "{'fields': {'vendor_name': 'Fernwick Bakery', 'buyer_name': 'Hollowmere Tools Ltd'}}");
  g_autoptr (RvAssessment) assessment = assess (fixture);

  g_assert_cmpint (rv_message_get_code (get_issue (assessment, "vendor_name.misplaced")->message),
                   ==, RV_MESSAGE_OF_ANOTHER_PARTY);
  get_issue (assessment, "buyer_name.misplaced");
}

static void
test_only_the_whole_name_stands (void)
{
  g_autoptr (Page) page = page_new (LETTERHEAD BILL_TO BODY);

  assert_found (page, "vendor_name", "Harbour Tools Ltd");
  assert_found (page, "buyer_name", "Meadow Farms GmbH");
  assert_belongs (page, "vendor_name", "Harbour Tools", OWN);
  assert_belongs (page, "vendor_name", "Tools Ltd", CUT_OFF);
  assert_belongs (page, "vendor_name", "Harbour", CUT_OFF);
  assert_belongs (page, "vendor_name", "4 Quay Street", UNKNOWN);
  assert_belongs (page, "vendor_name", "Feldweg 2", ANOTHERS);
}

static void
test_name_may_wrap (void)
{
  g_autoptr (Page) page = page_new (
      "60 60 Harbour Tools and Marine Supplies|Limited|4 Quay Street|Cork T12 X2Y3\n" BILL_TO BODY);
  g_autoptr (Page) unsure = page_new (
      "60 60 Harbour Tools and|Marine Supplies Ltd|4 Quay Street|Cork T12 X2Y3\n" BILL_TO BODY);

  assert_found (page, "vendor_name", "Harbour Tools and Marine Supplies Limited");
  assert_belongs (unsure, "vendor_name", "Harbour Tools and Marine Supplies Ltd", OWN);
  assert_belongs (unsure, "vendor_name", "Marine Supplies Ltd", UNKNOWN);
}

static void
test_brand_and_legal_name_stand (void)
{
  g_autoptr (Page) page =
      page_new ("60 60/24 Quayside\n" BILL_TO BODY
                "60 790/8 Harbour Tools Ltd, 4 Quay Street, Cork T12 X2Y3|www.quayside.example");

  assert_found (page, "vendor_name", "Harbour Tools Ltd");
  assert_belongs (page, "vendor_name", "Quayside", OWN);
}

static void
test_contact_person_is_not_the_buyer (void)
{
  g_autoptr (Page) page =
      page_new (LETTERHEAD "60 170 Bill to|Ann Lee|Meadow Farms GmbH|Feldweg 2|50667 Koeln" BODY);
  g_autoptr (Page) lodger = page_new (
      LETTERHEAD "60 170 Bill to|Ann Lee|c/o Meadow Farms GmbH|Feldweg 2|50667 Koeln" BODY);

  assert_found (page, "buyer_name", "Meadow Farms GmbH");
  assert_belongs (page, "buyer_name", "Ann Lee", UNKNOWN);
  assert_found (lodger, "buyer_name", "Ann Lee");
}

static void
test_delivery_address_is_neither_party (void)
{
  g_autoptr (Page) page =
      page_new (BILL_TO "\n330 170 Ship to|Moor Storage Ltd|9 Mill Lane|Truro TR1 2AB" BODY);

  assert_belongs (page, "vendor_name", "Moor Storage Ltd", UNKNOWN);
  assert_belongs (page, "buyer_name", "Moor Storage Ltd", ANOTHERS);
}

static void
test_only_other_party_of_a_form_is_the_buyer (void)
{
  g_autoptr (Page) page =
      page_new ("60 170 Seller|Harbour Tools Ltd|4 Quay Street|Cork T12 X2Y3\n"
                "330 170 Consignee|Moor Storage Ltd|9 Mill Lane|Truro TR1 2AB" BODY);

  assert_found (page, "buyer_name", "Moor Storage Ltd");
}

static void
test_position_alone_is_no_witness (void)
{
  g_autoptr (Page) page = page_new ("60 70 Fjallvik ehf.|Hafnargata 4|101 Reykjavik\n"
                                    "330 70 Engi ehf.|Skolavegur 2|600 Akureyri" ICELANDIC_BODY);

  assert_belongs (page, "vendor_name", "Fjallvik ehf.", UNKNOWN);
  assert_belongs (page, "buyer_name", "Engi ehf.", UNKNOWN);
}

static void
test_return_line_needs_no_language (void)
{
  g_autoptr (Page) page = page_new ("60 150/7 Fjallvik ehf. - Hafnargata 4 - 101 Reykjavik\n"
                                    "60 170 Engi ehf.|Skolavegur 2|600 Akureyri" ICELANDIC_BODY);

  assert_found (page, "vendor_name", "Fjallvik ehf.");
  assert_found (page, "buyer_name", "Engi ehf.");
}

static void
test_footer_needs_no_language (void)
{
  g_autoptr (Page) page =
      page_new ("60 70 Engi ehf.|Skolavegur 2|600 Akureyri" ICELANDIC_BODY
                "60 770/8 Fjallvik ehf.|Hafnargata 4|101 Reykjavik\n"
                "220 770/8 +354 555 0142|www.fjallvik.example\n400 770/8 " IBAN);

  assert_found (page, "vendor_name", "Fjallvik ehf.");
  assert_found (page, "buyer_name", "Engi ehf.");
  assert_found (page, "iban", IBAN_VALUE);
}

static void
test_address_after_the_totals_is_no_imprint (void)
{
  g_autoptr (Page) page =
      page_new ("60 60 Fjallvik ehf.|Hafnargata 4|101 Reykjavik" ICELANDIC_BODY
                "60 500 Kaupandi:|Engi ehf.|Skolavegur 2|600 Akureyri|DE136695976");

  assert_belongs (page, "vendor_name", "Engi ehf.", UNKNOWN);
  assert_belongs (page, "vendor_vat_id", "DE136695976", UNKNOWN);
}

static void
test_unknown_heading_is_no_name (void)
{
  g_autoptr (Page) page =
      page_new ("60 60 Fjallvik ehf.|Hafnargata 4|101 Reykjavik|+354 555 0142\n"
                "60 170 Kaupandi|Anna Jonsdottir|Skolavegur 2|600 Akureyri" ICELANDIC_BODY
                "60 770/8 Heimilisfang|Bryggjuvegur 8|101 Reykjavik|+354 555 0143");

  assert_found (page, "vendor_name", "Fjallvik ehf.");
  assert_belongs (page, "vendor_name", "Heimilisfang", UNKNOWN);
  assert_belongs (page, "buyer_name", "Kaupandi", UNKNOWN);
}

static void
test_buyer_is_not_the_vendor_of_a_logo (void)
{
  g_autoptr (Page) page = page_new ("60 80 Meadow Farms GmbH|Feldweg 2|50667 Koeln\n"
                                    "400 120 4 Quay Street|Cork T12 X2Y3|Tel. 021 555 0142" BODY);

  assert_belongs (page, "vendor_name", "Meadow Farms GmbH", UNKNOWN);
}

static void
test_footer_has_a_bank_and_a_program (void)
{
  g_autoptr (Page) page =
      page_new (BILL_TO BODY "60 750/8 Harbour Tools Ltd|4 Quay Street|Cork T12 X2Y3\n"
                             "220 750/8 Tel. 021 555 0142|VAT No. IE6388047V\n"
                             "380 750/8 Lee Valley Bank plc|1 Main Street|Cork T12 A1C2|" OTHER_IBAN
                             "\n60 820/7 Made with love by Billwright Ltd, www.example.org");

  assert_found (page, "vendor_name", "Harbour Tools Ltd");
  assert_found (page, "vendor_vat_id", "IE6388047V");
  assert_found (page, "iban", OTHER_IBAN_VALUE);
  assert_belongs (page, "vendor_name", "Lee Valley Bank plc", UNKNOWN);
  assert_belongs (page, "vendor_name", "Billwright Ltd", UNKNOWN);
}

static void
test_cues_beside_and_centred (void)
{
  g_autoptr (Page) beside =
      page_new ("60 150 Seller:\n150 150 Ann Lee|4 Quay Street|Cork T12 X2Y3\n"
                "60 220 Buyer:\n150 220 Bo Berg|Feldweg 2|50667 Koeln" BODY);
  g_autoptr (Page) centred = page_new ("150 150 Buyer\n60 165 Bo Berg|Feldweg 2|50667 Koeln\n"
                                       "420 150 Seller\n330 165 Ann Lee|4 Quay Street|Cork" BODY);

  assert_found (beside, "vendor_name", "Ann Lee");
  assert_found (beside, "buyer_name", "Bo Berg");
  assert_found (centred, "vendor_name", "Ann Lee");
  assert_found (centred, "buyer_name", "Bo Berg");
}

static void
test_keys_and_values (void)
{
  g_autoptr (Page) page = page_new ("60 120 Seller|Number:|Name:|Contact person:|Address:|VAT ID:\n"
                                    "300 133 4711|Harbour Tools|Ann Lee|4 Quay Street|IE6388047V\n"
                                    "60 220 Buyer|Name:|Address:|VAT ID:\n"
                                    "300 233 Meadow Farms|Feldweg 2|DE136695976" BODY);

  assert_found (page, "vendor_name", "Harbour Tools");
  assert_found (page, "buyer_name", "Meadow Farms");
  assert_found (page, "vendor_vat_id", "IE6388047V");
  assert_belongs (page, "vendor_vat_id", "DE136695976", ANOTHERS);
}

static void
test_clerk_and_payment_slip_yield (void)
{
  g_autoptr (Page) page =
      page_new (LETTERHEAD BILL_TO "\n350 170 Seller: Ann Lee" BODY
                                   "60 720 To:|Harbour Tools Ltd|4 Quay Street|Cork T12 X2Y3");

  assert_found (page, "vendor_name", "Harbour Tools Ltd");
  assert_belongs (page, "vendor_name", "Ann Lee", UNKNOWN);
  assert_belongs (page, "buyer_name", "Harbour Tools Ltd", ANOTHERS);
}

static void
test_buyer_writes_orders_and_self_billed_invoices (void)
{
  g_autoptr (Page) order = page_new_of_class (
      "purchase_order", LETTERHEAD "60 170 To|Meadow Farms GmbH|Feldweg 2|50667 Koeln\n"
                                   "60 330 Purchase order|Order number: 12|Total: 100.00");
  g_autoptr (Page) self_billed =
      page_new ("60 60 Harbour Tools Ltd|4 Quay Street|Cork T12 X2Y3|Tel. 021 555 0142\n"
                "60 170 Meadow Farms GmbH|Feldweg 2|50667 Koeln\n60 260/16 Self-billing invoice\n"
                "60 450 Total: 120.00\n60 790 VAT No. IE6388047V");

  assert_found (order, "vendor_name", "Meadow Farms GmbH");
  assert_found (order, "buyer_name", "Harbour Tools Ltd");
  assert_found (self_billed, "vendor_name", "Meadow Farms GmbH");
  assert_belongs (self_billed, "vendor_vat_id", "IE6388047V", ANOTHERS);
}

static void
test_tax_id_of_the_buyer (void)
{
  g_autoptr (Page) inside = page_new (LETTERHEAD BILL_TO "|VAT No. DE136695976" BODY);
  g_autoptr (Page) beside = page_new (LETTERHEAD BILL_TO "\n220 183 VAT No. DE136695976" BODY);
  g_autoptr (Page) second =
      page_new (LETTERHEAD BILL_TO BODY "350 330 Due date: 3 April 2026|VAT No. DE136695976\n"
                                        "60 790 VAT No. IE6388047V");

  assert_belongs (inside, "vendor_vat_id", "DE136695976", ANOTHERS);
  assert_belongs (beside, "vendor_vat_id", "DE136695976", UNKNOWN);
  assert_belongs (second, "vendor_vat_id", "DE136695976", UNKNOWN);
  assert_found (second, "vendor_vat_id", "IE6388047V");
}

static void
test_only_tax_id_among_the_references_stands (void)
{
  g_autoptr (Page) page =
      page_new (LETTERHEAD BILL_TO BODY "350 330 Due date: 3 April 2026|VAT No. IE6388047V");

  assert_found (page, "vendor_vat_id", "IE6388047V");
}

static void
test_debited_and_closed_accounts (void)
{
  g_autoptr (Page) debited = page_new (LETTERHEAD BILL_TO BODY
                                       "60 520 The total will be debited from the account with the|"
                                       "IBAN " IBAN ".\n60 790 IBAN " OTHER_IBAN);
  g_autoptr (Page) closed =
      page_new (LETTERHEAD BILL_TO BODY "60 520 " IBAN " is closed, so pay to " OTHER_IBAN);
  g_autoptr (Page) unclear =
      page_new (LETTERHEAD BILL_TO BODY "60 520 Paid by direct debit.|IBAN " IBAN);

  assert_belongs (debited, "iban", IBAN_VALUE, DEBITED);
  assert_found (debited, "iban", OTHER_IBAN_VALUE);
  assert_belongs (closed, "iban", IBAN_VALUE, CLOSED);
  assert_found (closed, "iban", OTHER_IBAN_VALUE);
  assert_belongs (unclear, "iban", IBAN_VALUE, UNKNOWN);
}

static void
test_each_account_of_the_vendor_stands (void)
{
  g_autoptr (Page) page =
      page_new (LETTERHEAD BILL_TO BODY "60 780 IBAN " IBAN "|IBAN " OTHER_IBAN);

  assert_found (page, "iban", IBAN_VALUE);
  assert_belongs (page, "iban", OTHER_IBAN_VALUE, OWN);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/parties/swapped-parties-are-issues", test_swapped_parties_are_issues);
  g_test_add_func ("/parties/only-the-whole-name-stands", test_only_the_whole_name_stands);
  g_test_add_func ("/parties/name-may-wrap", test_name_may_wrap);
  g_test_add_func ("/parties/brand-and-legal-name-stand", test_brand_and_legal_name_stand);
  g_test_add_func ("/parties/contact-person-is-not-the-buyer",
                   test_contact_person_is_not_the_buyer);
  g_test_add_func ("/parties/delivery-address-is-neither-party",
                   test_delivery_address_is_neither_party);
  g_test_add_func ("/parties/only-other-party-of-a-form-is-the-buyer",
                   test_only_other_party_of_a_form_is_the_buyer);
  g_test_add_func ("/parties/position-alone-is-no-witness", test_position_alone_is_no_witness);
  g_test_add_func ("/parties/return-line-needs-no-language", test_return_line_needs_no_language);
  g_test_add_func ("/parties/footer-needs-no-language", test_footer_needs_no_language);
  g_test_add_func ("/parties/address-after-the-totals-is-no-imprint",
                   test_address_after_the_totals_is_no_imprint);
  g_test_add_func ("/parties/unknown-heading-is-no-name", test_unknown_heading_is_no_name);
  g_test_add_func ("/parties/buyer-is-not-the-vendor-of-a-logo",
                   test_buyer_is_not_the_vendor_of_a_logo);
  g_test_add_func ("/parties/footer-has-a-bank-and-a-program",
                   test_footer_has_a_bank_and_a_program);
  g_test_add_func ("/parties/cues-beside-and-centred", test_cues_beside_and_centred);
  g_test_add_func ("/parties/keys-and-values", test_keys_and_values);
  g_test_add_func ("/parties/clerk-and-payment-slip-yield", test_clerk_and_payment_slip_yield);
  g_test_add_func ("/parties/buyer-writes-orders-and-self-billed-invoices",
                   test_buyer_writes_orders_and_self_billed_invoices);
  g_test_add_func ("/parties/tax-id-of-the-buyer", test_tax_id_of_the_buyer);
  g_test_add_func ("/parties/only-tax-id-among-the-references-stands",
                   test_only_tax_id_among_the_references_stands);
  g_test_add_func ("/parties/debited-and-closed-accounts", test_debited_and_closed_accounts);
  g_test_add_func ("/parties/each-account-of-the-vendor-stands",
                   test_each_account_of_the_vendor_stands);
  return g_test_run ();
}
