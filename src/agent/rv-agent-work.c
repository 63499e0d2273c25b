/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "agent/rv-agent-work.h"

#include "agent/rv-brief.h"
#include "agent/rv-lesson-digest.h"
#include "core/rv-json.h"
#include "core/rv-text.h"
#include "evidence/rv-placement.h"
#include "evidence/rv-readings.h"
#include "llm/rv-llm.h"
#include "store/rv-decisions.h"
#include "store/rv-outside-calls.h"
#include "store/rv-record.h"
#include "store/rv-runs.h"
#include "store/rv-transactions.h"
#include "store/rv-visits.h"

#define MAX_LISTED RV_AGENT_WORK_MAX_LISTED
#define MAX_PICTURES 4

static gboolean
is_decision (JsonObject *action)
{
  return g_strcmp0 (rv_json_string (action, "tool"), "decide") == 0 &&
         !rv_json_boolean (action, "refused", FALSE);
}

static void
read_turns (RvAgentWork *self, JsonArray *turns)
{
  guint next = 0;

  for (guint i = 0; i < rv_json_length (turns); i++)
    {
      JsonArray *actions = rv_json_array (rv_json_object_at (turns, i), "actions");

      self->stumbled |= actions != NULL && rv_json_length (actions) == 0;
      for (guint j = 0; j < rv_json_length (actions); j++)
        {
          json_array_add_object_element (self->actions,
                                         json_object_ref (rv_json_object_at (actions, j)));
          if (is_decision (rv_json_object_at (actions, j)))
            {
              self->first_new = next;
              next = rv_json_length (self->actions);
              break;
            }
        }
    }
}

static gboolean
read_run (RvAgentWork *self, RvProject *project, GError **error)
{
  g_autoptr (JsonArray) runs =
      rv_runs_read (project, rv_review_get_transaction (self->review)->id, error);

  for (guint i = 0; i < rv_json_length (runs); i++)
    if (rv_json_int (rv_json_object_at (runs, i), "id", 0) == self->decision->run)
      read_turns (self, rv_json_array (rv_json_object_at (runs, i), "turns"));
  return runs != NULL;
}

static gboolean
read_outside_calls (RvAgentWork *self, RvProject *project, GError **error)
{
  g_autoptr (JsonArray) turns = rv_outside_calls_read (project, self->visit, error);

  read_turns (self, turns);
  return turns != NULL;
}

