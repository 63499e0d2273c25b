/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>
#include <unistd.h>

G_BEGIN_DECLS

void rv_sleep_unless_cancelled (double seconds, GCancellable *cancellable);

/* Keeps other threads and processes out of a folder, until it is closed. */
typedef int RvFolderLock;

/* Makes the folder and waits for its turn. Negative on failure. */
RvFolderLock rv_folder_lock (const char *folder, GCancellable *cancellable, GError **error);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (RvFolderLock, close, -1)

G_END_DECLS
