/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "receipt-outcome.h"

#define ADDRESS "410 Alder Ave\nTacoma, WA 98402\n"
#define HEAD "Marlow Diner\n" ADDRESS
#define STAMP "Server: Dana\n03/04/2026 7:42 PM\n"
#define ITEMS "Chowder\t$12.00\nRye toast\t$8.00\n"
#define TAXED "Subtotal\t$20.00\nTax\t$1.90\n"
#define SUMS TAXED "Total\t$21.90\n"
#define DINER HEAD STAMP ITEMS SUMS

#define SHOP "Kenari Hardware Sdn Bhd (204981-K)\n12, Jalan Kenari 4\n47100 Puchong\n"
#define SALE SHOP "TAX INVOICE\nInvoice No: CS-20418\nDate: 03/04/2026 10:15\nCashier: Mei\n"
#define ROUNDED                                                                                    \
  SALE "Hinge\t5.00\nGlue\t3.37\nTotal incl. GST\tRM8.37\nRounding\t-RM0.02\nTotal\tRM8.35\n"      \
       "Cash\tRM10.00\nChange\tRM1.65\n"

#define DATED "'invoice_date': '2026-03-04', "
#define SOLD "'invoice_date': '2026-04-03', "
#define PAID DATED "'total': '21.90'"

static void
assert_class (const char *lines, const char *name)
{
  g_autoptr (RvFixture) fixture = open_fixture ();
  gint64 id = take_in (fixture, lines, NULL);

  g_test_message ("%s", lines);
  g_assert_cmpstr (rv_fixture_get (fixture, id, "documents.0.class"), ==, name);
  rv_assert_lacks (rv_fixture_get_issues (fixture, id), "class");
}

static void
test_plain_one_leaves_unseen (void)
{
  assert_outcome (DINER, NULL, NULL,
                  "vendor_name|Marlow Diner|invoice_date|2026-03-04|currency|USD|"
                  "net_total|20.00|tax_total|1.90|total|21.90|invoice_number|");
}

static void
test_till_makes_a_receipt_whatever_its_title (void)
{
  assert_class (SALE "Hinge\t5.00\nTotal\t5.00\nCash\t5.00", "receipt");
  assert_class ("Bäckerei Lindqvist\nMarkt 3\n24937 Flensburg\nBrot\t4,20\nSumme\t4,20\nBar\t5,00\n"
                "Rückgeld\t0,80",
                "receipt");
}

static void
test_invoice_from_a_till_stays_one (void)
{
  assert_class (SALE "Hinge\t5.00\nTotal\t5.00\nCash\t0.00\nDue date\t30/04/2026", "invoice");
  assert_class (SALE "Hinge\t5.00\nTotal\t5.00\nCash\t0.00\nPayment terms: 30 days", "invoice");
  assert_class (SALE "Hinge\t5.00\nTotal\t5.00\nCash\t0.00\nIBAN DE89 3704 0044 0532 0130 00",
                "invoice");
  assert_class (
      SALE "Hinge\t5.00\nTotal\t5.00\nCash\t0.00\n\nBill to:\nFernwick Bakery Ltd\n3 Mill Road",
      "invoice");
}

static void
test_invoice_paid_by_card_stays_one (void)
{
  assert_class ("Hollowmere Tools Ltd\nInvoice\nInvoice number\t\t\tHT-72\n"
                "Invoice date\t\t\t4 March 2026 10:15\nTotal\t\t\t120.00\nPaid by Visa\t\t\t120.00",
                "invoice");
}

static void
test_invoice_that_is_given_as_one_needs_a_person (void)
{
  assert_outcome ("Hollowmere Tools Ltd\nDate\t4 March 2026\nTotal\t21.90\nPayment terms: 30 days",
                  PAID, "class.kind", "total|21.90");
}

static void
test_title_gives_the_kind (void)
{
  assert_outcome (HEAD "CREDIT NOTE\n" STAMP ITEMS SUMS "Cash\t$21.90", PAID, NULL,
                  "kind|credit_note");
  assert_outcome (HEAD "Order # 17\n" STAMP ITEMS SUMS, PAID, NULL, "kind|invoice");
}

static void
test_name_is_no_slogan_note_or_address (void)
{
  assert_outcome (
      "ana ruiz\nWelcome!\nMarlow Diner\nThe best chowder in town!\n" ADDRESS STAMP ITEMS SUMS,
      NULL, NULL, "vendor_name|Marlow Diner");
  assert_outcome (ADDRESS STAMP ITEMS SUMS, NULL, NULL, "vendor_name|");
  assert_outcome ("MARLOW\nDINER\n" ADDRESS STAMP ITEMS SUMS, NULL, NULL,
                  "vendor_name|MARLOW DINER");
}

