/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-change-request.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

/* The one way to alter a transaction. It refuses what @actor may not do, applies the change,
 * checks everything again and logs it, all or nothing. Returns the change as the log has it. */
JsonObject *rv_change_apply (RvReview *review, const RvActor *actor, const RvChange *change,
                             GError **error);

G_END_DECLS
