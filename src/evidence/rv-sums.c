/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-sums.h"

#include <string.h>

#include "core/rv-decimal.h"
#include "evidence/rv-printed-rows.h"

/* Amounts are counted in thousandths, and rates in thousandths of a percent. */
#define UNIT G_GINT64_CONSTANT (1000)
#define CENT G_GINT64_CONSTANT (10)
#define WHOLE (100 * UNIT)
#define MAX_RATE (28 * UNIT)

#define MAX_DIGITS 10
#define MAX_RATES 12
#define MAX_PARTS 5

/* The terms of a sum are at most so many figures apart. */
#define REACH 30

/* Of a longer document, the figures in the middle are passed over. */
#define MAX_FIGURES 600

typedef struct
{
  const RvSpan *span;
  gint64 amount;
  const RvAnchor *anchor; /* nullable */
} Figure;

/* The tax at one rate, or the sum of those at several. */
typedef struct
{
  gint64 amount;
  gint64 base; /* 0 if it is not known */
  gint64 most_rate;
  gboolean is_named; /* it has a tax label, or a rate on its own line */
  guint n_parts;
  const Figure *parts[MAX_PARTS];
  const Figure *bases[MAX_PARTS]; /* each is nullable */
} Tax;

typedef struct
{
  Tax tax;
  const Figure *net; /* nullable */
  const Figure *total;
  gboolean is_exact;
} Sum;

typedef struct
{
  const RvLabelledText *labelled;
  GArray *anchors;
  GArray *figures;
  GArray *rates; /* of gint64 */
  Sum best;
} Search;

static gboolean
read_amount (const char *value, gint64 *amount)
{
  RvDecimal decimal;

  if (strcspn (value, ".") > MAX_DIGITS || !rv_decimal_parse (value, &decimal) || decimal.scale > 3)
    return FALSE;

  *amount = (gint64) decimal.units;
  for (int scale = decimal.scale; scale < 3; scale++)
    *amount *= 10;
  return TRUE;
}

static gint64
round_to (gint64 amount, gint64 step)
{
  return (amount + (amount < 0 ? -step : step) / 2) / step * step;
}

static gboolean
is_rounded_from (gint64 rounded, gint64 exact)
{
  return (rounded % UNIT == 0 && ABS (rounded - exact) < UNIT) ||
         rounded == round_to (exact, 5 * CENT) || ABS (rounded - exact) <= CENT;
}

gboolean
rv_sums_differ_by_rounding (const char *a, const char *b)
{
  gint64 left;
  gint64 right;

  return read_amount (a, &left) && read_amount (b, &right) &&
         (is_rounded_from (left, right) || is_rounded_from (right, left));
}

/* A whole number counts if nothing but a sign or a currency stands with it. */
static gboolean
could_be_amount (const RvSpan *span)
{
  return !span->match.is_measure && !span->overprinted && span->match.other == NULL &&
         (rv_span_looks_like_money (span) ||
          (span->match.end == span->phrase->length && *span->words != '0' &&
           (span->match.start < 2 || span->phrase->text[span->match.start - 2] == ':')));
}

static gboolean
has_role (const Figure *figure, RvFieldRole role)
{
  return figure->anchor != NULL && figure->anchor->field != NULL &&
         figure->anchor->field->role == role;
}

static gboolean
is_labelled_as_total (const Figure *figure)
{
  return has_role (figure, RV_FIELD_ROLE_TOTAL) || has_role (figure, RV_FIELD_ROLE_AMOUNT_DUE);
}

static gboolean
is_labelled_as_adjustment (const Figure *figure)
{
  return has_role (figure, RV_FIELD_ROLE_ALLOWANCES) || has_role (figure, RV_FIELD_ROLE_CHARGES) ||
         has_role (figure, RV_FIELD_ROLE_PREPAID) || has_role (figure, RV_FIELD_ROLE_WITHHELD) ||
         has_role (figure, RV_FIELD_ROLE_PREVIOUS_BALANCE);
}

