/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-amount-column.h"

#include <math.h>
#include <string.h>

#define SAMPLE_ROWS 12
#define MAX_TAX_RATES 6
#define MAX_UNGROUPED_DIGITS 6
#define LOOK_AHEAD_LINES 120
#define MAX_INDENT 2.5 /* in line heights */

typedef struct
{
  GArray *lines;
  const RvFigure *amount; /* it and the factors mark their columns */
  const RvFigure *factors[2];
  GArray *entries;

  double sum;
  double priced_sum; /* of the entries with both factors */
  double group_sum;  /* since the last subtotal */
  guint n_items;
  double text_left; /* of the last item */

  /* The entries that a printed sum has confirmed. */
  guint n_confirmed;
  const RvLineFigures *sum_line;
  gboolean sum_is_in_column;
  gboolean table_goes_on; /* the entries after those are more than the start of the totals */

  /* Some documents start with their totals. The most entries whose sum is among those: */
  GPtrArray *amounts_above; /* of RvFigure */
  guint n_confirmed_above;
  const RvLineFigures *sum_line_above;
} Walk;

static const RvLineFigures *
get_line (const Walk *walk, guint index)
{
  return &g_array_index (walk->lines, RvLineFigures, index);
}

static RvEntry *
get_entry (const Walk *walk, guint index)
{
  return &g_array_index (walk->entries, RvEntry, index);
}

static gboolean
has_factors (const RvEntry *entry)
{
  return entry->factors[0] != NULL && entry->factors[1] != NULL;
}

/* Any figure is the product of itself and 1, so other products tell more. */
int
rv_entry_rate_product (const RvEntry *self)
{
  if (self->product == RV_PRODUCT_NONE)
    return 0;
  return 2 * (int) self->product + (self->factors[0]->value != 1 && self->factors[1]->value != 1);
}

/* Unlike the number of a page or of the document, it is not tiny, and is grouped if it is large. */
static gboolean
is_spelled_like_whole_amount (const RvFigure *figure)
{
  return figure->span->match.other == NULL && (figure->value == 0 || fabs (figure->value) >= 10) &&
         strspn (figure->span->words, G_CSET_DIGITS) <= MAX_UNGROUPED_DIGITS;
}

/* The entry's amount is NULL if the line has none. */
static RvEntry
read_entry (const Walk *walk, const RvLineFigures *line)
{
  RvEntry entry = { line };

  if (line->line->turns != walk->amount->span->phrase->line->turns ||
      (entry.amount = rv_line_figures_find_amount (line, walk->amount)) == NULL)
    return entry;

  for (int i = 0; i < 2; i++)
    entry.factors[i] = rv_line_figures_find_factor (line, walk->factors[i]);
  entry.product = rv_line_figures_multiply (line, entry.factors[0], entry.factors[1], entry.amount);

  /* Among amounts with cents, a bare number is something else, such as that of a page. */
  if (entry.product == RV_PRODUCT_NONE && !rv_span_looks_like_money (entry.amount->span) &&
      (rv_span_looks_like_money (walk->amount->span) ||
       !is_spelled_like_whole_amount (entry.amount)))
    entry.amount = NULL;
  return entry;
}

static int
rate_factors (const Walk *walk, GPtrArray *sample)
{
  int score = 0;

  for (guint i = 0; i < sample->len; i++)
    {
      RvEntry entry = read_entry (walk, sample->pdata[i]);

      score += rv_entry_rate_product (&entry);
    }
  return score;
}

/* Finds the two columns whose product is the amount in most of the first rows. Of equally good
 * ones it takes those nearest to the amount, since the first row's position is a factor too. */
