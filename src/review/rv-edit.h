/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-change-request.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

/* Applies @change to the transaction in memory, or refuses it. It describes what it did in
 * @record, and gives the @slot that now holds the result, if there is one. */
gboolean rv_edit_apply (RvReview *review, const RvActor *actor, const RvChange *change,
                        JsonObject *record, RvSlot *slot, GError **error);

G_END_DECLS
