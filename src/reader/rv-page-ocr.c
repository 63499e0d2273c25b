/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-page-ocr.h"

#include <math.h>

#include "document/rv-strikes.h"
#include "document/rv-words.h"
#include "reader/rv-ocr-cache.h"
#include "reader/rv-other-scripts.h"
#include "reader/rv-rendition.h"

#define STRIKE_PIXELS 2e6

/* The warp is taken to be straight for so many pixels. */
#define STRIKE_RUN 16

/* Turns and levels the page's own glyphs as the image was for OCR, so that they line up with the
 * words that OCR found. */
static void
level_page (RvPageText *page, const RvOcrPage *read, double scale)
{
  cairo_matrix_t turn = rv_rendition_get_turn (page->width, page->height, read->turns);
  RvBox size = rv_box_transform ((RvBox){ 0, 0, page->width, page->height }, &turn);

  *page = (RvPageText){ size.right, size.bottom, read->turns, read->warp, TRUE, page->glyphs };
  rv_warp_scale (&page->warp, 1 / scale);

  for (guint i = 0; i < page->glyphs->len; i++)
    {
      RvGlyph *glyph = &g_array_index (page->glyphs, RvGlyph, i);
      RvBox box = rv_box_transform (glyph->box, &turn);
      RvPoint middle = { (box.left + box.right) / 2, (box.top + box.bottom) / 2 };
      RvPoint level = rv_warp_undo (&page->warp, middle);

      glyph->box = rv_box_transform (
          box, &(cairo_matrix_t){ 1, 0, 0, 1, level.x - middle.x, level.y - middle.y });
    }
}

static GArray *
copy_to_points (GArray *glyphs, double scale)
{
  GArray *copy = g_array_copy (glyphs);

  for (guint i = 0; i < copy->len; i++)
    {
      RvGlyph *glyph = &g_array_index (copy, RvGlyph, i);

      glyph->box =
          rv_box_transform (glyph->box, &(cairo_matrix_t){ .xx = 1 / scale, .yy = 1 / scale });
    }
  return copy;
}

/* Draws the page as if it were level. @image has it upright, at @scale. */
static RvInk
draw_level (const RvPageText *page, PIX *image, double scale)
{
  RvInk ink = { .scale = MIN (scale, sqrt (STRIKE_PIXELS / (page->width * page->height))) };
  int width = (int) ceil (page->width * ink.scale / STRIKE_RUN) * STRIKE_RUN;
  int height = (int) ceil (page->height * ink.scale);
  RvShades shades = rv_shades_of (image);
  guint32 *pixel;

  ink.surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  pixel = (gpointer) cairo_image_surface_get_data (ink.surface);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x += STRIKE_RUN)
      {
        RvPoint from =
            rv_warp_apply (&page->warp, (RvPoint){ (x + 0.5) / ink.scale, (y + 0.5) / ink.scale });
        RvPoint to = rv_warp_apply (
            &page->warp, (RvPoint){ (x + 0.5 + STRIKE_RUN) / ink.scale, (y + 0.5) / ink.scale });

        for (int i = 0; i < STRIKE_RUN; i++)
          *pixel++ = 0x010101 * (guint32) (rv_shades_sample (
                                    &shades, (from.x + (to.x - from.x) * i / STRIKE_RUN) * scale,
                                    (from.y + (to.y - from.y) * i / STRIKE_RUN) * scale));
      }
  return ink;
}

/* OCR reads a word although it is struck out. */
static void
mark_strikes (GArray *glyphs, const RvPageText *page, PIX *image, double scale)
{
  g_autoptr (PIX) upright = pixRotateOrth (image, page->turns);
  g_auto (RvInk) ink = draw_level (page, upright, scale);

  rv_strikes_mark (&ink, glyphs);
}

static gboolean
are_same_word (const RvWord *a, GArray *a_glyphs, const RvWord *b, GArray *b_glyphs)
{
  if (a->n_glyphs != b->n_glyphs ||
      rv_box_overlap_x (a->box, b->box) <= rv_box_width (a->box) / 3 ||
      rv_box_overlap_y (a->box, b->box) <= rv_box_height (a->box) / 3)
    return FALSE;

  for (guint i = 0; i < a->n_glyphs; i++)
    if (g_array_index (a_glyphs, RvGlyph, a->first + i).c !=
        g_array_index (b_glyphs, RvGlyph, b->first + i).c)
      return FALSE;
  return TRUE;
}

