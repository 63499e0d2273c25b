/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/rv-project-folder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "store/rv-project.h"

typedef struct
{
  gid_t id;
  mode_t rights; /* some of S_IRWXG, or 0 for no group */
} Group;

/* clang-format off */
static const char *const parts[] = {
  "project.db", "project.db-wal", "project.db-shm", "project.db-journal", "leases",
  "files", ".pending-files", ".set-aside", "catalogs", "trials",
  "backup.tmp", "backup.tmp-journal", ".restoring",
  NULL,
};
/* clang-format on */

gboolean
rv_project_folder_owns (const char *name)
{
  return g_strv_contains (parts, name);
}

gboolean
rv_project_folder_contains (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (rv_project_exists (folder))
    return TRUE;

  while (!g_str_equal (folder, "/"))
    {
      g_autofree char *below = folder;
      g_autofree char *name = g_path_get_basename (below);

      folder = g_path_get_dirname (below);
      if (rv_project_folder_owns (name) && rv_project_exists (folder))
        return TRUE;
    }
  return FALSE;
}

/* Returns the group that a folder shares its content with. A folder like /tmp is writable for
 * everyone, which does not count as sharing with a group. */
static Group
find_group (const char *folder)
{
  const mode_t public = S_ISVTX | S_IWOTH;
  GStatBuf status;

  if (g_stat (folder, &status) != 0 || (status.st_mode & (S_IWGRP | S_ISGID)) == 0 ||
      (status.st_mode & public) == public)
    return (Group){ 0 };
  return (Group){ status.st_gid, status.st_mode & S_IRWXG };
}

/* The group gets no more rights than the owner. A shared folder is made set-group-ID, so that new
 * files get its group. */
static mode_t
choose_mode (const GStatBuf *status, Group group)
{
  mode_t own = status->st_mode & S_IRWXU;

  return own | (own >> 3 & group.rights) |
         (group.rights != 0 && S_ISDIR (status->st_mode) ? S_ISGID : 0);
}

/* A folder that is right already is not entered, since a project is opened often. Links are not
 * followed, since a member of the group could point one anywhere. */
static void
set_permissions (const char *path, Group group)
{
  GStatBuf before, after;
  g_autoptr (GDir) dir = NULL;
  const char *name;

  if (g_lstat (path, &before) != 0 || S_ISLNK (before.st_mode))
    return;

  if (group.rights != 0 && before.st_gid != group.id && lchown (path, (uid_t) -1, group.id) != 0)
    group.rights = 0;
  if ((before.st_mode & ALLPERMS) != choose_mode (&before, group))
    (void) fchmodat (AT_FDCWD, path, choose_mode (&before, group), AT_SYMLINK_NOFOLLOW);

  if (S_ISDIR (before.st_mode) && g_lstat (path, &after) == 0 &&
      (after.st_mode != before.st_mode || after.st_gid != before.st_gid))
    dir = g_dir_open (path, 0, NULL);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      set_permissions (child, group);
    }
}

static gboolean
holds_other_things (const char *path)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (!rv_project_folder_owns (name))
      return TRUE;
  return dir == NULL;
}

static mode_t
read_mode (const char *dir, const char *name)
{
  g_autofree char *path = g_build_filename (dir, name, NULL);
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_mode & ALLPERMS : 0;
}

/* Whether the folder is group-writable only by accident. Earlier versions left folders to the
 * umask, which may be 002. The group could not write the database then, so such a project was never
 * shared. */
static gboolean
has_mode_of_umask (const char *dir, mode_t mode)
{
  return (mode & S_ISGID) == 0 && read_mode (dir, "files") == mode &&
         (read_mode (dir, "project.db") & S_IWGRP) == 0;
}

/* The group of a project's folder, if the owner has let it write there. */
static Group
find_invited_group (const char *dir)
{
  Group group = find_group (dir);

  return (group.rights & S_IWGRP) != 0 && !has_mode_of_umask (dir, read_mode (dir, NULL))
             ? group
             : (Group){ 0 };
}

/* Returns the group of find_invited_group(), with no more rights than it has to the database. */
static Group
find_present_group (const char *dir)
{
  g_autofree char *database = g_build_filename (dir, "project.db", NULL);
  Group group = find_invited_group (dir);
  GStatBuf status;
  mode_t held;

  if (g_stat (database, &status) != 0)
    return group;

  held = (status.st_gid == group.id ? status.st_mode : status.st_mode << 3) & S_IRWXG;
  group.rights &= held != 0 ? held | S_IXGRP : 0;
  return group;
}

/* The user may have moved a part to another disk, and left a link of their own in its place. */
static char *
locate_part (const char *dir, const char *name)
{
  g_autofree char *path = g_build_filename (dir, name, NULL);
  GStatBuf status;

  return g_lstat (path, &status) == 0 && S_ISLNK (status.st_mode) && status.st_uid == geteuid ()
             ? realpath (path, NULL)
             : g_steal_pointer (&path);
}

static void
protect (const char *dir, Group group)
{
  mode_t mode = read_mode (dir, NULL);
  mode_t wanted = find_invited_group (dir).rights != 0 ? mode & ~S_IRWXO : mode & S_IRWXU;

  if (wanted != mode && (mode & S_ISVTX) == 0 && !holds_other_things (dir))
    (void) g_chmod (dir, wanted);

  for (const char *const *part = parts; *part != NULL; part++)
    {
      g_autofree char *path = locate_part (dir, *part);

      if (path != NULL)
        set_permissions (path, group);
    }
}

void
rv_project_folder_protect (const char *dir)
{
  protect (dir, find_present_group (dir));
}

void
rv_project_folder_protect_new (const char *dir)
{
  protect (dir, find_invited_group (dir));
}

void
rv_project_folder_inherit (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  set_permissions (path,
                   rv_project_exists (folder) ? find_present_group (folder) : find_group (folder));
}

static gboolean
finish_making (const char *path, int result)
{
  if (result != 0 && errno != EEXIST)
    return FALSE;

  rv_project_folder_inherit (path);
  return TRUE;
}

gboolean
rv_project_folder_make_folder (const char *path)
{
  return finish_making (path, g_mkdir (path, 0700));
}

/* An existing file is not opened, because closing a database file drops the locks that all threads
 * have on it. */
gboolean
rv_project_folder_make_file (const char *path)
{
  return finish_making (path, mknod (path, S_IFREG | 0600, 0));
}

gboolean
rv_project_folder_write_file (const char *path, GBytes *bytes, GError **error)
{
  if (!g_file_set_contents_full (
          path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
          G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error))
    return FALSE;

  rv_project_folder_inherit (path);
  return TRUE;
}
