/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "ui/preferences/rv-outside-page.h"
#include "ui/preferences/rv-preferences.h"
#include "ui/rv-compat.h"
#include "ui/rv-shortcuts.h"
#include "ui/rv-widgets.h"

static void
on_models_changed (gpointer workspace)
{
  rv_workspace_open (workspace);
}

/* No outside agent works in a trial. */
static void
show_preferences (RvWindow *self)
{
  GtkWidget *dialog =
      rv_preferences_present (GTK_WIDGET (self), on_models_changed, self->workspace);

  if (rv_workspace_get_trial (self->workspace) == NULL)
    rv_compat_preferences_add_page (dialog, rv_outside_page_new (self->tasks, self->server));
}

static void
show_dialog (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (g_str_equal (action, "win.preferences"))
    show_preferences (RV_WINDOW (widget));
  else if (g_str_equal (action, "win.shortcuts"))
    rv_shortcuts_present (widget);
  else
    rv_compat_show_about (widget);
}

static void
reopen (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_workspace_open (RV_WINDOW (widget)->workspace);
}

static void
show_transaction (GtkWidget *widget, const char *action, GVariant *parameter)
{
  adw_view_stack_set_visible_child_name (RV_WINDOW (widget)->views, "review");
  rv_window_select (RV_WINDOW (widget), g_variant_get_int64 (parameter));
}

static void
show_view (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);

  if (gtk_widget_get_visible (self->switcher))
    adw_view_stack_set_visible_child_name (self->views, g_variant_get_string (parameter, NULL));
}

static void
take_over (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_editor_take_over (rv_workspace_get_editor (RV_WINDOW (widget)->workspace),
                       g_variant_get_int64 (parameter));
  show_transaction (widget, action, parameter);
}

static void
show_group (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_queue_view_choose_group (RV_WINDOW (widget)->queue, g_variant_get_int32 (parameter));
}

static void
step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);
  gint64 id = rv_queue_view_get_neighbor (self->queue, g_variant_get_int32 (parameter));

  if (id != 0)
    rv_window_select (self, id);
}

static gboolean
search (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  RvWindow *self = RV_WINDOW (widget);

  gtk_toggle_button_set_active (self->queue_button, TRUE);
  rv_queue_view_focus_search (self->queue);
  return TRUE;
}

/* For when the last decision has left no desk to take the key. */
static gboolean
take_back (GtkWidget *widget, GVariant *args, gpointer user_data)
{
  RvWindow *self = RV_WINDOW (widget);

  if (self->shown == 0)
    rv_editor_take_back (rv_workspace_get_editor (self->workspace));
  return self->shown == 0;
}

void
rv_window_install_actions (GtkWidgetClass *widget_class)
{
  static const char *const keys[][2] = {
    { "<Alt>Down", "win.step(1)" },          { "<Alt>Up", "win.step(-1)" },
    { "<Control>comma", "win.preferences" }, { "<Control>question", "win.shortcuts" },
    { "<Control>w", "window.close" },        { "<Control>1", "win.view::review" },
    { "<Control>2", "win.view::knowledge" }, { "<Control>3", "win.view::workflow" },
    { "<Control>4", "win.view::reports" },
  };

  gtk_widget_class_install_action (widget_class, "win.about", NULL, show_dialog);
  gtk_widget_class_install_action (widget_class, "win.preferences", NULL, show_dialog);
  gtk_widget_class_install_action (widget_class, "win.shortcuts", NULL, show_dialog);
  gtk_widget_class_install_action (widget_class, "win.reopen", NULL, reopen);
  gtk_widget_class_install_action (widget_class, "win.show", "x", show_transaction);
  gtk_widget_class_install_action (widget_class, "win.show-group", "i", show_group);
  gtk_widget_class_install_action (widget_class, "win.step", "i", step);
  gtk_widget_class_install_action (widget_class, "win.take-over", "x", take_over);
  gtk_widget_class_install_action (widget_class, "win.view", "s", show_view);
  rv_window_install_queue_actions (widget_class);
  rv_window_install_project_actions (widget_class);
  rv_window_install_backup_actions (widget_class);
  rv_window_install_file_actions (widget_class);
  rv_window_install_split_actions (widget_class);
  rv_window_install_export_actions (widget_class);
  rv_window_install_knowledge_actions (widget_class);
  rv_window_install_trial_actions (widget_class);

  gtk_widget_class_add_binding (widget_class, GDK_KEY_k, GDK_CONTROL_MASK, search, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, take_back, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (GtkShortcut) shortcut = rv_shortcut_new (keys[i][0], keys[i][1]);

      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }
}
