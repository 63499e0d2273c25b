/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Imports each file that arrives in a project's watched folder, once the file is complete. It
 * polls, since network drives and a sandbox's folders do not report changes. For one thread at a
 * time. */
typedef struct _RvWatcher RvWatcher;

/* Reports a new transaction, with @message NULL, or a file that was not imported, with @id 0. */
typedef void (*RvWatcherNotice) (gint64 id, const char *message, gpointer user_data);

RvWatcher *rv_watcher_new (RvWatcherNotice notice, gpointer user_data);
void rv_watcher_free (RvWatcher *self);

/* Call it about once a second. Only the first connection to call it watches the folder, until that
 * connection is closed. A file or folder that cannot be read is not an error; see rv-watched.h. */
gboolean rv_watcher_look (RvWatcher *self, RvProject *project, GCancellable *cancellable,
                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvWatcher, rv_watcher_free)

G_END_DECLS
