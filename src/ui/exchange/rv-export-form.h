/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/rv-export.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The form in which the user chooses the format of an export. */
#define RV_TYPE_EXPORT_FORM (rv_export_form_get_type ())
G_DECLARE_FINAL_TYPE (RvExportForm, rv_export_form, RV, EXPORT_FORM, AdwBin)

typedef void (*RvExportStyleChosen) (GtkWidget *owner);

/* Asks for the format of an export, and keeps the answer in @settings. */
void rv_export_form_present (GtkWidget *owner, GSettings *settings, RvExportStyleChosen callback);
RvExportStyle rv_export_form_read_style (GSettings *settings);

G_END_DECLS
