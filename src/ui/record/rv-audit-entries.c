/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-audit-entries.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "ui/record/rv-decision-entry.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

/* clang-format off */
static const char *const criterion_titles[RV_N_CRITERIA] = {
  [RV_CRITERION_GROUNDEDNESS] = N_ ("Groundedness"),
  [RV_CRITERION_RELEVANCE] = N_ ("Relevance"),
  [RV_CRITERION_TOOL_CORRECTNESS] = N_ ("Tool correctness"),
  [RV_CRITERION_POLICY] = N_ ("Policy"),
};
/* clang-format on */

RvPieceStatus
rv_audit_entries_get_status (const RvAuditAttempt *audit)
{
  const char *title = rv_audit_attempt_get_title (audit);

  if (audit->verdict == RV_VERDICT_PASSED)
    return audit->scope == RV_AUDIT_SCOPE_PRE_CHECKS
               ? (RvPieceStatus){ title, "dialog-information-symbolic" }
               : (RvPieceStatus){ title, "object-select-symbolic", "success" };
  if (audit->verdict == RV_VERDICT_REVISED)
    return (RvPieceStatus){ title, "document-edit-symbolic", "warning" };
  return audit->verdict == RV_VERDICT_BLOCKED
             ? (RvPieceStatus){ title, "action-unavailable-symbolic", "error" }
             : (RvPieceStatus){ title, "dialog-warning-symbolic", "warning" };
}

/* Takes @subject. */
static JsonObject *
add_entry (JsonArray *entries, const char *kind, JsonObject *subject)
{
  JsonObject *entry = rv_json_append_object (entries);

  json_object_set_object_member (entry, kind, subject);
  return entry;
}

JsonArray *
rv_audit_entries_list (const RvDecision *decision)
{
  GPtrArray *attempts = decision->audit->attempts;
  JsonArray *entries = json_array_new ();

  add_entry (entries, "verdict", rv_audit_to_json (decision->audit));
  if (rv_audit_get_latest (decision->audit)->answers->len > 0)
    add_entry (entries, "asked", rv_audit_attempt_to_json (rv_audit_get_latest (decision->audit)));
  json_object_set_array_member (rv_json_append_object (entries), "given",
                                json_array_ref (decision->audit->issues));
  for (guint i = 0; i < attempts->len; i++)
    {
      JsonObject *entry =
          add_entry (entries, "attempt", rv_audit_attempt_to_json (attempts->pdata[i]));

      json_object_set_int_member (entry, "rewrite", i);
      rv_json_put_flag (entry, "is_latest", i + 1 == attempts->len);
    }
  add_entry (entries, "final", rv_decision_to_json (decision));
  return entries;
}

static void
add_score (GtkWidget *column, const char *title, double score, gboolean failed)
{
  g_autofree char *number = g_strdup_printf (failed ? _ ("Failed, %.2f") : "%.2f", score);
  GtkWidget *group = rv_piece_column (2);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = gtk_label_new (number);
  GtkWidget *bar = g_object_new (GTK_TYPE_LEVEL_BAR, "value", score, NULL);

  rv_piece_add_text (row, title, NULL);
  gtk_widget_add_css_class (label, "numeric");
  rv_widget_set_class (label, "error", failed);
  gtk_box_append (GTK_BOX (row), label);

  rv_widget_set_class (bar, "failed", failed);
  rv_widget_set_label (bar, title);
  gtk_box_append (GTK_BOX (group), row);
  gtk_box_append (GTK_BOX (group), bar);
  gtk_box_append (GTK_BOX (column), group);
}

