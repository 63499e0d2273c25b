/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "llm/rv-child.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

typedef struct
{
  GSubprocessLauncher *launcher;
  const char *const *argv;
  int last_signal;
  GError **error;
  pid_t parent;
  GAsyncQueue *spawned;
  GSubprocess *child;
} Launch;

static void
set_up_child (gpointer data)
{
  const Launch *launch = data;

  setsid ();
  prctl (PR_SET_PDEATHSIG, launch->last_signal);
  if (getppid () != launch->parent)
    _exit (1);
}

/* Each child has a thread of its own that waits for it, because the kernel sends the child's last
 * signal as soon as the thread that spawned it ends. */
static gpointer
spawn_and_wait (gpointer data)
{
  Launch *launch = data;
  g_autoptr (GAsyncQueue) spawned = g_async_queue_ref (launch->spawned);
  g_autoptr (GSubprocess) child =
      g_subprocess_launcher_spawnv (launch->launcher, launch->argv, launch->error);
  const char *id = child != NULL ? g_subprocess_get_identifier (child) : NULL;
  pid_t group = id != NULL ? (pid_t) g_ascii_strtoll (id, NULL, 10) : 0;

  g_set_object (&launch->child, child);
  g_async_queue_push (spawned, launch);

  if (group > 0 && g_subprocess_wait (child, NULL, NULL))
    killpg (group, SIGKILL);
  return NULL;
}

GSubprocess *
rv_child_spawn (GSubprocessLauncher *launcher, const char *const *argv, int last_signal,
                GError **error)
{
  g_autoptr (GAsyncQueue) spawned = g_async_queue_new ();
  Launch launch = { launcher, argv, last_signal, error, getpid (), spawned };

  /* Waiting for the child needs GTask. GLib deadlocks if one thread registers that type while
   * another makes its first HTTP request, so it is registered before the thread starts. */
  g_type_ensure (G_TYPE_TASK);

  g_subprocess_launcher_set_child_setup (launcher, set_up_child, &launch, NULL);
  g_thread_unref (g_thread_new ("child", spawn_and_wait, &launch));
  g_async_queue_pop (spawned);
  g_subprocess_launcher_set_child_setup (launcher, NULL, NULL, NULL);
  return launch.child;
}

gboolean
rv_child_is_running (GSubprocess *child)
{
  return g_subprocess_get_identifier (child) != NULL;
}