static void
choose_factors (Walk *walk, const RvLineFigures *start)
{
  g_autoptr (GPtrArray) sample = g_ptr_array_new ();
  guint end = MIN (start->line->index + LOOK_AHEAD_LINES, walk->lines->len);
  Walk trial = *walk;
  int best = 1;

  for (guint i = start->line->index; i < end && sample->len < SAMPLE_ROWS; i++)
    if (get_line (walk, i)->n_figures >= 3 && read_entry (walk, get_line (walk, i)).amount != NULL)
      g_ptr_array_add (sample, (gpointer) get_line (walk, i));

  for (guint i = sample->len; i-- > 0;)
    {
      const RvLineFigures *line = sample->pdata[i];
      const RvFigure *amount = rv_line_figures_find_amount (line, walk->amount);

      for (const RvFigure *right = line->figures; right < amount; right++)
        for (const RvFigure *left = line->figures; left < right; left++)
          {
            int score;

            if (!rv_figure_may_be_factor (left) || !rv_figure_may_be_factor (right) ||
                rv_line_figures_multiply (line, left, right, amount) == RV_PRODUCT_NONE)
              continue;

            trial.factors[0] = left;
            trial.factors[1] = right;
            score = rate_factors (&trial, sample);
            if (score >= best)
              {
                best = score;
                walk->factors[0] = left;
                walk->factors[1] = right;
              }
          }
    }
}

static gboolean
is_flush (const RvLineFigures *line, double text_left)
{
  return fabs (line->text_left - text_left) <= MAX_INDENT * rv_box_height (line->line->box);
}

/* Rounded rows may miss their sum by a cent. */
static gboolean
prints (const Walk *walk, const RvFigure *figure, double sum)
{
  return fabs (sum) > 0.001 && !figure->span->match.is_measure &&
         (rv_span_looks_like_money (figure->span) ||
          !rv_span_looks_like_money (walk->amount->span)) &&
         rv_figure_is_near (figure, sum, walk->n_items > 1 && figure->span->match.decimals > 0);
}

static gboolean
line_prints (const Walk *walk, const RvLineFigures *line, double sum)
{
  for (guint i = 0; i < line->n_figures; i++)
    if (prints (walk, &line->figures[i], sum) && line->figures[i].words_after <= 2 &&
        (line->figures[i].value * sum > 0 ||
         rv_line_figures_find_amount (line, walk->amount) == &line->figures[i]))
      return TRUE;
  return FALSE;
}

/* An item may happen to cost as much as the @sum of those above it. A later sum then includes
 * it. */
static gboolean
is_summed_below (const Walk *walk, const RvEntry *entry, double sum)
{
  guint index = entry->figures->line->index;
  double added = entry->amount->value;

  for (guint i = index + 1; i < MIN (index + LOOK_AHEAD_LINES, walk->lines->len); i++)
    {
      const RvFigure *amount = read_entry (walk, get_line (walk, i)).amount;

      if (line_prints (walk, get_line (walk, i), walk->sum + added) ||
          line_prints (walk, get_line (walk, i), sum + added))
        return TRUE;
      added += amount != NULL ? amount->value : 0;
    }
  return FALSE;
}

static gboolean
is_surely_item (const Walk *walk, const RvEntry *entry)
{
  if (entry->amount == NULL)
    return FALSE;
  if (walk->n_items == 0 || !(line_prints (walk, entry->figures, walk->sum) ||
                              prints (walk, entry->amount, walk->group_sum)))
    return entry->product != RV_PRODUCT_NONE;
  if (entry->product != RV_PRODUCT_NONE && entry->figures->role < RV_LINE_SUBTOTAL)
    return TRUE;
  return (entry->product != RV_PRODUCT_NONE ||
          (entry->figures->role == RV_LINE_PLAIN && entry->amount->value != 0 &&
           is_flush (entry->figures, walk->text_left))) &&
         is_summed_below (walk, entry,
                          prints (walk, entry->amount, walk->group_sum) ? walk->group_sum
                                                                        : walk->sum);
}

static void
list_amounts_above (Walk *walk, const RvLineFigures *start)
{
  for (guint i = 0; i < MIN (start->line->index, LOOK_AHEAD_LINES); i++)
    {
      const RvLineFigures *line = get_line (walk, i);

      for (guint j = 0; j < line->n_figures; j++)
        if (rv_figure_may_be_amount (&line->figures[j]) &&
            rv_span_looks_like_money (line->figures[j].span))
          g_ptr_array_add (walk->amounts_above, &line->figures[j]);
    }
}

