/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "store/rv-batch.h"

G_BEGIN_DECLS

/* A SQLite connection, for one thread at a time.
 *
 * The arguments of a statement are described by @types, a letter each: "s" for a nullable string,
 * "i" for an int, "x" for a gint64, "k" for a gint64 key where 0 is NULL, "d" for a double. */
typedef struct _RvDb RvDb;

char *rv_db_describe_library (void);
RvDb *rv_db_open (const char *path, gboolean create, GError **error);
void rv_db_close (RvDb *self);
gboolean rv_db_use_wal (RvDb *self, GError **error);
gboolean rv_db_script (RvDb *self, const char *sql, GError **error);
gboolean rv_db_run (RvDb *self, GError **error, const char *sql, const char *types, ...);
gint64 rv_db_last_id (RvDb *self);

/* Rows become objects keyed by column name, without their NULLs. A column named "name:json" is
 * parsed, "name:bool" becomes a boolean, and "name:time" turns seconds into ISO 8601. */
JsonArray *rv_db_query (RvDb *self, GError **error, const char *sql, const char *types, ...);

/* The objects in the column "record:json" of @rows. NULL stays NULL. */
JsonArray *rv_db_unwrap (JsonArray *rows);

RvBatch *rv_db_begin (RvDb *self, GError **error);
RvBatch *rv_db_begin_reading (RvDb *self, GError **error);

/* Returns NULL at once if another connection is writing, or this one is in a batch already. */
RvBatch *rv_db_try_begin (RvDb *self);

gboolean rv_db_is_in_batch (RvDb *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvDb, rv_db_close)

G_END_DECLS
