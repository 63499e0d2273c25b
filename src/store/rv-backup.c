/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-backup-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-deletion-private.h"
#include "store/rv-output-file.h"
#include "store/rv-project-folder.h"

#define BLOCK_SIZE 65536
#define MAX_NAMED_LOSSES 10

typedef struct
{
  struct archive *archive;
  const char *root;
  const char *display_name;
  GCancellable *cancellable;
  GHashTable *written;
  GString *gaps;
  JsonArray *losses;
} Writer;

typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ArchiveEntry, archive_entry_free)

gboolean
rv_backup_contains (const char *name)
{
  static GRegex *regex;

  return g_str_is_ascii (name) &&
         g_regex_match (rv_text_regex (&regex,
                                       "^(trials/[\\w-]+/)?(project\\.db|catalogs/\\d+\\.db|"
                                       "files/[0-9a-f]{64})\\z"),
                        name, 0, NULL);
}

JsonArray *
rv_backup_list_needs (RvDb *db, const char *prefix, GError **error)
{
  return rv_db_query (db, error,
                      "SELECT ?1 || 'files/' || hash AS name, "
                      "format('%s (%s#%d)', file, ?1, id) AS label "
                      "FROM (" RV_STORED_FILES " AND json_valid(content)) UNION ALL "
                      "SELECT 'catalogs/' || id || '.db', name FROM catalogs WHERE ?1 = ''",
                      "s", prefix);
}

char *
rv_backup_describe_losses (JsonArray *losses)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autofree char *list = NULL;

  for (guint i = 0; i < rv_json_length (losses) && labels->len <= MAX_NAMED_LOSSES; i++)
    {
      const char *label = rv_json_string (rv_json_object_at (losses, i), "label");

      if (!g_ptr_array_find_with_equal_func (labels, label, g_str_equal, NULL))
        g_ptr_array_add (labels, (gpointer) (labels->len < MAX_NAMED_LOSSES ? label : "…"));
    }
  if (labels->len == 0)
    return NULL;

  list = g_strjoinv (", ", (char **) labels->pdata);
  /* Translators: a list of documents and catalogs */
  return g_strdup_printf (_ ("The backup lacks files that were missing from the project: %s."),
                          list);
}

static gboolean
fail (const Writer *self, int code, GError **error)
{
  return rv_fail (error, RV_ERROR_STORAGE, _ ("The backup “%s” cannot be written: %s."),
                  self->display_name, g_strerror (code));
}

static gboolean
add_header (Writer *self, const char *name, gint64 size, time_t modified, GError **error)
{
  g_autoptr (ArchiveEntry) entry = archive_entry_new ();

  archive_entry_set_pathname (entry, name);
  archive_entry_set_mode (entry, AE_IFREG | 0600);
  archive_entry_set_size (entry, size);
  archive_entry_set_mtime (entry, modified, 0);
  g_hash_table_add (self->written, g_strdup (name));
  return archive_write_header (self->archive, entry) == ARCHIVE_OK ||
         fail (self, archive_errno (self->archive), error);
}

static gboolean
add_data (Writer *self, const char *data, gssize size, GError **error)
{
  return archive_write_data (self->archive, data, size) == size ||
         fail (self, archive_errno (self->archive), error);
}

/* A file that has gone since it was listed is left out. */
static gboolean
add_entry (Writer *self, const char *name, GFile *file, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GFileInputStream) stream = g_file_read (file, self->cancellable, &cause);
  g_autoptr (GFileInfo) info =
      stream != NULL ? g_file_input_stream_query_info (stream, "standard::size,time::modified",
                                                       self->cancellable, &cause)
                     : NULL;
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  gssize size;

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return TRUE;
  if (info == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  if (!add_header (self, name, g_file_info_get_size (info),
                   (time_t) g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED),
                   error))
    return FALSE;

  while ((size = g_input_stream_read (G_INPUT_STREAM (stream), block, BLOCK_SIZE, self->cancellable,
                                      error)) > 0)
    if (!add_data (self, block, size, error))
      return FALSE;
  return size == 0;
}

/* Copies the database, and returns the files that the copy relies on. The copy is made in one read
 * transaction, which keeps no writer waiting. */
static JsonArray *
copy_database (const char *path, const char *copy, const char *prefix, GError **error)
{
  g_autoptr (RvDb) db = rv_db_open (path, FALSE, error);
  g_autoptr (RvDb) snapshot = db != NULL && rv_db_run (db, error, "VACUUM INTO ?", "s", copy)
                                  ? rv_db_open (copy, FALSE, error)
                                  : NULL;

  return snapshot != NULL ? rv_backup_list_needs (snapshot, prefix, error) : NULL;
}

