/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-finder.h"

#include "document/rv-pdf.h"
#include "document/rv-slips.h"

#include <string.h>

#define MAX_WRAPS 100
#define N_SEQUELS 3
#define MAX_SLIPPED_PIECES 12
/* In bytes. A text as long as this is still itself with a letter lost. */
#define LONG_TEXT 25

/* A fork with fewer paths than this is not worth splitting. */
#define MIN_FORK_PATHS 16
#define MAX_FORK_DEPTH 8

/* A phrase's text after rv_text_fold(), with its stops: the places where a word may start or
 * end. */
typedef struct
{
  char *key;
  GArray *stops; /* of Stop, from its start to its end */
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

/* A run of words that a search can follow. It starts at a word, and has got as far as @stop in the
 * phrase of @piece. */
typedef struct
{
  guint start_phrase;
  guint start_stop;
  Piece piece;
  guint stop;
} Path;

/* A node of a trie, with all the paths that begin with the same words. The rows of a long table
 * often begin alike, and comparing each with each would take quadratic time. So the paths are split
 * by their next word when a search first gets here. */
typedef struct
{
  GArray *paths;     /* of Path */
  GHashTable *forks; /* by the next word; NULL until it is split */
  int longest_word;
} Fork;

struct _RvFinder
{
  const RvLayout *layout;
  RvSpans *spans;
  RvFold fold;
  Folded *folded; /* for each phrase */
  Fork *root;     /* has an empty path at the start of each word */
  GHashTable *found;
  GHashTable *respelled;
  GHashTable *slipped;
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

static Fork *
fork_new (void)
{
  Fork *self = g_new0 (Fork, 1);

  self->paths = g_array_new (FALSE, FALSE, sizeof (Path));
  return self;
}

static void
fork_free (gpointer data)
{
  Fork *self = data;

  g_array_unref (self->paths);
  g_clear_pointer (&self->forks, g_hash_table_unref);
  g_free (self);
}

static void
index_words (RvFinder *self, guint phrase)
{
  const Folded *folded = &self->folded[phrase];

  for (guint i = 0; i < folded->stops->len; i++)
    {
      int offset = g_array_index (folded->stops, Stop, i).offset;
      Path path = { phrase, i, { self->layout->phrases->pdata[phrase], offset, offset }, i };

      if (starts_word (folded, i))
        g_array_append_val (self->root->paths, path);
    }
}

RvFinder *
rv_finder_new (const RvLayout *layout, RvSpans *spans, RvFold fold)
{
  RvFinder *self = g_new0 (RvFinder, 1);

  *self = (RvFinder){ layout, spans, fold, g_new (Folded, layout->phrases->len), fork_new () };
  self->found =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  self->respelled =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  self->slipped =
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
  fork_free (self->root);
  g_free (self->folded);
  g_hash_table_unref (self->found);
  g_hash_table_unref (self->respelled);
  g_hash_table_unref (self->slipped);
  g_free (self);
}

/* Matches the start of @key against whole words of @phrase, from its stop @index on. Returns how
 * many bytes of @key matched. */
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

/* Finds the phrases in which a text may continue after @last: the next cell, or one of the next
 * lines of its column. Each of @sequels may become NULL. */
static void
find_sequels (const RvLayout *layout, Piece last, const RvPhrase *sequels[N_SEQUELS])
{
  gboolean is_at_end = last.end == last.phrase->length;
  RvBox column = rv_phrase_box (last.phrase, is_at_end ? 0 : last.start, last.end);
  const RvPhrase *next = last.phrase;

  sequels[0] = is_at_end ? rv_layout_find_right (layout, last.phrase) : NULL;
  for (int i = 1; i < N_SEQUELS; i++)
    {
      if (next != NULL)
        next = rv_layout_find_below (
            layout, next, (RvBox){ column.left, next->box.top, column.right, next->box.bottom },
            1.2);
      sequels[i] = next;
    }
}

static int
take_more (RvFinder *self, const char *key, GArray *pieces)
{
  const RvPhrase *sequels[N_SEQUELS];
  int taken = 0;

  find_sequels (self->layout, g_array_index (pieces, Piece, pieces->len - 1), sequels);
  for (int i = 0; taken == 0 && i < N_SEQUELS; i++)
    if (sequels[i] != NULL)
      taken = take_words (self, sequels[i], 0, key, pieces);
  return taken;
}

/* Extends @path by the next word of its phrase, if there is one, and adds it to the child of @fork
 * for that word. */
static void
read_on (RvFinder *self, Fork *fork, Path path)
{
  const Folded *folded = &self->folded[path.piece.phrase->index];
  const Stop *stops = &g_array_index (folded->stops, Stop, 0);
  int from = stops[path.stop].key_offset;
  g_autofree char *word = NULL;
  Fork *next;

  while (path.stop < folded->stops->len && stops[path.stop].key_offset == from)
    path.stop++;
  if (path.stop == folded->stops->len)
    return;

  path.piece.end = stops[path.stop].offset;
  word = g_strndup (folded->key + from, stops[path.stop].key_offset - from);
  fork->longest_word = MAX (fork->longest_word, stops[path.stop].key_offset - from);
  next = g_hash_table_lookup (fork->forks, word);
  if (next == NULL)
    {
      next = fork_new ();
      g_hash_table_insert (fork->forks, g_steal_pointer (&word), next);
    }
  g_array_append_val (next->paths, path);
}

static void
split (RvFinder *self, Fork *fork)
{
  fork->forks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, fork_free);
  for (guint i = 0; i < fork->paths->len; i++)
    {
      Path path = g_array_index (fork->paths, Path, i);
      const RvPhrase *sequels[N_SEQUELS] = { NULL };

      read_on (self, fork, path);
      if (fork != self->root)
        find_sequels (self->layout, path.piece, sequels);
      for (int j = 0; j < N_SEQUELS; j++)
        if (sequels[j] != NULL)
          read_on (self, fork, (Path){ path.start_phrase, path.start_stop, { sequels[j] } });
    }
}

/* Adds to @paths every path that may match @key, and some that will not. On a page that repeats one
 * word, paths multiply at each level, so the descent stops at a fork with more paths than the
 * root. */
static void
collect_paths (RvFinder *self, Fork *fork, const char *key, int depth, GArray *paths)
{
  if (*key == '\0' || depth == MAX_FORK_DEPTH || fork->paths->len < MIN_FORK_PATHS ||
      fork->paths->len > self->root->paths->len)
    {
      g_array_append_vals (paths, fork->paths->data, fork->paths->len);
      return;
    }

  if (fork->forks == NULL)
    split (self, fork);
  for (int length = 1; length <= fork->longest_word && key[length - 1] != '\0'; length++)
    {
      g_autofree char *word = g_strndup (key, length);
      Fork *next = g_hash_table_lookup (fork->forks, word);

      if (next != NULL)
        collect_paths (self, next, key + length, depth + 1, paths);
    }
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  const Path *left = a;
  const Path *right = b;

  return left->start_phrase != right->start_phrase
             ? (int) left->start_phrase - (int) right->start_phrase
             : (int) left->start_stop - (int) right->start_stop;
}

static RvSpan *
add_pieces (RvFinder *self, GArray *pieces)
{
  const Piece *piece = &g_array_index (pieces, Piece, 0);
  RvSpan *span = rv_spans_add_text (self->spans, piece->phrase, piece->start, piece->end);

  for (guint i = 1; i < pieces->len; i++)
    rv_span_extend (span, piece[i].phrase, piece[i].start, piece[i].end);
  rv_text_replace (&span->match.value, span->words);
  return span;
}

static RvSpan *
match_from (RvFinder *self, const RvPhrase *phrase, guint index, const char *key, GArray *pieces)
{
  int taken;

  g_array_set_size (pieces, 0);
  for (taken = take_words (self, phrase, index, key, pieces);
       taken > 0 && key[taken] != '\0' && pieces->len <= MAX_WRAPS;
       taken = take_more (self, key, pieces))
    key += taken;
  return taken > 0 && key[taken] == '\0' ? add_pieces (self, pieces) : NULL;
}

/* The spans of whole words that read as @text. The finder owns the array. */
GPtrArray *
rv_finder_find (RvFinder *self, const char *text)
{
  g_autofree char *key = rv_text_fold (text, self->fold);
  g_autoptr (GArray) pieces = NULL;
  GPtrArray *spans = g_hash_table_lookup (self->found, key);
  g_autoptr (GArray) paths = NULL;

  if (spans != NULL)
    return spans;

  spans = g_ptr_array_new ();
  pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  paths = g_array_new (FALSE, FALSE, sizeof (Path));
  if (*key != '\0')
    collect_paths (self, self->root, key, 0, paths);
  g_array_sort (paths, compare_starts);
  for (guint i = 0; i < paths->len; i++)
    {
      const Path *path = &g_array_index (paths, Path, i);
      RvSpan *span = i > 0 && compare_starts (path - 1, path) == 0
                         ? NULL
                         : match_from (self, self->layout->phrases->pdata[path->start_phrase],
                                       path->start_stop, key, pieces);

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

/* The words from one start on that are most like a text. */
typedef struct
{
  RvSlips *slips;
  GArray *pieces; /* so far */
  GArray *best;
  int cost;
} Likeness;

static void
follow_slips (RvFinder *self, Likeness *likeness, const RvPhrase *phrase, guint index, int length)
{
  const Folded *folded = &self->folded[phrase->index];
  const Stop *stops = &g_array_index (folded->stops, Stop, 0);
  const RvPhrase *sequels[N_SEQUELS];
  Piece piece = { phrase, stops[index].offset, phrase->length };

  for (; index + 1 < folded->stops->len; index++)
    {
      int cost;

      for (int i = stops[index].key_offset; i < stops[index + 1].key_offset; i++)
        if (!rv_slips_read (likeness->slips, length++, folded->key[i]))
          return;
      cost = rv_slips_get_cost (likeness->slips, length);
      if (cost < 0 || cost >= likeness->cost)
        continue;
      likeness->cost = cost;
      g_array_set_size (likeness->best, 0);
      g_array_append_vals (likeness->best, likeness->pieces->data, likeness->pieces->len);
      g_array_append_vals (likeness->best, &(Piece){ phrase, piece.start, stops[index + 1].offset },
                           1);
    }

  g_array_append_val (likeness->pieces, piece);
  find_sequels (self->layout, piece, sequels);
  for (int i = 0; i < N_SEQUELS && likeness->pieces->len < MAX_SLIPPED_PIECES; i++)
    if (sequels[i] != NULL && (*folded->key != '\0' || i == 0))
      follow_slips (self, likeness, sequels[i], 0, length);
  g_array_set_size (likeness->pieces, likeness->pieces->len - 1);
}

static void
add_slipped (RvFinder *self, const char *text, gboolean is_lenient, GPtrArray *spans)
{
  g_autoptr (RvSlips) slips = rv_slips_new (text, is_lenient);
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  g_autoptr (GArray) best = g_array_new (FALSE, FALSE, sizeof (Piece));

  for (guint i = 0; slips != NULL && i < self->root->paths->len; i++)
    {
      const Path *path = &g_array_index (self->root->paths, Path, i);
      Likeness likeness = { slips, pieces, best, G_MAXINT };
      RvSpan *span;
      int confidence;

      follow_slips (self, &likeness, path->piece.phrase, path->start_stop, 0);
      if (likeness.cost == G_MAXINT)
        continue;
      span = add_pieces (self, best);
      confidence = rv_span_get_ocr (span);
      if (confidence > 0 && (!is_lenient || confidence < RV_OCR_SURE || strlen (text) >= LONG_TEXT))
        g_ptr_array_add (spans, span);
    }
}

/* The spans of a scan that read as @text but for slips of OCR. Where OCR is sure of a short text,
 * only a letter that looks like the right one is a slip. The finder, which must fold punctuation,
 * owns the array. */
GPtrArray *
rv_finder_find_slipped (RvFinder *self, const char *text)
{
  GPtrArray *spans = g_hash_table_lookup (self->slipped, text);

  if (spans != NULL)
    return spans;

  spans = g_ptr_array_new ();
  add_slipped (self, text, FALSE, spans);
  if (spans->len == 0)
    add_slipped (self, text, TRUE, spans);
  g_hash_table_insert (self->slipped, g_strdup (text), spans);
  return spans;
}
