/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "review/rv-comparison.h"

G_BEGIN_DECLS

/* A row with this score, or more, is taken for a printed row. */
#define RV_ROW_MATCH_ENOUGH 8

void rv_row_match_table (RvComparison *comparison, const RvTable *table);
int rv_row_match_score (const RvComparison *comparison, const RvRow *row,
                        const RvPrintedRow *printed);

/* The span of that cell of @printed, which may be NULL, that beyond doubt is @value. It saves a
 * search of the pages, where a quantity of 1 may stand in thousands of rows. */
const RvSpan *rv_row_match_cell (const RvPrintedRow *printed, const RvField *column,
                                 const char *value);

G_END_DECLS
