/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-waiting.h"

#include "llm/rv-llm.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/file.h>

#define POLL_SECONDS 0.1

void
rv_sleep_unless_cancelled (double seconds, GCancellable *cancellable)
{
  gint64 end = g_get_monotonic_time () + (gint64) (seconds * G_USEC_PER_SEC);
  GPollFD fd;
  gboolean has_fd = g_cancellable_make_pollfd (cancellable, &fd);
  gint64 left;

  while ((left = end - g_get_monotonic_time ()) > 0 && !g_cancellable_is_cancelled (cancellable))
    g_poll (&fd, has_fd ? 1 : 0, (int) (left / 1000) + 1);

  if (has_fd)
    g_cancellable_release_fd (cancellable);
}

RvFolderLock
rv_folder_lock (const char *folder, GCancellable *cancellable, GError **error)
{
  RvFolderLock lock = -1;

  if (g_mkdir_with_parents (folder, 0700) == 0)
    lock = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (lock < 0)
    {
      const char *cause = g_strerror (errno);

      g_set_error (error, RV_LLM_ERROR, RV_LLM_ERROR_FAILED, _ ("Nothing can be saved in %s: %s"),
                   folder, cause);
      return -1;
    }

  while (flock (lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        {
          close (lock);
          return -1;
        }
      rv_sleep_unless_cancelled (POLL_SECONDS, cancellable);
    }
  return lock;
}
