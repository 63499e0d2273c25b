/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The panel that shows the conversation with the Assistant. It uses the actions "win.preferences"
 * and "win.ask-for-review". */
#define RV_TYPE_ASSISTANT_PANEL (rv_assistant_panel_get_type ())
G_DECLARE_FINAL_TYPE (RvAssistantPanel, rv_assistant_panel, RV, ASSISTANT_PANEL, AdwBin)

GtkWidget *rv_assistant_panel_new (RvProjectTasks *tasks);

/* If an earlier question is still being answered, @question is only put into the entry. */
void rv_assistant_panel_ask (RvAssistantPanel *self, const char *question);

G_END_DECLS
