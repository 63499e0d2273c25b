/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/preferences/rv-server-switch.h"
#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The preferences page for outside agents: a project's integration keys, and its server. */
#define RV_TYPE_OUTSIDE_PAGE (rv_outside_page_get_type ())
G_DECLARE_FINAL_TYPE (RvOutsidePage, rv_outside_page, RV, OUTSIDE_PAGE, AdwPreferencesPage)

AdwPreferencesPage *rv_outside_page_new (RvProjectTasks *tasks, RvServerSwitch *server);

G_END_DECLS
