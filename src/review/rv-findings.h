/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-finding.h"
#include "review/rv-review.h"

G_BEGIN_DECLS

/* A finding says how an issue was handled. Its changes, and whether the issue is gone, come from
 * the log; the agent adds only its reason, and what it makes of an issue that stays. */

/* Stores an agent's own finding. @message gets that of the issue. */
gboolean rv_findings_record (RvReview *review, const char *issue, RvFindingOutcome outcome,
                             const char *reason, GStrv lessons, char **message, GError **error);

/* An RvFinding for each issue that was handled on this visit, and for each that an agent leaves
 * open. */
GPtrArray *rv_findings_collect (RvReview *review, RvSource decider, GError **error);

G_END_DECLS
