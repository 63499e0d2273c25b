/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-audit-result.h"
#include "core/rv-finding.h"
#include "core/rv-second-review-result.h"
#include "core/rv-value.h"

G_BEGIN_DECLS

typedef enum
{
  RV_DECISION_NONE,     /* nobody has decided */
  RV_DECISION_PENDING,  /* an agent's is being checked, or a person's can still be taken back */
  RV_DECISION_RETURNED, /* the agent is to rewrite it */
  RV_DECISION_COUNTED,
  RV_DECISION_VOID, /* it will never count */
} RvDecisionStanding;

/* Who can return a decision to the agent. */
typedef enum
{
  RV_CHECKER_NONE,
  RV_CHECKER_AUDITOR,
  RV_CHECKER_SECOND_REVIEW,
  RV_CHECKER_GATE,
} RvChecker;

/* The decision of one visit. When an agent rewrites it, it stays the same decision with a higher
 * attempt, and keeps what the checks said of the earlier ones. */
typedef struct
{
  RvDecisionStanding standing;
  RvSource source;
  char *author;
  char *action; /* its id */
  char *action_title;
  char *comment;
  GPtrArray *findings; /* of RvFinding */

  /* Only an agent's has these. */
  int attempt; /* from 1 */
  gint64 run;  /* 0 for an outside agent's */
  gboolean unsure;
  RvAudit *audit;                /* nullable */
  RvSecondReview *second_review; /* nullable */
  RvChecker returned_by;
  char *feedback; /* nullable: what the agent was told when it was returned */

  /* Only one from a transaction's list of decisions has these. */
  char *step;
  gint64 visit;
  char *at; /* in ISO 8601 */
} RvDecision;

const char *rv_decision_standing_to_string (RvDecisionStanding standing);

void rv_decision_free (RvDecision *self);

/* As docs/formats.md describes it. An @object of NULL gives one with RV_DECISION_NONE. */
RvDecision *rv_decision_from_json (JsonObject *object);
JsonObject *rv_decision_to_json (const RvDecision *self);

gboolean rv_decision_accepts (const RvDecision *self);

/* Whether that check has judged the present attempt, and not only an earlier one. */
gboolean rv_decision_is_audited (const RvDecision *self);
gboolean rv_decision_is_reviewed (const RvDecision *self);

/* RV_REVIEW_STATUS_NONE without a second review. */
RvReviewStatus rv_decision_get_review_status (const RvDecision *self);

/* Between an array of RvDecision and its JSON. For an @array of NULL it is empty. */
GPtrArray *rv_decisions_from_json (JsonArray *array);
JsonArray *rv_decisions_to_json (GPtrArray *decisions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvDecision, rv_decision_free)

G_END_DECLS
