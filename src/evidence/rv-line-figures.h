/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* The numbers on a line, and the arithmetic that holds between them. It only tells where a table
 * is and yields no value, so it is done in floating point. */

/* What the labels on a line say that it is. */
typedef enum
{
  RV_LINE_PLAIN,
  RV_LINE_ADJUSTMENT, /* a discount or a charge, which may be a row or a field */
  RV_LINE_SUBTOTAL,
  RV_LINE_CLOSING, /* a total, after which no row follows */
} RvLineRole;

/* How a quantity and a price give an amount, from the least telling way to the most. */
typedef enum
{
  RV_PRODUCT_NONE,
  RV_PRODUCT_TAXED,    /* only one of price and amount includes tax */
  RV_PRODUCT_ADJUSTED, /* less a discount, per a base quantity, or times a third figure */
  RV_PRODUCT_EXACT,
} RvProduct;

typedef struct
{
  const RvSpan *span;
  double value;
  int words_before; /* in its phrase */
  int words_after;
  gboolean is_rate;
} RvFigure;

typedef struct
{
  const RvLine *line;
  RvFigure *figures; /* from left to right */
  guint n_figures;
  RvLineRole role;
  double text_left; /* where its first words start, or G_MAXDOUBLE */
} RvLineFigures;

/* Classifies @line by the labels that stand left of @right. */
RvLineRole rv_line_role_find (const RvLabelledText *labelled, const RvLine *line, double right);

/* Returns an RvLineFigures for each line of the layout. */
GArray *rv_line_figures_read (const RvLabelledText *labelled);

gboolean rv_figure_may_be_amount (const RvFigure *self);
gboolean rv_figure_may_be_factor (const RvFigure *self);

/* Whether it is @value, give or take that many of its last digit. */
gboolean rv_figure_is_near (const RvFigure *self, double value, double digits);

/* The figure that stands in one column with @other, which is of another line. Both are nullable. */
const RvFigure *rv_line_figures_find_amount (const RvLineFigures *self, const RvFigure *other);
const RvFigure *rv_line_figures_find_factor (const RvLineFigures *self, const RvFigure *other);

RvProduct rv_line_figures_multiply (const RvLineFigures *self, const RvFigure *left,
                                    const RvFigure *right, const RvFigure *amount);

/* Whether a rate on the line makes @amount the tax on @base, or the tax within it. The tax
 * may have been rounded on each of @n_parts. */
gboolean rv_line_figures_tax (const RvLineFigures *self, const RvFigure *amount, double base,
                              guint n_parts);

/* Whether @amount is the tax on another figure of the line, or such a figure with its tax. */
gboolean rv_line_figures_is_tax (const RvLineFigures *self, const RvFigure *amount);
gboolean rv_line_figures_is_gross (const RvLineFigures *self, const RvFigure *amount);

G_END_DECLS
