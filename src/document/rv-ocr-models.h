/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The paths of the files that make up PP-OCRv6. */
typedef struct
{
  char *detection;
  char *recognition;
  char *characters; /* an inference.yml, or NULL if the recognition model has them as metadata */
} RvOcrModels;

/* Looks in the folder REVIEWER_OCR_MODELS alone if that is set, and otherwise in the user's folder
 * and then in the installation's. Returns NULL if there are no models. */
RvOcrModels *rv_ocr_models_find (void);

/* The models are the ONNX files with the word "det" or "rec" in their own name or in that of a
 * folder above them. Returns NULL unless @folder has both. */
RvOcrModels *rv_ocr_models_find_in (const char *folder);

void rv_ocr_models_free (RvOcrModels *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvOcrModels, rv_ocr_models_free)

G_END_DECLS