RvAgentWork *
rv_agent_work_read (RvReview *review, GError **error)
{
  RvProject *project = rv_review_get_project (review);
  const RvTransaction *transaction = rv_review_get_transaction (review);
  g_autoptr (RvAgentWork) self = g_new0 (RvAgentWork, 1);

  *self =
      (RvAgentWork){ review, transaction->step, transaction->visit, .actions = json_array_new () };
  self->is_by_outside_agent = rv_step_is (self->step, "runner", "external");
  self->is_page_check = rv_step_is (self->step, "runner", "page_check") ||
                        rv_visits_get_open_run (project, self->visit) == RV_OPEN_RUN_PAGE_CHECK;
  self->decision = rv_decisions_get (project, self->visit, error);
  self->given = self->decision != NULL ? rv_visits_read_issues (project, self->visit, error) : NULL;
  self->changes = self->given != NULL ? rv_record_read_changes (project, transaction, error) : NULL;
  if (self->changes == NULL ||
      !(self->is_by_outside_agent ? read_outside_calls : read_run) (self, project, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
rv_agent_work_free (RvAgentWork *self)
{
  g_clear_pointer (&self->decision, rv_decision_free);
  g_clear_pointer (&self->given, json_array_unref);
  g_clear_pointer (&self->changes, json_array_unref);
  json_array_unref (self->actions);
  g_free (self);
}

/* Puts @words on one line, so that no value or reason can pass for a heading of the text. */
static void
write_line (GString *text, const char *lead, const char *words)
{
  g_autofree char *tidy = rv_text_tidy (words != NULL ? words : "");

  g_string_append_printf (text, "%s%s\n", lead, tidy);
}

static void
quote_fields (const RvAgentWork *self, GString *text, JsonObject *issue)
{
  RvDocument *document = rv_transaction_get_document (rv_review_get_transaction (self->review),
                                                      rv_json_int (issue, "document", 0), NULL);
  g_auto (GStrv) names = rv_json_strings (issue, "fields");
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (RvPlace));
  RvSlot slot;

  for (guint i = 0; document != NULL && names[i] != NULL; i++)
    if (rv_document_find_slot (document, names[i], &slot, NULL) && slot.row == NULL)
      g_array_append_val (places, slot.value->proof.place);
  if (document != NULL)
    rv_brief_quote_around (text, self->review, document, places);
}

static void
write_issues (const RvAgentWork *self, GString *text, const char *heading, JsonArray *issues,
              gboolean quoted)
{
  g_string_append_printf (text, "\n# %s\n%s", heading,
                          rv_json_length (issues) == 0 ? "None.\n" : "");
  for (guint i = 0; i < rv_json_length (issues); i++)
    {
      JsonObject *issue = rv_json_object_at (issues, i);

      write_line (g_string_append (text, rv_json_string (issue, "kind")), ": ",
                  rv_json_string (issue, "message"));
      if (quoted)
        quote_fields (self, text, issue);
    }
}

RvPlace
rv_agent_work_find_deleted_row (const RvDocument *document, JsonObject *change)
{
  const char *field = rv_json_string (change, "field");
  g_autofree char *name = field != NULL ? g_strndup (field, strcspn (field, "[")) : NULL;
  const RvTable *table = name != NULL ? rv_class_find_table (document->klass, name) : NULL;

  if (table == NULL || table->main_column == NULL)
    return (RvPlace){ 0 };
  return rv_place_read (rv_json_object (
      rv_json_object (rv_json_object (change, "cells"), table->main_column->name), "evidence"));
}

/* Where the old value is printed, if anywhere. */
static RvPlace
find_old_place (const RvAgentWork *self, RvDocument *document, JsonObject *change)
{
  const RvComparison *comparison = rv_review_compare (self->review, document);
  g_autofree char *other = NULL;
  g_autofree char *old = NULL;
  const RvSpan *span;
  RvSlot slot;

  if (!rv_document_find_slot (document, rv_json_string (change, "field"), &slot, NULL))
    return rv_agent_work_find_deleted_row (document, change);

  old =
      rv_reading_of_text (comparison->evidence, slot.field, rv_json_string (change, "old"), &other);
  span = old != NULL ? rv_placement_find (comparison, &slot, old).span : NULL;
  return span != NULL ? rv_span_place (span) : (RvPlace){ 0 };
}

static void
write_change (const RvAgentWork *self, GString *text, JsonObject *change)
{
  RvDocument *document = rv_transaction_get_document (rv_review_get_transaction (self->review),
                                                      rv_json_int (change, "document", 1), NULL);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (RvPlace));
  RvPlace old = find_old_place (self, document, change);
  RvPlace new = rv_place_read (rv_json_object (change, "evidence"));

  write_line (text, "- ", rv_json_string (change, "sentence"));
  write_line (text, "The agent's reason:\n> ", rv_json_string (change, "reason"));

  g_array_append_val (places, old);
  g_array_append_val (places, new);
  rv_brief_quote_around (text, self->review, document, places);
}

static void
write_rest (GString *text, guint count, const char *what)
{
  if (count > MAX_LISTED)
    g_string_append_printf (text, "And %u more %s, too many to show.\n", count - MAX_LISTED, what);
}

static void
write_refusals (const RvAgentWork *self, GString *text)
{
  guint count = 0;

  for (guint i = 0; i < rv_json_length (self->actions); i++)
    {
      JsonObject *action = rv_json_object_at (self->actions, i);

      if (rv_json_boolean (action, "refused", FALSE) && ++count <= MAX_LISTED)
        write_line (text, count > 1 ? "- " : "\n# Calls that were refused and did nothing\n- ",
                    rv_json_string (action, "sentence"));
    }
  write_rest (text, count, "refused calls");
}

GPtrArray *
rv_agent_work_list_lessons (const RvAgentWork *self)
{
  GPtrArray *lessons = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < rv_json_length (self->actions); i++)
    {
      JsonObject *action = rv_json_object_at (self->actions, i);

      if (g_str_has_prefix (rv_json_string (action, "tool"), "write_") &&
          !rv_json_boolean (action, "refused", FALSE))
        g_ptr_array_add (lessons, rv_lesson_describe (rv_json_object (action, "arguments")));
    }
  return lessons;
}

static void
write_lessons (const RvAgentWork *self, GString *text)
{
  g_autoptr (GPtrArray) lessons = rv_agent_work_list_lessons (self);

  for (guint i = 0; i < MIN (lessons->len, MAX_LISTED); i++)
    write_line (text, "\n# What it wrote for later reviews, which must not loosen any check\n> ",
                lessons->pdata[i]);
  write_rest (text, lessons->len, "lessons");
}

