/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-fixture.h"

#define HEAD "Marlow Diner\n410 Alder Ave\nTacoma, WA 98402\n"
#define STAMP "Server: Dana\n03/04/2026 7:42 PM\n"
#define LATER "Server: Dana\n03/04/2026 9:05 PM\n"
#define BILL "Chowder\t$12.00\nRye toast\t$8.00\nTotal\t$20.00\n"
#define VISA "Visa\t$20.00\n"
#define DINER HEAD STAMP BILL VISA
#define SOLD "'invoice_date': '2026-03-04', 'total': '20.00'"

#define INVOICE_HEAD                                                                               \
  "Hollowmere Tools Ltd\nInvoice\nInvoice number\t\t\tHT-72\nInvoice date\t\t\t4 March 2026\n"
#define INVOICE INVOICE_HEAD "Total\t\t\t20.00\n"
#define BILLED SOLD ", 'vendor_name': 'Hollowmere Tools Ltd', 'invoice_number': 'HT-72'"
#define IBAN "IBAN DE89 3704 0044 0532 0130 00\n"
#define OTHER_IBAN "IBAN DE02 1203 0000 0000 2020 51\n"
#define WITH_IBAN BILLED ", 'iban': 'DE89370400440532013000'"

/* No amount is read again from the pixels, which is slow and has tests of its own. */
static RvFixture *
open_fixture (void)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_set (fixture, "classes.receipt.fields.total.critical", "false");
  rv_fixture_set (fixture, "classes.invoice.fields.total.critical", "false");
  rv_fixture_set (fixture, "classes.invoice.fields.iban.critical", "false");
  return fixture;
}

/* Without a @klass there is no extraction. */
static gint64
take_in (RvFixture *fixture, const char *lines, const char *klass, const char *fields)
{
  g_autofree char *extraction =
      klass != NULL ? g_strdup_printf ("{'class': '%s', 'fields': {%s}}", klass, fields) : NULL;
  gint64 id = rv_fixture_import_lines (fixture, lines, extraction);

  g_test_message ("%s", lines);
  rv_fixture_run (fixture);
  return id;
}

/* With an @issue, which may be a part of an id, the document waits for a person. */
static void
assert_issue (RvFixture *fixture, gint64 id, const char *issue)
{
  if (issue != NULL)
    rv_assert_contains (rv_fixture_get_issues (fixture, id), issue);
  else
    g_assert_cmpstr (rv_fixture_get_issues (fixture, id), ==, "");
  g_assert_cmpstr (rv_fixture_get (fixture, id, "state"), ==,
                   issue == NULL ? "exported" : "waiting_for_person");
}

static void
assert_outcome (const char *lines, const char *klass, const char *fields, const char *issue)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  assert_issue (fixture, take_in (fixture, lines, klass, fields), issue);
}

static void
assert_slip (const char *lines, const char *issue)
{
  assert_outcome (lines, "receipt", SOLD, issue);
}

static void
test_refund_needs_a_person (void)
{
  assert_slip (HEAD "** RETURN **\n" STAMP BILL VISA, "kind.kind");
  assert_slip (HEAD "REMBOURSEMENT\n" STAMP BILL VISA, "kind.kind");
  assert_slip (HEAD STAMP BILL "Refunded to Visa\t$20.00", "kind.kind");
  assert_slip (DINER "Type: Refund", "kind.kind");
}

static void
test_terms_change_and_bottles_are_no_refund (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  take_in (fixture, HEAD STAMP BILL "Cash\t$50.00\nReturn\t$30.00", "receipt", SOLD);
  rv_assert_lacks (rv_fixture_get_issues (fixture, 1), "kind");
  assert_slip (DINER "Return policy\nKeep this slip for a\nrefund.\nNo refund on food", NULL);
  assert_slip (HEAD STAMP "Chowder\t$22.00\nReturn bottles\t-$2.00\nTotal\t$20.00\n" VISA, NULL);
}

static void
test_slip_without_a_sale_needs_a_person (void)
{
  assert_slip (HEAD "TRAINING MODE\n" STAMP BILL VISA, "sale.kind");
  assert_slip (HEAD "Zwischenrechnung\n" STAMP BILL, "sale.kind");
  assert_slip (HEAD "Z-Report\n" STAMP BILL, "sale.kind");
  assert_slip (DINER "*** DECLINED ***", "sale.kind");
  assert_slip (HEAD STAMP BILL "Charged to account\t$20.00", "sale.kind");
}

static void
test_voided_item_leaves_the_sale (void)
{
  assert_slip (HEAD STAMP "Pie\t$5.00\nVoid\t-$5.00\n" BILL VISA "Void where prohibited", NULL);
}

static void
test_second_receipt_needs_a_person (void)
{
  assert_slip (DINER HEAD LATER "Pie\t$5.00\nTotal\t$5.00", "second_document");
  assert_slip (DINER "\f" HEAD LATER BILL VISA, "second_document");
}

static void
test_card_slip_or_copy_is_no_second_receipt (void)
{
  assert_slip (DINER "03/04/2026 7:44 PM\nSale\t$20.00\nTotal\t$20.00", NULL);
  assert_slip (DINER "\f" DINER, NULL);
  assert_slip (DINER "03/04/2026 7:44 PM\nRate A\t18.00\t2.00\nTotal\t$20.00", NULL);
}

