/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-labelled-values.h"

#include <string.h>

#include "evidence/rv-cursor.h"
#include "evidence/rv-periods.h"
#include "evidence/rv-sidebar.h"
#include "evidence/rv-value-below.h"

#define MAX_STRAY_WORDS 4
#define MAX_LEADING_WORDS 2
#define MAX_COLUMN_LINES 4
#define MIN_GUESSED_LENGTH 3

static const RvSpan *
find_value_beside (const RvLabelledText *labelled, RvCursor cursor, RvType type, gboolean weak)
{
  const RvSpan *span = rv_cursor_read_value (labelled, cursor, type, weak);

  /* A colon may stand in a column of its own. */
  while (span == NULL && rv_cursor_get_token (rv_cursor_skip_fillers (cursor)) == NULL)
    {
      const RvPhrase *right = rv_layout_find_right (labelled->layout, cursor.caption->phrase);

      if (right == NULL)
        break;
      cursor = rv_cursor_at_phrase (labelled, right);
      span = rv_cursor_read_value (labelled, cursor, type, weak);
    }
  return span;
}

static gboolean
names_amount (const RvLabel *label)
{
  for (guint i = 0; i < label->meanings->len; i++)
    {
      const RvField *field = g_array_index (label->meanings, RvMeaning, i).field;

      if (field == NULL || field->type == RV_TYPE_AMOUNT)
        return TRUE;
    }
  return FALSE;
}

static gboolean
share_field (const RvLabel *a, const RvLabel *b)
{
  return g_array_index (a->meanings, RvMeaning, 0).field ==
         g_array_index (b->meanings, RvMeaning, 0).field;
}

static gboolean
is_bracketed (RvCursor cursor)
{
  const char *text = cursor.caption->phrase->text;

  return rv_cursor_get_token (cursor)->start > 0 &&
         text[rv_cursor_get_token (cursor)->start - 1] == '(' &&
         text[rv_cursor_get_token (cursor)->end] == ')';
}

/* Returns the last amount before the next label, since bases and rates come first, as in "VAT 7% of
 * 100.00   7.00". Counts the other words on the way in @stray_words. */
static const RvSpan *
find_amount_beside (const RvLabelledText *labelled, const RvCaption *caption, const RvLabel *label,
                    int *stray_words)
{
  RvCursor cursor = { caption, label->last + 1 };
  const RvSpan *found = NULL;

  while (*stray_words <= MAX_STRAY_WORDS)
    {
      const RvToken *token = rv_cursor_get_token (cursor);
      const RvLabel *other = rv_cursor_get_label (cursor);
      const RvSpan *span = rv_cursor_read_amount (labelled, cursor);

      if (token == NULL)
        {
          const RvPhrase *right = rv_layout_find_right (labelled->layout, cursor.caption->phrase);

          if (right == NULL)
            break;
          cursor = rv_cursor_at_phrase (labelled, right);
          continue;
        }

      if (other != NULL && (found != NULL || cursor.caption != caption))
        break;
      if (other != NULL && (token->after_break || share_field (label, other)))
        cursor.index = other->last; /* "Total / Gesamt" */
      else if (other != NULL && other->length > label->length && names_amount (other))
        return NULL;
      else if (span != NULL && (found == NULL || rv_span_looks_like_money (span) ||
                                !rv_span_looks_like_money (found)))
        found = span;
      else if (token->kind == RV_TOKEN_WORD && found != NULL)
        break;
      else if (token->kind == RV_TOKEN_WORD && token->end - token->start > 1 &&
               !is_bracketed (cursor))
        *stray_words += 1;
      cursor.index++;
    }
  return found != NULL && (*stray_words == 0 || rv_span_looks_like_money (found)) ? found : NULL;
}

/* Whether @span is a base or a rate, and the line ends in the amount that its label is about, as in
 * "Discount on 220.00 at 2%   4.40". */
static gboolean
is_followed_by_result (const RvLabelledText *labelled, const RvSpan *span)
{
  GPtrArray *phrases = span->phrase->line->phrases;
  const RvPhrase *last = phrases->pdata[phrases->len - 1];
  const RvSpan *result = rv_spans_at (labelled->spans, last, RV_SPAN_NUMBER, 0);
  g_autofree char *line = rv_line_get_text (span->phrase->line);

  return result != NULL && result != span && rv_span_looks_like_money (result) &&
         strchr (line, '%') != NULL;
}

