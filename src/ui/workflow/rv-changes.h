/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/workflow/rv-draft-store.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A button that shows the state of the draft, and lists its problems and its differences from what
 * is published. Each item opens its setting through the action "draft.show". */
#define RV_TYPE_CHANGES (rv_changes_get_type ())
G_DECLARE_FINAL_TYPE (RvChanges, rv_changes, RV, CHANGES, AdwBin)

void rv_changes_update (RvChanges *self, RvDraftStore *store);
guint rv_changes_count (RvChanges *self);

G_END_DECLS
