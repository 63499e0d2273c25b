/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-notice-bar.h"

#include "store/rv-trial.h"

#include <glib/gi18n.h>

struct _RvNoticeBar
{
  AdwBin parent_instance;

  GtkLabel *label;
  GtkWidget *button;
};

G_DEFINE_FINAL_TYPE (RvNoticeBar, rv_notice_bar, ADW_TYPE_BIN)

static void
describe_demo (RvNoticeBar *self, const char *model)
{
  g_autofree char *text =
      model != NULL
          ? g_strdup_printf (_ ("Demo with invented documents. The agent runs on %s."), model)
          : g_strdup (_ ("Demo with invented documents. It runs on Page check, with no model."));

  gtk_label_set_text (self->label, text);
  gtk_widget_set_visible (self->button, model == NULL);
}

static void
describe_trial (RvNoticeBar *self, gboolean is_playground)
{
  gtk_label_set_text (
      self->label,
      is_playground
          ? _ ("Playground: each document runs alone on the draft. Nothing is really exported, and nothing is learned.")
          : _ ("The cases of an evaluation. Nothing is really exported, and nothing is learned."));
  gtk_button_set_label (GTK_BUTTON (self->button), _ ("Run All Again"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->button), "win.run-again");
  gtk_widget_set_visible (self->button, is_playground);
}

static void
rv_notice_bar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), RV_TYPE_NOTICE_BAR);

  G_OBJECT_CLASS (rv_notice_bar_parent_class)->dispose (object);
}

static void
rv_notice_bar_class_init (RvNoticeBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rv_notice_bar_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/Reviewer/ui/window/rv-notice-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, RvNoticeBar, label);
  gtk_widget_class_bind_template_child (widget_class, RvNoticeBar, button);
}

static void
rv_notice_bar_init (RvNoticeBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rv_notice_bar_show (RvNoticeBar *self, RvWorkspace *workspace)
{
  const char *trial = rv_workspace_get_trial (workspace);

  g_return_if_fail (RV_IS_NOTICE_BAR (self));

  if (trial != NULL)
    describe_trial (self, g_str_equal (trial, RV_TRIAL_PLAYGROUND));
  else
    describe_demo (self, rv_workspace_get_demo_model (workspace));

  gtk_widget_set_visible (GTK_WIDGET (self),
                          trial != NULL || (rv_workspace_is_demo (workspace) &&
                                            rv_workspace_get_error (workspace) == NULL));
}
