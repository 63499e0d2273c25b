/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-printed-rows.h"

#include "core/rv-decimal.h"
#include "evidence/rv-headings.h"

#define MAX_FIGURES 4

/* What the labels on a line say that it is. */
typedef enum
{
  LINE_PLAIN,
  LINE_ADJUSTMENT, /* a discount or a charge, which may be a row or a field */
  LINE_SUBTOTAL,
  LINE_CLOSING, /* a total, after which no row follows */
} LineRole;

typedef struct
{
  const RvLabelledText *labelled;
  const RvTable *table;
  gboolean *taken_lines;
  GPtrArray *rows;
  RvHeadings *headings; /* NULL outside the table */
  guint first_row;      /* the first row of the part on this page */
  guint first_line;     /* the line where that part starts */
  gboolean after_subtotal;
  RvDecimal group_sum; /* since the last subtotal */
} Reader;

static void
row_free (gpointer data)
{
  RvPrintedRow *self = data;

  g_ptr_array_unref (self->cells);
  g_ptr_array_unref (self->headings);
  g_free (self);
}

gboolean
rv_printed_row_contains (const RvPrintedRow *self, const RvSpan *span)
{
  return span->phrase->line->index >= self->first_line &&
         span->phrase->line->index <= self->last_line;
}

static RvPrintedRow *
row_new (const RvTable *table, const RvLine *line)
{
  RvPrintedRow *self = g_new0 (RvPrintedRow, 1);

  self->line = line;
  self->place = rv_phrase_place (line->phrases->pdata[0], line->box);
  self->cells = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  self->headings = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < table->columns->len; i++)
    {
      g_ptr_array_add (self->cells, g_ptr_array_new ());
      g_ptr_array_add (self->headings, NULL);
    }
  return self;
}

static void
add_cell (RvPrintedRow *row, const RvHeading *heading, const RvSpan *span)
{
  guint index = heading->column->index;

  if (!g_ptr_array_find (row->cells->pdata[index], span, NULL))
    g_ptr_array_add (row->cells->pdata[index], (gpointer) span);
  if (row->headings->pdata[index] == NULL)
    row->headings->pdata[index] = g_strdup (heading->text);
}

/* A figure in running text is no cell, unless a long description has run into its column. */
static gboolean
is_cell (const Reader *reader, const RvPrintedRow *row, const RvHeading *heading,
         const RvSpan *span)
{
  const RvCaption *caption = reader->labelled->captions->pdata[span->phrase->index];

  if (g_str_has_suffix (span->words, "%") ||
      (span->match.is_measure && heading->column->type == RV_TYPE_AMOUNT))
    return FALSE;
  return rv_caption_count_words (caption) <= 1 ||
         (span->phrase->line == row->line && rv_box_overlap_x (heading->box, span->box) > 0);
}

static void
read_figures (const Reader *reader, RvPrintedRow *row, const RvLine *line)
{
  for (guint i = 0; i < line->phrases->len; i++)
    for (RvSpanKind kind = RV_SPAN_NUMBER; kind < RV_SPAN_TEXT; kind++)
      {
        GPtrArray *spans =
            rv_spans_in_phrase (reader->labelled->spans, line->phrases->pdata[i], kind);

        for (guint j = 0; j < spans->len; j++)
          {
            const RvSpan *span = spans->pdata[j];
            const RvHeading *heading = rv_headings_find (reader->headings, span->box);

            if (heading->column != NULL && rv_span_kind_of (heading->column->type) == kind &&
                is_cell (reader, row, heading, span))
              add_cell (row, heading, span);
          }
      }
}

/* Where a phrase's text ends and the figures of another column begin. */
static int
find_text_end (const RvPrintedRow *row, const RvPhrase *phrase)
{
  int end = phrase->length;

  for (guint i = 0; i < row->cells->len; i++)
    for (guint j = 0; j < ((GPtrArray *) row->cells->pdata[i])->len; j++)
      {
        const RvSpan *span = ((GPtrArray *) row->cells->pdata[i])->pdata[j];

        if (span->phrase == phrase)
          end = MIN (end, span->match.start);
      }
  return end;
}

