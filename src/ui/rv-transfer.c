/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/rv-transfer.h"

#include <glib/gi18n.h>

typedef struct
{
  char *project_dir;
  GFile *file; /* each of the others only for the work that needs it */
  RvImportRequest *order;
  GArray *ids;
  RvBulkKind kind;
  char *text;
  RvExportStyle style;
} Transfer;

static void
transfer_free (gpointer data)
{
  Transfer *transfer = data;

  g_free (transfer->project_dir);
  g_clear_object (&transfer->file);
  g_clear_pointer (&transfer->order, rv_import_request_unref);
  g_clear_pointer (&transfer->ids, g_array_unref);
  g_free (transfer->text);
  g_free (transfer);
}

/* Takes over what @transfer holds. */
static void
start (GTaskThreadFunc work, const char *project_dir, Transfer transfer, GCancellable *cancellable,
       GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  transfer.project_dir = g_strdup (project_dir);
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

  imported = rv_import_request_carry_out (transfer->order, project);
  rv_project_close (project);
  g_task_return_pointer (task, imported, (GDestroyNotify) rv_imported_free);
}

void
rv_transfer_import_async (const char *project_dir, RvImportRequest *order,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data)
{
  start (import_files, project_dir, (Transfer){ .order = rv_import_request_ref (order) },
         cancellable, callback, user_data);
}

RvImported *
rv_transfer_import_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
export_all (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  const Transfer *transfer = task_data;
  GError *error = NULL;
  RvProject *project = rv_project_open (transfer->project_dir, RV_PROJECT_EXISTING, &error);

  if (project != NULL)
    rv_export_save_all (project, transfer->style, transfer->file, &error);

  g_clear_pointer (&project, rv_project_close);
  if (error == NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
rv_transfer_export_async (const char *project_dir, RvExportStyle style, GFile *file,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data)
{
  start (export_all, project_dir, (Transfer){ .file = g_object_ref (file), .style = style },
         cancellable, callback, user_data);
}

gboolean
rv_transfer_export_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
apply (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  const Transfer *transfer = task_data;
  GError *error = NULL;
  RvProject *project = rv_project_open (transfer->project_dir, RV_PROJECT_EXISTING, &error);
  GPtrArray *refused;

  if (project == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  refused = rv_bulk_apply (project, transfer->ids, transfer->kind, transfer->text, cancellable);
  rv_project_close (project);
  g_task_return_pointer (task, refused, (GDestroyNotify) g_ptr_array_unref);
}

void
rv_transfer_apply_async (const char *project_dir, GArray *ids, RvBulkKind kind,
                         const char *argument, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  start (apply, project_dir,
         (Transfer){ .ids = g_array_ref (ids), .kind = kind, .text = g_strdup (argument) },
         cancellable, callback, user_data);
}

GPtrArray *
rv_transfer_apply_finish (GAsyncResult *result, RvBulkKind *kind, guint *n_done, GError **error)
{
  const Transfer *transfer = g_task_get_task_data (G_TASK (result));
  GPtrArray *refused = g_task_propagate_pointer (G_TASK (result), error);

  *kind = transfer->kind;
  *n_done = refused != NULL ? transfer->ids->len - refused->len : 0;
  return refused;
}

static void
prepare (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  const Transfer *transfer = task_data;
  g_autofree char *name = g_filename_display_name (transfer->project_dir);
  GError *error = NULL;
  RvProject *project = transfer->text != NULL
                           ? rv_project_create (transfer->project_dir, transfer->text, &error)
                           : NULL;

  g_clear_pointer (&project, rv_project_close);
  if (error != NULL)
    g_task_return_error (task, error);
  else if (rv_project_exists (transfer->project_dir))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                             _ ("There is no project in %s."), name);
}

void
rv_transfer_prepare_async (const char *project_dir, const char *template, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  start (prepare, project_dir, (Transfer){ .text = g_strdup (template) }, cancellable, callback,
         user_data);
}

gboolean
rv_transfer_prepare_finish (GAsyncResult *result, char **project_dir, GError **error)
{
  const Transfer *transfer = g_task_get_task_data (G_TASK (result));

  *project_dir = g_strdup (transfer->project_dir);
  return g_task_propagate_boolean (G_TASK (result), error);
}
