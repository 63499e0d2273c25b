/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workspace/rv-workspace-private.h"

#include "core/rv-error.h"
#include "core/rv-text.h"
#include "exchange/rv-demo.h"
#include "store/rv-trial.h"
#include "ui/rv-worker.h"
#include "ui/workspace/rv-opening.h"
#include "workflow/rv-scheduler.h"

#define POLL_MILLISECONDS 500

struct _RvWorkspace
{
  GObject parent_instance;

  char *dir;
  gboolean is_demo;
  gboolean awaits_demo_scan;
  RvWorker *worker;
  RvReviewCache *reviews; /* only the worker's thread uses it */
  RvScheduler *scheduler; /* NULL until the project is open */
  RvEditor *editor;
  RvLookups *lookups;
  RvLiveTurn *live_turn;
  guint poll;
  gboolean is_closed;

  char *error;
  char *demo_model;
  char *trial;
  char *last_trouble;

  GPtrArray *recent;
  GArray *counts;
  gint64 stamp;
  gint64 selected;
  RvSnapshot *snapshot;

  guint n_writes; /* the writes that are under way */
  gboolean is_polling;
  gboolean polls_again;
};

enum
{
  OPENED,
  LISTED,
  CHANGED,
  REFUSED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RvWorkspace, rv_workspace, G_TYPE_OBJECT)

static void poll_project (RvWorkspace *self);

/* Takes @data. */
static void
run (RvWorkspace *self, RvWorkFunc work, gpointer data, GDestroyNotify free_data,
     GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, NULL);

  g_task_set_task_data (task, data, free_data);
  if (self->is_closed)
    g_task_return_boolean (task, FALSE);
  else
    rv_worker_run (self->worker, task, work);
}

static RvRefresh *
refresh_new (RvWorkspace *self, gint64 id)
{
  RvSnapshot *preloaded = rv_lookups_get_preloaded (self->lookups, id);

  return rv_refresh_new (id, preloaded != NULL ? preloaded : self->snapshot, self->stamp);
}

/* A background error is reported only once, or every poll would repeat it. */
static void
report_background_error (RvWorkspace *self, const char *message)
{
  if (g_strcmp0 (self->last_trouble, message) == 0)
    return;

  rv_text_replace (&self->last_trouble, message);
  g_signal_emit (self, signals[REFUSED], 0, message);
}

/* The scheduler does not run in an evaluation's project, so that looking at its cases does not
 * start its model. */
static void
wake_scheduler (RvWorkspace *self)
{
  if (self->trial == NULL || g_str_equal (self->trial, RV_TRIAL_PLAYGROUND))
    rv_scheduler_wake (self->scheduler);
}

static gboolean
has_work_due (GArray *counts)
{
  for (guint i = 0; i < counts->len; i++)
    {
      RvState state = g_array_index (counts, RvQueueCount, i).state;

      if (state == RV_STATE_RUNNING || state == RV_STATE_WAITING_FOR_AGENT)
        return TRUE;
    }
  return FALSE;
}

static gboolean
import_demo_scan (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  return rv_demo_add_scan (project, error);
}

static void
on_demo_scan_added (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error) && !RV_WORKSPACE (source)->is_closed)
    report_background_error (RV_WORKSPACE (source), error->message);
}

static void
add_demo_scan (RvWorkspace *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_demo_scan_added, NULL);

  self->awaits_demo_scan = FALSE;
  rv_worker_run_alone (self->dir, task, import_demo_scan);
}

static void
take_lists (RvWorkspace *self, RvRefresh *refresh)
{
  if (refresh->recent != NULL && self->scheduler != NULL)
    {
      g_clear_pointer (&self->recent, g_ptr_array_unref);
      self->recent = g_steal_pointer (&refresh->recent);
      g_clear_pointer (&self->counts, g_array_unref);
      self->counts = g_steal_pointer (&refresh->counts);
      if (has_work_due (self->counts))
        wake_scheduler (self);
      else if (self->awaits_demo_scan)
        add_demo_scan (self);
      g_signal_emit (self, signals[LISTED], 0);
    }

  if (refresh->id == self->selected)
    self->stamp = refresh->stamp;
}

