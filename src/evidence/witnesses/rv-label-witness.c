/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Speaks for a value that stands by a label of its field, or in its column on its row. It is
 * against one if another value stands there, or if it stands only by the labels of other things. */

#include "config.h"

#include <string.h>

#include "evidence/rv-arithmetic.h"
#include "evidence/rv-sums.h"
#include "evidence/rv-witness.h"

#define MAX_QUOTED 80

/* Such as the 30 of "payable in 30 days". */
static gboolean
is_count (const RvSpan *span)
{
  const char *rest = span->phrase->text + span->match.end;

  return !rv_span_looks_like_money (span) && !g_str_equal (span->match.value, "0") &&
         g_unichar_isalpha (g_utf8_get_char (rest + strspn (rest, " ")));
}

static RvTestimony
object_to_rival (const RvHypothesis *hypothesis)
{
  const RvSpan *rival = hypothesis->placement.rival;
  g_autofree char *words = rv_text_shorten (rival->words, MAX_QUOTED);

  if (hypothesis->placement.span == NULL)
    return rv_testimony_against (
        rival, RV_CAUSE_NOT_SHOWN,
        rv_hypothesis_describe (hypothesis, RV_MESSAGE_NOT_SHOWN_BUT_RIVAL, words));
  return rv_testimony_against (rival, RV_CAUSE_MISPLACED,
                               rv_hypothesis_describe (hypothesis, RV_MESSAGE_MISPLACED, words));
}

static gboolean
is_due_once_rounded (const RvHypothesis *hypothesis, const char *amount)
{
  const RvField *field =
      rv_class_find_field_with_role (hypothesis->slot->document->klass, RV_FIELD_ROLE_AMOUNT_DUE);
  GPtrArray *anchors =
      field != NULL
          ? rv_anchors_get (rv_evidence_get_anchors (hypothesis->comparison->evidence), field)
          : NULL;

  return anchors != NULL && anchors->len > 0 &&
         rv_sums_differ_by_rounding (((RvAnchor *) anchors->pdata[0])->span->match.value, amount);
}

/* A deposit may also be one that is asked for, often as a rate, or a charge. One that was paid
 * leaves a remainder.
 */
static gboolean
leaves_printed_remainder (const RvHypothesis *hypothesis)
{
  RvDecimal total;
  RvDecimal amount;
  g_autofree char *line = rv_line_get_text (hypothesis->placement.span->phrase->line);
  g_autofree char *remainder = NULL;
  g_autoptr (GPtrArray) spans = NULL;

  if (strchr (line, '%') != NULL || !rv_document_get_total (hypothesis->slot->document, &total) ||
      !rv_decimal_parse (hypothesis->value, &amount) ||
      !rv_decimal_add (rv_decimal_abs (total), rv_decimal_negate (rv_decimal_abs (amount)), &total))
    return FALSE;

  remainder = rv_decimal_format (total, 2);
  spans = rv_evidence_find (hypothesis->comparison->evidence, hypothesis->slot->field, remainder);
  g_ptr_array_remove (spans, (gpointer) hypothesis->placement.span);
  return amount.units == 0 || total.units == 0 || spans->len > 0 ||
         is_due_once_rounded (hypothesis, remainder);
}

static RvTestimony
testify_of_anchored (const RvHypothesis *hypothesis)
{
  const RvAnchor *anchor = hypothesis->placement.anchor;
  const RvSpan *span = hypothesis->placement.span;

  if (anchor->label == NULL || (hypothesis->slot->field->role == RV_FIELD_ROLE_PREPAID &&
                                !leaves_printed_remainder (hypothesis)))
    return RV_TESTIMONY_NONE;

  /* Whether a text stands beside its label or under it, another reader can tell. */
  if (!anchor->adds_up && !rv_placement_is_alone (hypothesis->comparison, hypothesis->slot->field,
                                                  &hypothesis->placement))
    return rv_field_is_party_name (hypothesis->slot->field) &&
                   rv_hypothesis_came_with_document (hypothesis)
               ? rv_testimony_weakly_for (span)
               : RV_TESTIMONY_NONE;
  if (anchor->rank > RV_RANK_LIKELY || anchor->adds_up)
    return rv_testimony_for (span);

  /* A bare "Total" may be the total of something else. */
  return rv_hypothesis_is_subtotal (hypothesis) ? RV_TESTIMONY_NONE
                                                : rv_testimony_weakly_for (span);
}

