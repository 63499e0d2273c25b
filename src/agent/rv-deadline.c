/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-deadline.h"

struct _RvDeadline
{
  GCancellable *inner;
  GCancellable *outer;
  GAsyncQueue *done;
  guint64 microseconds;
  gulong handler;
  GThread *thread;
};

static void
cancel_inner (GCancellable *outer, gpointer inner)
{
  g_cancellable_cancel (inner);
}

static gpointer
watch (gpointer data)
{
  RvDeadline *self = data;

  if (g_async_queue_timeout_pop (self->done, self->microseconds) == NULL)
    g_cancellable_cancel (self->inner);
  return NULL;
}

RvDeadline *
rv_deadline_new (GCancellable *outer, double seconds)
{
  RvDeadline *self;

  g_return_val_if_fail (outer == NULL || G_IS_CANCELLABLE (outer), NULL);

  self = g_new0 (RvDeadline, 1);
  *self = (RvDeadline){ g_cancellable_new (), outer, g_async_queue_new (),
                        (guint64) (MAX (seconds, 0) * G_USEC_PER_SEC) };
  if (outer != NULL)
    self->handler = g_cancellable_connect (outer, G_CALLBACK (cancel_inner), self->inner, NULL);
  self->thread = g_thread_new ("deadline", watch, self);
  return self;
}

void
rv_deadline_free (RvDeadline *self)
{
  g_async_queue_push (self->done, self);
  g_thread_join (self->thread);
  if (self->outer != NULL)
    g_cancellable_disconnect (self->outer, self->handler);
  g_async_queue_unref (self->done);
  g_object_unref (self->inner);
  g_free (self);
}

GCancellable *
rv_deadline_get_cancellable (RvDeadline *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->inner;
}
