/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A class that has only titles, and what people teach it. */

#include "config.h"

#include "support/rv-fixture.h"

#define HIRE_CLASS                                                                                        \
  "{'hire': {'title': 'Hire note', 'fields': {"                                                           \
  "'hirer': {'type': 'text', 'title': 'Hirer'}, 'booking': {'type': 'text', 'title': 'Booking number'}, " \
  "'first': {'type': 'date', 'title': 'Hire start'}, 'last': {'type': 'date', 'title': 'Hire end'}, "     \
  "'fee': {'type': 'amount', 'title': 'Hire amount'}}}}"
#define PERIOD_PAGE "Printed\t9 May 2026\nSeason\t1 to 9 May 2026\nCleaned\t2 May 2026"
#define PERIOD_FIELDS "'first': '2026-05-01', 'last': '2026-05-09'"

static RvFixture *
open_project (const char *classes)
{
  RvFixture *fixture = rv_fixture_new ();

  rv_test_forgo_ocr (fixture->project);
  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  if (classes != NULL)
    {
      rv_fixture_set (fixture, "rules", "{}");
      rv_fixture_set (fixture, "classes", classes);
    }
  return fixture;
}

/* Without @fields it has no extraction. Each document differs, so that none is a copy. */
static gint64
review (RvFixture *fixture, const char *page, const char *fields)
{
  static int n_documents;
  g_autofree char *lines =
      g_strdup_printf ("%s\n\nSheet %c%c", page, 'a' + n_documents / 26, 'a' + n_documents % 26);
  g_autofree char *json = fields != NULL ? g_strdup_printf ("{'fields': {%s}}", fields) : NULL;
  gint64 id = rv_fixture_import_lines (fixture, lines, json);

  n_documents++;
  rv_fixture_run (fixture);
  return id;
}

static gboolean
is_exported (RvFixture *fixture, gint64 id)
{
  return g_str_equal (rv_fixture_get (fixture, id, "state"), "exported");
}

/* A NULL @text clears the field. */
static void
set (RvFixture *fixture, gint64 id, const char *field, const char *text)
{
  g_assert_null (rv_fixture_change (
      fixture, id,
      (RvChange){ text != NULL ? RV_CHANGE_SET : RV_CHANGE_CLEAR, .field = field, .text = text }));
}

static void
accept_as_person (RvFixture *fixture, gint64 id)
{
  g_assert_false (is_exported (fixture, id));
  g_assert_null (rv_fixture_decide (fixture, id, "accept"));
  rv_fixture_run (fixture);
}

static void
test_titles_are_labels (void)
{
  g_autoptr (RvFixture) fixture = open_project (HIRE_CLASS);
  const char *page = "Hirer\tAlder Rowing Club (4471)\nBooking #\tB-2041\nAccount\tC-1008\n"
                     "Hire period\t1 to 9 May 2026\nHire total\t\t\t90.00\nDeposit\t\t\t20.00";
  gint64 id = review (fixture, page, NULL);

  g_assert_true (is_exported (fixture, id));
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "booking.value"), ==, "B-2041");
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "first.value"), ==, "2026-05-01");
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "last.value"), ==, "2026-05-09");

  id = review (fixture, page, "'hirer': 'Alder Rowing Club', 'booking': 'C-1008', 'fee': '20.00'");
  g_assert_true (is_exported (fixture, id));
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "hirer.source"), ==, "extraction");
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "booking.value"), ==, "B-2041");
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "fee.value"), ==, "90.00");
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "fee.witnesses.0.kind"), ==, "label");
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "fee.witnesses.0.stance"), ==, "for");
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "fee.witnesses.0.page"), ==, "1");
}

static void
test_text_under_a_row_of_headings_is_no_heading (void)
{
  g_autoptr (RvFixture) fixture = open_project (HIRE_CLASS);
  const char *page = "Hirer\tBoat\tBerth\nAlder Rowing Club\tSkiff\tNorth";
  gint64 id = review (fixture, page, NULL);

  g_assert_false (is_exported (fixture, id));
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "hirer.value"), ==, "Alder Rowing Club");
  g_assert_true (is_exported (fixture, review (fixture, page, "'hirer': 'Alder Rowing Club'")));
}

static RvFixture *
open_taught_period (void)
{
  RvFixture *fixture = open_project (HIRE_CLASS);

  for (int i = 0; i < 2; i++)
    accept_as_person (fixture, review (fixture, PERIOD_PAGE, PERIOD_FIELDS));
  return fixture;
}

static void
test_two_documents_teach_a_period (void)
{
  g_autoptr (RvFixture) fixture = open_taught_period ();
  gint64 id = review (fixture, "Season\t3 to 7 June 2026\nPrinted\t12 June 2026", NULL);

  g_assert_true (is_exported (fixture, id));
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "first.value"), ==, "2026-06-03");
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "last.value"), ==, "2026-06-07");
}

