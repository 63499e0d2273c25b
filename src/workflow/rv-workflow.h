/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "review/rv-review.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Takes a transaction through its steps until it is finished or needs an agent or a person. */
gboolean rv_workflow_advance (RvReview *review, GError **error);

/* Restores the transaction as it first reached @step, and leaves it there to be run again. */
gboolean rv_workflow_rerun (RvReview *review, const RvActor *actor, const char *step,
                            GError **error);

/* Moves a transaction that has failed, is paused or waits for an agent to Human Review. */
gboolean rv_workflow_take_over (RvReview *review, const RvActor *actor, GError **error);

/* One pass over the project. The first advances whatever needs no agent; the second runs the
 * agents. Both return how many transactions moved on, or -1. @observer is nullable. */
int rv_workflow_advance_all (RvProject *project, const RvObserver *observer,
                             GCancellable *cancellable, GError **error);
int rv_workflow_review_all (RvProject *project, const RvObserver *observer,
                            GCancellable *cancellable, GError **error);

/* Works until each transaction is finished, paused or waiting for someone else. */
gboolean rv_workflow_run (RvProject *project, const RvObserver *observer, GCancellable *cancellable,
                          GError **error);

G_END_DECLS
