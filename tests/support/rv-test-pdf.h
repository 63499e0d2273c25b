/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-document-text.h"

G_BEGIN_DECLS

/* Writes small PDFs in Helvetica. Positions are in points from the top left of an A4 sheet, before
 * it is rotated or cropped, to the start of the text's baseline. */
typedef struct _RvTestPdf RvTestPdf;

typedef enum
{
  RV_TEST_PAGE_CROPPED = 1 << 0, /* 30 points off the left and 40 off the top, less elsewhere */
  RV_TEST_PAGE_UPRIGHT =
      1 << 1, /* the text is turned against the rotation, as in a landscape page */
} RvTestPageFlags;

typedef enum
{
  RV_TEST_INK_BLACK,
  RV_TEST_INK_WHITE,
  RV_TEST_INK_NONE, /* the rendering mode of a scan's text layer */
  RV_TEST_INK_TINY,
  RV_TEST_INK_COVERED, /* a white box is painted over it */
} RvTestInk;

RvTestPdf *rv_test_pdf_new (void);
void rv_test_pdf_add_page (RvTestPdf *self, int rotation, RvTestPageFlags flags);
void rv_test_pdf_write (RvTestPdf *self, double x, double y, RvTestInk ink, const char *text);

/* Lines 16 points apart from y = 80, in which a tab leads to the next of the columns at x = 60,
 * 280, 350 and 440, and a form feed to a new page. */
void rv_test_pdf_write_lines (RvTestPdf *self, const char *text);
void rv_test_pdf_write_lines_in (RvTestPdf *self, RvTestInk ink, const char *text);

/* For what the functions above cannot write: operators for the last page, and entries for its
 * dictionary or the catalog's. The first two return the number of a new object. */
int rv_test_pdf_add_object (RvTestPdf *self, const char *object);
int rv_test_pdf_add_stream (RvTestPdf *self, const char *entries, const char *data, gsize length);
void rv_test_pdf_draw (RvTestPdf *self, const char *operators);
void rv_test_pdf_extend_page (RvTestPdf *self, const char *entries);
void rv_test_pdf_extend_catalog (RvTestPdf *self, const char *entries);

/* Through qrencode. The code is @size points wide, and its top left corner is at @x and @y. */
void rv_test_pdf_draw_qr_code (RvTestPdf *self, int x, int y, int size, const char *content);

/* In grey, at 2 pixels a point, with its top left corner at @x and @y. Takes @image. */
void rv_test_pdf_draw_image (RvTestPdf *self, int x, int y, cairo_surface_t *image);

void rv_test_pdf_attach (RvTestPdf *self, const char *name, const char *content);

/* Frees @self. */
GBytes *rv_test_pdf_finish (RvTestPdf *self);

/* A plain PDF of rv_test_pdf_write_lines(). */
GBytes *rv_test_pdf_from_lines (const char *text);

/* Through qpdf. With an empty @password anybody can open it, but only its owner may copy from it.
 */
GBytes *rv_test_pdf_encrypt (GBytes *pdf, const char *password);

/* The text of a PDF that is known to be harmless, read in this process and without OCR. */
RvDocumentText *rv_test_pdf_read_text (GBytes *pdf, GError **error);

G_END_DECLS
