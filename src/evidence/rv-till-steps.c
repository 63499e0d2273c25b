/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-till-steps.h"

#define MAX_DISTANCE 12
/* Of many subtotals, some would add up to anything. */
#define MAX_ADDED_SUMS 2

static gboolean
is_sum (const RvTillAmount *amount)
{
  return amount->role == RV_FIELD_ROLE_NET_TOTAL || amount->role == RV_FIELD_ROLE_TOTAL;
}

/* A tax may be included or be the sum of others, and a discount may be in the prices already. */
static gboolean
may_be_left_out (const RvTillAmount *amount, gint64 sum)
{
  return amount->amount == 0 || amount->amount == sum || amount->is_in_row ||
         (amount->role != RV_FIELD_ROLE_NONE && amount->role != RV_FIELD_ROLE_CHARGES);
}

/* Of a row such as "Tax 7%   100.00   7.00", the last amount is the term. */
static gboolean
may_be_added (const RvTillAmount *amount, gint64 sum)
{
  if (amount->amount == 0 || amount->role == RV_FIELD_ROLE_OTHER ||
      amount->role == RV_FIELD_ROLE_PAYMENT || amount->role == RV_FIELD_ROLE_CHANGE)
    return FALSE;
  if (amount->role == RV_FIELD_ROLE_TAX_TOTAL)
    return 3 * ABS (amount->amount) < ABS (sum);
  return !amount->is_in_row && amount->amount != sum;
}

static gboolean
ends_in (RvTillStep *step, gint64 sum, const RvTillAmount *end, gboolean exactly)
{
  step->is_exact = sum == end->amount;
  if (end->amount == step->start->amount)
    return FALSE;
  if (exactly)
    return step->is_exact;
  return is_sum (step->start) && is_sum (end) &&
         (rv_till_rounds_to (sum, end) ||
          (step->n_terms > 0 && ABS (sum - end->amount) == RV_TILL_CENT));
}

static gboolean
collect_terms (RvTillStep *step, gint64 sum, const RvTillAmount *next, const RvTillAmount *end,
               gboolean exactly)
{
  gint64 term = next->amount;

  if (next == end)
    return ends_in (step, sum, end, exactly);

  /* Tills print either sign before a discount and a rounding. */
  if (next->role == RV_FIELD_ROLE_ALLOWANCES)
    term = sum < 0 ? ABS (term) : -ABS (term);
  if (may_be_added (next, sum) &&
      step->n_terms < (is_sum (next) ? MAX_ADDED_SUMS : RV_TILL_MAX_TERMS))
    {
      step->terms[step->n_terms++] = next;
      if (collect_terms (step, sum + term, next + 1, end, exactly) ||
          (next->role == RV_FIELD_ROLE_ROUNDING &&
           collect_terms (step, sum - term, next + 1, end, exactly)))
        return TRUE;
      step->n_terms--;
    }
  return may_be_left_out (next, sum) && collect_terms (step, sum, next + 1, end, exactly);
}

/* Items add up too, so an amount without a label starts a step only if a tax follows it. */
static gboolean
may_start (const RvTillAmount *amount)
{
  return !amount->is_in_row && amount->amount != 0 &&
         (is_sum (amount) ||
          (amount->role == RV_FIELD_ROLE_NONE && amount[1].role == RV_FIELD_ROLE_TAX_TOTAL));
}

RvTillStep
rv_till_step_find (GArray *amounts, guint index)
{
  const RvTillAmount *end = rv_till_lines_at (amounts, index);

  for (int exactly = TRUE; exactly >= FALSE; exactly--)
    for (guint distance = 1; distance <= MIN (index, MAX_DISTANCE); distance++)
      {
        RvTillStep step = { end - distance };

        if (may_start (step.start) &&
            collect_terms (&step, step.start->amount, step.start + 1, end, exactly))
          return step;
      }
  return (RvTillStep){ 0 };
}

gboolean
rv_till_step_has (const RvTillStep *self, RvFieldRole role)
{
  for (guint i = 0; i < self->n_terms; i++)
    if (self->terms[i]->role == role)
      return TRUE;
  return FALSE;
}
