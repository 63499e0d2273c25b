/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-value-below.h"

#include "core/rv-decimal.h"
#include "evidence/rv-cursor.h"

#define MIN_HEADINGS 3

/* Reads the figure of @phrase that stands under @box, unless words come before it. */
static const RvSpan *
read_under (const RvLabelledText *labelled, const RvPhrase *phrase, RvBox box, RvType type,
            gboolean weak)
{
  RvCursor cursor = rv_cursor_skip_fillers (rv_cursor_at_phrase (labelled, phrase));

  while (
      rv_cursor_get_token (cursor) != NULL &&
      rv_cursor_get_token (cursor)->kind == RV_TOKEN_FIGURE &&
      rv_cursor_get_token ((RvCursor){ cursor.caption, cursor.index + 1 }) != NULL &&
      rv_phrase_box (phrase, rv_cursor_get_token (cursor)->start, rv_cursor_get_token (cursor)->end)
              .right < box.left)
    cursor.index++;
  return rv_cursor_read_value (labelled, cursor, type, weak);
}

/* Returns @span if it is the only amount under the label. If a column of amounts starts there,
 * returns the one that is the sum of those above it, or NULL. */
static const RvSpan *
find_column_total (const RvLabelledText *labelled, const RvSpan *span, RvBox box)
{
  RvDecimal sum = { 0 };

  for (int n_above = 0;; n_above++)
    {
      const RvPhrase *below = rv_layout_find_below (labelled->layout, span->phrase, span->box, 2.5);
      const RvSpan *next =
          below != NULL ? read_under (labelled, below, span->box, RV_TYPE_AMOUNT, FALSE) : NULL;
      RvDecimal amount;

      if (!rv_decimal_parse (span->match.value, &amount))
        return NULL;
      if (n_above > 0 && rv_decimal_compare (sum, amount) == 0)
        return span;
      if (next == NULL || rv_box_overlap_x (box, next->box) < -rv_box_width (box) ||
          rv_box_overlap_y (span->box, next->box) < -rv_box_height (span->box))
        return n_above == 0 ? span : NULL;
      if (!rv_decimal_add (sum, amount, &sum))
        return NULL;
      span = next;
    }
}

/* A form prints a small label in the corner of a box, and the value lower down on the right. */
static const RvPhrase *
find_in_box (const RvLabelledText *labelled, const RvPhrase *phrase)
{
  const RvPhrase *right = rv_layout_find_right (labelled->layout, phrase);
  const RvLine *line = phrase->line;

  while ((line = rv_layout_next_line (labelled->layout, line, 1)) != NULL &&
         line->box.top < phrase->box.bottom + 0.6 * rv_box_height (phrase->box))
    for (guint i = 0; i < line->phrases->len; i++)
      {
        const RvPhrase *other = line->phrases->pdata[i];

        if (other->box.right > phrase->box.left)
          return right == NULL || other->box.right < right->box.left ? other : NULL;
      }
  return NULL;
}

static double
measure_gap (const RvPhrase *a, const RvPhrase *b)
{
  return MAX (a->box.left - b->box.right, b->box.left - a->box.right);
}

static const RvPhrase *
find_nearest (const RvLine *line, const RvPhrase *phrase)
{
  const RvPhrase *nearest = line->phrases->pdata[0];

  for (guint i = 1; i < line->phrases->len; i++)
    if (measure_gap (line->phrases->pdata[i], phrase) < measure_gap (nearest, phrase))
      nearest = line->phrases->pdata[i];
  return nearest;
}

static gboolean
is_row_of_headings (const RvLabelledText *labelled, const RvLine *line)
{
  guint n_labelled = 0;

  for (guint i = 0; i < line->phrases->len; i++)
    n_labelled +=
        ((RvCaption *) labelled->captions->pdata[((RvPhrase *) line->phrases->pdata[i])->index])
            ->labels->len > 0;
  return line->phrases->len >= MIN_HEADINGS && 2 * n_labelled > line->phrases->len;
}

/* In a row of boxes the headings may be centred and the values not. The value is then the phrase
 * that has this heading for its nearest, and is the nearest to it. */
static const RvPhrase *
find_out_of_line (const RvLabelledText *labelled, const RvPhrase *heading)
{
  const RvLine *line = rv_layout_next_line (labelled->layout, heading->line, 1);
  const RvPhrase *value = line != NULL ? find_nearest (line, heading) : NULL;

  return value != NULL && is_row_of_headings (labelled, heading->line) &&
                 line->phrases->len == heading->line->phrases->len &&
                 line->box.top - heading->box.bottom < 2 * rv_box_height (heading->box) &&
                 find_nearest (heading->line, value) == heading &&
                 measure_gap (heading, value) < rv_box_width (heading->box) / 2
             ? value
             : NULL;
}

/* Where a box in a row is empty, a value that is not in line with @heading may be a neighbour's. */
static gboolean
may_be_neighbours (const RvLabelledText *labelled, const RvPhrase *heading, const RvPhrase *value)
{
  double left = value->box.left - heading->box.left;
  double right = value->box.right - heading->box.right;

  return is_row_of_headings (labelled, heading->line) &&
         value->line->phrases->len < heading->line->phrases->len &&
         MIN (MIN (ABS (left), ABS (right)), ABS (left + right) / 2) > rv_box_height (heading->box);
}

const RvSpan *
rv_value_below_find (const RvLabelledText *labelled, const RvCaption *caption, RvBox box,
                     RvType type, gboolean weak)
{
  const RvPhrase *places[] = {
    rv_layout_find_below (labelled->layout, caption->phrase, box, type == RV_TYPE_AMOUNT ? 3 : 2),
    find_in_box (labelled, caption->phrase), find_out_of_line (labelled, caption->phrase)
  };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      const RvSpan *span =
          places[i] != NULL ? read_under (labelled, places[i], box, type, weak) : NULL;

      if (span != NULL && type == RV_TYPE_AMOUNT)
        return find_column_total (labelled, span, box);
      if (span != NULL)
        return may_be_neighbours (labelled, caption->phrase, places[i]) ? NULL : span;
    }
  return NULL;
}
