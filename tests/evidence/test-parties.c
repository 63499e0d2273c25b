/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-evidence-fixture.h"
#include "evidence/rv-party-values.h"
#include "evidence/rv-witnesses.h"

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
  assert_belongs (unsure, "vendor_name", "Harbour Tools and Marine Supplies Ltd", LIKELY);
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
test_firm_behind_a_logo_is_the_vendor (void)
{
  g_autoptr (Page) page = page_new (
      "60 60/24 Quayside\n" BILL_TO BODY "60 560 Harbour Tools Ltd trading as Quayside|Thank you\n"
      "60 600 Questions? See www.quayside.example\n350 700 Paid|120.00");

  assert_found (page, "vendor_name", "Harbour Tools Ltd");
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

static void
test_payment_advice_is_addressed_to_the_vendor (void)
{
  g_autoptr (Page) page = page_new (
      "320 130 Invoice date|4 March 2026\n430 130 Harbour Tools|Limited|4 Quay Street|Cork T12 X2Y3\n"
      "60 190 Meadow Farms GmbH|Feldweg 2|50667 Koeln" BODY
      "320 650 Customer\n420 650 Meadow Farms GmbH\n"
      "60 700 To: Harbour Tools Limited|4 Quay Street, Cork");

  assert_found (page, "vendor_name", "Harbour Tools Limited");
  assert_found (page, "buyer_name", "Meadow Farms GmbH");
  assert_belongs (page, "buyer_name", "Harbour Tools Limited", ANOTHERS);
}

static void
test_two_firms_under_cues_of_one_side (void)
{
  g_autoptr (Page) page = page_new (
      LETTERHEAD BILL_TO "\n330 170 Customer|Moor Storage Ltd|9 Mill Lane|Truro TR1 2AB" BODY);

  assert_found (page, "vendor_name", "Harbour Tools Ltd");
  assert_belongs (page, "buyer_name", "Meadow Farms GmbH", UNKNOWN);
  assert_belongs (page, "buyer_name", "Moor Storage Ltd", UNKNOWN);
}

static void
test_one_firm_under_cues_of_both_sides (void)
{
  g_autoptr (Page) page =
      page_new ("60 60 Seller|Harbour Tools Ltd|4 Quay Street|Cork T12 X2Y3\n"
                "330 60 Addressee|Harbour Tools Ltd|IBAN " IBAN "\n" BILL_TO BODY);

  assert_found (page, "buyer_name", "Meadow Farms GmbH");
  assert_belongs (page, "buyer_name", "Harbour Tools Ltd", ANOTHERS);
}

static void
test_firm_inside_a_sentence (void)
{
  g_autoptr (Page) shop =
      page_new (BILL_TO BODY "60 780/8 Quayside - 4 Quay Street - Cork T12 X2Y3|"
                             "A trading name of Harbour Tools Ltd - Registered in Ireland");
  g_autoptr (Page) issued =
      page_new (BILL_TO BODY "60 780/8 Emitida en Vigo por Faro Norte, S.A. CIF A36123456. "
                             "Domicilio social: Calle Real 5, 36201 Vigo");

  assert_found (shop, "vendor_name", "Harbour Tools Ltd");
  assert_found (issued, "vendor_name", "Faro Norte, S.A.");
}

static void
test_large_address_is_no_logo (void)
{
  g_autoptr (Page) page =
      page_new ("60 50 Harbour Tools Ltd|4 Quay Street|Cork T12 X2Y3|021 555-0142\n"
                "330 150/13 Meadow Farms GmbH|Feldweg 2|50667 Koeln" BODY);

  assert_found (page, "vendor_name", "Harbour Tools Ltd");
  assert_found (page, "buyer_name", "Meadow Farms GmbH");
}

static void
test_name_that_ends_in_a_number (void)
{
  g_autoptr (Page) page =
      page_new (LETTERHEAD "60 170 Bill to|Studio 54|Ann Lee|Feldweg 2|50667 Koeln" BODY);
  g_autoptr (Page) nameless =
      page_new (LETTERHEAD "60 170 Bill to|Feldweg 2|Lindenthal|50667 Koeln" BODY);

  assert_belongs (page, "buyer_name", "Studio 54", LIKELY);
  assert_belongs (page, "buyer_name", "Ann Lee", UNKNOWN);
  assert_belongs (nameless, "buyer_name", "Feldweg 2", UNKNOWN);
  assert_belongs (nameless, "buyer_name", "Lindenthal", LIKELY);
}

static void
test_titles_and_placeholders_are_no_names (void)
{
  g_autoptr (Page) copy = page_new ("400 50/18 Original\n" BILL_TO BODY);
  g_autoptr (Page) title = page_new ("300 50/18 Outbound Invoice\n" BILL_TO BODY);
  g_autoptr (Page) same = page_new (LETTERHEAD "60 170 Bill to|Same As Above" BODY);

  assert_belongs (copy, "vendor_name", "Original", UNKNOWN);
  assert_belongs (title, "vendor_name", "Outbound Invoice", UNKNOWN);
  assert_belongs (same, "buyer_name", "Same As Above", UNKNOWN);
}

static void
test_references_and_products_are_no_parties (void)
{
  g_autoptr (Page) page =
      page_new ("60 60 Harbour Tools Ltd|4 Quay Street|Cork T12 X2Y3|Tel. 021 555 0142\n"
                "60 170 Meadow Farms GmbH|Feldweg 2|50667 Koeln\n330 170 Maksuehto|14 pv netto\n"
                "200 260 Flour 10KG|Table wine 1L" BODY);

  assert_found (page, "buyer_name", "Meadow Farms GmbH");
}

static void
test_form_without_cues (void)
{
  g_autoptr (Page) page =
      page_new ("60 170 Nombre / Name|VAT ID:\n200 170 Meadow Farms GmbH|DE136695976" BODY
                "60 790/8 Harbour Tools Ltd, 4 Quay Street, Cork T12 X2Y3|Registered in Ireland");

  assert_found (page, "buyer_name", "Meadow Farms GmbH");
}

static void
test_goods_go_to_a_person_at_the_buyer (void)
{
  g_autoptr (Page) page = page_new (
      "330 60 Sold by|Harbour Tools Ltd|4 Quay Street|Cork T12 X2Y3\n"
      "60 100 Ann Lee|Feldweg 2|50667 Koeln\n60 200 Business address|Meadow Farms|Feldweg 2|50667 Koeln\n"
      "330 200 Ship to|Ann Lee|9 Mill Lane|Truro TR1 2AB" BODY);

  assert_found (page, "buyer_name", "Meadow Farms");
}

static void
test_second_firm_in_a_block_is_not_objected_to (void)
{
  g_autoptr (Page) page = page_new ("60 60 Seller:|Address:|Kaupandi:\n"
                                    "200 60 Harbour Tools Ltd|4 Quay Street|Engi Trading Ltd" BODY);

  assert_belongs (page, "buyer_name", "Engi Trading Ltd", UNKNOWN);
}

static void
test_account_holder_under_a_logo (void)
{
  g_autoptr (Page) page = page_new ("400 50 4 Quay Street|Cork T12 X2Y3|Tel. 021 555 0142\n"
                                    "60 170 Meadow Farms GmbH|Feldweg 2|50667 Koeln" BODY
                                    "60 700 IBAN " OTHER_IBAN " in the name of Harbour Tools Ltd");
  g_autoptr (Page) factored = page_new (
      LETTERHEAD BILL_TO BODY "60 700 IBAN " OTHER_IBAN " in the name of Swift Factors Ltd");

  assert_belongs (page, "vendor_name", "Harbour Tools Ltd", LIKELY);
  assert_belongs (page, "buyer_name", "Meadow Farms GmbH", LIKELY);
  assert_belongs (page, "vendor_name", "Meadow Farms GmbH", UNKNOWN);
  assert_belongs (factored, "vendor_name", "Swift Factors Ltd", UNKNOWN);
}

static void
test_upper_of_two_parties_is_likely_the_sender (void)
{
  g_autoptr (Page) page =
      page_new (LETTERHEAD "330 170 Meadow Farms GmbH|Feldweg 2|50667 Koeln" BODY);
  g_autoptr (Page) three =
      page_new (LETTERHEAD "330 170 Meadow Farms GmbH|Feldweg 2|50667 Koeln\n"
                           "60 170 Moor Storage Ltd|9 Mill Lane|Truro TR1 2AB" BODY);

  assert_belongs (page, "vendor_name", "Harbour Tools Ltd", LIKELY);
  assert_belongs (page, "buyer_name", "Meadow Farms GmbH", LIKELY);
  assert_belongs (page, "vendor_name", "Meadow Farms GmbH", UNKNOWN);
  assert_belongs (page, "buyer_name", "Harbour Tools Ltd", UNKNOWN);
  assert_belongs (three, "vendor_name", "Harbour Tools Ltd", UNKNOWN);
}

static RvStanding
weigh_vendor (const char *extraction)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "Harbour Tools Ltd\n4 Quay Street\nCork T12 X2Y3\n\n\n\nMeadow Farms GmbH\nFeldweg 2\n"
      "50667 Koeln\n\nInvoice\nTotal\t120.00",
      extraction);
  RvSlot slot = get_slot (fixture, "vendor_name");
  RvHypothesis hypothesis = rv_hypothesis_make (fixture->assessor, &slot, "Harbour Tools Ltd");

  return rv_witnesses_weigh (&hypothesis, NULL);
}

