/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-words.h"

#include "core/rv-text.h"

/* Poppler joins table cells without a separator, so words are rebuilt from the boxes of their
 * characters, which touch within a word. Distances are in heights of the type. */
#define MAX_GAP 0.15
#define MIN_COVER 0.55
#define NOT_JOINED (-1)

/* Turns a box so that text which runs at @turns reads left to right; -@turns undoes that. */
RvBox
rv_box_turn (RvBox self, int turns)
{
  for (int i = 0; i < (turns + 4) % 4; i++)
    self = (RvBox){ self.top, -self.right, self.bottom, -self.left };
  return self;
}

RvBox
rv_box_transform (RvBox self, const cairo_matrix_t *matrix)
{
  RvBox around = { 0 };

  for (int corner = 0; corner < 4; corner++)
    {
      double x = corner & 1 ? self.right : self.left;
      double y = corner & 2 ? self.bottom : self.top;

      cairo_matrix_transform_point (matrix, &x, &y);
      around = corner > 0 ? rv_box_union (around, (RvBox){ x, y, x, y }) : (RvBox){ x, y, x, y };
    }
  return around;
}

static gboolean
follows (RvBox a, RvBox b, int turns)
{
  double height;

  a = rv_box_turn (a, turns);
  b = rv_box_turn (b, turns);
  height = MAX (rv_box_height (a), rv_box_height (b));

  /* The last test is for turned text. A letter is hardly wider than its line is high, which keeps a
   * column of upright digits from passing for one turned word. */
  return rv_box_overlap_y (a, b) > 0.7 * height && ABS (b.left - a.right) <= MAX_GAP * height &&
         b.left + b.right >= a.left + a.right &&
         (turns == 0 || rv_box_width (a) + rv_box_width (b) < 2 * height);
}

static gboolean
is_blank (const RvGlyph *glyph)
{
  return rv_text_plain_char (glyph->c) <= ' ';
}

static int
find_turns (const RvGlyph *a, const RvGlyph *b)
{
  for (int turns = 0; turns < 4; turns++)
    if (follows (a->box, b->box, turns))
      return turns;
  return NOT_JOINED;
}

static RvWord
take_word (GArray *glyphs, guint first)
{
  const RvGlyph *start = &g_array_index (glyphs, RvGlyph, first);
  RvWord word = {
    first, 1, NOT_JOINED, start->box, start->visible, first > 0 && start[-1].c == ' '
  };

  for (; first + word.n_glyphs < glyphs->len; word.n_glyphs++)
    {
      const RvGlyph *next = start + word.n_glyphs;

      if (is_blank (next) || next->visible != word.visible)
        break;
      if (word.turns == NOT_JOINED)
        word.turns = find_turns (next - 1, next);
      if (!g_unichar_ismark (next->c) &&
          (word.turns == NOT_JOINED || !follows (next[-1].box, next->box, word.turns)))
        break;
      word.box = rv_box_union (word.box, next->box);
    }
  return word;
}

static int
compare_words (gconstpointer a, gconstpointer b)
{
  const RvWord *left = a;
  const RvWord *right = b;
  double order = left->turns != right->turns
                     ? left->turns - right->turns
                     : left->box.top + left->box.bottom - right->box.top - right->box.bottom;

  return (order > 0) - (order < 0);
}

static gboolean
share_place (const RvWord *a, const RvWord *b)
{
  double lower = MIN (rv_box_height (a->box), rv_box_height (b->box));

  /* Words of very different sizes do not collide, since a watermark is far larger than the print
   * that it crosses. */
  return a->visible && b->visible &&
         MAX (rv_box_height (a->box), rv_box_height (b->box)) < 3 * lower &&
         rv_box_overlap_x (a->box, b->box) >
             MIN (0.35 * lower, 0.6 * MIN (rv_box_width (a->box), rv_box_width (b->box)));
}

static gboolean
are_duplicates (GArray *glyphs, const RvWord *a, const RvWord *b)
{
  for (guint i = 0; a->n_glyphs == b->n_glyphs && i < a->n_glyphs; i++)
    if (g_array_index (glyphs, RvGlyph, a->first + i).c !=
        g_array_index (glyphs, RvGlyph, b->first + i).c)
      return FALSE;
  return a->n_glyphs == b->n_glyphs;
}

