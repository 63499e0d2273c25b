/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-record.h"

G_BEGIN_DECLS

/* What models may use in a calendar day or month, in local time: a project by its own usage, and
 * the workstation by that of all its projects. */

/* Adds to the workstation's count. The project's is its record of usage. */
gboolean rv_budget_spend (RvProject *project, const RvUsage *usage, GError **error);

/* RV_ERROR_BUDGET if either is used up. */
gboolean rv_budget_check (RvProject *project, GError **error);

G_END_DECLS
