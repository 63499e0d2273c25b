/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-other-scripts.h"

#include "reader/tesseract/rv-tesseract.h"

/* Shares of a page's letters. */
#define MIN_UNSURE 0.3
#define MIN_FOUND 0.25

static gboolean
is_unsure (const RvGlyph *letter)
{
  return letter->ocr < RV_OCR_SURE;
}

static gboolean
is_in_other_script (const RvGlyph *letter)
{
  return letter->ocr > RV_OCR_DISPUTED &&
         g_unichar_get_script (letter->c) != G_UNICODE_SCRIPT_LATIN &&
         (!g_unichar_iswide (letter->c) ||
          g_unichar_get_script (letter->c) == G_UNICODE_SCRIPT_HANGUL);
}

static double
get_share (GArray *glyphs, gboolean (*counts) (const RvGlyph *letter))
{
  int n_letters = 0;
  int count = 0;

  for (guint i = 0; i < glyphs->len; i++)
    {
      const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);

      n_letters += g_unichar_isalpha (glyph->c);
      count += g_unichar_isalpha (glyph->c) && counts (glyph);
    }
  return (double) count / MAX (n_letters, 1);
}

gboolean
rv_other_scripts_are_possible (const RvOcrPage *read)
{
  return (read->illegible + get_share (read->glyphs, is_unsure) > MIN_UNSURE) &&
         rv_tesseract_has_other_languages ();
}

gboolean
rv_other_scripts_are_found (GArray *glyphs)
{
  return get_share (glyphs, is_in_other_script) > MIN_FOUND;
}
