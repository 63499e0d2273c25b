/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/rv-backup.h"
#include "store/rv-db-private.h"

G_BEGIN_DECLS

/* In a backup: the names that it is known to lack, one a line. */
#define RV_BACKUP_GAPS "missing.txt"

/* Whether @name, relative to a project's folder, is a file that backups hold. */
gboolean rv_backup_contains (const char *name);

/* The files that @db relies on, each with its "name" in a backup and a "label" for people. @prefix
 * is empty, or the folder of a trial, whose catalogs are its owner's. */
JsonArray *rv_backup_list_needs (RvDb *db, const char *prefix, GError **error);

/* @losses are elements of rv_backup_list_needs(). Returns NULL if there are none. */
char *rv_backup_describe_losses (JsonArray *losses);

G_END_DECLS
