/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-print-ocr.h"

#include <math.h>
#include <string.h>

#include "document/rv-page-reader.h"

/* How far beside the words OCR looks, in heights of the type. A digit or a minus may be printed
 * there without being in the PDF's text. */
#define REACH 0.9
#define SCAN_REACH 0.5 /* OCR's boxes have some paper around the type */

/* Tills print totals at twice their height. Characters are stretched to this width, in heights. */
#define MIN_CHARACTER_WIDTH 0.38

#define MAX_WIDTH 8000 /* pixels */
#define CLEAR 60       /* the confidence from which an OCR result is clear */

typedef struct
{
  double pixels; /* for the height of the type */
  double margin; /* above and below */
} Size;

/* OCR errs now and then, but differently at each size. */
static const Size attempts[] = { { 38, 0.12 }, { 56, 0.3 }, { 28, 0.2 }, { 76, 0.05 } };
static const Size scan_size = { 48, 0.3 };

static gboolean
is_scanned (const RvPiece *piece)
{
  return rv_phrase_get_ocr (piece->phrase, piece->start, piece->end) > 0;
}

static double
get_stretch (const RvPiece *piece)
{
  RvBox box = rv_phrase_box (piece->phrase, piece->start, piece->end);
  double length =
      (double) g_utf8_strlen (piece->phrase->text + piece->start, piece->end - piece->start);

  if (!is_scanned (piece))
    return 1;
  return CLAMP (MIN_CHARACTER_WIDTH * rv_box_height (box) * length / MAX (rv_box_width (box), 1), 1,
                2);
}

/* Returns the box of @piece, widened by REACH but not into other text on its line. */
static RvBox
widen (const RvPiece *piece)
{
  const RvPhrase *phrase = piece->phrase;
  RvBox box = rv_phrase_box (phrase, piece->start, piece->end);
  double reach =
      (is_scanned (piece) ? SCAN_REACH : REACH) * rv_box_height (box) / get_stretch (piece);
  RvBox wide = { box.left - reach, box.top, box.right + reach, box.bottom };

  if (piece->start > 0)
    wide.left = MAX (wide.left, rv_phrase_box (phrase, 0, piece->start).right);
  if (piece->end < phrase->length)
    wide.right = MIN (wide.right, rv_phrase_box (phrase, piece->end, phrase->length).left);

  for (guint i = 0; i < phrase->line->phrases->len; i++)
    {
      const RvPhrase *other = phrase->line->phrases->pdata[i];

      if (other->index < phrase->index)
        wide.left = MAX (wide.left, other->box.right);
      else if (other->index > phrase->index)
        wide.right = MIN (wide.right, other->box.left);
    }
  return rv_box_union (box, wide);
}

/* A piece of a span on its page. */
typedef struct
{
  RvPdf *pdf;
  RvPiece piece;
  RvLikeness likeness;
  cairo_surface_t *scan; /* its pixels at the first size, if it is scanned */
} Cutting;

static void
cutting_clear (Cutting *self)
{
  g_clear_pointer (&self->scan, cairo_surface_destroy);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Cutting, cutting_clear)

/* Returns the matrix from the points of the piece's line to the pixels of an image of the piece. */
static cairo_matrix_t
frame (const Cutting *self, Size size, int *width, int *height)
{
  RvBox box = widen (&self->piece);
  double type_height = MAX (rv_box_height (box), 1);
  double margin = size.margin * type_height;
  double scale = MIN (size.pixels / type_height, MAX_WIDTH / MAX (rv_box_width (box), 1));
  double across = scale * get_stretch (&self->piece);

  *width = (int) ceil (MAX (rv_box_width (box), 1) * across);
  *height = (int) ceil ((type_height + 2 * margin) * scale);
  return (cairo_matrix_t){ across, 0, 0, scale, -box.left * across, (margin - box.top) * scale };
}

static cairo_surface_t *
render (const Cutting *self, Size size)
{
  const RvLine *line = self->piece.phrase->line;
  cairo_matrix_t matrix = rv_line_get_matrix (line, widen (&self->piece));
  int width, height;
  cairo_matrix_t crop = frame (self, size, &width, &height);

  cairo_matrix_invert (&matrix);
  cairo_matrix_multiply (&matrix, &matrix, &crop);
  return rv_pdf_render_part (self->pdf, line->page, &matrix, width, height);
}

/* Poppler decodes a whole scan to draw any part of it, and enlarges its pixels to blocks. So that
 * is done once. */
