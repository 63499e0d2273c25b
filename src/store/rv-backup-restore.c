/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-backup-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-folder.h"
#include "store/rv-integration-keys.h"
#include "store/rv-network-folder.h"
#include "store/rv-project-folder.h"
#include "store/rv-project-private.h"
#include "store/rv-sandbox.h"
#include "store/rv-trial.h"
#include "store/rv-watched.h"

#define BLOCK_SIZE 65536

/* The project is unpacked and checked in a folder of this name, inside the one it is meant for. */
#define STAGE ".restoring"

typedef struct
{
  const char *display_name;
  const char *dir;
  const char *stage;
  GCancellable *cancellable;
  JsonArray *losses;
  gboolean revoked_keys;
  gboolean stopped_watching;
} Restorer;

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

static gboolean
fail_as_foreign (const Restorer *self, GError **error)
{
  return rv_fail (error, RV_ERROR_INVALID,
                  _ ("“%s” is not a backup of a project, or not a whole one."), self->display_name);
}

static gboolean
fail_as_damaged (const Restorer *self, const char *part, GError **error)
{
  /* Translators: the name of the backup, then that of a file in it */
  return rv_fail (error, RV_ERROR_INVALID, _ ("The backup “%s” is damaged in %s."),
                  self->display_name, part);
}

static gboolean
fail_to_write (const Restorer *self, GError **error)
{
  int code = errno;
  g_autofree char *name = g_filename_display_name (self->dir);

  return rv_fail (error, RV_ERROR_STORAGE, _ ("The project “%s” cannot be written: %s."), name,
                  g_strerror (code));
}

/* libarchive compares each entry with its checksum as it reads the last block. */
static gboolean
unpack_entry (const Restorer *self, Archive *archive, const char *name, GError **error)
{
  g_autoptr (GFile) file = g_file_new_build_filename (self->stage, name, NULL);
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (file));
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  g_autoptr (GFileOutputStream) stream = NULL;
  gssize size;

  g_mkdir_with_parents (folder, 0700);
  stream = g_file_create (file, G_FILE_CREATE_PRIVATE, self->cancellable, error);
  if (stream == NULL)
    return FALSE;

  while ((size = archive_read_data (archive, block, BLOCK_SIZE)) > 0)
    if (!g_output_stream_write_all (G_OUTPUT_STREAM (stream), block, size, NULL, self->cancellable,
                                    error))
      return FALSE;
  return (size == 0 || fail_as_damaged (self, name, error)) &&
         g_output_stream_close (G_OUTPUT_STREAM (stream), self->cancellable, error);
}

/* Only names that belong in a backup are unpacked, so that no entry can lead out of the folder. */
static gboolean
unpack (const Restorer *self, const char *path, GError **error)
{
  g_autoptr (Archive) archive = archive_read_new ();
  struct archive_entry *entry;
  int status;

  archive_read_support_format_zip_seekable (archive);
  if (archive_read_open_filename (archive, path, BLOCK_SIZE) != ARCHIVE_OK)
    return fail_as_foreign (self, error);

  while ((status = archive_read_next_header (archive, &entry)) == ARCHIVE_OK)
    {
      const char *name = archive_entry_pathname (entry);

      if (name != NULL && (rv_backup_contains (name) || g_str_equal (name, RV_BACKUP_GAPS)) &&
          !unpack_entry (self, archive, name, error))
        return FALSE;
    }
  return (status == ARCHIVE_EOF && rv_project_exists (self->stage)) ||
         fail_as_foreign (self, error);
}

