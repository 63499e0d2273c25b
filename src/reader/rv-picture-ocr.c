/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-picture-ocr.h"

#include "document/rv-words.h"
#include "reader/rv-ocr-cache.h"

/* In points. A smaller picture is an icon or a rule. */
#define MIN_WIDTH 36
#define MIN_HEIGHT 7
#define MARGIN 4

#define MAX_IMAGES 400
#define MAX_PICTURES 6

/* Most pictures are not print, so OCR must be sure of a word. */
#define CLEAR 80

static gboolean
touch (RvBox a, RvBox b)
{
  return a.left <= b.right + 1 && b.left <= a.right + 1 && a.top <= b.bottom + 1 &&
         b.top <= a.bottom + 1;
}

/* Some programs store a picture as many strips. */
static GArray *
join_images (GArray *images)
{
  GArray *pictures = g_array_new (FALSE, FALSE, sizeof (RvBox));

  for (guint i = 0; i < MIN (images->len, MAX_IMAGES); i++)
    {
      RvBox box = g_array_index (images, RvBox, i);

      for (guint j = pictures->len; j-- > 0;)
        if (touch (box, g_array_index (pictures, RvBox, j)))
          {
            box = rv_box_union (box, g_array_index (pictures, RvBox, j));
            g_array_remove_index (pictures, j);
          }
      g_array_append_val (pictures, box);
    }
  return pictures;
}

static gboolean
covers_text (GArray *glyphs, guint n_own, RvBox box)
{
  for (guint i = 0; i < n_own; i++)
    {
      const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);

      if (glyph->visible && rv_box_overlap_x (glyph->box, box) > 0 &&
          rv_box_overlap_y (glyph->box, box) > 0)
        return TRUE;
    }
  return FALSE;
}

static void
add_words (GArray *glyphs, GArray *read, RvBox area, double scale)
{
  cairo_matrix_t matrix = { 1 / scale, 0, 0, 1 / scale, area.left, area.top };
  g_autoptr (GArray) words = rv_words_build (read);
  guint n_own = glyphs->len;

  for (guint i = 0; i < words->len; i++)
    {
      const RvWord *word = &g_array_index (words, RvWord, i);

      if (g_array_index (read, RvGlyph, word->first).ocr < CLEAR ||
          covers_text (glyphs, n_own, rv_box_transform (word->box, &matrix)))
        continue;

      /* The word is followed by its space. */
      for (guint j = word->first; j <= word->first + word->n_glyphs && j < read->len; j++)
        {
          RvGlyph glyph = g_array_index (read, RvGlyph, j);

          glyph.c = j < word->first + word->n_glyphs ? glyph.c : ' ';
          glyph.box = rv_box_transform (glyph.box, &matrix);
          g_array_append_val (glyphs, glyph);
        }
    }
}

static gboolean
read_picture (RvPdf *pdf, int number, RvBox area, RvPageText *page, GError **error)
{
  const RvOcrEngine *engine = rv_ocr_engine_get_first ();
  double scale = rv_ocr_engine_get_scale (engine, page->width, page->height);
  g_autoptr (PIX) image = rv_pix_render (pdf, number, area, scale);
  const RvOcrPage *read;

  if (image == NULL)
    return TRUE;

  rv_pix_erase_glyphs (image, area, scale, page->glyphs);
  if (!rv_pix_has_contrast (image))
    return TRUE;

  read = rv_ocr_cache_read (engine, image, TRUE, error);
  if (read != NULL)
    add_words (page->glyphs, read->glyphs, area, scale);
  return read != NULL;
}

gboolean
rv_picture_ocr_read (RvPdf *pdf, int number, GArray *images, RvPageText *page, GError **error)
{
  g_autoptr (GArray) pictures = join_images (images);
  int n_read = 0;

  for (guint i = 0; i < pictures->len && n_read < MAX_PICTURES; i++)
    {
      RvBox box = g_array_index (pictures, RvBox, i);
      RvBox area = { MAX (box.left - MARGIN, 0), MAX (box.top - MARGIN, 0),
                     MIN (box.right + MARGIN, page->width),
                     MIN (box.bottom + MARGIN, page->height) };

      if (rv_box_width (area) < MIN_WIDTH + 2 * MARGIN ||
          rv_box_height (area) < MIN_HEIGHT + 2 * MARGIN)
        continue;
      n_read++;
      if (!read_picture (pdf, number, area, page, error))
        return FALSE;
    }
  return TRUE;
}
