/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>
#include <unistd.h>

G_BEGIN_DECLS

/* Sleeping, and locking a folder, in ways that can be cancelled. */

void rv_sleep_unless_cancelled (double seconds, GCancellable *cancellable);

/* Keeps other threads and processes out of a folder, until it is closed. */
typedef int RvFolderLock;

/* Creates the folder if needed, and waits for the lock. Returns a negative number on failure. */
RvFolderLock rv_folder_lock (const char *folder, GCancellable *cancellable, GError **error);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (RvFolderLock, close, -1)

G_END_DECLS
