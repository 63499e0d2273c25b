/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* A file is stored before the transaction that names it is committed. In between it is pending: the
 * project's folder ".pending-files" has an empty file of the same name. A project without that
 * folder, one that was made earlier or is being restored, has all its files pending. */

/* For a new project, which has none. */
void rv_pending_files_start (const char *dir);

/* Before the file is written, in the batch that will name it. */
void rv_pending_files_add (RvProject *project, const char *hash);

/* After that batch. It does nothing inside another one, which may still fail. */
void rv_pending_files_confirm (RvProject *project, const char *hash);

/* Removes the pending files that no transaction names. While anyone writes or backs up it does
 * nothing, and leaves them to the next call. */
void rv_pending_files_sweep (RvProject *project);

G_END_DECLS
