/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-placement.h"

#include <string.h>

#include "core/rv-text.h"
#include "evidence/rv-readings.h"
#include "evidence/rv-row-match.h"
#include "evidence/rv-sums.h"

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

static void
find_in_cell (const RvComparison *comparison, const RvSlot *slot, const char *value,
              RvPlacement *placement)
{
  const RvPrintedRow *printed = rv_comparison_get_printed (comparison, slot->row);
  GPtrArray *cell = printed != NULL ? printed->cells->pdata[slot->field->index] : NULL;

  /* A description may be a part of what its cell prints. */
  if (printed != NULL && rv_span_kind_of (slot->field->type) == RV_SPAN_TEXT &&
      placement->span != NULL && rv_printed_row_contains (printed, placement->span))
    {
      placement->anchored = cell->len == 0 || rv_box_overlap_x (((RvSpan *) cell->pdata[0])->box,
                                                                placement->span->box) > 0;
      return;
    }

  for (guint i = 0; cell != NULL && i < cell->len; i++)
    {
      const RvSpan *span = cell->pdata[i];

      placement->overprinted |= span->overprinted;
      if (placement->span != NULL && !placement->anchored &&
          rv_span_shows (span, slot->field, value))
        {
          placement->span = span;
          placement->anchored = TRUE;
        }
    }
  if (!placement->anchored && cell != NULL && cell->len > 0)
    placement->rival = cell->pdata[0];
}

/* Whether @shown is the text that stands by a label as @whole, but for a remark in brackets at its
 * end, its further lines, or the letters before a number: "FV 12/2026" is also 12/2026. */
static gboolean
is_variant_of (const RvSpan *shown, const RvSpan *whole, const RvField *field)
{
  static GRegex *remark;
  static GRegex *series;
  const char *text = whole->phrase->text;
  g_autofree char *before =
      g_strndup (text + whole->match.start, MAX (shown->match.start - whole->match.start, 0));
  g_autofree char *after =
      g_strndup (text + shown->match.end, MAX (whole->match.end - shown->match.end, 0));

  if (shown->match.start < whole->match.start || shown->match.start >= whole->match.end)
    return FALSE;
  if (rv_field_is_identifier (field))
    return shown->match.end == whole->match.end && shown->sequel == NULL &&
           g_regex_match (rv_text_regex (&series, "^\\p{Lu}{1,4} $"), before, 0, NULL);
  return *before == '\0' && shown->match.end <= whole->match.end &&
         g_regex_match (rv_text_regex (&remark, "^\\W*$|^ ?\\("), after, 0, NULL);
}

/* The span with which @anchor shows @value, or NULL. */
static const RvSpan *
find_at_anchor (const RvAnchor *anchor, const RvField *field, const char *value, GPtrArray *shown)
{
  if (shown->len > 0 && rv_span_shows (anchor->span, field, value))
    return anchor->span;

  for (guint i = 0; field->type == RV_TYPE_TEXT && i < shown->len; i++)
    if (((RvSpan *) shown->pdata[i])->phrase == anchor->span->phrase &&
        is_variant_of (shown->pdata[i], anchor->span, field))
      return shown->pdata[i];
  return NULL;
}

static void
find_by_label (const RvComparison *comparison, const RvField *field, const char *value,
               GPtrArray *shown, RvPlacement *placement)
{
  GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (comparison->evidence), field);

  for (guint i = 0; i < anchors->len; i++)
    {
      const RvAnchor *anchor = anchors->pdata[i];
      const RvSpan *span = find_at_anchor (anchor, field, value, shown);

      placement->overprinted |= anchor->span->overprinted;
      if (span != NULL &&
          (placement->anchor == NULL || (placement->label == NULL && anchor->label != NULL)))
        *placement = (RvPlacement){
          span, anchor->label, TRUE, placement->certain, placement->overprinted, .anchor = anchor
        };
    }
  if (!placement->anchored && anchors->len > 0)
    placement->rival = ((RvAnchor *) anchors->pdata[0])->span;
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

  if (slot->row == NULL || placement.span == NULL)
    {
      shown = rv_evidence_find (comparison->evidence, slot->field, value);
      placement.span = choose_span (slot, printed, shown);
      /* Which currency a "$" stands for is a witness's question. */
      placement.certain = slot->field->type == RV_TYPE_CURRENCY ||
                          rv_reading_is_certain (comparison->evidence, slot->field, value);
    }

  if (slot->row == NULL)
    find_by_label (comparison, slot->field, value, shown, &placement);
  else
    find_in_cell (comparison, slot, value, &placement);

  placement.overprinted |= placement.span != NULL && placement.span->overprinted;
  if (placement.anchored && printed != NULL)
    placement.label = printed->headings->pdata[slot->field->index];
  return placement;
}

gboolean
rv_placement_is_alone (const RvComparison *comparison, const RvField *field,
                       const RvPlacement *placement)
{
  const RvAnchor *own = placement->anchor;
  GPtrArray *anchors = rv_anchors_get (rv_evidence_get_anchors (comparison->evidence), field);
  g_autofree char *value = rv_span_read (own->span, field, FALSE);
  gboolean has_others = FALSE;
  RvDecimal others = { 0 };
  RvDecimal amount;

  for (guint i = 0; i < anchors->len; i++)
    {
      const RvSpan *span = ((RvAnchor *) anchors->pdata[i])->span;

      if (rv_span_shows (span, field, value) ||
          (field->stand_ins[0] != NULL && rv_sums_differ_by_rounding (span->match.value, value)))
        continue;
      has_others = TRUE;
      if (rv_decimal_parse (span->match.value, &amount))
        rv_decimal_add (others, amount, &others);
    }
  return !has_others ||
         (field->type == RV_TYPE_AMOUNT && rv_decimal_parse (value, &amount) &&
          rv_decimal_compare (rv_decimal_abs (amount), rv_decimal_abs (others)) == 0);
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
