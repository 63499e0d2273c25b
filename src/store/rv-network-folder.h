/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Refuses a project's folder, which need not exist yet, on a network file system. SQLite's
 * write-ahead log needs memory that all its users share, and leases need the locks of one kernel.
 */
gboolean rv_network_folder_check (const char *dir, GError **error);

/* Whether a FUSE mount leads to another computer, by its type and source in /proc/self/mountinfo.
 */
gboolean rv_network_folder_is_remote_fuse (const char *type, const char *source);

G_END_DECLS
