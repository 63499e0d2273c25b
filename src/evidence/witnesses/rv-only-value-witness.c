/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-text.h"
#include "evidence/rv-hints.h"
#include "evidence/rv-periods.h"
#include "evidence/rv-witness.h"

/* Speaks for the only value of its type in the document, if the field is the one to have it. */

#define MAX_SUFFIX 6 /* in bytes, as a clerk's initials after a date */

/* Of several fields of a type, the one that no document goes without. */
static gboolean
has_first_claim (const RvClass *klass, const RvField *field)
{
  if (field->role == RV_FIELD_ROLE_ISSUE_DATE || field->role == RV_FIELD_ROLE_TOTAL)
    return TRUE;

  for (guint i = 0; i < klass->fields->len; i++)
    if (klass->fields->pdata[i] != field &&
        ((RvField *) klass->fields->pdata[i])->type == field->type)
      return FALSE;
  return !rv_field_has_block (field);
}

static gboolean
is_only_choice (const RvHypothesis *hypothesis)
{
  const RvField *field = hypothesis->slot->field;

  for (char **choice = field->choices; *choice != NULL; choice++)
    {
      g_autoptr (GPtrArray) spans =
          rv_evidence_find (hypothesis->comparison->evidence, field, *choice);

      if (spans->len > 0 && !g_str_equal (*choice, hypothesis->value))
        return FALSE;
    }
  return TRUE;
}

/* The date of a letter, as in "Ghent, 4 March 2026", or one with nothing beside it or over it. */
static gboolean
is_dateline (RvEvidence *evidence, const RvSpan *span)
{
  static GRegex *place;
  const RvLayout *layout = rv_evidence_get_layout (evidence);
  g_autofree char *before = g_strndup (span->phrase->text, span->match.start);

  if (span->phrase->line->page > 1)
    return FALSE;
  if (*before == '\0')
    return rv_hints_is_unlabelled (layout, span);
  return g_regex_match (
      rv_text_regex (
          &place,
          "^(\\p{Ll}+ |\\p{Lu} )?\\p{Lu}[\\p{L}./-]+( [\\p{L}./-]+){0,3}, (\\p{Ll}{1,4}[.:]? )?$"),
      before, 0, NULL);
}

/* Whether a date could be the one that a label unknown to the class is about: it is in no period
 * and no sentence. */
static gboolean
is_rival (RvEvidence *evidence, const RvSpan *span)
{
  const RvSpan *start;

  return span->phrase->length - span->match.end <= MAX_SUFFIX &&
         rv_period_get_part (rv_evidence_get_layout (evidence), rv_evidence_get_spans (evidence),
                             span, &start) == RV_PERIOD_NONE;
}

/* If the other dates belong to something else, the date of issue may be a dateline. */
static gboolean
is_only_dateline (const RvHypothesis *hypothesis, GPtrArray *dates)
{
  RvEvidence *evidence = hypothesis->comparison->evidence;
  const RvField *field = hypothesis->slot->field;
  gboolean is_found = FALSE;
  gboolean has_place = FALSE;
  gboolean has_rival = FALSE;

  for (guint i = 0; i < dates->len; i++)
    {
      const RvSpan *span = dates->pdata[i];
      gboolean is_own = rv_span_shows (span, field, hypothesis->value);
      gboolean is_line;

      if (rv_comparison_is_assigned (hypothesis->comparison, span, field) ||
          !is_rival (evidence, span))
        continue;

      is_line = is_dateline (evidence, span);
      if (is_line && !is_own && span->match.start > 0)
        return FALSE;
      is_found |= is_line && is_own;
      has_place |= is_line && is_own && span->match.start > 0;
      has_rival |= !is_own;
    }
  return is_found && (has_place || !has_rival);
}

static gboolean
is_only_value (const RvHypothesis *hypothesis, GPtrArray *spans)
{
  const RvField *field = hypothesis->slot->field;
  gboolean is_found = FALSE;

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (field->type == RV_TYPE_AMOUNT &&
          (!rv_span_looks_like_money (span) || g_str_equal (span->match.value, "0")))
        continue;
      if (!rv_span_shows (span, field, hypothesis->value))
        return FALSE;
      is_found = TRUE;
    }
  return is_found;
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvSlot *slot = hypothesis->slot;
  const RvSpan *span = hypothesis->placement.span;
  g_autoptr (GPtrArray) spans = NULL;
  gboolean is_only;

  if (span == NULL || slot->row != NULL || slot->field->type == RV_TYPE_CURRENCY)
    return RV_TESTIMONY_NONE;
  if (slot->field->type == RV_TYPE_CHOICE)
    return is_only_choice (hypothesis) ? rv_testimony_weakly_for (span) : RV_TESTIMONY_NONE;

  spans = rv_evidence_list (hypothesis->comparison->evidence, slot->field, NULL);
  if (has_first_claim (slot->document->klass, slot->field) && is_only_value (hypothesis, spans))
    is_only = TRUE;
  else
    is_only = slot->field->role == RV_FIELD_ROLE_ISSUE_DATE && !hypothesis->placement.anchored &&
              hypothesis->placement.rival == NULL && is_only_dateline (hypothesis, spans);
  return is_only ? rv_testimony_weakly_for (span) : RV_TESTIMONY_NONE;
}

const RvWitness rv_only_value_witness = { "only_value", RV_TOPIC_PLACE, testify };
