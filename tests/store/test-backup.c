/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include "core/rv-error.h"
#include "core/rv-json.h"
#include "store/rv-backup.h"
#include "store/rv-catalogs.h"
#include "store/rv-claims.h"
#include "store/rv-deletion.h"
#include "store/rv-outbox.h"
#include "store/rv-project-private.h"
#include "store/rv-queue.h"
#include "store/rv-transactions.h"
#include "store/rv-trial.h"
#include "store/rv-watched.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"
#include "workflow/rv-bulk.h"

#define OTHER_VENDOR "Hollowmere|Quixbright"
#define SOME_HASH "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

static char *
home_path (const char *name)
{
  g_assert_no_errno (g_mkdir_with_parents (g_get_home_dir (), 0700));
  return g_build_filename (g_get_home_dir (), name, NULL);
}

static char *
project_path (RvProject *project, const char *name)
{
  return g_build_filename (rv_project_get_dir (project), name, NULL);
}

static char *
back_up (RvFixture *f)
{
  g_autoptr (GError) error = NULL;
  char *path = home_path ("backup.zip");

  rv_backup_write (f->project, path, NULL, NULL, &error);
  g_assert_no_error (error);
  return path;
}

static RvProject *
restore (const char *path, const char *name)
{
  g_autofree char *dir = home_path (name);
  g_autoptr (GError) error = NULL;

  rv_backup_restore (path, dir, NULL, NULL, &error);
  g_assert_no_error (error);
  return rv_project_open (dir, RV_PROJECT_EXISTING, NULL);
}

static void
assert_not_restored (const char *path, const char *cause)
{
  g_autofree char *dir = home_path ("refused");
  g_autoptr (GError) error = NULL;

  g_assert_false (rv_backup_restore (path, dir, NULL, NULL, &error));
  rv_assert_contains (error->message, cause);
  g_assert_false (g_file_test (dir, G_FILE_TEST_EXISTS));
}

/* With its record. Fails unless its file is whole. */
static char *
dump (RvProject *project, gint64 id)
{
  g_autoptr (RvTransaction) transaction = rv_transactions_load (project, id, NULL);
  g_autoptr (JsonObject) record = rv_record_show (project, transaction, NULL);
  g_autoptr (GBytes) file =
      rv_project_read_file (project, ((RvDocument *) transaction->documents->pdata[0])->hash, NULL);

  g_assert_nonnull (file);
  return rv_json_print_object (record, FALSE);
}

static gint64
count_matches (RvProject *project, const char *words)
{
  return rv_queue_count (project, &(RvQueueFilter){ .search = words }, NULL);
}

static guint
count_files (RvProject *project)
{
  g_autofree char *path = g_build_filename (rv_project_get_dir (project), "files", NULL);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  guint n = 0;

  while (g_dir_read_name (dir) != NULL)
    n++;
  return n;
}

static gboolean
is_on_disk (RvProject *project, const char *text)
{
  int status;

  g_assert_true (g_spawn_sync (
      NULL,
      (char *[]){ "grep", "-rqi", (char *) text, (char *) rv_project_get_dir (project), NULL },
      NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL));
  return status == 0;
}

/* NULL, or why it was refused. */
static const char *
delete_one (RvFixture *f, gint64 id)
{
  g_autoptr (GArray) ids = g_array_append_val (g_array_new (FALSE, FALSE, sizeof id), id);
  g_autoptr (GPtrArray) refused = rv_bulk_apply (f->project, ids, RV_BULK_DELETE, NULL, NULL);
  const RvBulkRefusal *refusal = refused->len > 0 ? refused->pdata[0] : NULL;

  return refusal != NULL ? g_string_chunk_insert (f->texts, refusal->message) : NULL;
}

