/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/rv-intake.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A dialog's list of the files that an import skipped because the project has them already. */
#define RV_TYPE_KNOWN_VIEW (rv_known_view_get_type ())
G_DECLARE_FINAL_TYPE (RvKnownView, rv_known_view, RV, KNOWN_VIEW, AdwBin)

typedef void (*RvImportAgain) (GtkWidget *owner, RvIncoming *incoming);

/* @known is an array of RvKnown. A transaction is shown through the action win.show of @owner. */
void rv_known_view_present (GtkWidget *owner, GArray *known, RvImportAgain callback);

G_END_DECLS
