/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-inferred-headings.h"

#include <math.h>

#include "evidence/rv-item-search.h"

#define SAMPLE_LINES 60
#define EDGE_TOLERANCE 2.0 /* in points */

static const RvField *
find_column (const RvTable *table, RvFieldRole role)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (((RvField *) table->columns->pdata[i])->role == role)
      return table->columns->pdata[i];
  return NULL;
}

static const RvField *
find_printed_column (const RvHeadings *printed, RvBox box)
{
  return printed != NULL ? rv_headings_find (printed, box)->column : NULL;
}

/* A price is spelled like the amount, while a quantity is mostly small and round, and may have a
 * unit. */
static int
rate_as_price (const RvFigure *figure, const RvFigure *amount)
{
  const RvMatch *match = &figure->span->match;
  int decimals = amount->span->match.decimals;
  int score = 0;

  if (match->has_currency)
    return 6;
  if (match->is_measure || figure->words_after > amount->words_after)
    return -3;

  if (decimals > 0 ? match->decimals >= decimals : figure->value >= 100)
    score += 2;
  if (figure->value * 4 != round (figure->value * 4))
    score += 2;
  if (figure->value == 1 || figure->value < 0)
    score -= 2;
  return score;
}

static gboolean
has_price_first (const RvAmountColumn *items, const RvHeadings *printed, const RvBox factors[2])
{
  int score = 0;

  for (int i = 0; i < 2; i++)
    {
      const RvField *column = find_printed_column (printed, factors[i]);

      if (column != NULL && column->role == RV_FIELD_ROLE_LINE_QUANTITY)
        score += i == 1 ? 1 : -1;
      else if (column != NULL && column->role == RV_FIELD_ROLE_LINE_UNIT_PRICE)
        score += i == 0 ? 1 : -1;
    }
  if (score != 0)
    return score > 0;

  for (guint i = 0; i < items->entries->len; i++)
    {
      const RvEntry *entry = &g_array_index (items->entries, RvEntry, i);

      if (entry->product != RV_PRODUCT_NONE)
        score += rate_as_price (entry->factors[0], entry->amount) -
                 rate_as_price (entry->factors[1], entry->amount) - 1;
    }
  return score > 0;
}

static void
add_heading (RvHeadings *self, const RvField *column, RvBox box)
{
  if (column != NULL)
    g_array_append_vals (self->headings, &(RvHeading){ box, column }, 1);
}

static void
add_figure_columns (RvHeadings *self, const RvTable *table, const RvAmountColumn *items,
                    const RvHeadings *printed)
{
  RvBox amounts = items->last_item->amount->span->box;
  RvBox factors[2];
  guint n_products = 0;
  gboolean price_first;

  for (guint i = 0; i < items->entries->len; i++)
    {
      const RvEntry *entry = &g_array_index (items->entries, RvEntry, i);

      if (entry->kind != RV_ENTRY_ITEM)
        continue;

      amounts = rv_box_union (amounts, entry->amount->span->box);
      for (int j = 0; entry->product != RV_PRODUCT_NONE && j < 2; j++)
        factors[j] = n_products > 0 ? rv_box_union (factors[j], entry->factors[j]->span->box)
                                    : entry->factors[j]->span->box;
      n_products += entry->product != RV_PRODUCT_NONE;
    }

  add_heading (self, table->amount, amounts);
  if (n_products == 0)
    return;

  price_first = has_price_first (items, printed, factors);
  add_heading (self, find_column (table, RV_FIELD_ROLE_LINE_UNIT_PRICE), factors[!price_first]);
  add_heading (self, find_column (table, RV_FIELD_ROLE_LINE_QUANTITY), factors[price_first]);
}

static gboolean
agrees_with (const RvHeadings *self, const RvHeadings *printed)
{
  for (guint i = 0; i < self->headings->len; i++)
    {
      const RvHeading *inferred = &g_array_index (self->headings, RvHeading, i);
      const RvHeading *over = rv_headings_find (printed, inferred->box);

      for (guint j = 0; j < printed->headings->len; j++)
        {
          const RvHeading *heading = &g_array_index (printed->headings, RvHeading, j);

          if ((heading == over) != (heading->column == inferred->column))
            return FALSE;
        }
    }
  return TRUE;
}

static gboolean
are_aligned (RvBox a, RvBox b)
{
  return fabs (a.left - b.left) <= EDGE_TOLERANCE ||
         fabs (a.left + a.right - b.left - b.right) <= EDGE_TOLERANCE;
}

