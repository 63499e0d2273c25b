/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-export-actions.h"

#include "ui/exchange/rv-deliveries-view.h"
#include "ui/exchange/rv-export-form.h"
#include "ui/rv-compat.h"
#include "ui/rv-worker.h"

#include <glib/gi18n.h>

typedef struct
{
  RvExportStyle style;
  GFile *file;
} Export;

static void
export_free (gpointer data)
{
  g_object_unref (((Export *) data)->file);
  g_free (data);
}

static gboolean
export_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  const Export *request = data;

  return rv_export_save_all (project, request->style, request->file, error);
}

static void
on_exported (GObject *source, GAsyncResult *result, gpointer window)
{
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (g_task_propagate_boolean (G_TASK (result), &error))
    rv_window_toast (window, _ ("The exported transactions were saved."));
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    rv_compat_alert (window, _ ("Could Not Export"), error->message);
}

void
rv_export_actions_save (RvWindow *window, GFile *file)
{
  g_autoptr (GTask) task =
      g_task_new (NULL, rv_window_get_cancellable (window), on_exported, window);
  Export request = { rv_export_form_read_style (rv_window_get_settings (window)),
                     g_object_ref (file) };

  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), export_free);
  rv_worker_run_alone (rv_workspace_get_dir (rv_window_get_workspace (window)), task,
                       export_in_thread);
}

static void
on_destination_chosen (GtkWidget *widget, GFile *file)
{
  rv_export_actions_save (RV_WINDOW (widget), file);
}

static void
on_style_chosen (GtkWidget *widget)
{
  RvExportStyle style = rv_export_form_read_style (rv_window_get_settings (RV_WINDOW (widget)));
  g_autofree char *name =
      /* Translators: the name of a file, and its ending */
      g_strdup_printf (_ ("transactions.%s"), rv_export_format_get_suffix (style.format));

  rv_compat_save_file (widget, _ ("Export"), name, on_destination_chosen);
}

static void
ask_for_style (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  rv_export_form_present (window, rv_window_get_settings (window), on_style_chosen);
}

static void
show_deliveries (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  rv_deliveries_view_present (window, rv_window_get_tasks (window));
}

static void
update_actions (RvWindow *window)
{
  RvWorkspace *workspace = rv_window_get_workspace (window);

  rv_window_enable_action (window, "export",
                           rv_workspace_is_open (workspace) &&
                               rv_workspace_get_trial (workspace) == NULL);
}

void
rv_export_actions_install (RvWindow *window)
{
  static const GActionEntry actions[] = {
    { "export", ask_for_style },
    { "deliveries", show_deliveries },
  };

  g_return_if_fail (RV_IS_WINDOW (window));

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect_object (rv_window_get_workspace (window), "listed", G_CALLBACK (update_actions),
                           window, G_CONNECT_SWAPPED);
  update_actions (window);
}
