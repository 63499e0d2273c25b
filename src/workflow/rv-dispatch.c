/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* Hands the transactions that wait for an agent to threads, as many at once as each model allows.
 */

#include "workflow/rv-workflow.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include "llm/rv-models.h"
#include "store/rv-claims.h"
#include "store/rv-transactions.h"
#include "workflow/rv-reassignment.h"
#include "workflow/rv-step-runner.h"

#define LOOK_AGAIN (G_USEC_PER_SEC / 2)
#define NO_MODEL_SLOT (-1)
#define ANY_MODEL_SLOT (-2)

/* The transactions that wait for one model, or for none. */
typedef struct
{
  char *model; /* NULL for runners without one, and for a model that cannot be found */
  int max_runs;
  int n_running;
  GQueue waiting;  /* of Job */
  GError *absence; /* a model that is away is tried once in a pass */
} Line;

typedef struct
{
  RvProject *project;
  const RvObserver *observer;
  GCancellable *cancellable;
  GMutex observer_lock;
  GHashTable *lines; /* by the model that steps ask for */
  GHashTable *seen;  /* the ids of this pass */
  GPtrArray *idle;   /* connections for the threads */
  GAsyncQueue *done;
  int n_open;
  int n_moved;
  GError *error;
} Pass;

typedef struct
{
  Pass *pass;
  Line *line;
  gint64 id;
  int model_slot;
  RvProject *project;
  GThread *thread;
  GError *absence;
  GError *error;
  int moved;
} Job;

static void
line_free (gpointer data)
{
  Line *self = data;

  g_queue_clear_full (&self->waiting, g_free);
  g_clear_error (&self->absence);
  g_free (self->model);
  g_free (self);
}

static Line *
find_line (Pass *pass, const RvStep *step)
{
  gboolean has_model = rv_step_is (step, "runner", "built_in");
  const char *name = rv_step_get_string (step, "model");
  g_autofree char *key = has_model ? g_strconcat ("model ", name, NULL) : g_strdup ("none");
  Line *line = g_hash_table_lookup (pass->lines, key);
  g_autoptr (RvModel) model = NULL;

  if (line != NULL)
    return line;

  model = has_model ? rv_models_find (name, NULL) : NULL;
  line = g_new0 (Line, 1);
  line->model = model != NULL ? g_strdup (model->name) : NULL;
  line->max_runs = model != NULL ? (int) model->max_runs : 1;
  g_hash_table_insert (pass->lines, g_steal_pointer (&key), line);
  return line;
}

static GArray *
find_paused (RvProject *project, GError **error)
{
  return rv_transactions_find (project, RV_STATE_PAUSED, error);
}

static void
line_up (Pass *pass, GArray *(*find) (RvProject *project, GError **error))
{
  g_autoptr (GArray) ids = pass->error == NULL ? find (pass->project, &pass->error) : NULL;

  for (guint i = 0; ids != NULL && i < ids->len && pass->error == NULL; i++)
    {
      Job job = { pass, .id = g_array_index (ids, gint64, i) };
      g_autoptr (RvTransaction) transaction = NULL;

      if (!g_hash_table_add (pass->seen, g_memdup2 (&job.id, sizeof job.id)))
        continue;

      transaction = rv_transactions_load (pass->project, job.id, &pass->error);
      if (transaction == NULL && rv_transactions_excuse_deleted (&pass->error))
        continue;
      if (transaction == NULL)
        return;
      job.line = find_line (pass, transaction->step);
      g_queue_push_tail (&job.line->waiting, g_memdup2 (&job, sizeof job));
      pass->n_open++;
    }
}

/* A model has a number of slots for runs, shared by all processes. Each slot is a lock on one byte
 * of a file. Returns a descriptor that has such a lock. If the file cannot be opened, each process
 * counts only its own runs. */
static int
take_model_slot (const Line *line)
{
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, line->model, -1);
  g_autofree char *folder = g_build_filename (g_get_user_config_dir (), "reviewer", "seats", NULL);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  int fd;

  g_mkdir_with_parents (folder, 0700);
  fd = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (fd < 0)
    return ANY_MODEL_SLOT;

  for (int model_slot = 0; model_slot < line->max_runs; model_slot++)
    if (fcntl (fd, F_OFD_SETLK,
               &(struct flock){ .l_type = F_WRLCK, .l_start = model_slot, .l_len = 1 }) == 0 ||
        (errno != EAGAIN && errno != EACCES))
      return fd;

  g_close (fd, NULL);
  return NO_MODEL_SLOT;
}

