/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-project-tasks.h"

#include <adwaita.h>

G_BEGIN_DECLS

/* A table of a catalog's rows, or of the rows that best match a query. */
#define RV_TYPE_CATALOG_TABLE (rv_catalog_table_get_type ())
G_DECLARE_FINAL_TYPE (RvCatalogTable, rv_catalog_table, RV, CATALOG_TABLE, AdwBin)

/* @catalog is NULL, or has a "name", "n_rows", and the "columns" with their "titles" and
 * usual "lengths". */
void rv_catalog_table_show (RvCatalogTable *self, RvProjectTasks *tasks, JsonObject *catalog,
                            const char *query);

G_END_DECLS
