/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/rv-fixture.h"
#include "support/rv-program.h"

static const char *const commands[] = { "export --output",
                                        "export --format csv --separator tab --output",
                                        "export --format jsonl --output",
                                        "report --output",
                                        "report --json --output",
                                        "backup",
                                        NULL };

static char *out;
static char *err;

static int
run (const char *command, const char *name)
{
  g_autofree char *arguments = g_strdup_printf ("--project books %s %s", command, name);

  return rv_program_run (arguments, &out, &err);
}

/* The project "books" has one exported transaction. */
static void
start (void)
{
  rv_program_write_sample ("a", NULL, NULL);
  g_assert_no_errno (g_chdir (g_get_home_dir ()));
  g_assert_cmpint (run ("init", ""), ==, 0);
  g_assert_cmpint (run ("import", "a.pdf"), ==, 0);
  g_assert_cmpint (run ("run", ""), ==, 0);
  rv_assert_contains (out, "Exported");
}

/* NULL if there is no such file. */
static GBytes *
read_file (const char *name)
{
  g_autoptr (GFile) file = g_file_new_for_path (name);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
assert_refused (const char *command, const char *name, const char *cause)
{
  g_autoptr (GBytes) before = read_file (name);
  g_autoptr (GBytes) after = NULL;

  g_assert_cmpint (run (command, name), ==, 1);
  rv_assert_contains (err, cause);
  after = read_file (name);
  g_assert_true (before == NULL ? after == NULL : g_bytes_equal (before, after));
}

static void
write_spreadsheet (const char *name)
{
  struct archive *archive = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();

  archive_write_set_format_zip (archive);
  archive_write_open_filename (archive, name);
  archive_entry_set_pathname (entry, "[Content_Types].xml");
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  g_assert_cmpint (archive_write_header (archive, entry), ==, ARCHIVE_OK);
  archive_entry_free (entry);
  archive_write_free (archive);
}

static void
test_other_kinds_stay (void)
{
  static const char *const others[] = { "a.pdf", "a.json", "vendors.csv", "list.json", "v.xlsx" };

  start ();
  rv_program_write_file ("vendors", ".csv", "name,iban\r\nHollowmere,\r\n", -1);
  rv_program_write_file ("list", ".json", "[{\"id\": 1, \"name\": \"Hollowmere\"}]", -1);
  write_spreadsheet ("v.xlsx");
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      assert_refused ("export --output", others[i], "is not an export");
      assert_refused ("report --output", others[i], "is not a report");
      assert_refused ("backup", others[i], "is not a backup");
    }

  g_assert_cmpint (run ("export --format csv --output", "export.csv"), ==, 0);
  g_assert_cmpint (run ("report --output", "report.csv"), ==, 0);
  assert_refused ("report --output", "export.csv", "is not a report");
  assert_refused ("export --output", "report.csv", "is not an export");
}

static void
test_own_kind_is_replaced (void)
{
  start ();
  g_assert_no_errno (symlink ("real", "link"));
  for (const char *const *command = commands; *command != NULL; command++)
    {
      GStatBuf first, second;

      g_unlink ("real");
      g_assert_cmpint (run (*command, "link"), ==, 0);
      g_assert_no_errno (g_chmod ("real", 0640));
      g_assert_no_errno (g_stat ("real", &first));
      g_assert_cmpint (run (*command, "link"), ==, 0);
      g_assert_no_errno (g_stat ("real", &second));
      g_assert_cmpuint (first.st_ino, !=, second.st_ino);
      g_assert_cmpuint (second.st_mode & 0777, ==, g_str_equal (*command, "backup") ? 0600 : 0640);
    }

  /* An empty file, then an export of nothing, then one in another format. */
  rv_program_write_file ("chosen", "", "", -1);
  g_assert_cmpint (rv_program_run ("export --output chosen", &out, &err), ==, 0);
  g_assert_cmpint (run ("export --format csv --output", "chosen"), ==, 0);
}

static void
test_projects_stay (void)
{
  static const char *const names[] = {
    "books/project.db", "books/project.db-wal", "books/leases", "books/files/new", "books/new",
    "other/leases",     "to-database",          "to-nothing",   "to-folder/new",
  };

  start ();
  g_assert_cmpint (rv_program_run ("--project other init", &out, &err), ==, 0);
  g_assert_no_errno (symlink ("other/project.db", "to-database"));
  g_assert_no_errno (symlink ("other/project.db-wal", "to-nothing"));
  g_assert_no_errno (symlink ("other/files", "to-folder"));
  g_assert_no_errno (link ("other/leases", "hard"));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    assert_refused ("export --output", names[i], "in a project");
  assert_refused ("report --output", "books/project.db", "in a project");
  assert_refused ("backup", "other/leases", "in a project");
  assert_refused ("export --output", "hard", "hard link");

  /* A project may have been made in a folder that holds the user's own. */
  g_assert_no_errno (g_mkdir ("books/exports", 0700));
  g_assert_cmpint (run ("export --output", "books/exports/done.json"), ==, 0);
}

