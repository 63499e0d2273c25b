/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-issue.h"
#include "evidence/rv-assessor.h"

G_BEGIN_DECLS

/* The texts by column of the printed row that an RV_CAUSE_MISSING_ROW issue is about, or NULL.
 * @certain, which may be NULL, tells whether each cell has one reading only. */
JsonObject *rv_missed_row_read (const RvAssessor *assessor, const RvIssue *issue,
                                const RvTable **table, gboolean *certain);

G_END_DECLS
