/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-watchdog.h"

#include <malloc.h>
#include <poll.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "document/rv-reader-protocol.h"

#define INTERVAL_MS 10

static GMutex lock;
static GCond armed;
static double deadline;
static gint64 max_bytes = G_MAXINT64;

static double
get_seconds_used (void)
{
  return (double) clock () / CLOCKS_PER_SEC;
}

static gint64
get_bytes_used (void)
{
  g_autofree char *pages = NULL;
  const char *resident =
      g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL) ? strchr (pages, ' ') : NULL;

  return resident != NULL ? g_ascii_strtoll (resident, NULL, 10) * sysconf (_SC_PAGESIZE) : 0;
}

static gpointer
watch (gpointer socket)
{
  struct pollfd peer = { GPOINTER_TO_INT (socket), POLLRDHUP };

  while (poll (&peer, 1, INTERVAL_MS) <= 0)
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

      while (deadline == 0)
        g_cond_wait (&armed, &lock);
      if (get_seconds_used () > deadline)
        _exit (RV_READER_PROTOCOL_EXIT_TIME);
      if (get_bytes_used () > max_bytes)
        _exit (RV_READER_PROTOCOL_EXIT_MEMORY);
    }
  _exit (EXIT_SUCCESS);
}

void
rv_watchdog_start (int socket)
{
  /* A core dump would hold a password. */
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
  g_thread_unref (g_thread_new ("watchdog", watch, GINT_TO_POINTER (socket)));
}

void
rv_watchdog_allow (double seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  /* What an earlier page has freed should not count against the next. */
  if (seconds > 0 && get_bytes_used () > max_bytes / 2)
    malloc_trim (0);

  deadline = seconds > 0 ? get_seconds_used () + seconds : 0;
  g_cond_signal (&armed);
}

void
rv_watchdog_limit_memory (int megabytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  max_bytes = (gint64) megabytes << 20;
}
