/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* A backup is a ZIP archive of a project's folder as it was at one moment. Others may go on working
 * meanwhile. @path is treated as rv-output-file.h says. Files that the project has lost do not
 * prevent it: @notice, which is nullable, gets a sentence that names them, or NULL. */
gboolean rv_backup_write (RvProject *project, const char *path, char **notice,
                          GCancellable *cancellable, GError **error);

/* Restores the backup at @path into @dir, which must be new or empty, and stays empty on failure.
 * The restored project has its integration keys revoked, and watches no folder. @notice says so
 * too. */
gboolean rv_backup_restore (const char *path, const char *dir, char **notice,
                            GCancellable *cancellable, GError **error);

G_END_DECLS
