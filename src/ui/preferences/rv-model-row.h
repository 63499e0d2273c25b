/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-model-store.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A row that shows a model, where it sends documents and what it can do. The row runs the model's
 * test, and cancels it when it is destroyed. Editing, removing and making the model the default are
 * actions of the page around the row. */
#define RV_TYPE_MODEL_ROW (rv_model_row_get_type ())
G_DECLARE_FINAL_TYPE (RvModelRow, rv_model_row, RV, MODEL_ROW, GtkListBoxRow)

RvModelRow *rv_model_row_new (RvModelStore *store);
const RvModel *rv_model_row_get_model (RvModelRow *self);
void rv_model_row_set_model (RvModelRow *self, const RvModel *model);

G_END_DECLS