static void
limit_file_size (gpointer data)
{
  (void) signal (SIGXFSZ, SIG_IGN);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, 100 });
}

static guint
count_entries (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (dir) != NULL)
    count++;
  return count;
}

static void
test_failure_leaves_the_earlier_file (void)
{
  g_autoptr (RvProject) project = NULL;

  /* While it is open here, the program can read it without writing anything. */
  start ();
  project = rv_project_open ("books", RV_PROJECT_EXISTING, NULL);
  g_assert_no_errno (g_mkdir ("to", 0700));
  for (const char *const *command = commands; *command != NULL; command++)
    {
      g_autofree char *arguments = g_strdup_printf ("--project books %s to/file", *command);
      g_autoptr (GSubprocess) process = NULL;
      g_autoptr (GBytes) before = NULL;
      g_autoptr (GBytes) after = NULL;
      g_autofree char *cause = NULL;

      g_assert_cmpint (run (*command, "to/file"), ==, 0);
      before = read_file ("to/file");
      process = rv_program_spawn (arguments, limit_file_size);
      g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, &cause, NULL));
      g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 1);
      if (!g_str_equal (*command, "backup"))
        rv_assert_contains (cause, "cannot be written");

      after = read_file ("to/file");
      g_assert_true (g_bytes_equal (before, after));
      g_assert_cmpuint (count_entries ("to"), ==, 1);
      g_unlink ("to/file");
    }
}

static void
append_to_log (gpointer data)
{
  dup2 (open ("log", O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
}

static void
test_streams (void)
{
  g_autoptr (GSubprocess) process = NULL;
  g_autofree char *log = NULL;
  char first;
  int pipe_end;

  start ();
  g_assert_cmpint (run ("export --output", "/dev/stdout"), ==, 0);
  rv_assert_contains (out, "HT-1042");

  g_assert_no_errno (mkfifo ("pipe", 0600));
  pipe_end = open ("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  g_assert_cmpint (run ("export --format jsonl --output", "pipe"), ==, 0);
  g_assert_cmpint (read (pipe_end, &first, 1), ==, 1);
  g_assert_cmpint (first, ==, '{');
  close (pipe_end);

  rv_program_write_file ("log", "", "Earlier\n", -1);
  process = rv_program_spawn ("--project books export --output /dev/stdout", append_to_log);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
  g_assert_true (g_file_get_contents ("log", &log, NULL, NULL));
  g_assert_true (g_str_has_prefix (log, "Earlier\n["));
}

static void
test_set_replaces_no_document (void)
{
  g_autofree char *kept = NULL;
  GStatBuf status;

  start ();
  g_assert_cmpint (run ("evaluations demo", "set"), ==, 0);
  g_assert_no_errno (g_stat ("set/01-larkmoor.pdf", &status));
  g_assert_cmpuint (status.st_mode & 0077, ==, 0);
  rv_program_write_file ("set/01-larkmoor", ".truth.json", "{\"fields\": {}}", -1);
  g_assert_cmpint (run ("evaluations demo", "set"), ==, 0);

  rv_program_write_file ("set/01-larkmoor", ".pdf", "%PDF-1.7", -1);
  g_assert_cmpint (run ("evaluations demo", "set"), ==, 1);
  g_assert_true (g_file_get_contents ("set/01-larkmoor.pdf", &kept, NULL, NULL));
  g_assert_cmpstr (kept, ==, "%PDF-1.7");
  assert_refused ("evaluations demo", "books", "in a project");
  assert_refused ("evaluations demo", "books/trials/x", "in a project");
  g_assert_false (g_file_test ("books/trials", G_FILE_TEST_EXISTS));
  g_assert_cmpint (run ("evaluations demo", "sets/of/today/"), ==, 0);
}

static void
test_hard_links (void)
{
  g_autofree char *snapshot = NULL;

  start ();
  g_assert_cmpint (run ("export --output", "done"), ==, 0);
  g_assert_no_errno (link ("done", "snapshot"));
  g_assert_cmpint (run ("export --format csv --output", "done"), ==, 0);
  g_assert_true (g_file_get_contents ("snapshot", &snapshot, NULL, NULL));
  g_assert_true (g_str_has_prefix (snapshot, "["));

  g_assert_no_errno (link ("books/project.db", "database"));
  assert_refused ("export --output", "database", "hard link");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  rv_test_add_func ("/output/replaces-no-other-kind-of-file", test_other_kinds_stay);
  rv_test_add_func ("/output/replaces-its-own-kind", test_own_kind_is_replaced);
  rv_test_add_func ("/output/goes-into-no-project", test_projects_stay);
  rv_test_add_func ("/output/failure-leaves-the-earlier-file",
                    test_failure_leaves_the_earlier_file);
  rv_test_add_func ("/output/goes-to-a-pipe-or-standard-output", test_streams);
  rv_test_add_func ("/output/an-evaluation-set-replaces-no-document",
                    test_set_replaces_no_document);
  rv_test_add_func ("/output/replaces-an-export-that-has-a-second-name", test_hard_links);
  return g_test_run ();
}