static void
add_rate (GArray *rates, const RvSpan *span)
{
  gint64 rate;

  if (!read_amount (span->match.value, &rate) || rate <= 0 || rate > MAX_RATE ||
      rates->len == MAX_RATES)
    return;
  for (guint i = 0; i < rates->len; i++)
    if (g_array_index (rates, gint64, i) == rate)
      return;
  g_array_append_val (rates, rate);
}

static gboolean
is_percentage (const RvSpan *span)
{
  return strchr (span->words, '%') != NULL ||
         (span->match.start > 0 && span->phrase->text[span->match.start - 1] == '%');
}

static void
collect_figures (Search *search, const gboolean *taken_lines)
{
  GPtrArray *numbers = rv_spans_list (search->labelled->spans, RV_SPAN_NUMBER);
  g_autoptr (GHashTable) anchors = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < search->anchors->len; i++)
    {
      RvAnchor *anchor = &g_array_index (search->anchors, RvAnchor, i);
      const RvAnchor *known = g_hash_table_lookup (anchors, anchor->span);

      if (known == NULL || known->field == NULL ||
          (anchor->field != NULL && anchor->rank > known->rank))
        g_hash_table_insert (anchors, (gpointer) anchor->span, anchor);
    }

  for (guint i = 0; i < numbers->len; i++)
    {
      const RvSpan *span = numbers->pdata[i];
      Figure figure = { span, 0, g_hash_table_lookup (anchors, span) };

      if (is_percentage (span))
        add_rate (search->rates, span);
      else if (!taken_lines[span->phrase->line->index] &&
               (could_be_amount (span) ||
                (figure.anchor != NULL && figure.anchor->field != NULL)) &&
               read_amount (span->match.value, &figure.amount) && figure.amount != 0)
        g_array_append_val (search->figures, figure);
    }
  if (search->figures->len > MAX_FIGURES)
    g_array_remove_range (search->figures, MAX_FIGURES / 3, search->figures->len - MAX_FIGURES);
}

static const Figure *
get_first (const Search *search, const Figure *near)
{
  const Figure *first = &g_array_index (search->figures, Figure, 0);

  return near - MIN (near - first, REACH);
}

static const Figure *
get_end (const Search *search, const Figure *near)
{
  const Figure *end = &g_array_index (search->figures, Figure, search->figures->len);

  return near + MIN (end - near, REACH + 1);
}

/* Of equal figures, one with a label is preferred, and otherwise the last. */
static const Figure *
find_amount (const Search *search, const Figure *near, gint64 amount)
{
  const Figure *found = NULL;

  for (const Figure *figure = get_first (search, near); figure < get_end (search, near); figure++)
    if (figure->amount == amount && (found == NULL || !is_labelled_as_total (found)))
      found = figure;
  return found;
}

/* A tax that is rounded row by row may be off by a few cents. */
static gint64
get_tolerance (const Figure *tax)
{
  return tax->span->match.decimals == 0 ||
                 (tax->amount % UNIT == 0 && ABS (tax->amount) > 100 * UNIT)
             ? MIN (UNIT, ABS (tax->amount) / 50)
             : CLAMP (ABS (tax->amount) / 500, CENT, 5 * CENT);
}

static gboolean
is_tax_on (const Figure *tax, gint64 base, gint64 rate)
{
  return ABS (base * rate / WHOLE - tax->amount) <= get_tolerance (tax);
}

/* The rates that the line of @figure has as percentages or, in a table of taxes, as bare numbers.
 */
static GArray *
list_rates_beside (const Search *search, const Figure *figure, gboolean with_bare)
{
  GPtrArray *phrases = figure->span->phrase->line->phrases;
  GArray *rates = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < phrases->len; i++)
    {
      GPtrArray *spans =
          rv_spans_in_phrase (search->labelled->spans, phrases->pdata[i], RV_SPAN_NUMBER);

      for (guint j = 0; j < spans->len; j++)
        {
          const RvSpan *span = spans->pdata[j];

          if (is_percentage (span) ||
              (with_bare && span != figure->span && !span->match.has_currency && phrases->len > 2))
            add_rate (rates, span);
        }
    }
  return rates;
}

