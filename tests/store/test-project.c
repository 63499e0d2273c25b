/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "rv-store-fixture.h"
#include "store/rv-project-private.h"

#include <unistd.h>

static const char *program;

static char *
path_of (const char *name)
{
  return g_build_filename (scratch_dir (), name, NULL);
}

static GBytes *
read_database (void)
{
  g_autoptr (GFile) file = g_file_new_build_filename (scratch_dir (), "project.db", NULL);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
write_file (const char *name, const char *data, gssize length)
{
  g_autofree char *path = path_of (name);

  g_assert_true (g_file_set_contents (path, data, length, NULL));
}

static void
alter_database (const char *sql)
{
  g_autofree char *path = path_of ("project.db");
  g_autoptr (RvDb) db = NULL;

  db = rv_db_open (path, TRUE, NULL);
  g_assert_true (rv_db_script (db, sql, NULL));
}

static void
assert_refused_untouched (RvError code, const char *part)
{
  g_autoptr (GBytes) before = read_database ();

  for (RvProjectMode mode = RV_PROJECT_EXISTING; mode <= RV_PROJECT_CREATE; mode++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) after = NULL;

      g_assert_null (rv_project_open (scratch_dir (), mode, &error));
      g_assert_error (error, RV_ERROR, (int) code);
      assert_contains (error->message, part);
      after = read_database ();
      g_assert_true (g_bytes_equal (before, after));
    }
}

static void
test_durable (void)
{
  g_autoptr (RvProject) project = NULL;

  rv_project_close (open_project ());
  project = rv_project_open (scratch_dir (), RV_PROJECT_EXISTING, NULL);

  assert_rows (project, "PRAGMA journal_mode", "[{'journal_mode':'wal'}]");
  assert_rows (project, "PRAGMA synchronous", "[{'synchronous':2}]");
  assert_rows (project,
               "SELECT name FROM pragma_table_list WHERE type = 'table' AND NOT strict "
               "AND name NOT LIKE 'sqlite%'",
               "[]");
  g_assert_false (rv_db_script (rv_project_get_db (project),
                                "INSERT INTO extractions VALUES (99, 1, '{}')", NULL));
}

static void
test_not_a_project (void)
{
  g_autofree char *below_file = path_of ("notes.txt/project");
  g_autoptr (GError) error = NULL;

  write_file ("notes.txt", "Mine", -1);
  g_assert_null (rv_project_open (scratch_dir (), RV_PROJECT_EXISTING, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_NOT_FOUND);
  g_assert_false (rv_project_exists (scratch_dir ()));

  g_clear_error (&error);
  g_assert_null (rv_project_open (below_file, RV_PROJECT_CREATE, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_STORAGE);
}

static void
test_newer_format (void)
{
  rv_project_close (open_project ());
  alter_database ("PRAGMA user_version = 999");
  assert_refused_untouched (RV_ERROR_REFUSED, "newer version");
}

static void
test_foreign_database (void)
{
  alter_database ("CREATE TABLE recipes (name TEXT)");
  assert_refused_untouched (RV_ERROR_REFUSED, "another program");
  alter_database ("PRAGMA user_version = -5");
  assert_refused_untouched (RV_ERROR_REFUSED, "another program");
}

static void
test_corrupt_database (void)
{
  g_autoptr (GBytes) whole = NULL;

  rv_project_close (open_project ());
  whole = read_database ();

  write_file ("project.db", g_bytes_get_data (whole, NULL), 5000);
  assert_refused_untouched (RV_ERROR_STORAGE, "cannot be used");
  write_file ("project.db", "This is a letter, and not a database at all.", -1);
  assert_refused_untouched (RV_ERROR_STORAGE, "cannot be used");
}

static void
test_batches (void)
{
  g_autoptr (RvProject) writer = open_project ();
  g_autoptr (RvProject) reader = open_project ();
  const char *sql = "SELECT key FROM properties WHERE key != 'draft'";
  gint64 stamp = rv_project_get_stamp (reader);
  g_autoptr (RvBatch) outer = rv_db_begin (rv_project_get_db (writer), NULL);
  RvBatch *inner;

  g_assert_true (rv_project_set_property (writer, "kept", "", NULL));
  inner = rv_db_begin (rv_project_get_db (writer), NULL);
  g_assert_true (rv_project_set_property (writer, "dropped", "", NULL));
  rv_batch_free (inner);

  assert_rows (reader, sql, "[]");
  g_assert_cmpint (rv_project_get_stamp (reader), ==, stamp);

  g_assert_true (rv_batch_commit (outer, NULL));
  assert_rows (reader, sql, "[{'key':'kept'}]");
  g_assert_cmpint (rv_project_get_stamp (reader), !=, stamp);
}

static gpointer
create_and_add (gpointer dir)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RvProject) project = rv_project_open (dir, RV_PROJECT_CREATE, &error);

  g_assert_no_error (error);
  for (int i = 0; i < 5; i++)
    rv_transaction_free (add_invoice (project, "total=1.00", RV_STATE_RUNNING));
  return NULL;
}

static void
test_simultaneous (void)
{
  g_autoptr (RvProject) project = NULL;
  GThread *threads[4];

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("writer", create_and_add, (gpointer) scratch_dir ());
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);

  project = open_project ();
  assert_rows (project, "SELECT count(*) AS n FROM configs", "[{'n':1}]");
  assert_rows (project, "SELECT count(*) AS n FROM transactions", "[{'n':20}]");
}

