/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-queue.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The transactions of a project, one group of states at a time.
 *
 * Signals:
 *   "chosen" (gint64 id): the user chose a transaction or, with 0, an empty group
 *   "activated" (): the user wants to work on the chosen one */
#define RV_TYPE_QUEUE_VIEW (rv_queue_view_get_type ())
G_DECLARE_FINAL_TYPE (RvQueueView, rv_queue_view, RV, QUEUE_VIEW, AdwBin)

/* @rows is from rv_transactions_list(). The group shown follows the current transaction. */
void rv_queue_view_set_rows (RvQueueView *self, JsonArray *rows);
void rv_queue_view_set_current (RvQueueView *self, gint64 id);

RvQueueGroup rv_queue_view_get_group (RvQueueView *self);
void rv_queue_view_choose_group (RvQueueView *self, RvQueueGroup group);
guint rv_queue_view_count (RvQueueView *self, RvQueueGroup group);

/* The transaction listed @offset places from the current one, or with none current the first. It
 * is 0 past either end. */
gint64 rv_queue_view_get_neighbor (RvQueueView *self, int offset);

void rv_queue_view_focus_search (RvQueueView *self);

G_END_DECLS
