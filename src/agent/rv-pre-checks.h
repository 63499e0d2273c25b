/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "agent/rv-agent-work.h"

G_BEGIN_DECLS

/* What code can tell is wrong with a decision: an array of RvFailedCheck. */
GArray *rv_pre_checks_run (const RvAgentWork *work);

G_END_DECLS
