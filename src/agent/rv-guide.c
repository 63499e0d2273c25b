/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-guide.h"

#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-lessons.h"

#define MAX_TEXT 300
#define MAX_CELL 60
#define MAX_ROWS 5

/* The share of its time and tokens after which a run must come to an end. */
#define HURRY_AFTER 0.75

/* One for the action, and one for the comment. */
#define DECIDING_TURNS 2

static gboolean
is_near_limit (const RvConversation *conversation)
{
  const RvRun *run = conversation->run;

  return run->n_calls + DECIDING_TURNS >= conversation->max_turns ||
         run->seconds > HURRY_AFTER * conversation->max_seconds ||
         (double) run->input_tokens > HURRY_AFTER * (double) conversation->max_input_tokens;
}

gboolean
rv_guide_init (RvGuide *self, const RvConversation *conversation, GError **error)
{
  RvReview *review = conversation->context->review;
  RvProject *project = rv_review_get_project (review);
  const RvStep *step;

  if (!rv_review_read_pages (review, error))
    return FALSE;

  *self = (RvGuide){ review, rv_review_get_transaction (review), conversation->run->messages,
                     .is_qualified = rv_model_is_qualified (conversation->model, RV_DUTY_WITNESS),
                     .is_hurried = is_near_limit (conversation) };
  step = self->transaction->step;
  if (rv_step_is (step, "lessons", "off"))
    return TRUE;

  self->lessons = rv_lessons_list (project, step->id, error);
  if (self->lessons != NULL)
    self->overview = rv_lessons_get (project, step->id, RV_LESSON_OVERVIEW, error);
  return self->overview != NULL;
}

void
rv_guide_clear (RvGuide *self)
{
  g_clear_pointer (&self->lessons, json_array_unref);
  g_clear_pointer (&self->overview, json_object_unref);
}

void
rv_guide_write_opening (const RvGuide *self, GString *text)
{
  const char *instructions = rv_step_get_string (self->transaction->step, "instructions");

  if (!rv_text_is_blank (instructions))
    g_string_append_printf (text, "# Instructions for this step\n%s\n\n", instructions);
  if (!rv_text_is_blank (rv_json_string (self->overview, "text")))
    {
      g_autofree char *overview = rv_guide_shorten (rv_json_string (self->overview, "text"));

      g_string_append_printf (text, "Overview of the lessons: %s\n\n", overview);
    }
}

RvQuestion *
rv_guide_open_question (const RvGuide *self, const char *key, const char *title)
{
  RvQuestion *question = rv_question_new (key, title);

  rv_guide_write_opening (self, question->text);
  return question;
}

RvDocument *
rv_guide_get_document (const RvGuide *self, int number)
{
  return rv_transaction_get_document (self->transaction, number, NULL);
}

gboolean
rv_guide_find_slot (const RvGuide *self, const RvIssue *issue, guint index, RvSlot *slot)
{
  const RvFieldRef *field =
      index < issue->fields->len ? &g_array_index (issue->fields, RvFieldRef, index) : NULL;

  return field != NULL && rv_document_find_slot (rv_guide_get_document (self, field->document),
                                                 field->name, slot, NULL);
}

char *
rv_guide_shorten (const char *text)
{
  g_autofree char *tidy = rv_text_tidy (text);

  return rv_text_shorten (tidy, MAX_TEXT);
}

void
rv_guide_write_issue (const RvGuide *self, GString *text, const RvIssue *issue)
{
  g_autofree char *whole = rv_comment_format_message (self->transaction->config, issue->message);
  g_autofree char *message = rv_guide_shorten (whole);

  g_string_append_printf (text, "Open issue: %s\n", message);
}

void
rv_guide_write_field (GString *text, const RvField *field)
{
  if (!rv_text_is_blank (field->description))
    g_string_append_printf (text, "%s: %s\n", field->title, field->description);
  if (!rv_text_is_blank (field->guideline))
    g_string_append_printf (text, "Guideline: %s\n", field->guideline);
}

static void
write_value (GString *text, const RvField *field, const RvValue *value)
{
  g_autofree char *tidy = rv_text_tidy (rv_value_display (value));
  g_autofree char *shown = rv_text_shorten (tidy, MAX_CELL);

  g_string_append_printf (text, "> %s: %s\n", field->title, shown);
}

/* Of the rows it gives only the texts, which tell what the document is for. */
void
rv_guide_write_values (GString *text, const RvDocument *document)
{
  g_string_append_printf (text, "Document: %s\n", document->klass->title);
  for (guint i = 0; i < document->fields->len; i++)
    if (((RvValue *) document->fields->pdata[i])->text != NULL)
      write_value (text, document->klass->fields->pdata[i], document->fields->pdata[i]);

  for (guint i = 0; i < MIN (document->rows->len, MAX_ROWS); i++)
    {
      const RvRow *row = document->rows->pdata[i];

      for (guint j = 0; j < row->cells->len; j++)
        {
          const RvField *column = row->table->columns->pdata[j];

          if (column->type == RV_TYPE_TEXT && rv_row_get (row, column)->text != NULL)
            write_value (text, column, rv_row_get (row, column));
        }
    }
}

JsonObject *
rv_guide_add_finding (RvQuestion *question, const char *choice, const char *meaning,
                      const RvIssue *issue, RvFindingOutcome outcome, const char *reason)
{
  JsonObject *arguments = json_object_new ();

  json_object_set_string_member (arguments, "issue", issue->id);
  json_object_set_string_member (arguments, "outcome", rv_finding_outcome_to_string (outcome));
  json_object_set_string_member (arguments, "reason", reason);
  return rv_question_add_choice (question, choice, meaning, "record_finding", arguments);
}
