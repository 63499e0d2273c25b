/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#include "core/rv-json.h"
#include "core/rv-parts.h"
#include "exchange/rv-watcher.h"
#include "store/rv-project-private.h"
#include "store/rv-watched.h"
#include "support/rv-program.h"
#include "support/rv-sample.h"
#include "support/rv-test-pdf.h"
#include "support/rv-test-scan.h"
#include "workflow/rv-split.h"

typedef struct
{
  RvFixture *fixture;
  char *folder; /* "in", as the program sees it */
  RvWatcher *watcher;
  GString *notices;
  char *out;
  char *err;
} Scene;

static void
keep_notice (gint64 id, const char *message, gpointer notices)
{
  if (message != NULL)
    g_string_append (notices, message);
}

static void
set_up (Scene *scene, gconstpointer data)
{
  scene->fixture = rv_fixture_new ();
  scene->folder = g_build_filename (g_get_home_dir (), "in", NULL);
  scene->notices = g_string_new (NULL);
  scene->watcher = rv_watcher_new (keep_notice, scene->notices);
  g_mkdir_with_parents (scene->folder, 0700);
}

static void
tear_down (Scene *scene, gconstpointer data)
{
  rv_watcher_free (scene->watcher);
  g_string_free (scene->notices, TRUE);
  rv_fixture_free (scene->fixture);
  g_free (scene->folder);
  g_free (scene->out);
  g_free (scene->err);
}

static char *
write_command (Scene *scene, const char *command)
{
  return g_strdup_printf ("--project %s %s", rv_project_get_dir (scene->fixture->project), command);
}

static int
run (Scene *scene, const char *command)
{
  g_autofree char *arguments = write_command (scene, command);
  int status = rv_program_run (arguments, &scene->out, &scene->err);

  g_test_message ("%s: %s", command, scene->err);
  return status;
}

static gint64
count_transactions (Scene *scene)
{
  g_autoptr (JsonArray) rows = rv_db_query (rv_project_get_db (scene->fixture->project), NULL,
                                            "SELECT id FROM transactions", "");

  return rv_json_length (rows);
}

static void
make_folder (Scene *scene, const char *name)
{
  g_autofree char *path = g_build_filename (scene->folder, name, NULL);

  g_mkdir (path, 0700);
}

/* A PDF that prints @lines, without its last @n_missing bytes. */
static void
write_pdf (const char *name, const char *lines, gsize n_missing)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);

  rv_program_write_file (name, "", g_bytes_get_data (pdf, NULL),
                         (gssize) (g_bytes_get_size (pdf) - n_missing));
}

static void
test_folder_is_imported_by_name_and_only_once (Scene *scene, gconstpointer data)
{
  g_assert_cmpint (run (scene, "import in"), ==, 1);
  rv_assert_contains (scene->err, "in: The folder holds no PDF");

  make_folder (scene, "b");
  make_folder (scene, ".trash");
  rv_program_write_sample ("in/a", NULL, NULL);
  write_pdf ("in/b/second.PDF", "Second", 0);
  write_pdf ("in/c copy.pdf", "Second", 0);
  write_pdf ("in/.trash/old.pdf", "Old", 0);
  write_pdf ("in/d.pdf.part", "Coming", 0);
  rv_program_write_file ("in/orphan", ".json", "{}", -1);

  g_assert_cmpint (run (scene, "import in"), ==, 0);
  rv_assert_contains (scene->err,
                      "c copy.pdf: Skipped, since the same file was imported as transaction 2");
  g_assert_cmpstr (rv_fixture_get_field (scene->fixture, 1, "total.text"), ==, "119.00");
  g_assert_cmpstr (rv_fixture_get (scene->fixture, 2, "documents.0.file"), ==, "second.PDF");
  g_assert_cmpint (run (scene, "import in --json"), ==, 0);
  g_assert_cmpint (count_transactions (scene), ==, 2);
}

