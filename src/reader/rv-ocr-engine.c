/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "reader/rv-ocr-engine.h"

#include <math.h>

#include "reader/neural/rv-neural-engine.h"
#include "reader/tesseract/rv-tesseract-engine.h"

#define MAX_SIDE 16000
#define MAX_SCALE 8
#define TRIAL_SIDE 64

static const RvOcrEngine *
find_neural (void)
{
#ifdef HAVE_ONNXRUNTIME
  return rv_neural_engine_get ();
#else
  return NULL;
#endif
}

/* Reading a blank image loads and runs both models. */
static gpointer
try_neural (gpointer unused)
{
  const RvOcrEngine *engine = find_neural ();
  g_autoptr (PIX) blank = pixCreate (TRIAL_SIDE, TRIAL_SIDE, 8);
  g_autoptr (RvOcrPage) page = NULL;
  GError *error = NULL;
  int confidence;

  pixSetAll (blank);
  if (engine != NULL && (page = engine->read_page (blank, TRUE, &error)) != NULL)
    g_free (engine->read_line (blank, &confidence, &error));
  return error;
}

const GError *
rv_ocr_engine_check_neural (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, try_neural, NULL);
}

const RvOcrEngine *
rv_ocr_engine_get (RvReaders reader)
{
  if (reader == RV_READER_NEURAL)
    return rv_ocr_engine_check_neural () == NULL ? find_neural () : NULL;
  return reader == RV_READER_TESSERACT ? &rv_tesseract_engine : NULL;
}

const RvOcrEngine *
rv_ocr_engine_get_first (void)
{
  const RvOcrEngine *neural = rv_ocr_engine_get (RV_READER_NEURAL);

  return neural != NULL ? neural : &rv_tesseract_engine;
}

/* The size of a page tells little, as a photo often gets a point for each pixel. */
double
rv_ocr_engine_get_scale (const RvOcrEngine *self, double width, double height)
{
  return fmin (sqrt (self->page_pixels / (width * height)),
               fmin (MAX_SCALE, MAX_SIDE / fmax (width, height)));
}

RvOcrPage *
rv_ocr_page_new (void)
{
  RvOcrPage *self = g_new0 (RvOcrPage, 1);

  self->glyphs = g_array_new (FALSE, FALSE, sizeof (RvGlyph));
  return self;
}

void
rv_ocr_page_free (RvOcrPage *self)
{
  g_array_unref (self->glyphs);
  g_free (self);
}