/* A text that wraps is one span. */
static void
read_texts (const Reader *reader, RvPrintedRow *row, const RvLine *line)
{
  for (guint i = 0; i < line->phrases->len; i++)
    {
      const RvPhrase *phrase = line->phrases->pdata[i];
      gboolean is_prose =
          rv_caption_count_words (reader->labelled->captions->pdata[phrase->index]) > 1;
      const RvHeading *heading = (is_prose ? rv_headings_find_for_words
                                           : rv_headings_find) (reader->headings, phrase->box);
      int end = find_text_end (row, phrase);
      GPtrArray *cell;

      if (heading->column == NULL || rv_span_kind_of (heading->column->type) != RV_SPAN_TEXT ||
          end == 0)
        continue;

      cell = row->cells->pdata[heading->column->index];
      if (cell->len == 0)
        add_cell (row, heading, rv_spans_add_text (reader->labelled->spans, phrase, 0, end));
      else
        {
          RvSpan *span = cell->pdata[0];

          rv_span_extend (span, phrase, 0, end);
          g_free (span->match.value);
          span->match.value = rv_text_tidy (span->words);
        }
    }
}

static gboolean
read_number (const RvPrintedRow *row, guint column, RvDecimal *number)
{
  GPtrArray *cell = row->cells->pdata[column];

  return cell->len > 0 && rv_decimal_parse (((RvSpan *) cell->pdata[0])->match.value, number);
}

/* A cell may hold several figures, such as a price before and after a discount. */
static gboolean
have_product (GPtrArray *left, GPtrArray *right, RvDecimal product)
{
  for (guint i = 0; i < MIN (left->len, MAX_FIGURES); i++)
    for (guint j = 0; j < MIN (right->len, MAX_FIGURES); j++)
      {
        RvDecimal a;
        RvDecimal b;

        if (rv_decimal_parse (((RvSpan *) left->pdata[i])->match.value, &a) &&
            rv_decimal_parse (((RvSpan *) right->pdata[j])->match.value, &b) &&
            rv_decimal_multiply (a, b, &a) &&
            rv_decimal_compare (rv_decimal_round (a, 2), product) == 0)
          return TRUE;
      }
  return FALSE;
}

static gboolean
multiplies (const RvTable *table, const RvPrintedRow *row)
{
  guint last = table->main_column->index;
  RvDecimal amount;

  if (table->amount == NULL || !read_number (row, last, &amount) || amount.units == 0)
    return FALSE;

  for (guint i = 0; i < row->cells->len; i++)
    for (guint j = i + 1; j < row->cells->len; j++)
      if (i != last && j != last &&
          rv_type_is_numeric (((RvField *) table->columns->pdata[i])->type) &&
          have_product (row->cells->pdata[i], row->cells->pdata[j], amount))
        return TRUE;
  return FALSE;
}

/* Counts the table's numeric columns besides the amount: how many the page has headings for, and
 * how many of those @row fills. */
static void
count_figures (const Reader *reader, const RvPrintedRow *row, int *printed, int *filled)
{
  *printed = *filled = 0;

  for (guint i = 0; i < row->cells->len; i++)
    {
      const RvField *column = reader->table->columns->pdata[i];

      if (column != reader->table->main_column && rv_type_is_numeric (column->type) &&
          rv_headings_have (reader->headings, column))
        {
          *printed += 1;
          *filled += ((GPtrArray *) row->cells->pdata[i])->len > 0;
        }
    }
}

static gboolean
closes_table (const RvClass *klass, const RvField *field)
{
  for (guint i = 0; i < klass->fields->len; i++)
    if (g_strv_contains ((const char *const *) ((RvField *) klass->fields->pdata[i])->sum_of,
                         field->name))
      return TRUE;
  return field->critical;
}

/* Classifies @line by the labels that stand left of @right. */
static LineRole
find_role (const RvLabelledText *labelled, const RvLine *line, double right)
{
  LineRole role = LINE_PLAIN;

  for (guint i = 0;
       i < line->phrases->len && ((RvPhrase *) line->phrases->pdata[i])->box.left < right; i++)
    {
      const RvCaption *caption =
          labelled->captions->pdata[((RvPhrase *) line->phrases->pdata[i])->index];
      const RvLabel *label =
          caption->labels->len > 0 ? &g_array_index (caption->labels, RvLabel, 0) : NULL;

      for (guint j = 0;
           label != NULL && rv_caption_leads_with (caption, label) && j < label->meanings->len; j++)
        {
          const RvMeaning *meaning = &g_array_index (label->meanings, RvMeaning, j);
          gboolean alone =
              rv_caption_count_words (caption) <= (int) (label->last - label->first + 1);

          if (meaning->subtotal)
            return LINE_SUBTOTAL;
          if (meaning->field != NULL && meaning->field->type == RV_TYPE_AMOUNT &&
              (alone || !meaning->weak))
            role = MAX (role, closes_table (labelled->klass, meaning->field) ? LINE_CLOSING
                                                                             : LINE_ADJUSTMENT);
        }
    }
  return role;
}

