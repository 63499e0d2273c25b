/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/tesseract/rv-image-cleaning.h"

#include <math.h>

#define INK 160           /* a darker pixel is print */
#define FAINT_INK 200     /* a thin ruled line may be this light */
#define MAX_STROKE 31     /* pixels; what is thicker is background */
#define MIN_BAND_WIDTH 90 /* of a dark area that may hold light print */
#define MIN_BAND_HEIGHT 30
#define MIN_INK_PIXELS 200
#define MIN_LETTER 8   /* pixels; what is smaller is a speck or a dot */
#define MAX_SKEW 10.0F /* degrees */

static int
get_rank (PIX *pix, float rank)
{
  l_uint32 value = 255;

  pixGetRankValue (pix, 2, rank, &value);
  return (int) value;
}

/* Headings and totals are often light print on a dark band. */
static void
invert_bands (PIX *page)
{
  g_autoptr (PIX) dark = pixThresholdToBinary (page, get_rank (page, 0.9F) * 2 / 3);
  g_autoptr (PIX) solid = pixOpenBrick (NULL, dark, 7, 7);
  g_autoptr (BOXA) areas = pixConnCompBB (solid, 8);

  for (int i = 0; i < boxaGetCount (areas); i++)
    {
      g_autoptr (BOX) area = boxaGetBox (areas, i, L_CLONE);
      int x, y, width, height;
      int count = 0;

      boxGetGeometry (area, &x, &y, &width, &height);
      if (width >= MIN_BAND_WIDTH && height >= MIN_BAND_HEIGHT &&
          pixCountPixelsInRect (solid, area, &count, NULL) == 0 && count > 0.65 * width * height)
        pixRasterop (page, x, y, width, height, PIX_NOT (PIX_DST), NULL, 0, 0);
    }
}

static PIX *
divide_by_paper (PIX *image)
{
  PIX *result = pixCloseGray (image, MAX_STROKE, MAX_STROKE);
  gsize size = (gsize) pixGetWpl (image) * pixGetHeight (image) * sizeof (l_uint32);
  const guchar *print = (const guchar *) pixGetData (image);
  guchar *paper = (guchar *) pixGetData (result);

  for (gsize i = 0; i < size; i++)
    paper[i] = print[i] >= paper[i] || paper[i] < 48 ? 255 : print[i] * 255 / paper[i];
  return result;
}

PIX *
rv_image_cleaning_whiten (PIX *page)
{
  g_autoptr (PIX) copy = pixCopy (NULL, page);

  invert_bands (copy);
  return divide_by_paper (copy);
}

gboolean
rv_image_cleaning_has_print (PIX *page)
{
  g_autoptr (PIX) ink = pixThresholdToBinary (page, INK);
  int count = 0;

  pixCountPixels (ink, &count, NULL);
  return count >= MIN_INK_PIXELS;
}

double
rv_image_cleaning_find_skew (PIX *page)
{
  g_autoptr (PIX) ink = pixThresholdToBinary (page, INK);
  float degrees = 0;
  float confidence = 0;

  pixFindSkewSweepAndSearch (ink, &degrees, &confidence, 4, 2, MAX_SKEW, 1, 0.01F);
  return confidence >= 1.5 && fabsf (degrees) >= 0.05 ? -degrees * G_PI / 180 : 0;
}

int
rv_image_cleaning_measure_letters (PIX *page)
{
  g_autoptr (PIX) ink = pixThresholdToBinary (page, INK);
  g_autoptr (BOXA) shapes = pixConnCompBB (ink, 8);
  g_autoptr (BOXA) letters =
      boxaSelectBySize (shapes, MIN_LETTER, MIN_LETTER, L_SELECT_IF_BOTH, L_SELECT_IF_GTE, NULL);
  int height = 0;

  if (boxaGetCount (letters) > 0)
    boxaGetMedianVals (letters, NULL, NULL, NULL, NULL, NULL, &height);
  return height;
}

void
rv_image_cleaning_remove_rules (PIX *image, int min_width, int min_height)
{
  g_autoptr (PIX) ink = pixThresholdToBinary (image, FAINT_INK);
  g_autoptr (PIX) across = pixOpenBrick (NULL, ink, min_width, 1);
  g_autoptr (PIX) down = pixOpenBrick (NULL, ink, 1, min_height);
  g_autoptr (PIX) rules = pixDilateBrick (NULL, pixOr (across, across, down), 3, 3);

  pixSetMasked (image, rules, 255);
}

/* Removes ink that reaches in from the lines above and below. */
static void
remove_neighbours (PIX *line)
{
  int height = pixGetHeight (line);
  g_autoptr (PIX) ink = pixThresholdToBinary (line, FAINT_INK);
  g_autoptr (BOXA) shapes = pixConnCompBB (ink, 8);

  for (int i = 0; i < boxaGetCount (shapes); i++)
    {
      int x, y, width, depth;

      boxaGetBoxGeometry (shapes, i, &x, &y, &width, &depth);
      if ((y == 0 || y + depth == height) && depth < height / 3)
        pixRasterop (line, x, y, width, depth, PIX_SET, NULL, 0, 0);
    }
}

PIX *
rv_image_cleaning_prepare_line (PIX *line)
{
  int height = pixGetHeight (line);
  /* The ends may reach past the edge of the paper. */
  int end = MIN (height * 2 / 3, pixGetWidth (line) / 4);
  g_autoptr (BOX) middle =
      boxCreate (end, height / 4, pixGetWidth (line) - 2 * end, MAX (height / 2, 1));
  g_autoptr (PIX) print = pixClipRectangle (line, middle, NULL);
  int paper = get_rank (print, 0.5F);
  g_autoptr (PIX) upright = get_rank (print, 0.98F) - paper > paper - get_rank (print, 0.02F)
                                ? pixInvert (NULL, line)
                                : pixClone (line);
  g_autoptr (PIX) result = divide_by_paper (upright);

  pixGammaTRC (result, result, 1, MIN (get_rank (result, 0.01F), INK), 255);
  rv_image_cleaning_remove_rules (result, height * 5 / 4, height * 9 / 10);
  remove_neighbours (result);
  return pixAddBorder (result, height / 4, 255);
}
