/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "store/rv-queue-entry.h"

G_BEGIN_DECLS

/* A line on standard output. Documents and models cannot send a terminal control characters. */
void rv_output_line (const char *format, ...) G_GNUC_PRINTF (1, 2);
void rv_output_error (const char *message);

/* JSON is UTF-8 in every locale. */
void rv_output_json (const char *json);
void rv_output_object (JsonObject *object);
void rv_output_array (JsonArray *array);

/* A line of `list`. */
void rv_output_entry (const RvQueueEntry *entry);

/* Lines under an entry. The issues are followed by the reason for a pause or a failure. */
void rv_output_detail (const char *text);
void rv_output_changes (JsonObject *record);
void rv_output_open_issues (const RvTransaction *transaction);

/* Of RvQueueEntry: a line for each, or an array. */
void rv_output_entries (GPtrArray *entries, gboolean as_json);

/* What is printed of a transaction that has just moved: a line like that of `list`, or an object.
 */
void rv_output_outcome (const RvTransaction *transaction);
JsonObject *rv_output_outcome_to_json (const RvTransaction *transaction);

/* @record is that of rv_record_show(). */
void rv_output_transaction (const RvTransaction *transaction, JsonObject *record);

G_END_DECLS
