/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The view that shows the entries of Memory by vendor. It needs a toast overlay around it. */
#define RV_TYPE_MEMORY_VIEW (rv_memory_view_get_type ())
G_DECLARE_FINAL_TYPE (RvMemoryView, rv_memory_view, RV, MEMORY_VIEW, AdwBin)

GtkWidget *rv_memory_view_new (RvProjectTasks *tasks);

/* Its search entry, for a toolbar. */
GtkWidget *rv_memory_view_get_tools (RvMemoryView *self);

G_END_DECLS
