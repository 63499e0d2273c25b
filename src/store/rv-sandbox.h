/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What is different about paths in a Flatpak. */

gboolean rv_sandbox_is_on (void);

/* For display: a portal's path without the part that means nothing to a person. Points into @path.
 */
const char *rv_sandbox_shorten_path (const char *path);

/* Refuses a path that the sandbox was not given. */
gboolean rv_sandbox_check_path (const char *path, GError **error);

/* The same, and a portal's path too. */
gboolean rv_sandbox_check_project_dir (const char *dir, GError **error);

G_END_DECLS
