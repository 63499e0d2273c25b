/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/queue/rv-queue-query.h"
#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* A list model with a blank item for each transaction of a group. Rows are read on a thread, a page
 * at a time and only when they are looked at, and again whenever the project has changed.
 *
 * Signals:
 *   "updated" (): there is a new query, which answers the present question
 *   "failed" (const char *message) */
#define RV_TYPE_QUEUE_MODEL (rv_queue_model_get_type ())
G_DECLARE_FINAL_TYPE (RvQueueModel, rv_queue_model, RV, QUEUE_MODEL, GObject)

RvQueueModel *rv_queue_model_new (RvWorkspace *workspace);
void rv_queue_model_close (RvQueueModel *self);

/* The latest answer. Its config is NULL until there is one. */
const RvQueueQuery *rv_queue_model_get_answer (RvQueueModel *self);

/* The question, for the caller to change at once. An answer to the earlier one is dropped. */
RvQueueQuery *rv_queue_model_ask (RvQueueModel *self);

/* NULL until the next "updated", if it has yet to be read. */
const RvQueueEntry *rv_queue_model_get_entry (RvQueueModel *self, guint position);

G_END_DECLS
