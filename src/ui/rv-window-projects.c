/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "ui/rv-application.h"
#include "ui/rv-compat.h"
#include "ui/rv-project-chooser.h"
#include "ui/rv-transfer.h"
#include "ui/rv-widgets.h"

#include <glib/gi18n.h>

#define RECENT_KEY "recent-projects"
#define MAX_RECENT 6

static GStrv
read_recent (RvWindow *self)
{
  GStrv dirs;

  g_settings_get (self->settings, RECENT_KEY, "^aay", &dirs);
  return dirs;
}

/* Two projects of one name are told apart by the folders that hold them. */
static char *
name_project (GStrv dirs, const char *dir)
{
  g_autofree char *name = g_filename_display_basename (dir);
  g_autofree char *parent = g_path_get_dirname (dir);
  g_autofree char *parent_name = g_filename_display_basename (parent);

  for (char **other = dirs; *other != NULL; other++)
    {
      g_autofree char *other_name = g_filename_display_basename (*other);

      if (*other != dir && g_str_equal (name, other_name))
        return g_strdup_printf ("%s (%s)", name, parent_name);
    }
  return g_steal_pointer (&name);
}

static void
show_recent (RvWindow *self)
{
  g_auto (GStrv) dirs = NULL;

  if (self->workspace == NULL)
    return;

  dirs = read_recent (self);
  g_menu_remove_all (self->recent_menu);
  for (char **dir = dirs; *dir != NULL; dir++)
    if (!g_str_equal (*dir, rv_workspace_get_dir (self->workspace)))
      {
        g_autofree char *name = name_project (dirs, *dir);

        rv_menu_append_text (self->recent_menu, name, "win.open-recent",
                             g_variant_new_bytestring (*dir));
      }
}

static void
set_recent (RvWindow *self, const char *dir, gboolean is_first)
{
  g_auto (GStrv) dirs = read_recent (self);
  const char *kept[MAX_RECENT + 1] = { is_first ? dir : NULL };
  guint n = is_first ? 1 : 0;

  for (char **other = dirs; *other != NULL && n < MAX_RECENT; other++)
    if (!g_str_equal (*other, dir))
      kept[n++] = *other;
  if (!g_strv_equal (kept, (const char *const *) dirs))
    g_settings_set (self->settings, RECENT_KEY, "^aay", kept);
}

static void
on_opened (RvWindow *self)
{
  if (rv_workspace_get_error (self->workspace) == NULL && !rv_workspace_is_demo (self->workspace) &&
      rv_workspace_get_trial (self->workspace) == NULL)
    set_recent (self, rv_workspace_get_dir (self->workspace), TRUE);
}

static void
on_prepared (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *dir = NULL;
  gboolean is_ready = rv_transfer_prepare_finish (result, &dir, &error);
  GApplication *application = g_application_get_default ();

  if (is_ready)
    rv_application_open_project (RV_APPLICATION (application), dir, FALSE);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    rv_compat_alert (user_data, _ ("Could Not Open the Project"), error->message);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    set_recent (user_data, dir, FALSE);
  g_application_release (application);
}

void
rv_window_open_project (RvWindow *self, GFile *folder, const char *template)
{
  if (g_file_peek_path (folder) == NULL)
    {
      rv_compat_alert (GTK_WIDGET (self), _ ("Could Not Open the Project"),
                       _ ("A project must be in a folder on this computer."));
      return;
    }

  g_application_hold (g_application_get_default ());
  rv_transfer_prepare_async (g_file_peek_path (folder), template, self->cancellable, on_prepared,
                             self);
}

static void
open_folder (GtkWidget *widget, GFile *folder)
{
  rv_window_open_project (RV_WINDOW (widget), folder, NULL);
}

static void
create_for_invoices (GtkWidget *widget, GFile *folder)
{
  rv_window_open_project (RV_WINDOW (widget), folder, "invoice");
}

static void
create_for_orders (GtkWidget *widget, GFile *folder)
{
  rv_window_open_project (RV_WINDOW (widget), folder, "orders");
}

static void
new_project (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_project_chooser_ask_new (widget, _ ("Choose a Folder for the New Project"),
                              g_str_equal (g_variant_get_string (parameter, NULL), "orders")
                                  ? create_for_orders
                                  : create_for_invoices);
}

static void
open_project (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rv_project_chooser_ask_existing (widget, open_folder);
}

static void
open_recent (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GFile) folder = g_file_new_for_path (g_variant_get_bytestring (parameter));

  open_folder (widget, folder);
}

void
rv_window_track_projects (RvWindow *self)
{
  g_signal_connect_swapped (self->workspace, "opened", G_CALLBACK (on_opened), self);
  g_signal_connect_object (self->settings, "changed::" RECENT_KEY, G_CALLBACK (show_recent), self,
                           G_CONNECT_SWAPPED);
  show_recent (self);
}

void
rv_window_install_project_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.new-project", "s", new_project);
  gtk_widget_class_install_action (widget_class, "win.open-project", NULL, open_project);
  gtk_widget_class_install_action (widget_class, "win.open-recent", "ay", open_recent);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_o, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "win.open-project", NULL);
}
