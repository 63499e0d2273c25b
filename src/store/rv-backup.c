/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-backup.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/rv-error.h"
#include "core/rv-text.h"
#include "store/rv-deletion.h"

#define BLOCK_SIZE 65536

typedef struct
{
  struct archive *archive;
  const char *root;
  const char *display_name;
  GCancellable *cancellable;
} Writer;

typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ArchiveEntry, archive_entry_free)

gboolean
rv_backup_holds (const char *name)
{
  static GRegex *regex;

  return g_str_is_ascii (name) &&
         g_regex_match (rv_text_regex (&regex,
                                       "^(trials/[\\w-]+/)?(project\\.db|catalogs/\\d+\\.db|"
                                       "files/[0-9a-f]{64}[\\w.-]*)\\z"),
                        name, 0, NULL);
}

static gboolean
fail (const Writer *self, int code, GError **error)
{
  return rv_fail (error, RV_ERROR_STORAGE, _ ("The backup “%s” cannot be written: %s."),
                  self->display_name, g_strerror (code));
}

static gboolean
add_entry (Writer *self, const char *name, GFile *file, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, self->cancellable, error);
  g_autoptr (GFileInfo) info =
      stream != NULL ? g_file_input_stream_query_info (stream, "standard::size,time::modified",
                                                       self->cancellable, error)
                     : NULL;
  g_autoptr (ArchiveEntry) entry = archive_entry_new ();
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  gssize size;

  if (info == NULL)
    return FALSE;

  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  archive_entry_set_size (entry, g_file_info_get_size (info));
  archive_entry_set_mtime (
      entry, (time_t) g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED), 0);
  if (archive_write_header (self->archive, entry) != ARCHIVE_OK)
    return fail (self, archive_errno (self->archive), error);

  while ((size = g_input_stream_read (G_INPUT_STREAM (stream), block, BLOCK_SIZE, self->cancellable,
                                      error)) > 0)
    if (archive_write_data (self->archive, block, size) != size)
      return fail (self, archive_errno (self->archive), error);
  return size == 0;
}

/* The copy is made in one read transaction, which keeps no writer waiting. */
static gboolean
add_database (Writer *self, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (self->root, name, NULL);
  g_autoptr (GFile) copy = g_file_new_build_filename (self->root, "backup.tmp", NULL);
  g_autoptr (RvDb) db = rv_db_open (path, FALSE, error);
  gboolean done;

  g_file_delete (copy, NULL, NULL);
  done = db != NULL && rv_db_run (db, error, "VACUUM INTO ?", "s", g_file_peek_path (copy)) &&
         add_entry (self, name, copy, error);
  g_file_delete (copy, NULL, NULL);
  return done;
}

/* A trial's links to its owner's catalogs are left out. Restoring makes them again. */
static gboolean
add_folder (Writer *self, const char *prefix, const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (self->root, prefix, folder, NULL);
  g_autoptr (GDir) dir = NULL;
  const char *child;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  dir = g_dir_open (path, 0, error);
  while (dir != NULL && (child = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *name = g_strconcat (prefix, folder, "/", child, NULL);
      g_autoptr (GFile) file = g_file_new_build_filename (path, child, NULL);
      gboolean is_borrowed =
          *prefix != '\0' && g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_SYMLINK);

      if (rv_backup_holds (name) && !is_borrowed && !add_entry (self, name, file, error))
        return FALSE;
    }
  return dir != NULL;
}

/* The database comes first: a file is stored before any row names it. */
static gboolean
add_project (Writer *self, const char *prefix, GError **error)
{
  g_autofree char *name = g_strconcat (prefix, "project.db", NULL);

  return !rv_backup_holds (name) ||
         (add_database (self, name, error) && add_folder (self, prefix, "catalogs", error) &&
          add_folder (self, prefix, "files", error));
}

static gboolean
add_trials (Writer *self, GError **error)
{
  g_autofree char *path = g_build_filename (self->root, "trials", NULL);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  const char *child;

  while (dir != NULL && (child = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *prefix = g_strconcat ("trials/", child, "/", NULL);
      g_autofree char *trial = g_build_filename (path, child, NULL);

      if (rv_project_exists (trial) && !add_project (self, prefix, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_archive (Writer *self, int fd, GError **error)
{
  archive_write_set_format_zip (self->archive);
  archive_write_set_format_option (self->archive, "zip", "compression-level", "1");
  archive_write_set_bytes_in_last_block (self->archive, 1);
  if (archive_write_open_fd (self->archive, fd) != ARCHIVE_OK)
    return fail (self, archive_errno (self->archive), error);

  return add_project (self, "", error) && add_trials (self, error) &&
         (archive_write_close (self->archive) == ARCHIVE_OK ||
          fail (self, archive_errno (self->archive), error)) &&
         (fsync (fd) == 0 || fail (self, errno, error));
}

static gboolean
write_atomically (Writer *self, const char *path, GError **error)
{
  g_autofree char *temporary = g_strconcat (path, ".XXXXXX", NULL);
  int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0600);
  gboolean done;

  if (fd < 0)
    return fail (self, errno, error);

  self->archive = archive_write_new ();
  done = write_archive (self, fd, error) &&
         (g_rename (temporary, path) == 0 || fail (self, errno, error));
  archive_write_free (self->archive);
  g_close (fd, NULL);
  if (!done)
    g_unlink (temporary);
  return done;
}

static gboolean
is_part_of (const char *root, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *base = g_path_get_basename (path);
  g_autofree char *real_parent = realpath (parent, NULL);
  g_autofree char *real_root = realpath (root, NULL);
  g_autoptr (GFile) folder = real_root != NULL ? g_file_new_for_path (real_root) : NULL;
  g_autoptr (GFile) file =
      real_parent != NULL ? g_file_new_build_filename (real_parent, base, NULL) : NULL;
  g_autofree char *name =
      folder != NULL && file != NULL ? g_file_get_relative_path (folder, file) : NULL;

  return name != NULL &&
         g_regex_match_simple ("^(project\\.db|leases$|backup\\.tmp$|files/|catalogs/|trials/)",
                               name, G_REGEX_RAW, 0);
}

gboolean
rv_backup_write (RvProject *project, const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  Writer writer = { NULL, rv_project_get_dir (project), name, cancellable };
  gboolean done;

  if (is_part_of (writer.root, path))
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("A backup cannot go among the project’s own files."));
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return rv_fail (error, RV_ERROR_REFUSED,
                    _ ("“%s” is not a file. Give the backup a name of its own."), name);
  if (!rv_deletion_purge (project, cancellable, error) ||
      !rv_deletion_prevent_purge (project, cancellable, error))
    return FALSE;

  done = write_atomically (&writer, path, error);
  rv_deletion_allow_purge (project);
  return done;
}
