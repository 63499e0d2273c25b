/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-sample.h"

#define HEAD "Quill Ltd\nInvoice number\tQ-17\nInvoice date\t4 March 2026\n\n"
#define TABLE "Description\tQty\tUnit price\tAmount\n"
#define ROW(amount) "}, 'tables': {'line_items': [{'amount': '" amount "'}]"

typedef struct
{
  const char *lines;  /* below the head */
  const char *fields; /* as extracted */
  const char *state;
  const char *values; /* in the end: pairs of a field and its value, separated by "|" */
} Case;

static RvFixture *
open_case (const char *lines, const char *fields)
{
  g_autofree char *page = g_strconcat (HEAD, lines, NULL);
  g_autofree char *extraction =
      g_strconcat ("{'fields': {'vendor_name': 'Quill Ltd', 'invoice_number': 'Q-17', "
                   "'invoice_date': '2026-03-04', ",
                   fields, "}}", NULL);
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_fixture_import_lines (fixture, page, extraction);
  rv_fixture_advance (fixture);
  return fixture;
}

static void
run_cases (const Case *cases, gsize n_cases)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      g_autoptr (RvFixture) fixture = open_case (cases[i].lines, cases[i].fields);
      g_auto (GStrv) values = g_strsplit (cases[i].values, "|", -1);

      rv_fixture_run (fixture);
      if (!g_str_has_suffix (rv_fixture_get (fixture, 1, "state"), cases[i].state))
        g_test_fail_printf ("case %d is %s with “%s”", (int) i,
                            rv_fixture_get (fixture, 1, "state"),
                            rv_fixture_get_issues (fixture, 1));

      for (guint j = 0; values[j] != NULL; j += 2)
        {
          g_autofree char *path = g_strconcat (values[j], ".value", NULL);
          const char *value = rv_fixture_get_field (fixture, 1, path);

          if (!g_str_equal (value != NULL ? value : "", values[j + 1]))
            g_test_fail_printf ("case %d has %s as %s", (int) i, value, values[j]);
        }
    }
}

static void
test_amounts_and_currency_settle_the_decimal_mark (void)
{
  static const Case cases[] = {
    { "Gesamtbetrag\t3.000 €\nAufbau ab 16.30 Uhr. Vielen Dank für den Auftrag.",
      "'total': '3000.00'", "exported", "total|3000.00" },
    { "Start\t16.30\nEnd\t22.00\n\t\tGesamtbetrag\t3.000 €", "'total': '3.000'", "person",
      "total|" },
    { TABLE "Basket\t4.00\t85.000\t340.000\n\t\tTotal\tIDR 340.000", "'total': '340.000'",
      "exported", "total|340000.00" },
    { "Net total\t245.000\nVAT 19,00 %\t46.550\nTotal\t291.550 TND", "'total': '291.550'",
      "exported", "total|291.55" },
    { "Total\t291,550 TND", "'total': '291,550'", "exported", "total|291.55" },
    { "Total\t72.500 EUR", "'total': '72.500'", "person", "total|" },
    { "Totaal\t3.000,=", "'total': '3000.00'", "exported", "total|3000.00" },
    { "Total\t$7,500", "'total': '7,500'", "exported", "total|7500.00" },
    { "Total\tKWD 33.500", "'total': '33.50'", "exported", "total|33.50" },
    { "Total\tKWD 1,250", "'total': '1,250'", "person", "total|" },
    { TABLE "Diesel\t30\t1,859 €\t55,77 €\n\t\tTotal\t55,77 €",
      "'total': '55,77'}, 'tables': {'line_items': [{'unit_price': '1.8590', 'amount': '55,77'}]",
      "exported", "total|55.77" },
  };

  run_cases (cases, G_N_ELEMENTS (cases));
}

