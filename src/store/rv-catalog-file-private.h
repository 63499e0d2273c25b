/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-catalogs.h"

#include <sqlite3.h>

G_BEGIN_DECLS

/* A catalog is a database of its own in the project's folder, which never changes once written.
 * Importing one therefore locks nothing, and replacing it is a rename.
 *
 *   about    one row: source, imported_at, n_rows
 *   columns  name and title, in order
 *   choices  use and position of each column that a person chose, -1 for none; it may be missing
 *   rows     c0, c1, …
 *   terms    FTS5, with the words and keys of each cell under the same column and row
 *   words    each word of terms, also spelt backward, with the number of rows that have it
 */
typedef struct
{
  sqlite3 *handle;
  sqlite3_stmt *row;
  RvCatalog *catalog;
} RvCatalogFile;

RvCatalogFile *rv_catalog_file_open (RvProject *project, const char *name, GError **error);
void rv_catalog_file_close (RvCatalogFile *self);
char *rv_catalog_file_get_path (RvProject *project, gint64 id);
gboolean rv_catalog_file_fail (RvCatalogFile *self, GError **error);

/* Returns the uses that the catalog's titles and cells suggest, ignoring a person's choices. */
GPtrArray *rv_catalog_file_match_uses (RvCatalogFile *self);

/* The positions of the columns that serve the use @column, or else of the one with that name. */
GArray *rv_catalog_file_find_columns (RvCatalogFile *self, const char *column, GError **error);

/* Returns the prefix that restricts an FTS5 expression to @columns. */
char *rv_catalog_file_write_filter (GArray *columns);

/* Returns @rows in the form of rv_catalogs_look_up(). They were searched for in @column, or in all
 * columns if it is NULL, and each names the "column" that matched. */
JsonArray *rv_catalog_file_apply_uses (RvCatalogFile *self, const char *column, JsonArray *rows);

/* Moves to row @id. Its cells are valid until the next move. */
gboolean rv_catalog_file_move_to (RvCatalogFile *self, gint64 id, GError **error);
const char *rv_catalog_file_get_cell (RvCatalogFile *self, int column);
JsonObject *rv_catalog_file_append_row (RvCatalogFile *self, JsonArray *rows);

/* A code keeps its RV_SEARCH_TERM_CODE_MARK at the front. */
char *rv_catalog_file_reverse_word (const char *word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvCatalogFile, rv_catalog_file_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

G_END_DECLS