static void
test_folder_names_what_is_not_imported (Scene *scene, gconstpointer data)
{
  static const char *const others[][2] = {
    { "b/mail.eml", "It is an e-mail" },
    { "photo.JXL", "This kind of image" },
    { "photo.gif", "This kind of image" },
    { "alone.xml", "There is no PDF or image" },
    { "alone.json", "There is no PDF or image" },
    { "a.xml", "Its document has another extraction file" },
    { "scan.xml", "It is not an e-invoice" },
    { "list.xlsx", "Its name is not that of a PDF" },
    { ".old.pdf", "It is hidden" },
  };
  g_autofree char *link = g_build_filename (scene->folder, "link", NULL);
  g_autofree char *broken = g_build_filename (scene->folder, "broken.pdf", NULL);

  make_folder (scene, "b");
  rv_program_write_sample ("in/a", NULL, NULL);
  write_pdf ("in/scan.pdf", "Scan", 0);
  rv_program_write_file ("in/", ".DS_Store", "", -1);
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    rv_program_write_file ("in/", others[i][0], "<other/>", -1);
  g_assert_no_errno (symlink ("b", link));
  g_assert_no_errno (symlink ("gone.pdf", broken));
  g_assert_cmpint (rv_program_run ("--project in/books init", &scene->out, &scene->err), ==, 0);

  g_assert_cmpint (run (scene, "import in"), ==, 0);
  g_assert_cmpint (count_transactions (scene), ==, 2);
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autofree char *line = g_strdup_printf ("%s: Not imported. %s", others[i][0], others[i][1]);

      rv_assert_contains (scene->err, line);
    }
  rv_assert_contains (scene->err, "link: Not imported. It is a link to a folder");
  rv_assert_contains (scene->err, "broken.pdf: Not imported. It is no ordinary file");
  rv_assert_contains (scene->err, "books: Not imported. It is a Reviewer project");
  rv_assert_lacks (scene->err, "a.json");
  rv_assert_lacks (scene->err, "DS_Store");

  g_assert_cmpint (run (scene, "import in/books"), ==, 1);
  rv_assert_lacks (scene->err, "project.db");
}

static void
test_import_shows_each_file_as_it_is_read (Scene *scene, gconstpointer data)
{
  write_pdf ("in/a.pdf", "First", 0);
  write_pdf ("in/b.pdf", "Second", 0);
  g_assert_cmpint (run (scene, "import in --json"), ==, 0);
  g_assert_cmpstr (scene->err, ==, "Reading file 1 of 2: a.pdf\nReading file 2 of 2: b.pdf\n");
  g_assert_true (g_str_has_prefix (scene->out, "["));
}

static void
test_named_file_is_imported_again_and_said_to_be_known (Scene *scene, gconstpointer data)
{
  rv_program_write_sample ("a", NULL, NULL);
  g_assert_cmpint (run (scene, "import a.pdf --json"), ==, 0);
  rv_assert_lacks (scene->out, "same_file_as");

  g_assert_cmpint (run (scene, "import a.pdf --json"), ==, 0);
  rv_assert_contains (scene->out, "\"same_file_as\" : 1");
  rv_assert_contains (scene->err, "imported before, as transaction 1");
  rv_assert_contains (rv_fixture_get (scene->fixture, 2, "activity.-1.text"), "as transaction 1");

  g_assert_cmpint (run (scene, "import a.pdf --skip-known"), ==, 0);
  g_assert_cmpint (count_transactions (scene), ==, 2);

  write_pdf ("b.pdf", "New", 0);
  g_assert_cmpint (run (scene, "import a.pdf b.pdf --together --skip-known"), ==, 0);
  g_assert_cmpstr (rv_fixture_get (scene->fixture, 3, "documents.#"), ==, "2");
}

