/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-printed-rows.h"

#include <math.h>
#include <string.h>

#include "core/rv-decimal.h"
#include "evidence/rv-inferred-headings.h"
#include "evidence/rv-item-search.h"

#define MAX_FIGURES 4
#define PITCH_TOLERANCE 1.0 /* in points */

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

  /* The items that the figures show. Where it is NULL, the headings alone decide. */
  const RvAmountColumn *items;
  guint next_entry;
  guint text_limit;  /* no line from this one on belongs to one of those items */
  guint n_confirmed; /* the number of rows that a printed sum has confirmed */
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

/* The part of a phrase between the figures of other columns, such as a quantity before it and a
 * price after it. */
static RvPiece
find_text (const RvPrintedRow *row, const RvPhrase *phrase, gboolean is_prose)
{
  RvPiece text = { phrase, 0, phrase->length };

  for (guint i = 0; i < row->cells->len; i++)
    for (guint j = 0; j < ((GPtrArray *) row->cells->pdata[i])->len; j++)
      {
        const RvSpan *span = ((GPtrArray *) row->cells->pdata[i])->pdata[j];

        if (span->phrase == phrase && span->match.start == 0 && is_prose)
          text.start = span->match.end + (int) strspn (phrase->text + span->match.end, " ");
        else if (span->phrase == phrase)
          text.end = MIN (text.end, span->match.start);
      }
  return text;
}

/* A long article code may run into the description from the column before it. Returns the offset
 * after that code, or else 0. */
static int
skip_code (const Reader *reader, const RvHeading *heading, const RvPhrase *phrase)
{
  int length = (int) strcspn (phrase->text, " ");
  RvBox code = rv_phrase_box (phrase, 0, length);
  const RvHeading *over = rv_headings_find (reader->headings, code);

  if (length == phrase->length || rv_text_count_digits (phrase->text, 0, length) == 0)
    return 0;
  if (reader->headings->is_inferred ? code.left + code.right < 2 * heading->box.left
                                    : over != heading && rv_box_overlap_x (over->box, code) > 0)
    return length + 1;
  return 0;
}