static void
test_round_trip (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autoptr (RvConfig) config = rv_project_get_config (f->project, 0, NULL);
  g_autoptr (RvProject) restored = NULL;
  g_autoptr (RvProject) trial = NULL;
  g_autoptr (JsonArray) rows = NULL;
  g_autofree char *before = dump (f->project, 1);
  g_autofree char *after = NULL;
  g_autofree char *path = NULL;
  g_autofree char *trial_dir = NULL;

  rv_fixture_add_catalog (f, "vendors", "name\nHollowmere Tools Ltd\n");
  rv_project_close (rv_trial_prepare (f->project, RV_TRIAL_PLAYGROUND, config, FALSE, NULL));
  path = back_up (f);
  restored = restore (path, "restored");

  after = dump (restored, 1);
  g_assert_cmpstr (after, ==, before);
  g_assert_cmpint (count_matches (restored, "hollow"), ==, 1);
  g_assert_cmpuint (count_files (restored), ==, count_files (f->project));

  /* The trial reads its owner's catalog. */
  trial_dir = rv_trial_get_dir (restored, RV_TRIAL_PLAYGROUND);
  trial = rv_project_open (trial_dir, RV_PROJECT_EXISTING, NULL);
  rows = rv_catalogs_browse (trial, "vendors", 0, 10, NULL);
  g_assert_cmpuint (rv_json_length (rows), ==, 1);
}

static void
test_during_a_write (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autoptr (RvProject) other = rv_project_open_again (f->project, NULL);
  g_autoptr (RvBatch) batch = rv_db_begin (rv_project_get_db (other), NULL);
  g_autoptr (RvProject) restored = NULL;
  g_autofree char *path = NULL;

  g_assert_true (rv_deletion_delete (other, 1, NULL));
  path = back_up (f);
  g_assert_true (rv_batch_commit (batch, NULL));

  restored = restore (path, "restored");
  g_free (dump (restored, 1));
}

static void
test_failed_backup (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autofree char *path = back_up (f);
  g_autofree char *own = g_build_filename (rv_project_get_dir (f->project), "project.db", NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (RvProject) restored = NULL;

  rv_sample_import (f, OTHER_VENDOR, OTHER_VENDOR);
  g_cancellable_cancel (cancellable);
  g_assert_false (rv_backup_write (f->project, path, NULL, cancellable, NULL));
  g_assert_false (rv_backup_write (f->project, own, NULL, NULL, NULL));
  g_assert_cmpint (count_matches (f->project, NULL), ==, 2);

  restored = restore (path, "restored");
  g_assert_cmpint (count_matches (restored, NULL), ==, 1);
}

static void
test_present_project_stays (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autofree char *path = back_up (f);
  g_autoptr (GError) error = NULL;

  rv_sample_import (f, OTHER_VENDOR, OTHER_VENDOR);
  g_assert_false (rv_backup_restore (path, rv_project_get_dir (f->project), NULL, NULL, &error));
  rv_assert_contains (error->message, "is a project already");
  g_clear_error (&error);
  g_assert_false (rv_backup_restore (path, g_get_home_dir (), NULL, NULL, &error));
  rv_assert_contains (error->message, "is not empty");
  g_free (dump (f->project, 2));
}

static void
test_damage (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autofree char *path = back_up (f);
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size - 100, NULL));
  assert_not_restored (path, "not a whole one");

  bytes[size / 2] ^= 1;
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
  assert_not_restored (path, "is damaged in");

  g_assert_true (g_file_set_contents (path, "", 0, NULL));
  assert_not_restored (path, "is not a backup");
}

static void
test_damaged_name (gconstpointer part)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autofree char *path = NULL;
  g_autofree char *bytes = NULL;
  gsize size;

  rv_fixture_add_catalog (f, "vendors", "name\nHollowmere Tools Ltd\n");
  path = back_up (f);
  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  *(char *) memmem (bytes, size, part, strlen (part)) ^= 1;
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
  assert_not_restored (path, part);
}

