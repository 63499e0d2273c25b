/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-catalogs.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-search-terms.h"
#include "core/rv-text.h"
#include "store/rv-catalog-file-private.h"
#include "store/rv-project-private.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

void
rv_catalog_free (RvCatalog *self)
{
  g_free (self->name);
  g_strfreev (self->columns);
  g_strfreev (self->titles);
  g_free (self->source);
  g_clear_pointer (&self->uses, g_ptr_array_unref);
  g_clear_pointer (&self->likely_uses, g_ptr_array_unref);
  g_free (self);
}

static void
add_uses (const RvCatalog *self, JsonObject *uses)
{
  for (guint i = 0; i < self->uses->len; i++)
    {
      const RvCatalogUse *use = self->uses->pdata[i];
      JsonArray *columns =
          rv_catalog_use_is_matched (use) ? rv_json_add_array (uses, use->name) : NULL;

      for (guint j = 0; j < use->columns->len; j++)
        json_array_add_string_element (columns,
                                       self->columns[g_array_index (use->columns, int, j)]);
    }
}

JsonObject *
rv_catalog_to_json (const RvCatalog *self)
{
  JsonObject *object = json_object_new ();
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (self->imported_at);
  g_autofree char *imported_at = time != NULL ? g_date_time_format_iso8601 (time) : NULL;
  JsonArray *columns, *titles;

  json_object_set_string_member (object, "name", self->name);
  json_object_set_int_member (object, "rows", self->n_rows);
  columns = rv_json_add_array (object, "columns");
  titles = rv_json_add_array (object, "titles");
  for (guint i = 0; self->columns[i] != NULL; i++)
    {
      json_array_add_string_element (columns, self->columns[i]);
      json_array_add_string_element (titles, self->titles[i]);
    }
  rv_json_put_string (object, "source", self->source);
  rv_json_put_string (object, "imported_at", imported_at);
  if (self->uses != NULL)
    add_uses (self, rv_json_add_object (object, "uses"));
  return object;
}

int
rv_catalog_find_column (const RvCatalog *self, const char *column, GError **error)
{
  g_autofree char *name = rv_catalog_name_column (column);
  g_autofree char *known = NULL;

  for (int i = 0; self->columns[i] != NULL; i++)
    if (g_str_equal (self->columns[i], name))
      return i;

  known = g_strjoinv (", ", self->columns);
  g_set_error (error, RV_ERROR, RV_ERROR_NOT_FOUND,
               _ ("The catalog “%s” has no column “%s”. It has: %s."), self->name, column, known);
  return -1;
}

char *
rv_catalogs_read_stamp (RvProject *project, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT coalesce(group_concat(id || '.' || revision), '') AS stamp FROM catalogs", "");

  return g_strdup (rv_json_string (rv_json_object_at (rows, 0), "stamp"));
}

RvCatalog *
rv_catalogs_get (RvProject *project, const char *name, GError **error)
{
  g_autoptr (RvCatalogFile) file = NULL;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  file = rv_catalog_file_open (project, name, error);
  if (file != NULL && file->catalog->uses == NULL)
    file->catalog->likely_uses = rv_catalog_file_match_uses (file);
  return file != NULL ? g_steal_pointer (&file->catalog) : NULL;
}

/* A damaged catalog is still listed, so that it can be replaced or removed. */
static RvCatalog *
describe_damaged (const char *name)
{
  RvCatalog *self = g_new0 (RvCatalog, 1);

  self->name = g_strdup (name);
  self->columns = g_new0 (char *, 1);
  self->titles = g_new0 (char *, 1);
  self->source = g_strdup ("");
  self->likely_uses = rv_catalog_uses_match (self->columns, NULL, NULL);
  return self;
}

GPtrArray *
rv_catalogs_list (RvProject *project, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;
  GPtrArray *catalogs;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  rows = rv_db_query (rv_project_get_db (project), error, "SELECT name FROM catalogs ORDER BY name",
                      "");
  if (rows == NULL)
    return NULL;

  catalogs = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_catalog_free);
  for (guint i = 0; i < rv_json_length (rows); i++)
    {
      const char *name = rv_json_string (rv_json_object_at (rows, i), "name");
      RvCatalog *catalog = rv_catalogs_get (project, name, NULL);

      g_ptr_array_add (catalogs, catalog != NULL ? catalog : describe_damaged (name));
    }
  return catalogs;
}

