/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-workspace.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The window on one project. It opens @workspace, and closes it when it goes. */
#define RV_TYPE_WINDOW (rv_window_get_type ())
G_DECLARE_FINAL_TYPE (RvWindow, rv_window, RV, WINDOW, AdwApplicationWindow)

RvWindow *rv_window_new (GtkApplication *application, RvWorkspace *workspace, GSettings *settings);
RvWorkspace *rv_window_get_workspace (RvWindow *self);

/* Shows the first-run page for as long as the project is empty. */
void rv_window_welcome (RvWindow *self);

/* In a window of its own. With a @template the project is made first. */
void rv_window_open_project (RvWindow *self, GFile *folder, const char *template);

/* A restored project opens in a window of its own. */
void rv_window_back_up (RvWindow *self, GFile *archive);
void rv_window_restore (RvWindow *self, GFile *archive, GFile *folder);

/* It waits for the project to be open. */
void rv_window_import (RvWindow *self, GFile *const *files, guint n_files);

G_END_DECLS
