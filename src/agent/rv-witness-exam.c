/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-witness-exam.h"

#include "agent/rv-blind-question.h"
#include "agent/rv-exam-cases.h"
#include "core/rv-debug.h"
#include "core/rv-json.h"
#include "document/rv-typescript.h"
#include "evidence/rv-blind-answer.h"

/* A wrong answer does harm only if the extraction has the very same mistake. */
#define MIN_PERCENT_RIGHT 75
#define MAX_PERCENT_HARMFUL 15

/* A model that reads images gets every third document as a picture alone, as it would get a scan.
 */
#define PICTURE_INTERVAL 3

static GBytes *
draw_page (int page, gpointer lines)
{
  return rv_typescript_draw_png (lines);
}

/* @truth is NULL if the document lacks the field. An answer that is not shown counts for nothing,
 * so it is neither right nor harmful. */
static void
mark (RvMarks *marks, RvEvidence *evidence, const RvField *field, const char *text,
      const char *truth)
{
  g_autofree char *answer = rv_blind_answer_read (evidence, field, text);
  RvAgreement agreement = rv_blind_answer_compare (field, answer, truth);

  marks->n_asked++;
  marks->n_right += truth != NULL ? agreement == RV_AGREEMENT_SAME : text != NULL && answer == NULL;
  marks->n_harmful += truth != NULL ? agreement == RV_AGREEMENT_OTHER : answer != NULL;
  rv_debug (RV_LOG_AGENT, "The exam's %s is %s, and the model gave %s", field->name,
            truth != NULL ? truth : "absent", text != NULL ? text : "no answer");
}

static gboolean
read_document (RvLlm *llm, const RvModel *model, JsonObject *document, gboolean from_pictures,
               RvMarks *marks, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) lines = rv_json_strings (document, "lines");
  g_autoptr (RvDocumentText) text = rv_typescript_read ((const char *const *) lines);
  g_autoptr (RvClass) klass = rv_class_new ("exam", rv_json_object (document, "class"), 0);
  g_autoptr (RvEvidence) evidence = rv_evidence_new (text, klass, (RvConventions){ 0 });
  g_autoptr (RvQuestion) question = rv_blind_question_new (
      &(RvBlindSubject){ evidence, klass->fields, from_pictures, draw_page, lines }, model);
  g_autoptr (JsonObject) answers =
      rv_question_ask (question, llm, RV_BLIND_QUESTION_PROMPT, cancellable, error);

  for (guint i = 0; answers != NULL && i < klass->fields->len; i++)
    {
      const RvField *field = klass->fields->pdata[i];

      mark (marks, evidence, field, rv_json_string (answers, field->name),
            rv_json_string (rv_json_object (document, "truth"), field->name));
    }
  return answers != NULL;
}

gboolean
rv_witness_exam_take (RvLlm *llm, const RvModel *model, RvMarks *marks, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (JsonArray) documents = rv_exam_cases_read (RV_DUTY_WITNESS);
  RvMarks found = { 0 };

  for (guint i = 0; i < rv_json_length (documents); i++)
    if (!read_document (llm, model, rv_json_object_at (documents, i),
                        model->reads_images && i % PICTURE_INTERVAL == 0, &found, cancellable,
                        error))
      return FALSE;

  found.qualification = 100 * found.n_right >= MIN_PERCENT_RIGHT * found.n_asked &&
                                100 * found.n_harmful <= MAX_PERCENT_HARMFUL * found.n_asked
                            ? RV_QUALIFICATION_PASSED
                            : RV_QUALIFICATION_FAILED;
  *marks = found;
  return TRUE;
}
