/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-ocr-setup.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The preferences page that says how scans are read, and gets the OCR models. */
#define RV_TYPE_SCANS_PAGE (rv_scans_page_get_type ())
G_DECLARE_FINAL_TYPE (RvScansPage, rv_scans_page, RV, SCANS_PAGE, AdwPreferencesPage)

AdwPreferencesPage *rv_scans_page_new (RvOcrSetup *setup);

G_END_DECLS
