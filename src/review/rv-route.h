/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* Moves a transaction through its workflow. Call these inside a batch. Each saves the transaction,
 * and takes the RvMessage that it is given. */

/* From @step on it follows what is published now, unless that lacks the step or one of its classes.
 */
gboolean rv_route_to_step (RvReview *review, const char *step, GError **error);

/* Leaves it at its step. @reason is nullable. */
gboolean rv_route_stop (RvReview *review, RvState state, RvMessage *reason, GError **error);

/* The step has failed. The transaction takes its Failed exit, or else fails itself. With the
 * second, it goes to Human Review whatever the exits say. */
gboolean rv_route_fail (RvReview *review, RvMessage *reason, GError **error);
gboolean rv_route_fail_to_person (RvReview *review, RvMessage *reason, GError **error);

/* A pause that goes on is logged once, unless its reason changes. */
gboolean rv_route_pause (RvReview *review, RvMessage *reason, GError **error);
gboolean rv_route_resume (RvReview *review, GError **error);

/* Logs what happened at the present step, and saves nothing else. */
gboolean rv_route_note (RvReview *review, RvMessage *note, GError **error);

/* The Human Review that the step hands over to, or else the first there is. Nullable. */
const RvStep *rv_route_find_person (const RvTransaction *transaction);

G_END_DECLS