/* Receipts draw their rules with dashes. */
static gboolean
is_rule (const Reader *reader, const RvPhrase *phrase)
{
  return ((RvCaption *) reader->labelled->captions->pdata[phrase->index])->tokens->len == 0;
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
      const RvHeading *heading = (is_prose || reader->headings->is_inferred
                                      ? rv_headings_find_for_words
                                      : rv_headings_find) (reader->headings, phrase->box);
      RvPiece text = find_text (row, phrase, is_prose);
      GPtrArray *cell;

      if (heading->column == NULL || rv_span_kind_of (heading->column->type) != RV_SPAN_TEXT ||
          text.end <= text.start || is_rule (reader, phrase))
        continue;

      if (text.start == 0 && skip_code (reader, heading, phrase) < text.end)
        text.start = skip_code (reader, heading, phrase);

      cell = row->cells->pdata[heading->column->index];
      if (cell->len == 0)
        add_cell (row, heading,
                  rv_spans_add_text (reader->labelled->spans, phrase, text.start, text.end));
      else
        {
          RvSpan *span = cell->pdata[0];

          rv_span_extend (span, phrase, text.start, text.end);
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
is_free_item (const Reader *reader, const RvPrintedRow *row)
{
  RvDecimal amount;
  int printed;
  int filled;

  count_figures (reader, row, &printed, &filled);
  return filled >= 2 && read_number (row, reader->table->main_column->index, &amount) &&
         amount.units == 0;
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

/* The least distance from the line of a row's figures to the line above it, on this page. */
static double
find_pitch (const Reader *reader)
{
  double pitch = G_MAXDOUBLE;

  for (guint i = reader->first_row; i < reader->rows->len; i++)
    {
      const RvLine *line = ((RvPrintedRow *) reader->rows->pdata[i])->line;
      const RvLine *above = rv_layout_next_line (reader->labelled->layout, line, -1);

      if (above != NULL &&
          (i == reader->first_row || ((RvPrintedRow *) reader->rows->pdata[i])->is_item))
        pitch = MIN (pitch, line->box.bottom - above->box.bottom);
    }
  return pitch;
}

/* Some tables give each line of a text a row of its own. */
static gboolean
continues_text (const RvLine *line, const RvLine *next, double pitch)
{
  if (next->phrases->len > 1 ||
      fabs (next->box.bottom - line->box.bottom - pitch) > PITCH_TOLERANCE)
    return FALSE;

  for (guint i = 0; i < line->phrases->len; i++)
    {
      RvBox box = ((RvPhrase *) line->phrases->pdata[i])->box;

      if (fabs (box.left - next->box.left) <= PITCH_TOLERANCE &&
          rv_box_height (next->box) <= 1.1 * rv_box_height (box))
        return TRUE;
    }
  return FALSE;
}

/* The furthest line from @from towards @limit that is reached without crossing a blank one. */
static guint
find_block_end (const RvLayout *layout, guint from, guint limit, double pitch)
{
  int step = limit > from ? 1 : -1;
  const RvLine *line = layout->lines->pdata[from];

  while (line->index != limit)
    {
      const RvLine *next = rv_layout_next_line (layout, line, step);

      if (next == NULL || (rv_box_overlap_y (line->box, next->box) < -rv_box_height (line->box) &&
                           !continues_text (line, next, pitch)))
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
  double pitch = find_pitch (reader);
  guint lead = 0;

  for (guint i = reader->first_row; reader->headings != NULL && i < reader->rows->len; i++)
    {
      RvPrintedRow *row = reader->rows->pdata[i];
      const RvPrintedRow *next = i + 1 < reader->rows->len ? reader->rows->pdata[i + 1] : NULL;
      guint first = find_block_end (layout, row->line->index, start, pitch);
      guint last;

      if (i == reader->first_row)
        lead = row->line->index - first;
      row->first_line = i > reader->first_row
                            ? ((RvPrintedRow *) reader->rows->pdata[i - 1])->line->index + 1
                            : reader->first_line;
      row->last_line = (next != NULL ? next->line->index : end) - 1;
      start =
          next != NULL ? find_row_start (layout, row->line->index, next->line->index, lead) : end;
      last = find_block_end (layout, row->line->index,
                             CLAMP (reader->text_limit, row->line->index + 1, start) - 1, pitch);

      for (guint j = first; j <= last; j++)
        {
          read_figures (reader, row, layout->lines->pdata[j]);
          read_texts (reader, row, layout->lines->pdata[j]);
        }
      row->multiplies |= multiplies (reader->table, row);
      row->is_item |= (row->multiplies || is_free_item (reader, row)) && !row->is_subtotal;
      /* Text between two items belongs to one of them, so its labels are not those of the
       * document's fields. */
      if (next != NULL && next->is_item)
        last = next->line->index - 1;
      for (guint j = first; (row->is_item || follows_item) && j <= last; j++)
        reader->taken_lines[j] |=
            (row->is_item && j == row->line->index) || (next != NULL && next->is_item) ||
            (row->is_item && rv_line_role_find (reader->labelled, layout->lines->pdata[j],
                                                G_MAXDOUBLE) <= RV_LINE_ADJUSTMENT);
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
  if (line->phrases->len < 3 || reader->rows->len == 0)
    return FALSE;
  if (rv_line_role_find (reader->labelled, line, G_MAXDOUBLE) == RV_LINE_CLOSING)
    return TRUE;

  /* At the top of a page, such a line is the letterhead. */
  return reader->rows->len > reader->first_row &&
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
  RvLineRole role;
  RvDecimal amount = { 0 };
  gboolean is_row;
  int printed;
  int filled;

  read_figures (reader, row, line);
  count_figures (reader, row, &printed, &filled);
  is_row = has_main_figure (reader, row) &&
           read_number (row, reader->table->main_column->index, &amount);

  /* In a row with all its figures, a label among them belongs to a cell, as in "19% VAT". */
  role =
      rv_line_role_find (reader->labelled, line,
                         filled >= 2 && filled == printed ? find_first_figure (row) : G_MAXDOUBLE);

  /* An item may be called anything, even "Total care", so long as it is priced like one. */
  if (multiplies (reader->table, row) &&
      !(role == RV_LINE_SUBTOTAL && rv_decimal_compare (amount, reader->group_sum) == 0))
    role = RV_LINE_PLAIN;
  else if (is_row && role == RV_LINE_PLAIN && filled < printed && amount.units != 0 &&
           rv_decimal_compare (amount, reader->group_sum) == 0)
    role = RV_LINE_SUBTOTAL;

  if (!is_row || role == RV_LINE_CLOSING)
    {
      row_free (row);
      if (is_row || heads_another_table (reader, line))
        close_table (reader, line->index);
      return;
    }

  row->is_subtotal = role == RV_LINE_SUBTOTAL;
  row->is_item =
      role == RV_LINE_PLAIN && (printed > 0 ? filled == printed : !reader->after_subtotal);
  if (row->is_subtotal && filled > 0 && multiplies (reader->table, row))
    reader->taken_lines[line->index] = TRUE;
  reader->after_subtotal |= row->is_subtotal && reader->rows->len > reader->first_row;
  if (row->is_subtotal || !rv_decimal_add (reader->group_sum, amount, &reader->group_sum))
    reader->group_sum = (RvDecimal){ 0 };
  g_ptr_array_add (reader->rows, row);
}

static const RvEntry *
get_entry (const Reader *reader, guint index)
{
  return &g_array_index (reader->items->entries, RvEntry, index);
}

/* The headings of a known language have been passed by now, and any others lie above @item. */
static void
start_part (Reader *reader, const RvEntry *item)
{
  const RvLine *head = rv_item_search_find_head (reader->labelled, item);

  if (reader->first_line > 0 && reader->taken_lines[reader->first_line - 1] &&
      !rv_layout_starts_page (reader->labelled->layout,
                              reader->labelled->layout->lines->pdata[reader->first_line]))
    return;

  reader->first_line =
      MAX (reader->first_line, rv_item_search_find_start (reader->labelled, item)->index);
  if (head != NULL && head->phrases->len > 1)
    reader->taken_lines[head->index] = TRUE;
}

/* The text of the last item ends before anything else that stands in the column of amounts. */
static guint
find_text_limit (const Reader *reader)
{
  const RvEntry *item = reader->items->last_item;
  const RvLineFigures *sum = reader->items->sum_line;
  const RvLine *line = item->figures->line;
  const RvLine *next;

  while ((next = rv_layout_next_line (reader->labelled->layout, line, 1)) != NULL &&
         (sum == NULL || next != sum->line || next->phrases->len == 1) &&
         ((RvPhrase *) next->phrases->pdata[next->phrases->len - 1])->box.right <=
             item->amount->span->box.left)
    line = next;
  return line->index + 1;
}

/* Whether the figures tell more than the headings that have been read up to their first item. */
static gboolean
should_follow_items (const Reader *reader)
{
  const RvAmountColumn *items = reader->items;
  const RvField *column;

  for (guint i = 0; i < reader->rows->len; i++)
    if (((RvPrintedRow *) reader->rows->pdata[i])->is_item)
      return FALSE;
  if (reader->headings == NULL)
    return TRUE;

  column = rv_headings_find (reader->headings, items->last_item->amount->span->box)->column;
  return items->n_products > 0 || column == NULL || column == reader->table->amount;
}

static void
open_items (Reader *reader)
{
  gboolean follows = should_follow_items (reader);
  RvHeadings *inferred = NULL;

  if (follows)
    inferred =
        rv_inferred_headings_new (reader->labelled, reader->table, reader->items, reader->headings);
  if (!follows || (inferred == NULL && reader->items->sum_line == NULL))
    {
      reader->items = NULL;
      return;
    }

  if (inferred != NULL)
    {
      g_clear_pointer (&reader->headings, rv_headings_free);
      reader->headings = inferred;
    }
  reader->text_limit = find_text_limit (reader);
}

static gboolean
is_following_items (const Reader *reader)
{
  return reader->items != NULL && reader->next_entry > 0;
}

static void
read_entry (Reader *reader)
{
  const RvEntry *entry = get_entry (reader, reader->next_entry++);
  RvPrintedRow *row = row_new (reader->table, entry->figures->line);

  if (reader->rows->len == reader->first_row)
    start_part (reader, entry);

  g_ptr_array_add (row->cells->pdata[reader->table->amount->index], (gpointer) entry->amount->span);
  row->is_item = entry->kind == RV_ENTRY_ITEM;
  row->is_subtotal = entry->kind == RV_ENTRY_SUM;
  row->multiplies = row->is_item && entry->product != RV_PRODUCT_NONE;
  g_ptr_array_add (reader->rows, row);

  if (reader->next_entry < reader->items->entries->len)
    return;

  close_table (reader, MAX (row->line->index + 1, reader->text_limit));
  reader->n_confirmed = reader->items->sum_line != NULL ? reader->rows->len : 0;
  reader->text_limit = G_MAXUINT;
  reader->items = NULL;
}

static void
take_headings (Reader *reader, RvHeadings *headings)
{
  finish_part (reader, headings->first->index);
  for (guint i = headings->first->index; i <= headings->last->index; i++)
    reader->taken_lines[i] = TRUE;
  reader->first_line = headings->last->index + 1;

  if (is_following_items (reader) && reader->headings->is_inferred)
    {
      rv_headings_free (headings);
      return;
    }
  g_clear_pointer (&reader->headings, rv_headings_free);
  reader->headings = headings;
}

/* Whether the pages print the sum of all items, to which one from row @first on contributes. */
static gboolean
adds_up (const Reader *reader, guint first)
{
  RvDecimal sum;
  g_autofree char *text = NULL;
  gboolean has_later = FALSE;
  guint n_items = 0;

  if (!rv_printed_rows_add_up (reader->rows, reader->table, &sum))
    return FALSE;

  for (guint i = 0; i < reader->rows->len; i++)
    {
      const RvPrintedRow *row = reader->rows->pdata[i];
      RvDecimal amount;

      if (!row->is_item || !read_number (row, reader->table->amount->index, &amount))
        continue;
      has_later |= i >= first && amount.units != 0;
      n_items++;
    }

  text = rv_decimal_format (sum, 0);
  return has_later &&
         rv_spans_find (reader->labelled->spans, RV_SPAN_NUMBER, text)->len > (n_items == 1);
}

/* Once the items have added up, further tables are copies or annexes, unless the sum of them all is
 * printed too. */
static void
leave_out_annexes (const Reader *reader)
{
  if (reader->n_confirmed == 0 || reader->n_confirmed == reader->rows->len ||
      adds_up (reader, reader->n_confirmed))
    return;

  for (guint i = reader->n_confirmed; i < reader->rows->len; i++)
    ((RvPrintedRow *) reader->rows->pdata[i])->is_item = FALSE;
}

/* Figures cannot tell two tables of amounts apart. */
static gboolean
is_only_table_of_amounts (const RvClass *klass, const RvTable *table)
{
  for (guint i = 0; i < klass->tables->len; i++)
    if ((((RvTable *) klass->tables->pdata[i])->amount != NULL) !=
        (klass->tables->pdata[i] == table))
      return FALSE;
  return TRUE;
}

static void
read_lines (Reader *reader)
{
  const RvLabelledText *labelled = reader->labelled;
  g_autoptr (RvLabels) labels = rv_labels_new_for (labelled->wording);
  GPtrArray *lines = labelled->layout->lines;

  rv_labels_add_fields (labels, reader->table->columns);
  rv_labels_add (labels, reader->table->other_headings, (RvMeaning){ 0 });

  for (guint i = 0; i < lines->len; i++)
    {
      const RvLine *line = lines->pdata[i];
      RvHeadings *headings = rv_headings_read (labelled, reader->table, labels, line);

      /* A table goes on over a page break, with or without its head. */
      if (rv_layout_next_line (labelled->layout, line, -1) == NULL)
        finish_part (reader, i);

      if (headings != NULL)
        {
          i = headings->last->index;
          take_headings (reader, headings);
          continue;
        }

      if (reader->items != NULL && reader->next_entry == 0 &&
          get_entry (reader, 0)->figures->line == line)
        open_items (reader);

      if (reader->items != NULL && get_entry (reader, reader->next_entry)->figures->line == line)
        read_entry (reader);
      else if (!is_following_items (reader) && reader->headings != NULL &&
               line->turns == reader->headings->first->turns)
        read_line (reader, line);
    }
  close_table (reader, lines->len);
}

/* Compares the rows that @reader found by the headings alone with what the figures show. */
static gboolean
figures_tell_more (const Reader *reader, const RvAmountColumn *items)
{
  const RvPrintedRow *first = NULL;
  guint n_products = 0;

  for (guint i = 0; i < reader->rows->len; i++)
    {
      const RvPrintedRow *row = reader->rows->pdata[i];

      first = first == NULL && row->is_item ? row : first;
      n_products += row->is_item && row->multiplies;
    }

  if (first == NULL)
    return TRUE;
  if (first->line == g_array_index (items->entries, RvEntry, 0).figures->line &&
      items->n_products >= n_products)
    return TRUE;
  if (items->sum_line == NULL)
    return items->n_products > n_products && !adds_up (reader, 0);
  return items->n_items > 1 && !adds_up (reader, 0);
}

static Reader
read_table (const RvLabelledText *labelled, const RvTable *table, const RvAmountColumn *items,
            gboolean *taken_lines)
{
  Reader reader = { labelled,       table,
                    taken_lines,    g_ptr_array_new_with_free_func (row_free),
                    .items = items, .text_limit = G_MAXUINT };

  if (table->main_column != NULL)
    read_lines (&reader);
  leave_out_annexes (&reader);
  return reader;
}

GPtrArray *
rv_printed_rows_read (const RvLabelledText *labelled, const RvTable *table, gboolean *taken_lines)
{
  g_autoptr (GArray) figures =
      is_only_table_of_amounts (labelled->klass, table) ? rv_line_figures_read (labelled) : NULL;
  g_autoptr (RvAmountColumn) items =
      figures != NULL ? rv_item_search_find (labelled, figures) : NULL;
  gsize size = labelled->layout->lines->len * sizeof (gboolean);
  g_autofree gboolean *taken_before = NULL;
  Reader by_headings;

  /* Items that both multiply and add up leave no doubt. */
  if (items == NULL || (items->sum_line != NULL && items->n_products > 1))
    return read_table (labelled, table, items, taken_lines).rows;

  taken_before = g_memdup2 (taken_lines, size);
  by_headings = read_table (labelled, table, NULL, taken_lines);
  if (!figures_tell_more (&by_headings, items))
    return by_headings.rows;

  g_ptr_array_unref (by_headings.rows);
  memcpy (taken_lines, taken_before, size);
  return read_table (labelled, table, items, taken_lines).rows;
}

gboolean
rv_printed_rows_add_up (GPtrArray *rows, const RvTable *table, RvDecimal *sum)
{
  gboolean has_item = FALSE;

  *sum = (RvDecimal){ 0 };
  for (guint i = 0; table->amount != NULL && i < rows->len; i++)
    {
      const RvPrintedRow *row = rows->pdata[i];
      RvDecimal amount;

      if (!row->is_item || !read_number (row, table->amount->index, &amount))
        continue;
      if (!rv_decimal_add (*sum, amount, sum))
        return FALSE;
      has_item = TRUE;
    }
  return has_item;
}
