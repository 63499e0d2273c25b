/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "review/rv-learning.h"

#include "core/rv-json.h"
#include "review/rv-remembering.h"
#include "review/rv-undo.h"
#include "store/rv-decisions.h"
#include "store/rv-lessons.h"

static gboolean
feed_memory (RvReview *review, RvSource source, GError **error)
{
  const RvTransaction *transaction = rv_review_get_transaction (review);
  const char *collects =
      rv_json_string (rv_json_object (transaction->config->settings, "memory"), "collects");

  if (g_str_equal (collects, "nothing") ||
      (source == RV_SOURCE_AGENT && (g_str_equal (collects, "people") ||
                                     !rv_step_get_boolean (transaction->step, "teaches_memory"))))
    return TRUE;

  for (guint i = 0; i < transaction->documents->len; i++)
    if (!rv_remembering_keep (review, transaction->documents->pdata[i], source, error))
      return FALSE;
  return TRUE;
}

static gboolean
count_lessons (RvReview *review, const char *step, gint64 visit, const RvFinding *finding,
               const char *kind, GError **error)
{
  for (guint i = 0; finding->lessons[i] != NULL; i++)
    if (!rv_lessons_count (rv_review_get_project (review), step, finding->lessons[i], kind,
                           rv_review_get_transaction (review)->id, visit, error))
      return FALSE;
  return TRUE;
}

gboolean
rv_learning_note_decision (RvReview *review, const RvDecision *decision, GError **error)
{
  const RvTransaction *transaction;

  g_return_val_if_fail (review != NULL && decision != NULL, FALSE);

  transaction = rv_review_get_transaction (review);
  for (guint i = 0; i < decision->findings->len; i++)
    {
      const RvFinding *finding = decision->findings->pdata[i];

      if ((rv_finding_outcome_closes_issue (finding->outcome) ||
           finding->outcome == RV_FINDING_DEFECT) &&
          !g_str_has_suffix (finding->issue, ".changed") &&
          !count_lessons (review, transaction->step->id, transaction->visit, finding, "helped",
                          error))
        return FALSE;
    }

  return !rv_decision_accepts (decision) || feed_memory (review, decision->source, error);
}

gboolean
rv_learning_note_change (RvReview *review, JsonObject *change, GError **error)
{
  g_autoptr (GPtrArray) decisions = NULL;

  g_return_val_if_fail (review != NULL && change != NULL, FALSE);

  decisions = rv_decisions_list (rv_review_get_project (review),
                                 rv_review_get_transaction (review)->id, error);
  for (guint i = 0; decisions != NULL && i < decisions->len; i++)
    {
      const RvDecision *decision = decisions->pdata[i];

      for (guint j = 0; j < decision->findings->len; j++)
        if (rv_finding_is_undone_by (decision->findings->pdata[j], change) &&
            !count_lessons (review, decision->step, decision->visit, decision->findings->pdata[j],
                            "overturned", error))
          return FALSE;
    }
  return decisions != NULL;
}

gboolean
rv_learning_note_undo (RvReview *review, GError **error)
{
  g_autoptr (JsonArray) standing = rv_undo_list_standing (review, error);

  if (standing == NULL ||
      !rv_lessons_forget_overturns (rv_review_get_project (review),
                                    rv_review_get_transaction (review)->id, error))
    return FALSE;

  for (guint i = 0; i < rv_json_length (standing); i++)
    if (!rv_learning_note_change (review, rv_json_object_at (standing, i), error))
      return FALSE;
  return TRUE;
}
