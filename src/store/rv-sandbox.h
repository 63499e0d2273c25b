/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What is different about paths in a Flatpak. */

gboolean rv_sandbox_is_on (void);

/* Shortens a document portal's path for display, by dropping the part that means nothing to a
 * person. The result points into @path. */
const char *rv_sandbox_shorten_path (const char *path);

/* Refuses a path that the sandbox was not given. */
gboolean rv_sandbox_check_path (const char *path, GError **error);

/* The same, but it also refuses a document portal's path. */
gboolean rv_sandbox_check_project_dir (const char *dir, GError **error);

G_END_DECLS