static void
test_racing_imports_of_a_folder_take_each_file_once (Scene *scene, gconstpointer data)
{
  g_autofree char *command = write_command (scene, "import in");
  GSubprocess *processes[3];

  for (int i = 0; i < 6; i++)
    {
      g_autofree char *name = g_strdup_printf ("in/%d.pdf", i);

      write_pdf (name, name, 0);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (processes); i++)
    processes[i] = rv_program_spawn (command, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (processes); i++)
    {
      g_assert_true (g_subprocess_wait_check (processes[i], NULL, NULL));
      g_object_unref (processes[i]);
    }
  g_assert_cmpint (count_transactions (scene), ==, 6);
}

static void
test_xml_beside_a_document_is_its_extraction (Scene *scene, gconstpointer data)
{
  write_pdf ("a.pdf", "First", 0);
  rv_program_write_file ("a", ".xml", "<scan dpi='300'/>", -1);
  g_assert_cmpint (run (scene, "import a.pdf"), ==, 0);
  g_assert_cmpint (run (scene, "import --extraction a.xml a.pdf"), ==, 1);

  rv_program_write_file (
      "a", ".xml", "<Invoice xmlns='urn:oasis:names:specification:ubl:schema:xsd:Invoice-2'><torn",
      -1);
  g_assert_cmpint (run (scene, "import a.pdf"), ==, 1);
  rv_assert_contains (scene->err, "a.xml: ");

  rv_program_write_sample ("a", NULL, NULL);
  g_assert_cmpint (run (scene, "import a.json a.pdf a.xml"), ==, 0);
  g_assert_cmpint (run (scene, "import a.xml"), ==, 1);
}

static void
test_parts_hold_each_page_once (Scene *scene, gconstpointer data)
{
  static const char *const cases[][2] = {
    { "1-2,3,4-", "1+2 3+1 4+2 " },
    { " 1 – 4 , 5", "1+4 5+1 " },
    { "each", "1+1 2+1 3+1 4+1 5+1 " },
    { "1-2,4-5", "Page 3 would be in no document." },
    { "1-4", "Page 5 would be in no document." },
    { "", "Page 1 would be in no document." },
    { "1-3,3-5", "The pages must be in order" },
    { "0-5", "The pages must be in order" },
    { "1-6", "It has only 5 pages." },
    { "1;2", "names no pages" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GArray) parts = rv_parts_parse (cases[i][0], 5, &error);
      g_autoptr (GString) found = g_string_new (error != NULL ? error->message : "");

      for (guint j = 0; parts != NULL && j < parts->len; j++)
        g_string_append_printf (found, "%d+%d ", g_array_index (parts, RvPart, j).first_page,
                                g_array_index (parts, RvPart, j).n_pages);
      rv_assert_contains (found->str, cases[i][1]);
    }
}

static void
write_bytes (const char *name, GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;

  rv_program_write_file (name, "", g_bytes_get_data (bytes, NULL),
                         (gssize) g_bytes_get_size (bytes));
}

static void
write_locked (const char *name, const char *lines, const char *password)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines (lines);

  write_bytes (name, rv_test_pdf_encrypt (pdf, password));
}

static void
assert_stored_unchanged (Scene *scene, gint64 id, const char *name)
{
  g_autoptr (GFile) file = g_file_new_build_filename (scene->folder, name, NULL);
  g_autoptr (GBytes) original = g_file_load_bytes (file, NULL, NULL, NULL);
  g_autoptr (GBytes) stored = rv_project_read_file (
      scene->fixture->project, rv_fixture_get (scene->fixture, id, "documents.0.sha256"), NULL);

  g_assert_true (g_bytes_equal (stored, original));
}

