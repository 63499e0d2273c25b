/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-item-search.h"

#include <math.h>
#include <string.h>

#include "core/rv-debug.h"

#define MAX_LINES_TO_HEAD 6
#define MAX_LINES_TO_SUM 12
#define MIN_WHOLE_SUM 100
#define MIN_AMOUNTS_WITH_CENTS 3
#define MAX_RATE_LENGTH 7
#define MAX_TAX_RATE 30
#define MAX_TAX_FACTOR 1.3
#define MAX_AMOUNTS_BEFORE_ITEM 1
#define MAX_AMOUNTS_BEFORE_TABLE 8
#define MAX_UNIT_LETTERS 4

/* The search ends after looking at this many lines, and at each line of the document this often. */
#define BASE_EFFORT 20000
#define EFFORT_PER_LINE 6

static const RvEntry *
get_first (const RvAmountColumn *column)
{
  return &g_array_index (column->entries, RvEntry, 0);
}

static gboolean
ends_with_sum (const RvAmountColumn *column)
{
  return g_array_index (column->entries, RvEntry, column->entries->len - 1).kind == RV_ENTRY_SUM;
}

static gboolean
has_heading_over (const RvLabelledText *labelled, const RvLine *line, RvBox box)
{
  gboolean found = FALSE;

  for (guint i = 0; i < line->phrases->len; i++)
    {
      const RvPhrase *phrase = line->phrases->pdata[i];
      const RvCaption *caption = labelled->captions->pdata[phrase->index];

      if (rv_box_overlap_x (phrase->box, box) < -2 * rv_box_height (box))
        continue;
      if (rv_caption_has_figure (caption, 0))
        return FALSE;
      found |= line->phrases->len > 1 || rv_caption_count_words (caption) == 0 ||
               (rv_caption_count_words (caption) <= 2 &&
                phrase->box.right > box.right - rv_box_width (box) / 3);
    }
  return found;
}

const RvLine *
rv_item_search_find_head (const RvLabelledText *labelled, const RvEntry *item)
{
  const RvLine *line = item->figures->line;
  RvBox figures = item->amount->span->box;

  if (item->factors[1] != NULL)
    figures = rv_box_union (figures, item->factors[1]->span->box);

  for (int i = 0; i < MAX_LINES_TO_HEAD; i++)
    if ((line = rv_layout_next_line (labelled->layout, line, -1)) == NULL ||
        has_heading_over (labelled, line, figures))
      return line;
  return NULL;
}

const RvLine *
rv_item_search_find_start (const RvLabelledText *labelled, const RvEntry *item)
{
  const RvLine *head = rv_item_search_find_head (labelled, item);
  const RvLine *line = item->figures->line;
  const RvLine *above = rv_layout_next_line (labelled->layout, line, -1);
  int n_letters = 0;

  if (head != NULL)
    return rv_layout_next_line (labelled->layout, head, 1);

  /* Narrow receipts print the description on a line of its own, above the figures. */
  for (guint i = 0; i < line->phrases->len; i++)
    n_letters += rv_caption_count_letters (
        labelled->captions->pdata[((RvPhrase *) line->phrases->pdata[i])->index]);
  return above != NULL && n_letters <= MAX_UNIT_LETTERS ? above : line;
}

static gboolean
is_priced (const RvAmountColumn *column)
{
  return 3 * column->n_products >= column->n_items;
}

/* Totals and payment slips stand to the right, and a summary of taxes has hardly any words. */
static gboolean
has_descriptions (const RvAmountColumn *column)
{
  guint count = 0;

  for (guint i = 0; i < column->entries->len; i++)
    {
      const RvEntry *entry = &g_array_index (column->entries, RvEntry, i);
      const RvLine *line = entry->figures->line;
      double width = line->turns % 2 == 0 ? line->page_width : line->page_height;
      double text_left = entry->figures->text_left;

      /* The description may stand on the line above, if that has no amount itself. */
      if (line->index > 0 &&
          rv_line_figures_find_amount (entry->figures - 1, entry->amount) == NULL &&
          (i > 0 || text_left == G_MAXDOUBLE))
        text_left = MIN (text_left, entry->figures[-1].text_left);

      count += entry->kind == RV_ENTRY_ITEM && entry->figures->role == RV_LINE_PLAIN &&
               text_left < MIN (0.42 * width, entry->amount->span->box.left);
    }
  return 2 * count > column->n_items;
}

/* Whether the last item is the tax on the others at a rate that is printed elsewhere, and nothing
 * is the tax on them all. */
