/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* The view that lists, imports and searches the project's catalogs. It needs a toast overlay around
 * it. */
#define RV_TYPE_CATALOGS_VIEW (rv_catalogs_view_get_type ())
G_DECLARE_FINAL_TYPE (RvCatalogsView, rv_catalogs_view, RV, CATALOGS_VIEW, AdwBin)

GtkWidget *rv_catalogs_view_new (RvProjectTasks *tasks);

/* Its search entry and buttons, for a toolbar. */
GtkWidget *rv_catalogs_view_get_tools (RvCatalogsView *self);

/* Imports @file as a catalog that is named after the file. It asks before it replaces a catalog. */
void rv_catalogs_view_import (RvCatalogsView *self, GFile *file);

G_END_DECLS
