/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-worker.h"

struct _RvWorker
{
  GObject parent_instance;

  char *project_dir;
  RvProjectMode mode;
  GThreadPool *pool;
  RvProject *project; /* only the thread uses it */
};

typedef struct
{
  RvWorker *worker;
  GTask *task;
  RvWorkFunc work;
  GDestroyNotify clear;
  gboolean closes;

  gboolean has_succeeded;
  GError *error;
} Order;

G_DEFINE_FINAL_TYPE (RvWorker, rv_worker, G_TYPE_OBJECT)

static gboolean
return_task (gpointer data)
{
  g_autofree Order *order = data;

  if (order->error != NULL)
    g_task_return_error (order->task, order->error);
  else
    g_task_return_boolean (order->task, order->has_succeeded);

  g_object_unref (order->worker);
  g_object_unref (order->task);
  return G_SOURCE_REMOVE;
}

static gboolean
open_project (RvWorker *self, GError **error)
{
  if (self->project == NULL && self->project_dir != NULL)
    self->project = rv_project_open (self->project_dir, self->mode, error);
  return self->project != NULL || self->project_dir == NULL;
}

static void
carry_out (gpointer data, gpointer user_data)
{
  Order *order = data;
  RvWorker *self = order->worker;
  gpointer task_data = g_task_get_task_data (order->task);

  order->has_succeeded =
      order->work == NULL ||
      (open_project (self, &order->error) &&
       order->work (self->project, task_data, g_task_get_cancellable (order->task), &order->error));

  if (order->clear != NULL)
    order->clear (task_data);
  if (order->closes)
    g_clear_pointer (&self->project, rv_project_close);
  g_idle_add_full (G_PRIORITY_DEFAULT, return_task, order, NULL);
}

static void
push (RvWorker *self, GTask *task, Order order)
{
  order.worker = g_object_ref (self);
  order.task = g_object_ref (task);
  g_thread_pool_push (self->pool, g_memdup2 (&order, sizeof order), NULL);
}

static void
rv_worker_finalize (GObject *object)
{
  RvWorker *self = RV_WORKER (object);

  g_thread_pool_free (self->pool, FALSE, FALSE);
  g_clear_pointer (&self->project, rv_project_close);
  g_free (self->project_dir);

  G_OBJECT_CLASS (rv_worker_parent_class)->finalize (object);
}

static void
rv_worker_class_init (RvWorkerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_worker_finalize;
}

static void
rv_worker_init (RvWorker *self)
{
  self->pool = g_thread_pool_new (carry_out, NULL, 1, TRUE, NULL);
}

RvWorker *
rv_worker_new (const char *project_dir, RvProjectMode mode)
{
  RvWorker *self = g_object_new (RV_TYPE_WORKER, NULL);

  self->project_dir = g_strdup (project_dir);
  self->mode = mode;
  return self;
}

void
rv_worker_run (RvWorker *self, GTask *task, RvWorkFunc work)
{
  g_return_if_fail (RV_IS_WORKER (self));
  g_return_if_fail (G_IS_TASK (task) && work != NULL);

  push (self, task, (Order){ .work = work });
}

void
rv_worker_close (RvWorker *self, GTask *task, GDestroyNotify clear)
{
  g_return_if_fail (RV_IS_WORKER (self));
  g_return_if_fail (G_IS_TASK (task));

  push (self, task, (Order){ .clear = clear, .closes = TRUE });
}

void
rv_worker_run_alone (const char *project_dir, GTask *task, RvWorkFunc work)
{
  g_autoptr (RvWorker) worker = NULL;

  g_return_if_fail (G_IS_TASK (task) && work != NULL);

  worker = rv_worker_new (project_dir, RV_PROJECT_EXISTING);
  push (worker, task, (Order){ .work = work, .closes = TRUE });
}
