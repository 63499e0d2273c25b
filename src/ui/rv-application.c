/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-application.h"

#include "exchange/rv-demo.h"
#include "store/rv-app-settings.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#define RESOURCES "/org/example/Reviewer/ui"

struct _RvApplication
{
  AdwApplication parent_instance;

  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (RvApplication, rv_application, ADW_TYPE_APPLICATION)

static void
on_workspace_gone (gpointer application, GObject *workspace)
{
  g_application_release (application);
}

RvWindow *
rv_application_open_project (RvApplication *self, const char *dir, gboolean is_demo)
{
  g_autoptr (RvWorkspace) workspace = NULL;
  RvWindow *window = NULL;

  g_return_val_if_fail (RV_IS_APPLICATION (self), NULL);

  for (GList *l = gtk_application_get_windows (GTK_APPLICATION (self)); l != NULL; l = l->next)
    if (RV_IS_WINDOW (l->data) &&
        g_str_equal (rv_workspace_get_dir (rv_window_get_workspace (l->data)), dir))
      window = l->data;

  if (window == NULL)
    {
      /* The workspace outlives its window until the last edit is saved. */
      workspace = rv_workspace_new (dir, is_demo);
      g_application_hold (G_APPLICATION (self));
      g_object_weak_ref (G_OBJECT (workspace), on_workspace_gone, self);
      window = rv_window_new (GTK_APPLICATION (self), workspace, self->settings);
    }

  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (user_data));

  for (GList *l = windows; l != NULL; l = l->next)
    gtk_window_close (l->data);
}

static void
show_transaction (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const char *dir;
  gint64 id;

  g_variant_get (parameter, "(^&ayx)", &dir, &id);
  gtk_widget_activate_action (GTK_WIDGET (rv_application_open_project (user_data, dir, FALSE)),
                              "win.show", "x", id);
}

static void
open_demo (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_autofree char *dir = rv_demo_get_default_dir ();

  rv_application_open_project (user_data, dir, TRUE);
}

static void
rv_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "demo", open_demo },
    { "quit", quit },
    { "show", show_transaction, "(ayx)" },
  };

  G_APPLICATION_CLASS (rv_application_parent_class)->startup (application);

  RV_APPLICATION (application)->settings = rv_app_settings_new ();
  if (RV_APPLICATION (application)->settings == NULL)
    g_error ("The settings schema %s is not installed", APP_ID);

  gtk_window_set_default_icon_name (APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  gtk_application_set_accels_for_action (GTK_APPLICATION (application), "app.quit",
                                         (const char *[]){ "<Control>q", NULL });
}

static int
rv_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;

  g_print ("reviewer %s\n", PACKAGE_VERSION);
  return EXIT_SUCCESS;
}

/* Files that are opened with no project named go to the one that was used last. */
static char *
choose_project_for_files (RvApplication *self)
{
  GtkWindow *active = gtk_application_get_active_window (GTK_APPLICATION (self));
  RvWorkspace *workspace =
      RV_IS_WINDOW (active) ? rv_window_get_workspace (RV_WINDOW (active)) : NULL;

  if (workspace != NULL && !rv_workspace_is_demo (workspace) &&
      rv_workspace_get_trial (workspace) == NULL)
    return g_strdup (rv_workspace_get_dir (workspace));
  return rv_project_get_default_dir ();
}

static char *
choose_project (RvApplication *self, GApplicationCommandLine *command_line, gboolean is_demo,
                gboolean has_files)
{
  const char *given;

  if (g_variant_dict_lookup (g_application_command_line_get_options_dict (command_line), "project",
                             "^&ay", &given))
    return g_canonicalize_filename (given, g_application_command_line_get_cwd (command_line));
  if (is_demo)
    return rv_demo_get_default_dir ();
  return has_files ? choose_project_for_files (self) : rv_project_get_default_dir ();
}

static int
rv_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  RvApplication *self = RV_APPLICATION (application);
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  gboolean is_demo = g_variant_dict_contains (options, "demo");
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree const char **names = NULL;
  g_autofree char *dir = NULL;

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &names);
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    g_ptr_array_add (files,
                     g_application_command_line_create_file_for_arg (command_line, names[i]));

  if (!is_demo && files->len == 0 && !g_variant_dict_contains (options, "project"))
    {
      g_application_activate (application);
      return EXIT_SUCCESS;
    }

  dir = choose_project (self, command_line, is_demo, files->len > 0);
  rv_window_import (rv_application_open_project (self, dir, is_demo), (GFile **) files->pdata,
                    files->len);
  return EXIT_SUCCESS;
}

static void
rv_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  RvApplication *self = RV_APPLICATION (application);
  g_autofree char *dir = choose_project_for_files (self);

  rv_window_import (rv_application_open_project (self, dir, FALSE), files, n_files);
}

static void
rv_application_activate (GApplication *application)
{
  g_autofree char *dir = rv_project_get_default_dir ();

  rv_window_welcome (rv_application_open_project (RV_APPLICATION (application), dir, FALSE));
}

static void
rv_application_finalize (GObject *object)
{
  g_clear_object (&RV_APPLICATION (object)->settings);

  G_OBJECT_CLASS (rv_application_parent_class)->finalize (object);
}

static void
rv_application_class_init (RvApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rv_application_finalize;
  application_class->startup = rv_application_startup;
  application_class->handle_local_options = rv_application_handle_local_options;
  application_class->command_line = rv_application_command_line;
  application_class->open = rv_application_open;
  application_class->activate = rv_application_activate;
}

static void
rv_application_init (RvApplication *self)
{
  /* clang-format off */
  static const GOptionEntry options[] = {
    { "project", 'p', 0, G_OPTION_ARG_FILENAME, NULL,
      N_("Open the project in this folder, or make one there"), N_("DIR") },
    { "demo", 0, 0, G_OPTION_ARG_NONE, NULL, N_("Open a project of invented documents") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_("[FILE…]") },
    { NULL },
  };
  /* clang-format on */

  g_application_add_main_option_entries (G_APPLICATION (self), options);
  g_application_set_option_context_summary (
      G_APPLICATION (self), _ ("Check the data that AI extracted from invoices. Each FILE is "
                               "imported: a PDF, an image or a folder."));
}

RvApplication *
rv_application_new (void)
{
  return g_object_new (RV_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE | G_APPLICATION_HANDLES_OPEN,
                       "resource-base-path", RESOURCES, NULL);
}
