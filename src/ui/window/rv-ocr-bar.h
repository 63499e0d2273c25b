/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-ocr-setup.h"
#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A bar that says what OCR lacks, once the window has shown a scan. Its button activates
 * win.set-up-ocr. */
#define RV_TYPE_OCR_BAR (rv_ocr_bar_get_type ())
G_DECLARE_FINAL_TYPE (RvOcrBar, rv_ocr_bar, RV, OCR_BAR, AdwBin)

void rv_ocr_bar_watch (RvOcrBar *self, RvProjectTasks *tasks, RvOcrSetup *setup);

/* For a scan that is being imported. The bar itself notices one on the desk. */
void rv_ocr_bar_note_scan (RvOcrBar *self);

G_END_DECLS
