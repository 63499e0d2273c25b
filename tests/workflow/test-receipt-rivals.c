/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "receipt-outcome.h"

#define NAME "Marlow Diner\n"
#define ADDRESS "7 Mill Road\nLeeds LS1 4AP\n"
#define HEAD NAME ADDRESS
#define TORONTO "90 Front St\nToronto, ON M5J 1E3\nServer: Dana\n"
#define STAMP "Server: Dana\n14/03/2026 19:42\n"
#define SUMS "Chowder\t16.00\nPie\t24.00\nTotal\t40.00\n"
#define BILL HEAD STAMP SUMS
#define SALE SUMS "Cash\t50.00\nChange\t10.00\n"
#define IN_DOLLARS "Server: Dana\n03/04/2026 7:42 PM\nTotal\t$40.00\nCash\t$50.00\nChange\t$10.00\n"

#define DATED "'invoice_date': '2026-03-14', "
#define PAID DATED "'total': '40.00'"

static void
test_what_is_left_to_pay_is_not_the_total (void)
{
  assert_outcome (BILL "Deposit\t-10.00\nBalance due\t30.00\nVisa\t30.00", NULL,
                  "total.unsupported", "");
  assert_outcome (BILL "Lunch cheque\t19.00\nBalance due\t21.00\nVisa\t21.00",
                  DATED "'total': '21.00'", "total.unsupported", "");
  assert_outcome (BILL "Discount\t-10.00\nBalance due\t30.00\nVisa\t30.00", NULL, NULL,
                  "total|30.00");
}

static void
test_card_slip_does_not_replace_the_total (void)
{
  assert_outcome (BILL "Cardholder copy\nVisa\t20.00\nTotal\t20.00", NULL, "total.unsupported", "");
  assert_outcome (BILL "Withdrawal\t50.00\nTotal\t90.00\nVisa\t90.00", NULL, "total.unsupported",
                  "");
}

static void
test_converted_total_is_a_rival (void)
{
  assert_outcome (BILL "Total\tUSD 52.50\nVisa\tUSD 52.50", NULL, "total.unsupported", "");
  assert_outcome (BILL "Total\tUSD 52.50", NULL, "total.unsupported", "");
}

static void
test_cash_price_that_was_not_paid_is_not_the_total (void)
{
  assert_outcome (BILL "Discount\t-1.50\nCash total\t38.50\nVisa\t40.00", DATED "'total': '38.50'",
                  "total.", "");
}

static void
test_tip_after_the_payment_needs_a_person (void)
{
  assert_outcome (BILL "Visa\t40.00\nTip\t8.00\nAmount charged\t48.00", DATED "'total': '48.00'",
                  "total.unsupported", "total|48.00");
  assert_outcome (BILL "Visa\t40.00\nTip\t8.00", NULL, "total.unsupported", "");
}

static void
test_only_some_currencies_round_to_whole_units (void)
{
  assert_outcome (HEAD STAMP "Total\tGBP 80.40\nTotal\tGBP 80.00\nCash\tGBP 80.00", NULL,
                  "total.unsupported", "");
  assert_outcome (HEAD STAMP "Total\tINR 80.40\nTotal\tINR 80.00\nCash\tINR 80.00", NULL, NULL,
                  "total|80.00");
}

static void
test_time_does_not_prevail_over_a_bare_date (void)
{
  const char *lines = HEAD "Server: Dana\n14/03/2026\n" SALE "Departs 20/03/2026 09:15";

  assert_outcome (lines, PAID, "invoice_date.unsupported", "invoice_date|2026-03-14");
  assert_outcome (lines, "'invoice_date': '2026-03-20', 'total': '40.00'",
                  "invoice_date.unsupported", "");
  assert_outcome (HEAD "Server: Dana\n14/03/2026\n" SALE "Copy made\n20/03/2026 09:15", NULL,
                  "invoice_date.unsupported", "");
  assert_outcome (HEAD STAMP SALE "Quiz night 20/03/2026", NULL, NULL, "invoice_date|2026-03-14");
}

static void
test_dollars_do_not_put_the_month_first (void)
{
  assert_outcome (NAME "8 Quay St\nAuckland 1010\n" IN_DOLLARS, NULL, NULL,
                  "invoice_date|2026-04-03");
  assert_outcome (NAME IN_DOLLARS, NULL, "invoice_date.ambiguous", "");
  assert_outcome (NAME "Tacoma, WA 98402\n" IN_DOLLARS "Canada Dry", NULL, NULL,
                  "invoice_date|2026-03-04");
}

