/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-transaction.h"
#include "evidence/rv-assessment.h"

G_BEGIN_DECLS

/* Writes an assessment of @transaction into it: each value's proof, and the issues that are open.
 * It takes the issues from @assessment. @changer made the last change. */
void rv_open_issues_renew (RvTransaction *transaction, RvAssessment *assessment, RvSource changer);

G_END_DECLS
