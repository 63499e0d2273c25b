/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-watched.h"

#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-project-private.h"
#include "store/rv-sandbox.h"
#include "store/rv-trial.h"

/* A file that was refused here may have been imported by hand since. */
#define NEEDS_ATTENTION                                                                            \
  "(is_problem AND (outcome = 'late' OR NOT EXISTS (SELECT 1 FROM originals WHERE hash = w.hash)))"

JsonObject *
rv_watched_get (RvProject *project, GError **error)
{
  g_autoptr (JsonArray) rows = rv_db_query (
      rv_project_get_db (project), error,
      "SELECT folder, coalesce(wait, ?) AS wait, problem FROM (SELECT 1) LEFT JOIN watched_folder",
      "i", RV_WATCHED_DEFAULT_WAIT);

  return rows != NULL ? json_object_ref (rv_json_object_at (rows, 0)) : NULL;
}

gboolean
rv_watched_set (RvProject *project, const char *folder, gint64 wait, GError **error)
{
  RvDb *db;
  g_autoptr (RvBatch) batch = NULL;

  g_return_val_if_fail (project != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  db = rv_project_get_db (project);
  if (rv_project_is_trial (project))
    return rv_fail (error, RV_ERROR_REFUSED, _ ("The Playground and evaluations watch no folder."));
  if (folder != NULL && !g_utf8_validate (folder, -1, NULL))
    return rv_fail (error, RV_ERROR_INVALID, _ ("The folder’s path must be UTF-8."));
  if (folder != NULL && !rv_sandbox_check_path (folder, error))
    return FALSE;
  if (wait < 0 || wait > RV_WATCHED_LONGEST_WAIT)
    return rv_fail (error, RV_ERROR_INVALID, _ ("The wait must be from 0 to %d seconds."),
                    RV_WATCHED_LONGEST_WAIT);

  batch = rv_db_begin (db, error);
  return batch != NULL &&
         rv_db_run (db, error,
                    "DELETE FROM watched_files WHERE ? IS NOT (SELECT folder FROM watched_folder)",
                    "s", folder) &&
         rv_db_run (db, error, "REPLACE INTO watched_folder VALUES (1, ?, ?, NULL)", "sx", folder,
                    wait) &&
         rv_batch_commit (batch, error);
}

gboolean
rv_watched_set_problem (RvProject *project, const char *problem, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error,
                    "UPDATE watched_folder SET problem = ? WHERE folder IS NOT NULL", "s", problem);
}

gboolean
rv_watched_put_file (RvProject *project, const RvWatchedFile *file, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error,
                    "REPLACE INTO watched_files (uri, name, signature, outcome, hash, message, "
                    "has_extraction, transaction_id, at, is_problem) "
                    "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?4 NOT IN ('imported', 'known'))",
                    "ssssssikx", file->uri, file->name, file->signature, file->outcome, file->hash,
                    file->message, file->has_extraction, file->transaction,
                    rv_project_now (project));
}

gboolean
rv_watched_resign_file (RvProject *project, const char *uri, const char *signature, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error,
                    "UPDATE watched_files SET signature = ? WHERE uri = ?", "ss", signature, uri);
}

gboolean
rv_watched_forget_file (RvProject *project, const char *uri, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error, "DELETE FROM watched_files WHERE uri = ?",
                    "s", uri);
}

gboolean
rv_watched_dismiss_file (RvProject *project, const char *uri, GError **error)
{
  return rv_db_run (rv_project_get_db (project), error,
                    "UPDATE watched_files SET is_problem = 0 WHERE uri = ?", "s", uri);
}

JsonArray *
rv_watched_list_files (RvProject *project, int limit, GError **error)
{
  return rv_db_query (rv_project_get_db (project), error,
                      "SELECT " NEEDS_ATTENTION
                      " AS \"needs_attention:bool\", uri, name, signature, "
                      "outcome, hash, message, has_extraction AS \"has_extraction:bool\", "
                      "transaction_id AS \"transaction\", at AS \"at:time\" "
                      "FROM watched_files AS w ORDER BY 1 DESC, rowid DESC LIMIT ?",
                      "i", limit);
}

gint64
rv_watched_count_problems (RvProject *project, GError **error)
{
  g_autoptr (JsonArray) rows =
      rv_db_query (rv_project_get_db (project), error,
                   "SELECT count(*) AS count FROM watched_files AS w WHERE " NEEDS_ATTENTION, "");

  return rv_json_int (rv_json_object_at (rows, 0), "count", -1);
}
