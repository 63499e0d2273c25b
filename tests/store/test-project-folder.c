/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/vfs.h>
#include <unistd.h>
#include <utime.h>

#include "store/rv-backup.h"
#include "store/rv-folder.h"
#include "store/rv-network-folder.h"
#include "store/rv-project-private.h"
#include "store/rv-trial.h"
#include "support/rv-fixture.h"
#include "support/rv-test-import.h"
#include "support/rv-test-pdf.h"

#define SOME_HASH "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

static char *program;
static guint32 type_of_share;

/* Takes the place of the C library's, so that a folder called "share" is on such a file system. */
int
statfs (const char *path, struct statfs *system)
{
  *system = (struct statfs){ .f_type = strstr (path, "/share") != NULL ? type_of_share : 0 };
  return access (path, F_OK);
}

static void
start (mode_t mask)
{
  g_assert_no_errno (g_mkdir_with_parents (g_get_home_dir (), 0700));
  g_assert_no_errno (g_mkdir_with_parents (g_get_user_data_dir (), 0700));
  g_assert_no_errno (g_chdir (g_get_home_dir ()));
  umask (mask);
}

static RvProject *
open_project (const char *dir)
{
  g_autoptr (GError) error = NULL;
  RvProject *project = rv_project_open (dir, RV_PROJECT_CREATE, &error);

  g_assert_no_error (error);
  return project;
}

static gint64
import (RvProject *project, const char *lines)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);

  return rv_test_import (project, &(RvArrival){ "a.pdf", pdf }, 1, NULL);
}

/* With a document, a trial that has one too, and a catalog. */
static RvProject *
fill_project (const char *dir)
{
  RvProject *project = open_project (dir);
  g_autoptr (RvConfig) config = rv_project_get_config (project, 0, NULL);
  g_autoptr (RvProject) trial = rv_trial_prepare (project, "playground", config, FALSE, NULL);

  g_assert_cmpint (import (project, "First"), >, 0);
  g_assert_cmpint (import (trial, "Second"), >, 0);
  rv_fixture_add_catalog (&(RvFixture){ project }, "vendors", "name\nHollowmere Tools Ltd\n");
  return project;
}

static mode_t
get_mode (const char *path)
{
  GStatBuf status;

  g_assert_no_errno (g_stat (path, &status));
  return status.st_mode & 0777;
}

/* @mode is that of a folder, and @group counts only if that lets it in. */
static void
assert_modes (const char *path, mode_t mode, gid_t group)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  const char *name;
  GStatBuf status;

  g_test_message ("%s", path);
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmphex (status.st_mode & 0777, ==, dir != NULL ? mode : mode & 0666);
  if ((mode & S_IRWXG) != 0)
    g_assert_cmpuint (status.st_gid, ==, group);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      assert_modes (child, mode, group);
    }
}

static int
apply_umask (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  mode_t mask = umask (0);

  umask (mask);
  return g_chmod (path, (kind == FTW_D                    ? 0777
                         : g_str_has_suffix (path, ".db") ? 0644
                                                          : 0666) &
                            ~mask);
}

static void
test_new_and_restored_are_private (void)
{
  g_autoptr (RvProject) project = NULL;

  start (0002);
  g_assert_no_errno (g_mkdir ("team", 0777));
  project = fill_project ("team/books");
  g_assert_true (g_file_test ("team/books/project.db-shm", G_FILE_TEST_EXISTS));
  assert_modes ("team/books", 0700, 0);

  g_assert_true (rv_backup_write (project, "books.zip", NULL, NULL, NULL));
  g_assert_cmphex (get_mode ("books.zip"), ==, 0600);
  g_assert_no_errno (g_mkdir ("empty", 0755));
  g_assert_true (rv_backup_restore ("books.zip", "empty", NULL, NULL, NULL));
  g_assert_true (rv_backup_restore ("books.zip", "team/new", NULL, NULL, NULL));
  assert_modes ("empty", 0700, 0);
  assert_modes ("team/new", 0700, 0);
}

