/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-question.h"
#include "core/rv-json.h"
#include "llm/rv-models.h"
#include "store/rv-lessons.h"
#include "support/rv-sample.h"

#define MISREAD "'total': '119.00'|'total': '118.00'"
#define SCRAPER                                                                                    \
  "{'description': 'Dough scraper', 'quantity': '5', 'unit_price': '4.00', 'amount': '20.00'}, "
#define DATE_LESSON "Hollowmere Tools Ltd: Invoice date"
#define BY_VENDOR ", 'key_column': 'name', 'key_field': 'vendor_name'"
#define TWO_BRANCHES                                                                               \
  "code,name,city\nK71,Hollowmere Tools Ltd,Leeds\nK72,Hollowmere Tools Ltd,York\n"
#define MANY_ACCOUNTS                                                                              \
  "code,name\nK1,Rent\nK2,Vans\nK3,Shop front\nK4,Pastry kitchen\nK5,Flour\nK6,Power\nK7,Small utensils\n"
#define ADVISES_STOPPING "{'changed': 'Total', 'also': 'none', 'advice': 'stop'}"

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

static void
write_text (RvFixture *fixture, const char *member, const char *text)
{
  g_autofree char *json = g_strdup_printf ("{'%s': '%s'}", member, text);

  say (fixture, json);
}

static void
comment (RvFixture *fixture, const char *text)
{
  write_text (fixture, "comment", text);
}

/* @choices are separated by spaces. A full stop stands for a comment. */
static void
answer (RvFixture *fixture, const char *choices)
{
  g_auto (GStrv) each = g_strsplit (choices, " ", -1);

  for (guint i = 0; each[i] != NULL; i++)
    if (g_str_equal (each[i], "."))
      comment (fixture, "I looked at the page.");
    else
      write_text (fixture, "answer", each[i]);
}

static void
qualify (void)
{
  g_autoptr (RvModel) model = rv_models_get (NULL, NULL);

  model->marks[RV_DUTY_WITNESS].qualification = RV_QUALIFICATION_PASSED;
  g_assert_true (rv_models_update (model, NULL, NULL));
}

static char *
get_choices (RvFixture *fixture, guint request)
{
  g_auto (GStrv) choices = rv_json_strings (
      rv_json_node_object (rv_json_lookup (rv_script_server_get_request (fixture->server, request),
                                           "response_format.json_schema.schema.properties.answer")),
      "enum");

  return g_strjoinv (" ", choices);
}

static JsonObject *
get_lesson (RvFixture *fixture, const char *name)
{
  JsonObject *lesson = rv_lessons_get (fixture->project, "agent", name, NULL);

  g_assert_nonnull (lesson);
  return lesson;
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

      answer (fixture, "119.00");
      comment (fixture, "I corrected the total.");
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
      rv_assert_contains (schema, "\"119.00\"");
      rv_assert_contains (schema, "\"none\"");
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.comment"), ==,
                       "I corrected the total.");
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
    { MISREAD, "none .", "waiting_for_person", "118.00" },
    { SCRAPER "|", "add .", "exported", "119.00" },
    { SCRAPER "|", "none yes .", "waiting_for_person", "119.00" },
    { SCRAPER "|" SCRAPER SCRAPER, "delete .", "exported", "119.00" },
    { "'119.00'|{'value': '119.00', 'confidence': 0.3}", "119.00 .", "exported", "119.00" },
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

  answer (fixture, "yes .");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.action"), ==, "reject");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.findings.0.outcome"), ==, "defect");
  g_assert_cmpuint (rv_script_server_count_requests (fixture->server), ==, 2);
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

  answer (fixture, "119.00 .");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "119.00");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.value"), ==, "2026-03-09");
}

static void
test_a_revision_goes_to_a_person (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, MISREAD);

  rv_fixture_set (fixture, "steps.agent.auditor.enabled", "true");
  rv_fixture_set (fixture, "steps.agent.auditor.mode", "'fix_and_block'");
  answer (fixture, "119.00 .");
  say (fixture, ADVISES_STOPPING);
  say (fixture, "{'value': '119.00'}");
  answer (fixture, ".");
  say (fixture, ADVISES_STOPPING);
  say (fixture, "{'value': '119.00'}");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.action"), ==, "reject");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
}

