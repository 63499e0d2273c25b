/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-review.h"

G_BEGIN_DECLS

/* If a person's decision counts on @visit, notes whether it upholds or overturns what qualified
 * models said before it. A model that loses its qualification by that gets a notice in the Activity
 * Log. Call it once, and outside any batch, since the marks are not in the project and cannot be
 * rolled back with it. The decision stands whatever happens here. */
void rv_overturning_note_decision (RvReview *review, gint64 visit);

G_END_DECLS
