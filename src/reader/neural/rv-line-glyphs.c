/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-line-glyphs.h"

#include <math.h>

#include "core/rv-text.h"
#include "document/rv-pdf.h"

/* The height of a glyph's box, as a PDF's text has it, in heights of the detected line. */
#define BOX_HEIGHT 1.0

/* Gaps in usual widths of a character. The model leaves out some spaces, and in type of a fixed
 * width it puts one after a decimal point. */
#define WIDE_GAP 1.0
#define NARROW_GAP 0.45

typedef struct
{
  RvLineCharacter read;
  gboolean starts_word;
} Letter;

/* In usual widths. Type may be proportional or not, so these lie between the two. */
static double
get_width (gunichar c)
{
  if (g_unichar_iswide (c))
    return 1.8;
  if (c < 128 && strchr (".,:;'|!iIl()", (int) c) != NULL)
    return 0.7;
  return c < 128 && strchr ("mwMW%@", (int) c) != NULL ? 1.35 : 1;
}

static GArray *
list_letters (GArray *characters)
{
  GArray *letters = g_array_new (FALSE, FALSE, sizeof (Letter));
  gboolean starts_word = TRUE;

  for (guint i = 0; i < characters->len; i++)
    {
      Letter letter = { g_array_index (characters, RvLineCharacter, i), starts_word };

      starts_word = g_unichar_isspace (letter.read.c);
      if (!starts_word)
        g_array_append_val (letters, letter);
    }
  return letters;
}

static double
get_usual_distance (const Letter *left, const Letter *right)
{
  return (get_width (left->read.c) + get_width (right->read.c)) / 2;
}

/* The usual width of a character, in pixels. */
static double
find_pitch (const Letter *letters, guint count, double height)
{
  double pixels = height / 2;
  double widths = 1;

  for (guint i = 1; i < count; i++)
    {
      double distance = letters[i].read.along - letters[i - 1].read.along;

      if (!letters[i].starts_word && distance < 1.5 * height)
        {
          pixels += distance;
          widths += get_usual_distance (&letters[i - 1], &letters[i]);
        }
    }
  return pixels / widths;
}

static gboolean
follows_decimal_point (const Letter *letters, guint index)
{
  return index >= 2 && g_unichar_isdigit (letters[index].read.c) &&
         (letters[index - 1].read.c == '.' || letters[index - 1].read.c == ',') &&
         g_unichar_isdigit (letters[index - 2].read.c);
}

static void
mend_spaces (Letter *letters, guint count, double pitch)
{
  for (guint i = 1; i < count; i++)
    {
      double gap = (letters[i].read.along - letters[i - 1].read.along) / pitch -
                   get_usual_distance (&letters[i - 1], &letters[i]);

      if (gap > WIDE_GAP && !follows_decimal_point (letters, i))
        letters[i].starts_word = TRUE;
      else if (follows_decimal_point (letters, i) &&
               letters[i].read.along - letters[i - 2].read.along < (2 + NARROW_GAP) * pitch)
        letters[i].starts_word = FALSE;
    }
}

/* Where the box of a letter starts, or where that of the one before it ends. */
static double
find_edge (const Letter *letters, guint count, guint index, gboolean of_previous, double pitch)
{
  const Letter *left = index > 0 ? &letters[index - 1] : NULL;
  const Letter *right = index < count ? &letters[index] : NULL;
  double end = left != NULL ? left->read.along + get_width (left->read.c) * pitch / 2 : -INFINITY;
  double start = right != NULL ? right->read.along - get_width (right->read.c) * pitch / 2 : INFINITY;

  if (left != NULL && right != NULL && (!right->starts_word || end > start))
    return CLAMP ((end + start) / 2, left->read.along, right->read.along);
  return of_previous ? end : start;
}

static double
level_x (const RvTextLine *line, double along, const RvWarp *warp)
{
  return rv_warp_undo (warp, rv_text_line_get_point (line, along, 0)).x;
}

void
rv_line_glyphs_add (GArray *glyphs, const RvTextLine *line, GArray *characters, const RvWarp *warp)
{
  g_autoptr (GArray) list = list_letters (characters);
  Letter *letters = (Letter *) (gpointer) list->data;
  double pitch = find_pitch (letters, list->len, line->height);
  double middle = rv_warp_undo (warp, line->middle).y;
  RvGlyph glyph = { .box = { .top = middle - BOX_HEIGHT * line->height / 2,
                             .bottom = middle + BOX_HEIGHT * line->height / 2 },
                    .visible = TRUE,
                    .readers = RV_READER_NEURAL };

  mend_spaces (letters, list->len, pitch);
  for (guint first = 0, end; first < list->len; first = end)
    {
      double probability = letters[first].read.probability;

      for (end = first + 1; end < list->len && !letters[end].starts_word; end++)
        probability = MIN (probability, letters[end].read.probability);
      glyph.ocr = (guint8) CLAMP (probability * 100, 1, 100);

      for (guint i = first; i < end; i++)
        {
          glyph.c = letters[i].read.c;
          glyph.box.left = level_x (line, find_edge (letters, list->len, i, FALSE, pitch), warp);
          glyph.box.right = level_x (line, find_edge (letters, list->len, i + 1, TRUE, pitch), warp);
          g_array_append_val (glyphs, glyph);
        }
      glyph.c = ' ';
      g_array_append_val (glyphs, glyph);
    }
}
