/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/queue/rv-queue-model.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The transactions of a project, one group at a time. The buttons for the checked ones activate
 * "win.decide-checked" and "win.rerun-checked" with an id, "win.hold" and "win.release".
 *
 * Signals:
 *   "chosen" (gint64 id): the user chose a transaction or, with 0, an empty group
 *   "activated" (): the user wants to work on the chosen one */
#define RV_TYPE_QUEUE_VIEW (rv_queue_view_get_type ())
G_DECLARE_FINAL_TYPE (RvQueueView, rv_queue_view, RV, QUEUE_VIEW, AdwBin)

void rv_queue_view_set_model (RvQueueView *self, RvQueueModel *queue_model);

/* The group shown follows the current transaction. */
void rv_queue_view_set_current (RvQueueView *self, gint64 id);
void rv_queue_view_choose_group (RvQueueView *self, RvQueueGroup group);

/* The transaction listed @offset places from the current one, or with none current the first. It
 * is 0 past either end. */
gint64 rv_queue_view_get_neighbor (RvQueueView *self, int offset);

/* For when the current transaction leaves, or has just left, those to review: goes back to them,
 * and returns the one that came after it, or 0. */
gint64 rv_queue_view_pass_on (RvQueueView *self);

/* Of gint64, oldest first. NULL unless several are being selected. */
GArray *rv_queue_view_list_checked (RvQueueView *self);
void rv_queue_view_stop_checking (RvQueueView *self);

void rv_queue_view_focus_search (RvQueueView *self);

G_END_DECLS