static void
look_for_sum_above (Walk *walk)
{
  for (guint i = 0; walk->n_confirmed == 0 && walk->n_items > 1 && i < walk->amounts_above->len;
       i++)
    {
      const RvFigure *figure = walk->amounts_above->pdata[i];

      if (rv_figure_is_near (figure, walk->sum, 0))
        {
          walk->n_confirmed_above = walk->entries->len;
          walk->sum_line_above = get_line (walk, figure->span->phrase->line->index);
        }
    }
}

static void
add_item (Walk *walk, RvEntry entry)
{
  walk->sum += entry.amount->value;
  walk->group_sum += entry.amount->value;
  walk->priced_sum += has_factors (&entry) ? entry.amount->value : 0;
  walk->n_items++;
  walk->text_left = entry.figures->text_left;
  walk->table_goes_on |=
      walk->sum_line != NULL && (entry.product != RV_PRODUCT_NONE || !walk->sum_is_in_column ||
                                 entry.figures->line->page != walk->sum_line->line->page);
  g_array_append_val (walk->entries, entry);
  look_for_sum_above (walk);
}

static void
add_sum (Walk *walk, RvEntry entry)
{
  entry.kind = RV_ENTRY_SUM;
  walk->group_sum = 0;
  g_array_append_val (walk->entries, entry);
}

static void
keep_only_priced (Walk *walk)
{
  for (guint i = walk->n_confirmed; i < walk->entries->len; i++)
    if (get_entry (walk, i)->kind == RV_ENTRY_ITEM && !has_factors (get_entry (walk, i)))
      get_entry (walk, i)->kind = RV_ENTRY_OTHER;
  walk->sum = walk->priced_sum;
}

static void
confirm (Walk *walk, const RvLineFigures *line, gboolean is_in_column)
{
  walk->n_confirmed = walk->entries->len;
  walk->priced_sum = walk->sum;
  walk->sum_line = line;
  walk->sum_is_in_column = is_in_column;
  walk->table_goes_on = FALSE;
}

static gboolean
may_confirm (const Walk *walk)
{
  return walk->n_confirmed == 0 || walk->table_goes_on;
}

/* Takes a line that prints the sum of all items so far. Returns whether more items may follow. */
static gboolean
take_sum (Walk *walk, const RvEntry *entry)
{
  gboolean is_in_column = entry->amount != NULL && prints (walk, entry->amount, walk->sum);
  gboolean is_repeated = walk->entries->len == walk->n_confirmed;
  gboolean is_brought_forward = is_repeated && walk->sum_line != NULL &&
                                entry->figures->line->page != walk->sum_line->line->page;

  /* Otherwise it is the total of the items and of what follows their sum. */
  if (!is_repeated && !may_confirm (walk))
    return FALSE;

  if (is_in_column)
    add_sum (walk, *entry);
  if (is_repeated && !is_in_column)
    return entry->amount == NULL;

  confirm (walk, entry->figures, is_in_column);
  walk->table_goes_on = is_brought_forward;
  return is_in_column || entry->amount == NULL;
}

/* Whether @base and the figures under it add up to the items. */
static gboolean
starts_tax_bases (const Walk *walk, const RvLineFigures *line, const RvFigure *base)
{
  guint end = MIN (line->line->index + MAX_TAX_RATES, walk->lines->len);
  double sum = 0;

  for (guint i = line->line->index; i < end; i++)
    {
      const RvFigure *figure = rv_line_figures_find_amount (get_line (walk, i), base);

      sum += figure != NULL ? figure->value : 0;
      if (fabs (sum - walk->sum) < 0.011)
        return TRUE;
    }
  return FALSE;
}

/* Whether the line has the tax on the items, or starts a summary of the taxes on them. */
static gboolean
taxes_items (const Walk *walk, const RvEntry *entry)
{
  const RvLineFigures *line = entry->figures;

  for (guint i = 0; walk->n_items > 0 && i < line->n_figures; i++)
    {
      const RvFigure *tax = &line->figures[i];

      if (!rv_figure_may_be_amount (tax) ||
          (entry->amount != NULL && is_flush (line, walk->text_left) && tax != entry->amount))
        continue;
      if (!has_factors (entry) && rv_line_figures_tax (line, tax, walk->sum, walk->n_items))
        return TRUE;
      for (const RvFigure *base = line->figures; base < tax; base++)
        if (rv_line_figures_tax (line, tax, base->value, walk->n_items) &&
            starts_tax_bases (walk, line, base))
          return TRUE;
    }
  return FALSE;
}

