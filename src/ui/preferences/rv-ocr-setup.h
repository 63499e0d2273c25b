/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "document/rv-ocr-status.h"

#include <gio/gio.h>
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* What a window knows of the OCR engine, and the download of its models, which goes on when
 * Preferences is closed. It emits "changed". No function blocks. */
#define RV_TYPE_OCR_SETUP (rv_ocr_setup_get_type ())
G_DECLARE_FINAL_TYPE (RvOcrSetup, rv_ocr_setup, RV, OCR_SETUP, GObject)

RvOcrSetup *rv_ocr_setup_new (void);

void rv_ocr_setup_check (RvOcrSetup *self);

/* Stores a setting of the workstation, and checks again. */
void rv_ocr_setup_set (RvOcrSetup *self, const char *key, JsonNode *value);
void rv_ocr_setup_download (RvOcrSetup *self);
void rv_ocr_setup_stop_download (RvOcrSetup *self);

/* Both are NULL until a check has ended. The settings are the workstation's, and are NULL too if
 * they cannot be read. */
const RvOcrStatus *rv_ocr_setup_get_status (RvOcrSetup *self);
JsonObject *rv_ocr_setup_get_settings (RvOcrSetup *self);

/* Nullable: why the last download or choice failed. */
const char *rv_ocr_setup_get_failure (RvOcrSetup *self);

/* From 0 to 1, or negative unless a download is under way. */
double rv_ocr_setup_get_progress (RvOcrSetup *self);

G_END_DECLS
