/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-workspace.h"

#include "core/rv-error.h"
#include "core/rv-text.h"
#include "store/rv-trial.h"
#include "ui/rv-job.h"
#include "workflow/rv-scheduler.h"

#define POLL_MILLISECONDS 500
#define WRITING_MILLISECONDS 50
#define PRELOAD_MILLISECONDS 100 /* in which the selected one is painted */
#define HOLD_MILLISECONDS 5000

struct _RvWorkspace
{
  GObject parent_instance;

  char *dir;
  gboolean is_demo;
  RvWorker *worker;
  RvScheduler *scheduler;
  guint poll;
  gboolean closed;

  char *error;
  char *demo_model;
  char *trial;
  char *trouble; /* the last that arose unasked, so that it is told once */
  GPtrArray *rows;
  GArray *counts;
  gint64 stamp;
  gint64 selected;
  RvSnapshot *snapshot;

  gint64 writer; /* the transaction whose turn a model is writing, and that turn so far */
  char *text;
  char *reasoning;
  guint writing_timeout;

  gint64 next; /* the transaction to preload, and its snapshot once it is read */
  RvSnapshot *next_snapshot;
  guint preload_timeout;

  gint64 held; /* the transaction whose decision can be taken back, or 0 */
  guint hold_timeout;
  gboolean edited_since;

  guint n_writes;  /* under way */
  gint64 deciding; /* the transaction whose decision is under way, or 0 */
  gboolean looking;
  gboolean look_again;
  int suggestion; /* the number of the latest request; the worker reads it too */
};

enum
{
  OPENED,
  LISTED,
  CHANGED,
  SUGGESTED,
  DECIDED,
  RELEASED,
  TAKEN_BACK,
  EDITING,
  EDITED,
  FOUND,
  PRELOADED,
  REFUSED,
  WRITING,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RvWorkspace, rv_workspace, G_TYPE_OBJECT)

static void look (RvWorkspace *self);
static void push (RvJob *job);

static RvJob *
job_new (RvWorkspace *self, RvJobKind kind, gint64 id, const char *text)
{
  RvSnapshot *known =
      id == self->next && self->next_snapshot != NULL ? self->next_snapshot : self->snapshot;
  RvJob *job = g_new0 (RvJob, 1);

  job->workspace = g_object_ref (self);
  job->kind = kind;
  job->id = id;
  job->text = g_strdup (text);
  job->is_demo = self->is_demo;
  job->latest_suggestion = &self->suggestion;
  job->stamp = self->stamp;
  job->earlier = known != NULL ? rv_snapshot_ref (known) : NULL;
  return job;
}

static void
tell_trouble (RvWorkspace *self, const char *message)
{
  if (g_strcmp0 (self->trouble, message) == 0)
    return;

  rv_text_replace (&self->trouble, message);
  g_signal_emit (self, signals[REFUSED], 0, message);
}

static void
tell_writing (RvWorkspace *self)
{
  if (self->snapshot != NULL && self->snapshot->transaction->id == self->writer)
    g_signal_emit (self, signals[WRITING], 0, self->text, self->reasoning);
}

static gboolean
on_writing_due (gpointer user_data)
{
  RV_WORKSPACE (user_data)->writing_timeout = 0;
  tell_writing (user_data);
  return G_SOURCE_REMOVE;
}

/* A fast model sends words faster than they can be laid out. */
static void
on_writing (RvWorkspace *self, gint64 id, const char *text, const char *reasoning)
{
  self->writer = id;
  rv_text_replace (&self->text, text);
  rv_text_replace (&self->reasoning, reasoning);
  if (text == NULL && reasoning == NULL)
    tell_writing (self);
  else if (self->writing_timeout == 0 && !self->closed)
    self->writing_timeout = g_timeout_add (WRITING_MILLISECONDS, on_writing_due, self);
}

static void
on_moved (RvWorkspace *self, gint64 id)
{
  if (id == self->writer)
    on_writing (self, id, NULL, NULL);
  look (self);
}