static gboolean
says_something (GArray *glyphs, const RvWord *word)
{
  for (guint i = 0; i < word->n_glyphs; i++)
    {
      gunichar c = rv_text_plain_char (g_array_index (glyphs, RvGlyph, word->first + i).c);

      if (g_unichar_isalnum (c) || (c == '-' && word->n_glyphs == 1))
        return TRUE;
    }
  return FALSE;
}

/* OCR reads only what is visible, however its boxes overlap. */
static gboolean
is_recognized (GArray *glyphs, const RvWord *word)
{
  return (g_array_index (glyphs, RvGlyph, word->first).readers & RV_READER_NEURAL) != 0;
}

typedef struct
{
  guint a;
  guint b;
} Collision;

/* Drops the second copy of a word printed twice to look bold, and lists the different words that
 * collide. The blanks and dots of a form may lie under anything. */
static GArray *
find_collisions (GArray *words, GArray *glyphs)
{
  GArray *collisions = g_array_new (FALSE, FALSE, sizeof (Collision));

  for (guint i = 0; i < words->len; i++)
    for (guint j = i + 1; j < words->len; j++)
      {
        RvWord *a = &g_array_index (words, RvWord, i);
        RvWord *b = &g_array_index (words, RvWord, j);
        double drop = (b->box.top + b->box.bottom - a->box.top - a->box.bottom) / 2;

        if (a->turns != b->turns || drop > 0.45 * rv_box_height (a->box))
          break;
        if (a->n_glyphs == 0 || b->n_glyphs == 0 || !share_place (a, b) ||
            drop > 0.45 * rv_box_height (b->box))
          continue;

        if (are_duplicates (glyphs, a, b))
          b->n_glyphs = 0;
        else if (says_something (glyphs, a) && says_something (glyphs, b) &&
                 !(is_recognized (glyphs, a) && is_recognized (glyphs, b)))
          g_array_append_vals (collisions, &(Collision){ i, j }, 1);
      }
  return collisions;
}

/* Marks words that lie on each other. Hidden text passes the ink test only where it lies on other
 * print, so it is almost wholly covered. A cell that merely runs into its neighbour is covered
 * less, and is not marked. */
static void
mark_overprints (GArray *words, GArray *glyphs)
{
  g_autoptr (GArray) collisions = find_collisions (words, glyphs);
  g_autofree double *covered = g_new0 (double, words->len + 1);
  RvWord *all = (RvWord *) (gpointer) words->data;

  for (guint i = 0; i < collisions->len; i++)
    {
      Collision pair = g_array_index (collisions, Collision, i);
      double overlap = rv_box_overlap_x (all[pair.a].box, all[pair.b].box);

      covered[pair.a] += overlap / rv_box_width (all[pair.a].box);
      covered[pair.b] += overlap / rv_box_width (all[pair.b].box);
    }

  for (guint i = 0; i < collisions->len; i++)
    {
      Collision pair = g_array_index (collisions, Collision, i);

      if (MAX (covered[pair.a], covered[pair.b]) > MIN_COVER)
        all[pair.a].overprinted = all[pair.b].overprinted = TRUE;
    }

  for (guint i = words->len; i-- > 0;)
    if (g_array_index (words, RvWord, i).n_glyphs == 0)
      g_array_remove_index (words, i);
}

/* An array of RvWord, by direction and then from top to bottom. */
GArray *
rv_words_build (GArray *glyphs)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (RvWord));
  guint votes[4] = { 0 };
  int usual = 0;

  for (guint i = 0; i < glyphs->len;)
    {
      RvWord word;

      if (is_blank (&g_array_index (glyphs, RvGlyph, i)))
        {
          i++;
          continue;
        }

      word = take_word (glyphs, i);
      g_array_append_val (words, word);
      i += word.n_glyphs;
      if (word.turns != NOT_JOINED && (votes[word.turns] += word.n_glyphs) > votes[usual])
        usual = word.turns;
    }

  for (guint i = 0; i < words->len; i++)
    {
      RvWord *word = &g_array_index (words, RvWord, i);

      if (word->turns == NOT_JOINED)
        word->turns = usual;
      word->box = rv_box_turn (word->box, word->turns);
    }

  g_array_sort (words, compare_words);
  mark_overprints (words, glyphs);
  return words;
}

int
rv_words_find_usual_turns (GArray *words)
{
  guint votes[4] = { 0 };
  int usual = 0;

  for (guint i = 0; i < words->len; i++)
    {
      const RvWord *word = &g_array_index (words, RvWord, i);

      if (word->visible && (votes[word->turns] += word->n_glyphs) > votes[usual])
        usual = word->turns;
    }
  return usual;
}
