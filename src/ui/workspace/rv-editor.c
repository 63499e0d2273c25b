/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workspace/rv-editor.h"

#include "review/rv-gate.h"
#include "ui/workspace/rv-workspace-private.h"
#include "workflow/rv-workflow.h"

#define TAKE_BACK_MILLISECONDS 5000

struct _RvEditor
{
  GObject parent_instance;

  RvWorkspace *workspace; /* which owns the editor */

  gint64 deciding; /* the transaction whose decision is being stored, or 0 */
  gint64 deferred; /* the transaction whose decision is deferred, or 0 */
  guint timeout;
  gboolean has_edited_since;
};

typedef struct
{
  gint64 id;
  RvChange change;
  JsonObject *logged;
} Edit;

/* The arguments of anything other than a change that is done to a transaction. */
typedef struct
{
  gint64 id;
  char *argument; /* nullable: a comment, or the id of a step or an action */
  char *title;    /* nullable: the title of that action */
} Command;

enum
{
  EDITING,
  EDITED,
  DECIDED,
  RELEASED,
  TAKEN_BACK,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RvEditor, rv_editor, G_TYPE_OBJECT)

static void
edit_free (gpointer data)
{
  Edit *edit = data;

  rv_change_clear (&edit->change);
  g_clear_pointer (&edit->logged, json_object_unref);
  g_free (edit);
}

static void
command_free (gpointer data)
{
  Command *command = data;

  g_free (command->argument);
  g_free (command->title);
  g_free (command);
}

static GTask *
command_task_new (RvEditor *self, gint64 id, const char *argument, const char *title,
                  GAsyncReadyCallback callback)
{
  GTask *task = g_task_new (self, NULL, callback, NULL);
  Command command = { id, g_strdup (argument), g_strdup (title) };

  g_task_set_task_data (task, g_memdup2 (&command, sizeof command), command_free);
  return task;
}

static void
run_command (RvEditor *self, RvRequestFunc func, gint64 id, const char *argument,
             GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = command_task_new (self, id, argument, NULL, callback);

  rv_workspace_write (self->workspace, id, task, func);
}

static gboolean
change_in_thread (RvProject *project, RvReviewCache *reviews, gpointer data, GError **error)
{
  Edit *edit = data;
  RvActor person = rv_actor_person ();
  RvReview *review = rv_review_cache_get (reviews, project, edit->id, error);

  if (review != NULL)
    edit->logged = rv_change_apply (review, &person, &edit->change, error);
  return edit->logged != NULL;
}

static gboolean
comment_in_thread (RvProject *project, RvReviewCache *reviews, gpointer data, GError **error)
{
  const Command *command = data;
  RvActor person = rv_actor_person ();
  RvReview *review = rv_review_cache_get (reviews, project, command->id, error);

  return review != NULL &&
         rv_record_comment (project, command->id, &person, command->argument, error);
}

static gboolean
rerun_in_thread (RvProject *project, RvReviewCache *reviews, gpointer data, GError **error)
{
  const Command *command = data;
  RvActor person = rv_actor_person ();
  RvReview *review = rv_review_cache_get (reviews, project, command->id, error);

  return review != NULL && rv_workflow_rerun (review, &person, command->argument, error) &&
         rv_workflow_advance (review, error);
}

static gboolean
take_over_in_thread (RvProject *project, RvReviewCache *reviews, gpointer data, GError **error)
{
  const Command *command = data;
  RvActor person = rv_actor_person ();
  RvReview *review = rv_review_cache_get (reviews, project, command->id, error);

  return review != NULL && rv_workflow_take_over (review, &person, error);
}

static gboolean
decide_in_thread (RvProject *project, RvReviewCache *reviews, gpointer data, GError **error)
{
  const Command *command = data;
  RvActor person = rv_actor_person ();
  RvReview *review = rv_review_cache_get (reviews, project, command->id, error);

  return review != NULL && rv_gate_defer (review, &person, command->argument, error);
}

static gboolean
take_back_in_thread (RvProject *project, RvReviewCache *reviews, gpointer data, GError **error)
{
  const Command *command = data;
  RvActor person = rv_actor_person ();
  RvReview *review = rv_review_cache_get (reviews, project, command->id, error);

  return review != NULL && rv_gate_take_back (review, &person, error);
}

static gboolean
release_in_thread (RvProject *project, RvReviewCache *reviews, gpointer data, GError **error)
{
  const Command *command = data;
  RvReview *review = rv_review_cache_get (reviews, project, command->id, error);
  gboolean has_moved = review != NULL && rv_workflow_advance (review, error);

  rv_project_drop_lease (project, command->id);
  return has_moved;
}

/* Makes the deferred decision on @id take effect. It does nothing if @id is 0. */
static void
release (RvEditor *self, gint64 id)
{
  g_autoptr (GTask) task = NULL;

  if (id == 0)
    return;

  task = command_task_new (self, id, NULL, NULL, NULL);
  rv_workspace_write_aside (self->workspace, task, release_in_thread);
}

/* Ends the time in which the deferred decision can be taken back. Returns its transaction, or 0.
 * The caller must release the decision or take it back. */
