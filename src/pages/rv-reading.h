/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "pages/rv-pdf.h"

G_BEGIN_DECLS

/* The characters on the pages of a document. They are read once, when it arrives, and stored. */
typedef struct _RvReading RvReading;

typedef struct
{
  double width; /* in points, as displayed */
  double height;
  int turns;   /* the quarter turns clockwise by which the original's page was set upright */
  double skew; /* radians clockwise about the page's middle, from the boxes to the print */
  gboolean is_scan;
  GArray *glyphs;
} RvPageReading;

RvReading *rv_reading_new (void);
void rv_reading_free (RvReading *self);
void rv_reading_add_page (RvReading *self, const RvPageReading *page);
int rv_reading_get_n_pages (const RvReading *self);
RvPageReading rv_reading_get_page (const RvReading *self, int number);
int rv_reading_get_turns (const RvReading *self, int number);

/* The stored form. */
GBytes *rv_reading_save (const RvReading *self);
RvReading *rv_reading_load (GBytes *bytes, GError **error);

/* The text of a PDF that is known to be harmless, read in this process and without OCR. */
RvReading *rv_reading_from_pdf (GBytes *pdf, GError **error);

void rv_page_reading_clear (RvPageReading *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvReading, rv_reading_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RvPageReading, rv_page_reading_clear)

G_END_DECLS
