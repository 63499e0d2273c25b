/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-till-tax.h"

/* In thousandths: the rounding of the cash, and of each tax. */
#define TOLERANCE 30

/* A base and its tax. */
typedef struct
{
  const RvTillAmount *base;
  const RvTillAmount *tax;
} Pair;

static gboolean
is_plausible (Pair pair)
{
  return pair.base != pair.tax && 10 * ABS (pair.tax->amount) <= 3 * ABS (pair.base->amount) &&
         (pair.tax->amount == 0 || (pair.tax->amount < 0) == (pair.base->amount < 0));
}

static gint64
add_up (Pair pair)
{
  return pair.base->amount + pair.tax->amount;
}

/* A row has a base, a tax and perhaps their sum, in any order, and perhaps a rate before them. */
static Pair
read_row (const RvTillAmount *first, const RvTillAmount *last)
{
  for (const RvTillAmount *base = first; base <= last; base++)
    for (const RvTillAmount *tax = first; tax <= last; tax++)
      for (const RvTillAmount *sum = first; sum <= last; sum++)
        if (sum != base && sum != tax && is_plausible ((Pair){ base, tax }) &&
            add_up ((Pair){ base, tax }) == sum->amount)
          return (Pair){ base, tax };

  if (is_plausible ((Pair){ last - 1, last }))
    return (Pair){ last - 1, last };
  return is_plausible ((Pair){ last, last - 1 }) ? (Pair){ last, last - 1 } : (Pair){ 0 };
}

static GArray *
read_rows (const RvTillAmount *from, const RvTillAmount *end)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Pair));

  for (const RvTillAmount *first = from, *last; first < end; first = last + 1)
    {
      Pair pair = { 0 };

      for (last = first; last + 1 < end && last - first < 4 &&
                         last[1].span->phrase->line == first->span->phrase->line;)
        last++;
      if (last > first && first->role != RV_FIELD_ROLE_OTHER && last->role != RV_FIELD_ROLE_CHANGE)
        pair = read_row (first, last);
      if (pair.base != NULL && pair.base->amount != 0)
        g_array_append_val (rows, pair);
    }
  return rows;
}

static void
add_pairs (RvTillTax *self, const Pair *pairs, guint n_pairs)
{
  for (guint i = 0; i < n_pairs; i++)
    {
      g_ptr_array_add (self->bases, (gpointer) pairs[i].base);
      if (pairs[i].tax->amount != 0 || (self->taxes->len == 0 && i + 1 == n_pairs))
        g_ptr_array_add (self->taxes, (gpointer) pairs[i].tax);
    }
}

/* The fewest rows that come to the total, since the last may be the sum of the others. */
static gboolean
find_in_rows (RvTillTax *self, GArray *rows, gint64 total, gint64 tolerance)
{
  for (guint length = 1; length <= MIN (rows->len, 5); length++)
    for (guint first = 0; first + length <= rows->len; first++)
      {
        const Pair *pairs = &g_array_index (rows, Pair, first);
        gint64 sum = 0;

        for (guint i = 0; i < length; i++)
          sum += add_up (pairs[i]);
        if (ABS (sum - total) <= tolerance)
          {
            add_pairs (self, pairs, length);
            return TRUE;
          }
      }
  return FALSE;
}

/* Under the total, a net amount is followed by its tax, whatever that is called. */
static gboolean
may_be_tax (const RvTillAmount *amount, const RvTillAmount *total)
{
  return amount->role == RV_FIELD_ROLE_TAX_TOTAL ||
         (amount->role == RV_FIELD_ROLE_NONE && amount > total &&
          amount[-1].role == RV_FIELD_ROLE_NET_TOTAL);
}

/* A tax, and any sum that it leads from to the total. */
static gboolean
find_in_lines (RvTillTax *self, GArray *amounts, const RvTillAmount *total, gint64 tolerance)
{
  for (guint i = 0; i < amounts->len; i++)
    for (guint j = 0; may_be_tax (rv_till_lines_at (amounts, i), total) && j < amounts->len; j++)
      {
        Pair pair = { rv_till_lines_at (amounts, j), rv_till_lines_at (amounts, i) };

        if (ABS (pair.tax->amount) > tolerance && is_plausible (pair) &&
            pair.base->role <= RV_FIELD_ROLE_TOTAL &&
            (pair.base->role != RV_FIELD_ROLE_NONE || pair.base > total) &&
            ABS (add_up (pair) - total->amount) <= tolerance)
          {
            add_pairs (self, &pair, 1);
            return TRUE;
          }
      }
  return FALSE;
}

RvTillTax
rv_till_tax_find (GArray *amounts, const RvTillAmount *total)
{
  g_autoptr (GArray) rows = read_rows (total + 1, rv_till_lines_at (amounts, 0) + amounts->len);
  RvTillTax self = { g_ptr_array_new (), g_ptr_array_new () };

  self.is_exact =
      find_in_rows (&self, rows, total->amount, 0) || find_in_lines (&self, amounts, total, 0);
  if (!self.is_exact && !find_in_rows (&self, rows, total->amount, TOLERANCE))
    find_in_lines (&self, amounts, total, TOLERANCE);
  return self;
}

void
rv_till_tax_clear (RvTillTax *self)
{
  g_clear_pointer (&self->bases, g_ptr_array_unref);
  g_clear_pointer (&self->taxes, g_ptr_array_unref);
}
