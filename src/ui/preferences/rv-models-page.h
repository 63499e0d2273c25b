/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-model-store.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The preferences page that lists the workstation's models. It emits "toast" (AdwToast *toast) for
 * the dialog to show. */
#define RV_TYPE_MODELS_PAGE (rv_models_page_get_type ())
G_DECLARE_FINAL_TYPE (RvModelsPage, rv_models_page, RV, MODELS_PAGE, AdwPreferencesPage)

AdwPreferencesPage *rv_models_page_new (RvModelStore *store);

G_END_DECLS
