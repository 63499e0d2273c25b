/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/rv-workspace.h"
#include "ui/workspace/rv-request.h"

G_BEGIN_DECLS

/* The functions through which a workspace's editor and lookups use its thread. Their tasks return a
 * boolean, in the order given, and fail with G_IO_ERROR_CANCELLED once the workspace is closed. */

/* A task that is cancelled before its turn is skipped. */
void rv_workspace_read (RvWorkspace *self, GTask *task, RvRequestFunc func);

/* Writes to the transaction @id. After the task has returned, the workspace emits "refused" if it
 * failed, and then the signals for the project's new state. */
void rv_workspace_write (RvWorkspace *self, gint64 id, GTask *task, RvRequestFunc func);

/* The same for a transaction that is no longer selected. No snapshot waits for such a write. */
void rv_workspace_write_aside (RvWorkspace *self, GTask *task, RvRequestFunc func);

/* Whether a task of rv_workspace_write() is still to return. */
gboolean rv_workspace_is_writing (RvWorkspace *self);

/* The workspace owns these, and closes them before itself. */
RvEditor *rv_editor_new (RvWorkspace *workspace);
void rv_editor_close (RvEditor *self);

RvLookups *rv_lookups_new (RvWorkspace *workspace);
void rv_lookups_close (RvLookups *self);

/* Returns NULL unless @id is the transaction that was preloaded. */
RvSnapshot *rv_lookups_get_preloaded (RvLookups *self, gint64 id);

G_END_DECLS
