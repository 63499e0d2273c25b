/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-project.h"

G_BEGIN_DECLS

/* A file is stored before the transaction that names it is committed. In between it is pending: the
 * project's folder ".pending-files" has an empty file of the same name. */

/* Starts with no file pending. Call it for a new database, so that the files of a lost one are not
 * taken for leftovers. */
void rv_pending_files_start (const char *dir);

/* Call it before the file is written, in the batch that will name the file. */
void rv_pending_files_add (RvProject *project, const char *hash);

/* Call it after that batch is committed. It does nothing inside an outer batch, which may still
 * fail. */
void rv_pending_files_confirm (RvProject *project, const char *hash);

/* Removes the pending files that no transaction names. While anyone writes or backs up it does
 * nothing, and leaves them to the next call.
 *
 * A project from an older version has no ".pending-files", so a leftover cannot be told from a file
 * that its database has lost. There, such files move to ".set-aside", which is removed after 30
 * days. */
void rv_pending_files_sweep (RvProject *project);

G_END_DECLS
