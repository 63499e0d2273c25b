/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/rv-output.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "core/rv-decision.h"
#include "core/rv-json.h"

static void
write_line (FILE *stream, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GString) line = g_string_new (NULL);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    g_string_append_unichar (line,
                             g_unichar_iscntrl (g_utf8_get_char (p)) ? ' ' : g_utf8_get_char (p));

  /* The program looks for write errors once, at its end. */
  (void) fprintf (stream, "%s\n", line->str);
}

void
rv_output_line (const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  write_line (stdout, text);
}

void
rv_output_error (const char *message)
{
  write_line (stderr, message);
}

void
rv_output_json (const char *json)
{
  (void) fprintf (stdout, g_str_has_suffix (json, "\n") ? "%s" : "%s\n", json);
}

void
rv_output_object (JsonObject *object)
{
  g_autofree char *json = NULL;

  rv_message_finish_object (object);
  json = rv_json_print_object (object, TRUE);
  rv_output_json (json);
}

void
rv_output_array (JsonArray *array)
{
  g_autofree char *json = NULL;

  rv_message_finish_array (array);
  json = rv_json_print_array (array, TRUE);
  rv_output_json (json);
}

static const char *
get_text (JsonObject *object, const char *name)
{
  const char *text = rv_json_string (object, name);

  return text != NULL ? text : "";
}

static void
print_summary (gint64 id, RvState state, const RvSummary *summary, const char *hold)
{
  g_autoptr (GString) text = g_string_new (summary->title);
  int n_issues = (int) summary->n_open_issues;

  if (summary->reference != NULL)
    g_string_append_printf (text, ", %s", summary->reference);
  if (summary->amount != NULL)
    g_string_append_printf (text, ", %s", summary->amount);
  if (summary->currency != NULL)
    g_string_append_printf (text, " %s", summary->currency);
  if (n_issues > 0)
    g_string_append_printf (text, ngettext (" (%d issue)", " (%d issues)", n_issues), n_issues);
  if (hold != NULL)
    g_string_append_printf (text, _ (" (on hold: %s)"), hold);

  rv_output_line ("%4d  %-14s  %s", (int) id, rv_state_get_title (state), text->str);
}

void
rv_output_entry (const RvQueueEntry *entry)
{
  print_summary (entry->id, entry->state, entry->summary, entry->hold);
}

void
rv_output_entries (GPtrArray *entries, gboolean as_json)
{
  g_autoptr (JsonArray) array = json_array_new ();

  for (guint i = 0; i < entries->len; i++)
    if (as_json)
      json_array_add_object_element (array, rv_queue_entry_to_json (entries->pdata[i]));
    else
      rv_output_entry (entries->pdata[i]);

  if (as_json)
    rv_output_array (array);
}

void
rv_output_detail (const char *text)
{
  rv_output_line ("%22s%s", "", text);
}

void
rv_output_changes (JsonObject *record)
{
  JsonArray *activity = rv_json_array (record, "activity");

  for (guint i = 0; i < rv_json_length (activity); i++)
    if (rv_json_object (rv_json_object_at (activity, i), "change") != NULL)
      rv_output_detail (rv_json_string (rv_json_object_at (activity, i), "text"));
}

void
rv_output_open_issues (const RvTransaction *transaction)
{
  for (guint i = 0; i < transaction->issues->len; i++)
    rv_output_detail (rv_message_get_text (((RvIssue *) transaction->issues->pdata[i])->message));
  if (transaction->state == RV_STATE_FAILED || transaction->state == RV_STATE_PAUSED)
    rv_output_detail (rv_message_get_text (transaction->reason));
}

void
rv_output_outcome (const RvTransaction *transaction)
{
  g_autoptr (RvSummary) summary = rv_transaction_summarize (transaction);

  print_summary (transaction->id, transaction->state, summary, NULL);
}

JsonObject *
rv_output_outcome_to_json (const RvTransaction *transaction)
{
  g_autoptr (RvSummary) summary = rv_transaction_summarize (transaction);
  JsonObject *object = rv_summary_to_json (summary);

  json_object_set_int_member (object, "id", transaction->id);
  json_object_set_string_member (object, "state", rv_state_to_string (transaction->state));
  json_object_set_string_member (object, "step", transaction->step->id);
  rv_json_put_string (object, "reason", rv_message_get_text (transaction->reason));
  return object;
}