/* Whether @figure is a printed rate of another amount, or is included in one at that rate. Some
 * amount can often be found to include a figure, so that needs a label or a rate beside it. */
static gboolean
find_base (const Search *search, const Figure *figure, Tax *tax)
{
  g_autoptr (GArray) rates = list_rates_beside (search, figure, TRUE);
  g_autoptr (GArray) percentages = list_rates_beside (search, figure, FALSE);
  gboolean is_labelled = has_role (figure, RV_FIELD_ROLE_TAX_TOTAL);
  gint64 least_distance = G_MAXINT64;
  guint n_beside = rates->len;

  if (percentages->len == 0)
    g_array_append_vals (rates, search->rates->data, search->rates->len);

  for (guint i = 0; i < rates->len; i++)
    for (const Figure *other = get_first (search, figure); other < get_end (search, figure);
         other++)
      for (int is_gross = FALSE;
           is_gross <= (is_labelled || (i < n_beside && percentages->len > 0)); is_gross++)
        {
          gint64 rate = g_array_index (rates, gint64, i);
          gint64 base = other->amount - is_gross * figure->amount;
          gint64 distance = ABS (other - figure) + (gint64) (is_gross + (i >= n_beside)) * REACH;

          if (distance >= least_distance || !is_tax_on (figure, base, rate))
            continue;
          least_distance = distance;
          *tax = (Tax){ figure->amount,
                        base,
                        rate,
                        is_labelled || i < n_beside,
                        1,
                        { figure },
                        { is_gross ? NULL : other } };
        }
  return least_distance < G_MAXINT64;
}

static gboolean
stands_between_net_and_total (const Search *search, const Figure *figure)
{
  return figure > get_first (search, figure) && figure + 1 < get_end (search, figure) &&
         figure[-1].span->phrase->line == figure[1].span->phrase->line &&
         figure[-1].amount + figure->amount == figure[1].amount;
}

/* The amount that @line has above @figure, if it is a printed rate of the one before it, or 0. */
static gint64
read_tax_above (const Search *search, const RvLine *line, const Figure *figure)
{
  Figure tax = { 0 };
  gint64 base = 0;

  for (guint i = 0; i < line->phrases->len && tax.span == NULL; i++)
    {
      const RvSpan *span =
          rv_spans_at (search->labelled->spans, line->phrases->pdata[i], RV_SPAN_NUMBER, 0);

      if (span != NULL && rv_box_overlap_x (span->box, figure->span->box) > 0)
        tax.span = span;
      else if (span != NULL && !is_percentage (span))
        read_amount (span->match.value, &base);
    }
  if (tax.span == NULL || !read_amount (tax.span->match.value, &tax.amount))
    return 0;

  for (guint i = 0; i < search->rates->len; i++)
    if (is_tax_on (&tax, base, g_array_index (search->rates, gint64, i)))
      return tax.amount;
  return 0;
}

static gboolean
sums_taxes_of_items (const Search *search, const Figure *figure)
{
  GPtrArray *rows = search->labelled->rows;
  gint64 sum = 0;

  for (guint i = 0; rows != NULL && i < rows->len; i++)
    if (((RvPrintedRow *) rows->pdata[i])->is_item)
      sum += read_tax_above (search, ((RvPrintedRow *) rows->pdata[i])->line, figure);
  return sum == figure->amount;
}

/* Under columns of net amounts and taxes at several rates, the sums stand side by side. The tax is
 * then at no printed rate, but is the sum of its column. */
static gboolean
find_mixed_base (const Search *search, const Figure *figure, Tax *tax)
{
  const Figure *base = figure > get_first (search, figure) ? figure - 1 : NULL;
  const Figure *total =
      base != NULL ? find_amount (search, figure, base->amount + figure->amount) : NULL;
  gint64 most = 0;

  if (total == NULL || !is_labelled_as_total (total) ||
      base->span->phrase->line != figure->span->phrase->line ||
      !sums_taxes_of_items (search, figure))
    return FALSE;

  for (guint i = 0; i < search->rates->len; i++)
    most = MAX (most, g_array_index (search->rates, gint64, i));
  *tax = (Tax){ figure->amount, base->amount, most, FALSE, 1, { figure }, { base } };
  return TRUE;
}

