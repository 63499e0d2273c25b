/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "llm/rv-models.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

/* Has the step's witness read the fields in doubt, once for each document, in a run of its own.
 * Call it each time that the built-in agent takes up its work, with the @agent that will do that. A
 * model that reads nothing is no error, but one that must be waited for is. */
gboolean rv_blind_reader_run (RvReview *review, const RvModel *agent, const RvObserver *observer,
                              GCancellable *cancellable, GError **error);

G_END_DECLS