static void
test_other_lines_of_the_head_are_not_borne_out (void)
{
  static const char *const rivals[] = { "Ana Ruiz", "Good Food Fast", "410 Alder Ave",
                                        "Dana",     "Chowder",        "Diner" };

  for (gsize i = 0; i < G_N_ELEMENTS (rivals); i++)
    {
      g_autoptr (RvFixture) fixture = open_fixture ();
      g_autofree char *fields = g_strdup_printf (PAID ", 'vendor_name': '%s'", rivals[i]);

      take_in (fixture,
               "Ana Ruiz\nMarlow Diner\nGood Food Fast\n" ADDRESS STAMP ITEMS SUMS
               "www.marlowdiner.com",
               fields);
      if (g_str_equal (rv_fixture_get (fixture, 1, "state"), "exported"))
        g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "vendor_name.value"), ==,
                         "Marlow Diner");
      else
        rv_assert_contains (rv_fixture_get_issues (fixture, 1), "vendor_name");
    }
}

static void
test_brand_over_its_firm_is_left_to_a_person (void)
{
  assert_outcome ("Handy Corner\n" ROUNDED, NULL, "vendor_name.unsupported",
                  "vendor_name|Kenari Hardware Sdn Bhd");
  assert_outcome ("Handy Corner\n" ROUNDED, SOLD "'total': '8.35', 'vendor_name': 'Handy Corner'",
                  "vendor_name.unsupported", "vendor_name|Handy Corner");
  assert_outcome ("Handy Corner\n" ROUNDED,
                  SOLD "'total': '8.35', 'vendor_name': 'Kenari Hardware'", NULL, "currency|MYR");
}

static void
test_name_may_stand_in_the_thanks (void)
{
  assert_outcome (ADDRESS STAMP ITEMS SUMS "Thank you for dining at Marlow Diner",
                  PAID ", 'vendor_name': 'Marlow Diner'", NULL, "");
}

static void
test_date_is_the_one_with_the_time (void)
{
  assert_outcome (DINER "Return by 04/18/2026\nOffer expires\n05/30/2026 11:59 PM", NULL, NULL,
                  "invoice_date|2026-03-04");
  assert_outcome (HEAD "Server: Dana\nMar04'26 07:42PM\n" ITEMS SUMS, NULL, NULL,
                  "invoice_date|2026-03-04");
}

static void
test_day_to_return_by_is_not_the_date (void)
{
  assert_outcome (HEAD "Server: Dana\n" ITEMS SUMS "Return by 04/18/2026",
                  "'invoice_date': '2026-04-18', 'total': '21.90'", "invoice_date.misplaced", "");
}

static void
test_two_time_stamps_settle_nothing (void)
{
  assert_outcome (DINER "03/15/2026 9:10 AM", NULL, "invoice_date.unsupported", "");
  assert_outcome (HEAD "Server: Dana\n03/14/202611:58:02\n" ITEMS SUMS "03/15/2026 0:10", NULL,
                  "invoice_date.unsupported", "");
}

static void
test_country_settles_day_and_month (void)
{
  assert_outcome (ROUNDED, NULL, NULL, "invoice_date|2026-04-03|invoice_number|CS-20418");
  assert_outcome ("Marlow Diner\n(253) 555-0142\n" STAMP "Total\t21.90\nCash\t21.90",
                  "'invoice_date': '03/04/26', 'total': '21.90'", NULL, "invoice_date|2026-03-04");
  assert_outcome ("Marlow Diner\n" STAMP "Total\t21.90\nCash\t21.90", PAID,
                  "invoice_date.ambiguous", "");
}

static void
test_day_and_month_are_never_swapped_unseen (void)
{
  assert_outcome (DINER, SOLD "'total': '21.90'", "invoice_date", "invoice_date|2026-04-03");
  assert_outcome (ROUNDED, DATED "'total': '8.35'", "invoice_date", "invoice_date|2026-03-04");
}

static void
test_cash_and_change_are_not_the_total (void)
{
  assert_outcome (DINER "Cash\t$50.00\nChange\t$28.10", DATED "'total': '50.00'", NULL,
                  "total|21.90");
  assert_outcome (DINER "Cash\t$50.00\nTotal\t$50.00\nChange\t$28.10", NULL, NULL, "total|21.90");
  assert_outcome (DINER "Gift card\t$15.00\nBalance due\t$6.90\nVisa\t$6.90", NULL, NULL,
                  "total|21.90");
}

