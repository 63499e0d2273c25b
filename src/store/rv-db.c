/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-debug.h"
#include "store/rv-db-private.h"

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-write-lock.h"

#include <glib/gi18n.h>
#include <sqlite3.h>

#define BUSY_TIMEOUT_MS 60000
#define MAX_STATEMENTS 200

struct _RvDb
{
  sqlite3 *handle;
  /* Prepared statements by their SQL. With its triggers, a write takes longer to prepare than to
   * run. */
  GHashTable *statements;
};

struct _RvBatch
{
  RvDb *db;
  gboolean nested;
  gboolean committed;
  gboolean has_write_lock;
};

static void
finalize_statement (gpointer statement)
{
  sqlite3_finalize (statement);
}

static void
put_back (sqlite3_stmt *statement)
{
  sqlite3_reset (statement);
  sqlite3_clear_bindings (statement);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, put_back)

static gboolean
fail (RvDb *self, GError **error)
{
  return rv_fail (error, RV_ERROR_STORAGE, _ ("The project’s database cannot be used: %s."),
                  sqlite3_errmsg (self->handle));
}

char *
rv_db_describe_library (void)
{
  return g_strconcat ("SQLite ", sqlite3_libversion (), NULL);
}

RvDb *
rv_db_open (const char *path, gboolean create, GError **error)
{
  g_autoptr (RvDb) self = g_new0 (RvDb, 1);

  self->statements = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, finalize_statement);
  if (sqlite3_open_v2 (path, &self->handle,
                       SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0),
                       NULL) != SQLITE_OK)
    {
      fail (self, error);
      return NULL;
    }

  rv_debug (RV_LOG_STORE, "Opened the database %s", path);
  sqlite3_busy_timeout (self->handle, BUSY_TIMEOUT_MS);
  if (!rv_db_script (
          self, "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON",
          error))
    return NULL;
  return g_steal_pointer (&self);
}

void
rv_db_close (RvDb *self)
{
  g_hash_table_unref (self->statements);
  sqlite3_close (self->handle);
  g_free (self);
}

gboolean
rv_db_script (RvDb *self, const char *sql, GError **error)
{
  return sqlite3_exec (self->handle, sql, NULL, NULL, NULL) == SQLITE_OK || fail (self, error);
}

/* Retries, since SQLite's busy timeout does not apply to the lock that this needs. */
gboolean
rv_db_use_wal (RvDb *self, GError **error)
{
  const int pause_ms = 10;
  int status = SQLITE_BUSY;

  for (int waited = 0; status == SQLITE_BUSY && waited < BUSY_TIMEOUT_MS; waited += pause_ms)
    {
      status = sqlite3_exec (self->handle, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
      if (status == SQLITE_BUSY)
        sqlite3_sleep (pause_ms);
    }
  return status == SQLITE_OK || fail (self, error);
}

static int
bind_key (sqlite3_stmt *statement, int index, gint64 key)
{
  return key != 0 ? sqlite3_bind_int64 (statement, index, key)
                  : sqlite3_bind_null (statement, index);
}

static int
bind_all (sqlite3_stmt *statement, const char *types, va_list args)
{
  int status = SQLITE_OK;

  for (int i = 1; types[i - 1] != '\0' && status == SQLITE_OK; i++)
    switch (types[i - 1])
      {
      case 's':
        status = sqlite3_bind_text (statement, i, va_arg (args, const char *), -1, SQLITE_STATIC);
        break;
      case 'i':
        status = sqlite3_bind_int (statement, i, va_arg (args, int));
        break;
      case 'x':
        status = sqlite3_bind_int64 (statement, i, va_arg (args, gint64));
        break;
      case 'k':
        status = bind_key (statement, i, va_arg (args, gint64));
        break;
      case 'd':
        status = sqlite3_bind_double (statement, i, va_arg (args, double));
        break;
      default:
        g_assert_not_reached ();
      }
  return status;
}

static void
put_time (JsonObject *row, const char *name, gint64 seconds)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (seconds);
  g_autofree char *text = time != NULL ? g_date_time_format_iso8601 (time) : NULL;

  rv_json_put_string (row, name, text);
}

static gboolean
read_column (sqlite3_stmt *statement, int column, JsonObject *row, GError **error)
{
  const char *title = sqlite3_column_name (statement, column);
  g_autofree char *name = g_strndup (title, strcspn (title, ":"));
  int type = sqlite3_column_type (statement, column);

  if (type == SQLITE_NULL)
    return TRUE;

  if (g_str_has_suffix (title, ":json"))
    {
      JsonNode *node =
          rv_json_parse_stored ((const char *) sqlite3_column_text (statement, column), error);

      if (node == NULL)
        return FALSE;
      json_object_set_member (row, name, node);
    }
  else if (g_str_has_suffix (title, ":bool"))
    json_object_set_boolean_member (row, name, sqlite3_column_int (statement, column) != 0);
  else if (g_str_has_suffix (title, ":time"))
    put_time (row, name, sqlite3_column_int64 (statement, column));
  else if (type == SQLITE_INTEGER)
    json_object_set_int_member (row, name, sqlite3_column_int64 (statement, column));
  else if (type == SQLITE_FLOAT)
    json_object_set_double_member (row, name, sqlite3_column_double (statement, column));
  else
    json_object_set_string_member (row, name,
                                   (const char *) sqlite3_column_text (statement, column));
  return TRUE;
}