static void
add_faults (GtkWidget *column, const RvAuditAttempt *audit)
{
  for (guint i = 0; i < audit->failed_checks->len; i++)
    {
      const RvFailedCheck *check = &g_array_index (audit->failed_checks, RvFailedCheck, i);
      GtkWidget *body = rv_piece_add_bullet (column, "dialog-error-symbolic", "error");

      rv_piece_add_text (body, _ ("Failed pre-check"), "heading");

      /* That message names the arguments, which mean something only to the agent. */
      rv_piece_add_text (body,
                         check->check == RV_PRE_CHECK_WRONG_ARGUMENTS
                             ? _ ("The agent called a tool in a way that could not be understood.")
                             : check->message,
                         NULL);
    }

  if (audit->breakage != NULL)
    {
      GtkWidget *body = rv_piece_add_bullet (column, "dialog-warning-symbolic", "warning");

      rv_piece_add_text (body, _ ("No model judged this decision"), "heading");
      rv_piece_add_prose (body, audit->breakage, NULL);
    }

  if (!rv_text_is_blank (audit->feedback))
    {
      rv_piece_add_text (column, _ ("Feedback"), "caption-heading");
      rv_piece_add_prose (column, audit->feedback, "reason");
    }
}

static guint
add_answer (GtkWidget *column, GPtrArray *answers, guint index)
{
  const RvAuditAnswer *answer = answers->pdata[index];
  gboolean objects = answer->objection != NULL;
  GtkWidget *body =
      rv_piece_add_bullet (column, objects ? "dialog-error-symbolic" : "object-select-symbolic",
                           objects ? "error" : "success");
  /* Translators: what a model answered to a question */
  g_autofree char *text = g_strdup_printf (_ ("Answer: %s"), answer->answer);

  rv_piece_add_text (body, answer->question, NULL);
  if (index == 0 ||
      g_strcmp0 (answer->quote, ((RvAuditAnswer *) answers->pdata[index - 1])->quote) != 0)
    rv_piece_add_folded_prose (body, answer->quote, "reason dim-label");
  rv_piece_add_prose (body, text, "heading");
  rv_piece_add_text (body, answer->objection, "error");
  return index + 1;
}

static void
add_questions (GtkWidget *column, JsonObject *stored)
{
  RvAuditAttempt *audit = rv_audit_attempt_from_json (stored);
  g_autoptr (GPtrArray) answers = g_ptr_array_new ();

  /* The series reads its answers as long as the column lives. */
  g_object_set_data_full (G_OBJECT (column), "audit", audit,
                          (GDestroyNotify) rv_audit_attempt_free);
  for (guint i = 0; i < audit->answers->len; i++)
    g_ptr_array_add (answers, &g_array_index (audit->answers, RvAuditAnswer, i));

  rv_piece_add_text (column, _ ("Questions the model was asked"), "heading");
  rv_piece_add_series (column, answers, add_answer);
}

static void
add_facts (GtkWidget *column, const RvAuditAttempt *audit, RvAuditMode mode)
{
  g_autoptr (GtkSizeGroup) names = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  g_autofree char *confidence =
      /* Translators: a percentage */
      g_strdup_printf (_ ("%.0f%%"), 100 * audit->confidence);
  g_autofree char *latency = g_strdup_printf (_ ("%'d ms"), (int) audit->latency_ms);
  g_autofree char *tokens = rv_piece_describe_tokens (audit->input_tokens, audit->output_tokens);

  if (audit->has_scores)
    rv_piece_add_fact (column, names, _ ("Confidence"), confidence);
  rv_piece_add_fact (column, names, _ ("Mode"),
                     mode == RV_AUDIT_MODE_REPORT_ONLY ? _ ("Report only") : _ ("Fix and block"));
  if (audit->model == NULL)
    return;

  rv_piece_add_fact (column, names, _ ("Model"), audit->model);
  rv_piece_add_fact (column, names, _ ("Latency"), latency);
  rv_piece_add_fact (column, names, _ ("Tokens"), tokens);
}

