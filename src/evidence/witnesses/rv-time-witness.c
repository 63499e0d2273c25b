/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-text.h"
#include "evidence/rv-till-dates.h"
#include "evidence/rv-witness.h"

/* Speaks for the date of a receipt if it alone stands with a time of day, as a till stamps it. It
 * is against one that Reviewer chose while another could not be read. */

/* Figures in the shape of a date that read as none, and are no garbled copy of @date. */
static gboolean
has_unread_date (RvEvidence *evidence, const RvSpan *date)
{
  static GRegex *shape;
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;

  rv_text_regex (
      &shape,
      "(?<![0-9/.-])(?:[0-3]?[0-9]([-/])[0-3]?[0-9]|20[0-9]{2}(-)[01][0-9])(?:\\1|\\2)[0-9]{2}");
  for (guint i = 0; i < phrases->len; i++)
    {
      const RvPhrase *phrase = phrases->pdata[i];
      g_autoptr (GMatchInfo) match = NULL;
      int start;

      if (g_regex_match (shape, phrase->text, 0, &match) &&
          g_match_info_fetch_pos (match, 0, &start, NULL) &&
          rv_spans_at (rv_evidence_get_spans (evidence), phrase, RV_SPAN_DATE, start) == NULL &&
          !g_str_has_prefix (phrase->text + start, date->words))
        return TRUE;
    }
  return FALSE;
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvPlacement *placement = &hypothesis->placement;
  const RvSlot *slot = hypothesis->slot;
  RvEvidence *evidence = hypothesis->comparison->evidence;

  if (!slot->document->klass->is_receipt || slot->field->role != RV_FIELD_ROLE_ISSUE_DATE ||
      placement->span == NULL)
    return RV_TESTIMONY_NONE;

  if (placement->label == NULL && !rv_hypothesis_came_with_document (hypothesis) &&
      has_unread_date (evidence, placement->span))
    return rv_testimony_against (NULL, RV_CAUSE_UNSUPPORTED,
                                 rv_hypothesis_describe (hypothesis, RV_MESSAGE_UNSUPPORTED, NULL));
  return placement->anchor != NULL &&
                 rv_till_date_has_time (rv_evidence_get_layout (evidence), placement->span) &&
                 rv_placement_is_alone (hypothesis->comparison, slot->field, placement)
             ? rv_testimony_for (placement->span)
             : RV_TESTIMONY_NONE;
}

const RvWitness rv_time_witness = { "time", RV_TOPIC_PLACE, testify };
