/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "document/rv-ocr-status.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "document/rv-ocr-models.h"
#include "document/rv-reader-process.h"

static RvOcrState
try_models (char **cause)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer =
      rv_reader_process_ask (g_variant_new (RV_READER_PROTOCOL_CHECK_OCR),
                             RV_READER_PROTOCOL_OCR_CHECKED, NULL, NULL, &error);
  const char *message;
  int code;

  if (answer == NULL)
    {
      *cause = g_utf8_make_valid (error->message, -1);
      return RV_OCR_STATE_BROKEN_MODELS;
    }

  g_variant_get (answer, "(&si)", &message, &code);
  if (code < 0)
    return RV_OCR_STATE_READY;

  *cause = g_strdup (message);
  return code == RV_ERROR_NOT_FOUND ? RV_OCR_STATE_NO_RUNTIME : RV_OCR_STATE_BROKEN_MODELS;
}

static char *
explain_empty_folder (const char *folder)
{
  g_autofree char *name = g_filename_display_name (folder);

  return g_strdup_printf (_ ("The folder “%s” does not hold both models of PP-OCRv6."), name);
}

RvOcrStatus *
rv_ocr_status_check (void)
{
  g_autofree char *chosen = rv_ocr_models_get_chosen_folder ();
  g_autoptr (RvOcrModels) models = rv_ocr_models_find ();
  RvOcrStatus *self = g_new0 (RvOcrStatus, 1);

  self->is_chosen = chosen != NULL;
  if (chosen != NULL && *chosen == '\0')
    {
      self->state = RV_OCR_STATE_OFF;
      return self;
    }

  self->folder = g_strdup (models != NULL ? models->folder : chosen);
  if (!g_file_test (ONNXRUNTIME_LIBRARY, G_FILE_TEST_EXISTS))
    self->state = RV_OCR_STATE_NO_RUNTIME;
  else
    self->state = models != NULL ? try_models (&self->cause) : RV_OCR_STATE_NO_MODELS;

  if (self->state == RV_OCR_STATE_NO_MODELS && chosen != NULL)
    self->cause = explain_empty_folder (chosen);
  return self;
}

void
rv_ocr_status_free (RvOcrStatus *self)
{
  g_free (self->folder);
  g_free (self->cause);
  g_free (self);
}

gboolean
rv_ocr_status_is_lacking (const RvOcrStatus *self)
{
  return self->state != RV_OCR_STATE_READY && self->state != RV_OCR_STATE_OFF;
}

gboolean
rv_ocr_status_wants_download (const RvOcrStatus *self)
{
  return !self->is_chosen &&
         (self->state == RV_OCR_STATE_NO_MODELS || self->state == RV_OCR_STATE_BROKEN_MODELS);
}

const char *
rv_ocr_status_describe (const RvOcrStatus *self)
{
  static const char *const sentences[] = {
    [RV_OCR_STATE_READY] = N_ ("Scans are read by PP-OCRv6, and checked by Tesseract."),
    [RV_OCR_STATE_OFF] =
        N_ ("Scans are read by Tesseract alone, since REVIEWER_OCR_MODELS is empty."),
    [RV_OCR_STATE_NO_RUNTIME] =
        N_ ("ONNX Runtime is missing, so scans are read by Tesseract alone, with more mistakes."),
    [RV_OCR_STATE_NO_MODELS] = N_ (
        "The OCR models are missing, so scans are read by Tesseract alone, with more mistakes."),
    [RV_OCR_STATE_BROKEN_MODELS] = N_ (
        "The OCR models do not work, so scans are read by Tesseract alone, with more mistakes."),
  };

  return _ (sentences[self->state]);
}