static void
test_locked_file_asks_and_the_batch_goes_on (Scene *scene, gconstpointer data)
{
  RvTestPdf *pdf = rv_test_pdf_new ();
  g_autofree char *form = NULL;

  rv_test_pdf_write_lines (pdf, "Signed");
  form = g_strdup_printf (
      "/AcroForm << /SigFlags 3 /Fields [%d 0 R] >>",
      rv_test_pdf_add_object (pdf, "<< /FT /Sig /T (Seal) /V << /Type /Sig /Filter /Adobe.PPKLite "
                                   "/SubFilter /adbe.pkcs7.detached /ByteRange [0 9 9 9] "
                                   "/Contents <3000> >> >>"));
  rv_test_pdf_extend_catalog (pdf, form);
  write_locked ("in/a.pdf", "User password", "open sesame");
  write_locked ("in/b.pdf", "Owner password", "");
  write_bytes ("in/c.pdf", rv_test_pdf_finish (pdf));

  g_assert_cmpint (run (scene, "import in"), ==, 1);
  rv_assert_contains (scene->err, "a.pdf: It needs a password");
  assert_stored_unchanged (scene, 1, "b.pdf");
  assert_stored_unchanged (scene, 2, "c.pdf");

  rv_program_write_file ("keys", ".txt", "wrong", -1);
  g_assert_cmpint (run (scene, "import in --password-file keys.txt"), ==, 1);
  rv_program_write_file ("keys", ".txt", "\xEF\xBB\xBFopen sesame\r\n\r\nother\r\n", -1);
  g_assert_cmpint (run (scene, "import in --password-file keys.txt"), ==, 0);
  assert_stored_unchanged (scene, 3, "a.pdf");

  write_locked ("d.pdf", "Another", "other");
  g_assert_cmpint (run (scene, "import --together in d.pdf --password-file keys.txt"), ==, 0);
  g_assert_cmpstr (rv_fixture_get (scene->fixture, 4, "documents.#"), ==, "4");
}

static void
test_image_in_a_folder_is_a_document (Scene *scene, gconstpointer data)
{
  g_autoptr (GBytes) pdf = rv_test_pdf_from_lines ("Total\t5.00");

  write_bytes ("in/scan.PNG", rv_test_scan_to_png (pdf, 50, 0));
  rv_program_write_file ("in/scan", ".json", "{\"fields\": {\"total\": \"5.00\"}}", -1);
  g_assert_cmpint (run (scene, "import in"), ==, 0);
  g_assert_cmpstr (rv_fixture_get_field (scene->fixture, 1, "total.text"), ==, "5.00");
}

#define STACK "Invoice number\tA-1\fTerms\fInvoice number\tB-2\fInvoice number\tC-3"

static void
test_file_is_split_as_it_is_imported (Scene *scene, gconstpointer data)
{
  write_pdf ("stack.pdf", STACK, 0);
  rv_program_write_file ("stack", ".json", "{\"fields\": {\"invoice_number\": \"A-1\"}}", -1);
  g_assert_cmpint (run (scene, "import stack.pdf --split 1-2,4"), ==, 1);
  rv_assert_contains (scene->err, "stack.pdf: Page 3 would be in no document.");

  g_assert_cmpint (run (scene, "import stack.pdf --split 1-2,3,4"), ==, 0);
  rv_assert_lacks (scene->err, "imported before");
  rv_fixture_run (scene->fixture);
  g_assert_cmpstr (rv_fixture_get (scene->fixture, 1, "documents.0.pages"), ==, "2");
  g_assert_cmpstr (rv_fixture_get_field (scene->fixture, 2, "invoice_number.value"), ==, "B-2");
  g_assert_cmpstr (rv_fixture_get_field (scene->fixture, 3, "invoice_number.value"), ==, "C-3");

  g_assert_cmpint (run (scene, "import stack.pdf --split each --together"), ==, 0);
  g_assert_cmpstr (rv_fixture_get (scene->fixture, 4, "documents.#"), ==, "4");
}