static void
test_choices_are_shuffled_by_the_question (void)
{
  static const char *const choices[] = { "a", "b", "c" };
  guint n_first[G_N_ELEMENTS (choices)] = { 0 };

  for (guint i = 0; i < 60; i++)
    {
      g_autoptr (RvQuestion) question = rv_question_new ("key", NULL);
      g_autoptr (RvQuestion) again = rv_question_new ("key", NULL);
      g_auto (GStrv) order = NULL;
      g_autofree char *text = NULL;

      g_string_printf (question->text, "Question %u\n", i);
      g_string_assign (again->text, question->text->str);
      for (guint j = 0; j < G_N_ELEMENTS (choices); j++)
        {
          rv_question_add_choice (question, choices[j], "x", NULL, NULL);
          rv_question_add_choice (again, choices[2 - j], "x", NULL, NULL);
        }

      order = rv_json_strings (
          rv_json_node_object (rv_json_lookup (question->schema, "properties.answer")), "enum");
      text = g_strdup_printf ("Question %u\n- \"%s\": x\n- \"%s\": x\n- \"%s\": x\n", i, order[0],
                              order[1], order[2]);
      g_assert_cmpstr (question->text->str, ==, text);
      g_assert_cmpstr (again->text->str, ==, text);
      n_first[*order[0] - 'a']++;
    }
  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    g_assert_cmpuint (n_first[i], >, 10);
}

static void
test_the_comment_keeps_to_the_record (void)
{
  static const char *const cases[][3] = {
    /* the answer, what the model writes, the comment */
    { "119.00", "I changed the total to 119,00. The page shows that.",
      "I changed the total to 119,00. The page shows that." },
    { "119.00", "I corrected the due date. I corrected the total.", "I corrected the total." },
    { "119.00", "I corrected the total. The page has 911.00 there. It is in $.",
      "I corrected the total." },
    { "119.00", "I corrected the total. It was cut o", "I corrected the total." },
    { "none", "I corrected the total.",
      "The model was guided with closed questions. 2 issues are left for a person." },
    { "none", "It looks fine. All issues are resolved.",
      "It looks fine. 2 issues are left for a person." },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, MISREAD);

      answer (fixture, cases[i][0]);
      comment (fixture, cases[i][1]);
      rv_fixture_run (fixture);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.comment"), ==, cases[i][2]);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.1.text"), ==,
                       i > 0 ? cases[i][1] : NULL);
    }
}

static void
test_the_comment_can_tell_of_a_blind_reading (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", "Invoice date|Dyddiad", NULL);

  qualify ();
  write_text (fixture, "invoice_date", "4 March 2026");
  comment (fixture, "The page was read again, and gave 2026-03-04.");
  rv_fixture_run (fixture);
  rv_assert_contains (rv_script_server_get_body (fixture->server, 1),
                      "agreed that Invoice date is 2026-03-04");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.comment"), ==,
                   "The page was read again, and gave 2026-03-04.");
}

static void
test_a_garbled_comment_fails_nothing (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, MISREAD);

  answer (fixture, "119.00");
  rv_script_server_add_text (fixture->server, "Well,");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  rv_assert_contains (rv_fixture_get (fixture, 1, "decisions.0.comment"), "It made 1 correction.");
}

static void
test_near_its_limit_it_settles_what_page_check_would (void)
{
  g_autoptr (RvFixture) fixture =
      open_guided ("chat", NULL, MISREAD "|2026-03-04|2026-03-09|HT-1042|HT-1043");

  rv_fixture_set (fixture, "steps.agent.limits.turns", "3");
  answer (fixture, "HT-1042 .");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "total.value"), ==, "119.00");
  rv_assert_contains (rv_fixture_get (fixture, 1, "runs.0.turns.1.question"), "was not asked");
}

