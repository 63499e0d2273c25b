/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-heartbeat.h"

#include <glib/gi18n.h>

#include "cli/rv-output.h"
#include "core/rv-text.h"

/* The pause between two lines grows as the phase goes on, within these bounds. */
#define LEAST_SILENCE (2 * G_TIME_SPAN_SECOND)
#define MOST_SILENCE (15 * G_TIME_SPAN_SECOND)

struct _RvHeartbeat
{
  GThread *thread;
  GMutex lock;
  GCond changed;
  char *phase; /* NULL before the first */
  gint64 began;
  gint64 next_beat;
  gboolean is_over;
};

static void
repeat_phase (RvHeartbeat *self)
{
  gint64 now = g_get_monotonic_time ();
  gint64 lasted = now - self->began;
  g_autofree char *line = NULL;

  /* Translators: what the program is doing, and for how many seconds it has been */
  line = g_strdup_printf (_ ("%s (%d s so far)"), self->phase, (int) (lasted / G_TIME_SPAN_SECOND));
  rv_output_error (line);
  self->next_beat = now + CLAMP (2 * lasted, LEAST_SILENCE, MOST_SILENCE);
}

static gpointer
beat (gpointer data)
{
  RvHeartbeat *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (!self->is_over)
    if (self->phase == NULL)
      g_cond_wait (&self->changed, &self->lock);
    else if (g_get_monotonic_time () < self->next_beat)
      g_cond_wait_until (&self->changed, &self->lock, self->next_beat);
    else
      repeat_phase (self);
  return NULL;
}

RvHeartbeat *
rv_heartbeat_new (void)
{
  RvHeartbeat *self = g_new0 (RvHeartbeat, 1);

  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->thread = g_thread_new ("heartbeat", beat, self);
  return self;
}

void
rv_heartbeat_free (RvHeartbeat *self)
{
  g_mutex_lock (&self->lock);
  self->is_over = TRUE;
  g_cond_signal (&self->changed);
  g_mutex_unlock (&self->lock);
  g_thread_join (self->thread);

  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
  g_free (self->phase);
  g_free (self);
}

void
rv_heartbeat_begin (const char *phase, gpointer heartbeat)
{
  RvHeartbeat *self = heartbeat;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  rv_output_error (phase);
  rv_text_replace (&self->phase, phase);
  self->began = g_get_monotonic_time ();
  self->next_beat = self->began + LEAST_SILENCE;
  g_cond_signal (&self->changed);
}

void
rv_heartbeat_update (RvHeartbeat *self, const char *phase)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_return_if_fail (self->phase != NULL);

  rv_text_replace (&self->phase, phase);
}
