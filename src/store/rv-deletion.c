/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-debug.h"
#include "store/rv-deletion-private.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-claims.h"
#include "store/rv-leases.h"
#include "store/rv-project-private.h"

#define HASH_LENGTH 64
#define POLL_MICROSECONDS 50000

/* A property "discarded:HASH" stands for each file of a deleted transaction until the purge. */
#define IS_DISCARDED "key GLOB 'discarded:*'"

static gboolean
check_deletable (RvDb *db, gint64 id, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (db, error,
                   "SELECT EXISTS (SELECT 1 FROM deliveries WHERE transaction_id = t.id "
                   "AND state IN ('pending', 'failed')) AS \"undelivered:bool\" "
                   "FROM transactions AS t WHERE id = ?",
                   "x", id);
  JsonObject *row = rv_json_object_at (rows, 0);

  if (rows != NULL && row == NULL)
    return rv_fail (error, RV_ERROR_NOT_FOUND, _ ("There is no transaction %lld."), (long long) id);
  if (rv_json_boolean (row, "undelivered", FALSE))
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("Transaction %lld has yet to be delivered. Retry or withdraw its delivery "
                       "first."),
                    (long long) id);
  return rows != NULL;
}

static gboolean
refuse_as_busy (gint64 id, GError **error)
{
  return rv_fail (error, RV_ERROR_REFUSED,
                  _ ("Transaction %lld is being worked on. Wait for that to end, or review it by "
                     "hand first."),
                  (long long) id);
}

static gboolean
check_unclaimed (RvProject *project, gint64 id, GError **error)
{
  RvClaim claim;

  if (!rv_claims_get (project, id, &claim, error))
    return FALSE;
  return (claim.state != RV_CLAIM_STATE_ACTIVE && claim.state != RV_CLAIM_STATE_CHECKING) ||
         refuse_as_busy (id, error);
}

static gboolean
delete_rows (RvProject *project, gint64 id, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);

  return batch != NULL && check_deletable (db, id, error) && check_unclaimed (project, id, error) &&
         rv_db_run (db, error,
                    "REPLACE INTO properties "
                    "SELECT 'discarded:' || hash, '' FROM (" RV_STORED_FILES ") WHERE id = ?",
                    "x", id) &&
         rv_db_run (db, error, "DELETE FROM lesson_marks WHERE transaction_id = ?", "x", id) &&
         rv_db_run (db, error, "DELETE FROM transactions WHERE id = ?", "x", id) &&
         rv_batch_commit (batch, error);
}

gboolean
rv_deletion_delete (RvProject *project, gint64 id, GError **error)
{
  gboolean done;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!rv_project_take_lease (project, id))
    return refuse_as_busy (id, error);

  done = delete_rows (project, id, error);
  rv_project_drop_lease (project, id);
  return done;
}

/* Also removes what an interrupted write left, under a name that starts with the same hash. */
static gboolean
remove_files (RvProject *project, JsonArray *rows, GError **error)
{
  g_autofree char *folder = g_build_filename (rv_project_get_dir (project), "files", NULL);
  g_autoptr (GHashTable) hashes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  for (guint i = 0; i < rv_json_length (rows); i++)
    g_hash_table_add (hashes, (gpointer) rv_json_string (rv_json_object_at (rows, i), "hash"));

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *hash = g_strndup (name, HASH_LENGTH);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_hash_table_contains (hashes, hash) && g_unlink (path) != 0 && errno != ENOENT)
        return rv_fail (error, RV_ERROR_STORAGE, _ ("A stored file cannot be removed: %s."),
                        g_strerror (errno));
    }
  return TRUE;
}

/* The files are removed while the database is locked, so that no import comes to rely on one
 * meanwhile. The search index forgets words only when its segments are merged. */
static gboolean
purge (RvProject *project, GError **error)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_begin (db, error);
  g_autoptr (JsonArray) unused =
      batch != NULL
          ? rv_db_query (db, error,
                         "SELECT substr(key, instr(key, ':') + 1) AS hash FROM properties "
                         "WHERE " IS_DISCARDED " EXCEPT SELECT hash FROM (" RV_STORED_FILES ")",
                         "")
          : NULL;

  return unused != NULL && remove_files (project, unused, error) &&
         rv_db_script (db,
                       "INSERT INTO search (search) VALUES ('optimize'); "
                       "DELETE FROM properties WHERE " IS_DISCARDED,
                       error) &&
         rv_batch_commit (batch, error) &&
         rv_db_script (db, "PRAGMA wal_checkpoint (TRUNCATE)", error);
}

gboolean
rv_deletion_purge (RvProject *project, GCancellable *cancellable, GError **error)
{
  g_autoptr (JsonArray) due = NULL;
  g_autofree char *scratch = NULL;
  gboolean done;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  due = rv_db_query (rv_project_get_db (project), error,
                     "SELECT key FROM properties WHERE " IS_DISCARDED " LIMIT 1", "");
  scratch = g_build_filename (rv_project_get_dir (project), RV_BACKUP_SCRATCH, NULL);
  if (rv_json_length (due) == 0)
    return due != NULL;
  if (!rv_deletion_prevent_purge (project, cancellable, error))
    return FALSE;

  /* No backup is running, so a scratch file can only be left from one that was killed. */
  g_unlink (scratch);
  done = purge (project, error);
  rv_deletion_allow_purge (project);
  return done;
}

gboolean
rv_deletion_prevent_purge (RvProject *project, GCancellable *cancellable, GError **error)
{
  rv_debug (RV_LOG_STORE, "Taking the lease on the stored files");
  while (!rv_project_take_lease (project, RV_LEASE_OF_STORED_FILES))
    {
      if (errno != EAGAIN && errno != EACCES)
        return rv_fail (error, RV_ERROR_STORAGE, _ ("The project cannot be locked: %s."),
                        g_strerror (errno));
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      g_usleep (POLL_MICROSECONDS);
    }
  return TRUE;
}

void
rv_deletion_allow_purge (RvProject *project)
{
  rv_project_drop_lease (project, RV_LEASE_OF_STORED_FILES);
}