static gboolean
follows_longer_label (const RvCaption *caption, const RvLabel *label)
{
  const RvLabel *previous =
      label != &g_array_index (caption->labels, RvLabel, 0) ? label - 1 : NULL;

  for (guint i = previous != NULL ? previous->last + 1 : 0; i <= label->first; i++)
    if (g_array_index (caption->tokens, RvToken, i).is_money ||
        g_array_index (caption->tokens, RvToken, i).after_break)
      return FALSE;
  return previous != NULL && previous->length >= label->length && names_amount (previous);
}

/* A date in the same clause as a percentage is the date of a discount or of interest. "by 24 March
 * with 2% off" is one clause, but "by 24 March, less 2%" is two. */
static gboolean
shares_clause_with_rate (const RvSpan *span)
{
  static GRegex *clause_end;
  g_auto (GStrv) clauses =
      g_regex_split (rv_text_regex (&clause_end, "([,;|] |(?<=\\p{Ll}{3}|[0-9]{4}|-[0-9]{2})\\. )"),
                     span->phrase->text, 0);
  int end = 0;

  for (guint i = 0; clauses[i] != NULL; i++)
    if ((end += (int) strlen (clauses[i])) > span->match.start)
      return strchr (clauses[i], '%') != NULL;
  return FALSE;
}

/* Payment terms name amounts and dates that apply only under a condition: "if paid late, the amount
 * due is 126.00". */
static gboolean
is_conditional (const RvCaption *caption, const RvSpan *span, RvType type, gboolean is_plain)
{
  if (span->phrase != caption->phrase)
    return FALSE;
  return type == RV_TYPE_AMOUNT ? !is_plain
                                : type == RV_TYPE_DATE && shares_clause_with_rate (span);
}

static gboolean
follows_words (const RvCaption *caption, const RvLabel *label)
{
  int n_words = 0;

  for (guint i = label->first;
       i-- > 0 && g_array_index (caption->tokens, RvToken, i).kind != RV_TOKEN_FIGURE;)
    n_words += g_array_index (caption->tokens, RvToken, i).kind == RV_TOKEN_WORD;
  return n_words > MAX_LEADING_WORDS;
}

static void
add_anchor (GArray *anchors, RvAnchor anchor, const RvCaption *caption, const RvLabel *label)
{
  if (anchor.span == NULL)
    return;
  anchor.label = rv_caption_get_label_text (caption, label);
  g_array_append_val (anchors, anchor);
}

/* The date that a label is about, if @span is the first that follows it. Nullable. */
static const RvSpan *
choose_date (const RvLabelledText *labelled, const RvSpan *span, const RvMeaning *meaning)
{
  const RvSpan *end = rv_period_find_end (labelled->layout, labelled->spans, span);

  if (meaning->period == RV_PERIOD_END)
    return end;
  return meaning->field == NULL || (end != NULL) == (meaning->period == RV_PERIOD_START) ? span
                                                                                         : NULL;
}

/* Skips the "from" of "Period from 1 to 9 May". */
static RvCursor
skip_period_start (const RvLabelledText *labelled, RvCursor cursor)
{
  const RvToken *token = rv_cursor_get_token (cursor);
  g_autofree char *word =
      token != NULL
          ? g_utf8_strdown (cursor.caption->phrase->text + token->start, token->end - token->start)
          : NULL;

  cursor.index += word != NULL && g_strv_contains ((const char *const *) rv_wording_get_words (
                                                       labelled->wording, "dates.range_starts"),
                                                   word);
  return cursor;
}

/* Skips what stands between a label and its date in "Date of issue/supply" and "Issued: Kraków, 4
 * March". */
static RvCursor
skip_to_date (RvCursor cursor)
{
  const char *text = cursor.caption->phrase->text;
  const RvToken *token = rv_cursor_get_token (cursor);
  RvCursor end = cursor;

  if (rv_cursor_get_label (cursor) != NULL &&
      memchr (text + token[-1].end, '/', token->start - token[-1].end) != NULL)
    return (RvCursor){ cursor.caption, rv_cursor_get_label (cursor)->last + 1 };

  while (rv_cursor_get_token (end) != NULL && rv_cursor_get_token (end)->kind == RV_TOKEN_WORD &&
         end.index < cursor.index + 3 &&
         g_unichar_isupper (g_utf8_get_char (text + rv_cursor_get_token (end)->start)) &&
         rv_cursor_get_label (end) == NULL)
    if (text[rv_cursor_get_token (end)->end] == ',' && text[token[-1].end] == ':')
      return (RvCursor){ cursor.caption, end.index + 1 };
    else
      end.index++;
  return cursor;
}

