/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A project's files and folders are for their owner alone, whatever the umask. If the owner has
 * made the project's folder group-writable, that group keeps what it may do with the database. */

/* Whether @name, in a project's folder, is the project's. The folder may hold other things. */
gboolean rv_project_folder_owns (const char *name);

/* Whether @path, which is whole and has no links, is in a project's folder or in one of the
 * project's own folders below that. */
gboolean rv_project_folder_contains (const char *path);

/* Sets the permissions of the project in @dir, as far as the user and the file system allow. Those
 * of @dir itself stay if it holds other things. */
void rv_project_folder_protect (const char *dir);

/* The same for one that has just been made or restored, which such a group may read and write. */
void rv_project_folder_protect_new (const char *dir);

/* Opens a file or folder of a project to the group if the folder that holds it is, and closes it to
 * everyone else. */
void rv_project_folder_inherit (const char *path);

/* These make an empty folder or file with such permissions, unless it is there. They set errno. */
gboolean rv_project_folder_make_folder (const char *path);
gboolean rv_project_folder_make_file (const char *path);

/* Makes or replaces a file with such permissions, whole and durably. */
gboolean rv_project_folder_write_file (const char *path, GBytes *bytes, GError **error);

G_END_DECLS
