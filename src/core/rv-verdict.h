/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What the Auditor made of an agent's decision. */
typedef enum
{
  RV_VERDICT_NONE,
  RV_VERDICT_PASSED,
  RV_VERDICT_REVISED,
  RV_VERDICT_BLOCKED,
  RV_VERDICT_BROKEN,
} RvVerdict;

/* How far the second review of an agent's decision has come. */
typedef enum
{
  RV_REVIEW_STATUS_NONE,
  RV_REVIEW_STATUS_UNDER_REVIEW,
  RV_REVIEW_STATUS_REVIEWED,
  RV_REVIEW_STATUS_SENT_BACK,
  RV_REVIEW_STATUS_NOT_REVIEWED,
} RvReviewStatus;

/* For NONE, the name and the title are NULL. An unknown name is read as a check that did not take
 * place: RV_VERDICT_BROKEN or RV_REVIEW_STATUS_NOT_REVIEWED. */
const char *rv_verdict_to_string (RvVerdict verdict);
RvVerdict rv_verdict_from_string (const char *name);
const char *rv_verdict_to_title (RvVerdict verdict);

const char *rv_review_status_to_string (RvReviewStatus status);
RvReviewStatus rv_review_status_from_string (const char *name);
const char *rv_review_status_to_title (RvReviewStatus status);

G_END_DECLS
