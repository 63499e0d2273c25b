/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-headings.h"

#include <string.h>

#include "core/rv-language.h"

#define MAX_EXTRA_LINES 3
#define CELL_REACH 4 /* in heights of a heading */
#define MAX_HEADING_LENGTH 32

static void
heading_clear (gpointer data)
{
  g_free (((RvHeading *) data)->text);
}

static gboolean
has_figures (const RvLabelledText *labelled, const RvLine *line)
{
  for (guint i = 0; i < line->phrases->len; i++)
    {
      const RvPhrase *phrase = line->phrases->pdata[i];
      if (rv_caption_has_figure (labelled->captions->pdata[phrase->index], 0))
        return TRUE;
    }
  return FALSE;
}

static gboolean
could_be_headings (const RvLabelledText *labelled, const RvLine *line, const RvLine *neighbour)
{
  if (line == NULL || has_figures (labelled, line) ||
      rv_box_overlap_y (line->box, neighbour->box) < -0.6 * rv_box_height (line->box))
    return FALSE;

  for (guint i = 0; i < line->phrases->len; i++)
    if (((RvPhrase *) line->phrases->pdata[i])->length > MAX_HEADING_LENGTH)
      return FALSE;
  return TRUE;
}

static const RvLine *
extend (const RvLabelledText *labelled, const RvLine *line, int step)
{
  for (int i = 0;
       i < MAX_EXTRA_LINES &&
       could_be_headings (labelled, rv_layout_next_line (labelled->layout, line, step), line);
       i++)
    line = rv_layout_next_line (labelled->layout, line, step);
  return line;
}

static const RvField *
column_of (const RvLabel *label)
{
  for (guint i = 0; i < label->meanings->len; i++)
    if (g_array_index (label->meanings, RvMeaning, i).field != NULL)
      return g_array_index (label->meanings, RvMeaning, i).field;
  return NULL;
}

static void
add_piece (GArray *pieces, const RvPhrase *phrase, int start, int end)
{
  RvHeading piece = { rv_phrase_box (phrase, start, end), NULL,
                      g_strstrip (g_strndup (phrase->text + start, end - start)) };

  g_array_append_val (pieces, piece);
}

/* Narrow columns run their headings together, as in "Qty Unit price". */
static void
split_phrase (GArray *pieces, const RvCaption *caption)
{
  int start = 0;

  for (guint i = 1; i < caption->labels->len; i++)
    {
      int next = g_array_index (caption->tokens, RvToken,
                                g_array_index (caption->labels, RvLabel, i).first)
                     .start;

      if (next > start + 1 && caption->phrase->text[next - 1] == ' ' &&
          caption->phrase->text[next - 2] != '/')
        {
          add_piece (pieces, caption->phrase, start, next);
          start = next;
        }
    }
  add_piece (pieces, caption->phrase, start, caption->phrase->length);
}

/* Adds the @pieces of one line to @headings. A piece that stands under a heading is joined to
 * it. */
static void
stack_pieces (GArray *headings, GArray *pieces)
{
  guint n_above = headings->len;

  for (guint i = 0; i < pieces->len; i++)
    {
      RvHeading *piece = &g_array_index (pieces, RvHeading, i);
      RvHeading *above = NULL;
      char *text;

      for (guint j = 0; j < n_above; j++)
        {
          RvHeading *other = &g_array_index (headings, RvHeading, j);

          if (rv_box_overlap_x (other->box, piece->box) >
                  0.5 * MIN (rv_box_width (other->box), rv_box_width (piece->box)) &&
              other->box.bottom < piece->box.bottom - 1)
            above = other;
        }

      if (above == NULL)
        {
          g_array_append_val (headings, *piece);
          continue;
        }

      text = g_strconcat (above->text, " ", piece->text, NULL);
      g_free (above->text);
      g_free (piece->text);
      *above = (RvHeading){ rv_box_union (above->box, piece->box), NULL, text };
    }
}