static void
test_transaction_is_split_and_ends (Scene *scene, gconstpointer password)
{
  write_locked ("stack.pdf", STACK, password != NULL ? password : "");
  rv_program_write_file ("keys", ".txt", "sesame", -1);
  g_assert_cmpint (run (scene, "import stack.pdf --password-file keys.txt"), ==, 0);
  rv_fixture_run (scene->fixture);

  g_assert_cmpint (run (scene, "split 1 1-"), ==, 1);
  g_assert_cmpint (run (scene, "split 1 1-2,3-"), ==, 0);
  g_assert_cmpint (run (scene, "split 3 each"), ==, 0);
  rv_fixture_run (scene->fixture);
  g_assert_cmpstr (rv_fixture_get (scene->fixture, 1, "state"), ==, "rejected");
  g_assert_cmpstr (rv_fixture_get (scene->fixture, 1, "activity.-1.text"), ==,
                   "Split into transaction 3");
  g_assert_cmpstr (rv_fixture_get_field (scene->fixture, 2, "invoice_number.value"), ==, "A-1");
  g_assert_cmpstr (rv_fixture_get_field (scene->fixture, 5, "invoice_number.value"), ==, "C-3");
  rv_assert_lacks (rv_fixture_get_issues (scene->fixture, 2), "duplicate");

  rv_sample_import (scene->fixture, "Payable|\fPayable", NULL);
  rv_fixture_run (scene->fixture);
  g_assert_cmpint (run (scene, "split 6 each"), ==, 1);
  rv_assert_contains (scene->err, "It has been exported");
}

typedef struct
{
  GCancellable *cancellable;
  int pages_left;
} Countdown;

static void
count_down (const char *name, int page, int n_pages, gboolean is_scan, gpointer user_data)
{
  Countdown *countdown = user_data;

  if (--countdown->pages_left == 0)
    g_cancellable_cancel (countdown->cancellable);
}

static void
test_split_that_fails_changes_nothing (Scene *scene, gconstpointer data)
{
  RvProject *project = scene->fixture->project;
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  Countdown countdown = { stop, 3 };
  RvIntake intake = { .parts = "each", .progress = count_down, .progress_data = &countdown };

  write_pdf ("in/stack.pdf", STACK, 0);
  g_assert_cmpint (run (scene, "import in/stack.pdf"), ==, 0);
  g_assert_false (rv_split_transaction (project, 1, &intake, ids, stop, NULL));
  g_assert_cmpint (count_transactions (scene), ==, 1);

  g_assert_true (rv_db_script (rv_project_get_db (project),
                               "CREATE TRIGGER full AFTER INSERT ON transactions WHEN new.id = 4 "
                               "BEGIN SELECT raise (ABORT, 'The disk is full'); END",
                               NULL));
  g_assert_false (rv_split_transaction (project, 1, &intake, ids, NULL, NULL));
  g_assert_cmpint (run (scene, "import in/stack.pdf --split each"), ==, 1);
  g_assert_cmpuint (ids->len, ==, 0);
  g_assert_cmpint (count_transactions (scene), ==, 1);
  g_assert_cmpstr (rv_fixture_get (scene->fixture, 1, "state"), !=, "rejected");

  g_assert_cmpint (run (scene, "split 1 1-2,3-"), ==, 0);
  assert_stored_unchanged (scene, 3, "stack.pdf");
}

/* Another program does it, which an open batch would keep from writing. */
static void
split_meanwhile (const char *name, int page, int n_pages, gboolean is_scan, gpointer scene)
{
  if (count_transactions (scene) == 1)
    g_assert_cmpint (run (scene, "split 1 1-2,3-"), ==, 0);
}

static void
test_transaction_is_split_only_once (Scene *scene, gconstpointer data)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (gint64));
  RvIntake intake = { .parts = "each", .progress = split_meanwhile, .progress_data = scene };

  write_pdf ("stack.pdf", STACK, 0);
  g_assert_cmpint (run (scene, "import stack.pdf"), ==, 0);
  g_assert_false (rv_split_transaction (scene->fixture->project, 1, &intake, ids, NULL, NULL));
  g_assert_cmpint (run (scene, "split 1 each"), ==, 1);
  rv_assert_contains (scene->err, "It was split");
  g_assert_cmpint (count_transactions (scene), ==, 3);

  g_assert_cmpint (run (scene, "rerun 1 --from extract"), ==, 0);
  g_assert_cmpint (run (scene, "split 1 1,2-"), ==, 0);
}

