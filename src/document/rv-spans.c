/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-spans.h"

#include <string.h>

#include "core/rv-language.h"

#define N_KINDS RV_SPAN_TEXT
#define MAX_COLUMN_LINES 4

struct _RvSpans
{
  GPtrArray *owned;
  GPtrArray *none;
  GPtrArray *all[N_KINDS];
  GHashTable *by_phrase[N_KINDS];
  GHashTable *by_value[N_KINDS];
};

RvSpanKind
rv_span_kind_of (RvType type)
{
  if (rv_type_is_numeric (type))
    return RV_SPAN_NUMBER;
  if (type == RV_TYPE_DATE)
    return RV_SPAN_DATE;
  if (type == RV_TYPE_IBAN)
    return RV_SPAN_IBAN;
  return type == RV_TYPE_CURRENCY ? RV_SPAN_CURRENCY : RV_SPAN_TEXT;
}

RvPlace
rv_span_place (const RvSpan *self)
{
  return rv_phrase_place (self->phrase, self->box);
}

GArray *
rv_span_list_pieces (const RvSpan *self)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (RvPiece));
  RvPiece first = { self->phrase, self->match.start, MIN (self->match.end, self->phrase->length) };

  g_array_append_val (pieces, first);
  if (self->sequel != NULL)
    g_array_append_vals (pieces, self->sequel->data, self->sequel->len);
  return pieces;
}

/* Returns the lowest OCR confidence in the span, as rv_phrase_get_ocr() does. */
int
rv_span_get_ocr (const RvSpan *self)
{
  int least = rv_phrase_get_ocr (self->phrase, self->match.start, self->match.end);

  for (guint i = 0; self->sequel != NULL && i < self->sequel->len; i++)
    {
      const RvPiece *piece = &g_array_index (self->sequel, RvPiece, i);
      int ocr = rv_phrase_get_ocr (piece->phrase, piece->start, piece->end);

      if (least == 0 || (ocr > 0 && ocr < least))
        least = ocr;
    }
  return least;
}

RvReaders
rv_span_get_readers (const RvSpan *self)
{
  g_autoptr (GArray) pieces = rv_span_list_pieces (self);
  RvReaders common = 0;

  for (guint i = 0; i < pieces->len; i++)
    {
      const RvPiece *piece = &g_array_index (pieces, RvPiece, i);

      common =
          rv_readers_join (common, rv_phrase_get_readers (piece->phrase, piece->start, piece->end));
    }
  return common;
}

gboolean
rv_span_looks_like_money (const RvSpan *self)
{
  return !self->match.is_measure && (self->match.decimals > 0 || self->match.has_currency);
}

static void
span_free (gpointer data)
{
  RvSpan *self = data;

  g_free (self->match.value);
  g_free (self->match.other);
  g_free (self->words);
  g_clear_pointer (&self->sequel, g_array_unref);
  g_free (self);
}

static RvSpan *
span_new (RvSpans *self, const RvPhrase *phrase, int start, int end)
{
  RvSpan *span = g_new0 (RvSpan, 1);

  span->phrase = phrase;
  span->match.start = start;
  span->match.end = end;
  span->box = rv_phrase_box (phrase, start, end);
  span->words = g_strndup (phrase->text + start, end - start);
  span->overprinted = rv_phrase_is_overprinted (phrase, start, end);
  g_ptr_array_add (self->owned, span);
  return span;
}

/* A span whose value is its words. */
RvSpan *
rv_spans_add_text (RvSpans *self, const RvPhrase *phrase, int start, int end)
{
  RvSpan *span = span_new (self, phrase, start, end);

  span->match.value = rv_text_tidy (span->words);
  return span;
}

/* Extends the span into another phrase, for a value that wraps. */
void
rv_span_extend (RvSpan *self, const RvPhrase *phrase, int start, int end)
{
  g_autofree char *words = self->words;

  if (self->sequel == NULL)
    self->sequel = g_array_new (FALSE, FALSE, sizeof (RvPiece));
  g_array_append_vals (self->sequel, &(RvPiece){ phrase, start, end }, 1);
  self->words = g_strdup_printf ("%s %.*s", words, end - start, phrase->text + start);
  self->box = rv_box_union (self->box, rv_phrase_box (phrase, start, end));
  self->overprinted |= rv_phrase_is_overprinted (phrase, start, end);
}

