/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "pages/rv-finder.h"

#include <string.h>

#define MAX_WRAPS 100
#define N_SEQUELS 3

/* Where a text that has reached the bytes from @start up to @end of a phrase may go on. */
typedef struct
{
  int start;
  int end;                            /* 0 until it is worked out */
  const RvPhrase *phrases[N_SEQUELS]; /* each nullable */
} Sequels;

/* A phrase, folded, with the places where a word may start or end. */
typedef struct
{
  char *key;
  GArray *stops;   /* of Stop, from its start to its end */
  Sequels sequels; /* the last asked for: the rows of a long table often begin alike */
} Folded;

typedef struct
{
  int key_offset;
  int offset;
} Stop;

typedef struct
{
  const RvPhrase *phrase;
  int start;
  int end;
} Piece;

typedef struct
{
  guint phrase;
  guint stop;
} Start;

struct _RvFinder
{
  const RvLayout *layout;
  RvSpans *spans;
  RvFold fold;
  Folded *folded;      /* for each phrase */
  GArray *starts[256]; /* of Start, by the first byte of the word; each nullable */
  GHashTable *found;
  GHashTable *respelled;
};

static Folded
fold_phrase (const RvPhrase *phrase, RvFold fold)
{
  GString *key = g_string_new (NULL);
  GArray *stops = g_array_new (FALSE, FALSE, sizeof (Stop));

  for (const char *p = phrase->text;; p = g_utf8_next_char (p))
    {
      Stop stop = { (int) key->len, (int) (p - phrase->text) };

      if (rv_text_is_boundary (phrase->text, stop.offset))
        g_array_append_val (stops, stop);
      if (*p == '\0')
        return (Folded){ g_string_free (key, FALSE), stops };
      rv_text_fold_char (key, g_utf8_get_char (p), fold);
    }
}

static gboolean
starts_word (const Folded *folded, guint index)
{
  const Stop *stop = &g_array_index (folded->stops, Stop, index);

  return index + 1 < folded->stops->len && stop[1].key_offset > stop->key_offset;
}

static void
index_words (RvFinder *self, guint phrase)
{
  const Folded *folded = &self->folded[phrase];

  for (guint i = 0; i < folded->stops->len; i++)
    {
      guchar initial = folded->key[g_array_index (folded->stops, Stop, i).key_offset];
      Start start = { phrase, i };

      if (!starts_word (folded, i))
        continue;
      if (self->starts[initial] == NULL)
        self->starts[initial] = g_array_new (FALSE, FALSE, sizeof (Start));
      g_array_append_val (self->starts[initial], start);
    }
}

RvFinder *
rv_finder_new (const RvLayout *layout, RvSpans *spans, RvFold fold)
{
  RvFinder *self = g_new0 (RvFinder, 1);

  *self = (RvFinder){ layout, spans, fold, g_new (Folded, layout->phrases->len) };
  self->found =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  self->respelled =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < layout->phrases->len; i++)
    {
      self->folded[i] = fold_phrase (layout->phrases->pdata[i], fold);
      index_words (self, i);
    }
  return self;
}

void
rv_finder_free (RvFinder *self)
{
  for (guint i = 0; i < self->layout->phrases->len; i++)
    {
      g_free (self->folded[i].key);
      g_array_unref (self->folded[i].stops);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (self->starts); i++)
    g_clear_pointer (&self->starts[i], g_array_unref);
  g_free (self->folded);
  g_hash_table_unref (self->found);
  g_hash_table_unref (self->respelled);
  g_free (self);
}

/* Takes the whole words of @phrase, from its stop @index, that @key starts with. Returns how much
 * of @key that is. */
static int
take_words (RvFinder *self, const RvPhrase *phrase, guint index, const char *key, GArray *pieces)
{
  const Folded *folded = &self->folded[phrase->index];
  const Stop *first = &g_array_index (folded->stops, Stop, index);
  Piece piece = { phrase, first->offset };
  int common = 0;
  int taken = 0;

  while (key[common] != '\0' && key[common] == folded->key[first->key_offset + common])
    common++;

  for (guint i = index + 1; i < folded->stops->len; i++)
    {
      const Stop *stop = &g_array_index (folded->stops, Stop, i);

      if (stop->key_offset - first->key_offset > common)
        break;
      if (stop->key_offset - first->key_offset > taken)
        piece.end = stop->offset;
      taken = stop->key_offset - first->key_offset;
    }
  if (taken > 0)
    g_array_append_val (pieces, piece);
  return taken;
}

