/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-model-store.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The preferences page for the workstation's own settings, such as its auditor profile. */
#define RV_TYPE_WORKSTATION_PAGE (rv_workstation_page_get_type ())
G_DECLARE_FINAL_TYPE (RvWorkstationPage, rv_workstation_page, RV, WORKSTATION_PAGE,
                      AdwPreferencesPage)

AdwPreferencesPage *rv_workstation_page_new (RvModelStore *models);

G_END_DECLS