/* Returns the first line of the row whose figures are on line @next. Two rows are divided at the
 * widest gap between their figures. With even spacing, a row starts @lead lines above its figures,
 * as the first row does. */
static guint
find_row_start (const RvLayout *layout, guint previous, guint next, guint lead)
{
  guint start = next - MIN (lead, next - previous - 1);
  double widest = -rv_box_overlap_y (((RvLine *) layout->lines->pdata[start - 1])->box,
                                     ((RvLine *) layout->lines->pdata[start])->box) +
                  1;

  for (guint i = previous + 1; i <= next; i++)
    {
      double gap = -rv_box_overlap_y (((RvLine *) layout->lines->pdata[i - 1])->box,
                                      ((RvLine *) layout->lines->pdata[i])->box);

      if (gap > widest)
        {
          widest = gap + 1;
          start = i;
        }
    }
  return start;
}

/* The furthest line from @from towards @limit that is reached without crossing a blank one. */
static guint
find_block_end (const RvLayout *layout, guint from, guint limit)
{
  int step = limit > from ? 1 : -1;
  const RvLine *line = layout->lines->pdata[from];

  while (line->index != limit)
    {
      const RvLine *next = rv_layout_next_line (layout, line, step);

      if (next == NULL || rv_box_overlap_y (line->box, next->box) < -rv_box_height (line->box))
        break;
      line = next;
    }
  return line->index;
}

/* Assigns the lines without figures to the rows of this page's part of the table, which ends before
 * line @end. */
static void
finish_part (Reader *reader, guint end)
{
  const RvLayout *layout = reader->labelled->layout;
  guint start = reader->first_line;
  gboolean follows_item = FALSE;
  guint lead = 0;

  for (guint i = reader->first_row; i < reader->rows->len; i++)
    {
      RvPrintedRow *row = reader->rows->pdata[i];
      const RvPrintedRow *next = i + 1 < reader->rows->len ? reader->rows->pdata[i + 1] : NULL;
      guint first = find_block_end (layout, row->line->index, start);
      guint last;

      if (i == reader->first_row)
        lead = row->line->index - first;
      row->first_line = i > reader->first_row
                            ? ((RvPrintedRow *) reader->rows->pdata[i - 1])->line->index + 1
                            : reader->first_line;
      row->last_line = (next != NULL ? next->line->index : end) - 1;
      start =
          next != NULL ? find_row_start (layout, row->line->index, next->line->index, lead) : end;
      last = find_block_end (layout, row->line->index, start - 1);

      for (guint j = first; j <= last; j++)
        {
          read_figures (reader, row, layout->lines->pdata[j]);
          read_texts (reader, row, layout->lines->pdata[j]);
        }
      row->multiplies = multiplies (reader->table, row);
      row->is_item |= row->multiplies && !row->is_subtotal;
      /* Text between two items belongs to one of them, so its labels are not those of the
       * document's fields. */
      if (next != NULL && next->is_item)
        last = next->line->index - 1;
      for (guint j = first; (row->is_item || follows_item) && j <= last; j++)
        reader->taken_lines[j] |=
            (row->is_item && j == row->line->index) || (next != NULL && next->is_item) ||
            (row->is_item &&
             find_role (reader->labelled, layout->lines->pdata[j], G_MAXDOUBLE) <= LINE_ADJUSTMENT);
      follows_item = row->is_item;
    }

  reader->first_row = reader->rows->len;
  reader->first_line = end;
  reader->after_subtotal = FALSE;
}

static void
close_table (Reader *reader, guint end)
{
  finish_part (reader, end);
  g_clear_pointer (&reader->headings, rv_headings_free);
}

static gboolean
has_main_figure (const Reader *reader, const RvPrintedRow *row)
{
  GPtrArray *cell = row->cells->pdata[reader->table->main_column->index];
  const RvSpan *span = cell->len > 0 ? cell->pdata[0] : NULL;

  if (reader->table->amount == NULL)
    return span != NULL && row->line->phrases->len > 1;
  return span != NULL && (rv_span_looks_like_money (span) ||
                          (span->match.end - span->match.start == span->phrase->length &&
                           row->line->phrases->len > 1 && span->phrase->length < 10));
}

