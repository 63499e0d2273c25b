/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-placement.h"

#include <string.h>

#include "evidence/rv-readings.h"
#include "evidence/rv-row-match.h"

/* Of the places that show a value, the one that it most likely came from. */
static const RvSpan *
choose_span (const RvSlot *slot, const RvPrintedRow *printed, GPtrArray *spans)
{
  const RvSpan *best = NULL;
  int best_score = -1;

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];
      int score = 8 * (printed != NULL && rv_printed_row_contains (printed, span));

      /* A quantity of 1 may stand in thousands of rows. */
      if (score < 8 && best_score >= 8)
        continue;

      score += 4 * (slot->value->given.page != 0 &&
                    rv_place_overlaps (rv_span_place (span), slot->value->given)) +
               2 * !span->overprinted +
               (rv_span_looks_like_money (span) ||
                span->match.end - span->match.start + 1 >= span->phrase->length);

      if (score > best_score)
        {
          best = span;
          best_score = score;
        }
    }
  return best;
}

static const char *
find_label (const RvComparison *comparison, const RvField *field, const RvSpan *span)
{
  GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (comparison->evidence), field);

  for (guint i = 0; i < anchors->len; i++)
    if (((RvAnchor *) anchors->pdata[i])->span == span)
      return ((RvAnchor *) anchors->pdata[i])->label;
  return NULL;
}

/* "$" shows many currencies, but not on a page that spells out which. */
static const RvSpan *
find_spelled_currency (const RvComparison *comparison, const RvField *field, GPtrArray *shown)
{
  g_autoptr (GPtrArray) all = rv_evidence_list (comparison->evidence, field, NULL);
  const RvMatch *sign = &((RvSpan *) shown->pdata[0])->match;

  for (guint i = 0; i < shown->len; i++)
    if (((RvSpan *) shown->pdata[i])->match.other == NULL)
      return NULL;

  for (guint i = 0; i < all->len; i++)
    {
      const RvSpan *span = all->pdata[i];

      if (span->match.other == NULL && (g_str_equal (sign->value, span->match.value) ||
                                        strstr (sign->other, span->match.value) != NULL))
        return span;
    }
  return NULL;
}

/* The currency that touches the document's main amount, if it never is @value. */
static const RvSpan *
find_currency_of_total (const RvComparison *comparison, const RvField *field, const char *value)
{
  const RvField *total = rv_class_get_total (comparison->document->klass);
  GPtrArray *anchors =
      total != NULL ? rv_anchors_get (rv_evidence_get_anchors (comparison->evidence), total) : NULL;
  g_autoptr (GPtrArray) all = rv_evidence_list (comparison->evidence, field, NULL);
  const RvSpan *rival = NULL;

  for (guint i = 0; anchors != NULL && i < anchors->len * all->len; i++)
    {
      const RvSpan *amount = ((RvAnchor *) anchors->pdata[i / all->len])->span;
      const RvSpan *span = all->pdata[i % all->len];

      if (span->phrase != amount->phrase || span->match.start < amount->match.start ||
          span->match.start >= amount->match.end)
        continue;
      if (g_str_equal (span->match.value, value) ||
          (span->match.other != NULL && strstr (span->match.other, value) != NULL))
        return NULL;
      rival = span;
    }
  return rival;
}

static const RvSpan *
find_rival_currency (const RvComparison *comparison, const RvField *field, const char *value,
                     GPtrArray *shown)
{
  const RvSpan *spelled = find_spelled_currency (comparison, field, shown);

  return spelled != NULL ? spelled : find_currency_of_total (comparison, field, value);
}

static void
find_in_place (const RvComparison *comparison, const RvSlot *slot, const char *value,
               RvPlacement *placement)
{
  g_autoptr (GPtrArray) anchored = rv_comparison_list_anchored (comparison, slot);
  const RvPrintedRow *printed = rv_comparison_get_printed (comparison, slot->row);

  /* A description may be a part of what its cell prints. */
  if (printed != NULL && rv_span_kind_of (slot->field->type) == RV_SPAN_TEXT &&
      placement->span != NULL && rv_printed_row_contains (printed, placement->span))
    {
      placement->anchored =
          anchored->len == 0 ||
          rv_box_overlap_x (((RvSpan *) anchored->pdata[0])->box, placement->span->box) > 0;
      return;
    }

  for (guint i = 0; i < anchored->len; i++)
    {
      const RvSpan *span = anchored->pdata[i];

      placement->overprinted |= span->overprinted;
      if (placement->span != NULL && !placement->anchored &&
          rv_span_shows (span, slot->field, value))
        {
          placement->span = span;
          placement->anchored = TRUE;
        }
    }
  if (!placement->anchored && anchored->len > 0)
    placement->rival = anchored->pdata[0];
}

static RvPlacement
find_kind (const RvComparison *comparison, const char *value)
{
  const RvTitle *title = rv_evidence_get_title (comparison->evidence);
  gboolean is_titled_so = title->span != NULL && title->kind == rv_kind_from_string (value);

  return (RvPlacement){ is_titled_so ? title->span : NULL, .anchored = is_titled_so,
                        .certain = TRUE };
}

RvPlacement
rv_placement_find (const RvComparison *comparison, const RvSlot *slot, const char *value)
{
  const RvPrintedRow *printed = rv_comparison_get_printed (comparison, slot->row);
  RvPlacement placement = { rv_row_match_cell (printed, slot->field, value), .certain = TRUE };
  g_autoptr (GPtrArray) shown = NULL;

  if (slot->field->type == RV_TYPE_KIND)
    return find_kind (comparison, value);

  if (placement.span == NULL)
    {
      shown = rv_evidence_find (comparison->evidence, slot->field, value);
      placement.span = choose_span (slot, printed, shown);
      placement.certain = rv_reading_is_certain (comparison->evidence, slot->field, value);
    }

  if (slot->row != NULL || rv_field_has_labels (slot->field))
    find_in_place (comparison, slot, value, &placement);
  else if (shown != NULL && shown->len > 0)
    {
      placement.rival = slot->field->type == RV_TYPE_CURRENCY
                            ? find_rival_currency (comparison, slot->field, value, shown)
                            : NULL;
      placement.anchored = placement.rival == NULL;
    }

  placement.overprinted |= placement.span != NULL && placement.span->overprinted;
  if (placement.anchored)
    placement.label = printed != NULL ? printed->headings->pdata[slot->field->index]
                                      : find_label (comparison, slot->field, placement.span);
  return placement;
}

void
rv_placement_to_proof (const RvPlacement *self, RvProof *proof)
{
  rv_proof_clear (proof);
  if (self->span != NULL)
    *proof = (RvProof){ rv_span_place (self->span), g_strdup (self->span->words),
                        g_strdup (self->label), self->anchored };
}

RvPlace
rv_placement_get_place (const RvPlacement *self)
{
  return self->span != NULL ? rv_span_place (self->span) : (RvPlace){ 0 };
}
