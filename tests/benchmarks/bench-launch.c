/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Opens one PDF in Reviewer and in Evince by turns, on an X display of their own, and compares the
 * time until a window is on screen and the memory once it has settled. */

#include <X11/Xlib.h>
#include <signal.h>

#include "benchmarks/rv-timing.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"

#define N_ROUNDS 9
#define SETTLING_SECONDS 3

static const char reviewer[] = BUILD_DIR "/src/reviewer";

static double
read_megabytes (const char *pid)
{
  g_autofree char *path = g_build_filename ("/proc", pid, "status", NULL);
  g_autofree char *status = NULL;

  g_assert_true (g_file_get_contents (path, &status, NULL, NULL));
  return g_ascii_strtod (strstr (status, "VmRSS:") + strlen ("VmRSS:"), NULL) / 1024;
}

/* Reviewer's reader of new files stays for a while, in case more come. */
static double
read_megabytes_of_children (const char *pid)
{
  g_autofree char *threads = g_build_filename ("/proc", pid, "task", NULL);
  g_autoptr (GDir) dir = g_dir_open (threads, 0, NULL);
  const char *thread;
  double sum = 0;

  while ((thread = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (threads, thread, "children", NULL);
      g_autofree char *text = NULL;
      g_auto (GStrv) children = g_strsplit (
          g_file_get_contents (path, &text, NULL, NULL) ? g_strstrip (text) : "", " ", -1);

      for (char **child = children; *child != NULL; child++)
        sum += read_megabytes (*child);
    }
  return sum;
}

static void
launch (Display *display, const char *const *argv, GArray *milliseconds, GArray *megabytes,
        GArray *children)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autoptr (GTimer) timer = NULL;
  g_autoptr (GSubprocess) process = NULL;
  XEvent event;

  g_subprocess_launcher_set_cwd (launcher, g_get_home_dir ());
  g_subprocess_launcher_setenv (launcher, "XDG_CONFIG_HOME", g_get_user_config_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", g_get_user_data_dir (), TRUE);
  g_subprocess_launcher_unsetenv (launcher, "XDG_DATA_DIRS");
  XSync (display, True);

  timer = g_timer_new ();
  process = g_subprocess_launcher_spawnv (launcher, argv, NULL);
  do
    XNextEvent (display, &event);
  while (event.type != MapNotify);
  rv_timing_add (milliseconds, 1000 * g_timer_elapsed (timer, NULL));

  g_usleep ((gulong) SETTLING_SECONDS * G_USEC_PER_SEC);
  rv_timing_add (megabytes, read_megabytes (g_subprocess_get_identifier (process)));
  if (children != NULL)
    rv_timing_add (children, read_megabytes_of_children (g_subprocess_get_identifier (process)));
  g_subprocess_send_signal (process, SIGTERM);
  g_subprocess_wait (process, NULL, NULL);
}

static void
compare (gconstpointer evince)
{
  g_autoptr (GArray) our_times = rv_timing_new ();
  g_autoptr (GArray) our_sizes = rv_timing_new ();
  g_autoptr (GArray) readers = rv_timing_new ();
  g_autoptr (GArray) their_times = rv_timing_new ();
  g_autoptr (GArray) their_sizes = rv_timing_new ();
  Display *display = XOpenDisplay (NULL);

  XSelectInput (display, DefaultRootWindow (display), SubstructureNotifyMask);

  /* A wrong total brings it before a person, so that its page is drawn too. */
  rv_program_write_sample ("invoice", "119.00|130.00", "119.00|130.00");
  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_autofree char *name = g_strdup_printf ("project-%d", round);
      g_autofree char *out = NULL;
      g_autofree char *err = NULL;
      const char *const steps[] = { "init", "config set steps.agent.enabled false",
                                    "config publish" };

      for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
        {
          g_autofree char *command = g_strdup_printf ("--project %s %s", name, steps[i]);

          g_assert_cmpint (rv_program_run (command, &out, &err), ==, 0);
        }
      launch (display, (const char *[]){ reviewer, "--project", name, "invoice.pdf", NULL },
              our_times, our_sizes, readers);
      launch (display, (const char *[]){ evince, "invoice.pdf", NULL }, their_times, their_sizes,
              NULL);
    }

  g_test_message ("To a window: %.0f ms, Evince %.0f ms", rv_timing_median (our_times),
                  rv_timing_median (their_times));
  g_test_message ("Resident: %.0f MB, Evince %.0f MB", rv_timing_median (our_sizes),
                  rv_timing_median (their_sizes));
  g_test_message ("The reader, until it ends: %.0f MB", rv_timing_median (readers));
  XCloseDisplay (display);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_data_func ("/launch/beside-evince", argv[1], compare);
  return g_test_run ();
}
