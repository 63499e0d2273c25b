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

/* The first date of @phrase from the byte @from on, if what stands before it matches @joint. */
static const RvSpan *
find_joined_date (RvSpans *spans, const RvPhrase *phrase, int from, GRegex *joint)
{
  GPtrArray *dates = rv_spans_in_phrase (spans, phrase, RV_SPAN_DATE);
  const RvSpan *date = dates->len > 0 ? dates->pdata[0] : NULL;
  g_autofree char *between = date != NULL && date->match.start >= from
                                 ? g_strndup (phrase->text + from, date->match.start - from)
                                 : NULL;

  return between != NULL && g_regex_match (joint, between, 0, NULL) ? date : NULL;
}

/* The date that follows @number after a sign, or starts the next line after a short word such as
 * "of". Nullable. */
static const RvSpan *
find_date_after (const RvLabelledText *labelled, const RvSpan *number)
{
  static GRegex *sign;
  static GRegex *word;
  const RvPhrase *below =
      rv_layout_find_below (labelled->layout, number->phrase, number->phrase->box, 1);
  const RvSpan *date = find_joined_date (labelled->spans, number->phrase, number->match.end,
                                         rv_text_regex (&sign, "^ ?[-/,] ?$"));
  const RvCaption *caption = below != NULL ? labelled->captions->pdata[below->index] : NULL;

  if (date != NULL || caption == NULL || caption->labels->len > 0)
    return date;
  return find_joined_date (labelled->spans, below, 0,
                           rv_text_regex (&word, "^(\\p{Ll} )?\\p{Ll}{1,4} $"));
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

/* A delivery note or a time sheet in the same file has a number and a date of its own. */
static void
drop_annexes (GArray *anchors, const RvField *field, int page)
{
  gboolean is_on_page = FALSE;

  for (guint i = 0; i < anchors->len; i++)
    is_on_page |= g_array_index (anchors, RvAnchor, i).field == field &&
                  g_array_index (anchors, RvAnchor, i).span->phrase->line->page == page;

  for (guint i = 0; i < anchors->len; i++)
    {
      RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);

      if (anchor->field != field || anchor->span->phrase->line->page == page)
        continue;
      if (is_on_page || anchor->rank <= RV_RANK_LIKELY)
        anchor->loss = RV_ANCHOR_LOSS_OTHER_DOCUMENT;
      else
        anchor->rank = RV_RANK_LIKELY;
    }
}

/* On a credit note, "Invoice date" is as likely that of the invoice which it credits, however clear
 * the label. So no label outranks another there, except the title itself. */
static void
level_ranks (GArray *anchors, const RvField *field, const RvTitle *title)
{
  int best = 0;

  for (guint i = 0; i < anchors->len; i++)
    if (g_array_index (anchors, RvAnchor, i).field == field)
      best = MAX (best, g_array_index (anchors, RvAnchor, i).rank);

  for (guint i = 0; i < anchors->len; i++)
    {
      RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);

      if (anchor->field == field && anchor->label != NULL && anchor->rank >= RV_RANK_LIKELY)
        anchor->rank = best + (anchor->span->phrase == title->span->phrase &&
                               g_str_has_prefix (title->span->phrase->text, anchor->label));
    }
}

static void
rank_by_title (GArray *anchors, const RvField *field, const RvTitle *title)
{
  if (field == NULL || title->span == NULL)
    return;

  drop_annexes (anchors, field, title->span->phrase->line->page);
  if (title->kind == RV_KIND_CREDIT_NOTE || title->kind == RV_KIND_CORRECTION)
    level_ranks (anchors, field, title);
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
      RvAnchor dated = { .field = date, .rank = RV_RANK_LIKELY - 1, .is_listed = TRUE };

      if (anchor->field != number)
        continue;

      rank_number (anchor, &title);
      if (date != NULL && anchor->rank > RV_RANK_LIKELY)
        rank_dates_beside (labelled, anchors, anchor->span, date);
      if (date != NULL && anchor->span->phrase == title.span->phrase &&
          (dated.span = find_date_after (labelled, anchor->span)) != NULL)
        {
          dated.label = g_strdup (anchor->label);
          g_array_append_val (anchors, dated);
        }
    }
  rank_by_title (anchors, number, &title);
  rank_by_title (anchors, date, &title);
}
