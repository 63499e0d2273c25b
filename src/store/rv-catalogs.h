/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rv-catalog-column.h"
#include "core/rv-search-terms.h"
#include "store/rv-catalog-uses.h"
#include "store/rv-project.h"

G_BEGIN_DECLS

/* A table of reference data, such as vendors or orders. rv_catalog_import() makes one. */
typedef struct
{
  char *name;
  GStrv columns; /* in lower snake_case */
  GStrv titles;  /* of the columns, as the file had them */
  gint64 n_rows;
  char *source;       /* the name of the file */
  gint64 imported_at; /* seconds since 1970 */
  GPtrArray *uses;    /* of RvCatalogUse; NULL unless it is RV_VENDOR_LIST */
  /* For any other catalog, the uses that it would have as the vendor list. */
  GPtrArray *likely_uses;
} RvCatalog;

void rv_catalog_free (RvCatalog *self);
JsonObject *rv_catalog_to_json (const RvCatalog *self);

/* The position of the column with this name or title, or -1. */
int rv_catalog_find_column (const RvCatalog *self, const char *column, GError **error);

/* A text that changes whenever a catalog does. It is empty while there are none. */
char *rv_catalogs_read_stamp (RvProject *project, GError **error);

/* A catalog or a column that does not exist is RV_ERROR_NOT_FOUND. Names ignore case, and a column
 * may be given by its title. A catalog whose file is damaged is listed without columns. */
GPtrArray *rv_catalogs_list (RvProject *project, GError **error);
RvCatalog *rv_catalogs_get (RvProject *project, const char *name, GError **error);
gboolean rv_catalogs_remove (RvProject *project, const char *name, GError **error);

/* A row is {"id": 7, "values": {"name": "…", "iban": ""}}, with a string for every column. Its id
 * is its position from 1, and holds until the catalog is replaced. */
JsonArray *rv_catalogs_browse (RvProject *project, const char *name, gint64 offset, guint limit,
                               GError **error);

/* Returns the rows whose @column equals @value, ignoring case, spacing and punctuation. An empty
 * value matches no row. */
JsonArray *rv_catalogs_look_up (RvProject *project, const char *name, const char *column,
                                const char *value, guint limit, GError **error);

/* The rows most like @query, the best first. Each also has a "likeness" from 0 to 1, and the
 * "column" that matched best. A NULL @column searches them all. */
JsonArray *rv_catalogs_search (RvProject *project, const char *name, const char *column,
                               const char *query, guint limit, GError **error);

/* In the two functions above, a column may also be named by its use (see RvCatalogUse). Their rows
 * also have a value under the name of each use, and a row with several values for a use comes once
 * for each. The two functions below return the rows as the file had them. */
JsonArray *rv_catalogs_look_up_plain (RvProject *project, const char *name, const char *column,
                                      const char *value, guint limit, GError **error);
JsonArray *rv_catalogs_search_plain (RvProject *project, const char *name, const char *column,
                                     const char *query, guint limit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvCatalog, rv_catalog_free)

G_END_DECLS