/* An issue that only says that a change is unproven would give the app's view away. */
static JsonArray *
list_open_issues (const RvTransaction *transaction)
{
  JsonArray *open = json_array_new ();

  for (guint i = 0; i < transaction->issues->len; i++)
    if (((RvIssue *) transaction->issues->pdata[i])->cause != RV_CAUSE_UNPROVEN)
      json_array_add_object_element (open, rv_issue_to_json (transaction->issues->pdata[i]));
  return open;
}

static gboolean
is_on_unproven_change (const RvAgentWork *self, const RvFinding *finding)
{
  const RvIssue *issue =
      rv_issues_find (rv_review_get_transaction (self->review)->issues, finding->issue);

  return issue != NULL && issue->cause == RV_CAUSE_UNPROVEN;
}

static void
write_decision (const RvAgentWork *self, GString *text)
{
  const RvDecision *decision = self->decision;

  g_string_append_printf (text, "\n# The agent's decision\nAction: %s\n", decision->action);
  write_line (text, "Comment:\n> ", decision->comment);

  for (guint i = 0; i < decision->findings->len; i++)
    {
      const RvFinding *finding = decision->findings->pdata[i];

      if (is_on_unproven_change (self, finding))
        continue;

      g_string_append_printf (text, "Finding, %s", rv_finding_outcome_to_string (finding->outcome));
      write_line (text, ": ", finding->message);
      if (!rv_text_is_blank (finding->reason))
        write_line (text, "> ", finding->reason);
    }
}

char *
rv_agent_work_describe (const RvAgentWork *self)
{
  const RvTransaction *transaction = rv_review_get_transaction (self->review);
  g_autoptr (JsonArray) open = list_open_issues (transaction);
  GString *text = g_string_new (NULL);

  rv_brief_write_step (text, self->step);
  for (guint i = 0; i < transaction->documents->len; i++)
    rv_brief_write_document (text, transaction->documents->pdata[i]);
  write_issues (self, text, "Issues that the agent was given", self->given, FALSE);

  g_string_append_printf (text, "\n# Every change that it made\n%s",
                          rv_json_length (self->changes) == 0 ? "None.\n" : "");
  for (guint i = 0; i < rv_json_length (self->changes); i++)
    write_change (self, text, rv_json_object_at (self->changes, i));

  write_refusals (self, text);
  write_lessons (self, text);
  write_issues (self, text, "Issues that are still open", open, TRUE);
  write_decision (self, text);
  return g_string_free (text, FALSE);
}

void
rv_agent_work_add_picture (const RvAgentWork *self, const RvDocument *document, int page,
                           JsonArray *messages)
{
  g_autofree char *caption = g_strdup_printf ("Page %d of document %d:", page, document->number);
  g_autoptr (GBytes) png = NULL;

  for (guint i = 0; i < rv_json_length (messages); i++)
    if (g_strcmp0 (rv_json_string (rv_json_object_at (messages, i), "text"), caption) == 0)
      return;

  png = rv_brief_draw_page (self->review, document, page, NULL);
  if (png != NULL)
    rv_messages_add_image (messages, caption, png);
}

/* @subjects are changes or issues. */
static void
draw_pages_of (const RvAgentWork *self, JsonArray *subjects, JsonArray *messages)
{
  for (guint i = 0; i < rv_json_length (subjects) && rv_json_length (messages) < MAX_PICTURES; i++)
    {
      JsonObject *subject = rv_json_object_at (subjects, i);
      JsonArray *pages = rv_json_array (subject, "pages");
      const RvDocument *document = rv_transaction_get_document (
          rv_review_get_transaction (self->review), rv_json_int (subject, "document", 0), NULL);
      gint64 page = rv_json_length (pages) > 0
                        ? json_array_get_int_element (pages, 0)
                        : rv_json_int (rv_json_object (subject, "evidence"), "page", 1);

      if (document != NULL)
        rv_agent_work_add_picture (self, document, (int) page, messages);
    }
}

JsonArray *
rv_agent_work_draw_pages (const RvAgentWork *self)
{
  JsonArray *messages = json_array_new ();

  draw_pages_of (self, self->changes, messages);
  draw_pages_of (self, self->given, messages);
  if (rv_json_length (messages) == 0)
    rv_agent_work_add_picture (self, rv_review_get_transaction (self->review)->documents->pdata[0],
                               1, messages);
  return messages;
}
