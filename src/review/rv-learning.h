/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-decision.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

/* What the project learns from reviews. Call these inside a batch. */

/* After a @decision has come to count: Memory, and the lessons that helped. */
gboolean rv_learning_note_decision (RvReview *review, const RvDecision *decision, GError **error);

/* After a person's @change: the lessons that it overturns. */
gboolean rv_learning_note_change (RvReview *review, JsonObject *change, GError **error);

/* After an undo or redo, only the changes that stand count. */
gboolean rv_learning_note_undo (RvReview *review, GError **error);

G_END_DECLS