static void
test_leases (void)
{
  g_autoptr (RvProject) first = open_project ();
  g_autoptr (RvProject) second = open_project ();

  g_assert_true (rv_project_take_lease (first, 1));
  g_assert_false (rv_project_take_lease (second, 1));
  g_assert_true (rv_project_take_lease (second, 2));

  /* Neither closing another connection nor dropping another's lease frees it. */
  rv_project_close (open_project ());
  rv_project_drop_lease (second, 1);
  g_assert_false (rv_project_take_lease (second, 1));

  rv_project_drop_lease (first, 1);
  g_assert_true (rv_project_take_lease (second, 1));
}

/* Stops in the middle of a write, until its input ends. */
static int
hold_lease (const char *dir)
{
  g_autoptr (RvProject) project = rv_project_open (dir, RV_PROJECT_EXISTING, NULL);
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (project), NULL);
  char byte;

  return !rv_project_take_lease (project, 7) ||
         !rv_project_set_property (project, "half", "done", NULL) ||
         write (STDOUT_FILENO, "!", 1) != 1 || read (STDIN_FILENO, &byte, 1) < 0;
}

static void
test_dead_owner (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (GSubprocess) owner =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                        program, "--hold-lease", scratch_dir (), NULL);
  char byte;

  g_assert_cmpint (g_input_stream_read (g_subprocess_get_stdout_pipe (owner), &byte, 1, NULL, NULL),
                   ==, 1);
  g_assert_false (rv_project_take_lease (project, 7));

  g_subprocess_force_exit (owner);
  g_assert_true (g_subprocess_wait (owner, NULL, NULL));
  g_assert_true (rv_project_take_lease (project, 7));
  g_assert_null (rv_project_get_property (project, "half"));
  g_assert_true (rv_project_set_property (project, "next", "", NULL));
}

static void
test_files (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (GBytes) bytes = g_bytes_new_static ("%PDF\0\xff\r\n", 8);
  g_autofree char *hash = rv_project_add_file (project, bytes, NULL);
  g_autofree char *expected = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  g_autofree char *name = g_build_filename ("files", hash, NULL);
  g_autoptr (GBytes) stored = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (hash, ==, expected);
  g_assert_null (rv_project_read_file (project, "../project.db", NULL));

  write_file (name, "%PDF", -1);
  g_assert_null (rv_project_read_file (project, hash, &error));
  assert_contains (error->message, "altered");

  g_free (rv_project_add_file (project, bytes, NULL));
  stored = rv_project_read_file (project, hash, NULL);
  g_assert_true (g_bytes_equal (stored, bytes));
}

static int
turns_in (RvConfig *config)
{
  g_autoptr (RvConfig) owned = config;

  return (int) rv_step_get_number (rv_config_find_step (owned, "agent"), "limits.turns");
}

static void
test_draft (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (RvProject) other = open_project ();

  g_assert_true (rv_project_set_draft (project, "steps.agent.limits.turns", "5", NULL));
  g_assert_false (rv_project_set_draft (project, "steps.agent.limits.turns", "0", NULL));
  g_assert_false (rv_project_set_draft (project, "steps.agent.limits.turns", "five", NULL));
  g_assert_cmpint (turns_in (rv_project_get_draft (other, NULL)), ==, 5);
  g_assert_cmpint (turns_in (rv_project_get_config (other, 0, NULL)), ==, 40);

  g_assert_true (rv_project_publish (project, NULL));
  g_assert_true (rv_project_publish (project, NULL));
  g_assert_cmpint (turns_in (rv_project_get_config (other, 0, NULL)), ==, 5);
  g_assert_cmpint (turns_in (rv_project_get_config (other, 1, NULL)), ==, 40);
  assert_rows (project, "SELECT count(*) AS n FROM configs", "[{'n':2}]");
}

static void
test_versions_are_kept (void)
{
  g_autoptr (RvProject) project = open_project ();
  g_autoptr (RvConfig) first = rv_project_get_config (project, 0, NULL);
  g_autoptr (RvConfig) second = NULL;
  g_autoptr (RvConfig) again = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (rv_project_set_draft (project, "steps.agent.enabled", "false", NULL));
  g_assert_true (rv_project_publish (project, NULL));
  second = rv_project_get_config (project, 0, NULL);
  again = rv_project_get_config (project, 1, NULL);
  g_assert_cmpint (second->version, ==, 2);
  g_assert_true (again == first);

  g_assert_null (rv_project_get_config (project, 3, &error));
  g_assert_error (error, RV_ERROR, RV_ERROR_STORAGE);
}

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], "--hold-lease"))
    return hold_lease (argv[2]);

  program = argv[0];
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/project/is-durable-and-strict", test_durable);
  g_test_add_func ("/project/a-plain-folder-is-not-one", test_not_a_project);
  g_test_add_func ("/project/a-newer-format-is-refused-untouched", test_newer_format);
  g_test_add_func ("/project/a-foreign-database-is-refused-untouched", test_foreign_database);
  g_test_add_func ("/project/a-corrupt-database-is-refused-untouched", test_corrupt_database);
  g_test_add_func ("/project/others-see-only-what-is-committed", test_batches);
  g_test_add_func ("/project/several-may-create-and-write-at-once", test_simultaneous);
  g_test_add_func ("/project/a-lease-has-one-owner", test_leases);
  g_test_add_func ("/project/a-dead-owner-leaves-nothing-behind", test_dead_owner);
  g_test_add_func ("/project/files-are-kept-unchanged-by-hash", test_files);
  g_test_add_func ("/project/a-draft-counts-once-published", test_draft);
  g_test_add_func ("/project/a-version-is-read-once", test_versions_are_kept);
  return g_test_run ();
}
