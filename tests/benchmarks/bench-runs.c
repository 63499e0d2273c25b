/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* How much faster 8 runs at once finish than one at a time, with a model that takes a second. */

#include "llm/rv-models.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"

#define N_TRANSACTIONS 64

static double
measure (int max_runs)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  RvScriptServer *server = rv_fixture_add_model (fixture);
  g_autoptr (RvModel) model = rv_models_find (NULL, NULL);

  model->max_runs = max_runs;
  g_assert_true (rv_models_update (model, NULL, NULL));
  rv_script_server_add_calls (server,
                              "[" RV_SET ("total", "119.00") "," RV_DECIDE ("accept", "Done.") "]");
  rv_script_server_repeat_last (server);
  rv_script_server_set_delay (server, 1000);

  for (int i = 1; i <= N_TRANSACTIONS; i++)
    {
      g_autofree char *page = g_strdup_printf ("HT-1042|HT-%d", i);
      g_autofree char *extraction = g_strconcat (page, "|'119.00'|'118.00'", NULL);

      rv_sample_import (fixture, page, extraction);
    }
  rv_fixture_advance (fixture);

  g_test_timer_start ();
  rv_fixture_run (fixture);
  g_test_timer_elapsed ();
  for (int i = 1; i <= N_TRANSACTIONS; i++)
    g_assert_cmpstr (rv_fixture_get (fixture, i, "state"), ==, "exported");
  return g_test_timer_last ();
}

static void
compare (void)
{
  double alone = measure (1);
  double together = measure (8);

  g_test_message ("%d transactions: %.2f s one at a time, %.2f s 8 at once, %.1f times as fast",
                  N_TRANSACTIONS, alone, together, alone / together);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/runs/eight-at-once", compare);
  return g_test_run ();
}
