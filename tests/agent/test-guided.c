/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/rv-json.h"
#include "llm/rv-models.h"
#include "support/rv-sample.h"

#define MISREAD "'total': '119.00'|'total': '118.00'"
#define SCRAPER                                                                                    \
  "{'description': 'Dough scraper', 'quantity': '5', 'unit_price': '4.00', 'amount': '20.00'}, "
#define VERDICT                                                                                    \
  "'feedback': 'Fine.', 'groundedness': 1, 'relevance': 1, 'tool_correctness': 0.5, 'policy': 1, 'confidence': 1"

static RvFixture *
open_guided (const char *api, const char *page_edits, const char *extraction_edits)
{
  RvFixture *fixture = rv_fixture_new ();
  g_autoptr (RvModel) model = NULL;

  rv_fixture_add_model (fixture);
  model = rv_models_get (NULL, NULL);
  model->guided = TRUE;
  rv_text_replace (&model->api, api);
  g_assert_true (rv_models_update (model, NULL, NULL));
  rv_sample_import (fixture, page_edits, extraction_edits);
  return fixture;
}

static void
say (RvFixture *fixture, const char *json)
{
  g_autofree char *text = rv_test_requote (json);

  rv_script_server_add_text (fixture->server, text);
}

/* @choices are separated by spaces. */
static void
answer (RvFixture *fixture, const char *choices)
{
  g_auto (GStrv) each = g_strsplit (choices, " ", -1);

  for (guint i = 0; each[i] != NULL; i++)
    {
      g_autofree char *json = g_strdup_printf ("{'answer': '%s'}", each[i]);

      say (fixture, json);
    }
}

static void
test_mends_through_each_api (void)
{
  static const char *const apis[][2] = { { "chat", "response_format.json_schema.schema" },
                                         { "responses", "text.format.schema" },
                                         { "anthropic", "output_config.format.schema" } };

  for (gsize i = 0; i < G_N_ELEMENTS (apis); i++)
    {
      g_autoptr (RvFixture) fixture = open_guided (apis[i][0], NULL, MISREAD);
      g_autofree char *schema = NULL;
      JsonObject *request;

      answer (fixture, "119.00 accept");
      rv_fixture_run (fixture);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "119.00");
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.actions.0.tool"), ==,
                       "set_field");
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.question"), ==,
                       "Asked which value the page shows for Total.");
      g_assert_null (rv_fixture_get (fixture, 1, "runs.0.turns.0.text"));
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.#"), ==, "2");

      request = rv_script_server_get_request (fixture->server, 0);
      schema = rv_json_print (rv_json_lookup (request, apis[i][1]), FALSE);
      rv_assert_contains (schema, "[\"119.00\",\"none\"]");
      g_assert_false (json_object_has_member (request, "tools"));

      /* Each question stands alone. */
      rv_assert_lacks (rv_script_server_get_body (fixture->server, 1), "printed as 119.00");
    }
}

static void
test_the_model_makes_each_choice (void)
{
  static const char *const cases[][4] = {
    /* the extraction, the answers, the state, the total */
    { MISREAD, "none", "waiting_for_person", "118.00" },
    { MISREAD, "119.00 reject", "waiting_for_person", "119.00" },
    { SCRAPER "|", "add accept", "exported", "119.00" },
    { SCRAPER "|", "none yes", "waiting_for_person", "119.00" },
    { SCRAPER "|" SCRAPER SCRAPER, "delete accept", "exported", "119.00" },
    { "'119.00'|{'value': '119.00', 'confidence': 0.3}", "119.00 accept", "exported", "119.00" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, cases[i][0]);

      answer (fixture, cases[i][1]);
      rv_fixture_run (fixture);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, cases[i][2]);
      g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, cases[i][3]);
      if (g_str_equal (cases[i][2], "exported"))
        g_assert_cmpstr (rv_fixture_get (fixture, 1, "documents.0.tables.line_items.#"), ==, "3");
    }
}

static void
test_a_wrong_document_cannot_be_accepted (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", "119.00|130.00", "119.00|130.00");

  answer (fixture, "yes");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.action"), ==, "reject");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.findings.0.outcome"), ==, "defect");
  rv_assert_contains (rv_fixture_get (fixture, 1, "runs.0.turns.1.question"), "was not asked");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 1);
}

/* A server need not enforce the schema. */
static void
test_nothing_but_a_choice_counts (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, MISREAD);

  answer (fixture, "100.00");
  rv_script_server_add_text (fixture->server, "119.00");
  rv_script_server_add_calls (
      fixture->server,
      "[{'name': 'set_field', 'arguments': {'field': 'total', 'value': '100.00', 'reason': 'So.'}}]");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "failed");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "118.00");
  rv_assert_contains (rv_fixture_get (fixture, 1, "runs.0.turns.2.note"), "none of the answers");
}

static void
test_a_pause_asks_nothing_twice (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, MISREAD "|2026-03-04|2026-03-09");

  answer (fixture, "none");
  rv_script_server_add_raw (fixture->server, 429, "Retry-After: 900", "{}");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "paused");

  answer (fixture, "119.00");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "119.00");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.value"), ==, "2026-03-09");
}

static void
test_the_checkers_are_guided_too (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, MISREAD);

  rv_fixture_set (fixture, "steps.agent.auditor.enabled", "true");
  rv_fixture_set (fixture, "steps.agent.second_review.when", "'always'");
  answer (fixture, "119.00 accept");
  say (fixture, "{'verdict': 'passed', " VERDICT "}");
  say (fixture, "{'reason': 'Right.', 'evidence': [{'quote': 'Invented'}], 'verdict': 'approve'}");
  say (fixture,
       "{'reason': 'Right.', 'evidence': [{'quote': '119.00 EUR'}], 'verdict': 'approve'}");
  rv_fixture_run (fixture);

  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.audit.verdict"), ==, "passed");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.second_review.status"), ==, "reviewed");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 2), "\"enum\":[1,0.5,0]");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 4), "Refused: ");
}

static void
test_a_revision_goes_to_a_person (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, MISREAD);

  rv_fixture_set (fixture, "steps.agent.auditor.enabled", "true");
  rv_fixture_set (fixture, "steps.agent.auditor.mode", "'fix_and_block'");
  answer (fixture, "119.00 accept");
  say (fixture, "{'verdict': 'revised', " VERDICT "}");
  say (fixture, "{'verdict': 'passed', " VERDICT "}");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.action"), ==, "reject");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/guided/mends-through-each-api", test_mends_through_each_api);
  g_test_add_func ("/guided/the-model-makes-each-choice", test_the_model_makes_each_choice);
  g_test_add_func ("/guided/a-wrong-document-cannot-be-accepted",
                   test_a_wrong_document_cannot_be_accepted);
  g_test_add_func ("/guided/nothing-but-a-choice-counts", test_nothing_but_a_choice_counts);
  g_test_add_func ("/guided/a-pause-asks-nothing-twice", test_a_pause_asks_nothing_twice);
  g_test_add_func ("/guided/the-checkers-are-guided-too", test_the_checkers_are_guided_too);
  g_test_add_func ("/guided/a-revision-goes-to-a-person", test_a_revision_goes_to_a_person);
  return g_test_run ();
}
