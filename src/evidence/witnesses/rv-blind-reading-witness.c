/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Speaks for the value that a qualified model read without knowing the extraction, and against any
 * other that the pages show. */

#include "config.h"

#include "evidence/rv-blind-answer.h"
#include "evidence/rv-party-values.h"

/* A model goes by the same labels as Reviewer. Where those leave an amount in doubt, as with two
 * totals, it is likely to repeat the extraction's mistake. And whatever a deposit's label, only a
 * printed remainder tells that it was paid and is not merely asked for. */
static gboolean
may_repeat_mistake (const RvHypothesis *hypothesis)
{
  const RvField *field = hypothesis->slot->field;
  const RvAnchor *anchor = hypothesis->placement.anchor;

  return field->role == RV_FIELD_ROLE_PREPAID ||
         (field->type == RV_TYPE_AMOUNT && anchor != NULL && anchor->label != NULL);
}

/* Models agree on the most prominent name, such as a brand over the firm that runs it. */
static gboolean
has_rival_name (const RvHypothesis *hypothesis)
{
  RvEvidence *evidence = hypothesis->comparison->evidence;
  const RvField *field = hypothesis->slot->field;
  g_autoptr (GPtrArray) names = rv_field_is_party_name (field) && rv_party_values_cover (field)
                                    ? rv_party_values_list (evidence, field)
                                    : NULL;
  RvBelonging belonging;

  if (names == NULL || names->len == 0 ||
      rv_blind_answer_compare (field, names->pdata[0], hypothesis->value) != RV_AGREEMENT_OTHER)
    return FALSE;

  belonging = rv_party_values_judge (evidence, field, names->pdata[0]).belonging;
  return belonging == RV_BELONGING_OWN || belonging == RV_BELONGING_LIKELY;
}

/* Any text may go on in figures, and a name in words with a capital. */
static gboolean
is_cut_short_at (const RvSpan *span, gboolean is_name)
{
  static GRegex *patterns[4];
  g_autofree char *before = g_strndup (span->phrase->text, span->match.start);
  const char *after =
      span->sequel == NULL ? span->phrase->text + MIN (span->match.end, span->phrase->length) : "";

  if (g_regex_match (rv_text_regex (&patterns[0], "\\d[ /-]$"), before, 0, NULL) ||
      g_regex_match (rv_text_regex (&patterns[1], "^[ /-]\\d"), after, 0, NULL))
    return TRUE;
  return is_name &&
         (g_regex_match (rv_text_regex (&patterns[2], "(^| )\\p{Lu}\\p{L}* (& )?$"), before, 0,
                         NULL) ||
          g_regex_match (rv_text_regex (&patterns[3], "^ (& )?\\p{Lu}"), after, 0, NULL));
}

/* Two readers may well stop at the same place. */
static gboolean
is_cut_short (const RvHypothesis *hypothesis)
{
  const RvField *field = hypothesis->slot->field;
  g_autoptr (GPtrArray) spans = NULL;

  if (field->type != RV_TYPE_TEXT)
    return FALSE;

  spans = rv_evidence_find (hypothesis->comparison->evidence, field, hypothesis->value);
  for (guint i = 0; i < spans->len; i++)
    if (!is_cut_short_at (spans->pdata[i], !rv_field_is_identifier (field)))
      return FALSE;
  return TRUE;
}

static RvTestimony
object (const RvHypothesis *hypothesis, const char *answer)
{
  const RvSpan *span = rv_placement_find (hypothesis->comparison, hypothesis->slot, answer).span;
  RvTestimony testimony = rv_testimony_needs_person (
      span, RV_CAUSE_MISPLACED,
      rv_hypothesis_describe (hypothesis, RV_MESSAGE_READ_OTHERWISE,
                              hypothesis->slot->field->type == RV_TYPE_TEXT ? answer
                                                                            : span->words));

  testimony.is_weak = TRUE;
  return testimony;
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  g_autofree char *answer =
      hypothesis->placement.span != NULL
          ? rv_blind_answer_get (hypothesis->comparison->evidence, hypothesis->slot)
          : NULL;

  switch (rv_blind_answer_compare (hypothesis->slot->field, answer, hypothesis->value))
    {
    case RV_AGREEMENT_SAME:
      return rv_blind_answer_is_independent (hypothesis) && !may_repeat_mistake (hypothesis) &&
                     !rv_hypothesis_is_subtotal (hypothesis) && !is_cut_short (hypothesis) &&
                     !has_rival_name (hypothesis)
                 ? rv_testimony_for (hypothesis->placement.span)
                 : RV_TESTIMONY_NONE;
    case RV_AGREEMENT_OTHER:
      return object (hypothesis, answer);
    case RV_AGREEMENT_NONE:
    default:
      return RV_TESTIMONY_NONE;
    }
}

const RvWitness rv_blind_reading_witness = { "blind_reading", RV_TOPIC_PLACE, testify };
