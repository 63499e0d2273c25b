/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Writes a table for spreadsheets: RFC 4180, in UTF-8 with a byte order mark. */
typedef struct _RvCsvWriter RvCsvWriter;

/* With commas between cells and a dot in numbers, unless told otherwise before the first cell. */
RvCsvWriter *rv_csv_writer_new (void);
void rv_csv_writer_set_marks (RvCsvWriter *self, char separator, char decimal_mark);

/* Writes @text so that no spreadsheet takes it for a formula. NULL gives an empty cell. */
void rv_csv_writer_add_text (RvCsvWriter *self, const char *text);

/* @number has a dot and no grouping. Anything else is written as text. */
void rv_csv_writer_add_number (RvCsvWriter *self, const char *number);
void rv_csv_writer_end_row (RvCsvWriter *self);

/* Frees @self. */
char *rv_csv_writer_finish (RvCsvWriter *self);

G_END_DECLS