static void
test_no_agent_moves_the_decimal_point (void)
{
  static const char lines[] = "Total\t3.000\nA reminder costs 2.50 € and a second one 5.00 €.";
  g_autoptr (RvFixture) fixture = open_case (lines, "'total': '3000.00'");

  rv_assert_contains (
      rv_fixture_call (fixture, 1, "set_field", "{'field': 'total', 'value': '3.00'}"),
      "two readings");
  run_cases (&(Case){ lines, "'total': '3000.00'", "person", "total|3000.00" }, 1);
}

static void
test_total_and_amount_due_are_not_taken_for_each_other (void)
{
  static const Case cases[] = {
    { "Current charges\t£80.00\nPrevious balance\t£45.00\nAmount due\t£125.00",
      "'total': '80.00', 'amount_due': '125.00'", "exported",
      "total|80.00|amount_due|125.00|previous_balance|45.00" },
    { "Gross total\t$400.00\nLess commission\t($60.00)\nNet amount due\t$340.00",
      "'total': '400.00', 'amount_due': '340.00'", "exported",
      "total|400.00|amount_due|340.00|withheld_total|60.00" },
    { "Total\t£80.00\nAmount paid\t£80.00", "'total': '80.00', 'prepaid_total': '80.00'",
      "exported", "amount_due|" },
    { "Total\t£80.00\nDeposit paid\t£30.00\nAmount due\t£50.00", "'total': '80.00'", "exported",
      "prepaid_total|30.00|amount_due|50.00" },

    /* By labels that the template does not know. */
    { "Kausi\t£80.00\nVanha\t£45.00\nAmount due\t£125.00",
      "'total': '80.00', 'amount_due': '125.00'", "person", "total|80.00" },
    { "Total\t$400.00\nPalkkio\t$60.00\nMaksa\t$340.00",
      "'total': '400.00', 'amount_due': '340.00'", "person", "amount_due|340.00" },
    { "Total\t$400.00\nPalkkio\t$60.00\nMaksa\t$340.00",
      "'total': '400.00', 'amount_due': '340.07'", "person", "amount_due|340.00" },
    { TABLE "Water\t40\t2.00\t80.00\n\nKausi\t£80.00\nVanha\t£45.00\n\t\tTotal\t£125.00",
      "'total': '80.00'" ROW ("80.00"), "person", "total|80.00" },

    /* One still stands in for the other where nothing sets them apart. */
    { "Amount due\t£125.00", "'total': '126.00'", "exported", "total|125.00" },
    { "Net total\t100.00\nVAT\t19.00\nAmount due\t119.00",
      "'net_total': '100.00', 'tax_total': '19.00', 'total': '100.00'", "exported",
      "total|119.00" },
  };

  run_cases (cases, G_N_ELEMENTS (cases));
}

static void
test_amount_due_that_differs_needs_a_printed_reason (void)
{
  static const Case cases[] = {
    { "Total\t357.00\nAmount due\t957.00", "'total': '357.00', 'amount_due': '957.00'", "person",
      "total|357.00|amount_due|957.00" },
    { "Total\t357.00\nAmount due\t957.00", "'total': '357.00'", "person", "amount_due|957.00" },
    { "Total\t357.00\nWire of 2 March\t57.00\nAmount due\t300.00",
      "'total': '357.00', 'amount_due': '300.00'", "exported", "prepaid_total|" },
    { "Total\t357.00\nVoucher\t-57.00\nAmount due\t414.00",
      "'total': '357.00', 'amount_due': '414.00'", "person", "amount_due|414.00" },
    { "Limit\t600.00\nA\nB\nC\nD\nTotal\t357.00\nAmount due\t957.00",
      "'total': '357.00', 'amount_due': '957.00'", "person", "amount_due|957.00" },
    { "Total\t357.00\nWithin a week, 2% off\t7.14\nAmount due\t349.86",
      "'total': '357.00', 'amount_due': '349.86'", "person", "amount_due|349.86" },
    { "Total\t356.20\nRounding\t0.80\nPrepaid amount\t57.00\nAmount due\t300.00",
      "'total': '356.20', 'amount_due': '300.00'", "exported",
      "prepaid_total|57.00|rounding|0.80" },

    /* That the two are equal bears out neither. */
    { "Osa\t57.00\nKaikki\t357.00", "'total': '57.00', 'amount_due': '57.00'", "person",
      "total|57.00" },
  };

  run_cases (cases, G_N_ELEMENTS (cases));
}

