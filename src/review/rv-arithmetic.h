/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* As rv_review_try_value(), with the stand-ins that have the slot's present value following it. */
GArray *rv_arithmetic_try_with_stand_ins (RvReview *review, const RvSlot *slot, const char *value);

/* Whether a rule passes with the slot's amount, and would fail with a cent more. @results are the
 * rules' as things stand. */
gboolean rv_arithmetic_bears_out (RvReview *review, const RvSlot *slot, GArray *results);

/* The same for @value, which need not be the one that the slot has. */
gboolean rv_arithmetic_bears_out_value (RvReview *review, const RvSlot *slot, const char *value);

/* Whether a sum holds with @old in the slot, and is broken or silenced by @new. */
gboolean rv_arithmetic_prefers (RvReview *review, const RvSlot *slot, const char *old,
                                const char *new);

G_END_DECLS
