/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A cancellable that is cancelled with another, which may be NULL, or when its time is up. It needs
 * no main loop. */
typedef struct _RvDeadline RvDeadline;

RvDeadline *rv_deadline_new (GCancellable *outer, double seconds);
void rv_deadline_free (RvDeadline *self);
GCancellable *rv_deadline_get_cancellable (RvDeadline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvDeadline, rv_deadline_free)

G_END_DECLS
