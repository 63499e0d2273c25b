/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-line-figures.h"

#include <math.h>

#define MAX_FIGURES 14
#define MIN_FIGURES_OF_ITEM 4
#define MAX_WHOLE_AMOUNT 1e9
#define MIN_EMBEDDED_AMOUNT 100 /* the groups of a phone number are less */
#define MAX_DECIMALS 3
#define MAX_TAX_RATE 30
#define EDGE_TOLERANCE 2.0 /* in points */

static gboolean
closes_table (const RvClass *klass, const RvField *field)
{
  for (guint i = 0; i < klass->fields->len; i++)
    if (g_strv_contains ((const char *const *) ((RvField *) klass->fields->pdata[i])->sum_of,
                         field->name))
      return TRUE;
  return field->critical;
}

RvLineRole
rv_line_role_find (const RvLabelledText *labelled, const RvLine *line, double right)
{
  RvLineRole role = RV_LINE_PLAIN;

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
            return RV_LINE_SUBTOTAL;
          if (meaning->field != NULL && meaning->field->type == RV_TYPE_AMOUNT &&
              (alone || !meaning->weak))
            role = MAX (role, closes_table (labelled->klass, meaning->field) ? RV_LINE_CLOSING
                                                                             : RV_LINE_ADJUSTMENT);
        }
    }
  return role;
}

static RvFigure
read_figure (const RvCaption *caption, const RvSpan *span)
{
  RvFigure figure = { span, g_ascii_strtod (span->match.value, NULL),
                      .is_rate = g_str_has_suffix (span->words, "%") };

  for (guint i = 0; i < caption->tokens->len; i++)
    {
      const RvToken *token = &g_array_index (caption->tokens, RvToken, i);

      if (token->kind == RV_TOKEN_WORD)
        *(token->start < span->match.start ? &figure.words_before : &figure.words_after) += 1;
    }
  return figure;
}

static RvLineFigures
read_line (const RvLabelledText *labelled, const RvLine *line)
{
  GArray *figures = g_array_new (FALSE, FALSE, sizeof (RvFigure));
  RvLineFigures self = { line, .text_left = G_MAXDOUBLE };

  for (guint i = 0; i < line->phrases->len; i++)
    {
      const RvPhrase *phrase = line->phrases->pdata[i];
      const RvCaption *caption = labelled->captions->pdata[phrase->index];
      GPtrArray *spans = rv_spans_in_phrase (labelled->spans, phrase, RV_SPAN_NUMBER);

      if (rv_caption_count_words (caption) > 0)
        self.text_left = MIN (self.text_left, phrase->box.left);
      for (guint j = 0; j < spans->len; j++)
        {
          RvFigure figure = read_figure (caption, spans->pdata[j]);

          g_array_append_val (figures, figure);
        }
    }

  if (figures->len > MAX_FIGURES)
    g_array_remove_range (figures, 0, figures->len - MAX_FIGURES);
  self.n_figures = figures->len;
  self.figures = (RvFigure *) g_array_free (figures, FALSE);
  self.role = self.n_figures > 0 ? rv_line_role_find (labelled, line, G_MAXDOUBLE) : RV_LINE_PLAIN;

  /* An item may have a discount in one of its cells. */
  if (self.role == RV_LINE_ADJUSTMENT && self.n_figures >= MIN_FIGURES_OF_ITEM)
    self.role = rv_line_role_find (labelled, line, self.text_left + 1);
  return self;
}

static void
line_figures_clear (gpointer data)
{
  g_free (((RvLineFigures *) data)->figures);
}

GArray *
rv_line_figures_read (const RvLabelledText *labelled)
{
  GPtrArray *lines = labelled->layout->lines;
  GArray *all = g_array_sized_new (FALSE, FALSE, sizeof (RvLineFigures), lines->len);

  g_array_set_clear_func (all, line_figures_clear);
  for (guint i = 0; i < lines->len; i++)
    {
      RvLineFigures figures = read_line (labelled, lines->pdata[i]);

      g_array_append_val (all, figures);
    }
  return all;
}

