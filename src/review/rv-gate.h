/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* The one way to decide. It refuses an action that the step or the evidence does not allow;
 * otherwise it records the decision and sends the transaction through that exit, where
 * rv_workflow_advance() takes it further. @comment is nullable for a person. */
gboolean rv_gate_decide (RvReview *review, const RvActor *actor, const char *action,
                         const char *comment, GError **error);

G_END_DECLS