/* A trial's links to its owner's catalogs are left out. Restoring makes them again. */
static gboolean
add_folder (Writer *self, const char *prefix, const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (self->root, prefix, folder, NULL);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GDir) dir = g_dir_open (path, 0, &cause);
  const char *child;

  if (dir == NULL && !g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  while (dir != NULL && (child = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *name = g_strconcat (prefix, folder, "/", child, NULL);
      g_autoptr (GFile) file = g_file_new_build_filename (path, child, NULL);
      gboolean is_borrowed =
          *prefix != '\0' && g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_SYMLINK);

      if (rv_backup_contains (name) && !is_borrowed && !add_entry (self, name, file, error))
        return FALSE;
    }
  return TRUE;
}

static void
note_losses (Writer *self, JsonArray *needs)
{
  for (guint i = 0; i < rv_json_length (needs); i++)
    {
      JsonObject *need = rv_json_object_at (needs, i);

      if (g_hash_table_contains (self->written, rv_json_string (need, "name")))
        continue;
      g_string_append_printf (self->gaps, "%s\n", rv_json_string (need, "name"));
      json_array_add_object_element (self->losses, json_object_ref (need));
    }
}

static gboolean
is_removed_trial (const char *prefix, const char *database)
{
  return *prefix != '\0' && !g_file_test (database, G_FILE_TEST_EXISTS);
}

/* The database is copied first. A file is stored before any row names it, so every file that the
 * copy names exists by then. If a trial is removed meanwhile, its database is listed among the
 * missing files, so that restoring ignores the trial. */
static gboolean
add_project (Writer *self, const char *prefix, GError **error)
{
  g_autofree char *name = g_strconcat (prefix, "project.db", NULL);
  g_autofree char *path = g_build_filename (self->root, name, NULL);
  g_autoptr (GFile) copy = g_file_new_build_filename (self->root, RV_BACKUP_SCRATCH, NULL);
  g_autoptr (JsonArray) needs = NULL;
  gboolean done;

  if (!rv_backup_contains (name))
    return TRUE;

  g_file_delete (copy, NULL, NULL);
  rv_project_folder_make_file (g_file_peek_path (copy));
  needs = copy_database (path, g_file_peek_path (copy), prefix, error);
  done = needs != NULL && add_entry (self, name, copy, error);
  g_file_delete (copy, NULL, NULL);
  if (needs == NULL && is_removed_trial (prefix, path))
    {
      g_clear_error (error);
      return TRUE;
    }
  if (!done || !add_folder (self, prefix, "catalogs", error) ||
      !add_folder (self, prefix, "files", error))
    return FALSE;

  if (is_removed_trial (prefix, path))
    g_string_append_printf (self->gaps, "%s\n", name);
  else
    note_losses (self, needs);
  return TRUE;
}

static gboolean
add_gaps (Writer *self, GError **error)
{
  gssize size = (gssize) self->gaps->len;

  return size == 0 || (add_header (self, RV_BACKUP_GAPS, size, time (NULL), error) &&
                       add_data (self, self->gaps->str, size, error));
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

  return add_project (self, "", error) && add_trials (self, error) && add_gaps (self, error) &&
         (archive_write_close (self->archive) == ARCHIVE_OK ||
          fail (self, archive_errno (self->archive), error));
}

gboolean
rv_backup_write (RvProject *project, const char *path, char **notice, GCancellable *cancellable,
                 GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (RvOutputFile) output = rv_output_file_open (file, RV_OUTPUT_BACKUP, error);
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) gaps = g_string_new (NULL);
  g_autoptr (JsonArray) losses = json_array_new ();
  Writer writer = { NULL, rv_project_get_dir (project), name, cancellable, written, gaps, losses };
  gboolean done;

  if (output == NULL || !rv_deletion_purge (project, cancellable, error) ||
      !rv_deletion_prevent_purge (project, cancellable, error))
    return FALSE;

  writer.archive = archive_write_new ();
  done = write_archive (&writer, rv_output_file_get_fd (output), error) &&
         !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         rv_output_file_commit (output, error);
  archive_write_free (writer.archive);
  rv_deletion_allow_purge (project);
  if (done && notice != NULL)
    *notice = rv_backup_describe_losses (losses);
  return done;
}
