/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-worker.h"

/* Two that were just decided, the selected one, and the next. */
#define MAX_REVIEWS 4

struct _RvWorker
{
  char *project_dir;
  GThreadPool *pool;
  RvProject *project;
  GQueue reviews; /* the last used first */
};

typedef struct
{
  RvWorkFunc work;
  GSourceFunc done;
  gpointer job;
} Order;

static void
carry_out (gpointer data, gpointer user_data)
{
  g_autofree Order *order = data;

  order->work (user_data, order->job);
  g_idle_add_full (G_PRIORITY_DEFAULT, order->done, order->job, NULL);
}

RvWorker *
rv_worker_new (const char *project_dir)
{
  RvWorker *self = g_new0 (RvWorker, 1);

  self->project_dir = g_strdup (project_dir);
  self->pool = g_thread_pool_new (carry_out, self, 1, TRUE, NULL);
  return self;
}

void
rv_worker_free (RvWorker *self)
{
  g_thread_pool_free (self->pool, FALSE, TRUE);
  rv_worker_close_project (self);
  g_free (self->project_dir);
  g_free (self);
}

void
rv_worker_push (RvWorker *self, RvWorkFunc work, GSourceFunc done, gpointer job)
{
  Order order = { work, done, job };

  g_thread_pool_push (self->pool, g_memdup2 (&order, sizeof order), NULL);
}

RvProject *
rv_worker_get_project (RvWorker *self, GError **error)
{
  if (self->project == NULL)
    self->project = rv_project_open (self->project_dir, RV_PROJECT_CREATE, error);
  return self->project;
}

RvReview *
rv_worker_get_kept_review (RvWorker *self, gint64 id, GError **error)
{
  RvReview *review = NULL;

  for (const GList *l = self->reviews.head; l != NULL && review == NULL; l = l->next)
    if (rv_review_get_transaction (l->data)->id == id)
      review = l->data;

  if (review != NULL)
    g_queue_remove (&self->reviews, review);
  else if (rv_worker_get_project (self, error) != NULL)
    review = rv_review_open (self->project, id, error);
  if (review == NULL)
    return NULL;

  g_queue_push_head (&self->reviews, review);
  if (self->reviews.length > MAX_REVIEWS)
    rv_review_free (g_queue_pop_tail (&self->reviews));
  return review;
}

RvReview *
rv_worker_get_review (RvWorker *self, gint64 id, GError **error)
{
  RvReview *review = rv_worker_get_kept_review (self, id, error);

  return review != NULL && rv_review_reload (review, error) ? review : NULL;
}

void
rv_worker_close_project (RvWorker *self)
{
  g_queue_clear_full (&self->reviews, (GDestroyNotify) rv_review_free);
  g_clear_pointer (&self->project, rv_project_close);
}
