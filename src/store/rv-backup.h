/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* A backup is a ZIP archive of a project's folder as it was at one moment. Others may go on working
 * meanwhile. What is at @path is replaced only by a whole backup. */
gboolean rv_backup_write (RvProject *project, const char *path, GCancellable *cancellable,
                          GError **error);

/* Makes @dir, which must be new or empty, the project in the backup. On failure it stays empty. */
gboolean rv_backup_restore (const char *path, const char *dir, GCancellable *cancellable,
                            GError **error);

/* Whether @name, relative to a project's folder, is a file that backups hold. */
gboolean rv_backup_holds (const char *name);

G_END_DECLS
