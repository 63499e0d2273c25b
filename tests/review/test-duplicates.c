/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "support/rv-sample.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"

static void
import_numbered (RvFixture *fixture, const char *number, int day)
{
  g_autofree char *page = g_strdup_printf ("HT-1042|%s|4 March|%d March", number, day);
  g_autofree char *extraction = g_strdup_printf ("HT-1042|%s|03-04|03-%02d", number, day);

  rv_sample_import (fixture, page, extraction);
  rv_fixture_advance (fixture);
}

static void
test_respelled_number_is_a_duplicate (void)
{
  static const struct
  {
    const char *first;
    const char *second;
    int days_later;
    gboolean is_duplicate;
  } cases[] = {
    { "HT-1042", "HT-001042", 1, TRUE },     { "2026-007", "2026/7", 1, TRUE },
    { "2026-007", "2026007", 1, TRUE },      { "INV-0042", "42", 1, TRUE },
    { "HT-1042", "HT-1042A", 1, TRUE },      { "HT-1042", "HT-1O42", 1, TRUE },
    { "HT-1042", "HT-10420", 1, FALSE },     { "HT-1042", "CN-1042", 1, FALSE },
    { "2026-01-15", "2026-11-5", 1, FALSE }, { "HT-1042", "HT-1042-1", 1, FALSE },
    { "HT-1042", "HT-1042-1", 0, TRUE },     { "2026/417", "26/417", 0, TRUE },
    { "HT-1042", "HT-1043", 0, FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();

      import_numbered (fixture, cases[i].first, 4);
      import_numbered (fixture, cases[i].second, 4 + cases[i].days_later);
      if (!g_str_equal (rv_fixture_get_issues (fixture, 2),
                        cases[i].is_duplicate ? "duplicate" : ""))
        g_test_fail_printf ("case %d raises “%s”", (int) i, rv_fixture_get_issues (fixture, 2));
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

  g_assert_cmpint (rv_test_import (fixture->project, arrivals, 2, NULL), ==, 1);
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