/* A link to nothing is like a file that goes between being listed and being opened. */
static void
test_lost_files (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autoptr (RvTransaction) transaction = rv_transactions_load (f->project, 1, NULL);
  const RvDocument *document = transaction->documents->pdata[0];
  g_autofree char *original =
      g_build_filename (rv_project_get_dir (f->project), "files", document->hash, NULL);
  g_autofree char *catalog = project_path (f->project, "catalogs/1.db");
  g_autofree char *path = home_path ("backup.zip");
  g_autofree char *dir = home_path ("restored");
  g_autofree char *written = NULL;
  g_autofree char *restored = NULL;

  rv_fixture_add_catalog (f, "vendors", "name\nHollowmere Tools Ltd\n");
  g_assert_no_errno (g_unlink (original));
  g_assert_no_errno (g_unlink (catalog));
  g_assert_no_errno (symlink ("gone", catalog));

  g_assert_true (rv_backup_write (f->project, path, &written, NULL, NULL));
  rv_assert_contains (written, document->file_name);
  rv_assert_contains (written, "(#1), vendors.");
  g_assert_true (rv_backup_restore (path, dir, &restored, NULL, NULL));
  g_assert_cmpstr (restored, ==, written);
}

static void
test_half_stored_file (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autofree char *temporary = project_path (f->project, "files/" SOME_HASH ".A1B2C3");
  g_autoptr (RvProject) restored = NULL;
  g_autofree char *path = NULL;

  g_assert_true (g_file_set_contents (temporary, "%PDF", -1, NULL));
  path = back_up (f);
  restored = restore (path, "restored");
  g_assert_cmpuint (count_files (restored), ==, count_files (f->project) - 1);
}

/* A backup stops at a pipe among the stored files until its other end is closed. */
static gpointer
remove_trial_at_pipe (gpointer project)
{
  g_autofree char *path = project_path (project, "trials/trial/files/" SOME_HASH);
  int fd = g_open (path, O_WRONLY, 0);

  g_assert_true (rv_trial_remove (project, "trial", NULL));
  g_close (fd, NULL);
  return NULL;
}

static void
test_removed_trial (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autoptr (RvConfig) config = rv_project_get_config (f->project, 0, NULL);
  g_autofree char *stop = project_path (f->project, "trials/trial/files/" SOME_HASH);
  g_autoptr (RvProject) restored = NULL;
  g_autofree char *path = NULL;
  g_autofree char *trial = NULL;
  GThread *thread;

  rv_project_close (rv_trial_prepare (f->project, "trial", config, FALSE, NULL));
  g_assert_no_errno (mkfifo (stop, 0600));
  thread = g_thread_new ("remover", remove_trial_at_pipe, f->project);
  path = back_up (f);
  g_thread_join (thread);

  restored = restore (path, "restored");
  trial = rv_trial_get_dir (restored, "trial");
  g_assert_false (g_file_test (trial, G_FILE_TEST_EXISTS));
}

static void
test_signal (gconstpointer number)
{
  g_autofree char *dir = home_path ("books");
  g_autoptr (RvProject) project = rv_project_open (dir, RV_PROJECT_CREATE, NULL);
  g_autofree char *stop = project_path (project, "files/" SOME_HASH);
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GDir) home = NULL;
  const char *name;
  int fd;

  g_assert_no_errno (mkfifo (stop, 0600));
  process = rv_program_spawn ("--project books backup all.zip", NULL);
  fd = g_open (stop, O_WRONLY, 0);
  g_subprocess_send_signal (process, GPOINTER_TO_INT (number));
  g_usleep (G_USEC_PER_SEC / 5);
  g_close (fd, NULL);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));

  g_assert_true (g_subprocess_get_if_exited (process));
  home = g_dir_open (g_get_home_dir (), 0, NULL);
  while ((name = g_dir_read_name (home)) != NULL)
    g_assert_false (g_str_has_prefix (name, "all.zip."));
}