/* Looks now, and again after @seconds. Returns how many transactions there are then. */
static gint64
watch_for (Scene *scene, int seconds)
{
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < 2; i++)
    {
      rv_project_advance_clock (scene->fixture->project, i == 0 ? 1 : seconds);
      rv_watcher_look (scene->watcher, scene->fixture->project, NULL, &error);
      g_assert_no_error (error);
    }
  return count_transactions (scene);
}

static gint64
count_problems (Scene *scene)
{
  return rv_watched_count_problems (scene->fixture->project, NULL);
}

static void
test_watched_file_is_taken_once_it_is_complete (Scene *scene, gconstpointer data)
{
  g_assert_cmpint (run (scene, "watch folder in --wait 0"), ==, 0);
  write_pdf ("in/a.pdf", "First", 300);
  g_assert_cmpint (watch_for (scene, 30), ==, 0);
  g_assert_cmpint (count_problems (scene), ==, 0);
  g_assert_cmpint (watch_for (scene, 40), ==, 0);
  g_assert_cmpint (run (scene, "watch status"), ==, 0);
  rv_assert_contains (scene->out, "a.pdf: It seems to be cut off");

  write_pdf ("in/a.pdf", "First", 0);
  g_assert_cmpint (watch_for (scene, 0), ==, 0);
  g_assert_cmpint (watch_for (scene, 5), ==, 1);
  g_assert_cmpint (count_problems (scene), ==, 0);

  /* Neither a new start nor saving it again is news. */
  g_string_truncate (scene->notices, 0);
  rv_watcher_free (scene->watcher);
  scene->watcher = rv_watcher_new (keep_notice, scene->notices);
  g_assert_cmpint (watch_for (scene, 5), ==, 1);
  write_pdf ("in/a.pdf", "First", 0);
  g_assert_cmpint (watch_for (scene, 5), ==, 1);
  g_assert_cmpstr (scene->notices->str, ==, "");

  write_pdf ("in/b.pdf", "First", 0);
  write_pdf ("in/a.pdf", "A scanner uses the name again", 0);
  g_assert_cmpint (watch_for (scene, 5), ==, 2);
  rv_assert_contains (scene->notices->str, "b.pdf: Skipped");
  rv_assert_contains (rv_fixture_get (scene->fixture, 1, "activity.-1.text"), "b.pdf: Skipped");
}

static void
test_watched_document_waits_for_its_extraction (Scene *scene, gconstpointer data)
{
  g_assert_cmpint (run (scene, "watch folder in --wait 100"), ==, 0);
  write_pdf ("in/a.pdf", "First", 0);
  write_pdf ("in/b.pdf", "Second", 0);
  g_assert_cmpint (watch_for (scene, 30), ==, 0);

  rv_program_write_file ("in/a", ".json", "{\"fields\": {\"tot", -1);
  g_assert_cmpint (watch_for (scene, 5), ==, 0);
  g_assert_cmpint (count_problems (scene), ==, 1);
  rv_program_write_file ("in/a", ".json", "{\"fields\": {\"total\": \"5.00\"}}", -1);
  g_assert_cmpint (watch_for (scene, 5), ==, 1);
  g_assert_cmpstr (rv_fixture_get_field (scene->fixture, 1, "total.text"), ==, "5.00");

  g_assert_cmpint (watch_for (scene, 100), ==, 2);
  rv_program_write_file ("in/b", ".json", "{}", -1);
  g_assert_cmpint (watch_for (scene, 5), ==, 2);
  rv_assert_contains (scene->notices->str, "b.pdf: Its extraction file came after");
  g_assert_cmpint (count_problems (scene), ==, 1);
}