static void
test_time_zone_is_no_tax (void)
{
  assert_outcome (NAME "(253) 555-0142\nServer: Dana\n03/04/2026 7:42 PM PST\n" SALE, NULL, NULL,
                  "invoice_date|2026-03-04");
  assert_outcome (NAME "HST 204981337\n" IN_DOLLARS, NULL, "invoice_date.ambiguous", "");
}

static void
test_year_may_come_first (void)
{
  assert_outcome (NAME TORONTO "26/04/23 10:12\n" SALE, NULL, "invoice_date.ambiguous", "");
  assert_outcome (NAME TORONTO "03/14/26 10:12\n" SALE, NULL, NULL, "invoice_date|2026-03-14");
  assert_outcome (HEAD "Server: Dana\n26/04/23 10:12\n" SALE,
                  "'invoice_date': '2026-04-23', 'total': '40.00'", "invoice_date",
                  "invoice_date|2026-04-23");
}

static void
test_name_over_the_address_rivals_others (void)
{
  assert_outcome ("Good Food Fast\nThe Grey Heron\n" ADDRESS STAMP SALE,
                  PAID ", 'vendor_name': 'Good Food Fast'", "vendor_name.unsupported", "");
  assert_outcome ("The Grey Heron\n" ADDRESS "Fernwick Tools Ltd\n" STAMP SALE,
                  PAID ", 'vendor_name': 'Fernwick Tools Ltd'", "vendor_name.unsupported", "");
  assert_outcome ("The Grey Heron\n" ADDRESS STAMP SALE "Thanks for choosing Tillco",
                  PAID ", 'vendor_name': 'Tillco'", "vendor_name.unsupported", "");
}

static void
test_customer_and_card_are_no_shop (void)
{
  assert_outcome ("Customer\nFernwick Tools Ltd\n" HEAD STAMP SALE,
                  PAID ", 'vendor_name': 'Fernwick Tools Ltd'", "vendor_name", "");
  assert_outcome ("Worldpay (UK) Ltd\n" HEAD STAMP SALE, NULL, NULL, "vendor_name|Marlow Diner");
  assert_outcome ("EFTPOS\n" ADDRESS STAMP SALE, PAID ", 'vendor_name': 'EFTPOS'",
                  "vendor_name.unsupported", "");
  assert_outcome ("Eat in\n" ADDRESS STAMP SALE, NULL, NULL, "vendor_name|");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/receipt-rivals/what-is-left-to-pay-is-not-the-total",
                   test_what_is_left_to_pay_is_not_the_total);
  g_test_add_func ("/receipt-rivals/card-slip-does-not-replace-the-total",
                   test_card_slip_does_not_replace_the_total);
  g_test_add_func ("/receipt-rivals/converted-total-is-a-rival", test_converted_total_is_a_rival);
  g_test_add_func ("/receipt-rivals/tip-after-the-payment-needs-a-person",
                   test_tip_after_the_payment_needs_a_person);
  g_test_add_func ("/receipt-rivals/only-some-currencies-round-to-whole-units",
                   test_only_some_currencies_round_to_whole_units);
  g_test_add_func ("/receipt-rivals/time-does-not-prevail-over-a-bare-date",
                   test_time_does_not_prevail_over_a_bare_date);
  g_test_add_func ("/receipt-rivals/dollars-do-not-put-the-month-first",
                   test_dollars_do_not_put_the_month_first);
  g_test_add_func ("/receipt-rivals/time-zone-is-no-tax", test_time_zone_is_no_tax);
  g_test_add_func ("/receipt-rivals/year-may-come-first", test_year_may_come_first);
  g_test_add_func ("/receipt-rivals/name-over-the-address-rivals-others",
                   test_name_over_the_address_rivals_others);
  g_test_add_func ("/receipt-rivals/customer-and-card-are-no-shop",
                   test_customer_and_card_are_no_shop);
  g_test_add_func ("/receipt-rivals/cash-price-that-was-not-paid-is-not-the-total",
                   test_cash_price_that_was_not_paid_is_not_the_total);
  return g_test_run ();
}