static void
test_invoice_does_not_pass_as_a_receipt (void)
{
  assert_slip (INVOICE "Deposit\t\t\t5.00\nBalance due\t\t\t15.00", "class.kind");
  assert_slip (DINER "Due date\t04/30/2026", "class.kind");
  assert_slip (DINER IBAN, "class.kind");
}

static void
test_duplicate_is_found_in_the_other_class (void)
{
  g_autoptr (RvFixture) first = open_fixture ();
  g_autoptr (RvFixture) second = open_fixture ();

  take_in (first, INVOICE, "invoice", BILLED);
  assert_issue (first, take_in (first, INVOICE "Copy", "receipt", BILLED), "receipt_duplicate");

  take_in (second, INVOICE, "receipt", SOLD ", 'vendor_name': 'Hollowmere Tools Ltd'");
  assert_issue (second, take_in (second, INVOICE "Copy", "invoice", BILLED), "duplicate");
  assert_issue (second, take_in (second, DINER, NULL, NULL), NULL);
}

static void
test_duplicate_of_a_receipt_without_a_shop_is_found (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();

  assert_issue (fixture, take_in (fixture, DINER, "receipt", SOLD), NULL);
  assert_issue (fixture, take_in (fixture, DINER "Copy", NULL, NULL), "receipt_duplicate");
}

static void
test_currency_of_a_namesake_abroad_does_not_leave (void)
{
  g_autoptr (RvFixture) fixture = open_fixture ();
  const char *singapore = "Marlow Diner\n12 Orchard Road\nSingapore 238801\nServer: Mei\n"
                          "2026-03-01 10:12\nPie\tS$5.00\nTotal\tS$5.00\nVisa\tS$5.00";
  gint64 id = take_in (fixture, singapore, NULL, NULL);

  assert_issue (fixture, id, NULL);
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "currency.value"), ==, "SGD");

  id = take_in (fixture, DINER, "receipt",
                SOLD ", 'vendor_name': 'Marlow Diner', 'currency': 'SGD'");
  if (g_strcmp0 (rv_fixture_get_field (fixture, id, "currency.value"), "USD") != 0)
    assert_issue (fixture, id, "currency");
}

static void
test_changed_account_needs_a_person (void)
{
  assert_outcome (INVOICE IBAN "\n\nOur bank details have changed\n" OTHER_IBAN, "invoice",
                  WITH_IBAN, "iban@amended");
  assert_outcome (INVOICE IBAN OTHER_IBAN, "invoice", WITH_IBAN, NULL);
}

static void
test_corrected_total_needs_a_person (void)
{
  assert_outcome (INVOICE "\n\nCorrected total\t\t\t18.00", "invoice", BILLED, "total@amended");
  assert_outcome (INVOICE "\n\nCorrected total\t\t\t20.00", "invoice", BILLED, NULL);
}

static void
test_sum_is_checked_without_both_its_parts (void)
{
  assert_outcome (INVOICE_HEAD "Net total\t\t\t10.00\nVAT\t\t\t2.00\nTotal\t\t\t20.00", "invoice",
                  BILLED, "net_plus_tax");
  assert_outcome (INVOICE_HEAD "Net total\t\t\t18.00\nVAT\t\t\t2.00\nTotal\t\t\t20.00", "invoice",
                  BILLED, NULL);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/till-slips/refund-needs-a-person", test_refund_needs_a_person);
  g_test_add_func ("/till-slips/terms-change-and-bottles-are-no-refund",
                   test_terms_change_and_bottles_are_no_refund);
  g_test_add_func ("/till-slips/slip-without-a-sale-needs-a-person",
                   test_slip_without_a_sale_needs_a_person);
  g_test_add_func ("/till-slips/voided-item-leaves-the-sale", test_voided_item_leaves_the_sale);
  g_test_add_func ("/till-slips/second-receipt-needs-a-person", test_second_receipt_needs_a_person);
  g_test_add_func ("/till-slips/card-slip-or-copy-is-no-second-receipt",
                   test_card_slip_or_copy_is_no_second_receipt);
  g_test_add_func ("/till-slips/invoice-does-not-pass-as-a-receipt",
                   test_invoice_does_not_pass_as_a_receipt);
  g_test_add_func ("/till-slips/duplicate-is-found-in-the-other-class",
                   test_duplicate_is_found_in_the_other_class);
  g_test_add_func ("/till-slips/duplicate-of-a-receipt-without-a-shop-is-found",
                   test_duplicate_of_a_receipt_without_a_shop_is_found);
  g_test_add_func ("/till-slips/currency-of-a-namesake-abroad-does-not-leave",
                   test_currency_of_a_namesake_abroad_does_not_leave);
  g_test_add_func ("/till-slips/changed-account-needs-a-person",
                   test_changed_account_needs_a_person);
  g_test_add_func ("/till-slips/corrected-total-needs-a-person",
                   test_corrected_total_needs_a_person);
  g_test_add_func ("/till-slips/sum-is-checked-without-both-its-parts",
                   test_sum_is_checked_without_both_its_parts);
  return g_test_run ();
}
