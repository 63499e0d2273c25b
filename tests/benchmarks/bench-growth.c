/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The app's own time in a review, with a model that answers at once, and whether time and memory
 * grow with the project. */

#include <malloc.h>

#include "benchmarks/rv-timing.h"
#include "llm/rv-models.h"
#include "store/rv-workstation.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"

#define N_VENDORS 50
#define N_MEASURED 100

static void
import (RvFixture *fixture, int number, gboolean misread)
{
  g_autofree char *page =
      g_strdup_printf ("HT-1042|HT-%d|Hollowmere|Hollowmere %c%c", number,
                       'A' + number % N_VENDORS / 26, 'a' + number % N_VENDORS % 26);
  g_autofree char *extraction = g_strconcat (page, misread ? "|'119.00'|'118.00'" : "", NULL);

  rv_sample_import (fixture, page, extraction);
}

static void
measure (RvFixture *fixture, int first)
{
  g_autoptr (GArray) arrivals = rv_timing_new ();
  g_autoptr (GArray) reviews = rv_timing_new ();
  g_autoptr (RvScriptServer) server = rv_test_add_model ("instant");

  rv_script_server_add_calls (server,
                              "[" RV_SET ("total", "119.00") "," RV_DECIDE ("accept", "Done.") "]");
  rv_script_server_repeat_last (server);

  for (int id = first; id < first + N_MEASURED; id++)
    {
      g_test_timer_start ();
      import (fixture, id, TRUE);
      rv_fixture_advance (fixture);
      rv_timing_add (arrivals, 1000 * g_test_timer_elapsed ());

      g_test_timer_start ();
      rv_fixture_run (fixture);
      rv_timing_add (reviews, 1000 * g_test_timer_elapsed ());
    }

  g_assert_cmpuint (rv_script_server_count_requests (server), ==, N_MEASURED);
  g_assert_cmpstr (rv_fixture_get (fixture, first + N_MEASURED - 1, "state"), ==, "exported");
  g_assert_true (rv_models_remove ("instant", NULL));
  g_clear_pointer (&server, rv_script_server_free);
  g_test_message ("With %d transactions: import and rules %.1f ms, review %.1f ms, heap %.1f MB",
                  first - 1, rv_timing_median (arrivals), rv_timing_median (reviews),
                  (double) mallinfo2 ().uordblks / 1e6);
}

/* OCR would make filling the project take long. */
static void
read_again (RvFixture *fixture, const char *flag)
{
  rv_fixture_set (fixture, "classes.invoice.fields.total.critical", flag);
  rv_fixture_set (fixture, "classes.invoice.fields.amount_due.critical", flag);
  rv_fixture_set (fixture, "classes.invoice.fields.iban.critical", flag);
}

static void
grow (void)
{
  static const int sizes[] = { 1000, 10000 };
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  int count = 0;

  g_assert_true (rv_workstation_set ("auditor.enabled", "false", NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      read_again (fixture, "false");
      while (count < sizes[i])
        import (fixture, ++count, FALSE);
      rv_fixture_run (fixture);
      read_again (fixture, "true");
      measure (fixture, count + 1);
      count += N_MEASURED;
    }
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/growth/ten-times-the-transactions", grow);
  return g_test_run ();
}