static void
test_overturned_label_leaves_the_class (void)
{
  g_autoptr (RvFixture) fixture = open_taught_period ();
  gint64 id = review (fixture, PERIOD_PAGE "\nFrell\tB-1", PERIOD_FIELDS ", 'booking': 'B-1'");

  set (fixture, id, "first", "2026-05-02");
  accept_as_person (fixture, id);

  /* However often it is taught again. */
  for (int i = 0; i < 3; i++)
    {
      id = review (fixture, PERIOD_PAGE, PERIOD_FIELDS);
      g_assert_cmpstr (rv_fixture_get_issues (fixture, id), ==, "first.unsupported");
      accept_as_person (fixture, id);
    }
}

static void
test_term_of_the_closing_sum_is_learned (void)
{
  g_autoptr (RvFixture) fixture = open_project (HIRE_CLASS);
  gint64 id;

  accept_as_person (fixture, review (fixture, "Frell\t\t\t90.00\nLess\t\t\t9.00\nLeft\t\t\t81.00",
                                     "'fee': '90.00'"));
  accept_as_person (fixture, review (fixture, "Snid\t\t\t50.00\nLess\t\t\t5.00\nLeft\t\t\t45.00",
                                     "'fee': '50.00'"));
  id = review (fixture, "Zorv\t\t\t70.00\nLess\t\t\t7.00\nLeft\t\t\t63.00", "'fee': '70.00'");

  g_assert_true (is_exported (fixture, id));
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "fee.witnesses.0.kind"), ==, "memory");
}

static gint64
review_invoice (RvFixture *fixture, const char *vendor, int number, const char *rest)
{
  g_autofree char *page =
      g_strdup_printf ("%s\n\nFrell\tK-%d\nInvoice date\t4 March 2026\n%s", vendor, number, rest);

  return review (fixture, page, NULL);
}

static void
test_label_counts_for_the_vendor_and_then_for_the_class (void)
{
  g_autoptr (RvFixture) fixture = open_project (NULL);
  const char *total = "Grand total\t\t\t120.00";
  gint64 id = review_invoice (fixture, "Alder Ltd", 101, total);

  set (fixture, id, "invoice_number", "K-101");
  accept_as_person (fixture, id);
  g_assert_true (is_exported (fixture, review_invoice (fixture, "Alder Ltd", 102, total)));

  id = review_invoice (fixture, "Birchwood Ltd", 201, total);
  set (fixture, id, "invoice_number", "K-201");
  accept_as_person (fixture, id);

  id = review_invoice (fixture, "Cedar Mill Ltd", 301, total);
  g_assert_true (is_exported (fixture, id));
  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "invoice_number.value"), ==, "K-301");
}

static void
test_what_a_person_cleared_or_typed_is_not_lost (void)
{
  g_autoptr (RvFixture) fixture = open_project (NULL);
  const char *rest = "Grand total\t\t\t120.00\nDeposit\t\t\t20.00";
  gint64 id = review_invoice (fixture, "Alder Ltd", 101, rest);

  g_assert_cmpstr (rv_fixture_get_field (fixture, id, "prepaid_total.value"), ==, "20.00");
  set (fixture, id, "invoice_number", "K-101");
  set (fixture, id, "prepaid_total", NULL);
  set (fixture, id, "po_number", "P-77");
  accept_as_person (fixture, id);

  id = review_invoice (fixture, "Alder Ltd", 102, rest);
  g_assert_null (rv_fixture_get_field (fixture, id, "prepaid_total.value"));
  g_assert_cmpstr (rv_fixture_get (fixture, id, "issues.0.fields.0"), ==, "po_number");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/teaching/titles-are-labels", test_titles_are_labels);
  g_test_add_func ("/teaching/text-under-a-row-of-headings-is-no-heading",
                   test_text_under_a_row_of_headings_is_no_heading);
  g_test_add_func ("/teaching/two-documents-teach-a-period", test_two_documents_teach_a_period);
  g_test_add_func ("/teaching/overturned-label-leaves-the-class",
                   test_overturned_label_leaves_the_class);
  g_test_add_func ("/teaching/term-of-the-closing-sum-is-learned",
                   test_term_of_the_closing_sum_is_learned);
  g_test_add_func ("/teaching/label-counts-for-the-vendor-and-then-for-the-class",
                   test_label_counts_for_the_vendor_and_then_for_the_class);
  g_test_add_func ("/teaching/what-a-person-cleared-or-typed-is-not-lost",
                   test_what_a_person_cleared_or_typed_is_not_lost);

  return g_test_run ();
}
