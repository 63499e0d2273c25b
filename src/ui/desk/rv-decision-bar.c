/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/desk/rv-decision-bar.h"

#include "core/rv-json.h"
#include "ui/rv-widgets.h"
#include "ui/rv-wording.h"

#include <glib/gi18n.h>

struct _RvDecisionBar
{
  AdwBin parent_instance;

  GtkWidget *decision;
  GtkWidget *comment;
  GtkWidget *take_over;
  GtkWidget *rerun;
  GtkWidget *set_up;
  GtkWidget *send_to;
  GMenu *destinations;
  GtkWidget *reject;
  GtkWidget *accept;
};

G_DEFINE_FINAL_TYPE (RvDecisionBar, rv_decision_bar, ADW_TYPE_BIN)

static void
rv_decision_bar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), RV_TYPE_DECISION_BAR);

  G_OBJECT_CLASS (rv_decision_bar_parent_class)->dispose (object);
}

static void
rv_decision_bar_class_init (RvDecisionBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_decision_bar_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/desk/rv-decision-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, RvDecisionBar, decision);
  gtk_widget_class_bind_template_child (widget_class, RvDecisionBar, comment);
  gtk_widget_class_bind_template_child (widget_class, RvDecisionBar, take_over);
  gtk_widget_class_bind_template_child (widget_class, RvDecisionBar, rerun);
  gtk_widget_class_bind_template_child (widget_class, RvDecisionBar, set_up);
  gtk_widget_class_bind_template_child (widget_class, RvDecisionBar, send_to);
  gtk_widget_class_bind_template_child (widget_class, RvDecisionBar, destinations);
  gtk_widget_class_bind_template_child (widget_class, RvDecisionBar, reject);
  gtk_widget_class_bind_template_child (widget_class, RvDecisionBar, accept);
}

static void
rv_decision_bar_init (RvDecisionBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static char *
describe_decision (const RvDecision *decision)
{
  g_autofree char *author = rv_describe_author (decision->source, decision->author);
  const char *action = decision->action_title;
  RvReviewStatus status = rv_decision_get_review_status (decision);
  const RvAuditAttempt *audit = rv_audit_get_latest (decision->audit);
  GString *text = g_string_new (NULL);

  if (decision->standing == RV_DECISION_COUNTED)
    /* Translators: a person or an agent, and an action such as Reject */
    g_string_printf (text, _ ("%s decided: %s"), author, action);
  else if (decision->standing == RV_DECISION_VOID)
    g_string_printf (text, _ ("%s proposed: %s, which did not count"), author, action);
  else
    /* Translators: an agent, and the action that it wants to take */
    g_string_printf (text, _ ("%s proposes: %s"), author, action);

  if (audit != NULL)
    {
      g_string_append (text, " · ");
      g_string_append_printf (text, _ ("Auditor: %s"), rv_audit_attempt_get_title (audit));
    }
  if (status != RV_REVIEW_STATUS_NONE)
    g_string_append_printf (text, " · %s", rv_review_status_to_title (status));
  return g_string_free (text, FALSE);
}

static void
show_decision (RvDecisionBar *self, const RvDecision *decision)
{
  g_autofree char *text = decision != NULL ? describe_decision (decision) : NULL;

  rv_label_show_text (self->decision, text);
  rv_label_show_text (self->comment, decision != NULL ? decision->comment : NULL);
}

/* Whether the accept policy lets through what only a person can settle. */
static gboolean
is_risky (const RvTransaction *transaction)
{
  for (guint i = 0; i < transaction->issues->len; i++)
    if (((RvIssue *) transaction->issues->pdata[i])->person_only)
      return rv_transaction_find_blocker (transaction, RV_SOURCE_PERSON) == NULL;
  return FALSE;
}

static void
add_destination (RvDecisionBar *self, const RvAction *action)
{
  /* A menu takes an underscore for a mnemonic. */
  g_autoptr (GString) label = g_string_new (action->title);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "desk.decide", "s", action->id);
  g_menu_append_item (self->destinations, item);
}

static void
show_actions (RvDecisionBar *self, const RvTransaction *transaction, gboolean editable)
{
  const RvStep *step = transaction->step;
  gboolean risky = editable && is_risky (transaction);

  g_menu_remove_all (self->destinations);
  for (guint i = 0; editable && i < step->actions->len; i++)
    {
      const RvAction *action = step->actions->pdata[i];

      if (!g_str_equal (action->id, "accept") && !g_str_equal (action->id, "reject"))
        add_destination (self, action);
    }

  gtk_widget_set_visible (self->send_to,
                          g_menu_model_get_n_items (G_MENU_MODEL (self->destinations)) > 0);
  gtk_widget_set_visible (self->reject, editable && rv_step_find_action (step, "reject") != NULL);
  gtk_widget_set_visible (self->accept, editable);
  gtk_button_set_label (GTK_BUTTON (self->accept), risky ? _ ("Accept Anyway") : _ ("Accept"));
  rv_widget_set_class (self->accept, "destructive-action", risky);
  rv_widget_set_class (self->accept, "suggested-action", transaction->issues->len == 0);
}

/* A decision of its own that is being checked or rewritten moves to the second line. */
static void
show_claim (RvDecisionBar *self, const RvSnapshot *snapshot, const char *key)
{
  const RvDecision *decision = rv_snapshot_find_last_decision (snapshot);
  g_autofree char *holder = g_strdup_printf (_ ("Claimed by “%s”"), key);
  g_autofree char *proposal = decision != NULL && decision->visit == snapshot->transaction->visit
                                  ? describe_decision (decision)
                                  : NULL;

  rv_label_show_text (self->decision, holder);
  rv_label_show_text (self->comment,
                      proposal != NULL
                          ? proposal
                          : _ ("An outside agent is at work. Reviewing by hand ends its claim."));
}

void
rv_decision_bar_show (RvDecisionBar *self, const RvSnapshot *snapshot)
{
  RvState state = snapshot->transaction->state;

  show_decision (self, rv_snapshot_find_last_decision (snapshot));
  if (state == RV_STATE_EXPORTED && rv_snapshot_find_last_decision (snapshot) == NULL)
    rv_label_show_text (self->comment, _ ("It needed no review."));
  if (rv_json_string (snapshot->record, "claimed_by") != NULL)
    show_claim (self, snapshot, rv_json_string (snapshot->record, "claimed_by"));
  show_actions (self, snapshot->transaction, rv_snapshot_is_editable (snapshot));
  gtk_widget_set_visible (self->take_over, state == RV_STATE_FAILED || state == RV_STATE_PAUSED ||
                                               state == RV_STATE_WAITING_FOR_AGENT);
  gtk_widget_set_visible (self->rerun, state == RV_STATE_FAILED || state == RV_STATE_REJECTED);
  rv_widget_set_class (self->rerun, "suggested-action", state == RV_STATE_FAILED);
  gtk_widget_set_visible (self->set_up, state == RV_STATE_PAUSED);
}
