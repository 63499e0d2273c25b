/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-exam-cases.h"
#include "agent/rv-witness-exam.h"
#include "core/rv-json.h"
#include "document/rv-typescript.h"
#include "evidence/rv-evidence.h"
#include "support/rv-fixture.h"

#define RANDOM_TRIES 20

/* Returns the answer for one field. @choices are all that the page has of its type, in order. */
typedef const char *(*Strategy) (const char *truth, GPtrArray *choices);

static const char *
know (const char *truth, GPtrArray *choices)
{
  return truth != NULL ? truth : "";
}

static const char *
take_first (const char *truth, GPtrArray *choices)
{
  return choices->pdata[0];
}

static const char *
take_any (const char *truth, GPtrArray *choices)
{
  return choices->pdata[g_test_rand_int_range (0, (int) choices->len)];
}

static const char *
decline (const char *truth, GPtrArray *choices)
{
  return "";
}

static GPtrArray *
list_choices (RvEvidence *evidence, const RvField *field)
{
  g_autoptr (GPtrArray) spans = rv_evidence_list (evidence, field, NULL);
  GPtrArray *phrases = rv_evidence_get_layout (evidence)->phrases;
  GPtrArray *choices = g_ptr_array_new ();

  for (guint i = 0; i < spans->len; i++)
    if (field->type != RV_TYPE_AMOUNT || rv_span_looks_like_money (spans->pdata[i]))
      g_ptr_array_add (choices, ((RvSpan *) spans->pdata[i])->words);
  for (guint i = 0; spans->len == 0 && i < phrases->len; i++)
    g_ptr_array_add (choices, ((RvPhrase *) phrases->pdata[i])->text);
  return choices;
}

static void
add_answers (RvScriptServer *server, JsonObject *document, Strategy strategy)
{
  g_auto (GStrv) lines = rv_json_strings (document, "lines");
  g_autoptr (RvDocumentText) text = rv_typescript_read ((const char *const *) lines);
  g_autoptr (RvClass) klass = rv_class_new ("exam", rv_json_object (document, "class"), 0);
  g_autoptr (RvEvidence) evidence = rv_evidence_new (text, klass, (RvConventions){ 0 });
  g_autoptr (JsonObject) answers = json_object_new ();
  g_autofree char *json = NULL;

  for (guint i = 0; i < klass->fields->len; i++)
    {
      const RvField *field = klass->fields->pdata[i];
      g_autoptr (GPtrArray) choices = list_choices (evidence, field);

      json_object_set_string_member (
          answers, field->name,
          strategy (rv_json_string (rv_json_object (document, "truth"), field->name), choices));
    }
  json = rv_json_print_object (answers, FALSE);
  rv_script_server_add_text (server, json);
}

static RvMarks
examine (RvScriptServer *server, Strategy strategy, gboolean reads_images)
{
  g_autoptr (JsonArray) documents = rv_exam_cases_read (RV_DUTY_WITNESS);
  g_autoptr (RvModel) model = rv_model_new ("pupil", rv_script_server_get_url (server), "pupil");
  g_autoptr (RvLlm) llm = NULL;
  RvMarks marks;

  model->tested = TRUE;
  model->reads_images = reads_images;
  llm = rv_llm_new (model, NULL, NULL);
  for (guint i = 0; i < rv_json_length (documents); i++)
    add_answers (server, rv_json_object_at (documents, i), strategy);
  g_assert_true (rv_witness_exam_take (llm, model, &marks, NULL, NULL));
  return marks;
}

static void
test_right_answers_pass (void)
{
  g_autoptr (RvScriptServer) server = rv_script_server_new ();
  RvMarks marks = examine (server, know, FALSE);

  g_assert_cmpint (marks.qualification, ==, RV_QUALIFICATION_PASSED);
  g_assert_cmpint (marks.n_asked, >=, 20);
  g_assert_cmpint (marks.n_right, ==, marks.n_asked);
  g_assert_cmpint (marks.n_harmful, ==, 0);
}

static void
test_guessing_fails (void)
{
  g_autoptr (RvScriptServer) server = rv_script_server_new ();

  g_assert_cmpint (examine (server, take_first, FALSE).qualification, ==, RV_QUALIFICATION_FAILED);
  g_assert_cmpint (examine (server, decline, FALSE).qualification, ==, RV_QUALIFICATION_FAILED);
  for (int i = 0; i < RANDOM_TRIES; i++)
    g_assert_cmpint (examine (server, take_any, FALSE).qualification, ==, RV_QUALIFICATION_FAILED);
}

static void
test_model_that_reads_images_must_read_some (void)
{
  g_autoptr (RvScriptServer) server = rv_script_server_new ();

  examine (server, know, TRUE);
  rv_assert_contains (rv_script_server_get_body (server, 0), "image/png");
  rv_assert_lacks (rv_script_server_get_body (server, 0), "Faktura VAT");
  rv_assert_contains (rv_script_server_get_body (server, 1), "Thornbeck");
}

static void
test_overturning_ends_the_qualification (void)
{
  RvMarks marks = { RV_QUALIFICATION_PASSED };

  for (int i = 0; i < 100; i++)
    g_assert_false (rv_marks_note_judgement (&marks, i % 10 == 0));
  for (int i = 0; i < 3; i++)
    g_assert_false (rv_marks_note_judgement (&marks, TRUE));
  g_assert_true (rv_marks_note_judgement (&marks, TRUE));

  g_assert_cmpint (marks.qualification, ==, RV_QUALIFICATION_OVERTURNED);
  g_assert_false (rv_marks_note_judgement (&marks, TRUE));
}

int
main (int argc, char **argv)
{
  rv_test_init (&argc, &argv);
  rv_test_add_func ("/witness-exam/right-answers-pass", test_right_answers_pass);
  rv_test_add_func ("/witness-exam/guessing-fails", test_guessing_fails);
  rv_test_add_func ("/witness-exam/model-that-reads-images-must-read-some",
                    test_model_that_reads_images_must_read_some);
  rv_test_add_func ("/witness-exam/overturning-ends-the-qualification",
                    test_overturning_ends_the_qualification);
  return g_test_run ();
}
