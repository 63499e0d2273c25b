/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "exchange/rv-demo.h"
#include "llm/rv-models.h"
#include "store/rv-queue.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"

#define RECEIPT 13
#define LETTER 14
#define ORDER 15
#define SCAN 16

#define SEARCH                                                                                     \
  "{'name': 'search_catalog', 'arguments': {'catalog': 'Cost centres', 'query': 'workshop'}}"

static void
prepare (RvFixture *fixture)
{
  g_autofree char *model = NULL;
  g_autoptr (GError) error = NULL;

  rv_demo_prepare (fixture->project, &model, &error);
  g_assert_no_error (error);
  g_assert_true ((model != NULL) == (fixture->server != NULL));
}

static void
run_all (RvFixture *fixture)
{
  prepare (fixture);
  rv_fixture_run (fixture);
  g_assert_true (rv_demo_add_scan (fixture->project, NULL));
  rv_fixture_run (fixture);
}

static gint64
count (RvFixture *fixture)
{
  return rv_queue_count (fixture->project, &(RvQueueFilter){ 0 }, NULL);
}

static gboolean
is_published (RvFixture *fixture, const char *key, const char *value)
{
  g_autoptr (RvConfig) published = rv_project_get_config (fixture->project, 0, NULL);

  return rv_step_is (rv_config_find_step (published, "agent"), key, value);
}

static void
assert_true_values (RvFixture *fixture, gint64 id, JsonObject *expected)
{
  const char *file = rv_fixture_get (fixture, id, "documents.0.file");
  g_autofree char *name = g_strndup (file, strcspn (file, "."));
  JsonObject *truth = rv_json_object (expected, name);
  JsonObject *fields = rv_json_object (truth, "fields");
  g_autoptr (GList) names = json_object_get_members (fields);

  g_assert_cmpstr (rv_fixture_get (fixture, id, "state"), ==, rv_json_string (truth, "state"));
  if (!g_str_equal (rv_json_string (truth, "state"), "exported"))
    return;

  g_assert_cmpint (
      g_ascii_strtoll (rv_fixture_get (fixture, id, "documents.0.tables.line_items.#"), NULL, 10),
      ==, rv_json_length (rv_json_array (rv_json_object (truth, "tables"), "line_items")));
  for (GList *l = names; l != NULL; l = l->next)
    {
      g_autofree char *path = g_strconcat (l->data, ".value", NULL);

      g_assert_cmpstr (rv_fixture_get_field (fixture, id, path), ==,
                       rv_json_string (fields, l->data));
    }
}

static void
test_page_check_hands_over_what_needs_a_model (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (GBytes) bytes = rv_demo_read_file ("expected", ".json");
  g_autoptr (JsonObject) expected = rv_json_parse_object (g_bytes_get_data (bytes, NULL), -1, NULL);

  run_all (fixture);
  for (guint i = 1; i <= json_object_get_size (expected); i++)
    assert_true_values (fixture, i, expected);

  g_assert_cmpstr (rv_fixture_get (fixture, RECEIPT, "state"), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get (fixture, LETTER, "state"), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get (fixture, LETTER, "issues.#"), ==, "1");
  g_assert_cmpstr (rv_fixture_get (fixture, LETTER, "issues.0.fields.0"), ==, "due_date");
  g_assert_cmpstr (rv_fixture_get (fixture, ORDER, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, ORDER, "documents.1.class"), ==, "purchase_order");
  g_assert_cmpstr (rv_fixture_get_field (fixture, ORDER, "po_number.value"), ==, "PO-7864");
  g_assert_cmpstr (rv_fixture_get (fixture, SCAN, "issues.#"), ==, "1");
  g_assert_cmpstr (rv_fixture_get (fixture, SCAN, "issues.0.fields.0"), ==, "cost_centre");
}

static void
test_nothing_comes_twice (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  prepare (fixture);
  prepare (fixture);
  g_assert_cmpint (count (fixture), ==, SCAN - 1);
  g_assert_true (rv_demo_add_scan (fixture->project, NULL));
  prepare (fixture);
  g_assert_true (rv_demo_add_scan (fixture->project, NULL));
  g_assert_cmpint (count (fixture), ==, SCAN);
}

/* Appends the agent's calls, and the second reviewer's approval. */
static void
script_review (RvFixture *fixture, const char *calls, const char *quote)
{
  g_autofree char *approval = g_strdup_printf (
      "[{'name': 'submit_review', 'arguments': {'verdict': 'approve', 'reason': 'It agrees.', 'evidence': [{'quote': '%s'}]}}]",
      quote);

  rv_script_server_add_calls (fixture->server, calls);
  rv_script_server_add_calls (fixture->server, approval);
}

