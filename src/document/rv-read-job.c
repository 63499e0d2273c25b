/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-read-job.h"

#include "core/rv-write-lock.h"
#include "document/rv-reader-threads.h"

/* After so long, a job that is waited for gets a thread of its own. Another import may keep all the
 * reader threads for minutes. */
#define PATIENCE (200 * G_TIME_SPAN_MILLISECOND)

/* A page that has been begun, a picture, or with neither the end. */
typedef struct
{
  int page;
  int n_pages;
  gboolean is_scan;
  RvPagePicture picture;
} Event;

struct _RvReadJob
{
  RvReadRequest request;     /* owns the file and the password */
  GCancellable *cancellable; /* nullable: the caller's */
  gulong handler;
  GCancellable *stop;
  GAsyncQueue *events;
  int is_begun;

  RvReadResult *result; /* this and the error are set before the end is queued */
  GError *error;
};

static void
event_free (Event *self)
{
  g_bytes_unref (self->picture.pixels);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Event, event_free)

static void
job_clear (gpointer data)
{
  RvReadJob *self = data;

  g_bytes_unref (self->request.file);
  g_free ((char *) self->request.password);
  g_object_unref (self->stop);
  g_async_queue_unref (self->events);
  g_clear_pointer (&self->result, rv_read_result_free);
  g_clear_error (&self->error);
}

static void
queue_event (RvReadJob *self, Event event)
{
  g_async_queue_push (self->events, g_memdup2 (&event, sizeof event));
}

static void
on_page (int page, int n_pages, gboolean is_scan, gpointer self)
{
  queue_event (self, (Event){ page, n_pages, is_scan });
}

static void
on_first_page (const RvPagePicture *picture, gpointer self)
{
  queue_event (self, (Event){ .picture = { picture->width, picture->height,
                                           g_bytes_ref (picture->pixels) } });
}

static void
on_cancelled (GCancellable *cancellable, gpointer stop)
{
  g_cancellable_cancel (stop);
}

/* Takes a reference. Of two threads that are given a job, the first does it. */
static void
run (gpointer data)
{
  RvReadJob *self = data;
  RvReadRequest request = self->request;

  request.progress = on_page;
  request.show_first_page = request.show_first_page != NULL ? on_first_page : NULL;
  request.user_data = self;
  if (g_atomic_int_compare_and_exchange (&self->is_begun, FALSE, TRUE))
    {
      if (!g_cancellable_set_error_if_cancelled (self->stop, &self->error))
        self->result = rv_page_reader_read_file (&request, self->stop, &self->error);
      queue_event (self, (Event){ 0 });
    }
  g_atomic_rc_box_release_full (self, job_clear);
}

static gpointer
run_alone (gpointer data)
{
  run (data);
  return NULL;
}

RvReadJob *
rv_read_job_start (const RvReadRequest *request, GCancellable *cancellable)
{
  RvReadJob *self;

  g_return_val_if_fail (request != NULL && request->file != NULL, NULL);

  self = g_atomic_rc_box_new0 (RvReadJob);
  self->request = *request;
  self->request.file = g_bytes_ref (request->file);
  self->request.password = g_strdup (request->password);
  self->stop = g_cancellable_new ();
  self->events = g_async_queue_new_full ((GDestroyNotify) event_free);
  if (g_set_object (&self->cancellable, cancellable))
    self->handler =
        g_cancellable_connect (cancellable, G_CALLBACK (on_cancelled), self->stop, NULL);

  rv_reader_threads_run (run, g_atomic_rc_box_acquire (self), FALSE);
  return self;
}

static Event *
await_event (RvReadJob *self)
{
  Event *event = g_async_queue_timeout_pop (self->events, PATIENCE);

  if (event == NULL && !g_atomic_int_get (&self->is_begun))
    g_thread_unref (g_thread_new ("page-reader", run_alone, g_atomic_rc_box_acquire (self)));
  return event != NULL ? event : g_async_queue_pop (self->events);
}

RvReadResult *
rv_read_job_finish (RvReadJob *self, GError **error)
{
  const RvReadRequest *request;

  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);
  g_warn_if_fail (!rv_write_lock_is_held ());

  for (request = &self->request;;)
    {
      g_autoptr (Event) event = await_event (self);

      if (event->picture.pixels != NULL)
        request->show_first_page (&event->picture, request->user_data);
      else if (event->page == 0)
        break;
      else if (request->progress != NULL)
        request->progress (event->page, event->n_pages, event->is_scan, request->user_data);
    }

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return NULL;
  if (self->error != NULL)
    g_propagate_error (error, g_steal_pointer (&self->error));
  return g_steal_pointer (&self->result);
}

void
rv_read_job_free (RvReadJob *self)
{
  g_cancellable_disconnect (self->cancellable, self->handler);
  g_clear_object (&self->cancellable);
  g_cancellable_cancel (self->stop);
  g_atomic_rc_box_release_full (self, job_clear);
}
