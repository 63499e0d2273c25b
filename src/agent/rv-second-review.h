/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-agent-work.h"

G_BEGIN_DECLS

gboolean rv_second_review_is_due (const RvAgentWork *work);

/* Has the reviewer judge the decision as it stands. NULL means that it was cancelled, or that the
 * project failed. */
RvReviewRound *rv_second_review_run (const RvAgentWork *work, GCancellable *cancellable,
                                     GError **error);

G_END_DECLS
