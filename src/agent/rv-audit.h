/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-agent-work.h"

G_BEGIN_DECLS

/* One audit of the decision as it stands, under the auditor's @settings. NULL means that it was
 * cancelled, or that the project failed. */
RvAuditAttempt *rv_audit_run (const RvAgentWork *work, JsonObject *settings,
                              GCancellable *cancellable, GError **error);

G_END_DECLS
