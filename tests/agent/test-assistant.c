/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-assistant.h"
#include "core/rv-json.h"
#include "llm/rv-models.h"
#include "store/rv-lessons.h"
#include "store/rv-project-private.h"
#include "support/rv-calls.h"
#include "support/rv-sample.h"

#define PROPOSE(key, value)                                                                        \
  RV_CALL ("propose_change", "'key': '" key "', 'value': " value ", 'reason': 'It helps.'")

static JsonObject *
ask (RvFixture *fixture, const char *calls)
{
  g_autoptr (RvAssistant) assistant = rv_assistant_new ();
  g_autoptr (GError) error = NULL;
  JsonObject *answer;

  rv_script_server_add_calls (
      fixture->server != NULL ? fixture->server : rv_fixture_add_model (fixture), calls);
  rv_script_server_add_text (fixture->server, "Here you are.");
  answer = rv_assistant_ask (assistant, fixture->project, "What now?", NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (rv_json_string (answer, "text"), ==, "Here you are.");
  return answer;
}

static char *
read_setting (RvConfig *config, const char *key)
{
  JsonNode *node = rv_json_lookup (config->settings, key);
  char *json = node != NULL ? rv_json_print (node, FALSE) : NULL;

  rv_config_unref (config);
  return json;
}

static void
test_proposals_reach_the_draft_only_when_applied (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonObject) answer = ask (
      fixture,
      "[" PROPOSE ("classes.invoice.fields.total.labels", "'Yhteensä'") "," PROPOSE (
          "classes.invoice.fields.total.guideline",
          "'It comes last.'") "," PROPOSE ("rules.small",
                                           "{'class': 'invoice', 'expression': 'total < 9'}") "," PROPOSE ("steps.agent.second_review.when",
                                                                                                           "'always'") "]");
  JsonArray *proposals = rv_json_array (answer, "proposals");
  g_autofree char *before =
      read_setting (rv_project_get_draft (fixture->project, NULL), "rules.small");
  g_autofree char *labels = NULL;
  g_autofree char *card = NULL;
  g_autofree char *published = NULL;

  g_assert_null (before);
  g_assert_cmpuint (rv_json_length (proposals), ==, 4);
  g_assert_cmpstr (rv_json_string (rv_json_object_at (proposals, 0), "title"), ==,
                   "Invoice › Total › Labels");
  g_assert_true (rv_assistant_apply (fixture->project, proposals, NULL));

  labels = read_setting (rv_project_get_draft (fixture->project, NULL),
                         "classes.invoice.fields.total.labels");
  rv_assert_contains (labels, "\",\"Yhteensä\"]");
  card = read_setting (rv_project_get_draft (fixture->project, NULL),
                       "steps.agent.second_review.card");
  rv_assert_contains (card, "Reviews Agent Review");
  published = read_setting (rv_project_get_config (fixture->project, 0, NULL), "rules.small");
  g_assert_null (published);

  g_assert_false (rv_assistant_apply (fixture->project, proposals, NULL));
}

static void
test_loosening_and_broken_proposals_are_refused (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonObject) answer = ask (
      fixture,
      "[" PROPOSE ("steps.agent.trust_unproven", "true") "," PROPOSE (
          "classes.invoice.fields.total.derived",
          "true") "," PROPOSE ("rules.odd",
                               "{'class': 'invoice', 'expression': 'total <'}") "," RV_SET ("total",
                                                                                            "1") "]");

  g_assert_cmpuint (rv_json_length (rv_json_array (answer, "proposals")), ==, 0);
}