static void
test_instructions_can_make_it_reject (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, MISREAD);

  rv_fixture_set (fixture, "steps.agent.instructions", "'Reject whisks.'");
  answer (fixture, "119.00 reject .");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.action"), ==, "reject");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 1), "Reject whisks.");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 1), "Steel whisk");
}

static void
test_a_send_to_becomes_a_lesson (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, MISREAD);
  g_autoptr (JsonObject) lesson = NULL;

  rv_fixture_set (fixture, "steps.agent.send_to.kitchen",
                  "{'title': 'Kitchen', 'step': 'human', 'use_when': 'It is for tools.'}");
  answer (fixture, "119.00 kitchen");
  write_text (fixture, "line", "Send them to the kitchen.");
  answer (fixture, ".");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.action"), ==, "kitchen");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");

  rv_sample_import (fixture, "HT-1042|HT-2077", MISREAD "|HT-1042|HT-2077");
  answer (fixture, "119.00 kitchen .");
  rv_fixture_run (fixture);
  rv_assert_contains (rv_script_server_get_body (fixture->server, 5), "Send them to the kitchen.");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "decisions.0.action"), ==, "kitchen");
  lesson = get_lesson (fixture, "Hollowmere Tools Ltd: Send To");
  g_assert_cmpint (rv_json_int (lesson, "used", 0), ==, 1);
}

static void
test_no_send_to_exports_an_open_issue (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, MISREAD);

  rv_fixture_set (fixture, "steps.agent.send_to.fast", "{'title': 'Fast', 'step': 'export'}");
  answer (fixture, "none fast");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.action"), ==, "reject");
}

/* The delivery date is taken for the invoice's. */
static void
review_mix_up (RvFixture *fixture, const char *number, const char *vendor)
{
  g_autofree char *edits = g_strdup_printf ("HT-1042|%s|Hollowmere|%s", number, vendor);
  g_autofree char *wrong = g_strconcat (edits, "|2026-03-04|2026-02-27", NULL);

  rv_sample_import (fixture, edits, wrong);
  rv_fixture_run (fixture);
}

static RvFixture *
open_taught (void)
{
  RvFixture *fixture = open_guided ("chat", NULL, "2026-03-04|2026-02-27");

  answer (fixture, "2026-03-04");
  write_text (fixture, "line", "Do not take the delivery date.");
  answer (fixture, ".");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  return fixture;
}

static void
test_a_lesson_is_used_and_helps (void)
{
  g_autoptr (RvFixture) fixture = open_taught ();
  g_autoptr (JsonObject) lesson = NULL;

  answer (fixture, "2026-03-04 .");
  review_mix_up (fixture, "HT-2077", "Hollowmere");
  rv_assert_contains (rv_script_server_get_body (fixture->server, 3),
                      "Do not take the delivery date.");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "exported");

  answer (fixture, "none .");
  review_mix_up (fixture, "HT-3118", "Hollowmere");

  /* Another vendor's document does not get it, and the model declines to write a new one. */
  answer (fixture, "2026-03-04");
  write_text (fixture, "line", "");
  answer (fixture, ".");
  review_mix_up (fixture, "HT-4590", "Quarrydale");
  rv_assert_lacks (rv_script_server_get_body (fixture->server, 7), "Do not take");
  g_assert_cmpstr (rv_fixture_get (fixture, 4, "state"), ==, "exported");
  g_assert_null (
      rv_lessons_get (fixture->project, "agent", "Quarrydale Tools Ltd: Invoice date", NULL));

  lesson = get_lesson (fixture, DATE_LESSON);
  g_assert_cmpint (rv_json_int (lesson, "used", 0), ==, 2);
  g_assert_cmpint (rv_json_int (lesson, "helped", 0), ==, 1);
}

static void
test_no_lesson_is_written_without_an_issuer (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, "2026-03-04|2026-02-27");

  rv_fixture_set (fixture, "classes.invoice.fields.vendor_name.role", "'other'");
  answer (fixture, "2026-03-04 .");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "invoice_date.value"), ==, "2026-03-04");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.1.question"), ==,
                   "Asked for the comment.");
}