static void
relay_change (gint64 id, gpointer user_data)
{
  Pass *pass = user_data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&pass->observer_lock);

  rv_observer_changed (pass->observer, id);
}

static void
relay_writing (gint64 id, const char *text, const char *reasoning, gpointer user_data)
{
  Pass *pass = user_data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&pass->observer_lock);

  if (pass->observer != NULL && pass->observer->writing != NULL)
    pass->observer->writing (id, text, reasoning, pass->observer->user_data);
}

static void
relay_asking (gint64 id, gpointer user_data)
{
  Pass *pass = user_data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&pass->observer_lock);

  rv_observer_asking (pass->observer, id);
}

static gpointer
attend (gpointer data)
{
  Job *job = data;
  RvObserver relay = { relay_change, relay_writing, job->pass, relay_asking };

  job->moved = rv_step_runner_run (job->project, job->id, &job->absence, &relay,
                                   job->pass->cancellable, &job->error);
  g_async_queue_push (job->pass->done, job);
  return NULL;
}

static void
close_job (Job *job)
{
  if (job->model_slot >= 0)
    g_close (job->model_slot, NULL);
  rv_project_drop_lease (job->pass->project, job->id);
  job->pass->n_open--;
  g_clear_error (&job->absence);
  g_clear_error (&job->error);
  g_free (job);
}

static void
start (Pass *pass, Job *job)
{
  job->project = pass->idle->len > 0 ? g_ptr_array_steal_index (pass->idle, pass->idle->len - 1)
                                     : rv_project_open_again (pass->project, &pass->error);
  if (job->project == NULL)
    {
      close_job (job);
      return;
    }

  job->absence = job->line->absence != NULL ? g_error_copy (job->line->absence) : NULL;
  job->line->n_running++;
  job->thread = g_thread_new ("agent", attend, job);
}

/* A transaction that another process is working on is passed over, without waiting for a model
 * slot. */
static void
serve (gpointer key, gpointer value, gpointer user_data)
{
  Pass *pass = user_data;
  Line *line = value;

  while (line->waiting.length > 0 && line->n_running < line->max_runs && pass->error == NULL)
    {
      Job *job = g_queue_peek_head (&line->waiting);
      gboolean is_free = rv_project_take_lease (pass->project, job->id);

      job->model_slot = is_free && line->model != NULL && line->absence == NULL
                            ? take_model_slot (line)
                            : ANY_MODEL_SLOT;
      if (job->model_slot == NO_MODEL_SLOT)
        {
          rv_project_drop_lease (pass->project, job->id);
          return;
        }

      g_queue_pop_head (&line->waiting);
      if (is_free)
        start (pass, job);
      else
        close_job (job);
    }
}

static void
finish (Pass *pass, Job *job)
{
  g_thread_join (job->thread);
  g_ptr_array_add (pass->idle, job->project);
  job->line->n_running--;
  pass->n_moved += job->moved > 0;

  if (job->line->absence == NULL)
    job->line->absence = g_steal_pointer (&job->absence);
  if (pass->error == NULL)
    pass->error = g_steal_pointer (&job->error);
  close_job (job);
}

static gboolean
is_running (gpointer key, gpointer value, gpointer user_data)
{
  return ((Line *) value)->n_running > 0;
}

int
rv_workflow_review_all (RvProject *project, const RvObserver *observer, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (GHashTable) lines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, line_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (GPtrArray) idle = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_project_close);
  g_autoptr (GAsyncQueue) done = g_async_queue_new ();
  Pass pass = { project,      observer,     cancellable, .lines = lines,
                .seen = seen, .idle = idle, .done = done };
  gint64 looked = 0;

  g_mutex_init (&pass.observer_lock);
  line_up (&pass, find_paused);
  line_up (&pass, rv_reassignment_find_due);

  for (;;)
    {
      gboolean goes_on = pass.error == NULL && !g_cancellable_is_cancelled (cancellable);
      Job *job;

      if (goes_on && g_get_monotonic_time () - looked >= LOOK_AGAIN)
        {
          line_up (&pass, rv_claims_find_due);
          looked = g_get_monotonic_time ();
        }
      if (goes_on)
        g_hash_table_foreach (lines, serve, &pass);
      if (goes_on ? pass.n_open == 0 : g_hash_table_find (lines, is_running, NULL) == NULL)
        break;

      job = g_async_queue_timeout_pop (done, LOOK_AGAIN / 4);
      if (job != NULL)
        finish (&pass, job);
    }

  g_mutex_clear (&pass.observer_lock);
  if (pass.error == NULL)
    return pass.n_moved;

  g_propagate_error (error, pass.error);
  return -1;
}
