/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* The Human Review that the step hands over to, or else the first there is. Nullable. */
const RvStep *rv_route_find_person (const RvTransaction *transaction);

/* Each is called inside a batch, and saves the transaction. */

gboolean rv_route_to_step (RvReview *review, const char *step, GError **error);
gboolean rv_route_stop (RvReview *review, RvState state, const char *reason, GError **error);
gboolean rv_route_fail (RvReview *review, const char *reason, GError **error);
gboolean rv_route_fail_to_person (RvReview *review, const char *reason, GError **error);
gboolean rv_route_pause (RvReview *review, const char *reason, GError **error);
gboolean rv_route_resume (RvReview *review, GError **error);

/* Logs what happened at the present step. */
gboolean rv_route_note (RvReview *review, const char *text, GError **error);

G_END_DECLS