static void
follow_label (const RvLabelledText *labelled, const RvCaption *caption, const RvLabel *label,
              const RvMeaning *meaning, RvType type, GArray *anchors)
{
  int start = g_array_index (caption->tokens, RvToken, label->first).start;
  int end = g_array_index (caption->tokens, RvToken, label->last).end;
  RvCursor after = { caption, label->last + 1 };
  RvAnchor anchor = { .field = meaning->field,
                      .period = meaning->period,
                      .is_listed = meaning->listed };
  gboolean leads = rv_caption_leads_with (caption, label);
  gboolean below = FALSE;
  int stray_words = 0;

  /* Bilingual captions: "Date / Datum". */
  if (rv_cursor_get_label (after) != NULL && share_field (label, rv_cursor_get_label (after)) &&
      type != RV_TYPE_AMOUNT)
    after.index = rv_cursor_get_label (after)->last + 1;

  if (meaning->period != RV_PERIOD_NONE)
    after = skip_period_start (labelled, after);
  else if (type == RV_TYPE_DATE && meaning->field != NULL)
    after = skip_to_date (after);

  if (type != RV_TYPE_AMOUNT)
    anchor.span = find_value_beside (labelled, after, type, meaning->weak);
  else if (follows_longer_label (caption, label))
    return;
  else
    anchor.span = find_amount_beside (labelled, caption, label, &stray_words);

  if (anchor.span == NULL && !rv_caption_has_figure (caption, after.index) &&
      (rv_cursor_get_token (rv_cursor_skip_fillers (after)) == NULL ||
       rv_cursor_get_label (after) != NULL))
    {
      RvBox box = caption->labels->len == 1 ? caption->phrase->box
                                            : rv_phrase_box (caption->phrase, start, end);

      anchor.span = rv_value_below_find (labelled, caption, box, type, meaning->weak);
      below = TRUE;
      stray_words = 0;
    }

  /* A label that the settings do not vouch for may just as well head a column of a table. */
  if (anchor.span != NULL && below && meaning->field != NULL && !meaning->listed &&
      rv_span_kind_of (type) != RV_SPAN_TEXT &&
      rv_spans_column_goes_on (labelled->spans, labelled->layout, anchor.span,
                               rv_span_kind_of (type), 1))
    return;

  /* A word from a field's title is too vague a label for a figure that could count anything. */
  if (anchor.span != NULL && type == RV_TYPE_TEXT && meaning->weak && !meaning->listed &&
      strlen (anchor.span->words) < MIN_GUESSED_LENGTH)
    return;
  if (anchor.span != NULL && type == RV_TYPE_DATE)
    anchor.span = choose_date (labelled, anchor.span, meaning);
  if (anchor.span == NULL ||
      ((meaning->weak || meaning->remembered) && (!leads || stray_words > 0)) ||
      (meaning->field != NULL &&
       is_conditional (caption, anchor.span, type,
                       stray_words == 0 && !follows_words (caption, label))))
    return;

  anchor.rank =
      (!meaning->weak && leads && stray_words == 0 ? RV_RANK_CLEAR : RV_RANK_LIKELY) - below;
  if (meaning->field != NULL && !below && anchor.rank > RV_RANK_LIKELY &&
      (meaning->field->role == RV_FIELD_ROLE_ALLOWANCES ||
       meaning->field->role == RV_FIELD_ROLE_CHARGES) &&
      is_followed_by_result (labelled, anchor.span))
    anchor.rank = RV_RANK_LIKELY - 1;

  /* A document has no order number of its own, so a sentence that names one means the field's. */
  if (meaning->field != NULL && meaning->field->role == RV_FIELD_ROLE_ORDER_NUMBER &&
      !meaning->weak && !leads)
    anchor.rank++;

  /* Two weak labels for the same field support each other, as in "Invoice for works no. 12". */
  if (meaning->weak && label != (RvLabel *) (gpointer) caption->labels->data &&
      share_field (label - 1, label) && type == RV_TYPE_TEXT)
    anchor.rank++;

  add_anchor (anchors, anchor, caption, label);
}

