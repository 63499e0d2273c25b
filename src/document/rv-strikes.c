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
#define MAX_WORD_GAP 0.15

/* The strokes of letters that touch can form a line too. But a strike crosses whole words, is
 * nowhere paler than where it runs alone, and does so by many letters, always in the same shade. */
#define SHADE_TOLERANCE 0.04 /* of its contrast */
#define MIN_SHARE_SEEN 0.4

/* On a scan the shade varies and more letters touch, so more of the line must be seen. */
#define SCAN_SHADE_TOLERANCE 0.3
#define SCAN_MIN_SHARE_SEEN 0.75

/* A line through fewer glyphs must stick out of them, or the bars of "44" would be one. */
#define MIN_GLYPHS 4

#define MAX_TRIES 8

/* OCR may place a glyph wrongly by this share of its width. */
#define OCR_SLACK 0.4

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
  int tolerance;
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
  return ABS (get_luma (image, x, line->y) - line->luma) <= line->tolerance &&
         !has_ink (image, line, x, line->y - line->clearance) &&
         !has_ink (image, line, x, line->y + line->clearance);
}

static gboolean
goes_on (const Image *image, const Line *line, int x)
{
  int luma = get_luma (image, x, line->y);

  return x >= 0 && x < image->width &&
         (line->luma < line->paper ? luma <= line->luma + line->tolerance
                                   : luma >= line->luma - line->tolerance);
}

/* Follows the line that is alone at @x, if there is one. */
static gboolean
trace (const Image *image, Line *line, int x, double tolerance)
{
  line->luma = get_luma (image, x, line->y);
  line->paper = get_luma (image, x, line->y - line->clearance);
  line->tolerance = (int) (tolerance * ABS (line->luma - line->paper));
  if (ABS (line->luma - line->paper) < MIN_CONTRAST || !is_alone (image, line, x))
    return FALSE;

  line->left = line->right = x;
  while (goes_on (image, line, line->left - 1))
    line->left--;
  while (goes_on (image, line, line->right))
    line->right++;
  return TRUE;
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
  double slack = glyph->ocr > 0 ? OCR_SLACK * rv_box_width (glyph->box) : 0;

  return depth >= HIGHEST && depth <= LOWEST &&
         line->left <= to_pixel (image, glyph->box.left + slack) + 1 &&
         line->right >= to_pixel (image, glyph->box.right - slack) - 1;
}

/* Whether the glyph has ink on both sides of the line. The box of a scan's text may be off, so that
 * an underline runs through its middle. */
static gboolean
cuts (const Image *image, const Line *line, const RvGlyph *glyph)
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
is_seen_by (const Image *image, const Line *line, const RvGlyph *glyph)
{
  for (int x = to_pixel (image, glyph->box.left); x < to_pixel (image, glyph->box.right); x++)
    if (is_alone (image, line, x))
      return TRUE;
  return FALSE;
}

static gboolean
are_in_one_word (const RvGlyph *a, const RvGlyph *b)
{
  double height = rv_box_height (a->box);

  return !g_unichar_isspace (a->c) && !g_unichar_isspace (b->c) &&
         rv_box_overlap_y (a->box, b->box) > height / 2 &&
         rv_box_overlap_x (a->box, b->box) > -MAX_WORD_GAP * height;
}

/* Returns the index after the word that starts at @first. */
static guint
find_end_of_word (GArray *glyphs, guint first)
{
  const RvGlyph *all = &g_array_index (glyphs, RvGlyph, 0);
  guint end = first + 1;

  while (end < glyphs->len && are_in_one_word (&all[end - 1], &all[end]))
    end++;
  return end;
}

/* Whether the line ends near the text that it crosses. */
static gboolean
ends_with_text (const Image *image, const Line *line, GArray *glyphs, RvBox word)
{
  double reach = MAX_OVERHANG * rv_box_height (word);

  for (guint i = 0; i < glyphs->len; i++)
    {
      const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);

      if ((glyph->visible || glyph->struck) && crosses (image, line, glyph))
        word = rv_box_union (word, glyph->box);
    }
  return line->left / image->scale >= word.left - reach &&
         line->right / image->scale <= word.right + reach;
}

