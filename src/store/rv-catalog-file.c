/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-catalog-file-private.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-search-terms.h"
#include "core/rv-text.h"
#include "store/rv-project-private.h"

#include <glib/gi18n.h>

#define SAMPLED_ROWS 2000
#define SAMPLED_CELLS 25

char *
rv_catalog_file_get_path (RvProject *project, gint64 id)
{
  g_autofree char *name = g_strdup_printf ("%" G_GINT64_FORMAT ".db", id);

  return g_build_filename (rv_project_get_dir (project), "catalogs", name, NULL);
}

gboolean
rv_catalog_file_fail (RvCatalogFile *self, GError **error)
{
  return rv_fail (error, RV_ERROR_STORAGE,
                  _ ("The catalog “%s” cannot be read: %s. Import it again."), self->catalog->name,
                  sqlite3_errmsg (self->handle));
}

static const char *
get_text (sqlite3_stmt *statement, int column)
{
  const char *text = (const char *) sqlite3_column_text (statement, column);

  return text != NULL && g_utf8_validate (text, -1, NULL) ? text : "";
}

static gboolean
read_description (RvCatalogFile *self)
{
  g_autoptr (GStrvBuilder) columns = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) titles = g_strv_builder_new ();
  g_autoptr (sqlite3_stmt) statement = NULL;
  RvCatalog *catalog = self->catalog;
  int status;

  if (sqlite3_prepare_v2 (self->handle,
                          "SELECT name, title, source, imported_at, n_rows FROM columns, about "
                          "ORDER BY columns.rowid",
                          -1, &statement, NULL) != SQLITE_OK)
    return FALSE;

  while ((status = sqlite3_step (statement)) == SQLITE_ROW)
    {
      g_strv_builder_add (columns, get_text (statement, 0));
      g_strv_builder_add (titles, get_text (statement, 1));
      rv_text_replace (&catalog->source, get_text (statement, 2));
      catalog->imported_at = sqlite3_column_int64 (statement, 3);
      catalog->n_rows = sqlite3_column_int64 (statement, 4);
    }

  catalog->columns = g_strv_builder_end (columns);
  catalog->titles = g_strv_builder_end (titles);
  return status == SQLITE_DONE;
}

static GStrv
sample_column (int column, gpointer user_data)
{
  RvCatalogFile *self = user_data;
  g_autofree char *sql =
      g_strdup_printf ("SELECT c%d FROM rows WHERE rowid <= %d AND c%d <> '' LIMIT %d", column,
                       SAMPLED_ROWS, column, SAMPLED_CELLS);
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  g_autoptr (sqlite3_stmt) statement = NULL;

  if (sqlite3_prepare_v2 (self->handle, sql, -1, &statement, NULL) == SQLITE_OK)
    while (sqlite3_step (statement) == SQLITE_ROW)
      g_strv_builder_add (cells, get_text (statement, 0));
  return g_strv_builder_end (cells);
}

GPtrArray *
rv_catalog_file_match_uses (RvCatalogFile *self)
{
  return rv_catalog_uses_match (self->catalog->columns, sample_column, self);
}

/* Columns are matched each time the file is opened, so that an old catalog benefits from titles
 * that the language packs have gained since. */
static void
read_uses (RvCatalogFile *self)
{
  RvCatalog *catalog = self->catalog;
  int n_columns = (int) g_strv_length (catalog->columns);
  g_autoptr (sqlite3_stmt) statement = NULL;

  catalog->uses = rv_catalog_file_match_uses (self);
  if (sqlite3_prepare_v2 (self->handle, "SELECT use, position FROM choices ORDER BY rowid", -1,
                          &statement, NULL) != SQLITE_OK)
    return;

  while (sqlite3_step (statement) == SQLITE_ROW)
    {
      RvCatalogUse *use = rv_catalog_uses_find (catalog->uses, get_text (statement, 0));

      if (use != NULL && sqlite3_column_int (statement, 1) < n_columns)
        rv_catalog_use_choose (use, sqlite3_column_int (statement, 1));
    }
}

RvCatalogFile *
rv_catalog_file_open (RvProject *project, const char *name, GError **error)
{
  g_autoptr (JsonArray) found =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT id, name FROM catalogs WHERE name = ?", "s", name);
  JsonObject *entry = rv_json_object_at (found, 0);
  g_autofree char *path = rv_catalog_file_get_path (project, rv_json_int (entry, "id", 0));
  g_autoptr (RvCatalogFile) self = NULL;

  if (found != NULL && entry == NULL)
    g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND, _ ("There is no catalog named “%s”."), name);
  if (entry == NULL)
    return NULL;

  self = g_new0 (RvCatalogFile, 1);
  self->catalog = g_new0 (RvCatalog, 1);
  self->catalog->name = g_strdup (rv_json_string (entry, "name"));

  /* Inside one transaction, SQLite locks the file once and not for each row. */
  if (sqlite3_open_v2 (path, &self->handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL) !=
          SQLITE_OK ||
      sqlite3_exec (self->handle, "BEGIN", NULL, NULL, NULL) != SQLITE_OK ||
      !read_description (self) ||
      sqlite3_prepare_v2 (self->handle, "SELECT rowid, * FROM rows WHERE rowid = ?", -1, &self->row,
                          NULL) != SQLITE_OK)
    {
      rv_catalog_file_fail (self, error);
      return NULL;
    }

  if (g_ascii_strcasecmp (name, RV_VENDOR_LIST) == 0)
    read_uses (self);
  return g_steal_pointer (&self);
}

