/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-document.h"
#include "evidence/rv-evidence.h"

G_BEGIN_DECLS

/* Pairs the rows of a document with the printed ones. One printed row backs one row at most. */
typedef struct
{
  GHashTable *printed_rows; /* the RvPrintedRow that backs each RvRow */
  GHashTable *backing;      /* the set of those */
} RvRowMatch;

/* A row with this score, or more, is taken for a printed row. */
#define RV_ROW_MATCH_ENOUGH 8

void rv_row_match_init (RvRowMatch *self, const RvDocument *document, RvEvidence *evidence);
void rv_row_match_clear (RvRowMatch *self);

int rv_row_match_score (RvEvidence *evidence, const RvRow *row, const RvPrintedRow *printed);

/* The span in that cell of @printed, which is nullable, if it plainly is @value. This saves a
 * search of the pages, where a quantity of 1 may stand in thousands of rows. */
const RvSpan *rv_row_match_cell (const RvPrintedRow *printed, const RvField *column,
                                 const char *value);

G_END_DECLS
