/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-decision.h"
#include "review/rv-review.h"
#include "store/rv-record.h"

G_BEGIN_DECLS

/* The one way to decide. It refuses an action that the step or the evidence does not allow. A
 * decision that counts sends the transaction through its exit, where rv_workflow_advance() takes
 * it further. */

/* A person's decision counts at once. @comment is nullable. */
gboolean rv_gate_decide (RvReview *review, const RvActor *actor, const char *action,
                         const char *comment, GError **error);

/* A person's decision that can still be taken back. It is stored as pending, and nobody moves the
 * transaction on while this connection has its lease, which ends with the process at the latest. */
gboolean rv_gate_defer (RvReview *review, const RvActor *actor, const char *action, GError **error);
gboolean rv_gate_take_back (RvReview *review, const RvActor *actor, GError **error);

/* Whether another connection has deferred a decision on it. */
gboolean rv_gate_is_deferred (RvReview *review);

/* Makes a deferred decision count. If another connection can still take it back, it only sets
 * @held. A decision that the checks no longer allow goes back to the person. Call it inside a
 * batch. */
gboolean rv_gate_finish_deferred (RvReview *review, gboolean *held, GError **error);

/* An agent's is stored as pending, for the Auditor and the second review. */
gboolean rv_gate_submit (RvReview *review, const RvActor *actor, const char *action,
                         const char *comment, gboolean unsure, GError **error);

/* Makes a pending @decision count, unless the step no longer allows it. Call it inside a batch. */
gboolean rv_gate_finish_pending (RvReview *review, const RvDecision *decision, GError **error);

G_END_DECLS
