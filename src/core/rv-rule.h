/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-expr.h"
#include "core/rv-issue.h"

G_BEGIN_DECLS

typedef struct
{
  char *name;
  char *title;
  const RvClass *klass; /* NULL for a rule on the whole transaction */
  RvExpr *condition;
  RvIssueKind severity;
  gboolean person_only;
  gboolean must_be_checked;
  GStrv message;      /* the texts around the figures */
  GPtrArray *figures; /* of RvExpr */
} RvRule;

typedef enum
{
  RV_OUTCOME_PASSED,
  RV_OUTCOME_FAILED,
  RV_OUTCOME_UNCHECKED,
} RvOutcome;

/* How a rule fared on one transaction, document or row. */
typedef struct
{
  const RvRule *rule;
  RvOutcome outcome;
  RvIssue *issue; /* what it raises, or would raise */
} RvRuleResult;

RvRule *rv_rule_new (const char *name, JsonObject *settings, const RvScope *scope, GError **error);
void rv_rule_free (RvRule *self);

/* Returns an array of RvRuleResult. */
GArray *rv_rules_run (GPtrArray *rules, GPtrArray *documents, const RvHistory *history);
RvOutcome rv_rule_results_find (GArray *results, const char *id);
RvOutcome rv_rule_results_any (GArray *results);

G_END_DECLS
