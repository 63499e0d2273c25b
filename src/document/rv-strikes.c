/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-strikes.h"

#include <math.h>

#define MIN_CONTRAST 32

/* In heights of a glyph's box. A strike lies between these two depths, and an underline below. */
#define HIGHEST 0.33
#define LOWEST 0.68
#define CLEARANCE 0.15 /* from the middle of a strike to the paper above and below it */
#define MAX_OVERHANG 2 /* a line that goes on further than this is a rule */
#define MIN_LENGTH 0.8
#define MAX_WORD_GAP 0.15

/* The strokes of letters that touch can form a line too. A strike is seen alone between the letters
 * and inside them, and has the same shade in all those places. */
#define MIN_SHARE_ALONE 0.15
#define MAX_SHADE_DIFFERENCE 20
#define MIN_GLYPHS 2

typedef struct
{
  const guchar *data;
  int stride;
  int width;
  int height;
  double scale;
} Image;

/* A row of pixels that all stand out from the paper. */
typedef struct
{
  int y;
  int left;
  int right; /* exclusive */
  int clearance;
  int luma;
  int paper;
} Line;

/* Outside the image it returns the nearest pixel's. */
static int
get_luma (const Image *image, int x, int y)
{
  const guchar *row = image->data + (gsize) CLAMP (y, 0, image->height - 1) * image->stride;
  guint32 pixel = ((const guint32 *) (gconstpointer) row)[CLAMP (x, 0, image->width - 1)];

  return rv_ink_luma ((int) (pixel >> 16 & 0xff), (int) (pixel >> 8 & 0xff), (int) (pixel & 0xff));
}

static int
to_pixel (const Image *image, double points)
{
  return (int) CLAMP (round (points * image->scale), 0, MAX (image->width, image->height));
}

static gboolean
has_ink (const Image *image, const Line *line, int x, int y)
{
  return ABS (get_luma (image, x, y) - line->paper) >= MIN_CONTRAST;
}

static gboolean
is_alone (const Image *image, const Line *line, int x)
{
  return ABS (get_luma (image, x, line->y) - line->luma) <= MAX_SHADE_DIFFERENCE &&
         !has_ink (image, line, x, line->y - line->clearance) &&
         !has_ink (image, line, x, line->y + line->clearance);
}

/* Follows the line that is alone at @x, if there is one. */
static gboolean
trace (const Image *image, Line *line, int x)
{
  int n_alone = 0;

  line->luma = get_luma (image, x, line->y);
  line->paper = get_luma (image, x, line->y - line->clearance);
  if (ABS (line->luma - line->paper) < MIN_CONTRAST || !is_alone (image, line, x))
    return FALSE;

  line->left = line->right = x;
  while (line->left > 0 && has_ink (image, line, line->left - 1, line->y))
    n_alone += is_alone (image, line, --line->left);
  while (line->right < image->width && has_ink (image, line, line->right, line->y))
    n_alone += is_alone (image, line, line->right++);
  return n_alone >= MIN_SHARE_ALONE * (line->right - line->left);
}

/* Scripts without capitals, such as Arabic, often join their letters by a line. */
static gboolean
can_show_strike (const RvGlyph *glyph)
{
  return glyph->visible && (g_unichar_isdigit (glyph->c) || g_unichar_islower (glyph->c) ||
                            g_unichar_isupper (glyph->c) ||
                            (g_unichar_iswide (glyph->c) && g_unichar_isalpha (glyph->c)));
}

/* Whether @line runs through the middle of @glyph, from one side to the other. */
static gboolean
crosses (const Image *image, const Line *line, const RvGlyph *glyph)
{
  double depth = ((line->y + 0.5) / image->scale - glyph->box.top) / rv_box_height (glyph->box);

  return depth >= HIGHEST && depth <= LOWEST &&
         line->left <= to_pixel (image, glyph->box.left) + 1 &&
         line->right >= to_pixel (image, glyph->box.right) - 1;
}

