/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-till-total.h"

#include <string.h>

#include "core/rv-text.h"

#define MAX_SUMS 64
#define TAX_DIVISOR 3 /* no tax is more than a third of the total */

/* An amount that may be the total, with what speaks for it. */
typedef struct
{
  const RvTillAmount *amount;
  RvTillStep step;
  gboolean is_called_total;
  gboolean is_paid;
  gboolean is_passed; /* the receipt goes on from it to another */
  gboolean is_passed_by_unknown_term;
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
find_first_sum_and_change (Search *search)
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

/* A term without a known label may be a deposit, a voucher or cash that is paid out, and so no part
 * of the bill. One that is added at a rate is a tax or a charge. */
static gboolean
has_unknown_term (const RvTillStep *step)
{
  for (guint i = 0; i < step->n_terms; i++)
    if (step->terms[i]->role == RV_FIELD_ROLE_NONE &&
        ABS (step->terms[i]->amount) >= RV_TILL_SMALL_COIN &&
        !(step->terms[i]->has_rate && step->terms[i]->amount > 0))
      return TRUE;
  return FALSE;
}

static void
add_sum (Search *search, guint index)
{
  const RvTillAmount *amount = rv_till_lines_at (search->amounts, index);
  Sum sum = { amount, rv_till_step_find (search->amounts, index),
              amount->role == RV_FIELD_ROLE_TOTAL, is_paid (search, amount->amount) };
  Sum *known = find_sum (search, amount->amount);
  Sum *passed = sum.step.start != NULL ? find_sum (search, sum.step.start->amount) : NULL;

  if (!may_be_total (search, &sum))
    return;

  if (passed != NULL && (known == NULL || known > passed))
    {
      passed->is_passed = TRUE;
      passed->is_passed_by_unknown_term |= has_unknown_term (&sum.step);
    }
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
rate_sum (const Sum *sum)
{
  return 4 * sum->is_paid + (sum->step.start != NULL) + 2 * sum->is_called_total;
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

static gboolean
is_term_of (const RvTillStep *step, const RvTillAmount *amount)
{
  for (guint i = 0; i < step->n_terms; i++)
    if (step->terms[i]->amount == amount->amount)
      return TRUE;
  return FALSE;
}

/* Whether OCR may have made @other of the amount that was paid. */
static gboolean
may_be_misread (const Search *search, const Sum *other, const Sum *best)
{
  return best->is_paid && rv_span_get_ocr (other->amount->span) > 0 && other->step.start == NULL &&
         !is_sum_of_items (search, other->amount->amount) &&
         rv_text_is_respelling (other->amount->span->words, best->amount->span->words);
}

/* No step leads from @other to @best, which may thus be a share of the bill or be in another
 * currency. */
static gboolean
is_earlier_rival (const Sum *other, const Sum *best)
{
  if (!other->is_called_total)
    return !best->is_paid && ABS (other->amount->amount) > ABS (best->amount->amount);
  return !is_term_of (&best->step, other->amount) &&
         !(best->is_paid && rv_till_rounds_to (other->amount->amount, best->amount));
}

/* Under a total that is paid, a smaller one is that of a part, such as the tax. */
static gboolean
is_later_rival (const Sum *other, const Sum *best)
{
  gint64 size = ABS (other->amount->amount);
  gint64 total = ABS (best->amount->amount);

  return size > total ||
         (!best->is_paid && (best->step.start == NULL || size > total / TAX_DIVISOR));
}

/* Whether @other may be the total just as well as @best. */
static gboolean
is_rival (const Search *search, const Sum *other, const Sum *best)
{
  if (other == best)
    return FALSE;
  if (other->is_passed)
    return (other->is_called_total && other->is_passed_by_unknown_term) ||
           (other->is_paid &&
            (rv_till_step_has (&best->step, RV_FIELD_ROLE_TIP) ||
             ABS (other->amount->amount - best->amount->amount) >= RV_TILL_SMALL_COIN));
  if (other->is_paid ||
      other->amount->span->phrase->line->page != best->amount->span->phrase->line->page)
    return TRUE;
  if (may_be_misread (search, other, best))
    return FALSE;
  return other < best ? is_earlier_rival (other, best) : is_later_rival (other, best);
}

/* The amount that a tip under @total brings it to. Nullable. */
static const RvTillAmount *
find_total_with_tip (const Search *search, const RvTillAmount *total)
{
  const RvTillAmount *end = rv_till_lines_at (search->amounts, 0) + search->amounts->len;

  for (const RvTillAmount *tip = total + 1; tip < end; tip++)
    for (const RvTillAmount *sum = tip + 1; has_role (tip, RV_FIELD_ROLE_TIP) && sum < end; sum++)
      if (sum->amount == total->amount + tip->amount)
        return sum;
  return NULL;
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
          rv_text_is_respelling (own, other) && !rv_till_rounds_to (total->amount, amount))
        return amount;
    }
  return NULL;
}

static RvTillTotal
conclude (const Search *search, const Sum *best)
{
  const Sum *exact = best->step.start != NULL ? find_sum (search, best->step.start->amount) : NULL;
  RvTillTotal total = { best->amount, .step = best->step, .is_paid = best->is_paid };

  for (guint i = 0; i < search->sums->len && total.rival == NULL; i++)
    if (is_rival (search, &g_array_index (search->sums, Sum, i), best))
      total.rival = g_array_index (search->sums, Sum, i).amount;

  if (total.rival == NULL)
    total.rival = find_total_with_tip (search, best->amount);
  if (total.rival == NULL && !best->is_paid && best->step.start == NULL)
    total.rival = find_similar_payment (search, best->amount);

  if (best->amount->role == RV_FIELD_ROLE_PAYMENT && exact != NULL && exact->is_called_total &&
      rv_till_rounds_to (exact->amount->amount, best->amount))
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
  find_first_sum_and_change (&search);
  for (guint i = 0; i < amounts->len && sums->len < MAX_SUMS; i++)
    {
      const RvTillAmount *amount = rv_till_lines_at (amounts, i);

      if (has_role (amount, RV_FIELD_ROLE_TOTAL) || has_role (amount, RV_FIELD_ROLE_NET_TOTAL) ||
          has_role (amount, RV_FIELD_ROLE_PAYMENT) || has_role (amount, RV_FIELD_ROLE_NONE))
        add_sum (&search, i);
    }
  for (guint i = 0; i < sums->len; i++)
    {
      const Sum *sum = &g_array_index (sums, Sum, i);

      if (!sum->is_passed && (best == NULL || rate_sum (sum) >= rate_sum (best)))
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