gboolean
rv_catalogs_remove (RvProject *project, const char *name, GError **error)
{
  g_autoptr (JsonArray) rows = NULL;
  g_autofree char *path = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (name != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  rows = rv_db_query (rv_project_get_db (project), error,
                      "DELETE FROM catalogs WHERE name = ? RETURNING id", "s", name);
  if (rows == NULL)
    return FALSE;
  if (rv_json_length (rows) == 0)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no catalog named “%s”."), name);

  path = rv_catalog_file_get_path (project, rv_json_int (rv_json_object_at (rows, 0), "id", 0));
  g_unlink (path);
  return TRUE;
}

JsonArray *
rv_catalogs_browse (RvProject *project, const char *name, gint64 offset, guint limit,
                    GError **error)
{
  g_autoptr (RvCatalogFile) file = rv_catalog_file_open (project, name, error);
  g_autoptr (JsonArray) rows = json_array_new ();

  if (file == NULL)
    return NULL;

  for (gint64 i = MAX (offset, 0); i < file->catalog->n_rows && rv_json_length (rows) < limit; i++)
    {
      if (!rv_catalog_file_move_to (file, i + 1, error))
        return NULL;
      rv_catalog_file_append_row (file, rows);
    }
  return g_steal_pointer (&rows);
}

/* Returns the name of the first of @columns that has the value @sought, or NULL. */
static const char *
find_value (RvCatalogFile *file, GArray *columns, const char *sought)
{
  for (guint i = 0; i < columns->len; i++)
    {
      g_autofree char *cell = rv_text_fold (
          rv_catalog_file_get_cell (file, g_array_index (columns, int, i)), RV_FOLD_PUNCTUATION);

      if (g_str_equal (cell, sought))
        return file->catalog->columns[g_array_index (columns, int, i)];
    }
  return NULL;
}

static gboolean
find_rows (RvCatalogFile *file, GArray *columns, const char *value, guint limit, JsonArray *rows,
           GError **error)
{
  g_autoptr (RvSearchTerms) terms = rv_search_terms_new (value);
  g_autofree char *key = rv_search_terms_make_key (terms->whole);
  g_autofree char *filter = rv_catalog_file_write_filter (columns);
  g_autofree char *query = g_strdup_printf ("%s\"%s\"", filter, key);
  g_autofree char *sought = rv_text_fold (value, RV_FOLD_PUNCTUATION);
  g_autoptr (sqlite3_stmt) statement = NULL;
  int status = SQLITE_DONE;

  if (sqlite3_prepare_v2 (file->handle, "SELECT rowid FROM terms (?)", -1, &statement, NULL) !=
      SQLITE_OK)
    return rv_catalog_file_fail (file, error);

  sqlite3_bind_text (statement, 1, query, -1, SQLITE_STATIC);
  while (rv_json_length (rows) < limit && (status = sqlite3_step (statement)) == SQLITE_ROW)
    {
      const char *column;

      if (!rv_catalog_file_move_to (file, sqlite3_column_int64 (statement, 0), error))
        return FALSE;

      /* The row is checked again, since its key also ignores accents, word order and legal forms,
       * and so matches other values too. */
      column = find_value (file, columns, sought);
      if (column != NULL)
        json_object_set_string_member (rv_catalog_file_append_row (file, rows), "column", column);
    }
  return status == SQLITE_ROW || status == SQLITE_DONE || rv_catalog_file_fail (file, error);
}

/* @file may be NULL. */
static JsonArray *
look_up (RvCatalogFile *file, const char *column, const char *value, guint limit, GError **error)
{
  g_autoptr (GArray) columns =
      file != NULL ? rv_catalog_file_find_columns (file, column, error) : NULL;
  g_autoptr (JsonArray) rows = json_array_new ();

  if (columns == NULL ||
      (columns->len > 0 && !find_rows (file, columns, value, limit, rows, error)))
    return NULL;
  return g_steal_pointer (&rows);
}

JsonArray *
rv_catalogs_look_up_plain (RvProject *project, const char *name, const char *column,
                           const char *value, guint limit, GError **error)
{
  g_autoptr (RvCatalogFile) file = rv_catalog_file_open (project, name, error);
  JsonArray *rows = look_up (file, column, value, limit, error);

  for (guint i = 0; i < rv_json_length (rows); i++)
    json_object_remove_member (rv_json_object_at (rows, i), "column");
  return rows;
}

JsonArray *
rv_catalogs_look_up (RvProject *project, const char *name, const char *column, const char *value,
                     guint limit, GError **error)
{
  g_autoptr (RvCatalogFile) file = rv_catalog_file_open (project, name, error);
  g_autoptr (JsonArray) rows = look_up (file, column, value, limit, error);

  return rows != NULL ? rv_catalog_file_apply_uses (file, column, rows) : NULL;
}
