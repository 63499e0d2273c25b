/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessment.h"

G_BEGIN_DECLS

/* Why the pages do not prove that an agent was right to set, confirm or clear the value of @slot,
 * as the end of a sentence. NULL if they do. */
RvMessage *rv_value_proof_doubt (const RvAssessment *assessment, const RvSlot *slot);
RvMessage *rv_value_proof_doubt_clearing (const RvComparison *comparison, const RvSlot *slot);

G_END_DECLS
