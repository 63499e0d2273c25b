/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "generator/rv-paper.h"

G_BEGIN_DECLS

typedef enum
{
  RV_TOTALS_LIST,      /* Labels and amounts, one below the other. */
  RV_TOTALS_TAX_TABLE, /* A table with a row for each tax rate, and the total below it. */
  RV_TOTALS_STRIP,     /* Labels in a row above their amounts. */
} RvTotalsStyle;

/* Draws the sums between @left and @right. Returns the y below them. */
double rv_draw_totals_between (RvPaper *paper, double left, double right, double y,
                               RvTotalsStyle style);

/* Draws the sums at the right margin, and turns the page first if they do not fit. */
double rv_draw_totals (RvPaper *paper, double y, RvTotalsStyle style);

G_END_DECLS