/* Opening also brings an older format up to date. */
static RvProject *
open_checked (const Restorer *self, const char *dir, GError **error)
{
  g_autofree char *path = g_build_filename (dir, "project.db", NULL);
  g_autoptr (RvDb) db = rv_db_open (path, FALSE, NULL);
  g_autoptr (JsonArray) rows = db != NULL
                                   ? rv_db_query (db, NULL,
                                                  "SELECT user_version, quick_check "
                                                  "FROM pragma_user_version, pragma_quick_check",
                                                  "")
                                   : NULL;
  JsonObject *row = rv_json_object_at (rows, 0);
  g_autoptr (GError) cause = NULL;
  RvProject *project = NULL;

  if (g_strcmp0 (rv_json_string (row, "quick_check"), "ok") != 0)
    (void) fail_as_damaged (self, "project.db", error);
  else if (rv_json_int (row, "user_version", 0) <= 0)
    (void) fail_as_foreign (self, error);
  else if (rv_db_use_wal (db, error))
    project = rv_project_open (dir, RV_PROJECT_EXISTING, &cause);

  if (g_error_matches (cause, RV_ERROR, RV_ERROR_REFUSED))
    g_set_error (error, RV_ERROR, RV_ERROR_REFUSED,
                 _ ("The backup “%s” was made by a newer version of Reviewer."),
                 self->display_name);
  else if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return project;
}

static GStrv
read_gaps (const Restorer *self)
{
  g_autofree char *path = g_build_filename (self->stage, RV_BACKUP_GAPS, NULL);
  g_autofree char *text = NULL;

  return g_strsplit (g_file_get_contents (path, &text, NULL, NULL) ? text : "", "\n", -1);
}

/* No checksum covers the name of an entry, so a damaged one shows only as a file that is absent. */
static gboolean
check_whole (const Restorer *self, RvProject *project, const char *prefix, GStrv gaps,
             GError **error)
{
  g_autoptr (JsonArray) needs = rv_backup_list_needs (rv_project_get_db (project), prefix, error);

  for (guint i = 0; i < rv_json_length (needs); i++)
    {
      JsonObject *need = rv_json_object_at (needs, i);
      const char *name = rv_json_string (need, "name");
      g_autofree char *path = g_build_filename (self->stage, name, NULL);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        continue;
      if (!g_strv_contains ((const char *const *) gaps, name))
        return fail_as_damaged (self, name, error);
      json_array_add_object_element (self->losses, json_object_ref (need));
    }
  return needs != NULL;
}

static gboolean
check_trial (const Restorer *self, const char *name, GStrv gaps, GError **error)
{
  g_autofree char *prefix = g_strconcat ("trials/", name, "/", NULL);
  g_autofree char *database = g_strconcat (prefix, "project.db", NULL);
  g_autofree char *path = g_build_filename (self->stage, "trials", name, NULL);
  g_autoptr (RvProject) trial = NULL;

  if (g_strv_contains ((const char *const *) gaps, database))
    return rv_folder_remove (path) || fail_to_write (self, error);

  trial = open_checked (self, path, error);
  return trial != NULL && check_whole (self, trial, prefix, gaps, error) &&
         rv_trial_link_catalogs (trial, error);
}

/* All keys are revoked, since a backup cannot know which were revoked after it was made. That also
 * ends the claims of their outside agents. */
static gboolean
revoke_keys (Restorer *self, RvProject *project, GError **error)
{
  g_autoptr (JsonArray) keys = rv_integration_keys_list (project, error);

  for (guint i = 0; i < rv_json_length (keys); i++)
    {
      JsonObject *key = rv_json_object_at (keys, i);

      if (rv_json_string (key, "revoked_at") != NULL)
        continue;
      if (!rv_integration_keys_revoke (project, rv_json_string (key, "name"), error))
        return FALSE;
      self->revoked_keys = TRUE;
    }
  return keys != NULL;
}

/* The original project may still be watching the folder, and both would then export what
 * arrives. */
static gboolean
stop_watching (Restorer *self, RvProject *project, GError **error)
{
  g_autoptr (JsonObject) watched = rv_watched_get (project, error);

  self->stopped_watching = rv_json_string (watched, "folder") != NULL;
  return watched != NULL &&
         (!self->stopped_watching ||
          rv_watched_set (project, NULL, rv_json_int (watched, "wait", 0), error));
}