/* A heading's first label tells its column. A weak label counts only at the start of the
 * heading. */
static void
name_column (RvHeading *heading, const RvLabels *labels)
{
  RvPhrase phrase = { .text = heading->text, .length = (int) strlen (heading->text) };
  g_autoptr (RvCaption) caption = rv_labels_read (labels, &phrase, NULL);

  for (guint i = 0; i < caption->labels->len && heading->column == NULL; i++)
    {
      const RvLabel *label = &g_array_index (caption->labels, RvLabel, i);

      if (!g_array_index (label->meanings, RvMeaning, 0).weak ||
          rv_caption_leads_with (caption, label))
        heading->column = column_of (label);
      heading->is_weak = g_array_index (label->meanings, RvMeaning, 0).weak;
    }
}

static gboolean
has_codes_under (const RvLabelledText *labelled, const RvHeadings *self, const RvHeading *heading)
{
  const RvPhrase *cell = rv_layout_find_below (labelled->layout, self->last->phrases->pdata[0],
                                               heading->box, CELL_REACH);

  return cell != NULL && strchr (cell->text, ' ') == NULL &&
         rv_text_count_digits (cell->text, 0, cell->length) > 0;
}

/* Beside "Description", a column such as "Item" may hold the article codes. */
static void
drop_weak_texts (RvHeadings *self, const RvLabelledText *labelled)
{
  for (guint i = 0; i < self->headings->len; i++)
    for (guint j = 0; j < self->headings->len; j++)
      {
        const RvHeading *clear = &g_array_index (self->headings, RvHeading, i);
        RvHeading *weak = &g_array_index (self->headings, RvHeading, j);

        if (weak->is_weak && !clear->is_weak && weak->column == clear->column &&
            weak->column != NULL && weak->column->type == RV_TYPE_TEXT &&
            has_codes_under (labelled, self, weak))
          weak->column = NULL;
      }
}

/* If no heading names the amount column, the rightmost column of money, such as "Price", is taken
 * for it. */
static void
find_amounts (RvHeadings *self, const RvTable *table)
{
  RvHeading *last = NULL;

  for (guint i = 0; i < self->headings->len; i++)
    {
      RvHeading *heading = &g_array_index (self->headings, RvHeading, i);

      if (heading->column != NULL && heading->column->type == RV_TYPE_AMOUNT &&
          (last == NULL || heading->box.left > last->box.left))
        last = heading;
    }
  if (last != NULL && table->amount != NULL && !rv_headings_have (self, table->amount))
    last->column = table->amount;
}

/* Whether these are the headings of items. A summary of taxes has only columns of amounts, while
 * items also have a description or a quantity. */
static gboolean
heads_items (const RvHeadings *self, const RvTable *table)
{
  for (guint i = 0; i < self->headings->len; i++)
    {
      const RvField *column = g_array_index (self->headings, RvHeading, i).column;

      if (column != NULL && column->type != RV_TYPE_AMOUNT && column != table->main_column)
        return rv_headings_have (self, table->main_column);
    }
  return FALSE;
}

static gboolean
names_a_column (const RvLabelledText *labelled, const RvLabels *labels, const RvLine *line)
{
  for (guint i = 0; i < line->phrases->len; i++)
    {
      g_autoptr (RvCaption) caption =
          rv_labels_read (labels, line->phrases->pdata[i], labelled->spans);

      for (guint j = 0; j < caption->labels->len; j++)
        if (column_of (&g_array_index (caption->labels, RvLabel, j)) != NULL &&
            rv_caption_count_words (caption) <= 2 + 2 * (int) caption->labels->len)
          return TRUE;
    }
  return FALSE;
}

RvHeadings *
rv_headings_new (const RvLine *line)
{
  RvHeadings *self = g_new0 (RvHeadings, 1);

  self->headings = g_array_new (FALSE, FALSE, sizeof (RvHeading));
  g_array_set_clear_func (self->headings, heading_clear);
  self->first = self->last = line;
  return self;
}

