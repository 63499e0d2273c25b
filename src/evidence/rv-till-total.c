/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-till-total.h"

#include <string.h>

#include "core/rv-text.h"

#define MAX_SUMS 64

/* An amount that may be the total, with what speaks for it. */
typedef struct
{
  const RvTillAmount *amount;
  RvTillStep step;
  gboolean is_called_total;
  gboolean is_paid;
  gboolean is_passed; /* the receipt goes on from it to another */
} Sum;

typedef struct
{
  GArray *amounts;
  GArray *sums;
  guint first_sum; /* the index before which there are only items */
  gint64 change;
} Search;

static gboolean
has_role (const RvTillAmount *amount, RvFieldRole role)
{
  return amount->role == role && !amount->is_in_row && amount->amount != 0;
}

/* In "Total 40, Gift card 15, Balance due 25", and in "Cash 50, Total 50, Change 10", the second
 * total is not the bill's. Some tills call the change a balance. */
static void
disown_totals_of_payments (GArray *amounts)
{
  gint64 total = 0;
  gint64 paid = 0;

  for (guint i = 0; i < amounts->len; i++)
    {
      RvTillAmount *amount = &g_array_index (amounts, RvTillAmount, i);
      gboolean precedes_change =
          i + 1 < amounts->len && has_role (amount + 1, RV_FIELD_ROLE_CHANGE);

      if (has_role (amount, RV_FIELD_ROLE_PAYMENT) && total != 0)
        paid += ABS (amount->amount);
      else if (has_role (amount, RV_FIELD_ROLE_TOTAL) && total > 0 && paid > total &&
               amount->amount != total && ABS (amount->amount) == paid - total)
        amount->role = RV_FIELD_ROLE_CHANGE;
      else if (has_role (amount, RV_FIELD_ROLE_TOTAL) && paid != 0 &&
               (amount->amount == total - paid || (amount->amount == paid && precedes_change)))
        amount->role = RV_FIELD_ROLE_OTHER;
      else if (paid == 0 && (has_role (amount, RV_FIELD_ROLE_TOTAL) ||
                             has_role (amount, RV_FIELD_ROLE_NET_TOTAL)))
        total = amount->amount;
    }
}

static void
survey (Search *search)
{
  for (guint i = search->amounts->len; i-- > 0;)
    {
      const RvTillAmount *amount = rv_till_lines_at (search->amounts, i);

      if (has_role (amount, RV_FIELD_ROLE_TOTAL) || has_role (amount, RV_FIELD_ROLE_NET_TOTAL))
        search->first_sum = i;
      else if (has_role (amount, RV_FIELD_ROLE_CHANGE))
        search->change = ABS (amount->amount);
    }
}

/* A card slip repeats the payment, and a bill may be paid in parts. */
static gboolean
is_paid (const Search *search, gint64 total)
{
  gint64 tendered = ABS (total) + search->change;
  gint64 all = 0;

  for (guint i = search->first_sum; i < search->amounts->len; i++)
    {
      const RvTillAmount *amount = rv_till_lines_at (search->amounts, i);

      if (!has_role (amount, RV_FIELD_ROLE_PAYMENT))
        continue;
      all += ABS (amount->amount);
      if (ABS (amount->amount) == tendered || all == tendered)
        return TRUE;
    }
  return FALSE;
}

static Sum *
find_sum (const Search *search, gint64 amount)
{
  for (guint i = 0; i < search->sums->len; i++)
    if (g_array_index (search->sums, Sum, i).amount->amount == amount)
      return &g_array_index (search->sums, Sum, i);
  return NULL;
}

/* Without a total's label, an amount needs a sum that ends in it. */
static gboolean
may_be_total (const Search *search, const Sum *sum)
{
  switch (sum->amount->role)
    {
    case RV_FIELD_ROLE_TOTAL:
      return TRUE;
    case RV_FIELD_ROLE_NET_TOTAL:
      return sum->is_paid || rv_till_step_has (&sum->step, RV_FIELD_ROLE_TAX_TOTAL) ||
             (sum->step.start != NULL && sum->step.start->role == RV_FIELD_ROLE_TOTAL);
    case RV_FIELD_ROLE_PAYMENT:
      return sum->is_paid && sum->step.start != NULL;
    default:
      return (sum->is_paid && (search->change != 0 || sum->step.start != NULL)) ||
             (sum->step.start != NULL && sum->step.start->role == RV_FIELD_ROLE_NET_TOTAL &&
              rv_till_step_has (&sum->step, RV_FIELD_ROLE_TAX_TOTAL));
    }
}

static void
consider (Search *search, guint index)
{
  const RvTillAmount *amount = rv_till_lines_at (search->amounts, index);
  Sum sum = { amount, rv_till_step_find (search->amounts, index),
              amount->role == RV_FIELD_ROLE_TOTAL, is_paid (search, amount->amount) };
  Sum *known = find_sum (search, amount->amount);
  Sum *passed = sum.step.start != NULL ? find_sum (search, sum.step.start->amount) : NULL;

  if (!may_be_total (search, &sum))
    return;

  if (passed != NULL && (known == NULL || known > passed))
    passed->is_passed = TRUE;
  if (known == NULL)
    {
      g_array_append_val (search->sums, sum);
      return;
    }
  if (known->step.start == NULL)
    known->step = sum.step;
  if (sum.is_called_total && !known->is_called_total)
    known->amount = amount;
  known->is_called_total |= sum.is_called_total;
}

