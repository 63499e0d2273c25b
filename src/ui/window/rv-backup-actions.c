/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/rv-backup-actions.h"

#include "store/rv-backup.h"
#include "ui/rv-compat.h"
#include "ui/rv-project-chooser.h"
#include "ui/rv-worker.h"
#include "ui/window/rv-project-actions.h"
#include "ui/window/rv-review-view.h"

#include <glib/gi18n.h>

typedef struct
{
  GWeakRef window; /* a backup is finished even if its window is closed */
  char *archive;
  char *dir;
  gboolean restores;
  char *notice;
} Copy;

static void
copy_free (gpointer data)
{
  Copy *copy = data;

  g_weak_ref_clear (&copy->window);
  g_free (copy->archive);
  g_free (copy->dir);
  g_free (copy->notice);
  g_free (copy);
}

static gboolean
back_up_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  Copy *copy = data;

  return rv_backup_write (project, copy->archive, &copy->notice, cancellable, error);
}

static gboolean
restore_in_thread (RvProject *project, gpointer data, GCancellable *cancellable, GError **error)
{
  Copy *copy = data;

  return rv_backup_restore (copy->archive, copy->dir, &copy->notice, cancellable, error);
}

static void
on_copied (GObject *object, GAsyncResult *result, gpointer user_data)
{
  Copy *copy = g_task_get_task_data (G_TASK (result));
  g_autoptr (RvWindow) window = g_weak_ref_get (&copy->window);
  g_autoptr (GFile) folder = g_file_new_for_path (copy->dir);
  g_autoptr (GError) error = NULL;
  gboolean done = g_task_propagate_boolean (G_TASK (result), &error);

  if (window != NULL && rv_window_get_workspace (window) != NULL && copy->notice != NULL)
    rv_compat_alert (GTK_WIDGET (window), _ ("About This Backup"), copy->notice);

  if (window == NULL || rv_window_get_workspace (window) == NULL)
    {
      if (!done || copy->notice != NULL)
        g_printerr ("%s\n", done ? copy->notice : error->message);
    }
  else if (!done)
    rv_compat_alert (GTK_WIDGET (window),
                     copy->restores ? _ ("Could Not Restore the Backup") : _ ("Could Not Back Up"),
                     error->message);
  else if (copy->restores)
    rv_project_actions_open (window, folder, NULL);
  else
    rv_window_toast (window, _ ("The backup was saved."));
  g_application_release (g_application_get_default ());
}

static void
start_copy (RvWindow *window, const char *archive, const char *dir, gboolean restores)
{
  g_autoptr (GTask) task = NULL;
  Copy *copy;

  if (archive == NULL || dir == NULL)
    {
      rv_window_toast (window, _ ("Choose a place on this computer."));
      return;
    }

  copy = g_new0 (Copy, 1);
  g_weak_ref_init (&copy->window, window);
  copy->archive = g_strdup (archive);
  copy->dir = g_strdup (dir);
  copy->restores = restores;

  g_application_hold (g_application_get_default ());
  task = g_task_new (NULL, NULL, on_copied, NULL);
  g_task_set_task_data (task, copy, copy_free);
  if (restores)
    rv_worker_run_alone (NULL, task, restore_in_thread);
  else
    rv_worker_run_alone (dir, task, back_up_in_thread);
  rv_window_toast (window, restores ? _ ("Restoring the backup…") : _ ("Backing up…"));
}

void
rv_backup_actions_back_up (RvWindow *window, GFile *archive)
{
  start_copy (window, g_file_peek_path (archive),
              rv_workspace_get_dir (rv_window_get_workspace (window)), FALSE);
}

void
rv_backup_actions_restore (RvWindow *window, GFile *archive, GFile *folder)
{
  start_copy (window, g_file_peek_path (archive), g_file_peek_path (folder), TRUE);
}

static void
on_destination_chosen (GtkWidget *widget, GFile *archive)
{
  rv_backup_actions_back_up (RV_WINDOW (widget), archive);
}

static void
back_up (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *day = g_date_time_format (now, "%F");
  g_autofree char *project =
      g_filename_display_basename (rv_workspace_get_dir (rv_window_get_workspace (window)));
  g_autofree char *name = g_strdup_printf ("%s-%s.zip", project, day);

  rv_review_view_commit (rv_window_get_review_view (window));
  rv_compat_save_file (window, _ ("Back Up Project"), name, on_destination_chosen);
}

static void
on_folder_chosen (GtkWidget *widget, GFile *folder)
{
  rv_backup_actions_restore (RV_WINDOW (widget), g_object_get_data (G_OBJECT (widget), "backup"),
                             folder);
}

static void
on_archive_chosen (GtkWidget *widget, GListModel *files)
{
  if (g_list_model_get_n_items (files) != 1)
    {
      rv_window_toast (RV_WINDOW (widget), _ ("Choose one backup."));
      return;
    }

  g_object_set_data_full (G_OBJECT (widget), "backup", g_list_model_get_item (files, 0),
                          g_object_unref);
  rv_project_chooser_ask_new (widget, _ ("Choose an Empty Folder for the Restored Project"),
                              on_folder_chosen);
}

static void
restore (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Backups"));
  gtk_file_filter_add_suffix (filter, "zip");
  rv_compat_open_files (window, _ ("Restore Backup"), filter, on_archive_chosen);
}

static void
update_actions (RvWindow *window)
{
  RvWorkspace *workspace = rv_window_get_workspace (window);

  rv_window_enable_action (window, "back-up",
                           rv_workspace_is_open (workspace) &&
                               rv_workspace_get_trial (workspace) == NULL);
}

void
rv_backup_actions_install (RvWindow *window)
{
  static const GActionEntry actions[] = {
    { "back-up", back_up },
    { "restore", restore },
  };

  g_return_if_fail (RV_IS_WINDOW (window));

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect_object (rv_window_get_workspace (window), "listed", G_CALLBACK (update_actions),
                           window, G_CONNECT_SWAPPED);
  update_actions (window);
}
