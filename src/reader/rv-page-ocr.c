/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-page-ocr.h"

#include <math.h>

#include "document/rv-ink.h"
#include "document/rv-layout.h"
#include "document/rv-strikes.h"
#include "reader/rv-digit-check.h"
#include "reader/rv-image-cleaning.h"
#include "reader/rv-ocr-glyphs.h"
#include "reader/rv-rendition.h"

/* A scanner or a fax machine may stamp this many characters on a page. */
#define MAX_STAMP 200
#define MIN_IMAGE_SHARE 0.5

/* Pages are rendered with the pixels of A4 at 300 dpi. The size of a page tells little, as a photo
 * often gets a point for each pixel. */
#define PIXELS 8.7e6
#define MAX_SIDE 16000
#define MAX_SCALE 8

/* The least size of a ruled line in pixels, which is longer than any stroke of a letter. */
#define RULE_WIDTH 120
#define RULE_HEIGHT 90

#define STRIKE_PIXELS 2e6

#define MAX_REMEMBERED 16

#define CONFIDENT 70
#define MIN_CHARACTERS_TO_TURN 12

typedef struct
{
  int turns;
  double skew;
  PIX *image;
  GArray *words;
  int n_characters;
  int n_confident;
} Attempt;

static void
attempt_clear (Attempt *self)
{
  pixDestroy (&self->image);
  g_clear_pointer (&self->words, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Attempt, attempt_clear)

gboolean
rv_page_ocr_is_needed (RvPdf *pdf, int number, GArray *glyphs)
{
  guint count = 0;

  for (guint i = 0; i < glyphs->len; i++)
    {
      const RvGlyph *glyph = &g_array_index (glyphs, RvGlyph, i);

      count += glyph->visible && g_unichar_isalnum (glyph->c);
    }
  return count == 0 ||
         (count <= MAX_STAMP && rv_pdf_measure_images (pdf, number) >= MIN_IMAGE_SHARE);
}

static double
get_scale (const RvPageText *page)
{
  return fmin (sqrt (PIXELS / (page->width * page->height)),
               fmin (MAX_SCALE, MAX_SIDE / fmax (page->width, page->height)));
}

static PIX *
render (RvPdf *pdf, int number, double scale)
{
  cairo_surface_t *surface = rv_pdf_render (pdf, number, scale);
  g_autoptr (GBytes) grey = rv_ink_to_grey (surface);
  PIX *pix = rv_image_cleaning_load (grey, cairo_image_surface_get_width (surface),
                                     cairo_image_surface_get_height (surface));

  cairo_surface_destroy (surface);
  return pix;
}

PIX *
rv_page_ocr_prepare (RvPdf *pdf, int number, const RvPageText *page)
{
  double scale = get_scale (page);
  g_autoptr (PIX) grey = render (pdf, number, scale);
  g_autoptr (PIX) image = NULL;

  if (grey == NULL || !rv_image_cleaning_has_contrast (grey))
    return NULL;

  image = rv_image_cleaning_whiten (grey);
  for (guint i = 0; i < page->glyphs->len; i++)
    {
      const RvGlyph *glyph = &g_array_index (page->glyphs, RvGlyph, i);

      if (glyph->visible)
        pixRasterop (image, (int) (glyph->box.left * scale) - 2, (int) (glyph->box.top * scale) - 2,
                     (int) (rv_box_width (glyph->box) * scale) + 5,
                     (int) (rv_box_height (glyph->box) * scale) + 5, PIX_SET, NULL, 0, 0);
    }
  return rv_image_cleaning_has_print (image) ? g_steal_pointer (&image) : NULL;
}

static gboolean
attempt_read (Attempt *self, PIX *image, GError **error)
{
  self->image = pixRotateOrth (image, self->turns);
  self->skew = rv_image_cleaning_find_skew (self->image);
  if (self->skew != 0)
    rv_pix_replace (&self->image, pixRotateAM (self->image, (float) -self->skew, L_BRING_IN_WHITE));
  rv_image_cleaning_remove_rules (self->image, RULE_WIDTH, RULE_HEIGHT);

  self->words = rv_ocr_read_page (self->image, error);
  for (guint i = 0; self->words != NULL && i < self->words->len; i++)
    {
      const RvOcrWord *word = &g_array_index (self->words, RvOcrWord, i);
      int length = (int) g_utf8_strlen (word->text, -1);

      self->n_characters += length;
      self->n_confident += word->confidence >= CONFIDENT && length > 2 ? length : 0;
    }
  return self->words != NULL;
}

/* The guessed orientation may be wrong on a page with little print. Then the orientation that reads
 * best is taken. */
static gboolean
read_upright (Attempt *best, PIX *image, GError **error)
{
  int guess = rv_ocr_guess_turns (image);

  for (int i = 0; i < 4; i++)
    {
      static const int others[] = { 0, 2, 1, 3 };
      g_auto (Attempt) attempt = { .turns = (guess + others[i]) % 4 };

      if (!attempt_read (&attempt, image, error))
        return FALSE;
      if (attempt.turns != 0 && attempt.n_confident < MIN_CHARACTERS_TO_TURN)
        continue;

      if (best->words == NULL || attempt.n_confident > best->n_confident)
        {
          attempt_clear (best);
          *best = attempt;
          attempt = (Attempt){ 0 };
        }
      if (best->n_confident * 3 >= best->n_characters)
        break;
    }
  return TRUE;
}

/* Turns and straightens the page's own glyphs as the image was for OCR, so that they line up with
 * the words that OCR found. */
static void
move_glyphs (RvPageText *page, const Attempt *attempt)
{
  cairo_matrix_t turn = rv_rendition_get_turn (page->width, page->height, attempt->turns);
  RvBox size = rv_box_transform ((RvBox){ 0, 0, page->width, page->height }, &turn);
  RvLine frame = { .page_width = size.right, .page_height = size.bottom, .skew = attempt->skew };
  cairo_matrix_t level = rv_line_get_matrix (&frame);

  cairo_matrix_multiply (&turn, &turn, &level);
  for (guint i = 0; i < page->glyphs->len; i++)
    {
      RvGlyph *glyph = &g_array_index (page->glyphs, RvGlyph, i);

      glyph->box = rv_box_transform (glyph->box, &turn);
    }
  *page =
      (RvPageText){ size.right, size.bottom, attempt->turns, attempt->skew, TRUE, page->glyphs };
}

static void
attempt_free (gpointer data)
{
  attempt_clear (data);
  g_free (data);
}

/* Remembers recent results, since an evaluation imports the same scan once for each of its
 * cases. */
static const Attempt *
read_once (PIX *image, GError **error)
{
  static GHashTable *known;
  gsize size = (gsize) pixGetWpl (image) * pixGetHeight (image) * sizeof (l_uint32);
  g_autofree char *checksum =
      g_compute_checksum_for_data (G_CHECKSUM_SHA256, (guchar *) pixGetData (image), size);
  g_autofree char *key = g_strdup_printf ("%d %s", pixGetWidth (image), checksum);
  g_auto (Attempt) best = { 0 };

  if (known == NULL)
    known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, attempt_free);
  if (g_hash_table_contains (known, key))
    return g_hash_table_lookup (known, key);

  if (!read_upright (&best, image, error) || !rv_digit_check_run (best.words, best.image, error))
    return NULL;

  if (g_hash_table_size (known) >= MAX_REMEMBERED)
    g_hash_table_remove_all (known);
  g_hash_table_insert (
      known, g_strdup (key),
      g_memdup2 (&(Attempt){ best.turns, best.skew, .words = g_array_ref (best.words) },
                 sizeof best));
  return g_hash_table_lookup (known, key);
}