static gboolean
is_followed_by_colon (const RvCaption *caption, const RvLabel *label)
{
  const char *rest =
      caption->phrase->text + g_array_index (caption->tokens, RvToken, label->last).end;

  return rest[strspn (rest, ". ")] == ':';
}

/* Any word of a sentence might be a label, so before free text only a label with a colon counts, or
 * one that is all of its phrase. */
static gboolean
introduces_text (const RvCaption *caption, const RvLabel *label)
{
  return label != NULL && (is_followed_by_colon (caption, label) ||
                           (label->first == 0 && label->last + 1 == caption->tokens->len));
}

/* The words from @cursor up to the next label, or to the end of their phrase. */
static const RvSpan *
read_text (const RvLabelledText *labelled, RvCursor cursor)
{
  const RvToken *first = rv_cursor_get_token (cursor);
  const RvPhrase *phrase = cursor.caption->phrase;

  while (rv_cursor_get_token (cursor) != NULL &&
         !introduces_text (cursor.caption, rv_cursor_get_label (cursor)))
    cursor.index++;

  /* What ends in a colon is another label. */
  if (rv_cursor_get_token (cursor) == first ||
      (rv_cursor_get_token (cursor) == NULL && phrase->text[phrase->length - 1] == ':'))
    return NULL;
  return rv_spans_add_text (
      labelled->spans, phrase, first->start,
      rv_cursor_get_token (cursor) != NULL ? rv_cursor_get_token (cursor)[-1].end : phrase->length);
}

/* Whether a figure starts where @phrase does, a few lines above or below it. */
static gboolean
shares_column_with_figure (const RvLayout *layout, const RvPhrase *phrase)
{
  for (int step = -MAX_COLUMN_LINES; step <= MAX_COLUMN_LINES; step++)
    {
      const RvLine *line = rv_layout_next_line (layout, phrase->line, step);

      for (guint i = 0; line != NULL && i < line->phrases->len; i++)
        {
          const RvPhrase *other = line->phrases->pdata[i];

          if (ABS (other->box.left - phrase->box.left) < rv_box_height (phrase->box) &&
              2 * rv_text_count_digits (other->text, 0, other->length) > other->length)
            return TRUE;
        }
    }
  return FALSE;
}

/* Whether @phrase may be one of several headings in a row, with their values under them. In a list
 * of labels with their values beside them, a row has a figure sooner, and the labels' column has
 * none. */
static gboolean
may_head_column (const RvLayout *layout, const RvPhrase *phrase)
{
  int n_headings = 0;

  for (const RvPhrase *next = phrase; next != NULL;
       next = rv_layout_find_right (layout, next), n_headings++)
    if (strpbrk (next->text, G_CSET_DIGITS ":") != NULL)
      return FALSE;
  return n_headings >= 3 || shares_column_with_figure (layout, phrase);
}

/* Finds the value of a text field that is not an identifier, and so need not contain a digit. */
static void
follow_label_to_text (const RvLabelledText *labelled, const RvCaption *caption,
                      const RvLabel *label, const RvMeaning *meaning, GArray *anchors)
{
  const RvPhrase *phrase = caption->phrase;
  const RvPhrase *right = rv_layout_find_right (labelled->layout, phrase);
  const RvPhrase *below = rv_layout_find_below (labelled->layout, phrase, phrase->box, 2);
  RvCursor after = { caption, label->last + 1 };
  gboolean leads = rv_caption_leads_with (caption, label);
  RvAnchor anchor = { .field = meaning->field,
                      .is_listed = meaning->listed,
                      .rank = leads && !meaning->weak ? RV_RANK_CLEAR : RV_RANK_LIKELY };

  if (!introduces_text (caption, label) || ((meaning->weak || meaning->remembered) && !leads))
    return;

  anchor.span = read_text (labelled, after);
  if (anchor.span == NULL && rv_cursor_get_token (after) == NULL && right != NULL)
    anchor.span = read_text (labelled, rv_cursor_at_phrase (labelled, right));
  if (rv_cursor_get_token (after) == NULL && below != NULL &&
      (anchor.span == NULL || may_head_column (labelled->layout, phrase)))
    {
      RvAnchor under = anchor;

      under.span = read_text (labelled, rv_cursor_at_phrase (labelled, below));
      under.rank -= anchor.span == NULL;
      add_anchor (anchors, under, caption, label);
    }
  add_anchor (anchors, anchor, caption, label);
}

