/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-decimal.h"
#include "evidence/rv-labelled-text.h"

G_BEGIN_DECLS

/* A row of a table, as the page prints it. */
typedef struct
{
  const RvLine *line;  /* the one with its amount, or else its quantity */
  GPtrArray *cells;    /* for each column, an array of the RvSpan in it */
  GPtrArray *headings; /* for each column, its printed heading or NULL */
  RvPlace place;

  /* The lines in which its text may lie, by index: all those between the figures of the
   * neighbouring rows. */
  guint first_line;
  guint last_line;

  gboolean is_subtotal;
  gboolean is_item;    /* surely an item, not a discount or a remark */
  gboolean multiplies; /* its quantity and price give its amount */
} RvPrintedRow;

/* The rows of @table on all pages. The lines of its headings and items are marked in
 * @taken_lines, since no label of a field counts there. */
GPtrArray *rv_printed_rows_read (const RvLabelledText *labelled, const RvTable *table,
                                 gboolean *taken_lines);
gboolean rv_printed_row_contains (const RvPrintedRow *self, const RvSpan *span);

/* Adds up the amounts of the items among @rows. Returns FALSE if there are none. */
gboolean rv_printed_rows_add_up (GPtrArray *rows, const RvTable *table, RvDecimal *sum);

G_END_DECLS
