/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "reader/rv-pix.h"

#include "document/rv-pdf.h"
#include "document/rv-warp.h"

G_BEGIN_DECLS

/* What an engine has read in an image. Sizes are in its pixels. */
typedef struct
{
  int turns; /* the quarter turns clockwise that set the image upright */
  RvWarp warp;
  GArray *glyphs;
  double illegible; /* the share of its lines of print in which it could read next to nothing */
} RvOcrPage;

/* An OCR engine. It takes grey images, and loads its data when it first needs them. */
typedef struct
{
  RvReaders reader;
  double page_pixels; /* the size of image in which it reads a page best */

  /* With @is_level the result has no turns and no warp. */
  RvOcrPage *(*read_page) (PIX *image, gboolean is_level, GError **error);

  /* The print fills most of the image's height. @confidence is from 0 to 100. */
  char *(*read_line) (PIX *image, int *confidence, GError **error);
} RvOcrEngine;

/* Why the neural engine does not work although it is installed, or else NULL. */
const GError *rv_ocr_engine_check_neural (void);

/* NULL if it is not installed, or does not work. Tesseract always is. */
const RvOcrEngine *rv_ocr_engine_get (RvReaders reader);

/* The best one that is installed. */
const RvOcrEngine *rv_ocr_engine_get_first (void);

/* The pixels a point at which it reads a page of this size. */
double rv_ocr_engine_get_scale (const RvOcrEngine *self, double width, double height);

RvOcrPage *rv_ocr_page_new (void);
void rv_ocr_page_free (RvOcrPage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvOcrPage, rv_ocr_page_free)

G_END_DECLS
