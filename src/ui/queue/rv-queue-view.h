/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/queue/rv-queue-model.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The list of a project's transactions, one group at a time. The buttons for the checked
 * transactions activate "win.hold", "win.release" and, with the id of an action or a step,
 * "win.decide-checked" and "win.rerun-checked".
 *
 * Signals:
 *   "chosen" (gint64 id): the user chose a transaction or, with 0, an empty group
 *   "activated" (): the user wants to work on the chosen one */
#define RV_TYPE_QUEUE_VIEW (rv_queue_view_get_type ())
G_DECLARE_FINAL_TYPE (RvQueueView, rv_queue_view, RV, QUEUE_VIEW, AdwBin)

void rv_queue_view_set_model (RvQueueView *self, RvQueueModel *queue_model);

/* The view switches to the group that the transaction @id is in. */
void rv_queue_view_set_current (RvQueueView *self, gint64 id);
void rv_queue_view_choose_group (RvQueueView *self, RvQueueGroup group);

/* Returns the transaction that is listed @offset places from the current one, or the first if none
 * is current. Returns 0 past either end. */
gint64 rv_queue_view_get_neighbor (RvQueueView *self, int offset);

/* Call it when the current transaction leaves To Review, or has just left it. It switches back to
 * that group, and returns the transaction that came next in it, or 0. */
gint64 rv_queue_view_pass_on (RvQueueView *self);

/* Returns the ids of the checked transactions as gint64, oldest first, or NULL if the check buttons
 * are not shown. */
GArray *rv_queue_view_list_checked (RvQueueView *self);
void rv_queue_view_stop_checking (RvQueueView *self);

void rv_queue_view_focus_search (RvQueueView *self);

G_END_DECLS
