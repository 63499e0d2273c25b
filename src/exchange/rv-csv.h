/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Reads a table as spreadsheets save it. Errors are RV_ERROR_INVALID, and name the line. */
typedef struct _RvCsv RvCsv;

#define RV_CSV_MAX_COLUMNS 100
#define RV_CSV_MAX_CELL_BYTES 10000

/* Finds the separator and reads up to the header. */
RvCsv *rv_csv_new (GBytes *bytes, GError **error);
void rv_csv_free (RvCsv *self);
const char *const *rv_csv_get_titles (RvCsv *self);

/* The next row that is not empty, with a cell for each title; it lasts until the next call. NULL at
 * the end, or with @error set. */
const char *const *rv_csv_read (RvCsv *self, GError **error);

/* Returns the line on which the last row that was read starts, or that of the header before any
 * row. */
guint rv_csv_get_line (RvCsv *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RvCsv, rv_csv_free)

G_END_DECLS
