/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/pages/rv-page-view.h"
#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* The selected transaction of a workspace: pages, issues, fields, tables and the decision. */
#define RV_TYPE_DESK (rv_desk_get_type ())
G_DECLARE_FINAL_TYPE (RvDesk, rv_desk, RV, DESK, AdwBin)

void rv_desk_set_workspace (RvDesk *self, RvWorkspace *workspace);

/* Shows the snapshot that the workspace has now. A transaction that is new to the desk opens on
 * its first issue, which takes the keyboard if @focus. */
void rv_desk_update (RvDesk *self, gboolean focus);

/* Puts the keyboard on the current issue. */
void rv_desk_start (RvDesk *self);

/* Saves what is being typed. */
void rv_desk_commit (RvDesk *self);

void rv_desk_light (RvDesk *self, int document, RvPlace place);

/* In a low window the tables leave more room to the pages. */
void rv_desk_set_low (RvDesk *self, gboolean low);

G_END_DECLS
