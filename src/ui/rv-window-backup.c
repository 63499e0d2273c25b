/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-window-private.h"

#include "store/rv-backup.h"
#include "ui/rv-compat.h"
#include "ui/rv-project-chooser.h"

#include <glib/gi18n.h>

typedef struct
{
  char *archive;
  char *dir;
  gboolean restores;
  char *notice;
} Copy;

static void
copy_free (gpointer data)
{
  Copy *copy = data;

  g_free (copy->archive);
  g_free (copy->dir);
  g_free (copy->notice);
  g_free (copy);
}

static void
run_copy (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  Copy *copy = task_data;
  GError *error = NULL;
  RvProject *project =
      copy->restores ? NULL : rv_project_open (copy->dir, RV_PROJECT_EXISTING, &error);

  if (copy->restores)
    rv_backup_restore (copy->archive, copy->dir, &copy->notice, cancellable, &error);
  else if (project != NULL)
    rv_backup_write (project, copy->archive, &copy->notice, cancellable, &error);

  g_clear_pointer (&project, rv_project_close);
  if (error == NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* A backup is finished even if its window is closed, so @user_data is a weak reference. */
static void
on_copied (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autofree GWeakRef *window = user_data;
  g_autoptr (RvWindow) self = g_weak_ref_get (window);
  const Copy *copy = g_task_get_task_data (G_TASK (result));
  g_autoptr (GFile) folder = g_file_new_for_path (copy->dir);
  g_autoptr (GError) error = NULL;
  gboolean done = g_task_propagate_boolean (G_TASK (result), &error);

  g_weak_ref_clear (window);
  if (self != NULL && self->workspace != NULL && copy->notice != NULL)
    rv_compat_alert (GTK_WIDGET (self), _ ("About This Backup"), copy->notice);

  if (self == NULL || self->workspace == NULL)
    {
      if (!done || copy->notice != NULL)
        g_printerr ("%s\n", done ? copy->notice : error->message);
    }
  else if (!done)
    rv_compat_alert (GTK_WIDGET (self),
                     copy->restores ? _ ("Could Not Restore the Backup") : _ ("Could Not Back Up"),
                     error->message);
  else if (copy->restores)
    rv_window_open_project (self, folder, NULL);
  else
    rv_window_toast (self, _ ("The backup was saved."));
  g_application_release (g_application_get_default ());
}

static void
start_copy (RvWindow *self, const char *archive, const char *dir, gboolean restores)
{
  g_autoptr (GTask) task = NULL;
  GWeakRef *window;

  if (archive == NULL || dir == NULL)
    {
      rv_window_toast (self, _ ("Choose a place on this computer."));
      return;
    }

  window = g_new0 (GWeakRef, 1);
  g_weak_ref_init (window, self);
  task = g_task_new (NULL, NULL, on_copied, window);
  g_task_set_task_data (
      task, g_memdup2 (&(Copy){ g_strdup (archive), g_strdup (dir), restores }, sizeof (Copy)),
      copy_free);
  g_application_hold (g_application_get_default ());
  g_task_run_in_thread (task, run_copy);
  rv_window_toast (self, restores ? _ ("Restoring the backup…") : _ ("Backing up…"));
}

void
rv_window_back_up (RvWindow *self, GFile *archive)
{
  start_copy (self, g_file_peek_path (archive), rv_workspace_get_dir (self->workspace), FALSE);
}

void
rv_window_restore (RvWindow *self, GFile *archive, GFile *folder)
{
  start_copy (self, g_file_peek_path (archive), g_file_peek_path (folder), TRUE);
}

static void
on_destination_chosen (GtkWidget *widget, GFile *archive)
{
  rv_window_back_up (RV_WINDOW (widget), archive);
}

static void
back_up (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RvWindow *self = RV_WINDOW (widget);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *day = g_date_time_format (now, "%F");
  g_autofree char *project = g_filename_display_basename (rv_workspace_get_dir (self->workspace));
  g_autofree char *name = g_strdup_printf ("%s-%s.zip", project, day);

  rv_desk_commit (self->desk);
  rv_compat_save_file (widget, _ ("Back Up Project"), name, on_destination_chosen);
}

static void
on_folder_chosen (GtkWidget *widget, GFile *folder)
{
  rv_window_restore (RV_WINDOW (widget), g_object_get_data (G_OBJECT (widget), "backup"), folder);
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
restore (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Backups"));
  gtk_file_filter_add_suffix (filter, "zip");
  rv_compat_open_files (widget, _ ("Restore Backup"), filter, on_archive_chosen);
}

void
rv_window_install_backup_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.back-up", NULL, back_up);
  gtk_widget_class_install_action (widget_class, "win.restore", NULL, restore);
}