static gboolean
is_free_text (const RvField *field)
{
  return (field->type == RV_TYPE_TEXT || field->type == RV_TYPE_CHOICE) &&
         !rv_field_is_identifier (field);
}

/* A code such as a colour's need not have a digit, unless its field is called a number. */
static void
follow_label_to_field (const RvLabelledText *labelled, const RvCaption *caption,
                       const RvLabel *label, const RvMeaning *meaning, GArray *anchors)
{
  const RvField *field = meaning->field;
  guint n_before = anchors->len;

  if (!is_free_text (field))
    follow_label (labelled, caption, label, meaning, field->type, anchors);
  if (is_free_text (field) ||
      (anchors->len == n_before && field->role == RV_FIELD_ROLE_IDENTIFIER &&
       !rv_field_is_titled_as_number (field)))
    follow_label_to_text (labelled, caption, label, meaning, anchors);
}

static gboolean
means_something_else (const RvLabel *label)
{
  for (guint i = 0; i < label->meanings->len; i++)
    {
      const RvMeaning *meaning = &g_array_index (label->meanings, RvMeaning, i);

      if (meaning->field == NULL && !meaning->subtotal)
        return TRUE;
    }
  return FALSE;
}

static void
follow_meanings (const RvLabelledText *labelled, const RvCaption *caption, const RvLabel *label,
                 GArray *anchors)
{
  static const RvType types[] = { RV_TYPE_TEXT, RV_TYPE_AMOUNT, RV_TYPE_DATE, RV_TYPE_IBAN };
  gboolean followed = FALSE;

  for (guint i = 0; i < label->meanings->len; i++)
    {
      const RvMeaning *meaning = &g_array_index (label->meanings, RvMeaning, i);

      if (meaning->field == NULL || meaning->overturned ||
          (means_something_else (label) && !meaning->remembered))
        continue;
      follow_label_to_field (labelled, caption, label, meaning, anchors);
      followed = TRUE;
    }

  for (gsize i = 0; !followed && i < G_N_ELEMENTS (types); i++)
    follow_label (labelled, caption, label, &(RvMeaning){ 0 }, types[i], anchors);
}

static void
anchor_clear (gpointer data)
{
  g_free (((RvAnchor *) data)->label);
}

/* A label beside the table counts if it stands alone there, and has a value there that is no
 * amount. */
static void
follow_in_sidebar (const RvLabelledText *labelled, const RvCaption *caption, GArray *anchors)
{
  const RvLabel *label =
      caption->labels->len == 1 ? &g_array_index (caption->labels, RvLabel, 0) : NULL;
  guint n_before = anchors->len;

  if (label == NULL || label->first > 0 || label->last + 1 < caption->tokens->len ||
      labelled->rows == NULL || !rv_sidebar_has (labelled->rows, caption->phrase))
    return;

  follow_meanings (labelled, caption, label, anchors);
  for (guint i = anchors->len; i-- > n_before;)
    {
      const RvAnchor *anchor = &g_array_index (anchors, RvAnchor, i);

      if (anchor->field == NULL || anchor->field->type == RV_TYPE_AMOUNT ||
          !rv_sidebar_has (labelled->rows, anchor->span->phrase))
        g_array_remove_index (anchors, i);
    }
}

GArray *
rv_labelled_values_find (const RvLabelledText *labelled, const gboolean *taken_lines)
{
  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (RvAnchor));

  g_array_set_clear_func (anchors, anchor_clear);

  for (guint i = 0; i < labelled->captions->len; i++)
    {
      const RvCaption *caption = labelled->captions->pdata[i];

      if (taken_lines[caption->phrase->line->index])
        follow_in_sidebar (labelled, caption, anchors);
      for (guint j = 0; !taken_lines[caption->phrase->line->index] && j < caption->labels->len; j++)
        follow_meanings (labelled, caption, &g_array_index (caption->labels, RvLabel, j), anchors);
    }
  return anchors;
}
