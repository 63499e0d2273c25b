/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workspace/rv-request.h"

RvRequest *
rv_request_new (GTask *task, RvRequestFunc func, RvReviewCache *reviews, RvRefresh *refresh)
{
  return g_memdup2 (&(RvRequest){ g_object_ref (task), func, reviews, refresh },
                    sizeof (RvRequest));
}

void
rv_request_free (gpointer data)
{
  RvRequest *self = data;

  g_object_unref (self->task);
  g_clear_pointer (&self->refresh, rv_refresh_free);
  g_free (self);
}

gboolean
rv_request_run (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  const RvRequest *self = data;
  gboolean is_done =
      !g_cancellable_set_error_if_cancelled (g_task_get_cancellable (self->task), error) &&
      self->func (project, self->reviews, g_task_get_task_data (self->task), error);

  /* A refused write is followed by a refresh too, which puts the stored value back on screen. */
  if (self->refresh != NULL &&
      !rv_refresh_read_all (project, self->refresh, cancellable, is_done ? error : NULL))
    return FALSE;
  return is_done;
}

void
rv_request_finish (GAsyncResult *result, gboolean is_closed, GError **error)
{
  const RvRequest *self = g_task_get_task_data (G_TASK (result));
  GError *failure = NULL;
  gboolean is_done = g_task_propagate_boolean (G_TASK (result), &failure);

  /* Once the window is closed, stderr is the only place left to say that an edit was lost. */
  if (is_closed && failure != NULL && self->refresh != NULL)
    g_printerr ("%s\n", failure->message);

  if (is_closed)
    g_task_return_new_error (self->task, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                             "The workspace is closed");
  else if (failure != NULL)
    g_task_return_error (self->task, g_error_copy (failure));
  else
    g_task_return_boolean (self->task, is_done);

  if (failure != NULL)
    g_propagate_error (error, failure);
}
