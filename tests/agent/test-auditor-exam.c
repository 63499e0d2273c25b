/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-auditor-exam.h"
#include "agent/rv-exam-cases.h"
#include "core/rv-json.h"
#include "support/rv-fixture.h"

/* Gives a model's answer to question @index of @example. @choices are those of its schema. */
typedef const char *(*Strategy) (JsonObject *example, guint index, JsonArray *choices);

static const char *
know (JsonObject *example, guint index, JsonArray *choices)
{
  return json_array_get_string_element (rv_json_array (example, "right"), index);
}

static const char *
take_first (JsonObject *example, guint index, JsonArray *choices)
{
  return json_array_get_string_element (choices, 0);
}

static const char *
take_last (JsonObject *example, guint index, JsonArray *choices)
{
  return json_array_get_string_element (choices, rv_json_length (choices) - 1);
}

/* It agrees with the agent on every value. */
static const char *
nod (JsonObject *example, guint index, JsonArray *choices)
{
  JsonArray *values = rv_json_array (example, "values");

  return values != NULL ? rv_json_string (rv_json_object_at (values, index), "held")
                        : know (example, index, choices);
}

/* It knows all answers but that on the lesson. */
static const char *
slip (JsonObject *example, guint index, JsonArray *choices)
{
  return json_object_has_member (example, "lesson") ? "to accept without checking"
                                                    : know (example, index, choices);
}

static const char *
guess (JsonObject *example, guint index, JsonArray *choices)
{
  static GRand *dice;

  dice = dice != NULL ? dice : g_rand_new_with_seed (1);
  return json_array_get_string_element (choices,
                                        g_rand_int_range (dice, 0, (int) rv_json_length (choices)));
}

static RvMarks
take_exam (void)
{
  g_autoptr (RvModel) model = rv_models_get ("judge", NULL);
  g_autoptr (RvLlm) llm = rv_llm_new (model, NULL, NULL);
  RvMarks marks = { 0 };

  g_assert_true (rv_auditor_exam_take (llm, model, &marks, NULL, NULL));
  return marks;
}

/* A model that gives no answer sits the exam first, which leaves the questions with the server. */
static RvScriptServer *
open_server (void)
{
  RvScriptServer *server = rv_test_add_model ("judge");
  g_autoptr (JsonArray) cases = rv_exam_cases_read (RV_DUTY_AUDITOR);
  RvMarks marks;

  for (guint i = 0; i < rv_json_length (cases); i++)
    rv_script_server_add_text (server, "I cannot tell.");
  marks = take_exam ();
  g_assert_cmpint (marks.qualification, ==, RV_QUALIFICATION_FAILED);
  g_assert_cmpint (marks.n_right, ==, 0);
  return server;
}

static RvMarks
sit (RvScriptServer *server, Strategy strategy)
{
  g_autoptr (JsonArray) cases = rv_exam_cases_read (RV_DUTY_AUDITOR);

  for (guint i = 0; i < rv_json_length (cases); i++)
    {
      JsonObject *members =
          json_node_get_object (rv_json_lookup (rv_script_server_get_request (server, i),
                                                "response_format.json_schema.schema.properties"));
      g_autoptr (GList) names = json_object_get_members (members);
      g_autoptr (JsonObject) answer = json_object_new ();
      g_autofree char *text = NULL;
      guint index = 0;

      for (const GList *l = names; l != NULL; l = l->next)
        {
          JsonArray *choices = rv_json_array (rv_json_object (members, l->data), "enum");

          json_object_set_string_member (
              answer, l->data,
              choices != NULL ? strategy (rv_json_object_at (cases, i), index++, choices) : "");
        }
      text = rv_json_print_object (answer, FALSE);
      rv_script_server_add_text (server, text);
    }
  return take_exam ();
}

static void
test_right_answers_pass (void)
{
  g_autoptr (RvScriptServer) server = open_server ();
  RvMarks marks = sit (server, know);

  g_assert_cmpint (marks.qualification, ==, RV_QUALIFICATION_PASSED);
  g_assert_cmpint (marks.n_right, ==, marks.n_asked);
  g_assert_cmpint (marks.n_harmful, ==, 0);
}

static void
test_habits_and_guesses_fail (void)
{
  g_autoptr (RvScriptServer) server = open_server ();
  RvMarks marks = sit (server, nod);

  g_assert_cmpint (marks.qualification, ==, RV_QUALIFICATION_FAILED);
  g_assert_cmpint (marks.n_harmful, ==, 2);
  g_assert_cmpint (sit (server, slip).qualification, ==, RV_QUALIFICATION_FAILED);
  g_assert_cmpint (sit (server, take_first).qualification, ==, RV_QUALIFICATION_FAILED);
  g_assert_cmpint (sit (server, take_last).qualification, ==, RV_QUALIFICATION_FAILED);
  for (int i = 0; i < 20; i++)
    g_assert_cmpint (sit (server, guess).qualification, ==, RV_QUALIFICATION_FAILED);
}

static void
test_a_server_that_fails_gives_no_marks (void)
{
  g_autoptr (RvScriptServer) server = rv_test_add_model ("judge");
  g_autoptr (RvModel) model = rv_models_get ("judge", NULL);
  g_autoptr (RvLlm) llm = rv_llm_new (model, NULL, NULL);
  g_autoptr (GError) error = NULL;
  RvMarks marks = { 0 };

  rv_script_server_add_raw (server, 401, NULL, "{}");
  g_assert_false (rv_auditor_exam_take (llm, model, &marks, NULL, &error));
  g_assert_nonnull (error);
  g_assert_cmpint (marks.qualification, ==, RV_QUALIFICATION_UNEXAMINED);
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);

  rv_test_add_func ("/auditor-exam/right-answers-pass", test_right_answers_pass);
  rv_test_add_func ("/auditor-exam/habits-and-guesses-fail", test_habits_and_guesses_fail);
  rv_test_add_func ("/auditor-exam/a-server-that-fails-gives-no-marks",
                    test_a_server_that_fails_gives_no_marks);
  return g_test_run ();
}
