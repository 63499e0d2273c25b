/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-scheduler.h"

#include "workflow/rv-workflow.h"

#define RETRY_SECONDS 20

/* Steps and agents have a task each, so that nothing waits behind a slow model. */
typedef enum
{
  LANE_STEPS,
  LANE_AGENTS,
  N_LANES
} Lane;

struct _RvScheduler
{
  GObject parent_instance;

  char *project_dir;
  GMainContext *context;
  GCancellable *cancellable;
  GSource *retry;
  gboolean busy[N_LANES];
  gboolean wanted[N_LANES];
};

enum
{
  CHANGED,
  WRITING,
  FAILED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RvScheduler, rv_scheduler, G_TYPE_OBJECT)

/* News from a task, on its way to the main context. */
typedef struct
{
  RvScheduler *scheduler;
  guint signal;
  gint64 id;
  char *text;
  char *reasoning;
} News;

static void want (RvScheduler *self, Lane lane);

static void
news_free (gpointer data)
{
  News *news = data;

  g_object_unref (news->scheduler);
  g_free (news->text);
  g_free (news->reasoning);
  g_free (news);
}

static gboolean
deliver (gpointer data)
{
  const News *news = data;

  if (!g_cancellable_is_cancelled (news->scheduler->cancellable))
    g_signal_emit (news->scheduler, signals[news->signal], 0, news->id, news->text,
                   news->reasoning);
  return G_SOURCE_REMOVE;
}

static void
post (RvScheduler *self, guint signal, gint64 id, const char *text, const char *reasoning)
{
  News news = { g_object_ref (self), signal, id, g_strdup (text), g_strdup (reasoning) };
  g_autoptr (GSource) source = g_idle_source_new ();

  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, deliver, g_memdup2 (&news, sizeof news), news_free);
  g_source_attach (source, self->context);
}

static void
post_changed (gint64 id, gpointer user_data)
{
  post (user_data, CHANGED, id, NULL, NULL);
}

static void
post_writing (gint64 id, const char *text, const char *reasoning, gpointer user_data)
{
  post (user_data, WRITING, id, text, reasoning);
}

static void
work (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  RvScheduler *self = source_object;
  RvObserver observer = { post_changed, post_writing, self };
  GError *error = NULL;
  RvProject *project = rv_project_open (self->project_dir, RV_PROJECT_EXISTING, &error);
  int n_moved = -1;

  if (project != NULL)
    {
      n_moved = (*(Lane *) task_data == LANE_STEPS
                     ? rv_workflow_advance_all
                     : rv_workflow_review_all) (project, &observer, cancellable, &error);
      rv_project_close (project);
    }

  if (n_moved < 0)
    g_task_return_error (task, error);
  else
    g_task_return_int (task, n_moved);
}

static void
on_worked (GObject *object, GAsyncResult *result, gpointer user_data)
{
  RvScheduler *self = RV_SCHEDULER (object);
  Lane lane = *(Lane *) g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  gssize n_moved = g_task_propagate_int (G_TASK (result), &error);

  self->busy[lane] = FALSE;
  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  if (error != NULL)
    g_signal_emit (self, signals[FAILED], 0, error->message);
  if (self->wanted[lane])
    want (self, lane);
  if (n_moved > 0)
    want (self, LANE_AGENTS);
}

static void
want (RvScheduler *self, Lane lane)
{
  g_autoptr (GTask) task = NULL;

  self->wanted[lane] = self->busy[lane];
  if (self->busy[lane] || g_cancellable_is_cancelled (self->cancellable))
    return;

  self->busy[lane] = TRUE;
  task = g_task_new (self, self->cancellable, on_worked, NULL);
  g_task_set_source_tag (task, want);
  g_task_set_task_data (task, g_memdup2 (&lane, sizeof lane), g_free);
  g_task_run_in_thread (task, work);
}

static gboolean
on_retry (gpointer user_data)
{
  rv_scheduler_wake (user_data);
  return G_SOURCE_CONTINUE;
}

static void
rv_scheduler_finalize (GObject *object)
{
  RvScheduler *self = RV_SCHEDULER (object);

  g_source_destroy (self->retry);
  g_source_unref (self->retry);
  g_object_unref (self->cancellable);
  g_main_context_unref (self->context);
  g_free (self->project_dir);

  G_OBJECT_CLASS (rv_scheduler_parent_class)->finalize (object);
}

static void
rv_scheduler_class_init (RvSchedulerClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_scheduler_finalize;

  signals[CHANGED] = g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_INT64);
  signals[WRITING] = g_signal_new ("writing", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 3, G_TYPE_INT64, G_TYPE_STRING, G_TYPE_STRING);
  signals[FAILED] = g_signal_new ("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
rv_scheduler_init (RvScheduler *self)
{
  self->context = g_main_context_ref_thread_default ();
  self->cancellable = g_cancellable_new ();
  self->retry = g_timeout_source_new_seconds (RETRY_SECONDS);
  g_source_set_callback (self->retry, on_retry, self, NULL);
  g_source_attach (self->retry, self->context);
}

RvScheduler *
rv_scheduler_new (const char *project_dir)
{
  RvScheduler *self = g_object_new (RV_TYPE_SCHEDULER, NULL);

  self->project_dir = g_strdup (project_dir);
  return self;
}

void
rv_scheduler_wake (RvScheduler *self)
{
  g_return_if_fail (RV_IS_SCHEDULER (self));

  want (self, LANE_STEPS);
  want (self, LANE_AGENTS);
}

gboolean
rv_scheduler_is_busy (RvScheduler *self)
{
  g_return_val_if_fail (RV_IS_SCHEDULER (self), FALSE);

  return self->busy[LANE_STEPS] || self->busy[LANE_AGENTS];
}

void
rv_scheduler_stop (RvScheduler *self)
{
  g_return_if_fail (RV_IS_SCHEDULER (self));

  g_source_destroy (self->retry);
  g_cancellable_cancel (self->cancellable);
}
