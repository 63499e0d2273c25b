/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The conversation with the Assistant. It uses "win.preferences" and "win.ask-for-review". */
#define RV_TYPE_ASSISTANT_PANEL (rv_assistant_panel_get_type ())
G_DECLARE_FINAL_TYPE (RvAssistantPanel, rv_assistant_panel, RV, ASSISTANT_PANEL, AdwBin)

GtkWidget *rv_assistant_panel_new (RvProjectTasks *tasks);

/* While the last question is being answered, this one is left in the entry. */
void rv_assistant_panel_ask (RvAssistantPanel *self, const char *question);

G_END_DECLS
