/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Whether scans are read by PP-OCRv6. If not, Tesseract reads them alone. */
typedef enum
{
  RV_OCR_STATE_READY,
  RV_OCR_STATE_OFF, /* REVIEWER_OCR_MODELS is empty */
  RV_OCR_STATE_NO_RUNTIME,
  RV_OCR_STATE_NO_MODELS,
  RV_OCR_STATE_BROKEN_MODELS,
} RvOcrState;

typedef struct
{
  RvOcrState state;
  char *folder;       /* nullable: where the models are, or were chosen to be */
  gboolean is_chosen; /* so downloaded models would not be used */
  char *cause;        /* nullable: a sentence on what is wrong */
} RvOcrStatus;

/* It blocks, since a page reader tries the models. */
RvOcrStatus *rv_ocr_status_check (void);
void rv_ocr_status_free (RvOcrStatus *self);

/* Whether the user should be told. */
gboolean rv_ocr_status_is_lacking (const RvOcrStatus *self);
gboolean rv_ocr_status_wants_download (const RvOcrStatus *self);

/* One translated sentence. */
const char *rv_ocr_status_describe (const RvOcrStatus *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvOcrStatus, rv_ocr_status_free)

G_END_DECLS
