/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "agent/rv-tool-handlers.h"
#include "agent/rv-tools-results.h"
#include "core/rv-comment-language.h"
#include "core/rv-json.h"
#include "review/rv-change.h"
#include "review/rv-findings.h"
#include "review/rv-gate.h"

static void
append_message (GString *answer, const RvConfig *config, JsonObject *object, const char *name)
{
  g_autoptr (RvMessage) message = rv_message_read (object, name);
  g_autofree char *text = rv_comment_format_message (config, message);

  g_string_append (answer, text);
}

static void
list_issues (GString *answer, const RvConfig *config, const char *heading, JsonArray *issues)
{
  for (guint i = 0; i < rv_json_length (issues); i++)
    {
      JsonObject *issue = rv_json_object_at (issues, i);

      g_string_append_printf (answer, "%s: [%s] ", heading, rv_json_string (issue, "id"));
      append_message (answer, config, issue, "message");
      g_string_append_c (answer, '\n');
    }
}

static void
tell_what_is_left (GString *answer, const RvTransaction *transaction)
{
  if (transaction->issues->len == 0)
    {
      /* A decision ends the run, and with it the chance to learn from this change. */
      g_string_append (
          answer,
          rv_step_is (transaction->step, "lessons", "learn")
              ? "No issue is open. If this will come again and no lesson covers it, write one. Then decide."
              : "No issue is open. Decide now.");
      return;
    }

  g_string_append (answer, "Still open:");
  for (guint i = 0; i < transaction->issues->len; i++)
    g_string_append_printf (answer, " [%s]", ((RvIssue *) transaction->issues->pdata[i])->id);
  if (rv_transaction_find_blocker (transaction, RV_SOURCE_AGENT) == NULL)
    g_string_append (answer, "\nNone of these blocks Accept.");
}

static char *
write_answer (RvToolContext *context, JsonObject *change)
{
  const RvTransaction *transaction = rv_review_get_transaction (context->review);
  GString *answer = g_string_new (NULL);

  append_message (answer, transaction->config, change, "sentence");
  g_string_append (answer, rv_json_boolean (change, "proven", FALSE) ? ". The page proves it.\n"
                                                                     : ". It is not proven.\n");
  list_issues (answer, transaction->config, "Settled", rv_json_array (change, "settled"));
  list_issues (answer, transaction->config, "New issue, so the change is suspect",
               rv_json_array (change, "caused"));
  tell_what_is_left (answer, transaction);
  return g_string_free (answer, FALSE);
}

static gboolean
apply (RvToolContext *context, RvChangeKind kind, JsonObject *arguments, RvToolResult *result,
       GError **error)
{
  RvChange change = {
    .kind = kind,
    .document = (int) rv_json_int (arguments, "document", 1),
    .field = rv_json_string (arguments, "field"),
    .text = rv_json_string (arguments, kind == RV_CHANGE_CLASS ? "class" : "value"),
    .table = rv_json_string (arguments, "table"),
    .row = (int) rv_json_int (arguments, "row", 0),
    .cells = rv_json_object (arguments, "values"),
    .reason = rv_json_string (arguments, "reason"),
    .lessons = rv_json_array (arguments, "lessons"),
  };

  result->change = rv_change_apply (context->review, &context->actor, &change, error);
  if (result->change == NULL)
    return FALSE;

  result->sentence = g_strdup (rv_json_string (result->change, "sentence"));
  result->answer = write_answer (context, result->change);
  rv_results_write_change (context, result->change, result->data);
  return TRUE;
}

gboolean
rv_tool_set_field (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                   GError **error)
{
  return apply (context, RV_CHANGE_SET, arguments, result, error);
}

gboolean
rv_tool_confirm_field (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                       GError **error)
{
  return apply (context, RV_CHANGE_CONFIRM, arguments, result, error);
}

gboolean
rv_tool_clear_field (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                     GError **error)
{
  return apply (context, RV_CHANGE_CLEAR, arguments, result, error);
}

gboolean
rv_tool_insert_row (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                    GError **error)
{
  return apply (context, RV_CHANGE_INSERT_ROW, arguments, result, error);
}

gboolean
rv_tool_delete_row (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                    GError **error)
{
  return apply (context, RV_CHANGE_DELETE_ROW, arguments, result, error);
}

gboolean
rv_tool_change_class (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                      GError **error)
{
  return apply (context, RV_CHANGE_CLASS, arguments, result, error);
}

gboolean
rv_tool_record_finding (RvToolContext *context, JsonObject *arguments, RvToolResult *result,
                        GError **error)
{
  RvFindingOutcome outcome = rv_finding_outcome_read (arguments);
  g_auto (GStrv) lessons = rv_json_strings (arguments, "lessons");
  g_autofree char *reason =
      rv_text_shorten (rv_json_string (arguments, "reason"), RV_CHANGE_MAX_REASON);
  g_autofree char *message = NULL;

  if (!rv_findings_record (context->review, rv_json_string (arguments, "issue"), outcome, reason,
                           lessons, &message, error))
    return FALSE;

  if (outcome == RV_FINDING_DEFECT)
    result->sentence = g_strdup_printf (_ ("Found the document wrong: %s"), message);
  else if (outcome == RV_FINDING_UNRESOLVED)
    result->sentence = g_strdup_printf (_ ("Left unresolved: %s"), message);
  else
    result->sentence = g_strdup_printf (_ ("Noted: %s"), message);
  result->answer = g_strdup ("Recorded.");
  return TRUE;
}

static const RvAction *
find_action (const RvStep *step, const char *name)
{
  for (guint i = 0; rv_step_find_action (step, name) == NULL && i < step->actions->len; i++)
    if (g_ascii_strcasecmp (((RvAction *) step->actions->pdata[i])->id, name) == 0)
      return step->actions->pdata[i];
  return rv_step_find_action (step, name);
}

gboolean
rv_tool_decide (RvToolContext *context, JsonObject *arguments, RvToolResult *result, GError **error)
{
  const char *name = rv_json_string (arguments, "action");
  const RvAction *action = find_action (rv_review_get_transaction (context->review)->step, name);
  g_autofree char *id = g_strdup (action != NULL ? action->id : name);
  g_autofree char *sentence =
      g_strdup_printf (_ ("Decided: %s"), action != NULL ? action->title : name);

  if (!rv_gate_submit (context->review, &context->actor, id, rv_json_string (arguments, "comment"),
                       rv_json_boolean (arguments, "unsure", FALSE), error))
    return FALSE;

  context->decided = TRUE;
  result->sentence = g_steal_pointer (&sentence);
  result->answer = g_strdup (RV_TOOLS_DECIDED);
  return TRUE;
}