/* The box of a scan's text may be off, so that an underline runs through its middle. */
static gboolean
has_ink_on_both_sides (const Image *image, const Line *line, const RvGlyph *glyph)
{
  gboolean above = FALSE;
  gboolean below = FALSE;

  for (int x = to_pixel (image, glyph->box.left); x < to_pixel (image, glyph->box.right); x++)
    {
      above |= has_ink (image, line, x, line->y - line->clearance);
      below |= has_ink (image, line, x, line->y + line->clearance);
    }
  return above && below;
}

static gboolean
are_in_one_word (const RvGlyph *a, const RvGlyph *b)
{
  double height = rv_box_height (a->box);

  return !g_unichar_isspace (a->c) && !g_unichar_isspace (b->c) &&
         rv_box_overlap_y (a->box, b->box) > height / 2 &&
         rv_box_overlap_x (a->box, b->box) > -MAX_WORD_GAP * height;
}

/* The rest of a word goes too, or it would read as another word or amount. */
static void
strike_word (GArray *glyphs, guint index)
{
  RvGlyph *all = &g_array_index (glyphs, RvGlyph, 0);
  guint first = index;

  while (first > 0 && are_in_one_word (&all[first - 1], &all[first]))
    first--;
  for (guint i = first; i < glyphs->len && (i <= index || are_in_one_word (&all[i - 1], &all[i]));
       i++)
    {
      all[i].struck |= all[i].visible;
      all[i].visible = FALSE;
    }
}

/* Strikes out the words that @line crosses, unless it is something else. */
static void
follow_line (const Image *image, const Line *line, GArray *glyphs, gboolean *is_tested)
{
  g_autoptr (GArray) crossed = g_array_new (FALSE, FALSE, sizeof (guint));
  RvBox around = { 0 };
  guint n_letters = 0;
  guint n_cut = 0;
  double overhang;

  for (guint i = 0; i < glyphs->len; i++)
    {
      const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);

      if (!glyph->visible || !crosses (image, line, glyph))
        continue;

      around = crossed->len > 0 ? rv_box_union (around, glyph->box) : glyph->box;
      g_array_append_val (crossed, i);
      n_letters += can_show_strike (glyph);
      n_cut += can_show_strike (glyph) && has_ink_on_both_sides (image, line, glyph);
    }

  overhang =
      MAX (around.left - line->left / image->scale, line->right / image->scale - around.right);
  for (guint i = 0; i < crossed->len && n_cut >= MIN_GLYPHS && 3 * n_cut >= 2 * n_letters; i++)
    {
      guint index = g_array_index (crossed, guint, i);

      is_tested[index] = TRUE;
      if (overhang <= MAX_OVERHANG * rv_box_height (around) &&
          g_array_index (glyphs, RvGlyph, index).visible)
        strike_word (glyphs, index);
    }
}

/* Looks for a line that enters the glyph at @index from the left and crosses it. */
static void
test_glyph (const Image *image, GArray *glyphs, guint index, gboolean *is_tested)
{
  const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, index);
  double height = rv_box_height (glyph->box);
  Line line = { .y = to_pixel (image, glyph->box.top + HIGHEST * height),
                .clearance = MAX (to_pixel (image, CLEARANCE * height), 2) };
  int end = to_pixel (image, glyph->box.top + LOWEST * height);
  int x = to_pixel (image, glyph->box.left);

  for (; line.y < end && !is_tested[index]; line.y++)
    if (trace (image, &line, x) &&
        line.right - line.left >= to_pixel (image, MIN_LENGTH * height) &&
        crosses (image, &line, glyph))
      follow_line (image, &line, glyphs, is_tested);
}

void
rv_strikes_mark (const RvInk *ink, GArray *glyphs)
{
  g_autofree gboolean *is_tested = NULL;
  Image image;

  g_return_if_fail (ink != NULL);
  g_return_if_fail (glyphs != NULL);

  image = (Image){ cairo_image_surface_get_data (ink->surface),
                   cairo_image_surface_get_stride (ink->surface),
                   cairo_image_surface_get_width (ink->surface),
                   cairo_image_surface_get_height (ink->surface), ink->scale };
  is_tested = g_new0 (gboolean, glyphs->len + 1);
  for (guint i = 0; i < glyphs->len; i++)
    if (can_show_strike (&g_array_index (glyphs, RvGlyph, i)))
      test_glyph (&image, glyphs, i, is_tested);
}
