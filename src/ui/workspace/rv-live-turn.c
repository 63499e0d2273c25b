/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/workspace/rv-live-turn.h"

#include "core/rv-text.h"

/* A fast model sends words faster than they can be laid out. */
#define PAUSE_MILLISECONDS 50

struct _RvLiveTurn
{
  GObject parent_instance;

  gint64 shown;
  gint64 written; /* the transaction that the text belongs to */
  char *text;
  char *reasoning;
  guint timeout;
};

enum
{
  CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RvLiveTurn, rv_live_turn, G_TYPE_OBJECT)

static void
emit_changed (RvLiveTurn *self)
{
  if (self->shown != 0 && self->shown == self->written)
    g_signal_emit (self, signals[CHANGED], 0, self->text, self->reasoning);
}

static gboolean
on_pause_over (gpointer user_data)
{
  RvLiveTurn *self = user_data;

  self->timeout = 0;
  emit_changed (self);
  return G_SOURCE_REMOVE;
}

static void
rv_live_turn_finalize (GObject *object)
{
  RvLiveTurn *self = RV_LIVE_TURN (object);

  g_clear_handle_id (&self->timeout, g_source_remove);
  g_free (self->text);
  g_free (self->reasoning);

  G_OBJECT_CLASS (rv_live_turn_parent_class)->finalize (object);
}

static void
rv_live_turn_class_init (RvLiveTurnClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_live_turn_finalize;

  signals[CHANGED] = g_signal_new ("changed", RV_TYPE_LIVE_TURN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
rv_live_turn_init (RvLiveTurn *self)
{
}

RvLiveTurn *
rv_live_turn_new (void)
{
  return g_object_new (RV_TYPE_LIVE_TURN, NULL);
}

void
rv_live_turn_write (RvLiveTurn *self, gint64 id, const char *text, const char *reasoning)
{
  g_return_if_fail (RV_IS_LIVE_TURN (self));

  self->written = id;
  rv_text_replace (&self->text, text);
  rv_text_replace (&self->reasoning, reasoning);
  if (text == NULL && reasoning == NULL)
    emit_changed (self);
  else if (self->timeout == 0)
    self->timeout = g_timeout_add (PAUSE_MILLISECONDS, on_pause_over, self);
}

void
rv_live_turn_end (RvLiveTurn *self, gint64 id)
{
  g_return_if_fail (RV_IS_LIVE_TURN (self));

  if (id == self->written)
    rv_live_turn_write (self, id, NULL, NULL);
}

void
rv_live_turn_follow (RvLiveTurn *self, gint64 id)
{
  g_return_if_fail (RV_IS_LIVE_TURN (self));

  self->shown = id;
  emit_changed (self);
}