static gint64
steal_deferred (RvEditor *self)
{
  gint64 id = self->deferred;

  self->deferred = 0;
  g_clear_handle_id (&self->timeout, g_source_remove);
  if (id != 0)
    g_signal_emit (self, signals[RELEASED], 0);
  return id;
}

static gboolean
on_time_over (gpointer user_data)
{
  release (user_data, steal_deferred (user_data));
  return G_SOURCE_REMOVE;
}

static void
on_changed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvEditor *self = RV_EDITOR (source);
  const Edit *edit = g_task_get_task_data (G_TASK (result));

  if (g_task_propagate_boolean (G_TASK (result), NULL) &&
      edit->id == rv_workspace_get_selected (self->workspace) &&
      !rv_workspace_is_writing (self->workspace))
    g_signal_emit (self, signals[EDITED], 0, edit->change.kind, edit->logged);
}

static void
on_decided (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvEditor *self = RV_EDITOR (source);
  const Command *command = g_task_get_task_data (G_TASK (result));
  gint64 previous;

  self->deciding = 0;
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  previous = steal_deferred (self);
  self->deferred = command->id;
  self->has_edited_since = FALSE;
  self->timeout = g_timeout_add (TAKE_BACK_MILLISECONDS, on_time_over, self);

  /* The signal comes first, so that the next transaction is read before the previous decision is
   * released. */
  g_signal_emit (self, signals[DECIDED], 0, command->id, command->argument, command->title);
  release (self, previous);
}

static void
on_taken_back (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RvEditor *self = RV_EDITOR (source);
  const Command *command = g_task_get_task_data (G_TASK (result));

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  if (command->id == self->deferred)
    steal_deferred (self);
  g_signal_emit (self, signals[TAKEN_BACK], 0, command->id);
}

static void
rv_editor_finalize (GObject *object)
{
  RvEditor *self = RV_EDITOR (object);

  g_clear_handle_id (&self->timeout, g_source_remove);

  G_OBJECT_CLASS (rv_editor_parent_class)->finalize (object);
}

static void
rv_editor_class_init (RvEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_editor_finalize;

  signals[EDITING] = g_signal_new ("editing", RV_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[EDITED] = g_signal_new ("edited", RV_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_POINTER);
  signals[DECIDED] =
      g_signal_new ("decided", RV_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                    3, G_TYPE_INT64, G_TYPE_STRING, G_TYPE_STRING);
  signals[RELEASED] = g_signal_new ("released", RV_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
  signals[TAKEN_BACK] = g_signal_new ("taken-back", RV_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT64);
}

static void
rv_editor_init (RvEditor *self)
{
}

RvEditor *
rv_editor_new (RvWorkspace *workspace)
{
  RvEditor *self = g_object_new (RV_TYPE_EDITOR, NULL);

  self->workspace = workspace;
  return self;
}

void
rv_editor_close (RvEditor *self)
{
  release (self, steal_deferred (self));
  release (self, self->deciding);
}

void
rv_editor_change (RvEditor *self, gint64 id, const RvChange *change)
{
  g_autoptr (GTask) task = NULL;
  Edit *edit;

  g_return_if_fail (RV_IS_EDITOR (self) && change != NULL);

  edit = g_new0 (Edit, 1);
  edit->id = id;
  rv_change_copy (&edit->change, change);
  task = g_task_new (self, NULL, on_changed, NULL);
  g_task_set_task_data (task, edit, edit_free);
  rv_workspace_write (self->workspace, id, task, change_in_thread);

  self->has_edited_since = TRUE;
  g_signal_emit (self, signals[EDITING], 0);
}

void
rv_editor_comment (RvEditor *self, gint64 id, const char *text)
{
  g_return_if_fail (RV_IS_EDITOR (self) && text != NULL);

  run_command (self, comment_in_thread, id, text, NULL);
}

void
rv_editor_rerun (RvEditor *self, gint64 id, const char *step)
{
  g_return_if_fail (RV_IS_EDITOR (self) && step != NULL);

  run_command (self, rerun_in_thread, id, step, NULL);
}

void
rv_editor_take_over (RvEditor *self, gint64 id)
{
  g_return_if_fail (RV_IS_EDITOR (self));

  run_command (self, take_over_in_thread, id, NULL, NULL);
}

void
rv_editor_decide (RvEditor *self, gint64 id, const RvAction *action)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (RV_IS_EDITOR (self) && action != NULL);

  if (self->deciding != 0 || id != rv_workspace_get_selected (self->workspace))
    return;

  self->deciding = id;
  task = command_task_new (self, id, action->id, action->title, on_decided);
  rv_workspace_write (self->workspace, id, task, decide_in_thread);
}

void
rv_editor_take_back (RvEditor *self)
{
  gint64 id;

  g_return_if_fail (RV_IS_EDITOR (self));

  id = self->deciding != 0 ? self->deciding : steal_deferred (self);
  if (id != 0)
    run_command (self, take_back_in_thread, id, NULL, on_taken_back);
}

gboolean
rv_editor_is_decision_last (RvEditor *self)
{
  g_return_val_if_fail (RV_IS_EDITOR (self), FALSE);

  return self->deciding != 0 || (self->deferred != 0 && !self->has_edited_since);
}
