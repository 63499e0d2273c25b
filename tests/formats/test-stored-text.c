/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "formats/rv-format-sample.h"
#include "review/rv-stored-text.h"
#include "store/rv-deletion.h"
#include "store/rv-pending-files.h"
#include "store/rv-transactions.h"
#include "workflow/rv-workflow.h"

static char *
print_documents (RvFixture *fixture, gint64 id)
{
  return rv_json_print_array (rv_json_array (rv_fixture_show (fixture, id), "documents"), FALSE);
}

static void
test_format_1_gets_its_text_once (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample ("1");
  g_autoptr (GError) error = NULL;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  gint64 revisions[2];

  open_sample (fixture, dir);
  before = print_documents (fixture, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (revisions); i++)
    {
      g_autoptr (RvReview) review = rv_review_open (fixture->project, 1, NULL);

      g_assert_cmpint (rv_stored_text_is_missing (rv_review_get_transaction (review)), ==, i == 0);
      rv_review_read_pages (review, &error);
      g_assert_no_error (error);
      revisions[i] = rv_review_get_transaction (review)->revision;
      rv_pending_files_sweep (fixture->project);
    }

  after = print_documents (fixture, 1);
  g_assert_cmpint (revisions[0], ==, revisions[1]);
  g_assert_cmpstr (after, ==, before);
}

static void
test_rerun_of_format_1_reads_it_again (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample ("1");
  g_autoptr (RvReview) review = NULL;
  g_autoptr (GError) error = NULL;
  RvActor person = rv_actor_person ();

  open_sample (fixture, dir);
  review = rv_review_open (fixture->project, 2, NULL);
  g_assert_true (rv_review_read_pages (review, NULL));
  g_assert_true (rv_workflow_rerun (review, &person, "validate", NULL));
  rv_workflow_advance (review, &error);

  g_assert_no_error (error);
  g_assert_false (rv_stored_text_is_missing (rv_review_get_transaction (review)));
  g_assert_cmpstr (rv_fixture_get_issues (fixture, 2), ==, "net_plus_tax");
}

static void
test_deletion_after_a_rerun_leaves_no_text (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample ("1");
  g_autoptr (RvReview) review = NULL;
  g_autofree char *path = NULL;
  RvActor person = rv_actor_person ();
  const RvDocument *document;

  open_sample (fixture, dir);
  review = rv_review_open (fixture->project, 2, NULL);
  g_assert_true (rv_review_read_pages (review, NULL));
  document = rv_review_get_transaction (review)->documents->pdata[0];
  path = g_build_filename (dir, "files", document->text_hash, NULL);
  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));

  g_assert_true (rv_workflow_rerun (review, &person, "validate", NULL));
  g_assert_true (rv_deletion_delete (fixture->project, 2, NULL));
  g_assert_true (rv_deletion_purge (fixture->project, NULL, NULL));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static gboolean
is_outdated (RvProject *project, RvReview *review)
{
  g_autoptr (RvDocumentText) text =
      rv_stored_text_load (project, rv_review_get_transaction (review)->documents->pdata[0], NULL);

  g_assert_nonnull (text);
  return rv_document_text_is_outdated (text);
}

static void
test_earlier_text_is_read_again_unless_exported (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample ("4");

  open_sample (fixture, dir);
  for (gint64 id = 1; id <= 2; id++)
    {
      g_autoptr (RvReview) review = rv_review_open (fixture->project, id, NULL);

      g_assert_true (is_outdated (fixture->project, review));
      g_assert_true (rv_review_read_pages (review, NULL));
      g_assert_cmpint (is_outdated (fixture->project, review), ==,
                       rv_review_get_transaction (review)->state == RV_STATE_EXPORTED);
    }
}

static void
test_earlier_text_is_purged_and_not_missed (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autofree char *dir = copy_sample ("4");
  g_autoptr (RvReview) review = NULL;
  g_autofree char *path = NULL;
  RvActor person = rv_actor_person ();
  const RvDocument *document;

  open_sample (fixture, dir);
  review = rv_review_open (fixture->project, 2, NULL);
  document = rv_review_get_transaction (review)->documents->pdata[0];
  path = g_build_filename (dir, "files", document->text_hash, NULL);
  g_assert_true (rv_review_read_pages (review, NULL));
  g_assert_true (rv_deletion_purge (fixture->project, NULL, NULL));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));

  g_assert_true (rv_workflow_rerun (review, &person, "validate", NULL));
  g_assert_false (is_outdated (fixture->project, review));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  g_test_add_func ("/stored-text/format-1-gets-its-text-once", test_format_1_gets_its_text_once);
  g_test_add_func ("/stored-text/rerun-of-format-1-reads-it-again",
                   test_rerun_of_format_1_reads_it_again);
  g_test_add_func ("/stored-text/deletion-after-a-rerun-leaves-no-text",
                   test_deletion_after_a_rerun_leaves_no_text);
  g_test_add_func ("/stored-text/earlier-text-is-read-again-unless-exported",
                   test_earlier_text_is_read_again_unless_exported);
  g_test_add_func ("/stored-text/earlier-text-is-purged-and-not-missed",
                   test_earlier_text_is_purged_and_not_missed);
  return g_test_run ();
}
