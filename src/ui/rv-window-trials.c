/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "evaluation/rv-playground.h"
#include "store/rv-trial.h"
#include "ui/evaluation/rv-evaluation-view.h"
#include "ui/reports/rv-report-view.h"
#include "ui/rv-application.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

/* The Reports view, and the windows on the Playground and on an evaluation. */

static gboolean
prepare_playground (RvProject *project, JsonObject *data, GError **error)
{
  g_autoptr (RvProject) playground = rv_playground_prepare (project, error);
  g_autofree char *uri =
      playground != NULL ? g_filename_to_uri (rv_project_get_dir (playground), NULL, error) : NULL;

  json_object_set_string_member (data, "uri", uri);
  return uri != NULL;
}

static void
on_playground_prepared (gpointer owner, JsonObject *data, const GError *error)
{
  g_autofree char *dir =
      error == NULL ? g_filename_from_uri (json_object_get_string_member (data, "uri"), NULL, NULL)
                    : NULL;

  if (error != NULL)
    rv_window_toast (owner, error->message);
  else
    rv_application_open_project (RV_APPLICATION (gtk_window_get_application (owner)), dir, FALSE);
}

static void
open_playground (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_project_tasks_read (RV_WINDOW (widget)->tasks, widget, prepare_playground, NULL,
                         on_playground_prepared);
}

static gboolean
restart_playground (RvProject *project, JsonObject *data, GError **error)
{
  return rv_playground_restart (project, error);
}

static void
on_restarted (gpointer owner, JsonObject *data, const GError *error)
{
  rv_window_toast (owner, error != NULL ? error->message
                                        : _ ("Everything runs again, on the draft as it is now."));
  rv_workspace_wake (RV_WINDOW (owner)->workspace);
}

static void
run_again (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_project_tasks_write (RV_WINDOW (widget)->tasks, widget, restart_playground, NULL,
                          on_restarted);
}

/* A trial's configuration and knowledge are copies, so its window has nothing but the desk. */
static void
on_opened (RvWindow *self)
{
  const char *trial = rv_workspace_get_trial (self->workspace);
  gboolean is_playground = g_strcmp0 (trial, RV_TRIAL_PLAYGROUND) == 0;

  if (trial == NULL)
    return;

  gtk_window_set_title (GTK_WINDOW (self), is_playground ? _ ("Playground") : _ ("Evaluation"));
  gtk_widget_set_visible (self->switcher, FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.playground", FALSE);
  rv_label_show_text (
      self->demo_label,
      is_playground
          ? _ ("Playground: each document runs alone on the draft. Nothing is really exported, and nothing is learned.")
          : _ ("The cases of an evaluation. Nothing is really exported, and nothing is learned."));
  gtk_button_set_label (GTK_BUTTON (self->demo_button), _ ("Run All Again"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->demo_button), "win.run-again");
  gtk_widget_set_visible (self->demo_button, is_playground);
  gtk_widget_set_visible (self->demo_bar, TRUE);
}

void
rv_window_install_trial_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.playground", NULL, open_playground);
  gtk_widget_class_install_action (widget_class, "win.run-again", NULL, run_again);
}

static void
add_parts (RvWindow *self)
{
  /* A long report must not hold up the other screens. */
  g_autoptr (RvProjectTasks) tasks = rv_project_tasks_new (self->workspace);
  GtkWidget *evaluation = rv_evaluation_view_new (self->tasks);

  gtk_stack_add_titled (self->reports, rv_report_view_new (tasks), "reporting", _ ("Reporting"));
  gtk_stack_add_named (self->reports_tools, adw_bin_new (), "reporting");
  gtk_stack_add_titled (self->reports, evaluation, "evaluation", _ ("Evaluation"));
  gtk_stack_add_named (self->reports_tools,
                       rv_evaluation_view_get_tools (RV_EVALUATION_VIEW (evaluation)),
                       "evaluation");
  g_object_bind_property (self->reports, "visible-child-name", self->reports_tools,
                          "visible-child-name", G_BINDING_DEFAULT);
}

static void
on_view_changed (RvWindow *self)
{
  if (rv_window_is_showing (self, "reports") && gtk_stack_get_visible_child (self->reports) == NULL)
    add_parts (self);
}

void
rv_window_add_reports (RvWindow *self)
{
  g_signal_connect_swapped (self->views, "notify::visible-child", G_CALLBACK (on_view_changed),
                            self);
  g_signal_connect_data (self->workspace, "opened", G_CALLBACK (on_opened), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