/* One word may follow it, such as a tax code. */
gboolean
rv_figure_may_be_amount (const RvFigure *self)
{
  if (self->span->match.is_measure || self->words_after > 1 ||
      self->span->match.decimals > MAX_DECIMALS)
    return FALSE;
  return rv_span_looks_like_money (self->span) ||
         (self->words_before + self->words_after <= 1 && fabs (self->value) < MAX_WHOLE_AMOUNT &&
          (self->span->match.start == 0 || fabs (self->value) >= MIN_EMBEDDED_AMOUNT));
}

/* A unit may follow it, and a quantity may also lead the description. */
gboolean
rv_figure_may_be_factor (const RvFigure *self)
{
  return !self->is_rate && (self->words_after <= 2 || self->span->match.start == 0);
}

static double
get_last_digit (const RvFigure *self)
{
  static const double digits[] = { 1, 0.1, 0.01, 0.001, 0.0001 };

  return digits[MIN (self->span->match.decimals, (int) G_N_ELEMENTS (digits) - 1)];
}

gboolean
rv_figure_is_near (const RvFigure *self, double value, double digits)
{
  double miss = fabs (fabs (self->value) - fabs (value));

  return miss <= (digits + 0.01) * get_last_digit (self) && miss <= 0.02 * fabs (value);
}

/* A figure that ends a text is in a column only if it is flush with it. */
static double
measure_alignment (const RvFigure *a, const RvFigure *b)
{
  RvBox upper = a->span->box;
  RvBox lower = b->span->box;

  if (MAX (a->words_before, b->words_before) > 1 &&
      fabs (upper.right - lower.right) > EDGE_TOLERANCE &&
      fabs (upper.left - lower.left) > EDGE_TOLERANCE)
    return 0;
  return rv_box_overlap_x (upper, lower);
}

static const RvFigure *
find_aligned (const RvLineFigures *self, const RvFigure *other,
              gboolean (*is_eligible) (const RvFigure *))
{
  const RvFigure *best = NULL;
  double best_overlap = 0;

  for (guint i = 0; other != NULL && i < self->n_figures; i++)
    {
      double overlap = measure_alignment (&self->figures[i], other);

      if (overlap > best_overlap && is_eligible (&self->figures[i]))
        {
          best = &self->figures[i];
          best_overlap = overlap;
        }
    }
  return best;
}

const RvFigure *
rv_line_figures_find_amount (const RvLineFigures *self, const RvFigure *other)
{
  return find_aligned (self, other, rv_figure_may_be_amount);
}

const RvFigure *
rv_line_figures_find_factor (const RvLineFigures *self, const RvFigure *other)
{
  return find_aligned (self, other, rv_figure_may_be_factor);
}

/* A rate need not have its sign, which may stand in the heading. */
static gboolean
may_be_tax_rate (const RvFigure *figure)
{
  return figure->value > 0 && figure->value <= MAX_TAX_RATE &&
         (figure->is_rate || (figure->words_before == 0 && !figure->span->match.has_currency));
}

typedef struct
{
  const RvLineFigures *line;
  const RvFigure *left;
  const RvFigure *right;
  const RvFigure *amount;
  double slack; /* in last digits of the amount */
} Equation;

static gboolean
gives_amount (const Equation *equation, double value)
{
  return rv_figure_is_near (equation->amount, value, equation->slack);
}

static gboolean
is_spare (const Equation *equation, const RvFigure *figure)
{
  return figure != equation->left && figure != equation->right && figure != equation->amount &&
         figure->value != 0;
}

static gboolean
gives_amount_with_tax (const Equation *equation, double value)
{
  for (guint i = 0; i < equation->line->n_figures; i++)
    {
      const RvFigure *figure = &equation->line->figures[i];
      double factor = 1 + figure->value / 100;

      if (!is_spare (equation, figure))
        continue;
      if (may_be_tax_rate (figure) &&
          (gives_amount (equation, value * factor) || gives_amount (equation, value / factor)))
        return TRUE;
      if (!figure->is_rate && figure->span->match.decimals > 0 &&
          gives_amount (equation, value + fabs (figure->value)))
        return TRUE;
    }
  return FALSE;
}

