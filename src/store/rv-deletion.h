/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* In a project's folder: the copy of a database on its way into a backup. */
#define RV_BACKUP_SCRATCH "backup.tmp"

/* Deletes a transaction and its record for good. Refuses one that is being worked on or has yet to
 * be delivered. Follow one or many with rv_deletion_purge(). */
gboolean rv_deletion_delete (RvProject *project, gint64 id, GError **error);

/* Removes what deleted transactions left on disk: the files that no other transaction has, and
 * their words in the search index and the write-ahead log. If it is interrupted, the next call
 * finishes the work. */
gboolean rv_deletion_purge (RvProject *project, GCancellable *cancellable, GError **error);

/* Keeps any purge from removing files until purging is allowed again. It waits while someone else
 * prevents purging. */
gboolean rv_deletion_prevent_purge (RvProject *project, GCancellable *cancellable, GError **error);
void rv_deletion_allow_purge (RvProject *project);

G_END_DECLS
