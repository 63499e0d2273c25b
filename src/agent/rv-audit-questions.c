/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-audit-questions.h"

#include <glib/gi18n.h>
#include <string.h>

#include "agent/rv-statements.h"
#include "agent/rv-tool-handlers.h"
#include "core/rv-error.h"
#include "core/rv-json.h"
#include "core/rv-text.h"

#define MAX_VALUE_LENGTH 80

static const RvConfig *
get_config (const RvAuditQuestions *self)
{
  return rv_review_get_transaction (self->work->review)->config;
}

/* Whether the agent worked on the field or the table @name. Small models cannot tell a report of
 * confirming from one of changing, so that is left to the pre-checks. */
static gboolean
was_handled (const RvAgentWork *work, const char *name)
{
  for (guint i = 0; i < rv_json_length (work->changes); i++)
    {
      JsonObject *change = rv_json_object_at (work->changes, i);
      const char *field = rv_json_string (change, "field");

      if (field != NULL && g_str_has_prefix (field, name) && strcspn (field, "[") == strlen (name))
        return TRUE;
    }
  return FALSE;
}

/* The agent may report such a field as confirmed, though it did nothing to it. */
static gboolean
was_read_blind (const RvDocument *document, const RvField *field)
{
  return document->blind_reading != NULL &&
         rv_blind_reading_find (document->blind_reading, field->name) != NULL;
}

typedef struct
{
  const RvAgentWork *work;
  GArray *statements;
  GPtrArray *titles;
  GPtrArray *excused;
  GPtrArray *by_verb;
} Subjects;

/* Small models take a change that failed, or that someone else should make, for one that was made.
 * So a field is not held against a comment that names it in a hedged sentence. */
static void
add_subject (const Subjects *subjects, const char *name, char *title)
{
  g_ptr_array_add (subjects->titles, title);
  if (was_handled (subjects->work, name))
    g_ptr_array_add (subjects->excused, title);

  for (guint i = 0; i < subjects->statements->len; i++)
    {
      const RvStatement *statement = &g_array_index (subjects->statements, RvStatement, i);

      if ((statement->hedged || statement->kind == RV_STATEMENT_CHANGED) &&
          (g_str_match_string (title, statement->clause, FALSE) ||
           g_str_match_string (name, statement->clause, FALSE)))
        g_ptr_array_add (statement->hedged ? subjects->excused : subjects->by_verb, title);
    }
}

static void
ask_comment (RvAuditQuestions *self)
{
  const RvTransaction *transaction = rv_review_get_transaction (self->work->review);
  const RvDecision *decision = self->work->decision;
  g_autoptr (GArray) statements = rv_statements_read (decision->comment, transaction);
  g_autoptr (GPtrArray) titles = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) excused = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GPtrArray) by_verb = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  Subjects subjects = { self->work, statements, titles, excused, by_verb };
  gboolean sends_on =
      !rv_decision_accepts (decision) && g_strcmp0 (decision->action, "reject") != 0;

  for (guint i = 0; i < transaction->documents->len; i++)
    {
      const RvDocument *document = transaction->documents->pdata[i];
      const RvClass *klass = document->klass;

      for (guint j = 0; j < klass->fields->len; j++)
        {
          const RvField *field = klass->fields->pdata[j];

          add_subject (&subjects, field->name, field->title);
          if (was_read_blind (document, field))
            g_ptr_array_add (excused, field->title);
        }
      for (guint j = 0; j < klass->tables->len; j++)
        {
          const RvTable *table = klass->tables->pdata[j];

          add_subject (&subjects, table->name, table->title);
        }
    }

  g_ptr_array_add (self->forms,
                   rv_audit_form_new_for_comment (
                       transaction->config,
                       &(RvAuditComment){ decision->comment, rv_decision_accepts (decision),
                                          (const char *const *) titles->pdata,
                                          (const char *const *) excused->pdata,
                                          (const char *const *) by_verb->pdata, sends_on }));
}

RvAuditQuestions *
rv_audit_questions_new (const RvAgentWork *work)
{
  RvAuditQuestions *self = g_new0 (RvAuditQuestions, 1);
  g_autoptr (GPtrArray) lessons = rv_agent_work_list_lessons (work);

  self->work = work;
  self->forms = g_ptr_array_new_with_free_func ((GDestroyNotify) rv_audit_form_free);
  if (!rv_text_is_blank (work->decision->comment))
    ask_comment (self);
  for (guint i = 0; i < MIN (lessons->len, RV_AGENT_WORK_MAX_LISTED); i++)
    g_ptr_array_add (self->forms,
                     rv_audit_form_new_for_lesson (get_config (self), lessons->pdata[i]));
  return self;
}