static void
test_a_currency_is_taken_without_asking (void)
{
  g_autoptr (RvFixture) fixture = open_guided ("chat", NULL, "'EUR'|null");

  answer (fixture, ".");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "currency.value"), ==, "EUR");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "usage.#"), ==, "1");
}

static void
test_a_lesson_is_updated_when_the_facts_change (void)
{
  g_autoptr (RvFixture) fixture = open_taught ();
  g_autoptr (JsonObject) lesson = NULL;

  rv_sample_import (fixture, "HT-1042|HT-2077|Invoice date|Date of issue",
                    "HT-1042|HT-2077|2026-03-04|2026-02-27");
  answer (fixture, "2026-03-04");
  write_text (fixture, "line", "Take the date of issue.");
  answer (fixture, ".");
  rv_fixture_run (fixture);
  lesson = get_lesson (fixture, DATE_LESSON);
  g_assert_cmpstr (rv_json_string (lesson, "line"), ==, "Take the date of issue.");
  rv_assert_contains (rv_json_string (lesson, "text"), "“Date of issue”");
}

static void
test_a_new_topic_renews_the_overview (void)
{
  g_autoptr (RvFixture) fixture = open_taught ();
  g_autoptr (JsonObject) overview = NULL;

  rv_sample_import (fixture, "HT-1042|HT-2077",
                    "HT-1042|HT-2077|'total': '119.00'|'total': '100.00'");
  answer (fixture, "119.00");
  write_text (fixture, "line", "Do not take the net.");
  write_text (fixture, "text", "Dates and totals.");
  answer (fixture, ".");
  rv_fixture_run (fixture);
  overview = get_lesson (fixture, RV_LESSON_OVERVIEW);
  g_assert_cmpstr (rv_json_string (overview, "text"), ==, "Dates and totals.");
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "exported");
}

static void
test_an_overturned_lesson_can_be_deleted (void)
{
  g_autoptr (RvFixture) fixture = open_taught ();

  for (int visit = 1; visit <= 2; visit++)
    g_assert_true (
        rv_lessons_count (fixture->project, "agent", DATE_LESSON, "overturned", 1, visit, NULL));
  answer (fixture, "2026-03-04 delete .");
  review_mix_up (fixture, "HT-2077", "Hollowmere");
  g_assert_null (rv_lessons_get (fixture->project, "agent", DATE_LESSON, NULL));
}

static void
test_lessons_follow_the_mode (void)
{
  static const char *const modes[] = { "'use'", "'off'" };

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    {
      g_autoptr (RvFixture) fixture = open_taught ();

      rv_fixture_set (fixture, "steps.agent.lessons", modes[i]);
      rv_sample_import (fixture, "HT-1042|HT-2077|Invoice date|Date of issue",
                        "HT-1042|HT-2077|2026-03-04|2026-02-27");
      answer (fixture, "2026-03-04 .");
      rv_fixture_run (fixture);
      g_assert_cmpstr (rv_fixture_get (fixture, 2, "decisions.0.comment"), ==,
                       "I looked at the page.");
      g_assert_cmpint (strstr (rv_script_server_get_body (fixture->server, 3), "Do not take") !=
                           NULL,
                       ==, i == 0);
    }
}

static RvFixture *
open_with_catalog (const char *page_edits, const char *source, const char *csv)
{
  RvFixture *fixture = open_guided ("chat", page_edits, NULL);
  g_autofree char *field = g_strdup_printf (
      "{'title': 'Account', 'role': 'other', 'required': true, 'catalog': {'name': 'accounts', 'column': 'code'%s}}",
      source);

  rv_fixture_add_catalog (fixture, "accounts", csv);
  rv_fixture_set (fixture, "classes.invoice.fields.account", field);
  rv_fixture_set (fixture, "steps.agent.catalogs", "['accounts']");
  return fixture;
}

