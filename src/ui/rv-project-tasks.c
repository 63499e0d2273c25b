/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-project-tasks.h"

#include "core/rv-error.h"
#include "ui/rv-toasts.h"
#include "ui/rv-worker.h"

#include <glib/gi18n.h>

struct _RvProjectTasks
{
  GObject parent_instance;

  RvWorkspace *workspace;
  RvWorker *worker;
  guint n_pending;
  gboolean has_changed;
};

typedef struct
{
  GWeakRef owner;
  RvProjectTaskFunc func;
  RvProjectTaskDone done;
  JsonObject *data;
  gboolean writes;
} ProjectTask;

typedef struct
{
  void (*reload) (GtkWidget *widget);
} Watch;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (RvProjectTasks, rv_project_tasks, G_TYPE_OBJECT)

/* "changed" is not emitted until the tasks under way have ended, so that slow reloads do not pile
 * up. */
static void
emit_changed_if_idle (RvProjectTasks *self)
{
  if (!self->has_changed || self->n_pending > 0)
    return;

  self->has_changed = FALSE;
  g_signal_emit (self, changed_signal, 0);
}

static void
on_listed (RvProjectTasks *self)
{
  self->has_changed = TRUE;
  emit_changed_if_idle (self);
}

static void
project_task_free (gpointer data)
{
  ProjectTask *project_task = data;

  g_weak_ref_clear (&project_task->owner);
  json_object_unref (project_task->data);
  g_free (project_task);
}

static gboolean
run_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  const ProjectTask *project_task = data;

  return project_task->func (project, project_task->data, error);
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvProjectTasks *self = RV_PROJECT_TASKS (source);
  ProjectTask *project_task = g_task_get_task_data (G_TASK (result));
  g_autoptr (GObject) owner = g_weak_ref_get (&project_task->owner);
  g_autoptr (GError) error = NULL;
  gboolean is_wanted =
      owner != NULL && (!GTK_IS_WIDGET (owner) || gtk_widget_get_root (GTK_WIDGET (owner)) != NULL);

  g_task_propagate_boolean (G_TASK (result), &error);
  self->n_pending--;
  self->has_changed |= project_task->writes;

  if (is_wanted && project_task->done != NULL)
    project_task->done (owner, project_task->data, error);
  else if (is_wanted && error != NULL)
    rv_widget_show_toast (GTK_WIDGET (owner), error->message);
  emit_changed_if_idle (self);
}

static void
push (RvProjectTasks *self, gpointer owner, ProjectTask order)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_done, NULL);
  ProjectTask *project_task = g_memdup2 (&order, sizeof order);

  g_weak_ref_init (&project_task->owner, owner);
  if (project_task->data == NULL)
    project_task->data = json_object_new ();
  g_task_set_task_data (task, project_task, project_task_free);
  self->n_pending++;

  /* The workspace may still be making the project, or filling it with the demo. */
  if (rv_workspace_is_open (self->workspace))
    rv_worker_run (self->worker, task, run_in_thread);
  else
    g_task_return_new_error (task, RV_ERROR, RV_ERROR_STORAGE, "%s",
                             _ ("The project is not open."));
}

void
rv_project_tasks_read (RvProjectTasks *self, gpointer owner, RvProjectTaskFunc func,
                       JsonObject *data, RvProjectTaskDone done)
{
  g_return_if_fail (RV_IS_PROJECT_TASKS (self) && func != NULL);

  push (self, owner, (ProjectTask){ .func = func, .data = data, .done = done });
}

void
rv_project_tasks_write (RvProjectTasks *self, gpointer owner, RvProjectTaskFunc func,
                        JsonObject *data, RvProjectTaskDone done)
{
  g_return_if_fail (RV_IS_PROJECT_TASKS (self) && func != NULL);

  push (self, owner, (ProjectTask){ .func = func, .data = data, .done = done, .writes = TRUE });
}

static void
on_watcher_mapped (RvProjectTasks *self, GtkWidget *widget)
{
  const Watch *watch = g_object_get_data (G_OBJECT (widget), "watch");

  g_signal_connect_object (self, "changed", G_CALLBACK (watch->reload), widget, G_CONNECT_SWAPPED);
  watch->reload (widget);
}

static void
on_watcher_unmapped (RvProjectTasks *self, GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (self, widget);
}

void
rv_project_tasks_watch (RvProjectTasks *self, GtkWidget *widget, void (*reload) (GtkWidget *widget))
{
  Watch watch = { reload };

  g_return_if_fail (RV_IS_PROJECT_TASKS (self));

  g_object_set_data_full (G_OBJECT (widget), "watch", g_memdup2 (&watch, sizeof watch), g_free);
  g_signal_connect_object (widget, "map", G_CALLBACK (on_watcher_mapped), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (widget, "unmap", G_CALLBACK (on_watcher_unmapped), self,
                           G_CONNECT_SWAPPED);
}

static void
rv_project_tasks_finalize (GObject *object)
{
  RvProjectTasks *self = RV_PROJECT_TASKS (object);

  g_object_unref (self->worker);
  g_object_unref (self->workspace);

  G_OBJECT_CLASS (rv_project_tasks_parent_class)->finalize (object);
}

static void
rv_project_tasks_class_init (RvProjectTasksClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_project_tasks_finalize;

  changed_signal = g_signal_new ("changed", RV_TYPE_PROJECT_TASKS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
rv_project_tasks_init (RvProjectTasks *self)
{
}

RvProjectTasks *
rv_project_tasks_new (RvWorkspace *workspace)
{
  RvProjectTasks *self = g_object_new (RV_TYPE_PROJECT_TASKS, NULL);

  self->workspace = g_object_ref (workspace);
  self->worker = rv_worker_new (rv_workspace_get_dir (workspace), RV_PROJECT_EXISTING);
  g_signal_connect_object (workspace, "listed", G_CALLBACK (on_listed), self, G_CONNECT_SWAPPED);
  return self;
}

RvWorkspace *
rv_project_tasks_get_workspace (RvProjectTasks *self)
{
  g_return_val_if_fail (RV_IS_PROJECT_TASKS (self), NULL);

  return self->workspace;
}