/* Tries @figure as a discount in percent, in all or on each piece, as a base quantity, and as a
 * third factor such as a number of months. */
static gboolean
gives_amount_adjusted (const Equation *equation, double product, const RvFigure *figure)
{
  double size = fabs (figure->value);

  if (size < 100 && gives_amount (equation, product * (1 - size / 100)))
    return TRUE;
  if (figure->is_rate)
    return FALSE;
  if (figure->words_before == 0 && size < product &&
      (gives_amount (equation, product - size) ||
       gives_amount (equation, product - size * fabs (equation->left->value))))
    return TRUE;
  return gives_amount (equation, product * size) ||
         ((size == 10 || size == 100 || size == 1000) && gives_amount (equation, product / size));
}

RvProduct
rv_line_figures_multiply (const RvLineFigures *self, const RvFigure *left, const RvFigure *right,
                          const RvFigure *amount)
{
  Equation equation = { self, left, right, amount, 1 };
  RvProduct result = RV_PRODUCT_NONE;
  double product;

  if (left == NULL || right == NULL || left == right || left == amount || right == amount ||
      amount->value == 0)
    return RV_PRODUCT_NONE;

  /* A price is often printed with fewer decimals than it was calculated with. */
  if (right->span->match.decimals > 0)
    equation.slack += fabs (left->value) * get_last_digit (right) / get_last_digit (amount) / 2;
  product = fabs (left->value * right->value);
  if (gives_amount (&equation, product))
    return RV_PRODUCT_EXACT;

  for (guint i = 0; i < self->n_figures; i++)
    {
      const RvFigure *figure = &self->figures[i];

      if (!is_spare (&equation, figure))
        continue;
      if (gives_amount_adjusted (&equation, product, figure))
        return RV_PRODUCT_ADJUSTED;
      if (figure->is_rate &&
          gives_amount_with_tax (&equation, product * (1 - fabs (figure->value) / 100)))
        result = RV_PRODUCT_TAXED;
    }
  return gives_amount_with_tax (&equation, product) ? RV_PRODUCT_TAXED : result;
}

gboolean
rv_line_figures_tax (const RvLineFigures *self, const RvFigure *amount, double base, guint n_parts)
{
  double slack = 2 + sqrt (n_parts);

  for (guint i = 0; amount->value * base > 0 && i < self->n_figures; i++)
    {
      const RvFigure *rate = &self->figures[i];

      if (rate->is_rate && may_be_tax_rate (rate) &&
          (rv_figure_is_near (amount, base * rate->value / 100, slack) ||
           rv_figure_is_near (amount, base * rate->value / (100 + rate->value), slack)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_amount (const RvLineFigures *self, double value, const RvFigure *except)
{
  for (guint i = 0; i < self->n_figures; i++)
    if (&self->figures[i] != except && rv_figure_may_be_amount (&self->figures[i]) &&
        rv_figure_is_near (&self->figures[i], value, 1))
      return TRUE;
  return FALSE;
}

gboolean
rv_line_figures_is_tax (const RvLineFigures *self, const RvFigure *amount)
{
  for (guint i = 0; amount->value != 0 && i < self->n_figures; i++)
    {
      const RvFigure *base = &self->figures[i];

      if (!base->span->match.is_measure &&
          fabs (amount->value) < fabs (base->value) * (MAX_TAX_RATE + 1) / 100 &&
          (rv_line_figures_tax (self, amount, base->value, 1) ||
           has_amount (self, base->value + amount->value, base)))
        return TRUE;
    }
  return FALSE;
}

gboolean
rv_line_figures_is_gross (const RvLineFigures *self, const RvFigure *amount)
{
  for (guint i = 0; i < self->n_figures; i++)
    {
      const RvFigure *net = &self->figures[i];
      Equation equation = { self, net, net, amount, 1 };

      if (rv_figure_may_be_amount (net) && fabs (net->value) < fabs (amount->value) &&
          fabs (net->value) * (101 + MAX_TAX_RATE) / 100 > fabs (amount->value) &&
          gives_amount_with_tax (&equation, fabs (net->value)))
        return TRUE;
    }
  return FALSE;
}
