/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/tesseract/rv-digit-check.h"

#include <string.h>

#include "core/rv-text.h"
#include "document/rv-pdf.h"

/* The heights, in pixels, to which the ink of a word is scaled. */
static const double heights[] = { 22, 40 };

static char *
read_again (const RvTesseractWord *word, PIX *page, double height, GError **error)
{
  g_autoptr (BOX) area =
      boxCreate ((int) word->box.left - 2, (int) word->box.top - 2,
                 (int) rv_box_width (word->box) + 4, (int) rv_box_height (word->box) + 4);
  g_autoptr (PIX) crop = pixClipRectangle (page, area, NULL);
  float scale = (float) CLAMP (height / rv_box_height (word->box), 0.2, 3);
  g_autoptr (PIX) scaled = pixScale (crop, scale, scale);
  g_autoptr (PIX) line = pixAddBorder (scaled, (int) height / 2, 255);
  int confidence;

  return line != NULL
             ? rv_tesseract_read_line (line, !g_str_is_ascii (word->text), &confidence, error)
             : g_strdup ("");
}

static gboolean
agree (const char *a, const char *b)
{
  g_autofree char *left = rv_text_fold (a, RV_FOLD_SPACE);
  g_autofree char *right = rv_text_fold (b, RV_FOLD_SPACE);

  return g_str_equal (left, right);
}

static gboolean
check_word (RvTesseractWord *word, PIX *page, GError **error)
{
  g_autofree char *second = read_again (word, page, heights[0], error);
  g_autofree char *third = NULL;

  if (second == NULL || agree (word->text, second))
    return second != NULL;

  third = read_again (word, page, heights[1], error);
  if (third == NULL)
    return FALSE;

  if (*third != '\0' && agree (second, third))
    rv_text_replace (&word->text, third);
  word->confidence = MIN (word->confidence, RV_OCR_DISPUTED);
  return TRUE;
}

gboolean
rv_digit_check_run (GArray *words, PIX *page, GError **error)
{
  for (guint i = 0; i < words->len; i++)
    {
      RvTesseractWord *word = &g_array_index (words, RvTesseractWord, i);

      if (strpbrk (word->text, G_CSET_DIGITS) != NULL && !check_word (word, page, error))
        return FALSE;
    }
  return TRUE;
}
