/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The window on one project. It opens @workspace, and closes it when it is destroyed. Its parts are
 * in the folder "window", and each adds its own actions. */
#define RV_TYPE_WINDOW (rv_window_get_type ())
G_DECLARE_FINAL_TYPE (RvWindow, rv_window, RV, WINDOW, AdwApplicationWindow)

typedef struct _RvImporter RvImporter;
typedef struct _RvReviewView RvReviewView;

RvWindow *rv_window_new (GtkApplication *application, RvWorkspace *workspace, GSettings *settings);

RvWorkspace *rv_window_get_workspace (RvWindow *self);
RvProjectTasks *rv_window_get_tasks (RvWindow *self);
GSettings *rv_window_get_settings (RvWindow *self);
RvImporter *rv_window_get_importer (RvWindow *self);
RvReviewView *rv_window_get_review_view (RvWindow *self);

/* The cancellable is cancelled when the window is destroyed. */
GCancellable *rv_window_get_cancellable (RvWindow *self);

/* The views are "review", "knowledge", "workflow" and "reports". */
void rv_window_show_view (RvWindow *self, const char *view);
gboolean rv_window_is_showing (RvWindow *self, const char *view);

/* Shows plain text over the present view, which owns the toast. */
AdwToast *rv_window_toast (RvWindow *self, const char *text);

/* @name is the action's name without the prefix "win.". */
void rv_window_enable_action (RvWindow *self, const char *name, gboolean enabled);

/* Shows the first-run page for as long as the project is empty. */
void rv_window_welcome (RvWindow *self);

/* The import starts once the project is open. */
void rv_window_import (RvWindow *self, GFile *const *files, guint n_files);

G_END_DECLS
