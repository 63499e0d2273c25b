/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* What reading a new file costs: past a limit, and with many pages. Times
 * are processor time, of this process and of the page reader together. */

#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "document/rv-page-reader.h"
#include "support/rv-sample.h"
#include "support/rv-test-limits.h"
#include "support/rv-test-pdf.h"

#define USUAL_PAGES 20

static pid_t
find_reader (void)
{
  g_autofree char *children = NULL;

  g_assert_true (g_file_get_contents ("/proc/thread-self/children", &children, NULL, NULL));
  return (pid_t) g_ascii_strtoll (children, NULL, 10);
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
  struct timespec of_reader = { 0 };
  pid_t reader = find_reader ();
  clockid_t clock;

  if (reader != 0 && clock_getcpuclockid (reader, &clock) == 0)
    clock_gettime (clock, &of_reader);
  return get_seconds (RUSAGE_SELF) + get_seconds (RUSAGE_CHILDREN) + (double) of_reader.tv_sec +
         (double) of_reader.tv_nsec / 1e9;
}

static double
get_peak_megabytes (pid_t process)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/status", process);
  g_autofree char *status = NULL;

  g_assert_true (g_file_get_contents (path, &status, NULL, NULL));
  return g_ascii_strtod (strstr (status, "VmHWM:") + strlen ("VmHWM:"), NULL) / 1024;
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
  *megabytes = get_peak_megabytes (getpid ()) + get_peak_megabytes (find_reader ());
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
      while (find_reader () != 0 && g_bytes_get_size (file) >> 20 < RV_PAGE_READER_MAX_MEGABYTES)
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
