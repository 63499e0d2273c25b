/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-pending-files.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

#include "core/rv-json.h"
#include "store/rv-deletion-private.h"
#include "store/rv-folder.h"
#include "store/rv-leases.h"
#include "store/rv-project-folder.h"
#include "store/rv-project-private.h"

#define HASH_LENGTH 64
#define SET_ASIDE ".set-aside"
#define SET_ASIDE_SECONDS (30 * G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND)

/* Returns the path of the marker for @hash, or of the markers' folder if @hash is NULL. */
static char *
build_path (const char *dir, const char *hash)
{
  return g_build_filename (dir, ".pending-files", hash, NULL);
}

void
rv_pending_files_start (const char *dir)
{
  g_autofree char *folder = build_path (dir, NULL);
  g_autoptr (GDir) marks = g_dir_open (folder, 0, NULL);
  const char *hash;

  while (marks != NULL && (hash = g_dir_read_name (marks)) != NULL)
    {
      g_autofree char *mark = build_path (dir, hash);

      g_unlink (mark);
    }
  rv_project_folder_make_folder (folder);
}

void
rv_pending_files_add (RvProject *project, const char *hash)
{
  g_autofree char *mark = build_path (rv_project_get_dir (project), hash);

  rv_project_folder_make_file (mark);
}

void
rv_pending_files_confirm (RvProject *project, const char *hash)
{
  g_autofree char *mark = build_path (rv_project_get_dir (project), hash);

  if (!rv_db_is_in_batch (rv_project_get_db (project)))
    g_unlink (mark);
}

/* Returns the hashes of the pending files, or NULL if the project does not mark them yet. */
static GHashTable *
list_pending (RvProject *project)
{
  g_autofree char *folder = build_path (rv_project_get_dir (project), NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GHashTable *hashes =
      dir != NULL ? g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) : NULL;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    g_hash_table_add (hashes, g_strdup (name));
  return hashes;
}

static gboolean
set_aside (RvProject *project, const char *path, const char *name)
{
  g_autofree char *folder = g_build_filename (rv_project_get_dir (project), SET_ASIDE, NULL);
  g_autoptr (GFile) source = g_file_new_for_path (path);
  g_autoptr (GFile) target = g_file_new_build_filename (folder, name, NULL);

  return rv_project_folder_make_folder (folder) &&
         g_file_move (source, target, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL);
}

/* Goes by the folder's modification time, which is when a file was last added or removed. */
static void
expire_set_aside (RvProject *project)
{
  g_autofree char *folder = g_build_filename (rv_project_get_dir (project), SET_ASIDE, NULL);
  GStatBuf status;

  if (g_lstat (folder, &status) == 0 &&
      rv_project_now (project) - status.st_mtime > SET_ASIDE_SECONDS)
    rv_folder_remove (folder);
}

/* An interrupted write leaves a file whose name only starts with the hash. */
static gboolean
remove_unnamed (RvProject *project, GHashTable *pending, JsonArray *rows)
{
  g_autofree char *folder = g_build_filename (rv_project_get_dir (project), "files", NULL);
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  gboolean done = TRUE;
  const char *name;

  for (guint i = 0; i < rv_json_length (rows); i++)
    g_hash_table_add (named, (gpointer) rv_json_string (rv_json_object_at (rows, i), "hash"));

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *hash = g_strndup (name, HASH_LENGTH);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!g_hash_table_contains (named, name) &&
          (pending == NULL || g_hash_table_contains (pending, hash)) &&
          g_regex_match_simple ("^[0-9a-f]{64}(\\.[0-9A-Z]{6})?\\z", name, G_REGEX_RAW, 0))
        done &= pending != NULL ? g_unlink (path) == 0 : set_aside (project, path, name);
    }
  return done;
}

/* An import holds the database's lock from its first file to its commit, so no import is under way
 * while the sweep has that lock. */
static void
sweep (RvProject *project)
{
  RvDb *db = rv_project_get_db (project);
  g_autoptr (RvBatch) batch = rv_db_try_begin (db);
  g_autoptr (GHashTable) pending = batch != NULL ? list_pending (project) : NULL;
  g_autoptr (JsonArray) rows = batch != NULL ? rv_db_query (db, NULL,
                                                            "SELECT hash FROM (" RV_STORED_FILES
                                                            ") UNION SELECT hash FROM originals",
                                                            "")
                                             : NULL;

  if (rows != NULL && remove_unnamed (project, pending, rows))
    rv_pending_files_start (rv_project_get_dir (project));
}

void
rv_pending_files_sweep (RvProject *project)
{
  g_autoptr (GHashTable) pending = list_pending (project);

  expire_set_aside (project);
  if ((pending != NULL && g_hash_table_size (pending) == 0) ||
      !rv_project_take_lease (project, RV_LEASE_OF_STORED_FILES))
    return;

  sweep (project);
  rv_project_drop_lease (project, RV_LEASE_OF_STORED_FILES);
}
