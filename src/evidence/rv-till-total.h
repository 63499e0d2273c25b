/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "evidence/rv-till-steps.h"

G_BEGIN_DECLS

/* Finds what was paid, among the amounts that a receipt calls a total or arrives at. */

typedef struct
{
  const RvTillAmount *amount; /* NULL if there is none */
  const RvTillAmount *rival;  /* nullable: another, which may be the total just as well */
  /* Nullable: what was paid after rounding, if the receipt calls only @amount its total. */
  const RvTillAmount *rounded;
  RvTillStep step;   /* that leads to it */
  gboolean is_paid;  /* a payment, less any change, is this amount */
  gboolean is_exact; /* that, the step or the items come to it, to the last digit */
} RvTillTotal;

/* Gives another role to the totals in @amounts that are those of the payments. */
RvTillTotal rv_till_total_find (GArray *amounts);

/* The step that leads to the amount of @sum, there or where it is printed earlier. */
RvTillStep rv_till_total_find_step (GArray *amounts, const RvTillAmount *sum);

G_END_DECLS