static void
test_watched_extraction_that_changes_is_late (Scene *scene, gconstpointer data)
{
  const char *first = "{\"fields\": {\"total\": \"5.00\"}}";

  g_assert_cmpint (run (scene, "watch folder in --wait 0"), ==, 0);
  write_pdf ("in/a.pdf", "First", 0);
  write_pdf ("in/b.pdf", "Second", 0);
  rv_program_write_file ("in/a", ".json", first, -1);
  g_assert_cmpint (watch_for (scene, 5), ==, 2);

  rv_program_write_file ("in/a", ".json", first, -1);
  watch_for (scene, 5);
  g_assert_cmpstr (scene->notices->str, ==, "");

  rv_program_write_file ("in/a", ".json", "{\"fields\": {\"total\": \"6.00\"}}", -1);
  g_assert_cmpint (watch_for (scene, 5), ==, 2);
  g_assert_cmpint (count_problems (scene), ==, 1);
  g_assert_cmpint (run (scene, "watch status --json"), ==, 0);
  rv_assert_contains (scene->out, "\"late\"");
  rv_assert_contains (scene->notices->str, "a.pdf: Its extraction file came after");
  rv_assert_contains (rv_fixture_get (scene->fixture, 1, "activity.-1.text"), "was not used");
  g_assert_cmpstr (rv_fixture_get_field (scene->fixture, 1, "total.text"), ==, "5.00");

  /* A scanner's own XML is no extraction. */
  rv_program_write_file ("in/b", ".xml", "<scan dpi='300'/>", -1);
  watch_for (scene, 5);
  g_assert_cmpint (count_problems (scene), ==, 1);
}

static void
test_watched_folder_names_what_is_not_imported (Scene *scene, gconstpointer data)
{
  g_assert_cmpint (run (scene, "watch folder in --wait 20"), ==, 0);
  rv_program_write_file ("in/mail", ".eml", "Subject: Invoice", -1);
  rv_program_write_file ("in/", ".stignore", "*.tmp", -1);
  make_folder (scene, ".stfolder");
  rv_program_write_file ("in/a", ".json", "{\"fields\": {}}", -1);
  watch_for (scene, 5);
  g_assert_cmpint (count_problems (scene), ==, 0);

  watch_for (scene, 20);
  g_assert_cmpint (count_problems (scene), ==, 2);
  rv_assert_contains (scene->notices->str, "mail.eml: Not imported. It is an e-mail");
  g_assert_cmpint (run (scene, "watch status"), ==, 0);
  rv_assert_contains (scene->out, "a.json: Not imported");

  /* Each is named once, and an extraction file is no problem when its document has come. */
  g_string_truncate (scene->notices, 0);
  write_pdf ("in/a.pdf", "First", 0);
  g_assert_cmpint (watch_for (scene, 30), ==, 1);
  g_assert_cmpint (count_problems (scene), ==, 1);
  g_assert_cmpstr (scene->notices->str, ==, "");

  write_pdf ("in/b.pdf", "Second", 0);
  rv_program_write_file ("in/b", ".xml", "<scan dpi='300'/>", -1);
  g_assert_cmpint (watch_for (scene, 5), ==, 2);
  rv_assert_contains (scene->notices->str, "b.xml: Not imported. It is not an e-invoice");
}