static void
test_reads_lessons_of_draft_and_published_steps (void)
{
  g_autoptr (RvFixture) fixture = rv_sample_open (NULL, "'119.00'|'118.00'");
  g_autoptr (JsonObject) answer = NULL;
  g_autoptr (JsonObject) lesson = NULL;
  g_autoptr (JsonArray) usage = NULL;

  rv_fixture_call (fixture, 1, "write_lesson",
                   "{'name': 'nines', 'topic': 'T', 'line': 'Nines slip.', 'text': 'In full.'}");
  g_assert_true (
      rv_project_set_draft (fixture->project, "steps.validate.exits.next", "\"human\"", NULL));
  g_assert_true (rv_project_set_draft (fixture->project, "steps.agent", "null", NULL));
  answer =
      ask (fixture, "[" RV_CALL ("read_lesson", "'step': 'agent', 'name': 'nines'") "," RV_CALL (
                        "read_setting", "'key': 'rules.date_order'") "]");

  rv_assert_contains (rv_script_server_get_body (fixture->server, 0), "[nines] Nines slip.");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 1), "In full.");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 1), "due_date >= invoice_date");
  lesson = rv_lessons_get (fixture->project, "agent", "nines", NULL);
  g_assert_cmpint (rv_json_int (lesson, "used", -1), ==, 0);
  usage = rv_db_query (rv_project_get_db (fixture->project), NULL,
                       "SELECT id FROM usage WHERE purpose = 'assistant'", "");
  g_assert_cmpuint (rv_json_length (usage), ==, 2);
}

static void
test_follow_up_keeps_the_conversation_but_not_a_failed_question (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvAssistant) assistant = rv_assistant_new ();
  static const char *const questions[] = { "One?", "Two?", "Three?" };

  rv_script_server_add_text (rv_fixture_add_model (fixture), "First answer.");
  rv_script_server_add_raw (fixture->server, 400, NULL, "{}");
  rv_script_server_add_text (fixture->server, "Third answer.");
  for (gsize i = 0; i < G_N_ELEMENTS (questions); i++)
    {
      g_autoptr (JsonObject) answer =
          rv_assistant_ask (assistant, fixture->project, questions[i], NULL, NULL, NULL);

      g_assert_cmpint (answer == NULL, ==, i == 1);
    }

  rv_assert_contains (rv_script_server_get_body (fixture->server, 2), "First answer.");
  rv_assert_lacks (rv_script_server_get_body (fixture->server, 2), "Two?");
}

static void
test_reads_a_field_without_its_built_in_labels (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (JsonObject) answer =
      ask (fixture, "[" RV_CALL ("read_setting", "'key': 'classes.invoice.fields.total'") "]");

  rv_assert_contains (rv_script_server_get_body (fixture->server, 1), "Including tax");
  rv_assert_lacks (rv_script_server_get_body (fixture->server, 1), "weak_labels");
}

