/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/rv-error.h"
#include "store/rv-project-folder.h"

#define START_LENGTH 4096
#define MAX_LINKS 40

/* In these patterns a space stands for any white space, or none. */
#define TRANSACTION(state)                                                                         \
  "\"id\" : \\d+, \"state\" : \"" state "\", \"step\" : .*?\"documents\" : \\[ \\{"

typedef struct
{
  const char *start; /* a pattern for the first bytes of such a file */
  const char *refusal;
  gboolean is_private;
} Kind;

static const Kind kinds[] = {
  [RV_OUTPUT_EXPORT] = { "(\\xEF\\xBB\\xBF)?transaction[,;\\t]document[,;\\t]file[,;\\t]class|"
                         "\\[ \\] \\z|(\\[ \\{ |\\{)" TRANSACTION ("exported"),
                         N_ ("It is not an export. Choose another name.") },
  [RV_OUTPUT_REPORT] = { "(\\xEF\\xBB\\xBF)?row,from,to,step,step_title,|"
                         "\\{ \"from\" : \"[\\d-]+\", \"to\" : \"[\\d-]+\", \"days\" :",
                         N_ ("It is not a report. Choose another name.") },
  [RV_OUTPUT_RECORD] = { "\\{\\n " TRANSACTION ("\\w+"),
                         N_ ("It is not a transaction’s record. Choose another name.") },
  /* A ZIP archive whose first entry is the database. */
  [RV_OUTPUT_BACKUP] = { "PK\\x03\\x04.{22}\\x0A\\x00..project\\.db",
                         N_ ("It is not a backup. Choose another name."), TRUE },
  [RV_OUTPUT_KNOWN_VALUES] = { "\\{.*?\"fields\" :",
                               N_ ("It holds no known values. Choose another folder."), TRUE },
  [RV_OUTPUT_DOCUMENT] = { NULL, N_ ("It is not from this set. Choose another folder."), TRUE },
};

struct _RvOutputFile
{
  const Kind *kind;
  char *name;      /* to show */
  char *path;      /* with no links in it */
  char *temporary; /* NULL for a pipe or a device, and after the commit */
  int fd;
};

static gboolean
fail (const RvOutputFile *self, int code, GError **error)
{
  return rv_fail (error, RV_ERROR_STORAGE, _ ("“%s” cannot be written: %s."), self->name,
                  g_strerror (code));
}

/* As realpath(), but the file that @path or its link names need not exist. */
static char *
resolve (const char *path, int n_links)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *target = g_file_read_link (path, NULL);
  g_autofree char *folder = realpath (parent, NULL);
  g_autofree char *next = NULL;

  if (folder == NULL)
    return NULL;
  if (target == NULL)
    return g_build_filename (folder, name, NULL);
  if (n_links == MAX_LINKS)
    {
      errno = ELOOP;
      return NULL;
    }

  next = g_build_filename (g_path_is_absolute (target) ? "/" : folder, target, NULL);
  return resolve (next, n_links + 1);
}

static gboolean
is_of_kind (const char *path, const Kind *kind)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  g_autoptr (GString) pattern = NULL;
  g_autoptr (GRegex) regex = NULL;
  char start[START_LENGTH];
  gsize length;

  if (kind->start == NULL || stream == NULL ||
      !g_input_stream_read_all (G_INPUT_STREAM (stream), start, sizeof start, &length, NULL, NULL))
    return FALSE;

  pattern = g_string_new (kind->start);
  g_string_replace (pattern, " ", "\\s*", 0);
  regex = g_regex_new (pattern->str, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
  return g_regex_match_full (regex, start, (gssize) length, 0, 0, NULL, NULL);
}

static gboolean
is_open_here (const GStatBuf *status)
{
  g_autoptr (GDir) descriptors = g_dir_open ("/proc/self/fd", 0, NULL);
  const char *name;
  GStatBuf other;

  while (descriptors != NULL && (name = g_dir_read_name (descriptors)) != NULL)
    if (fstat ((int) g_ascii_strtoll (name, NULL, 10), &other) == 0 &&
        other.st_dev == status->st_dev && other.st_ino == status->st_ino)
      return TRUE;
  return descriptors == NULL;
}

/* A file with a second hard link may belong to a project. It is refused if it is empty, since that
 * does not show its kind. It is refused unread if this program has it open, since closing a
 * database file would drop the locks on it. */
static gboolean
check_replaceable (const RvOutputFile *self, const GStatBuf *old, GError **error)
{
  const char *refusal = NULL;

  if (old->st_nlink > 1 && (old->st_size == 0 || is_open_here (old)))
    refusal = _ ("It is a hard link to another file. Choose another name.");
  else if (old->st_size > 0 && !is_of_kind (self->path, self->kind))
    refusal = _ (self->kind->refusal);

  if (refusal != NULL)
    /* Translators: a file, and sentences that say why */
    return rv_fail (error, RV_ERROR_REFUSED, _ ("“%s” was not replaced. %s"), self->name, refusal);
  return g_access (self->path, W_OK) == 0 || fail (self, errno, error);
}

/* If the new file cannot get the old file's group, its own group does not get those permissions. */
static void
copy_permissions (int fd, const GStatBuf *old)
{
  gboolean has_group =
      fchown (fd, old->st_uid, old->st_gid) == 0 || fchown (fd, (uid_t) -1, old->st_gid) == 0;

  (void) fchmod (fd, old->st_mode & (has_group ? ACCESSPERMS : S_IRWXU | S_IRWXO));
}