static void
print_field (const RvField *field, const RvValue *value)
{
  g_autoptr (GString) text = g_string_new (rv_value_display (value));

  if (value->source == RV_SOURCE_AGENT)
    /* Translators: the name of an Agent Review step, as the source of a value */
    g_string_append_printf (text, _ ("  [%s (agent)]"), value->author);
  else if (value->source == RV_SOURCE_PERSON)
    g_string_append_printf (text, "  [%s]", value->author);

  if (text->len > 0)
    rv_output_line ("  %-16s %s", field->name, text->str);
}

static void
print_document (const RvDocument *document)
{
  rv_output_line ("%s", "");
  /* Translators: its number, class and file name */
  rv_output_line (_ ("Document %d: %s, %s"), document->number, document->klass->title,
                  document->file_name);

  for (guint i = 0; i < document->fields->len; i++)
    print_field (document->klass->fields->pdata[i], document->fields->pdata[i]);

  for (guint i = 0; i < document->rows->len; i++)
    {
      const RvRow *row = document->rows->pdata[i];
      g_autofree char *name =
          g_strdup_printf ("%s[%d]", row->table->name, rv_document_row_number (document, row));
      g_autofree char *text = rv_row_describe (row);

      rv_output_line ("  %-16s %s", name, text);
    }
}

static void
print_heading (const char *heading, guint n_entries)
{
  if (n_entries == 0)
    return;

  rv_output_line ("%s", "");
  rv_output_line ("%s", heading);
}

static void
print_issues (const char *heading, GPtrArray *issues)
{
  print_heading (heading, issues->len);
  for (guint i = 0; i < issues->len; i++)
    rv_output_line ("  [%s] %s", ((RvIssue *) issues->pdata[i])->id,
                    rv_message_get_text (((RvIssue *) issues->pdata[i])->message));
}

static const char *
or_empty (const char *text)
{
  return text != NULL ? text : "";
}

static void
print_audit (const RvAuditAttempt *audit)
{
  /* Translators: a verdict, the feedback, and why the audit broke, if it did */
  rv_output_line (_ ("    Auditor: %s. %s%s"), rv_audit_attempt_get_title (audit),
                  or_empty (audit->feedback), or_empty (audit->breakage));
  if (rv_audit_attempt_get_caveat (audit) != NULL)
    rv_output_line ("      %s", rv_audit_attempt_get_caveat (audit));
  if (audit->has_scores)
    rv_output_line (
        _ ("      Groundedness %.2f, Relevance %.2f, Tool correctness %.2f, Policy %.2f; confidence %.2f"),
        audit->scores[RV_CRITERION_GROUNDEDNESS], audit->scores[RV_CRITERION_RELEVANCE],
        audit->scores[RV_CRITERION_TOOL_CORRECTNESS], audit->scores[RV_CRITERION_POLICY],
        audit->confidence);
  for (guint i = 0; i < audit->failed_checks->len; i++)
    rv_output_line ("      %s", g_array_index (audit->failed_checks, RvFailedCheck, i).message);
  for (guint i = 0; i < audit->answers->len; i++)
    rv_output_line ("      %s %s", g_array_index (audit->answers, RvAuditAnswer, i).question,
                    g_array_index (audit->answers, RvAuditAnswer, i).answer);
}

static void
print_second_review (const RvSecondReview *review)
{
  rv_output_line (_ ("    Second review: %s"), rv_review_status_to_title (review->status));
  for (guint i = 0; i < review->rounds->len; i++)
    {
      const RvReviewRound *round = review->rounds->pdata[i];

      /* Translators: a number, the reviewer's reason, and what went wrong, if anything */
      rv_output_line (_ ("      Round %u: %s%s"), i + 1, or_empty (round->reason),
                      or_empty (round->problem));
      for (guint j = 0; j < round->evidence->len; j++)
        {
          const RvQuote *quote = round->evidence->pdata[j];

          rv_output_line (_ ("        Page %d: “%s”"), quote->place.page, quote->words);
        }
    }
}

static void
print_checks (const RvDecision *decision)
{
  guint n_attempts = decision->audit != NULL ? decision->audit->attempts->len : 0;

  if (decision->standing != RV_DECISION_COUNTED)
    rv_output_line ("    %s", decision->standing == RV_DECISION_VOID
                                  ? _ ("It does not count.")
                                  : _ ("It does not count yet."));

  for (guint i = 0; i < n_attempts; i++)
    {
      const RvAuditAttempt *attempt = decision->audit->attempts->pdata[i];

      if (n_attempts > 1 || decision->standing != RV_DECISION_COUNTED)
        /* Translators: a number, an action such as Accept, and its comment */
        rv_output_line (_ ("    Attempt %u: %s. %s"), i + 1, or_empty (attempt->action_title),
                        or_empty (attempt->comment));
      print_audit (attempt);
    }

  if (decision->second_review != NULL)
    print_second_review (decision->second_review);
}