/* Takes @snapshot, which may be NULL. */
static void
set_snapshot (RvWorkspace *self, RvSnapshot *snapshot)
{
  g_clear_pointer (&self->snapshot, rv_snapshot_unref);
  self->snapshot = snapshot;
  g_signal_emit (self, signals[CHANGED], 0);

  /* The model may have begun its next turn while the snapshot with its last one was being read. */
  rv_live_turn_follow (self->live_turn,
                       self->snapshot != NULL ? self->snapshot->transaction->id : 0);
}

static gboolean
is_of_selected (RvWorkspace *self, const RvRefresh *refresh)
{
  return refresh->id == self->selected && refresh->snapshot != NULL;
}

static gboolean
is_news (RvWorkspace *self, const RvRefresh *refresh)
{
  return is_of_selected (self, refresh) &&
         (self->snapshot == NULL ||
          !g_str_equal (self->snapshot->checksum, refresh->snapshot->checksum));
}

/* A snapshot is not shown while a write is under way, because it would have the value that the user
 * has just replaced. */
static void
take_refresh (RvWorkspace *self, RvRefresh *refresh)
{
  take_lists (self, refresh);
  if (self->n_writes == 0 && is_news (self, refresh))
    set_snapshot (self, g_steal_pointer (&refresh->snapshot));
}

/* Returns whether @error says that the transaction was deleted. It is then no longer selected. */
static gboolean
forget_deleted (RvWorkspace *self, const RvRefresh *refresh, const GError *error)
{
  if (!g_error_matches (error, RV_ERROR, RV_ERROR_NOT_FOUND))
    return FALSE;

  if (refresh->id == self->selected)
    rv_workspace_select (self, 0);
  return TRUE;
}

static void
on_polled (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvWorkspace *self = RV_WORKSPACE (source);
  RvRefresh *refresh = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  self->is_polling = FALSE;
  g_task_propagate_boolean (G_TASK (result), &error);
  if (self->is_closed)
    return;

  if (error != NULL && !forget_deleted (self, refresh, error))
    report_background_error (self, error->message);
  take_refresh (self, refresh);
  if (self->polls_again)
    poll_project (self);
}

static void
poll_project (RvWorkspace *self)
{
  self->polls_again = self->is_polling;
  if (self->is_polling)
    return;

  self->is_polling = TRUE;
  run (self, rv_refresh_read_if_changed, refresh_new (self, self->selected),
       (GDestroyNotify) rv_refresh_free, on_polled);
}

static gboolean
on_poll_due (gpointer user_data)
{
  poll_project (user_data);
  return G_SOURCE_CONTINUE;
}

static void
on_selection_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvWorkspace *self = RV_WORKSPACE (source);
  RvRefresh *refresh = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (self->is_closed)
    return;

  if (error != NULL && !forget_deleted (self, refresh, error))
    g_signal_emit (self, signals[REFUSED], 0, error->message);
  if (is_news (self, refresh))
    set_snapshot (self, g_steal_pointer (&refresh->snapshot));
}

static void
on_moved (RvWorkspace *self, gint64 id)
{
  rv_live_turn_end (self->live_turn, id);
  poll_project (self);
}

