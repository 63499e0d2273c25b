/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-workspace.h"

G_BEGIN_DECLS

/* Puts the workspace's project first among the recent ones whenever it is opened, and keeps the
 * others in @menu, as items for win.open-recent. */
void rv_recent_projects_track (GSettings *settings, RvWorkspace *workspace, GMenu *menu);

void rv_recent_projects_forget (GSettings *settings, const char *dir);

G_END_DECLS