/* The anchor of something else that has the value, if every place that shows it has one. */
static const RvAnchor *
find_other_owner (const RvHypothesis *hypothesis)
{
  RvEvidence *evidence = hypothesis->comparison->evidence;
  const RvField *field = hypothesis->slot->field;
  g_autoptr (GPtrArray) shown = rv_evidence_find (evidence, field, hypothesis->value);
  const RvAnchor *owner = NULL;

  for (guint i = 0; i < shown->len; i++)
    if ((owner = rv_anchors_find_owner (rv_evidence_get_anchors (evidence), shown->pdata[i],
                                        field)) == NULL ||
        owner->label == NULL)
      return NULL;
  return owner;
}

/* "Ref." may be anybody's reference, so it proposes no number. Right under the title of an invoice
 * that has no other, it supports the one that was extracted. */
static gboolean
is_reference_under_title (const RvHypothesis *hypothesis)
{
  static GRegex *reference;
  RvEvidence *evidence = hypothesis->comparison->evidence;
  const RvTitle *title = rv_evidence_get_title (evidence);
  const RvPhrase *phrase = hypothesis->placement.span->phrase;

  return hypothesis->slot->field == rv_class_get_number (hypothesis->slot->document->klass) &&
         rv_hypothesis_came_with_document (hypothesis) && title->kind == RV_KIND_INVOICE &&
         title->form == RV_TITLE_HEADING &&
         rv_layout_find_below (rv_evidence_get_layout (evidence), title->span->phrase,
                               title->span->phrase->box, 1) == phrase &&
         g_regex_match (
             rv_languages_regex (&reference, "(?i)^{{titles.reference_words}}[.: ]+\\S+$"),
             phrase->text, 0, NULL);
}

static RvTestimony
testify_of_stray (const RvHypothesis *hypothesis)
{
  const RvAnchor *owner;

  if (hypothesis->slot->field->type == RV_TYPE_AMOUNT && is_count (hypothesis->placement.span))
    return rv_testimony_against (NULL, RV_CAUSE_UNSUPPORTED,
                                 rv_hypothesis_describe (hypothesis, RV_MESSAGE_UNSUPPORTED, NULL));

  if (is_reference_under_title (hypothesis))
    return rv_testimony_weakly_for (hypothesis->placement.span);

  /* One printed amount may well be the net amount and the total at once. */
  owner = find_other_owner (hypothesis);
  if (owner == NULL || rv_arithmetic_ties (hypothesis))
    return RV_TESTIMONY_NONE;
  return rv_testimony_against (
      owner->span, RV_CAUSE_MISPLACED,
      rv_hypothesis_describe (hypothesis, RV_MESSAGE_BY_OTHER_LABEL, owner->label));
}

static RvTestimony
testify (const RvHypothesis *hypothesis)
{
  const RvPlacement *placement = &hypothesis->placement;
  const RvSlot *slot = hypothesis->slot;

  /* Both parties' names, tax numbers and accounts have the same labels. */
  if (slot->field == rv_class_find_field_of_type (slot->document->klass, RV_TYPE_CURRENCY) ||
      (rv_field_has_block (slot->field) && placement->span != NULL))
    return RV_TESTIMONY_NONE;

  /* A cell is anchored by its column, and the kind by the title. */
  if (placement->anchored && placement->span != NULL)
    return placement->anchor == NULL ? rv_testimony_for (placement->span)
                                     : testify_of_anchored (hypothesis);
  if (placement->rival != NULL)
    return object_to_rival (hypothesis);
  return slot->row == NULL && placement->span != NULL ? testify_of_stray (hypothesis)
                                                      : RV_TESTIMONY_NONE;
}

const RvWitness rv_label_witness = { "label", RV_TOPIC_PLACE, testify };