static void
test_keys_are_revoked (void)
{
  g_autoptr (RvFixture) f = rv_fixture_new ();
  g_autofree char *secret = rv_integration_keys_create (f->project, "bot", NULL);
  g_autoptr (RvIntegrationKey) key = rv_integration_keys_use (f->project, secret, NULL);
  g_autofree char *dir = home_path ("again");
  g_autoptr (RvProject) restored = NULL;
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  RvClaim claim;

  rv_fixture_set (f, "steps.agent.runner", "'external'");
  rv_sample_import (f, NULL, "'119.00'|'118.00'");
  rv_fixture_advance (f);
  g_assert_true (rv_claims_take (f->project, key, NULL, &claim, NULL));
  g_free (back_up (f));

  g_assert_cmpint (rv_program_run ("--project again restore backup.zip", &out, &err), ==, 0);
  rv_assert_contains (err, "keys in the backup were revoked");
  restored = rv_project_open (dir, RV_PROJECT_EXISTING, NULL);
  g_assert_null (rv_integration_keys_use (restored, secret, NULL));
  g_assert_true (rv_claims_get (restored, 1, &claim, NULL));
  g_assert_cmpint (claim.state, ==, RV_CLAIM_STATE_OPEN);
}

static void
test_watching_stops (void)
{
  g_autoptr (RvFixture) f = rv_fixture_new ();
  g_autofree char *inbox = home_path ("inbox");
  g_autofree char *dir = home_path ("again");
  g_autofree char *path = NULL;
  g_autofree char *notice = NULL;
  g_autoptr (RvProject) restored = NULL;
  g_autoptr (JsonObject) watched = NULL;

  g_assert_true (rv_watched_set (f->project, inbox, 3, NULL));
  path = back_up (f);
  g_assert_true (rv_backup_restore (path, dir, &notice, NULL, NULL));
  rv_assert_contains (notice, "watches no folder");

  restored = rv_project_open (dir, RV_PROJECT_EXISTING, NULL);
  watched = rv_watched_get (restored, NULL);
  g_assert_null (rv_json_string (watched, "folder"));
  g_assert_cmpint (rv_json_int (watched, "wait", 0), ==, 3);
}

static void
test_slips_replace_nothing (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autofree char *invoice = home_path ("invoice.pdf");
  g_autofree char *path = back_up (f);
  g_autofree char *kept = NULL;
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  g_autoptr (RvProject) restored = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (invoice, "%PDF-1.7", -1, NULL));
  g_assert_false (rv_backup_write (f->project, invoice, NULL, NULL, &error));
  rv_assert_contains (error->message, "is not a backup");
  g_assert_true (g_file_get_contents (invoice, &kept, NULL, NULL));
  g_assert_cmpstr (kept, ==, "%PDF-1.7");

  /* Without --project, and with no default project. */
  g_assert_cmpint (rv_program_run ("backup backup.zip", &out, &err), ==, 1);
  restored = restore (path, "again");
  g_assert_cmpint (count_matches (restored, "Hollowmere"), ==, 1);
}

static void
test_newer_format (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autofree char *path = NULL;

  g_assert_true (rv_db_script (rv_project_get_db (f->project), "PRAGMA user_version = 99", NULL));
  path = back_up (f);
  assert_not_restored (path, "“backup.zip” was made by a newer version");
}

static void
test_foreign_names (void)
{
  g_autofree char *path = home_path ("other.zip");
  g_autofree char *outside = home_path ("stray");
  struct archive *archive = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();

  archive_write_set_format_zip (archive);
  archive_write_open_filename (archive, path);
  archive_entry_set_pathname (entry, "files/../../../stray");
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  g_assert_cmpint (archive_write_header (archive, entry), ==, ARCHIVE_OK);
  archive_entry_free (entry);
  archive_write_free (archive);

  assert_not_restored (path, "is not a backup");
  g_assert_false (g_file_test (outside, G_FILE_TEST_EXISTS));
}