static gboolean
strikes_word (const Image *image, const Line *line, const RvGlyph *word, guint length)
{
  int overhang = MAX (to_pixel (image, word[0].box.left) - line->left,
                      line->right - to_pixel (image, word[length - 1].box.right));
  guint n_crossed = 0;
  guint n_seen = 0;
  guint n_letters = 0;
  guint n_cut = 0;

  for (guint i = 0; i < length; i++)
    {
      gboolean is_letter = can_show_strike (&word[i]);
      gboolean is_crossed = crosses (image, line, &word[i]);

      if (is_letter && !is_crossed)
        return FALSE;
      n_crossed += is_crossed;
      n_seen += is_crossed && is_seen_by (image, line, &word[i]);
      n_letters += is_letter;
      n_cut += is_letter && cuts (image, line, &word[i]);
    }

  if (word->ocr > 0 && (n_crossed < MIN_GLYPHS || n_seen < SCAN_MIN_SHARE_SEEN * n_crossed))
    return FALSE;
  return (n_crossed >= MIN_GLYPHS || overhang >= line->clearance) && n_letters > 1 &&
         n_cut > n_letters / 2 && n_seen >= MIN_SHARE_SEEN * n_crossed;
}

/* Whether a pixel has the shade that its column has at the top and at the bottom of @box. */
static gboolean
is_paper (const Image *image, RvBox box, int x, int y)
{
  int luma = get_luma (image, x, y);

  return luma == get_luma (image, x, to_pixel (image, box.top)) &&
         luma == get_luma (image, x, to_pixel (image, box.bottom));
}

/* Tries the lines that are seen at the left edge of each of the word's first glyphs. Most rows have
 * paper between the first letters, which ends the search. */
static gboolean
is_struck (const Image *image, GArray *glyphs, guint first, guint end)
{
  const RvGlyph *word = &g_array_index (glyphs, RvGlyph, first);
  double height = rv_box_height (word->box);
  Line line = { .clearance = MAX (to_pixel (image, CLEARANCE * height), 2) };
  double tolerance = word->ocr > 0 ? SCAN_SHADE_TOLERANCE : SHADE_TOLERANCE;
  int last_row = to_pixel (image, word->box.top + LOWEST * height);

  for (line.y = to_pixel (image, word->box.top + HIGHEST * height); line.y < last_row; line.y++)
    for (guint i = 0; i < MIN (end - first, MAX_TRIES); i++)
      {
        int x = to_pixel (image, word[i].box.left);

        if (i > 1 && is_paper (image, word->box, x, line.y))
          break;
        if ((trace (image, &line, x, tolerance) || trace (image, &line, x - 1, tolerance)) &&
            strikes_word (image, &line, word, end - first))
          return ends_with_text (image, &line, glyphs, word->box);
      }
  return FALSE;
}

void
rv_strikes_mark (const RvInk *ink, GArray *glyphs)
{
  Image image;

  g_return_if_fail (ink != NULL);
  g_return_if_fail (glyphs != NULL);

  image = (Image){ cairo_image_surface_get_data (ink->surface),
                   cairo_image_surface_get_stride (ink->surface),
                   cairo_image_surface_get_width (ink->surface),
                   cairo_image_surface_get_height (ink->surface), ink->scale };
  for (guint first = 0, end; first < glyphs->len; first = end)
    {
      end = find_end_of_word (glyphs, first);
      if (!g_array_index (glyphs, RvGlyph, first).visible ||
          !is_struck (&image, glyphs, first, end))
        continue;

      for (guint i = first; i < end; i++)
        {
          RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);

          glyph->struck = glyph->visible;
          glyph->visible = FALSE;
        }
    }
}