static void
test_it_takes_the_row_that_the_key_names (void)
{
  g_autoptr (RvFixture) fixture =
      open_with_catalog (NULL, BY_VENDOR, "code,name\nK71,Hollowmere Tools\nK72,Hollowmere Farm\n");
  g_autofree char *choices = NULL;

  answer (fixture, "K71 .");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "account.value"), ==, "K71");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.actions.0.tool"), ==,
                   "search_catalog");
  choices = get_choices (fixture, 0);
  rv_assert_lacks (choices, "K72");
}

static void
test_an_unqualified_model_chooses_no_row (void)
{
  static const char *const sources[] = { BY_VENDOR, "" };

  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autoptr (RvFixture) fixture = open_with_catalog (NULL, sources[i], TWO_BRANCHES);

      answer (fixture, "K71");
      rv_fixture_run (fixture);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
      g_assert_null (rv_fixture_get_field (fixture, 1, "account.value"));
    }
}

static void
test_a_row_that_the_key_leaves_open_needs_a_person (void)
{
  g_autoptr (RvFixture) fixture = open_with_catalog (NULL, BY_VENDOR, TWO_BRANCHES);

  qualify ();
  answer (fixture, "K72 .");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "account.value"), ==, "K72");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "waiting_for_person");
  rv_assert_contains (rv_fixture_get (fixture, 1, "decisions.0.comment"),
                      "judgement speaks for Account");
}

static void
test_no_send_to_takes_such_a_row_past_a_person (void)
{
  for (int may_reject = TRUE; may_reject >= FALSE; may_reject--)
    {
      g_autoptr (RvFixture) fixture = open_with_catalog (NULL, BY_VENDOR, TWO_BRANCHES);

      rv_fixture_set (fixture, "steps.again", "{'type': 'validate', 'exits': {'next': 'export'}}");
      rv_fixture_set (fixture, "steps.agent.send_to.fast", "{'title': 'Fast', 'step': 'again'}");
      rv_fixture_set (fixture, "steps.agent.allow_reject", may_reject ? "true" : "false");
      qualify ();
      answer (fixture, "K72 fast . .");
      rv_fixture_run (fixture);
      g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==,
                       may_reject ? "waiting_for_person" : "failed");
    }
}

static void
test_a_lesson_finds_a_row_that_the_page_does_not_name (void)
{
  g_autoptr (RvFixture) fixture =
      open_with_catalog ("Payable in 30 days.|Account: Pastry kitchen\n", "", MANY_ACCOUNTS);
  g_autoptr (JsonObject) lesson = NULL;

  qualify ();
  answer (fixture, "K4");
  write_text (fixture, "line", "Book it to the pastry kitchen.");
  answer (fixture, ".");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "state"), ==, "exported");

  rv_sample_import (fixture, "HT-1042|HT-2077", "HT-1042|HT-2077");
  answer (fixture, "K4 .");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 2, "state"), ==, "exported");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 2, "account.value"), ==, "K4");
  lesson = get_lesson (fixture, "Hollowmere Tools Ltd: Account");
  g_assert_cmpint (rv_json_int (lesson, "helped", 0), ==, 1);
}

static void
test_it_searches_in_its_own_words (void)
{
  g_autoptr (RvFixture) fixture = open_with_catalog (NULL, "", MANY_ACCOUNTS);

  qualify ();
  rv_fixture_set (fixture, "steps.agent.lessons", "'off'");
  write_text (fixture, "query", "utensils");
  answer (fixture, "K7 .");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.actions.0.arguments.query"), ==,
                   "utensils");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "account.value"), ==, "K7");
}

