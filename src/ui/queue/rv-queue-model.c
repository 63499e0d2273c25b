/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/queue/rv-queue-model.h"

#include "ui/rv-worker.h"

struct _RvQueueModel
{
  GObject parent_instance;

  RvWorkspace *workspace;
  RvWorker *worker;
  RvQueueQuery *question;
  RvQueueQuery *answer;
  guint n_items;

  RvQueueQuery *running; /* the query that the worker is running, or NULL */
  gboolean is_obsolete;
  gboolean is_due;
  gboolean has_failed;
  gboolean closed;
  guint idle;
};

enum
{
  UPDATED,
  FAILED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void rv_queue_model_model_init (GListModelInterface *iface);
static void refresh (RvQueueModel *self);

G_DEFINE_FINAL_TYPE_WITH_CODE (RvQueueModel, rv_queue_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, rv_queue_model_model_init))

static gboolean
read_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  return rv_queue_query_read (data, project, error);
}

/* Items are added and removed only at the end of the list, so that the focus and the scroll
 * position stay. */
static void
take_answer (RvQueueModel *self, RvQueueQuery *query)
{
  guint before = self->n_items;
  guint kept = MIN (before, query->counts[query->group]);

  rv_queue_query_free (self->answer);
  self->answer = query;
  self->question->group = query->group;
  self->question->wants_ids = FALSE;
  self->has_failed = FALSE;
  g_hash_table_remove_all (self->question->pages);

  self->n_items = query->counts[query->group];
  if (self->n_items != before)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, self->n_items - kept);
  g_signal_emit (self, signals[UPDATED], 0);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvQueueModel *self = RV_QUEUE_MODEL (source);
  RvQueueQuery *query = g_steal_pointer (&self->running);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (error != NULL && !self->closed && !self->has_failed)
    g_signal_emit (self, signals[FAILED], 0, error->message);
  self->has_failed |= error != NULL;

  if (self->closed || self->is_obsolete || error != NULL)
    rv_queue_query_free (query);
  else
    take_answer (self, query);

  if (self->is_due)
    refresh (self);
}

static gboolean
start_query (gpointer data)
{
  RvQueueModel *self = data;
  g_autoptr (GTask) task = g_task_new (self, NULL, on_read, NULL);
  GHashTableIter iter;
  gpointer page;

  self->idle = 0;
  self->is_due = self->is_obsolete = FALSE;
  self->running = rv_queue_query_ask_again (self->question);
  self->running->wants_ids = self->question->wants_ids;
  g_hash_table_iter_init (&iter, self->question->pages);
  while (g_hash_table_iter_next (&iter, &page, NULL))
    g_hash_table_insert (self->running->pages, page, NULL);

  g_task_set_task_data (task, self->running, NULL);
  rv_worker_run (self->worker, task, read_in_thread);
  return G_SOURCE_REMOVE;
}

/* The workspace creates the project if need be, so nothing is read before the workspace is open. */
static void
refresh (RvQueueModel *self)
{
  self->is_due = TRUE;
  if (self->idle == 0 && self->running == NULL && !self->closed &&
      rv_workspace_is_open (self->workspace))
    self->idle = g_idle_add_full (G_PRIORITY_DEFAULT, start_query, self, NULL);
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return RV_QUEUE_MODEL (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < RV_QUEUE_MODEL (model)->n_items ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
rv_queue_model_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
rv_queue_model_finalize (GObject *object)
{
  RvQueueModel *self = RV_QUEUE_MODEL (object);

  g_object_unref (self->worker);
  rv_queue_query_free (self->question);
  rv_queue_query_free (self->answer);
  g_object_unref (self->workspace);

  G_OBJECT_CLASS (rv_queue_model_parent_class)->finalize (object);
}

static void
rv_queue_model_class_init (RvQueueModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_queue_model_finalize;

  signals[UPDATED] = g_signal_new ("updated", RV_TYPE_QUEUE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[FAILED] = g_signal_new ("failed", RV_TYPE_QUEUE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
rv_queue_model_init (RvQueueModel *self)
{
  self->question = rv_queue_query_new ();
  self->answer = rv_queue_query_new ();
}

RvQueueModel *
rv_queue_model_new (RvWorkspace *workspace)
{
  RvQueueModel *self = g_object_new (RV_TYPE_QUEUE_MODEL, NULL);

  self->workspace = g_object_ref (workspace);
  self->worker = rv_worker_new (rv_workspace_get_dir (workspace), RV_PROJECT_EXISTING);
  g_signal_connect_object (workspace, "listed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  return self;
}

void
rv_queue_model_close (RvQueueModel *self)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (RV_IS_QUEUE_MODEL (self));

  task = g_task_new (self, NULL, NULL, NULL);
  self->closed = TRUE;
  g_clear_handle_id (&self->idle, g_source_remove);
  rv_worker_close (self->worker, task, NULL);
}

const RvQueueQuery *
rv_queue_model_get_answer (RvQueueModel *self)
{
  g_return_val_if_fail (RV_IS_QUEUE_MODEL (self), NULL);

  return self->answer;
}

RvQueueQuery *
rv_queue_model_ask (RvQueueModel *self)
{
  g_return_val_if_fail (RV_IS_QUEUE_MODEL (self), NULL);

  self->is_obsolete = TRUE;
  refresh (self);
  return self->question;
}

const RvQueueEntry *
rv_queue_model_get_entry (RvQueueModel *self, guint position)
{
  g_return_val_if_fail (RV_IS_QUEUE_MODEL (self), NULL);

  if (position >= self->n_items)
    return NULL;

  rv_queue_query_want (self->question, position);
  if (!g_hash_table_contains (self->answer->pages,
                              GUINT_TO_POINTER (position / RV_QUEUE_QUERY_PAGE_SIZE)))
    refresh (self);
  return rv_queue_query_get_entry (self->answer, position);
}
