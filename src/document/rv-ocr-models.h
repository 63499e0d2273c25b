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
  char *folder;     /* in or below which they were found */
} RvOcrModels;

/* REVIEWER_OCR_MODELS, which may be empty, or else the workstation's setting, or else NULL. */
char *rv_ocr_models_get_chosen_folder (void);
char *rv_ocr_models_get_download_folder (void);

/* Looks in the chosen folder alone if there is one, and otherwise among the downloads and then in
 * the installation's folder. Returns NULL if there are no models. */
RvOcrModels *rv_ocr_models_find (void);

/* The models are the ONNX files with the word "det" or "rec" in their own name or in that of a
 * folder above them. Returns NULL unless @folder has both. */
RvOcrModels *rv_ocr_models_find_in (const char *folder);

/* A text that changes when the files do. @self is nullable. */
char *rv_ocr_models_get_signature (const RvOcrModels *self);

void rv_ocr_models_free (RvOcrModels *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvOcrModels, rv_ocr_models_free)

G_END_DECLS
