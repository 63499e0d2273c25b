/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-title-anchors.h"

#include <string.h>

#include "core/rv-text.h"
#include "evidence/rv-cursor.h"
#include "evidence/rv-title-words.h"
#include "evidence/rv-titles.h"

#define MAX_LINES_FROM_TITLE 8
#define MAX_LINES_IN_HEAD 3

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

/* Anything has a "No.", so far from the title that word alone tells nothing. Near the title, it
 * makes no difference whether the number is beside its label or under it. The title of a credit
 * note or a reminder may name the invoice that it is about. */
static void
rank_number (RvAnchor *anchor, const RvTitle *title)
{
  const RvLine *line = anchor->span->phrase->line;
  const RvLine *title_line = title->span->phrase->line;
  int distance =
      line->page == title_line->page ? ABS ((int) line->index - (int) title_line->index) : G_MAXINT;

  if (anchor->span->phrase == title->span->phrase &&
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
        (phrase == NULL || g_array_index (anchors, RvAnchor, i).span->phrase == phrase))
      return TRUE;
  return FALSE;
}

/* The date in "Delivery note 17 of 4 March" is that of the delivery note. */
static void
drop_dates_of_others (GArray *anchors, const RvField *date, const RvField *number,
                      const RvTitle *title)
{
  for (guint i = 0; i < anchors->len; i++)
    {
      RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);
      const RvPhrase *phrase = anchor->span->phrase;

      if (anchor->field == date && anchor->rank <= RV_RANK_LIKELY && anchor->label != NULL &&
          g_unichar_islower (g_utf8_get_char (anchor->label)) &&
          rv_text_count_digits (phrase->text, 0, anchor->span->match.start) > 0 &&
          (title->span == NULL || phrase != title->span->phrase) &&
          !has_anchor_in (anchors, number, phrase))
        anchor->field = NULL;
    }
}

/* "Ref." may be anybody's reference. Right under the title, it is the document's own. */
static void
add_reference (const RvLabelledText *labelled, GArray *anchors, const RvField *number,
               const RvPhrase *title)
{
  static GRegex *reference;
  const RvPhrase *below = rv_layout_find_below (labelled->layout, title, title->box, 1);
  RvAnchor anchor = { .field = number, .rank = RV_RANK_LIKELY - 1, .is_listed = TRUE };
  g_autoptr (GMatchInfo) match = NULL;

  if (below == NULL ||
      !g_regex_match (
          rv_languages_regex (&reference, "(?i)^{{titles.reference_words}}(?=[.: ]+\\S+$)"),
          below->text, 0, &match))
    return;

  anchor.span = rv_cursor_read_value (
      labelled, (RvCursor){ labelled->captions->pdata[below->index], 1 }, RV_TYPE_TEXT, TRUE);
  if (anchor.span == NULL)
    return;
  anchor.label = g_match_info_fetch (match, 0);
  g_array_append_val (anchors, anchor);
}

/* A date with nothing but the title on its line. */
static void
add_date_beside (const RvLabelledText *labelled, GArray *anchors, const RvField *date,
                 const RvSpan *title)
{
  GPtrArray *phrases = title->phrase->line->phrases;
  const RvPhrase *other =
      phrases->len == 2 ? phrases->pdata[phrases->pdata[0] == title->phrase] : NULL;
  const RvSpan *span = other != NULL ? rv_spans_at (labelled->spans, other, RV_SPAN_DATE, 0) : NULL;

  for (guint i = 0; span != NULL && i < anchors->len; i++)
    if (g_array_index (anchors, RvAnchor, i).span == span)
      return;

  if (span != NULL && span->match.end + 1 >= other->length)
    g_array_append_vals (
        anchors,
        &(RvAnchor){ span, date, g_strdup (title->words), RV_RANK_LIKELY - 1, .is_listed = TRUE },
        1);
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
  if (title.span != NULL && title.form == RV_TITLE_HEADING &&
      !has_anchor_in (anchors, number, NULL))
    add_reference (labelled, anchors, number, title.span->phrase);
  if (title.span != NULL && date != NULL && !has_anchor_in (anchors, date, NULL) &&
      has_anchor_in (anchors, number, title.span->phrase))
    add_date_beside (labelled, anchors, date, title.span);
  rank_by_title (anchors, number, &title);
  rank_by_title (anchors, date, &title);
}
