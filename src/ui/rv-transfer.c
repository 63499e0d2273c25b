/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-transfer.h"

#include "exchange/rv-export.h"

typedef struct
{
  char *project_dir;
  GPtrArray *files;
} Transfer;

static void
transfer_free (gpointer data)
{
  Transfer *transfer = data;

  g_free (transfer->project_dir);
  g_ptr_array_unref (transfer->files);
  g_free (transfer);
}

static void
start (GTaskThreadFunc work, const char *project_dir, GPtrArray *files, GCancellable *cancellable,
       GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Transfer transfer = { g_strdup (project_dir), g_ptr_array_ref (files) };

  g_task_set_task_data (task, g_memdup2 (&transfer, sizeof transfer), transfer_free);
  g_task_run_in_thread (task, work);
}

static void
import_files (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  const Transfer *transfer = task_data;
  GError *error = NULL;
  RvProject *project = rv_project_open (transfer->project_dir, RV_PROJECT_EXISTING, &error);
  RvImported *imported;

  if (project == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  imported = rv_import_files (project, transfer->files, NULL, FALSE, cancellable);
  rv_project_close (project);
  g_task_return_pointer (task, imported, (GDestroyNotify) rv_imported_free);
}

void
rv_transfer_import_async (const char *project_dir, GPtrArray *files, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data)
{
  start (import_files, project_dir, files, cancellable, callback, user_data);
}

RvImported *
rv_transfer_import_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
export_json (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  const Transfer *transfer = task_data;
  GError *error = NULL;
  RvProject *project = rv_project_open (transfer->project_dir, RV_PROJECT_EXISTING, &error);
  g_autofree char *json = project != NULL ? rv_export_json (project, &error) : NULL;

  g_clear_pointer (&project, rv_project_close);
  if (json != NULL && g_file_replace_contents (transfer->files->pdata[0], json, strlen (json), NULL,
                                               FALSE, G_FILE_CREATE_NONE, NULL, NULL, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
rv_transfer_export_async (const char *project_dir, GFile *file, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_object_ref (file));
  start (export_json, project_dir, files, cancellable, callback, user_data);
}

gboolean
rv_transfer_export_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