static void
test_earlier_become_private (void)
{
  static const mode_t masks[] = { 0022, 0002, 0007, 0000 };

  start (0022);
  rv_project_close (fill_project ("books"));
  for (gsize i = 0; i < G_N_ELEMENTS (masks); i++)
    {
      g_autoptr (RvProject) project = NULL;

      umask (masks[i]);
      g_assert_no_errno (nftw ("books", apply_umask, 4, FTW_PHYS));
      project = open_project ("books");
      assert_modes ("books", 0700, 0);
    }
}

static void
test_group_is_kept (void)
{
  gid_t group = geteuid () == 0 ? 4321 : getegid ();
  static const char *const folders[] = { "new", "restored" };
  g_autoptr (RvProject) project = NULL;

  start (0077);
  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_assert_no_errno (g_mkdir (folders[i], 0700));
      g_assert_no_errno (chown (folders[i], (uid_t) -1, group));
      g_assert_no_errno (g_chmod (folders[i], 0775));
    }
  project = fill_project ("new");
  assert_modes ("new", 0770, group);

  g_assert_true (rv_backup_write (project, "books.zip", NULL, NULL, NULL));
  g_assert_true (rv_backup_restore ("books.zip", "restored", NULL, NULL, NULL));
  assert_modes ("restored", 0770, group);

  g_assert_no_errno (g_chmod ("restored", 0750));
  rv_project_close (open_project ("restored"));
  assert_modes ("restored", 0700, 0);
}

static void
test_other_things_keep_their_permissions (void)
{
  g_autoptr (RvProject) project = NULL;

  start (0022);
  g_assert_no_errno (g_mkdir ("mixed", 0755));
  g_assert_true (g_file_set_contents ("mixed/notes.txt", "For all", -1, NULL));
  project = fill_project ("mixed");
  g_assert_no_errno (symlink ("../notes.txt", "mixed/files/link"));
  g_assert_no_errno (g_chmod ("mixed/files", 0755));
  rv_project_close (open_project ("mixed"));

  g_assert_cmphex (get_mode ("mixed"), ==, 0755);
  g_assert_cmphex (get_mode ("mixed/notes.txt"), ==, 0644);
  g_assert_cmphex (get_mode ("mixed/project.db"), ==, 0600);
  g_assert_cmphex (get_mode ("mixed/project.db-wal"), ==, 0600);
  g_assert_cmphex (get_mode ("mixed/files"), ==, 0700);
}

static guint
count_files (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (dir) != NULL)
    count++;
  return count;
}

static int
die (void *data)
{
  return raise (SIGKILL);
}

static int
die_at_commit (sqlite3 *handle, char **message, const void *api)
{
  sqlite3_commit_hook (handle, die, NULL);
  return SQLITE_OK;
}

static void
test_killed_import (void)
{
  g_autoptr (GSubprocess) process = NULL;
  guint n_files;

  start (0022);
  rv_project_close (fill_project ("books"));
  n_files = count_files ("books/files");

  process = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, program, "--import", "books", NULL);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_term_sig (process), ==, SIGKILL);
  g_assert_cmpuint (count_files ("books/files"), ==, n_files + n_files);

  rv_project_close (open_project ("books"));
  g_assert_cmpuint (count_files ("books/files"), ==, n_files);
  g_assert_cmpuint (count_files ("books/.pending-files"), ==, 0);
}

static void
test_failed_import (void)
{
  g_autoptr (RvProject) project = NULL;

  start (0022);
  project = open_project ("books");
  g_assert_true (rv_db_script (rv_project_get_db (project),
                               "CREATE TEMP TRIGGER full BEFORE INSERT ON transactions "
                               "BEGIN SELECT raise(ABORT, 'The disk is full'); END",
                               NULL));
  g_assert_cmpint (import (project, "First"), ==, 0);
  g_assert_cmpuint (count_files ("books/files"), ==, 0);
}

static void
test_running_import (void)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines ("First");
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  RvArrival arrival = { "a.pdf", pdf };
  g_autoptr (RvProject) project = NULL;
  g_autoptr (RvImport) first = NULL;
  g_autoptr (RvBatch) batch = NULL;
  guint n_files;

  start (0022);
  project = open_project ("books");
  first = rv_import_read (project, &arrival, 1, TRUE, NULL);
  batch = rv_project_begin (project, NULL);
  g_assert_true (rv_import_store (first, ids, NULL));
  n_files = count_files ("books/files");
  g_assert_cmpuint (n_files, >, 0);

  rv_project_close (open_project ("books"));
  g_assert_true (rv_batch_commit (batch, NULL));
  rv_project_close (open_project ("books"));
  g_assert_cmpuint (count_files ("books/files"), ==, n_files);
}