/* Returns the captions with words that start left of the amounts. */
static GPtrArray *
list_texts (const RvLabelledText *labelled, const RvAmountColumn *items, guint first,
            const RvHeadings *printed, const RvField *description)
{
  guint last = MIN (items->last_item->figures->line->index, first + SAMPLE_LINES);
  GPtrArray *texts = g_ptr_array_new ();

  for (guint i = first; i <= last; i++)
    {
      const RvLine *line = labelled->layout->lines->pdata[i];

      for (guint j = 0; j < line->phrases->len; j++)
        {
          const RvPhrase *phrase = line->phrases->pdata[j];
          RvCaption *caption = labelled->captions->pdata[phrase->index];

          if (rv_caption_count_letters (caption) > 0 &&
              phrase->box.left < items->last_item->amount->span->box.left &&
              (printed == NULL || !rv_headings_have (printed, description) ||
               rv_headings_find_for_words (printed, phrase->box)->column == description))
            g_ptr_array_add (texts, caption);
        }
    }
  return texts;
}

static gboolean
is_on_item_line (const RvAmountColumn *items, const RvPhrase *phrase)
{
  for (guint i = 0; i < MIN (items->entries->len, SAMPLE_LINES); i++)
    if (g_array_index (items->entries, RvEntry, i).figures->line == phrase->line)
      return TRUE;
  return FALSE;
}

/* The descriptions are the aligned texts with the most letters, repetitions aside. Their box is the
 * part that all of them cover, so that a long one does not draw the next column in. */
static void
add_description (RvHeadings *self, const RvLabelledText *labelled, const RvAmountColumn *items,
                 const RvHeadings *printed, const RvField *description)
{
  const RvEntry *first = &g_array_index (items->entries, RvEntry, 0);
  guint start = printed != NULL ? printed->last->index + 1
                                : rv_item_search_find_start (labelled, first)->index;
  g_autoptr (GPtrArray) texts = list_texts (labelled, items, start, printed, description);
  RvBox best = { 0 };
  int most = 0;

  for (guint i = 0; i < texts->len; i++)
    {
      RvBox box = ((RvCaption *) texts->pdata[i])->phrase->box;
      g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
      RvBox common = box;
      int letters = 0;

      for (guint j = 0; j < texts->len; j++)
        {
          const RvCaption *other = texts->pdata[j];

          if (!are_aligned (box, other->phrase->box))
            continue;
          if (g_hash_table_add (seen, other->phrase->text))
            letters +=
                rv_caption_count_letters (other) * (is_on_item_line (items, other->phrase) ? 3 : 1);
          common.left = MAX (common.left, other->phrase->box.left);
          common.right = MIN (common.right, other->phrase->box.right);
        }
      if (letters > most)
        {
          most = letters;
          best = common;
        }
    }

  best.right = MAX (best.right, best.left + 2 * rv_box_height (best));
  if (most > 0)
    add_heading (self, description, best);
}

static void
add_other_printed (RvHeadings *self, const RvHeadings *printed)
{
  for (guint i = 0; i < printed->headings->len; i++)
    {
      const RvHeading *heading = &g_array_index (printed->headings, RvHeading, i);

      if (!rv_headings_have (self, heading->column) &&
          rv_headings_find (self, heading->box)->column == NULL)
        add_heading (self, heading->column, heading->box);
    }
}

static void
copy_words (RvHeadings *self, const RvHeadings *printed)
{
  for (guint i = 0; i < self->headings->len; i++)
    {
      RvHeading *heading = &g_array_index (self->headings, RvHeading, i);

      heading->text = g_strdup (rv_headings_find (printed, heading->box)->text);
    }
}

RvHeadings *
rv_inferred_headings_new (const RvLabelledText *labelled, const RvTable *table,
                          const RvAmountColumn *items, const RvHeadings *printed)
{
  const RvField *description = find_column (table, RV_FIELD_ROLE_LINE_DESCRIPTION);
  const RvEntry *first = &g_array_index (items->entries, RvEntry, 0);
  const RvLine *head = printed != NULL ? printed->last : rv_item_search_find_head (labelled, first);
  g_autoptr (RvHeadings) self = rv_headings_new (head != NULL ? head : first->figures->line);

  self->is_inferred = TRUE;
  add_figure_columns (self, table, items, printed);
  if (printed != NULL && agrees_with (self, printed) &&
      (description == NULL || rv_headings_have (printed, description)))
    return NULL;

  add_description (self, labelled, items, printed, description);
  if (printed != NULL)
    {
      add_other_printed (self, printed);
      copy_words (self, printed);
    }
  return g_steal_pointer (&self);
}
