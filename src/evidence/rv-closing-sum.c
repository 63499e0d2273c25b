/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-closing-sum.h"

#include "core/rv-decimal.h"

#define MAX_AMOUNTS 8

typedef struct
{
  const RvSpan *before;
  const RvSpan *after;
  gboolean deducts;
} Sum;

static gboolean
add_up (const RvSpan *a, const RvSpan *b, const RvSpan *sum)
{
  RvDecimal result;

  return rv_decimal_add (rv_span_get_size (a), rv_span_get_size (b), &result) &&
         rv_decimal_compare (result, rv_span_get_size (sum)) == 0;
}

static gboolean
stands_over (const RvSpan *upper, const RvSpan *lower)
{
  return upper->phrase->line->page == lower->phrase->line->page &&
         upper->phrase->line != lower->phrase->line &&
         rv_box_overlap_x (upper->box, lower->box) > 0;
}

/* The last amounts, from the end backwards. */
static GPtrArray *
list_last_amounts (RvSpans *spans)
{
  GPtrArray *numbers = rv_spans_list (spans, RV_SPAN_NUMBER);
  GPtrArray *amounts = g_ptr_array_new ();

  for (guint i = numbers->len; i-- > 0 && amounts->len < MAX_AMOUNTS;)
    {
      RvSpan *span = numbers->pdata[i];

      if (span->match.decimals > 1 && rv_span_looks_like_money (span) && !span->overprinted &&
          rv_span_get_size (span).units != 0)
        g_ptr_array_add (amounts, span);
    }
  return amounts;
}

static Sum
find_sum (RvSpans *spans)
{
  g_autoptr (GPtrArray) amounts = list_last_amounts (spans);
  Sum sum = { 0 };

  for (guint i = 0; i < amounts->len && sum.after == NULL; i++)
    for (guint j = i + 1; j < amounts->len && sum.after == NULL; j++)
      for (guint k = j + 1; k < amounts->len && sum.after == NULL; k++)
        {
          const RvSpan *after = amounts->pdata[i];
          const RvSpan *change = amounts->pdata[j];
          const RvSpan *before = amounts->pdata[k];
          gboolean deducts = add_up (after, change, before);

          if (stands_over (before, change) && stands_over (change, after) &&
              (deducts || add_up (before, change, after)))
            sum = (Sum){ before, after, deducts };
        }
  return sum;
}

static const char *
name_term (const Sum *sum, gboolean is_after)
{
  if (sum->deducts)
    return is_after ? "after_deduction" : "before_deduction";
  return is_after ? "after_addition" : "before_addition";
}

const char *
rv_closing_sum_name_term (RvSpans *spans, const RvSpan *span)
{
  Sum sum = find_sum (spans);

  for (int is_after = FALSE; sum.after != NULL && is_after <= TRUE; is_after++)
    if (g_str_equal ((is_after ? sum.after : sum.before)->match.value, span->match.value))
      return name_term (&sum, is_after);
  return NULL;
}

const RvSpan *
rv_closing_sum_find_term (RvSpans *spans, const char *term)
{
  Sum sum = find_sum (spans);

  for (int is_after = FALSE; sum.after != NULL && is_after <= TRUE; is_after++)
    if (g_str_equal (name_term (&sum, is_after), term))
      return is_after ? sum.after : sum.before;
  return NULL;
}
