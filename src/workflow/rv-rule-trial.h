/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* Runs the rule, or the If step's condition, at @path in @config on a transaction's values as they
 * stand. It changes nothing. Returns an array of RvRuleResult, empty if the rule does not apply. */
GArray *rv_rule_trial_run (RvProject *project, const RvConfig *config, const char *path, gint64 id,
                           GError **error);

G_END_DECLS