/* Returns FALSE at the end of the table. */
static gboolean
take_line (Walk *walk, const RvLineFigures *line)
{
  RvEntry entry = read_entry (walk, line);

  if (is_surely_item (walk, &entry))
    {
      add_item (walk, entry);
      return TRUE;
    }

  if (line_prints (walk, line, walk->sum))
    return take_sum (walk, &entry);
  if (walk->entries->len > walk->n_confirmed && may_confirm (walk) && entry.amount != NULL &&
      prints (walk, entry.amount, walk->priced_sum))
    {
      keep_only_priced (walk);
      return take_sum (walk, &entry);
    }
  if (entry.amount != NULL && walk->n_confirmed > 0 && prints (walk, entry.amount, walk->group_sum))
    {
      add_sum (walk, entry);
      walk->table_goes_on = TRUE;
      return TRUE;
    }

  if (taxes_items (walk, &entry))
    {
      if (may_confirm (walk))
        confirm (walk, line, FALSE);
      return FALSE;
    }
  if (entry.amount == NULL)
    return TRUE;
  if (!has_factors (&entry) &&
      (line->role >= RV_LINE_SUBTOTAL || rv_line_figures_is_tax (line, entry.amount)))
    return line->role == RV_LINE_SUBTOTAL;
  if (walk->n_items > 0 && rv_line_figures_is_gross (line, entry.amount) &&
      walk->factors[0] != NULL && !is_flush (line, walk->text_left))
    return FALSE;
  if (walk->sum_is_in_column && !walk->table_goes_on && !is_flush (line, walk->text_left))
    return FALSE;

  add_item (walk, entry);
  return TRUE;
}

static gboolean
precedes_factors (const Walk *walk, guint index)
{
  const RvEntry *next = get_entry (walk, index + 1);

  return has_factors (next) && next->figures <= get_entry (walk, index)->figures + 2;
}

/* Of the entries that no sum confirms, those up to the last product stay. After a sum they must be
 * on its page, since the next one may be a copy or an annex. */
static void
drop_unconfirmed (Walk *walk)
{
  gboolean follows_factors = walk->n_confirmed > 0;
  guint end;

  if (walk->n_confirmed == 0 && walk->n_confirmed_above > 0)
    {
      walk->n_confirmed = walk->n_confirmed_above;
      walk->sum_line = walk->sum_line_above;
    }

  end = walk->n_confirmed;
  for (guint i = end; i < walk->entries->len; i++)
    {
      const RvEntry *entry = get_entry (walk, i);

      if (walk->sum_line != NULL && walk->sum_line != walk->sum_line_above &&
          entry->figures->line->page != walk->sum_line->line->page)
        break;
      if (entry->product != RV_PRODUCT_NONE ||
          (i == end && i > walk->n_confirmed && has_factors (entry)))
        end = i + 1;
    }

  g_array_set_size (walk->entries, end);
  if (end > walk->n_confirmed)
    walk->sum_line = NULL;

  for (guint i = walk->n_confirmed; i < end; i++)
    {
      RvEntry *entry = get_entry (walk, i);

      if (entry->kind == RV_ENTRY_ITEM && !has_factors (entry) &&
          (entry->figures->role != RV_LINE_PLAIN || entry->amount->words_before > 1 ||
           (!follows_factors && !precedes_factors (walk, i)) ||
           !is_flush (entry->figures, get_entry (walk, end - 1)->figures->text_left)))
        entry->kind = RV_ENTRY_OTHER;
      follows_factors |= has_factors (entry);
    }
}

/* The rate in a label such as "VAT 7%", as opposed to one in a column. */
static const RvFigure *
find_labelled_rate (const RvLineFigures *line)
{
  for (guint i = 0; i < line->n_figures; i++)
    if (line->figures[i].is_rate &&
        line->figures[i].words_before + line->figures[i].words_after > 0)
      return &line->figures[i];
  return NULL;
}

/* Taxes at several rates may follow the items without a sum between. Their bases then add up to the
 * items, but for those that are exempt. */
