/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "evaluation/rv-playground.h"
#include "exchange/rv-export.h"
#include "llm/rv-models.h"
#include "store/rv-catalogs.h"
#include "store/rv-lessons.h"
#include "store/rv-memory.h"
#include "store/rv-project-private.h"
#include "store/rv-queue.h"
#include "store/rv-transactions.h"
#include "store/rv-trial.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"

#define MISREAD "'total': '119.00'|'total': '118.00'"
#define MEND RV_SET ("total", "119.00") "," RV_DECIDE ("accept", "Done.")
#define LEARN(name)                                                                                \
  RV_CALL ("write_lesson",                                                                         \
           "'name': '" name                                                                        \
           "', 'topic': 'Totals', 'line': 'Nines are read as eights.', 'text': 'Look twice.'")

/* The fixture is on the playground, and @owner on the project that it was made with. */
typedef struct
{
  RvFixture *fixture;
  RvProject *owner;
} Pair;

static void
enter_playground (Pair *pair)
{
  pair->owner = pair->fixture->project;
  pair->fixture->project = rv_playground_prepare (pair->owner, NULL);
  g_assert_nonnull (pair->fixture->project);
}

static void
set_up (Pair *pair, gconstpointer data)
{
  pair->fixture = rv_fixture_new ();
  rv_fixture_add_model (pair->fixture);
}

static void
tear_down (Pair *pair, gconstpointer data)
{
  rv_fixture_free (pair->fixture);
  rv_project_close (pair->owner);
}

/* Takes @array. */
static guint
count (JsonArray *array)
{
  guint length = json_array_get_length (array);

  json_array_unref (array);
  return length;
}

static void
test_it_reads_knowledge_and_adds_none (Pair *pair, gconstpointer data)
{
  RvFixture *fixture = pair->fixture;

  rv_fixture_add_catalog (fixture, "things", "name\nwhisk\n");
  rv_fixture_set (fixture, "memory.collects", "'agents'");
  rv_script_server_add_calls (fixture->server,
                              "[" LEARN ("old") "," RV_DECIDE ("reject", "Look.") "]");
  rv_sample_import (fixture, NULL, MISREAD);
  rv_fixture_run (fixture);

  enter_playground (pair);
  rv_script_server_add_calls (fixture->server, "[" LEARN ("new") "]");
  rv_script_server_add_calls (fixture->server, "[" MEND "]");
  rv_sample_import (fixture, NULL, MISREAD);
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 1), "Nines are read as eights.");
  g_assert_cmpuint (count (rv_catalogs_browse (fixture->project, "things", 0, 9, NULL)), ==, 1);
  g_assert_cmpuint (count (rv_lessons_list (fixture->project, NULL, NULL)), ==, 1);
  g_assert_cmpuint (count (rv_lessons_list (pair->owner, NULL, NULL)), ==, 1);
  g_assert_cmpuint (count (rv_memory_list (fixture->project, NULL)), ==, 0);
  g_assert_cmpuint (count (rv_memory_list (pair->owner, NULL)), ==, 0);
  g_assert_cmpint (rv_queue_count (pair->owner, &(RvQueueFilter){ 0 }, NULL), ==, 1);
  g_assert_null (rv_export_write_all (fixture->project, (RvExportStyle){ 0 }, NULL));

  g_assert_true (rv_trial_remove (pair->owner, RV_TRIAL_PLAYGROUND, NULL));
  g_assert_cmpuint (count (rv_catalogs_browse (pair->owner, "things", 0, 9, NULL)), ==, 1);
}

static void
test_it_spends_the_owners_budget (Pair *pair, gconstpointer data)
{
  RvFixture *fixture = pair->fixture;

  rv_fixture_set (fixture, "budget.tokens", "1");
  g_assert_true (rv_project_set_draft (fixture->project, "budget.tokens", "null", NULL));
  enter_playground (pair);
  rv_script_server_add_calls (fixture->server, "[" MEND "]");
  rv_sample_import (fixture, NULL, MISREAD);
  rv_sample_import (fixture, NULL, MISREAD);
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  rv_assert_contains (rv_fixture_get (fixture, 2, "reason"), "project’s budget");
  g_assert_cmpuint (
      count (rv_db_query (rv_project_get_db (pair->owner), NULL, "SELECT id FROM usage", "")), ==,
      1);
}

static void
test_a_draft_cannot_let_documents_out (Pair *pair, gconstpointer data)
{
  RvFixture *fixture = pair->fixture;
  g_autoptr (RvModel) model = rv_models_get (NULL, NULL);

  /* Without its key, no request is made even if the check fails. */
  rv_text_replace (&model->url, "https://models.invalid/v1");
  rv_text_replace (&model->key_env, "REVIEWER_NO_SUCH_KEY");
  g_assert_true (rv_models_update (model, NULL, NULL));
  rv_fixture_set (fixture, "local_models_only", "true");
  g_assert_true (rv_project_set_draft (fixture->project, "local_models_only", "false", NULL));
  enter_playground (pair);
  rv_sample_import (fixture, NULL, MISREAD);
  rv_fixture_run (fixture);
  rv_assert_contains (rv_fixture_get (fixture, 1, "reason"), "local models only");
}

static void
test_it_runs_again_on_a_new_draft (Pair *pair, gconstpointer data)
{
  RvFixture *fixture = pair->fixture;

  rv_fixture_set (fixture, "steps.agent.enabled", "false");
  enter_playground (pair);
  rv_sample_import (fixture, NULL, MISREAD);
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");

  g_assert_true (rv_project_set_draft (pair->owner, "steps.agent.enabled", "true", NULL));
  g_assert_true (rv_playground_restart (fixture->project, NULL));
  rv_script_server_add_calls (fixture->server, "[" MEND "]");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
}

#define add_test(path, function) g_test_add (path, Pair, NULL, set_up, function, tear_down)

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  add_test ("/trial/reads-knowledge-and-adds-none", test_it_reads_knowledge_and_adds_none);
  add_test ("/trial/spends-the-owners-budget", test_it_spends_the_owners_budget);
  add_test ("/trial/a-draft-cannot-let-documents-out", test_a_draft_cannot_let_documents_out);
  add_test ("/trial/runs-again-on-a-new-draft", test_it_runs_again_on_a_new_draft);
  return g_test_run ();
}