static void
test_row_without_an_amount_leaves_the_sum_checked (void)
{
  g_autoptr (RvFixture) fixture =
      rv_sample_open ("Steel whisk|Bakeware\nSteel whisk|\t100.00|\t200.00|119.00|219.00",
                      "[{|[{'description': 'Bakeware'}, {|'100.00'|'200.00'|119.00|219.00");

  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "lines_add_up");
}

static void
test_row_that_does_not_multiply_needs_a_reason (void)
{
  static const struct
  {
    const char *page;
    const char *extraction;
    gboolean is_error;
  } cases[] = {
    { "\t17.50|\t15.00", "17.50|15.00", TRUE },
    { "\t17.50|\t19.50", "17.50|19.50", TRUE },
    { "\t17.50|\t8.75", "17.50|8.75", TRUE },
    { "basket\t4\t17.50|basket, 25 cm\t4\t15.00", "17.50|15.00", TRUE },
    { "basket\t4\t17.50|basket, less 30%\t4\t25.00", "17.50|25.00", FALSE },
    { "basket\t4\t17.50|basket for 2 months\t4\t8.75", "17.50|8.75", FALSE },
    { "basket\t4\t|basket\t400\t", "'4'|'400'", FALSE },
    { "basket\t4\t17.50|basket\t300\t0.23", "'4'|'300'|17.50|0.23", FALSE },
    { "\t10.00|\t11.90|\t20.00|\t23.80|\t70.00|\t83.30",
      "'10.00|'11.90|'20.00|'23.80|'70.00|'83.30", FALSE },
    { "\t5.00|\t5.95|\t4.00|\t4.76|\t17.50|\t20.83", "'5.00|'5.95|'4.00|'4.76|'17.50|'20.83",
      FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_sample_open (cases[i].page, cases[i].extraction);
      const char *issues = rv_fixture_get_issues (fixture, 1);

      if ((strstr (issues, "quantity_times_price#3") != NULL) != cases[i].is_error)
        g_test_fail_printf ("case %d has “%s”", (int) i, issues);
    }
}

static void
test_sum_that_is_a_cent_off_bears_out_nothing (void)
{
  static const Case cases[] = {
    { "Net total\t100.00\nVAT\t19.00\nXyzzy\t119.01",
      "'net_total': '100.00', 'tax_total': '19.00', 'total': '119.01'", "person", "total|119.01" },
    { "Net total\t100.00\nVAT\t19.00\nTotal\t119.01",
      "'net_total': '100.00', 'tax_total': '19.00', 'total': '119.01'", "exported",
      "total|119.01" },
  };

  run_cases (cases, G_N_ELEMENTS (cases));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/amounts/amounts-and-currency-settle-the-decimal-mark",
                   test_amounts_and_currency_settle_the_decimal_mark);
  g_test_add_func ("/amounts/no-agent-moves-the-decimal-point",
                   test_no_agent_moves_the_decimal_point);
  g_test_add_func ("/amounts/total-and-amount-due-are-not-taken-for-each-other",
                   test_total_and_amount_due_are_not_taken_for_each_other);
  g_test_add_func ("/amounts/amount-due-that-differs-needs-a-printed-reason",
                   test_amount_due_that_differs_needs_a_printed_reason);
  g_test_add_func ("/amounts/row-without-an-amount-leaves-the-sum-checked",
                   test_row_without_an_amount_leaves_the_sum_checked);
  g_test_add_func ("/amounts/row-that-does-not-multiply-needs-a-reason",
                   test_row_that_does_not_multiply_needs_a_reason);
  g_test_add_func ("/amounts/sum-that-is-a-cent-off-bears-out-nothing",
                   test_sum_that_is_a_cent_off_bears_out_nothing);
  return g_test_run ();
}