static void
test_earlier_leftovers (void)
{
  guint n_files;

  start (0022);
  rv_project_close (fill_project ("books"));
  g_assert_true (g_file_set_contents ("books/files/notes.txt", "Mine", -1, NULL));
  n_files = count_files ("books/files");
  g_assert_no_errno (g_rmdir ("books/.pending-files"));
  g_assert_true (g_file_set_contents ("books/files/" SOME_HASH, "%PDF", -1, NULL));
  g_assert_true (g_file_set_contents ("books/files/" SOME_HASH ".A1B2C3", "%P", -1, NULL));
  rv_project_close (open_project ("books"));
  g_assert_cmpuint (count_files ("books/files"), ==, n_files);
  g_assert_cmpuint (count_files ("books/.set-aside"), ==, 2);
  g_assert_cmphex (get_mode ("books/.set-aside"), ==, 0700);

  for (int days = 29; days <= 31; days += 2)
    {
      time_t then = time (NULL) - (time_t) days * 24 * 3600;

      g_assert_no_errno (g_utime ("books/.set-aside", &(struct utimbuf){ then, then }));
      rv_project_close (open_project ("books"));
      g_assert_cmpint (g_file_test ("books/.set-aside", G_FILE_TEST_EXISTS), ==, days < 30);
    }

  /* The files of a database that was lost are no leftovers of the new one. */
  g_assert_no_errno (g_unlink ("books/project.db"));
  rv_project_close (open_project ("books"));
  g_assert_cmpuint (count_files ("books/files"), ==, n_files);
}

static void
test_network_is_refused (void)
{
  static const guint32 types[] = { 0x6969, 0xff534d42, 0xfe534d42 };
  g_autoptr (RvProject) project = NULL;

  start (0022);
  project = fill_project ("share/books");
  g_assert_true (rv_backup_write (project, "books.zip", NULL, NULL, NULL));
  g_clear_pointer (&project, rv_project_close);
  g_assert_no_errno (g_chmod ("share/books", 0755));

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autoptr (GError) error = NULL;

      type_of_share = types[i];
      g_assert_null (rv_project_open ("share/books", RV_PROJECT_EXISTING, &error));
      rv_assert_contains (error->message, "network file system");
      g_assert_null (rv_project_create ("share/new/books", "invoice", NULL));
      g_assert_false (rv_backup_restore ("books.zip", "share/restored", NULL, NULL, NULL));
    }
  g_assert_cmpuint (count_files ("share"), ==, 1);
  g_assert_cmphex (get_mode ("share/books"), ==, 0755);

  g_assert_no_errno (g_rename ("share/books", "books"));
  project = open_project ("books");
  g_assert_cmpint (import (project, "Third"), ==, 2);
  type_of_share = 0;
}

static void
test_remote_fuse (void)
{
  g_assert_true (rv_network_folder_is_remote_fuse ("fuse.sshfs", "ann@server:/books"));
  g_assert_true (rv_network_folder_is_remote_fuse ("fuse.gvfsd-fuse", "gvfsd-fuse"));
  g_assert_true (rv_network_folder_is_remote_fuse ("fuse", "https://example.org/dav"));
  g_assert_false (rv_network_folder_is_remote_fuse ("fuseblk", "/dev/sdb1"));
  g_assert_false (rv_network_folder_is_remote_fuse ("fuse.gocryptfs", "/home/ann/a:b"));
  g_assert_false (rv_network_folder_is_remote_fuse ("fuse.fuse-overlayfs", "fuse-overlayfs"));
}

static void
test_emptied_database (void)
{
  guint n_files;

  start (0022);
  rv_project_close (fill_project ("books"));
  n_files = count_files ("books/files");
  g_assert_no_errno (g_rmdir ("books/.pending-files"));
  g_assert_no_errno (truncate ("books/project.db", 0));
  for (int i = 0; i < 2; i++)
    rv_project_close (open_project ("books"));
  g_assert_cmpuint (count_files ("books/files"), ==, n_files);
}