static gboolean
read_tax (const Search *search, const Figure *figure, Tax *tax)
{
  g_autoptr (GArray) rates = NULL;
  const RvLine *line = figure->span->phrase->line;

  if (is_labelled_as_adjustment (figure))
    return FALSE;
  if (find_base (search, figure, tax) || find_mixed_base (search, figure, tax))
    return TRUE;

  /* Its base is not printed, as where a page lists only the tax at each rate. */
  rates = list_rates_beside (search, figure, FALSE);
  *tax = (Tax){ figure->amount, 0, MAX_RATE, TRUE, 1, { figure } };
  if (rates->len == 1)
    tax->most_rate = g_array_index (rates, gint64, 0);

  if (has_role (figure, RV_FIELD_ROLE_TAX_TOTAL) && stands_between_net_and_total (search, figure))
    return TRUE;
  return (has_role (figure, RV_FIELD_ROLE_TAX_TOTAL) ||
          (rates->len == 1 && figure->anchor == NULL)) &&
         (figure + 1 == get_end (search, figure) || figure[1].span->phrase->line != line);
}

/* Whether the page clearly gives @amount as what is to be paid. */
static gboolean
is_named_total (const Search *search, gint64 amount)
{
  for (guint i = 0; i < search->figures->len; i++)
    {
      const Figure *figure = &g_array_index (search->figures, Figure, i);

      if (is_labelled_as_total (figure) && figure->anchor->rank > RV_RANK_LIKELY &&
          is_rounded_from (figure->amount, amount))
        return TRUE;
    }
  return FALSE;
}

/* How many of its net amount and its tax the page has by their labels. */
static int
count_labels (const Search *search, const Sum *sum)
{
  gboolean has_net = FALSE;
  gboolean has_tax = FALSE;

  for (guint i = 0; i < search->figures->len; i++)
    {
      const Figure *figure = &g_array_index (search->figures, Figure, i);

      has_net |= figure->amount == sum->total->amount - sum->tax.amount &&
                 has_role (figure, RV_FIELD_ROLE_NET_TOTAL);
      has_tax |= figure->amount == sum->tax.amount && has_role (figure, RV_FIELD_ROLE_TAX_TOTAL);
    }
  return has_net + has_tax;
}

static gboolean
follows_from_rates (const Sum *sum)
{
  return sum->net != NULL && sum->net->amount == sum->tax.base;
}

static int
compare_sums (const Search *search, const Sum *a, const Sum *b)
{
  const gint64 differences[] = {
    is_named_total (search, a->total->amount) - is_named_total (search, b->total->amount),
    is_rounded_from (a->total->amount, b->total->amount) ||
            is_rounded_from (b->total->amount, a->total->amount)
        ? a->is_exact - b->is_exact
        : ABS (a->total->amount) - ABS (b->total->amount),
    follows_from_rates (a) - follows_from_rates (b),
    (count_labels (search, a) == 2) - (count_labels (search, b) == 2),
    (a->net != NULL) - (b->net != NULL),
    ABS (a->tax.amount) - ABS (b->tax.amount),
    has_role (a->tax.parts[0], RV_FIELD_ROLE_TAX_TOTAL) -
        has_role (b->tax.parts[0], RV_FIELD_ROLE_TAX_TOTAL),
    (int) a->tax.n_parts - (int) b->tax.n_parts,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (differences); i++)
    if (differences[i] != 0)
      return differences[i] > 0 ? 1 : -1;
  return 0;
}

static void
try_sum (Search *search, const Tax *tax, const Figure *net, gint64 base)
{
  const Figure *near = tax->parts[0];
  gint64 exact = base + tax->amount;
  Sum sum = { *tax, net, find_amount (search, near, exact), TRUE };

  /* Only a tax whose base is known is sure enough to allow for rounding. */
  for (const Figure *figure = near;
       sum.total == NULL && tax->base == base && figure < get_end (search, near); figure++)
    if (is_rounded_from (figure->amount, exact) && figure->amount != base)
      sum = (Sum){ *tax, net, figure, FALSE };

  if (sum.total != NULL &&
      (search->best.total == NULL || compare_sums (search, &sum, &search->best) > 0))
    search->best = sum;
}

