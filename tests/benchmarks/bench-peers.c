/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Times "reviewer-cli import" and "run" on the invoices of $REVIEWER_CORPUS, by turns with
 * Poppler's own tools and, if it is on the PATH, invoice2data. Those with a scanned page are left
 * out. */

#include "benchmarks/rv-timing.h"
#include "corpus/rv-corpus.h"
#include "document/rv-pdf.h"
#include "support/rv-fixture.h"
#include "support/rv-program.h"

#define N_ROUNDS 5

static gboolean
has_only_text (GBytes *bytes)
{
  g_autoptr (RvPdf) pdf = rv_pdf_open (bytes, NULL);

  for (int page = 1; page <= rv_pdf_get_n_pages (pdf); page++)
    {
      g_autoptr (GArray) glyphs = rv_pdf_read_glyphs (pdf, page);

      if (glyphs->len == 0)
        return FALSE;
    }
  return TRUE;
}

static char *
write_files (GPtrArray *samples)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < samples->len; i++)
    {
      const Sample *sample = samples->pdata[i];
      g_autofree char *json = rv_json_print_object (sample->truth, FALSE);

      if (!has_only_text (sample->pdf))
        continue;
      rv_program_write_file (sample->name, ".pdf", g_bytes_get_data (sample->pdf, NULL),
                             (gssize) g_bytes_get_size (sample->pdf));
      rv_program_write_file (sample->name, ".json", json, -1);
      g_string_append_printf (names, " %s.pdf", sample->name);
    }
  return g_string_free (names, FALSE);
}

static void
run_cli (const char *project, const char *command, const char *operands)
{
  g_autofree char *line = g_strdup_printf ("--project %s %s %s", project, command, operands);
  g_autoptr (GSubprocess) process = rv_program_spawn (line, NULL);

  g_assert_true (g_subprocess_communicate (process, NULL, NULL, NULL, NULL, NULL));
  g_assert_true (g_subprocess_get_successful (process));
}

/* Critical fields are those that OCR reads again. */
static double
time_reviewer (const char *files, gboolean with_ocr)
{
  static const char *const critical[] = { "total", "amount_due", "iban" };
  g_autofree char *project = g_uuid_string_random ();

  run_cli (project, "init", "");
  run_cli (project, "config set", "steps.agent.enabled false");
  for (gsize i = 0; !with_ocr && i < G_N_ELEMENTS (critical); i++)
    {
      g_autofree char *setting =
          g_strdup_printf ("classes.invoice.fields.%s.critical false", critical[i]);

      run_cli (project, "config set", setting);
    }
  run_cli (project, "config publish", "");

  g_test_timer_start ();
  run_cli (project, "import", files);
  run_cli (project, "run", "");
  return g_test_timer_elapsed ();
}

static double
time_script (const char *script, const char *files)
{
  g_autofree char *line = g_strdup_printf ("set -e -- %s; %s", files, script);
  int status;

  g_test_timer_start ();
  g_assert_true (g_spawn_sync (g_get_home_dir (), (char *[]){ "/bin/sh", "-c", line, NULL }, NULL,
                               G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                               NULL, NULL, &status, NULL));
  g_assert_true (g_spawn_check_wait_status (status, NULL));
  return g_test_timer_elapsed ();
}

static void
compare (void)
{
  g_autoptr (GPtrArray) samples = load_samples ();
  g_autofree char *files = samples != NULL ? write_files (samples) : NULL;
  g_autofree char *invoice2data = g_find_program_in_path ("invoice2data");
  g_autoptr (GArray) ours = rv_timing_new ();
  g_autoptr (GArray) poppler = rv_timing_new ();
  g_autoptr (GArray) theirs = rv_timing_new ();

  if (files == NULL)
    return;

  for (int round = 0; round < N_ROUNDS; round++)
    {
      rv_timing_add (ours, time_reviewer (files, FALSE));
      rv_timing_add (
          poppler, time_script ("for f; do pdftoppm -r 96 $f; pdftotext -bbox $f -; done", files));
      if (invoice2data != NULL)
        rv_timing_add (theirs, time_script ("invoice2data \"$@\"", files));
    }

  g_test_message ("Reviewer: %.2f s", rv_timing_median (ours));
  g_test_message ("Reviewer with the second reading by OCR: %.2f s", time_reviewer (files, TRUE));
  g_test_message ("pdftoppm and pdftotext: %.2f s", rv_timing_median (poppler));
  if (invoice2data != NULL)
    g_test_message ("invoice2data: %.2f s", rv_timing_median (theirs));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/peers/corpus", compare);
  return g_test_run ();
}