static void
test_umask_beside_other_things (void)
{
  static const mode_t masks[] = { 0002, 0007 };

  start (0022);
  rv_project_close (fill_project ("books"));
  g_assert_true (g_file_set_contents ("books/done.json", "[]", -1, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (masks); i++)
    {
      g_autoptr (RvProject) project = NULL;

      umask (masks[i]);
      g_assert_true (rv_folder_remove ("books/catalogs"));
      g_assert_no_errno (nftw ("books", apply_umask, 4, FTW_PHYS));
      rv_project_close (open_project ("books"));
      project = open_project ("books");
      rv_fixture_add_catalog (&(RvFixture){ project }, "orders", "number\n7\n");

      g_assert_cmphex (get_mode ("books"), ==, 0777 & ~masks[i]);
      g_assert_cmphex (get_mode ("books/project.db"), ==, 0600);
      assert_modes ("books/files", 0700, 0);
      assert_modes ("books/catalogs", 0700, 0);
    }
}

static void
test_group_gains_nothing (void)
{
  g_autoptr (RvProject) project = NULL;

  start (0022);
  rv_project_close (fill_project ("books"));
  g_assert_no_errno (nftw ("books", apply_umask, 4, FTW_PHYS));
  g_assert_no_errno (g_chmod ("books", 02775));
  project = open_project ("books");
  g_assert_cmpint (import (project, "Third"), >, 0);
  g_assert_cmphex (get_mode ("books/project.db"), ==, 0640);
  assert_modes ("books/files", 0750, getegid ());

  g_assert_no_errno (g_chmod ("books/project.db", 0660));
  rv_project_close (open_project ("books"));
  assert_modes ("books", 0770, getegid ());
}

static void
test_linked_files (void)
{
  start (0022);
  rv_project_close (fill_project ("books"));
  g_assert_no_errno (nftw ("books", apply_umask, 4, FTW_PHYS));
  g_assert_no_errno (g_rename ("books/files", "elsewhere"));
  g_assert_no_errno (symlink ("../elsewhere", "books/files"));
  rv_project_close (open_project ("books"));
  assert_modes ("elsewhere", 0700, 0);
}

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], "--import"))
    {
      sqlite3_auto_extension ((void (*) (void)) die_at_commit);
      return (int) import (open_project (argv[2]), "Never committed");
    }

  program = g_canonicalize_filename (argv[0], NULL);
  rv_test_init (&argc, &argv);
  rv_test_add_func ("/privacy/new-and-restored-projects", test_new_and_restored_are_private);
  rv_test_add_func ("/privacy/earlier-projects-on-opening", test_earlier_become_private);
  rv_test_add_func ("/privacy/a-group-writable-folder-keeps-its-group", test_group_is_kept);
  rv_test_add_func ("/privacy/other-things-keep-their-permissions",
                    test_other_things_keep_their_permissions);
  rv_test_add_func ("/leftovers/a-killed-import-leaves-no-file", test_killed_import);
  rv_test_add_func ("/leftovers/a-failed-import-leaves-no-file", test_failed_import);
  rv_test_add_func ("/leftovers/a-running-import-keeps-its-files", test_running_import);
  rv_test_add_func ("/leftovers/those-of-earlier-projects-are-set-aside", test_earlier_leftovers);
  rv_test_add_func ("/network/a-project-there-is-refused-untouched", test_network_is_refused);
  rv_test_add_func ("/network/remote-fuse-mounts-are-told-from-local-ones", test_remote_fuse);
  rv_test_add_func ("/leftovers/an-emptied-database-costs-no-file", test_emptied_database);
  rv_test_add_func ("/privacy/a-umask-shares-nothing-beside-other-things",
                    test_umask_beside_other_things);
  rv_test_add_func ("/privacy/a-group-gains-no-rights", test_group_gains_nothing);
  rv_test_add_func ("/privacy/files-behind-the-owners-link", test_linked_files);
  return g_test_run ();
}
