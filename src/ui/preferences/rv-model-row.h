/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-model-store.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A model, where it sends documents and what it can do. It runs the model's test, which ends with
 * the row. Editing, removing and making it the default are actions of the page around it. */
#define RV_TYPE_MODEL_ROW (rv_model_row_get_type ())
G_DECLARE_FINAL_TYPE (RvModelRow, rv_model_row, RV, MODEL_ROW, GtkListBoxRow)

RvModelRow *rv_model_row_new (RvModelStore *store);
const RvModel *rv_model_row_get_model (RvModelRow *self);
void rv_model_row_set_model (RvModelRow *self, const RvModel *model);

G_END_DECLS
