/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

#include <gio/gio.h>

G_BEGIN_DECLS

/* Imports what arrives in a project's watched folder, once it is complete. It goes by looking,
 * since network drives and a sandbox's folders tell of no changes. For one thread at a time. */
typedef struct _RvWatcher RvWatcher;

/* Of a transaction that was made, with @message NULL; or of what was not imported, with @id 0. */
typedef void (*RvWatcherNotice) (gint64 id, const char *message, gpointer user_data);

RvWatcher *rv_watcher_new (RvWatcherNotice notice, gpointer user_data);
void rv_watcher_free (RvWatcher *self);

/* Call it every second or so. The first connection to look is the only one that does, until it is
 * closed. A file or a folder that cannot be read is no error; see rv-watched.h. */
gboolean rv_watcher_look (RvWatcher *self, RvProject *project, GCancellable *cancellable,
                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvWatcher, rv_watcher_free)

G_END_DECLS
