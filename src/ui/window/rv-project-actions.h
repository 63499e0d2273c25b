/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-window.h"

G_BEGIN_DECLS

/* Adds win.new-project, win.open-project and win.open-recent. */
void rv_project_actions_install (RvWindow *window);

/* Opens the project in a window of its own. If @template is not NULL, the project is first created
 * from it. */
void rv_project_actions_open (RvWindow *window, GFile *folder, const char *template);

G_END_DECLS
