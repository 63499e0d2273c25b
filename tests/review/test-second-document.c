/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-sample.h"

#define FOUND "file.second_document"
#define UNKNOWN_LABELS "Invoice number|Viite|Net total|Stofn|\tTotal|\tKaikki"

/* The sample invoice, followed by @more. */
static RvFixture *
open_stack (const char *page_edits, const char *more)
{
  g_autofree char *first = rv_sample_write_lines (page_edits);
  g_autofree char *lines = g_strconcat (first, more, NULL);
  g_autofree char *extraction = rv_sample_write_extraction (NULL);
  RvFixture *fixture = rv_fixture_new ();

  rv_fixture_import_lines (fixture, lines, extraction);
  rv_fixture_advance (fixture);
  return fixture;
}

static void
test_further_invoice_is_for_a_person (void)
{
  static const char *const cases[][3] = {
    { NULL, "\fHollowmere Tools Ltd\nInvoice number\tHT-1043\nTotal\t119.00 EUR", "2" },
    { NULL, "\fTerms of sale\fQuill Inc\nRechnungsnummer\t77\nGesamtbetrag\t12,00 €", "3" },
    { NULL, "\nInvoice number\tHT-1043\nTotal\t119.00 EUR", "1" },
    { NULL, "\fLasku\n\nQuill Oy\n14.3.2026\nViite\t77\nKaikki\t12,00 €", "2" },
    { UNKNOWN_LABELS,
      "\fHollowmere Tools Ltd\nBill to: Fernwick Bakery\n\nViite\tHT-1043\n\nKaikki\t12.00 EUR",
      "2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_stack (cases[i][0], cases[i][1]);

      g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.0.id"), ==, FOUND);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.0.page"), ==, cases[i][2]);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "issues.0.person_only"), ==, "true");
    }
}

static void
test_copies_and_attachments_are_none (void)
{
  static const char *const cases[] = {
    "\fInvoice\n\nInvoice number\tHT-1042\nTotal\t119.00 EUR",
    "\fInvoice\n\nPlease return this slip.\nAmount due\t119.00 EUR",
    "\fTime sheet\nMonday\t4.50\nTuesday\t7.25",
    "\fWe have received your payment of invoice no. HT-0991.",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_stack (NULL, cases[i]);

      g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "");
    }
}

static void
test_misplaced_number_makes_no_second_document (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  rv_fixture_import_lines (fixture,
                           "Invoice\n\nInvoice number\tHT-1042\nInvoice date\t4 March 2026\n"
                           "Total\t119.00 EUR\fTerms of sale\nCustomer number\t88310",
                           "{'fields': {'invoice_number': '88310', 'total': '119.00'}}");
  rv_fixture_advance (fixture);
  rv_assert_contains (rv_fixture_get_issues (fixture, 1), "invoice_number.misplaced");
  g_assert_null (strstr (rv_fixture_get_issues (fixture, 1), FOUND));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/second-document/further-invoice-is-for-a-person",
                   test_further_invoice_is_for_a_person);
  g_test_add_func ("/second-document/copies-and-attachments-are-none",
                   test_copies_and_attachments_are_none);
  g_test_add_func ("/second-document/misplaced-number-makes-no-second-document",
                   test_misplaced_number_makes_no_second_document);
  return g_test_run ();
}
