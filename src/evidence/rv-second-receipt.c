/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-second-receipt.h"

#include "core/rv-text.h"
#include "evidence/rv-till-dates.h"
#include "evidence/rv-till-lines.h"

typedef struct
{
  const RvLayout *layout;
  GArray *amounts;
  GPtrArray *stamps; /* of RvSpan: the dates with a time of day */
} Search;

static gboolean
precedes (const RvSpan *a, const RvSpan *b)
{
  const RvLine *first = a->phrase->line;
  const RvLine *second = b->phrase->line;

  return first->page != second->page ? first->page < second->page
                                     : first->box.top < second->box.top;
}

static gboolean
has_stamp_between (const Search *search, const RvTillAmount *a, const RvTillAmount *b)
{
  for (guint i = 0; i < search->stamps->len; i++)
    if (precedes (a->span, search->stamps->pdata[i]) &&
        precedes (search->stamps->pdata[i], b->span))
      return TRUE;
  return FALSE;
}

/* The day and the minute. */
static char *
read_stamp (const RvLayout *layout, const RvSpan *date)
{
  static const int steps[] = { 0, 1, -1 };
  static GRegex *time;

  rv_text_regex (&time, "[0-9]{1,2}[:h][0-9]{2}");
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      const RvLine *line = rv_layout_next_line (layout, date->phrase->line, steps[i]);
      g_autofree char *text = line != NULL ? rv_till_line_get_text (line) : g_strdup ("");
      g_autoptr (GMatchInfo) match = NULL;

      if (g_regex_match (time, text, 0, &match))
        {
          g_autofree char *minute = g_match_info_fetch (match, 0);

          return g_strjoin (" ", date->words, minute, NULL);
        }
    }
  return g_strdup (date->words);
}

static gboolean
stamps_differ (const Search *search)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < search->stamps->len; i++)
    g_hash_table_add (seen, read_stamp (search->layout, search->stamps->pdata[i]));
  return g_hash_table_size (seen) > 1;
}

/* The index of the first total from @start on, or the number of amounts. */
static guint
find_total (GArray *amounts, guint start)
{
  for (guint i = start; i < amounts->len; i++)
    if (rv_till_lines_at (amounts, i)->role == RV_FIELD_ROLE_TOTAL &&
        !rv_till_lines_at (amounts, i)->is_in_row && rv_till_lines_at (amounts, i)->amount != 0)
      return i;
  return amounts->len;
}

/* A card slip starts with the sum under a name of its own. A receipt of one item does too, but the
 * first receipt then has the same line. */
static gboolean
repeats_sum (const Search *search, guint total, const RvTillAmount *amount)
{
  g_autofree char *text = rv_till_line_get_text (amount->span->phrase->line);
  gboolean is_sum = FALSE;

  for (const RvTillAmount *other = rv_till_lines_at (search->amounts, 0); other < amount; other++)
    if (other->amount == amount->amount)
      {
        g_autofree char *other_text = rv_till_line_get_text (other->span->phrase->line);

        if (other < rv_till_lines_at (search->amounts, total) && g_str_equal (text, other_text))
          return FALSE;
        is_sum |= other->role != RV_FIELD_ROLE_NONE;
      }
  return is_sum;
}

/* @amount is neither the first nor the last. A row of items ends in its largest amount, and a row
 * in a table of taxes has a rate or ends in the tax. */
static gboolean
is_item (const RvTillAmount *amount)
{
  return amount->role == RV_FIELD_ROLE_NONE && amount->amount > 0 &&
         (!amount->is_in_row ||
          (!amount->has_rate && amount[1].span->phrase->line != amount->span->phrase->line &&
           amount[-1].amount <= amount->amount));
}

/* The first item that follows a time stamp under the total at @total. Nullable. */
static const RvTillAmount *
find_item (const Search *search, guint total, guint next_total)
{
  for (guint i = total + 1; i < next_total; i++)
    {
      const RvTillAmount *amount = rv_till_lines_at (search->amounts, i);

      if (is_item (amount) &&
          has_stamp_between (search, rv_till_lines_at (search->amounts, total), amount))
        return repeats_sum (search, total, amount) &&
                       (amount->amount >= rv_till_lines_at (search->amounts, total)->amount ||
                        i + 1 == next_total)
                   ? NULL
                   : amount;
    }
  return NULL;
}

RvPlace
rv_second_receipt_find (RvEvidence *evidence)
{
  const RvLayout *layout = rv_evidence_get_layout (evidence);
  GPtrArray *dates = rv_spans_list (rv_evidence_get_spans (evidence), RV_SPAN_DATE);
  g_autoptr (GPtrArray) stamps = g_ptr_array_new ();
  g_autoptr (GArray) amounts = rv_evidence_read_till_amounts (evidence);
  Search search = { layout, amounts, stamps };
  guint first = find_total (amounts, 0);

  for (guint i = 0; i < dates->len; i++)
    if (rv_till_date_has_time (layout, dates->pdata[i]))
      g_ptr_array_add (stamps, dates->pdata[i]);

  for (guint total = first; find_total (amounts, total + 1) < amounts->len;
       total = find_total (amounts, total + 1))
    {
      guint next = find_total (amounts, total + 1);
      const RvTillAmount *item = find_item (&search, total, next);

      if (item != NULL &&
          (rv_till_lines_at (amounts, next)->amount != rv_till_lines_at (amounts, first)->amount ||
           stamps_differ (&search)))
        return rv_span_place (item->span);
    }
  return (RvPlace){ 0 };
}
