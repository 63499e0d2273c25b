/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-playground-actions.h"

#include "evaluation/rv-playground.h"
#include "ui/rv-application.h"

#include <glib/gi18n.h>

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
open_playground (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  rv_project_tasks_read (rv_window_get_tasks (window), window, prepare_playground, NULL,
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
  rv_workspace_wake (rv_window_get_workspace (RV_WINDOW (owner)));
}

static void
run_again (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  rv_project_tasks_write (rv_window_get_tasks (window), window, restart_playground, NULL,
                          on_restarted);
}

static void
update_actions (RvWindow *window)
{
  RvWorkspace *workspace = rv_window_get_workspace (window);

  rv_window_enable_action (window, "playground", rv_workspace_get_trial (workspace) == NULL);
}

void
rv_playground_actions_install (RvWindow *window)
{
  static const GActionEntry actions[] = {
    { "playground", open_playground },
    { "run-again", run_again },
  };

  g_return_if_fail (RV_IS_WINDOW (window));

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect_object (rv_window_get_workspace (window), "opened", G_CALLBACK (update_actions),
                           window, G_CONNECT_SWAPPED);
  update_actions (window);
}