static void
test_cash_less_change_bears_out_a_total_without_label (void)
{
  assert_outcome (HEAD STAMP ITEMS "Zork\t$20.00\nCash\t$50.00\nChange\t$30.00", NULL, NULL,
                  "total|20.00");
  assert_outcome (HEAD STAMP ITEMS "Zork\t$20.00\nCash\t$50.00\nChange\t$29.00", NULL,
                  "total.unsupported", "");
}

static void
test_subtotal_is_corrected_to_the_total (void)
{
  assert_outcome (DINER, DATED "'total': '20.00'", NULL, "total|21.90");
  assert_outcome (HEAD STAMP ITEMS "Total\t$20.00\nTax\t$1.90\nGrand total\t$21.90", NULL, NULL,
                  "net_total|20.00|total|21.90");
}

static void
test_total_that_goes_on_is_not_borne_out (void)
{
  assert_outcome (HEAD STAMP ITEMS "Total\t$20.00\nTax\t$1.90", NULL, "total.unsupported", "");
}

static void
test_payment_that_differs_in_a_digit_raises_a_doubt (void)
{
  assert_outcome (HEAD STAMP ITEMS "Total\t$21.90\nVisa\t$27.90", NULL, "total.unsupported", "");
}

static void
test_tip_that_was_paid_is_in_the_total (void)
{
  assert_outcome (HEAD STAMP ITEMS TAXED "Tip\t$4.00\nTotal\t$25.90",
                  DATED "'net_total': '20', 'tax_total': '1.9', 'total': '25.9'", NULL,
                  "tip|4.00|total|25.90");
  assert_outcome (DINER "Tip\t$4.00\nTotal\t$25.90", PAID, "total.misplaced", "total|21.90");
  assert_outcome (DINER "Visa\t$21.90\nTip\t$4.00\nTotal\t$25.90", NULL, "total.unsupported", "");
}

static void
test_suggested_tip_is_none (void)
{
  assert_outcome (DINER "Suggested tip\n20% tip\t$4.00\tTotal $25.90", NULL, NULL,
                  "tip||total|21.90");
  assert_outcome (DINER "Tip 15% $3.00\tTotal $24.90\nTip 20% $4.00\tTotal $25.90", NULL, NULL,
                  "tip||total|21.90");
}

static void
test_total_is_the_rounded_one (void)
{
  assert_outcome (ROUNDED, NULL, NULL, "rounding|-0.02|total|8.35");
  assert_outcome (ROUNDED, SOLD "'total': '8.37'", "total.misplaced", "total|8.37");
  assert_outcome (ROUNDED, SOLD "'total': '8.31'", "total.not_shown", "total|8.31");
}

static void
test_tax_may_be_included (void)
{
  assert_outcome (
      SALE "Hinge\t10.60\nRice\t5.00\nSubtotal\t15.60\nTotal\t15.60\nGST summary\tAmount\tTax\n"
           "SR 6%\t10.00\t0.60\nZR 0%\t5.00\t0.00",
      SOLD "'net_total': '15.60', 'tax_total': '0.60', 'total': '15.60'", NULL,
      "net_total|15.00|tax_total|0.60|total|15.60");
}

static void
test_several_taxes_are_added (void)
{
  assert_outcome (HEAD STAMP ITEMS
                  "Subtotal\t$20.00\nState tax\t$1.30\nCity tax\t$0.60\nTotal\t$21.90",
                  NULL, NULL, "tax_total|1.90");
}

static void
test_unnamed_addition_is_no_sure_tax (void)
{
  assert_outcome (HEAD STAMP ITEMS "Subtotal\t$20.00\nZork\t$1.90\nTotal\t$21.90", NULL,
                  "tax_total.unsupported", "");
  assert_outcome (HEAD STAMP ITEMS "Subtotal\t$20.00\nService charge\t$1.90\nTotal\t$21.90",
                  PAID ", 'tax_total': '1.90'", "tax_total", "");
}

static void
test_label_alone_replaces_no_amount (void)
{
  assert_outcome (HEAD STAMP ITEMS "\t$20.00\nTotal\t$11.90\nThank you", DATED "'total': '20.00'",
                  "total", "total|20.00");
}

static void
test_second_one_in_the_file_needs_a_person (void)
{
  assert_outcome (DINER "\f" HEAD STAMP "Pie\t$5.00\nSubtotal\t$5.00\nTax\t$0.50\nTotal\t$5.50",
                  PAID, "total", "total|21.90");
}