/* Several short phrases and no figure but a rate: the head of some other table. */
static gboolean
heads_another_table (const Reader *reader, const RvLine *line)
{
  const RvPhrase *last = line->phrases->pdata[line->phrases->len - 1];

  for (guint i = 0; i < line->phrases->len; i++)
    {
      const RvPhrase *phrase = line->phrases->pdata[i];

      if (rv_caption_has_figure (reader->labelled->captions->pdata[phrase->index], 0))
        return FALSE;
    }
  /* At the top of a page, such a line is the letterhead, unless it has the label of a total. */
  return line->phrases->len >= 3 &&
         (reader->rows->len > reader->first_row ||
          (reader->rows->len > 0 &&
           find_role (reader->labelled, line, G_MAXDOUBLE) == LINE_CLOSING)) &&
         rv_headings_find (reader->headings, last->box)->column == reader->table->main_column;
}

static double
find_first_figure (const RvPrintedRow *row)
{
  double left = G_MAXDOUBLE;

  for (guint i = 0; i < row->cells->len; i++)
    if (((GPtrArray *) row->cells->pdata[i])->len > 0)
      left =
          MIN (left, ((RvSpan *) ((GPtrArray *) row->cells->pdata[i])->pdata[0])->phrase->box.left);
  return left;
}

static void
read_line (Reader *reader, const RvLine *line)
{
  RvPrintedRow *row = row_new (reader->table, line);
  LineRole role;
  RvDecimal amount = { 0 };
  gboolean is_row;
  int printed;
  int filled;

  read_figures (reader, row, line);
  count_figures (reader, row, &printed, &filled);
  is_row = has_main_figure (reader, row) &&
           read_number (row, reader->table->main_column->index, &amount);

  /* In a row with all its figures, a label among them belongs to a cell, as in "19% VAT". */
  role = find_role (reader->labelled, line,
                    filled >= 2 && filled == printed ? find_first_figure (row) : G_MAXDOUBLE);

  /* An item may be called anything, even "Total care", so long as it is priced like one. */
  if (multiplies (reader->table, row) &&
      !(role == LINE_SUBTOTAL && rv_decimal_compare (amount, reader->group_sum) == 0))
    role = LINE_PLAIN;

  if (!is_row || role == LINE_CLOSING)
    {
      row_free (row);
      if (is_row || heads_another_table (reader, line))
        close_table (reader, line->index);
      return;
    }

  row->is_subtotal = role == LINE_SUBTOTAL;
  row->is_item = role == LINE_PLAIN && (printed > 0 ? filled == printed : !reader->after_subtotal);
  if (row->is_subtotal && filled > 0 && multiplies (reader->table, row))
    reader->taken_lines[line->index] = TRUE;
  reader->after_subtotal |= row->is_subtotal && reader->rows->len > reader->first_row;
  if (row->is_subtotal || !rv_decimal_add (reader->group_sum, amount, &reader->group_sum))
    reader->group_sum = (RvDecimal){ 0 };
  g_ptr_array_add (reader->rows, row);
}

GPtrArray *
rv_printed_rows_read (const RvLabelledText *labelled, const RvTable *table, gboolean *taken_lines)
{
  g_autoptr (RvLabels) labels = rv_labels_new_for (labelled->wording);
  GPtrArray *lines = labelled->layout->lines;
  Reader reader = { labelled, table, taken_lines, g_ptr_array_new_with_free_func (row_free) };

  if (table->main_column == NULL)
    return reader.rows;

  rv_labels_add_fields (labels, table->columns);
  rv_labels_add (labels, table->other_headings, (RvMeaning){ 0 });

  for (guint i = 0; i < lines->len; i++)
    {
      const RvLine *line = lines->pdata[i];
      RvHeadings *headings = rv_headings_read (labelled, table, labels, line);

      /* A table goes on over a page break, with or without its head. */
      if (rv_layout_next_line (labelled->layout, line, -1) == NULL)
        finish_part (&reader, i);

      if (headings != NULL)
        {
          close_table (&reader, headings->first->index);
          reader.headings = headings;
          for (guint j = headings->first->index; j <= headings->last->index; j++)
            taken_lines[j] = TRUE;
          i = headings->last->index;
          reader.first_line = i + 1;
        }
      else if (reader.headings != NULL && line->turns == reader.headings->first->turns)
        {
          read_line (&reader, line);
        }
    }

  close_table (&reader, lines->len);
  return reader.rows;
}
