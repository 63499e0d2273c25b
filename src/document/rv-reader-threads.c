/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-reader-threads.h"

#include <unistd.h>

#define MAX_THREADS 16

/* Twice a reader's limit, so that half of the memory is always left. */
#define MEGABYTES_EACH 1536

typedef struct
{
  void (*work) (gpointer data);
  gpointer data;
} Task;

G_LOCK_DEFINE_STATIC (pool);
static GThreadPool *pool;

guint
rv_reader_threads_count (void)
{
  const char *chosen = g_getenv ("REVIEWER_PAGE_READERS");
  gint64 megabytes = (gint64) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE) >> 20;
  gint64 count = chosen != NULL ? g_ascii_strtoll (chosen, NULL, 10) : 0;

  if (count <= 0)
    count = MIN (g_get_num_processors (), megabytes / MEGABYTES_EACH);
  return CLAMP (count, 1, MAX_THREADS);
}

static void
run_task (gpointer data, gpointer user_data)
{
  g_autofree Task *task = data;

  task->work (task->data);
}

void
rv_reader_threads_run (void (*work) (gpointer data), gpointer data, gboolean is_urgent)
{
  Task *task = g_memdup2 (&(Task){ work, data }, sizeof (Task));

  G_LOCK (pool);
  if (pool == NULL)
    pool = g_thread_pool_new (run_task, NULL, 1, FALSE, NULL);
  g_thread_pool_set_max_threads (pool, (int) rv_reader_threads_count (), NULL);
  g_thread_pool_push (pool, task, NULL);
  if (is_urgent)
    g_thread_pool_move_to_front (pool, task);
  G_UNLOCK (pool);
}