static void
start_scheduler (RvWorkspace *self)
{
  self->scheduler = rv_scheduler_new (self->dir);
  g_signal_connect_swapped (self->scheduler, "changed", G_CALLBACK (on_moved), self);
  g_signal_connect_swapped (self->scheduler, "writing", G_CALLBACK (rv_live_turn_write),
                            self->live_turn);
  g_signal_connect_swapped (self->scheduler, "failed", G_CALLBACK (report_background_error), self);
  self->poll = g_timeout_add (POLL_MILLISECONDS, on_poll_due, self);

  /* The scheduler keeps the workspace alive, so that whoever waits for the workspace to be
   * finalized also waits for the scheduler's tasks. */
  g_object_set_data_full (G_OBJECT (self->scheduler), "workspace", g_object_ref (self),
                          g_object_unref);
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvWorkspace *self = RV_WORKSPACE (source);
  const RvOpening *opening = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (self->is_closed)
    return;

  if (error != NULL && self->scheduler != NULL)
    {
      report_background_error (self, error->message);
    }
  else
    {
      rv_text_replace (&self->error, error != NULL ? error->message : NULL);
      rv_text_replace (&self->demo_model, opening->demo_model);
      rv_text_replace (&self->trial, opening->trial);
      if (error == NULL && self->scheduler == NULL)
        start_scheduler (self);
      if (error == NULL)
        wake_scheduler (self);
      g_signal_emit (self, signals[OPENED], 0);
    }
  take_refresh (self, opening->refresh);
}

/* Takes @refresh. */
static void
run_request (RvWorkspace *self, GTask *task, RvRequestFunc func, RvRefresh *refresh,
             GAsyncReadyCallback callback)
{
  run (self, rv_request_run, rv_request_new (task, func, self->reviews, refresh), rv_request_free,
       callback);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  rv_request_finish (result, RV_WORKSPACE (source)->is_closed, NULL);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvWorkspace *self = RV_WORKSPACE (source);
  const RvRequest *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  self->n_writes--;
  rv_request_finish (result, self->is_closed, &error);
  if (self->is_closed)
    return;

  if (error != NULL)
    g_signal_emit (self, signals[REFUSED], 0, error->message);
  take_lists (self, request->refresh);
  if (self->n_writes == 0 && is_of_selected (self, request->refresh))
    set_snapshot (self, g_steal_pointer (&request->refresh->snapshot));
}

static void
on_written_aside (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvWorkspace *self = RV_WORKSPACE (source);
  const RvRequest *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  rv_request_finish (result, self->is_closed, &error);
  if (self->is_closed)
    return;

  if (error != NULL && !forget_deleted (self, request->refresh, error))
    g_signal_emit (self, signals[REFUSED], 0, error->message);
  take_refresh (self, request->refresh);
}

static void
rv_workspace_finalize (GObject *object)
{
  RvWorkspace *self = RV_WORKSPACE (object);

  g_object_unref (self->editor);
  g_object_unref (self->lookups);
  g_object_unref (self->live_turn);
  rv_review_cache_free (self->reviews);
  g_object_unref (self->worker);
  g_free (self->dir);
  g_free (self->error);
  g_free (self->demo_model);
  g_free (self->trial);
  g_free (self->last_trouble);
  g_clear_pointer (&self->recent, g_ptr_array_unref);
  g_clear_pointer (&self->counts, g_array_unref);
  g_clear_pointer (&self->snapshot, rv_snapshot_unref);

  G_OBJECT_CLASS (rv_workspace_parent_class)->finalize (object);
}

