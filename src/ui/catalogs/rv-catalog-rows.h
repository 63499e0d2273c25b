/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

G_BEGIN_DECLS

/* The rows of a catalog as a list model of RvItem. A row is read when its item is asked for, and
 * stays in memory only while somebody has a reference to that item. */
#define RV_TYPE_CATALOG_ROWS (rv_catalog_rows_get_type ())
G_DECLARE_FINAL_TYPE (RvCatalogRows, rv_catalog_rows, RV, CATALOG_ROWS, GObject)

/* The model emits "failed" (const char *message) once if the catalog cannot be read. */
GListModel *rv_catalog_rows_new (RvProjectTasks *tasks, const char *name, guint n_rows);

guint rv_catalog_rows_count_loaded (RvCatalogRows *self);

G_END_DECLS
