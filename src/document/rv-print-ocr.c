/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-print-ocr.h"

#include <math.h>
#include <string.h>

#include "document/rv-page-reader.h"

/* How far beside the words OCR looks, in heights of the type. A digit or a minus may be printed
 * there without being in the PDF's text. */
#define REACH 0.9
#define MAX_WIDTH 8000 /* pixels */
#define CLEAR 60       /* the confidence from which an OCR result is clear */

#define MINUS "\\-\\x{2010}-\\x{2015}\\x{2212}"

/* The sizes to try. OCR errs now and then, but differently at each size. */
static const struct
{
  double pixels; /* for the height of the type */
  double margin; /* above and below */
} attempts[] = { { 38, 0.12 }, { 56, 0.3 }, { 28, 0.2 }, { 76, 0.05 } };

/* Returns the box of @piece, widened by REACH but not into other text on its line. */
static RvBox
widen (const RvPiece *piece)
{
  const RvPhrase *phrase = piece->phrase;
  RvBox box = rv_phrase_box (phrase, piece->start, piece->end);
  double reach = REACH * rv_box_height (box);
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

static char *
read_piece (RvPdf *pdf, const RvPiece *piece, gsize attempt, int *confidence, GError **error)
{
  RvBox box = widen (piece);
  double height = MAX (rv_box_height (box), 1);
  double margin = attempts[attempt].margin * height;
  double scale = MIN (attempts[attempt].pixels / height, MAX_WIDTH / MAX (rv_box_width (box), 1));
  cairo_matrix_t matrix = rv_line_get_matrix (piece->phrase->line, box);
  cairo_matrix_t crop = { scale, 0, 0, scale, -box.left * scale, (margin - box.top) * scale };
  cairo_surface_t *image;
  char *text;

  cairo_matrix_invert (&matrix);
  cairo_matrix_multiply (&matrix, &matrix, &crop);
  image = rv_pdf_render_part (pdf, piece->phrase->line->page, &matrix,
                              (int) ceil (MAX (rv_box_width (box), 1) * scale),
                              (int) ceil ((height + 2 * margin) * scale));
  text = rv_page_reader_read_line (image, confidence, error);
  cairo_surface_destroy (image);
  return text;
}

/* OCR is set up for Latin letters, and makes anything of the others. */
static gboolean
is_foreign_letter (gunichar c)
{
  return g_unichar_isalpha (c) && g_unichar_get_script (c) != G_UNICODE_SCRIPT_LATIN;
}

/* Appends a pattern for what OCR may read where @c is printed correctly. One digit never matches
 * another. */
static void
append_pattern (GString *pattern, gunichar c)
{
  static const char *const lookalikes[] = { "0OQ", "1IL|", "2Z", "5S$", "8B", ".,'" };

  for (gsize i = 0; c < 128 && c != '$' && i < G_N_ELEMENTS (lookalikes); i++)
    if (strchr (lookalikes[i], g_ascii_toupper ((char) c)) != NULL)
      {
        g_string_append_printf (pattern, "[%s]", lookalikes[i]);
        return;
      }

  if (c < 128 && g_ascii_isalnum (c))
    g_string_append_unichar (pattern, c);
  else if (is_foreign_letter (c))
    g_string_append (pattern, ".{0,3}");
  else
    g_string_append (pattern, c == '-' ? "[" MINUS "]+" : "\\D{0,3}");
}

static gboolean
confirms (const char *print, const RvPiece *piece)
{
  g_autoptr (GString) pattern = g_string_new ("^[^\\d" MINUS "]*");
  g_autofree char *plain = rv_text_fold (print, RV_FOLD_SPACE);
  const char *text = piece->phrase->text;

  for (const char *p = text + piece->start; p < text + piece->end; p = g_utf8_next_char (p))
    if (*p != ' ')
      append_pattern (pattern, g_utf8_get_char (p));
  g_string_append (pattern, "[^\\d" MINUS "]*$");
  return g_regex_match_simple (pattern->str, plain, G_REGEX_CASELESS, 0);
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
check_piece (RvPdf *pdf, const RvPiece *piece, char **print, GError **error)
{
  g_autofree char *clearest = g_strdup ("");
  int in_favour = -1;
  int against = CLEAR;

  for (gsize i = 0; i < G_N_ELEMENTS (attempts) && in_favour < against; i++)
    {
      int confidence = 0;
      g_autofree char *text = read_piece (pdf, piece, i, &confidence, error);

      if (text == NULL)
        return FALSE;
      if (confirms (text, piece))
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
    if (is_foreign_letter (g_utf8_get_char (p)))
      piece->start = (int) (g_utf8_next_char (p) - text);
    else if (g_unichar_isalnum (g_utf8_get_char (p)) || *p == '-')
      break;

  for (const char *p = text + piece->end; (p = g_utf8_find_prev_char (text + piece->start, p));)
    if (is_foreign_letter (g_utf8_get_char (p)))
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

gboolean
rv_print_ocr_check (RvPdf *pdf, const RvSpan *span, char **print, GError **error)
{
  g_autoptr (GArray) pieces = NULL;

  g_return_val_if_fail (pdf != NULL, FALSE);
  g_return_val_if_fail (span != NULL, FALSE);
  g_return_val_if_fail (print != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  pieces = list_legible_pieces (span);
  *print = NULL;
  for (guint i = 0; i < pieces->len && *print == NULL; i++)
    if (!check_piece (pdf, &g_array_index (pieces, RvPiece, i), print, error))
      return FALSE;
  return TRUE;
}
