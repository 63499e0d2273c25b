/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Reads a body that should be server-sent events, but may be a plain document. */
typedef struct _RvEvents RvEvents;

RvEvents *rv_events_new (GInputStream *stream);
void rv_events_free (RvEvents *self);
char *rv_events_next (RvEvents *self, GCancellable *cancellable, GError **error);
gboolean rv_events_are_streamed (RvEvents *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvEvents, rv_events_free)

G_END_DECLS
