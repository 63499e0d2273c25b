/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-catalog-writer.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-search-terms.h"
#include "store/rv-catalog-file-private.h"
#include "store/rv-project-folder.h"
#include "store/rv-project-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define DRAFT_PREFIX "draft-"

struct _RvCatalogWriter
{
  RvProject *project;
  const RvCatalog *catalog;
  GCancellable *cancellable;
  int folder; /* every writer holds a shared lock on it */
  int file;
  char *path;
  sqlite3 *handle;
  sqlite3_stmt *add_row;
  sqlite3_stmt *add_terms;
  gint64 n_rows;
  gint64 imported_at;
};

static gboolean
fail_for (RvCatalogWriter *self, const char *cause, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return FALSE;
  return rv_fail (error, RV_ERROR_STORAGE, _ ("The catalog “%s” cannot be saved: %s."),
                  self->catalog->name, cause);
}

static gboolean
fail (RvCatalogWriter *self, GError **error)
{
  return fail_for (self, sqlite3_errmsg (self->handle), error);
}

/* Removes the unfinished files of imports that were killed. */
static void
remove_drafts (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_prefix (name, DRAFT_PREFIX))
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);

        g_unlink (path);
      }
}

static gboolean
create_draft (RvCatalogWriter *self, GError **error)
{
  g_autofree char *any_path = rv_catalog_file_get_path (self->project, 0);
  g_autofree char *folder = g_path_get_dirname (any_path);

  if (!rv_project_folder_make_folder (folder) ||
      (self->folder = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
    return fail_for (self, g_strerror (errno), error);

  if (flock (self->folder, LOCK_EX | LOCK_NB) == 0)
    remove_drafts (folder);
  flock (self->folder, LOCK_SH);

  self->path = g_build_filename (folder, DRAFT_PREFIX "XXXXXX", NULL);
  self->file = g_mkstemp_full (self->path, O_RDWR | O_CLOEXEC, 0600);
  if (self->file < 0)
    return fail_for (self, g_strerror (errno), error);

  rv_project_folder_inherit (self->path);
  return TRUE;
}

static void
reverse_cb (sqlite3_context *context, int argc, sqlite3_value **argv)
{
  sqlite3_result_text (context,
                       rv_catalog_file_reverse_word ((const char *) sqlite3_value_text (argv[0])),
                       -1, g_free);
}

static int
progress_cb (gpointer cancellable)
{
  return g_cancellable_is_cancelled (cancellable);
}

static gboolean
run (RvCatalogWriter *self, char *sql)
{
  int status = sqlite3_exec (self->handle, sql, NULL, NULL, NULL);

  sqlite3_free (sql);
  return status == SQLITE_OK;
}

static gboolean
prepare_insert (RvCatalogWriter *self, const char *table, const char *columns,
                sqlite3_stmt **statement)
{
  g_autoptr (GString) sql = g_string_new (NULL);

  g_string_printf (sql, "INSERT INTO %s (rowid, %s) VALUES (?", table, columns);
  for (guint i = 0; self->catalog->columns[i] != NULL; i++)
    g_string_append (sql, ", ?");
  g_string_append_c (sql, ')');
  return sqlite3_prepare_v2 (self->handle, sql->str, -1, statement, NULL) == SQLITE_OK;
}

/* A draft that fails is thrown away whole, so it needs no journal. */
static gboolean
create_tables (RvCatalogWriter *self)
{
  const RvCatalog *catalog = self->catalog;
  g_autoptr (GString) columns = g_string_new (NULL);

  for (guint i = 0; catalog->columns[i] != NULL; i++)
    g_string_append_printf (columns, "%sc%u", i > 0 ? ", " : "", i);

  if (!run (self,
            sqlite3_mprintf (
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                "PRAGMA cache_size = -65536; BEGIN;"
                "CREATE TABLE about (source, imported_at, n_rows);"
                "CREATE TABLE columns (name, title);"
                "CREATE TABLE rows (%s);"
                "CREATE TABLE words (word TEXT PRIMARY KEY, backward TEXT, n_rows) WITHOUT ROWID;"
                "CREATE VIRTUAL TABLE terms USING fts5 (%s, content = '', columnsize = 0,"
                "  detail = column, tokenize = \"ascii tokenchars '%c%c'\");"
                "INSERT INTO terms (terms, rank) VALUES ('hashsize', 33554432), ('automerge', 0);",
                columns->str, columns->str, RV_SEARCH_TERM_KEY_MARK, RV_SEARCH_TERM_CODE_MARK)))
    return FALSE;

  for (guint i = 0; catalog->columns[i] != NULL; i++)
    if (!run (self, sqlite3_mprintf ("INSERT INTO columns VALUES (%Q, %Q)", catalog->columns[i],
                                     catalog->titles[i])))
      return FALSE;

  return prepare_insert (self, "rows", columns->str, &self->add_row) &&
         prepare_insert (self, "terms", columns->str, &self->add_terms);
}

RvCatalogWriter *
rv_catalog_writer_new (RvProject *project, const RvCatalog *catalog, GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (RvCatalogWriter) self = NULL;

  g_return_val_if_fail (project != NULL, NULL);
  g_return_val_if_fail (catalog != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  self = g_new0 (RvCatalogWriter, 1);
  *self = (RvCatalogWriter){ project, catalog, cancellable, .folder = -1, .file = -1 };
  self->imported_at = rv_project_now (project);
  if (!create_draft (self, error))
    return NULL;

  if (sqlite3_open_v2 (self->path, &self->handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                       NULL) != SQLITE_OK ||
      sqlite3_create_function (self->handle, "reverse_word", 1, SQLITE_UTF8, NULL, reverse_cb, NULL,
                               NULL) != SQLITE_OK ||
      !create_tables (self))
    {
      fail (self, error);
      return NULL;
    }

  sqlite3_progress_handler (self->handle, 1000, progress_cb, cancellable);
  return g_steal_pointer (&self);
}

static void
close_database (RvCatalogWriter *self)
{
  g_clear_pointer (&self->add_row, sqlite3_finalize);
  g_clear_pointer (&self->add_terms, sqlite3_finalize);
  g_clear_pointer (&self->handle, sqlite3_close);
}

void
rv_catalog_writer_free (RvCatalogWriter *self)
{
  close_database (self);
  if (self->file >= 0 && self->path != NULL)
    g_unlink (self->path);
  if (self->file >= 0)
    close (self->file);
  if (self->folder >= 0)
    close (self->folder);
  g_free (self->path);
  g_free (self);
}

static void
append_term (GString *text, const char *term)
{
  g_string_append_c (g_string_append (text, term), ' ');
}

/* A key that comes twice is stored once. */
static char *
write_terms (const char *cell)
{
  g_autoptr (RvSearchTerms) terms = rv_search_terms_new (cell);
  GString *text = g_string_new (NULL);

  if (terms->words->len > 0)
    {
      g_autofree char *whole = rv_search_terms_make_key (terms->whole);
      g_autofree char *in_order = rv_search_terms_make_key_of_words (terms->words, FALSE);
      g_autofree char *in_any_order = rv_search_terms_make_key_of_words (terms->words, TRUE);

      append_term (text, whole);
      append_term (text, in_order);
      append_term (text, in_any_order);
    }
  for (guint i = 0; i < terms->words->len; i++)
    append_term (text, terms->words->pdata[i]);
  return g_string_free (text, FALSE);
}

static gboolean
insert (sqlite3_stmt *statement, gint64 id)
{
  sqlite3_bind_int64 (statement, 1, id);
  sqlite3_step (statement);
  return sqlite3_reset (statement) == SQLITE_OK;
}

gboolean
rv_catalog_writer_add (RvCatalogWriter *self, const char *const *cells, GError **error)
{
  for (int i = 0; self->catalog->columns[i] != NULL; i++)
    {
      sqlite3_bind_text (self->add_row, i + 2, cells[i], -1, SQLITE_STATIC);
      sqlite3_bind_text (self->add_terms, i + 2, write_terms (cells[i]), -1, g_free);
    }

  self->n_rows++;
  return (insert (self->add_row, self->n_rows) && insert (self->add_terms, self->n_rows)) ||
         fail (self, error);
}

static gboolean
write_choice (RvCatalogWriter *self, const RvCatalogUse *use, int position)
{
  return run (self, sqlite3_mprintf ("INSERT INTO choices VALUES (%Q, %d)", use->name, position));
}

static gboolean
write_choices (RvCatalogWriter *self)
{
  GPtrArray *uses = self->catalog->uses;
  gboolean done = run (self, sqlite3_mprintf ("DROP TABLE IF EXISTS choices;"
                                              "CREATE TABLE choices (use, position)"));

  for (guint i = 0; done && uses != NULL && i < uses->len; i++)
    {
      const RvCatalogUse *use = uses->pdata[i];

      if (use->is_chosen && use->columns->len == 0)
        done = write_choice (self, use, -1);
      for (guint j = 0; done && use->is_chosen && j < use->columns->len; j++)
        done = write_choice (self, use, g_array_index (use->columns, int, j));
    }
  return done;
}

/* Keys sort before every word, so one comparison keeps them out of the table of words. */
static gboolean
finish_tables (RvCatalogWriter *self)
{
  G_STATIC_ASSERT (RV_SEARCH_TERM_KEY_MARK < RV_SEARCH_TERM_CODE_MARK);

  return run (self, sqlite3_mprintf (
                        "INSERT INTO about VALUES (%Q, %lld, %lld);"
                        "INSERT INTO terms (terms) VALUES ('optimize');"
                        "CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab (main, terms, row);"
                        "INSERT INTO words SELECT term, reverse_word(term), doc FROM vocabulary"
                        "  WHERE term >= '%c';"
                        "CREATE INDEX words_backward ON words (backward, n_rows);"
                        "COMMIT",
                        self->catalog->source, (sqlite3_int64) self->imported_at,
                        (sqlite3_int64) self->n_rows, RV_SEARCH_TERM_CODE_MARK));
}

static gboolean
finish_draft (RvCatalogWriter *self, GError **error)
{
  if (!write_choices (self))
    return fail (self, error);

  close_database (self);
  if (fsync (self->file) != 0)
    return fail_for (self, g_strerror (errno), error);
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

static gboolean
install_draft (RvCatalogWriter *self, GError **error)
{
  RvDb *db = rv_project_get_db (self->project);
  g_autoptr (RvBatch) batch = finish_draft (self, error) ? rv_db_begin (db, error) : NULL;
  g_autoptr (JsonArray) rows = NULL;
  g_autofree char *path = NULL;

  if (batch == NULL)
    return FALSE;

  rows = rv_db_query (db, error,
                      "INSERT INTO catalogs (name) VALUES (?) "
                      "ON CONFLICT DO UPDATE SET revision = revision + 1 RETURNING id",
                      "s", self->catalog->name);
  if (rows == NULL)
    return FALSE;

  path =
      rv_catalog_file_get_path (self->project, rv_json_int (rv_json_object_at (rows, 0), "id", 0));
  if (g_rename (self->path, path) != 0)
    return fail_for (self, g_strerror (errno), error);

  g_clear_pointer (&self->path, g_free);
  fsync (self->folder);
  return rv_batch_commit (batch, error);
}

gboolean
rv_catalog_writer_commit (RvCatalogWriter *self, GError **error)
{
  return finish_tables (self) ? install_draft (self, error) : fail (self, error);
}

gboolean
rv_catalog_writer_copy (RvProject *project, const char *original, const RvCatalog *catalog,
                        GError **error)
{
  g_autoptr (RvCatalogFile) file = rv_catalog_file_open (project, original, error);
  g_autoptr (RvCatalogWriter) self = g_new0 (RvCatalogWriter, 1);
  sqlite3_backup *copy = NULL;

  *self = (RvCatalogWriter){ project, catalog, .folder = -1, .file = -1 };
  if (file == NULL || !create_draft (self, error))
    return FALSE;

  if (sqlite3_open_v2 (self->path, &self->handle, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK ||
      !run (self, sqlite3_mprintf ("PRAGMA journal_mode = OFF")) ||
      (copy = sqlite3_backup_init (self->handle, "main", file->handle, "main")) == NULL)
    return fail (self, error);

  sqlite3_backup_step (copy, -1);
  return sqlite3_backup_finish (copy) == SQLITE_OK ? install_draft (self, error)
                                                   : fail (self, error);
}

gboolean
rv_catalog_writer_renew (RvProject *project, const char *name, GError **error)
{
  g_autoptr (RvCatalogFile) file = rv_catalog_file_open (project, name, error);
  g_autoptr (RvCatalogWriter) self =
      file != NULL ? rv_catalog_writer_new (project, file->catalog, NULL, error) : NULL;
  g_autofree const char **cells = NULL;

  if (self == NULL)
    return FALSE;

  self->imported_at = file->catalog->imported_at;
  cells = g_new0 (const char *, g_strv_length (file->catalog->columns) + 1);
  for (gint64 id = 1; id <= file->catalog->n_rows; id++)
    {
      if (!rv_catalog_file_move_to (file, id, error))
        return FALSE;
      for (int i = 0; file->catalog->columns[i] != NULL; i++)
        cells[i] = rv_catalog_file_get_cell (file, i);
      if (!rv_catalog_writer_add (self, cells, error))
        return FALSE;
    }
  return rv_catalog_writer_commit (self, error);
}