static gboolean
prepare (Restorer *self, GError **error)
{
  g_autoptr (RvProject) project = open_checked (self, self->stage, error);
  g_autoptr (RvConfig) config = project != NULL ? rv_project_get_config (project, 0, error) : NULL;
  g_autofree char *trials = g_build_filename (self->stage, "trials", NULL);
  g_autoptr (GDir) dir = g_dir_open (trials, 0, NULL);
  g_auto (GStrv) gaps = read_gaps (self);
  const char *name;

  if (config == NULL || !check_whole (self, project, "", gaps, error))
    return FALSE;
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (!check_trial (self, name, gaps, error))
      return FALSE;
  return revoke_keys (self, project, error) && stop_watching (self, project, error);
}

static char *
describe (const Restorer *self)
{
  g_autofree char *losses = rv_backup_describe_losses (self->losses);
  const char *sentences[4] = { NULL };
  guint n = 0;

  if (self->revoked_keys)
    sentences[n++] = _ ("The integration keys in the backup were revoked and their claims ended. "
                        "Make new keys for outside agents.");
  if (self->stopped_watching)
    sentences[n++] = _ ("The restored project watches no folder until you choose one, so that "
                        "nothing is exported twice.");
  sentences[n] = losses;
  return sentences[0] != NULL ? g_strjoinv (" ", (char **) sentences) : NULL;
}

/* The database moves last, when all else is on the disk, since it makes the folder a project. */
static gboolean
move_into_place (const Restorer *self, GError **error)
{
  static const char *const parts[] = { "files", ".pending-files", "catalogs", "trials",
                                       "project.db" };
  int fd = g_open (self->stage, O_RDONLY | O_CLOEXEC, 0);
  gboolean done = (fd >= 0 && syncfs (fd) == 0) || fail_to_write (self, error);
  gsize n_tried = 0;

  for (; done && n_tried < G_N_ELEMENTS (parts); n_tried++)
    {
      g_autofree char *target = g_build_filename (self->dir, parts[n_tried], NULL);

      done = renameat (fd, parts[n_tried], AT_FDCWD, target) == 0 || errno == ENOENT ||
             fail_to_write (self, error);
    }

  /* The parts that were moved before the failure are moved back, so that the folder is empty for
   * another try. */
  for (gsize i = 0; !done && i + 1 < n_tried; i++)
    {
      g_autofree char *target = g_build_filename (self->dir, parts[i], NULL);

      (void) renameat (AT_FDCWD, target, fd, parts[i]);
    }
  if (fd >= 0)
    g_close (fd, NULL);
  return done;
}

static gboolean
check_vacant (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  const char *child;

  if (rv_project_exists (path))
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("“%s” is a project already, and stays as it is. Restore the backup into a "
                       "new or empty folder."),
                    name);

  while (dir != NULL && (child = g_dir_read_name (dir)) != NULL)
    if (*child != '.')
      return rv_fail (error, RV_ERROR_REFUSED,
                      _ ("“%s” is not empty. Restore the backup into a new or empty folder."),
                      name);
  return TRUE;
}

gboolean
rv_backup_restore (const char *path, const char *dir, char **notice, GCancellable *cancellable,
                   GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *whole_dir = g_canonicalize_filename (dir, NULL);
  g_autofree char *stage = g_build_filename (dir, STAGE, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) readable = g_file_read (file, cancellable, error);
  g_autoptr (JsonArray) losses = json_array_new ();
  Restorer self = { name, dir, stage, cancellable, losses };
  gboolean is_new = !g_file_test (dir, G_FILE_TEST_EXISTS);
  gboolean done;

  if (readable == NULL || !rv_sandbox_check_project_dir (whole_dir, error) ||
      !rv_network_folder_check (whole_dir, error) || !check_vacant (dir, error))
    return FALSE;
  if (g_mkdir_with_parents (dir, 0700) != 0 || !rv_folder_remove (stage) ||
      g_mkdir (stage, 0700) != 0)
    return fail_to_write (&self, error);

  done = unpack (&self, path, error) && prepare (&self, error) && move_into_place (&self, error);
  rv_folder_remove (stage);
  if (done)
    rv_project_folder_protect_new (dir);
  else if (is_new)
    g_rmdir (dir);
  if (done && notice != NULL)
    *notice = describe (&self);
  return done;
}