static void
rv_workspace_class_init (RvWorkspaceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_workspace_finalize;

  signals[OPENED] = g_signal_new ("opened", RV_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  signals[LISTED] = g_signal_new ("listed", RV_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  signals[CHANGED] = g_signal_new ("changed", RV_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[REFUSED] = g_signal_new ("refused", RV_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
rv_workspace_init (RvWorkspace *self)
{
  self->reviews = rv_review_cache_new ();
  self->editor = rv_editor_new (self);
  self->lookups = rv_lookups_new (self);
  self->live_turn = rv_live_turn_new ();
}

RvWorkspace *
rv_workspace_new (const char *dir, gboolean is_demo)
{
  RvWorkspace *self;

  g_return_val_if_fail (dir != NULL, NULL);

  self = g_object_new (RV_TYPE_WORKSPACE, NULL);
  self->dir = g_strdup (dir);
  self->is_demo = is_demo;
  self->awaits_demo_scan = is_demo;
  self->worker = rv_worker_new (dir, RV_PROJECT_CREATE);
  return self;
}

void
rv_workspace_open (RvWorkspace *self)
{
  g_return_if_fail (RV_IS_WORKSPACE (self));

  run (self, rv_opening_run, rv_opening_new (self->is_demo, refresh_new (self, self->selected)),
       rv_opening_free, on_opened);
}

void
rv_workspace_close (RvWorkspace *self)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (RV_IS_WORKSPACE (self));

  rv_editor_close (self->editor);
  rv_lookups_close (self->lookups);
  rv_live_turn_follow (self->live_turn, 0);
  self->is_closed = TRUE;
  g_clear_handle_id (&self->poll, g_source_remove);

  task = g_task_new (self, NULL, NULL, NULL);
  g_task_set_task_data (task, self->reviews, NULL);
  rv_worker_close (self->worker, task, (GDestroyNotify) rv_review_cache_clear);

  if (self->scheduler != NULL)
    rv_scheduler_stop (self->scheduler);
  g_clear_object (&self->scheduler);
}

void
rv_workspace_select (RvWorkspace *self, gint64 id)
{
  g_return_if_fail (RV_IS_WORKSPACE (self));

  if (self->selected == id)
    return;

  self->selected = id;
  rv_lookups_cancel_suggestion (self->lookups);
  if (id == 0)
    set_snapshot (self, NULL);
  else
    run (self, rv_refresh_read_snapshot, refresh_new (self, id), (GDestroyNotify) rv_refresh_free,
         on_selection_read);
}

void
rv_workspace_wake (RvWorkspace *self)
{
  g_return_if_fail (RV_IS_WORKSPACE (self));

  if (self->scheduler != NULL)
    poll_project (self);
}

void
rv_workspace_read (RvWorkspace *self, GTask *task, RvRequestFunc func)
{
  run_request (self, task, func, NULL, on_read);
}

void
rv_workspace_write (RvWorkspace *self, gint64 id, GTask *task, RvRequestFunc func)
{
  self->n_writes++;
  run_request (self, task, func, refresh_new (self, id), on_written);
}

void
rv_workspace_write_aside (RvWorkspace *self, GTask *task, RvRequestFunc func)
{
  run_request (self, task, func, refresh_new (self, self->selected), on_written_aside);
}

gboolean
rv_workspace_is_writing (RvWorkspace *self)
{
  return self->n_writes > 0;
}

const char *
rv_workspace_get_dir (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), NULL);

  return self->dir;
}

gboolean
rv_workspace_is_demo (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), FALSE);

  return self->is_demo;
}

gboolean
rv_workspace_is_open (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), FALSE);

  return self->counts != NULL;
}

gboolean
rv_workspace_has_transactions (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), FALSE);

  return self->counts != NULL && self->counts->len > 0;
}

const char *
rv_workspace_get_error (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), NULL);

  return self->error;
}

const char *
rv_workspace_get_demo_model (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), NULL);

  return self->demo_model;
}

const char *
rv_workspace_get_trial (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), NULL);

  return self->trial;
}

GPtrArray *
rv_workspace_get_recent (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), NULL);

  return self->recent;
}

GArray *
rv_workspace_get_counts (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), NULL);

  return self->counts;
}

RvSnapshot *
rv_workspace_get_snapshot (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), NULL);

  return self->snapshot;
}

gint64
rv_workspace_get_selected (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), 0);

  return self->selected;
}

RvEditor *
rv_workspace_get_editor (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), NULL);

  return self->editor;
}

RvLookups *
rv_workspace_get_lookups (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), NULL);

  return self->lookups;
}

RvLiveTurn *
rv_workspace_get_live_turn (RvWorkspace *self)
{
  g_return_val_if_fail (RV_IS_WORKSPACE (self), NULL);

  return self->live_turn;
}
