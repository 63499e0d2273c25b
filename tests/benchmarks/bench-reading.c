/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What reading a new file costs: past a limit, and with many pages. Times
 * are processor time, of this process and of the page reader together. */

#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "benchmarks/rv-processes.h"
#include "document/rv-page-reader.h"
#include "support/rv-sample.h"
#include "support/rv-test-limits.h"
#include "support/rv-test-pdf.h"

#define USUAL_PAGES 20

static gboolean
has_reader (void)
{
  g_autoptr (GArray) readers = rv_processes_list_children ();

  return readers->len > 0;
}

static double
get_seconds (int who)
{
  struct rusage usage;

  getrusage (who, &usage);
  return (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

static double
get_all_seconds (void)
{
  g_autoptr (GArray) readers = rv_processes_list_children ();
  double seconds = get_seconds (RUSAGE_SELF) + get_seconds (RUSAGE_CHILDREN);

  for (guint i = 0; i < readers->len; i++)
    {
      struct timespec used;
      clockid_t clock;

      if (clock_getcpuclockid (g_array_index (readers, pid_t, i), &clock) == 0 &&
          clock_gettime (clock, &used) == 0)
        seconds += (double) used.tv_sec + (double) used.tv_nsec / 1e9;
    }
  return seconds;
}

/* Returns the seconds, and the peak memory of both processes so far. */
static double
check_pages (int n_pages, double *megabytes)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *lines = rv_sample_write_lines (NULL);
  g_autofree char *extraction = rv_sample_write_extraction (NULL);
  RvTestPdf *pdf = rv_test_pdf_new ();
  double start;

  for (int i = 0; i < n_pages; i++)
    {
      rv_test_pdf_add_page (pdf, 0, 0);
      rv_test_pdf_write_lines (pdf, lines);
    }

  start = get_all_seconds ();
  rv_fixture_import (fixture, rv_test_pdf_finish (pdf), extraction);
  rv_fixture_advance (fixture);
  *megabytes = rv_processes_get_peak_megabytes (getpid ()) + rv_processes_get_peak_of_children ();
  return get_all_seconds () - start;
}

static void
bench_growth (void)
{
  double megabytes[2];
  double seconds[2];

  /* So that starting the reader is not counted as the cost of the fewer pages. */
  check_pages (1, megabytes);
  for (int i = 0, n_pages = USUAL_PAGES; i < 2; i++, n_pages *= 10)
    {
      seconds[i] = check_pages (n_pages, &megabytes[i]);
      g_test_message ("FIGURE %d pages: %.2f s, %.0f MB", n_pages, seconds[i], megabytes[i]);
    }
  g_assert_cmpfloat (seconds[1], <=, 12 * seconds[0]);
  g_assert_cmpfloat (megabytes[1], <=, 12 * megabytes[0]);
}

/* A reader is ended after a refusal, and its time counts once it has been waited for. */
static void
bench_refusals (void)
{
  for (const RvTestExcess *excess = rv_test_excesses; excess->make != NULL; excess++)
    {
      g_autoptr (GBytes) file = excess->make ();
      g_autoptr (GError) error = NULL;
      double start = get_all_seconds ();
      double seconds;

      g_assert_null (rv_page_reader_read_file (&(RvReadRequest){ file }, NULL, &error));
      while (has_reader () && g_bytes_get_size (file) >> 20 < RV_PAGE_READER_MAX_MEGABYTES)
        g_usleep (1000);

      seconds = get_all_seconds () - start;
      g_test_message ("FIGURE %s %.2f s", error->message, seconds);
      rv_assert_contains (error->message, excess->message);
      g_assert_cmpfloat (seconds, <, 2);
    }
}

int
main (int argc, char **argv)
{
  /* The page reader inherits it. */
  setrlimit (RLIMIT_AS, &(struct rlimit){ 1 << 30, 1 << 30 });

  rv_test_init (&argc, &argv);
  g_test_set_nonfatal_assertions ();
  g_test_add_func ("/reading/growth", bench_growth);
  g_test_add_func ("/reading/refusals", bench_refusals);
  return g_test_run ();
}
