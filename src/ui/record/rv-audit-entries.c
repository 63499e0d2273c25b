/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-audit-entries.h"

#include "core/rv-json.h"
#include "core/rv-text.h"
#include "store/rv-decisions.h"
#include "ui/record/rv-decision-entry.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

/* clang-format off */
static const char *const criteria[][2] = {
  { "groundedness", N_ ("Groundedness") },
  { "relevance", N_ ("Relevance") },
  { "tool_correctness", N_ ("Tool correctness") },
  { "policy", N_ ("Policy") },
};
/* clang-format on */

RvPieceStatus
rv_audit_entries_get_status (JsonObject *audit)
{
  const char *title = rv_verdict_get_title (audit);

  if (rv_piece_is (audit, "verdict", "passed"))
    return rv_piece_is (audit, "scope", "pre_checks")
               ? (RvPieceStatus){ title, "dialog-information-symbolic" }
               : (RvPieceStatus){ title, "object-select-symbolic", "success" };
  if (rv_piece_is (audit, "verdict", "revised"))
    return (RvPieceStatus){ title, "document-edit-symbolic", "warning" };
  return rv_piece_is (audit, "verdict", "blocked")
             ? (RvPieceStatus){ title, "action-unavailable-symbolic", "error" }
             : (RvPieceStatus){ title, "dialog-warning-symbolic", "warning" };
}

static JsonObject *
add_entry (JsonArray *entries, const char *kind, JsonObject *subject)
{
  JsonObject *entry = rv_json_append_object (entries);

  json_object_set_object_member (entry, kind, json_object_ref (subject));
  return entry;
}

JsonArray *
rv_audit_entries_list (JsonObject *decision)
{
  JsonObject *audit = rv_json_object (decision, "audit");
  JsonArray *attempts = rv_json_array (audit, "attempts");
  JsonArray *entries = json_array_new ();

  add_entry (entries, "verdict", audit);
  add_entry (entries, "given", audit);
  for (guint i = 0; i < rv_json_length (attempts); i++)
    {
      JsonObject *entry = add_entry (entries, "attempt", rv_json_object_at (attempts, i));

      json_object_set_int_member (entry, "rewrite", i);
      rv_json_put_flag (entry, "is_latest", i + 1 == rv_json_length (attempts));
    }
  add_entry (entries, "final", decision);
  return entries;
}

