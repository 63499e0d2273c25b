/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "exchange/rv-import.h"

G_BEGIN_DECLS

/* Files into and out of a project, each time on a connection of its own, so that reviewing goes
 * on meanwhile. */

/* @files is of GFile. */
void rv_transfer_import_async (const char *project_dir, GPtrArray *files, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
RvImported *rv_transfer_import_finish (GAsyncResult *result, GError **error);

void rv_transfer_export_async (const char *project_dir, GFile *file, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
gboolean rv_transfer_export_finish (GAsyncResult *result, GError **error);

G_END_DECLS
