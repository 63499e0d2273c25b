/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-line-figures.h"

G_BEGIN_DECLS

/* Follows a column of amounts down the pages to where the totals begin, and tells which of them are
 * items. It needs no heading and no label. */

typedef enum
{
  RV_ENTRY_ITEM,
  RV_ENTRY_SUM,   /* a subtotal, or a sum that is carried forward */
  RV_ENTRY_OTHER, /* a remark, or a discount or charge on the whole */
} RvEntryKind;

/* A line with a figure in the column. */
typedef struct
{
  const RvLineFigures *figures;
  const RvFigure *amount;
  const RvFigure *factors[2]; /* nullable: in the left and the right column of factors */
  RvProduct product;
  RvEntryKind kind;
} RvEntry;

typedef struct
{
  GArray *entries; /* of RvEntry; the first is an item */
  const RvEntry *last_item;
  guint n_items;
  guint n_products;
  double sum;
  const RvLineFigures *sum_line; /* nullable: prints the sum of the items, or the tax on it */
} RvAmountColumn;

/* How much its factors tell that it is an item, from 0 up. */
int rv_entry_rate_product (const RvEntry *self);

/* @lines are those of rv_line_figures_read(), and @amount is on @start. NULL if no item is found.
 * The number of lines that were looked at is added to @effort. */
RvAmountColumn *rv_amount_column_follow (GArray *lines, const RvLineFigures *start,
                                         const RvFigure *amount, guint *effort);
void rv_amount_column_free (RvAmountColumn *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvAmountColumn, rv_amount_column_free)

G_END_DECLS