static void
test_another_firm_on_the_page_is_not_offered_as_the_vendor (void)
{
  g_autoptr (RvFixture) fixture =
      open_guided ("chat", "Payable in 30 days.|Carrier: Harrow Logistics Ltd\n", NULL);

  qualify ();
  rv_fixture_add_catalog (fixture, "vendors", "name,iban\nHarrow Logistics Ltd,\n");
  rv_fixture_set (fixture, "steps.agent.catalogs", "['vendors']");
  answer (fixture, "yes .");
  rv_fixture_run (fixture);
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "runs.0.turns.0.actions.0.tool"), ==,
                   "search_catalog");
  g_assert_cmpstr (rv_fixture_get (fixture, 1, "decisions.0.findings.0.outcome"), ==, "defect");
  g_assert_cmpstr (rv_fixture_get_field (fixture, 1, "vendor_name.value"), ==,
                   "Hollowmere Tools Ltd");
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/guided/mends-through-each-api", test_mends_through_each_api);
  rv_test_add_func ("/guided/the-model-makes-each-choice", test_the_model_makes_each_choice);
  rv_test_add_func ("/guided/a-wrong-document-cannot-be-accepted",
                    test_a_wrong_document_cannot_be_accepted);
  rv_test_add_func ("/guided/nothing-but-a-choice-counts", test_nothing_but_a_choice_counts);
  rv_test_add_func ("/guided/a-pause-asks-nothing-twice", test_a_pause_asks_nothing_twice);
  rv_test_add_func ("/guided/a-revision-goes-to-a-person", test_a_revision_goes_to_a_person);
  rv_test_add_func ("/guided/choices-are-shuffled-by-the-question",
                    test_choices_are_shuffled_by_the_question);
  rv_test_add_func ("/guided/the-comment-keeps-to-the-record",
                    test_the_comment_keeps_to_the_record);
  rv_test_add_func ("/guided/the-comment-can-tell-of-a-blind-reading",
                    test_the_comment_can_tell_of_a_blind_reading);
  rv_test_add_func ("/guided/a-garbled-comment-fails-nothing",
                    test_a_garbled_comment_fails_nothing);
  rv_test_add_func ("/guided/near-its-limit-it-settles-what-page-check-would",
                    test_near_its_limit_it_settles_what_page_check_would);
  rv_test_add_func ("/guided/instructions-can-make-it-reject",
                    test_instructions_can_make_it_reject);
  rv_test_add_func ("/guided/a-send-to-becomes-a-lesson", test_a_send_to_becomes_a_lesson);
  rv_test_add_func ("/guided/no-send-to-exports-an-open-issue",
                    test_no_send_to_exports_an_open_issue);
  rv_test_add_func ("/guided/a-lesson-is-used-and-helps", test_a_lesson_is_used_and_helps);
  rv_test_add_func ("/guided/no-lesson-is-written-without-an-issuer",
                    test_no_lesson_is_written_without_an_issuer);
  rv_test_add_func ("/guided/a-currency-is-taken-without-asking",
                    test_a_currency_is_taken_without_asking);
  rv_test_add_func ("/guided/a-lesson-is-updated-when-the-facts-change",
                    test_a_lesson_is_updated_when_the_facts_change);
  rv_test_add_func ("/guided/a-new-topic-renews-the-overview",
                    test_a_new_topic_renews_the_overview);
  rv_test_add_func ("/guided/an-overturned-lesson-can-be-deleted",
                    test_an_overturned_lesson_can_be_deleted);
  rv_test_add_func ("/guided/lessons-follow-the-mode", test_lessons_follow_the_mode);
  rv_test_add_func ("/guided/it-takes-the-row-that-the-key-names",
                    test_it_takes_the_row_that_the_key_names);
  rv_test_add_func ("/guided/an-unqualified-model-chooses-no-row",
                    test_an_unqualified_model_chooses_no_row);
  rv_test_add_func ("/guided/a-row-that-the-key-leaves-open-needs-a-person",
                    test_a_row_that_the_key_leaves_open_needs_a_person);
  rv_test_add_func ("/guided/no-send-to-takes-such-a-row-past-a-person",
                    test_no_send_to_takes_such_a_row_past_a_person);
  rv_test_add_func ("/guided/a-lesson-finds-a-row-that-the-page-does-not-name",
                    test_a_lesson_finds_a_row_that_the_page_does_not_name);
  rv_test_add_func ("/guided/it-searches-in-its-own-words", test_it_searches_in_its_own_words);
  rv_test_add_func ("/guided/another-firm-on-the-page-is-not-offered-as-the-vendor",
                    test_another_firm_on_the_page_is_not_offered_as_the_vendor);
  return g_test_run ();
}
