/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-payment-terms.h"

#include <string.h>

#define MIN_DAYS 5
#define MAX_DAYS 120

static gint64
count_days (const char *from, const char *to)
{
  g_autofree char *start_text = g_strconcat (from, "T00:00:00Z", NULL);
  g_autofree char *end_text = g_strconcat (to, "T00:00:00Z", NULL);
  g_autoptr (GDateTime) start = g_date_time_new_from_iso8601 (start_text, NULL);
  g_autoptr (GDateTime) end = g_date_time_new_from_iso8601 (end_text, NULL);

  return g_date_time_difference (end, start) / G_TIME_SPAN_DAY;
}

static gboolean
line_counts (RvSpans *spans, const RvLine *line, gint64 days)
{
  g_autofree char *count = g_strdup_printf ("%d", (int) days);
  g_autofree char *text = rv_line_get_text (line);
  GPtrArray *found = rv_spans_find (spans, RV_SPAN_NUMBER, count);

  for (guint i = 0; i < found->len && strchr (text, '%') == NULL; i++)
    {
      const RvSpan *span = found->pdata[i];

      if (span->phrase->line == line && !rv_span_looks_like_money (span) &&
          span->match.end < span->phrase->length)
        return TRUE;
    }
  return FALSE;
}

const RvSpan *
rv_payment_terms_find_due (RvSpans *spans, const RvSpan *issued)
{
  GPtrArray *dates = rv_spans_list (spans, RV_SPAN_DATE);
  const RvSpan *due = NULL;

  for (guint i = 0; i < dates->len; i++)
    {
      const RvSpan *date = dates->pdata[i];
      gint64 days = count_days (issued->match.value, date->match.value);

      if (days < MIN_DAYS || days > MAX_DAYS || !line_counts (spans, date->phrase->line, days))
        continue;
      if (due != NULL && !g_str_equal (due->match.value, date->match.value))
        return NULL;
      due = date;
    }
  return due;
}
