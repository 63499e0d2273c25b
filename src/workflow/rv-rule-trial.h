/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Runs one rule of @config, which may be a draft, on a transaction's values as they stand, and
 * changes nothing. Returns an array of RvRuleResult, which is empty if the rule does not apply. */
GArray *rv_rule_trial_run (RvProject *project, const RvConfig *config, const char *rule, gint64 id,
                           GError **error);

G_END_DECLS