gboolean
rv_page_ocr_read (PIX *image, RvPageText *page, GError **error)
{
  const Attempt *attempt = read_once (image, error);

  if (attempt == NULL)
    return FALSE;

  move_glyphs (page, attempt);
  rv_ocr_glyphs_add_words (page->glyphs, attempt->words, get_scale (page));
  return TRUE;
}

void
rv_page_ocr_mark_strikes (RvPdf *pdf, int number, RvPageText *page)
{
  RvLine frame = { .page_width = page->width, .page_height = page->height, .skew = page->skew };
  cairo_matrix_t level = rv_line_get_matrix (&frame);
  g_auto (RvInk) ink = { .scale = get_scale (page) * sqrt (STRIKE_PIXELS / PIXELS) };
  cairo_matrix_t matrix;
  double width;
  double height;

  rv_pdf_get_page_size (pdf, number, &width, &height);
  matrix = rv_rendition_get_turn (width, height, page->turns);
  cairo_matrix_multiply (&matrix, &matrix, &level);
  cairo_matrix_multiply (&matrix, &matrix, &(cairo_matrix_t){ .xx = ink.scale, .yy = ink.scale });
  ink.surface = rv_pdf_render_part (pdf, number, &matrix, (int) ceil (page->width * ink.scale),
                                    (int) ceil (page->height * ink.scale));
  rv_strikes_mark (&ink, page->glyphs);
}
