/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/rv-local-jobs.h"

#include "llm/rv-hub.h"
#include "llm/rv-local.h"
#include "llm/rv-own-server.h"

typedef struct
{
  RvLocalJob job;
  RvLocalJobDone done;
} Work;

static void
work_free (gpointer data)
{
  RvLocalJob *job = data;

  g_free (job->path);
  rv_model_free (job->model);
  g_clear_pointer (&job->running, g_ptr_array_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static void
on_progress (goffset done, goffset total, gpointer data)
{
  RvLocalJob *job = data;

  g_atomic_int_set (&job->kilobytes, (int) MIN (total / 1000, G_MAXINT));
  g_atomic_int_set (&job->kilobytes_done, (int) MIN (done / 1000, G_MAXINT));
}

static void
measure (RvLocalJob *job, GCancellable *cancellable)
{
  g_autofree char *program = rv_own_server_find_program (job->download->gguf != NULL, &job->error);

  if (program != NULL)
    job->size = rv_hub_measure (job->download, cancellable, &job->error);
}

static void
set_up (RvLocalJob *job, GCancellable *cancellable)
{
  g_autoptr (RvModel) model = g_steal_pointer (&job->model);

  if (job->download != NULL)
    job->path = rv_hub_fetch (job->download, on_progress, job, cancellable, &job->error);
  on_progress (0, 0, job);

  if (job->path != NULL)
    model = rv_local_open_file (job->path, &job->error);
  if (model != NULL)
    job->model = rv_local_set_up (model, NULL, NULL, cancellable, &job->error);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  RvLocalJob *job = data;

  if (job->kind == RV_LOCAL_JOB_LIST_RUNNING)
    job->running = rv_local_list_running (cancellable);
  else if (job->kind == RV_LOCAL_JOB_MEASURE)
    measure (job, cancellable);
  else
    set_up (job, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer user_data)
{
  const Work *work = g_task_get_task_data (G_TASK (result));

  if (g_task_propagate_boolean (G_TASK (result), NULL))
    work->done (&work->job, user_data);
}

const RvLocalJob *
rv_local_job_run (RvLocalJob request, GCancellable *cancellable, RvLocalJobDone done,
                  gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, on_done, user_data);
  Work *work = g_memdup2 (&(Work){ request, done }, sizeof *work);

  g_task_set_task_data (task, work, work_free);
  g_task_run_in_thread (task, run_in_thread);
  return &work->job;
}