/* NULL unless @line is part of the head of @table. @labels are those of its columns. */
RvHeadings *
rv_headings_read (const RvLabelledText *labelled, const RvTable *table, const RvLabels *labels,
                  const RvLine *line)
{
  g_autoptr (RvHeadings) self = NULL;

  if (line->phrases->len < 2 || has_figures (labelled, line) ||
      !names_a_column (labelled, labels, line))
    return NULL;

  self = rv_headings_new (line);
  self->first = extend (labelled, line, -1);
  self->last = extend (labelled, line, 1);

  for (guint i = self->first->index; i <= self->last->index; i++)
    {
      const RvLine *part = labelled->layout->lines->pdata[i];
      g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (RvHeading));

      for (guint j = 0; j < part->phrases->len; j++)
        {
          g_autoptr (RvCaption) caption =
              rv_labels_read (labels, part->phrases->pdata[j], labelled->spans);

          split_phrase (pieces, caption);
        }
      stack_pieces (self->headings, pieces);
    }

  for (guint i = 0; i < self->headings->len; i++)
    name_column (&g_array_index (self->headings, RvHeading, i), labels);
  drop_weak_texts (self, labelled);
  find_amounts (self, table);

  /* Leaves out trailing lines that name no column: the first row's description may follow the
   * headings so closely that it was taken for a part of them. */
  while (self->last != line && !names_a_column (labelled, labels, self->last) &&
         self->last->phrases->len == 1)
    self->last = rv_layout_next_line (labelled->layout, self->last, -1);
  return heads_items (self, table) ? g_steal_pointer (&self) : NULL;
}

void
rv_headings_free (RvHeadings *self)
{
  g_array_unref (self->headings);
  g_free (self);
}

/* The heading over @box. Figures are set flush right even where headings are not, so between two
 * headings the one to the left is the likelier. */
static const RvHeading *
find_nearest (const RvHeadings *self, RvBox box, gboolean for_words)
{
  static const RvHeading none;
  const RvHeading *best = &none;
  double best_score = self->is_inferred ? 0 : -G_MAXDOUBLE;

  for (guint i = 0; i < self->headings->len; i++)
    {
      const RvHeading *heading = &g_array_index (self->headings, RvHeading, i);
      double score = rv_box_overlap_x (heading->box, box);

      if (self->is_inferred && for_words && heading->column->type != RV_TYPE_TEXT)
        continue;
      if (self->is_inferred && score > 0 && heading->column->type != RV_TYPE_TEXT)
        score += G_MAXINT16;
      if (score < 0 && for_words && heading->column != NULL &&
          rv_type_is_numeric (heading->column->type))
        score -= G_MAXINT;
      else if (score < 0 && heading->box.left < box.left)
        score *= 0.4;
      if (score > best_score)
        {
          best = heading;
          best_score = score;
        }
    }
  return best;
}

const RvHeading *
rv_headings_find (const RvHeadings *self, RvBox box)
{
  return find_nearest (self, box, FALSE);
}

/* Words belong to a column of figures only if they stand right under its heading. */
const RvHeading *
rv_headings_find_for_words (const RvHeadings *self, RvBox box)
{
  return find_nearest (self, box, TRUE);
}

gboolean
rv_headings_have (const RvHeadings *self, const RvField *column)
{
  for (guint i = 0; i < self->headings->len; i++)
    if (g_array_index (self->headings, RvHeading, i).column == column)
      return TRUE;
  return FALSE;
}

gboolean
rv_heading_is_of_positions (const char *text)
{
  static GRegex *regex;

  g_return_val_if_fail (text != NULL, FALSE);

  return g_regex_match (rv_languages_regex (&regex, "(?i)^(?:#|{{tables.position_headings}})"),
                        text, 0, NULL);
}
