/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "store/rv-transactions.h"
#include "support/rv-sample.h"

static RvFixture *
run_page_check (const char *page, const char *extraction)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_sample_import (fixture, page, extraction);
  rv_fixture_run (fixture);
  return fixture;
}

static void
test_mends_what_the_page_settles (void)
{
  static const struct
  {
    const char *extraction;
    const char *path;
    const char *value;
  } cases[] = {
    { "'119.00'|'179.00'", "fields.total.value", "119.00" },
    { "'119.00'|'100.00'", "fields.total.value", "119.00" },
    { "'119.00'|null", "fields.total.value", "119.00" },
    { "'119.00'|{'value': '119.00', 'confidence': 0.3}", "fields.total.confirmed", "true" },
    { "2026-03-04|2026-02-27", "fields.invoice_date.value", "2026-03-04" },
    { "Hollowmere|Holl0wmere", "fields.vendor_name.value", "Hollowmere Tools Ltd" },
    { "HT-1042|HT-7042", "fields.invoice_number.value", "HT-1042" },
    { "DE89|DE39", "fields.iban.value", "DE89370400440532013000" },
    { "'70.00'|'17.50'", "tables.line_items.2.amount.value", "70.00" },
    { "{'description': 'Steel whisk', 'quantity': '2', 'unit_price': '5.00', 'amount': '10.00'}, |",
      "tables.line_items.0.description.value", "Steel whisk" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = run_page_check (NULL, cases[i].extraction);
      g_autofree char *path = g_strconcat ("documents.0.", cases[i].path, NULL);

      g_assert_cmpstr (rv_fixture_get (fixture, 1, path), ==, cases[i].value);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
    }
}

static void
test_an_inserted_row_keeps_the_order_of_the_page (void)
{
  static const char *const pages[] = {
    "Xyz\tAbc\tDef\tGhi\nWhisk\t2\t5.00\t10.00\nBowl\t5\t4.00\t20.00\nTray\t4\t7.50\t30.00",
    "Whisk for 10.00 as agreed\nBowl for 20.00 as agreed\nTray for 30.00 as agreed",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();

      rv_fixture_import_lines (fixture, pages[i],
                               "{'class': 'invoice', 'fields': {}, 'tables': {'line_items': ["
                               "{'description': 'Whisk', 'amount': '10.00'}, "
                               "{'description': 'Tray', 'amount': '30.00'}]}}");
      rv_fixture_advance (fixture);
      rv_fixture_call (fixture, 1, "insert_row",
                       "{'table': 'line_items', 'reason': 'Printed.', "
                       "'values': {'description': 'Bowl', 'amount': '20.00'}}");
      g_assert_cmpstr (
          rv_fixture_get (fixture, 1, "documents.0.tables.line_items.1.description.value"), ==,
          "Bowl");
    }
}

static void
test_a_missed_row_is_read_like_the_others (void)
{
#define SCRAPER                                                                                    \
  "{'description': 'Dough scraper', 'quantity': '5', 'unit_price': '4.00', 'amount': '20.00'}, |"
  static const char *const cases[][2] = {
    /* The others leave out their remarks. */
    { "10.00\n|10.00\nCode 4711\n|20.00\n|20.00\nCode 4712\n", "Dough scraper" },
    /* The others leave out their position numbers. */
    { "Steel whisk|1 Steel whisk|Dough scraper|2 Dough scraper|Proving basket|3 Proving basket",
      "Dough scraper" },
    /* Nothing tells a remark from a second line, or the others lack a part of their line. */
    { "20.00\n|20.00\nCode 4712\n", NULL },
    { "Steel whisk|No. 1 Steel whisk|Dough scraper|No. 2 Dough scraper", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = run_page_check (cases[i][0], SCRAPER);

      g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==,
                       cases[i][1] != NULL ? "exported" : "waiting_for_person");
      g_assert_cmpstr (
          rv_fixture_get (fixture, 1, "documents.0.tables.line_items.1.description.value"), ==,
          cases[i][1] != NULL ? cases[i][1] : "Proving basket");
    }
}

static void
test_hands_over_what_leaves_a_choice (void)
{
  static const char *const cases[][2] = {
    { "119.00|130.00", "119.00|130.00" },
    { NULL, "'119.00'|'-119.00'|'100.00'|'-100.00'|'19.00'|'-19.00'|'tables'|'unused'" },
    { "IBAN DE89|Debited from your account DE89", "DE89370400440532013000|NL91ABNA0417164300" },
    { "0130 00|0130 08", "'iban'|'iban'" },
    { NULL, "'Hollowmere Tools Ltd'|{'value': 'Fernwick Bakery', 'confidence': 0.3}" },
    { NULL, "'Hollowmere Tools Ltd'|{'value': 'Dough', 'confidence': 0.3}" },
    { "Due date|Gjalddagi|Delivery date\t27 February|Afhending\t7 April", "2026-04-03|2026-04-08" },
    { "Delivery date\t27 February|Invoice date\t2 March", "2026-03-04|2026-03-09" },
    { "Steel whisk|SW-1 Steel whisk, large", "Steel whisk|Egg beater" },
    { "Fernwick Bakery|Fernwick Baker", "Bakery|Bakery" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = run_page_check (cases[i][0], cases[i][1]);

      g_test_message ("%s", cases[i][1]);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.action"), ==, "reject");
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.actions.#"), ==, "1");
    }
}

static void
test_says_that_no_model_took_part (void)
{
  g_autoptr (RvFixture) fixture = run_page_check (NULL, "'119.00'|'179.00'");

  rv_assert_contains (rv_fixture_get (fixture, 1, "decisions.0.comment"), "no model took part");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.runner"), ==, "page_check");
  g_assert_null (rv_fixture_get (fixture, 1, "runs.0.model"));
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.#"), ==, "0");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/page-check/mends-what-the-page-settles", test_mends_what_the_page_settles);
  g_test_add_func ("/page-check/hands-over-what-leaves-a-choice",
                   test_hands_over_what_leaves_a_choice);
  g_test_add_func ("/page-check/says-that-no-model-took-part", test_says_that_no_model_took_part);
  g_test_add_func ("/page-check/an-inserted-row-keeps-the-order-of-the-page",
                   test_an_inserted_row_keeps_the_order_of_the_page);
  g_test_add_func ("/page-check/a-missed-row-is-read-like-the-others",
                   test_a_missed_row_is_read_like_the_others);
  return g_test_run ();
}