static sqlite3_stmt *
prepare (RvDb *self, const char *sql)
{
  sqlite3_stmt *statement = g_hash_table_lookup (self->statements, sql);

  if (statement != NULL)
    return statement;

  if (g_hash_table_size (self->statements) == MAX_STATEMENTS)
    g_hash_table_remove_all (self->statements);
  if (sqlite3_prepare_v2 (self->handle, sql, -1, &statement, NULL) == SQLITE_OK)
    g_hash_table_insert (self->statements, g_strdup (sql), statement);
  return statement;
}

static gboolean
execute (RvDb *self, JsonArray *rows, GError **error, const char *sql, const char *types,
         va_list args)
{
  g_autoptr (sqlite3_stmt) statement = prepare (self, sql);
  int status;

  if (statement == NULL || bind_all (statement, types, args) != SQLITE_OK)
    return fail (self, error);

  while ((status = sqlite3_step (statement)) == SQLITE_ROW)
    {
      JsonObject *row = rows != NULL ? rv_json_append_object (rows) : NULL;

      for (int i = 0; row != NULL && i < sqlite3_column_count (statement); i++)
        if (!read_column (statement, i, row, error))
          return FALSE;
    }
  return status == SQLITE_DONE || fail (self, error);
}

gboolean
rv_db_run (RvDb *self, GError **error, const char *sql, const char *types, ...)
{
  gboolean done;
  va_list args;

  va_start (args, types);
  done = execute (self, NULL, error, sql, types, args);
  va_end (args);
  return done;
}

JsonArray *
rv_db_query (RvDb *self, GError **error, const char *sql, const char *types, ...)
{
  g_autoptr (JsonArray) rows = json_array_new ();
  gboolean done;
  va_list args;

  va_start (args, types);
  done = execute (self, rows, error, sql, types, args);
  va_end (args);
  return done ? g_steal_pointer (&rows) : NULL;
}

gint64
rv_db_last_id (RvDb *self)
{
  return sqlite3_last_insert_rowid (self->handle);
}

gboolean
rv_db_is_in_batch (RvDb *self)
{
  return !sqlite3_get_autocommit (self->handle);
}

static RvBatch *
begin (RvDb *self, const char *sql, GError **error)
{
  RvBatch batch = { self, rv_db_is_in_batch (self) };

  return rv_db_script (self, batch.nested ? "SAVEPOINT batch" : sql, error)
             ? g_memdup2 (&batch, sizeof batch)
             : NULL;
}

RvBatch *
rv_db_begin (RvDb *self, GError **error)
{
  RvBatch *batch = begin (self, "BEGIN IMMEDIATE", error);

  if (batch != NULL && !batch->nested)
    {
      batch->has_write_lock = TRUE;
      rv_write_lock_note_taken ();
    }
  return batch;
}

RvBatch *
rv_db_try_begin (RvDb *self)
{
  RvBatch *batch;

  sqlite3_busy_timeout (self->handle, 0);
  batch = rv_db_is_in_batch (self) ? NULL : rv_db_begin (self, NULL);
  sqlite3_busy_timeout (self->handle, BUSY_TIMEOUT_MS);
  return batch;
}

/* All reads in the batch see the project as it was at one moment. */
RvBatch *
rv_db_begin_reading (RvDb *self, GError **error)
{
  return begin (self, "BEGIN", error);
}

static void
note_end (RvBatch *self)
{
  if (self->has_write_lock)
    rv_write_lock_note_released ();
  self->has_write_lock = FALSE;
}

gboolean
rv_batch_commit (RvBatch *self, GError **error)
{
  self->committed = rv_db_script (self->db, self->nested ? "RELEASE batch" : "COMMIT", error);
  if (self->committed)
    note_end (self);
  return self->committed;
}

void
rv_batch_free (RvBatch *self)
{
  if (!self->committed)
    rv_db_script (self->db, self->nested ? "ROLLBACK TO batch; RELEASE batch" : "ROLLBACK", NULL);
  note_end (self);
  g_free (self);
}

JsonArray *
rv_db_unwrap (JsonArray *rows)
{
  JsonArray *records = rows != NULL ? json_array_new () : NULL;

  for (guint i = 0; i < rv_json_length (rows); i++)
    json_array_add_object_element (
        records, json_object_ref (rv_json_object (rv_json_object_at (rows, i), "record")));
  return records;
}