static gboolean
has_failed (JsonObject *audit, const char *criterion)
{
  g_auto (GStrv) failed = rv_json_strings (audit, "failed_criteria");

  return g_strv_contains ((const char *const *) failed, criterion);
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
add_faults (GtkWidget *column, JsonObject *audit)
{
  JsonArray *checks = rv_json_array (audit, "failed_checks");

  for (guint i = 0; i < rv_json_length (checks); i++)
    {
      JsonObject *check = rv_json_object_at (checks, i);
      GtkWidget *body = rv_piece_add_bullet (column, "dialog-error-symbolic", "error");

      rv_piece_add_text (body, _ ("Failed pre-check"), "heading");

      /* That message names the arguments, which mean something only to the agent. */
      rv_piece_add_text (body,
                         rv_piece_is (check, "check", "wrong_arguments")
                             ? _ ("The agent called a tool in a way that could not be understood.")
                             : rv_json_string (check, "message"),
                         NULL);
    }

  if (rv_json_string (audit, "breakage") != NULL)
    {
      GtkWidget *body = rv_piece_add_bullet (column, "dialog-warning-symbolic", "warning");

      rv_piece_add_text (body, _ ("No model judged this decision"), "heading");
      rv_piece_add_prose (body, rv_json_string (audit, "breakage"), NULL);
    }

  if (!rv_text_is_blank (rv_json_string (audit, "feedback")))
    {
      rv_piece_add_text (column, _ ("Feedback"), "caption-heading");
      rv_piece_add_prose (column, rv_json_string (audit, "feedback"), "reason");
    }
}

static void
add_facts (GtkWidget *column, JsonObject *audit)
{
  g_autoptr (GtkSizeGroup) names = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  g_autofree char *confidence =
      /* Translators: a percentage */
      g_strdup_printf (_ ("%.0f%%"), 100 * rv_json_double (audit, "confidence", 0));
  g_autofree char *latency =
      g_strdup_printf (_ ("%'d ms"), (int) rv_json_int (audit, "latency_ms", 0));
  g_autofree char *tokens = rv_piece_describe_tokens (audit);

  if (rv_json_member (audit, "confidence") != NULL)
    rv_piece_add_fact (column, names, _ ("Confidence"), confidence);
  rv_piece_add_fact (column, names, _ ("Mode"),
                     rv_piece_is (audit, "mode", "report_only") ? _ ("Report only")
                                                                : _ ("Fix and block"));
  if (rv_json_string (audit, "model") == NULL)
    return;

  rv_piece_add_fact (column, names, _ ("Model"), rv_json_string (audit, "model"));
  rv_piece_add_fact (column, names, _ ("Latency"), latency);
  rv_piece_add_fact (column, names, _ ("Tokens"), tokens);
}

static void
add_verdict (GtkWidget *column, JsonObject *audit)
{
  RvPieceStatus status = rv_audit_entries_get_status (audit);
  JsonObject *scores = rv_json_object (audit, "scores");

  rv_piece_add_text (rv_piece_add_bullet (column, status.icon, status.style), status.title,
                     "heading");
  if (rv_piece_is (audit, "scope", "pre_checks"))
    rv_piece_add_text (column, _ ("Only the pre-checks ran. No model judged this decision."), NULL);

  for (gsize i = 0; scores != NULL && i < G_N_ELEMENTS (criteria); i++)
    add_score (column, _ (criteria[i][1]), rv_json_double (scores, criteria[i][0], 0),
               has_failed (audit, criteria[i][0]));

  add_faults (column, audit);
  gtk_box_append (GTK_BOX (column), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  add_facts (column, audit);
}

static guint
add_issue (GtkWidget *column, JsonArray *issues, guint index)
{
  JsonObject *issue = rv_json_object_at (issues, index);
  RvIssueKind kind = rv_piece_is (issue, "kind", "error")     ? RV_ISSUE_ERROR
                     : rv_piece_is (issue, "kind", "warning") ? RV_ISSUE_WARNING
                                                              : RV_ISSUE_LOW_CONFIDENCE;

  rv_piece_add_text (rv_piece_add_bullet (column, rv_issue_kind_get_icon (kind), NULL),
                     rv_json_string (issue, "message"), NULL);
  return index + 1;
}

static void
add_version (GtkWidget *column, const char *title, JsonObject *version)
{
  g_autofree char *heading =
      g_strdup_printf (_ ("%s: %s"), title, rv_json_string (version, "action_title"));

  rv_piece_add_text (column, heading, "heading");
  if (rv_piece_add_prose (column, rv_json_string (version, "comment"), NULL) == NULL)
    rv_piece_add_text (column, _ ("No comment"), "dim-label");
}

static void
add_attempt (GtkWidget *column, JsonObject *entry)
{
  JsonObject *attempt = rv_json_object (entry, "attempt");
  RvPieceStatus status = rv_audit_entries_get_status (attempt);
  int rewrite = (int) rv_json_int (entry, "rewrite", 0);
  g_autofree char *title = g_strdup_printf (_ ("Rewrite %d"), rewrite);

  add_version (column, rewrite == 0 ? _ ("First decision") : title, attempt);
  rv_piece_add_text (rv_piece_add_bullet (column, status.icon, status.style), status.title, NULL);
  if (!rv_json_boolean (entry, "is_latest", FALSE))
    add_faults (column, attempt);
}

static void
add_final (GtkWidget *column, JsonObject *decision)
{
  JsonObject *first =
      rv_json_object_at (rv_json_array (rv_json_object (decision, "audit"), "attempts"), 0);
  gboolean is_over =
      rv_decision_stands_as (decision, "counted") || rv_decision_stands_as (decision, "void");

  if (is_over && rv_piece_is (first, "action", rv_json_string (decision, "action")) &&
      rv_piece_is (first, "comment", rv_json_string (decision, "comment")))
    rv_piece_add_text (column, _ ("Final decision: the same as the first"), "heading");
  else if (is_over)
    add_version (column, _ ("Final decision"), decision);
  rv_decision_entry_add_standing (column, decision);
}

GtkWidget *
rv_audit_entries_build (JsonObject *entry)
{
  JsonArray *issues = rv_json_array (rv_json_object (entry, "given"), "issues");
  GtkWidget *column = rv_piece_column (8);

  if (json_object_has_member (entry, "given"))
    {
      rv_piece_add_text (column,
                         rv_json_length (issues) > 0 ? _ ("Issues the agent was given")
                                                     : _ ("The agent was given no issue"),
                         "heading");
      rv_piece_add_series (column, issues, add_issue);
      return column;
    }

  gtk_widget_add_css_class (column, "card");
  if (json_object_has_member (entry, "verdict"))
    add_verdict (column, rv_json_object (entry, "verdict"));
  else if (json_object_has_member (entry, "attempt"))
    add_attempt (column, entry);
  else
    add_final (column, rv_json_object (entry, "final"));
  return column;
}