/* The net amount may be larger than the base, since a part of it may be free of tax. */
static void
try_tax (Search *search, const Tax *tax)
{
  const Figure *near = tax->parts[0];
  gboolean is_sure = tax->base != 0 || tax->n_parts > 1 || has_role (near, RV_FIELD_ROLE_TAX_TOTAL);

  if (tax->base != 0)
    try_sum (search, tax, NULL, tax->base);

  for (const Figure *net = get_first (search, near); is_sure && net < get_end (search, near); net++)
    if ((net->amount < 0) == (tax->amount < 0) && !is_labelled_as_adjustment (net) &&
        ABS (tax->amount) <= ABS (net->amount) * tax->most_rate / WHOLE + get_tolerance (near))
      try_sum (search, tax, net, net->amount);
}

/* Parts stand one under the other, or side by side. Two may share a base, as a federal and a
 * state tax do. */
static gboolean
add_part (Tax *sum, const Tax *part)
{
  const RvSpan *last = sum->parts[sum->n_parts - 1]->span;
  const RvSpan *next = part->parts[0]->span;
  gboolean are_side_by_side =
      next->phrase->line == last->phrase->line && part->bases[0] != NULL && sum->bases[0] != NULL &&
      part->bases[0]->span->phrase->line == sum->bases[0]->span->phrase->line;
  gboolean shares_base = part->bases[0] != NULL && part->bases[0] == sum->bases[sum->n_parts - 1];

  if (sum->n_parts == MAX_PARTS || (!(sum->is_named && part->is_named) && !are_side_by_side) ||
      next->phrase->line->index > last->phrase->line->index + 4 ||
      (next->phrase->line != last->phrase->line &&
       rv_box_overlap_x (next->box, last->box) < -rv_box_height (next->box)))
    return FALSE;

  sum->amount += part->amount;
  sum->base = sum->base == 0 || part->base == 0 ? 0 : sum->base + (shares_base ? 0 : part->base);
  sum->most_rate = MIN (sum->most_rate + part->most_rate, MAX_RATE);
  sum->parts[sum->n_parts] = part->parts[0];
  sum->bases[sum->n_parts++] = shares_base ? NULL : part->bases[0];
  return TRUE;
}

/* On the line of a tax whose base is printed, the other amounts are that base and their sum. */
static void
drop_line_mates (GArray *taxes)
{
  for (guint i = taxes->len; i-- > 1;)
    {
      const Tax *tax = &g_array_index (taxes, Tax, i);

      if (tax->base == 0 && tax[-1].base != 0 &&
          tax->parts[0]->span->phrase->line == tax[-1].parts[0]->span->phrase->line)
        g_array_remove_index (taxes, i);
    }
}

static void
try_taxes (Search *search)
{
  g_autoptr (GArray) taxes = g_array_new (FALSE, FALSE, sizeof (Tax));
  Tax tax;

  for (guint i = 0; i < search->figures->len; i++)
    if (read_tax (search, &g_array_index (search->figures, Figure, i), &tax))
      g_array_append_val (taxes, tax);
  drop_line_mates (taxes);

  for (guint i = 0; i < taxes->len; i++)
    {
      tax = g_array_index (taxes, Tax, i);
      try_tax (search, &tax);
      for (guint j = i + 1; j < MIN (taxes->len, i + 2 * MAX_PARTS); j++)
        if (add_part (&tax, &g_array_index (taxes, Tax, j)))
          try_tax (search, &tax);
    }
}

static gboolean
has_figure_with_role (const Search *search, RvFieldRole role)
{
  for (guint i = 0; i < search->figures->len; i++)
    if (has_role (&g_array_index (search->figures, Figure, i), role))
      return TRUE;
  return FALSE;
}

