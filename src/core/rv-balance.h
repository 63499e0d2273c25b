/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-config.h"

G_BEGIN_DECLS

/* The sum of a table's amounts, and how it compares with the field that a rule says it must
 * equal. */
typedef struct
{
  RvDecimal sum;
  gboolean is_complete; /* no row lacks its amount */
  /* NULL if no rule equates the sum with anything, or a value that the rule needs is empty. */
  const RvRule *rule;
  /* By how much the rows exceed what the rule expects. If the rule has alternatives, this is the
   * smallest difference. */
  RvDecimal excess;
  gboolean is_tolerated; /* the rule puts the excess down to rounding */
} RvBalance;

/* @table must have an amount column. */
RvBalance rv_balance_read (const RvConfig *config, GPtrArray *documents, RvDocument *document,
                           const RvTable *table);

G_END_DECLS
