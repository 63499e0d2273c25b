/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-record.h"

G_BEGIN_DECLS

/* Limits what models may use in a calendar day or month, in local time. A project's budget counts
 * its own usage, and the workstation's counts that of all its projects. */

/* Adds to the workstation's count. A project's count is read from its own record of usage. */
gboolean rv_budget_spend (RvProject *project, const RvUsage *usage, GError **error);

/* Fails with RV_ERROR_BUDGET if the project's or the workstation's budget is used up. */
gboolean rv_budget_check (RvProject *project, GError **error);

G_END_DECLS
