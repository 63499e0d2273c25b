/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/workflow/rv-draft-store.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The diagram of the draft's steps, one below another, with an arrow for each exit. */
#define RV_TYPE_DIAGRAM (rv_diagram_get_type ())
G_DECLARE_FINAL_TYPE (RvDiagram, rv_diagram, RV, DIAGRAM, GtkBox)

void rv_diagram_update (RvDiagram *self, RvDraftStore *store, const char *selected);

/* Gives the focus to the selected step, and returns its card or NULL. */
GtkWidget *rv_diagram_focus_selected (RvDiagram *self);

G_END_DECLS
