/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-stand-in-bar.h"

#include "core/rv-json.h"
#include "workflow/rv-stand-in.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define RV_TYPE_STAND_IN_BAR (rv_stand_in_bar_get_type ())
G_DECLARE_FINAL_TYPE (RvStandInBar, rv_stand_in_bar, RV, STAND_IN_BAR, AdwBin)

struct _RvStandInBar
{
  AdwBin parent_instance;

  RvProjectTasks *tasks;
};

G_DEFINE_FINAL_TYPE (RvStandInBar, rv_stand_in_bar, ADW_TYPE_BIN)

static gboolean
read_state (RvProject *project, JsonObject *data, GError **error)
{
  rv_json_put_flag (data, "stands_in", rv_stand_in_is_in_use (project));
  return TRUE;
}

static void
on_read (gpointer self, JsonObject *data, const GError *error)
{
  gtk_widget_set_visible (self, rv_json_boolean (data, "stands_in", FALSE));
}

static void
reload (RvStandInBar *self)
{
  if (rv_workspace_has_transactions (rv_project_tasks_get_workspace (self->tasks)))
    rv_project_tasks_read (self->tasks, self, read_state, NULL, on_read);
}

static void
rv_stand_in_bar_finalize (GObject *object)
{
  g_object_unref (RV_STAND_IN_BAR (object)->tasks);

  G_OBJECT_CLASS (rv_stand_in_bar_parent_class)->finalize (object);
}

static void
rv_stand_in_bar_class_init (RvStandInBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rv_stand_in_bar_finalize;
}

static void
rv_stand_in_bar_init (RvStandInBar *self)
{
  GtkWidget *box = gtk_center_box_new ();
  GtkWidget *label = gtk_label_new (rv_stand_in_describe ());
  GtkWidget *button = gtk_button_new_with_label (_ ("Set Up a Model"));

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.preferences");
  gtk_widget_add_css_class (button, "small");
  gtk_center_box_set_center_widget (GTK_CENTER_BOX (box), label);
  gtk_center_box_set_end_widget (GTK_CENTER_BOX (box), button);
  gtk_widget_add_css_class (box, "demo-bar");
  adw_bin_set_child (ADW_BIN (self), box);
}

GtkWidget *
rv_stand_in_bar_new (RvProjectTasks *tasks)
{
  RvStandInBar *self = g_object_new (RV_TYPE_STAND_IN_BAR, "visible", FALSE, NULL);

  /* The workspace emits "listed" after any write, and after the models have changed. */
  self->tasks = g_object_ref (tasks);
  g_signal_connect_object (rv_project_tasks_get_workspace (tasks), "listed", G_CALLBACK (reload),
                           self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
