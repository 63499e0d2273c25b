/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-model-store.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The form in which a model is added or edited. */
#define RV_TYPE_MODEL_EDITOR (rv_model_editor_get_type ())
G_DECLARE_FINAL_TYPE (RvModelEditor, rv_model_editor, RV, MODEL_EDITOR, AdwBin)

/* Opens a dialog that edits @model or, if that is NULL, adds one. */
void rv_model_editor_present (GtkWidget *parent, RvModelStore *store, const RvModel *model);

G_END_DECLS
