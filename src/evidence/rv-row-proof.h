/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-assessment.h"

G_BEGIN_DECLS

/* Why the pages do not prove that an agent was right to add or delete @row, as the end of a
 * sentence. NULL if they do. */
RvMessage *rv_row_proof_doubt_insertion (const RvComparison *comparison, const RvRow *row);
RvMessage *rv_row_proof_doubt_deletion (const RvAssessment *assessment,
                                        const RvComparison *comparison, const RvRow *row);

G_END_DECLS