static void
test_likely_name_stands_only_if_it_came_with_the_document (void)
{
  g_assert_cmpint (weigh_vendor ("{'fields': {'vendor_name': 'Harbour Tools Ltd'}}"), ==,
                   RV_STANDING_WEAKLY_BORNE_OUT);
  g_assert_cmpint (weigh_vendor ("{'fields': {'vendor_name': 'Meadow Farms GmbH'}}"), ==,
                   RV_STANDING_SHOWN);
}

static void
test_name_may_stand_in_full_under_the_logo (void)
{
  g_autoptr (Page) page = page_new (
      "60 60/18 Van Meulen\n60 76 Garden Works Van Meulen|4 Quay Street|Cork T12 X2Y3\n" BILL_TO
          BODY);

  assert_belongs (page, "vendor_name", "Garden Works Van Meulen", OWN);
}

static void
test_value_may_stand_out_of_line_with_its_heading (void)
{
  g_autoptr (Page) page = page_new (
      LETTERHEAD BILL_TO "\n110 330 Customer no.\n250 330 Invoice no.\n390 330 Invoice date\n"
                         "70 345 C-8\n215 345 287/A\n360 345 04.03.2026");
  GPtrArray *anchors =
      rv_anchors_get (rv_evidence_get_anchors (page->evidence), get_field (page, "invoice_number"));

  g_assert_cmpuint (anchors->len, ==, 1);
  g_assert_cmpstr (((RvAnchor *) anchors->pdata[0])->span->words, ==, "287/A");
}

