/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-till-dates.h"

#include <string.h>

#include "core/rv-text.h"
#include "evidence/rv-till-lines.h"

#define TIME "(?<![0-9:.])(?:[01]?[0-9]|2[0-3])(?::|h(?=[0-9]{2}\\b))[0-5][0-9]"
#define MAX_TIME_PHRASE 20 /* in bytes, as "Time: 12:42:00 PM" */

static gboolean
has_time (const char *text)
{
  static GRegex *time;

  return g_regex_match (rv_text_regex (&time, TIME), text, 0, NULL);
}

gboolean
rv_till_date_has_time (const RvLayout *layout, const RvSpan *date)
{
  for (int step = -1; step <= 1; step++)
    {
      const RvLine *line = rv_layout_next_line (layout, date->phrase->line, step);

      for (guint i = 0; line != NULL && i < line->phrases->len; i++)
        {
          const RvPhrase *phrase = line->phrases->pdata[i];

          if (has_time (phrase->text) &&
              (step == 0 || (phrase->length <= MAX_TIME_PHRASE &&
                             rv_box_overlap_x (phrase->box, date->phrase->box) > 0)))
            return TRUE;
        }
    }
  return FALSE;
}

static GString *
read_words_before (const RvSpan *date)
{
  GPtrArray *phrases = date->phrase->line->phrases;
  GString *words = g_string_new (NULL);

  for (guint i = 0; phrases->pdata[i] != date->phrase; i++)
    g_string_append_printf (words, "%s ", ((RvPhrase *) phrases->pdata[i])->text);
  return g_string_append_len (words, date->phrase->text, date->match.start);
}

/* The words before @date on its line. A sentence may also end on the line before, though not in
 * a time stamp, which often stands under the terms of return. */
static char *
read_lead (const RvLayout *layout, const RvSpan *date)
{
  static GRegex *sentence;
  const RvLine *line = date->phrase->line;
  const RvLine *above = rv_layout_next_line (layout, line, -1);
  GString *lead = read_words_before (date);

  if (lead->len <= strlen ("on ") && above != NULL)
    {
      g_autofree char *text = rv_till_line_get_text (above);

      if (!(rv_till_date_has_time (layout, date) &&
            g_regex_match (rv_text_regex (&sentence, "\\S \\S+ \\S"), text, 0, NULL)) &&
          !has_time (text) && !g_unichar_isdigit (rv_text_char_before (text, (int) strlen (text))))
        g_string_prepend (g_string_prepend_c (lead, ' '), text);
    }
  return g_string_free (lead, FALSE);
}

/* The words that make @date a day to return goods by or the like. Nullable. */
static char *
find_other_label (const RvLayout *layout, const RvSpan *date)
{
  static GRegex *other;
  g_autofree char *lead = read_lead (layout, date);
  g_autoptr (GMatchInfo) match = NULL;

  rv_languages_regex (&other, "(?i)(?<!\\pL){{receipts.other_dates}}(?!\\pL)");
  return g_regex_match (other, lead, 0, &match) ? g_match_info_fetch (match, 0) : NULL;
}

static RvAnchor *
find_anchor (GArray *anchors, const RvSpan *date)
{
  RvAnchor *found = NULL;

  for (guint i = 0; i < anchors->len; i++)
    {
      RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);

      if (anchor->span == date && (found == NULL || found->field == NULL))
        found = anchor;
    }
  return found;
}

/* A label and a time together outrank either alone, as that of the bill does its closing. */
static void
anchor_date (const RvLabelledText *labelled, GArray *anchors, const RvField *field,
             const RvSpan *date)
{
  g_autofree char *other = find_other_label (labelled->layout, date);
  gboolean is_timed = rv_till_date_has_time (labelled->layout, date);
  RvAnchor *anchor = find_anchor (anchors, date);

  if (anchor != NULL && anchor->field != NULL && anchor->field != field)
    return;
  if (anchor == NULL && other == NULL && !is_timed)
    return;

  if (anchor == NULL)
    {
      g_array_append_vals (anchors, &(RvAnchor){ date }, 1);
      anchor = &g_array_index (anchors, RvAnchor, anchors->len - 1);
    }
  if (other != NULL && (anchor->field == NULL || anchor->rank <= RV_RANK_LIKELY))
    {
      anchor->field = NULL;
      rv_text_replace (&anchor->label, other);
    }
  else if (anchor->field != NULL)
    anchor->rank = RV_RANK_LIKELY + is_timed;
  else if (is_timed)
    {
      g_clear_pointer (&anchor->label, g_free);
      anchor->field = field;
      anchor->rank = RV_RANK_LIKELY;
    }
}

static gboolean
follows_unknown_words (const RvSpan *date)
{
  static GRegex *word, *till_word;
  g_autoptr (GString) words = read_words_before (date);

  rv_text_regex (&word, "\\pL{4}|\\p{Han}");
  rv_languages_regex (&till_word, "(?i)(?<!\\pL){{receipts.till_words}}(?!\\pL)");
  return g_regex_match (word, words->str, 0, NULL) &&
         !g_regex_match (till_word, words->str, 0, NULL);
}

/* A reprint, a departure and the last visit have a time too. So a time alone does not prevail over
 * @date if it follows unknown words, or if @date stands over it and follows none. */
static gboolean
rivals_time_stamp (GArray *anchors, const RvField *field, const RvSpan *date)
{
  for (guint i = 0; i < anchors->len; i++)
    {
      const RvAnchor *stamp = &g_array_index (anchors, RvAnchor, i);

      if (stamp->field == field && stamp->label == NULL && !stamp->is_remembered &&
          !g_str_equal (stamp->span->match.value, date->match.value) &&
          (follows_unknown_words (stamp->span) ||
           (date->phrase->line->index < stamp->span->phrase->line->index &&
            !follows_unknown_words (date))))
        return TRUE;
    }
  return FALSE;
}

static void
anchor_rival (const RvLabelledText *labelled, GArray *anchors, const RvField *field,
              const RvSpan *date)
{
  g_autofree char *other = find_other_label (labelled->layout, date);
  const RvAnchor *anchor = find_anchor (anchors, date);

  if (other == NULL && (anchor == NULL || anchor->field == NULL) &&
      rivals_time_stamp (anchors, field, date))
    g_array_append_vals (anchors, &(RvAnchor){ date, field, .rank = RV_RANK_LIKELY }, 1);
}

void
rv_till_dates_apply (const RvLabelledText *labelled, GArray *anchors)
{
  const RvField *field = rv_class_find_field_with_role (labelled->klass, RV_FIELD_ROLE_ISSUE_DATE);
  GPtrArray *dates = rv_spans_list (labelled->spans, RV_SPAN_DATE);

  for (guint i = 0; field != NULL && i < dates->len; i++)
    anchor_date (labelled, anchors, field, dates->pdata[i]);
  for (guint i = 0; field != NULL && i < dates->len; i++)
    anchor_rival (labelled, anchors, field, dates->pdata[i]);
}
