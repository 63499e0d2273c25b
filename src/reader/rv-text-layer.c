/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-text-layer.h"

#include "document/rv-words.h"
#include "reader/rv-ocr-engine.h"

/* A scanner or a fax machine may stamp this many characters on a page. */
#define MAX_STAMP 200
#define MIN_IMAGE_SHARE 0.5

/* A letter is enlarged to this height to see whether it is drawn from an outline. */
#define ZOOMED_PIXELS 600
#define SHARP_STEP 90

/* If this share of a page's words is no language, OCR reads a few of them. */
#define MIN_ODD_SHARE 0.25
#define MIN_WORD_LENGTH 4
#define SAMPLES 5
#define LINE_PIXELS 40
#define CLEAR 60

static guint
count_letters (GArray *glyphs)
{
  guint count = 0;

  for (guint i = 0; i < glyphs->len; i++)
    {
      const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);

      count += glyph->visible && g_unichar_isalnum (glyph->c);
    }
  return count;
}

static gboolean
is_mostly_images (const RvPageText *page, GArray *images)
{
  double area = 0;

  for (guint i = 0; i < images->len; i++)
    area += rv_box_width (g_array_index (images, RvBox, i)) *
            rv_box_height (g_array_index (images, RvBox, i));
  return area >= MIN_IMAGE_SHARE * page->width * page->height;
}

/* When much enlarged, a round letter of a font has a sharp edge that is at another place in each
 * row. One of a scan is blurred, or consists of blocks. */
static gboolean
is_scanned (RvPdf *pdf, int number, RvBox box)
{
  g_autoptr (PIX) image = rv_pix_render (
      pdf, number, box, ZOOMED_PIXELS / MAX (rv_box_height (box), rv_box_width (box)));
  int n_sharp = 0;

  if (image == NULL || !rv_pix_has_contrast (image))
    return FALSE;

  for (int y = 1; y < pixGetHeight (image); y++)
    {
      const l_uint32 *row = rv_pix_get_row (image, y);
      int step = 0;

      for (int x = 1; x < pixGetWidth (image); x++)
        step = MAX (step, ABS ((int) GET_DATA_BYTE (row, x) - (int) GET_DATA_BYTE (row, x - 1)));
      n_sharp += step >= SHARP_STEP &&
                 memcmp (row, rv_pix_get_row (image, y - 1), pixGetWpl (image) * sizeof *row) != 0;
    }
  return n_sharp < ZOOMED_PIXELS / 4;
}

/* Looks at two round letters, from different parts of the text. */
static gboolean
lies_on_scan (RvPdf *pdf, int number, GArray *glyphs)
{
  int n_scanned = 0;

  for (guint i = glyphs->len / 3; i < glyphs->len && n_scanned < 2; i++)
    {
      const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);

      if (!glyph->visible || glyph->c >= 128 || strchr ("0689COSaeos", (int) glyph->c) == NULL)
        continue;
      if (!is_scanned (pdf, number, glyph->box))
        return FALSE;
      n_scanned++;
      i += glyphs->len / 3;
    }
  return n_scanned == 2;
}

/* Whether it is neither a figure nor could be spoken. OCR cannot check other scripts than Latin, so
 * their words never are. */
static gboolean
is_odd (const RvGlyph *glyphs, guint count)
{
  guint n_letters = 0;
  guint n_vowels = 0;
  guint n_others = 0;

  for (guint i = 0; i < count; i++)
    {
      gunichar c = glyphs[i].c;
      gunichar base = c;

      g_unichar_fully_decompose (c, FALSE, &base, 1);
      if (g_unichar_isalpha (c) && g_unichar_get_script (c) != G_UNICODE_SCRIPT_LATIN)
        return FALSE;
      n_letters += g_unichar_isalpha (c);
      n_vowels += base < 128 && strchr ("aeiouy", g_ascii_tolower ((char) base)) != NULL;
      n_others += !g_unichar_isalnum (c) && !g_unichar_ispunct (c);
      n_others += i > 0 && g_unichar_isupper (c) && g_unichar_islower (glyphs[i - 1].c);
    }
  return n_others > 0 || (n_letters > 0 && (4 * n_vowels < n_letters || 3 * n_letters < 2 * count));
}

/* Whether OCR clearly reads print there of which less than half is in the word. */
static gboolean
prints_otherwise (RvPdf *pdf, int number, const RvGlyph *glyphs, const RvWord *word)
{
  double height = MAX (rv_box_height (word->box), 1);
  RvBox box = { word->box.left - height / 5, word->box.top - height / 10,
                word->box.right + height / 5, word->box.bottom + height / 10 };
  g_autoptr (PIX) image = rv_pix_render (
      pdf, number, box, MIN (LINE_PIXELS / height, 100 * LINE_PIXELS / rv_box_width (box)));
  int confidence = 0;
  g_autofree char *print =
      image != NULL ? rv_ocr_engine_get_first ()->read_line (image, &confidence, NULL) : NULL;
  guint n_found = 0;

  if (print == NULL || confidence < CLEAR)
    return FALSE;

  for (guint i = 0; i < word->n_glyphs; i++)
    n_found += g_utf8_strchr (print, -1, glyphs[i].c) != NULL;
  return 2 * n_found < word->n_glyphs && 2 * g_utf8_strlen (print, -1) > word->n_glyphs;
}

static gboolean
is_garbled (RvPdf *pdf, int number, GArray *glyphs, GArray *words)
{
  g_autoptr (GPtrArray) odd = g_ptr_array_new ();
  guint n_words = 0;
  int n_wrong = 0;

  for (guint i = 0; i < words->len; i++)
    {
      RvWord *word = &g_array_index (words, RvWord, i);

      if (!word->visible || word->turns != 0 || word->n_glyphs < MIN_WORD_LENGTH)
        continue;
      n_words++;
      if (is_odd (&g_array_index (glyphs, RvGlyph, word->first), word->n_glyphs))
        g_ptr_array_add (odd, word);
    }
  if (odd->len < SAMPLES || odd->len < MIN_ODD_SHARE * n_words)
    return FALSE;

  for (int i = 0; i < SAMPLES && 2 * (i - n_wrong) < SAMPLES; i++)
    {
      const RvWord *word = odd->pdata[i * odd->len / SAMPLES];

      n_wrong +=
          prints_otherwise (pdf, number, &g_array_index (glyphs, RvGlyph, word->first), word);
    }
  return 2 * n_wrong > SAMPLES;
}

RvTextLayer
rv_text_layer_judge (RvPdf *pdf, int number, const RvPageText *page, GArray *words, GArray *images)
{
  guint n_letters = count_letters (page->glyphs);
  gboolean may_be_scan = is_mostly_images (page, images);

  if (n_letters == 0)
    return RV_TEXT_LAYER_MISSING;
  if (may_be_scan && lies_on_scan (pdf, number, page->glyphs))
    return RV_TEXT_LAYER_FOREIGN;
  if (may_be_scan && n_letters <= MAX_STAMP)
    return RV_TEXT_LAYER_MISSING;
  return is_garbled (pdf, number, page->glyphs, words) ? RV_TEXT_LAYER_GARBLED
                                                       : RV_TEXT_LAYER_SOUND;
}