static gboolean
refuse_in_project (const char *name, GError **error)
{
  return rv_fail (error, RV_ERROR_REFUSED,
                  _ ("“%s” is in a project’s folder. Choose a place outside it."), name);
}

/* @old is NULL if there is no such file yet. */
static gboolean
open_temporary (RvOutputFile *self, const char *path, const GStatBuf *old, GError **error)
{
  g_autofree char *temporary = NULL;

  self->path = resolve (path, 0);
  if (self->path == NULL)
    return fail (self, errno, error);
  if (rv_project_folder_contains (self->path))
    return refuse_in_project (self->name, error);
  if (old != NULL && !check_replaceable (self, old, error))
    return FALSE;

  temporary = g_strconcat (self->path, ".XXXXXX", NULL);
  self->fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC,
                             old != NULL || self->kind->is_private ? 0600 : 0666);
  if (self->fd < 0)
    return fail (self, errno, error);

  if (old != NULL && !self->kind->is_private)
    copy_permissions (self->fd, old);
  self->temporary = g_steal_pointer (&temporary);
  return TRUE;
}

/* Finds the standard stream that @path names. The shell may have opened it for appending, so
 * /dev/stdout must not be opened again. */
static int
find_standard_stream (const char *path, const GStatBuf *status)
{
  GStatBuf stream;

  for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
    if (g_file_test (path, G_FILE_TEST_IS_SYMLINK) && fstat (fd, &stream) == 0 &&
        stream.st_dev == status->st_dev && stream.st_ino == status->st_ino)
      return fd;
  return -1;
}

static gboolean
open_path (RvOutputFile *self, const char *path, GError **error)
{
  GStatBuf old;
  int stream;

  if (g_stat (path, &old) != 0)
    return errno == ENOENT ? open_temporary (self, path, NULL, error) : fail (self, errno, error);

  stream = self->kind->is_private ? -1 : find_standard_stream (path, &old);
  if (stream >= 0)
    self->fd = fcntl (stream, F_DUPFD_CLOEXEC, 0);
  else if (S_ISREG (old.st_mode))
    return open_temporary (self, path, &old, error);
  else if (!self->kind->is_private && (S_ISFIFO (old.st_mode) || S_ISCHR (old.st_mode)))
    self->fd = g_open (path, O_WRONLY | O_NOCTTY | O_CLOEXEC, 0);
  else
    return rv_fail (error, RV_ERROR_REFUSED, _ ("“%s” is not a file. Choose another name."),
                    self->name);
  return self->fd >= 0 || fail (self, errno, error);
}

RvOutputFile *
rv_output_file_open (GFile *file, RvOutputKind kind, GError **error)
{
  g_autoptr (RvOutputFile) self = g_new (RvOutputFile, 1);
  g_autofree char *name = g_file_get_basename (file);
  const char *path = g_file_peek_path (file);

  *self = (RvOutputFile){ &kinds[kind], g_filename_display_name (name), .fd = -1 };
  return (path != NULL ? open_path (self, path, error) : fail (self, ENOTSUP, error))
             ? g_steal_pointer (&self)
             : NULL;
}

int
rv_output_file_get_fd (RvOutputFile *self)
{
  return self->fd;
}

gboolean
rv_output_file_commit (RvOutputFile *self, GError **error)
{
  if (self->temporary == NULL)
    return TRUE;
  if (fsync (self->fd) != 0 || close (g_steal_fd (&self->fd)) != 0 ||
      g_rename (self->temporary, self->path) != 0)
    return fail (self, errno, error);

  g_clear_pointer (&self->temporary, g_free);
  return TRUE;
}

void
rv_output_file_free (RvOutputFile *self)
{
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  if (self->temporary != NULL)
    g_unlink (self->temporary);
  g_free (self->name);
  g_free (self->path);
  g_free (self->temporary);
  g_free (self);
}

gboolean
rv_output_file_save (GFile *file, RvOutputKind kind, const char *data, gssize length,
                     GError **error)
{
  g_autoptr (RvOutputFile) self = NULL;
  gsize left;

  g_return_val_if_fail (file != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  self = rv_output_file_open (file, kind, error);
  left = length >= 0 ? (gsize) length : strlen (data);
  if (self == NULL)
    return FALSE;

  while (left > 0)
    {
      gssize written = TEMP_FAILURE_RETRY (write (self->fd, data, left));

      if (written < 0)
        return fail (self, errno, error);
      data += written;
      left -= written;
    }
  return rv_output_file_commit (self, error);
}

gboolean
rv_output_file_make_folder (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *whole = NULL;
  g_autofree char *inside = NULL;

  if (!g_file_test (parent, G_FILE_TEST_EXISTS) && !g_str_equal (parent, path) &&
      !rv_output_file_make_folder (parent, error))
    return FALSE;
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return TRUE;

  whole = resolve (path, 0);
  inside = whole != NULL ? g_build_filename (whole, "file", NULL) : NULL;
  if (inside != NULL && rv_project_folder_contains (inside))
    return refuse_in_project (name, error);
  return g_mkdir (path, 0700) == 0 ||
         rv_fail (error, RV_ERROR_STORAGE, _ ("The folder “%s” cannot be made: %s."), name,
                  g_strerror (errno));
}