static void
test_duplicate_needs_a_person (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  take_in (fixture, DINER, NULL);
  take_in (fixture, DINER "Customer copy", NULL);
  take_in (fixture, "Quayside Diner\n" ADDRESS STAMP ITEMS SUMS, NULL);
  take_in (fixture, ADDRESS STAMP ITEMS SUMS, NULL);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 2), ==, "receipt_duplicate");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 3), ==, "");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 4), ==, "receipt_duplicate");
}

static void
test_limit_holds (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  rv_fixture_set (fixture, "constants.total_limit", "20");
  take_in (fixture, DINER, NULL);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "receipt_total_limit");
}

static void
test_line_items_are_checked (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  rv_fixture_import_lines (
      fixture, DINER,
      "{'class': 'receipt', 'fields': {" PAID ", 'tax_total': '1.90'}, 'tables': {'line_items': ["
      "{'description': 'Chowder', 'amount': '12.00'}, {'description': 'Rye toast', 'amount': '8.00'}]}}");
  rv_fixture_import_lines (
      fixture, HEAD "03/05/2026 7:42 PM\n" ITEMS SUMS,
      "{'class': 'receipt', 'fields': {'invoice_date': '2026-03-05', 'total': '21.90'}, "
      "'tables': {'line_items': [{'description': 'Chowder', 'amount': '12.00'}]}}");
  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_get_issues (fixture, 2), "receipt_lines");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

static void
test_position_alone_does_not_name_the_shop (void)
{
  assert_outcome ("Harbor Point\n" ADDRESS STAMP ITEMS SUMS, NULL, "vendor_name.unsupported",
                  "vendor_name|Harbor Point");
  assert_outcome ("Harbor Point\n" ADDRESS STAMP ITEMS SUMS, PAID ", 'vendor_name': 'Harbor Point'",
                  NULL, "");
}

static void
test_web_address_bears_out_its_own_name_only (void)
{
  const char *lines =
      ADDRESS STAMP ITEMS SUMS "Join Quayside rewards\nPowered by Tillco\nquayside.com";

  assert_outcome (lines, PAID ", 'vendor_name': 'Quayside'", NULL, "");
  assert_outcome (lines, PAID ", 'vendor_name': 'Tillco'", "vendor_name.unsupported", "");
}

static void
test_later_amount_is_not_replaced_by_the_total (void)
{
  assert_outcome (DINER "Zork\t$25.90", DATED "'total': '25.90'", "total.misplaced", "total|25.90");
  assert_outcome (DINER "Visa\t$25.90", DATED "'total': '25.90'", "total.misplaced", "total|25.90");
  assert_outcome (DINER "Amount due\t$16.90", NULL, "total.unsupported", "");
}

static void
test_rounded_total_and_change_go_by_other_names (void)
{
  assert_outcome (
      SALE
      "Hinge\t8.37\nTotal\tRM8.37\nRounding adj\t-RM0.02\nRounding\tRM8.35\nCash\tRM10.00\nBalance\tRM1.65",
      NULL, NULL, "total|8.35");
}

static void
test_time_stamp_may_follow_the_terms_of_return (void)
{
  assert_outcome (HEAD ITEMS SUMS "Sorry, no exchange or refund\n03/04/2026 7:42 PM", NULL, NULL,
                  "invoice_date|2026-03-04");
}

static void
test_memory_learns_which_name_is_wanted (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  take_in (fixture, "Handy Corner\n" ROUNDED, NULL);
  g_assert_null (
      rv_fixture_change (fixture, 1, (RvChange){ RV_CHANGE_CONFIRM, .field = "vendor_name" }));
  g_assert_null (rv_fixture_decide (fixture, 1, "accept"));
  take_in (fixture,
           "Handy Corner\n" SHOP
           "Date: 17/04/2026 9:05\nCashier: Mei\nHinge\t5.00\nTotal\tRM5.00\nCash\tRM5.00",
           NULL);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 2, "vendor_name.value"), ==,
                   "Kenari Hardware Sdn Bhd");
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 2), ==, "");
}

