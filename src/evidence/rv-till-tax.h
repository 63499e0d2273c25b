/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-till-lines.h"

G_BEGIN_DECLS

/* Finds the tax that is included in a receipt's total, which tills print apart from the bill. */

typedef struct
{
  GPtrArray *bases; /* of RvTillAmount, one for each rate; empty if there is no such tax */
  GPtrArray *taxes;
  gboolean is_exact; /* they add up to the total without rounding */
} RvTillTax;

/* @total is one of @amounts. */
RvTillTax rv_till_tax_find (GArray *amounts, const RvTillAmount *total);
void rv_till_tax_clear (RvTillTax *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RvTillTax, rv_till_tax_clear)

G_END_DECLS