static int
rate (const Sum *sum)
{
  return 4 * sum->is_paid + (sum->step.start != NULL) + 2 * sum->is_called_total;
}

/* Whether @other keeps @best from being the total beyond doubt. A smaller total may be that of a
 * part, and a payment shows a similar one to be misread and an earlier one to be reduced. */
static gboolean
is_rival (const Sum *other, const Sum *best)
{
  const RvSpan *span = other->amount->span;

  if (other == best)
    return FALSE;
  if (other->is_passed)
    return other->is_paid && rv_till_step_has (&best->step, RV_FIELD_ROLE_TIP);
  if (other->is_paid || span->phrase->line->page != best->amount->span->phrase->line->page)
    return TRUE;
  if (best->is_paid &&
      (other < best || rv_text_is_respelling (span->words, best->amount->span->words)))
    return FALSE;
  return ABS (other->amount->amount) > ABS (best->amount->amount) ||
         (other > best && !best->is_paid &&
          (best->step.start == NULL ||
           3 * ABS (other->amount->amount) > ABS (best->amount->amount)));
}

/* A payment that differs from the total in one digit shows that one of them is misread. */
static const RvTillAmount *
find_similar_payment (const Search *search, const RvTillAmount *total)
{
  g_autofree char *own = g_strdup_printf ("%" G_GINT64_FORMAT, total->amount);

  for (guint i = search->first_sum; i < search->amounts->len && search->change == 0; i++)
    {
      const RvTillAmount *amount = rv_till_lines_at (search->amounts, i);
      g_autofree char *other = g_strdup_printf ("%" G_GINT64_FORMAT, amount->amount);

      if (has_role (amount, RV_FIELD_ROLE_PAYMENT) && strlen (own) == strlen (other) &&
          rv_text_is_respelling (own, other) && !rv_till_rounds_to (total->amount, amount->amount))
        return amount;
    }
  return NULL;
}

/* Whether the amounts that end the lines before the first sum, at least two, come to @total. */
static gboolean
is_sum_of_items (const Search *search, gint64 total)
{
  gint64 sum = 0;
  int n_items = 0;

  for (guint i = 0; i < search->first_sum; i++)
    {
      const RvTillAmount *amount = rv_till_lines_at (search->amounts, i);

      if (amount->amount != 0 && amount->span->phrase->line != amount[1].span->phrase->line)
        {
          sum += amount->amount;
          n_items++;
        }
    }
  return n_items >= 2 && sum == total;
}

static RvTillTotal
conclude (const Search *search, const Sum *best)
{
  const Sum *exact = best->step.start != NULL ? find_sum (search, best->step.start->amount) : NULL;
  RvTillTotal total = { best->amount, .step = best->step, .is_paid = best->is_paid };

  for (guint i = 0; i < search->sums->len && total.rival == NULL; i++)
    if (is_rival (&g_array_index (search->sums, Sum, i), best))
      total.rival = g_array_index (search->sums, Sum, i).amount;

  if (total.rival == NULL && !best->is_paid && best->step.start == NULL)
    total.rival = find_similar_payment (search, best->amount);

  if (best->amount->role == RV_FIELD_ROLE_PAYMENT && exact != NULL && exact->is_called_total &&
      rv_till_rounds_to (exact->amount->amount, best->amount->amount))
    total = (RvTillTotal){ exact->amount, total.rival, best->amount, exact->step, TRUE };
  total.is_exact = (best->is_paid && search->change != 0) ||
                   (best->step.start != NULL && best->step.is_exact) ||
                   (best->is_paid && is_sum_of_items (search, best->amount->amount));
  return total;
}

RvTillTotal
rv_till_total_find (GArray *amounts)
{
  g_autoptr (GArray) sums = g_array_new (FALSE, FALSE, sizeof (Sum));
  Search search = { amounts, sums };
  const Sum *best = NULL;

  disown_totals_of_payments (amounts);
  survey (&search);
  for (guint i = 0; i < amounts->len && sums->len < MAX_SUMS; i++)
    {
      const RvTillAmount *amount = rv_till_lines_at (amounts, i);

      if (has_role (amount, RV_FIELD_ROLE_TOTAL) || has_role (amount, RV_FIELD_ROLE_NET_TOTAL) ||
          has_role (amount, RV_FIELD_ROLE_PAYMENT) || has_role (amount, RV_FIELD_ROLE_NONE))
        consider (&search, i);
    }
  for (guint i = 0; i < sums->len; i++)
    {
      const Sum *sum = &g_array_index (sums, Sum, i);

      if (!sum->is_passed && (best == NULL || rate (sum) >= rate (best)))
        best = sum;
    }
  return best != NULL ? conclude (&search, best) : (RvTillTotal){ 0 };
}

RvTillStep
rv_till_total_find_step (GArray *amounts, const RvTillAmount *sum)
{
  RvTillStep step = { 0 };

  for (guint i = sum - rv_till_lines_at (amounts, 0) + 1; i-- > 0 && step.start == NULL;)
    if (rv_till_lines_at (amounts, i)->amount == sum->amount)
      step = rv_till_step_find (amounts, i);
  return step;
}
