/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* The page readers that a benchmark has started, and their memory. */

#include <glib.h>
#include <string.h>
#include <sys/types.h>

/* Of pid_t. Any thread may have started them. */
static inline GArray *
rv_processes_list_children (void)
{
  g_autoptr (GDir) threads = g_dir_open ("/proc/self/task", 0, NULL);
  GArray *children = g_array_new (FALSE, FALSE, sizeof (pid_t));
  const char *thread;

  while ((thread = g_dir_read_name (threads)) != NULL)
    {
      g_autofree char *path = g_build_filename ("/proc/self/task", thread, "children", NULL);
      g_autofree char *list = NULL;
      char *rest = g_file_get_contents (path, &list, NULL, NULL) ? list : NULL;
      pid_t child;

      while (rest != NULL && (child = (pid_t) g_ascii_strtoll (rest, &rest, 10)) != 0)
        g_array_append_val (children, child);
    }
  return children;
}

static inline double
rv_processes_get_peak_megabytes (pid_t process)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/status", process);
  g_autofree char *status = NULL;
  const char *peak =
      g_file_get_contents (path, &status, NULL, NULL) ? strstr (status, "VmHWM:") : NULL;

  return peak != NULL ? g_ascii_strtod (peak + strlen ("VmHWM:"), NULL) / 1024 : 0;
}

/* The most that any one child has held. */
static inline double
rv_processes_get_peak_of_children (void)
{
  g_autoptr (GArray) children = rv_processes_list_children ();
  double most = 0;

  for (guint i = 0; i < children->len; i++)
    most = MAX (most, rv_processes_get_peak_megabytes (g_array_index (children, pid_t, i)));
  return most;
}