static gboolean
ends_with_tax (const RvLabelledText *labelled, const RvAmountColumn *column)
{
  GPtrArray *numbers = rv_spans_list (labelled->spans, RV_SPAN_NUMBER);
  const RvFigure *last = column->last_item->amount;
  double rate = 0;

  for (guint i = 0; i < numbers->len; i++)
    {
      const RvSpan *span = numbers->pdata[i];
      double value = g_ascii_strtod (span->match.value, NULL);

      if (rate == 0 && g_str_has_suffix (span->words, "%") && last->value * column->sum > 0 &&
          rv_figure_is_near (last, (column->sum - last->value) * value / 100, 1))
        rate = value;
    }

  for (guint i = 0; rate != 0 && i < numbers->len; i++)
    if (fabs (g_ascii_strtod (((RvSpan *) numbers->pdata[i])->match.value, NULL) -
              column->sum * rate / 100) < 0.015)
      return FALSE;
  return rate != 0;
}

static guint
count_amounts_before (GArray *lines, const RvEntry *item)
{
  guint count = 0;

  for (const RvLineFigures *line = (RvLineFigures *) lines->data; line < item->figures; line++)
    for (guint i = 0; i < line->n_figures; i++)
      count += rv_figure_may_be_amount (&line->figures[i]) && line->figures[i].words_before == 0 &&
               rv_span_looks_like_money (line->figures[i].span);
  return count;
}

/* Any amount that is printed twice is the sum of itself, so a single item needs more than that. */
static gboolean
stands_like_an_item (const RvLabelledText *labelled, GArray *lines, const RvAmountColumn *column)
{
  const RvEntry *item = column->last_item;
  const RvFigure *last = &item->figures->figures[item->figures->n_figures - 1];
  const RvLine *sum = column->sum_line->line;

  if (item->amount->words_before > 1 ||
      (item->amount->words_after > 0 && !ends_with_sum (column)) ||
      (last->value == 0 && !last->is_rate) || sum->page != item->figures->line->page ||
      count_amounts_before (lines, item) > MAX_AMOUNTS_BEFORE_ITEM)
    return FALSE;
  if (rv_item_search_find_head (labelled, item) != NULL)
    return TRUE;
  if (sum->index > item->figures->line->index + MAX_LINES_TO_SUM || !ends_with_sum (column))
    return FALSE;
  return column->sum_line->role >= RV_LINE_SUBTOTAL ||
         (sum->index + 1 < lines->len &&
          rv_line_figures_find_amount (&g_array_index (lines, RvLineFigures, sum->index + 1),
                                       item->amount) != NULL);
}

static gboolean
has_cents (const RvLabelledText *labelled)
{
  GPtrArray *numbers = rv_spans_list (labelled->spans, RV_SPAN_NUMBER);
  guint count = 0;

  for (guint i = 0; i < numbers->len && count < MIN_AMOUNTS_WITH_CENTS; i++)
    {
      const RvSpan *span = numbers->pdata[i];

      count += span->match.decimals == 2 && !span->match.is_measure;
    }
  return count == MIN_AMOUNTS_WITH_CENTS;
}

/* Quantities, postcodes and phone numbers also add up, by chance or by being repeated. */
static gboolean
are_whole_amounts (const RvLabelledText *labelled, const RvAmountColumn *column)
{
  if (fabs (column->sum) < MIN_WHOLE_SUM ||
      rv_item_search_find_head (labelled, get_first (column)) == NULL)
    return FALSE;
  if (is_priced (column))
    return column->sum_line != NULL || column->n_products > 1;
  return !has_cents (labelled);
}

/* A summary of taxes says the same on each line, but for the figures. */
static gboolean
repeats_its_words (const RvAmountColumn *column)
{
  const char *first = ((RvPhrase *) get_first (column)->figures->line->phrases->pdata[0])->text;
  const RvLineFigures *last = column->last_item->figures;
  gsize length = strcspn (first, G_CSET_DIGITS);

  return length > 0 && last->n_figures >= 3 &&
         strncmp (first, ((RvPhrase *) last->line->phrases->pdata[0])->text, length) == 0 &&
         strlen (first + length) <= MAX_RATE_LENGTH;
}

/* Only its tax and its gross amount stand to the right of an item's amount. */
static gboolean
ends_its_line (const RvEntry *item)
{
  const RvLineFigures *line = item->figures;

  for (const RvFigure *figure = line->figures + line->n_figures - 1; figure > item->amount;
       figure--)
    if (rv_figure_may_be_amount (figure) && rv_span_looks_like_money (figure->span) &&
        figure->value != 0)
      return item->amount->value == 0 || figure->value == item->amount->value ||
             rv_line_figures_is_tax (line, figure) ||
             (figure->value / item->amount->value > 1 &&
              figure->value / item->amount->value < MAX_TAX_FACTOR) ||
             (fabs (figure->value) < MAX_TAX_RATE && item->product != RV_PRODUCT_NONE);
  return TRUE;
}

