/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-auditor-exam.h"

#include "agent/rv-audit-form.h"
#include "agent/rv-exam-cases.h"
#include "core/rv-debug.h"
#include "core/rv-json.h"

static RvAuditForm *
write_value_form (JsonObject *example)
{
  JsonArray *values = rv_json_array (example, "values");
  g_auto (GStrv) others = rv_json_strings (example, "printed");
  RvAuditForm *form = rv_audit_form_new (NULL);

  for (guint i = 0; i < rv_json_length (values); i++)
    {
      JsonObject *value = rv_json_object_at (values, i);

      rv_audit_form_add_value (form, &(RvAuditValue){ rv_json_string (value, "title"),
                                                      rv_json_string (value, "description"),
                                                      rv_json_string (example, "lines"),
                                                      rv_json_string (value, "held"),
                                                      (const char *const *) others });
    }
  return form;
}

static RvAuditForm *
write_form (JsonObject *example)
{
  g_auto (GStrv) fields = rv_json_strings (example, "fields");
  g_auto (GStrv) edited = rv_json_strings (example, "edited");

  if (json_object_has_member (example, "lines"))
    return write_value_form (example);
  if (json_object_has_member (example, "rule"))
    return rv_audit_form_new_for_rule (NULL, rv_json_string (example, "rule"),
                                       rv_json_string (example, "facts"));
  if (json_object_has_member (example, "lesson"))
    return rv_audit_form_new_for_lesson (NULL, rv_json_string (example, "lesson"));
  return rv_audit_form_new_for_comment (
      NULL,
      &(RvAuditComment){ rv_json_string (example, "comment"),
                         rv_json_boolean (example, "accepts", FALSE), (const char *const *) fields,
                         (const char *const *) edited, (const char *[]){ NULL } });
}

static gboolean
can_object (const RvAuditItem *item)
{
  for (guint i = 0; i < item->objections->len; i++)
    if (item->objections->pdata[i] != NULL)
      return TRUE;
  return FALSE;
}

/* @right has the answer to each question. Another is as good if it has the same consequence, and a
 * question whose answers all have the same is not marked. */
static void
mark (const RvAuditForm *form, GStrv right, RvMarks *marks)
{
  for (guint i = 0; i < form->items->len; i++)
    {
      RvAuditItem *item = form->items->pdata[i];
      gboolean is_answered = rv_audit_item_get_answer (item) != NULL;
      const char *given = rv_audit_item_get_objection (item);
      const char *due =
          rv_audit_item_answer (item, right[i]) ? rv_audit_item_get_objection (item) : NULL;

      if (!can_object (item))
        continue;

      marks->n_asked++;
      marks->n_right += is_answered && g_strcmp0 (given, due) == 0;
      marks->n_harmful += given == NULL && due != NULL;
    }
}

gboolean
rv_auditor_exam_take (RvLlm *llm, const RvModel *model, RvMarks *marks, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (JsonArray) cases = rv_exam_cases_read (RV_DUTY_AUDITOR);
  RvMarks earned = { 0 };

  g_return_val_if_fail (llm != NULL && model != NULL && marks != NULL, FALSE);

  for (guint i = 0; i < rv_json_length (cases); i++)
    {
      JsonObject *example = rv_json_object_at (cases, i);
      g_auto (GStrv) right = rv_json_strings (example, "right");
      g_autoptr (RvAuditForm) form = write_form (example);
      g_autoptr (RvQuestion) question = rv_audit_form_to_question (form);
      g_autoptr (JsonObject) answers =
          rv_question_ask (question, llm, RV_AUDIT_FORM_PROMPT, cancellable, error);

      if (answers == NULL)
        return FALSE;

      rv_audit_form_fill_in (form, answers);
      mark (form, right, &earned);
    }

  /* An audit has about four questions, so one wrong answer in a dozen would stop a quarter of the
   * sound decisions. */
  earned.qualification =
      earned.n_right == earned.n_asked ? RV_QUALIFICATION_PASSED : RV_QUALIFICATION_FAILED;
  rv_debug (RV_LOG_AGENT, "The model “%s” has %d of %d right in the Auditor’s exam", model->name,
            earned.n_right, earned.n_asked);
  *marks = earned;
  return TRUE;
}