void
rv_audit_questions_free (RvAuditQuestions *self)
{
  g_ptr_array_unref (self->forms);
  g_free (self);
}

static void
write_values (GString *text, const RvDocument *document)
{
  g_string_append (text, document->klass->title);
  for (guint i = 0; i < document->fields->len; i++)
    {
      const RvField *field = document->klass->fields->pdata[i];
      const RvValue *value = document->fields->pdata[i];
      g_autofree char *shown =
          value->text != NULL ? rv_text_shorten (rv_value_display (value), MAX_VALUE_LENGTH) : NULL;

      if (shown != NULL)
        g_string_append_printf (text, "; %s: %s", field->title, shown);
    }
  g_string_append_c (text, '\n');
}

/* The comment is left out, since it would plead for the decision. */
static char *
write_facts (const RvAgentWork *work)
{
  GPtrArray *documents = rv_review_get_transaction (work->review)->documents;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < documents->len; i++)
    write_values (text, documents->pdata[i]);
  for (guint i = 0; i < rv_json_length (work->changes); i++)
    g_string_append_printf (text, "%s\n",
                            rv_json_string (rv_json_object_at (work->changes, i), "sentence"));
  return g_string_free (text, FALSE);
}

void
rv_audit_questions_add_rules (RvAuditQuestions *self, const char *rules)
{
  g_autofree char *facts = NULL;
  g_auto (GStrv) lines = NULL;

  if (rv_text_is_blank (rules) || !rv_decision_accepts (self->work->decision))
    return;

  facts = write_facts (self->work);
  lines = g_strsplit (rules, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    if (!rv_text_is_blank (lines[i]))
      g_ptr_array_add (self->forms,
                       rv_audit_form_new_for_rule (get_config (self), lines[i], facts));
}

gboolean
rv_tool_answer_questions (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                          GError **error)
{
  JsonObject *answers = rv_json_object (arguments, "answers");
  g_autoptr (GList) nodes = json_object_get_values (answers);
  g_autoptr (GString) list = g_string_new (NULL);

  for (const GList *l = nodes; l != NULL; l = l->next)
    if (rv_json_node_string (l->data) != NULL)
      g_string_append_printf (list, "%s%s", list->len > 0 ? "; " : "",
                              rv_json_node_string (l->data));

  json_object_set_object_member (context->answer, "answers", json_object_ref (answers));
  result->answer = g_strdup ("Recorded.");
  result->sentence = g_strdup_printf (_ ("Answered: %s"), list->str);
  return TRUE;
}

/* A form is never put twice, since the model would give the same answer. */
RvQuestion *
rv_audit_questions_put_next (RvAuditQuestions *self, RvToolContext *context, GError **error)
{
  if (self->n_put > 0 && !rv_audit_form_fill_in (self->forms->pdata[self->n_put - 1],
                                                 rv_json_object (context->answer, "answers")))
    {
      g_set_error_literal (error, RV_ERROR, RV_ERROR_REFUSED,
                           _ ("The model gave none of the answers on offer."));
      return NULL;
    }
  if (self->n_put == self->forms->len)
    return NULL;

  json_object_remove_member (context->answer, "answers");
  return rv_audit_form_to_question (self->forms->pdata[self->n_put++]);
}

void
rv_audit_questions_write (const RvAuditQuestions *self, GString *text)
{
  guint number = 0;

  for (guint i = 0; i < self->forms->len; i++)
    {
      const RvAuditForm *form = self->forms->pdata[i];

      g_string_append_printf (text, "\n%s%s", i == 0 ? "# Questions\n" : "", form->text->str);
      for (guint j = 0; j < form->items->len; j++)
        g_string_append_printf (text, "%u. %s\n", ++number,
                                ((RvAuditItem *) form->items->pdata[j])->wording);
    }
}

GPtrArray *
rv_audit_questions_list (const RvAuditQuestions *self)
{
  GPtrArray *items = g_ptr_array_new ();

  for (guint i = 0; i < self->forms->len; i++)
    g_ptr_array_extend (items, ((RvAuditForm *) self->forms->pdata[i])->items, NULL, NULL);
  return items;
}

char *
rv_audit_questions_join_objections (const RvAuditQuestions *self)
{
  g_autoptr (GPtrArray) items = rv_audit_questions_list (self);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < items->len; i++)
    {
      const char *objection = rv_audit_item_get_objection (items->pdata[i]);

      if (objection != NULL && strstr (text->str, objection) == NULL)
        g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", objection);
    }
  return g_string_free (text, text->len == 0);
}
