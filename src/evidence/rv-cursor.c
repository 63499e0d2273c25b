/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "evidence/rv-cursor.h"

#include <string.h>

#include "core/rv-text.h"

const RvToken *
rv_cursor_get_token (RvCursor cursor)
{
  return cursor.index < cursor.caption->tokens->len
             ? &g_array_index (cursor.caption->tokens, RvToken, cursor.index)
             : NULL;
}

RvCursor
rv_cursor_at_phrase (const RvLabelledText *labelled, const RvPhrase *phrase)
{
  return (RvCursor){ labelled->captions->pdata[phrase->index], 0 };
}

RvCursor
rv_cursor_skip_fillers (RvCursor cursor)
{
  while (rv_cursor_get_token (cursor) != NULL &&
         rv_cursor_get_token (cursor)->kind == RV_TOKEN_FILLER)
    cursor.index++;
  return cursor;
}

const RvLabel *
rv_cursor_get_label (RvCursor cursor)
{
  for (guint i = 0; i < cursor.caption->labels->len; i++)
    if (g_array_index (cursor.caption->labels, RvLabel, i).first == cursor.index)
      return &g_array_index (cursor.caption->labels, RvLabel, i);
  return NULL;
}

static const RvSpan *
span_at (const RvLabelledText *labelled, RvCursor cursor, RvSpanKind kind)
{
  const RvToken *token = rv_cursor_get_token (cursor);

  return token != NULL && token->kind == RV_TOKEN_FIGURE
             ? rv_spans_at (labelled->spans, cursor.caption->phrase, kind, token->start)
             : NULL;
}

/* Whether @cursor is at the capitals that start a number such as "RE 2026 017" or "FR 11 123 456
 * 782". */
static gboolean
is_prefix (RvCursor cursor)
{
  const RvToken *token = rv_cursor_get_token (cursor);
  const RvToken *next = rv_cursor_get_token ((RvCursor){ cursor.caption, cursor.index + 1 });
  const char *text = cursor.caption->phrase->text;

  return token != NULL && next != NULL && next->kind == RV_TOKEN_FIGURE && !next->after_break &&
         text[token->end] != ':' && token->end - token->start <= 4 &&
         (int) strspn (text + token->start, G_CSET_A_2_Z) == token->end - token->start &&
         rv_cursor_get_label (cursor) == NULL;
}

static gboolean
continues_reference (const RvLabelledText *labelled, RvCursor cursor)
{
  const RvToken *token = rv_cursor_get_token (cursor);
  const char *text = cursor.caption->phrase->text;

  if (token == NULL || token->kind != RV_TOKEN_FIGURE || token->is_money ||
      span_at (labelled, cursor, RV_SPAN_DATE) != NULL ||
      strchr ("(+-", text[token->start]) != NULL)
    return FALSE;
  return token->start - token[-1].end == 1
             ? text[token[-1].end] == ' ' || text[token[-1].end] == '.'
             : strncmp (text + token[-1].end, " / ", 3) == 0;
}

/* A number goes on over brackets and the like for as long as digits follow without a space. */
static int
find_end_of_reference (const char *text, int end)
{
  int rest = (int) strcspn (text + end, " ,;|");

  return rv_text_count_digits (text, end, end + rest) > 0 ? end + rest : end;
}

/* As in "Free shipping (orders > 300 €)". */
static gboolean
is_threshold (const RvSpan *span)
{
  const char *text = span->phrase->text;
  int before = span->match.start - (span->match.start > 0 && text[span->match.start - 1] == ' ');
  gunichar sign = rv_text_char_before (text, before);

  return sign == '<' || sign == '>' || sign == 0x2264 || sign == 0x2265;
}

