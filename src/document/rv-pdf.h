/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-place.h"

#include <cairo.h>

G_BEGIN_DECLS

/* Renders the pages of a PDF and reads their characters, through Poppler. */

#define RV_PDF_MAX_PAGES 2000

/* An open PDF, for one thread at a time. Pages count from 1. */
typedef struct _RvPdf RvPdf;

/* Thresholds of OCR's confidence in a word. A word that OCR read in two different ways gets at most
 * RV_OCR_DISPUTED. From RV_OCR_SURE up, a word can be trusted. */
#define RV_OCR_DISPUTED 50
#define RV_OCR_SURE 90

/* Who has read a word from the pixels. A PDF's own text has no reader. */
typedef enum
{
  RV_READER_TESSERACT = 1 << 0,
  RV_READER_NEURAL = 1 << 1,
  RV_READER_LAYER = 1 << 2, /* another program's OCR, whose text came with the scan */
} RvReaders;

/* The readers that agree on both of two words. All words that OCR has read on a page share one. */
static inline RvReaders
rv_readers_join (RvReaders a, RvReaders b)
{
  return (a & b) != 0 ? a & b : MAX (a, b);
}

/* A character of a page, with its box in points from the top left of the page as displayed. */
typedef struct
{
  gunichar c;
  RvBox box;
  gboolean visible;
  guint8 ocr; /* 0 for the file's own text; otherwise how sure OCR is of its word, from 1 to 100 */
  gboolean struck;   /* it is invisible because it is struck out */
  gboolean raised;   /* it belongs to cents that are printed small and raised */
  RvReaders readers; /* those that agree on its word */
} RvGlyph;

/* A page, rendered. */
typedef struct
{
  cairo_surface_t *surface;
  double scale; /* in pixels per point */
} RvInk;

RvPdf *rv_pdf_open (GBytes *bytes, GError **error);
RvPdf *rv_pdf_unlock (GBytes *bytes, const char *password, GError **error);
void rv_pdf_free (RvPdf *self);
int rv_pdf_get_n_pages (RvPdf *self);
void rv_pdf_get_page_size (RvPdf *self, int number, double *width, double *height);

/* Returns an opaque ARGB32 image. @scale is in pixels per point, and is lowered if the image would
 * be huge. */
cairo_surface_t *rv_pdf_render (RvPdf *self, int number, double scale);

/* Renders a part of the page. @matrix maps the page's points to the image's pixels. */
cairo_surface_t *rv_pdf_render_part (RvPdf *self, int number, const cairo_matrix_t *matrix,
                                     int width, int height);
void rv_pdf_draw (RvPdf *self, int number, cairo_t *cr);
GBytes *rv_pdf_render_place_png (RvPdf *self, RvPlace place, int longest_side);

/* Takes @surface. */
GBytes *rv_surface_to_png (cairo_surface_t *surface);

/* An RvGlyph for each character, in Poppler's order. The second function also gives the caller the
 * rendering that it made. */
GArray *rv_pdf_read_glyphs (RvPdf *self, int number);
GArray *rv_pdf_read_glyphs_and_ink (RvPdf *self, int number, RvInk *ink);
void rv_ink_clear (RvInk *self);

/* The RvBox of each image on the page. */
GArray *rv_pdf_list_images (RvPdf *self, int number);

/* Returns a GBytes for each attachment whose name ends in ".xml", within a limit on their number
 * and size. */
GPtrArray *rv_pdf_read_xml_attachments (RvPdf *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvPdf, rv_pdf_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RvInk, rv_ink_clear)

G_END_DECLS