static void
test_nothing_stays (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  guint n_files = count_files (f->project);
  g_autofree char *of_killed_backup = project_path (f->project, "backup.tmp");
  RvActor person = rv_actor_person ();

  rv_sample_import (f, OTHER_VENDOR, OTHER_VENDOR);
  rv_fixture_advance (f);
  g_assert_true (rv_record_comment (f->project, 2, &person, "Ask Zyxwort first.", NULL));
  g_assert_true (
      rv_db_run (rv_project_get_db (f->project), NULL, "VACUUM INTO ?", "s", of_killed_backup));
  g_assert_true (is_on_disk (f->project, "uixbright"));

  g_assert_cmpstr (delete_one (f, 2), ==, NULL);
  g_assert_cmpint (count_matches (f->project, NULL), ==, 1);
  g_assert_cmpint (count_matches (f->project, "quix"), ==, 0);
  g_assert_cmpuint (count_files (f->project), ==, n_files);
  g_assert_false (is_on_disk (f->project, "uixbright"));
  g_assert_false (is_on_disk (f->project, "yxwort"));
  g_assert_cmpint (count_matches (f->project, "hollow"), ==, 1);

  rv_assert_contains (delete_one (f, 2), "There is no transaction 2");
  g_assert_cmpint (rv_sample_import (f, OTHER_VENDOR, OTHER_VENDOR), ==, 3);
}

static void
test_shared_file (void)
{
  g_autoptr (RvFixture) f = rv_fixture_new ();
  g_autofree char *lines = rv_sample_write_lines (NULL);
  g_autofree char *extraction = rv_sample_write_extraction (NULL);
  GBytes *pdf = rv_test_pdf_from_lines (lines);

  rv_fixture_import (f, g_bytes_ref (pdf), extraction);
  rv_fixture_import (f, pdf, extraction);

  g_assert_cmpstr (delete_one (f, 1), ==, NULL);
  g_free (dump (f->project, 2));
  g_assert_cmpstr (delete_one (f, 2), ==, NULL);
  g_assert_cmpuint (count_files (f->project), ==, 0);
}

static void
test_interrupted_deletion (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autoptr (RvProject) backing_up = rv_project_open_again (f->project, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_assert_true (rv_deletion_prevent_purge (backing_up, NULL, NULL));
  g_assert_true (rv_deletion_delete (f->project, 1, NULL));
  g_cancellable_cancel (cancellable);
  g_assert_false (rv_deletion_purge (f->project, cancellable, NULL));
  g_assert_cmpuint (count_files (f->project), >, 0);

  rv_deletion_allow_purge (backing_up);
  g_free (back_up (f));
  g_assert_cmpuint (count_files (f->project), ==, 0);
}

static void
test_in_use (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, "'119.00'|'118.00'");
  g_autoptr (RvProject) agent = rv_project_open_again (f->project, NULL);

  g_assert_true (rv_project_take_lease (agent, 1));
  rv_assert_contains (delete_one (f, 1), "is being worked on");
  rv_project_drop_lease (agent, 1);
  g_assert_cmpstr (delete_one (f, 1), ==, NULL);
}

static void
test_claimed (void)
{
  g_autoptr (RvFixture) f = rv_fixture_new ();
  g_autofree char *secret = rv_integration_keys_create (f->project, "bot", NULL);
  g_autoptr (RvIntegrationKey) key = rv_integration_keys_use (f->project, secret, NULL);
  RvClaim claim;

  rv_fixture_set (f, "steps.agent.runner", "'external'");
  rv_sample_import (f, NULL, "'119.00'|'118.00'");
  rv_fixture_advance (f);
  g_assert_true (rv_claims_take (f->project, key, NULL, &claim, NULL));
  rv_assert_contains (delete_one (f, 1), "is being worked on");
  g_assert_true (rv_claims_release (f->project, key, 1, NULL));
  g_assert_cmpstr (delete_one (f, 1), ==, NULL);
}