static void
add_verdict (GtkWidget *column, JsonObject *entry)
{
  g_autoptr (RvAudit) whole = rv_audit_from_json (rv_json_object (entry, "verdict"));
  const RvAuditAttempt *audit = rv_audit_get_latest (whole);
  RvPieceStatus status = rv_audit_entries_get_status (audit);

  rv_piece_add_text (rv_piece_add_bullet (column, status.icon, status.style), status.title,
                     "heading");
  if (audit->scope == RV_AUDIT_SCOPE_PRE_CHECKS)
    rv_piece_add_text (column, _ ("Only the pre-checks ran. No model judged this decision."), NULL);
  rv_piece_add_text (column, rv_audit_attempt_get_caveat (audit), NULL);

  for (RvCriterion criterion = 0; audit->has_scores && criterion < RV_N_CRITERIA; criterion++)
    add_score (column, _ (criterion_titles[criterion]), audit->scores[criterion],
               rv_audit_attempt_fails (audit, criterion));

  add_faults (column, audit);
  gtk_box_append (GTK_BOX (column), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  add_facts (column, audit, whole->mode);
}

static guint
add_issue (GtkWidget *column, GPtrArray *issues, guint index)
{
  const RvIssue *issue = issues->pdata[index];

  rv_piece_add_text (rv_piece_add_bullet (column, rv_issue_kind_get_icon (issue->kind), NULL),
                     rv_message_get_text (issue->message), NULL);
  return index + 1;
}

static void
add_given (GtkWidget *column, JsonArray *given)
{
  g_autoptr (GPtrArray) issues = rv_issues_new ();

  for (guint i = 0; i < rv_json_length (given); i++)
    g_ptr_array_add (issues, rv_issue_from_json (rv_json_object_at (given, i)));

  rv_piece_add_text (column,
                     issues->len > 0 ? _ ("Issues the agent was given")
                                     : _ ("The agent was given no issue"),
                     "heading");
  rv_piece_add_series (column, issues, add_issue);
}

static void
add_version (GtkWidget *column, const char *title, const char *action_title, const char *comment)
{
  g_autofree char *heading = g_strdup_printf (_ ("%s: %s"), title, action_title);

  rv_piece_add_text (column, heading, "heading");
  if (rv_piece_add_prose (column, comment, NULL) == NULL)
    rv_piece_add_text (column, _ ("No comment"), "dim-label");
}

static void
add_attempt (GtkWidget *column, JsonObject *entry)
{
  g_autoptr (RvAuditAttempt) attempt =
      rv_audit_attempt_from_json (rv_json_object (entry, "attempt"));
  RvPieceStatus status = rv_audit_entries_get_status (attempt);
  int rewrite = (int) rv_json_int (entry, "rewrite", 0);
  g_autofree char *title = g_strdup_printf (_ ("Rewrite %d"), rewrite);

  add_version (column, rewrite == 0 ? _ ("First decision") : title, attempt->action_title,
               attempt->comment);
  rv_piece_add_text (rv_piece_add_bullet (column, status.icon, status.style), status.title, NULL);
  if (!rv_json_boolean (entry, "is_latest", FALSE))
    add_faults (column, attempt);
}

static void
add_final (GtkWidget *column, JsonObject *entry)
{
  g_autoptr (RvDecision) decision = rv_decision_from_json (rv_json_object (entry, "final"));
  const RvAuditAttempt *first = decision->audit->attempts->pdata[0];
  gboolean is_over =
      decision->standing == RV_DECISION_COUNTED || decision->standing == RV_DECISION_VOID;

  if (is_over && g_strcmp0 (first->action, decision->action) == 0 &&
      g_strcmp0 (first->comment, decision->comment) == 0)
    rv_piece_add_text (column, _ ("Final decision: the same as the first"), "heading");
  else if (is_over)
    add_version (column, _ ("Final decision"), decision->action_title, decision->comment);
  rv_decision_entry_add_standing (column, decision);
}

GtkWidget *
rv_audit_entries_build (JsonObject *entry)
{
  GtkWidget *column = rv_piece_column (8);

  if (json_object_has_member (entry, "given"))
    {
      add_given (column, rv_json_array (entry, "given"));
      return column;
    }

  gtk_widget_add_css_class (column, "card");
  if (json_object_has_member (entry, "verdict"))
    add_verdict (column, entry);
  else if (json_object_has_member (entry, "asked"))
    add_questions (column, rv_json_object (entry, "asked"));
  else if (json_object_has_member (entry, "attempt"))
    add_attempt (column, entry);
  else
    add_final (column, entry);
  return column;
}