static void
file_under (GHashTable *table, gconstpointer key, RvSpan *span)
{
  GPtrArray *spans = g_hash_table_lookup (table, key);

  if (spans == NULL)
    {
      spans = g_ptr_array_new ();
      g_hash_table_insert (table, (gpointer) key, spans);
    }
  g_ptr_array_add (spans, span);
}

static RvSpan *
add_match (RvSpans *self, RvSpanKind kind, const RvPhrase *phrase, const RvMatch *match)
{
  RvSpan *span = span_new (self, phrase, match->start, MIN (match->end, phrase->length));
  g_auto (GStrv) others = g_strsplit (match->other != NULL ? match->other : "", " ", -1);

  span->match = *match;
  span->match.end = MIN (match->end, phrase->length);
  span->match.value = g_strdup (match->value);
  span->match.other = g_strdup (match->other);

  g_ptr_array_add (self->all[kind], span);
  file_under (self->by_phrase[kind], phrase, span);
  file_under (self->by_value[kind], span->match.value, span);
  for (guint i = 0; others[i] != NULL; i++)
    file_under (self->by_value[kind],
                kind == RV_SPAN_CURRENCY ? g_intern_string (others[i]) : span->match.other, span);
  return span;
}

/* Where an IBAN goes on: in the next cell of its line, or under it. */
static const RvPhrase *
find_rest_of_iban (const RvLayout *layout, const RvPhrase *phrase, char **joined)
{
  const RvPhrase *places[] = { rv_layout_find_right (layout, phrase),
                               rv_layout_find_below (layout, phrase, phrase->box, 1) };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *text =
          places[i] != NULL ? g_strconcat (phrase->text, " ", places[i]->text, NULL) : NULL;
      g_autoptr (GArray) matches = text != NULL ? rv_scan_ibans (text) : rv_matches_new ();

      for (guint j = 0; j < matches->len; j++)
        {
          const RvMatch *match = &g_array_index (matches, RvMatch, j);

          if (match->start < phrase->length && match->end > phrase->length &&
              rv_iban_is_valid (match->value))
            {
              *joined = g_steal_pointer (&text);
              return places[i];
            }
        }
    }
  return NULL;
}

static void
add_ibans (RvSpans *self, const RvLayout *layout, const RvPhrase *phrase)
{
  static GRegex *open_end;
  g_autofree char *joined = NULL;
  const RvPhrase *rest =
      g_regex_match (rv_text_regex (&open_end, "[A-Z]{2} ?[0-9]{2}[A-Z0-9 ]{0,40}$"), phrase->text,
                     0, NULL)
          ? find_rest_of_iban (layout, phrase, &joined)
          : NULL;
  g_autoptr (GArray) matches = rv_scan_ibans (rest != NULL ? joined : phrase->text);

  for (guint i = 0; i < matches->len; i++)
    {
      const RvMatch *match = &g_array_index (matches, RvMatch, i);
      RvSpan *span =
          match->start < phrase->length ? add_match (self, RV_SPAN_IBAN, phrase, match) : NULL;

      if (span != NULL && rest != NULL && match->end > phrase->length)
        rv_span_extend (span, rest, 0, match->end - phrase->length - 1);
    }
}

/* Takes @matches. It skips those inside a date or an IBAN, whose parts are not numbers of their
 * own. */
static void
add_matches (RvSpans *self, RvSpanKind kind, const RvPhrase *phrase, GArray *matches)
{
  for (guint i = 0; i < matches->len; i++)
    {
      const RvMatch *match = &g_array_index (matches, RvMatch, i);
      int digit =
          match->start + (int) strcspn (phrase->text + match->start,
                                        kind == RV_SPAN_NUMBER ? G_CSET_DIGITS : phrase->text);

      if (rv_spans_at (self, phrase, RV_SPAN_DATE, digit) == NULL &&
          rv_spans_at (self, phrase, RV_SPAN_IBAN, digit) == NULL)
        add_match (self, kind, phrase, match);
    }
  g_array_unref (matches);
}

/* Brackets in a column make an amount negative, unless its line says that it is a part of another:
 * "of which VAT    (19.00)". */
static GArray *
scan_numbers (const RvPhrase *phrase, RvConventions conventions)
{
  static GRegex *inclusion;
  GArray *matches = rv_scan_numbers (phrase->text, conventions);
  RvMatch *match = matches->len == 1 ? &g_array_index (matches, RvMatch, 0) : NULL;
  guint index = 0;

  if (match == NULL || *match->value != '-' || *phrase->text != '(' ||
      strchr (phrase->text, '-') != NULL ||
      !g_ptr_array_find (phrase->line->phrases, phrase, &index) || index == 0 ||
      !g_regex_match (rv_languages_regex (&inclusion, "(?i)\\b{{figures.included}}\\b"),
                      ((RvPhrase *) phrase->line->phrases->pdata[index - 1])->text, 0, NULL))
    return matches;

  memmove (match->value, match->value + 1, strlen (match->value));
  if (match->other != NULL)
    memmove (match->other, match->other + 1, strlen (match->other));
  return matches;
}

