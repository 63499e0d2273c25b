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
  gboolean row_may_explain; /* a failure is no issue if the printed row accounts for its amount */
  GStrv message;            /* the texts around the figures */
  GPtrArray *figures;       /* of RvExpr */
} RvRule;

typedef enum
{
  RV_OUTCOME_PASSED,
  RV_OUTCOME_FAILED,
  RV_OUTCOME_UNCHECKED,
} RvOutcome;

/* How a rule fared on one transaction, document or row. Its pointers, but for @issue, last as long
 * as the documents stay as they are. */
typedef struct
{
  const RvRule *rule;
  RvOutcome outcome;
  RvDocument *document;    /* nullable */
  RvRow *row;              /* nullable */
  GArray *slots;           /* of RvSlot: the values that it read, without the empty ones */
  RvIssue *issue;          /* what it raises, or would raise; NULL from rv_rules_test() */
  gboolean is_approximate; /* it passed only because a difference was put down to rounding */
} RvRuleResult;

RvRule *rv_rule_new (const char *name, JsonObject *settings, const RvScope *scope, GError **error);
void rv_rule_free (RvRule *self);

/* Arrays of RvRuleResult. Testing is much faster, since it writes no issues. The rules that a row
 * may explain are tested apart, because their failing says nothing without the pages. */
GArray *rv_rules_test (GPtrArray *rules, GPtrArray *documents, const RvHistory *history);
GArray *rv_rules_test_explainable (GPtrArray *rules, GPtrArray *documents,
                                   const RvHistory *history);
GArray *rv_rules_run (GPtrArray *rules, GPtrArray *documents, const RvHistory *history);

/* The issue of a result, which does not name its slots yet. */
RvIssue *rv_rule_result_new_issue (const RvRuleResult *self, GPtrArray *documents,
                                   const RvHistory *history);
gboolean rv_rule_result_reads (const RvRuleResult *self, const RvValue *value);

/* How the rule of @other fared on the same document and row. On a row that is gone it has passed.
 */
RvOutcome rv_rule_results_find_like (GArray *results, const RvRuleResult *other);
guint rv_rule_results_count (GArray *results, RvOutcome outcome);
RvOutcome rv_rule_results_find (GArray *results, const char *id);
RvOutcome rv_rule_results_any (GArray *results);

G_END_DECLS