static void
test_value_by_an_empty_box_may_be_the_neighbours (void)
{
  g_autoptr (Page) page = page_new (
      LETTERHEAD BILL_TO "\n110 330 Invoice no.\n250 330 Your order no.\n350 330 Customer no.\n"
                         "110 345 287/A\n305 345 10442");

  g_assert_cmpuint (
      rv_anchors_get (rv_evidence_get_anchors (page->evidence), get_field (page, "po_number"))->len,
      ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/parties/swapped-parties-are-issues", test_swapped_parties_are_issues);
  g_test_add_func ("/parties/only-the-whole-name-stands", test_only_the_whole_name_stands);
  g_test_add_func ("/parties/name-may-wrap", test_name_may_wrap);
  g_test_add_func ("/parties/brand-and-legal-name-stand", test_brand_and_legal_name_stand);
  g_test_add_func ("/parties/firm-behind-a-logo-is-the-vendor",
                   test_firm_behind_a_logo_is_the_vendor);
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
  g_test_add_func ("/parties/payment-advice-is-addressed-to-the-vendor",
                   test_payment_advice_is_addressed_to_the_vendor);
  g_test_add_func ("/parties/two-firms-under-cues-of-one-side",
                   test_two_firms_under_cues_of_one_side);
  g_test_add_func ("/parties/one-firm-under-cues-of-both-sides",
                   test_one_firm_under_cues_of_both_sides);
  g_test_add_func ("/parties/firm-inside-a-sentence", test_firm_inside_a_sentence);
  g_test_add_func ("/parties/large-address-is-no-logo", test_large_address_is_no_logo);
  g_test_add_func ("/parties/name-that-ends-in-a-number", test_name_that_ends_in_a_number);
  g_test_add_func ("/parties/titles-and-placeholders-are-no-names",
                   test_titles_and_placeholders_are_no_names);
  g_test_add_func ("/parties/references-and-products-are-no-parties",
                   test_references_and_products_are_no_parties);
  g_test_add_func ("/parties/form-without-cues", test_form_without_cues);
  g_test_add_func ("/parties/goods-go-to-a-person-at-the-buyer",
                   test_goods_go_to_a_person_at_the_buyer);
  g_test_add_func ("/parties/second-firm-in-a-block-is-not-objected-to",
                   test_second_firm_in_a_block_is_not_objected_to);
  g_test_add_func ("/parties/account-holder-under-a-logo", test_account_holder_under_a_logo);
  g_test_add_func ("/parties/upper-of-two-parties-is-likely-the-sender",
                   test_upper_of_two_parties_is_likely_the_sender);
  g_test_add_func ("/parties/likely-name-stands-only-if-it-came-with-the-document",
                   test_likely_name_stands_only_if_it_came_with_the_document);
  g_test_add_func ("/parties/name-may-stand-in-full-under-the-logo",
                   test_name_may_stand_in_full_under_the_logo);
  g_test_add_func ("/parties/value-may-stand-out-of-line-with-its-heading",
                   test_value_may_stand_out_of_line_with_its_heading);
  g_test_add_func ("/parties/value-by-an-empty-box-may-be-the-neighbours",
                   test_value_by_an_empty_box_may_be_the_neighbours);
  return g_test_run ();
}