static void
test_a_qualified_model_can_settle_the_rest (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvModel) model = NULL;

  rv_fixture_add_model (fixture);
  model = rv_models_get (NULL, NULL);
  model->marks[RV_DUTY_WITNESS].qualification = RV_QUALIFICATION_PASSED;
  g_assert_true (rv_models_update (model, NULL, NULL));

  script_review (
      fixture, "[" SEARCH "," RV_SET ("cost_centre", "CC40") "," RV_DECIDE ("accept", "Done.") "]",
      "Model workshop");
  rv_script_server_add_text (fixture->server, "{\"due_date\": \"18 June 2026\"}");
  script_review (fixture, "[" RV_DECIDE ("accept", "Done.") "]", "19 May 2026");
  script_review (fixture, "[" RV_SET ("po_number", "PO-7864") "," RV_DECIDE ("assets", "Big.") "]",
                 "PO-7864");
  script_review (
      fixture, "[" SEARCH "," RV_SET ("cost_centre", "CC40") "," RV_DECIDE ("accept", "Done.") "]",
      "Panel pins");
  run_all (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 3, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 3, "usage.#"), ==, "0");
  g_assert_cmpstr (rv_fixture_get (fixture, RECEIPT, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, LETTER, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, LETTER, "decisions.0.second_review.status"), ==,
                   "reviewed");
  g_assert_cmpstr (rv_fixture_get (fixture, ORDER, "step"), ==, "assets");
  g_assert_cmpstr (rv_fixture_get (fixture, SCAN, "state"), ==, "exported");
}

static void
test_the_second_review_comes_with_a_model (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();

  prepare (fixture);
  g_assert_true (is_published (fixture, "second_review.when", "off"));
  rv_fixture_add_model (fixture);
  prepare (fixture);
  g_assert_true (is_published (fixture, "runner", "built_in"));
  g_assert_true (is_published (fixture, "second_review.when", "always"));

  rv_fixture_set (fixture, "steps.agent.second_review.when", "'off'");
  prepare (fixture);
  g_assert_true (is_published (fixture, "second_review.when", "off"));
}

static void
test_a_draft_stays_unpublished (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvConfig) draft = NULL;

  g_assert_true (
      rv_project_set_draft (fixture->project, "steps.agent.accept_policy", "\"nothing\"", NULL));
  prepare (fixture);
  prepare (fixture);
  g_assert_true (is_published (fixture, "accept_policy", "errors"));

  draft = rv_project_get_draft (fixture->project, NULL);
  g_assert_true (rv_step_is (rv_config_find_step (draft, "agent"), "accept_policy", "nothing"));
  g_assert_nonnull (rv_config_find_step (draft, "assets"));
}

static void
test_an_earlier_demo_gains_only_the_model (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvConfig) published = NULL;

  rv_fixture_set (fixture, "steps.agent.runner", "'page_check'");
  rv_sample_import (fixture, NULL, NULL);
  g_assert_true (rv_project_set_property (fixture->project, "demo", "yes", NULL));
  g_assert_true (rv_project_set_property (fixture->project, "demo_runner", "page_check", NULL));

  rv_fixture_add_model (fixture);
  run_all (fixture);
  g_assert_cmpint (count (fixture), ==, 1);
  g_assert_true (is_published (fixture, "runner", "built_in"));
  g_assert_true (is_published (fixture, "second_review.when", "inherit"));
  published = rv_project_get_config (fixture->project, 0, NULL);
  g_assert_null (rv_config_find_step (published, "assets"));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/demo/page-check-hands-over-what-needs-a-model",
                   test_page_check_hands_over_what_needs_a_model);
  g_test_add_func ("/demo/nothing-comes-twice", test_nothing_comes_twice);
  g_test_add_func ("/demo/a-qualified-model-can-settle-the-rest",
                   test_a_qualified_model_can_settle_the_rest);
  g_test_add_func ("/demo/the-second-review-comes-with-a-model",
                   test_the_second_review_comes_with_a_model);
  g_test_add_func ("/demo/a-draft-stays-unpublished", test_a_draft_stays_unpublished);
  g_test_add_func ("/demo/an-earlier-demo-gains-only-the-model",
                   test_an_earlier_demo_gains_only_the_model);
  return g_test_run ();
}
