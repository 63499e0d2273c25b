/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-observer.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

typedef enum
{
  RV_DECISION_CHECKS_ERROR,
  RV_DECISION_CHECKS_AWAITS_AGENT, /* there is no decision yet, or it was returned */
  RV_DECISION_CHECKS_OVER,         /* the decision counts, or the step has failed */
} RvDecisionChecks;

/* Takes an agent's pending decision through the Auditor and the second review, and then through
 * the rest of the gate. Each result is stored together with what follows from it, so checks that
 * were interrupted go on where they stopped. */
RvDecisionChecks rv_decision_checks_run (RvReview *review, const RvObserver *observer,
                                         GCancellable *cancellable, GError **error);

G_END_DECLS
