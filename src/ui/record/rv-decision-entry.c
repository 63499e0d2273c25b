/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/record/rv-decision-entry.h"

#include "core/rv-json.h"
#include "ui/record/rv-audit-entries.h"
#include "ui/record/rv-second-review-entries.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *title;
  const char *icon;
  const char *style;
} Outcome;

/* clang-format off */
static const Outcome outcomes[] = {
  [RV_FINDING_CORRECTED] = { N_("Corrected"), "document-edit-symbolic", "success" },
  [RV_FINDING_CONFIRMED] = { N_("Confirmed"), "object-select-symbolic", "success" },
  [RV_FINDING_DEFECT] = { N_("The document is wrong"), "dialog-error-symbolic", "error" },
  [RV_FINDING_NOTED] = { N_("Noted"), "dialog-information-symbolic", NULL },
  [RV_FINDING_UNRESOLVED] = { N_("Unresolved"), "dialog-warning-symbolic", "warning" },
};
/* clang-format on */

/* One change often settles several issues. */
static gboolean
is_same_handling (const RvFinding *a, const RvFinding *b)
{
  return rv_json_length (a->changes) > 0 && json_array_equal (a->changes, b->changes) &&
         a->outcome == b->outcome && g_str_equal (a->reason, b->reason);
}

/* Also adds the findings after it that were handled the same way. Returns the index of the next. */
static guint
add_finding (GtkWidget *column, GPtrArray *findings, guint index)
{
  const RvFinding *finding = findings->pdata[index];
  const Outcome *outcome = &outcomes[finding->outcome];
  GtkWidget *body = rv_piece_add_bullet (column, outcome->icon, outcome->style);

  rv_piece_add_text (body, _ (outcome->title), "heading");
  do
    rv_piece_add_text (body, ((RvFinding *) findings->pdata[index++])->message, NULL);
  while (index < findings->len && is_same_handling (finding, findings->pdata[index]));

  rv_piece_add_text (body, finding->reason, "reason");
  for (guint i = 0; i < rv_json_length (finding->changes); i++)
    rv_piece_add_change (body, rv_json_object_at (finding->changes, i), FALSE);
  return index;
}

static guint
add_separated_finding (GtkWidget *column, GPtrArray *findings, guint index)
{
  gtk_box_append (GTK_BOX (column), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  return add_finding (column, findings, index);
}

void
rv_decision_entry_add_standing (GtkWidget *column, const RvDecision *decision)
{
  if (decision->standing == RV_DECISION_PENDING)
    rv_piece_add_text (rv_piece_add_bullet (column, "content-loading-symbolic", NULL),
                       _ ("It is being checked, and does not count yet"), "heading");
  else if (decision->standing == RV_DECISION_RETURNED)
    rv_piece_add_text (rv_piece_add_bullet (column, "edit-undo-symbolic", "warning"),
                       _ ("It was returned to the agent, and does not count"), "heading");
  else if (decision->standing == RV_DECISION_VOID)
    rv_piece_add_text (rv_piece_add_bullet (column, "action-unavailable-symbolic", "error"),
                       _ ("This decision does not count"), "heading");
}

/* A step has only one agent's decision on record, so the buttons name the decision by its step. */
static void
add_verdicts (GtkWidget *column, const RvDecision *decision)
{
  if (decision->step == NULL)
    return;

  if (decision->audit != NULL)
    {
      const RvAuditAttempt *audit = rv_audit_get_latest (decision->audit);

      rv_piece_add_status (column, rv_audit_entries_get_status (audit),
                           rv_decision_is_audited (decision) ? _ ("Auditor")
                                                             : _ ("Auditor, on an earlier version"),
                           "record.show-audit", decision->step);
      rv_piece_add_text (column, rv_audit_attempt_get_caveat (audit), "caption dim-label");
    }
  if (decision->second_review != NULL)
    rv_piece_add_status (column,
                         rv_second_review_entries_get_status (decision->second_review->status),
                         _ ("Second review"), "record.show-second-review", decision->step);
}

void
rv_decision_entry_add_to (GtkWidget *column, const RvDecision *decision)
{
  g_autofree char *title =
      /* Translators: an action, such as Accept */
      g_strdup_printf (_ ("Decision: %s"), decision->action_title);

  rv_piece_add_text (column, title, "title-4");
  rv_decision_entry_add_standing (column, decision);
  rv_piece_add_prose (column, decision->comment, NULL);
  add_verdicts (column, decision);
  rv_piece_add_series (column, decision->findings, add_separated_finding);
}
