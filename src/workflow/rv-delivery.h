/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "core/rv-transaction.h"
#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Puts a transaction that its Export step has just exported into the outbox, once for each
 * destination of the step. In a trial it does nothing. */
gboolean rv_delivery_queue (RvProject *project, const RvTransaction *transaction, GError **error);

/* Makes one attempt at each delivery that is due, and that no other connection has in hand. One
 * that fails is no error: it stays in the outbox with its cause. No batch may be open. @observer
 * is nullable. */
gboolean rv_delivery_attempt_all (RvProject *project, const RvObserver *observer,
                                  GCancellable *cancellable, GError **error);

/* Told of a delivery, as the outbox has it, that is about to be posted to its webhook. */
typedef void (*RvPostingFunc) (JsonObject *delivery, gpointer user_data);

/* For a program that is about to exit: the same, and the retries of the first few seconds. A
 * webhook's failed attempts get 30 seconds in all, or @seconds. What is left then stays pending.
 * @posting is nullable. */
gboolean rv_delivery_flush (RvProject *project, RvPostingFunc posting, gpointer user_data,
                            GError **error);
gboolean rv_delivery_flush_with_patience (RvProject *project, double seconds, GError **error);

G_END_DECLS
