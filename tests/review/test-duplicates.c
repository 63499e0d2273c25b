/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "exchange/rv-import.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"

static void
import_numbered (RvFixture *fixture, const char *number)
{
  g_autofree char *edits = g_strconcat ("HT-1042|", number, NULL);

  rv_sample_import (fixture, edits, edits);
  rv_fixture_advance (fixture);
}

static void
test_respelled_number_is_a_duplicate (void)
{
  static const char *const cases[][3] = {
    { "HT-1042", "HT-001042", "duplicate" }, { "2026-007", "2026/7", "duplicate" },
    { "2026-007", "2026007", "duplicate" },  { "HT-1042", "1042", "duplicate" },
    { "HT-1042", "HT-1042A", "duplicate" },  { "HT-1042", "HT-1O42", "duplicate" },
    { "HT-1042", "HT-10420", "" },           { "HT-1042", "CN-1042", "" },
    { "2026-01-15", "2026-11-5", "" },       { "A-7", "7", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();

      import_numbered (fixture, cases[i][0]);
      import_numbered (fixture, cases[i][1]);
      if (!g_str_equal (rv_fixture_get_issues (fixture, 2), cases[i][2]))
        g_test_fail_printf ("%s after %s raises “%s”", cases[i][1], cases[i][0],
                            rv_fixture_get_issues (fixture, 2));
    }
}

static void
test_another_vendors_number_is_none (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, NULL);

  rv_sample_import (fixture, "Hollowmere|Marlpit|HT-1042|1042", "Hollowmere|Marlpit|HT-1042|1042");
  rv_fixture_advance (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "exported");
}

static void
test_duplicate_in_the_same_transaction_is_found (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *lines = rv_sample_write_lines (NULL);
  g_autofree char *sample = rv_sample_write_extraction (NULL);
  g_autofree char *json = rv_test_requote (sample);
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);
  g_autoptr (GBytes) extraction = g_bytes_new (json, strlen (json));
  RvArrival arrivals[] = { { "a.pdf", pdf, "a.json", extraction },
                           { "b.pdf", pdf, "b.json", extraction } };

  g_assert_cmpint (rv_import_documents (fixture->project, arrivals, 2, NULL), ==, 1);
  rv_fixture_advance (fixture);
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 1), ==, "2/duplicate");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/duplicates/respelled-number-is-a-duplicate",
                   test_respelled_number_is_a_duplicate);
  g_test_add_func ("/duplicates/another-vendors-number-is-none",
                   test_another_vendors_number_is_none);
  g_test_add_func ("/duplicates/duplicate-in-the-same-transaction-is-found",
                   test_duplicate_in_the_same_transaction_is_found);
  return g_test_run ();
}
