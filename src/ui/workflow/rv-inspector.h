/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/workflow/rv-draft-store.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The pane with the settings of one thing in the draft: a step, a reviewer card, a class, a field,
 * a rule or the project. */
#define RV_TYPE_INSPECTOR (rv_inspector_get_type ())
G_DECLARE_FINAL_TYPE (RvInspector, rv_inspector, RV, INSPECTOR, AdwBin)

/* Call it after each change. It shows nothing if there is nothing at @path. */
void rv_inspector_update (RvInspector *self, RvDraftStore *store, const char *path);

G_END_DECLS
