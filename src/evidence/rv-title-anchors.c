/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-title-anchors.h"

#include <string.h>

#include "core/rv-text.h"
#include "evidence/rv-titles.h"

#define MAX_LINES_FROM_TITLE 8

static gboolean
is_bare_number_word (const char *label)
{
  g_autofree char *word = rv_text_fold (label, RV_FOLD_PUNCTUATION);

  return *word == '\0' ||
         g_strv_contains ((const char *const *) rv_languages_get_words ("titles.number_words"),
                          word);
}

/* Anything has a "No.", so far from the title that word alone tells nothing. The title of a credit
 * note or a reminder may name the invoice that it is about. */
static void
rank_number (RvAnchor *anchor, const RvTitle *title)
{
  const RvLine *line = anchor->span->phrase->line;
  const RvLine *title_line = title->span->phrase->line;

  if (anchor->span->phrase == title->span->phrase &&
      (title->kind == RV_KIND_INVOICE || title->kind == RV_KIND_SELF_BILLED))
    anchor->rank = MAX (anchor->rank, RV_RANK_CLEAR - 1);
  else if (anchor->rank <= RV_RANK_LIKELY && is_bare_number_word (anchor->label) &&
           (line->page != title_line->page ||
            ABS ((int) line->index - (int) title_line->index) > MAX_LINES_FROM_TITLE))
    anchor->field = NULL;
}

/* The date that follows @number with only a sign between them. Nullable. */
static const RvSpan *
find_date_after (RvSpans *spans, const RvSpan *number)
{
  static GRegex *joint;
  GPtrArray *dates = rv_spans_in_phrase (spans, number->phrase, RV_SPAN_DATE);

  for (guint i = 0; i < dates->len; i++)
    {
      const RvSpan *date = dates->pdata[i];
      g_autofree char *between = g_strndup (number->phrase->text + number->match.end,
                                            MAX (date->match.start - number->match.end, 0));

      if (g_regex_match (rv_text_regex (&joint, "^ ?[-/,] ?$"), between, 0, NULL))
        return date;
    }
  return NULL;
}

/* A page may have "Dated" after the number of an order as well as after its own. */
static void
rank_dates_beside (const RvLabelledText *labelled, GArray *anchors, const RvSpan *number,
                   const RvField *date)
{
  const RvPhrase *right = rv_layout_find_right (labelled->layout, number->phrase);

  for (guint i = 0; i < anchors->len; i++)
    {
      RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);

      if (anchor->field == date && anchor->span->phrase == right)
        anchor->rank = MAX (anchor->rank, RV_RANK_LIKELY);
    }
}

void
rv_title_anchors_apply (const RvLabelledText *labelled, GArray *anchors)
{
  const RvField *number = rv_class_get_number (labelled->klass);
  const RvField *date = rv_class_find_field_with_role (labelled->klass, RV_FIELD_ROLE_ISSUE_DATE);
  RvTitle title = { 0 };

  if (number != NULL && labelled->layout->lines->len > 0)
    title = rv_title_find (labelled->layout, labelled->spans, labelled->layout->lines->pdata[0]);

  for (guint i = anchors->len; title.span != NULL && i-- > 0;)
    {
      RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);
      RvAnchor dated = { .field = date, .rank = RV_RANK_LIKELY, .is_listed = TRUE };

      if (anchor->field != number)
        continue;

      rank_number (anchor, &title);
      if (date != NULL && anchor->rank > RV_RANK_LIKELY)
        rank_dates_beside (labelled, anchors, anchor->span, date);
      if (date != NULL && anchor->span->phrase == title.span->phrase &&
          (dated.span = find_date_after (labelled->spans, anchor->span)) != NULL)
        {
          dated.label = g_strdup (anchor->label);
          g_array_append_val (anchors, dated);
        }
    }
}