/* The replies are separated by line breaks. */
static JsonObject *
ask_guided (RvFixture *fixture, RvAssistant *assistant, const char *question, const char *replies)
{
  g_autofree char *json = rv_test_requote (replies);
  g_auto (GStrv) each = g_strsplit (json, "\n", -1);
  g_autoptr (RvModel) model = NULL;
  g_autoptr (GError) error = NULL;
  JsonObject *answer;

  if (fixture->server == NULL)
    rv_fixture_add_model (fixture);
  model = rv_models_get (NULL, NULL);
  model->guided = TRUE;
  g_assert_true (rv_models_update (model, NULL, NULL));
  for (guint i = 0; each[i] != NULL; i++)
    rv_script_server_add_text (fixture->server, each[i]);
  rv_script_server_add_text (fixture->server, "{\"text\": \"Here you are.\"}");

  answer = rv_assistant_ask (assistant, fixture->project, question, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (rv_json_string (answer, "text"), ==, "Here you are.");
  g_assert_false (
      json_object_has_member (rv_script_server_get_request (fixture->server, 0), "tools"));
  return answer;
}

static void
test_a_guided_model_proposes_each_kind_of_change (void)
{
  static const char *const cases[][4] = {
    /* the request, the replies, a key, a part of its value afterwards */
    { "Pages call the due date Eräpv", "{'answer': 'label'}\n{'value': 'Eräpv', 'reason': 'So.'}",
      "classes.invoice.fields.due_date.labels", "\",\"Eräpv\"]" },
    { "Help it",
      "{'answer': 'guideline'}\n{'answer': 'classes.invoice.fields.total'}\n{'value': 'It comes last.', 'reason': 'So.'}",
      "classes.invoice.fields.total.guideline", "It comes last." },
    { "Mind whisks", "{'answer': 'instruction'}\n{'value': 'Reject whisks.', 'reason': 'So.'}",
      "steps.agent.instructions", "Be brief.\\nReject whisks." },
    { "Check it", "{'answer': 'second review'}\n{'value': 'unsure', 'reason': 'So.'}",
      "steps.agent.second_review.when", "unsure" },
    { "No invoice over 9",
      "{'answer': 'rule'}\n{'value': 'total <', 'title': 'Total limit', 'reason': 'So.'}\n{'value': 'total > 9', 'title': 'Total limit', 'reason': 'So.'}",
      "rules.total_limit_2.expression", "not (total > 9)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = rv_fixture_new ();
      g_autoptr (RvAssistant) assistant = rv_assistant_new ();
      g_autoptr (JsonObject) answer = NULL;
      g_autofree char *value = NULL;

      rv_fixture_set (fixture, "steps.agent.instructions", "'Be brief.'");
      answer = ask_guided (fixture, assistant, cases[i][0], cases[i][1]);
      g_assert_cmpuint (rv_json_length (rv_json_array (answer, "proposals")), ==, 1);
      g_assert_true (
          rv_assistant_apply (fixture->project, rv_json_array (answer, "proposals"), NULL));
      value = read_setting (rv_project_get_draft (fixture->project, NULL), cases[i][2]);
      rv_assert_contains (value, cases[i][3]);
    }
}

static void
test_a_guided_model_reads_lessons_and_settings (void)
{
  g_autoptr (RvFixture) fixture = rv_fixture_new ();
  g_autoptr (RvAssistant) assistant = rv_assistant_new ();
  g_autoptr (JsonObject) parts = rv_json_parse_object (
      "{\"topic\": \"Dates\", \"line\": \"Mind the footer.\", \"text\": \"The due date is at the foot.\"}",
      -1, NULL);
  RvLessonEditor person = { { RV_SOURCE_PERSON, "Ada" } };

  g_assert_true (rv_lessons_write (fixture->project, "agent", "low-dates", parts, &person, NULL));
  json_object_unref (ask_guided (fixture, assistant, "What of low-dates?",
                                 "{'answer': 'look up'}\n{'answer': 'answer'}"));
  rv_assert_contains (rv_script_server_get_body (fixture->server, 0), "is at the foot");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 2),
                      "You read the setting classes.invoice.fields.due_date");

  json_object_unref (ask_guided (fixture, assistant, "And footers?",
                                 "{'answer': 'read low-dates'}\n{'answer': 'answer'}"));
  rv_assert_contains (rv_script_server_get_body (fixture->server, 3), "What of low-dates?");
  rv_assert_lacks (rv_script_server_get_body (fixture->server, 3), "is at the foot");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 5), "is at the foot");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  g_test_add_func ("/assistant/proposals-reach-the-draft-only-when-applied",
                   test_proposals_reach_the_draft_only_when_applied);
  g_test_add_func ("/assistant/loosening-and-broken-proposals-are-refused",
                   test_loosening_and_broken_proposals_are_refused);
  g_test_add_func ("/assistant/reads-lessons-of-draft-and-published-steps",
                   test_reads_lessons_of_draft_and_published_steps);
  g_test_add_func ("/assistant/follow-up-keeps-the-conversation-but-not-a-failed-question",
                   test_follow_up_keeps_the_conversation_but_not_a_failed_question);
  g_test_add_func ("/assistant/reads-a-field-without-its-built-in-labels",
                   test_reads_a_field_without_its_built_in_labels);
  g_test_add_func ("/assistant/a-guided-model-proposes-each-kind-of-change",
                   test_a_guided_model_proposes_each_kind_of_change);
  g_test_add_func ("/assistant/a-guided-model-reads-lessons-and-settings",
                   test_a_guided_model_reads_lessons_and_settings);
  return g_test_run ();
}