static gboolean
is_credible (const RvLabelledText *labelled, GArray *lines, const RvAmountColumn *column)
{
  const RvEntry *first = get_first (column);

  if (!rv_span_looks_like_money (first->amount->span) && !are_whole_amounts (labelled, column))
    return FALSE;
  if (column->n_items == 1 && !ends_its_line (first))
    return FALSE;
  if (is_priced (column))
    return column->sum_line != NULL || column->n_products > 1 ||
           (column->n_items == 1 && first->amount->words_before <= 1 &&
            rv_item_search_find_head (labelled, first) != NULL);
  if (column->sum_line == NULL || !has_descriptions (column))
    return FALSE;
  /* Amounts without headings that follow many others are their totals. */
  if (rv_item_search_find_head (labelled, first) == NULL &&
      count_amounts_before (lines, first) > MAX_AMOUNTS_BEFORE_TABLE)
    return FALSE;
  return column->n_items > 1 ? !ends_with_tax (labelled, column) && !repeats_its_words (column)
                             : stands_like_an_item (labelled, lines, column);
}

static int
rate_products (const RvAmountColumn *column)
{
  int score = 0;

  for (guint i = 0; is_priced (column) && i < column->entries->len; i++)
    {
      const RvEntry *entry = &g_array_index (column->entries, RvEntry, i);

      if (entry->kind == RV_ENTRY_ITEM && entry->product > RV_PRODUCT_TAXED)
        score += rv_entry_rate_product (entry);
    }
  return score;
}

/* Compares two readings of the same lines. */
static gboolean
reads_better (const RvAmountColumn *column, const RvAmountColumn *other)
{
  gboolean differ_in_sum = (column->sum_line != NULL) != (other->sum_line != NULL);
  double ratio = column->sum != 0 ? other->sum / column->sum : 0;

  if (column->n_items != other->n_items)
    {
      const RvAmountColumn *longer = column->n_items > other->n_items ? column : other;

      return differ_in_sum && longer->n_products <= MIN (column->n_items, other->n_items)
                 ? column->sum_line != NULL
                 : column == longer;
    }
  if (rate_products (column) != rate_products (other))
    return rate_products (column) > rate_products (other);
  if (differ_in_sum)
    return column->sum_line != NULL;

  /* The net amounts are a little less than the gross ones, and prices stand left of amounts. */
  if (fabs (ratio - 1) > 1e-6 && ratio < MAX_TAX_FACTOR && ratio > 1 / MAX_TAX_FACTOR)
    return ratio > 1;
  return get_first (column)->amount->span->box.left > get_first (other)->amount->span->box.left;
}

/* The items come before the totals, the summary of taxes and the payment slip. Only a summary on a
 * cover comes before them, and a later table that has just a part of its sum is an annex. */
static gboolean
supersedes (const RvAmountColumn *column, const RvAmountColumn *earlier)
{
  if (get_first (column)->figures <= earlier->last_item->figures)
    return reads_better (column, earlier);
  if (is_priced (earlier))
    return earlier->sum_line == NULL && earlier->n_items == 1 && column->sum_line != NULL &&
           is_priced (column);
  if (fabs (column->sum) < 0.75 * fabs (earlier->sum))
    return FALSE;
  return is_priced (column) || (earlier->n_items == 1 && column->n_items > 1 &&
                                fabs (column->sum) < fabs (earlier->sum) + 0.001 &&
                                get_first (column)->figures > earlier->sum_line);
}

RvAmountColumn *
rv_item_search_find (const RvLabelledText *labelled, GArray *lines)
{
  RvAmountColumn *best = NULL;
  guint effort = 0;

  for (guint i = 0; i < lines->len && effort < BASE_EFFORT + EFFORT_PER_LINE * lines->len; i++)
    {
      const RvLineFigures *line = &g_array_index (lines, RvLineFigures, i);

      if (best != NULL && best->sum_line != NULL && is_priced (best) && best->n_items > 1 &&
          line > get_first (best)->figures)
        break;

      for (guint j = 0; j < line->n_figures; j++)
        {
          const RvFigure *figure = &line->figures[j];
          g_autoptr (RvAmountColumn) column = NULL;

          if (!rv_figure_may_be_amount (figure) ||
              (j == 0 && line->text_left >= figure->span->box.left))
            continue;

          effort += MAX_LINES_TO_SUM;
          column = rv_amount_column_follow (lines, line, figure, &effort);
          if (column != NULL && is_credible (labelled, lines, column) &&
              (best == NULL || supersedes (column, best)))
            {
              g_clear_pointer (&best, rv_amount_column_free);
              best = g_steal_pointer (&column);
              rv_debug (RV_LOG_EVIDENCE,
                        "%u items from “%s” on page %d, of which %u multiply; their sum is %s",
                        best->n_items, get_first (best)->amount->span->words,
                        get_first (best)->figures->line->page, best->n_products,
                        best->sum_line != NULL ? "printed" : "not printed");
            }
        }
    }
  return best;
}