static void
test_azure_names_the_class (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  rv_fixture_import_lines (
      fixture, DINER,
      "{'status': 'succeeded', 'analyzeResult': {'documents': [{'docType': 'receipt.retailMeal', 'fields': {"
      "'TransactionDate': {'type': 'date', 'valueDate': '2026-03-04'}, "
      "'Total': {'type': 'number', 'valueNumber': 21.9}}}]}}");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.class"), ==, "receipt");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/receipts/plain-one-leaves-unseen", test_plain_one_leaves_unseen);
  g_test_add_func ("/receipts/till-makes-a-receipt-whatever-its-title",
                   test_till_makes_a_receipt_whatever_its_title);
  g_test_add_func ("/receipts/invoice-from-a-till-stays-one", test_invoice_from_a_till_stays_one);
  g_test_add_func ("/receipts/invoice-paid-by-card-stays-one", test_invoice_paid_by_card_stays_one);
  g_test_add_func ("/receipts/invoice-that-is-given-as-one-needs-a-person",
                   test_invoice_that_is_given_as_one_needs_a_person);
  g_test_add_func ("/receipts/title-gives-the-kind", test_title_gives_the_kind);
  g_test_add_func ("/receipts/name-is-no-slogan-note-or-address",
                   test_name_is_no_slogan_note_or_address);
  g_test_add_func ("/receipts/other-lines-of-the-head-are-not-borne-out",
                   test_other_lines_of_the_head_are_not_borne_out);
  g_test_add_func ("/receipts/brand-over-its-firm-is-left-to-a-person",
                   test_brand_over_its_firm_is_left_to_a_person);
  g_test_add_func ("/receipts/name-may-stand-in-the-thanks", test_name_may_stand_in_the_thanks);
  g_test_add_func ("/receipts/date-is-the-one-with-the-time", test_date_is_the_one_with_the_time);
  g_test_add_func ("/receipts/day-to-return-by-is-not-the-date",
                   test_day_to_return_by_is_not_the_date);
  g_test_add_func ("/receipts/two-time-stamps-settle-nothing", test_two_time_stamps_settle_nothing);
  g_test_add_func ("/receipts/country-settles-day-and-month", test_country_settles_day_and_month);
  g_test_add_func ("/receipts/day-and-month-are-never-swapped-unseen",
                   test_day_and_month_are_never_swapped_unseen);
  g_test_add_func ("/receipts/cash-and-change-are-not-the-total",
                   test_cash_and_change_are_not_the_total);
  g_test_add_func ("/receipts/cash-less-change-bears-out-a-total-without-label",
                   test_cash_less_change_bears_out_a_total_without_label);
  g_test_add_func ("/receipts/subtotal-is-corrected-to-the-total",
                   test_subtotal_is_corrected_to_the_total);
  g_test_add_func ("/receipts/total-that-goes-on-is-not-borne-out",
                   test_total_that_goes_on_is_not_borne_out);
  g_test_add_func ("/receipts/payment-that-differs-in-a-digit-raises-a-doubt",
                   test_payment_that_differs_in_a_digit_raises_a_doubt);
  g_test_add_func ("/receipts/tip-that-was-paid-is-in-the-total",
                   test_tip_that_was_paid_is_in_the_total);
  g_test_add_func ("/receipts/suggested-tip-is-none", test_suggested_tip_is_none);
  g_test_add_func ("/receipts/total-is-the-rounded-one", test_total_is_the_rounded_one);
  g_test_add_func ("/receipts/tax-may-be-included", test_tax_may_be_included);
  g_test_add_func ("/receipts/several-taxes-are-added", test_several_taxes_are_added);
  g_test_add_func ("/receipts/unnamed-addition-is-no-sure-tax",
                   test_unnamed_addition_is_no_sure_tax);
  g_test_add_func ("/receipts/label-alone-replaces-no-amount", test_label_alone_replaces_no_amount);
  g_test_add_func ("/receipts/second-one-in-the-file-needs-a-person",
                   test_second_one_in_the_file_needs_a_person);
  g_test_add_func ("/receipts/duplicate-needs-a-person", test_duplicate_needs_a_person);
  g_test_add_func ("/receipts/limit-holds", test_limit_holds);
  g_test_add_func ("/receipts/line-items-are-checked", test_line_items_are_checked);
  g_test_add_func ("/receipts/position-alone-does-not-name-the-shop",
                   test_position_alone_does_not_name_the_shop);
  g_test_add_func ("/receipts/web-address-bears-out-its-own-name-only",
                   test_web_address_bears_out_its_own_name_only);
  g_test_add_func ("/receipts/later-amount-is-not-replaced-by-the-total",
                   test_later_amount_is_not_replaced_by_the_total);
  g_test_add_func ("/receipts/rounded-total-and-change-go-by-other-names",
                   test_rounded_total_and_change_go_by_other_names);
  g_test_add_func ("/receipts/time-stamp-may-follow-the-terms-of-return",
                   test_time_stamp_may_follow_the_terms_of_return);
  g_test_add_func ("/receipts/memory-learns-which-name-is-wanted",
                   test_memory_learns_which_name_is_wanted);
  g_test_add_func ("/receipts/azure-names-the-class", test_azure_names_the_class);
  return g_test_run ();
}
