/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-payment-terms.h"

#include <string.h>

#define MAX_DISCOUNT 5 /* percent */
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

gboolean
rv_payment_terms_are_usual (const char *issued, const RvSpan *date)
{
  gint64 days = count_days (issued, date->match.value);

  if (date->match.other != NULL && (days < 0 || days > MAX_DAYS))
    days = count_days (issued, date->match.other);
  return days >= 0 && days <= MAX_DAYS;
}

/* 0 unless @span is a whole number with words after it. */
static gint64
read_days (const RvSpan *span)
{
  return !span->match.is_measure && !rv_span_looks_like_money (span) &&
                 span->match.end + 2 < span->phrase->length
             ? g_ascii_strtoll (span->match.value, NULL, 10)
             : 0;
}

/* Adds the spans of @line, which is nullable. */
static void
add_spans (GPtrArray *found, RvSpans *spans, const RvLine *line, RvSpanKind kind)
{
  for (guint i = 0; line != NULL && i < line->phrases->len; i++)
    g_ptr_array_extend (found, rv_spans_in_phrase (spans, line->phrases->pdata[i], kind), NULL,
                        NULL);
}

gboolean
rv_payment_terms_count_to (RvSpans *spans, const char *issued, const RvSpan *date)
{
  g_autoptr (GPtrArray) numbers = g_ptr_array_new ();
  gint64 days = count_days (issued, date->match.value);

  add_spans (numbers, spans, date->phrase->line, RV_SPAN_NUMBER);
  for (guint i = 0; days > 0 && i < numbers->len; i++)
    if (read_days (numbers->pdata[i]) == days)
      return TRUE;
  return FALSE;
}

/* The spans of the date's line and of the next. */
static GPtrArray *
list_near (const RvLayout *layout, RvSpans *spans, const RvSpan *date, RvSpanKind kind)
{
  GPtrArray *found = g_ptr_array_new ();

  add_spans (found, spans, date->phrase->line, kind);
  add_spans (found, spans, rv_layout_next_line (layout, date->phrase->line, 1), kind);
  return found;
}

gboolean
rv_payment_terms_allow_longer (const RvLayout *layout, RvSpans *spans, const char *issued,
                               const RvSpan *date)
{
  g_autoptr (GPtrArray) numbers = list_near (layout, spans, date, RV_SPAN_NUMBER);
  g_autoptr (GPtrArray) dates = list_near (layout, spans, date, RV_SPAN_DATE);
  gint64 days = count_days (issued, date->match.value);

  for (guint i = 0; i < numbers->len; i++)
    {
      gint64 term = read_days (numbers->pdata[i]);

      if (term > days + 1 && term <= MAX_DAYS && term % 5 == 0)
        return TRUE;
    }
  for (guint i = 0; i < dates->len; i++)
    if (strcmp (((RvSpan *) dates->pdata[i])->match.value, date->match.value) > 0)
      return TRUE;
  return FALSE;
}

gboolean
rv_payment_terms_grant_discount (const RvLayout *layout, RvSpans *spans, const char *issued,
                                 const RvSpan *date)
{
  g_autoptr (GPtrArray) numbers = list_near (layout, spans, date, RV_SPAN_NUMBER);

  for (guint i = 0; i < numbers->len; i++)
    {
      const RvSpan *span = numbers->pdata[i];
      gint64 rate =
          strchr (span->words, '%') != NULL ? g_ascii_strtoll (span->match.value, NULL, 10) : 0;

      if (rate != 0 && ABS (rate) <= MAX_DISCOUNT)
        return rv_payment_terms_allow_longer (layout, spans, issued, date);
    }
  return FALSE;
}
