/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* A file is stored before the transaction that names it is committed. In between it is pending: the
 * project's folder ".pending-files" has an empty file of the same name. */

/* Leaves no file pending. It is for a new database, to which the files of a lost one are unknown.
 */
void rv_pending_files_start (const char *dir);

/* Before the file is written, in the batch that will name it. */
void rv_pending_files_add (RvProject *project, const char *hash);

/* After that batch. It does nothing inside another one, which may still fail. */
void rv_pending_files_confirm (RvProject *project, const char *hash);

/* Removes the pending files that no transaction names. While anyone writes or backs up it does
 * nothing, and leaves them to the next call.
 *
 * A project that was made earlier has no ".pending-files", so a leftover cannot be told from a file
 * that its database has lost. Those move to ".set-aside", which is removed after 30 days. */
void rv_pending_files_sweep (RvProject *project);

G_END_DECLS
