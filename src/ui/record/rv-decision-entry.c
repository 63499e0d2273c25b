/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-decision-entry.h"

#include "core/rv-json.h"
#include "store/rv-decisions.h"
#include "ui/record/rv-audit-entries.h"
#include "ui/record/rv-second-review-entries.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *id;
  const char *title;
  const char *icon;
  const char *style;
} Outcome;

/* The last stands in for any other. */
/* clang-format off */
static const Outcome outcomes[] = {
  { "corrected", N_("Corrected"), "document-edit-symbolic", "success" },
  { "confirmed", N_("Confirmed"), "object-select-symbolic", "success" },
  { "defect", N_("The document is wrong"), "dialog-error-symbolic", "error" },
  { "noted", N_("Noted"), "dialog-information-symbolic", NULL },
  { "unresolved", N_("Unresolved"), "dialog-warning-symbolic", "warning" },
};
/* clang-format on */

static const Outcome *
find_outcome (JsonObject *finding)
{
  gsize i = 0;

  while (i + 1 < G_N_ELEMENTS (outcomes) && !rv_piece_is (finding, "outcome", outcomes[i].id))
    i++;
  return &outcomes[i];
}

/* One change often settles several issues. */
static gboolean
is_same_handling (JsonObject *a, JsonObject *b)
{
  JsonArray *changes = rv_json_array (a, "changes");

  return rv_json_length (changes) > 0 && rv_json_array (b, "changes") != NULL &&
         json_array_equal (changes, rv_json_array (b, "changes")) &&
         rv_piece_is (b, "outcome", rv_json_string (a, "outcome")) &&
         rv_piece_is (b, "reason", rv_json_string (a, "reason"));
}

/* With those after it that were handled the same way. Returns the index of the next. */
static guint
add_finding (GtkWidget *column, JsonArray *findings, guint index)
{
  JsonObject *finding = rv_json_object_at (findings, index);
  const Outcome *outcome = find_outcome (finding);
  JsonArray *changes = rv_json_array (finding, "changes");
  GtkWidget *body = rv_piece_add_bullet (column, outcome->icon, outcome->style);

  rv_piece_add_text (body, _ (outcome->title), "heading");
  do
    rv_piece_add_text (body, rv_json_string (rv_json_object_at (findings, index++), "message"),
                       NULL);
  while (is_same_handling (finding, rv_json_object_at (findings, index)));

  rv_piece_add_text (body, rv_json_string (finding, "reason"), "reason");
  for (guint i = 0; i < rv_json_length (changes); i++)
    rv_piece_add_change (body, rv_json_object_at (changes, i), FALSE);
  return index;
}

static guint
add_separated_finding (GtkWidget *column, JsonArray *findings, guint index)
{
  gtk_box_append (GTK_BOX (column), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  return add_finding (column, findings, index);
}

void
rv_decision_entry_add_standing (GtkWidget *column, JsonObject *decision)
{
  if (rv_decision_stands_as (decision, "pending"))
    rv_piece_add_text (rv_piece_add_bullet (column, "content-loading-symbolic", NULL),
                       _ ("It is being checked, and does not count yet"), "heading");
  else if (rv_decision_stands_as (decision, "returned"))
    rv_piece_add_text (rv_piece_add_bullet (column, "edit-undo-symbolic", "warning"),
                       _ ("It was returned to the agent, and does not count"), "heading");
  else if (rv_decision_stands_as (decision, "void"))
    rv_piece_add_text (rv_piece_add_bullet (column, "action-unavailable-symbolic", "error"),
                       _ ("This decision does not count"), "heading");
}

/* A step has one agent's decision on record, so the step names it. */
static void
add_verdicts (GtkWidget *column, JsonObject *decision)
{
  const char *step = rv_json_string (decision, "step");
  JsonObject *audit = rv_json_object (decision, "audit");
  JsonObject *review = rv_json_object (decision, "second_review");
  gboolean is_judged = rv_json_int (audit, "attempt", 0) == rv_json_int (decision, "attempt", 0);

  if (step != NULL && audit != NULL)
    rv_piece_add_status (column, rv_audit_entries_get_status (audit),
                         is_judged ? _ ("Auditor") : _ ("Auditor, on an earlier version"),
                         "record.show-audit", step);
  if (step != NULL && review != NULL)
    rv_piece_add_status (column, rv_second_review_entries_get_status (review), _ ("Second review"),
                         "record.show-second-review", step);
}

void
rv_decision_entry_add_to (GtkWidget *column, JsonObject *decision)
{
  g_autofree char *title =
      /* Translators: an action, such as Accept */
      g_strdup_printf (_ ("Decision: %s"), rv_json_string (decision, "action_title"));

  rv_piece_add_text (column, title, "title-4");
  rv_decision_entry_add_standing (column, decision);
  rv_piece_add_prose (column, rv_json_string (decision, "comment"), NULL);
  add_verdicts (column, decision);
  rv_piece_add_series (column, rv_json_array (decision, "findings"), add_separated_finding);
}
