/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-title-anchors.h"

#include <string.h>

#include "core/rv-text.h"
#include "evidence/rv-title-words.h"
#include "evidence/rv-titles.h"

#define MAX_LINES_FROM_TITLE 8
#define MAX_LINES_IN_HEAD 3
#define MAX_ORDINAL_LENGTH 2

static gboolean
has_title_word (const char *label)
{
  RvPhrase phrase = { .text = (char *) label, .length = (int) strlen (label) };
  g_autoptr (RvCaption) caption = rv_labels_read (rv_title_words_get ()->titles, &phrase, NULL);

  return caption->labels->len > 0;
}

/* Such as "No." or "Folio", as opposed to "Invoice". */
static gboolean
is_vague (const RvAnchor *anchor)
{
  return anchor->rank <= RV_RANK_LIKELY && anchor->is_listed &&
         strchr (anchor->label, ' ') == NULL && !has_title_word (anchor->label);
}

/* Whether @phrase says only "Your order" or the like. */
static gboolean
names_another_paper (const RvPhrase *phrase)
{
  static GRegex *paper;

  return g_regex_match (rv_languages_regex (&paper, "(?i)^(?:\\p{L}+ )?{{titles.other_papers}}:?$"),
                        phrase->text, 0, NULL);
}

/* As in "Delivery note   No. 17". In a row of headings, neighbours say nothing about each other. */
static gboolean
follows_another_paper (const RvLabelledText *labelled, const RvAnchor *anchor)
{
  const RvPhrase *phrase = anchor->span->phrase;
  const RvLine *above = rv_layout_next_line (labelled->layout, phrase->line, -1);
  gboolean has_label = g_str_has_prefix (phrase->text, anchor->label);
  guint position = 0;

  g_ptr_array_find (phrase->line->phrases, phrase, &position);
  if (has_label && position > 0)
    return names_another_paper (phrase->line->phrases->pdata[position - 1]);
  if (has_label)
    return above != NULL && above->phrases->len == 1 &&
           names_another_paper (above->phrases->pdata[0]);
  return above != NULL && above->phrases->len == 2 &&
         g_str_has_prefix (((RvPhrase *) above->phrases->pdata[1])->text, anchor->label) &&
         names_another_paper (above->phrases->pdata[0]);
}

/* The number @anchor and a weakly labelled date to its right are not the document's. */
static void
disown (const RvLabelledText *labelled, GArray *anchors, RvAnchor *anchor, const RvField *date)
{
  const RvPhrase *right = rv_layout_find_right (labelled->layout, anchor->span->phrase);

  anchor->field = NULL;
  for (guint i = 0; i < anchors->len; i++)
    {
      RvAnchor *other = &g_array_index (anchors, RvAnchor, i);

      if (other->field == date && other->rank <= RV_RANK_LIKELY && other->span->phrase == right)
        other->field = NULL;
    }
}

/* Anything has a "No.", so far from the title that word alone tells nothing. Near the title, it
 * makes no difference whether the number is beside its label or under it. The title of a credit
 * note or a reminder may name the invoice that it is about, and "Interim invoice no. 3" may only
 * count. */
static void
rank_number (RvAnchor *anchor, const RvTitle *title)
{
  const RvLine *line = anchor->span->phrase->line;
  const RvLine *title_line = title->span->phrase->line;
  int distance =
      line->page == title_line->page ? ABS ((int) line->index - (int) title_line->index) : G_MAXINT;

  if (anchor->span->phrase == title->span->phrase &&
      strlen (anchor->span->words) <= MAX_ORDINAL_LENGTH)
    anchor->rank = RV_RANK_LIKELY;
  else if (anchor->span->phrase == title->span->phrase &&
           (title->kind == RV_KIND_INVOICE || title->kind == RV_KIND_SELF_BILLED))
    anchor->rank = MAX (anchor->rank, RV_RANK_CLEAR - 1);
  else if (distance > MAX_LINES_FROM_TITLE && is_vague (anchor))
    anchor->field = NULL;
  else if (distance <= MAX_LINES_IN_HEAD)
    anchor->rank = MAX (anchor->rank, RV_RANK_LIKELY);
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

static gboolean
has_anchor_in (GArray *anchors, const RvField *field, const RvPhrase *phrase)
{
  for (guint i = 0; i < anchors->len; i++)
    if (g_array_index (anchors, RvAnchor, i).field == field &&
        g_array_index (anchors, RvAnchor, i).span->phrase == phrase)
      return TRUE;
  return FALSE;
}

/* Whether a number runs straight into the label of @anchor, as a postal district does not. */
static gboolean
follows_number (const RvAnchor *anchor)
{
  static GRegex *number;
  g_autofree char *before = g_strndup (anchor->span->phrase->text, anchor->span->match.start);

  return g_regex_match (rv_text_regex (&number, "\\d{3}\\S*(?<!,)(?: \\p{Ll}+\\.?){1,2}:? $"),
                        before, 0, NULL);
}

/* The date in "Delivery note 917 of 4 March" is that of the delivery note. */
static void
drop_dates_of_others (GArray *anchors, const RvField *date, const RvField *number,
                      const RvTitle *title)
{
  for (guint i = 0; i < anchors->len; i++)
    {
      RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);
      const RvPhrase *phrase = anchor->span->phrase;

      if (anchor->field == date && anchor->rank <= RV_RANK_LIKELY && anchor->label != NULL &&
          follows_number (anchor) && (title->span == NULL || phrase != title->span->phrase) &&
          !has_anchor_in (anchors, number, phrase))
        anchor->field = NULL;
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

      if (is_vague (anchor) && follows_another_paper (labelled, anchor))
        disown (labelled, anchors, anchor, date);
      else
        rank_number (anchor, &title);
      if (date != NULL && anchor->field == number && anchor->rank >= RV_RANK_LIKELY)
        rank_dates_beside (labelled, anchors, anchor->span, date);
      if (date != NULL && anchor->span->phrase == title.span->phrase &&
          (dated.span = find_date_after (labelled, anchor->span)) != NULL)
        {
          dated.label = g_strdup (anchor->label);
          g_array_append_val (anchors, dated);
        }
    }

  if (date != NULL && number != NULL)
    drop_dates_of_others (anchors, date, number, &title);
  rank_by_title (anchors, number, &title);
  rank_by_title (anchors, date, &title);
}