static gboolean
stands_alone (const Figure *figure)
{
  const RvSpan *span = figure->span;

  return rv_span_looks_like_money (span) && span->match.start == 0 &&
         span->match.end == span->phrase->length &&
         (figure->anchor == NULL || figure->anchor->field != NULL);
}

/* Whether @figure may be a subtotal from which a discount leads to the best sum. */
static gboolean
is_before_deduction (const Search *search, const Figure *figure)
{
  gint64 total = search->best.total->amount;
  gint64 differences[] = { figure->amount - total,
                           figure->amount - total + search->best.tax.amount };

  if (figure > search->best.total && figure > search->best.tax.parts[0])
    return FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (differences); i++)
    if (find_amount (search, figure, differences[i]) != NULL ||
        find_amount (search, figure, -differences[i]) != NULL)
      return TRUE;
  return has_figure_with_role (search, RV_FIELD_ROLE_ALLOWANCES);
}

/* Whether the page may have a total other than the sum's. The sum may then cover only one of
 * several rates, leave out a charge, or repeat the total in another currency. */
static gboolean
may_be_partial (const Search *search)
{
  const Figure *total = search->best.total;
  gboolean has_balance = has_figure_with_role (search, RV_FIELD_ROLE_PREVIOUS_BALANCE);

  if (is_named_total (search, total->amount))
    return FALSE;

  for (guint i = 0; i < search->figures->len; i++)
    {
      const Figure *other = &g_array_index (search->figures, Figure, i);
      gboolean is_larger = ABS (other->amount) >= ABS (total->amount) + UNIT;

      if (has_role (other, RV_FIELD_ROLE_TOTAL) && other->anchor->rank > RV_RANK_LIKELY)
        return TRUE;
      if (has_role (other, RV_FIELD_ROLE_AMOUNT_DUE) &&
          (is_larger
               ? !has_balance
               : !is_rounded_from (other->amount, total->amount) && !is_labelled_as_total (total) &&
                     find_amount (search, other, total->amount - other->amount) == NULL &&
                     find_amount (search, other, other->amount - total->amount) == NULL))
        return TRUE;
      if (is_larger && !has_balance && !is_labelled_as_total (total) && stands_alone (other) &&
          other >= get_first (search, total) && other < get_end (search, total) &&
          !is_before_deduction (search, other))
        return TRUE;
    }
  return FALSE;
}

/* Whether a larger figure after the tax is labelled as the total, and the sum is not. */
static gboolean
passes_over_total (const Search *search)
{
  const Sum *sum = &search->best;
  const Figure *tax = sum->tax.parts[sum->tax.n_parts - 1];
  const Figure *end = MIN (MAX (sum->total, tax + 2), get_end (search, tax));
  gboolean is_passed = FALSE;

  for (const Figure *other = get_first (search, tax); other < get_end (search, tax); other++)
    {
      if (!has_role (other, RV_FIELD_ROLE_TOTAL))
        continue;
      if (is_rounded_from (other->amount, sum->total->amount) ||
          is_rounded_from (sum->total->amount, other->amount))
        return FALSE;
      is_passed |= other > tax && other < end && ABS (other->amount) > ABS (sum->total->amount);
    }
  return is_passed && !has_figure_with_role (search, RV_FIELD_ROLE_PREVIOUS_BALANCE);
}

static gboolean
is_on_line_of_part (const Tax *tax, const Figure *figure)
{
  for (guint i = 0; i < tax->n_parts; i++)
    if (tax->parts[i]->span->phrase->line == figure->span->phrase->line ||
        tax->parts[i]->amount == figure->amount)
      return TRUE;
  return FALSE;
}

/* Whether a tax at a further rate stands between the terms of the sum, and is not counted in it. */
static gboolean
passes_over_tax (const Search *search)
{
  const Sum *sum = &search->best;
  gint64 passed = 0;
  Tax tax;

  for (const Figure *other = sum->net != NULL ? MIN (sum->net, sum->tax.parts[0])
                                              : sum->tax.parts[0];
       other < sum->total; other++)
    if (has_role (other, RV_FIELD_ROLE_TAX_TOTAL) && other->amount != sum->tax.amount &&
        !is_on_line_of_part (&sum->tax, other) && read_tax (search, other, &tax) && tax.base != 0)
      passed += other->amount;
  return passed != 0 && passed != sum->tax.amount;
}

