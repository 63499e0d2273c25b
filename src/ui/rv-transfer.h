/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/rv-export.h"
#include "ui/exchange/rv-import-request.h"
#include "workflow/rv-bulk.h"

G_BEGIN_DECLS

/* Long work on a project, each time on a connection of its own, so that reviewing goes
 * on meanwhile. */

void rv_transfer_import_async (const char *project_dir, RvImportRequest *order,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer user_data);
RvImported *rv_transfer_import_finish (GAsyncResult *result, GError **error);

void rv_transfer_export_async (const char *project_dir, RvExportStyle style, GFile *file,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer user_data);
gboolean rv_transfer_export_finish (GAsyncResult *result, GError **error);

/* See rv_bulk_apply(). The out parameters are set even on an error. */
void rv_transfer_apply_async (const char *project_dir, GArray *ids, RvBulkKind kind,
                              const char *argument, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *rv_transfer_apply_finish (GAsyncResult *result, RvBulkKind *kind, guint *n_done,
                                     GError **error);

/* Makes a project from @template or, if that is NULL, makes sure that there is one, and fails with
 * G_IO_ERROR_NOT_FOUND otherwise. @project_dir comes back either way. */
void rv_transfer_prepare_async (const char *project_dir, const char *template,
                                GCancellable *cancellable, GAsyncReadyCallback callback,
                                gpointer user_data);
gboolean rv_transfer_prepare_finish (GAsyncResult *result, char **project_dir, GError **error);

G_END_DECLS
