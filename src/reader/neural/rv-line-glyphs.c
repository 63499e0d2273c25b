/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/neural/rv-line-glyphs.h"

#include <math.h>

#include "document/rv-pdf.h"
#include "reader/neural/rv-line-spacing.h"

/* The height of a glyph's box, about as a PDF's text has it, in heights of a capital. */
#define BOX_HEIGHT 1.7

static gboolean
is_as_tall_as_capital (gunichar c)
{
  return c < 128 && (g_ascii_isdigit (c) || (g_ascii_isupper (c) && c != 'Q' && c != 'J') ||
                     strchr ("bdhkl", (int) c) != NULL);
}

/* The detected line is too rough a measure for telling a heading from its neighbours, but it bounds
 * what ruled lines and faint print can do to the ink. */
static double
find_box_height (const RvTextLine *line, GArray *characters)
{
  g_autoptr (NUMA) heights = numaCreate (0);
  float capital = 0;

  for (guint i = 0; i < characters->len; i++)
    {
      const RvLineCharacter *character = &g_array_index (characters, RvLineCharacter, i);

      if (is_as_tall_as_capital (character->c))
        numaAddNumber (heights, (float) character->height);
    }
  if (numaGetCount (heights) == 0)
    return 0.9 * line->height;

  numaGetMedian (heights, &capital);
  return CLAMP (BOX_HEIGHT * capital, 0.65 * line->height, 1.25 * line->height);
}

/* Where the box of a character starts, or where that of the one before it ends. */
static double
find_edge (GArray *characters, guint index, gboolean of_previous, double pitch)
{
  const RvLineCharacter *all = (gconstpointer) characters->data;
  const RvLineCharacter *left = index > 0 ? &all[index - 1] : NULL;
  const RvLineCharacter *right = index < characters->len ? &all[index] : NULL;
  double end =
      left != NULL ? left->along + rv_line_spacing_get_width (left->c) * pitch / 2 : -INFINITY;
  double start =
      right != NULL ? right->along - rv_line_spacing_get_width (right->c) * pitch / 2 : INFINITY;

  if (left != NULL && right != NULL && (!right->starts_word || end > start))
    return CLAMP ((end + start) / 2, left->along, right->along);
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
  const RvLineCharacter *all = (gconstpointer) characters->data;
  double pitch = rv_line_spacing_find_pitch (characters, line->height);
  double height = find_box_height (line, characters);
  double middle = rv_warp_undo (warp, line->middle).y;
  RvGlyph glyph = { .box = { .top = middle - height / 2, .bottom = middle + height / 2 },
                    .visible = TRUE,
                    .readers = RV_READER_NEURAL };

  for (guint first = 0, end; first < characters->len; first = end)
    {
      double probability = all[first].probability;

      for (end = first + 1; end < characters->len && !all[end].starts_word; end++)
        probability = MIN (probability, all[end].probability);
      glyph.ocr = (guint8) CLAMP (probability * 100, 1, 100);

      for (guint i = first; i < end; i++)
        {
          glyph.c = all[i].c;
          glyph.box.left = level_x (line, find_edge (characters, i, FALSE, pitch), warp);
          glyph.box.right = level_x (line, find_edge (characters, i + 1, TRUE, pitch), warp);
          g_array_append_val (glyphs, glyph);
        }
      glyph.c = ' ';
      g_array_append_val (glyphs, glyph);
    }
}
