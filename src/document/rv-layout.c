/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-layout.h"

#include "core/rv-text.h"
#include "document/rv-direction.h"

/* Gaps between words, as multiples of the height of the type. */
#define TOUCHING 0.12
#define PHRASE_GAP 0.8

/* In widths of a character. */
#define SCANNED_SPACE 1.6

typedef struct
{
  int offset;
  guint8 traits;
  guint8 ocr;
  guint8 readers;
  RvBox box;
} Mark;

/* A character of a phrase that is being built. A space has no mark. */
typedef struct
{
  gunichar c;
  Mark mark;
} Character;

static void
phrase_free (gpointer data)
{
  RvPhrase *self = data;

  g_free (self->text);
  g_array_unref (self->marks);
  g_free (self);
}

static void
line_free (gpointer data)
{
  RvLine *self = data;

  g_ptr_array_unref (self->phrases);
  g_free (self);
}

RvLayout *
rv_layout_new (void)
{
  RvLayout *self = g_new0 (RvLayout, 1);

  self->lines = g_ptr_array_new_with_free_func (line_free);
  self->phrases = g_ptr_array_new_with_free_func (phrase_free);
  self->warps = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
rv_layout_free (RvLayout *self)
{
  g_ptr_array_unref (self->warps);
  g_ptr_array_unref (self->lines);
  g_ptr_array_unref (self->phrases);
  g_free (self);
}

static const RvGlyph *
glyph_of (GArray *glyphs, const RvWord *word, guint index)
{
  return &g_array_index (glyphs, RvGlyph, word->first + index);
}

/* The widest that one space is taken to be between two words of a scan. Tills and typewriters make
 * it as wide as a letter, and OCR's boxes are not exact. */
static double
get_scanned_space (GArray *glyphs, const RvWord *left, const RvWord *right)
{
  double width =
      (rv_box_width (left->box) + rv_box_width (right->box)) / (left->n_glyphs + right->n_glyphs);

  if (glyph_of (glyphs, left, 0)->ocr == 0 || g_unichar_iswide (glyph_of (glyphs, left, 0)->c))
    return 0;
  return SCANNED_SPACE * width;
}

/* Returns the text that goes between two words of a phrase, or NULL if they belong to different
 * phrases. */
static const char *
find_separator (GArray *glyphs, const RvWord *left, const RvWord *right)
{
  const RvGlyph *before = glyph_of (glyphs, left, left->n_glyphs - 1);
  const RvGlyph *after = glyph_of (glyphs, right, 0);
  double height = MIN (rv_box_height (left->box), rv_box_height (right->box));
  double gap = right->box.left - left->box.right;

  /* Spreadsheets set "-€" at the left of a cell and its figure at the right. */
  if (left->n_glyphs == 2 && rv_text_plain_char (before[-1].c) == '-' &&
      g_unichar_type (before->c) == G_UNICODE_CURRENCY_SYMBOL && g_unichar_isdigit (after->c))
    return " ";

  if (gap > MAX (PHRASE_GAP * height, get_scanned_space (glyphs, left, right)) ||
      gap < -0.35 * height ||
      MAX (rv_box_height (left->box), rv_box_height (right->box)) > 3 * height)
    return NULL;
  if (gap < TOUCHING * height && !right->spaced)
    return "";

  /* A space that is wider than a digit separates two numbers, and not the thousands of one. */
  if (g_unichar_isdigit (before->c) && g_unichar_isdigit (after->c) &&
      gap > 1.1 * rv_box_width (rv_box_turn (after->box, right->turns)))
    return "  ";
  return " ";
}

static RvTraits
get_traits (const RvWord *word, const RvGlyph *glyph)
{
  gboolean is_foreign_digit = glyph->c > 0x7f && g_unichar_isdigit (glyph->c) &&
                              g_unichar_get_script (glyph->c) != G_UNICODE_SCRIPT_COMMON;

  return (word->overprinted ? RV_TRAIT_OVERPRINTED : 0) | (glyph->struck ? RV_TRAIT_STRUCK : 0) |
         (glyph->raised ? RV_TRAIT_RAISED : 0) | (is_foreign_digit ? RV_TRAIT_FOREIGN_DIGIT : 0);
}

static void
append_word (GArray *characters, const char *joint, GArray *glyphs, const RvWord *word)
{
  for (const char *p = joint; *p != '\0'; p++)
    g_array_append_vals (characters, &(Character){ ' ' }, 1);

  for (guint i = 0; i < word->n_glyphs; i++)
    {
      const RvGlyph *glyph = glyph_of (glyphs, word, i);
      Character character = { rv_text_plain_char (glyph->c),
                              { 0, get_traits (word, glyph), glyph->ocr, glyph->readers,
                                rv_box_turn (glyph->box, word->turns) } };

      g_array_append_val (characters, character);
    }
}

/* A ligature, or the form that an Arabic letter has at some place in a word. */
static gboolean
is_presentation_form (gunichar c)
{
  return (c >= 0xfb00 && c <= 0xfdfb) || (c >= 0xfe80 && c <= 0xfefc);
}

static void
write_text (RvPhrase *phrase, GArray *characters)
{
  GString *text = g_string_sized_new (characters->len);

  rv_direction_order_as_read (characters);
  for (guint i = 0; i < characters->len; i++)
    {
      Character *character = &g_array_index (characters, Character, i);

      character->mark.offset = (int) text->len;
      if (character->c != ' ')
        g_array_append_val (phrase->marks, character->mark);
      if (is_presentation_form (character->c))
        rv_text_fold_char (text, character->c, RV_FOLD_SPACE);
      else
        g_string_append_unichar (text, character->c);
    }
  phrase->length = (int) text->len;
  phrase->text = g_string_free (text, FALSE);
}

/* Returns the index of the first word that it did not take. */
static guint
add_phrase (RvLayout *self, RvLine *line, GArray *glyphs, GPtrArray *words, guint first)
{
  RvPhrase *phrase = g_new0 (RvPhrase, 1);
  g_autoptr (GArray) characters = g_array_new (FALSE, FALSE, sizeof (Character));
  guint i;

  phrase->line = line;
  phrase->index = self->phrases->len;
  phrase->box = ((RvWord *) words->pdata[first])->box;
  phrase->marks = g_array_new (FALSE, FALSE, sizeof (Mark));

  for (i = first; i < words->len; i++)
    {
      const char *joint =
          i > first ? find_separator (glyphs, words->pdata[i - 1], words->pdata[i]) : "";

      if (joint == NULL)
        break;
      append_word (characters, joint, glyphs, words->pdata[i]);
      phrase->box = rv_box_union (phrase->box, ((RvWord *) words->pdata[i])->box);
    }

  write_text (phrase, characters);
  line->box = first > 0 ? rv_box_union (line->box, phrase->box) : phrase->box;
  g_ptr_array_add (line->phrases, phrase);
  g_ptr_array_add (self->phrases, phrase);
  return i;
}

static int
compare_lefts (gconstpointer a, gconstpointer b)
{
  double order = (*(RvWord *const *) a)->box.left - (*(RvWord *const *) b)->box.left;

  return (order > 0) - (order < 0);
}

/* Empties @words. */
static void
add_line (RvLayout *self, const RvLine *page, GArray *glyphs, GPtrArray *words)
{
  RvLine *line = g_memdup2 (page, sizeof *page);

  line->index = self->lines->len;
  line->turns = ((RvWord *) words->pdata[0])->turns;
  line->phrases = g_ptr_array_new ();
  g_ptr_array_add (self->lines, line);

  g_ptr_array_sort (words, compare_lefts);
  for (guint i = 0; i < words->len;)
    i = add_phrase (self, line, glyphs, words, i);
  g_ptr_array_set_size (words, 0);
}

static gboolean
is_level (const RvWord *upper, const RvWord *lower, double tolerance)
{
  double drop = (lower->box.top + lower->box.bottom - upper->box.top - upper->box.bottom) / 2;

  return upper->turns == lower->turns &&
         drop <= tolerance * MIN (rv_box_height (upper->box), rv_box_height (lower->box));
}

/* Adds the visible words, or else the hidden ones. @page gives the page's number and size. */
void
rv_layout_add_page (RvLayout *self, const RvLine *page, GArray *glyphs, GArray *words,
                    gboolean visible)
{
  g_autoptr (GPtrArray) level = g_ptr_array_new ();
  RvWarp *warp = g_memdup2 (page->warp, sizeof *warp);
  RvLine frame = *page;

  frame.warp = warp;
  g_ptr_array_add (self->warps, warp);
  for (guint i = 0; i < words->len; i++)
    {
      RvWord *word = &g_array_index (words, RvWord, i);

      if (word->visible != visible)
        continue;
      if (level->len > 0 && !(is_level (level->pdata[level->len - 1], word, 0.3) &&
                              is_level (level->pdata[0], word, 0.55)))
        add_line (self, &frame, glyphs, level);
      g_ptr_array_add (level, word);
    }
  if (level->len > 0)
    add_line (self, &frame, glyphs, level);
}

gboolean
rv_layout_starts_page (const RvLayout *self, const RvLine *line)
{
  return line->index == 0 || ((RvLine *) self->lines->pdata[line->index - 1])->page != line->page;
}

/* The line @step further down, or up, among those of its page that run the same way. */
const RvLine *
rv_layout_next_line (const RvLayout *self, const RvLine *line, int step)
{
  gint64 index = (gint64) line->index + step;
  const RvLine *next = index >= 0 && index < self->lines->len ? self->lines->pdata[index] : NULL;

  return next != NULL && next->page == line->page && next->turns == line->turns ? next : NULL;
}

/* The nearest phrase at the same height, which need not be quite on the same line. */
const RvPhrase *
rv_layout_find_right (const RvLayout *self, const RvPhrase *phrase)
{
  const RvPhrase *nearest = NULL;

  for (int step = -2; step <= 2; step++)
    {
      const RvLine *line = rv_layout_next_line (self, phrase->line, step);

      for (guint i = 0; line != NULL && i < line->phrases->len; i++)
        {
          const RvPhrase *other = line->phrases->pdata[i];
          double height = MIN (rv_box_height (phrase->box), rv_box_height (other->box));

          if (other->box.left > MAX (phrase->box.left, phrase->box.right - height) &&
              rv_box_overlap_y (phrase->box, other->box) > 0.45 * height &&
              (nearest == NULL || other->box.left < nearest->box.left))
            nearest = other;
        }
    }
  return nearest;
}

/* The first phrase under @box, a part of @phrase, within @reach times its height. */
const RvPhrase *
rv_layout_find_below (const RvLayout *self, const RvPhrase *phrase, RvBox box, double reach)
{
  const RvLine *line = phrase->line;

  while ((line = rv_layout_next_line (self, line, 1)) != NULL &&
         line->box.top - box.bottom <= reach * rv_box_height (box))
    {
      const RvPhrase *best = NULL;

      for (guint i = 0; i < line->phrases->len; i++)
        {
          const RvPhrase *other = line->phrases->pdata[i];

          if (rv_box_overlap_x (box, other->box) >
              (best != NULL ? rv_box_overlap_x (box, best->box) : 0))
            best = other;
        }
      if (best != NULL)
        return best;
    }
  return NULL;
}

/* Returns the box of the characters from byte @start up to @end. */
RvBox
rv_phrase_box (const RvPhrase *self, int start, int end)
{
  RvBox box = self->box;
  gboolean first = TRUE;

  for (guint i = 0; i < self->marks->len; i++)
    {
      const Mark *mark = &g_array_index (self->marks, Mark, i);

      if (mark->offset < start || mark->offset >= end)
        continue;
      box = first ? mark->box : rv_box_union (box, mark->box);
      first = FALSE;
    }
  return box;
}

cairo_matrix_t
rv_line_get_matrix (const RvLine *self, RvBox box)
{
  cairo_matrix_t matrix = rv_warp_get_matrix (self->warp, rv_box_turn (box, -self->turns));

  cairo_matrix_rotate (&matrix, self->turns * G_PI_2);
  return matrix;
}

RvPlace
rv_phrase_place (const RvPhrase *self, RvBox box)
{
  const RvLine *line = self->line;

  box = rv_box_turn (box, -line->turns);
  if (!rv_warp_is_none (line->warp))
    {
      cairo_matrix_t matrix = rv_warp_get_matrix (line->warp, box);

      box = rv_box_transform (box, &matrix);
    }
  return (RvPlace){ line->page,
                    { box.left / line->page_width, box.top / line->page_height,
                      box.right / line->page_width, box.bottom / line->page_height } };
}

int
rv_phrase_find_trait (const RvPhrase *self, int start, int end, RvTraits trait)
{
  for (guint i = 0; i < self->marks->len; i++)
    {
      const Mark *mark = &g_array_index (self->marks, Mark, i);

      if ((mark->traits & trait) != 0 && mark->offset >= start && mark->offset < end)
        return mark->offset;
    }
  return -1;
}

gboolean
rv_phrase_is_overprinted (const RvPhrase *self, int start, int end)
{
  return rv_phrase_find_trait (self, start, end, RV_TRAIT_OVERPRINTED) >= 0;
}

int
rv_phrase_get_ocr (const RvPhrase *self, int start, int end)
{
  int least = 0;

  for (guint i = 0; i < self->marks->len; i++)
    {
      const Mark *mark = &g_array_index (self->marks, Mark, i);

      if (mark->ocr > 0 && mark->offset >= start && mark->offset < end)
        least = least > 0 ? MIN (least, mark->ocr) : mark->ocr;
    }
  return least;
}

RvReaders
rv_phrase_get_readers (const RvPhrase *self, int start, int end)
{
  RvReaders common = 0;

  for (guint i = 0; i < self->marks->len; i++)
    {
      const Mark *mark = &g_array_index (self->marks, Mark, i);

      if (mark->offset >= start && mark->offset < end)
        common = rv_readers_join (common, mark->readers);
    }
  return common;
}

/* Returns the phrase as a model gets it. Where words are printed over each other one may be hidden
 * text, so both are withheld. */
char *
rv_phrase_get_text (const RvPhrase *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->marks->len; i++)
    {
      const Mark *mark = &g_array_index (self->marks, Mark, i);
      int end = i + 1 < self->marks->len ? mark[1].offset : self->length;

      if ((mark->traits & RV_TRAIT_OVERPRINTED) == 0)
        g_string_append_len (text, self->text + mark->offset, end - mark->offset);
      else if (i == 0 || (mark[-1].traits & RV_TRAIT_OVERPRINTED) == 0)
        g_string_append (text, "[overprinted] ");
    }
  return g_string_free (text, FALSE);
}

char *
rv_line_get_text (const RvLine *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->phrases->len; i++)
    {
      g_autofree char *words = rv_phrase_get_text (self->phrases->pdata[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? " | " : "", words);
    }
  return g_string_free (text, FALSE);
}