static void
test_undelivered (void)
{
  g_autoptr (RvFixture) f = rv_sample_open (NULL, NULL);
  g_autoptr (RvTransaction) transaction = rv_transactions_load (f->project, 1, NULL);
  const RvOutboxItem parcel = { "folder", g_get_home_dir (),  "key",
                                "1.json", "application/json", "{}" };

  g_assert_true (rv_outbox_add (f->project, transaction, &parcel, NULL));
  rv_assert_contains (delete_one (f, 1), "has yet to be delivered");
  g_assert_true (rv_outbox_withdraw (f->project, 0, NULL));
  g_assert_cmpstr (delete_one (f, 1), ==, NULL);
}

static void
test_commands (void)
{
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;

  rv_program_write_sample ("a", NULL, NULL);
  g_assert_cmpint (rv_program_run ("import a.pdf", &out, &err), ==, 0);
  g_assert_cmpint (rv_program_run ("backup all.zip", &out, &err), ==, 0);
  g_assert_cmpint (rv_program_run ("delete 1 one", &out, &err), ==, 2);
  g_assert_cmpint (rv_program_run ("delete 7 1", &out, &err), ==, 1);
  rv_assert_contains (err, "There is no transaction 7.");
  g_assert_cmpint (rv_program_run ("show 1", &out, &err), ==, 1);

  g_assert_cmpint (rv_program_run ("restore all.zip", &out, &err), ==, 1);
  g_assert_cmpint (rv_program_run ("--project again restore all.zip", &out, &err), ==, 0);
  g_assert_cmpint (rv_program_run ("--project again run", &out, &err), ==, 0);
  g_assert_cmpint (rv_program_run ("--project again export", &out, &err), ==, 0);
  rv_assert_contains (out, "HT-1042");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/backup/restores-records-files-catalogs-and-trials", test_round_trip);
  rv_test_add_func ("/backup/is-whole-while-another-writes", test_during_a_write);
  rv_test_add_func ("/backup/failure-spares-what-was-there", test_failed_backup);
  rv_test_add_func ("/backup/a-slip-replaces-nothing", test_slips_replace_nothing);
  rv_test_add_func ("/backup/names-lost-files-and-still-restores", test_lost_files);
  rv_test_add_func ("/backup/skips-a-file-that-is-being-stored", test_half_stored_file);
  rv_test_add_func ("/backup/drops-a-trial-removed-meanwhile", test_removed_trial);
  g_test_add_data_func ("/backup/leaves-nothing-when-interrupted", GINT_TO_POINTER (SIGINT),
                        test_signal);
  g_test_add_data_func ("/backup/leaves-nothing-when-terminated", GINT_TO_POINTER (SIGTERM),
                        test_signal);
  g_test_add_data_func ("/restore/requires-every-file", "files/", test_damaged_name);
  g_test_add_data_func ("/restore/requires-every-catalog", "catalogs/", test_damaged_name);
  rv_test_add_func ("/restore/revokes-keys-and-ends-claims", test_keys_are_revoked);
  rv_test_add_func ("/restore/watches-no-folder", test_watching_stops);
  rv_test_add_func ("/restore/never-replaces-anything", test_present_project_stays);
  rv_test_add_func ("/restore/refuses-damage", test_damage);
  rv_test_add_func ("/restore/refuses-a-newer-format", test_newer_format);
  rv_test_add_func ("/restore/unpacks-no-foreign-name", test_foreign_names);
  rv_test_add_func ("/delete/leaves-no-text-on-disk", test_nothing_stays);
  rv_test_add_func ("/delete/spares-a-shared-file", test_shared_file);
  rv_test_add_func ("/delete/waits-for-a-backup-and-is-finished-later", test_interrupted_deletion);
  rv_test_add_func ("/delete/refused-while-an-agent-holds-it", test_in_use);
  rv_test_add_func ("/delete/refused-while-claimed", test_claimed);
  rv_test_add_func ("/delete/refused-until-delivered", test_undelivered);
  rv_test_add_func ("/backup/from-the-command-line", test_commands);
  return g_test_run ();
}