void
rv_catalog_file_close (RvCatalogFile *self)
{
  sqlite3_finalize (self->row);
  sqlite3_close (self->handle);
  g_clear_pointer (&self->catalog, rv_catalog_free);
  g_free (self);
}

GArray *
rv_catalog_file_find_columns (RvCatalogFile *self, const char *column, GError **error)
{
  g_autofree char *name = rv_catalog_name_column (column);
  const RvCatalogUse *use = rv_catalog_uses_find (self->catalog->uses, name);
  int position;

  if (use != NULL && rv_catalog_use_is_matched (use))
    return g_array_ref (use->columns);

  position = rv_catalog_find_column (self->catalog, column, error);
  return position >= 0 ? g_array_append_val (g_array_new (FALSE, FALSE, sizeof (int)), position)
                       : NULL;
}

char *
rv_catalog_file_write_filter (GArray *columns)
{
  GString *filter = g_string_new ("{");

  for (guint i = 0; i < columns->len; i++)
    g_string_append_printf (filter, " c%d", g_array_index (columns, int, i));
  return g_string_free (g_string_append (filter, " }: "), FALSE);
}

/* Whether @column gives the value for @use. If a use takes one value but has several columns, that
 * is the column that the row was found by, or else the one named like the use. */
static gboolean
supplies_use (const RvCatalog *catalog, const RvCatalogUse *use, int column, int found_by)
{
  if (use->repeats || use->columns->len == 1)
    return TRUE;
  return rv_catalog_use_has_column (use, found_by)
             ? column == found_by
             : g_str_equal (catalog->columns[column], use->name);
}

/* Those of the use's cells that are not empty. */
static GPtrArray *
list_cells (const RvCatalog *catalog, const RvCatalogUse *use, JsonObject *values, int found_by)
{
  GPtrArray *cells = g_ptr_array_new ();

  for (guint i = 0; i < use->columns->len; i++)
    {
      int column = g_array_index (use->columns, int, i);
      const char *cell = rv_json_string (values, catalog->columns[column]);

      if (*cell != '\0' && supplies_use (catalog, use, column, found_by))
        g_ptr_array_add (cells, (gpointer) cell);
    }
  return cells;
}

/* Appends @row with the @nth value of each use, or else its last. TRUE if some use has more. */
static gboolean
append_with_uses (const RvCatalog *catalog, JsonObject *row, int found_by, guint nth,
                  JsonArray *rows)
{
  JsonObject *copy = rv_json_copy_object (row);
  gboolean has_more = FALSE;

  for (guint i = 0; i < catalog->uses->len; i++)
    {
      const RvCatalogUse *use = catalog->uses->pdata[i];
      g_autoptr (GPtrArray) cells =
          list_cells (catalog, use, rv_json_object (row, "values"), found_by);

      if (rv_catalog_use_is_matched (use))
        json_object_set_string_member (rv_json_object (copy, "values"), use->name,
                                       cells->len > 0 ? cells->pdata[MIN (nth, cells->len - 1)]
                                                      : "");
      has_more |= nth + 1 < cells->len;
    }
  json_array_add_object_element (rows, copy);
  return has_more;
}

JsonArray *
rv_catalog_file_apply_uses (RvCatalogFile *self, const char *column, JsonArray *rows)
{
  g_autofree char *name = column != NULL ? rv_catalog_name_column (column) : NULL;
  gboolean is_by_use = name == NULL || rv_catalog_uses_find (self->catalog->uses, name) != NULL;
  JsonArray *applied;

  if (self->catalog->uses == NULL)
    return json_array_ref (rows);

  applied = json_array_new ();
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      JsonObject *row = rv_json_object_at (rows, i);
      int found_by =
          is_by_use ? rv_catalog_find_column (self->catalog, rv_json_string (row, "column"), NULL)
                    : -1;
      guint nth = 0;

      while (append_with_uses (self->catalog, row, found_by, nth, applied))
        nth++;
    }
  return applied;
}

gboolean
rv_catalog_file_move_to (RvCatalogFile *self, gint64 id, GError **error)
{
  sqlite3_reset (self->row);
  sqlite3_bind_int64 (self->row, 1, id);
  return sqlite3_step (self->row) == SQLITE_ROW || rv_catalog_file_fail (self, error);
}

const char *
rv_catalog_file_get_cell (RvCatalogFile *self, int column)
{
  return get_text (self->row, column + 1);
}

JsonObject *
rv_catalog_file_append_row (RvCatalogFile *self, JsonArray *rows)
{
  JsonObject *row = rv_json_append_object (rows);
  JsonObject *values;

  json_object_set_int_member (row, "id", sqlite3_column_int64 (self->row, 0));
  values = rv_json_add_object (row, "values");
  for (int i = 0; self->catalog->columns[i] != NULL; i++)
    json_object_set_string_member (values, self->catalog->columns[i],
                                   rv_catalog_file_get_cell (self, i));
  return row;
}

char *
rv_catalog_file_reverse_word (const char *word)
{
  int n_marks = *word == RV_SEARCH_TERM_CODE_MARK;
  g_autofree char *reversed = g_utf8_strreverse (word + n_marks, -1);

  return g_strdup_printf ("%.*s%s", n_marks, word, reversed);
}