static void
leave_out_taxes (Walk *walk)
{
  double items = 0;
  double bases = 0;
  gboolean has_exempt = FALSE;
  guint end = walk->entries->len;

  while (end > 0 && get_entry (walk, end - 1)->kind != RV_ENTRY_ITEM)
    end--;
  for (; end > 1; end--)
    {
      const RvEntry *entry = get_entry (walk, end - 1);
      const RvFigure *rate = find_labelled_rate (entry->figures);

      if (entry->kind != RV_ENTRY_ITEM || has_factors (entry) || rate == NULL)
        break;
      bases += rate->value > 0 ? entry->amount->value * 100 / rate->value : 0;
      has_exempt |= rate->value == 0 && entry->amount->value == 0;
    }

  for (guint i = 0; i < end; i++)
    items += get_entry (walk, i)->kind == RV_ENTRY_ITEM ? get_entry (walk, i)->amount->value : 0;
  if (has_exempt || (bases != 0 && fabs (bases - items) < 0.01 * fabs (items)))
    g_array_set_size (walk->entries, end);
}

static gboolean
is_cash_rounding (const Walk *walk, const RvEntry *entry)
{
  return fabs (entry->amount->value) <= 0.5 && entry->amount->value != 0 &&
         fabs (walk->sum - round (walk->sum)) < 0.001;
}

/* Discounts and charges on the whole may stand between the last item and the sum. */
static void
leave_out_adjustments (Walk *walk)
{
  double text_left = G_MAXDOUBLE;
  guint last = 0;

  for (guint i = 0; i < walk->entries->len; i++)
    {
      const RvEntry *entry = get_entry (walk, i);

      if (entry->kind == RV_ENTRY_ITEM &&
          (text_left == G_MAXDOUBLE || has_factors (entry) ||
           (entry->figures->role == RV_LINE_PLAIN && !is_cash_rounding (walk, entry) &&
            (entry->figures->text_left < text_left || is_flush (entry->figures, text_left)))))
        {
          text_left = entry->figures->text_left;
          last = i;
        }
    }

  for (guint i = last + 1; i < walk->entries->len; i++)
    if (get_entry (walk, i)->kind == RV_ENTRY_ITEM)
      get_entry (walk, i)->kind = RV_ENTRY_OTHER;
    else if (get_entry (walk, i)->kind == RV_ENTRY_SUM)
      g_array_set_size (walk->entries, i + 1);
}

RvAmountColumn *
rv_amount_column_follow (GArray *lines, const RvLineFigures *start, const RvFigure *amount,
                         guint *effort)
{
  g_autoptr (RvAmountColumn) self = g_new0 (RvAmountColumn, 1);
  g_autoptr (GPtrArray) above = g_ptr_array_new ();
  Walk walk = { lines, amount, .amounts_above = above,
                .entries = g_array_new (FALSE, FALSE, sizeof (RvEntry)) };
  guint n_leading = 0;

  self->entries = walk.entries;
  choose_factors (&walk, start);
  if (start->role != RV_LINE_PLAIN && read_entry (&walk, start).product == RV_PRODUCT_NONE)
    return NULL;

  list_amounts_above (&walk, start);
  for (guint i = start->line->index;
       i < lines->len && take_line (&walk, get_line (&walk, i)) && walk.n_items > 0; i++)
    *effort += 1;
  drop_unconfirmed (&walk);
  leave_out_taxes (&walk);
  leave_out_adjustments (&walk);

  while (n_leading < walk.entries->len && get_entry (&walk, n_leading)->kind != RV_ENTRY_ITEM)
    n_leading++;
  g_array_remove_range (walk.entries, 0, n_leading);

  self->sum_line = walk.sum_line;
  for (guint i = 0; i < walk.entries->len; i++)
    {
      const RvEntry *entry = get_entry (&walk, i);

      if (entry->kind != RV_ENTRY_ITEM)
        continue;
      self->last_item = entry;
      self->n_items++;
      self->n_products += entry->product != RV_PRODUCT_NONE;
      self->sum += entry->amount->value;
    }
  return self->n_items > 0 ? g_steal_pointer (&self) : NULL;
}

void
rv_amount_column_free (RvAmountColumn *self)
{
  g_array_unref (self->entries);
  g_free (self);
}