/* A number such as an invoice's: groups that have digits, and perhaps a prefix. */
static const RvSpan *
read_reference (const RvLabelledText *labelled, RvCursor cursor, RvType type, gboolean weak)
{
  const char *text = cursor.caption->phrase->text;
  const RvToken *first;
  int start;
  int end;

  while (rv_cursor_get_token (cursor) != NULL && !is_prefix (cursor) &&
         (rv_cursor_get_token (cursor)->kind == RV_TOKEN_FILLER ||
          text[rv_cursor_get_token (cursor)->start] == '(' ||
          text[rv_cursor_get_token (cursor)->start] == '#'))
    cursor.index++;

  first = rv_cursor_get_token (cursor);
  cursor.index += is_prefix (cursor);
  if (first == NULL || rv_cursor_get_token (cursor)->kind != RV_TOKEN_FIGURE)
    return NULL;

  /* After a series, what looks like a date is a number: "FV 23/9/2026". */
  if ((weak || type == RV_TYPE_VAT_ID) && span_at (labelled, cursor, RV_SPAN_DATE) != NULL &&
      (first->kind != RV_TOKEN_WORD || type == RV_TYPE_VAT_ID))
    return NULL;
  if (rv_cursor_get_token (cursor)->is_money &&
      is_threshold (span_at (labelled, cursor, RV_SPAN_NUMBER)))
    return NULL;
  if (rv_cursor_get_token (cursor)->is_money &&
      (weak || type == RV_TYPE_VAT_ID ||
       span_at (labelled, cursor, RV_SPAN_NUMBER)->match.has_currency) &&
      span_at (labelled, cursor, RV_SPAN_NUMBER)->match.decimals > 0)
    return NULL;

  while (continues_reference (labelled, (RvCursor){ cursor.caption, cursor.index + 1 }))
    cursor.index++;

  start = first->start + (int) strspn (text + first->start, "+- ");
  end = find_end_of_reference (text, rv_cursor_get_token (cursor)->end);
  while (end > start && !g_unichar_isalnum (rv_text_char_before (text, end)))
    end = (int) (g_utf8_prev_char (text + end) - text);

  /* A short number that starts a phrase is a street number if words other than a label follow
   * it. */
  cursor.index++;
  cursor = rv_cursor_skip_fillers (cursor);
  if (first->start == 0 && rv_cursor_get_token (cursor) != NULL &&
      !rv_cursor_get_token (cursor)->after_break &&
      rv_cursor_get_token (cursor)->kind == RV_TOKEN_WORD && rv_cursor_get_label (cursor) == NULL &&
      end - start < 6)
    return NULL;
  if (end <= start || (type == RV_TYPE_VAT_ID && rv_text_count_digits (text, start, end) < 7))
    return NULL;
  return rv_spans_add_text (labelled->spans, cursor.caption->phrase, start, end);
}

/* A whole number is an amount only if nothing follows it: not the 30 of "30 days". */
const RvSpan *
rv_cursor_read_amount (const RvLabelledText *labelled, RvCursor cursor)
{
  const RvSpan *span = span_at (labelled, cursor, RV_SPAN_NUMBER);

  if (span == NULL || span->match.is_measure || is_threshold (span))
    return NULL;
  if (rv_span_looks_like_money (span))
    return span;

  cursor.index++;
  return rv_cursor_get_token (rv_cursor_skip_fillers (cursor)) == NULL &&
                 strspn (span->words, G_CSET_DIGITS) < 8
             ? span
             : NULL;
}

const RvSpan *
rv_cursor_read_value (const RvLabelledText *labelled, RvCursor cursor, RvType type, gboolean weak)
{
  if (rv_span_kind_of (type) == RV_SPAN_TEXT)
    return read_reference (labelled, cursor, type, weak);
  if (type == RV_TYPE_AMOUNT)
    return rv_cursor_read_amount (labelled, rv_cursor_skip_fillers (cursor));
  if (type == RV_TYPE_CURRENCY)
    return rv_cursor_get_token (cursor) != NULL
               ? rv_spans_at (labelled->spans, cursor.caption->phrase, RV_SPAN_CURRENCY,
                              rv_cursor_get_token (cursor)->start)
               : NULL;
  return span_at (labelled, rv_cursor_skip_fillers (cursor), rv_span_kind_of (type));
}