static const char *
describe_outcome (RvFindingOutcome outcome)
{
  static const char *const words[] = {
    [RV_FINDING_UNRESOLVED] = NC_ ("finding", "unresolved"),
    [RV_FINDING_CORRECTED] = NC_ ("finding", "corrected"),
    [RV_FINDING_CONFIRMED] = NC_ ("finding", "confirmed"),
    [RV_FINDING_DEFECT] = NC_ ("finding", "defect"),
    [RV_FINDING_NOTED] = NC_ ("finding", "noted"),
  };

  return g_dpgettext2 (NULL, "finding", words[outcome]);
}

static void
print_decisions (JsonArray *array)
{
  g_autoptr (GPtrArray) decisions = rv_decisions_from_json (array);

  print_heading (_ ("Decisions"), decisions->len);
  for (guint i = 0; i < decisions->len; i++)
    {
      const RvDecision *decision = decisions->pdata[i];

      rv_output_line ("  %s: %s. %s", decision->author, decision->action_title, decision->comment);
      for (guint j = 0; j < decision->findings->len; j++)
        {
          const RvFinding *finding = decision->findings->pdata[j];

          rv_output_line ("    %s: %s %s", describe_outcome (finding->outcome),
                          or_empty (finding->message), finding->reason);
        }
      print_checks (decision);
    }
}

static void
print_run (JsonObject *run)
{
  JsonArray *turns = rv_json_array (run, "turns");

  if (rv_json_string (run, "model") == NULL)
    rv_output_line ("  %s", _ ("Page check, with no model"));
  else
    rv_output_line (
        /* Translators: a model, seconds, and the tokens that it read and wrote */
        ngettext ("  %s: %.0f s, %d token in, %d out", "  %s: %.0f s, %d tokens in, %d out",
                  rv_json_int (run, "input_tokens", 0)),
        get_text (run, "model"), rv_json_double (run, "seconds", 0),
        (int) rv_json_int (run, "input_tokens", 0), (int) rv_json_int (run, "output_tokens", 0));

  for (guint i = 0; i < rv_json_length (turns); i++)
    {
      JsonObject *turn = rv_json_object_at (turns, i);
      JsonArray *actions = rv_json_array (turn, "actions");

      if (rv_json_string (turn, "pause") != NULL)
        rv_output_line (_ ("    Paused: %s"), rv_json_string (turn, "pause"));
      if (rv_json_string (turn, "text") != NULL)
        rv_output_line (_ ("    The model wrote: %s"), rv_json_string (turn, "text"));
      if (rv_json_string (turn, "question") != NULL)
        rv_output_line ("    %s", rv_json_string (turn, "question"));
      if (rv_json_string (turn, "note") != NULL)
        rv_output_line ("    %s", rv_json_string (turn, "note"));
      for (guint j = 0; j < rv_json_length (actions); j++)
        rv_output_line ("    %s", get_text (rv_json_object_at (actions, j), "sentence"));
    }
}

void
rv_output_transaction (const RvTransaction *transaction, JsonObject *record)
{
  JsonArray *runs = rv_json_array (record, "runs");
  JsonArray *activity = rv_json_array (record, "activity");

  /* Translators: its number, its state, and the name of a step */
  rv_output_line (_ ("Transaction %d: %s, at %s"), (int) transaction->id,
                  rv_state_get_title (transaction->state), transaction->step->title);
  if (transaction->reason != NULL)
    rv_output_line ("%s", rv_message_get_text (transaction->reason));

  for (guint i = 0; i < transaction->documents->len; i++)
    print_document (transaction->documents->pdata[i]);
  print_issues (_ ("Open issues"), transaction->issues);
  print_issues (_ ("Could not be checked"), transaction->unchecked);
  print_decisions (rv_json_array (record, "decisions"));

  print_heading (_ ("Agent runs"), rv_json_length (runs));
  for (guint i = 0; i < rv_json_length (runs); i++)
    print_run (rv_json_object_at (runs, i));

  print_heading (_ ("Activity Log"), rv_json_length (activity));
  for (guint i = 0; i < rv_json_length (activity); i++)
    {
      JsonObject *entry = rv_json_object_at (activity, i);
      const char *author = get_text (entry, "author");

      rv_output_line ("  %s  %s%s%s", get_text (entry, "at"), author, *author != '\0' ? ": " : "",
                      get_text (entry, "text"));
    }
}