/* The printed sum of @parts, or else a span over them. NULL if they do not come to @amount. */
static const RvSpan *
join_parts (const Search *search, const Figure *const *parts, guint n_parts, gint64 amount)
{
  const Figure *printed = find_amount (search, search->best.tax.parts[0], amount);
  RvSpan *span = NULL;
  gint64 sum = 0;

  if (printed != NULL)
    return n_parts == 1 && parts[0] != NULL && parts[0]->amount == amount ? parts[0]->span
                                                                          : printed->span;

  for (guint i = 0; i < n_parts; i++)
    sum += parts[i] != NULL ? parts[i]->amount : 0;

  for (guint i = 0; sum == amount && i < n_parts; i++)
    {
      const RvSpan *part = parts[i] != NULL ? parts[i]->span : NULL;

      if (part != NULL && span == NULL)
        span = rv_spans_add_text (search->labelled->spans, part->phrase, part->match.start,
                                  part->match.end);
      else if (part != NULL)
        rv_span_extend (span, part->phrase, part->match.start, part->match.end);
    }
  if (span == NULL)
    return NULL;

  g_free (span->match.value);
  span->match.value = rv_decimal_format ((RvDecimal){ amount, 3 }, 0);
  span->match.decimals = 2;
  return span;
}

void
rv_sums_init (RvSums *self, const RvLabelledText *labelled, const gboolean *taken_lines,
              GArray *anchors)
{
  g_autoptr (GArray) figures = g_array_new (FALSE, FALSE, sizeof (Figure));
  g_autoptr (GArray) rates = g_array_new (FALSE, FALSE, sizeof (gint64));
  Search search = { labelled, anchors, figures, rates };
  const Tax *tax = &search.best.tax;

  *self = (RvSums){ .parts = g_ptr_array_new () };
  collect_figures (&search, taken_lines);
  try_taxes (&search);
  if (search.best.total == NULL || may_be_partial (&search) || passes_over_total (&search) ||
      passes_over_tax (&search))
    return;

  self->total = search.best.total->span;
  self->tax = join_parts (&search, tax->parts, tax->n_parts, tax->amount);
  self->net = search.best.net != NULL ? search.best.net->span
                                      : join_parts (&search, tax->bases, tax->n_parts, tax->base);
  for (guint i = 0; i < tax->n_parts; i++)
    {
      const Figure *base = tax->bases[i];
      const Figure *terms[] = {
        tax->parts[i], base,
        base != NULL ? find_amount (&search, base, base->amount + tax->parts[i]->amount) : NULL
      };

      for (gsize j = 0; j < G_N_ELEMENTS (terms); j++)
        if (terms[j] != NULL)
          g_ptr_array_add (self->parts, (gpointer) terms[j]->span);
    }
}

void
rv_sums_clear (RvSums *self)
{
  g_clear_pointer (&self->parts, g_ptr_array_unref);
}

gboolean
rv_sums_go_on_below (const RvLayout *layout, RvSpans *spans, const RvSpan *span)
{
  gint64 first;
  gint64 sum;
  int n_terms = 0;

  if (!read_amount (span->match.value, &first))
    return FALSE;

  for (sum = first; n_terms <= MAX_PARTS; n_terms++)
    {
      const RvPhrase *below = rv_layout_find_below (layout, span->phrase, span->box, 4);
      GPtrArray *numbers = rv_spans_in_phrase (spans, below, RV_SPAN_NUMBER);
      gint64 amount;

      if (numbers->len == 0)
        return FALSE;

      span = numbers->pdata[numbers->len - 1];
      if (!read_amount (span->match.value, &amount))
        return FALSE;
      if (amount == sum && ABS (sum) >= ABS (first) + UNIT)
        return TRUE;
      sum += amount;
    }
  return FALSE;
}