/* @layout must outlive the result. */
RvSpans *
rv_spans_new (const RvLayout *layout, RvConventions conventions)
{
  RvSpans *self = g_new0 (RvSpans, 1);

  self->owned = g_ptr_array_new_with_free_func (span_free);
  self->none = g_ptr_array_new ();
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      self->all[kind] = g_ptr_array_new ();
      self->by_phrase[kind] =
          g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
      self->by_value[kind] =
          g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
    }

  for (guint i = 0; i < layout->phrases->len; i++)
    {
      const RvPhrase *phrase = layout->phrases->pdata[i];

      add_ibans (self, layout, phrase);
      add_matches (self, RV_SPAN_DATE, phrase, rv_scan_dates (phrase->text, conventions));
      add_matches (self, RV_SPAN_NUMBER, phrase, scan_numbers (phrase, conventions));
      add_matches (self, RV_SPAN_CURRENCY, phrase, rv_scan_currencies (phrase->text));
    }
  return self;
}

void
rv_spans_free (RvSpans *self)
{
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      g_ptr_array_unref (self->all[kind]);
      g_hash_table_unref (self->by_phrase[kind]);
      g_hash_table_unref (self->by_value[kind]);
    }
  g_ptr_array_unref (self->none);
  g_ptr_array_unref (self->owned);
  g_free (self);
}

GPtrArray *
rv_spans_list (RvSpans *self, RvSpanKind kind)
{
  return kind < N_KINDS ? self->all[kind] : self->none;
}

static GPtrArray *
look_up (RvSpans *self, GHashTable **tables, RvSpanKind kind, gconstpointer key)
{
  GPtrArray *spans = kind < N_KINDS ? g_hash_table_lookup (tables[kind], key) : NULL;

  return spans != NULL ? spans : self->none;
}

GPtrArray *
rv_spans_in_phrase (RvSpans *self, const RvPhrase *phrase, RvSpanKind kind)
{
  return look_up (self, self->by_phrase, kind, phrase);
}

/* Returns the spans that have @value as one of their readings. */
GPtrArray *
rv_spans_find (RvSpans *self, RvSpanKind kind, const char *value)
{
  return look_up (self, self->by_value, kind, value);
}

/* The one that covers byte @offset, or NULL. */
const RvSpan *
rv_spans_at (RvSpans *self, const RvPhrase *phrase, RvSpanKind kind, int offset)
{
  GPtrArray *spans = rv_spans_in_phrase (self, phrase, kind);

  for (guint i = 0; i < spans->len; i++)
    {
      const RvSpan *span = spans->pdata[i];

      if (span->match.start <= offset && offset < span->match.end)
        return span;
    }
  return NULL;
}

gboolean
rv_spans_column_goes_on (RvSpans *self, const RvLayout *layout, const RvSpan *span, RvSpanKind kind,
                         int step)
{
  const RvLine *line = span->phrase->line;

  for (int n = 0; n < MAX_COLUMN_LINES && (line = rv_layout_next_line (layout, line, step)) != NULL;
       n++)
    for (guint i = 0; i < line->phrases->len; i++)
      {
        GPtrArray *others = rv_spans_in_phrase (self, line->phrases->pdata[i], kind);
        const RvSpan *other = others->len > 0 ? others->pdata[0] : NULL;

        if (other != NULL && rv_box_overlap_x (other->box, span->box) > 0 &&
            rv_span_looks_like_money (other) == rv_span_looks_like_money (span))
          return TRUE;
      }
  return FALSE;
}

RvDecimal
rv_span_get_size (const RvSpan *self)
{
  RvDecimal amount = { 0 };

  rv_decimal_parse (self->match.value, &amount);
  return rv_decimal_abs (amount);
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return rv_decimal_compare (rv_span_get_size (*(RvSpan *const *) b),
                             rv_span_get_size (*(RvSpan *const *) a));
}

void
rv_spans_sort_largest_first (GPtrArray *spans)
{
  g_ptr_array_sort (spans, compare_sizes);
}