/* A text goes on in the next cell, or wraps to one of the next lines of its column. */
static Sequels
find_sequels (const RvLayout *layout, Piece last)
{
  gboolean is_at_end = last.end == last.phrase->length;
  RvBox column = rv_phrase_box (last.phrase, is_at_end ? 0 : last.start, last.end);
  Sequels sequels = { last.start,
                      last.end,
                      { is_at_end ? rv_layout_find_right (layout, last.phrase) : NULL } };
  const RvPhrase *next = last.phrase;

  for (int i = 1; i < N_SEQUELS && next != NULL; i++)
    {
      next = rv_layout_find_below (
          layout, next, (RvBox){ column.left, next->box.top, column.right, next->box.bottom }, 1.2);
      sequels.phrases[i] = next;
    }
  return sequels;
}

static int
take_more (RvFinder *self, const char *key, GArray *pieces)
{
  Piece last = g_array_index (pieces, Piece, pieces->len - 1);
  Sequels *sequels = &self->folded[last.phrase->index].sequels;
  int taken = 0;

  if (sequels->start != last.start || sequels->end != last.end)
    *sequels = find_sequels (self->layout, last);

  for (int i = 0; taken == 0 && i < N_SEQUELS; i++)
    if (sequels->phrases[i] != NULL && self->folded[sequels->phrases[i]->index].key[0] == *key)
      taken = take_words (self, sequels->phrases[i], 0, key, pieces);
  return taken;
}

static RvSpan *
match_from (RvFinder *self, const RvPhrase *phrase, guint index, const char *key, GArray *pieces)
{
  const Piece *piece;
  RvSpan *span;
  int taken;

  g_array_set_size (pieces, 0);
  for (taken = take_words (self, phrase, index, key, pieces);
       taken > 0 && key[taken] != '\0' && pieces->len <= MAX_WRAPS;
       taken = take_more (self, key, pieces))
    key += taken;
  if (taken == 0 || key[taken] != '\0')
    return NULL;

  piece = &g_array_index (pieces, Piece, 0);
  span = rv_spans_add_text (self->spans, phrase, piece->start, piece->end);
  for (guint i = 1; i < pieces->len; i++)
    rv_span_extend (span, piece[i].phrase, piece[i].start, piece[i].end);
  rv_text_replace (&span->match.value, span->words);
  return span;
}

/* The spans of whole words that read as @text. The finder owns the array. */
GPtrArray *
rv_finder_find (RvFinder *self, const char *text)
{
  g_autofree char *key = rv_text_fold (text, self->fold);
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  GPtrArray *spans = g_hash_table_lookup (self->found, key);
  GArray *starts = self->starts[(guchar) *key];

  if (spans != NULL)
    return spans;

  spans = g_ptr_array_new ();
  for (guint i = 0; starts != NULL && i < starts->len; i++)
    {
      Start start = g_array_index (starts, Start, i);
      RvSpan *span =
          match_from (self, self->layout->phrases->pdata[start.phrase], start.stop, key, pieces);

      if (span != NULL)
        g_ptr_array_add (spans, span);
    }
  g_hash_table_insert (self->found, g_steal_pointer (&key), spans);
  return spans;
}

static void
add_respellings (RvFinder *self, const RvPhrase *phrase, const char *text, int length,
                 GPtrArray *spans)
{
  const Folded *folded = &self->folded[phrase->index];

  for (guint i = 0; i < folded->stops->len; i++)
    for (guint j = i + 1; starts_word (folded, i) && j < folded->stops->len; j++)
      {
        const Stop *first = &g_array_index (folded->stops, Stop, i);
        const Stop *last = &g_array_index (folded->stops, Stop, j);
        int excess = last->key_offset - first->key_offset - length;
        g_autofree char *words = NULL;

        if (excess > 3)
          break;
        if (excess < -3 || !g_unichar_isalnum (g_utf8_get_char (phrase->text + first->offset)) ||
            !g_unichar_isalnum (rv_text_char_before (phrase->text, last->offset)))
          continue;

        words = g_strndup (phrase->text + first->offset, last->offset - first->offset);
        if (rv_text_is_respelling (words, text))
          g_ptr_array_add (spans,
                           rv_spans_add_text (self->spans, phrase, first->offset, last->offset));
      }
}

/* The spans that @text could be a misreading of. The finder owns the array. */
GPtrArray *
rv_finder_find_respellings (RvFinder *self, const char *text)
{
  g_autofree char *key = rv_text_fold (text, self->fold);
  GPtrArray *spans = g_hash_table_lookup (self->respelled, key);

  if (spans != NULL)
    return spans;

  spans = g_ptr_array_new ();
  for (guint i = 0; i < self->layout->phrases->len; i++)
    add_respellings (self, self->layout->phrases->pdata[i], text, (int) strlen (key), spans);
  g_hash_table_insert (self->respelled, g_steal_pointer (&key), spans);
  return spans;
}
