/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/queue/rv-queue-query.h"
#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* A list model with a blank item for each transaction in one group of the queue. The entries are
 * read on a thread, a page at a time and only when they are looked at, and again whenever the
 * project has changed.
 *
 * Signals:
 *   "updated" (): rv_queue_model_get_answer() has a new result for the current parameters
 *   "failed" (const char *message) */
#define RV_TYPE_QUEUE_MODEL (rv_queue_model_get_type ())
G_DECLARE_FINAL_TYPE (RvQueueModel, rv_queue_model, RV, QUEUE_MODEL, GObject)

RvQueueModel *rv_queue_model_new (RvWorkspace *workspace);
void rv_queue_model_close (RvQueueModel *self);

/* Returns the query that was read last. Its config is NULL until one has been read. */
const RvQueueQuery *rv_queue_model_get_answer (RvQueueModel *self);

/* Returns the parameters of the next query, which the caller must change at once. The result of a
 * query that is still running is dropped. */
RvQueueQuery *rv_queue_model_ask (RvQueueModel *self);

/* If the entry has not been read yet, this requests it and returns NULL until the next
 * "updated". */
const RvQueueEntry *rv_queue_model_get_entry (RvQueueModel *self, guint position);

G_END_DECLS
