/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-verdict.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name;
  const char *title;
} Names;

static const Names verdicts[] = {
  [RV_VERDICT_PASSED] = { "passed", N_ ("Passed") },
  [RV_VERDICT_REVISED] = { "revised", N_ ("Revised") },
  [RV_VERDICT_BLOCKED] = { "blocked", N_ ("Blocked") },
  [RV_VERDICT_BROKEN] = { "broken", N_ ("Broken") },
};

static const Names statuses[] = {
  [RV_REVIEW_STATUS_UNDER_REVIEW] = { "under_review", N_ ("Under review") },
  [RV_REVIEW_STATUS_REVIEWED] = { "reviewed", N_ ("Reviewed") },
  [RV_REVIEW_STATUS_SENT_BACK] = { "sent_back", N_ ("Sent back") },
  [RV_REVIEW_STATUS_NOT_REVIEWED] = { "not_reviewed", N_ ("Nobody checked this") },
};

const char *
rv_verdict_to_string (RvVerdict verdict)
{
  return verdicts[verdict].name;
}

RvVerdict
rv_verdict_from_string (const char *name)
{
  for (RvVerdict verdict = 0; verdict < G_N_ELEMENTS (verdicts); verdict++)
    if (g_strcmp0 (verdicts[verdict].name, name) == 0)
      return verdict;
  return RV_VERDICT_BROKEN;
}

const char *
rv_verdict_to_title (RvVerdict verdict)
{
  return verdict != RV_VERDICT_NONE ? _ (verdicts[verdict].title) : NULL;
}

const char *
rv_review_status_to_string (RvReviewStatus status)
{
  return statuses[status].name;
}

RvReviewStatus
rv_review_status_from_string (const char *name)
{
  for (RvReviewStatus status = 0; status < G_N_ELEMENTS (statuses); status++)
    if (g_strcmp0 (statuses[status].name, name) == 0)
      return status;
  return RV_REVIEW_STATUS_NOT_REVIEWED;
}

const char *
rv_review_status_to_title (RvReviewStatus status)
{
  return status != RV_REVIEW_STATUS_NONE ? _ (statuses[status].title) : NULL;
}
