/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "workflow/rv-scheduler.h"

#include "exchange/rv-watcher.h"
#include "llm/rv-models.h"
#include "workflow/rv-delivery.h"
#include "workflow/rv-recheck.h"
#include "workflow/rv-workflow.h"

#define RETRY_SECONDS 20
#define TICK_SECONDS 1

/* Each lane has a task of its own, so that nothing waits behind a slow model or a slow receiver. */
typedef enum
{
  LANE_STEPS,
  LANE_AGENTS,
  LANE_DELIVERIES,
  LANE_WATCHING,
  LANE_SETTINGS,
  N_LANES
} Lane;

struct _RvScheduler
{
  GObject parent_instance;

  char *project_dir;
  GMainContext *context;
  GCancellable *cancellable;
  GSource *retry;
  GSource *tick;
  RvProject *kept[N_LANES]; /* of the lanes that run at each tick, for their task alone */
  RvWatcher *watcher;
  char *settings_stamp; /* for the task of that lane alone */
  gboolean is_awake;
  gboolean busy[N_LANES];
  gboolean wanted[N_LANES];
  gboolean troubled[N_LANES]; /* it then rests until the next wake */
};

enum
{
  CHANGED,
  WRITING,
  FAILED,
  NOTICED,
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
  if (news->signal == NOTICED && news->id != 0)
    rv_scheduler_wake (news->scheduler);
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
post_noticed (gint64 id, const char *message, gpointer user_data)
{
  post (user_data, NOTICED, id, message, NULL);
}

/* Another process may have changed the settings. Returns 1 if the published workflow or the models
 * are new, which may let a paused transaction go on. */
static int
follow_settings (RvScheduler *self, RvProject *project, const RvObserver *observer, GError **error)
{
  g_autoptr (RvConfig) published = rv_project_get_config (project, 0, error);
  g_autofree char *models = rv_models_read_stamp ();
  g_autofree char *former = NULL;

  if (published == NULL || !rv_recheck_waiting (project, observer, self->cancellable, error))
    return -1;

  former = self->settings_stamp;
  self->settings_stamp = g_strdup_printf ("%" G_GINT64_FORMAT " %s", published->version, models);
  return former != NULL && !g_str_equal (former, self->settings_stamp);
}

static int
run_lane (RvScheduler *self, Lane lane, RvProject *project, GError **error)
{
  RvObserver observer = { post_changed, post_writing, self };

  if (lane == LANE_STEPS)
    return rv_workflow_advance_all (project, &observer, self->cancellable, error);
  if (lane == LANE_AGENTS)
    return rv_workflow_review_all (project, &observer, self->cancellable, error);
  if (lane == LANE_SETTINGS)
    return follow_settings (self, project, &observer, error);
  if (lane == LANE_WATCHING)
    return rv_watcher_look (self->watcher, project, self->cancellable, error) ? 0 : -1;
  return rv_delivery_attempt_all (project, &observer, self->cancellable, error) ? 0 : -1;
}

static void
work (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  RvScheduler *self = source_object;
  Lane lane = *(Lane *) task_data;
  GError *error = NULL;
  RvProject *project = self->kept[lane] != NULL
                           ? g_steal_pointer (&self->kept[lane])
                           : rv_project_open (self->project_dir, RV_PROJECT_EXISTING, &error);
  int n_moved = project != NULL ? run_lane (self, lane, project, &error) : -1;

  if (lane >= LANE_DELIVERIES && n_moved >= 0)
    self->kept[lane] = g_steal_pointer (&project);
  g_clear_pointer (&project, rv_project_close);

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

  self->troubled[lane] = error != NULL;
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
  if (RV_SCHEDULER (user_data)->is_awake)
    rv_scheduler_wake (user_data);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_tick (gpointer user_data)
{
  RvScheduler *self = user_data;

  for (Lane lane = LANE_DELIVERIES; lane < N_LANES; lane++)
    if (!self->busy[lane] && !self->troubled[lane] && (lane != LANE_SETTINGS || self->is_awake))
      want (self, lane);
  return G_SOURCE_CONTINUE;
}

static GSource *
add_timer (RvScheduler *self, guint seconds, GSourceFunc callback)
{
  GSource *timer = g_timeout_source_new_seconds (seconds);

  g_source_set_callback (timer, callback, self, NULL);
  g_source_attach (timer, self->context);
  return timer;
}

static void
rv_scheduler_finalize (GObject *object)
{
  RvScheduler *self = RV_SCHEDULER (object);

  g_source_destroy (self->retry);
  g_source_unref (self->retry);
  g_source_destroy (self->tick);
  g_source_unref (self->tick);
  for (Lane lane = 0; lane < N_LANES; lane++)
    g_clear_pointer (&self->kept[lane], rv_project_close);
  rv_watcher_free (self->watcher);
  g_object_unref (self->cancellable);
  g_main_context_unref (self->context);
  g_free (self->settings_stamp);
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
  signals[NOTICED] = g_signal_new ("noticed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 2, G_TYPE_INT64, G_TYPE_STRING);
}

static void
rv_scheduler_init (RvScheduler *self)
{
  self->context = g_main_context_ref_thread_default ();
  self->cancellable = g_cancellable_new ();
  self->watcher = rv_watcher_new (post_noticed, self);
  self->retry = add_timer (self, RETRY_SECONDS, on_retry);
  self->tick = add_timer (self, TICK_SECONDS, on_tick);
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

  self->is_awake = TRUE;
  want (self, LANE_SETTINGS);
  want (self, LANE_STEPS);
  want (self, LANE_AGENTS);
  memset (self->troubled, 0, sizeof self->troubled);
}

gboolean
rv_scheduler_is_busy (RvScheduler *self)
{
  g_return_val_if_fail (RV_IS_SCHEDULER (self), FALSE);

  for (Lane lane = 0; lane < N_LANES; lane++)
    if (self->busy[lane])
      return TRUE;
  return FALSE;
}

void
rv_scheduler_stop (RvScheduler *self)
{
  g_return_if_fail (RV_IS_SCHEDULER (self));

  g_source_destroy (self->retry);
  g_source_destroy (self->tick);
  g_cancellable_cancel (self->cancellable);
}