/* Notes which of the words that OCR has read the @layer has too. */
static void
compare_with_layer (GArray *glyphs, GArray *layer)
{
  g_autoptr (GArray) words = rv_words_build (glyphs);
  g_autoptr (GArray) others = rv_words_build (layer);

  for (guint i = 0; i < words->len; i++)
    {
      const RvWord *word = &g_array_index (words, RvWord, i);
      gboolean agrees = FALSE;

      for (guint j = 0; j < others->len && !agrees; j++)
        agrees = are_same_word (word, glyphs, &g_array_index (others, RvWord, j), layer);
      for (guint j = 0; j < word->n_glyphs && agrees; j++)
        g_array_index (glyphs, RvGlyph, word->first + j).readers |= RV_READER_LAYER;
    }
}

static void
keep_layer (RvPageText *page)
{
  page->is_scan = TRUE;
  for (guint i = 0; i < page->glyphs->len; i++)
    {
      g_array_index (page->glyphs, RvGlyph, i).ocr = RV_OCR_SURE;
      g_array_index (page->glyphs, RvGlyph, i).readers = RV_READER_LAYER;
    }
}

/* A page as one engine has read it. */
typedef struct
{
  double scale;
  PIX *image;
  const RvOcrPage *read; /* NULL if the page is blank */
} Reading;

static void
reading_clear (Reading *self)
{
  pixDestroy (&self->image);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

static gboolean
read_with (const RvOcrEngine *engine, RvPdf *pdf, int number, RvTextLayer layer,
           const RvPageText *page, Reading *reading, GError **error)
{
  RvBox whole = { 0, 0, page->width, page->height };

  reading->scale = rv_ocr_engine_get_scale (engine, page->width, page->height);
  reading->image = rv_pix_render (pdf, number, whole, reading->scale);
  if (reading->image != NULL && layer == RV_TEXT_LAYER_MISSING)
    rv_pix_erase_glyphs (reading->image, whole, reading->scale, page->glyphs);
  if (reading->image == NULL || !rv_pix_has_contrast (reading->image))
    return TRUE;

  reading->read = rv_ocr_cache_read (engine, reading->image, FALSE, error);
  return reading->read != NULL;
}

static void
add_reading (RvPageText *page, RvTextLayer layer, const Reading *reading)
{
  g_autoptr (GArray) glyphs = NULL;

  if (reading->read == NULL || reading->read->glyphs->len == 0)
    return;

  level_page (page, reading->read, reading->scale);
  glyphs = copy_to_points (reading->read->glyphs, reading->scale);
  mark_strikes (glyphs, page, reading->image, reading->scale);
  if (layer != RV_TEXT_LAYER_MISSING)
    {
      compare_with_layer (glyphs, page->glyphs);
      g_array_set_size (page->glyphs, 0);
    }
  g_array_append_vals (page->glyphs, glyphs->data, glyphs->len);
}

gboolean
rv_page_ocr_read (RvPdf *pdf, int number, RvTextLayer layer, RvPageText *page, GError **error)
{
  const RvOcrEngine *tesseract = rv_ocr_engine_get (RV_READER_TESSERACT);
  const RvOcrEngine *engine = rv_ocr_engine_get_first ();
  g_auto (Reading) first = { 0 };
  g_auto (Reading) second = { 0 };

  /* Such a layer is usually as good as Tesseract, which then serves as its second reader. */
  if (layer == RV_TEXT_LAYER_FOREIGN)
    keep_layer (page);
  if (layer == RV_TEXT_LAYER_FOREIGN &&
      (engine == tesseract || rv_other_scripts_are_found (page->glyphs)))
    return TRUE;

  if (!read_with (engine, pdf, number, layer, page, &first, error))
    return FALSE;
  if (engine != tesseract && first.read != NULL && rv_other_scripts_are_possible (first.read) &&
      !read_with (tesseract, pdf, number, layer, page, &second, error))
    return FALSE;

  add_reading (page, layer,
               second.read != NULL && rv_other_scripts_are_found (second.read->glyphs) ? &second
                                                                                       : &first);
  return TRUE;
}
