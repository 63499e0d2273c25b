/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"

G_BEGIN_DECLS

/* The sum of a table's amounts, and how it stands with the rule that holds it against a field. */
typedef struct
{
  RvDecimal sum;
  gboolean is_complete; /* no amount is missing from it */
  const RvRule *rule;   /* NULL if no rule equates the sum, or a value that it needs is empty */
  RvDecimal excess;     /* of the rows; of a rule with alternatives, the smallest */
} RvBalance;

/* @table must have an amount column. */
RvBalance rv_balance_read (const RvConfig *config, GPtrArray *documents, RvDocument *document,
                           const RvTable *table);

G_END_DECLS