static cairo_surface_t *
rescale (Cutting *self, Size size)
{
  int width, height;
  cairo_matrix_t from = frame (self, scan_size, &width, &height);
  cairo_matrix_t to = frame (self, size, &width, &height);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (image);

  if (self->scan == NULL)
    self->scan = render (self, scan_size);

  cairo_matrix_invert (&from);
  cairo_transform (cr, &to);
  cairo_transform (cr, &from);
  cairo_set_source_surface (cr, self->scan, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_paint (cr);
  cairo_destroy (cr);
  return image;
}

static char *
read_cutting (Cutting *self, RvReaders reader, gsize attempt, int *confidence, GError **error)
{
  cairo_surface_t *image = is_scanned (&self->piece) ? rescale (self, attempts[attempt])
                                                     : render (self, attempts[attempt]);
  char *text = rv_page_reader_read_line (reader, image, confidence, error);

  cairo_surface_destroy (image);
  return text;
}

/* An OCR result with letters in place of digits is garbled, however confident it is. @length may be
 * -1. */
static int
count_letters (const char *text, int length)
{
  int count = 0;

  for (int i = 0; i != length && text[i] != '\0'; i++)
    count += g_ascii_isalpha (text[i]);
  return count;
}

/* One of several OCR attempts may agree with the text by mistake. So an attempt that agrees must be
 * at least as confident as every clear one that disagrees. */
static gboolean
check_cutting (Cutting *self, RvReaders reader, char **print, GError **error)
{
  const RvPiece *piece = &self->piece;
  g_autofree char *clearest = g_strdup ("");
  int in_favour = -1;
  int against = CLEAR;

  for (gsize i = 0; i < G_N_ELEMENTS (attempts) && in_favour < against; i++)
    {
      int confidence = 0;
      g_autofree char *text = read_cutting (self, reader, i, &confidence, error);

      if (text == NULL)
        return FALSE;
      if (rv_print_matches (text, piece, self->likeness))
        {
          in_favour = MAX (in_favour, confidence);
        }
      else if (confidence > against &&
               count_letters (text, -1) <=
                   count_letters (piece->phrase->text + piece->start, piece->end - piece->start))
        {
          rv_text_replace (&clearest, text);
          against = confidence;
        }
    }

  /* OCR cannot confirm the digits of another script, but it can see Latin ones in their place. */
  if (rv_phrase_find_trait (piece->phrase, piece->start, piece->end, RV_TRAIT_FOREIGN_DIGIT) >= 0 &&
      strpbrk (clearest, G_CSET_DIGITS) == NULL)
    return TRUE;

  if (in_favour < 0 || (in_favour < against && *clearest != '\0'))
    *print = rv_text_shorten (clearest, 80);
  return TRUE;
}

/* Leaves out the letters of other scripts at both ends, such as the 円 of an amount. */
static void
trim_foreign_letters (RvPiece *piece)
{
  const char *text = piece->phrase->text;

  for (const char *p = text + piece->start; p < text + piece->end; p = g_utf8_next_char (p))
    if (rv_print_is_foreign_letter (g_utf8_get_char (p)))
      piece->start = (int) (g_utf8_next_char (p) - text);
    else if (g_unichar_isalnum (g_utf8_get_char (p)) || *p == '-')
      break;

  for (const char *p = text + piece->end; (p = g_utf8_find_prev_char (text + piece->start, p));)
    if (rv_print_is_foreign_letter (g_utf8_get_char (p)))
      piece->end = (int) (p - text);
    else if (g_unichar_isalnum (g_utf8_get_char (p)) || *p == '-')
      break;
}

/* Lists the parts of @span to read one by one. OCR takes raised cents for marks unless it gets them
 * alone. */
static GArray *
list_legible_pieces (const RvSpan *span)
{
  GArray *pieces = rv_span_list_pieces (span);

  for (guint i = pieces->len; i-- > 0;)
    {
      RvPiece *piece = &g_array_index (pieces, RvPiece, i);
      RvPiece cents;

      trim_foreign_letters (piece);
      cents = *piece;
      cents.start = rv_phrase_find_trait (piece->phrase, piece->start, piece->end, RV_TRAIT_RAISED);
      if (cents.start > piece->start + 1)
        {
          piece->end = cents.start - 1;
          g_array_insert_val (pieces, i + 1, cents);
        }
      else if (piece->start == piece->end)
        {
          g_array_remove_index (pieces, i);
        }
    }
  return pieces;
}

/* An engine that has read the piece already is no second reader of it. */
static gboolean
ask_other_engines (Cutting *self, char **print, GError **error)
{
  const RvPiece *piece = &self->piece;
  RvReaders readers = rv_phrase_get_readers (piece->phrase, piece->start, piece->end);
  g_autofree char *by_neural = NULL;

  if (readers & RV_READER_TESSERACT)
    return check_cutting (self, RV_READER_NEURAL, print, error);
  if (!check_cutting (self, RV_READER_TESSERACT, print, error))
    return FALSE;

  if (*print != NULL && (readers & RV_READER_NEURAL) == 0 &&
      check_cutting (self, RV_READER_NEURAL, &by_neural, NULL) && by_neural == NULL)
    g_clear_pointer (print, g_free);
  return TRUE;
}

gboolean
rv_print_ocr_check (RvPdf *pdf, const RvSpan *span, RvLikeness likeness, char **print,
                    GError **error)
{
  g_autoptr (GArray) pieces = NULL;

  g_return_val_if_fail (pdf != NULL, FALSE);
  g_return_val_if_fail (span != NULL, FALSE);
  g_return_val_if_fail (print != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  pieces = list_legible_pieces (span);
  *print = NULL;
  for (guint i = 0; i < pieces->len && *print == NULL; i++)
    {
      g_auto (Cutting) cutting = { pdf, g_array_index (pieces, RvPiece, i), likeness };

      if (!ask_other_engines (&cutting, print, error))
        return FALSE;
    }
  return TRUE;
}
