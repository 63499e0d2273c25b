/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Sets the permissions of a project's files and folders. They are for their owner alone, whatever
 * the umask. But if the owner has made the project's folder group-writable, that group gets the
 * same rights to them as it has to the database. */

/* Whether the entry @name in a project's folder belongs to the project. The folder may hold other
 * things too. */
gboolean rv_project_folder_owns (const char *name);

/* Whether @path, which is absolute and has no links, is in a project's folder or in one of the
 * project's own folders below that. */
gboolean rv_project_folder_contains (const char *path);

/* Sets the permissions of the project in @dir, as far as the user and the file system allow. The
 * permissions of @dir itself are left alone if it holds other things too. */
void rv_project_folder_protect (const char *dir);

/* The same for a project that has just been made or restored. If its folder is group-writable, the
 * group may read and write it. */
void rv_project_folder_protect_new (const char *dir);

/* Gives a file or folder of a project the group's rights from the folder that holds it, and closes
 * it to everyone else. */
void rv_project_folder_inherit (const char *path);

/* These make an empty folder or file with such permissions, unless it is there. They set errno. */
gboolean rv_project_folder_make_folder (const char *path);
gboolean rv_project_folder_make_file (const char *path);

/* Makes or replaces a file with such permissions, whole and durably. */
gboolean rv_project_folder_write_file (const char *path, GBytes *bytes, GError **error);

G_END_DECLS
