/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-window.h"

G_BEGIN_DECLS

/* Shows the Assistant in @holder, beside the Knowledge and Workflow views, while @button is active.
 * It adds win.ask. */
typedef struct _RvAssistantPane RvAssistantPane;

RvAssistantPane *rv_assistant_pane_new (RvWindow *window, AdwViewStack *views,
                                        GtkToggleButton *button, AdwClamp *holder);
void rv_assistant_pane_free (RvAssistantPane *self);

/* Call it when the view or the window's size has changed. */
void rv_assistant_pane_place (RvAssistantPane *self);

G_END_DECLS