static void
test_watched_folder_may_be_away (Scene *scene, gconstpointer data)
{
  g_assert_cmpint (run (scene, "watch folder nowhere"), ==, 1);
  g_assert_cmpint (run (scene, "watch folder in"), ==, 0);
  g_rmdir (scene->folder);
  watch_for (scene, 1);
  g_assert_cmpint (run (scene, "watch status"), ==, 0);
  rv_assert_contains (scene->out, "cannot be read");

  g_mkdir (scene->folder, 0700);
  rv_program_write_sample ("in/a", NULL, NULL);
  g_assert_cmpint (watch_for (scene, 5), ==, 1);
  g_assert_cmpint (run (scene, "watch status"), ==, 0);
  rv_assert_lacks (scene->out, "cannot be read");

  g_assert_cmpint (run (scene, "watch off"), ==, 0);
  write_pdf ("in/b.pdf", "Second", 0);
  g_assert_cmpint (watch_for (scene, 100), ==, 1);
}

static void
test_run_takes_a_file_from_folder_to_folder (Scene *scene, gconstpointer data)
{
  g_autofree char *command = write_command (scene, "run --watch");
  g_autofree char *out = g_strdup_printf ("'%s'", scene->folder);
  g_autoptr (GSubprocess) process = NULL;

  rv_fixture_set (scene->fixture, "steps.export.folder", out);
  g_assert_cmpint (run (scene, "watch folder in"), ==, 0);
  rv_program_write_sample ("in/a", NULL, NULL);
  process = rv_program_spawn (command, NULL);
  while (count_transactions (scene) == 0 ||
         !g_str_has_prefix (rv_fixture_get (scene->fixture, 1, "activity.-1.text"), "Saved as"))
    g_usleep (G_USEC_PER_SEC / 10);

  g_subprocess_send_signal (process, SIGTERM);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

#define add_test(path, function) g_test_add (path, Scene, NULL, set_up, function, tear_down)

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("/intake/folder-is-imported-by-name-and-only-once",
            test_folder_is_imported_by_name_and_only_once);
  add_test ("/intake/folder-names-what-is-not-imported", test_folder_names_what_is_not_imported);
  add_test ("/intake/import-shows-each-file-as-it-is-read",
            test_import_shows_each_file_as_it_is_read);
  add_test ("/intake/named-file-is-imported-again-and-said-to-be-known",
            test_named_file_is_imported_again_and_said_to_be_known);
  add_test ("/intake/racing-imports-of-a-folder-take-each-file-once",
            test_racing_imports_of_a_folder_take_each_file_once);
  add_test ("/intake/xml-beside-a-document-is-its-extraction",
            test_xml_beside_a_document_is_its_extraction);
  add_test ("/intake/parts-hold-each-page-once", test_parts_hold_each_page_once);
  add_test ("/intake/watched-file-is-taken-once-it-is-complete",
            test_watched_file_is_taken_once_it_is_complete);
  add_test ("/intake/watched-document-waits-for-its-extraction",
            test_watched_document_waits_for_its_extraction);
  add_test ("/intake/watched-extraction-that-changes-is-late",
            test_watched_extraction_that_changes_is_late);
  add_test ("/intake/watched-folder-names-what-is-not-imported",
            test_watched_folder_names_what_is_not_imported);
  add_test ("/intake/watched-folder-may-be-away", test_watched_folder_may_be_away);
  add_test ("/intake/run-takes-a-file-from-folder-to-folder",
            test_run_takes_a_file_from_folder_to_folder);

  add_test ("/intake/locked-file-asks-and-the-batch-goes-on",
            test_locked_file_asks_and_the_batch_goes_on);
  add_test ("/intake/image-in-a-folder-is-a-document", test_image_in_a_folder_is_a_document);
  add_test ("/intake/file-is-split-as-it-is-imported", test_file_is_split_as_it_is_imported);
  add_test ("/intake/transaction-is-split-and-ends", test_transaction_is_split_and_ends);
  add_test ("/intake/split-that-fails-changes-nothing", test_split_that_fails_changes_nothing);
  add_test ("/intake/transaction-is-split-only-once", test_transaction_is_split_only_once);
  g_test_add ("/intake/locked-transaction-is-split-without-its-password", Scene, "sesame", set_up,
              test_transaction_is_split_and_ends, tear_down);
  return g_test_run ();
}