static gboolean
on_poll (gpointer user_data)
{
  look (user_data);
  return G_SOURCE_CONTINUE;
}

static void
start_scheduler (RvWorkspace *self)
{
  self->scheduler = rv_scheduler_new (self->dir);
  g_signal_connect_swapped (self->scheduler, "changed", G_CALLBACK (on_moved), self);
  g_signal_connect_swapped (self->scheduler, "writing", G_CALLBACK (on_writing), self);
  g_signal_connect_swapped (self->scheduler, "failed", G_CALLBACK (tell_trouble), self);
  self->poll = g_timeout_add (POLL_MILLISECONDS, on_poll, self);

  /* Whoever waits for the workspace to go also waits for the scheduler's tasks. */
  g_object_set_data_full (G_OBJECT (self->scheduler), "workspace", g_object_ref (self),
                          g_object_unref);
}

/* Looking at an evaluation's cases must not set its model to work. */
static void
wake_scheduler (RvWorkspace *self)
{
  if (self->trial == NULL || g_str_equal (self->trial, RV_TRIAL_PLAYGROUND))
    rv_scheduler_wake (self->scheduler);
}

static void
finish_opening (RvWorkspace *self, const RvJob *job)
{
  if (job->error != NULL && self->scheduler != NULL)
    {
      tell_trouble (self, job->error->message);
      return;
    }

  rv_text_replace (&self->error, job->error != NULL ? job->error->message : NULL);
  rv_text_replace (&self->demo_model, job->text);
  rv_text_replace (&self->trial, job->title);
  if (job->error == NULL && self->scheduler == NULL)
    start_scheduler (self);
  if (job->error == NULL)
    wake_scheduler (self);
  g_signal_emit (self, signals[OPENED], 0);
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

static void
take_rows (RvWorkspace *self, RvJob *job)
{
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  self->rows = g_steal_pointer (&job->rows);
  g_clear_pointer (&self->counts, g_array_unref);
  self->counts = g_steal_pointer (&job->counts);
  if (has_work_due (self->counts))
    wake_scheduler (self);
  g_signal_emit (self, signals[LISTED], 0);
}

/* While a write is under way, a snapshot would show the value that the user has just replaced. */
static void
take_snapshot (RvWorkspace *self, RvJob *job)
{
  if (job->id != self->selected)
    return;

  self->stamp = job->stamp;
  if (job->snapshot == NULL || (self->n_writes > 0 && job->kind != RV_JOB_SELECT) ||
      (job->kind < RV_JOB_CHANGE && self->snapshot != NULL &&
       g_str_equal (self->snapshot->checksum, job->snapshot->checksum)))
    return;

  g_clear_pointer (&self->snapshot, rv_snapshot_unref);
  self->snapshot = g_steal_pointer (&job->snapshot);
  g_signal_emit (self, signals[CHANGED], 0);

  /* The next turn may have begun while the last was being read. */
  tell_writing (self);
}

static void
release (RvWorkspace *self, gint64 id)
{
  RvJob *job;

  if (id == 0)
    return;

  job = job_new (self, RV_JOB_RELEASE, self->selected, NULL);
  job->held = id;
  push (job);
}

/* Returns the transaction that was held, which is still to be released or taken back. */
static gint64
end_hold (RvWorkspace *self)
{
  gint64 id = self->held;

  self->held = 0;
  g_clear_handle_id (&self->hold_timeout, g_source_remove);
  if (id != 0)
    g_signal_emit (self, signals[RELEASED], 0);
  return id;
}

static gboolean
on_hold_over (gpointer user_data)
{
  release (user_data, end_hold (user_data));
  return G_SOURCE_REMOVE;
}

/* The next transaction is asked for before the one held so far is moved on. */
static void
begin_hold (RvWorkspace *self, const RvJob *job)
{
  gint64 former = end_hold (self);

  self->held = job->id;
  self->edited_since = FALSE;
  self->hold_timeout = g_timeout_add (HOLD_MILLISECONDS, on_hold_over, self);
  g_signal_emit (self, signals[DECIDED], 0, job->id, job->text, job->title);
  release (self, former);
}

static void
finish_taking_back (RvWorkspace *self, const RvJob *job)
{
  if (job->id == self->held)
    end_hold (self);
  g_signal_emit (self, signals[TAKEN_BACK], 0, job->id);
}

static void
finish_preloading (RvWorkspace *self, RvJob *job)
{
  if (job->id != self->next || job->snapshot == NULL)
    return;

  g_clear_pointer (&self->next_snapshot, rv_snapshot_unref);
  self->next_snapshot = g_steal_pointer (&job->snapshot);
  g_signal_emit (self, signals[PRELOADED], 0, self->next_snapshot);
}

static void
forget_deleted (RvWorkspace *self, gint64 id)
{
  if (id == self->selected)
    rv_workspace_select (self, 0);
}

static void
report (RvWorkspace *self, RvJob *job)
{
  if (job->kind == RV_JOB_PRELOAD)
    {
      finish_preloading (self, job);
      return;
    }
  if (job->kind == RV_JOB_FIND)
    {
      if (job->matches != NULL && job->id == self->selected)
        g_signal_emit (self, signals[FOUND], 0, job->matches);
      return;
    }

  if (job->kind == RV_JOB_OPEN)
    finish_opening (self, job);
  else if (job->kind < RV_JOB_CHANGE && g_error_matches (job->error, RV_ERROR, RV_ERROR_NOT_FOUND))
    forget_deleted (self, job->id);
  else if (job->error != NULL && job->kind == RV_JOB_LOOK)
    tell_trouble (self, job->error->message);
  else if (job->error != NULL)
    g_signal_emit (self, signals[REFUSED], 0, job->error->message);
  else if (job->kind == RV_JOB_DECIDE)
    begin_hold (self, job);
  else if (job->kind == RV_JOB_TAKE_BACK)
    finish_taking_back (self, job);
  else if (job->logged != NULL && job->id == self->selected && self->n_writes == 0)
    g_signal_emit (self, signals[EDITED], 0, job->change.kind, job->logged);

  if (job->kind == RV_JOB_SUGGEST)
    {
      if (job->fixes != NULL && job->suggestion == self->suggestion)
        g_signal_emit (self, signals[SUGGESTED], 0, job->fixes);
      return;
    }

  if (job->rows != NULL && self->scheduler != NULL)
    take_rows (self, job);
  take_snapshot (self, job);
}

static gboolean
finish (gpointer data)
{
  RvJob *job = data;
  RvWorkspace *self = job->workspace;

  self->n_writes -= job->kind >= RV_JOB_CHANGE;
  if (job->kind == RV_JOB_DECIDE)
    self->deciding = 0;
  self->looking &= job->kind != RV_JOB_LOOK;

  if (!self->closed)
    report (self, job);
  else if (job->error != NULL && job->kind >= RV_JOB_RELEASE)
    g_printerr ("%s\n", job->error->message);
  if (self->look_again)
    look (self);

  rv_job_free (job);
  return G_SOURCE_REMOVE;
}

static void
push (RvJob *job)
{
  RvWorkspace *self = job->workspace;

  if (self->closed)
    {
      rv_job_free (job);
      return;
    }

  self->n_writes += job->kind >= RV_JOB_CHANGE;
  rv_worker_push (self->worker, rv_job_run, finish, job);
}

static void
look (RvWorkspace *self)
{
  self->look_again = self->looking;
  if (self->looking)
    return;

  self->looking = TRUE;
  push (job_new (self, RV_JOB_LOOK, self->selected, NULL));
}

static void
rv_workspace_finalize (GObject *object)
{
  RvWorkspace *self = RV_WORKSPACE (object);

  rv_worker_free (self->worker);
  g_clear_pointer (&self->next_snapshot, rv_snapshot_unref);
  g_free (self->dir);
  g_free (self->error);
  g_free (self->demo_model);
  g_free (self->trial);
  g_free (self->trouble);
  g_free (self->text);
  g_free (self->reasoning);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_clear_pointer (&self->counts, g_array_unref);
  g_clear_pointer (&self->snapshot, rv_snapshot_unref);

  G_OBJECT_CLASS (rv_workspace_parent_class)->finalize (object);
}

static void
rv_workspace_class_init (RvWorkspaceClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_workspace_finalize;

#define SIGNAL(name, ...)                                                                          \
  g_signal_new (name, type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, __VA_ARGS__)
  signals[OPENED] = SIGNAL ("opened", 0);
  signals[LISTED] = SIGNAL ("listed", 0);
  signals[CHANGED] = SIGNAL ("changed", 0);
  signals[SUGGESTED] = SIGNAL ("suggested", 1, G_TYPE_PTR_ARRAY);
  signals[DECIDED] = SIGNAL ("decided", 3, G_TYPE_INT64, G_TYPE_STRING, G_TYPE_STRING);
  signals[RELEASED] = SIGNAL ("released", 0);
  signals[TAKEN_BACK] = SIGNAL ("taken-back", 1, G_TYPE_INT64);
  signals[EDITING] = SIGNAL ("editing", 0);
  signals[EDITED] = SIGNAL ("edited", 2, G_TYPE_INT, G_TYPE_POINTER);
  signals[FOUND] = SIGNAL ("found", 1, G_TYPE_POINTER);
  signals[PRELOADED] = SIGNAL ("preloaded", 1, G_TYPE_POINTER);
  signals[REFUSED] = SIGNAL ("refused", 1, G_TYPE_STRING);
  signals[WRITING] = SIGNAL ("writing", 2, G_TYPE_STRING, G_TYPE_STRING);
#undef SIGNAL
}

static void
rv_workspace_init (RvWorkspace *self)
{
}

RvWorkspace *
rv_workspace_new (const char *dir, gboolean is_demo)
{
  RvWorkspace *self = g_object_new (RV_TYPE_WORKSPACE, NULL);

  self->dir = g_strdup (dir);
  self->is_demo = is_demo;
  self->worker = rv_worker_new (dir);
  return self;
}

void
rv_workspace_open (RvWorkspace *self)
{
  push (job_new (self, RV_JOB_OPEN, self->selected, NULL));
}

void
rv_workspace_close (RvWorkspace *self)
{
  release (self, end_hold (self));
  release (self, self->deciding);
  push (job_new (self, RV_JOB_CLOSE, 0, NULL));
  self->closed = TRUE;
  g_clear_handle_id (&self->poll, g_source_remove);
  g_clear_handle_id (&self->writing_timeout, g_source_remove);
  g_clear_handle_id (&self->preload_timeout, g_source_remove);

  if (self->scheduler != NULL)
    rv_scheduler_stop (self->scheduler);
  g_clear_object (&self->scheduler);
}

const char *
rv_workspace_get_dir (RvWorkspace *self)
{
  return self->dir;
}

gboolean
rv_workspace_is_demo (RvWorkspace *self)
{
  return self->is_demo;
}

const char *
rv_workspace_get_error (RvWorkspace *self)
{
  return self->error;
}

const char *
rv_workspace_get_demo_model (RvWorkspace *self)
{
  return self->demo_model;
}

const char *
rv_workspace_get_trial (RvWorkspace *self)
{
  return self->trial;
}

gboolean
rv_workspace_is_open (RvWorkspace *self)
{
  return self->counts != NULL;
}

gboolean
rv_workspace_has_transactions (RvWorkspace *self)
{
  return self->counts != NULL && self->counts->len > 0;
}

GPtrArray *
rv_workspace_get_recent (RvWorkspace *self)
{
  return self->rows;
}

GArray *
rv_workspace_get_counts (RvWorkspace *self)
{
  return self->counts;
}

RvSnapshot *
rv_workspace_get_snapshot (RvWorkspace *self)
{
  return self->snapshot;
}

void
rv_workspace_select (RvWorkspace *self, gint64 id)
{
  if (self->selected == id)
    return;

  self->selected = id;
  g_atomic_int_inc (&self->suggestion);
  if (id != 0)
    {
      push (job_new (self, RV_JOB_SELECT, id, NULL));
      return;
    }

  g_clear_pointer (&self->snapshot, rv_snapshot_unref);
  g_signal_emit (self, signals[CHANGED], 0);
}

gint64
rv_workspace_get_selected (RvWorkspace *self)
{
  return self->selected;
}

void
rv_workspace_wake (RvWorkspace *self)
{
  if (self->scheduler != NULL)
    look (self);
}

void
rv_workspace_change (RvWorkspace *self, gint64 id, const RvChange *change)
{
  RvJob *job = job_new (self, RV_JOB_CHANGE, id, NULL);

  rv_change_copy (&job->change, change);
  push (job);
  self->edited_since = TRUE;
  g_signal_emit (self, signals[EDITING], 0);
}

void
rv_workspace_comment (RvWorkspace *self, gint64 id, const char *text)
{
  push (job_new (self, RV_JOB_COMMENT, id, text));
}

void
rv_workspace_rerun (RvWorkspace *self, gint64 id, const char *step)
{
  push (job_new (self, RV_JOB_RERUN, id, step));
}

void
rv_workspace_take_over (RvWorkspace *self, gint64 id)
{
  push (job_new (self, RV_JOB_TAKE_OVER, id, NULL));
}

void
rv_workspace_decide (RvWorkspace *self, gint64 id, const RvAction *action)
{
  RvJob *job;

  if (self->deciding != 0 || id != self->selected)
    return;

  self->deciding = id;
  job = job_new (self, RV_JOB_DECIDE, id, action->id);
  job->title = g_strdup (action->title);
  push (job);
}

void
rv_workspace_take_back (RvWorkspace *self)
{
  gint64 id = self->deciding != 0 ? self->deciding : end_hold (self);

  if (id != 0)
    push (job_new (self, RV_JOB_TAKE_BACK, id, NULL));
}

gboolean
rv_workspace_is_decision_last (RvWorkspace *self)
{
  return self->deciding != 0 || (self->held != 0 && !self->edited_since);
}

static gboolean
on_preload_due (gpointer user_data)
{
  RvWorkspace *self = user_data;

  self->preload_timeout = 0;
  push (job_new (self, RV_JOB_PRELOAD, self->next, NULL));
  return G_SOURCE_REMOVE;
}

void
rv_workspace_preload (RvWorkspace *self, gint64 id)
{
  if (self->closed || id == 0 || id == self->next || id == self->selected)
    return;

  self->next = id;
  g_clear_pointer (&self->next_snapshot, rv_snapshot_unref);
  g_clear_handle_id (&self->preload_timeout, g_source_remove);
  self->preload_timeout = g_timeout_add (PRELOAD_MILLISECONDS, on_preload_due, self);
}

void
rv_workspace_find (RvWorkspace *self, int document, const char *text)
{
  RvJob *job = job_new (self, RV_JOB_FIND, self->selected, text);

  job->change.document = document;
  push (job);
}

void
rv_workspace_suggest (RvWorkspace *self, const char *issue, int document, const char *name)
{
  RvJob *job;

  g_atomic_int_inc (&self->suggestion);
  if (self->snapshot == NULL || (issue == NULL && name == NULL))
    return;

  job = job_new (self, RV_JOB_SUGGEST, self->snapshot->transaction->id, NULL);
  job->suggestion = self->suggestion;
  rv_change_copy (&job->change, &(RvChange){ .issue = issue, .document = document, .field = name });
  push (job);
}
