/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-remainder.h"

#include <string.h>

#include "core/rv-decimal.h"

#define MAX_AMOUNTS 24

/* A change of less than this part of the total is a discount for early payment, or a late fee. */
#define SMALLEST_PART 19

static gboolean
is_net_or_tax (GArray *anchors, const RvSpan *span)
{
  for (guint i = 0; i < anchors->len; i++)
    {
      const RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);

      if (anchor->field != NULL && g_str_equal (anchor->span->match.value, span->match.value) &&
          (anchor->field->role == RV_FIELD_ROLE_NET_TOTAL ||
           anchor->field->role == RV_FIELD_ROLE_TAX_TOTAL))
        return TRUE;
    }
  return FALSE;
}

/* A line with a rate, or with many cells, belongs to a table of taxes or terms. */
static gboolean
is_in_table (const RvSpan *span)
{
  g_autofree char *text = rv_line_get_text (span->phrase->line);

  return strchr (text, '%') != NULL || span->phrase->line->phrases->len > 3;
}

static gboolean
leads_to (const RvSpan *total, const RvSpan *change, const RvSpan *result)
{
  gboolean stands_alone = result->match.start == 0 && result->match.end == result->phrase->length;
  RvDecimal difference;
  RvDecimal multiple;

  return rv_decimal_add (rv_span_get_size (total), rv_decimal_negate (rv_span_get_size (result)),
                         &difference) &&
         rv_decimal_compare (rv_decimal_abs (difference), rv_span_get_size (change)) == 0 &&
         rv_decimal_multiply (rv_span_get_size (change), (RvDecimal){ SMALLEST_PART }, &multiple) &&
         (difference.units > 0 ? rv_decimal_compare (multiple, rv_span_get_size (total)) > 0
                               : stands_alone && rv_decimal_compare (rv_span_get_size (change),
                                                                     (RvDecimal){ 1 }) >= 0);
}

const RvSpan *
rv_remainder_find (RvSpans *spans, GArray *anchors, const RvSpan *total)
{
  GPtrArray *numbers = rv_spans_list (spans, RV_SPAN_NUMBER);
  g_autoptr (GPtrArray) amounts = g_ptr_array_new ();

  for (guint i = 0; i < numbers->len && amounts->len < MAX_AMOUNTS; i++)
    {
      const RvSpan *span = numbers->pdata[i];

      if (span->phrase->line->index > total->phrase->line->index &&
          rv_span_looks_like_money (span) && rv_span_get_size (span).units != 0 &&
          !is_in_table (span) && !is_net_or_tax (anchors, span))
        g_ptr_array_add (amounts, (gpointer) span);
    }

  for (guint i = 0; i < amounts->len; i++)
    for (guint j = i + 1; j < amounts->len; j++)
      if (leads_to (total, amounts->pdata[i], amounts->pdata[j]))
        return amounts->pdata[j];
  return NULL;
}
