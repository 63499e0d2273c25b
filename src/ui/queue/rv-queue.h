/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"

#include <adwaita.h>

G_BEGIN_DECLS

typedef enum
{
  RV_QUEUE_TO_REVIEW,
  RV_QUEUE_WITH_AGENT,
  RV_QUEUE_FAILED,
  RV_QUEUE_DONE,
  RV_N_QUEUE_GROUPS,
} RvQueueGroup;

/* The transactions of a project, one group of states at a time.
 *
 * Signals:
 *   "chosen" (gint64 id): the user chose a transaction or, with 0, an empty group
 *   "activated" (): the user wants to work on the chosen one */
#define RV_TYPE_QUEUE (rv_queue_get_type ())
G_DECLARE_FINAL_TYPE (RvQueue, rv_queue, RV, QUEUE, AdwBin)

/* @rows is from rv_transactions_list(). The group shown follows the current transaction. */
void rv_queue_set_rows (RvQueue *self, JsonArray *rows);
void rv_queue_set_current (RvQueue *self, gint64 id);

RvQueueGroup rv_queue_get_group (RvQueue *self);
void rv_queue_choose_group (RvQueue *self, RvQueueGroup group);
guint rv_queue_count (RvQueue *self, RvQueueGroup group);

/* The transaction listed @offset places from the current one, or with none current the first. It
 * is 0 past either end. */
gint64 rv_queue_get_neighbor (RvQueue *self, int offset);

void rv_queue_focus_search (RvQueue *self);

G_END_DECLS
