/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-need.h"

static const struct
{
  const char *name;
  RvMessageCode message;
} needs[] = {
  [RV_NEED_PERSON_ONLY] = { "person_only", RV_MESSAGE_NEED_PERSON_ONLY },
  [RV_NEED_FAILED] = { "failed", RV_MESSAGE_NEED_FAILED },
  [RV_NEED_HANDED_OVER] = { "handed_over", RV_MESSAGE_NEED_HANDED_OVER },
  [RV_NEED_ISSUES] = { "issues", RV_MESSAGE_NEED_ISSUES },
  [RV_NEED_ALWAYS] = { "always", RV_MESSAGE_NEED_ALWAYS },
  [RV_NEED_ALL_APPROVED] = { "always", RV_MESSAGE_NEED_ALL_APPROVED },
  [RV_NEED_CHANGED] = { "changed", RV_MESSAGE_NEED_CHANGED },
  [RV_NEED_SPOT_CHECK] = { "spot_check", RV_MESSAGE_NEED_SPOT_CHECK },
  [RV_NEED_TAKEN_OVER] = { "taken_over", RV_MESSAGE_NEED_TAKEN_OVER },
};

const char *
rv_need_to_string (RvNeed need)
{
  return needs[need].name;
}

RvMessage *
rv_need_to_message (RvNeed need)
{
  g_return_val_if_fail (need != RV_NEED_NONE, NULL);

  return rv_message_new (needs[need].message);
}

gboolean
rv_need_review (const RvTransaction *transaction)
{
  if (!rv_step_get_boolean (transaction->step, "enabled"))
    return FALSE;

  /* Issues are sorted by document first, so an error may be anywhere among them. */
  for (guint i = 0; i < transaction->issues->len; i++)
    if (((RvIssue *) transaction->issues->pdata[i])->kind == RV_ISSUE_ERROR ||
        !rv_step_is (transaction->step, "review_when", "errors"))
      return TRUE;
  return rv_step_is (transaction->step, "review_when", "always");
}

static gboolean
has_person_only_issue (const RvTransaction *transaction)
{
  for (guint i = 0; i < transaction->issues->len; i++)
    if (((RvIssue *) transaction->issues->pdata[i])->person_only)
      return TRUE;
  return FALSE;
}

/* The fractions of the golden ratio's multiples are spread evenly, so any run of transactions
 * gets close to its share, and running one again does not change the draw. */
static gboolean
is_spot_checked (const RvTransaction *transaction)
{
  guint32 draw = (guint32) transaction->id * 2654435769U;

  return draw / 4294967296.0 < rv_step_get_number (transaction->step, "spot_checks");
}

/* The first needs count even at a step that is switched off, so that no setting exports what was
 * found wrong. */
RvNeed
rv_need_find (const RvTransaction *transaction, const RvRouteHistory *route)
{
  const RvStep *step = transaction->step;

  if (has_person_only_issue (transaction))
    return RV_NEED_PERSON_ONLY;
  if (route->handed_over)
    return route->failed ? RV_NEED_FAILED : RV_NEED_HANDED_OVER;
  if (!rv_step_get_boolean (step, "enabled"))
    return RV_NEED_NONE;
  if (!route->approved && rv_need_review (transaction))
    return transaction->issues->len > 0 ? RV_NEED_ISSUES : RV_NEED_ALWAYS;
  if (route->approved && rv_step_is (step, "after_agent", "everything"))
    return RV_NEED_ALL_APPROVED;
  if (route->approved && route->changed && rv_step_is (step, "after_agent", "changed"))
    return RV_NEED_CHANGED;
  return is_spot_checked (transaction) ? RV_NEED_SPOT_CHECK : RV_NEED_NONE;
}

RvNeed
rv_need_find_taken_over (const RvTransaction *transaction, const RvRouteHistory *route)
{
  RvNeed need = rv_need_find (transaction, route);

  return need == RV_NEED_PERSON_ONLY || need == RV_NEED_FAILED ? need : RV_NEED_TAKEN_OVER;
}
