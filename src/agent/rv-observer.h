/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Told of the work as it happens, on one working thread at a time. Each function may be NULL. */
typedef struct
{
  void (*changed) (gint64 id, gpointer user_data);
  void (*writing) (gint64 id, const char *text, const char *reasoning, gpointer user_data);
  gpointer user_data;
  void (*asking) (gint64 id, gpointer user_data); /* a turn goes to the model */
} RvObserver;

static inline void
rv_observer_changed (const RvObserver *self, gint64 id)
{
  if (self != NULL && self->changed != NULL)
    self->changed (id, self->user_data);
}

static inline void
rv_observer_asking (const RvObserver *self, gint64 id)
{
  if (self != NULL && self->asking != NULL)
    self->asking (id, self->user_data);
}

G_END_DECLS
