/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A dialog's content that chooses the watched folder, and lists what became of the files in it. */
#define RV_TYPE_WATCHED_VIEW (rv_watched_view_get_type ())
G_DECLARE_FINAL_TYPE (RvWatchedView, rv_watched_view, RV, WATCHED_VIEW, AdwBin)

/* A file is imported by hand through the action win.import-file of @owner. */
void rv_watched_view_present (GtkWidget *owner, RvProjectTasks *tasks);

/* Starts watching @folder, as if the user had chosen it. NULL stops watching. */
void rv_watched_view_set_folder (RvWatchedView *self, GFile *folder);

G_END_DECLS
