/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Extracts the invoices of $REVIEWER_CORPUS, each in a project of its own, and counts the header
 * values that are right. With the name of one of the workstation's models, that model takes part.
 *
 * Usage: bench-extract [MODEL] */

#include "corpus/rv-extract-tally.h"
#include "support/rv-test-import.h"
#include "workflow/rv-workflow.h"

static char *model;

static void
measure (void)
{
  g_autoptr (GPtrArray) samples = load_samples ();
  g_autofree char *name = g_strdup_printf ("'%s'", model != NULL ? model : "");
  g_autoptr (GTimer) timer = g_timer_new ();
  ExtractTally tally = { 0 };

  for (guint i = 0; samples != NULL && i < samples->len; i++)
    {
      const Sample *sample = samples->pdata[i];
      g_autoptr (RvFixture) fixture = rv_fixture_new ();

      rv_fixture_set (fixture, "steps.agent.enabled", "false");
      rv_fixture_set (fixture, model != NULL ? "steps.extract.model" : "steps.extract.runner",
                      model != NULL ? name : "'labels'");
      rv_test_import (fixture->project, &(RvArrival){ sample->name, sample->pdf }, 1, NULL);
      rv_fixture_run (fixture);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "step"), !=, "extract");
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.ending"), !=, "failed");
      tally_extract (&tally, sample, fixture->project, 1);
    }
  report_extract (&tally);
  g_test_message ("Seconds: %.1f", g_timer_elapsed (timer, NULL));
}

/* The projects go in a folder of their own, but the models are the workstation's. */
int
main (int argc, char **argv)
{
  g_autofree char *dir = g_dir_make_tmp ("reviewer-bench-XXXXXX", NULL);

  g_setenv ("XDG_DATA_HOME", dir, TRUE);
  g_test_init (&argc, &argv, NULL);
  model = argv[1];
  g_test_add_func ("/extract/corpus", measure);
  return g_test_run ();
}
