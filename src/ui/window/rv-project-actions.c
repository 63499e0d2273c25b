/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-project-actions.h"

#include "ui/rv-application.h"
#include "ui/rv-compat.h"
#include "ui/rv-project-chooser.h"
#include "ui/rv-worker.h"
#include "ui/window/rv-recent-projects.h"

#include <glib/gi18n.h>

typedef struct
{
  char *dir;
  char *template; /* NULL for a project that should exist */
} Opening;

static void
opening_free (gpointer data)
{
  Opening *opening = data;

  g_free (opening->dir);
  g_free (opening->template);
  g_free (opening);
}

static gboolean
prepare_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  const Opening *opening = data;
  g_autofree char *name = g_filename_display_name (opening->dir);

  if (opening->template != NULL)
    {
      g_autoptr (RvProject) created = rv_project_create (opening->dir, opening->template, error);

      return created != NULL;
    }

  if (rv_project_exists (opening->dir))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no project in %s."), name);
  return FALSE;
}

static void
on_prepared (GObject *object, GAsyncResult *result, gpointer window)
{
  g_autoptr (GError) error = NULL;
  const Opening *opening = g_task_get_task_data (G_TASK (result));
  GApplication *application = g_application_get_default ();

  if (g_task_propagate_boolean (G_TASK (result), &error))
    rv_application_open_project (RV_APPLICATION (application), opening->dir, FALSE);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    rv_compat_alert (window, _ ("Could Not Open the Project"), error->message);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    rv_recent_projects_forget (rv_window_get_settings (window), opening->dir);
  g_application_release (application);
}

void
rv_project_actions_open (RvWindow *window, GFile *folder, const char *template)
{
  g_autoptr (GTask) task = NULL;
  Opening opening;

  g_return_if_fail (RV_IS_WINDOW (window) && G_IS_FILE (folder));

  if (g_file_peek_path (folder) == NULL)
    {
      rv_compat_alert (GTK_WIDGET (window), _ ("Could Not Open the Project"),
                       _ ("A project must be in a folder on this computer."));
      return;
    }

  g_application_hold (g_application_get_default ());
  opening = (Opening){ g_file_get_path (folder), g_strdup (template) };
  task = g_task_new (NULL, rv_window_get_cancellable (window), on_prepared, window);
  g_task_set_task_data (task, g_memdup2 (&opening, sizeof opening), opening_free);
  rv_worker_run_alone (NULL, task, prepare_in_thread);
}

static void
open_folder (GtkWidget *widget, GFile *folder)
{
  rv_project_actions_open (RV_WINDOW (widget), folder, NULL);
}

static void
create_for_invoices (GtkWidget *widget, GFile *folder)
{
  rv_project_actions_open (RV_WINDOW (widget), folder, "invoice");
}

static void
create_for_orders (GtkWidget *widget, GFile *folder)
{
  rv_project_actions_open (RV_WINDOW (widget), folder, "orders");
}

static void
new_project (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  rv_project_chooser_ask_new (window, _ ("Choose a Folder for the New Project"),
                              g_str_equal (g_variant_get_string (parameter, NULL), "orders")
                                  ? create_for_orders
                                  : create_for_invoices);
}

static void
open_project (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  rv_project_chooser_ask_existing (window, open_folder);
}

static void
open_recent (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GFile) folder = g_file_new_for_path (g_variant_get_bytestring (parameter));

  open_folder (window, folder);
}

void
rv_project_actions_install (RvWindow *window)
{
  static const GActionEntry actions[] = {
    { "new-project", new_project, "s" },
    { "open-project", open_project },
    { "open-recent", open_recent, "ay" },
  };

  g_return_if_fail (RV_IS_WINDOW (window));

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
